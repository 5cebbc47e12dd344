//! The search for proofs and counterexamples.
//!
//! `walk` follows the facts of a problem and keeps them simplified in a `context`. Each goal goes
//! to `quick`, then through `prepare` to the `stages`, which run a `search`, `tactics` that combine
//! several searches, or the search for a `counterexample`. The `solver` is the ground core of both.

#[macro_use]
mod trace;

mod call;
mod clipping;
mod context;
mod counterexample;
mod equations;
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
pub fn prove(problem: &Problem, options: &Options, poll: &dyn Fn()) -> Vec<Verdict> {
    let plans = vec![Plan::Search; problem.goals.len()];
    prove_by_plan(problem, &plans, options, poll).into_iter().flatten().collect()
}

/// What to do about a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Search,
    /// Call it unknown, since the search is known to fail.
    GiveUp,
    /// Give no verdict.
    Skip,
}

/// Like [`prove`], with a plan for each goal. The plan for one changes the verdict of no other.
pub fn prove_by_plan(
    problem: &Problem,
    plans: &[Plan],
    options: &Options,
    poll: &dyn Fn(),
) -> Vec<Option<Verdict>> {
    let outcomes = match plans.contains(&Plan::Search) {
        true => walk::Walk::outcomes(problem, plans, options, poll),
        false => plans.iter().map(|_| stages::Outcome::Open).collect(),
    };
    let mut residues = residue::Residues::new(problem);
    let verdict = |((outcome, goal), &plan): ((stages::Outcome, _), &Plan)| {
        (plan != Plan::Skip).then(|| outcome.verdict(goal, &mut residues))
    };
    outcomes.into_iter().zip(&problem.goals).zip(plans).map(verdict).collect()
}

/// The one way in which the rest of a problem bears on the search for a goal: the defined symbols
/// that it uses decide which theorems are tried early.
pub fn ranking_symbols(problem: &Problem) -> Vec<Term> {
    let mut facts = problem.background.iter().chain(problem.facts.iter().map(|entry| &entry.0));
    if !facts.any(|fact| fact.role == resolvent_logic::Role::Theorem) {
        return Vec::new();
    }
    let symbols = theorems::symbols_in_use(problem, &mut term_map::TermSet::default());
    symbols.into_iter().filter(|&symbol| !problem.terms.is_free(symbol)).collect()
}
