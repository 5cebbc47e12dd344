//! The parameters of the call that is being written. It is found among the tokens, since a call
//! with no `)` yet is not in the tree.

use resolvent_core::{Name, Primitive, UnitId};
use resolvent_sema::Db;
use resolvent_sema::index::{all_units, is_scalar_concept};
use resolvent_syntax::concrete::{self, Kind as Token, Tokens};

use crate::names::declarations::{Declaration, Kind, declaration_at};
use crate::names::occurrences::{location, nameable, occurrence_at, unit_location};
use crate::text::{path_of, text_of, tokens_before};

#[derive(Debug)]
pub struct Signatures<'db> {
    /// The likeliest first.
    pub overloads: Vec<&'db Declaration>,
    /// Which argument the cursor is in, from 0.
    pub argument: usize,
}

pub fn signatures(db: &dyn Db, unit: UnitId, offset: u32) -> Option<Signatures<'_>> {
    let (tokens, _) = concrete::tokens(text_of(db, unit));
    let (callee, argument) = enclosing_call(&tokens, tokens_before(&tokens, offset))?;
    let name = tokens.text(callee);
    let resolved = occurrence_at(db, unit, tokens.span(callee).start);
    if resolved.is_some_and(|found| found.is_declaration) {
        return None;
    }
    let qualifier = match tokens.kinds[..callee] {
        [.., _, Token::Dot | Token::DoubleColon] => Some(Name::from(tokens.text(callee - 2))),
        _ => None,
    };
    let members = nameable(db, unit, qualifier).into_iter().filter(|found| {
        *found.item.name == *name
            || Primitive::other_name(name) == Some(&found.item.name)
                && is_scalar_concept(db, found.item.unit)
    });
    let mut places: indexmap::IndexSet<_> = (resolved.map(|found| found.target).into_iter())
        .chain(members.filter_map(|member| location(db, member.item)))
        .collect();
    if places.is_empty() {
        let is_it = |&other: &UnitId| path_of(db, other).file_stem() == Some(name.as_ref());
        let namesakes = all_units(db).into_iter().filter(is_it);
        places.extend(namesakes.filter_map(|other| unit_location(db, other)));
    }
    let mut overloads: Vec<_> = (places.into_iter().filter_map(|at| declaration_at(db, at)))
        .filter(|found| found.kind == Kind::Operation || !found.parameters.is_empty())
        .collect();
    overloads.sort_by_key(|found| found.parameters.len().max(1) <= argument);
    (!overloads.is_empty()).then_some(Signatures { overloads, argument })
}

/// The name before the innermost `(` that is open after `count` tokens, and the commas since.
fn enclosing_call(tokens: &Tokens, count: usize) -> Option<(usize, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for index in (1..count).rev() {
        match tokens.kind(index) {
            Token::CloseParen | Token::CloseBracket | Token::CloseBrace => depth += 1,
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace if depth > 0 => depth -= 1,
            Token::OpenParen if tokens.kind(index - 1).is_name() => {
                return Some((index - 1, commas));
            }
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace => commas = 0,
            Token::Comma if depth == 0 => commas += 1,
            Token::Semicolon if depth == 0 => break,
            _ => {}
        }
    }
    None
}
