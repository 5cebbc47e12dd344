//! What a unit declares: types, variables, facilities and operations.

use super::{Body, Definition, ExprId, Ident, InductiveType, MathVariable, Proof, Span, Theorem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Definition(Definition),
    Theorem(Theorem),
    /// `Proof of` the theorem of this name, in a unit of proofs.
    Proof(Ident, Proof),
    InductiveType(InductiveType),
    Family(Family),
    Type(TypeDeclaration),
    Facility(Facility),
    /// A contract, with the procedure that follows it at once if there is one.
    Operation(Operation, Option<Body>),
    /// A procedure that repeats its signature; the `Operation` has no contract.
    Procedure(Operation, Body),
    /// A concept's own variable (`Var` or `Abstract_Var`, in a `Shared Variables` block or not).
    AbstractVariable(MathVariable),
    /// A realization's or facility's own variable.
    Variable(Variable),
    Constraint(ExprId),
    Convention(ExprId),
    Correspondence(ExprId),
    /// `Facility_Initialization`, or the `initialization` of a `Shared Variables` block.
    Initialization(Special),
    Finalization(Special),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub name: Ident,
    pub model: ExprId,
    pub exemplar: Ident,
    pub constraint: Option<ExprId>,
    pub initialization: Option<Special>,
    pub finalization: Option<Special>,
    /// A `math subtype` with a constraint, which only mathematics can name.
    pub is_mathematical: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeDeclaration {
    pub name: Ident,
    pub ty: Type,
    /// In place of the family's.
    pub exemplar: Option<Ident>,
    /// `owns members of pool`.
    pub owns: Option<(ExprId, ExprId)>,
    pub convention: Option<ExprId>,
    pub correspondence: Option<ExprId>,
    /// The abstract value that `correspondence function` gives.
    pub abstraction: Option<ExprId>,
    pub initialization: Option<Special>,
    pub finalization: Option<Special>,
}

/// An initialization or finalization: a contract in a concept, and code elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Special {
    pub keyword: Span,
    pub contract: Contract,
    pub body: Option<Body>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// The qualifier is written with `.` or `::`.
    Named(Option<Ident>, Ident),
    Record(Vec<Variable>),
    Array {
        lower: ExprId,
        upper: ExprId,
        entry: Box<Type>,
    },
    /// The mathematical type of an `Aux_Var`.
    Auxiliary(ExprId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: Ident,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facility {
    pub name: Ident,
    /// The concept first, then each enhancement.
    pub parts: Vec<FacilityPart>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FacilityPart {
    pub specification: Instantiation,
    pub externally: bool,
    pub realization: Instantiation,
    /// The only one that there is, is meant. `realization` then repeats the specification's name.
    pub is_realization_omitted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instantiation {
    pub name: Ident,
    /// Program expressions; a type, definition or operation is a name, qualified or not.
    pub arguments: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Updates,
    Replaces,
    Alters,
    Clears,
    Restores,
    Preserves,
    Evaluates,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub contract: Contract,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub mode: Mode,
    pub name: Ident,
    pub ty: Type,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contract {
    /// `affects X` is `updates X`. Each is a name, qualified or not.
    pub affects: Vec<(Mode, ExprId)>,
    pub requires: Option<ExprId>,
    pub ensures: Option<ExprId>,
}
