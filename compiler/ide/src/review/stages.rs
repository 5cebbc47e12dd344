//! Proving the items of one file in parallel, with reports along the way.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::RecvTimeoutError;
use resolvent_core::UnitId;
use resolvent_driver::Verifier;

use super::Review;
use crate::jobs::{self, shielded};

/// Proofs that take longer than this are reported as they come; quicker ones cause no flicker.
const PATIENCE: Duration = Duration::from_millis(50);

/// A thread is worth its start for about this many items.
const ITEMS_PER_THREAD: usize = 16;

/// Starts with the item around the offset `focus`. `report` is told whether the review is complete.
pub fn review_in_stages(
    verifier: &Verifier,
    unit: UnitId,
    focus: u32,
    threads: usize,
    mut report: impl FnMut(&Review, bool),
) {
    let mut deadline = Instant::now() + PATIENCE;
    let mut review = Review::start(verifier, unit);
    let items = [&review.pending(focus)[..], &review.foundation].concat();
    let next = AtomicUsize::new(0);
    let (proved, arrivals) = crossbeam_channel::unbounded();
    std::thread::scope(|scope| {
        for _ in 0..items.len().div_ceil(ITEMS_PER_THREAD).min(threads) {
            let (verifier, proved, items, next) = (verifier.clone(), proved.clone(), &items, &next);
            let prove = move || {
                while let Some(&item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    verifier.prove(item);
                    _ = proved.send(item);
                }
            };
            _ = jobs::thread().spawn_scoped(scope, move || _ = shielded(prove));
        }
        drop(proved);
        let mut has_news = true;
        loop {
            match arrivals.recv_deadline(deadline) {
                Ok(item) if review.items.contains_key(&item) => {
                    review.add(verifier, item);
                    has_news = true;
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if Instant::now() >= deadline {
                if std::mem::take(&mut has_news) {
                    report(&review, false);
                }
                deadline = Instant::now() + PATIENCE;
            }
        }
    });
    // Whatever stopped those threads stops this one too, or else it does their work.
    review.finish(verifier);
    report(&review, true);
}
