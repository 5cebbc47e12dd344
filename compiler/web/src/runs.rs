//! The program that the page has started. There is one at a time.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use resolvent_driver::{ConfinedRun, Limits, Program};
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};
use crate::lock;

const MEMORY_BYTES: usize = 512 << 20;
const OUTPUT_BYTES: usize = 1 << 20;

pub(crate) struct Runs {
    limits: Limits,
    /// With its number, which it has before it starts.
    last: Mutex<(u64, Option<ConfinedRun>)>,
}

impl Runs {
    pub fn new(folder: PathBuf, time: Duration) -> Runs {
        let limits = Limits { folder, time, memory: MEMORY_BYTES, output: OUTPUT_BYTES };
        Runs { limits, last: Mutex::default() }
    }

    /// Ends the run before, and gives the number of the next, so that it can be stopped while its
    /// program is still being verified.
    pub fn reserve(&self) -> u64 {
        let mut last = lock(&self.last);
        *last = (last.0 + 1, None);
        last.0
    }

    pub fn start(
        &self,
        number: u64,
        program: &Program,
        input: &str,
        arguments: &[String],
    ) -> Outcome<()> {
        let mut last = lock(&self.last);
        if last.0 != number {
            return Err(Fault::impossible("it was stopped, or another run has taken its place"));
        }
        let arguments = Vec::from_iter(arguments.iter().map(OsString::from));
        let started = program.start(&arguments, input.to_owned(), self.limits.clone());
        let unstarted =
            |error| Fault::impossible(format!("the program cannot be started: {error}"));
        last.1 = Some(started.map_err(unstarted)?);
        Ok(())
    }

    /// What is new since the last call, and how the run ended if it has.
    pub fn output(&self, number: u64) -> Outcome<Value> {
        let news = match &*lock(&self.last) {
            (last, Some(run)) if *last == number => run.take_output(),
            _ => return Err(Fault::impossible("another run has taken its place")),
        };
        Ok(match news {
            (text, None) => json!({ "text": text }),
            (text, Some(Ok(status))) => json!({ "text": text, "status": status }),
            (text, Some(Err(cause))) => json!({ "text": text, "stopped": cause }),
        })
    }

    /// One that has not started never will.
    pub fn stop(&self, number: u64) {
        match &mut *lock(&self.last) {
            (last, _) if *last != number => {}
            (_, Some(run)) => run.stop(),
            (last, None) => *last += 1,
        }
    }
}
