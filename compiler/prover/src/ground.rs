//! Satisfiability of quantifier-free formulas, for the counterexample search.
#![allow(dead_code)]

use resolvent_logic::{IBig, Term, Terms};
use rustc_hash::FxHashMap;

pub(crate) enum Outcome {
    Satisfiable(Assignment),
    Unsatisfiable,
    OutOfSteps,
}

/// The values of the symbols and applications that the formulas depend on.
pub(crate) type Assignment = FxHashMap<Term, GroundValue>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GroundValue {
    Boolean(bool),
    Integer(IBig),
    /// Two terms of any other sort are equal exactly when their classes are.
    Class(u32),
}

/// Solves `formulas` together, and takes the steps that it spends from `steps`.
pub(crate) fn solve(
    _terms: &mut Terms,
    _formulas: &[Term],
    _steps: &mut u64,
    _poll: &(dyn Fn() + Sync),
) -> Outcome {
    Outcome::OutOfSteps
}
