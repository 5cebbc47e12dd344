//! The way from a running program to whatever checks its contracts.

use std::cell::Cell;
use std::ptr::NonNull;

use crate::stack::halt;
use crate::world::Failure;

pub trait Monitor {
    /// Does the task that has this number. `None` stops the program.
    ///
    /// # Safety
    ///
    /// The program has handed over live values of the kinds that the task was made for.
    unsafe fn answer(&mut self, task: usize) -> Option<i64>;
}

thread_local! {
    static MONITOR: Cell<Option<NonNull<dyn Monitor>>> = const { Cell::new(None) };
}

/// Lets the program that `run` runs consult `monitor`.
pub fn monitored<T>(monitor: &mut (dyn Monitor + 'static), run: impl FnOnce() -> T) -> T {
    MONITOR.set(Some(monitor.into()));
    let outcome = run();
    MONITOR.set(None);
    outcome
}

/// # Safety
///
/// As for [`Monitor::answer`].
pub(crate) unsafe fn consult(task: usize) -> i64 {
    let mut monitor = MONITOR.get().expect("only a monitored program consults");
    // SAFETY: `monitored` has lent it for as long as the program runs.
    unsafe { monitor.as_mut().answer(task) }
        .unwrap_or_else(|| halt(Failure::Stop("a check has failed".into()), 0))
}
