//! Carrying on after an error where there is no `;` to skip to. Only here does layout matter.

use super::declaration::starts_declaration;
use crate::ast::Span;
use crate::parser::combinator::*;
use crate::parser::operator::infix;
use crate::parser::recovery::is_landmark;
use crate::problem::{Phrase, Problem};
use crate::token::Kind::{self, *};
use crate::token::Tokens;

/// Stands where the Clemson dialect has a `;`. It fails before a token that can start nothing, so
/// that the part before is not taken for the whole.
pub fn boundary(input: &mut Input) -> Parsed<()> {
    match input.next_kind() {
        Is | In | Not | Assign | Swap | Colon | OpenParen | OpenBrace | Hash | Integer => {
            input.fail(Problem::Missing(Phrase::Boundary))
        }
        _ => Ok(()),
    }
}

/// Skips the rest of a clause or a statement: to a landmark, `closer`, or a line of its own.
pub fn skip_to(input: &mut Input, closer: Kind) {
    let (tokens, start) = (input.tokens(), input.position());
    let follows_keyword = start > 0 && announces_clause(tokens.kind(start - 1));
    let own = (0..=start - usize::from(follows_keyword))
        .rev()
        .take(HORIZON)
        .find(|&index| tokens.starts_line(index));
    let margin = own.map_or(0, |index| tokens.indentation(index));
    loop {
        let (at, next) = (input.position(), input.next_kind());
        let is_variable = matches!(input.ahead(), [_, Colon | Comma, ..]);
        let starts_anew = at > start
            && tokens.starts_line(at)
            && (starts_declaration(input.ahead())
                || tokens.indentation(at) <= margin && !continues(tokens, at));
        if next == closer || starts_anew || is_landmark(next) && !is_variable {
            return;
        }
        input.advance(1);
    }
}

fn announces_clause(kind: Kind) -> bool {
    matches!(kind, Requires | Ensures | Maintaining | Decreasing | Confirm | Presume)
        || matches!(kind, Constraint | Convention | Correspondence)
}

/// Whether the line that starts at token `at` goes on with an expression.
fn continues(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.kind(at), OpenParen | CloseParen | CloseBrace)
        || matches!(tokens.kind(at - 1), And | Or | Implies | Iff | Comma | OpenParen)
        || infix(tokens, at).is_some()
}

/// Reads what is inside a block whose `end` repeats the token `word`.
pub fn inside<'a, T>(input: &mut Input<'a, '_>, word: usize, rule: impl Rule<'a, T>) -> Parsed<T> {
    input.state().open_blocks.push(word);
    let result = input.parse(rule);
    input.state().open_blocks.pop();
    result
}

/// The `end` of what starts at token `opener`, which repeats that word or else the token `name`.
pub fn closing(input: &mut Input, opener: usize, name: Option<usize>) -> Span {
    let (tokens, end) = (input.tokens(), input.position());
    let repeats = |word: usize| {
        tokens.text(word) == tokens.text(end + 1)
            || tokens.kind(word) != Name && tokens.kind(word) == tokens.kind(end + 1)
    };
    let wanted = name.unwrap_or(opener);
    let has_word = tokens.kind(end + 1) != EndOfFile && !tokens.starts_line(end + 1);
    if input.next_kind() != End {
        input.report(Problem::Unclosed(opener));
    } else if repeats(wanted) || repeats(opener) && has_word {
        input.advance(2);
    } else if has_word && input.state().open_blocks.iter().any(|&outer| repeats(outer)) {
        input.report(Problem::Unclosed(opener));
    } else if has_word {
        input.advance(1);
        input.report(Problem::WrongClosingName(wanted));
        input.advance(1);
    } else {
        input.report(Problem::BareEnd(wanted));
        input.advance(1);
    }
    tokens.span(end)
}
