//! The case of one character.

pub fn in_lower_case(character: char) -> char {
    sole(character.to_lowercase(), character)
}

pub fn in_upper_case(character: char) -> char {
    sole(character.to_uppercase(), character)
}

/// A character whose other case takes several stays as it is.
fn sole(mut other_case: impl ExactSizeIterator<Item = char>, character: char) -> char {
    other_case.next().filter(|_| other_case.len() == 0).unwrap_or(character)
}
