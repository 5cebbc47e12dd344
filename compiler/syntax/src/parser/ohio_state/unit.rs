//! A file: the heading of its unit, and the declarations inside.

use super::declaration::{declaration, specification, starts_declaration};
use super::recovery::inside;
use super::statement::body;
use crate::ast::{
    self, BinaryOp, Binder, ExprId, ExprKind, Ident, Item, Unit, UnitKind, UnitParameter,
};
use crate::parser::combinator::*;
use crate::parser::definition;
use crate::parser::expression::{assertion, clause};
use crate::parser::recovery::*;
use crate::parser::types::variables;
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

/// The unit's first word is token 0, and its name token 1.
pub fn unit(input: &mut Input) -> Parsed<Unit> {
    let first = input.next_kind();
    let kind = match first {
        Concept => UnitKind::Concept,
        Realization => UnitKind::Realization,
        Program | Facility => UnitKind::Facility,
        Precis => UnitKind::Precis,
        Proofs => UnitKind::Proofs,
        _ => return input.fail(Problem::Missing(Phrase::Unit)),
    };
    input.state().holds_code = matches!(kind, UnitKind::Realization | UnitKind::Facility);
    let name = input.parse(take(1).ignore_then(name()).rewind())?;
    let mut unit = Unit::named(kind, name, input.tokens().span_between(0, 2));
    if matches!(input.ahead(), [Facility, _, Is, ..]) {
        unit.items.extend(input.parse(declaration(kind))?);
        return Ok(unit);
    }
    input.advance(2);
    heading(input, &mut unit)?;
    let kind = unit.kind;
    if first == Program {
        let declarations = many(starts_declaration, declaration(kind));
        unit.items.extend(inside(input, 1, declarations)?.into_iter().flatten());
        // A program with no statements of its own declares `Main` itself.
        if input.next_kind() != End {
            let (main, body) = main(input)?;
            (unit.end, unit.unwritten_main) = (body.end, Some(main.name));
            unit.items.push(Item::Operation(main, Some(body)));
            return Ok(unit);
        }
    }
    loop {
        let declarations = many(ahead!([next, ..] if *next != End), declaration(kind));
        unit.items.extend(inside(input, 1, declarations)?.into_iter().flatten());
        let closes = input.tokens().text(input.position() + 1) == &*name.name;
        if closes || input.ahead().is_empty() || is_last_end(input.ahead()) {
            break;
        }
        input.report(Problem::StrayEnd);
        let has_word = !input.tokens().starts_line(input.position() + 1);
        input.advance(1 + usize::from(has_word));
    }
    unit.end = input.parse(closing(0, Some(1)))?;
    Ok(unit)
}

/// The variables and statements of a program, as the procedure that it starts with. Its name stands
/// at their first word.
fn main(input: &mut Input) -> Parsed<(ast::Operation, ast::Body)> {
    let name = Ident { name: "Main".into(), span: input.tokens().span(input.position()) };
    let (parameters, contract) = Default::default();
    Ok((ast::Operation { name, parameters, result: None, contract }, body(input, 0, Some(1))?))
}

/// What comes between a unit's name and its declarations.
fn heading(input: &mut Input, unit: &mut Unit) -> Parsed<()> {
    let mut restrictions = Vec::new();
    if input.next_kind() == OpenParen {
        let parameters = steps(parameters).recover_with(via_parser(steps(|input| {
            skip_brackets(input);
            Ok(Default::default())
        })));
        (unit.parameters, restrictions) = input.parse(parameters)?;
    }
    let subject = |keyword| shaped(Shape::Tail, token(keyword).ignore_then(name()));
    match unit.kind {
        UnitKind::Concept if input.next_kind() == Enhances => {
            unit.kind = UnitKind::Enhancement;
            unit.concept = input.parse(terminated(subject(Enhances)))?;
        }
        UnitKind::Realization => {
            let implements = dispatch! {
                [For, ..] => report(Problem::Expected(Implements)).then_ignore(take(1)),
                _ => token(Implements),
            };
            let names = implements.ignore_then(name()).then(after(For, name()));
            match input.parse(terminated(shaped(Shape::Tail, names)))? {
                Some((enhancement, Some(concept))) => {
                    (unit.enhancement, unit.concept) = (Some(enhancement), Some(concept));
                }
                names => unit.concept = names.map(|(contract, _)| contract),
            }
        }
        UnitKind::Proofs => unit.subject = input.parse(terminated(subject(For)))?,
        _ => {}
    }
    loop {
        match input.ahead() {
            [Uses, next, ..] if next.is_name() => {
                let used = names().then(after(For, name()));
                let used = input.parse(line(take(1).ignore_then(terminated(used))))?;
                unit.uses.extend(used.into_iter().flat_map(|(all, of)| all.into_iter().chain(of)));
            }
            [Requires, ..] => once(input, &mut unit.requires, clause())?,
            _ => break,
        }
    }
    unit.header = input.span_after(0);
    let header = unit.header;
    unit.requires = restrictions.into_iter().chain(unit.requires).reduce(|first, second| {
        input.state().add(ExprKind::Binary(BinaryOp::And, header, first, second), header)
    });
    Ok(())
}

fn skip_brackets(input: &mut Input) {
    let mut depth = 0;
    loop {
        match input.next_kind() {
            OpenParen => depth += 1,
            CloseParen => depth -= 1,
            Enhances | Implements | Uses | End | EndOfFile => return,
            _ => {}
        }
        input.advance(1);
        if depth == 0 {
            return;
        }
    }
}

/// The parameters, and what those that are definitions are restricted to.
fn parameters(input: &mut Input) -> Parsed<(Vec<UnitParameter>, Vec<ExprId>)> {
    let open = input.parse(take(1))?;
    let (mut all, mut restrictions) = (Vec::new(), Vec::new());
    let mut goes_on = input.next_kind() != CloseParen;
    while goes_on {
        let first = input.position();
        match input.next_kind() {
            Type => {
                let is_another =
                    |ahead: &[Kind]| matches!(ahead, [Comma, _, Comma | CloseParen, ..]);
                let name = take(1).ignore_then(name());
                let (first, rest) = input.parse(name.then(many(is_another, name)))?;
                all.extend([first].into_iter().chain(rest).map(UnitParameter::Type));
            }
            Evaluates | Restores | Preserves => {
                let constants = input.parse(take(1).ignore_then(variables()))?;
                all.extend(constants.into_iter().map(UnitParameter::Constant));
            }
            Definition | Math => {
                let (definition, restriction) = definition_parameter(input)?;
                all.push(UnitParameter::Definition(definition));
                restrictions.extend(restriction);
            }
            Procedure | Function => all.push(UnitParameter::Operation(specification(input)?)),
            _ => return input.fail(Problem::Missing(Phrase::UnitParameter)),
        }
        goes_on = input.accept(Comma);
        input.note(Shape::Row, first);
    }
    input.parse(token(CloseParen))?;
    input.note(Shape::Rows, open);
    Ok((all, restrictions))
}

/// A restriction holds for all values of the definition's own parameters.
fn definition_parameter(input: &mut Input) -> Parsed<(ast::Definition, Option<ExprId>)> {
    input.accept(Math);
    let definition = input.parse(token(Definition).ignore_then(definition::signature()))?;
    let restriction = line(take(1).then(optional(Restriction)).ignore_then(spanned(assertion())));
    let restriction = input.parse(when(ahead!([Satisfies, ..]), restriction))?;
    let closed = restriction.map(|(body, span)| {
        let (binder, variables) = (Binder::ForAll, definition.parameters.clone());
        input.state().add(ExprKind::Bind { binder, variables, condition: None, body }, span)
    });
    Ok((definition, closed))
}
