//! The lemmas that programs rest on and that nobody states: that a recursive function is positive,
//! grows, splits over a concatenation or ignores the rest of an array, and that what holds between
//! neighbours in an array holds at any distance. Each is a guess until it is proved.

use resolvent_kernel::{Linear, Literal, Normalizer, term};
use resolvent_logic::{Binder, IBig, Node, Op, Sort, SortKind, Term, Terms};

use super::conjectures::{Conjecture, conjecture, is_variable};
use super::induction::BRIEF;
use super::unfold::Call;
use super::{Certificate, Session};
use crate::prepare::{Premise, Rank};
use crate::search::Effort;
use crate::term_map::subterms;

const WITH_LEMMAS: Effort = Effort { steps: 150_000, level: 12 };
const MOST_FUNCTIONS: usize = 6;
const MOST_INDEXES: usize = 3;

/// Denials of lemmas, the strongest first. One of them is enough.
type Guesses = Vec<Term>;

impl Session<'_, '_> {
    pub(super) fn by_usual_lemmas(&mut self, premises: &[Premise]) -> Option<Certificate> {
        self.effort = BRIEF;
        let formulas: Vec<Term> = premises.iter().map(|premise| premise.formula).collect();
        let known = self.ambient.len();
        for call in functions(self.kernel.build(), &formulas) {
            for guesses in guesses_about(self.kernel.build(), &call) {
                let lemma = guesses.into_iter().find_map(|denial| {
                    let conditions = self.kernel.terms().conjuncts(denial);
                    let goals =
                        conditions.iter().map(|&formula| Premise { formula, rank: Rank::Goal });
                    self.needed_conditions(&goals.collect::<Vec<_>>())?;
                    let conjecture = conjecture(self.kernel.build(), conditions, &[]);
                    self.prove(&conjecture, 1)
                });
                self.ambient.extend(lemma.map(|formula| Premise { formula, rank: Rank::Theorem }));
            }
        }
        let mut all = premises.to_vec();
        for &formula in &formulas {
            if let Some(chain) = chain(self.kernel.build(), formula) {
                let lemma = self.given(premises, Term::TRUE, |this| this.prove(&chain, 0));
                all.extend(lemma.map(|formula| Premise { formula, rank: Rank::Given }));
            }
        }
        (self.ambient.len() > known || all.len() > premises.len()).then_some(())?;
        self.search(&all, WITH_LEMMAS)
    }

    /// Induction on one index in the goal, with all else fixed, where a universal ties two indexes.
    pub(super) fn by_one_index(&mut self, premises: &[Premise]) -> Option<Certificate> {
        let terms = self.kernel.terms();
        premises.iter().find(|premise| two_reads(terms, premise.formula).is_some())?;
        let goals = premises.iter().filter(|premise| premise.rank == Rank::Goal);
        let mut reads = subterms(terms, &goals.map(|goal| goal.formula).collect::<Vec<_>>());
        reads.retain(|&term| {
            terms.is_closed(term) && matches!(terms.as_op(term), Some((Op::Apply | Op::EntryAt, _)))
        });
        let mut indexes = subterms(terms, &reads);
        indexes.retain(|&term| is_variable(terms, term) && terms.sort_of(term) == Sort::INTEGER);
        indexes.into_iter().rev().take(MOST_INDEXES).find_map(|index| {
            let formulas = premises.iter().map(|premise| premise.formula);
            let conditions = formulas.filter(|&f| self.kernel.terms().mentions(f, index)).collect();
            let conjecture = Conjecture { variables: vec![index], conditions, values: vec![index] };
            self.given(premises, index, |this| this.by_lemma(premises, &conjecture, 0))
        })
    }

    /// Runs `work` with the premises that do not mention `variable` at hand.
    fn given<T>(
        &mut self,
        premises: &[Premise],
        variable: Term,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (before, terms) = (self.ambient.len(), self.kernel.terms());
        let fixed = premises.iter().filter(|premise| !terms.mentions(premise.formula, variable));
        self.ambient.extend(fixed.map(|premise| Premise { rank: Rank::Given, ..*premise }));
        let result = work(self);
        self.ambient.truncate(before);
        result
    }
}

/// A call on new symbols for each recursive function in `formulas`, and for those that it calls,
/// which come first. An argument that is a function stays.
fn functions(build: &mut Normalizer, formulas: &[Term]) -> Vec<Call> {
    let (mut found, mut pending) = (Vec::<Call>::new(), subterms(build.terms(), formulas));
    while let Some(term) = pending.pop().filter(|_| found.len() < MOST_FUNCTIONS) {
        let Some(call) = Call::of(build.terms(), term) else { continue };
        let is_function = |terms: &Terms, x| terms.signature(terms.sort_of(x)).is_some();
        let fixed = |call: &Call| {
            call.arguments
                .iter()
                .copied()
                .filter(|&x| is_function(build.terms(), x))
                .collect::<Vec<_>>()
        };
        if found.iter().any(|known| known.function == call.function && fixed(known) == fixed(&call))
            || !fixed(&call).iter().all(|&x| build.terms().is_closed(x))
        {
            continue;
        }
        let general = call.arguments.iter().map(|&x| match is_function(build.terms(), x) {
            true => x,
            false => build.declare("any", build.terms().sort_of(x)),
        });
        let general: Vec<Term> = general.collect();
        let general = build.apply(call.function, &general);
        if let Some(call) = Call::of(build.terms(), general) {
            let value = call.value(build);
            pending.extend(subterms(build.terms(), &[value]));
            found.push(call);
        }
    }
    found.sort_by_key(|call| call.function);
    found
}

fn guesses_about(build: &mut Normalizer, call: &Call) -> Vec<Guesses> {
    let (value, mut all) = (call.term, Vec::new());
    let (result, domain) = (build.terms().sort_of(value), call.domain(build));
    if result == Sort::INTEGER {
        all.push(vec![term!(build, (LessEqual value 0)), term!(build, (Less value 0))]);
    }
    for &x in &call.arguments {
        let sort = build.terms().sort_of(x);
        let y = build.declare("other", sort);
        let at =
            |build: &mut Normalizer, new| [value, domain].map(|t| build.replace(t, &[(x, new)]));
        if sort == Sort::INTEGER && result == sort {
            let [other, is_defined] = at(build, y);
            let falls = term!(build, (And is_defined (Less other value)));
            all.push(
                [(x, y), (y, x)].map(|(a, b)| term!(build, (And (LessEqual a b) falls))).into(),
            );
        } else if build.terms().entry_sort(sort).is_some() {
            let joined = term!(build, (Concatenate x y));
            let ([other, is_defined], [whole, _]) = (at(build, y), at(build, joined));
            let splits = combinations(build, value, other).into_iter();
            all.push(
                splits
                    .map(|both| term!(build, (And is_defined (Not (Equal whole both)))))
                    .collect(),
            );
            if result == Sort::INTEGER {
                all.push(vec![term!(build, (Less (Length x) value))]);
            }
        } else if let Some(&[old, index, _]) = build.terms().operands_of(Op::Update, x)
            && build.terms().sort_of(index) == Sort::INTEGER
        {
            let differs = term!(build, (Not (Equal value {at(build, old)[0]})));
            for &end in &call.arguments {
                for (a, b) in [(end, index), (index, end)].into_iter().filter(|_| end != x) {
                    if build.terms().sort_of(end) == Sort::INTEGER {
                        let beyond = [term!(build, (LessEqual a b)), term!(build, (Less a b))];
                        all.push(beyond.map(|beyond| term!(build, (And beyond differs))).into());
                    }
                }
            }
        }
    }
    all.iter_mut().flatten().for_each(|denial| *denial = term!(build, (And domain {*denial})));
    all
}

/// The usual ways to combine two values of one sort.
fn combinations(build: &mut Normalizer, a: Term, b: Term) -> Vec<Term> {
    let ops: &[Op] = match build.terms().kind(build.terms().sort_of(a)) {
        SortKind::Integer => &[Op::Add, Op::Multiply],
        SortKind::Boolean => &[Op::And, Op::Or],
        SortKind::String(_) => &[Op::Concatenate],
        SortKind::Set(_) => &[Op::Union],
        SortKind::Multiset(_) => &[Op::MultisetSum],
        _ => &[],
    };
    let mut found: Vec<Term> = ops.iter().map(|&op| build.op(op, &[a, b])).collect();
    match ops.first() {
        Some(Op::Concatenate) => found.push(term!(build, (Concatenate b a))),
        Some(Op::Add) => found
            .extend([(a, b), (b, a)].map(|(x, y)| term!(build, (IfThenElse (LessEqual a b) x y)))),
        _ => {}
    }
    found
}

/// In a universal over one integer, two reads of one array or string, each with its index.
fn two_reads(terms: &Terms, all: Term) -> Option<[(Term, Term); 2]> {
    let Node::Bind(Binder::ForAll, sorts, body) = terms.node(all) else { return None };
    let reads =
        subterms(terms, &[*body]).into_iter().filter_map(|term| match terms.as_op(term)? {
            (Op::Apply, &[whole, index]) | (Op::EntryAt, &[index, whole]) => {
                (terms.is_closed(whole) && terms.reach(index) == 1).then_some((whole, term, index))
            }
            _ => None,
        });
    let reads: Vec<_> = reads.filter(|_| sorts[..] == [Sort::INTEGER]).collect();
    reads.iter().enumerate().find_map(|(position, one)| {
        let other = reads[..position].iter().find(|other| other.0 == one.0)?;
        Some([(other.1, other.2), (one.1, one.2)])
    })
}

/// From a universal about the entries at `i` and `i + 1`, the same about those at any `i < j`.
fn chain(build: &mut Normalizer, all: Term) -> Option<Conjecture> {
    let [one, other] = two_reads(build.terms(), all)?;
    let later = match Linear::difference(build.terms(), other.1, one.1).as_constant()? {
        gap if gap.is_one() => other.0,
        gap => (*gap == IBig::NEG_ONE).then_some(one.0)?,
    };
    let later = build.bind(Binder::Lambda, &[Sort::INTEGER], later);
    let [i, j] = ["i", "j"].map(|name| build.declare(name, Sort::INTEGER));
    let [here, there] = [i, j].map(|index| term!(build, (Not {build.open(all, &[index])})));
    let stretch = (build.apply(later, &[i]), build.apply(later, &[j]));
    let stretched = build.replace(here, &[stretch]);
    let mut conditions = build.terms().conjuncts(there);
    conditions.retain(|&condition| {
        let form = Literal::of(build.terms(), condition).form(build.terms());
        form.is_some_and(|(form, _)| form.coefficient(j).is_some())
            && !build.terms().mentions(condition, stretch.1)
    });
    conditions.push(term!(build, (LessEqual i j)));
    conditions.extend(build.terms().conjuncts(stretched));
    Some(Conjecture { variables: vec![j, i], conditions, values: Vec::new() })
}
