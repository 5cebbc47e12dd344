//! The state of the program on this thread, and the ways in which it ends.

use std::cell::RefCell;

use crate::files::Files;
use crate::input::Input;
use crate::output::Output;
use crate::stack::Halt;
pub use crate::stack::halt;
use crate::{Stop, Streams};

pub struct World {
    pub input: Input,
    pub output: Output,
    pub files: Files,
}

/// Why a routine cannot go on.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Stop(String),
    /// Nobody reads the output any more, which is no fault of the program's.
    OutputClosed,
}

impl Failure {
    pub fn out_of_memory() -> Failure {
        Failure::Stop("the program has run out of memory".into())
    }
}

thread_local! {
    static WORLD: RefCell<Option<World>> = const { RefCell::new(None) };
}

pub fn begin(streams: Streams) {
    WORLD.set(Some(World {
        input: Input::new(streams.input, "the input".into()),
        output: Output::new(streams.output, "the output".into(), streams.flush_lines),
        files: Files::default(),
    }));
}

/// Does something to the world, or ends the program at `site`.
pub fn attempt<T>(site: usize, action: impl FnOnce(&mut World) -> Result<T, Failure>) -> T {
    WORLD
        .with_borrow_mut(|world| action(world.as_mut().expect("a program is running")))
        .unwrap_or_else(|failure| halt(failure, site))
}

/// Flushes all that the program has written, and gives the first thing that went wrong.
pub fn end(outcome: Result<(), Halt>) -> Result<(), Stop> {
    let World { mut output, mut files, .. } = WORLD.take().expect("a program has begun");
    let flushes = [output.flush(), files.flush()].into_iter().filter_map(Result::err);
    let mut failures = outcome.err().into_iter().chain(flushes.map(|failure| (failure, 0)));
    failures.try_for_each(|(failure, site)| match failure {
        Failure::Stop(message) => Err(Stop { message, site }),
        Failure::OutputClosed => Ok(()),
    })
}
