//! Values of inductive types.

use super::cells::Linear;
use super::{Datum, Evaluator};
use crate::{Op, Sort};

impl Evaluator<'_> {
    /// A value costs a step for each constructor in it, so none gets too deep for the stack.
    pub(super) fn construct(&mut self, index: u32, fields: &[Datum]) -> Option<Datum> {
        let value = Datum::Data(index, fields.into());
        self.spend(constructors_in(&value))?;
        Some(value)
    }

    /// Applies an operator that looks into a value of the type `data`.
    pub(super) fn inspect(&mut self, op: Op, data: Sort, value: &Datum) -> Option<Datum> {
        let Datum::Data(made, fields) = value else { return None };
        match op {
            Op::IsConstructor(index) => Some(Datum::Boolean(index == *made)),
            Op::Select(index, field) => (index == *made).then(|| fields[field as usize].clone()),
            _ => Some(Datum::Integer(Linear::constant(self.size(data, value)?))),
        }
    }

    fn size(&mut self, data: Sort, value: &Datum) -> Option<usize> {
        let Datum::Data(index, fields) = value else { return None };
        self.spend(1)?;
        let parts = self.terms.constructor(data, *index)?.field_sorts().zip(&**fields);
        let below = parts.filter(|part| part.0 == data).map(|part| self.size(data, part.1));
        Some(1 + below.sum::<Option<usize>>()?)
    }
}

fn constructors_in(datum: &Datum) -> usize {
    match datum {
        Datum::Data(_, fields) => 1 + fields.iter().map(constructors_in).sum::<usize>(),
        _ => 0,
    }
}
