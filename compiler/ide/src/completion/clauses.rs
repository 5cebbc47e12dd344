//! Where the clause or statement that is being written starts. It does not parse yet.

use resolvent_syntax::Dialect;
use resolvent_syntax::concrete::Kind::*;
use resolvent_syntax::concrete::Tokens;

use crate::text::line_start;

/// Its first token, for a cursor at `offset` that follows `count` tokens.
pub(super) fn clause_start(tokens: &Tokens, count: usize, offset: u32) -> usize {
    if tokens.dialect == Dialect::Clemson {
        let semicolon = tokens.kinds[..count].iter().rposition(|&kind| kind == Semicolon);
        return semicolon.map_or(0, |end| end + 1);
    }
    // With no `;` to go by, a line starts one if the line before is complete.
    let (mut start, mut open) = (0, 0);
    for index in 1..=count {
        let last = index - 1;
        let (next, starts_line) = match index < count {
            true => (tokens.kind(index), tokens.starts_line(index)),
            false => (Name, line_start(tokens.source, offset) >= tokens.span(last).end as usize),
        };
        open += i32::from(tokens.kind(last) == OpenParen);
        open -= i32::from(tokens.kind(last) == CloseParen);
        let always_starts =
            matches!(next, While | Var | Procedure | Requires | Ensures | Confirm | Loop);
        let may_start = matches!(next, If | Function | Definition | End)
            || next.is_name() && !matches!(next, Enhanced | Realized | Externally | Where);
        if always_starts || may_start && starts_line && open <= 0 && may_end_clause(tokens, last) {
            (start, open) = (index, 0);
        }
    }
    start
}

fn may_end_clause(tokens: &Tokens, index: usize) -> bool {
    match tokens.kind(index) {
        Name | Integer | Text | Character | Control => true,
        Bar | Greater | CloseParen | CloseBracket | CloseBrace => true,
        Then | Else | Do | Loop | Initialization | Finalization => true,
        _ => tokens.kind(index.wrapping_sub(1)) == End,
    }
}
