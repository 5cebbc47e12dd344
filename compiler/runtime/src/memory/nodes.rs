//! The blocks of locations, and the handles by which a program with safety checks knows them.

use std::cell::{Cell, RefCell};

use crate::memory;
use crate::world::Failure;

/// A handle is the position of a slot, and above that how often the slot has been used. So none is 0.
const POSITION_BITS: u32 = 32;

#[derive(Default)]
struct Handles {
    /// The latest handle of each slot, and its block until that is freed.
    slots: Vec<(u64, Option<*mut u8>)>,
    /// The next handle of each free slot. It has room for them all.
    spare: Vec<u64>,
}

thread_local! {
    static HANDLES: RefCell<Handles> = RefCell::default();
    /// Counted in debug builds, as all blocks are.
    static NODES_IN_USE: Cell<isize> = const { Cell::new(0) };
}

pub fn take(size: usize) -> Result<*mut u8, Failure> {
    count_nodes(1);
    memory::allocate(size)
}

/// # Safety
///
/// As for [`memory::free`].
pub unsafe fn free(node: *mut u8, size: usize) {
    count_nodes(-1);
    // SAFETY: by the caller's promise.
    unsafe { memory::free(node, size) }
}

pub fn issue_handle(node: *mut u8) -> Result<u64, Failure> {
    HANDLES.with_borrow_mut(|handles| {
        let handle = handles.spare.pop().map_or_else(|| handles.add_slot(), Ok)?;
        handles.slots[position(handle)] = (handle, Some(node));
        Ok(handle)
    })
}

pub fn find(handle: u64) -> Result<*mut u8, Failure> {
    let fault = match HANDLES.with_borrow(|handles| handles.slots.get(position(handle)).copied()) {
        Some((latest, Some(node))) if latest == handle => return Ok(node),
        _ if handle == 0 => "the position is void",
        _ => "the position's location has been abandoned",
    };
    Err(Failure::Stop(fault.into()))
}

/// `handle` has just been found. A slot whose handles have run out is not used again.
pub fn retire_handle(handle: u64) {
    HANDLES.with_borrow_mut(|handles| {
        handles.slots[position(handle)].1 = None;
        handles.spare.extend(handle.checked_add(1 << POSITION_BITS));
    })
}

/// Called when the program has ended. In a debug build, tells whether it has kept any locations.
pub fn finish() -> bool {
    HANDLES.take();
    NODES_IN_USE.take() != 0
}

impl Handles {
    fn add_slot(&mut self) -> Result<u64, Failure> {
        let position = u32::try_from(self.slots.len()).map_err(|_| Failure::out_of_memory())?;
        memory::count_foreign(size_of::<(u64, Option<*mut u8>)>() + size_of::<u64>())?;
        let room = self.slots.try_reserve(1).and(self.spare.try_reserve(self.slots.len() + 1));
        room.map_err(|_| Failure::out_of_memory())?;
        self.slots.push((0, None));
        Ok(1 << POSITION_BITS | u64::from(position))
    }
}

fn position(handle: u64) -> usize {
    handle as u32 as usize
}

fn count_nodes(change: isize) {
    if cfg!(debug_assertions) {
        NODES_IN_USE.set(NODES_IN_USE.get() + change);
    }
}
