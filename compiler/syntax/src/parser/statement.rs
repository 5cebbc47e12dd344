//! Statements. Each part of an `If` or a `While` recovers alone, so that the block is still read.

use super::combinator::*;
use super::expression::{Context, clause, decreasing, operand, place, value};
use super::recovery::*;
use super::types::{starts_variables, variable_declaration};
use super::unit::starts_declaration;
use crate::ast::{self, ExprId, ExprKind, Statement, StatementKind};
use crate::problem::{Failure, Phrase, Problem};
use crate::token::Kind::{self, *};

/// Statements up to where `ends` holds, or up to a declaration if the `end` is missing.
pub fn statements<'a>(ends: fn(&[Kind]) -> bool) -> impl Rule<'a, Vec<Statement>> {
    let goes_on = move |ahead: &[Kind]| match ahead {
        [] => false,
        [Facility, _, Is, ..] => true,
        _ => !ends(ahead) && !starts_declaration(ahead),
    };
    steps(move |input| input.parse(block_of(goes_on, placed(statement()))))
}

pub fn placed<'a>(kind: impl Rule<'a, StatementKind>) -> impl Rule<'a, Statement> {
    spanned(line(kind)).map(|(kind, span)| Statement { kind, span })
}

fn statement<'a>() -> impl Rule<'a, StatementKind> {
    dispatch! {
        [If, ..] => steps(conditional),
        [While, ..] => steps(repetition),
        [Confirm, ..] => clause().map(StatementKind::Confirm),
        [Presume, ..] => clause().map(StatementKind::Presume),
        [Remember, Semicolon, ..] => take(2).map(|_| StatementKind::Remember),
        [Forget, Semicolon, ..] => take(2).map(|_| StatementKind::Forget),
        [AuxCode, next, ..] if !continues_place(*next) => steps(auxiliary),
        ahead if starts_variables(ahead) =>
            refuse(Problem::LateVariable, variable_declaration().ignored()),
        [Facility, _, Is, ..] =>
            refuse(Problem::Unsupported("a facility inside a procedure is"), skip_past(Semicolon)),
        [Case, rest @ ..] if has_of(rest) =>
            refuse(Problem::Unsupported("`Case` statements are"), steps(skip_block)),
        [Else | Then | Do | Semicolon, ..] =>
            refuse(Problem::Missing(Phrase::Statement), take(1).ignored()),
        [next, ..] if next.is_name() || *next == OpenParen =>
            terminated(steps(simple)).map(|kind| kind.unwrap_or(StatementKind::Error)),
        _ => refuse(Problem::Missing(Phrase::Statement), take(1).ignore_then(skip_past(Semicolon))),
    }
}

fn continues_place(next: Kind) -> bool {
    matches!(next, Assign | Swap | OpenParen | OpenBracket | Dot | DoubleColon)
}

/// Tells `Case X of` from a statement that starts with the name `Case`.
fn has_of(ahead: &[Kind]) -> bool {
    ahead.iter().take(HORIZON).find(|next| matches!(next, Of | Semicolon)) == Some(&Of)
}

pub fn refuse<'a>(problem: Problem, skip: impl Rule<'a, ()>) -> impl Rule<'a, StatementKind> {
    report(problem).then(skip).map(|_| StatementKind::Error)
}

/// Skips a statement that has an `end`, with those inside it.
fn skip_block(input: &mut Input) -> Parsed<()> {
    let mut open = 1;
    while open > 0 && !input.ahead().is_empty() {
        input.advance(1);
        match input.next_kind() {
            If | While | Case => open += 1,
            End => open -= 1,
            _ => {}
        }
    }
    input.parse(optional(End).then(optional(Semicolon)).ignored())
}

/// An assignment, a swap or a call.
pub fn simple(input: &mut Input) -> Parsed<StatementKind> {
    let first = input.position();
    let context = input.state().statement_context;
    let left = operand(input, context)?;
    let is_call = matches!(input.state().kind(left), ExprKind::Call(..));
    let ends_line = input.is_ohio_state() && input.tokens().starts_line(input.position());
    match input.next_kind() {
        Assign => Ok(StatementKind::Assign(left, input.parse(take(1).ignore_then(value()))?)),
        Swap => Ok(StatementKind::Swap(left, input.parse(take(1).ignore_then(value()))?)),
        Equal => input.fail(Problem::EqualForAssign),
        next if !is_call && (next == Semicolon || ends_line) => {
            Err(Failure { at: first, problem: Problem::NotAStatement })
        }
        _ if is_call => Ok(StatementKind::Call(left)),
        _ => input.fail(Problem::Expected(Assign)),
    }
}

fn auxiliary(input: &mut Input) -> Parsed<StatementKind> {
    let keyword = input.parse(take(1))?;
    let outer = std::mem::replace(&mut input.state().statement_context, Context::Math);
    let body = input.parse(statements(ahead!([End, ..])).then_ignore(closing(keyword, None)));
    input.state().statement_context = outer;
    body.map(StatementKind::Auxiliary)
}

fn conditional(input: &mut Input) -> Parsed<StatementKind> {
    let keyword = input.parse(take(1))?;
    let parts = group((
        expression_before(value(), Then),
        statements(ahead!([End | Else, ..])),
        after(Else, statements(ahead!([End, ..]))).map(Option::unwrap_or_default),
        closing(keyword, None),
    ));
    let (condition, then, otherwise, _) = input.parse(parts)?;
    Ok(StatementKind::If { condition, then, otherwise })
}

fn repetition(input: &mut Input) -> Parsed<StatementKind> {
    let keyword = input.parse(take(1))?;
    let is_misplaced = ahead!([next, ..] if !matches!(next, Changing | Maintaining | Decreasing));
    let guard = value().then_ignore(when(is_misplaced, expect(Do).rewind()));
    let condition = input.parse(guard.recover_with(via_parser(error_node(skip_to(Do)))))?;
    input.accept(Semicolon);
    let mut clauses = Clauses::default();
    clauses.read(input)?;
    if !input.accept(Do) {
        input.report(Problem::Expected(Do));
    }
    let (body, end) = input.parse(statements(ahead!([End, ..])).then(closing(keyword, None)))?;
    let Clauses { changing, maintaining, decreasing } = clauses;
    Ok(StatementKind::While(ast::Loop { condition, changing, maintaining, decreasing, body, end }))
}

/// The clauses of a loop.
#[derive(Default)]
pub struct Clauses {
    pub changing: Option<Vec<ExprId>>,
    pub maintaining: Option<ExprId>,
    pub decreasing: Option<ExprId>,
}

impl Clauses {
    pub fn read(&mut self, input: &mut Input) -> Parsed<()> {
        let places =
            take(1).ignore_then(terminated(list(place(), Comma))).map(Option::unwrap_or_default);
        loop {
            match input.next_kind() {
                Changing => once(input, &mut self.changing, line(places))?,
                Maintaining => once(input, &mut self.maintaining, clause())?,
                Decreasing => once(input, &mut self.decreasing, decreasing())?,
                _ => return Ok(()),
            }
        }
    }
}
