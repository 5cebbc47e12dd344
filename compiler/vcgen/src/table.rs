//! The reasoning table: a row for each state of a procedure.

use std::ops::Range;

use resolvent_core::Site;
use resolvent_logic::{Fact, Term};

#[derive(Clone, Debug)]
pub struct Row {
    /// What leads to this state, whose number is the row's index.
    pub heading: Heading,
    /// How many `If`s and `While`s the heading stands in.
    pub depth: usize,
    /// All of these hold when the state is reached.
    pub path: Vec<Term>,
    pub facts: Vec<Fact>,
    /// Of `Conditions::obligations`, those to be met in this state.
    pub obligations: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Start,
    Statement(Site),
    /// With the site of the condition, like `While`.
    If(Site),
    Else,
    While(Site),
    End,
}
