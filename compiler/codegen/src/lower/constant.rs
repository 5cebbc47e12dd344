//! The values that constant parameters and array bounds have in an instance.
//!
//! One that has no value, such as `1 / 0`, is `None`. Only an unproved program can reach it.

use resolvent_core::{Actual, Constant, IBig, InstanceId, ItemId, Literal, Primitive};

use super::Lowering;
use super::formula::{Formula, formula};
use crate::ir::{Operator, Relation};

#[derive(Clone)]
pub enum Known {
    /// An integer, or the word for a Boolean or a character.
    Number(IBig),
    Text(String),
}

impl From<&Literal> for Known {
    fn from(literal: &Literal) -> Known {
        Known::Number(match literal {
            Literal::Integer(value) => (*value).into(),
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
            Constant::Apply { primitive, arguments, .. } => {
                let values = arguments.iter().map(|argument| self.evaluate(instance, argument));
                self.apply(*primitive, &values.collect::<Option<Vec<_>>>()?)
            }
        }
    }

    fn apply(&self, primitive: Primitive, arguments: &[Known]) -> Option<Known> {
        use Known::{Number, Text};
        Some(match (primitive, arguments) {
            (Primitive::Replica(_), [value]) => value.clone(),
            (Primitive::Merger, [Text(left), Text(right)]) => Text(format!("{left}{right}")),
            (Primitive::TextLength, [Text(text)]) => Number(text.chars().count().into()),
            (Primitive::Compare(_, comparison), [Text(left), Text(right)]) => {
                Number(Relation::from(comparison).holds(left.cmp(right)).into())
            }
            _ => {
                let numbers = arguments.iter().cloned().map(Known::number);
                Number(self.compute(formula(primitive, &numbers.collect::<Option<Vec<_>>>()?)?)?)
            }
        })
    }

    fn compute(&self, formula: Formula<IBig>) -> Option<IBig> {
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
            ) if self.unbounded_integers => operator.exact(&left, &right).ok()?,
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
