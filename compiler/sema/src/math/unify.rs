//! Comparing types by shape, and solving for the ones that are not written.

use resolvent_core::*;
use resolvent_syntax::ast::ExprId;

use super::Checker;
use crate::diagnostic::Code;
use crate::lower::Lower;

impl Checker<'_, '_> {
    pub fn fresh(&mut self) -> MathType {
        self.solutions.push(None);
        MathType::Unsolved(self.solutions.len() as u32 - 1)
    }

    pub(super) fn resolve<'t>(&'t self, ty: &'t MathType) -> &'t MathType {
        resolved(ty, &self.solutions)
    }

    /// The outermost constructor of `ty`, with every subtype taken as the whole.
    pub fn shape(&self, ty: &MathType) -> MathType {
        match self.resolve(ty) {
            MathType::Natural | MathType::Range(_) => MathType::Integer,
            MathType::FiniteSet(member) => MathType::Powerset(member.clone()),
            MathType::Unguarded(ty) => self.shape(ty),
            MathType::Program(ty) if let Some(model) = self.cx.program().model_of(ty) => {
                self.shape(&model)
            }
            ty => ty.clone(),
        }
    }

    /// Makes the two types agree, or leaves everything as it was.
    pub(super) fn unify(&mut self, left: &MathType, right: &MathType) -> bool {
        self.attempt(|checker| checker.unify_parts(left, right))
    }

    /// Keeps what `trial` solved only if it succeeds.
    pub(super) fn attempt(&mut self, trial: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.solutions.clone();
        let succeeded = trial(self);
        if !succeeded {
            self.solutions[..before.len()].clone_from_slice(&before);
        }
        succeeded
    }

    /// A function says which values a type variable stands for better than any one value does.
    pub(super) fn fix_domain(&mut self, parameter: &MathType, argument: &MathType) {
        if let (MathType::Function(wanted, _), MathType::Function(given, _)) =
            (parameter, self.shape(argument))
        {
            for (wanted, given) in wanted.iter().zip(&*given) {
                if let MathType::Unsolved(index) = *self.resolve(wanted)
                    && self.unify(wanted, given)
                {
                    self.fixed.push(index);
                }
            }
        }
    }

    /// Keeps the type variables of `ty` that are solved from being widened any more.
    pub(super) fn fix(&mut self, ty: &MathType) {
        match *ty {
            MathType::Unsolved(index) => {
                self.fixed.extend(self.solutions[index as usize].is_some().then_some(index))
            }
            _ => ty.parts().into_iter().for_each(|part| self.fix(part)),
        }
    }

    pub(super) fn unify_parts(&mut self, left: &MathType, right: &MathType) -> bool {
        let agree = self.unify_shapes(left, right);
        // A type variable that meets two parts of one type stands for the whole.
        for (side, other) in [(left, right), (right, left)] {
            if let MathType::Unsolved(index) = *side
                && agree
                && !self.fixed.contains(&index)
                && let Some(solution) = &self.solutions[index as usize]
            {
                self.solutions[index as usize] = Some(self.join(solution, other));
            }
        }
        agree
    }

    /// A type that holds the values of two types of one shape.
    fn join(&self, first: &MathType, second: &MathType) -> MathType {
        match (self.resolve(first), self.resolve(second)) {
            (same, other) if same == other => first.clone(),
            (
                MathType::Natural
                | MathType::Range(_)
                | MathType::Program(Type::Scalar(
                    Scalar::Integer | Scalar::Unbounded | Scalar::Character,
                )),
                _,
            ) => MathType::Integer,
            (MathType::String(first), MathType::String(second)) => {
                MathType::String(self.join(first, second).into())
            }
            (MathType::FiniteSet(first), MathType::FiniteSet(second)) => {
                MathType::FiniteSet(self.join(first, second).into())
            }
            _ => first.clone(),
        }
    }

    fn unify_shapes(&mut self, left: &MathType, right: &MathType) -> bool {
        match (self.resolve(left).clone(), self.resolve(right).clone()) {
            (left, right) if left == right => return true,
            (MathType::Unsolved(index), other) | (other, MathType::Unsolved(index)) => {
                let occurs = self.occurs(index, &other);
                self.solutions[index as usize] = (!occurs).then_some(other);
                return !occurs;
            }
            _ => {}
        }
        let (left, right) = (self.shape(left), self.shape(right));
        let is_alike = match (&left, &right) {
            (MathType::Record(first), MathType::Record(second)) => {
                first.iter().map(|field| field.0).eq(second.iter().map(|field| field.0))
            }
            (MathType::Inductive(first, _), MathType::Inductive(second, _)) => first == second,
            _ if left.parts().is_empty() => left == right,
            _ => {
                std::mem::discriminant(&left) == std::mem::discriminant(&right)
                    && left.parts().len() == right.parts().len()
            }
        };
        is_alike
            && left
                .parts()
                .into_iter()
                .zip(right.parts())
                .all(|(left, right)| self.unify_parts(left, right))
    }

    fn occurs(&self, index: u32, ty: &MathType) -> bool {
        let ty = self.resolve(ty);
        *ty == MathType::Unsolved(index)
            || ty.parts().into_iter().any(|part| self.occurs(index, part))
    }

    /// `ty` with its solutions put in. What nothing constrains does not matter, and is taken as
    /// `Z`.
    pub fn solved(&self, ty: &MathType) -> MathType {
        ty.map(&mut |ty| match ty {
            MathType::Unsolved(index) => Some(
                self.solutions[*index as usize]
                    .as_ref()
                    .map_or(MathType::Integer, |ty| self.solved(ty)),
            ),
            _ => None,
        })
    }

    pub(super) fn settle_tuples(&mut self, written: ExprId) -> Lower<()> {
        while let Some((ty, parts)) = self.tuples.pop() {
            let record = match self.shape(&ty) {
                MathType::Record(fields) if fields.len() == parts.len() => {
                    MathType::Record(fields.iter().map(|field| field.0).zip(parts).collect())
                }
                _ => super::types::product(parts),
            };
            if !self.unify(&ty, &record) {
                let message = format!(
                    "a tuple of type {} stands here where {} is needed",
                    self.describe(&record),
                    self.describe(&ty)
                );
                return Err(self.cx.error(Code::TypeMismatch, self.cx.span(written), message));
            }
        }
        Ok(())
    }

    pub(super) fn describe(&self, ty: &MathType) -> String {
        format!("`{}`", self.cx.math_type_name(ty, &self.type_variables, &self.solutions))
    }
}

/// `ty`, or what it has been solved as.
pub(crate) fn resolved<'t>(ty: &'t MathType, solutions: &'t [Option<MathType>]) -> &'t MathType {
    match ty {
        MathType::Unsolved(index) if let Some(solution) = &solutions[*index as usize] => {
            resolved(solution, solutions)
        }
        _ => ty,
    }
}
