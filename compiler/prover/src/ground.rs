//! Satisfiability over Booleans and linear integers, for the counterexample search.

use resolvent_kernel::Kernel;
use resolvent_logic::{Fact, IBig, Problem, Role, Term, Terms};
use rustc_hash::FxHashMap;

use crate::prepare::{Premise, Rank};
use crate::search::{Effort, Search};
use crate::solver::Status;

pub(crate) enum Outcome {
    Satisfiable(Assignment),
    Unsatisfiable,
    OutOfSteps,
}

/// The values of the symbols that the formulas depend on.
pub(crate) type Assignment = FxHashMap<Term, GroundValue>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GroundValue {
    Boolean(bool),
    Integer(IBig),
}

/// Solves `formulas` together, and takes the steps that it spends from `steps`.
pub(crate) fn solve(
    terms: &mut Terms,
    formulas: &[Term],
    steps: &mut u64,
    poll: &(dyn Fn() + Sync),
) -> Outcome {
    let background = formulas.iter().map(|&formula| Fact { formula, role: Role::Given }).collect();
    let problem =
        Problem { terms: std::mem::take(terms), background, facts: Vec::new(), goals: Vec::new() };
    let mut kernel = Kernel::new(&problem);
    let premises = (0..formulas.len()).map(|index| {
        let formula = kernel.assume_background(index);
        Premise { formula: kernel.simplify(formula), rank: Rank::Given }
    });
    let premises = premises.collect();
    let mut search = Search::new(&mut kernel, premises, poll);
    let outcome = match search.run(Effort { steps: *steps, level: 0 }) {
        Status::Satisfiable => Outcome::Satisfiable(search.assignment().collect()),
        Status::Unsatisfiable => Outcome::Unsatisfiable,
        Status::OutOfSteps => Outcome::OutOfSteps,
    };
    *steps = steps.saturating_sub(search.steps());
    *terms = problem.terms;
    outcome
}
