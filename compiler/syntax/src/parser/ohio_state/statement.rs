//! Blocks and statements. Each part of an `if` or a `loop` recovers alone.

use super::declaration::starts_declaration;
use super::recovery::inside;
use crate::ast::{self, Body, Statement, StatementKind};
use crate::parser::combinator::*;
use crate::parser::expression::{clause, code, decreasing};
use crate::parser::recovery::*;
use crate::parser::statement::{Clauses, placed, refuse, simple};
use crate::parser::types::variable_declaration;
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

/// Variables and statements, and the `end` of what the token `keyword` starts.
pub fn body(input: &mut Input, keyword: usize, name: Option<usize>) -> Parsed<Body> {
    let parts = group((
        when(ahead!([Decreasing, ..]), decreasing()),
        many(ahead!([Var, ..]), variable_declaration()).map(flatten),
        statements(false),
    ));
    let (decreasing, variables, statements) = inside(input, name.unwrap_or(keyword), parts)?;
    Ok(Body { decreasing, variables, statements, end: input.parse(closing(keyword, name))? })
}

/// A block of the statement at token `keyword`.
fn block(input: &mut Input, keyword: usize, may_have_else: bool) -> Parsed<Vec<Statement>> {
    let variables = spanned(variable_declaration())
        .map(|(variables, span)| Statement { kind: StatementKind::Variables(variables), span });
    let parts = many(ahead!([Var, ..]), variables).then(statements(may_have_else));
    let (mut all, rest) = inside(input, keyword, parts)?;
    all.extend(rest);
    Ok(all)
}

/// Statements up to an `end`, or up to a declaration if that is missing.
fn statements<'a>(may_have_else: bool) -> impl Rule<'a, Vec<Statement>> {
    let goes_on = move |ahead: &[_]| match ahead {
        [] | [End, ..] => false,
        [Else, ..] => !may_have_else,
        _ => !starts_declaration(ahead),
    };
    block_of(goes_on, placed(steps(statement)))
}

fn statement(input: &mut Input) -> Parsed<StatementKind> {
    let missing = Problem::Missing(Phrase::Statement);
    match input.next_kind() {
        If => conditional(input),
        Loop | While | Maintaining | Changing => repetition(input),
        Confirm => input.parse(clause()).map(StatementKind::Confirm),
        Presume => input.parse(clause()).map(StatementKind::Presume),
        Var => input.parse(refuse(Problem::LateVariable, variable_declaration().ignored())),
        Else | Then | Do => input.parse(refuse(missing, take(1).ignored())),
        next if next.is_name() && !matches!(next, Is | In) => {
            Ok(input.parse(terminated(steps(simple)))?.unwrap_or(StatementKind::Error))
        }
        _ => input.parse(refuse(missing, skip_line())),
    }
}

/// Takes at least one token.
fn skip_line<'a>() -> impl Rule<'a, ()> {
    steps(|input| {
        input.advance(1);
        let tokens = input.tokens();
        if tokens.starts_line(input.position()) { Ok(()) } else { input.parse(skip_to(Semicolon)) }
    })
}

fn conditional(input: &mut Input) -> Parsed<StatementKind> {
    let keyword = input.parse(take(1))?;
    let condition = input.parse(expression_before(code(), Then))?;
    let then = block(input, keyword, true)?;
    let otherwise = if input.accept(Else) { block(input, keyword, false)? } else { Vec::new() };
    input.parse(closing(keyword, None))?;
    Ok(StatementKind::If { condition, then, otherwise })
}

fn repetition(input: &mut Input) -> Parsed<StatementKind> {
    let keyword = input.position();
    if !input.accept(Loop) {
        input.report(Problem::HeadlessLoop);
    }
    let mut clauses = Clauses::default();
    clauses.read(input)?;
    if input.next_kind() != While {
        input.report(Problem::Expected(While));
        while !is_landmark(input.next_kind()) {
            input.advance(1);
        }
        clauses.read(input)?;
    }
    input.accept(While);
    let guard = code().then_ignore(expect(Do).rewind());
    let condition = input.parse(guard.recover_with(via_parser(error_node(skip_to(Do)))))?;
    // Clauses in Clemson's place have been reported, as a missing `do`.
    clauses.read(input)?;
    input.accept(Do);
    let body = block(input, keyword, false)?;
    let end = match input.ahead() {
        [End, Loop, ..] => input.parse(spanned(take(1)).then_ignore(take(1)))?.1,
        _ => input.parse(closing(keyword, None))?,
    };
    let Clauses { changing, maintaining, decreasing } = clauses;
    Ok(StatementKind::While(ast::Loop { condition, changing, maintaining, decreasing, body, end }))
}
