//! Sums and concatenations over the values of a variable.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId};

use super::binders::Scope;
use super::{Checker, Typed, join};
use crate::diagnostic::Code;
use crate::lower::Lower;

impl Checker<'_, '_> {
    pub(super) fn iterated(
        &mut self,
        binder: ast::Binder,
        scope: Scope,
        body: ExprId,
        expr: ExprId,
    ) -> Lower<Typed> {
        let (op, ty, neutral) = match binder {
            ast::Binder::Sum => (MathOp::SumRange, MathType::Integer, Math::Integer(0.into())),
            _ => {
                let entry = self.fresh();
                let empty = Math::Op(MathOp::EmptyString, vec![entry.clone()], Vec::new());
                (MathOp::ConcatenateRange, MathType::String(entry.into()), empty)
            }
        };
        let mut term = self.expect(body, &ty)?;
        let (name, domain) = scope.variables[0].clone();
        let mut conditions = scope.condition.clone().map(conjuncts).unwrap_or_default();
        let mut bounds = take_bounds(&mut conditions, scope.first, &domain);
        if domain == MathType::Program(Type::INTEGER) {
            bounds = bounds
                .map(|(lower, upper)| (self.cut(lower, Side::Lower), self.cut(upper, Side::Upper)));
        }
        if bounds.as_ref().is_some_and(|(lower, _)| may_leave(&domain, lower)) {
            conditions.push(Math::Bound(scope.first).is_of_type(domain));
        }
        if let Some(kept) = join(MathOp::And, conditions) {
            term = Math::op(MathOp::IfThenElse, [kept, term, neutral]);
        }
        match bounds {
            Some((lower, upper)) => {
                let terms =
                    Math::Bind(Binder::Lambda, vec![(name, MathType::Integer)], term.into());
                Ok((Math::op(op, [lower, upper, terms]), ty))
            }
            None if binder == ast::Binder::Sum => Ok((scope.bind(Binder::Sum, term), ty)),
            None => {
                let message =
                    "a concatenation needs a range of integers, as in `where 1 <= i <= n`";
                Err(self.cx.error(Code::TypeMismatch, self.cx.span(expr), message))
            }
        }
    }

    /// A bound that lets in only `Integer`s. That is easier to reason about than a test of each
    /// number.
    fn cut(&self, bound: Math, side: Side) -> Math {
        if self.is_cut(&bound, side) {
            return bound;
        }
        let zero = Math::Integer(0.into());
        let (is_inward, end) = match side {
            Side::Lower => (Math::op(MathOp::LessEqual, [zero, bound.clone()]), i64::MIN),
            Side::Upper => (Math::op(MathOp::LessEqual, [bound.clone(), zero]), i64::MAX),
        };
        let fits = Math::op(MathOp::FitsInteger, [bound.clone()]);
        let stays = Math::op(MathOp::Or, [fits, is_inward]);
        Math::op(MathOp::IfThenElse, [stays, bound, Math::Integer(end.into())])
    }

    /// Whether `bound` is plainly an `Integer`, or lies inward of one.
    fn is_cut(&self, bound: &Math, side: Side) -> bool {
        let integer = MathType::Program(Type::INTEGER);
        match bound {
            Math::Integer(Numeral(value)) => i64::try_from(value).is_ok(),
            Math::Bound(index) => self.bound[*index as usize].1 == integer,
            Math::Variable(Root::Local(local), _) => {
                self.names.locals.get(local.index()).is_some_and(|local| local.ty == integer)
            }
            Math::Op(op, _, operands) if *op == side.inward() => {
                matches!(&operands[1], Math::Integer(Numeral(step)) if *step >= IBig::ZERO)
                    && self.is_cut(&operands[0], side)
            }
            _ => false,
        }
    }
}

fn conjuncts(math: Math) -> Vec<Math> {
    match math {
        Math::Op(MathOp::And, _, parts) => parts.into_iter().flat_map(conjuncts).collect(),
        _ => vec![math],
    }
}

/// Whether a range that starts at `lower` needs a test that its numbers are in `domain`.
fn may_leave(domain: &MathType, lower: &Math) -> bool {
    match domain {
        MathType::Integer | MathType::Program(Type::INTEGER | Type::UNBOUNDED) => false,
        MathType::Natural => {
            !matches!(lower, Math::Integer(Numeral(value)) if *value >= IBig::ZERO)
        }
        _ => true,
    }
}

/// Takes the least and the greatest value of `variable` out of `conditions`, if they give both.
fn take_bounds(
    conditions: &mut Vec<Math>,
    variable: u32,
    domain: &MathType,
) -> Option<(Math, Math)> {
    let mut rest = conditions.clone();
    let upper = take_bound(&mut rest, variable, Side::Upper)?;
    let lower = take_bound(&mut rest, variable, Side::Lower)
        .or_else(|| (*domain == MathType::Natural).then(|| Math::Integer(0.into())))?;
    *conditions = rest;
    Some((lower, upper))
}

#[derive(Clone, Copy)]
enum Side {
    Lower,
    Upper,
}

impl Side {
    fn inward(self) -> MathOp {
        match self {
            Side::Lower => MathOp::Add,
            Side::Upper => MathOp::Subtract,
        }
    }
}

fn take_bound(conditions: &mut Vec<Math>, variable: u32, side: Side) -> Option<Math> {
    // A bound with a binder of its own would have to be renumbered outside this one.
    let is_inner = |part: &Math| matches!(part, Math::Bound(index) if *index >= variable);
    let (index, bound) = conditions.iter().enumerate().find_map(|(index, condition)| {
        let Math::Op(op @ (MathOp::Less | MathOp::LessEqual), _, operands) = condition else {
            return None;
        };
        let (bound, bounded) = match side {
            Side::Lower => (&operands[0], &operands[1]),
            Side::Upper => (&operands[1], &operands[0]),
        };
        (*bounded == Math::Bound(variable) && !bound.any(is_inner)).then(|| match op {
            MathOp::Less => {
                (index, Math::op(side.inward(), [bound.clone(), Math::Integer(1.into())]))
            }
            _ => (index, bound.clone()),
        })
    })?;
    conditions.remove(index);
    Some(bound)
}
