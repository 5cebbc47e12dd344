//! Program types, and the constant expressions that bound arrays and instantiate facilities.

use std::sync::Arc;

use crate::{ItemId, MathType, Member, Name, Numeral, Primitive};

/// Two types are the same type exactly when they are equal here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Scalar(Scalar),
    Parameter(ItemId),
    /// A concept's type from outside; the item is a `Family`.
    Family(Member),
    /// A concept's type inside its realization; the item is a `Representation`. A place of this
    /// type may be used as one of the type that represents it, which has the same layout.
    Represented(ItemId),
    Record(Arc<Record>),
    Array(Arc<Array>),
    /// Of an `Aux_Var`, which exists only in proofs. It surely has a value, and holds no
    /// `Represented` type.
    Auxiliary(Arc<MathType>),
}

/// The built-in types that have a `Replica`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// Starts at 0.
    Integer,
    /// The `Integer` of `UnboundedIntegerFacility`, which never overflows; starts at 0.
    Unbounded,
    /// Starts at true.
    Boolean,
    /// A Unicode scalar value; starts at 0.
    Character,
    /// `Char_Str`; starts empty.
    Text,
    /// A handle on a file; starts as none.
    InputFile,
    OutputFile,
    /// How an `Input_Stream` or an `Output_Stream` is stored. No source has this type, and it alone
    /// has no `Replica`.
    Stream,
}

impl Scalar {
    pub fn name(self) -> &'static str {
        match self {
            Scalar::Integer | Scalar::Unbounded => "Integer",
            Scalar::Boolean => "Boolean",
            Scalar::Character => "Character",
            Scalar::Text => "Char_Str",
            Scalar::InputFile => "Seq_Input",
            Scalar::OutputFile => "Seq_Output",
            Scalar::Stream => "Stream",
        }
    }
}

impl Type {
    pub const INTEGER: Type = Type::Scalar(Scalar::Integer);
    pub const UNBOUNDED: Type = Type::Scalar(Scalar::Unbounded);
    pub const BOOLEAN: Type = Type::Scalar(Scalar::Boolean);

    /// The type that assertions see a variable of this type as having.
    pub fn in_assertions(&self) -> MathType {
        match self {
            Type::Auxiliary(ty) => (**ty).clone(),
            _ => MathType::Program(self.clone()),
        }
    }
}

/// Which written `Record` or `Array` a type comes from: the `index`th in its declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeOrigin {
    pub declaration: Member,
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub origin: TypeOrigin,
    pub fields: Vec<(Name, Type)>,
}

/// Also the type of a `Static_Array_Template` facility.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    pub origin: TypeOrigin,
    pub lower: Constant,
    pub upper: Constant,
    pub entry: Type,
}

/// An expression of a scalar type whose value is fixed for each instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Literal(Literal),
    Parameter(ItemId),
    /// A built-in function that does no input or output. `operation` holds its contract.
    Apply {
        primitive: Primitive,
        operation: ItemId,
        arguments: Vec<Constant>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// It fits in the type that it is a literal of.
    Integer(Numeral),
    Boolean(bool),
    Character(char),
    Text(String),
}
