//! The forms that bind variables: quantifiers, lambdas and set builders.

use resolvent_core::*;
use resolvent_syntax::ast::{self, BinaryOp, ExprId, ExprKind, MathVariable};
use resolvent_syntax::limits::REPEATED_NODES;

use super::operators::between;
use super::{Checker, Typed, is_kind, join};
use crate::diagnostic::Code;
use crate::lower::Lower;

/// The variables of one binder.
pub(super) struct Scope {
    /// The number of the first, as a `Math::Bound`.
    pub first: u32,
    /// A theorem's types are not among them, so there may be none.
    pub variables: Vec<(Name, MathType)>,
    /// What their ranges and `where` say of them.
    pub condition: Option<Math>,
}

impl Scope {
    pub fn bind(&self, binder: Binder, body: Math) -> Math {
        if self.variables.is_empty() {
            body
        } else {
            Math::Bind(binder, self.variables.clone(), Box::new(body))
        }
    }

    /// `body`, joined by `op` to any condition.
    fn restrict(&self, op: MathOp, body: Math) -> Math {
        match &self.condition {
            Some(condition) => Math::op(op, [condition.clone(), body]),
            None => body,
        }
    }

    fn exists_unique(&self, property: Math) -> Math {
        let count = self.variables.len() as u32;
        let mut of_other = property.clone();
        shift(&mut of_other, self.first, count);
        let same = (self.first..self.first + count)
            .map(|index| Math::op(MathOp::Equal, [Math::Bound(index + count), Math::Bound(index)]));
        let same = join(MathOp::And, same.collect()).unwrap_or(Math::Boolean(true));
        let only = self.bind(Binder::ForAll, Math::op(MathOp::Implies, [of_other, same]));
        self.bind(Binder::Exists, Math::op(MathOp::And, [property, only]))
    }
}

impl Checker<'_, '_> {
    pub(super) fn binder(
        &mut self,
        binder: ast::Binder,
        written: &[MathVariable],
        condition: Option<ExprId>,
        body: ExprId,
        expr: ExprId,
    ) -> Lower<Typed> {
        self.cx.check_distinct(written.iter().map(|variable| variable.name));
        let depth = self.bound.len();
        let result = self.bind(binder, written, expr).and_then(|mut conditions| {
            conditions.extend(condition.map(|it| self.expect(it, &MathType::Boolean)).transpose()?);
            let (variables, condition) =
                (self.bound[depth..].to_vec(), join(MathOp::And, conditions));
            self.bound_body(binder, Scope { first: depth as u32, variables, condition }, body, expr)
        });
        self.bound.truncate(depth);
        result
    }

    fn bound_body(
        &mut self,
        binder: ast::Binder,
        scope: Scope,
        body: ExprId,
        expr: ExprId,
    ) -> Lower<Typed> {
        use ast::Binder::*;
        let span = self.cx.span(expr);
        let mut restricted = |op| Ok(scope.restrict(op, self.expect(body, &MathType::Boolean)?));
        Ok(match binder {
            ForAll => (scope.bind(Binder::ForAll, restricted(MathOp::Implies)?), MathType::Boolean),
            Exists => (scope.bind(Binder::Exists, restricted(MathOp::And)?), MathType::Boolean),
            ExistsUnique => {
                let property = restricted(MathOp::And)?;
                let mut size = 0;
                property.walk(&mut |_| size += 1);
                if size > REPEATED_NODES {
                    let message =
                        "`There exists unique` repeats its body, and this one has grown too large";
                    return Err(self.cx.error(Code::PastLimit, span, message));
                }
                (scope.exists_unique(property), MathType::Boolean)
            }
            SetOf | Sum | Concatenation if scope.variables.len() != 1 => {
                return Err(self.cx.error(
                    Code::Unsupported,
                    span,
                    "this takes exactly one variable",
                ));
            }
            SetOf => {
                let ty = MathType::Powerset(scope.variables[0].1.of_values().clone().into());
                (scope.bind(Binder::SetOf, restricted(MathOp::And)?), ty)
            }
            Sum | Concatenation => self.iterated(binder, scope, body, expr)?,
            Lambda => {
                let (value, result) = self.value(body)?;
                let domain = scope.variables.iter().map(|(_, ty)| ty.clone()).collect();
                (scope.bind(Binder::Lambda, value), MathType::Function(domain, result.into()))
            }
        })
    }

    /// Brings the variables into scope, and gives the conditions that their ranges put on them.
    fn bind(
        &mut self,
        binder: ast::Binder,
        written: &[MathVariable],
        expr: ExprId,
    ) -> Lower<Vec<Math>> {
        let tree = self.cx.tree;
        let mut conditions = Vec::new();
        let is_declared_type = |variable: &MathVariable| {
            self.type_binders.contains(&expr) && is_kind(tree, variable.ty)
        };
        let values: Vec<_> =
            written.iter().filter(|variable| !is_declared_type(variable)).collect();
        // The variables hold their places, unnamed, while the ranges that they may not see are
        // read.
        let depth = self.bound.len();
        self.bound.extend(values.iter().map(|_| (Name::from(""), MathType::Integer)));
        let mut next = depth;
        for group in values.chunk_by(|one, other| one.ty == other.ty) {
            let mut named = Vec::new();
            for (index, variable) in (next..).zip(group) {
                let (ty, condition) = match binder {
                    ast::Binder::Lambda => (self.math_type(variable.ty)?, None),
                    _ => self.range_of(Math::Bound(index as u32), variable.ty)?,
                };
                named.push((variable.name.name, ty));
                conditions.extend(condition);
            }
            self.bound.splice(next..next + group.len(), named);
            next += group.len();
        }
        Ok(conditions)
    }

    /// The type of a variable that is declared over `range`, and what else that says of it.
    fn range_of(&mut self, variable: Math, range: ExprId) -> Lower<(MathType, Option<Math>)> {
        Ok(match self.cx.tree[range].kind {
            ExprKind::Binary(BinaryOp::Range, _, lower, upper) => {
                let lower = self.expect(lower, &MathType::Integer)?;
                let upper = self.expect(upper, &MathType::Integer)?;
                (MathType::Integer, Some(between(lower, variable, upper)))
            }
            _ if self.is_value(range)? => {
                let member = self.fresh();
                let set = self.expect(range, &MathType::Powerset(member.clone().into()))?;
                let ty = MathType::Unguarded(self.widened(&member).into());
                (ty, Some(Math::op(MathOp::IsIn, [variable, set])))
            }
            _ => (self.math_type(range)?, None),
        })
    }

    /// The whole type of which `ty` is a part. An inferred type need not hold every value at hand.
    fn widened(&self, ty: &MathType) -> MathType {
        let shape = self.shape(ty);
        let mut is_top = true;
        shape.map(&mut |part| (!std::mem::take(&mut is_top)).then(|| self.widened(part)))
    }
}

/// Moves the variables from `first` on by `count` places, as when `count` more are bound before
/// them.
fn shift(math: &mut Math, first: u32, count: u32) {
    math.walk_mut(&mut |math| match math {
        Math::Bound(index) if *index >= first => *index += count,
        _ => {}
    });
}
