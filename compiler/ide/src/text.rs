//! A unit's text, and small questions about places in it.

use std::path::Path;

use resolvent_core::UnitId;
use resolvent_sema::{Db, Sources, unit_source};
use resolvent_syntax::concrete::{Kind as Token, Tokens};
use resolvent_syntax::{Dialect, Span};

/// The unit in the file at a canonical path.
pub fn unit_at(db: &dyn Db, path: &Path) -> UnitId {
    resolvent_sema::open(db, path)
}

/// Whether the path has the ending of a source file.
pub fn is_named_as_source(path: &Path) -> bool {
    Sources::is_source(path)
}

pub fn text_of(db: &dyn Db, unit: UnitId) -> &str {
    unit_source(db, unit).file(db).text(db).as_deref().unwrap_or_default()
}

/// Canonical, or for a file of the library, relative to the library's root.
pub fn path_of(db: &dyn Db, unit: UnitId) -> &Path {
    unit_source(db, unit).file(db).path(db)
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

/// The first token of the clause or statement that is being written after `count` tokens.
pub(crate) fn clause_start(tokens: &Tokens, count: usize, offset: u32) -> usize {
    use Token::*;
    if tokens.dialect == Dialect::Clemson {
        return tokens.kinds[..count]
            .iter()
            .rposition(|&kind| kind == Semicolon)
            .map_or(0, |end| end + 1);
    }
    // With no `;` to go by, a line starts one if the line before is complete.
    let mut open = 0;
    let mut start = 0;
    for index in 1..=count {
        let previous = tokens.kind(index - 1);
        let (next, starts_line) = match index < count {
            true => (tokens.kind(index), tokens.starts_line(index)),
            false => {
                (Name, line_start(tokens.source, offset) >= tokens.span(index - 1).end as usize)
            }
        };
        open += i32::from(previous == OpenParen) - i32::from(previous == CloseParen);
        let is_complete =
            matches!(previous, Name | Integer | Text | Character | Control | Bar | Greater)
                || matches!(
                    previous,
                    CloseParen
                        | CloseBracket
                        | CloseBrace
                        | Then
                        | Else
                        | Do
                        | Loop
                        | Initialization
                        | Finalization
                )
                || tokens.kind(index.wrapping_sub(2)) == End;
        let goes_on = !next.is_name() || matches!(next, Enhanced | Realized | Externally | Where);
        if matches!(next, While | Var | Procedure | Requires | Ensures | Confirm | Loop)
            || starts_line
                && is_complete
                && open <= 0
                && (!goes_on || matches!(next, If | Function | Definition | End))
        {
            (start, open) = (index, 0);
        }
    }
    start
}
