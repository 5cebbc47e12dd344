//! The words for those errors that read differently in the Ohio State dialect.

use crate::problem::{Phrase, Problem};
use crate::token::{Kind, Tokens};

/// The hint for a problem, where it is not that of the Clemson dialect.
pub fn hint(problem: Problem) -> Option<&'static str> {
    Some(match problem {
        Problem::Unclosed(_) => {
            "a block is closed by `end if` or `end loop`, and a procedure or a unit by `end` and \
             its name"
        }
        Problem::StrayEnd => "look for an extra `end` above it",
        Problem::LateVariable => "move this to the head of its block",
        Problem::NotAStatement => {
            "write an assignment `x := 1`, a swap `x :=: y` or a call `P (x)`"
        }
        Problem::MathematicsInCode => {
            "code calls operations instead, such as `Length (q)` for `|q|`"
        }
        Problem::Missing(Phrase::Unit) => {
            "a file starts with `contract`, `realization`, `program`, `facility` or `theory`"
        }
        Problem::Missing(Phrase::UnitParameter) => {
            "a unit's parameter starts with `type`, `evaluates`, `definition`, `procedure` or \
             `function`"
        }
        Problem::Missing(Phrase::Declaration) => {
            "a unit holds types, procedures, functions, definitions and facilities"
        }
        Problem::Missing(Phrase::Relation) => "a chain is written `chain a = b <= c`",
        Problem::Missing(Phrase::Step) => {
            "a step begins with `have`, `chain`, `by`, `suppose`, `case`, `otherwise`, `choose`, \
             `witness` or `induction on`"
        }
        _ => return None,
    })
}

/// The habit, of the other dialect or another language, that may have put a token at `at`.
pub fn likely_cause(problem: Problem, at: usize, tokens: &Tokens) -> Option<&'static str> {
    use Kind::*;
    use Problem::{Expected, Missing};
    let first = tokens.first_of_line(at);
    let (previous, found) = (tokens.kind(at.wrapping_sub(1)), tokens.kind(at));
    let by_word = |index| match tokens.text(index).to_lowercase().as_str() {
        "return" => Some("a function returns by assigning to its own name, as in `Total := 0`"),
        "elif" | "elsif" | "elseif" => {
            Some("write `else if ... end if`, with an `end if` of its own")
        }
        "forall" => Some("write `for all x: T (...)`"),
        "begin" => Some("there is no `begin`: the statements follow the variables at once"),
        "operation" => Some("write `procedure`, or `function` if it has a result"),
        "record" => Some("a record is written `(x: Integer, y: Integer)`"),
        "for" if problem == Expected(Assign) => {
            Some("the only loop is `loop maintains ... decreases ... while ... do ... end loop`")
        }
        _ => None,
    };
    if let Some(hint) = by_word(first).or_else(|| by_word(at.checked_sub(1)?)) {
        return Some(hint);
    }
    Some(match (problem, previous, found) {
        (_, _, Is) if matches!(problem, Missing(_)) => {
            "the relations are `is in`, `is subset of`, `is substring of`, `is prefix of` and \
             `is suffix of`, each also with `not`"
        }
        (_, _, In) | (Missing(Phrase::Boundary), _, Not) => "write `is in`, or `is not in`",
        (_, Less, Greater) => "write `/=` for \"differs from\"",
        (_, _, Assign) if tokens.kind(first) == Var => {
            "a variable starts with its type's initial value; assign to it in a statement"
        }
        (Expected(Assign), _, Plus | Minus | Star | Slash) => {
            "write the assignment in full, as in `n := n + 1`"
        }
        (Expected(Then | Do), _, OpenBrace) => "a block runs from `then` or `do` to its `end`",
        (Expected(While), ..) => "a loop's clauses end at `while`; `and` joins the parts of one",
        (Missing(Phrase::Boundary), _, OpenParen) if matches!(tokens.kind(first), Math | Type) => {
            "a type is written in words, as in `string of Item` or `finite set of Item`"
        }
        (Expected(Implements), ..) => "write `realization Name implements Contract`",
        (Missing(Phrase::Declaration), _, Maintaining | Requires | Ensures | Decreasing) => {
            "this clause belongs to nothing that stands before it"
        }
        (Missing(Phrase::Declaration), _, Var | If | Loop) => {
            "code belongs in a procedure of a realization, or in a program"
        }
        (Missing(Phrase::Statement), _, Requires | Ensures | Decreasing) => {
            "a procedure's clauses come before its variables and statements"
        }
        (Missing(Phrase::Statement | Phrase::Declaration), ..) if !tokens.starts_line(at) => {
            "what stands before it on this line is complete; is an operator missing?"
        }
        _ => return super::usual_cause(problem, at, tokens),
    })
}
