//! The tokens of a file, with their text and their places in its lines.

use super::Kind;
use crate::{Dialect, Span};

/// A file without its spaces and comments. An index past the last token is the end of the file.
pub struct Tokens<'a> {
    pub dialect: Dialect,
    pub source: &'a str,
    pub kinds: Vec<Kind>,
    pub spans: Vec<Span>,
    /// The tokens, in order, that come just after text that the lexer has complained of.
    pub after_faults: Vec<usize>,
}

impl<'a> Tokens<'a> {
    pub fn kind(&self, index: usize) -> Kind {
        self.kinds.get(index).copied().unwrap_or(Kind::EndOfFile)
    }

    pub fn span(&self, index: usize) -> Span {
        self.spans.get(index).copied().unwrap_or_else(|| {
            let end = self.spans.last().map_or(0, |last| last.end);
            Span { start: end, end }
        })
    }

    /// The text from token `first` up to, but without, token `next`.
    pub fn span_between(&self, first: usize, next: usize) -> Span {
        self.span(first).to(self.span(next.saturating_sub(1).max(first)))
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.source[self.span(index).range()]
    }

    pub fn touches_next(&self, index: usize) -> bool {
        self.span(index).end == self.span(index + 1).start
    }

    pub fn starts_line(&self, index: usize) -> bool {
        let Some(previous) = index.checked_sub(1) else { return true };
        let gap = self.span(previous).end as usize..self.span(index).start as usize;
        self.source[gap].contains(['\n', '\r'])
    }

    /// Of a token that starts a line.
    pub fn indentation(&self, index: usize) -> usize {
        let before = &self.source[..self.span(index).start as usize];
        before.len() - before.trim_end_matches([' ', '\t']).len()
    }

    pub fn first_of_line(&self, index: usize) -> usize {
        (0..=index).rfind(|&index| self.starts_line(index)).unwrap_or(0)
    }

    pub fn follows_fault(&self, index: usize) -> bool {
        self.after_faults.binary_search(&index).is_ok()
    }
}
