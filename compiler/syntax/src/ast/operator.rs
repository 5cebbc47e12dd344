//! Operators, and the one spelling by which each is named.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    /// `|x|`.
    Bars,
    /// `||x||`.
    DoubleBars,
    /// `<x>`.
    Angles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// Only at the top of a clause.
    WhichEntails,
    Implies,
    Iff,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    IsIn,
    IsNotIn,
    IsSubsetOf,
    IsNotSubsetOf,
    IsProperSubsetOf,
    IsNotProperSubsetOf,
    IsSubstringOf,
    IsNotSubstringOf,
    IsPrefixOf,
    IsNotPrefixOf,
    IsSuffixOf,
    IsNotSuffixOf,
    Range,
    Arrow,
    Plus,
    Minus,
    Concatenate,
    Union,
    Intersection,
    /// `without` and `~`.
    Without,
    Times,
    /// `/` and `div`.
    Divide,
    Mod,
    Rem,
    Power,
}

impl Operator {
    pub fn spelling(self) -> &'static str {
        match self {
            Operator::Unary(op) => op.spelling(),
            Operator::Binary(op) => op.spelling(),
        }
    }
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            UnaryOp::Not => "not",
            UnaryOp::Negate => "-",
            UnaryOp::Bars => "|_|",
            UnaryOp::DoubleBars => "||_||",
            UnaryOp::Angles => "<_>",
        }
    }
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        use BinaryOp::*;
        match self {
            WhichEntails => "which_entails",
            Implies => "implies",
            Iff => "iff",
            And => "and",
            Or => "or",
            Equal => "=",
            NotEqual => "/=",
            Less => "<",
            LessEqual => "<=",
            Greater => ">",
            GreaterEqual => ">=",
            IsIn => "is_in",
            IsNotIn => "is_not_in",
            IsSubsetOf => "is_subset_of",
            IsNotSubsetOf => "is_not_subset_of",
            IsProperSubsetOf => "is_proper_subset_of",
            IsNotProperSubsetOf => "is_not_proper_subset_of",
            IsSubstringOf => "is_substring_of",
            IsNotSubstringOf => "is_not_substring_of",
            IsPrefixOf => "is prefix of",
            IsNotPrefixOf => "is not prefix of",
            IsSuffixOf => "is suffix of",
            IsNotSuffixOf => "is not suffix of",
            Range => "..",
            Arrow => "->",
            Plus => "+",
            Minus => "-",
            Concatenate => "o",
            Union => "union",
            Intersection => "intersection",
            Without => "without",
            Times => "*",
            Divide => "/",
            Mod => "mod",
            Rem => "rem",
            Power => "**",
        }
    }
}
