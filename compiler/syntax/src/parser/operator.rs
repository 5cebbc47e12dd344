//! Prefix and infix operators, by precedence climbing.
//!
//! chumsky's Pratt parser retries a failed operand at each level, which is exponential in broken
//! text, and it cannot tell `a < b < c` from `(a < b) < c`.

use super::combinator::*;
use super::expression::{Context, operand};
use super::ohio_state::mathematics::relation;
use crate::Dialect;
use crate::ast::{BinaryOp, ExprId, ExprKind, UnaryOp};
use crate::problem::Problem;
use crate::token::{Kind, Tokens};

/// Loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Implication,
    /// `or`; in an assertion, `and` too.
    Disjunction,
    Conjunction,
    /// `=` and `/=`; in an assertion, every relation.
    Equality,
    Order,
    Range,
    Ascription,
    Function,
    Sum,
    Product,
    Power,
    Prefix,
}

/// An expression whose operators are at `level` or tighter.
pub fn operators<'a>(context: Context, level: Level) -> impl Rule<'a, ExprId> {
    nested(steps(move |input| climb_from_start(input, context, level)))
}

fn climb_from_start(input: &mut Input, context: Context, level: Level) -> Parsed<ExprId> {
    let first = input.position();
    let left = match input.next_kind() {
        // `not a = b` means the same whichever binds first, where both make sense.
        Kind::Not => prefix(input, context, UnaryOp::Not, level.max(Level::Equality))?,
        Kind::Minus => {
            let negation = prefix(input, context, UnaryOp::Negate, Level::Prefix)?;
            if context == Context::Code && input.next_kind() == Kind::DoubleStar {
                input.report(Problem::NegatedPower);
            }
            negation
        }
        _ => operand(input, context)?,
    };
    climb(input, context, level, first, left)
}

fn prefix(input: &mut Input, context: Context, op: UnaryOp, level: Level) -> Parsed<ExprId> {
    let first = input.position();
    input.advance(1);
    let inner = input.parse(operators(context, level))?;
    Ok(add(input, first, ExprKind::Unary(op, inner)))
}

/// Adds a node that covers the tokens from `first` to here.
pub fn add(input: &mut Input, first: usize, kind: ExprKind) -> ExprId {
    let span = input.span_after(first);
    input.state().add(kind, span)
}

/// Extends `left`, which starts at token `first`, by the operators at `lowest` or tighter.
pub fn climb(
    input: &mut Input,
    context: Context,
    lowest: Level,
    first: usize,
    mut left: ExprId,
) -> Parsed<ExprId> {
    // The last operator, with its right operand and the token at which that starts.
    let mut previous: Option<(BinaryOp, ExprId, usize)> = None;
    loop {
        let at = input.position();
        let may_ascribe = context == Context::Math && !input.is_ohio_state();
        if may_ascribe && lowest <= Level::Ascription && input.accept(Kind::Colon) {
            let ty = input.parse(operators(context, Level::Function))?;
            left = add(input, first, ExprKind::Typed(left, ty));
            continue;
        }
        let Some((op, length)) = infix(input.tokens(), at) else { return Ok(left) };
        let level = level_of(op, context);
        if level < lowest {
            return Ok(left);
        }
        if context == Context::Code && !is_executable(op) {
            return if op == BinaryOp::Range {
                Ok(left)
            } else {
                input.fail(Problem::MathematicsInCode)
            };
        }
        let neighbour = previous.filter(|&(before, ..)| level_of(before, context) == level);
        let shared =
            neighbour.filter(|&(before, ..)| context == Context::Math && chains(before, op));
        let mut is_wrong_chain = false;
        if let (Some((before, ..)), None) = (neighbour, shared) {
            match level {
                Level::Equality | Level::Order => {
                    is_wrong_chain = true;
                    input.report(Problem::ChainedComparison)
                }
                Level::Disjunction if before != op => input.report(Problem::MixedConnectives),
                Level::Implication => input.report(Problem::MixedConnectives),
                _ => {}
            }
        }
        input.advance(length);
        let mark = input.span_after(at);
        input.note(Shape::Operator, at);
        let right = right_operand(input, context, op, level)?;
        input.note(Shape::Operation(level), first);
        left = match shared {
            Some((_, middle, start)) => {
                let link = add(input, start, ExprKind::Binary(op, mark, middle, right));
                add(input, first, ExprKind::Binary(BinaryOp::And, mark, left, link))
            }
            None if is_wrong_chain => add(input, first, ExprKind::Error),
            None => add(input, first, ExprKind::Binary(op, mark, left, right)),
        };
        previous = Some((op, right, at + length));
    }
}

fn right_operand(
    input: &mut Input,
    context: Context,
    op: BinaryOp,
    level: Level,
) -> Parsed<ExprId> {
    use Level::*;
    let first = input.position();
    let tighter = match level {
        Implication => Disjunction,
        Disjunction => Conjunction,
        Conjunction => Equality,
        Equality => Order,
        Order => Range,
        Range | Ascription => Function,
        Sum => Product,
        Product => Power,
        Function | Power | Prefix => return input.parse(operators(context, level)),
    };
    let right = climb_from_start(input, context, tighter)?;
    if op == BinaryOp::Implies && input.next_kind() == Kind::Implies {
        return input.parse(nested(steps(|input| climb(input, context, level, first, right))));
    }
    Ok(right)
}

/// The infix operator at token `at`, and how many tokens it takes.
pub fn infix(tokens: &Tokens, at: usize) -> Option<(BinaryOp, usize)> {
    use BinaryOp::*;
    let is_ohio_state = tokens.dialect == Dialect::OhioState;
    let op = match tokens.kind(at) {
        Kind::Is if is_ohio_state => return relation(&tokens.kinds[at..]),
        // With no `;` before it, this may be the next statement, as in `rem := 0`.
        word if is_ohio_state
            && word.is_name()
            && matches!(
                tokens.kind(at + 1),
                Kind::Assign | Kind::Swap | Kind::Dot | Kind::OpenBracket
            ) =>
        {
            return None;
        }
        Kind::Greater if tokens.kind(at + 1) == Kind::Equal && tokens.touches_next(at) => {
            return Some((GreaterEqual, 2));
        }
        Kind::Implies => Implies,
        Kind::Iff => Iff,
        Kind::And => And,
        Kind::Or => Or,
        Kind::Equal => Equal,
        Kind::NotEqual => NotEqual,
        Kind::Less => Less,
        Kind::LessEqual => LessEqual,
        Kind::Greater => Greater,
        Kind::IsIn => IsIn,
        Kind::IsNotIn => IsNotIn,
        Kind::IsSubsetOf => IsSubsetOf,
        Kind::IsNotSubsetOf => IsNotSubsetOf,
        Kind::IsProperSubsetOf => IsProperSubsetOf,
        Kind::IsNotProperSubsetOf => IsNotProperSubsetOf,
        Kind::IsSubstringOf => IsSubstringOf,
        Kind::IsNotSubstringOf => IsNotSubstringOf,
        Kind::DoubleDot => Range,
        Kind::Arrow => Arrow,
        Kind::Plus => Plus,
        Kind::Minus => Minus,
        Kind::Concatenate => Concatenate,
        Kind::Union => Union,
        Kind::Intersection => Intersection,
        Kind::Without | Kind::Tilde => Without,
        Kind::Star => Times,
        Kind::Slash | Kind::Div => Divide,
        Kind::Mod => Mod,
        Kind::Rem => Rem,
        Kind::DoubleStar => Power,
        _ => return None,
    };
    Some((op, 1))
}

pub fn level_of(op: BinaryOp, context: Context) -> Level {
    use BinaryOp::*;
    match op {
        WhichEntails | Implies | Iff => Level::Implication,
        And if context == Context::Code => Level::Conjunction,
        And | Or => Level::Disjunction,
        Less | LessEqual | Greater | GreaterEqual if context == Context::Code => Level::Order,
        Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual | IsIn | IsNotIn
        | IsSubsetOf | IsNotSubsetOf | IsProperSubsetOf | IsNotProperSubsetOf | IsSubstringOf
        | IsNotSubstringOf | IsPrefixOf | IsNotPrefixOf | IsSuffixOf | IsNotSuffixOf => {
            Level::Equality
        }
        Range => Level::Range,
        Arrow => Level::Function,
        Plus | Minus | Concatenate | Union | Intersection | Without => Level::Sum,
        Times | Divide | Mod | Rem => Level::Product,
        Power => Level::Power,
    }
}

fn is_executable(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, And | Or | Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
        || matches!(op, Plus | Minus | Times | Divide | Mod | Rem | Power)
}

fn chains(first: BinaryOp, second: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(
        (first, second),
        (Less | LessEqual, Less | LessEqual) | (Greater | GreaterEqual, Greater | GreaterEqual)
    )
}
