//! The attempts on a goal that simplification has left open. Proof and refutation take turns with
//! growing shares of the budget, since it is not known which of them can succeed.

use resolvent_kernel::{Kernel, Proved, Rejection};
use resolvent_logic::{Goal, Model, Problem, Purpose};

use crate::clipping::unclipped;
use crate::prepare::{Premise, Rank};
use crate::residue::Residues;
use crate::search::Effort;
use crate::solver::Focus::{self, Narrow, Wide};
use crate::tactics::{Session, tabulate, telling_instance};
use crate::{Options, Verdict, counterexample};

/// What to try, and the thousandths of the budget that it may take.
pub(crate) type Stage = (Method, u64);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    /// One search, with lemmas up to this cost.
    Search(u32),
    /// The same in a narrow focus, with parts of strings taken to lie where the givens plainly put
    /// them. That shortens most searches, and a later stage makes up for the others.
    Glance(u32),
    /// A search for each case of the goal.
    Cases(Focus),
    /// The same, with the distant theorems too.
    Recall,
    /// A search that is given values for a goal that says some exist.
    Example,
    /// A search that is given the values of recursive functions on the numerals at hand.
    Table,
    Induction,
    Counterexample,
}

use Method::{Cases, Counterexample, Example, Glance, Induction, Recall, Search, Table};

const ANY_COST: u32 = 64;

pub(crate) const PROBE: &[Stage] = &[(Search(0), 2)];

pub(crate) const OBLIGATION: &[Stage] = &[
    (Glance(6), 15),
    (Counterexample, 15),
    (Cases(Narrow), 200),
    (Example, 50),
    (Table, 100),
    (Induction, 500),
    (Recall, 250),
    (Counterexample, 1000),
    (Cases(Wide), 1000),
    (Search(ANY_COST), 500),
];

pub(crate) const THEOREM: &[Stage] = &[
    (Glance(4), 5),
    (Table, 100),
    (Induction, 250),
    (Counterexample, 15),
    (Cases(Narrow), 200),
    (Example, 50),
    (Recall, 250),
    (Induction, 3000),
    (Counterexample, 1000),
    (Cases(Wide), 1000),
    (Search(ANY_COST), 500),
];

pub(crate) enum Outcome {
    Checked(Result<Proved, Rejection>),
    Refuted(Model),
    Open,
}

impl Outcome {
    pub fn verdict(self, goal: &Goal, residues: &mut Residues) -> Verdict {
        match self {
            Outcome::Checked(Ok(proved)) => Verdict::Proved(proved),
            Outcome::Refuted(model) => Verdict::Refuted(model),
            Outcome::Checked(Err(error)) => {
                Verdict::Unknown(residues.of(goal, Some(error.to_string())))
            }
            Outcome::Open => Verdict::Unknown(residues.of(goal, None)),
        }
    }
}

pub(crate) struct Attempt<'a> {
    pub problem: &'a Problem,
    pub goal: &'a Goal,
    pub options: &'a Options,
    pub poll: &'a dyn Fn(),
    /// In order of rank.
    pub premises: Vec<Premise>,
}

impl Attempt<'_> {
    pub fn run(&self, kernel: &mut Kernel, stages: &[Stage]) -> Outcome {
        trace!("goal {}", kernel.terms().display(self.goal.formula));
        for &(method, share) in stages {
            trace!("stage {method:?} {share}");
            kernel.open_scope();
            let outcome =
                self.stage(kernel, method, self.options.budget.saturating_mul(share) / 1000);
            kernel.close_scope();
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
        trace!("open");
        Outcome::Open
    }

    fn stage(&self, kernel: &mut Kernel, method: Method, steps: u64) -> Option<Outcome> {
        let Attempt { problem, goal, poll, ref premises, .. } = *self;
        let near = &premises[..premises.partition_point(|premise| premise.rank < Rank::Distant)];
        let chosen = match (method, near.first()) {
            (Glance(_), _) => unclipped(kernel, near),
            (Example, Some(&Premise { formula, rank: Rank::Goal })) => {
                [&[telling_instance(kernel, formula, steps, poll)?], near].concat()
            }
            (Example, _) => return None,
            (Table, _) => [&tabulate(kernel, near)?, near].concat(),
            (Recall, _) if near.len() == premises.len() => return None,
            (Recall, _) => premises.clone(),
            _ => near.to_vec(),
        };
        let focus = match method {
            Glance(_) => Narrow,
            Cases(focus) => focus,
            _ => Wide,
        };
        let mut session = Session::new(kernel, steps, focus, poll);
        let certificate = match method {
            Cases(_) | Example | Recall => {
                let effort = Effort { steps, level: ANY_COST };
                session.by_cases(chosen, &|session, case| session.search(case, effort))
            }
            Search(level) | Glance(level) => session.search(&chosen, Effort { steps, level }),
            Table => session.search(&chosen, Effort { steps, level: ANY_COST }),
            Induction => session.by_induction(&chosen, goal.purpose == Purpose::Theorem),
            Counterexample => {
                return counterexample::find(problem, goal, steps, poll).map(Outcome::Refuted);
            }
        };
        match session.rejection {
            Some(rejection) => Some(Outcome::Checked(Err(rejection))),
            None => Some(Outcome::Checked(kernel.conclude(&certificate?))),
        }
    }
}
