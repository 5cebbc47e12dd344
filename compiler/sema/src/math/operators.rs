//! Operators in assertions. The type of the first operand chooses among the built-in meanings;
//! where none fits, a user's definition of the operator may.

use resolvent_core::*;
use resolvent_syntax::ast::{BinaryOp, ExprId, Ident, Operator, UnaryOp};

use super::application::Operand;
use super::{Checker, Typed};
use crate::diagnostic::Code;
use crate::lower::Lower;

fn not(math: Math) -> Math {
    Math::op(MathOp::Not, [math])
}

impl Checker<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, written: ExprId, expr: ExprId) -> Lower<Typed> {
        let (operand, ty) = self.value(written)?;
        if self.leaves_open(Operator::Unary(op), &[&ty])
            && let Some(defined) = self.defined_operator(
                op.spelling(),
                vec![((operand.clone(), ty.clone()), written)],
                expr,
            )?
        {
            return Ok(defined);
        }
        match (self.built_in_unary(op, &ty), operand) {
            (Some((MathOp::Negate, result)), Math::Integer(Numeral(value))) => {
                Ok((Math::Integer(Numeral(-value)), result))
            }
            (Some((op, result)), operand) => Ok((Math::op(op, [operand]), result)),
            (None, _) => {
                let message = format!(
                    "`{}` does not apply to a value of type {}",
                    op.spelling(),
                    self.describe(&ty)
                );
                let hint =
                    (op == UnaryOp::Not).then_some("`not` binds tightly: write `not (a = b)`");
                Err(self.cx.error_with(Code::TypeMismatch, self.cx.span(expr), message, hint))
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        operands: [Operand; 2],
        expr: ExprId,
    ) -> Lower<Typed> {
        let [((_, left), _), ((_, right), _)] = &operands;
        let Some((math_op, wanted, result)) = self.built_in_binary(op, left, right) else {
            return match op {
                BinaryOp::Range => self.range_set(operands),
                _ => Err(self.type_as_value(expr)),
            };
        };
        if !self.fit([left, right], &wanted) {
            if let Some(defined) = self.defined_operator(op.spelling(), operands.to_vec(), expr)? {
                return Ok(defined);
            }
            for (((_, ty), written), wanted) in operands.iter().zip(&wanted) {
                self.require(ty, wanted, *written)?;
            }
        }
        let operands = operands.map(|((math, _), _)| math);
        Ok((self.spelled_out(op, math_op, operands), result))
    }

    /// Whether a user's definition of `operator` can apply to operands of these types.
    pub fn leaves_open(&mut self, operator: Operator, types: &[&MathType]) -> bool {
        match (operator, types) {
            // Users may say for themselves what the size of a value of their own type is.
            (Operator::Unary(op), [ty]) => {
                matches!(self.shape(ty), MathType::Inductive(..))
                    || self.built_in_unary(op, ty).is_none()
            }
            (Operator::Binary(op), &[left, right]) => self
                .built_in_binary(op, left, right)
                .is_some_and(|(_, wanted, _)| !self.fit([left, right], &wanted)),
            _ => true,
        }
    }

    fn fit(&mut self, types: [&MathType; 2], wanted: &[MathType; 2]) -> bool {
        self.attempt(|checker| {
            types.iter().zip(wanted).all(|(ty, wanted)| checker.unify_parts(ty, wanted))
        })
    }

    /// The logic's operator, and the type of its result.
    fn built_in_unary(&mut self, op: UnaryOp, ty: &MathType) -> Option<(MathOp, MathType)> {
        Some(match (op, self.shape(ty)) {
            (UnaryOp::Angles, _) => (MathOp::UnitString, MathType::String(ty.clone().into())),
            (UnaryOp::Not, MathType::Boolean) => (MathOp::Not, MathType::Boolean),
            (UnaryOp::Negate, MathType::Integer) => (MathOp::Negate, MathType::Integer),
            (UnaryOp::Bars, MathType::Integer) => (MathOp::Absolute, MathType::Integer),
            (UnaryOp::DoubleBars, MathType::String(_)) => return None,
            (UnaryOp::Bars | UnaryOp::DoubleBars, shape) => (size(&shape)?, MathType::Integer),
            _ => return None,
        })
    }

    /// The logic's operator, the types of its operands, and the type of its result. `..` and `->`
    /// are no operators of the logic.
    fn built_in_binary(
        &mut self,
        op: BinaryOp,
        left_type: &MathType,
        right_type: &MathType,
    ) -> Option<(MathOp, [MathType; 2], MathType)> {
        use BinaryOp::*;
        let (any, first) = (self.fresh(), self.shape(left_type));
        let (boolean, integer) = (MathType::Boolean, MathType::Integer);
        let (string, set) =
            (MathType::String(any.clone().into()), MathType::Powerset(any.clone().into()));
        let is_multiset = |shape: &MathType| matches!(shape, MathType::Multiset(_));
        let multiset = MathType::Multiset(any.clone().into());

        let (math_op, wanted, result) = match op {
            Implies => (MathOp::Implies, [&boolean; 2], &boolean),
            Iff => (MathOp::Equal, [&boolean; 2], &boolean),
            And | WhichEntails => (MathOp::And, [&boolean; 2], &boolean),
            Or => (MathOp::Or, [&boolean; 2], &boolean),
            Equal | NotEqual => (MathOp::Equal, [&any; 2], &boolean),
            Less | Greater => (MathOp::Less, [&integer; 2], &boolean),
            LessEqual | GreaterEqual => (MathOp::LessEqual, [&integer; 2], &boolean),
            IsIn | IsNotIn if is_multiset(&self.shape(right_type)) => {
                (MathOp::Multiplicity, [&any, &multiset], &boolean)
            }
            IsIn | IsNotIn => (MathOp::IsIn, [&any, &set], &boolean),
            IsSubsetOf | IsNotSubsetOf | IsProperSubsetOf | IsNotProperSubsetOf => {
                (MathOp::IsSubset, [&set; 2], &boolean)
            }
            IsSubstringOf | IsNotSubstringOf => (MathOp::IsSubstring, [&string; 2], &boolean),
            IsPrefixOf | IsNotPrefixOf | IsSuffixOf | IsNotSuffixOf => {
                (MathOp::Equal, [&string; 2], &boolean)
            }
            Plus if is_multiset(&first) => (MathOp::MultisetSum, [&multiset; 2], &multiset),
            Minus | Without if is_multiset(&first) => {
                (MathOp::MultisetWithout, [&multiset; 2], &multiset)
            }
            Minus if matches!(first, MathType::Powerset(_)) => (MathOp::Without, [&set; 2], &set),
            Plus => (MathOp::Add, [&integer; 2], &integer),
            Minus => (MathOp::Subtract, [&integer; 2], &integer),
            Times if matches!(first, MathType::String(_)) => {
                (MathOp::Concatenate, [&string; 2], &string)
            }
            Times => (MathOp::Multiply, [&integer; 2], &integer),
            Divide => (MathOp::Divide, [&integer; 2], &integer),
            Mod => (MathOp::Modulo, [&integer; 2], &integer),
            Rem => (MathOp::Remainder, [&integer; 2], &integer),
            Power => (MathOp::Power, [&integer; 2], &integer),
            Concatenate => (MathOp::Concatenate, [&string; 2], &string),
            Union => (MathOp::Union, [&set; 2], &set),
            Intersection => (MathOp::Intersection, [&set; 2], &set),
            Without => (MathOp::Without, [&set; 2], &set),
            Range | Arrow => return None,
        };
        Some((math_op, wanted.map(MathType::clone), result.clone()))
    }

    /// `op` in terms of the logic's operator `math_op`.
    fn spelled_out(&self, op: BinaryOp, math_op: MathOp, [left, right]: [Math; 2]) -> Math {
        use BinaryOp::*;
        let math = match op {
            Greater | GreaterEqual => Math::op(math_op, [right, left]),
            IsProperSubsetOf | IsNotProperSubsetOf => {
                let differ = not(Math::op(MathOp::Equal, [left.clone(), right.clone()]));
                Math::op(MathOp::And, [Math::op(math_op, [left, right]), differ])
            }
            IsPrefixOf | IsNotPrefixOf | IsSuffixOf | IsNotSuffixOf => {
                let [part, whole] = [0, 1].map(|offset| self.next_bound(offset));
                let [length, end] =
                    [&part, &whole].map(|it| Math::op(MathOp::Length, [it.clone()]));
                let (from, to) = match op {
                    IsPrefixOf | IsNotPrefixOf => (Math::Integer(0.into()), length),
                    _ => (Math::op(MathOp::Subtract, [end.clone(), length]), end),
                };
                let same = Math::op(math_op, [part, Math::op(MathOp::Part, [from, to, whole])]);
                Math::Let(vec![left, right], Box::new(same))
            }
            _ if math_op == MathOp::Multiplicity => {
                Math::op(MathOp::Less, [Math::Integer(0.into()), Math::op(math_op, [left, right])])
            }
            _ => Math::op(math_op, [left, right]),
        };
        match op {
            NotEqual | IsNotIn | IsNotSubsetOf | IsNotProperSubsetOf | IsNotSubstringOf
            | IsNotPrefixOf | IsNotSuffixOf => not(math),
            _ => math,
        }
    }

    /// `m..n` as a value: the set of the integers between.
    fn range_set(&mut self, operands: [Operand; 2]) -> Lower<Typed> {
        for ((_, ty), written) in &operands {
            self.require(ty, &MathType::Integer, *written)?;
        }
        let [lower, upper, member] = [0, 1, 2].map(|offset| self.next_bound(offset));
        let set = Math::Bind(
            Binder::SetOf,
            vec![(Name::from("i"), MathType::Integer)],
            Box::new(between(lower, member, upper)),
        );
        Ok((
            Math::Let(operands.map(|operand| operand.0.0).into(), Box::new(set)),
            MathType::FiniteSet(MathType::Integer.into()),
        ))
    }

    /// `op +`.
    pub(super) fn operator_value(&mut self, op: BinaryOp, expr: ExprId) -> Lower<Typed> {
        let variables = ["x", "y"].map(|name| (Name::from(name), self.fresh()));
        let depth = self.bound.len();
        let operands =
            [0, 1].map(|index| ((self.next_bound(index), variables[index].1.clone()), expr));
        self.bound.extend(variables.iter().cloned());
        let body = self.binary(op, operands, expr);
        self.bound.truncate(depth);
        let (body, result) = body?;
        let ty = MathType::Function(
            variables.iter().map(|variable| variable.1.clone()).collect(),
            result.into(),
        );
        Ok((Math::Bind(Binder::Lambda, variables.into(), Box::new(body)), ty))
    }

    fn defined_operator(
        &mut self,
        spelling: &str,
        operands: Vec<Operand>,
        expr: ExprId,
    ) -> Lower<Option<Typed>> {
        let name = Ident { name: Name::from(spelling), span: self.cx.span(expr) };
        match self.overload(None, name, Some(&operands))? {
            Some((member, true)) => self.use_member(member, name, Some(operands), expr).map(Some),
            _ => Ok(None),
        }
    }
}

pub(super) fn between(lower: Math, value: Math, upper: Math) -> Math {
    Math::op(
        MathOp::And,
        [
            Math::op(MathOp::LessEqual, [lower, value.clone()]),
            Math::op(MathOp::LessEqual, [value, upper]),
        ],
    )
}

/// The operator that gives the size of a collection of this shape.
pub(super) fn size(shape: &MathType) -> Option<MathOp> {
    match shape {
        MathType::String(_) => Some(MathOp::Length),
        MathType::Powerset(_) => Some(MathOp::Cardinality),
        MathType::Multiset(_) => Some(MathOp::MultisetSize),
        MathType::Inductive(..) => Some(MathOp::Size),
        _ => None,
    }
}
