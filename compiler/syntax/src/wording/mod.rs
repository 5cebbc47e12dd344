//! Puts syntax errors into words for a learner.

mod clemson;
mod ohio_state;
mod problems;
mod terms;

pub use problems::error;

use crate::Dialect;
use crate::ast::SyntaxError;
use crate::problem::{Failure, Phrase, Problem};
use crate::token::{Kind, Tokens};

/// Words a parser's failure, with the help of the tokens round it.
pub fn explain(Failure { at, problem }: Failure, tokens: &Tokens) -> SyntaxError {
    let mut error = error(problem, tokens.span(at), tokens.dialect);
    let semicolon = tokens.dialect.pick(";", "");
    let ends_line = tokens.starts_line(at) || tokens.kind(at) == Kind::EndOfFile;
    match problem {
        Problem::Expected(Kind::Semicolon) if ends_line && at > 0 => {
            error.span = tokens.span(at - 1);
            error.message = format!("a `;` is missing after {}", describe(at - 1, tokens));
            error.hint = Some("every statement, clause and declaration ends with `;`".into());
        }
        Problem::Expected(_) | Problem::Missing(_) => {
            error.message += &format!(", but found {}", describe(at, tokens));
            let cause = match tokens.dialect {
                Dialect::Clemson => clemson::likely_cause(problem, at, tokens),
                Dialect::OhioState => ohio_state::likely_cause(problem, at, tokens),
            };
            error.hint = cause.map(String::from).or(error.hint);
        }
        Problem::Unclosed(opener) => {
            error.span = tokens.span(opener);
            error.message = format!("{} has no `end`", describe(opener, tokens));
            let is_else_if = |index| {
                tokens.kinds[index..].starts_with(&[Kind::Else, Kind::If])
                    && !tokens.starts_line(index + 1)
            };
            if (opener..at).any(is_else_if) {
                let hint = tokens.dialect.pick(
                    "`else If` starts a new `If`, which needs its own `end;`",
                    "`else if` starts a new `if`, which needs its own `end if`",
                );
                error.hint = Some(hint.into());
            }
        }
        Problem::WrongClosingName(name) => {
            let (written, name) = (describe(at, tokens), tokens.text(name));
            error.message = format!("this `end` closes `{name}`, but names {written}");
            error.hint = Some(format!("write `end {name}{semicolon}`"));
        }
        Problem::BareEnd(word) => error.hint = Some(format!("write `end {}`", tokens.text(word))),
        Problem::MathematicsInCode if tokens.kind(at) == Kind::Hash => {
            error.hint = Some("code that needs an earlier value keeps it in a variable".into());
        }
        _ => {}
    }
    if tokens.kind(at) == Kind::EndOfFile && error.span.start == error.span.end {
        error.span = tokens.span(at.saturating_sub(1));
    }
    error
}

fn describe(index: usize, tokens: &Tokens) -> String {
    match tokens.kind(index) {
        Kind::EndOfFile => "the end of the file".into(),
        Kind::Text => "a string".into(),
        _ => format!("`{:.60}`", tokens.text(index)),
    }
}

/// The habits that look the same in both dialects.
fn usual_cause(problem: Problem, at: usize, tokens: &Tokens) -> Option<&'static str> {
    use Kind::*;
    use Problem::{Expected, Missing};
    let found = tokens.kind(at);
    Some(match (problem, tokens.kind(at.wrapping_sub(1)), found) {
        (_, Equal, Greater) => "write `implies`, or `>=` for \"at least\"",
        (_, _, Assign) => "`:=` is only for assignment statements; `=` compares",
        (Expected(_), _, Bar) if tokens.kind(at + 1) == Bar => "write `or`",
        (Expected(OpenParen), ..) => "an operation has parentheses even if it has no parameters",
        (_, Integer, Dot) => "there are no fractions; numbers are integers",
        (Missing(Phrase::Name), ..) if found.is_reserved() && !tokens.starts_line(at) => {
            "this word is reserved; choose another name"
        }
        _ => return None,
    })
}
