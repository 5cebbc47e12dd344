//! Finds misspelled keywords, such as `while` and `ensure`, which derail everything after them.
//!
//! They are lawful names, so a word is blamed only if the keyword takes the parser further.

use crate::ast::SyntaxError;
use crate::parser::{self, Reading};
use crate::problem::Problem;
use crate::token::{Kind, Tokens};
use crate::wording;

/// Each guess parses the file again, so guesses share a budget of tokens.
const TOKEN_BUDGET: usize = 200_000;

/// What other verifiers, and the other dialect, call our keywords.
const SYNONYMS: [(&str, Kind); 13] = [
    ("invariant", Kind::Maintaining),
    ("maintains", Kind::Maintaining),
    ("decreases", Kind::Decreasing),
    ("maintaining", Kind::Maintaining),
    ("decreasing", Kind::Decreasing),
    ("var", Kind::Var),
    ("variable", Kind::Var),
    ("operation", Kind::Procedure),
    ("operation", Kind::Function),
    ("variant", Kind::Decreasing),
    ("modifies", Kind::Changing),
    ("assert", Kind::Confirm),
    ("assume", Kind::Presume),
];

/// Corrects `tokens`, brings `reading` up to date, and reports each correction.
pub fn repair(tokens: &mut Tokens, reading: &mut Reading) -> Vec<SyntaxError> {
    let mut errors = Vec::new();
    let mut budget = TOKEN_BUDGET;
    let mut settled = 0;
    while let Some(&failure) = reading.failures.get(settled) {
        if failure.problem.is_unsupported() || settled >= crate::limits::ERRORS {
            break;
        }
        let repaired = guesses(tokens, failure.at).into_iter().find_map(|(index, keyword)| {
            budget = budget.checked_sub(tokens.kinds.len())?;
            let written = std::mem::replace(&mut tokens.kinds[index], keyword);
            let attempt = parser::read(tokens);
            if attempt.failures.get(settled).is_none_or(|next| next.at > failure.at + 1) {
                *reading = attempt;
                return Some(wording::error(
                    Problem::Misspelled(keyword),
                    tokens.span(index),
                    tokens.dialect,
                ));
            }
            tokens.kinds[index] = written;
            None
        });
        match repaired {
            Some(error) => errors.push(error),
            None => settled += 1,
        }
    }
    errors
}

/// The words near an error at token `at` that resemble keywords.
fn guesses(tokens: &Tokens, at: usize) -> Vec<(usize, Kind)> {
    let previous = at.saturating_sub(1);
    let mut suspects = vec![tokens.first_of_line(previous), previous, at];
    suspects.dedup();
    suspects.retain(|&index| tokens.kind(index) == Kind::Name);
    let mut guesses = Vec::new();
    for index in suspects {
        let word = tokens.text(index).to_lowercase();
        let similar =
            tokens.dialect.keywords().iter().filter(|(_, keyword)| resembles(&word, keyword));
        guesses.extend(similar.map(|&(keyword, _)| (index, keyword)));
        let synonyms = SYNONYMS.iter().filter(|&&(synonym, kind)| {
            synonym == word && tokens.dialect.keywords().iter().any(|keyword| keyword.0 == kind)
        });
        guesses.extend(synonyms.map(|&(_, keyword)| (index, keyword)));
    }
    guesses
}

fn resembles(word: &str, keyword: &str) -> bool {
    let slips = if keyword.len() < 5 { 0 } else { 1 + keyword.len() / 10 };
    word.len().abs_diff(keyword.len()) <= slips
        && strsim::osa_distance(word, &keyword.to_lowercase()) <= slips
}
