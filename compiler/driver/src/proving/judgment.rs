//! What has become of each of an item's obligations.

use resolvent_core::Site;
use resolvent_finder as finder;
use resolvent_vcgen::{Reason, Turn, Vacuity};

use super::cascade::{Attempt, Prover};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Judged {
    pub obligations: Vec<Judgment>,
    pub vacuities: Vec<(Vacuity, Site)>,
    /// Faults of the compiler itself. Whatever they touch is left unproved.
    pub internal_errors: Vec<String>,
    /// When it was worked out.
    pub round: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Judgment {
    pub reason: Reason,
    pub at: Site,
    pub clause: Option<Site>,
    pub outcome: Outcome,
    pub prover: Prover,
    pub is_cached: bool,
    pub attempts: Vec<Attempt>,
    pub diagnosis: Option<finder::Diagnosis>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Proved,
    Assumed,
    Refuted {
        values: Vec<(String, String)>,
        path: Vec<(Site, Turn)>,
    },
    Unknown {
        goal: String,
        givens: Vec<String>,
    },
    /// It holds in the runs that have no more rounds than this.
    Within(u32),
}

impl Judged {
    pub fn is_established(&self) -> bool {
        self.internal_errors.is_empty()
            && self
                .obligations
                .iter()
                .all(|judgment| matches!(judgment.outcome, Outcome::Proved | Outcome::Assumed))
    }
}
