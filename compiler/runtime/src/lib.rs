//! What a compiled program needs as it runs: a stack, memory, text, input and output.
//!
//! It knows nothing of the compiler. Machine code reaches it only through a [`Routine`].

mod files;
mod input;
mod memory;
mod output;
mod routine;
mod text;
mod world;

use std::io::{IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

pub use routine::{Routine, checked_power};
pub use text::literal_image;
use world::World;

/// A compiled program. It stops itself if its stack pointer falls below the address given.
pub type Entry = unsafe extern "C" fn(stack_limit: usize);

/// Why a program was stopped.
#[derive(Debug)]
pub struct Stop {
    pub message: String,
    /// The number that the program gave to the routine that failed; 0 if it gave none.
    pub site: usize,
}

/// A program's standard input and output.
pub struct Streams {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    /// Someone is watching, so each line is written as it ends.
    pub flush_lines: bool,
}

impl Streams {
    /// Those of this process.
    pub fn standard() -> Streams {
        Streams {
            input: Box::new(std::io::stdin()),
            output: Box::new(std::io::stdout()),
            flush_lines: std::io::stdout().is_terminal(),
        }
    }
}

/// Only the pages that a program touches take memory.
const LARGEST_STACK: usize = 1 << 30;
const SMALLEST_STACK: usize = 1 << 23;

/// Runs a program on a thread with a large stack, and flushes its output however it ends.
///
/// Machine code cannot be unwound, so a program that is stopped leaves its thread asleep for good.
///
/// # Safety
///
/// `entry` must use memory and routines as their contracts say.
pub unsafe fn run(entry: Entry, streams: Streams) -> Result<(), Stop> {
    memory::prepare();
    let (report, outcome) = sync_channel(1);
    let mut stack_size = LARGEST_STACK;
    while stack_size >= SMALLEST_STACK {
        let (start, world) = sync_channel(1);
        // SAFETY: the caller vouches for `entry`.
        let body = move || unsafe { enter(entry, world, stack_size) };
        if let Ok(program) = thread::Builder::new().stack_size(stack_size).spawn(body) {
            start.send(World::new(streams, report)).expect("the thread waits for its world");
            let ending = outcome.recv().expect("a program reports how it ends");
            if ending.has_returned {
                program.join().expect("the thread has nothing left to do");
            }
            return ending.result;
        }
        stack_size /= 2;
    }
    Err(Stop { message: "there is not enough memory for the program's stack".into(), site: 0 })
}

unsafe fn enter(entry: Entry, world: Receiver<World>, stack_size: usize) {
    let world = world.recv().expect("the world is sent at once");
    // Only recursion checks the limit, so the rest of the stack is for the calls beneath it.
    let stack_limit = (&raw const world).addr() - (stack_size - stack_size / 8);
    world.install();
    // SAFETY: as for `run`.
    unsafe { entry(stack_limit) };
    memory::finish();
    world::finish();
}
