//! Normal forms. Every constructor here gives a term equal to the operator on its operands, for all
//! values of the bound variables, wherever the equations given to `substitute` hold.
//!
//! A normal formula is built from `not`, `and` and `for all`. Integers are polynomials. Plain
//! definitions are unfolded, and observers such as length are pushed through constructors.

/// Builds a normal term from prefix notation: `term!(normalizer, (Less 0 (Length s)))`.
#[macro_export]
macro_rules! term {
    ($normalizer:expr, ($op:ident $($operand:tt)*)) => {{
        let operands = [$($crate::term!($normalizer, $operand)),*];
        $normalizer.op(::resolvent_logic::Op::$op, &operands)
    }};
    ($normalizer:expr, $value:literal) => { $normalizer.integer($value) };
    ($normalizer:expr, $term:expr) => { $term };
}

mod arithmetic;
mod collections;
mod data;
mod logic;
mod strings;

use indexmap::IndexMap;
use resolvent_logic::{
    Binder, Checkpoint, Definition, IBig, Meaning, Node, Op, Sort, SortKind, Term, Terms,
};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Linear, Literal};

pub(crate) type Operands = SmallVec<[Term; 4]>;

/// A function with more terms in its body is unfolded only by a rule, so that definitions which each
/// use the last one twice stay small.
const MOST_UNFOLDED: usize = 1000;

pub struct Normalizer {
    pub(crate) terms: Terms,
    /// By term index: an equal term, and the epoch in which it was its normal form.
    cache: Vec<(u32, Term)>,
    overwritten: Vec<(Term, (u32, Term))>,
    epoch: u32,
    /// The values of eliminated symbols and of rewritten applications.
    values: IndexMap<Term, Term, FxBuildHasher>,
    /// See `shadow`.
    shadows: IndexMap<Term, Term, FxBuildHasher>,
    pub(crate) witnesses: Operands,
}

pub(crate) struct Mark {
    terms: Checkpoint,
    overwritten: usize,
    epoch: u32,
    values: usize,
    shadows: usize,
}

impl Normalizer {
    pub fn normalize(&mut self, term: Term) -> Term {
        if let Some(normal) = self.cached(term) {
            return normal;
        }
        let normal = match self.terms.node(term) {
            Node::Boolean(_) | Node::Integer(_) | Node::Bound(..) => return term,
            &Node::Symbol(symbol) => {
                // Stops a cycle of substitutions.
                self.remember(term, term);
                match (self.values.get(&term), self.terms.symbol(symbol).meaning) {
                    (Some(&value), _) => self.normalize(value),
                    (_, Meaning::Defined(definition)) if !definition.recursive => {
                        self.unfold(term, definition)
                    }
                    _ => return term,
                }
            }
            Node::Op(op, operands) => {
                let (op, mut operands) = (*op, Operands::from_slice(operands));
                for operand in &mut operands {
                    *operand = self.normalize(*operand);
                }
                self.op(op, &operands)
            }
            Node::Bind(binder, sorts, body) => {
                let (binder, sorts) = (*binder, sorts.clone());
                let body = self.normalize(*body);
                self.bind(binder, &sorts, body)
            }
        };
        self.remember(term, normal);
        if self.cached(normal).is_none() {
            self.remember(normal, normal);
        }
        normal
    }

    /// `op` on normal operands.
    pub fn op(&mut self, op: Op, operands: &[Term]) -> Term {
        if let Some(term) = self.connective(op, operands).or_else(|| self.polynomial(op, operands))
        {
            return term;
        }
        let plain = self.terms.op(op, operands);
        if let Some(normal) = self.cached(plain) {
            return normal;
        }
        let normal = match (op, operands) {
            (Op::Equal, &[left, right]) => Some(self.equal(left, right)),
            (Op::Apply, _) if let Some(&value) = self.values.get(&plain) => {
                self.remember(plain, plain);
                Some(self.normalize(value))
            }
            _ => (self.string_op(op, operands))
                .or_else(|| self.collection_op(op, operands))
                .or_else(|| self.data_op(op, operands))
                .or_else(|| self.division_or_power(op, operands)),
        };
        let normal = normal.unwrap_or(plain);
        self.remember(plain, normal);
        normal
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn integer(&mut self, value: impl Into<IBig>) -> Term {
        self.terms.integer(value)
    }

    pub fn bound(&mut self, index: u32, sort: Sort) -> Term {
        self.terms.intern(Node::Bound(index, sort))
    }

    /// A new symbol, of which nothing is known.
    pub fn declare(&mut self, name: &str, sort: Sort) -> Term {
        self.terms.declare(name, sort)
    }

    /// New symbols, whose values a rule chooses.
    pub(crate) fn declare_witnesses(&mut self, sorts: &[Sort]) -> Operands {
        let declare = |&sort: &Sort| self.terms.declare(format!("w{}", self.terms.count()), sort);
        self.witnesses = sorts.iter().map(declare).collect();
        self.witnesses.clone()
    }

    /// Whether `term` exists, and has no loose variable.
    pub(crate) fn is_closed(&self, term: Term) -> bool {
        term.index() < self.terms.count() && self.terms.is_closed(term)
    }

    /// The normal binder of the closed terms `variables` in `body`.
    pub fn close(&mut self, binder: Binder, variables: &[Term], body: Term) -> Term {
        let bound = self.terms.bind(binder, variables, body);
        self.normalize(bound)
    }

    /// The normal form of `term`, with the first of each pair replaced by the second.
    pub fn replace(&mut self, term: Term, pairs: &[(Term, Term)]) -> Term {
        let replacement = |old| pairs.iter().find(|pair| pair.0 == old).map(|pair| pair.1);
        let replaced = self.terms.replace(term, replacement);
        self.normalize(replaced)
    }

    /// Makes later normal forms take in every eliminated symbol and rewritten application, also in
    /// terms seen before. Other eliminated terms come back.
    pub fn refresh(&mut self) {
        self.epoch += 1;
    }

    pub(crate) fn new(terms: Terms) -> Self {
        Normalizer {
            cache: Vec::new(),
            overwritten: Vec::with_capacity(terms.count()),
            terms,
            epoch: 1,
            values: IndexMap::default(),
            shadows: IndexMap::default(),
            witnesses: Operands::new(),
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark {
            terms: self.terms.checkpoint(),
            overwritten: self.overwritten.len(),
            epoch: self.epoch,
            values: self.values.len(),
            shadows: self.shadows.len(),
        }
    }

    pub(crate) fn restore(&mut self, mark: Mark) {
        for (term, entry) in self.overwritten.drain(mark.overwritten..).rev() {
            self.cache[term.index()] = entry;
        }
        self.epoch = mark.epoch;
        self.values.truncate(mark.values);
        self.shadows.truncate(mark.shadows);
        self.terms.roll_back(mark.terms);
    }

    /// The value that `formula` gives to `unknown`.
    pub fn solve(&mut self, formula: Term, unknown: Term) -> Option<Term> {
        let Literal { atom, holds } = Literal::of(&self.terms, formula);
        if atom == unknown {
            return Some(if holds { Term::TRUE } else { Term::FALSE });
        }
        let (op, &[left, right]) = self.terms.as_op(atom).filter(|_| holds)? else { return None };
        match op {
            Op::Equal if left == unknown => Some(right),
            Op::Equal if right == unknown => Some(left),
            Op::Equal if self.terms.sort_of(left) == Sort::INTEGER => {
                let value = Linear::difference(&self.terms, left, right).solved_for(unknown)?;
                Some(self.sum(&value))
            }
            Op::LessEqual if self.terms.operands_of(Op::Length, left) == Some(&[unknown]) => {
                let sort = self.terms.sort_of(unknown);
                self.terms.as_integer(right)?.is_zero().then(|| self.empty_string(sort))
            }
            _ => None,
        }
    }

    pub(crate) fn substitute(&mut self, unknown: Term, value: Term, is_lasting: bool) {
        let value = self.normalize(value);
        if is_lasting || self.terms.as_symbol(unknown).is_some() {
            self.values.entry(unknown).or_insert(value);
        }
        self.remember(unknown, value);
    }

    /// A symbol that stands for the same function as `key` does, but is never unfolded. It carries
    /// the unspecified values of a partial function.
    fn shadow(&mut self, key: Term, sort: Sort) -> Term {
        *self.shadows.entry(key).or_insert_with(|| {
            let shadow = self.terms.declare("unspecified", sort);
            self.terms.set_meaning(shadow, Meaning::Unspecified);
            shadow
        })
    }

    fn unfold(&mut self, symbol: Term, definition: Definition) -> Term {
        let (domain, body) = (self.normalize(definition.domain), self.normalize(definition.body));
        if self.is_lambda(body) && self.is_large(body) {
            return symbol;
        }
        if domain == Term::TRUE
            || self.terms.children(domain) == [Term::TRUE] && self.is_lambda(domain)
        {
            return body;
        }
        let sort = self.terms.sort_of(symbol);
        let SortKind::Function(sorts, _) = self.terms.kind(sort).clone() else { return symbol };
        let (shadow, variables) = (self.shadow(symbol, sort), self.variables(&sorts));
        let cases = [domain, body, shadow].map(|function| self.apply(function, &variables));
        let body = self.op(Op::IfThenElse, &cases);
        self.bind(Binder::Lambda, &sorts, body)
    }

    /// The variables of a binder over `sorts`, as its body sees them.
    pub(crate) fn variables(&mut self, sorts: &[Sort]) -> Operands {
        let indices = (0..sorts.len() as u32).rev();
        indices.zip(sorts).map(|(index, &sort)| self.bound(index, sort)).collect()
    }

    fn is_large(&self, term: Term) -> bool {
        term.index() > MOST_UNFOLDED && self.terms.subterms([term]).len() > MOST_UNFOLDED
    }

    fn is_lambda(&self, term: Term) -> bool {
        matches!(self.terms.node(term), Node::Bind(Binder::Lambda, ..))
    }

    /// The operator and a copy of the operands of `term`.
    pub fn parts(&self, term: Term) -> Option<(Op, Operands)> {
        self.terms.as_op(term).map(|(op, operands)| (op, Operands::from_slice(operands)))
    }

    /// `op` with the conditional at `position` moved outside it.
    fn lift_conditional(&mut self, op: Op, operands: &[Term], position: usize) -> Option<Term> {
        let &[condition, yes, no] = self.terms.operands_of(Op::IfThenElse, operands[position])?
        else {
            return None;
        };
        let mut operands = Operands::from_slice(operands);
        let [yes, no] = [yes, no].map(|branch| {
            operands[position] = branch;
            self.op(op, &operands)
        });
        Some(self.conditional(condition, yes, no))
    }

    fn cached(&self, term: Term) -> Option<Term> {
        self.cache.get(term.index()).filter(|entry| entry.0 == self.epoch).map(|entry| entry.1)
    }

    fn remember(&mut self, term: Term, normal: Term) {
        if self.cache.len() <= term.index() {
            self.cache.resize(2 * self.terms.count(), (0, Term::TRUE));
        }
        let old = std::mem::replace(&mut self.cache[term.index()], (self.epoch, normal));
        self.overwritten.push((term, old));
    }
}
