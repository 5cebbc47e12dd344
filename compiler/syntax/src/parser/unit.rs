//! A file: the header of its unit, and the declarations inside.

use super::combinator::*;
use super::definition::{self, definition, inductive_type, theorem};
use super::expression::{Context, arguments, clause};
use super::operation::{is_signature, operation, procedure, special, specification};
use super::proof::proof_of;
use super::recovery::*;
use super::types::{correspondence, family, type_declaration, variable_declaration, variables};
use super::{binder, ohio_state};
use crate::ast::{self, FacilityPart, Ident, Instantiation, Item, Unit, UnitKind, UnitParameter};
use crate::problem::{Failure, Phrase, Problem};
use crate::token::Kind::{self, *};

pub fn file<'a>() -> impl Rule<'a, Option<Unit>> {
    steps(|input| {
        let unit = if input.is_ohio_state() { ohio_state::unit::unit(input) } else { unit(input) };
        input.note(Shape::Line, 0);
        let at = input.position();
        match unit {
            Err(failure) => abandon(input, failure),
            Ok(_) if input.ahead().is_empty() => {}
            Ok(_) => abandon(input, Failure { at, problem: Problem::TextAfterUnit }),
        }
        Ok(unit.ok())
    })
}

fn unit(input: &mut Input) -> Parsed<Unit> {
    let kind = unit_kind(input)?;
    input.state().holds_code = matches!(kind, UnitKind::Realization | UnitKind::Facility);
    let is_one_declaration = matches!(input.ahead(), [Facility, _, Is, ..]);
    let keyword = input.position();
    let name = input.parse(take(1).ignore_then(name()).rewind())?;
    let mut unit = Unit::named(kind, name, input.tokens().span_between(0, keyword + 2));
    if is_one_declaration {
        unit.items = input.parse(declaration())?;
        return Ok(unit);
    }
    input.advance(2);
    header(input, &mut unit)?;
    loop {
        unit.items.append(&mut input.parse(declarations())?);
        let closes = input.tokens().text(input.position() + 1) == &*unit.name.name;
        if closes || input.ahead().is_empty() || is_last_end(input.ahead()) {
            break;
        }
        input.parse(report(Problem::StrayEnd).then(take(1)).then(skip_past(Semicolon)))?;
    }
    unit.end = input.parse(closing(keyword, Some(keyword + 1)))?;
    Ok(unit)
}

fn unit_kind(input: &mut Input) -> Parsed<UnitKind> {
    input.accept(Shared);
    let problem = match input.next_kind() {
        Precis => return Ok(UnitKind::Precis),
        Proofs => return Ok(UnitKind::Proofs),
        Concept => return Ok(UnitKind::Concept),
        Enhancement => return Ok(UnitKind::Enhancement),
        Realization => return Ok(UnitKind::Realization),
        Facility => return Ok(UnitKind::Facility),
        _ => match input.tokens().text(input.position()) {
            "Profile" => Problem::ForeignUnit("performance profiles are"),
            _ => Problem::Missing(Phrase::Unit),
        },
    };
    input.fail(problem)
}

/// What comes between a unit's name and its declarations.
fn header(input: &mut Input, unit: &mut Unit) -> Parsed<()> {
    let has_subject =
        matches!(unit.kind, UnitKind::Enhancement | UnitKind::Realization | UnitKind::Proofs);
    if input.next_kind() == OpenParen {
        let after_parameters = move |ahead: &[Kind]| match ahead {
            [CloseParen, For | WithProfile, ..] => true,
            [CloseParen, Semicolon, ..] => !has_subject,
            _ => false,
        };
        let skip = skip_until(after_parameters).then(optional(CloseParen)).map(|_| Vec::new());
        unit.parameters = input.parse(parameters().recover_with(via_parser(skip)))?;
    }
    let is_realization = unit.kind == UnitKind::Realization;
    let subject = profile().then(token(For)).ignore_then(name());
    let subjects = subject.then(when(
        move |ahead| is_realization && ahead.starts_with(&[Of]),
        take(1).ignore_then(name()),
    ));
    let subjects = shaped(Shape::Tail, subjects.then_ignore(profile()));
    let rest = terminated(when(move |_| has_subject, subjects));
    match input.parse(rest)?.flatten() {
        Some((enhancement, Some(concept))) => {
            (unit.enhancement, unit.concept) = (Some(enhancement), Some(concept));
        }
        Some((subject, None)) if unit.kind == UnitKind::Proofs => unit.subject = Some(subject),
        subjects => unit.concept = subjects.map(|(concept, _)| concept),
    }
    loop {
        match input.next_kind() {
            Uses => unit.uses.extend(
                input.parse(line(take(1).ignore_then(terminated(names()))))?.into_iter().flatten(),
            ),
            Requires => once(input, &mut unit.requires, clause())?,
            _ => break,
        }
    }
    unit.header = input.span_after(0);
    Ok(())
}

fn profile<'a>() -> impl Rule<'a, Option<Ident>> {
    after(WithProfile, name())
}

fn parameters<'a>() -> impl Rule<'a, Vec<UnitParameter>> {
    let separator = when(ahead!([next, ..] if *next != CloseParen), token(Semicolon)).ignored();
    let parameter = dispatch! {
        [Type, ..] => take(1)
            .ignore_then(names().then_ignore(separator))
            .map(|names| names.into_iter().map(UnitParameter::Type).collect()),
        [Evaluates, ..] => take(1)
            .ignore_then(variables().then_ignore(separator))
            .map(|constants| constants.into_iter().map(UnitParameter::Constant).collect()),
        [Definition | Def, ..] => definition::signature()
            .delimited_by(take(1), separator)
            .map(|signature| vec![UnitParameter::Definition(signature)]),
        [Operation | Oper, ..] =>
            specification(separator).map(|operation| vec![UnitParameter::Operation(operation)]),
        [Realization, ..] => fail(Problem::Unsupported("realizations as parameters are")),
        _ => missing(Phrase::UnitParameter),
    };
    let rows = many(ahead!([next, ..] if *next != CloseParen), shaped(Shape::Row, parameter));
    shaped(Shape::Rows, parenthesized(rows)).map(flatten)
}

/// Whether a declaration surely starts here, and not a statement or a clause.
pub fn starts_declaration(ahead: &[Kind]) -> bool {
    match ahead {
        [Operation | Procedure | Recursive | Definition, ..] => true,
        [Oper | Proc | Def | Type | Family | Facility | Theorem | Axiom, next, ..] => {
            next.is_name()
        }
        [Implicit | Inductive | Categorical, Definition, ..] => true,
        [Inductive, Type, ..] | [Proof, Of, ..] => true,
        _ => false,
    }
}

/// Declarations, up to an `end`.
fn declarations<'a>() -> impl Rule<'a, Vec<Item>> {
    many(ahead!([next, ..] if *next != End), declaration()).map(flatten)
}

fn declaration<'a>() -> impl Rule<'a, Vec<Item>> {
    let several = dispatch! {
        [Type, Family, next, ..] if next.is_name() && *next != Is => steps(family),
        [Family, ..] => steps(family),
        [Var | AbstractVar | AuxVar, ..] => steps(own_variables),
        [Shared, Variables, ..] => steps(shared_variables),
        _ => single_declaration().map(|item| vec![item]),
    };
    // A procedure without a signature belongs to the operation that is being skipped.
    let resumes = |ahead: &[Kind]| match ahead {
        [Recursive, _, rest @ ..] | [Procedure | Proc, rest @ ..] => is_signature(rest),
        _ => starts_declaration(ahead) || is_last_end(ahead),
    };
    let skip = dispatch! {
        [Categorical, ..] => take(2).ignore_then(skip_past(Semicolon)),
        _ => skip_until(resumes),
    };
    nested(line(several)).recover_with(via_parser(skip.map(|()| Vec::new())))
}

fn single_declaration<'a>() -> impl Rule<'a, Item> {
    dispatch! {
        [Operation | Oper, ..] => steps(operation),
        [Inductive, Type, ..] => inductive_type().map(Item::InductiveType),
        [Proof, Of, ..] => steps(proof_of),
        [Definition | Def, ..]
        | [Implicit | Inductive | Recursive, Definition | Def, ..]
        | [Math, Type, ..] => definition().map(Item::Definition),
        [Procedure | Proc | Recursive, ..] => steps(procedure),
        [Type, Theorem, next, ..] if !matches!(next, Is | Equal) =>
            theorem(false).map(Item::Theorem),
        [keyword @ (Theorem | Axiom), ..] => theorem(*keyword == Axiom).map(Item::Theorem),
        [Type, ..] => steps(type_declaration).map(Item::Type),
        [Facility, ..] => facility().map(Item::Facility),
        [Constraint, ..] => clause().map(Item::Constraint),
        [Convention, ..] => clause().map(Item::Convention),
        [Correspondence, ..] => correspondence().map(Item::Correspondence),
        [Initialization, ..] => special().map(Item::Initialization),
        [Finalization, ..] => special().map(Item::Finalization),
        [Categorical, ..] => fail(Problem::Unsupported("categorical definitions are")),
        _ => missing(Phrase::Declaration),
    }
}

fn own_variables(input: &mut Input) -> Parsed<Vec<Item>> {
    if input.state().holds_code && input.next_kind() != AbstractVar {
        return Ok(input.parse(variable_declaration())?.into_iter().map(Item::Variable).collect());
    }
    let variables = input.parse(take(1).ignore_then(terminated(binder::variables())))?;
    Ok(variables.into_iter().flatten().map(Item::AbstractVariable).collect())
}

/// The block only groups declarations that could as well stand in the unit.
fn shared_variables(input: &mut Input) -> Parsed<Vec<Item>> {
    let keyword = input.parse(take(2))?;
    let is_inside = ahead!([
        Var | AbstractVar
            | AuxVar
            | Def
            | Constraint
            | Convention
            | Correspondence
            | Initialization
            | Finalization,
        ..
    ]);
    input.parse(many(is_inside, declaration()).map(flatten).then_ignore(closing(keyword, None)))
}

pub fn instantiation<'a>() -> impl Rule<'a, Instantiation> {
    name()
        .then(when(ahead!([OpenParen, ..]), arguments(Context::Code)))
        .map(|(name, arguments)| Instantiation { name, arguments: arguments.unwrap_or_default() })
}

fn facility<'a>() -> impl Rule<'a, ast::Facility> {
    let instantiation = instantiation();
    let realization = instantiation.delimited_by(token(Realized).then(token(By)), profile());
    let part = instantiation.then(shaped(Shape::Tail, optional(Externally).then(realization))).map(
        |(specification, (externally, realization))| FacilityPart {
            specification,
            externally,
            realization,
            is_realization_omitted: false,
        },
    );
    let enhancement = line(take(1).then(token(By)).ignore_then(part));
    group((
        take(1),
        name(),
        token(Is),
        part,
        many(ahead!([Enhanced, ..]), enhancement),
        semicolon(),
    ))
    .map(|(_, name, (), concept, mut parts, ())| {
        parts.insert(0, concept);
        ast::Facility { name, parts }
    })
}
