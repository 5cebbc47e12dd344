//! Operations, contracts and procedures.

use super::combinator::*;
use super::expression::{clause, decreasing, place};
use super::ohio_state;
use super::recovery::{closing, semicolon, terminated};
use super::statement::statements;
use super::types::{program_type, starts_variables, variable_declaration, variables};
use crate::ast::{self, Body, Contract, Item, Mode, Parameter, Special};
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

/// An operation's contract, and its procedure if that follows.
pub fn operation(input: &mut Input) -> Parsed<Item> {
    let name = input.position() + 1;
    let operation = input.parse(specification(semicolon()))?;
    let words = match input.ahead() {
        [Recursive, Procedure | Proc, ..] => 2,
        [Procedure | Proc, ..] => 1,
        _ => return Ok(Item::Operation(operation, None)),
    };
    let keyword = input.position() + words - 1;
    if is_signature(&input.ahead()[words..]) {
        if input.tokens().text(keyword + 1) != &*operation.name.name {
            return Ok(Item::Operation(operation, None));
        }
        input.advance(words);
        input.report(Problem::RepeatedSignature);
        input.parse(signature().then(semicolon()))?;
    } else {
        input.advance(words);
        input.accept(Semicolon);
    }
    Ok(Item::Operation(operation, Some(body(input, keyword, Some(name))?)))
}

/// Whether a signature comes that could not be a call.
pub fn is_signature(ahead: &[Kind]) -> bool {
    match *ahead {
        [_, OpenParen, word, next, ..] if mode_of(word).is_some() => next.is_name(),
        [_, OpenParen, CloseParen, Colon, ..] => true,
        _ => false,
    }
}

/// A procedure that repeats its signature.
pub fn procedure(input: &mut Input) -> Parsed<Item> {
    input.accept(Recursive);
    let keyword = input.position();
    if !input.accept(Proc) {
        input.parse(token(Procedure))?;
    }
    let mut operation = input.parse(signature().then_ignore(semicolon()))?;
    operation.contract.affects = input.parse(affects())?;
    let misplaced = report(Problem::ContractOnProcedure).then(clause());
    input.parse(many(ahead!([Requires | Ensures, ..]), misplaced))?;
    Ok(Item::Procedure(operation, body(input, keyword, Some(keyword + 1))?))
}

/// `Operation`, a signature, `terminator` and a contract.
pub fn specification<'a>(terminator: impl Rule<'a, ()>) -> impl Rule<'a, ast::Operation> {
    signature()
        .delimited_by(take(1), terminator)
        .then(steps(contract))
        .map(|(signature, contract)| ast::Operation { contract, ..signature })
}

pub fn signature<'a>() -> impl Rule<'a, ast::Operation> {
    let parameters = shaped(Shape::Group, mode().then(variables())).map(|(mode, variables)| {
        variables
            .into_iter()
            .map(|ast::Variable { name, ty }| Parameter { mode, name, ty })
            .collect()
    });
    let parameters = steps(move |input| {
        let separator = input.tokens().dialect.pick(Semicolon, Comma);
        input.parse(shaped(Shape::Arguments, enclosed_list(PARENTHESES, parameters, separator)))
    });
    group((name(), parameters, after(Colon, program_type()))).map(|(name, groups, result)| {
        ast::Operation { name, parameters: flatten(groups), result, contract: Contract::default() }
    })
}

fn mode<'a>() -> impl Rule<'a, Mode> {
    steps(|input| match mode_of(input.next_kind()) {
        Some(mode) => input.parse(take(1).to(mode)),
        None => input.fail(Problem::Missing(Phrase::Mode)),
    })
}

fn mode_of(word: Kind) -> Option<Mode> {
    Some(match word {
        Updates => Mode::Updates,
        Replaces => Mode::Replaces,
        Alters => Mode::Alters,
        Clears => Mode::Clears,
        Restores => Mode::Restores,
        Preserves => Mode::Preserves,
        Evaluates => Mode::Evaluates,
        _ => return None,
    })
}

pub fn contract(input: &mut Input) -> Parsed<Contract> {
    let mut contract = Contract::default();
    loop {
        match input.ahead() {
            [Requires, ..] => once(input, &mut contract.requires, clause())?,
            [Ensures, ..] => once(input, &mut contract.ensures, clause())?,
            ahead if lists_state(ahead) => contract.affects.extend(input.parse(affects())?),
            _ => return Ok(contract),
        }
    }
}

/// `evaluates` is left out: after an operation parameter, it starts the unit's next parameter.
fn lists_state(ahead: &[Kind]) -> bool {
    matches!(*ahead, [word, next, ..]
        if next.is_name() && word != Evaluates && (word == Affects || mode_of(word).is_some()))
}

/// Clauses such as `affects X;` and `restores X, Y;`.
fn affects<'a>() -> impl Rule<'a, Vec<(Mode, ast::ExprId)>> {
    let how = dispatch! {
        [Affects, ..] => take(1).to(Mode::Updates),
        _ => mode(),
    };
    let one_clause = how
        .then(terminated(list(place(), Comma)))
        .map(|(mode, places)| places.into_iter().flatten().map(|place| (mode, place)).collect());
    many(lists_state, line(one_clause)).map(flatten)
}

/// An initialization or a finalization: a contract, and then code if the unit holds any.
pub fn special<'a>() -> impl Rule<'a, Special> {
    line(steps(|input| {
        let (index, keyword) = input.parse(spanned(take(1)))?;
        let contract = contract(input)?;
        let body = if input.is_ohio_state() { ohio_state::statement::body } else { body };
        let body = input.state().holds_code.then(|| body(input, index, None)).transpose()?;
        Ok(Special { keyword, contract, body })
    }))
}

/// The code that the token `keyword` starts. The token `name` may be repeated at its end.
fn body(input: &mut Input, keyword: usize, name: Option<usize>) -> Parsed<Body> {
    input.state().procedure = name.map(|name| input.state().ident(name));
    let body = input.parse(group((
        when(ahead!([Decreasing, ..]), decreasing()),
        many(starts_variables, variable_declaration()).map(flatten),
        statements(ahead!([End, ..])),
        closing(keyword, name),
    )));
    input.state().procedure = None;
    body.map(|(decreasing, variables, statements, end)| Body {
        decreasing,
        variables,
        statements,
        end,
    })
}
