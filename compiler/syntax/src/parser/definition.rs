//! Definitions, inductive types and theorems.

use super::binder::parameters;
use super::combinator::*;
use super::expression::{assertion, decreasing, math_type};
use super::operator::infix;
use super::proof::following_proof;
use super::recovery::semicolon;
use crate::ast::{self, DefinitionBody, ExprId, Ident, MathVariable, Operator, Span, UnaryOp};
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

pub fn definition<'a>() -> impl Rule<'a, ast::Definition> {
    let is = dispatch! {
        [Equal, ..] => token(Equal),
        _ => token(Is),
    };
    let direct = dispatch! {
        [Equal | Is, ..] => clause_body(DefinitionBody::Direct, is),
        _ => semicolon().map(|()| DefinitionBody::None),
    };
    let inductive = group((is, case(), many(starts_case, case())))
        .map(|((), first, rest)| DefinitionBody::Inductive([vec![first], rest].concat()));
    line(dispatch! {
        [Implicit, ..] => with_body(2, clause_body(DefinitionBody::Implicit, is)),
        [Inductive, ..] => with_body(2, inductive),
        [Recursive | Math, ..] | [Def, Var, ..] => with_body(2, direct),
        _ => with_body(1, direct),
    })
}

fn clause_body<'a>(
    make: fn(ExprId) -> DefinitionBody,
    is: impl Rule<'a, ()>,
) -> impl Rule<'a, DefinitionBody> {
    is.ignore_then(shaped(Shape::Tail, assertion())).map(make)
}

/// A definition that is announced by a number of `words`.
fn with_body<'a>(
    words: usize,
    body: impl Rule<'a, DefinitionBody>,
) -> impl Rule<'a, ast::Definition> {
    group((take(words), signature(), body, when(ahead!([Decreasing, ..]), decreasing())))
        .map(|(_, signature, body, decreasing)| ast::Definition { body, decreasing, ..signature })
}

fn starts_case(ahead: &[Kind]) -> bool {
    ahead.starts_with(&[OpenParen])
}

/// `(i.) ...;`.
fn case<'a>() -> impl Rule<'a, ExprId> {
    let mark = dispatch! {
        [OpenParen, Name, CloseParen, ..] => take(3),
        [OpenParen, Name, Dot, CloseParen, ..] => take(4),
        _ => missing(Phrase::InductiveCase),
    };
    line(mark.ignore_then(assertion()))
}

/// A definition as far as its result type.
pub fn signature<'a>() -> impl Rule<'a, ast::Definition> {
    let optional_parameters = shaped(
        Shape::Arguments,
        dispatch! {
            [OpenParen, CloseParen, ..] => take(2).map(|_| Vec::new()),
            [OpenParen, ..] => parameters(),
            _ => empty().map(|()| Vec::new()),
        },
    );
    let prefix = |op| word().map(move |word| named(Operator::Unary(op), word.span));
    let head = dispatch! {
        [OpenParen, ..] => group((parameters(), steps(infix_name), parameters()))
            .map(|(left, subject, right)| (subject, [left, right].concat())),
        [Bar, Bar, ..] => outfix(UnaryOp::DoubleBars, 2, Bar),
        [Bar, ..] => outfix(UnaryOp::Bars, 1, Bar),
        [Less, ..] => outfix(UnaryOp::Angles, 1, Greater),
        [Minus, ..] => prefix(UnaryOp::Negate).then(optional_parameters),
        [Not, ..] => prefix(UnaryOp::Not).then(optional_parameters),
        [Integer, ..] => word().map(|digits| (digits, None)).then(optional_parameters),
        _ => name().map(|name| (name, None)).then(optional_parameters),
    };
    head.then_ignore(token(Colon)).then(math_type()).map(
        |(((name, operator), parameters), result)| {
            let body = DefinitionBody::None;
            ast::Definition { name, operator, parameters, result, body, decreasing: None }
        },
    )
}

/// What a definition defines.
type Subject = (Ident, Option<Operator>);

fn named(operator: Operator, span: Span) -> Subject {
    (Ident { name: operator.spelling().into(), span }, Some(operator))
}

fn infix_name(input: &mut Input) -> Parsed<Subject> {
    match infix(input.tokens(), input.position()) {
        Some((op, length)) => input
            .parse(spanned(shaped(Shape::Operator, take(length))))
            .map(|(_, span)| named(Operator::Binary(op), span)),
        None if input.next_kind().is_name() => {
            input.parse(shaped(Shape::Operator, word())).map(|name| (name, None))
        }
        None => input.fail(Problem::Missing(Phrase::Operator)),
    }
}

/// Parameters between brackets that are `width` tokens wide.
fn outfix<'a>(
    op: UnaryOp,
    width: usize,
    close: Kind,
) -> impl Rule<'a, (Subject, Vec<MathVariable>)> {
    let closing = token(close).then(when(move |_| width == 2, token(close)));
    spanned(shaped(Shape::Outfix { width }, parameters().delimited_by(take(width), closing)))
        .map(move |(parameters, span)| (named(Operator::Unary(op), span), parameters))
}

/// `Inductive Type Tree(T: SSet) is Leaf | Node(Left, Right: Tree(T));`.
pub fn inductive_type<'a>() -> impl Rule<'a, ast::InductiveType> {
    let parameters = shaped(Shape::Arguments, parameters());
    let head =
        name().then(when(ahead!([OpenParen, ..]), parameters).map(Option::unwrap_or_default));
    let constructor = head.map(|(name, fields)| ast::Constructor { name, fields });
    let rows = token(Is).ignore_then(list(shaped(Shape::Row, constructor), Bar));
    group((take(2), head, shaped(Shape::Rows, rows), semicolon())).map(
        |(_, (name, parameters), constructors, ())| ast::InductiveType {
            name,
            parameters,
            constructors,
        },
    )
}

pub fn theorem<'a>(is_axiom: bool) -> impl Rule<'a, ast::Theorem> {
    let label = dispatch! {
        [_, label, Colon, ..] if label.is_name() || *label == Integer =>
            take(3).map(|keyword| keyword + 1),
        _ => take(1).then_ignore(token(Colon)),
    };
    steps(move |input| {
        let claim = shaped(Shape::Tail, assertion());
        let (_, label, statement) = input.parse(group((optional(Type), label, claim)))?;
        let proof = if is_axiom { None } else { input.parse(following_proof(Some(label)))? };
        Ok(ast::Theorem { name: input.state().ident(label), is_axiom, statement, proof })
    })
}
