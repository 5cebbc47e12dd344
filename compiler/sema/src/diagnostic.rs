//! What is wrong with a source, as data; the driver words the rest and draws it.

use resolvent_core::UnitId;
use resolvent_syntax::Span;
use resolvent_syntax::ast::SyntaxErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub unit: UnitId,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: Code,
    pub location: Location,
    pub message: String,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(code: Code, location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code, location, message: message.into(), hint: None }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    pub fn hint(self, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { hint: Some(hint.into()), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// The numbers are stable: a retired one is not used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Unreadable = 1,
    Syntax = 101,
    Unsupported = 102,
    PastLimit = 103,
    UnknownUnit = 201,
    UnknownName = 202,
    Ambiguous = 203,
    Duplicate = 204,
    Misplaced = 205,
    Circular = 206,
    MisnamedFile = 207,
    Namesake = 208,
    Ungrouped = 209,
    FixedMeaning = 210,
    TypeMismatch = 301,
    NoSuchOverload = 302,
    NoReplica = 303,
    NotAVariable = 304,
    NotAValue = 305,
    NotConstant = 306,
    OutOfRange = 307,
    ModeBroken = 401,
    Overlap = 402,
    UsedAfterMove = 403,
    SharedState = 404,
    Auxiliary = 405,
    Incomplete = 501,
    SignatureMismatch = 502,
    FacilityArguments = 503,
    NoMetric = 601,
    HiddenRecursion = 602,
}

impl Code {
    pub fn severity(self) -> Severity {
        match self {
            Code::MisnamedFile | Code::Namesake | Code::Ungrouped | Code::FixedMeaning => {
                Severity::Warning
            }
            _ => Severity::Error,
        }
    }
}

impl From<SyntaxErrorKind> for Code {
    fn from(kind: SyntaxErrorKind) -> Code {
        match kind {
            SyntaxErrorKind::Malformed => Code::Syntax,
            SyntaxErrorKind::Unsupported => Code::Unsupported,
            SyntaxErrorKind::PastLimit => Code::PastLimit,
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let letter = if self.severity() == Severity::Error { 'E' } else { 'W' };
        write!(f, "{letter}{:04}", *self as u32)
    }
}

/// A hint that names the nearest of `names`, if one looks like a slip of the hand away.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    written: &str,
    names: impl IntoIterator<Item = S>,
) -> Option<String> {
    let lowered = written.to_lowercase();
    let distance = |name: &S| strsim::osa_distance(&lowered, &name.as_ref().to_lowercase());
    let nearest = names.into_iter().filter(|name| name.as_ref() != written).min_by_key(distance)?;
    (distance(&nearest) <= written.len() / 3)
        .then(|| format!("did you mean `{}`?", nearest.as_ref()))
}

/// "1 argument", "2 arguments".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
