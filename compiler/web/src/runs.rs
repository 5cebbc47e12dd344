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
    /// With its number.
    last: Mutex<(u64, Option<ConfinedRun>)>,
}

impl Runs {
    pub fn new(folder: PathBuf, time: Duration) -> Runs {
        let limits = Limits { folder, time, memory: MEMORY_BYTES, output: OUTPUT_BYTES };
        Runs { limits, last: Mutex::default() }
    }

    /// Ends the run before, and gives the number of this one.
    pub fn start(&self, program: &Program, input: &str, arguments: &[String]) -> Outcome<u64> {
        let arguments = Vec::from_iter(arguments.iter().map(OsString::from));
        let started = program.start(&arguments, input.to_owned(), self.limits.clone());
        let unstarted =
            |error| Fault::impossible(format!("the program cannot be started: {error}"));
        let mut last = lock(&self.last);
        *last = (last.0 + 1, Some(started.map_err(unstarted)?));
        Ok(last.0)
    }

    /// What is new since the last call, and how the run ended if it has.
    pub fn output(&self, number: u64) -> Outcome<Value> {
        Ok(match self.with(number, ConfinedRun::take_output)? {
            (text, None) => json!({ "text": text }),
            (text, Some(Ok(status))) => json!({ "text": text, "status": status }),
            (text, Some(Err(cause))) => json!({ "text": text, "stopped": cause }),
        })
    }

    /// Tells whether it was still the last.
    pub fn stop(&self, number: u64) -> bool {
        self.with(number, ConfinedRun::stop).is_ok()
    }

    fn with<T>(&self, number: u64, action: impl FnOnce(&ConfinedRun) -> T) -> Outcome<T> {
        match &*lock(&self.last) {
            (last, Some(run)) if *last == number => Ok(action(run)),
            _ => Err(Fault::impossible("another run has taken its place")),
        }
    }
}
