//! The state of the program on this thread, and the ways in which it ends.

use std::cell::RefCell;
use std::ffi::OsString;

use crate::io::files::Files;
use crate::io::input::Input;
use crate::io::open_streams::OpenStreams;
use crate::io::output::Output;
use crate::stack::{Halt, halt};
use crate::{Stop, Streams};

pub struct World {
    pub input: Input,
    pub output: Output,
    pub files: Files,
    pub streams: OpenStreams,
    pub arguments: Vec<OsString>,
    pub exit_status: u8,
}

impl World {
    pub fn argument(&self, position: usize) -> Result<&str, Failure> {
        let Some(argument) = self.arguments.get(position) else {
            let count = self.arguments.len();
            return Err(Failure::Stop(format!("there is no such argument; there are {count}")));
        };
        argument.to_str().ok_or_else(|| {
            Failure::Stop(format!("the argument `{}` is not valid UTF-8", argument.display()))
        })
    }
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
        streams: OpenStreams::default(),
        arguments: streams.arguments,
        exit_status: 0,
    }));
}

/// Does something to the world, or ends the program at `site`.
#[inline]
pub fn attempt<T>(site: usize, action: impl FnOnce(&mut World) -> Result<T, Failure>) -> T {
    WORLD
        .with_borrow_mut(|world| action(world.as_mut().expect("a program is running")))
        .unwrap_or_else(|failure| halt(failure, site))
}

pub fn or_halt<T>(result: Result<T, Failure>) -> T {
    result.unwrap_or_else(|failure| halt(failure, 0))
}

/// Flushes all that the program has written, and gives its exit status or else the first thing
/// that went wrong.
pub fn end(outcome: Result<(), Halt>) -> Result<u8, Stop> {
    let mut world = WORLD.take().expect("a program has begun");
    let flushes = [world.output.flush(), world.files.flush(), world.close_streams()];
    let flushes = flushes.into_iter().filter_map(Result::err);
    let mut failures = outcome.err().into_iter().chain(flushes.map(|failure| (failure, 0)));
    failures.try_for_each(|(failure, site)| match failure {
        Failure::Stop(message) => Err(Stop { message, site }),
        Failure::OutputClosed => Ok(()),
    })?;
    Ok(world.exit_status)
}
