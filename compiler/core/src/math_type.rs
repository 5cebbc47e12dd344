//! Mathematical types.

use std::sync::Arc;

use crate::{ItemId, Math, Member, Name, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MathType {
    Boolean,
    Integer,
    Natural,
    /// The integers from one constant to another.
    Range(Arc<(Math, Math)>),
    /// The models of the values of a program type.
    Program(Type),
    /// A type variable of the definition or theorem at hand.
    Variable(u32),
    /// A type that a definition with no body introduces; the item is its `Signature`.
    Opaque(Member),
    /// An inductive type at these types; the item is its `Constructors`.
    Inductive(ItemId, Arc<[MathType]>),
    String(Arc<MathType>),
    FiniteSet(Arc<MathType>),
    Powerset(Arc<MathType>),
    Multiset(Arc<MathType>),
    Function(Arc<[MathType]>, Arc<MathType>),
    Record(Arc<[(Name, MathType)]>),
    /// Every value of the shape of this type, for a variable whose range is a set.
    Unguarded(Arc<MathType>),
    /// Exists only while an assertion is being checked.
    Unsolved(u32),
}

impl MathType {
    /// Rebuilds the type; `change` gives the replacement of a part, or `None` to look inside it.
    pub fn map(&self, change: &mut impl FnMut(&MathType) -> Option<MathType>) -> MathType {
        if let Some(changed) = change(self) {
            return changed;
        }
        match self {
            MathType::String(entry) => MathType::String(entry.map(change).into()),
            MathType::FiniteSet(member) => MathType::FiniteSet(member.map(change).into()),
            MathType::Powerset(member) => MathType::Powerset(member.map(change).into()),
            MathType::Multiset(member) => MathType::Multiset(member.map(change).into()),
            MathType::Unguarded(ty) => MathType::Unguarded(ty.map(change).into()),
            MathType::Inductive(id, arguments) => {
                MathType::Inductive(*id, arguments.iter().map(|ty| ty.map(change)).collect())
            }
            MathType::Function(parameters, result) => MathType::Function(
                parameters.iter().map(|ty| ty.map(change)).collect(),
                result.map(change).into(),
            ),
            MathType::Record(fields) => {
                MathType::Record(fields.iter().map(|(name, ty)| (*name, ty.map(change))).collect())
            }
            _ => self.clone(),
        }
    }

    /// The type of a bound variable's values. `Unguarded` must stay on the binder: as a type
    /// argument, it would be all of a type in a generic proof, and more than that in an instance.
    pub fn of_values(&self) -> &MathType {
        match self {
            MathType::Unguarded(ty) => ty,
            _ => self,
        }
    }

    /// The types that this one is built from.
    pub fn parts(&self) -> Vec<&MathType> {
        match self {
            MathType::String(part)
            | MathType::FiniteSet(part)
            | MathType::Powerset(part)
            | MathType::Unguarded(part)
            | MathType::Multiset(part) => {
                vec![part]
            }
            MathType::Function(parameters, result) => {
                parameters.iter().chain([&**result]).collect()
            }
            MathType::Record(fields) => fields.iter().map(|(_, ty)| ty).collect(),
            MathType::Inductive(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().into_iter().map(MathType::size).sum::<usize>()
    }

    pub fn any(&self, test: &mut impl FnMut(&MathType) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    /// Whether it is a function that is defined on every value of its parameters' shapes, as far as
    /// the unit or definition that writes this type can tell.
    pub fn is_total_function(&self) -> bool {
        let narrows = &mut |part: &MathType| match part {
            MathType::Boolean | MathType::Integer | MathType::Variable(_) | MathType::Opaque(_) => {
                false
            }
            MathType::String(_)
            | MathType::Powerset(_)
            | MathType::Multiset(_)
            | MathType::Record(_) => false,
            MathType::Program(ty) => !matches!(ty, Type::Parameter(_)),
            _ => true,
        };
        let MathType::Function(parameters, _) = self else { return false };
        !parameters.iter().any(|ty| ty.any(narrows))
    }

    /// Puts `types` for the type variables.
    pub fn instantiate(&self, types: &[MathType]) -> MathType {
        if types.is_empty() {
            return self.clone();
        }
        self.map(&mut |ty| match ty {
            MathType::Variable(index) => Some(types[*index as usize].clone()),
            _ => None,
        })
    }
}
