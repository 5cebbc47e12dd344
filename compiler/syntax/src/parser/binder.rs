//! The mathematical forms that bind variables or choose among values.

use super::combinator::*;
use super::expression::{math, math_type};
use super::ohio_state::mathematics;
use super::recovery::semicolon;
use crate::ast::{Binder, ExprId, ExprKind, MathVariable};
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

pub fn starts(ahead: &[Kind]) -> bool {
    match ahead {
        [For, All, ..] | [There, Exists, ..] | [If | Lambda | CartProd | OpenBrace, ..] => true,
        [Sum | Concatenation | OtherBinder, rest @ ..] => after_names(rest).is_some(),
        _ => false,
    }
}

pub fn form<'a>() -> impl Rule<'a, ExprKind> {
    dispatch! {
        [For, ..] => quantifier(2, Binder::ForAll),
        [There, _, Unique, next, ..] if next.is_name() => quantifier(3, Binder::ExistsUnique),
        [There, ..] => quantifier(2, Binder::Exists),
        [Sum, ..] => quantifier(1, Binder::Sum),
        [Concatenation, ..] => quantifier(1, Binder::Concatenation),
        [OtherBinder, ..] =>
            fail(Problem::Unsupported("iterated unions, intersections and products are")),
        [If, ..] => shaped(Shape::Conditional, conditional()),
        [Lambda, ..] => lambda(),
        [CartProd, ..] => shaped(Shape::Rows, product()),
        [OpenBrace, OpenBrace, rest @ ..] if holds_cases(rest) => shaped(Shape::Rows, steps(cases)),
        [OpenBrace, rest @ ..] if after_names(rest).is_some() =>
            shaped(Shape::Binder, by_dialect!(set_builder(), steps(mathematics::set_builder))),
        _ => enclosed_list((OpenBrace, CloseBrace), math(), Comma).map(ExprKind::Set),
    }
}

/// `x, y: T`.
pub fn variables<'a>() -> impl Rule<'a, Vec<MathVariable>> {
    names()
        .then_ignore(token(Colon))
        .then(math_type())
        .map(|(names, ty)| names.into_iter().map(|name| MathVariable { name, ty }).collect())
}

/// `(x, y: T, z: U)`. A `;` may part the groups, as it does an operation's.
pub fn parameters<'a>() -> impl Rule<'a, Vec<MathVariable>> {
    parenthesized(groups(ahead!([Comma | Semicolon, ..])))
}

fn groups<'a>(continues: fn(&[Kind]) -> bool) -> impl Rule<'a, Vec<MathVariable>> {
    let variables = shaped(Shape::Group, variables());
    variables.then(many(continues, take(1).ignore_then(variables))).map(|(mut all, rest)| {
        all.extend(rest.into_iter().flatten());
        all
    })
}

/// The tokens after `x, y:`, if that is what comes.
pub fn after_names(mut ahead: &[Kind]) -> Option<&[Kind]> {
    loop {
        match ahead {
            [name, Comma, rest @ ..] if name.is_name() => ahead = rest,
            [name, Colon, rest @ ..] if name.is_name() => return Some(rest),
            _ => return None,
        }
    }
}

/// The first of `wanted` that is outside brackets, or else the token that ends the search.
fn first_outside_brackets(ahead: &[Kind], wanted: &[Kind]) -> Option<Kind> {
    let mut depth = 0usize;
    ahead.iter().take(HORIZON).copied().find(|kind| {
        match kind {
            Semicolon => return true,
            OpenParen | OpenBrace => depth += 1,
            CloseParen | CloseBrace if depth == 0 => return true,
            CloseParen | CloseBrace => depth -= 1,
            _ => {}
        }
        depth == 0 && wanted.contains(kind)
    })
}

/// Tells the `, y: Z,` of a second group from the body of `For all n: N, n: Z;`.
fn is_another_group(ahead: &[Kind]) -> bool {
    const SEPARATORS: [Kind; 3] = [Comma, Such, Where];
    let next = ahead.strip_prefix(&[Comma]).and_then(after_names);
    next.and_then(|rest| first_outside_brackets(rest, &SEPARATORS))
        .is_some_and(|found| SEPARATORS.contains(&found))
}

/// Tells `{{a if c; ...}}` from a set of sets.
fn holds_cases(inside: &[Kind]) -> bool {
    first_outside_brackets(inside, &[If, Otherwise]) != Some(CloseBrace)
}

fn bind<'a>(
    binder: Binder,
    separator: impl Rule<'a, ()>,
    body: impl Rule<'a, ExprId>,
) -> impl Rule<'a, ExprKind> {
    let body = shaped(Shape::Tail, body);
    group((groups(is_another_group), after(Where, math()), separator, body)).map(
        move |(variables, condition, (), body)| ExprKind::Bind {
            binder,
            variables,
            condition,
            body,
        },
    )
}

/// A binder that is announced by a number of `words`.
pub fn quantifier<'a>(words: usize, binder: Binder) -> impl Rule<'a, ExprKind> {
    let separator = dispatch! {
        [Comma, Such, That, ..] => take(3).ignored(),
        [Such, ..] => take(1).ignore_then(token(That)),
        [Of, ..] => take(1).ignored(),
        _ => token(Comma),
    };
    let is_iterated = matches!(binder, Binder::Sum | Binder::Concatenation);
    let body = dispatch! {
        [OpenBrace, next, ..] if is_iterated && *next != OpenBrace =>
            math().delimited_by(take(1), token(CloseBrace)),
        _ => math(),
    };
    let rest = by_dialect!(
        bind(binder, separator, body),
        steps(move |input| mathematics::quantified(input, binder)),
    );
    shaped(Shape::Binder, take(words).ignore_then(rest))
}

fn set_builder<'a>() -> impl Rule<'a, ExprKind> {
    let separator = dispatch! {
        [Comma, ..] => token(Comma),
        _ => token(Bar),
    };
    bind(Binder::SetOf, separator, math()).delimited_by(take(1), token(CloseBrace))
}

fn lambda<'a>() -> impl Rule<'a, ExprKind> {
    group((take(1), parameters(), token(Dot), parenthesized(math()))).map(
        |(_, variables, (), body)| ExprKind::Bind {
            binder: Binder::Lambda,
            variables,
            condition: None,
            body,
        },
    )
}

fn product<'a>() -> impl Rule<'a, ExprKind> {
    let fields = shaped(Shape::Row, variables().then_ignore(semicolon()));
    many(ahead!([next, ..] if next.is_name()), fields)
        .delimited_by(take(1), token(End))
        .map(|groups| ExprKind::CartesianProduct(flatten(groups)))
}

fn conditional<'a>() -> impl Rule<'a, ExprKind> {
    group((take(1), math(), token(Then), shaped(Shape::Tail, math()), after(Else, math()))).map(
        |(_, test, (), value, otherwise)| ExprKind::Cases { arms: vec![(test, value)], otherwise },
    )
}

fn cases(input: &mut Input) -> Parsed<ExprKind> {
    input.advance(2);
    let (mut arms, mut otherwise) = (Vec::new(), None);
    while otherwise.is_none() && input.next_kind() != CloseBrace {
        let first = input.position();
        let value = input.parse(math())?;
        match input.next_kind() {
            If => arms.push((input.parse(take(1).ignore_then(math()))?, value)),
            Otherwise => otherwise = Some(input.parse(take(1).to(value))?),
            _ => return input.fail(Problem::Missing(Phrase::CaseCondition)),
        }
        if input.next_kind() != CloseBrace {
            input.parse(token(Semicolon))?;
        }
        input.note(Shape::Row, first);
    }
    input.parse(token(CloseBrace).then(token(CloseBrace)))?;
    Ok(ExprKind::Cases { arms, otherwise })
}
