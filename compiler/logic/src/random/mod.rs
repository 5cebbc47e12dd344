//! Seeded random problems over every operator, and small models to try them on, for tests.

mod conjectures;
mod grammar;
mod models;
mod problems;
mod terms;

use fastrand::Rng;

pub use grammar::Grammar;
pub use problems::{Claim, Origin};

use crate::{Sort, Term, Terms};

/// The seeds of a test: the `usual` many, or those that `RESOLVENT_SEEDS` gives as `FIRST..END`.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(asked) = std::env::var("RESOLVENT_SEEDS") else { return 0..usual };
    let range = |(first, end): (&str, &str)| Some(first.parse().ok()?..end.parse().ok()?);
    asked.split_once("..").and_then(range).expect("RESOLVENT_SEEDS is a range, such as 0..5000")
}

pub struct Generator<'a> {
    pub terms: Terms,
    pub random: Rng,
    grammar: &'a Grammar,
    sorts: Vec<Sort>,
    productions: Vec<&'a grammar::Production>,
    bound: Vec<Term>,
    /// Closed terms to use again.
    made: Vec<Term>,
}
