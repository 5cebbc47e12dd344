//! The bounds on the values that are searched, in the order in which they are tried.

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// Of a string, a set or a range, and how far a recursive definition is unfolded.
    pub entries: usize,
    pub universe: usize,
    /// With a number, an unknown function on the integers is constant but for that many jumps.
    /// Otherwise it has its own result wherever it is applied.
    pub jumps: Option<usize>,
    /// Between two of its jumps a function may rise steadily, as a permutation has to.
    pub has_ramps: bool,
    /// The symbols of one function sort all have one value, as they have when a loop is entered.
    pub has_equal_functions: bool,
    /// A range whose length is not a number may be longer than `entries`.
    pub has_long_ranges: bool,
    /// An unknown set is a membership test, not a list.
    pub has_infinite_sets: bool,
}

const SMALLEST: Size = Size {
    entries: 2,
    universe: 2,
    jumps: None,
    has_ramps: false,
    has_equal_functions: false,
    has_long_ranges: false,
    has_infinite_sets: false,
};

const LONG: Size = Size { has_long_ranges: true, ..SMALLEST };

/// Each with whether it differs from one before it only for functions.
pub(super) const SIZES: [(Size, bool); 8] = [
    (Size { jumps: Some(2), has_equal_functions: true, ..SMALLEST }, false),
    (SMALLEST, true),
    (Size { jumps: Some(2), ..LONG }, true),
    (Size { entries: 3, universe: 3, ..LONG }, false),
    (Size { jumps: Some(2), has_ramps: true, ..SMALLEST }, true),
    (Size { entries: 3, universe: 3, jumps: Some(4), has_equal_functions: true, ..LONG }, true),
    (Size { entries: 5, universe: 4, has_infinite_sets: true, ..SMALLEST }, false),
    (Size { entries: 10, universe: 6, ..SMALLEST }, false),
];
