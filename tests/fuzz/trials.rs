//! Runs seeds, notices panics and hangs, and keeps the files that caused them.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Once, mpsc};
use std::time::Duration;
use std::{fs, thread};

const LONGEST_ATTEMPT: Duration = Duration::from_secs(120);

thread_local! {
    /// The first since this was last taken. The driver catches some panics and goes on.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub struct Trials<T> {
    folder: PathBuf,
    outcomes: mpsc::Sender<Result<T, String>>,
    has_failed: bool,
}

impl<T: Copy> Trials<T> {
    /// It starts empty, and is kept if an attempt fails.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn attempt(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work)).ok();
        let outcome = match PANIC.take() {
            None => outcome.ok_or_else(|| "it unwound".to_owned()),
            Some(cause) => Err(cause),
        };
        self.has_failed |= outcome.is_err();
        self.outcomes.send(outcome.clone()).unwrap();
        outcome.ok()
    }
}

/// Gives the outcomes of all attempts. `RESOLVENT_SEEDS`, such as `100..200`, chooses other seeds.
pub fn run<T: Send + 'static>(
    name: &str,
    usual_seeds: u64,
    work: fn(u64, &mut Trials<T>),
) -> Vec<T> {
    note_panics();
    let (mut outcomes, mut faults) = (Vec::new(), 0);
    for seed in resolvent_logic::random::seeds(usual_seeds) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz/{name}-{seed}"));
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let folder = folder.canonicalize().unwrap();
        let (sender, receiver) = mpsc::channel();
        let mut trials = Trials { folder: folder.clone(), outcomes: sender, has_failed: false };
        let worker =
            thread::Builder::new().stack_size(resolvent_driver::STACK_BYTES).spawn(move || {
                work(seed, &mut trials);
                if !trials.has_failed {
                    fs::remove_dir_all(trials.folder).unwrap();
                }
            });
        loop {
            match receiver.recv_timeout(LONGEST_ATTEMPT) {
                Ok(Ok(outcome)) => outcomes.push(outcome),
                Ok(Err(cause)) => {
                    println!("FAULT in {}: {cause}", folder.display());
                    faults += 1;
                }
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("it hangs in {}", folder.display()),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        faults += usize::from(worker.unwrap().join().is_err());
    }
    assert_eq!(faults, 0, "faults were found");
    outcomes
}

fn note_panics() {
    static NOTING: Once = Once::new();
    NOTING.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANIC.with_borrow_mut(|first| _ = first.get_or_insert_with(|| panic.to_string()));
            print(panic);
        }));
    });
}
