//! The reviews that are under way. Each has a thread, and the page asks until it is complete.

use std::sync::Mutex;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};
use resolvent_ide::jobs::{self, Failure};
use resolvent_ide::{Review, review_in_stages};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::fault::{Fault, Outcome};
use crate::lock;
use crate::view::View;

/// A request waits this long for more verdicts, so that slow proofs hold no connection.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

type Stages = Receiver<Result<Value, Failure>>;

pub(crate) struct Reviews {
    threads: usize,
    /// By revision and file.
    begun: Mutex<FxHashMap<(u64, String), Stages>>,
}

impl Reviews {
    pub fn new(threads: usize) -> Reviews {
        Reviews { threads, begun: Mutex::default() }
    }

    /// The latest verdicts, or null if there are no new ones.
    pub fn news(&self, revision: u64, file: &str, view: View, focus: u32) -> Outcome<Value> {
        let key = (revision, file.to_owned());
        let begun = lock(&self.begun).remove(&key);
        let stages = begun.map_or_else(move || self.begin(view, focus), Ok)?;
        let verdicts = match stages.recv_timeout(LONGEST_WAIT) {
            Ok(first) => stages.try_iter().last().unwrap_or(first)?,
            Err(RecvTimeoutError::Timeout) => Value::Null,
            Err(RecvTimeoutError::Disconnected) => return Err(Failure::Cancelled.into()),
        };
        if verdicts["complete"] != true {
            let mut begun = lock(&self.begun);
            begun.retain(|other, _| other.0 >= revision);
            begun.insert(key, stages);
        }
        Ok(verdicts)
    }

    fn begin(&self, view: View, focus: u32) -> Outcome<Stages> {
        let ((sender, stages), threads) = (unbounded(), self.threads);
        let job = move || {
            let tell = |review: &Review, is_complete| {
                _ = sender.send(Ok(view.verdicts(review, is_complete)));
            };
            let outcome = jobs::shielded(|| {
                review_in_stages(&view.verifier, view.unit, view.offset(focus), threads, tell);
            });
            _ = outcome.map_err(|failure| sender.send(Err(failure)));
        };
        jobs::thread().spawn(job).map_err(Fault::impossible)?;
        Ok(stages)
    }
}
