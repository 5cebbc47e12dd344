//! The table of rules. Each turns closed terms into a formula that is valid, or, if it has
//! new symbols, that the choice of their values can make true.

mod arithmetic;
mod induction;
mod meaning;
mod segments;
mod sets;

use resolvent_logic::{Binder, Node, Sort, SortKind, Term};
use smallvec::{SmallVec, smallvec};

use crate::Normalizer;
use crate::normal::Operands;
pub use induction::End;
pub use segments::Segment;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// A universal implies its body at these values.
    Instance(Term, Operands),
    /// Like `Instance`, for all values of the symbols in the last list.
    Reparameterize(Term, Operands, Operands),
    /// A universal holds if its body does at new symbols.
    Witness(Term),
    /// For a relation of two operands, a new function that gives a related value if there is one.
    Choice(Term),
    /// A false universal has a counterexample that is least under a function into the integers.
    Least(Term, Term),
    /// The ways in which a string, a finite collection or a value of an inductive type is built.
    Cases(Term, End),
    /// A value of an inductive type is made from its own fields.
    Constructed(Term),
    /// One operator on equal operands gives equal results.
    Congruence(Term, Term),
    /// If each term equals the next, the first equals the last.
    Transitivity(Operands),
    /// What characterizes the outermost operator of a term.
    Meaning(Term),
    /// What a relation between two collections says of their sizes.
    Sizes(Term),
    /// What a relation between two strings says of the occurrences in them.
    Counts(Term),
    /// A substring has a string before it and a string after it.
    Surroundings(Term),

    /// The constant bounds of a monomial.
    Bounds(Term),
    /// If neither term is negative, their product is not.
    Product(Term, Term),
    /// If the first term is 0, so is its product with the second.
    Multiple(Term, Term),
    /// Ties a division, remainder or modulo to the product of divisor and quotient.
    Quotient(Term),
    /// Compares a power with that of its base to another exponent.
    Powers(Term, Term),

    /// A segment with no index or one.
    Short(Term),
    /// A segment is its part up to an index and its part after it.
    Split(Term, Term),
    /// Takes out the one index at which an equation in a segment's function holds.
    Exception(Term, Term),
    /// If the mean of a segment is above a number, so is some summand, and likewise below.
    Mean(Term, Term),
    /// Of two segments of one length, the lesser total has a lesser summand.
    Compare(Term, Term),
    /// Each entry of a string occurs in it.
    EntriesOccur(Term),
    /// A count of occurrences is above 1 exactly when two positions have the entry.
    Repeats(Term),

    /// A subset of a finite set is finite, and smaller unless it is the whole.
    Subset(Term, Term),
    /// The size of a set or multiset of integers that lie between two bounds, as a sum.
    Interval(Term, Term, Term),
    /// A new multiset with the counts that a function gives, if finitely many are above 0.
    Bag(Term),
}

impl Rule {
    pub(crate) fn instance(&self, n: &mut Normalizer) -> Option<Term> {
        if !self.arguments().into_iter().all(|term| n.is_closed(term)) {
            return None;
        }
        match *self {
            Rule::Instance(all, ref values) => instance(n, all, values, &[]),
            Rule::Reparameterize(all, ref values, ref symbols) => instance(n, all, values, symbols),
            Rule::Witness(all) => witness(n, all),
            Rule::Choice(relation) => choice(n, relation),
            Rule::Least(all, measure) => induction::least(n, all, measure),
            Rule::Cases(value, end) => induction::cases(n, value, end),
            Rule::Constructed(value) => induction::constructed(n, value),
            Rule::Congruence(left, right) => congruence(n, left, right),
            Rule::Transitivity(ref chain) => transitivity(n, chain),
            Rule::Meaning(term) => meaning::meaning(n, term),
            Rule::Sizes(relation) => meaning::sizes(n, relation),
            Rule::Counts(relation) => meaning::counts(n, relation),
            Rule::Surroundings(relation) => meaning::surroundings(n, relation),
            Rule::Bounds(monomial) => arithmetic::bounds(n, monomial),
            Rule::Product(a, b) => arithmetic::product(n, a, b),
            Rule::Multiple(a, b) => arithmetic::multiple(n, a, b),
            Rule::Quotient(term) => arithmetic::quotient(n, term),
            Rule::Powers(power, exponent) => arithmetic::powers(n, power, exponent),
            Rule::Short(term) => Some(Segment::of(n, term)?.short(n)),
            Rule::Split(term, index) => Segment::of(n, term)?.split(n, index),
            Rule::Exception(term, equation) => Segment::of(n, term)?.exception(n, equation),
            Rule::Mean(term, bound) => Segment::of(n, term)?.mean(n, bound),
            Rule::Compare(a, b) => Segment::of(n, a)?.compare(Segment::of(n, b)?, n),
            Rule::EntriesOccur(string) => segments::entries_occur(n, string),
            Rule::Repeats(count) => segments::repeats(n, count),
            Rule::Subset(part, whole) => sets::subset(n, part, whole),
            Rule::Interval(set, low, high) => sets::interval(n, set, low, high),
            Rule::Bag(counts) => sets::bag(n, counts),
        }
    }

    /// The arguments that must be closed.
    fn arguments(&self) -> SmallVec<[Term; 8]> {
        use Rule::*;
        match *self {
            Instance(all, ref values) => [all].iter().chain(values).copied().collect(),
            Reparameterize(all, ref values, ref symbols) => {
                [all].iter().chain(values).chain(symbols).copied().collect()
            }
            Transitivity(ref chain) => chain[..].into(),
            Witness(a)
            | Choice(a)
            | Cases(a, _)
            | Constructed(a)
            | Bag(a)
            | Meaning(a)
            | Sizes(a)
            | Counts(a)
            | Surroundings(a)
            | Bounds(a)
            | Quotient(a)
            | Short(a)
            | Exception(a, _)
            | Repeats(a)
            | EntriesOccur(a) => smallvec![a],
            Congruence(a, b)
            | Least(a, b)
            | Product(a, b)
            | Multiple(a, b)
            | Powers(a, b)
            | Split(a, b)
            | Mean(a, b)
            | Compare(a, b)
            | Subset(a, b) => smallvec![a, b],
            Interval(a, b, c) => smallvec![a, b, c],
        }
    }
}

fn instance(n: &mut Normalizer, all: Term, values: &[Term], symbols: &[Term]) -> Option<Term> {
    let Node::Bind(Binder::ForAll, sorts, _) = n.terms.node(all) else { return None };
    if !values.iter().map(|&value| n.terms.sort_of(value)).eq(sorts.iter().copied()) {
        return None;
    }
    // A symbol is generalized only where `values` bring it in.
    if symbols.iter().any(|&s| n.terms.as_symbol(s).is_none() || n.terms.mentions(all, s)) {
        return None;
    }
    let body = n.terms.instantiate(all, values);
    let body = n.terms.bind(Binder::ForAll, symbols, body);
    let body = n.normalize(body);
    Some(term!(n, (Implies all body)))
}

fn witness(n: &mut Normalizer, all: Term) -> Option<Term> {
    let Node::Bind(Binder::ForAll, sorts, _) = n.terms.node(all).clone() else { return None };
    let witnesses = n.declare_witnesses(&sorts);
    let body = n.open(all, &witnesses);
    Some(term!(n, (Implies body all)))
}

fn choice(n: &mut Normalizer, relation: Term) -> Option<Term> {
    let (&[from, to], Sort::BOOLEAN) = n.terms.signature(n.terms.sort_of(relation))? else {
        return None;
    };
    let sort = n.terms.sort(SortKind::Function(vec![from], to));
    let choose = n.declare_witnesses(&[sort])[0];
    Some(quantified(
        n,
        Binder::ForAll,
        [from, to],
        |n, [x, y]| term!(n, (Implies (Apply relation x y) (Apply relation x (Apply choose x)))),
    ))
}

fn congruence(n: &mut Normalizer, left: Term, right: Term) -> Option<Term> {
    let ((op, these), (other, those)) = (n.parts(left)?, n.parts(right)?);
    let sorts = |terms: &Operands| terms.iter().map(|&t| n.terms.sort_of(t)).collect::<Vec<_>>();
    if op != other || sorts(&these) != sorts(&those) {
        return None;
    }
    let premises: Operands =
        these.into_iter().zip(those).map(|(a, b)| n.plain_equal(a, b)).collect();
    let (premise, conclusion) = (n.and(&premises), n.plain_equal(left, right));
    Some(term!(n, (Implies premise conclusion)))
}

fn transitivity(n: &mut Normalizer, chain: &[Term]) -> Option<Term> {
    let (first, last) = (*chain.first()?, *chain.last()?);
    if chain.iter().any(|&term| n.terms.sort_of(term) != n.terms.sort_of(first)) {
        return None;
    }
    let links: Operands = chain.windows(2).map(|link| n.plain_equal(link[0], link[1])).collect();
    let (premise, conclusion) = (n.and(&links), n.plain_equal(first, last));
    Some(term!(n, (Implies premise conclusion)))
}

fn are_integers(n: &Normalizer, terms: &[Term]) -> Option<()> {
    terms.iter().all(|&term| n.terms.sort_of(term) == Sort::INTEGER).then_some(())
}

/// A binder whose `body` gets its variables in order, and uses only closed terms besides.
fn quantified<const N: usize>(
    n: &mut Normalizer,
    binder: Binder,
    sorts: [Sort; N],
    body: impl FnOnce(&mut Normalizer, [Term; N]) -> Term,
) -> Term {
    let variables = n.variables(&sorts);
    let body = body(n, std::array::from_fn(|position| variables[position]));
    n.bind(binder, &sorts, body)
}

/// `low <= index <= high`.
fn between(n: &mut Normalizer, low: Term, index: Term, high: Term) -> Term {
    term!(n, (And (LessEqual low index) (LessEqual index high)))
}
