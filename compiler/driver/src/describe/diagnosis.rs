//! Whether the code or only an invariant is to blame for a refuted condition, in words.

use indexmap::IndexMap;
use resolvent_finder::{self as finder, Fault, Lost};
use serde::Serialize;

use crate::describe::Describer;
use crate::proving::Judgment;

#[derive(Debug, Serialize)]
pub struct Diagnosis {
    pub cause: Cause,
    pub message: String,
    /// What the procedure was given, if a run has broken something.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub input: IndexMap<String, String>,
    /// What that run then did, a sentence for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    /// What the invariant would have to say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// A run has failed.
    Code,
    /// A run has broken the invariant, the metric or `changing`, but none has failed.
    Clause,
    /// No run has broken anything, but the contract of a callee would allow it.
    Contract,
    /// No run has broken anything.
    Invariant,
}

impl Describer<'_> {
    pub fn diagnosis(&mut self, judgment: &Judgment, diagnosis: &finder::Diagnosis) -> Diagnosis {
        let is_this = |it: &Fault| it.claim() == (judgment.reason, judgment.at, judgment.clause);
        let (cause, message, finding) = match diagnosis {
            finder::Diagnosis::Fails(it) => {
                let is_here = it.earlier.iter().chain([&it.fault]).any(is_this);
                let message = match (it.choices.is_empty(), is_here) {
                    (true, true) => "this input really fails",
                    (true, false) => "this input really fails, though at another point",
                    (false, true) => "for all that the contracts say, this input can fail",
                    (false, false) => {
                        "for all that the contracts say, this input can fail at another point"
                    }
                };
                (Cause::Code, message, it)
            }
            finder::Diagnosis::WeakContract(it) => (
                Cause::Contract,
                "no failing run was found, so a callee's contract is the likely cause; it allows this with",
                it,
            ),
            finder::Diagnosis::WrongHint(it) => (
                Cause::Clause,
                "no failing run was found, so the clause is the likely cause; it is false with",
                it,
            ),
            finder::Diagnosis::WeakInvariant(lost) => return self.weak_invariant(lost),
        };
        let mut remarks = self.choices(finding);
        remarks.extend((cause != Cause::Clause).then(|| self.breach(&finding.fault)));
        let input = finding.input.iter().cloned().collect();
        Diagnosis { cause, message: message.into(), input, remarks, lost: None }
    }

    fn weak_invariant(&mut self, Lost { site, fact, is_enough }: &Lost) -> Diagnosis {
        let line = self.site(*site).line;
        let remark = match (fact, is_enough) {
            (Some(fact), true) => format!(
                "the loop at line {line} loses `{fact}`, which the runs bear out and would prove this"
            ),
            (Some(fact), false) => {
                format!("the loop at line {line} loses what is needed for `{fact}`")
            }
            (None, _) => format!("the loop at line {line} loses what is needed here"),
        };
        Diagnosis {
            cause: Cause::Invariant,
            message: "no failing run was found, so the invariant is the likely cause".into(),
            input: IndexMap::new(),
            remarks: vec![remark],
            lost: fact.clone(),
        }
    }
}
