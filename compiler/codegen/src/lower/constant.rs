//! The values that constant parameters and array bounds have in an instance.
//!
//! One that has no value, such as `1 / 0`, is `None`. Only an unproved program can reach it.

use resolvent_core::{
    Actual, Constant, IBig, InstanceId, ItemId, Literal, Numeral, Primitive, Type,
};

use super::Lowering;
use super::builtin::formula::{Formula, formula};
use crate::ir::Operator;

#[derive(Clone)]
pub enum Known {
    /// An integer, or the word for a Boolean or a character.
    Number(IBig),
    Text(String),
}

impl From<&Literal> for Known {
    fn from(literal: &Literal) -> Known {
        Known::Number(match literal {
            Literal::Integer(Numeral(value)) => value.clone(),
            Literal::Boolean(value) => (*value).into(),
            Literal::Character(value) => u32::from(*value).into(),
            Literal::Text(text) => return Known::Text(text.clone()),
        })
    }
}

impl Known {
    pub fn number(self) -> Option<IBig> {
        match self {
            Known::Number(number) => Some(number),
            Known::Text(_) => None,
        }
    }
}

impl Lowering<'_> {
    /// `None` also if they are out of order.
    pub fn bounds(
        &self,
        instance: InstanceId,
        lower: &Constant,
        upper: &Constant,
    ) -> Option<(IBig, IBig)> {
        let lower = self.evaluate(instance, lower)?.number()?;
        let upper = self.evaluate(instance, upper)?.number()?;
        (lower <= upper).then_some((lower, upper))
    }

    pub fn parameter_value(&self, instance: InstanceId, parameter: ItemId) -> Option<Known> {
        match self.instances.actual(instance, parameter)? {
            (owner, Actual::Constant(given)) => self.evaluate(owner, given),
            _ => None,
        }
    }

    pub fn evaluate(&self, instance: InstanceId, constant: &Constant) -> Option<Known> {
        match constant {
            Constant::Literal(literal) => Some(literal.into()),
            Constant::Parameter(parameter) => self.parameter_value(instance, *parameter),
            Constant::Apply { primitive, operation, arguments } => {
                let values = arguments.iter().map(|argument| self.evaluate(instance, argument));
                let result = &self.program.operation(*operation).result;
                let is_exact = matches!(*result, Some(Type::Scalar(it)) if self.is_unbounded(it));
                self.apply(*primitive, &values.collect::<Option<Vec<_>>>()?, is_exact)
            }
        }
    }

    /// `is_exact` if the result is of an integer type that never overflows.
    fn apply(&self, primitive: Primitive, arguments: &[Known], is_exact: bool) -> Option<Known> {
        use Known::{Number, Text};
        Some(match (primitive, arguments) {
            (Primitive::Replica(_) | Primitive::Widen, [value]) => value.clone(),
            (Primitive::Narrow, [Number(value)]) => {
                (is_exact || i64::try_from(value).is_ok()).then(|| Number(value.clone()))?
            }
            (Primitive::Merger, [Text(left), Text(right)]) => Text(format!("{left}{right}")),
            (Primitive::TextLength, [Text(text)]) => Number(text.chars().count().into()),
            (Primitive::Compare(_, comparison), [Text(left), Text(right)]) => {
                Number(comparison.holds(left.cmp(right)).into())
            }
            _ => {
                let numbers = arguments.iter().cloned().map(Known::number);
                Number(Self::compute(
                    formula(primitive, &numbers.collect::<Option<Vec<_>>>()?)?,
                    is_exact,
                )?)
            }
        })
    }

    fn compute(formula: Formula<IBig>, is_exact: bool) -> Option<IBig> {
        let word = |number: &IBig| i64::try_from(number).ok();
        Some(match (formula.arithmetic(), formula) {
            (_, Formula::Word(value)) => value,
            (_, Formula::Binary(Operator::Compare(relation), left, right)) => {
                relation.holds(left.cmp(&right)).into()
            }
            (
                Some(operator),
                Formula::Binary(_, left, right)
                | Formula::Divide(_, left, right)
                | Formula::Power(left, right),
            ) if is_exact => operator.exact(&left, &right).ok()?,
            (_, Formula::Binary(operator, left, right)) => {
                operator.apply(word(&left)?, word(&right)?)?.into()
            }
            (_, Formula::Divide(division, left, right)) => {
                division.apply(word(&left)?, word(&right)?)?.into()
            }
            (_, Formula::Power(base, exponent)) => {
                resolvent_runtime::checked_power(word(&base)?, word(&exponent)?)?.into()
            }
        })
    }
}
