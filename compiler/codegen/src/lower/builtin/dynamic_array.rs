//! The code of dynamic arrays. The entries below the length hold values, and the rest hold none.

use resolvent_core::{DynamicOperation, Site};
use resolvent_runtime::{CAPACITY_OFFSET, LENGTH_OFFSET, Routine};

use crate::ir::*;
use crate::lower::builder::Builder;
use crate::lower::place::{Cell, Location};
use crate::lower::statics::RegionKind;
use crate::lower::{Result, Source};

/// The words of a dynamic array.
struct Parts {
    entries: Location,
    length: Cell,
    capacity: Cell,
}

impl Builder<'_, '_> {
    pub fn dynamic_operation(
        &mut self,
        operation: DynamicOperation,
        places: &[Location],
        site: Site,
    ) -> Result {
        match (operation, places) {
            (DynamicOperation::Length, [array, result]) => {
                let length = self.dynamic_length(array);
                self.write(result.cells[0], length);
                Ok(())
            }
            (DynamicOperation::Append, [entry, array]) => {
                let entry = self.as_entry(entry, array);
                self.append(&entry, array)
            }
            (DynamicOperation::RemoveLast, [entry, array]) => {
                let entry = self.as_entry(entry, array);
                self.remove_last(&entry, array, site)
            }
            (DynamicOperation::Resize, [array, length]) => {
                let length = self.word(length);
                // The word of a large integer is negative too.
                if self.lowering.safety_checks || self.lowering.unbounded_integers {
                    let is_negative = self.binary(Operator::LESS, length, 0.into());
                    self.stop_if(is_negative, "the length is negative or too large", site);
                }
                self.resize(array, length)
            }
            _ => unreachable!("the concept is fixed"),
        }
    }

    pub fn dynamic_length(&mut self, array: &Location) -> Operand {
        self.read(array.cells[1]).into()
    }

    pub fn finalize_dynamic(&mut self, array: &Location) -> Result {
        let Parts { entries, .. } = self.parts(array);
        let length = self.dynamic_length(array);
        self.finalize_entries(&entries, 0.into(), length)?;
        let arguments = [self.word(&entries), self.stride(&entries)];
        self.when(arguments[0], |builder| builder.perform(Routine::FreeEntries, &arguments));
        Ok(())
    }

    /// An argument may be of a type that the entries' type represents, whose code is not to run.
    fn as_entry(&mut self, given: &Location, array: &Location) -> Location {
        let Parts { entries, .. } = self.parts(array);
        Location { layout: self.entries(&entries).entry, cells: given.cells.clone() }
    }

    fn append(&mut self, entry: &Location, array: &Location) -> Result {
        let parts = self.parts(array);
        let (position, capacity) = (self.dynamic_length(array), self.read(parts.capacity));
        let is_full = self.binary(Operator::EQUAL, position, capacity.into());
        self.when(is_full, |builder| builder.enlarge(&parts, 0.into()));
        let last = self.entry_of(&parts.entries, position);
        self.transfer(entry, &last);
        let length = self.binary(Operator::Add, position, 1.into());
        self.set_length(&parts, length);
        if self.lowering.is_plain(entry.layout) { Ok(()) } else { self.initialize(entry) }
    }

    fn remove_last(&mut self, entry: &Location, array: &Location, site: Site) -> Result {
        let (parts, length) = (self.parts(array), self.dynamic_length(array));
        if self.lowering.safety_checks {
            let is_empty = self.binary(Operator::EQUAL, length, 0.into());
            self.stop_if(is_empty, "the array has no entry to remove", site);
        }
        self.finalize(entry)?;
        let position = self.binary(Operator::Subtract, length, 1.into());
        let last = self.entry_of(&parts.entries, position);
        self.transfer(&last, entry);
        self.set_length(&parts, position);
        Ok(())
    }

    fn resize(&mut self, array: &Location, new: Operand) -> Result {
        let (parts, old) = (self.parts(array), self.dynamic_length(array));
        self.finalize_entries(&parts.entries, new, old)?;
        let capacity = self.read(parts.capacity);
        let lacks_room = self.binary(Operator::LESS, capacity.into(), new);
        self.when(lacks_room, |builder| builder.enlarge(&parts, new));
        let entries = Location::in_variables(
            parts.entries.layout,
            &[self.variable_for(parts.entries.cells[0])],
        );
        self.count_between(old, new, |builder, position| {
            let entry = builder.entry_of(&entries, position);
            builder.initialize(&entry)
        })?;
        self.set_length(&parts, new);
        Ok(())
    }

    /// Finalizes the entries from just below `end` down to `start`.
    fn finalize_entries(&mut self, entries: &Location, start: Operand, end: Operand) -> Result {
        if self.gives_only_zeros(Source::Finalize(self.entries(entries).entry))? {
            return Ok(());
        }
        let count = self.binary(Operator::Subtract, end, start);
        let last = self.binary(Operator::Subtract, end, 1.into());
        self.count_between(0.into(), count, |builder, done| {
            let position = builder.binary(Operator::Subtract, last, done);
            let entry = builder.entry_of(entries, position);
            builder.finalize(&entry)
        })
    }

    fn enlarge(&mut self, parts: &Parts, wanted: Operand) {
        let arguments = [self.word(&parts.entries), wanted, self.stride(&parts.entries)];
        let entries = self.request(Routine::EnlargeEntries, &arguments);
        self.write(parts.entries.cells[0], entries);
        let capacity = self.header(entries, CAPACITY_OFFSET);
        let capacity = self.read(capacity);
        self.write(parts.capacity, capacity.into());
    }

    fn set_length(&mut self, parts: &Parts, length: Operand) {
        self.write(parts.length, length);
        if self.lowering.monitoring.is_some() {
            let entries = self.word(&parts.entries);
            let copy = self.header(entries, LENGTH_OFFSET);
            self.when(entries, |builder| builder.write(copy, length));
        }
    }

    fn header(&mut self, entries: Operand, offset: i64) -> Cell {
        Cell::Memory(Address {
            base: entries,
            index: 0.into(),
            bounds: None,
            stride: 0,
            offset,
            width: Width::Full,
            region: self.lowering.statics.region(RegionKind::Header),
        })
    }

    /// Even an entry with no words takes memory, which is what keeps the length from overflowing.
    fn stride(&self, entries: &Location) -> Operand {
        self.lowering.layouts[self.entries(entries).entry].size.max(1).into()
    }

    fn parts(&mut self, array: &Location) -> Parts {
        Parts { entries: self.field(array, 0), length: array.cells[1], capacity: array.cells[2] }
    }
}
