//! An error, a warning or a note.

use std::path::Path;

use indexmap::IndexMap;
use serde::Serialize;

use super::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
    /// The running program was stopped.
    #[serde(rename = "error")]
    Stop,
}

#[derive(Debug, Serialize)]
pub struct Message {
    pub severity: Severity,
    pub code: String,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(flatten)]
    pub trace: Option<Box<Trace>>,
}

/// The state in which a checked run was stopped.
#[derive(Debug, Default, Serialize)]
pub struct Trace {
    /// The clause that was false, if it stands elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<Place>,
    pub values: IndexMap<String, String>,
    /// Innermost first.
    pub calls: Vec<Call>,
    /// How many more calls there were around those.
    pub outer_calls: usize,
    /// What a test gave the procedure.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub input: IndexMap<String, String>,
    /// What else happened on the way, a sentence for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Call {
    #[serde(flatten)]
    pub place: Place,
    /// The caller.
    pub item: String,
    /// More than 1 if it was made within itself.
    pub times: usize,
}

impl Message {
    pub(crate) fn new(
        severity: Severity,
        code: impl ToString,
        place: Place,
        message: impl Into<String>,
    ) -> Message {
        let (code, message) = (code.to_string(), message.into());
        Message { severity, code, message, place, hint: None, trace: None }
    }

    pub(crate) fn error(code: impl ToString, place: Place, message: impl Into<String>) -> Message {
        Message::new(Severity::Error, code, place, message)
    }

    pub(crate) fn note(code: &str, place: Place, message: impl Into<String>) -> Message {
        Message::new(Severity::Note, code, place, message)
    }

    pub fn wrong_call(path: &Path, message: impl Into<String>) -> Message {
        Message::error("E0002", Place::whole(path), message)
    }

    pub fn hint(self, hint: impl Into<String>) -> Message {
        Message { hint: Some(hint.into()), ..self }
    }
}
