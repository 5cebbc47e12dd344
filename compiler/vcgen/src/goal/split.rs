//! Taking a precondition apart into conditions, and carrying out its substitutions on the way.

use indexmap::{IndexMap, IndexSet};
use resolvent_logic::{Fact, FactId, Goal, Op, Role, Term, Terms};
use rustc_hash::FxBuildHasher;

use super::evident::is_evident;
use super::{Conjunct, Precondition};
use crate::relevance::free_symbols;
use crate::{Conditions, Obligation, Probe};

/// A value of more nodes keeps its name, or else a run of assignments could double a text each time.
const LARGEST_SUBSTITUTED: usize = 32;

#[derive(Default)]
pub(super) struct Stated {
    pub facts: Vec<(Fact, Option<FactId>)>,
    pub goals: Vec<Goal>,
    pub obligations: Vec<Obligation>,
    pub probes: Vec<Probe>,
}

/// What holds on the way to a conjunct. Each map only grows along a path.
#[derive(Default)]
struct Known {
    values: IndexMap<Term, Term, FxBuildHasher>,
    decided: IndexMap<Term, bool, FxBuildHasher>,
    givens: IndexMap<Term, Role, FxBuildHasher>,
    /// The free symbols of the facts so far.
    mentioned: IndexSet<Term, FxBuildHasher>,
}

impl Known {
    fn sizes(&self) -> [usize; 4] {
        [self.values.len(), self.decided.len(), self.givens.len(), self.mentioned.len()]
    }

    fn truncate(&mut self, [values, decided, givens, mentioned]: [usize; 4]) {
        self.values.truncate(values);
        self.decided.truncate(decided);
        self.givens.truncate(givens);
        self.mentioned.truncate(mentioned);
    }

    fn substitute(&self, terms: &mut Terms, term: Term) -> Term {
        terms.replace(term, |part| self.values.get(&part).copied())
    }

    /// The definition stays, though nothing may need it: a counterexample shows its symbol.
    fn assign(&mut self, terms: &mut Terms, symbol: Term, mut value: Term) -> Fact {
        if let Some(&[condition, yes, no]) = terms.operands_of(Op::IfThenElse, value)
            && let Some(&holds) = self.decided.get(&condition)
        {
            value = if holds { yes } else { no };
        }
        let value = self.substitute(terms, value);
        if terms.operands_of(Op::IfThenElse, value).is_none()
            && terms.has_at_most(LARGEST_SUBSTITUTED, value)
        {
            self.values.insert(symbol, value);
        }
        Fact { formula: terms.equal(symbol, value), role: Role::Definition }
    }

    /// `havoc x; assume x = e` is `x := e`, if `e` is made of older values.
    fn as_assignment(&self, terms: &Terms, fact: Fact) -> Option<(Term, Term)> {
        let &[symbol, value] = terms.operands_of(Op::Equal, fact.formula)? else { return None };
        let is_new =
            fact.role == Role::Given && terms.is_free(symbol) && !self.mentioned.contains(&symbol);
        (is_new && free_symbols(terms, value).iter().all(|&older| older < symbol))
            .then_some((symbol, value))
    }

    /// The parts of `fact` that are news. A prover may set typing aside, so a given repeats it.
    fn assume(&mut self, terms: &mut Terms, Fact { formula, role }: Fact) -> Vec<Fact> {
        let formula = self.substitute(terms, formula);
        let mut parts = terms.conjuncts(formula);
        parts.retain(|&part| {
            let counts = |known: &Role| *known != Role::Typing || role != Role::Given;
            let is_old = is_evident(terms, part, &|it| self.givens.get(&it).is_some_and(counts));
            self.givens.entry(part).or_insert(role);
            !is_old
        });
        parts.into_iter().map(|formula| Fact { formula, role }).collect()
    }

    /// The parts of `goal` that need a proof.
    fn left_of(&self, terms: &mut Terms, goal: Term) -> Term {
        let mut parts = terms.conjuncts(goal);
        parts.retain(|&part| !is_evident(terms, part, &|given| self.givens.contains_key(&given)));
        terms.and(parts)
    }
}

impl Conditions {
    /// The conditions in `preconditions[0]`.
    pub(super) fn split(&mut self, preconditions: &[Precondition]) -> Stated {
        let (terms, mut known) = (&mut self.problem.terms, Known::default());
        known.givens.extend(self.problem.background.iter().map(|fact| (fact.formula, fact.role)));
        known.mentioned.extend(known.givens.keys().flat_map(|&given| free_symbols(terms, given)));
        let mut stated = Stated::default();
        // Each goal in each of its contexts, with what is left of it.
        let mut copies = vec![Vec::new(); self.problem.goals.len()];
        let start = preconditions[0].conjuncts.iter();
        let mut pending: Vec<_> = start.map(|&it| (it, None, known.sizes())).collect();
        while let Some((conjunct, mut context, sizes)) = pending.pop() {
            known.truncate(sizes);
            let (facts, rest) = match conjunct {
                Conjunct::Goal(index) => {
                    let goal = self.problem.goals[index];
                    let formula = known.substitute(terms, goal.formula);
                    let left = known.left_of(terms, formula);
                    copies[index].push((Goal { formula, context, ..goal }, left));
                    continue;
                }
                Conjunct::Implies(fact, rest) => match known.as_assignment(terms, fact) {
                    Some((symbol, value)) => (vec![known.assign(terms, symbol, value)], rest),
                    None => (known.assume(terms, fact), rest),
                },
                Conjunct::Substitute(symbol, value, rest) => {
                    (vec![known.assign(terms, symbol, value)], rest)
                }
                Conjunct::Decided(condition, holds, rest) => {
                    known.decided.entry(condition).or_insert(holds);
                    (Vec::new(), rest)
                }
            };
            for fact in facts {
                known.mentioned.extend(free_symbols(terms, fact.formula));
                stated.facts.push((fact, context));
                context = Some(FactId(stated.facts.len() as u32 - 1));
            }
            let conjuncts = preconditions[rest.0].conjuncts.iter();
            pending.extend(conjuncts.map(|&it| (it, context, known.sizes())));
        }

        for obligation in &self.obligations {
            let Some(index) = obligation.goal else {
                stated.obligations.push(obligation.clone());
                continue;
            };
            assert!(!copies[index].is_empty(), "every goal is in the precondition");
            for &(goal, left) in copies[index].iter().filter(|copy| copy.1 != Term::TRUE) {
                stated.add(obligation, Goal { formula: left, ..goal });
            }
        }
        // An item with no condition would be missing from the report.
        if stated.obligations.is_empty()
            && let Some(last @ Obligation { goal: Some(index), .. }) = self.obligations.last()
        {
            stated.add(last, copies[*index][0].0);
        }
        for probe in &self.probes {
            stated.probes.push(Probe { goal: stated.goals.len(), ..probe.clone() });
            stated.goals.push(copies[probe.goal][0].0);
        }
        stated
    }
}

impl Stated {
    fn add(&mut self, obligation: &Obligation, goal: Goal) {
        self.goals.push(goal);
        let (goal, tabular_goal) = (Some(self.goals.len() - 1), obligation.goal);
        self.obligations.push(Obligation { goal, tabular_goal, ..obligation.clone() });
    }
}
