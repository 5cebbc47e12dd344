//! Syntax errors as data. They are cheap to make, and are put into words only when reported.

use crate::token::Kind;

/// A problem at the token with index `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub at: usize,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    StrayCharacter,
    /// Another language's spelling of this token.
    ForeignSymbol(Kind),
    ForeignComment,
    CurlyQuotes,
    OpenText,
    EscapedQuote,
    OpenComment,
    BadCharacter,
    Misspelled(Kind),
    StraySemicolon,

    Expected(Kind),
    Missing(Phrase),
    /// The `end` of the construct that starts at this token is missing.
    Unclosed(usize),
    /// The name after `end` is not the one at this token.
    WrongClosingName(usize),
    /// The word at this token is missing after `end`.
    BareEnd(usize),
    NamedBlockEnd,
    StrayEnd,
    TextAfterUnit,
    RepeatedClause,
    RepeatedSignature,
    ContractOnProcedure,
    NoResult,
    ProcedureWithResult,
    LocalInContract,
    HeadlessLoop,
    LateVariable,
    EqualForAssign,
    NotAStatement,
    MixedConnectives,
    ChainedComparison,
    NegatedPower,
    MathematicsInCode,

    /// A whole file of a kind that is not read.
    ForeignUnit(&'static str),
    Unsupported(&'static str),

    FileTooLarge,
    TooManyTokens,
    LiteralTooLong,
    TooDeep,
    TooTall,
    TooRepetitive,
}

impl Problem {
    pub fn is_unsupported(self) -> bool {
        matches!(self, Problem::ForeignUnit(_) | Problem::Unsupported(_))
    }

    pub fn is_foreign(self) -> bool {
        matches!(self, Problem::ForeignUnit(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phrase {
    Unit,
    UnitParameter,
    Declaration,
    Name,
    Type,
    Boundary,
    MathType,
    QuantifiedBody,
    Mode,
    Statement,
    Expression,
    Operator,
    CaseCondition,
    InductiveCase,
    Step,
    Relation,
}
