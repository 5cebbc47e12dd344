//! A program has a stack of its own. That lets it recurse deeply, and lets a routine abandon it,
//! since machine code cannot be unwound.

use std::cell::Cell;
use std::ptr::null;

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};

use crate::Entry;
use crate::world::Failure;

/// Only the pages that a program touches take memory.
const SIZES: [usize; 4] = [1 << 30, 1 << 27, 1 << 25, 1 << 23];

/// A failure and its site.
pub type Halt = (Failure, usize);

thread_local! {
    static WAY_OUT: Cell<*const Yielder<(), Halt>> = const { Cell::new(null()) };
}

pub fn largest(allowance: usize) -> Option<DefaultStack> {
    let mut affordable = SIZES.into_iter().filter(|&size| size <= allowance);
    affordable.find_map(|size| DefaultStack::new(size).ok())
}

/// # Safety
///
/// As for [`crate::run`].
pub unsafe fn enter(stack: &mut DefaultStack, entry: Entry) -> Result<(), Halt> {
    // Only recursion checks the limit, so the rest of the stack is for the calls beneath it.
    let limit = stack.limit().get() + (stack.base().get() - stack.limit().get()) / 8;
    let body = move |way_out: &Yielder<(), Halt>, ()| {
        WAY_OUT.set(way_out);
        // SAFETY: the caller vouches for `entry`.
        unsafe { entry(limit) }
    };
    // SAFETY: the coroutine ends here, while its stack is borrowed, and its frames need no dropping.
    unsafe {
        let mut program = Coroutine::with_stack_unchecked(stack, body);
        let outcome = program.resume(());
        program.force_reset();
        WAY_OUT.set(null());
        match outcome {
            CoroutineResult::Return(()) => Ok(()),
            CoroutineResult::Yield(halt) => Err(halt),
        }
    }
}

/// Ends the program from inside a routine.
#[cold]
pub fn halt(failure: Failure, site: usize) -> ! {
    // SAFETY: it is set only while the coroutine that it belongs to runs.
    unsafe { WAY_OUT.get().as_ref() }.expect("a program is running").suspend((failure, site));
    unreachable!("a stopped program is never resumed")
}
