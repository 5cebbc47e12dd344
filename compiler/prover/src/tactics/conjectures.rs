//! Conjectures from premises that could not be refuted. A hypothesis is of more use the more it says,
//! so terms that occur in several places become variables, and needless conditions are dropped.
//! Nothing here is trusted: a conjecture counts only once it is proved.

use resolvent_kernel::Normalizer;
use resolvent_logic::{Op, SortKind, Term, Terms};
use rustc_hash::FxHashMap;

use super::Session;
use crate::call::Call;
use crate::equations::unknown_of;
use crate::prepare::{Premise, Rank};
use crate::term_map::{TermSet, subterms};

const MOST_CONJECTURES: usize = 4;
const MOST_SHARED: usize = 5;

/// That no values of the variables meet all the conditions.
pub(super) struct Conjecture {
    pub variables: Vec<Term>,
    pub conditions: Vec<Term>,
    /// The values at which the premises meet them.
    pub values: Vec<Term>,
}

/// Functions stay fixed, so that what is known of them need not be shown again for a hypothesis.
pub(super) fn may_vary(terms: &Terms, term: Term) -> bool {
    terms.is_free(term) && !matches!(terms.kind(terms.sort_of(term)), SortKind::Function(..))
}

impl Session<'_, '_> {
    /// Gives the premises that speak of variables.
    pub(super) fn set_ambient_aside(&mut self, premises: &[Premise]) -> Vec<Premise> {
        let (mut own, mut scratch) = (Vec::new(), TermSet::default());
        for &Premise { mut formula, rank } in premises {
            if rank == Rank::Guard {
                formula = self.kernel.simplify(formula);
            }
            let terms = self.kernel.terms();
            let mut has_variable =
                || scratch.symbols(terms, formula).iter().any(|&s| may_vary(terms, s));
            if rank == Rank::Goal || rank <= Rank::Guard && has_variable() {
                own.push(Premise { formula, rank: rank.min(Rank::Given) });
            } else {
                self.ambient.push(Premise { formula, rank });
            }
        }
        own
    }

    /// Those that small values do not refute, the most general first.
    pub(super) fn conjectures(&mut self, premises: &[Premise]) -> Vec<Conjecture> {
        let formulas: Vec<Term> = premises.iter().map(|premise| premise.formula).collect();
        let mut shared = shared_calls(self.kernel.terms(), &formulas);
        shared.truncate(MOST_SHARED);
        let build = self.kernel.build();
        let name = |call| (call, build.declare("any", build.terms().sort_of(call)));
        let names: Vec<(Term, Term)> = shared.into_iter().map(name).collect();
        let mut choices = vec![names.clone()];
        for at in (0..names.len()).filter(|_| names.len() > 1) {
            choices.push([&names[..at], &names[at + 1..]].concat());
        }
        choices.extend(names.iter().filter(|_| names.len() > 2).map(|&name| vec![name]));
        choices.extend((!names.is_empty()).then(Vec::new));
        let mut found: Vec<Conjecture> = Vec::new();
        for choice in choices {
            let general = self.generalized(premises, &choice);
            let Some(needed) = self.needed_conditions(&general) else { continue };
            let all = choice.is_empty().then(|| general.iter().map(|p| p.formula).collect());
            for conditions in [needed].into_iter().chain(all) {
                let has_room = found.len() + 2 < MOST_CONJECTURES || choice.is_empty();
                if has_room && found.iter().all(|known| known.conditions != conditions) {
                    found.push(conjecture(self.kernel.build(), conditions, &choice));
                }
            }
        }
        found
    }

    /// `premises` with calls replaced by their `names`, and the equations solved that this exposes.
    fn generalized(&mut self, premises: &[Premise], names: &[(Term, Term)]) -> Vec<Premise> {
        let mut premises = replaced(self.kernel.build(), premises, names);
        // Solving for a name puts one side of a hypothesis in the place of the other.
        for only_names in [true, false] {
            while let Some((premise, unknown)) = premises.iter().rev().find_map(|premise| {
                let is_allowed = |x| {
                    names.iter().any(|name| name.1 == x)
                        || !only_names && may_vary(self.kernel.terms(), x)
                };
                Some((premise.formula, unknown_of(self.kernel, premise.formula, is_allowed)?))
            }) && let Some(value) = self.kernel.build().solve(premise, unknown)
            {
                premises.retain(|other| other.formula != premise);
                premises = replaced(self.kernel.build(), &premises, &[(unknown, value)]);
            }
        }
        // A rearrangement can be put in the place of a string too, though that is only a guess.
        let terms = self.kernel.terms();
        let rearranged =
            premises.iter().filter(|premise| premise.rank != Rank::Goal).find_map(|premise| {
                let &[new, old] = terms.operands_of(Op::IsPermutation, premise.formula)? else {
                    return None;
                };
                [(old, new), (new, old)].into_iter().find(|&(old, new)| {
                    may_vary(terms, old) && names.iter().any(|name| name.1 == new)
                })
            });
        premises = replaced(self.kernel.build(), &premises, rearranged.as_slice());
        self.spend(100 * premises.len());
        premises
    }
}

fn replaced(build: &mut Normalizer, premises: &[Premise], pairs: &[(Term, Term)]) -> Vec<Premise> {
    let parts = premises.iter().flat_map(|&Premise { formula, rank }| {
        let formula = build.replace(formula, pairs);
        build.terms().conjuncts(formula).into_iter().map(move |formula| Premise { formula, rank })
    });
    parts.collect()
}

pub(super) fn conjecture(
    build: &Normalizer,
    conditions: Vec<Term>,
    names: &[(Term, Term)],
) -> Conjecture {
    let mut variables = subterms(build.terms(), &conditions);
    variables.retain(|&term| may_vary(build.terms(), term));
    let value = |&x: &Term| names.iter().find(|name| name.1 == x).map_or(x, |name| name.0);
    Conjecture { values: variables.iter().map(value).collect(), variables, conditions }
}

/// The calls that stand in several places, the outermost first.
fn shared_calls(terms: &Terms, formulas: &[Term]) -> Vec<Term> {
    let mut places: FxHashMap<Term, usize> = FxHashMap::default();
    let mut pending = formulas.to_vec();
    while let Some(term) = pending.pop() {
        let count = places.entry(term).or_default();
        *count += 1;
        // A call is not hidden by the sign or the multiple that it is found under.
        if *count == 1
            || matches!(terms.as_op(term), Some((Op::Not | Op::Multiply | Op::UnitString, _)))
                && *count == 2
        {
            pending.extend(terms.children(term));
        }
    }
    let calls = Call::all_in(terms, formulas).into_iter().rev().map(|call| call.term);
    calls.filter(|call| places[call] > 1).collect()
}
