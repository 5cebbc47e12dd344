//! What the first words of a file tell, with no need to parse it.

use crate::lexer::leading_tokens;

/// The words that may start a unit, in lower case.
const OPENINGS: [&str; 10] = [
    "realization",
    "concept",
    "contract",
    "enhancement",
    "facility",
    "precis",
    "program",
    "proofs",
    "shared",
    "theory",
];

/// The words that start the declarations of a realization, in either dialect.
const DECLARING: [&str; 5] = ["Realization", "realization", "Procedure", "procedure", "function"];

/// Whether the unit in `text` is plainly called `name`. If this says no, it still may be.
pub fn is_headed(text: &str, name: &str) -> bool {
    leading_tokens(text).nth(1) == Some(name)
}

/// Whether a file that ends in `.rb` is Ruby. Any sign of RESOLVE says that it is not, since a
/// broken realization must be reported and never passed over.
pub fn is_ruby(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let first = leading_word(text);
    let starts_otherwise = !text.is_empty() && !text.starts_with("--") && !text.starts_with("(*");
    let is_binary = || text.contains(|letter: char| letter.is_control() && !letter.is_whitespace());
    let opens_a_unit = || {
        let first = first.to_lowercase();
        let is_near = |opening: &&str| {
            opening.starts_with(&text.trim_end().to_lowercase())
                || strsim::osa_distance(opening, &first) <= 1
        };
        OPENINGS.iter().any(is_near)
    };
    let is_resolve = |line: &str| {
        let (line, word) = (line.trim_start(), leading_word(line.trim_start()));
        DECLARING.contains(&word)
            && line[word.len()..].starts_with([' ', '\t'])
            && !leading_word(line[word.len()..].trim_start()).is_empty()
    };
    let has_heading = || matches!(leading_tokens(text).nth(2), Some("for" | "implements"));
    starts_otherwise
        && !text.lines().any(is_resolve)
        && !is_binary()
        && !opens_a_unit()
        && !has_heading()
}

fn leading_word(text: &str) -> &str {
    let is_beyond = |letter: char| !letter.is_alphanumeric() && letter != '_';
    &text[..text.find(is_beyond).unwrap_or(text.len())]
}
