//! Giving a type and a meaning to each form of expression.

use resolvent_core::*;
use resolvent_syntax::ast::{ExprId, ExprKind};

use super::{Abstraction, Checker, Typed, Visible, join};
use crate::diagnostic::Code;
use crate::lower::{Lower, Reported, each};

impl Checker<'_, '_> {
    pub fn expect(&mut self, expr: ExprId, wanted: &MathType) -> Lower<Math> {
        let (math, ty) = self.value(expr)?;
        self.require(&ty, wanted, expr).map(|()| self.coerced((math, ty), wanted))
    }

    pub(super) fn require(
        &mut self,
        found: &MathType,
        wanted: &MathType,
        expr: ExprId,
    ) -> Lower<()> {
        if self.unify(found, wanted) {
            return Ok(());
        }
        let message = format!(
            "this is of type {}, where {} is needed",
            self.describe(found),
            self.describe(wanted)
        );
        let hint = match (self.names.abstraction, self.names.locals, self.shape(wanted)) {
            (_, _, MathType::String(entry)) if self.unify(&entry, found) => {
                Some("the string of one entry `x` is written `<x>`".to_owned())
            }
            (Abstraction::Exemplar(_), [Visible { name, ty, .. }], _)
                if [found, wanted].iter().any(|side| self.resolve(side) == ty) =>
            {
                Some(format!("`{name}` is the representation; its abstract value is `Conc.{name}`"))
            }
            _ => None,
        };
        Err(self.cx.error_with(Code::TypeMismatch, self.cx.span(expr), message, hint))
    }

    /// An expression that may be stored or compared.
    pub(super) fn value(&mut self, expr: ExprId) -> Lower<Typed> {
        self.applied(expr).map(|typed| self.restricted(typed))
    }

    /// A function as a value of its own type, which a variable's value is already.
    pub(super) fn restricted(&self, (math, ty): Typed) -> Typed {
        match (&math, self.resolve(&ty)) {
            (
                Math::Bind(..) | Math::Defined(..) | Math::Bound(_) | Math::Apply(..),
                MathType::Function(..),
            ) => (Math::Restrict(ty.clone(), Box::new(math)), ty),
            _ => (math, ty),
        }
    }

    /// A value as one of the type `wanted`, which has its shape. Only functions differ by that,
    /// where their domains do.
    pub(super) fn coerced(&self, (math, found): Typed, wanted: &MathType) -> Math {
        let (found, wanted) = (self.shape(&found), self.shape(wanted));
        let (MathType::Function(from, _), MathType::Function(to, _)) = (&found, &wanted) else {
            return math;
        };
        if from == to { math } else { Math::Restrict(wanted, Box::new(math)) }
    }

    /// An expression which, if it is a function, will only be applied within its domain.
    pub(super) fn applied(&mut self, expr: ExprId) -> Lower<Typed> {
        let tree = self.cx.tree;
        Ok(match &tree[expr].kind {
            ExprKind::Integer(value) => (Math::Integer(Numeral(value.clone())), MathType::Integer),
            ExprKind::Character(value) => {
                (Math::Integer(u32::from(*value).into()), MathType::Natural)
            }
            ExprKind::Text(text) => {
                (text_literal(text), MathType::Program(Type::Scalar(Scalar::Text)))
            }
            ExprKind::Name(_) | ExprKind::Qualified(..) | ExprKind::Field(..) => {
                self.name_or_field(expr)?
            }
            ExprKind::Call(callee, arguments) => self.call(*callee, arguments, expr)?,
            ExprKind::Index(array, index) => {
                self.call(*array, std::slice::from_ref(index), expr)?
            }
            ExprKind::Old(_) if !self.names.has_past => {
                return Err(self.cx.error(
                    Code::Misplaced,
                    tree[expr].span,
                    "`#` means an earlier value, and there is none here",
                ));
            }
            ExprKind::Old(inner) => {
                let moment = std::mem::replace(&mut self.moment, Moment::Old);
                let typed = self.applied(*inner);
                self.moment = moment;
                typed?
            }
            ExprKind::Unary(op, operand) => self.unary(*op, *operand, expr)?,
            ExprKind::Binary(op, _, left, right) => {
                let (first, second) = (self.value(*left), self.value(*right));
                self.binary(*op, [(first?, *left), (second?, *right)], expr)?
            }
            ExprKind::Operator(op) => self.operator_value(*op, expr)?,
            ExprKind::Cases { arms, otherwise } => self.cases(arms, *otherwise, expr)?,
            ExprKind::Bind { binder, variables, condition, body } => {
                self.binder(*binder, variables, *condition, *body, expr)?
            }
            ExprKind::Set(members) => {
                let ty = self.fresh();
                let singletons =
                    each(members.iter().map(|&member| {
                        Ok(Math::op(MathOp::Singleton, [self.expect(member, &ty)?]))
                    }))?;
                let set = join(MathOp::Union, singletons)
                    .unwrap_or_else(|| Math::Op(MathOp::EmptySet, vec![ty.clone()], Vec::new()));
                (set, MathType::FiniteSet(ty.into()))
            }
            ExprKind::Tuple(parts) => {
                let (parts, types) =
                    each(parts.iter().map(|&part| self.value(part)))?.into_iter().unzip();
                let ty = self.fresh();
                self.tuples.push((ty.clone(), types));
                (Math::Record(ty.clone(), parts), ty)
            }
            ExprKind::Typed(value, ty) => {
                let ty = self.math_type(*ty)?;
                (self.expect(*value, &ty)?.is_of_type(ty), MathType::Boolean)
            }
            ExprKind::CartesianProduct(_) => return Err(self.type_as_value(expr)),
            ExprKind::Error => return Err(self.cx.fail()),
        })
    }

    pub(super) fn type_as_value(&mut self, expr: ExprId) -> Reported {
        self.cx.error(
            Code::NotAValue,
            self.cx.span(expr),
            "this is a type, where a value is needed",
        )
    }
}

fn text_literal(text: &str) -> Math {
    let units = text.chars().map(|character| {
        Math::op(MathOp::UnitString, [Math::Integer(u32::from(character).into())])
    });
    join(MathOp::Concatenate, units.collect())
        .unwrap_or_else(|| Math::Op(MathOp::EmptyString, vec![MathType::Integer], Vec::new()))
}
