//! What the built-in operations compute, and the ways in which that can fail on words.

use resolvent_core::{Primitive, Site};
use resolvent_runtime::{Arithmetic, NEGATIVE_EXPONENT, Routine, ZERO_DIVISOR};

use crate::ir::{Division, Expression, Operand, Operator, Range, Relation};
use crate::lower::builder::{Builder, Guards};

const OVERFLOW: &str = "the result does not fit in an Integer";

/// What a primitive computes from words of type `W`.
#[derive(Clone, Copy)]
pub enum Formula<W> {
    Word(W),
    Binary(Operator, W, W),
    Divide(Division, W, W),
    Power(W, W),
}

/// `None` for a primitive that does more than compute. No operand may be text.
pub fn formula<W: Clone + From<i64>>(primitive: Primitive, words: &[W]) -> Option<Formula<W>> {
    use Formula::*;
    let word = |position: usize| words[position].clone();
    let binary = |operator| Binary(operator, word(0), word(1));
    let divide = |division| Divide(division, word(0), word(1));
    let with = |operator, constant: i64| Binary(operator, word(0), constant.into());
    Some(match primitive {
        Primitive::True => Word(1.into()),
        Primitive::False => Word(0.into()),
        Primitive::MaxInt => Word(i64::MAX.into()),
        Primitive::MinInt => Word(i64::MIN.into()),
        Primitive::Replica(_) | Primitive::CharacterCode => Word(word(0)),
        Primitive::Not | Primitive::IsZero => with(Operator::EQUAL, 0),
        Primitive::IsNotZero => with(Operator::Compare(Relation::EQUAL.negated()), 0),
        Primitive::IsPositive => Binary(Operator::LESS, 0.into(), word(0)),
        Primitive::IsNegative => with(Operator::LESS, 0),
        Primitive::And => binary(Operator::And),
        Primitive::Or => binary(Operator::Or),
        Primitive::Compare(_, comparison) => binary(Operator::Compare(comparison.into())),
        Primitive::Increment => with(Operator::Add, 1),
        Primitive::Decrement => with(Operator::Subtract, 1),
        Primitive::Sum => binary(Operator::Add),
        Primitive::Difference => binary(Operator::Subtract),
        Primitive::Product => binary(Operator::Multiply),
        Primitive::Negate => Binary(Operator::Subtract, 0.into(), word(0)),
        Primitive::Quotient | Primitive::Divide => divide(Division::Quotient),
        Primitive::Rem => divide(Division::Remainder),
        Primitive::Mod => divide(Division::Modulo),
        Primitive::Power => Power(word(0), word(1)),
        _ => return None,
    })
}

impl<W> Formula<W> {
    /// `None` unless it computes a number from two others.
    pub fn arithmetic(&self) -> Option<Arithmetic> {
        Some(match self {
            Formula::Binary(Operator::Add, ..) => Arithmetic::Sum,
            Formula::Binary(Operator::Subtract, ..) => Arithmetic::Difference,
            Formula::Binary(Operator::Multiply, ..) => Arithmetic::Product,
            Formula::Divide(Division::Quotient, ..) => Arithmetic::Quotient,
            Formula::Divide(Division::Remainder, ..) => Arithmetic::Remainder,
            Formula::Divide(Division::Modulo, ..) => Arithmetic::Modulo,
            Formula::Power(..) => Arithmetic::Power,
            Formula::Word(_) | Formula::Binary(..) => return None,
        })
    }
}

impl Builder<'_, '_> {
    /// With safety checks, a program stops where there is no such word.
    pub fn bounded_value(&mut self, formula: Formula<Operand>, site: Site) -> Operand {
        if let (
            Formula::Binary(_, left, right)
            | Formula::Divide(_, left, right)
            | Formula::Power(left, right),
            Some(operator),
            true,
        ) = (formula, formula.arithmetic(), self.lowering.safety_checks)
        {
            self.faults(formula, |builder, occurs, message| {
                let statics = &mut builder.lowering.statics;
                let (message, site) = (statics.literal(message), statics.site(Some(site)));
                let arguments = [message, (operator as i64).into(), left, right, site];
                builder.when(occurs, |builder| builder.perform(Routine::StopAtResult, &arguments));
            });
        }
        self.word_value(formula)
    }

    /// What follows under `guards` runs only if the result is a word.
    pub fn word_value_if_any(&mut self, guards: &mut Guards, formula: Formula<Operand>) -> Operand {
        self.faults(formula, |builder, occurs, _| builder.unless(guards, occurs));
        self.word_value(formula)
    }

    fn word_value(&mut self, formula: Formula<Operand>) -> Operand {
        match formula {
            Formula::Word(word) => word,
            Formula::Binary(operator, left, right) => self.binary(operator, left, right),
            Formula::Divide(division, left, right) => {
                self.compute(Expression::Divide(division, [left, right], [Range::FULL; 2])).into()
            }
            Formula::Power(base, exponent) => self.request(Routine::Power, &[base, exponent]),
        }
    }

    /// Tests for each thing that can go wrong, and gives `handle` the outcome and a message.
    fn faults(
        &mut self,
        formula: Formula<Operand>,
        mut handle: impl FnMut(&mut Self, Operand, &str),
    ) {
        match formula {
            Formula::Word(_) => {}
            Formula::Binary(operator, left, right) => {
                if let Some(test) = operator.overflow_test() {
                    let overflows = self.binary(test, left, right);
                    handle(self, overflows, OVERFLOW);
                }
            }
            Formula::Divide(division, dividend, divisor) => {
                let is_zero = self.binary(Operator::EQUAL, divisor, 0.into());
                handle(self, is_zero, ZERO_DIVISOR);
                if division == Division::Quotient {
                    let negates = self.binary(Operator::EQUAL, divisor, (-1).into());
                    let is_least = self.binary(Operator::EQUAL, dividend, i64::MIN.into());
                    let overflows = self.binary(Operator::And, negates, is_least);
                    handle(self, overflows, OVERFLOW);
                }
            }
            Formula::Power(base, exponent) => {
                let is_negative = self.binary(Operator::LESS, exponent, 0.into());
                handle(self, is_negative, NEGATIVE_EXPONENT);
                let overflows = self.request(Routine::PowerOverflows, &[base, exponent]);
                handle(self, overflows, OVERFLOW);
            }
        }
    }
}
