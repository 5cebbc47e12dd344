//! Bounds on a tree, so that every later stage may walk it by plain recursion.

use crate::ast::{Expr, ExprKind, SyntaxError};
use crate::problem::Problem;
use crate::{Dialect, wording};

pub const FILE_BYTES: usize = 16 << 20;
/// Each takes up to 1 kB on its way to machine code.
pub const TOKENS: usize = 1_000_000;
/// Brackets, prefix operators, blocks and types inside one another.
pub const NESTING: usize = 200;
/// The height of an expression, to which each operator of a chain adds one.
pub const EXPRESSION_HEIGHT: usize = 5_000;
pub const LITERAL_DIGITS: usize = 5_000;
/// Nodes that abbreviations may add: `a < b < c` repeats `b`, and `x, y: T` repeats `T`.
pub const REPEATED_NODES: usize = 200_000;
/// Errors reported for one file.
pub const ERRORS: usize = 50;

/// Replaces each expression that is too tall, or too large once its shared parts are written out,
/// by an error node, and reports the first.
pub(crate) fn prune(exprs: &mut [Expr]) -> Option<SyntaxError> {
    let largest = exprs.len() + REPEATED_NODES;
    let mut measures: Vec<(usize, usize)> = Vec::with_capacity(exprs.len());
    let mut error = None;
    for expr in exprs {
        let (mut height, mut size) = (1, 1usize);
        expr.kind.for_each_child(|child| {
            let (child_height, child_size) = measures[child.0 as usize];
            height = height.max(child_height + 1);
            size = size.saturating_add(child_size);
        });
        if height > EXPRESSION_HEIGHT || size > largest {
            let problem = if size > largest { Problem::TooRepetitive } else { Problem::TooTall };
            error.get_or_insert_with(|| wording::error(problem, expr.span, Dialect::default()));
            expr.kind = ExprKind::Error;
            (height, size) = (1, 1);
        }
        measures.push((height, size));
    }
    error
}
