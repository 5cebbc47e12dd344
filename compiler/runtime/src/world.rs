//! The state of the program on this thread, and the ways in which it ends.

use std::cell::RefCell;
use std::sync::mpsc::SyncSender;

use crate::files::Files;
use crate::input::Input;
use crate::output::Output;
use crate::{Stop, Streams};

pub struct World {
    pub input: Input,
    pub output: Output,
    pub files: Files,
    report: SyncSender<Ending>,
}

pub struct Ending {
    pub result: Result<(), Stop>,
    /// Otherwise the thread is asleep inside the program.
    pub has_returned: bool,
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

impl World {
    pub fn new(streams: Streams, report: SyncSender<Ending>) -> World {
        World {
            input: Input::new(streams.input, "the input".into()),
            output: Output::new(streams.output, "the output".into(), streams.flush_lines),
            files: Files::default(),
            report,
        }
    }

    pub fn install(self) {
        WORLD.set(Some(self));
    }
}

/// Does something to the world, or ends the program at `site`.
pub fn attempt<T>(site: usize, action: impl FnOnce(&mut World) -> Result<T, Failure>) -> T {
    WORLD
        .with_borrow_mut(|world| action(world.as_mut().expect("a program is running")))
        .unwrap_or_else(|failure| halt(failure, site))
}

/// Ends the program from inside a routine.
#[cold]
pub fn halt(failure: Failure, site: usize) -> ! {
    end(Err(failure), site);
    loop {
        std::thread::park();
    }
}

/// Ends a program that has returned.
pub fn finish() {
    end(Ok(()), 0);
}

fn end(outcome: Result<(), Failure>, site: usize) {
    let World { mut output, mut files, report, .. } = WORLD.take().expect("a program is running");
    let has_returned = outcome.is_ok();
    let results = [(outcome, site), (output.flush(), 0), (files.flush(), 0)];
    let stop = results.into_iter().find_map(|(result, site)| match result {
        Err(Failure::Stop(message)) => Some(Stop { message, site }),
        Ok(()) | Err(Failure::OutputClosed) => None,
    });
    let ending = Ending { result: stop.map_or(Ok(()), Err), has_returned };
    report.send(ending).expect("`run` waits for the ending");
}
