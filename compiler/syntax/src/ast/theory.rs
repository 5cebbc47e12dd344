//! Definitions, inductive types, theorems and their proofs.

use super::{ExprId, Ident, MathVariable, Operator, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// An operator is named by its `spelling`, and a numeral by its digits.
    pub name: Ident,
    pub operator: Option<Operator>,
    pub parameters: Vec<MathVariable>,
    pub result: ExprId,
    pub body: DefinitionBody,
    /// `decreasing m;` after a recursive definition.
    pub decreasing: Option<ExprId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionBody {
    None,
    Direct(ExprId),
    Implicit(ExprId),
    /// An equation for each case.
    Inductive(Vec<ExprId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// The label, or the keyword if there is none.
    pub name: Ident,
    pub is_axiom: bool,
    pub statement: ExprId,
    pub proof: Option<Proof>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub steps: Vec<Step>,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    /// The step's first word, or all of it if it holds no other steps.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// Several measures are one `Tuple`.
    Induction(ExprId),
    Have(ExprId, Option<Proof>),
    /// The links, each of which shares an operand with the next and spans its operator and right
    /// side.
    Chain(Vec<ExprId>),
    Suppose(ExprId, Proof),
    /// `Otherwise` has no condition.
    Case(Option<ExprId>, Proof),
    /// Read as the `There exists` that it must prove.
    Choose(ExprId),
    Witness(Vec<ExprId>),
    /// The name of a theorem, or a call of it.
    By(ExprId),
    /// Text that was skipped after a syntax error.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InductiveType {
    pub name: Ident,
    pub parameters: Vec<MathVariable>,
    pub constructors: Vec<Constructor>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructor {
    pub name: Ident,
    pub fields: Vec<MathVariable>,
}
