//! Program types, modeled types, math subtypes and representations.

use super::mathematics::math_type;
use crate::ast::{self, Ident, Item, TypeDeclaration, TypeKind};
use crate::parser::combinator::*;
use crate::parser::expression::{assertion, clause};
use crate::parser::operation::special;
use crate::parser::recovery::{error_node, semicolon, skip_to};
use crate::parser::types::{array, named_type, program_type, variables};
use crate::token::Kind::*;

pub fn type_kind(input: &mut Input) -> Parsed<TypeKind> {
    match input.ahead() {
        [OpenParen, ..] => {
            let fields = parenthesized(list(shaped(Shape::Group, variables()), Comma));
            Ok(TypeKind::Record(flatten(input.parse(fields)?)))
        }
        [Array, ..] => input.parse(array()),
        [Control, ..] => {
            let word = input.parse(word())?;
            Ok(TypeKind::Named(None, Ident { name: "Boolean".into(), ..word }))
        }
        _ => input.parse(named_type()),
    }
}

/// `type Name is modeled by ...`, or `math subtype Name is ...`.
pub fn family(input: &mut Input) -> Parsed<Item> {
    let is_mathematical = input.accept(Math);
    let (keyword, name, ()) = input.parse(group((take(1), name(), token(Is))))?;
    if !is_mathematical {
        input.parse(token(Modeled).then(token(By)))?;
    }
    let model = input.parse(
        math_type()
            .then_ignore(semicolon())
            .recover_with(via_parser(error_node(skip_to(Exemplar)))),
    )?;
    if is_mathematical && !matches!(input.next_kind(), Exemplar | Constraint) {
        let result = input.state().add(ast::ExprKind::Name("SSet".into()), name.span);
        let (parameters, body) = (Vec::new(), ast::DefinitionBody::Direct(model));
        optional_closing(input, keyword + 1);
        let definition =
            ast::Definition { name, operator: None, parameters, result, body, decreasing: None };
        return Ok(Item::Definition(definition));
    }
    let exemplar = input.parse(line(token(Exemplar).ignore_then(self::name())))?;
    let (mut constraint, mut initialization, mut finalization) = (None, None, None);
    loop {
        match input.next_kind() {
            Constraint => once(input, &mut constraint, clause())?,
            Initialization if !is_mathematical => once(input, &mut initialization, special())?,
            Finalization if !is_mathematical => once(input, &mut finalization, special())?,
            _ => break,
        }
    }
    optional_closing(input, keyword + 1);
    Ok(Item::Family(ast::Family {
        name,
        model,
        exemplar,
        constraint,
        initialization,
        finalization,
        is_mathematical,
    }))
}

/// `type Name is ...`, `type Name is represented by ...` or `type representation for Name is ...`.
pub fn type_declaration(input: &mut Input) -> Parsed<Item> {
    let words = if input.ahead().starts_with(&[Type, Representation, For]) { 3 } else { 1 };
    input.advance(words);
    let name_at = input.position();
    let is = token(Is).then(after(Represented, token(By)));
    let (name, ty) = input.parse(name().then_ignore(is).then(program_type()))?;
    let (mut exemplar, mut convention, mut relation) = (None, None, None);
    let (mut initialization, mut finalization) = (None, None);
    let correspondence = line(take(1).ignore_then(dispatch! {
        [Function, ..] => take(1).ignore_then(assertion()).map(|value| (None, Some(value))),
        [Relation, ..] => take(1).ignore_then(assertion()).map(|claim| (Some(claim), None)),
        _ => assertion().map(|claim| (Some(claim), None)),
    }));
    loop {
        match input.ahead() {
            [Exemplar, next, ..] if next.is_name() => {
                once(input, &mut exemplar, line(take(1).ignore_then(word())))?
            }
            [_, Assign | Swap, ..] => break,
            [Convention, ..] => once(input, &mut convention, clause())?,
            [Correspondence, ..] => once(input, &mut relation, correspondence)?,
            [Initialization, ..] => once(input, &mut initialization, special())?,
            [Finalization, ..] => once(input, &mut finalization, special())?,
            _ => break,
        }
    }
    optional_closing(input, name_at);
    let (correspondence, abstraction) = relation.unwrap_or_default();
    Ok(Item::Type(TypeDeclaration {
        name,
        ty,
        exemplar,
        owns: None,
        convention,
        correspondence,
        abstraction,
        initialization,
        finalization,
    }))
}

/// The `end` that may close a type, which is named at token `name`.
fn optional_closing(input: &mut Input, name: usize) {
    let (tokens, end) = (input.tokens(), input.position());
    if matches!(input.ahead(), [End, _, _, ..]) && tokens.text(end + 1) == tokens.text(name) {
        input.advance(2);
    }
}
