//! Ways to carry on after an error: supply what is missing, or skip to a token that is sure.

use super::combinator::*;
use super::ohio_state;
use crate::ast::{ExprId, ExprKind, Ident, Span};
use crate::problem::{Failure, Problem};
use crate::token::Kind::{self, *};

/// A keyword or `;`. It is reported and supplied if the line ends or a sure word comes without it.
/// Where the Clemson dialect has a `;`, Ohio State's has nothing.
pub fn expect<'a>(kind: Kind) -> impl Rule<'a, ()> {
    steps(move |input| {
        if kind == Semicolon && input.is_ohio_state() {
            return ohio_state::recovery::boundary(input);
        }
        if !input.accept(kind) {
            let (tokens, next) = (input.tokens(), input.next_kind());
            let could_begin = next.is_name() || next == If;
            if !(is_landmark(next) || could_begin && tokens.starts_line(input.position())) {
                return input.fail(Problem::Expected(kind));
            }
            input.report(Problem::Expected(kind));
        }
        Ok(())
    })
}

pub fn semicolon<'a>() -> impl Rule<'a, ()> {
    expect(Semicolon)
}

/// `rule` and its `;`. After an error, the text up to the `;` is skipped.
pub fn terminated<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    rule.then_ignore(semicolon())
        .map(Some)
        .recover_with(via_parser(skip_past(Semicolon).map(|()| None)))
}

/// An expression and the `closer` after it, or else an error node.
pub fn expression_before<'a>(rule: impl Rule<'a, ExprId>, closer: Kind) -> impl Rule<'a, ExprId> {
    rule.then_ignore(expect(closer)).recover_with(via_parser(error_node(skip_past(closer))))
}

pub fn error_node<'a>(skip: impl Rule<'a, ()>) -> impl Rule<'a, ExprId> {
    node(skip.map(|()| ExprKind::Error))
}

/// A token that is never inside an expression or a simple statement.
pub fn is_landmark(kind: Kind) -> bool {
    matches!(
        kind,
        End | Do
            | While
            | Var
            | Confirm
            | Presume
            | Requires
            | Ensures
            | Changing
            | Maintaining
            | Decreasing
            | Operation
            | Procedure
            | Recursive
            | Definition
            | Loop
            | EndOfFile
    )
}

/// Skips to a landmark, or past `closer` or `;`.
pub fn skip_past<'a>(closer: Kind) -> impl Rule<'a, ()> {
    steps(move |input| {
        input.parse(skip_to(closer))?;
        if !input.accept(closer) {
            input.accept(Semicolon);
        }
        Ok(())
    })
}

/// Skips to a landmark, `closer` or `;`. Cases and products are skipped whole.
pub fn skip_to<'a>(closer: Kind) -> impl Rule<'a, ()> {
    steps(move |input| {
        if input.is_ohio_state() {
            ohio_state::recovery::skip_to(input, closer);
            return Ok(());
        }
        let (mut braces, mut products) = (0usize, 0usize);
        loop {
            match *input.ahead() {
                [OpenBrace, OpenBrace, ..] => braces += 1,
                [CloseBrace, CloseBrace, ..] => braces = braces.saturating_sub(1),
                [CartProd, ..] => products += 1,
                [End, ..] if products > 0 => products -= 1,
                // A reserved word that is used as a variable.
                [_, Colon | Comma, ..] if input.next_kind().is_reserved() => {}
                [next, ..] if braces + products == 0 && (next == closer || next == Semicolon) => {
                    return Ok(());
                }
                _ if is_landmark(input.next_kind()) => return Ok(()),
                _ => {}
            }
            input.advance(1);
        }
    })
}

/// Skips one token, and then all up to the first place where `stops` holds.
pub fn skip_until<'a>(stops: impl Fn(&[Kind]) -> bool + Copy) -> impl Rule<'a, ()> {
    let goes_on = move |ahead: &[Kind]| !ahead.is_empty() && !stops(ahead);
    take(1).then(many(goes_on, take(1).ignored())).ignored()
}

/// Reports `failure`, and skips the rest of the file.
pub fn abandon(input: &mut Input, failure: Failure) {
    input.emit(failure);
    input.state().abandoned_at = input.state().abandoned_at.min(failure.at);
    let rest = input.ahead().len();
    input.advance(rest);
}

/// The members of a block, while `goes_on` holds. Each recovers alone, so only the limit on nesting
/// can stop them, and then the rest of the file is skipped.
pub fn block_of<'a, T>(
    goes_on: impl Fn(&[Kind]) -> bool + Copy,
    member: impl Rule<'a, T>,
) -> impl Rule<'a, Vec<T>> {
    steps(move |input| {
        input.parse(nested(many(goes_on, member))).or_else(|failure| {
            abandon(input, failure);
            Ok(Vec::new())
        })
    })
}

/// Whether only the `end` of the unit is left.
pub fn is_last_end(ahead: &[Kind]) -> bool {
    matches!(ahead, [End] | [End, _] | [End, _, Semicolon])
}

/// The `end;` of what starts at token `opener`. It may repeat the name at token `name`.
pub fn closing<'a>(opener: usize, name: Option<usize>) -> impl Rule<'a, Span> {
    steps(move |input| {
        if input.is_ohio_state() {
            return Ok(ohio_state::recovery::closing(input, opener, name));
        }
        let (tokens, end) = (input.tokens(), input.position());
        let has_word = match *input.ahead() {
            [End, word, Semicolon, ..] => word.is_name() || word.is_reserved(),
            [End, word] => word.is_name(),
            _ => false,
        };
        let is_own = has_word && name.is_some_and(|name| tokens.text(name) == tokens.text(end + 1));
        let closes = |outer: Ident| *outer.name == *tokens.text(end + 1);
        let is_outer = input.state().depth > 0 && is_last_end(input.ahead())
            || input.state().procedure.is_some_and(closes);
        if has_word && !is_own && is_outer || !input.accept(End) {
            input.report(Problem::Unclosed(opener));
            return Ok(tokens.span(end));
        }
        if has_word && !is_own {
            input.report(name.map_or(Problem::NamedBlockEnd, Problem::WrongClosingName));
        }
        input.advance(usize::from(has_word));
        if !input.accept(Semicolon) {
            input.report(Problem::Expected(Semicolon));
        }
        Ok(tokens.span(end))
    })
}

/// The `end;` that older files leave off a type, which is named at token `name`.
pub fn optional_closing<'a>(name: usize) -> impl Rule<'a, ()> {
    steps(move |input| {
        let (tokens, end) = (input.tokens(), input.position());
        let is_own = match input.ahead() {
            ahead if is_last_end(ahead) => false,
            [End, word, Semicolon, ..] if word.is_name() => {
                tokens.text(end + 1) == tokens.text(name)
            }
            ahead => ahead.starts_with(&[End]),
        };
        if is_own {
            input.parse(closing(name, Some(name)))?;
        }
        Ok(())
    })
}
