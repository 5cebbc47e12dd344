//! A bar on the terminal, for proofs and tests that take long enough to wonder about.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn show(done: usize, total: usize) {
    if done == 0 || done == total {
        clear();
    }
    match &mut *current() {
        _ if done == total => {}
        Some(bar) => bar.inc(1),
        none if done == 0 => *none = Some(hidden_at_first(total)),
        None => {}
    }
}

pub fn clear() {
    current().take().inspect(|bar| bar.finish_and_clear());
}

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().expect("no holder of this lock panics")
}

fn hidden_at_first(total: usize) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
    let waiting = bar.downgrade();
    // Without this thread there is no bar, and nothing else is lost.
    _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(PATIENCE);
        let _not_finishing = current();
        if let Some(bar) = waiting.upgrade() {
            let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len}, {elapsed}");
            bar.set_style(style.expect("the template is well formed").progress_chars("=> "));
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(PATIENCE / 2);
        }
    });
    bar
}
