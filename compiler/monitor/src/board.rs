//! The memory that machine code and the monitor share.

use std::cell::Cell;

/// It holds the depth of calls, the innermost calls, and the words of the task at hand.
///
/// A call is kept at its depth modulo [`Board::CALLS`]. It puts back what it found there, so the
/// innermost ones are always right.
pub struct Board(Box<[Cell<i64>]>);

impl Default for Board {
    fn default() -> Board {
        Board(vec![Cell::new(0); Board::FIRST_WORD + Board::WORDS].into())
    }
}

impl Board {
    pub const DEPTH: usize = 0;
    pub const FIRST_CALL: usize = 1;
    pub const CALLS: usize = 256;
    pub const FIRST_WORD: usize = Board::FIRST_CALL + Board::CALLS;
    pub const WORDS: usize = 1 << 13;

    pub fn address(&self) -> i64 {
        self.0.as_ptr().expose_provenance() as i64
    }

    pub(crate) fn word(&self, position: usize) -> i64 {
        self.0[Board::FIRST_WORD + position].get()
    }

    pub(crate) fn depth(&self) -> usize {
        self.0[Board::DEPTH].get() as usize
    }

    /// The numbers of the calls that are still known, innermost first.
    pub(crate) fn calls(&self) -> impl Iterator<Item = usize> {
        let depths = (0..self.depth()).rev().take(Board::CALLS);
        depths.map(|depth| self.0[Board::FIRST_CALL + depth % Board::CALLS].get() as usize)
    }
}
