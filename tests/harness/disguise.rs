//! Rewritings of a source that change neither its meaning nor, therefore, its verdicts.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

const OPERATIONS: [&str; 3] = ["Operation", "Procedure", "Recursive"];
const OTHER_DECLARATIONS: [&str; 4] = ["Definition", "Facility", "Shared", "Type"];
const CLAUSES: [&str; 6] =
    ["requires", "ensures", "maintaining", "convention", "correspondence", "constraint"];
/// With one of these outside all brackets, a clause is no conjunction.
const LOOSER_THAN_AND: [&str; 7] = ["For", "There", "if", "implies", "iff", "or", "which_entails"];
const TRUTHS: [&str; 4] = [
    "min_int < 7",
    "For all u, v: Z, u < v implies u + 1 <= v",
    "For all u: Str(Z), |Reverse(u)| = |u|",
    "3 is_in {1, 3} union {4}",
];
const UNRELATED: &str = "\
    Definition Unrelated(u: Z): N = if u <= 0 then 0 else Unrelated(u - 1) + 2; decreasing u;
    Theorem Unrelated_Step: For all u: N, Unrelated(u + 1) = Unrelated(u) + 2;";

/// Renames what `texts` declare, apart from the names in `kept`, reorders operations, variables and
/// conjuncts, and adds facts that have no bearing on anything.
pub fn disguise(texts: &mut [&mut String], kept: &BTreeSet<String>, rng: &mut Rng) {
    for text in texts.iter_mut() {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("--"));
        let code: Vec<_> = lines.map(|line| line.split("--").next().unwrap()).collect();
        **text = reorder_operations(&code.join("\n"), rng);
    }
    let declared: BTreeSet<_> = texts.iter().flat_map(|text| declared_names(text)).collect();
    let new_names: BTreeMap<_, _> = (declared.difference(kept).zip(0..))
        .map(|(name, number)| (name.as_str(), format!("{}_{number}", rng.alphabetic())))
        .collect();
    for text in texts {
        let mut tokens: Vec<_> =
            tokens(text).map(|token| new_names.get(token).map_or(token, String::as_str)).collect();
        reorder_variables(&mut tokens, rng);
        **text = reorder_conjuncts(&tokens, rng);
    }
}

/// The names that other units can see.
pub fn exported_names(text: &str) -> Vec<String> {
    let words: Vec<_> = tokens(text).filter(|token| is_word(token)).collect();
    let declares = |pair: &&[&str]| matches!(pair[0], "Operation" | "Definition" | "exemplar");
    words.windows(2).filter(declares).map(|pair| pair[1].into()).collect()
}

fn declared_names(text: &str) -> Vec<String> {
    let words: Vec<_> = tokens(text).filter(|token| !token.trim().is_empty()).collect();
    let mut names = exported_names(text);
    for colon in (1..words.len()).filter(|&at| words[at] == ":" && words[at + 1] != "=") {
        for pair in words[..colon].rchunks_exact(2) {
            let is_type = matches!(pair[0], ":" | ">" | "*");
            if is_word(pair[1]) && !is_type {
                names.push(pair[1].into());
            }
            if pair[0] != "," {
                break;
            }
        }
    }
    names
}

/// Relies on the layout: a declaration follows a blank line, and is indented once.
fn reorder_operations(text: &str, rng: &mut Rng) -> String {
    let (body, closing) = text.rsplit_once("\nend ").expect("a unit ends on a line of its own");
    let mut declarations: Vec<String> = Vec::new();
    for paragraph in body.split("\n\n") {
        let begins = |keyword| paragraph.starts_with(&format!("    {keyword} "));
        match declarations.last_mut() {
            Some(open) if !OPERATIONS.iter().chain(&OTHER_DECLARATIONS).any(begins) => {
                *open += &format!("\n{paragraph}")
            }
            _ => declarations.push(paragraph.into()),
        }
    }
    let is_operation = |text: &String| OPERATIONS.iter().any(|word| text.trim().starts_with(word));
    let (mut operations, others): (Vec<_>, Vec<_>) =
        declarations.into_iter().partition(is_operation);
    rng.shuffle(&mut operations);
    let unit = tokens(closing).next().unwrap_or_default();
    let unrelated = UNRELATED.replace("Unrelated", &format!("Unrelated_To_{unit}"));
    format!("{}\n{unrelated}\n{}\nend {closing}", others.join("\n"), operations.join("\n"))
}

fn reorder_variables(tokens: &mut [&str], rng: &mut Rng) {
    for start in 0..tokens.len() {
        if tokens[start] == "Var" {
            let group = (start + 1..tokens.len()).take_while(|&at| tokens[at] != ":");
            let places: Vec<_> = group.filter(|&at| is_word(tokens[at])).collect();
            tokens.swap(places[0], places[rng.usize(..places.len())]);
        }
    }
}

fn reorder_conjuncts(tokens: &[&str], rng: &mut Rng) -> String {
    let (mut text, mut tokens) = (String::new(), tokens.iter().copied());
    while let Some(token) = tokens.next() {
        text += token;
        if CLAUSES.contains(&token) {
            let mut conjuncts = conjuncts(&mut tokens);
            if rng.bool() {
                conjuncts.extend(rng.choice(TRUTHS).map(String::from));
            }
            rng.shuffle(&mut conjuncts);
            text += &format!(" ({});", conjuncts.join(") and ("));
        }
    }
    text
}

/// Reads a clause up to and with its semicolon.
fn conjuncts<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<String> {
    let (mut parts, mut depth, mut is_conjunction) = (vec![String::new()], 0, true);
    for token in tokens {
        match token {
            "(" | "{" => depth += 1,
            ")" | "}" => depth -= 1,
            ";" if depth == 0 => break,
            "and" if depth == 0 => {
                parts.push(String::new());
                continue;
            }
            _ => is_conjunction &= depth > 0 || !LOOSER_THAN_AND.contains(&token),
        }
        *parts.last_mut().unwrap() += token;
    }
    if is_conjunction { parts } else { vec![parts.join("and")] }
}

/// Words, and each other character by itself.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word = text.find(|next| !is_word_character(next)).unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(word.max(text.chars().next()?.len_utf8()));
        Some(token)
    })
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_word_character)
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
