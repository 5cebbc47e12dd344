//! Mathematical types in words, relations in words, and the forms that bind variables.

use crate::ast::{BinaryOp, Binder, ExprId, ExprKind, MathVariable, UnaryOp};
use crate::parser::binder::{after_names, parameters, variables};
use crate::parser::combinator::*;
use crate::parser::expression::{math, term};
use crate::parser::operator::{Level, add};
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

/// `is in` and the like, and how many tokens it takes.
pub fn relation(ahead: &[Kind]) -> Option<(BinaryOp, usize)> {
    Some(match ahead {
        [Is, In, ..] => (BinaryOp::IsIn, 2),
        [Is, Not, In, ..] => (BinaryOp::IsNotIn, 3),
        [Is, Subset, Of, ..] => (BinaryOp::IsSubsetOf, 3),
        [Is, Not, Subset, Of, ..] => (BinaryOp::IsNotSubsetOf, 4),
        [Is, Proper, Subset, Of, ..] => (BinaryOp::IsProperSubsetOf, 4),
        [Is, Not, Proper, Subset, Of, ..] => (BinaryOp::IsNotProperSubsetOf, 5),
        [Is, Substring, Of, ..] => (BinaryOp::IsSubstringOf, 3),
        [Is, Not, Substring, Of, ..] => (BinaryOp::IsNotSubstringOf, 4),
        [Is, Prefix, Of, ..] => (BinaryOp::IsPrefixOf, 3),
        [Is, Not, Prefix, Of, ..] => (BinaryOp::IsNotPrefixOf, 4),
        [Is, Suffix, Of, ..] => (BinaryOp::IsSuffixOf, 3),
        [Is, Not, Suffix, Of, ..] => (BinaryOp::IsNotSuffixOf, 4),
        _ => return None,
    })
}

/// A type, as the expression that the Clemson dialect writes for it.
pub fn math_type<'a>() -> impl Rule<'a, ExprId> {
    nested(steps(type_in_words))
}

fn type_in_words(input: &mut Input) -> Parsed<ExprId> {
    let (tokens, first) = (input.tokens(), input.position());
    let named = |input: &mut Input, words, name: &str| {
        input.advance(words);
        add(input, first, ExprKind::Name(name.into()))
    };
    let constructor = match (input.ahead(), tokens.text(first)) {
        ([Finite, _, Of, ..], _) => match tokens.text(first + 1) {
            "set" => named(input, 2, "Set"),
            "multiset" => named(input, 2, "Multiset"),
            _ => return input.fail(Problem::Missing(Phrase::MathType)),
        },
        ([Tuple, Of, OpenParen, ..], _) => {
            let fields = input.parse(take(2).ignore_then(parameters()))?;
            return Ok(add(input, first, ExprKind::CartesianProduct(fields)));
        }
        ([Name, Of, ..], "set") => named(input, 1, "Powerset"),
        ([Name, Of, ..], "multiset") => named(input, 1, "Multiset"),
        ([Name, Of, ..], "string") => named(input, 1, "Str"),
        ([Name, Of, ..], name) => named(input, 1, name),
        ([Function, ..], _) => return function(input),
        ([OpenParen, rest @ ..], _) if after_names(rest).is_some() => {
            return input.parse(node(parameters().map(ExprKind::CartesianProduct)));
        }
        ([OpenParen, ..], _) => return input.parse(parenthesized(steps(product))),
        (_, "integer") => return Ok(named(input, 1, "Z")),
        (_, "natural") => return Ok(named(input, 1, "N")),
        (_, "boolean") => return Ok(named(input, 1, "B")),
        (_, "character") => return Ok(named(input, 1, "Character")),
        ([Type, ..], _) => return Ok(named(input, 1, "SSet")),
        ([Name, Dot, ..], qualifier) => {
            let qualifier = named(input, 1, qualifier);
            let name = input.parse(take(1).ignore_then(name()))?;
            return Ok(add(input, first, ExprKind::Field(qualifier, name)));
        }
        ([Name, ..], name) => return Ok(named(input, 1, name)),
        _ => return input.fail(Problem::Missing(Phrase::MathType)),
    };
    let part = input.parse(take(1).ignore_then(math_type()))?;
    Ok(add(input, first, ExprKind::Call(constructor, vec![part])))
}

/// `function from A * B to C`.
fn function(input: &mut Input) -> Parsed<ExprId> {
    let (first, (), domain, ((), mark), result) = input.parse(group((
        take(1),
        token(From),
        steps(product),
        spanned(token(To)),
        math_type(),
    )))?;
    Ok(add(input, first, ExprKind::Binary(BinaryOp::Arrow, mark, domain, result)))
}

fn product(input: &mut Input) -> Parsed<ExprId> {
    let first = input.position();
    let mut whole = input.parse(math_type())?;
    while input.next_kind() == Star {
        let ((_, mark), next) =
            input.parse(spanned(shaped(Shape::Operator, take(1))).then(math_type()))?;
        input.note(Shape::Operation(Level::Product), first);
        whole = add(input, first, ExprKind::Binary(BinaryOp::Times, mark, whole, next));
    }
    Ok(whole)
}

/// `<a, b>`, which is `<a> * <b>`, or `<>`.
pub fn listed_string(input: &mut Input) -> Parsed<ExprId> {
    let first = input.position();
    let entries = when(ahead!([next, ..] if *next != Greater), list(term(), Comma));
    let entries = shaped(Shape::Outfix { width: 1 }, entries.delimited_by(take(1), token(Greater)));
    let (entries, span) = input.parse(spanned(entries))?;
    let mut whole = None;
    for entry in entries.into_iter().flatten() {
        let unit = add(input, first, ExprKind::Unary(UnaryOp::Angles, entry));
        whole = Some(whole.map_or(unit, |before| {
            add(input, first, ExprKind::Binary(BinaryOp::Concatenate, span, before, unit))
        }));
    }
    Ok(whole.unwrap_or_else(|| add(input, first, ExprKind::Name("Empty_String".into()))))
}

/// `x, y: T, z: U where (c)`.
fn range(input: &mut Input) -> Parsed<(Vec<MathVariable>, Option<ExprId>)> {
    let mut all = input.parse(shaped(Shape::Group, variables()))?;
    while input.ahead().strip_prefix(&[Comma]).and_then(after_names).is_some() {
        all.extend(input.parse(take(1).ignore_then(shaped(Shape::Group, variables())))?);
    }
    Ok((all, input.parse(after(Where, math()))?))
}

/// What follows the words of a quantifier. A body in parentheses ends with them.
pub fn quantified(input: &mut Input, binder: Binder) -> Parsed<ExprKind> {
    let (variables, condition) = range(input)?;
    let is_open = match input.next_kind() {
        Such => input.parse(take(1).then(token(That)).to(true))?,
        OpenParen => false,
        _ if input.accept(Comma) => true,
        _ => return input.fail(Problem::Missing(Phrase::QuantifiedBody)),
    };
    let body = match is_open {
        true => input.parse(shaped(Shape::Tail, math()))?,
        false => input.parse(shaped(Shape::Tail, parenthesized(math())))?,
    };
    Ok(ExprKind::Bind { binder, variables, condition, body })
}

/// `{x: T where (c) (x)}`, or `{x: T | c}`.
pub fn set_builder(input: &mut Input) -> Parsed<ExprKind> {
    input.advance(1);
    let (variables, mut condition) = range(input)?;
    let body = match condition.take_if(|_| input.next_kind() != Bar) {
        Some(condition) => {
            let member = input.tokens().text(input.position() + 1);
            match input.ahead() {
                [OpenParen, _, CloseParen, ..] if member == &*variables[0].name.name => {
                    input.advance(3)
                }
                [OpenParen, ..] => {
                    return input.fail(Problem::Unsupported("a set of computed members is"));
                }
                _ => {}
            }
            condition
        }
        None => input.parse(token(Bar).ignore_then(shaped(Shape::Tail, math())))?,
    };
    input.parse(token(CloseBrace))?;
    Ok(ExprKind::Bind { binder: Binder::SetOf, variables, condition, body })
}
