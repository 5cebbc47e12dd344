//! Procedures, functions, definitions and facilities.

use super::statement::body;
use super::types::{family, type_declaration};
use crate::ast::{self, DefinitionBody, FacilityPart, Instantiation, Item, UnitKind};
use crate::parser::combinator::*;
use crate::parser::definition::{self, theorem};
use crate::parser::expression::{assertion, clause, decreasing};
use crate::parser::operation::{contract, is_signature, signature};
use crate::parser::proof::proof_of;
use crate::parser::recovery::{is_last_end, skip_until};
use crate::parser::unit::instantiation;
use crate::problem::{Failure, Phrase, Problem};
use crate::token::Kind::{self, *};

/// Whether a declaration surely starts here, and not a statement or a clause.
pub fn starts_declaration(ahead: &[Kind]) -> bool {
    match ahead {
        [Procedure | Definition, ..] => true,
        // Not `correspondence function elements(s)`.
        [Function, rest @ ..] => is_signature(rest),
        [Local, Procedure | Function, ..] | [Math, Subtype | Definition, ..] => true,
        [Type | Facility | Theorem | Axiom, next, ..] => next.is_name() && !ends_a_type(*next),
        [Proof, Of, ..] => true,
        _ => false,
    }
}

/// As in `for all T: type where ...`.
fn ends_a_type(kind: Kind) -> bool {
    matches!(kind, Where | Such | Is)
}

pub fn declaration<'a>(unit: UnitKind) -> impl Rule<'a, Option<Item>> {
    let item = steps(move |input| match input.ahead() {
        [Local | Procedure | Function, ..] => operation(input, unit),
        [Math, Subtype, ..] | [Type, _, Is, Modeled, ..] => family(input),
        [Type, ..] if !input.state().holds_code => family(input),
        [Type, ..] => type_declaration(input),
        [Math, Definition, ..] | [Definition, ..] => definition(input).map(Item::Definition),
        [Facility, ..] => facility(input).map(Item::Facility),
        [Constraint, ..] => input.parse(clause()).map(Item::Constraint),
        [keyword @ (Theorem | Axiom), ..] => {
            input.parse(theorem(*keyword == Axiom)).map(Item::Theorem)
        }
        [Proof, Of, ..] => proof_of(input),
        _ => input.fail(Problem::Missing(Phrase::Declaration)),
    });
    let skip = optional(Local)
        .then(skip_until(|ahead| starts_declaration(ahead) || is_last_end(ahead)))
        .map(|_| None);
    nested(line(item)).map(Some).recover_with(via_parser(skip))
}

/// `procedure` or `function`, a signature and a contract.
pub fn specification(input: &mut Input) -> Parsed<ast::Operation> {
    let (is_function, at) = (input.next_kind() == Function, input.position());
    if !input.accept(Function) {
        input.parse(token(Procedure))?;
    }
    let signature = input.parse(signature())?;
    if is_function != signature.result.is_some() {
        let problem = if is_function { Problem::NoResult } else { Problem::ProcedureWithResult };
        input.emit(Failure { at, problem });
    }
    Ok(ast::Operation { contract: contract(input)?, ..signature })
}

/// In a realization, code that is not `local` and has no contract is for an operation of the
/// contract.
fn operation(input: &mut Input, unit: UnitKind) -> Parsed<Item> {
    if input.next_kind() == Local && !input.state().holds_code {
        input.report(Problem::LocalInContract);
    }
    let is_local = input.accept(Local);
    let keyword = input.position();
    let operation = specification(input)?;
    if !input.state().holds_code {
        return Ok(Item::Operation(operation, None));
    }
    let body = body(input, keyword, Some(keyword + 1))?;
    let has_contract = operation.contract.requires.or(operation.contract.ensures).is_some();
    Ok(match unit {
        UnitKind::Realization if !is_local && !has_contract => Item::Procedure(operation, body),
        _ => Item::Operation(operation, Some(body)),
    })
}

fn definition(input: &mut Input) -> Parsed<ast::Definition> {
    input.accept(Math);
    let signature = input.parse(take(1).ignore_then(definition::signature()))?;
    let tail = take(1).ignore_then(shaped(Shape::Tail, assertion()));
    let body = match input.next_kind() {
        Is | Equal => DefinitionBody::Direct(input.parse(tail)?),
        Satisfies => DefinitionBody::Implicit(input.parse(tail)?),
        _ => DefinitionBody::None,
    };
    let decreasing = input.parse(when(ahead!([Decreasing, ..]), decreasing()))?;
    Ok(ast::Definition { body, decreasing, ..signature })
}

fn facility(input: &mut Input) -> Parsed<ast::Facility> {
    let (_, name, ()) = input.parse(group((take(1), name(), token(Is))))?;
    let mut parts = vec![part(input)?];
    let enhancement = line(take(1).then(token(By)).ignore_then(steps(part)));
    parts.extend(input.parse(many(ahead!([Enhanced, ..]), enhancement))?);
    Ok(ast::Facility { name, parts })
}

fn part(input: &mut Input) -> Parsed<FacilityPart> {
    let specification = input.parse(instantiation())?;
    let realized =
        optional(Externally).then_ignore(token(Realized).then(token(By))).then(instantiation());
    let written = when(ahead!([Externally | Realized, ..]), shaped(Shape::Tail, realized));
    let written = input.parse(written)?;
    let is_realization_omitted = written.is_none();
    let (externally, realization) = written
        .unwrap_or((false, Instantiation { name: specification.name, arguments: Vec::new() }));
    Ok(FacilityPart { specification, externally, realization, is_realization_omitted })
}
