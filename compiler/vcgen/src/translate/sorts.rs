//! The sort of each type.

use resolvent_core::*;
use resolvent_logic::{Sort, SortKind};

use super::Translator;

impl Translator<'_> {
    pub fn sort_of(&mut self, ty: &Type) -> Sort {
        match ty {
            Type::Scalar(Scalar::Integer) => Sort::INTEGER,
            Type::Scalar(Scalar::Boolean) => Sort::BOOLEAN,
            _ => self.sort(&MathType::Program(ty.clone())),
        }
    }

    pub fn sort(&mut self, ty: &MathType) -> Sort {
        if let Some(&sort) = self.sorts.get(ty) {
            return sort;
        }
        if let MathType::String(entry)
        | MathType::FiniteSet(entry)
        | MathType::Powerset(entry)
        | MathType::Multiset(entry) = ty
        {
            self.entry_types.insert(self.erased(entry));
        }
        let variable = |name: String| SortKind::Variable { id: self.sorts.len() as u32, name };
        let kind = match ty {
            MathType::Boolean => SortKind::Boolean,
            MathType::Integer | MathType::Natural | MathType::Range(_) => SortKind::Integer,
            MathType::Program(program_type) => match self.program.model_of(program_type) {
                Some(model) => {
                    let sort = self.sort(&model);
                    self.terms().kind(sort).clone()
                }
                None => variable(self.program.type_name(program_type)),
            },
            MathType::Variable(index) => variable(self.type_variables[*index as usize].to_string()),
            MathType::Unguarded(ty) => {
                let sort = self.sort(ty);
                self.terms().kind(sort).clone()
            }
            MathType::Opaque(member) => variable(member.to_string()),
            MathType::String(entry) => SortKind::String(self.sort(entry)),
            MathType::FiniteSet(member) | MathType::Powerset(member) => {
                SortKind::Set(self.sort(member))
            }
            MathType::Multiset(member) => SortKind::Multiset(self.sort(member)),
            MathType::Function(parameters, result) => SortKind::Function(
                parameters.iter().map(|ty| self.sort(ty)).collect(),
                self.sort(result),
            ),
            MathType::Record(fields) => SortKind::Record(
                fields.iter().map(|(name, ty)| (name.to_string(), self.sort(ty))).collect(),
            ),
            MathType::Inductive(id, arguments) => self.inductive_kind(*id, arguments),
            MathType::Unsolved(_) => unreachable!("checking solves every type"),
        };
        let sort = self.terms().sort(kind);
        self.sorts.insert(ty.clone(), sort);
        if let MathType::Inductive(id, arguments) = ty {
            self.define_constructors(sort, *id, arguments);
        }
        sort
    }

    /// The type with the sort of `ty` and no guard.
    pub(super) fn erased(&self, ty: &MathType) -> MathType {
        ty.map(&mut |ty| match ty {
            MathType::Natural | MathType::Range(_) => Some(MathType::Integer),
            MathType::FiniteSet(member) => Some(MathType::Powerset(self.erased(member).into())),
            MathType::Program(Type::Parameter(parameter)) => self.erased_parameter(*parameter),
            MathType::Program(ty) => self.program.model_of(ty).map(|model| self.erased(&model)),
            MathType::Unguarded(ty) => Some(self.erased(ty)),
            _ => None,
        })
    }
}
