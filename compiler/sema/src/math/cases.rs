//! A choice among values: `if`, and `{{a if c; b otherwise;}}`.

use resolvent_core::*;
use resolvent_syntax::ast::ExprId;

use super::{Checker, Typed};
use crate::lower::{Lower, each};

impl Checker<'_, '_> {
    pub(super) fn cases(
        &mut self,
        arms: &[(ExprId, ExprId)],
        otherwise: Option<ExprId>,
        expr: ExprId,
    ) -> Lower<Typed> {
        let ty = self.fresh();
        let arms = each(arms.iter().map(|&(condition, value)| {
            let (condition, value) =
                (self.expect(condition, &MathType::Boolean), self.expect(value, &ty));
            Ok((condition?, value?))
        }))?;
        let last = match (otherwise, &arms[..]) {
            (Some(value), _) => self.expect(value, &ty)?,
            (None, [(condition, value)]) if self.shape(&ty) == MathType::Boolean => {
                return Ok((Math::op(MathOp::Implies, [condition.clone(), value.clone()]), ty));
            }
            (None, _) => {
                let variables = self.free_variables(&arms);
                Math::Unspecified(self.cx.site(self.cx.span(expr)), ty.clone(), variables)
            }
        };
        let choose = |rest, (test, value)| Math::op(MathOp::IfThenElse, [test, value, rest]);
        Ok((arms.into_iter().rfold(last, choose), ty))
    }

    fn free_variables(&self, arms: &[(Math, Math)]) -> Vec<Math> {
        let mut variables = Vec::new();
        for part in arms.iter().flat_map(|(condition, value)| [condition, value]) {
            part.walk(&mut |math| {
                let is_free = match math {
                    Math::Bound(index) => (*index as usize) < self.bound.len(),
                    _ => matches!(math, Math::Variable(..)),
                };
                if is_free && !variables.contains(math) {
                    variables.push(math.clone());
                }
            });
        }
        variables
    }
}
