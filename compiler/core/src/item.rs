//! What each kind of item holds.

use crate::{
    Assertion, Clause, Constant, ItemId, Math, MathOp, MathType, Member, Name, Primitive,
    Procedure, Proof, Site, Type, UnitId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Header(Header),
    Shared(Shared),
    TypeParameter,
    ConstantParameter(Type),
    Signature(Signature),
    Definition(Definition),
    Constructors(Vec<Constructor>),
    Theorem(Theorem),
    Proof(Proof),
    Model(MathType),
    Family(Family),
    Type(TypeDeclaration),
    Representation(Representation),
    Variable(Variable),
    Facility(Facility),
    Operation(Operation),
    /// Of every kind of item that is code.
    Procedure(Procedure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub requires: Assertion,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub constraint: Assertion,
    /// What a concept's variables start as.
    pub initially: Assertion,
    pub convention: Assertion,
    /// Relates the concept's variables to the realization's.
    pub correspondence: Assertion,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// What `MathType::Variable` counts.
    pub type_variables: Vec<Name>,
    pub parameters: Vec<(Name, MathType)>,
    pub result: MathType,
    /// Set if the definition names a type, which `result` then is.
    pub is_type: bool,
    /// The operator of the logic that it stands for, in place of a `Definition`.
    pub primitive: Option<MathOp>,
}

impl Signature {
    /// Of a definition that names `result`.
    pub fn of_type(type_variables: Vec<Name>, result: MathType) -> Self {
        Self { type_variables, parameters: Vec::new(), result, is_type: true, primitive: None }
    }

    /// The type of the definition as a value.
    pub fn ty(&self) -> MathType {
        if self.parameters.is_empty() {
            return self.result.clone();
        }
        MathType::Function(
            self.parameters.iter().map(|(_, ty)| ty.clone()).collect(),
            self.result.clone().into(),
        )
    }
}

/// A field is of the inductive type itself, or else does not mention it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructor {
    pub name: Name,
    pub fields: Vec<(Name, MathType)>,
}

/// In each part, the first `Math::Bound` variables are the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub body: DefinitionBody,
    pub decreasing: Vec<Clause>,
    /// For an inductive definition, written here as a recursive one: each argument fits one case.
    pub cases_apart: Option<Clause>,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionBody {
    /// Some value or function of its type.
    Unknown,
    Direct(Math),
    Recursive(Math),
    /// A property of the value, which is the variable bound after the parameters.
    Implicit(Math),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    pub is_axiom: bool,
    pub type_variables: Vec<Name>,
    pub statement: Clause,
    pub site: Site,
}

/// In each part, local 0 is the exemplar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub exemplar: Name,
    pub constraint: Assertion,
    pub initialization: Contract,
    /// The exemplar means the value that is finalized, with or without `#`.
    pub finalization: Contract,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeDeclaration {
    pub ty: Type,
    pub arrays: Vec<ArrayDeclaration>,
}

/// The bounds of a written array type, which must be computable and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrayDeclaration {
    pub lower: Constant,
    pub upper: Constant,
    pub site: Site,
}

/// The representing type is the `Type` item of the same name. Local 0 is the exemplar, and in the
/// correspondence local 1 is its abstract value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Representation {
    pub family: ItemId,
    pub owns: Option<Ownership>,
    /// It starts by saying that what is owned lies in the pool.
    pub convention: Assertion,
    pub correspondence: Assertion,
    pub has_finalization_code: bool,
    pub site: Site,
}

/// The members of a shared set that a value has to itself. Its type is no part of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ownership {
    /// A set, which rests on the exemplar alone.
    pub members: Clause,
    /// One of the realization's own variables, or of its facilities'.
    pub pool: Member,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    /// A concept's, which exists only in proofs.
    Abstract(MathType),
    Concrete(TypeDeclaration),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facility {
    /// The concept first, then each enhancement.
    pub parts: Vec<FacilityPart>,
    /// Each parameter of each part's units, with what is given for it.
    pub arguments: Vec<FacilityArgument>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FacilityPart {
    pub specification: UnitId,
    pub realization: Realization,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Realization {
    Unit(UnitId),
    /// Of a built-in concept: code names its types and operations without the facility.
    BuiltIn,
    /// Not RESOLVE, and so an assumption.
    External(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FacilityArgument {
    pub parameter: ItemId,
    pub value: Actual,
    pub site: Site,
}

/// From the point of view of the unit that declares the facility.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actual {
    Type(Type),
    Constant(Constant),
    Definition(Math),
    /// An `Adapter`: it has the parameter's own modes, and calls the operation that was given.
    Operation(ItemId),
}

impl Facility {
    pub fn actual(&self, parameter: ItemId) -> Option<&Actual> {
        self.arguments
            .iter()
            .find(|argument| argument.parameter == parameter)
            .map(|argument| &argument.value)
    }

    pub fn adapters(&self) -> impl Iterator<Item = ItemId> {
        self.arguments.iter().filter_map(|argument| match argument.value {
            Actual::Operation(adapter) => Some(adapter),
            _ => None,
        })
    }

    /// The concept, enhancements and realizations that it instantiates.
    pub fn units(&self) -> impl Iterator<Item = UnitId> {
        self.parts.iter().flat_map(FacilityPart::units)
    }
}

impl FacilityPart {
    pub fn units(&self) -> impl Iterator<Item = UnitId> + use<> {
        std::iter::once(self.specification).chain(self.realization.unit())
    }
}

impl Realization {
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Realization::Unit(unit) => Some(unit),
            Realization::BuiltIn | Realization::External(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The contract knows them as locals, with the result after them.
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    pub contract: Contract,
    pub primitive: Option<Primitive>,
    /// A local operation that is passed to a facility: like an exported one, it takes and gives
    /// back values that meet their conventions.
    pub is_passed: bool,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub mode: Mode,
    pub name: Name,
    pub ty: Type,
    pub site: Site,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contract {
    /// Shared variables that are not listed are restored.
    pub affects: Vec<Affected>,
    pub requires: Assertion,
    pub ensures: Assertion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affected {
    pub mode: Mode,
    pub variable: Member,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Updates,
    Replaces,
    Alters,
    Clears,
    Restores,
    Preserves,
    Evaluates,
}

impl Mode {
    /// Whether the caller's variable may come back with another abstract value.
    pub fn writes(self) -> bool {
        matches!(self, Mode::Updates | Mode::Replaces | Mode::Alters | Mode::Clears)
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Mode::Updates => "updates",
            Mode::Replaces => "replaces",
            Mode::Alters => "alters",
            Mode::Clears => "clears",
            Mode::Restores => "restores",
            Mode::Preserves => "preserves",
            Mode::Evaluates => "evaluates",
        }
    }
}
