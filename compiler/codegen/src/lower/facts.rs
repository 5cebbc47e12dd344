//! Passes on to the optimizer what the proofs have established: the linear inequalities in each
//! precondition, convention and loop invariant. They spare `mod` and `/` most of their work.

use resolvent_core::{
    Assertion, ItemId, ItemKind, Math, MathOp, Member, Moment, Numeral, ProcedureRole, Root,
    Scalar, Type,
};

use super::constant::Known;
use super::layout::Shape;
use super::place::{Cell, Location};
use super::procedure::Frame;
use crate::ir::{Inequality, Instruction};

/// For each local of an assertion, the type that the assertion sees and the words that hold it.
type Scope<'a> = [(&'a Type, Location)];

impl Frame<'_, '_, '_> {
    pub fn assume_on_entry(&mut self, item: ItemId) {
        // An adapter's contract speaks of another instance's constants.
        let (ProcedureRole::Operation(member), ItemKind::Procedure) =
            (self.procedure.role, item.kind)
        else {
            return;
        };
        let program = self.builder.lowering.program;
        let operation = program.operation(member.item);
        let types = operation.parameters.iter().map(|parameter| &parameter.ty);
        let scope: Vec<_> = types.zip(self.locals.iter().cloned()).collect();
        self.assume(&operation.contract.requires, &scope);
        let is_exported = member.item.unit != item.unit;
        for (local, (_, location)) in self.procedure.locals.iter().zip(scope) {
            if let Type::Represented(representation) = local.ty
                && is_exported
            {
                let convention = &program.representation(representation).convention;
                self.assume(convention, &[(&local.ty, location)]);
            }
        }
    }

    pub fn assume_invariant(&mut self, invariant: &Assertion) {
        let locals = self.procedure.locals.iter().zip(self.locals.iter().cloned());
        let named = self.procedure.locals.iter().rposition(|local| local.name.is_some());
        let scope = locals.take(named.map_or(0, |last| last + 1));
        self.assume(invariant, &scope.map(|(local, words)| (&local.ty, words)).collect::<Vec<_>>());
    }

    fn assume(&mut self, assertion: &Assertion, scope: &Scope) {
        // The word of a large integer says nothing of its value.
        if self.builder.lowering.safety_checks || self.builder.lowering.unbounded_integers {
            return;
        }
        let mut found = Vec::new();
        assertion.iter().for_each(|clause| self.inequalities(&clause.math, scope, &mut found));
        // Bounds on one variable come first, since the others build on them.
        found.sort_by_key(|inequality| inequality.terms.len());
        self.builder.function.body.extend(found.into_iter().map(Instruction::Assume));
    }

    fn inequalities(&self, math: &Math, scope: &Scope, found: &mut Vec<Inequality>) {
        let Math::Op(op, _, operands) = math else { return };
        let mut below = |small: usize, large: usize, gap: i128| {
            let mut sum = Inequality { terms: Vec::new(), constant: -gap };
            let is_linear = self.add(&mut sum, 1, &operands[large], scope).is_some()
                && self.add(&mut sum, -1, &operands[small], scope).is_some();
            found.extend(is_linear.then_some(sum));
        };
        match (op, operands.len()) {
            (MathOp::Less, 2) => below(0, 1, 1),
            (MathOp::LessEqual, 2) => below(0, 1, 0),
            (MathOp::Equal, 2) => {
                below(0, 1, 0);
                below(1, 0, 0);
            }
            (MathOp::And, _) => {
                operands.iter().for_each(|part| self.inequalities(part, scope, found))
            }
            _ => {}
        }
    }

    /// Adds `factor` times `math` to the sum, if it is linear in integer variables.
    fn add(&self, sum: &mut Inequality, factor: i32, math: &Math, scope: &Scope) -> Option<()> {
        if let Some(number) = self.number(math) {
            sum.constant += i128::from(factor) * i128::from(number);
            return Some(());
        }
        let Math::Op(op, _, operands) = math else {
            let (Type::Scalar(Scalar::Integer), location) = self.named(math, scope)? else {
                return None;
            };
            let Cell::Variable(variable) = location.cells[0] else { return None };
            sum.terms.push((variable, factor));
            return Some(());
        };
        match (op, &operands[..]) {
            (MathOp::Add, _) => {
                operands.iter().try_for_each(|part| self.add(sum, factor, part, scope))
            }
            (MathOp::Subtract, [left, right]) => {
                self.add(sum, factor, left, scope)?;
                self.add(sum, factor.checked_neg()?, right, scope)
            }
            (MathOp::Negate, [operand]) => self.add(sum, factor.checked_neg()?, operand, scope),
            (MathOp::Multiply, [left, right]) => {
                let (number, other) = (self.number(left).zip(Some(right)))
                    .or_else(|| self.number(right).zip(Some(left)))?;
                self.add(sum, factor.checked_mul(number.try_into().ok()?)?, other, scope)
            }
            _ => None,
        }
    }

    fn number(&self, math: &Math) -> Option<i64> {
        match math {
            Math::Integer(Numeral(number)) => number.try_into().ok(),
            Math::Variable(Root::Constant(Member { facility: None, item }), _) => {
                let lowering = &self.builder.lowering;
                match (
                    lowering.program.constant_type(*item),
                    lowering.parameter_value(self.instance, *item)?,
                ) {
                    (&Type::INTEGER, Known::Number(number)) => number.try_into().ok(),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The present value of a local or of one of its fields, unless it is seen through a model.
    fn named<'a>(&'a self, math: &Math, scope: &Scope<'a>) -> Option<(&'a Type, Location)> {
        let lowering = &self.builder.lowering;
        let (ty, location) = match math {
            Math::Variable(Root::Local(local), Moment::Now) => scope.get(local.index())?.clone(),
            Math::Field(record, index) => {
                let (Type::Record(record), location) = self.named(record, scope)? else {
                    return None;
                };
                let Shape::Record(fields) = lowering.layouts.structure(location.layout) else {
                    return None;
                };
                (&record.fields[*index as usize].1, location.field(&fields[*index as usize]))
            }
            _ => return None,
        };
        Some((lowering.program.structure(ty), location))
    }
}
