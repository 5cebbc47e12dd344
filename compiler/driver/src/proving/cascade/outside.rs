//! Asking an outside solver about goals.
//!
//! The cache holds what a solver said to a script, under the solver's identity, and never a verdict.
//! So a run that asks no solver cannot find it, and remembered values are evaluated again.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use resolvent_export::smt::{self, ModelQuery};
use resolvent_logic::{Goal, Problem};
use resolvent_solvers::{Answer as Said, Fault, Installed, Solver};

use crate::cache::{Answer, Cache, Key};
use crate::project::{Options, workers};

/// A try that decided nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// A sentence about the solver.
    pub text: String,
    /// The solver is missing or misbehaves, which is worth a warning.
    pub is_fault: bool,
}

/// Keeps the solvers that run at once to the number of jobs, however many items ask.
pub(crate) struct Solvers {
    options: Options,
    running: Mutex<usize>,
    ended: Condvar,
}

/// Leave to run one solver.
struct Turn<'a>(&'a Solvers);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *self.0.running.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        self.0.ended.notify_one();
    }
}

impl Solvers {
    pub fn new(options: &Options) -> Solvers {
        Solvers { options: options.clone(), running: Mutex::new(0), ended: Condvar::new() }
    }

    /// For each of `goals`, a proof or a counterexample, and whether the cache had all that it took.
    pub fn ask(
        &self,
        solver: Solver,
        limit: Duration,
        cache: Option<&Cache>,
        problem: &Problem,
        goals: &[usize],
    ) -> Vec<(Result<Answer, Attempt>, bool)> {
        let attempt = |failure: &Failure| Attempt {
            text: format!("{} {}", solver.name(), failure.describe(limit)),
            is_fault: matches!(failure, Failure::Fault(_)),
        };
        let installed = match solver.locate().map_err(Failure::Fault) {
            Ok(installed) => installed,
            Err(missing) => return goals.iter().map(|_| (Err(attempt(&missing)), false)).collect(),
        };
        let decide = |_: &(), &goal: &usize| {
            let mut session =
                Session { solvers: self, installed: &installed, limit, cache, has_run: false };
            let answer = session.decide(problem, &problem.goals[goal]);
            (answer.map_err(|failure| attempt(&failure)), !session.has_run)
        };
        workers::spread(&(), goals, self.options.threads().min(goals.len()), decide, |_| {})
    }

    fn turn(&self) -> Turn<'_> {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let running = self.ended.wait_while(running, |running| *running >= self.options.threads());
        *running.unwrap_or_else(PoisonError::into_inner) += 1;
        Turn(self)
    }
}

enum Failure {
    GaveUp,
    OutOfTime,
    Unconfirmed,
    Fault(Fault),
}

impl Failure {
    fn describe(&self, limit: Duration) -> String {
        match self {
            Failure::GaveUp => "gave up".into(),
            Failure::OutOfTime => format!("found no answer in {limit:?}"),
            Failure::Unconfirmed => {
                "says that it is false, but gave no values that break it".into()
            }
            Failure::Fault(fault) => fault.to_string(),
        }
    }
}

/// The runs of one solver on one goal.
struct Session<'a> {
    solvers: &'a Solvers,
    installed: &'a Installed,
    limit: Duration,
    cache: Option<&'a Cache>,
    has_run: bool,
}

impl Session<'_> {
    fn decide(&mut self, problem: &Problem, goal: &Goal) -> Result<Answer, Failure> {
        let (installed, limit) = (self.installed, self.limit);
        // With more time or less load, a solver that was stopped may do better.
        let is_valid = self.remembered(&smt::query(problem, goal), |script| {
            match installed.check(script, limit).map_err(Failure::Fault)? {
                Said::Unsat => Ok(Some(true)),
                Said::Sat => Ok(Some(false)),
                Said::Unknown => Ok(None),
                Said::OutOfTime => Err(Failure::OutOfTime),
            }
        });
        let undecided = match is_valid {
            Ok(Some(true)) => return Ok(Answer::Proved),
            Ok(Some(false)) => || Failure::Unconfirmed,
            Ok(None) => || Failure::GaveUp,
            Err(Failure::OutOfTime) => || Failure::OutOfTime,
            Err(fault) => return Err(fault),
        };
        let query = ModelQuery::new(problem, goal);
        let reply: String = self.remembered(&query.script, |script| {
            installed.reply(script, limit).map_err(Failure::Fault)?.ok_or_else(undecided)
        })?;
        query
            .counterexample(&reply)
            .map(|model| Answer::Refuted(model.into()))
            .ok_or_else(undecided)
    }

    /// What `run` gives for `script`, now or in an earlier run. No failure is remembered.
    fn remembered<T: serde::Serialize + serde::de::DeserializeOwned>(
        &mut self,
        script: &str,
        run: impl FnOnce(&str) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let key = Key::of(("outside", &self.installed.identity, script));
        if let Some(known) = self.cache.and_then(|cache| cache.get(key)) {
            return Ok(known);
        }
        self.has_run = true;
        let _turn = self.solvers.turn();
        run(script).inspect(|said| self.cache.into_iter().for_each(|cache| cache.put(key, said)))
    }
}
