//! The search for proofs and counterexamples.

mod counterexample;
mod ground;

use std::sync::Arc;

use resolvent_kernel::Proved;
use resolvent_logic::{Model, Problem, Purpose, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The steps that one goal may take.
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
    let terms = Arc::new(problem.terms.clone());
    let verdict = |goal| {
        if let Some(proved) = resolvent_kernel::check_given(problem, goal) {
            return Verdict::Proved(proved);
        }
        if goal.purpose == Purpose::Obligation
            && let Some(model) = counterexample::find(problem, goal, options, poll)
        {
            return Verdict::Refuted(model);
        }
        let givens = problem.givens(goal.context).iter().map(|fact| fact.formula).collect();
        let terms = terms.clone();
        Verdict::Unknown(Unknown { goal: goal.formula, givens, terms, internal_error: None })
    };
    problem.goals.iter().map(verdict).collect()
}
