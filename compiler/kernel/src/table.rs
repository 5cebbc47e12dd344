//! Every rule in words, for those who ask what a proof rests on.

/// Why a rule is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// It is a law of logic with equality, and says nothing of any theory.
    Logic,
    /// It is taken as given.
    Axiom,
    /// It follows from the axioms, and only saves the search some steps.
    Derived,
}

#[derive(Clone, Copy, Debug)]
pub struct RuleInWords {
    /// The name of its [`Rule`](crate::Rule).
    pub name: &'static str,
    pub ground: Ground,
    pub statement: &'static str,
}

macro_rules! table {
    ($($ground:ident $name:ident $statement:literal)*) => {
        &[$(RuleInWords { name: stringify!($name), ground: Ground::$ground, statement: $statement }),*]
    };
}

pub const RULES: &[RuleInWords] = table! {
    Logic Instance "what holds for all values holds for any"
    Logic Reparameterize "what holds for all values holds for all those of a given form"
    Logic Witness "a false universal fails at some values, which may be named"
    Logic Congruence "an operator gives equal results on equal operands"
    Logic Transitivity "terms that are each equal to the next are all equal"

    Axiom Meaning "each operator and definition means what it is said to, and values that nothing tells apart are equal"
    Axiom Choice "for a relation there is a function that gives a related value wherever there is one"
    Axiom Least "among the counterexamples whose integer measure is not negative, one is least"
    Axiom Cases "a string, set or multiset is empty or one entry more than another, and a value of an inductive type is made by a constructor"
    Axiom Bounds "lengths and counts are not negative, sizes are positive, and `i mod n` lies in `0 .. |n| - 1`"
    Axiom Product "the product of two integers that are not negative is not negative"
    Axiom Quotient "`i = n * (i / n) + i rem n`, where the remainder is smaller than `n` and has the sign of `i`"
    Axiom Short "a sum or concatenation over no index is 0 or empty, and over one index is its only term"
    Axiom Split "a sum or concatenation over a range is that over the front joined to that over the rest"
    Axiom Subset "a subset of a finite set is finite, and smaller unless it is the whole"

    Derived Constructed "a value of an inductive type is made from its own fields"
    Derived Sizes "equal or permuted collections have one size, and a substring is no longer than its string"
    Derived Counts "an entry occurs as often in equal strings, and no more often in a substring"
    Derived Surroundings "a substring has a string before it and a string after it"
    Derived Multiple "a product with 0 is 0"
    Derived Powers "`b ** j = b ** i * b ** (j - i)` for `0 <= i <= j`, and powers of a positive base grow"
    Derived Exception "changing one term of a sum changes it by the difference"
    Derived Mean "if the mean of a sum is above or below a number, so is some term"
    Derived Compare "of two sums of one length, the lesser has a lesser term"
    Derived EntriesOccur "each entry of a string occurs in it"
    Derived Repeats "an entry occurs more than once exactly when two positions have it"
    Derived Interval "a set or multiset of integers within a range has the sum of its counts there as its size"
    Derived Bag "counts of which finitely many are positive are those of a multiset"
};
