//! A condition with its verdict.

use indexmap::IndexMap;
use serde::Serialize;

use super::Place;
use crate::Prover;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Proved,
    Refuted,
    Unknown,
    Assumed,
}

#[derive(Debug, Serialize)]
pub struct Condition {
    #[serde(flatten)]
    pub place: Place,
    pub unit: String,
    pub item: String,
    pub kind: &'static str,
    #[serde(skip)]
    pub(crate) reason: Option<resolvent_vcgen::Reason>,
    pub verdict: Verdict,
    pub prover: &'static str,
    pub cached: bool,
    pub code: String,
    /// What had to be shown, in words.
    pub claim: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<IndexMap<String, String>>,
    /// The way that the counterexample takes, a sentence for each turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<String>,
    /// The counterexample starts from a state that only a loop's invariant describes.
    #[serde(skip)]
    pub rests_on_invariant: bool,
    /// What was left to prove, and the givens that bear on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub givens: Vec<String>,
    /// How each outside solver that decided nothing has fared, in a sentence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<String>,
    /// It is unknown, but holds in the runs that have no more rounds than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Box<crate::Diagnosis>>,
}

impl Condition {
    pub(crate) fn proved(
        place: Place,
        unit: String,
        item: String,
        kind: &'static str,
        code: String,
        claim: String,
    ) -> Condition {
        Condition {
            place,
            unit,
            item,
            kind,
            reason: None,
            verdict: Verdict::Proved,
            prover: Prover::Builtin.name(),
            cached: false,
            code,
            claim,
            clause: None,
            counterexample: None,
            path: Vec::new(),
            rests_on_invariant: false,
            goal: None,
            givens: Vec::new(),
            attempts: Vec::new(),
            within: None,
            diagnosis: None,
        }
    }

    /// Whether it is proved by an outside solver, whose word is all that there is.
    pub fn lacks_certificate(&self) -> bool {
        self.verdict == Verdict::Proved && self.prover != Prover::Builtin.name()
    }
}
