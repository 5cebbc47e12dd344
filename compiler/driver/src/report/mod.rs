//! What a command found, with every place worked out. Its serialized form is the JSON report.

mod condition;
mod message;
mod place;

use serde::Serialize;

pub use condition::{Condition, Verdict};
pub use message::{Call, Message, Severity, Trace};
pub use place::Place;
pub(crate) use place::shown_source;

use crate::Options;

#[derive(Debug)]
pub struct Report {
    pub messages: Vec<Message>,
    pub conditions: Vec<Condition>,
    pub allows_assumptions: bool,
    /// The exit status that a program which ran to its end has chosen.
    pub program_status: u8,
}

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    NotProved = 1,
    IllFormed = 2,
    Stopped = 3,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Summary {
    pub total: usize,
    pub proved: usize,
    pub refuted: usize,
    pub unknown: usize,
    pub assumed: usize,
    pub cached: usize,
}

impl Report {
    pub fn new(options: &Options) -> Report {
        Report {
            messages: Vec::new(),
            conditions: Vec::new(),
            allows_assumptions: options.allow_assumptions,
            program_status: 0,
        }
    }

    /// The code of the first error, or else of the first condition that has failed.
    pub fn first_fault(&self) -> Option<&str> {
        let is_error = |it: &&Message| matches!(it.severity, Severity::Error | Severity::Stop);
        let fails = |it: &&Condition| matches!(it.verdict, Verdict::Refuted | Verdict::Unknown);
        let errors = self.messages.iter().filter(is_error).map(|message| &*message.code);
        errors.chain(self.conditions.iter().filter(fails).map(|condition| &*condition.code)).next()
    }

    pub fn exit_status(&self) -> u8 {
        match self.status() {
            Status::Success => self.program_status,
            status => status as u8,
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.messages.iter().any(|message| message.severity == Severity::Error)
    }

    pub fn summary(&self) -> Summary {
        let count = |verdict| {
            self.conditions.iter().filter(|condition| condition.verdict == verdict).count()
        };
        Summary {
            total: self.conditions.len(),
            proved: count(Verdict::Proved),
            refuted: count(Verdict::Refuted),
            unknown: count(Verdict::Unknown),
            assumed: count(Verdict::Assumed),
            cached: self.conditions.iter().filter(|condition| condition.cached).count(),
        }
    }

    pub fn status(&self) -> Status {
        let has = |severity| self.messages.iter().any(|message| message.severity == severity);
        let passes = |condition: &Condition| {
            condition.verdict == Verdict::Proved
                || (condition.verdict == Verdict::Assumed && self.allows_assumptions)
        };
        match () {
            _ if has(Severity::Stop) => Status::Stopped,
            _ if has(Severity::Error) => Status::IllFormed,
            _ if self.conditions.iter().all(passes) => Status::Success,
            _ => Status::NotProved,
        }
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            diagnostics: &'a [Message],
            vcs: &'a [Condition],
            summary: Summary,
        }
        json(&Json { diagnostics: &self.messages, vcs: &self.conditions, summary: self.summary() })
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a report has only string keys")
}
