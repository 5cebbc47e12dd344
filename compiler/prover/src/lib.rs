//! The search for proofs and counterexamples.

#[macro_use]
mod trace;

mod call;
mod context;
mod counterexample;
#[cfg(test)]
mod forgeries;
mod prepare;
mod quick;
mod residue;
mod search;
mod solver;
mod stages;
mod tactics;
mod term_map;
mod theorems;
mod walk;

use std::sync::Arc;

use resolvent_kernel::Proved;
use resolvent_logic::{Model, Problem, Term, Terms};

pub use residue::whole_residue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The steps that the longest search for one goal may take. Each other stage gets a share.
    pub budget: u64,
}

impl Default for Options {
    fn default() -> Self {
        Options { budget: 2_000_000 }
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Proved(Proved),
    Refuted(Model),
    Unknown(Unknown),
}

/// What was left to prove. A probe has no givens here.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// The goal, with the definitions of its path substituted.
    pub goal: Term,
    /// The givens that bear on the goal.
    pub givens: Vec<Term>,
    /// An extension of the problem's terms.
    pub terms: Arc<Terms>,
    /// Why the kernel rejected a certificate, if it did.
    pub internal_error: Option<String>,
}

/// One verdict for each goal. `poll` is called now and then, and may unwind to cancel.
pub fn prove(problem: &Problem, options: &Options, poll: &(dyn Fn() + Sync)) -> Vec<Verdict> {
    walk::Walk::verdicts(problem, options, poll)
}
