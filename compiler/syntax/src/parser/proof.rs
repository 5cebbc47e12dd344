//! Written proofs. Each step recovers alone, so that the rest is still read.

use super::binder::quantifier;
use super::combinator::*;
use super::expression::{Context, clause, math, measures, term};
use super::ohio_state::recovery::inside;
use super::operator::{Level, add, infix, level_of};
use super::recovery::*;
use super::unit::starts_declaration;
use crate::ast::{self, Binder, ExprId, ExprKind, Item, Step, StepKind};
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};

/// `Proof of Name; ... end Name;`.
pub fn proof_of(input: &mut Input) -> Parsed<Item> {
    let (keyword, theorem, ()) = input.parse(group((take(2), name(), semicolon())))?;
    Ok(Item::Proof(theorem, input.parse(block(keyword, Some(keyword + 2)))?))
}

/// The proof that stands right after a claim, if one does. Its `end` may repeat token `label`.
pub fn following_proof<'a>(label: Option<usize>) -> impl Rule<'a, Option<ast::Proof>> {
    let proof = steps(move |input| {
        let (keyword, _) = input.parse(take(1).then(optional(Semicolon)))?;
        input.parse(block(keyword, label))
    });
    when(ahead!([Proof, next, ..] if *next != Of), proof)
}

/// Steps, and the `end` of what starts at token `opener`.
fn block<'a>(opener: usize, label: Option<usize>) -> impl Rule<'a, ast::Proof> {
    let goes_on = |ahead: &[Kind]| !matches!(ahead, [] | [End, ..]) && !starts_declaration(ahead);
    steps(move |input| {
        let all = block_of(goes_on, line(steps(step)));
        let steps = inside(input, label.unwrap_or(opener), all)?;
        Ok(ast::Proof { steps, end: input.parse(closing(opener, label))? })
    })
}

fn step(input: &mut Input) -> Parsed<Step> {
    let keyword = input.position();
    let condition = take(1).ignore_then(expression_before(math(), Then));
    let inner = block(keyword, None);
    let kind = input.parse(dispatch! {
        [Induction, On, ..] => take(2).ignore_then(measures()).map(StepKind::Induction),
        [Have, ..] => clause()
            .then(following_proof(None))
            .map(|(claim, proof)| StepKind::Have(claim, proof)),
        [Suppose, ..] => condition.then(inner).map(|(test, steps)| StepKind::Suppose(test, steps)),
        [Case, ..] => condition.then(inner).map(|(test, proof)| StepKind::Case(Some(test), proof)),
        [Otherwise, ..] => take(1).ignore_then(inner).map(|proof| StepKind::Case(None, proof)),
        [Choose, ..] => simple(node(quantifier(1, Binder::Exists)).map(StepKind::Choose)),
        [Chain, ..] =>
            simple(shaped(Shape::Rows, take(1).ignore_then(steps(links))).map(StepKind::Chain)),
        [Witness, ..] => simple(take(1).ignore_then(list(math(), Comma)).map(StepKind::Witness)),
        [By, ..] => simple(take(1).ignore_then(term()).map(StepKind::By)),
        _ => report(Problem::Missing(Phrase::Step))
            .then(take(1))
            .then(skip_past(Semicolon))
            .map(|_| StepKind::Error),
    })?;
    let span = match kind {
        StepKind::Have(_, Some(_)) | StepKind::Suppose(..) | StepKind::Case(..) => {
            input.tokens().span(keyword)
        }
        _ => input.span_after(keyword),
    };
    Ok(Step { kind, span })
}

fn simple<'a>(step: impl Rule<'a, StepKind>) -> impl Rule<'a, StepKind> {
    terminated(step).map(|kind| kind.unwrap_or(StepKind::Error))
}

fn links(input: &mut Input) -> Parsed<Vec<ExprId>> {
    let (mut left, mut links) = (input.parse(term())?, Vec::new());
    loop {
        let at = input.position();
        let relation = infix(input.tokens(), at)
            .filter(|&(op, _)| level_of(op, Context::Math) == Level::Equality);
        let Some((op, length)) = relation else {
            return if links.is_empty() {
                input.fail(Problem::Missing(Phrase::Relation))
            } else {
                Ok(links)
            };
        };
        let ((_, mark), right) = input.parse(spanned(take(length)).then(term()))?;
        input.note(Shape::Row, at);
        links.push(add(input, at, ExprKind::Binary(op, mark, left, right)));
        left = right;
    }
}
