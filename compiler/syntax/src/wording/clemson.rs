//! The likely causes of errors in the Clemson dialect.

use crate::problem::{Phrase, Problem};
use crate::token::{Kind, Tokens};

/// The habit, mostly from another language, that may have put an unexpected token at `at`.
pub fn likely_cause(problem: Problem, at: usize, tokens: &Tokens) -> Option<&'static str> {
    use Kind::*;
    use Problem::{Expected, Missing};
    let first = tokens.first_of_line(at);
    let previous = tokens.kind(at.wrapping_sub(1));
    let found = tokens.kind(at);
    let by_word = |index| match tokens.text(index).to_lowercase().as_str() {
        "return" => Some("a function returns by assigning to its own name, as in `Total := 0;`"),
        "elif" | "elsif" | "elseif" => Some("write `else If ... end;`, with an `end;` of its own"),
        "forall" => Some("write `For all x: T, ...`"),
        "exists" if found == Name => Some("write `There exists x: T such that ...`"),
        "begin" => Some("there is no `begin`: the statements follow the variables at once"),
        "for" if matches!(problem, Expected(Assign | Semicolon)) => {
            Some("the only loop is `While ... do ... end;`")
        }
        _ => None,
    };
    if let Some(hint) = by_word(first).or_else(|| by_word(at.checked_sub(1)?)) {
        return Some(hint);
    }
    Some(match (problem, previous, found) {
        (_, Less, Greater) => "write `/=` for \"differs from\", and `Empty_String` for no entries",
        (Expected(Semicolon), _, Assign) if tokens.kind(first) == Var => {
            "a variable starts with its type's initial value; assign to it in a statement"
        }
        (Expected(Assign), _, Plus | Minus | Star | Slash) => {
            "write the assignment in full, as in `I := I + 1;`"
        }
        (Expected(Then | Do), _, OpenBrace) => "a block runs from `then` or `do` to `end;`",
        (Expected(Do), _, Semicolon) => "no `;` follows the condition of a loop",
        (Missing(Phrase::Mode), Comma, _) | (Expected(CloseParen), _, Comma)
            if matches!(tokens.kind(first), Operation | Oper | Procedure | Proc | Recursive) =>
        {
            "groups of parameters are separated by `;`"
        }
        _ => return super::usual_cause(problem, at, tokens),
    })
}
