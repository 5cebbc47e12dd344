//! The comments by which a program says what is expected of it.

pub enum Mark {
    /// The program as it stands gives this finding at the line.
    Gives(Finding),
    /// With the line's code replaced, the program gives this finding somewhere.
    Variant(Finding, String),
    /// With the line's code replaced, a checked run is stopped with this error.
    StoppedVariant(Finding, String),
    /// A checked run gives this note at the line.
    Unchecked(Finding),
    Options(Vec<String>),
    RunOptions(Vec<String>),
    /// The exit status of a run.
    Status(i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// An error, by its code.
    Error(String),
    /// A warning or a note, by its code.
    Remark(String),
    /// A condition that is refuted or unknown, by its kind.
    Fails(String),
    Refuted(String),
    Assumed(String),
}

impl Finding {
    pub fn is_met_by(&self, found: &Finding) -> bool {
        self == found || matches!((self, found), (Self::Fails(a), Self::Refuted(b)) if a == b)
    }

    pub fn status(&self) -> i32 {
        match self {
            Finding::Remark(_) => 0,
            Finding::Fails(_) | Finding::Refuted(_) | Finding::Assumed(_) => 1,
            Finding::Error(_) => 2,
        }
    }
}

/// Each mark, with the number of the nearest line of code at or above it.
pub fn marks(source: &str) -> Vec<(usize, Mark)> {
    let mut marks = Vec::new();
    let mut code_line = 0;
    for (number, line) in (1..).zip(source.lines()) {
        let (code, comment) = line.split_once("--").unwrap_or((line, ""));
        if !code.trim().is_empty() {
            code_line = number;
        }
        marks.extend(read(comment).map(|mark| (code_line, mark)));
    }
    marks
}

fn read(comment: &str) -> Option<Mark> {
    let (head, text) = comment.split_once(':')?;
    let text = text.trim().to_string();
    let words = || text.split_whitespace().map(String::from).collect();
    Some(match head.split_whitespace().collect::<Vec<_>>()[..] {
        ["error"] => Mark::Gives(Finding::Error(text)),
        ["warning" | "note"] => Mark::Gives(Finding::Remark(text)),
        ["fails"] => Mark::Gives(Finding::Fails(text)),
        ["refuted"] => Mark::Gives(Finding::Refuted(text)),
        ["assumed"] => Mark::Gives(Finding::Assumed(text)),
        ["breaks", kind] => Mark::Variant(Finding::Fails(kind.into()), text),
        ["rejects", code] => Mark::Variant(Finding::Error(code.into()), text),
        ["stops", code] => Mark::StoppedVariant(Finding::Error(code.into()), text),
        ["unchecked"] => Mark::Unchecked(Finding::Remark(text)),
        ["options"] => Mark::Options(words()),
        ["run", "options"] => Mark::RunOptions(words()),
        ["status"] => Mark::Status(text.parse().expect("a status is a number")),
        [word] | [word, _] if word.starts_with(char::is_lowercase) => panic!("no mark `{head}`"),
        _ => return None,
    })
}
