//! Rewrites with the recursive definitions whose arguments decide which of their cases applies.

use resolvent_kernel::{Rule, Step, term};
use resolvent_logic::{Op, Sort, Term, Terms};

use super::{Certificate, Session};
use crate::call::Call;
use crate::prepare::{Premise, Prepared, Rank, reduce};
use crate::search::Effort;
use crate::term_map::subterms;

/// How deep the results of unfolding are unfolded again, and how many calls are looked at.
const PASSES: usize = 12;
const MOST_CALLS: usize = 96;

const GROUND: Effort = Effort { steps: 2_000, level: 0 };
const SHALLOW: Effort = Effort { steps: 5_000, level: 3 };

/// Whether `term` is a part of a value that has not been taken apart.
pub(super) fn is_projection(terms: &Terms, term: Term) -> bool {
    matches!(terms.as_op(term), Some((Op::Select(..) | Op::Part, _)))
}

impl Session<'_, '_> {
    pub(super) fn unfold(&mut self, mut premises: Vec<Premise>) -> Prepared {
        let mut seen = Vec::new();
        for _ in 0..PASSES {
            premises = match reduce(self.kernel, &premises) {
                Prepared::Open(premises) => premises,
                refuted => return refuted,
            };
            let formulas: Vec<Term> = premises.iter().map(|premise| premise.formula).collect();
            if !self.unfold_calls(&formulas, &premises, &mut seen) {
                return Prepared::Open(premises);
            }
        }
        reduce(self.kernel, &premises)
    }

    /// Replaces calls in the goal by what the givens equate them with, which may unfold others.
    pub(super) fn by_rewriting(&mut self, premises: &[Premise]) -> Option<Certificate> {
        let terms = self.kernel.terms();
        let (goals, givens): (Vec<Premise>, Vec<Premise>) =
            premises.iter().partition(|it| it.rank == Rank::Goal);
        let goals: Vec<Term> = goals.iter().map(|goal| goal.formula).collect();
        let calls = Call::all_in(terms, &goals);
        let equations = givens.iter().filter_map(|given| {
            let &[a, b] = terms.operands_of(Op::Equal, given.formula)? else { return None };
            let is_replaced = |&(old, new): &(Term, Term)| {
                calls.iter().any(|call| call.term == old)
                    && !terms.mentions(new, old)
                    && !terms.children(new).is_empty()
            };
            Some((given.formula, [(b, a), (a, b)].into_iter().find(is_replaced)?.0))
        });
        let equations: Vec<(Term, Term)> = equations.collect();
        equations.first()?;
        let is_refuted = self.rule_out(Term::TRUE, |this| {
            equations.iter().for_each(|&(equation, call)| this.kernel.rewrite(equation, call));
            this.kernel.build().refresh();
            match this.unfold(premises.to_vec()) {
                Prepared::Refuted(certificate) => Some(certificate),
                Prepared::Open(premises) => this.search(&premises, SHALLOW),
            }
        });
        is_refuted.then(|| vec![Step::Known(Term::FALSE)])
    }

    /// The known `implication` without the conditions that plainly follow from `premises`.
    pub(super) fn conclusion_of(&mut self, implication: Term, premises: &[Premise]) -> Term {
        let (mut formula, mut seen) = (self.kernel.detach(implication), Vec::new());
        for _ in 0..PASSES {
            if !self.unfold_calls(&[formula], premises, &mut seen) {
                break;
            }
            formula = self.kernel.simplify(formula);
        }
        let denied = self.kernel.build().not(formula);
        let conditions = self.kernel.terms().conjuncts(denied);
        if conditions.len() > 1 {
            for condition in conditions {
                self.establish(condition, premises, SHALLOW);
            }
        }
        self.kernel.detach(formula)
    }

    /// Whether any call in `formulas` that was not `seen` is now rewritten by the kernel.
    fn unfold_calls(
        &mut self,
        formulas: &[Term],
        premises: &[Premise],
        seen: &mut Vec<Term>,
    ) -> bool {
        let mut has_changed = false;
        for call in Call::all_in(self.kernel.terms(), formulas) {
            let is_current = self.kernel.build().normalize(call.term) == call.term;
            if is_current && seen.len() < MOST_CALLS && !seen.contains(&call.term) {
                seen.push(call.term);
                has_changed |= self.unfold_call(&call, premises).is_some();
            }
        }
        has_changed
    }

    fn unfold_call(&mut self, call: &Call, premises: &[Premise]) -> Option<()> {
        self.spend(100);
        let mut decided = Vec::new();
        for (position, test) in call.tests(self.kernel.build()).into_iter().enumerate() {
            let denial = self.kernel.build().not(test);
            let outcome = [test, denial].into_iter().find(|&formula| self.kernel.is_known(formula));
            let Some(outcome) = outcome else {
                (position > 0).then_some(())?;
                break;
            };
            let opposite = if outcome == test { denial } else { test };
            decided.extend([(outcome, Term::TRUE), (opposite, Term::FALSE)]);
        }
        decided.first()?;
        let build = self.kernel.build();
        let value = call.value(build);
        let value = build.replace(value, &decided);
        let terms = build.terms();
        let is_new_part = |term| is_projection(terms, term) && !terms.mentions(call.term, term);
        let calls: Vec<Term> = call.successors(terms, value).iter().map(|call| call.term).collect();
        if subterms(terms, &calls).into_iter().any(is_new_part) || terms.mentions(value, call.term)
        {
            return None;
        }
        let equation = match terms.sort_of(value) {
            Sort::BOOLEAN => term!(build, (Equal {call.term} value)),
            _ => build.plain_equal(call.term, value),
        };
        let meaning = self.kernel.derive(&Rule::Meaning(call.term));
        let premises = [premises, &[Premise { formula: meaning, rank: Rank::Goal }]].concat();
        let is_plain = self.establish(equation, &premises, GROUND);
        (is_plain || self.establish(equation, &premises, SHALLOW)).then_some(())?;
        self.kernel.rewrite(equation, call.term);
        self.kernel.build().refresh();
        Some(())
    }

    /// Whether `formula` is known, or has become so by a short search.
    fn establish(&mut self, formula: Term, premises: &[Premise], effort: Effort) -> bool {
        let denial = self.kernel.build().not(formula);
        if self.kernel.is_known(formula) || self.kernel.is_known(denial) {
            return self.kernel.is_known(formula);
        }
        let premises = [&[Premise { formula: denial, rank: Rank::Goal }], premises].concat();
        self.rule_out(denial, |this| this.search(&premises, effort))
    }
}
