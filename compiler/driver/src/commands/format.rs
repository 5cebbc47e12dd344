//! Laying out the user's files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use resolvent_format::{BYTE_ORDER_MARK, Refusal};
use resolvent_sema::{Code, Sources};
use resolvent_syntax::ast::SyntaxError;

use crate::project::{Options, displayed, roots, targets, workers};
use crate::report::{Message, Place, Report, Status};

pub struct Formatting {
    pub report: Report,
    /// Those that were rewritten, or that a check found in need of it.
    pub files: Vec<String>,
    is_check: bool,
}

impl Formatting {
    pub fn status(&self) -> Status {
        match self.report.status() {
            Status::Success if self.is_check && !self.files.is_empty() => Status::NotProved,
            status => status,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!({ "diagnostics": self.report.messages, "files": self.files }).to_string()
    }
}

/// Formats each source file at `paths` by itself. A check writes nothing, nor does a wrong call.
pub fn format(paths: &[PathBuf], is_check: bool, options: &Options) -> Formatting {
    let mut formatting = Formatting { report: Report::new(options), files: Vec::new(), is_check };
    let mut sources = IndexSet::new();
    for path in paths {
        match sources_at(path) {
            Ok(found) => sources.extend(found.iter().map(|file| displayed(file))),
            Err(fault) => formatting.report.messages.push(Message::wrong_call(path, fault)),
        }
    }
    if formatting.status() != Status::Success {
        return formatting;
    }
    let sources = Vec::from_iter(sources);
    let (threads, work) = (options.threads().min(sources.len()), |_: &(), path: &PathBuf| {
        format_file(path, is_check)
    });
    for (path, result) in sources.iter().zip(workers::spread(&(), &sources, threads, work, |_| {}))
    {
        match result {
            Ok(true) => formatting.files.push(path.to_string_lossy().into()),
            Ok(false) => {}
            Err(messages) => formatting.report.messages.extend(messages),
        }
    }
    formatting
}

fn sources_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    let path = roots::resolve(path)?;
    let db = resolvent_sema::Database::new(roots::root_of(&path));
    let mut found = Sources::list(&path, usize::MAX);
    found.retain(|file| !resolvent_sema::is_ruby(&db, file));
    if found.is_empty() { Err(targets::why_none(&db, &path).into()) } else { Ok(found) }
}

/// Tells whether the layout differs from the file's.
fn format_file(path: &Path, is_check: bool) -> Result<bool, Vec<Message>> {
    let fault = |code: Code, text: String| vec![Message::error(code, Place::whole(path), text)];
    let source = Sources::read(path)
        .map_err(|cause| fault(Code::Unreadable, format!("this file cannot be read: {cause}")))?;
    let result = resolvent_format::format(&source).map_err(|refusal| match refusal {
        Refusal::Syntax(errors) => syntax_errors(path, &source, errors),
        Refusal::TooLarge => {
            fault(Code::PastLimit, "once formatted, this file would be too large to read".into())
        }
        Refusal::Unfaithful => fault(
            Code::Unsupported,
            "this file is left as it is, since a fault in the formatter would change it".into(),
        ),
    })?;
    if result != source && !is_check {
        rewrite(path, &result).map_err(|cause| {
            vec![Message::wrong_call(path, format!("this file cannot be written: {cause}"))]
        })?;
    }
    Ok(result != source)
}

/// Replacing a file would succeed even where writing to it is forbidden.
fn rewrite(path: &Path, text: &str) -> std::io::Result<()> {
    if path.metadata()?.permissions().readonly() {
        return Err(std::io::Error::other("it is read-only"));
    }
    crate::files::replace(path, text.as_bytes())
}

fn syntax_errors(path: &Path, source: &str, errors: Vec<SyntaxError>) -> Vec<Message> {
    let text = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let source = crate::report::shown_source(text);
    let place = |bytes: Range<usize>| Place::new(path.to_string_lossy().into(), &source, bytes);
    let message = |error: SyntaxError| Message {
        hint: error.hint,
        ..Message::error(Code::from(error.kind), place(error.span.range()), error.message)
    };
    errors.into_iter().map(message).collect()
}
