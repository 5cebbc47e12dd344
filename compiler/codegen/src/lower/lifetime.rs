//! Initialization and finalization of each type. Parts are finalized in the reverse of the order in
//! which they are initialized.

use resolvent_core::{ItemKind, Scalar};
use resolvent_runtime::Routine;

use super::builder::Builder;
use super::layout::{Entries, LayoutId, Shape};
use super::place::Location;
use super::{Result, Source};
use crate::ir::*;

pub const BAD_BOUNDS: &str = "the array's bounds are out of order, or have no value";

impl Builder<'_, '_> {
    pub fn initialize(&mut self, location: &Location) -> Result {
        match self.lowering.layouts[location.layout].shape {
            Shape::Scalar(scalar) => self.write(location.cells[0], initial_word(scalar)),
            _ => {
                self.call_on(Source::Initialize(location.layout), std::slice::from_ref(location))?
            }
        }
        Ok(())
    }

    pub fn finalize(&mut self, location: &Location) -> Result {
        match self.lowering.layouts[location.layout].shape {
            Shape::Scalar(_) => self.finalize_scalar(location),
            _ => self.call_on(Source::Finalize(location.layout), std::slice::from_ref(location))?,
        }
        Ok(())
    }

    /// Runs no code of a type that the scalar represents.
    pub fn finalize_scalar(&mut self, location: &Location) {
        let word = self.word(location);
        self.release(self.scalar_in(location), word);
    }

    /// Makes the word a reference of its own, if it is of a kind that is counted.
    pub fn retain(&mut self, scalar: Scalar, word: Operand) {
        self.count(scalar, word, [Routine::RetainText, Routine::RetainUnbounded]);
    }

    pub fn release(&mut self, scalar: Scalar, word: Operand) {
        if scalar == Scalar::Stream {
            return self.perform(Routine::CloseStream, &[word]);
        }
        self.count(scalar, word, [Routine::ReleaseText, Routine::ReleaseUnbounded]);
    }

    fn count(&mut self, scalar: Scalar, word: Operand, [for_text, for_integer]: [Routine; 2]) {
        if scalar == Scalar::Text {
            self.perform(for_text, &[word]);
        } else if self.lowering.is_unbounded(scalar) {
            self.when_large(word, |builder| builder.perform(for_integer, &[word]));
        }
    }

    /// The body of `Source::Initialize`.
    pub fn initializer(&mut self, layout: LayoutId) -> Result {
        let value = Location::in_variables(layout, &self.parameters());
        match self.lowering.layouts[layout].shape.clone() {
            Shape::Scalar(_) => self.initialize(&value),
            Shape::Record(fields) => {
                fields.iter().try_for_each(|field| self.initialize(&value.field(field)))
            }
            Shape::Array(entries) => self.initialize_array(&value, entries),
            Shape::Dynamic { .. } | Shape::Position => {
                value.cells.iter().for_each(|&cell| self.write(cell, 0.into()));
                Ok(())
            }
            Shape::Represented { instance, representation, inner } => {
                let value = Location { layout: inner, ..value };
                self.initialize(&value)?;
                let code = representation.with_kind(ItemKind::Initialization);
                self.call_on(Source::Procedure(instance, code), &[value])
            }
        }
    }

    /// The body of `Source::Finalize`.
    pub fn finalizer(&mut self, layout: LayoutId) -> Result {
        let value = Location::in_variables(layout, &self.parameters());
        match self.lowering.layouts[layout].shape.clone() {
            Shape::Scalar(_) => self.finalize(&value),
            Shape::Record(fields) => {
                fields.iter().rev().try_for_each(|field| self.finalize(&value.field(field)))
            }
            Shape::Array(entries) => self.finalize_array(&value, entries),
            Shape::Dynamic { .. } => self.finalize_dynamic(&value),
            Shape::Position => Ok(()),
            Shape::Represented { instance, representation, inner } => {
                let value = Location { layout: inner, ..value };
                let code = representation.with_kind(ItemKind::Finalization);
                self.call_on(Source::Procedure(instance, code), std::slice::from_ref(&value))?;
                self.finalize(&value)
            }
        }
    }

    fn initialize_array(&mut self, array: &Location, entries: Entries) -> Result {
        let (count, size) = match self.extent(entries) {
            Ok(extent) => extent,
            Err(message) => {
                self.stop(&message, None);
                self.write(array.cells[0], 0.into());
                return Ok(());
            }
        };
        let is_zero = self.gives_only_zeros(Source::Initialize(entries.entry))?;
        let routine = if is_zero { Routine::AllocateZeroed } else { Routine::Allocate };
        let block = self.request(routine, &[size.into()]);
        self.write(array.cells[0], block);
        if is_zero {
            return Ok(());
        }
        self.count_to(count, |builder, position| {
            let entry = builder.entry_from(array, position, 0);
            builder.initialize(&entry)
        })
    }

    fn finalize_array(&mut self, array: &Location, entries: Entries) -> Result {
        let Ok((count, size)) = self.extent(entries) else { return Ok(()) };
        if !self.gives_only_zeros(Source::Finalize(entries.entry))? {
            self.count_to(count, |builder, done| {
                let position = builder.binary(Operator::Subtract, (count - 1).into(), done);
                let entry = builder.entry_from(array, position, 0);
                builder.finalize(&entry)
            })?;
        }
        let block = self.word(array);
        self.perform(Routine::Free, &[block, size.into()]);
        Ok(())
    }

    /// The number of entries and of bytes, or why there can be no such array.
    pub fn extent(&self, entries: Entries) -> std::result::Result<(i64, i64), String> {
        let Entries { lower, upper, entry, .. } = entries;
        if upper < lower {
            return Err(BAD_BOUNDS.into());
        }
        let count = upper.checked_sub(lower).and_then(|span| span.checked_add(1));
        count
            .and_then(|count| Some((count, count.checked_mul(self.lowering.layouts[entry].size)?)))
            .ok_or_else(|| format!("an array with the bounds {lower}..{upper} is too large"))
    }

    /// Whether the function does nothing but set its outputs, if it has any, to 0.
    pub fn gives_only_zeros(&mut self, source: Source) -> Result<bool> {
        let id = self.lowering.function(source)?;
        let Function { parameters, body, is_recursive, .. } = &self.lowering.functions[id];
        let mut outputs = parameters.iter().filter(|parameter| parameter.is_output);
        Ok(!is_recursive
            && body.iter().all(|instruction| matches!(instruction, Instruction::Set(..)))
            && outputs.all(|output| output.range == Range::point(0)))
    }

    /// Repeats code for each number from 0 to just below `count`.
    pub fn count_to(
        &mut self,
        count: i64,
        round: impl FnOnce(&mut Self, Operand) -> Result,
    ) -> Result {
        if count == 1 {
            return round(self, 0.into());
        }
        self.count_between(0.into(), count.into(), round)
    }

    /// Repeats code for each number from `start` to just below `end`.
    pub fn count_between(
        &mut self,
        start: Operand,
        end: Operand,
        round: impl FnOnce(&mut Self, Operand) -> Result,
    ) -> Result {
        let counter = self.compute(Expression::Copy(start));
        let outer = self.open();
        let condition = self.binary(Operator::LESS, counter.into(), end);
        let test = self.open();
        round(self, counter.into())?;
        let next = Expression::Binary(Operator::Add, counter.into(), 1.into());
        self.push(Instruction::Set(counter, next));
        let body = self.close(outer);
        self.push(Instruction::Loop(Loop { test, condition, body }));
        Ok(())
    }
}

pub fn initial_word(scalar: Scalar) -> Operand {
    Operand::Constant((scalar == Scalar::Boolean).into())
}
