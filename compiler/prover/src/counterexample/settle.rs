//! Proving what the evaluator cannot decide, such as that no walk of any length joins two vertices.
//!
//! The values of a model become givens, so what the kernel accepts is true of that model.

use resolvent_logic::{FactId, Goal, Model, Problem, Purpose, Role, Term};

use super::condition::Condition;
use crate::{Options, Verdict, prove};

/// A proof gets this fraction of the search's budget. Its own search gets as much less again, so
/// below the least budget the nesting ends.
const FRACTION: u64 = 32;
const LEAST_BUDGET: u64 = 20_000;

pub(super) struct Settler<'a> {
    condition: &'a Condition<'a>,
    options: Options,
    poll: &'a dyn Fn(),
    /// The givens that need no values to be proved.
    pub valid: Vec<Term>,
}

impl<'a> Settler<'a> {
    pub fn new(condition: &'a Condition, steps: u64, poll: &'a dyn Fn()) -> Self {
        let options = Options { budget: steps / FRACTION };
        Settler { condition, options, poll, valid: Vec::new() }
    }

    /// `model`, if it is proved to meet each of `objections`.
    pub fn settle(
        &mut self,
        mut model: Model,
        objections: &[Term],
        steps: &mut u64,
    ) -> Option<Model> {
        let Condition { problem, goal, .. } = self.condition;
        // A theorem may rest on an axiom, and so is no help in showing that an axiom is met.
        let is_path = |formula: &Term| {
            !problem
                .background
                .iter()
                .any(|fact| problem.terms.conjuncts(fact.formula).contains(formula))
        };
        let mut theorems = problem.background.clone();
        theorems.retain(|fact| fact.role == Role::Theorem && objections.iter().all(is_path));
        for &objection in objections {
            let mut terms = problem.terms.clone();
            let support = self.condition.support([objection]);
            if objection != goal.formula && !support.iter().any(|&it| terms.is_free(it)) {
                let alone = Problem { terms: terms.clone(), ..Problem::default() };
                if self.proves(alone, objection, steps) {
                    self.valid.push(objection);
                    model.grant(objection, true);
                    continue;
                }
            }
            let mut description = model.describe(&mut terms);
            let symbols =
                self.condition.unknowns.iter().chain(self.condition.aliases.iter().map(|it| &it.0));
            for &symbol in symbols.filter(|symbol| support.contains(symbol)) {
                description.define(&mut terms, symbol)?;
            }
            let is_given = objection != goal.formula;
            let claim =
                if is_given { objection } else { description.failure(&mut terms, objection)? };
            let mut pinned = Problem { terms, background: theorems.clone(), ..Problem::default() };
            let mut context = None;
            for fact in description.facts {
                context = Some(pinned.add_fact(fact, context));
            }
            self.proves(pinned, claim, steps).then(|| model.grant(objection, is_given))?;
        }
        model.objections(problem, goal, steps).is_empty().then_some(model)
    }

    /// Whether `formula` is proved from the facts of `problem`, which form one path.
    fn proves(&self, mut problem: Problem, formula: Term, steps: &mut u64) -> bool {
        if self.options.budget < LEAST_BUDGET || *steps == 0 {
            return false;
        }
        let context = problem.facts.len().checked_sub(1).map(|last| FactId(last as u32));
        problem.goals.push(Goal { formula, context, purpose: Purpose::Theorem });
        let verdict = prove(&problem, &self.options, self.poll).remove(0);
        // Only an open goal has been through every stage.
        let budget = self.options.budget;
        *steps = steps.saturating_sub(if matches!(verdict, Verdict::Unknown(_)) {
            4 * budget
        } else {
            budget / 4
        });
        matches!(verdict, Verdict::Proved(_))
    }
}
