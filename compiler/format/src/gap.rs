//! What stands before each token: comments, and the line ends among them.
//!
//! Layout may depend only on those facts about a gap that writing it keeps, or else formatting
//! twice could differ from formatting once.

use resolvent_syntax::concrete::Concrete;

use crate::spacing::{Join, closes};

pub struct Gap {
    pub join: Join,
    pub comments: Vec<Comment>,
    /// The line ends just before the token.
    pub line_ends: usize,
    /// Whether the token starts a line in any layout.
    pub must_break: bool,
    /// Whether a space comes just before the token, if it does not start a line.
    pub has_space: bool,
}

pub struct Comment {
    /// The line ends just before it.
    pub line_ends: usize,
    pub text: String,
}

impl Gap {
    /// The columns that it takes within a line.
    pub fn width(&self) -> usize {
        let comments = self.comments.iter().map(|comment| 1 + comment.text.chars().count());
        comments.sum::<usize>() + usize::from(self.has_space)
    }
}

/// One for each token, and one for the end of the file.
pub fn all(file: &Concrete, joins: Vec<Join>) -> Vec<Gap> {
    let tokens = &file.tokens;
    let mut rest = comments(file).zip(&file.comments).peekable();
    let gaps = joins.into_iter().enumerate().map(|(index, join)| {
        let mut from =
            index.checked_sub(1).map_or(0, |previous| tokens.span(previous).end as usize);
        let mut comments = Vec::new();
        while let Some(((_, text), span)) = rest.next_if(|((next, _), _)| *next == index) {
            let line_ends = count_line_ends(&tokens.source[from..span.start as usize]);
            comments.push(Comment { line_ends, text });
            from = span.end as usize;
        }
        let to = tokens.spans.get(index).map_or(from, |span| span.start as usize);
        let line_ends = count_line_ends(&tokens.source[from..to]);
        let must_break = join == Join::NewLine || ends_a_line(&comments, line_ends);
        let has_space = join != Join::Tight || !comments.is_empty() && !closes(tokens.kind(index));
        Gap { join, comments, line_ends, must_break, has_space }
    });
    gaps.collect()
}

/// Whether some comment runs to the end of its line, or has a line to itself.
fn ends_a_line(comments: &[Comment], last_line_ends: usize) -> bool {
    let breaks = comments.iter().map(|comment| comment.line_ends).chain([last_line_ends]);
    breaks.filter(|&count| count > 0).count() > 1
        || comments.iter().any(|Comment { text, .. }| text.starts_with("--") || text.contains('\n'))
}

/// Each comment without the white space that ends its lines, and the token that it comes before.
pub fn comments(file: &Concrete) -> impl Iterator<Item = (usize, String)> {
    file.comments.iter().map(|comment| {
        let next = file.tokens.spans.partition_point(|token| token.start < comment.start);
        let trimmed: Vec<_> =
            lines(&file.tokens.source[comment.range()]).map(str::trim_end).collect();
        (next, trimmed.join("\n"))
    })
}

fn count_line_ends(space: &str) -> usize {
    lines(space).count() - 1
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|piece| piece.split(['\r', '\n']))
}
