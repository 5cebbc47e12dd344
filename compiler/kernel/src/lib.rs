//! The checker of proof certificates.

use resolvent_logic::{Goal, Problem, Term};

/// Evidence that the kernel accepted a proof. Nothing outside this crate can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved(());

/// Accepts a goal that is `true` or one of its own givens.
pub fn check_given(problem: &Problem, goal: &Goal) -> Option<Proved> {
    let mut givens = problem.givens(goal.context).into_iter();
    (goal.formula == Term::TRUE || givens.any(|fact| fact.formula == goal.formula))
        .then_some(Proved(()))
}
