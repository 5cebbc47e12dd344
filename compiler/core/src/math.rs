//! Assertions, with every name resolved and every overload chosen.

pub use dashu_int::IBig;

use crate::{ItemId, MathType, Member, Name, Numeral, Root, Site, Type};

/// A conjunction, split where the source has `and` at the top.
pub type Assertion = Vec<Clause>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub math: Math,
    /// It follows `which_entails`, so the clauses before it must imply it.
    pub is_entailed: bool,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    Boolean(bool),
    Integer(Numeral),
    Variable(Root, Moment),
    /// Counted from the outermost binder.
    Bound(u32),
    /// A definition or definition parameter as a value, at these types; the item is its
    /// `Signature`.
    Defined(Member, Vec<MathType>),
    /// The types are those of the operator's own type variables.
    Op(MathOp, Vec<MathType>, Vec<Math>),
    Apply(Box<Math>, Vec<Math>),
    Field(Box<Math>, u32),
    Record(MathType, Vec<Math>),
    Bind(Binder, Vec<(Name, MathType)>, Box<Math>),
    /// Binds the next variables to these values.
    Let(Vec<Math>, Box<Math>),
    /// A function of this type with all that it does outside its domain forgotten, so that it can
    /// be compared with others.
    Restrict(MathType, Box<Math>),
    /// What a list of cases gives when none applies: some function of the variables in it.
    Unspecified(Site, MathType, Vec<Math>),
    IsInitial(Type, Box<Math>),
    /// `Conc.x` outside a correspondence, for a value of this `Representation`.
    Abstract(ItemId, Moment, Box<Math>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    Now,
    /// Under `#`.
    Old,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binder {
    ForAll,
    Exists,
    Lambda,
    SetOf,
    /// The sum of the body over all values of the variable.
    Sum,
}

/// The operators that the logic has built in; its `Op` gives their meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MathOp {
    Not,
    And,
    Or,
    Implies,
    Equal,
    IfThenElse,
    Add,
    Subtract,
    Negate,
    Multiply,
    Divide,
    Remainder,
    Modulo,
    Power,
    Absolute,
    Less,
    LessEqual,
    SumRange,
    /// The number is a value of the program type `Integer`.
    FitsInteger,
    /// The operand is a value of the one type given.
    IsOfType,
    EmptyString,
    UnitString,
    Concatenate,
    Length,
    ElementAt,
    /// `ElementAt`, where the position is known to be in the string.
    EntryAt,
    DeString,
    Reverse,
    Part,
    Occurrences,
    ConcatenateRange,
    IsSubstring,
    IsPermutation,
    IsUniversallyRelated,
    IsConformal,
    Entries,
    EmptySet,
    Singleton,
    Union,
    Intersection,
    Without,
    IsIn,
    IsSubset,
    IsFinite,
    Cardinality,
    MultisetOf,
    MultisetSum,
    MultisetWithout,
    Multiplicity,
    MultisetSize,
    /// This and the next three carry the inductive type, and count constructors and fields from 0.
    Construct(u32),
    IsConstructor(u32),
    Select(u32, u32),
    /// `Select`, where the constructor is known to be the right one.
    Unpack(u32, u32),
    Size,
}

impl Math {
    pub fn op(op: MathOp, operands: impl Into<Vec<Math>>) -> Math {
        Math::Op(op, Vec::new(), operands.into())
    }

    pub fn is_of_type(self, ty: MathType) -> Math {
        Math::Op(MathOp::IsOfType, vec![ty], vec![self])
    }

    /// Visits this expression, and then everything inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Math)) {
        visit(self);
        let (first, rest): (Option<&Math>, &[Math]) = match self {
            Math::Boolean(_)
            | Math::Integer(_)
            | Math::Variable(..)
            | Math::Bound(_)
            | Math::Defined(..) => return,
            Math::Op(_, _, parts) | Math::Record(_, parts) | Math::Unspecified(_, _, parts) => {
                (None, parts)
            }
            Math::Apply(inner, parts) | Math::Let(parts, inner) => (Some(inner), parts),
            Math::Field(inner, _)
            | Math::Bind(_, _, inner)
            | Math::Restrict(_, inner)
            | Math::IsInitial(_, inner)
            | Math::Abstract(_, _, inner) => (Some(inner), &[]),
        };
        first.into_iter().chain(rest).for_each(|part| part.walk(visit));
    }

    /// The types that this node itself carries.
    pub fn types(&self) -> Vec<&MathType> {
        match self {
            Math::Defined(_, types) | Math::Op(_, types, _) => types.iter().collect(),
            Math::Record(ty, _) | Math::Restrict(ty, _) | Math::Unspecified(_, ty, _) => vec![ty],
            Math::Bind(_, variables, _) => variables.iter().map(|(_, ty)| ty).collect(),
            _ => Vec::new(),
        }
    }

    /// Like [`Math::walk`], but `visit` may change a node before its parts are visited.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Math)) {
        visit(self);
        let (first, rest): (Option<&mut Math>, &mut [Math]) = match self {
            Math::Boolean(_)
            | Math::Integer(_)
            | Math::Variable(..)
            | Math::Bound(_)
            | Math::Defined(..) => return,
            Math::Op(_, _, parts) | Math::Record(_, parts) | Math::Unspecified(_, _, parts) => {
                (None, parts)
            }
            Math::Apply(inner, parts) | Math::Let(parts, inner) => (Some(inner), parts),
            Math::Field(inner, _)
            | Math::Bind(_, _, inner)
            | Math::Restrict(_, inner)
            | Math::IsInitial(_, inner)
            | Math::Abstract(_, _, inner) => (Some(inner), &mut []),
        };
        first.into_iter().chain(rest).for_each(|part| part.walk_mut(visit));
    }

    /// Replaces each type anywhere in the expression.
    pub fn map_types(&mut self, change: &mut impl FnMut(&MathType) -> MathType) {
        self.walk_mut(&mut |math| match math {
            Math::Defined(_, types) | Math::Op(_, types, _) => {
                types.iter_mut().for_each(|ty| *ty = change(ty))
            }
            Math::Record(ty, _) | Math::Restrict(ty, _) | Math::Unspecified(_, ty, _) => {
                *ty = change(ty)
            }
            Math::Bind(_, variables, _) => {
                variables.iter_mut().for_each(|(_, ty)| *ty = change(ty))
            }
            _ => {}
        });
    }

    pub fn any(&self, mut test: impl FnMut(&Math) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |math| found = found || test(math));
        found
    }

    pub fn mentions_shared_state(&self) -> bool {
        self.any(|math| matches!(math, Math::Variable(Root::Shared(_), _)))
    }
}
