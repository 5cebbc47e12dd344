//! Trying several provers in turn, each on the goals that those before it have left open.

mod outside;

use std::borrow::Cow;
use std::hash::Hash;
use std::time::Duration;

use resolvent_logic::{Problem, Purpose, Term};
use resolvent_prover::{self as prover, Plan};
use resolvent_solvers::Solver;

pub(crate) use outside::{Attempt, Solvers};

use super::Strategy;
use crate::cache::Answer;
use crate::project::Db;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prover {
    Builtin,
    /// Its proofs have no certificate.
    Outside(Solver),
}

impl Prover {
    pub fn name(self) -> &'static str {
        match self {
            Prover::Builtin => "builtin",
            Prover::Outside(solver) => solver.name(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cascade {
    order: [Option<Prover>; 3],
    /// For each run of an outside solver.
    time_limit: Duration,
}

impl Default for Cascade {
    fn default() -> Cascade {
        Cascade::new(&[Prover::Builtin], Duration::ZERO)
    }
}

impl Cascade {
    /// A prover that is named again is not tried again.
    pub fn new(provers: &[Prover], time_limit: Duration) -> Cascade {
        let mut distinct = indexmap::IndexSet::<_>::from_iter(provers).into_iter().copied();
        let order = std::array::from_fn(|_| distinct.next());
        // A limit that nothing uses must not change the cache's keys.
        let is_timed = provers.iter().any(|&prover| prover != Prover::Builtin);
        Cascade { order, time_limit: if is_timed { time_limit } else { Duration::ZERO } }
    }

    pub(crate) fn has_outside_solvers(self) -> bool {
        self.order.into_iter().flatten().any(|prover| prover != Prover::Builtin)
    }
}

/// What has become of a goal.
pub(crate) struct Finding<A = Answer> {
    pub answer: A,
    /// The last that was tried.
    pub prover: Prover,
    /// Nothing had to be run.
    pub is_cached: bool,
    /// Those of outside solvers that decided nothing.
    pub attempts: Vec<Attempt>,
}

impl Finding<Option<Answer>> {
    fn is_open(&self) -> bool {
        matches!(
            self.answer,
            None | Some(Answer::Unknown(prover::Unknown { internal_error: None, .. }))
        )
    }

    fn note(&mut self, prover: Prover, answer: Option<Answer>, is_cached: bool) {
        self.answer = answer.or(self.answer.take());
        self.prover = prover;
        self.is_cached &= is_cached;
    }
}

/// A finding for each goal. `unit` tells the cache where to look.
pub(crate) fn prove(
    db: &dyn Db,
    unit: impl Hash + Copy,
    problem: &Problem,
    Strategy { prover: options, cascade, .. }: Strategy,
) -> Vec<Finding> {
    let untried = |_| Finding {
        answer: None,
        prover: Prover::Builtin,
        is_cached: true,
        attempts: Vec::new(),
    };
    let mut findings = Vec::from_iter(problem.goals.iter().map(untried));
    let poll = || db.unwind_if_revision_cancelled();
    for prover in cascade.order.into_iter().flatten() {
        let (mut open, settled): (Vec<_>, Vec<_>) =
            (0..findings.len()).partition(|&goal| findings[goal].is_open());
        let Prover::Outside(solver) = prover else {
            let mut left = Cow::Borrowed(problem);
            settled.into_iter().for_each(|goal| left.to_mut().goals[goal].formula = Term::TRUE);
            let answers = db.proofs().prove(unit, &left, &options, &poll);
            for (finding, (answer, is_cached)) in findings.iter_mut().zip(answers) {
                if finding.is_open() {
                    finding.note(prover, Some(answer), is_cached);
                }
            }
            continue;
        };
        poll();
        open.retain(|&goal| problem.goals[goal].purpose != Purpose::Probe);
        let results =
            db.solvers().ask(solver, cascade.time_limit, db.proofs().cache(), problem, &open);
        for (goal, (result, is_cached)) in open.into_iter().zip(results) {
            let answer = result.map_err(|attempt| findings[goal].attempts.push(attempt));
            findings[goal].note(prover, answer.ok(), is_cached);
        }
    }
    with_what_is_left(findings, problem, &options)
}

/// Without the embedded prover, nothing has yet worked out what an open goal comes to.
fn with_what_is_left(
    findings: Vec<Finding<Option<Answer>>>,
    problem: &Problem,
    options: &prover::Options,
) -> Vec<Finding> {
    let plan =
        |finding: &Finding<Option<_>>| finding.answer.as_ref().map_or(Plan::GiveUp, |_| Plan::Skip);
    let left =
        prover::prove_by_plan(problem, &Vec::from_iter(findings.iter().map(plan)), options, &|| {});
    let complete = |(finding, left): (Finding<Option<Answer>>, Option<prover::Verdict>)| {
        let Finding { answer, prover, is_cached, attempts } = finding;
        let answer = answer.or(left.map(Answer::from)).expect("only what has an answer is skipped");
        Finding { answer, prover, is_cached, attempts }
    };
    findings.into_iter().zip(left).map(complete).collect()
}
