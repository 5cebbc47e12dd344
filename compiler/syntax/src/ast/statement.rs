//! The bodies of procedures.

use super::{ExprId, Span, Variable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// Several metrics, with or without parentheses round them, are one `Tuple`.
    pub decreasing: Option<ExprId>,
    pub variables: Vec<Variable>,
    pub statements: Vec<Statement>,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// At the head of an arm or of a loop's body, and in scope to its end.
    Variables(Vec<Variable>),
    Swap(ExprId, ExprId),
    Assign(ExprId, ExprId),
    /// Any program expression that stands alone; only a call is well formed.
    Call(ExprId),
    If {
        condition: ExprId,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    While(Loop),
    /// `Aux_Code`, whose expressions are mathematics.
    Auxiliary(Vec<Statement>),
    Confirm(ExprId),
    Presume(ExprId),
    Remember,
    Forget,
    /// Text that was skipped after a syntax error.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    pub condition: ExprId,
    pub changing: Option<Vec<ExprId>>,
    pub maintaining: Option<ExprId>,
    /// As in [`Body`].
    pub decreasing: Option<ExprId>,
    pub body: Vec<Statement>,
    pub end: Span,
}
