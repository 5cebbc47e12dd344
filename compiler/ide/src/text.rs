//! A unit's text, and small questions about places in it.

use std::path::Path;

use resolvent_core::UnitId;
use resolvent_sema::{Db, unit_source};
use resolvent_syntax::Span;
use resolvent_syntax::concrete::Tokens;

/// The unit in the file at a canonical path.
pub fn unit_at(db: &dyn Db, path: &Path) -> UnitId {
    resolvent_sema::open(db, path)
}

pub fn text_of(db: &dyn Db, unit: UnitId) -> &str {
    unit_source(db, unit).file(db).text(db).as_deref().unwrap_or_default()
}

/// Canonical, or for a file of the library, relative to the library's root.
pub fn path_of(db: &dyn Db, unit: UnitId) -> &Path {
    unit_source(db, unit).file(db).path(db)
}

pub(crate) fn file_name(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub fn is_in_library(db: &dyn Db, unit: UnitId) -> bool {
    unit_source(db, unit).file(db).is_library(db)
}

/// A cursor at either end of a span is on it.
pub(crate) fn touches(span: Span, offset: u32) -> bool {
    (span.start..=span.end).contains(&offset)
}

pub(crate) fn point(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

pub(crate) fn line_start(text: &str, offset: u32) -> usize {
    text[..offset as usize].rfind(['\n', '\r']).map_or(0, |end| end + 1)
}

pub(crate) fn on_one_line(text: &str, span: Span) -> String {
    text[span.range()].split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text at `span`, with its later lines moved left as far as its first line is indented.
pub(crate) fn unindented(text: &str, span: Span) -> String {
    let line = &text[line_start(text, span.start)..];
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let lines = text[span.range()].lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

/// How many tokens end at or before `offset`.
pub(crate) fn tokens_before(tokens: &Tokens, offset: u32) -> usize {
    tokens.spans.partition_point(|span| span.end <= offset)
}
