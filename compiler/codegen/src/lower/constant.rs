//! The values that constant parameters and array bounds have in an instance.
//!
//! One that has no value, such as `1 / 0`, is `None`. Only an unproved program can reach it.

use resolvent_core::{Actual, Constant, InstanceId, ItemId, Literal, Primitive};

use super::Lowering;
use super::primitive::{Formula, formula};
use crate::ir::Relation;

impl Lowering<'_> {
    /// `None` also if they are out of order.
    pub fn bounds(
        &self,
        instance: InstanceId,
        lower: &Constant,
        upper: &Constant,
    ) -> Option<(i64, i64)> {
        let lower = word(&self.evaluate(instance, lower)?)?;
        let upper = word(&self.evaluate(instance, upper)?)?;
        (lower <= upper).then_some((lower, upper))
    }

    pub fn parameter_value(&self, instance: InstanceId, parameter: ItemId) -> Option<Literal> {
        match self.instances.actual(instance, parameter)? {
            (owner, Actual::Constant(given)) => self.evaluate(owner, given),
            _ => None,
        }
    }

    /// Whatever is not text may come back as the integer that is its word.
    pub fn evaluate(&self, instance: InstanceId, constant: &Constant) -> Option<Literal> {
        match constant {
            Constant::Literal(literal) => Some(literal.clone()),
            Constant::Parameter(parameter) => self.parameter_value(instance, *parameter),
            Constant::Apply { primitive, arguments, .. } => {
                let mut values = Vec::new();
                for argument in arguments {
                    values.push(self.evaluate(instance, argument)?);
                }
                apply(*primitive, &values)
            }
        }
    }
}

/// The word that stands for a literal, unless it is text.
pub fn word(literal: &Literal) -> Option<i64> {
    match *literal {
        Literal::Integer(value) => Some(value),
        Literal::Boolean(value) => Some(value.into()),
        Literal::Character(value) => Some(value as i64),
        Literal::Text(_) => None,
    }
}

fn apply(primitive: Primitive, arguments: &[Literal]) -> Option<Literal> {
    use Literal::{Integer, Text};
    Some(match (primitive, arguments) {
        (Primitive::Replica(_), [value]) => value.clone(),
        (Primitive::Merger, [Text(left), Text(right)]) => Text(format!("{left}{right}")),
        (Primitive::TextLength, [Text(text)]) => Integer(text.chars().count() as i64),
        (Primitive::Compare(_, comparison), [Text(left), Text(right)]) => {
            Literal::Boolean(Relation::from(comparison).holds(left.cmp(right)))
        }
        _ => {
            let words = arguments.iter().map(word).collect::<Option<Vec<_>>>()?;
            Integer(match formula(primitive, &words)? {
                Formula::Word(value) => value,
                Formula::Binary(operator, left, right) => operator.apply(left, right)?,
                Formula::Divide(division, left, right) => division.apply(left, right)?,
                Formula::Power(base, exponent) => resolvent_runtime::checked_power(base, exponent)?,
            })
        }
    })
}
