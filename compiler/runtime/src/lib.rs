//! What a compiled program needs as it runs: a stack, memory, text, input and output.
//!
//! It knows nothing of the compiler. Machine code reaches it only through a [`Routine`]. The same
//! source is linked into the compiler and, as a static library, into each executable.

mod arithmetic;
mod confinement;
mod executable;
mod integer;
mod io;
mod memory;
mod monitor;
mod routine;
mod stack;
mod text;
mod world;

pub use arithmetic::{Arithmetic, NEGATIVE_EXPONENT, ZERO_DIVISOR, checked_power};
pub use confinement::confine;
pub use executable::PLACE_SEPARATOR;
pub use integer::{Integer, LEAST_SMALL};
pub use io::feed::Feed;
pub use io::streams::Streams;
pub use memory::entries::{CAPACITY_OFFSET, LENGTH_OFFSET};
pub use monitor::{Monitor, monitored};
pub use routine::Routine;
pub use text::{Text, hash_of, in_lower_case, in_upper_case, layout as text_layout, literal_image};

/// A compiled program. It stops itself if its stack pointer falls below the address given.
pub type Entry = unsafe extern "C" fn(stack_limit: usize);

/// Why a program was stopped.
#[derive(Debug)]
pub struct Stop {
    pub message: String,
    /// The number that the program gave to the routine that failed; 0 if it gave none.
    pub site: usize,
}

/// Runs a program, flushes its output however it ends, and gives its exit status. One that is stopped
/// finalizes nothing.
///
/// # Safety
///
/// `entry` must use memory and routines as their contracts say.
pub unsafe fn run(entry: Entry, streams: Streams) -> Result<u8, Stop> {
    // SAFETY: the caller vouches for `entry`.
    unsafe { run_and_conclude(entry, streams, |outcome| outcome) }
}

/// The program's stack, and so all that it refers to, is still there for `conclude`.
unsafe fn run_and_conclude<T>(
    entry: Entry,
    streams: Streams,
    conclude: impl FnOnce(Result<u8, Stop>) -> T,
) -> T {
    let allowance = memory::allowance();
    let Some(mut stack) = stack::largest(allowance) else {
        let message = "there is not enough memory for the program's stack".into();
        return conclude(Err(Stop { message, site: 0 }));
    };
    memory::begin(allowance);
    world::begin(streams);
    // SAFETY: as for `run`.
    let outcome = unsafe { stack::enter(&mut stack, entry) };
    // A program may keep locations to the end, and so whatever they hold.
    let (has_locations, leaked) = (memory::nodes::finish(), memory::finish());
    let leaked = if has_locations { Ok(()) } else { leaked };
    conclude(world::end(outcome.and(leaked.map_err(|failure| (failure, 0)))))
}
