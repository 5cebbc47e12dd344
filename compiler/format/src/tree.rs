//! The parser's constructs as a tree whose leaves are all the tokens.

use std::cmp::Reverse;
use std::iter::Peekable;
use std::ops::Range;

use resolvent_syntax::concrete::{Construct, Shape};

pub struct Node {
    /// A token has none.
    pub shape: Option<Shape>,
    pub tokens: Range<usize>,
    pub parts: Vec<Node>,
}

impl Node {
    pub fn first(&self) -> usize {
        self.tokens.start
    }

    pub fn is(&self, shape: Shape) -> bool {
        self.shape == Some(shape)
    }
}

pub fn build(constructs: &[Construct]) -> Node {
    let mut outer_first: Vec<_> =
        constructs.iter().rev().filter(|construct| !construct.tokens.is_empty()).collect();
    outer_first.sort_by_key(|construct| (construct.tokens.start, Reverse(construct.tokens.end)));
    let mut rest = outer_first.into_iter().peekable();
    node(rest.next().expect("the unit is a construct"), &mut rest)
}

fn node<'a>(whole: &Construct, rest: &mut Peekable<impl Iterator<Item = &'a Construct>>) -> Node {
    let mut parts = Vec::new();
    let mut next = whole.tokens.start;
    while next < whole.tokens.end {
        let part = match rest.next_if(|inner| inner.tokens.start == next) {
            Some(inner) if merges(whole, inner) => continue,
            Some(inner) => node(inner, rest),
            None => Node { shape: None, tokens: next..next + 1, parts: Vec::new() },
        };
        next = part.tokens.end;
        parts.push(part);
    }
    Node { shape: Some(whole.shape), tokens: whole.tokens.clone(), parts }
}

/// So `a + b + c` is one node, and a list holds its own brackets.
fn merges(outer: &Construct, inner: &Construct) -> bool {
    inner.tokens.start == outer.tokens.start
        && (inner.shape == outer.shape
            || matches!(
                (outer.shape, inner.shape),
                (Shape::Arguments | Shape::Rows, Shape::Brackets)
            ))
}
