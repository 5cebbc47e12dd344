//! The two dialects: telling them apart, and what each calls a token.

use crate::lexer;
use crate::token::{CLEMSON, Kind, OHIO_STATE, SYMBOLS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    #[default]
    Clemson,
    OhioState,
}

impl Dialect {
    /// The dialect that the first word of `text` belongs to. The rest may be broken.
    pub fn of(text: &str) -> Dialect {
        let mut words = lexer::leading_tokens(text).fuse();
        match [(); 3].map(|()| words.next().unwrap_or_default()) {
            ["contract", ..] => Dialect::OhioState,
            // These are wrong in both dialects, most likely by a slip of the shift key.
            ["Contract" | "Program", ..] | ["Realization", _, "implements"] => Dialect::OhioState,
            [_, _, ";"] => Dialect::Clemson,
            ["realization", _, "for"] if text.trim_end().ends_with(';') => Dialect::Clemson,
            ["realization" | "program" | "facility" | "theory" | "proofs", ..] => {
                Dialect::OhioState
            }
            _ => Dialect::Clemson,
        }
    }

    pub fn pick<T>(self, clemson: T, ohio_state: T) -> T {
        match self {
            Dialect::Clemson => clemson,
            Dialect::OhioState => ohio_state,
        }
    }

    /// Each keyword under its usual spelling.
    pub fn keywords(self) -> &'static [(Kind, &'static str)] {
        self.pick(CLEMSON, OHIO_STATE).keywords
    }

    /// The usual spelling of a keyword or a symbol.
    pub fn spelling(self, kind: Kind) -> &'static str {
        match (self, kind) {
            (Dialect::OhioState, Kind::Without) => "\\",
            (Dialect::OhioState, Kind::Concatenate) => "*",
            (Dialect::OhioState, Kind::IsIn) => "is in",
            _ => {
                let mut known = self.keywords().iter().chain(CLEMSON.keywords).chain(SYMBOLS);
                known.find(|(other, _)| *other == kind).map_or("", |(_, spelling)| spelling)
            }
        }
    }

    pub fn kind_of(self, word: &str) -> Kind {
        match (self, word) {
            // These spare a user of both dialects some errors.
            (_, "o" | "without" | "is_in" | "is_not_in" | "is_subset_of")
            | (Dialect::Clemson, _) => (CLEMSON.kind_of)(word),
            (Dialect::OhioState, _) => (OHIO_STATE.kind_of)(word),
        }
    }
}
