//! The built-in operators and binders, each with its meaning.
//!
//! "Unspecified" means one fixed value of the sort for the same arguments, of which nothing is known.

use crate::Sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Not,
    /// Any number of operands.
    And,
    /// Any number of operands.
    Or,
    Implies,
    /// At any sort; on Booleans it is "iff".
    Equal,
    IfThenElse,

    /// Two or more operands.
    Add,
    Subtract,
    Negate,
    /// Two or more operands.
    Multiply,
    /// Truncates toward zero. Unspecified for a zero divisor, like the next two.
    Divide,
    /// Has the sign of the dividend.
    Remainder,
    /// `i mod j` lies in `0 .. |j| - 1`.
    Modulo,
    /// `0 ** 0` is 1. Unspecified for a negative exponent.
    Power,
    Absolute,
    Less,
    LessEqual,
    /// `(m, n, f)`: `f(m) + ... + f(n)`, and 0 if `n < m`.
    SumRange,
    /// `(f)`: the sum of all values of `f`. Unspecified if infinitely many are not 0.
    SumAll,

    /// Carries the sort of the entries.
    EmptyString(Sort),
    /// `<x>`.
    UnitString,
    Concatenate,
    Length,
    /// `(i, s)`, counting from 0. Unspecified outside the string.
    EntryAt,
    Reverse,
    /// `(m, n, s)`: the entries at positions `m <= k < n`, clipped to the string.
    Part,
    /// `(x, s)`: how many entries of `s` are `x`.
    Occurrences,
    /// `(m, n, f)`: the strings `f(m)` to `f(n)` joined, and empty if `n < m`.
    ConcatenateRange,
    /// `(s, t)`: `s` occurs in `t` in one piece.
    IsSubstring,
    IsPermutation,
    /// `(s, t, f)`: `f(x, y)` for every entry `x` of `s` and `y` of `t`.
    IsUniversallyRelated,
    /// `(f, s)`: `f(x, y)` whenever `x` stands before `y` in `s`.
    IsConformal,
    /// The set of a string's entries.
    Entries,

    /// Carries the sort of the members.
    EmptySet(Sort),
    Singleton,
    Union,
    Intersection,
    Without,
    /// `(x, s)`.
    IsIn,
    IsSubset,
    IsFinite,
    /// Unspecified for an infinite set.
    Cardinality,

    /// The multiset of a string's entries. Empty and one-member multisets are made with it.
    MultisetOf,
    /// Adds counts.
    MultisetSum,
    /// Subtracts counts, stopping at 0.
    MultisetWithout,
    /// `(x, m)`.
    Multiplicity,
    MultisetSize,

    /// `(f, arguments...)`.
    Apply,
    /// `(f, i, x)`: `f` of one argument, changed to give `x` at `i`.
    Update,
    /// Carries the record's sort, and has an operand for each field.
    Record(Sort),
    Field(u32),

    /// Carries an inductive type and one of its constructors, and has an operand for each field.
    Construct(Sort, u32),
    IsConstructor(u32),
    /// Carries a constructor and one of its fields. Unspecified on a value of another constructor.
    Select(u32, u32),
    /// Of a value of an inductive type: 1, plus the sizes of its fields of the same type.
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binder {
    ForAll,
    Exists,
    Lambda,
    /// The set of the values of one variable for which the body holds.
    SetOf,
}
