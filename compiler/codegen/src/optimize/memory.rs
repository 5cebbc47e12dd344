//! What is known of memory: the values that have been loaded from it and stored in it.
//!
//! The state of each region is a value, held by a variable of its own, so branches and loops forget
//! just as much of it as they do of any variable.

use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, Value};
use crate::ir::*;

/// How many stores to other entries a load looks past.
const MOST_STORES_PASSED: usize = 12;

/// An address in terms of values. Two in a region that differ only in their offsets are apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    anchor: [Value; 2],
    offset: i64,
}

#[derive(Default)]
pub struct Memory {
    /// Only for the regions that are loaded from.
    states: FxHashMap<Region, Variable>,
    contents: FxHashMap<(Value, Spot), Value>,
    /// For a state that a store made: the state before it, and where it stored.
    history: FxHashMap<Value, (Value, Spot)>,
}

impl Memory {
    pub fn new(body: &Block, known: &mut Knowledge) -> Memory {
        let mut memory = Memory::default();
        walk(body, &mut |instruction| {
            if let Instruction::Set(_, Expression::Load(address)) = instruction {
                memory.states.entry(address.region).or_insert_with(|| known.new_variable());
            }
        });
        memory
    }

    pub fn recall(&self, address: &Address, known: &mut Knowledge) -> Option<Value> {
        let (mut state, spot) = self.locate(address, known)?;
        for _ in 0..MOST_STORES_PASSED {
            if let Some(&value) = self.contents.get(&(state, spot)) {
                return Some(value);
            }
            let &(before, stored) = self.history.get(&state)?;
            state = (stored.anchor == spot.anchor).then_some(before)?;
        }
        None
    }

    pub fn remember(&mut self, address: &Address, value: Value, known: &mut Knowledge) {
        self.contents.extend(self.locate(address, known).map(|place| (place, value)));
    }

    pub fn store(&mut self, address: &Address, value: Value, known: &mut Knowledge) {
        let Some((before, spot)) = self.locate(address, known) else { return };
        let after = known.unknown(Range::FULL);
        known.assign(self.states[&address.region], after);
        self.history.insert(after, (before, spot));
        self.contents.insert((after, spot), value);
    }

    /// Forgets all that the code may change. Nothing is kept across a call, which costs registers.
    pub fn forget(&self, code: &[Instruction], known: &mut Knowledge) {
        let mut forget = |&state: &Variable| known.assign_unknown(state, Range::FULL);
        if any(code, Instruction::returns_from_call) {
            return self.states.values().for_each(forget);
        }
        walk(code, &mut |instruction| {
            if let Instruction::Store(address, _) = instruction {
                self.states.get(&address.region).map(&mut forget);
            }
        });
    }

    fn locate(&self, address: &Address, known: &mut Knowledge) -> Option<(Value, Spot)> {
        let state = known.value((*self.states.get(&address.region)?).into());
        let (index, excess) = known.split(address.index);
        let offset = address.offset.wrapping_add(excess.wrapping_mul(address.stride));
        Some((state, Spot { anchor: [known.value(address.base), index], offset }))
    }
}
