//! Values that are compared part by part, since their models cannot be worked out whole: that of a
//! dynamic array has entries beyond its length, and that of a stream has all its text.

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Term, Value};

use super::passage::Passage;
use crate::machine::show::listed;
use crate::machine::{Datum, Machine, Shape, Sight, When};
use crate::values::{as_word, show_scalar};

/// A fixed array with more entries than this is not gone through.
const MOST_ENTRIES: u64 = 100_000;

pub(super) enum Parts {
    Scalar(Scalar),
    Stream,
    Record(Vec<(Name, Parts)>),
    Entries(Box<Parts>),
    /// The term is its abstract value, where it is the only local.
    Abstract(InstanceId, MathType, Term),
}

/// Whether the code that holds such a value can reach a dynamic array or a stream in it.
pub(super) fn needs_parts(shape: &Shape) -> bool {
    match shape {
        Shape::Scalar(scalar) => is_handle(*scalar),
        Shape::Dynamic(_) => true,
        Shape::Record(fields) => fields.iter().any(|it| needs_parts(&it.1)),
        Shape::Array { entry: inner, .. }
        | Shape::Represented { ty: Type::Represented(_), inner, .. } => needs_parts(inner),
        Shape::Represented { .. } | Shape::Model { .. } | Shape::Endless(_) => false,
    }
}

fn is_handle(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Stream | Scalar::InputFile | Scalar::OutputFile)
}

impl Machine<'_> {
    pub(super) fn parts(&mut self, shape: &Rc<Shape>) -> Option<Parts> {
        Some(match &**shape {
            Shape::Scalar(scalar) if is_handle(*scalar) => Parts::Stream,
            Shape::Scalar(scalar) => Parts::Scalar(*scalar),
            Shape::Record(fields) => {
                let fields = fields.iter().map(|(name, shape)| Some((*name, self.parts(shape)?)));
                Parts::Record(fields.collect::<Option<_>>()?)
            }
            Shape::Array { entry, .. } | Shape::Dynamic(entry) => {
                Parts::Entries(self.parts(entry)?.into())
            }
            Shape::Represented { ty: Type::Represented(_), inner, .. } => self.parts(inner)?,
            Shape::Represented { view, ty, .. } => {
                let term =
                    self.with_memory(std::slice::from_ref(shape), When::Now, |claims, it| {
                        claims.only_local(it, *view, ty)
                    })?;
                let term = self.simplifier.simplify(&mut self.claims.terms, term);
                Parts::Abstract(*view, MathType::Program(ty.clone()), term)
            }
            Shape::Model { .. } | Shape::Endless(_) => return None,
        })
    }

    pub(super) fn value_in_parts(&mut self, parts: &Parts, datum: &Datum) -> Option<Value> {
        match (parts, datum) {
            (Parts::Scalar(_), Datum::Value(value)) => Some(value.clone()),
            (Parts::Stream, Datum::Value(handle)) => {
                Some(Passage::value(self.tracer().world.passages.get(&as_word(handle)?)))
            }
            (Parts::Record(parts), Datum::Record(fields)) => {
                let fields = parts.iter().zip(&**fields);
                let fields = fields.map(|((_, parts), field)| self.value_in_parts(parts, field));
                fields.collect::<Option<_>>().map(Value::Record)
            }
            (Parts::Entries(parts), Datum::Array(cells))
                if cells.upper.abs_diff(cells.lower)
                    <= MOST_ENTRIES.max(cells.written.len() as u64) =>
            {
                let entries = (cells.lower..=cells.upper)
                    .map(|at| self.value_in_parts(parts, cells.get(at)?));
                entries.collect::<Option<_>>().map(Value::String)
            }
            (&Parts::Abstract(_, _, term), _) => self
                .examine(Sight::of(std::slice::from_ref(datum)), |it| {
                    it.evaluate_open(term, &[]).0
                }),
            _ => None,
        }
    }

    pub(super) fn show_parts(&self, parts: &Parts, value: &Value) -> String {
        match (parts, value) {
            (Parts::Scalar(scalar), _) => show_scalar(&self.claims.terms, *scalar, value),
            (Parts::Stream, _) => Passage::show(value),
            (Parts::Record(parts), Value::Record(values)) => {
                let fields = parts.iter().zip(&**values);
                let fields = fields
                    .map(|((name, parts), it)| format!("{name}: {}", self.show_parts(parts, it)));
                format!("({})", Vec::from_iter(fields).join(", "))
            }
            (Parts::Entries(parts), Value::String(entries)) => {
                listed(entries, |it| self.show_parts(parts, it))
            }
            (Parts::Abstract(view, ty, term), _) => {
                self.show(*view, ty, self.claims.terms.sort_of(*term), value)
            }
            _ => unreachable!("the value was made of these parts"),
        }
    }
}
