//! The `owns` clause of a representation.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, ExprId};

use super::{Lower, Lowering};
use crate::diagnostic::Code;
use crate::math::{Checker, Names, Visible};

impl Lowering<'_> {
    pub(super) fn ownership(
        &mut self,
        (members, pool): (ExprId, ExprId),
        exemplar: &[Visible],
    ) -> Lower<Ownership> {
        let (span, pool) = (self.span(pool), self.affected(Mode::Updates, pool)?.variable);
        let ty = match self.program().variable(pool.item) {
            Variable::Abstract(ty) => self.program().math_type_through(pool.facility, ty),
            Variable::Concrete(declared) => declared.ty.in_assertions(),
        };
        if !matches!(ty, MathType::FiniteSet(_) | MathType::Powerset(_)) {
            let message = format!("`{pool}` is not a set, so it has no members to own");
            return Err(self.error(Code::TypeMismatch, span, message));
        }
        let mut checker = Checker::new(self, Names { locals: exemplar, ..Names::CLOSED });
        let math = checker.expect(members, &ty)?;
        Ok(Ownership { members: checker.clause_of(math, members)?, pool })
    }

    /// Ownership is accounted for by parameter, so an owner inside another value would be missed.
    pub(super) fn check_is_no_owner(&mut self, part: &Type, span: Span) -> Lower<()> {
        let Type::Represented(id) = part else { return Ok(()) };
        let owns = |item: &ast::Item| match item {
            ast::Item::Type(declared) => declared.name.name == id.name && declared.owns.is_some(),
            _ => false,
        };
        if !self.unit.items.iter().any(owns) {
            return Ok(());
        }
        let message = format!(
            "`{}` has an `owns` clause, so in its own realization no other type can hold it",
            id.name
        );
        Err(self.error(Code::Unsupported, span, message))
    }
}

pub(super) fn lies_in_pool(Ownership { members, pool }: &Ownership) -> Clause {
    let pool = Math::Variable(Root::Shared(*pool), Moment::Now);
    Clause { math: Math::op(MathOp::IsSubset, [members.math.clone(), pool]), ..*members }
}
