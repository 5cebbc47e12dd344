//! Unbounded integers: machine code for the words that are numbers themselves, and routines for the rest.

use resolvent_core::{IBig, Primitive, Scalar, Site};
use resolvent_runtime::{Integer, LEAST_SMALL, Routine};

use super::formula::Formula;
use crate::ir::{Expression, Instruction, Operand, Operator, Relation};
use crate::lower::Lowering;
use crate::lower::builder::{Builder, Guards};
use crate::lower::layout::Shape;
use crate::lower::place::Location;

impl Lowering<'_> {
    pub fn is_unbounded(&self, scalar: Scalar) -> bool {
        scalar == Scalar::Unbounded || scalar == Scalar::Integer && self.unbounded_integers
    }
}

impl Builder<'_, '_> {
    pub fn holds_unbounded(&self, location: &Location) -> bool {
        let shape = self.lowering.layouts.structure(location.layout);
        matches!(*shape, Shape::Scalar(scalar) if self.lowering.is_unbounded(scalar))
    }

    /// A reference of its own to this number.
    pub fn unbounded(&mut self, value: &IBig) -> Operand {
        Integer::small(value).map(Operand::from).unwrap_or_else(|| {
            let digits = self.lowering.statics.literal(&value.to_string());
            self.request(Routine::ParseUnbounded, &[digits])
        })
    }

    pub fn when_large(&mut self, word: Operand, build: impl FnOnce(&mut Self)) {
        let is_large = self.binary(Operator::LESS, word, LEAST_SMALL.into());
        self.when(is_large, build);
    }

    /// The word for the same number in the other integer type. Takes over the operand.
    pub fn converted(&mut self, word: Operand, primitive: Primitive, site: Site) -> Operand {
        if self.lowering.unbounded_integers {
            return word;
        }
        let (routine, arguments) = match primitive {
            Primitive::Widen => (Routine::WidenInteger, vec![word]),
            _ => (Routine::NarrowUnbounded, vec![word, self.lowering.statics.site(Some(site))]),
        };
        let result = self.compute(Expression::Copy(word));
        self.when_large(word, |builder| {
            builder.push(Instruction::Runtime(routine, arguments, Some(result)));
        });
        result.into()
    }

    pub fn provided_small(&mut self, guards: &mut Guards, word: Operand) {
        let is_large = self.binary(Operator::LESS, word, LEAST_SMALL.into());
        self.unless(guards, is_large);
    }

    /// Takes over the operands.
    pub fn unbounded_value(&mut self, formula: Formula<Operand>, site: Site) -> Operand {
        let (left, right) = match formula {
            Formula::Word(Operand::Constant(word)) => return self.unbounded(&word.into()),
            Formula::Word(word) => return word,
            Formula::Binary(Operator::Compare(relation), left, right) => {
                return self.compare_unbounded(relation, left, right);
            }
            Formula::Binary(_, left, right)
            | Formula::Divide(_, left, right)
            | Formula::Power(left, right) => (left, right),
        };
        let operator = formula.arithmetic().expect("the rest is arithmetic");
        let result = self.compute(Expression::Copy(i64::MIN.into()));
        if !matches!(formula, Formula::Power(..)) {
            self.guarded(|builder, guards| {
                builder.provided_small(guards, left);
                builder.provided_small(guards, right);
                let value = builder.word_value_if_any(guards, formula);
                builder.push(Instruction::copy(result, value));
            });
        }
        let site = self.lowering.statics.site(Some(site));
        self.when_large(result.into(), |builder| {
            let arguments = vec![(operator as i64).into(), left, right, site];
            builder.push(Instruction::Runtime(Routine::ComputeUnbounded, arguments, Some(result)));
        });
        result.into()
    }

    /// Takes over the operands.
    pub fn compare_unbounded(
        &mut self,
        relation: Relation,
        left: Operand,
        right: Operand,
    ) -> Operand {
        let sides = [left, right].map(|side| self.compute(Expression::Copy(side)));
        for side in sides {
            // If either is large, they become their order and 0, which are both small.
            self.when_large(side.into(), |builder| {
                builder.push(Instruction::copy(sides[1], 0));
                let arguments = vec![left, right];
                builder.push(Instruction::Runtime(
                    Routine::CompareUnbounded,
                    arguments,
                    Some(sides[0]),
                ));
            });
        }
        self.binary(Operator::Compare(relation), sides[0].into(), sides[1].into())
    }
}
