//! Spreading work over threads, each with a handle of its own on the database.

use std::panic::resume_unwind;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use super::{Database, Db, Project, STACK_BYTES};

/// A thread is started for no fewer brief tasks than this.
const BRIEF_TASKS: usize = 16;

/// Enough that no thread is left with much when the others are done.
const RUNS_PER_THREAD: usize = 16;

impl Project {
    /// For tasks that take some microseconds each.
    pub fn map_briefly<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&Database, &T) -> R + Sync,
    ) -> Vec<R> {
        self.map(tasks, tasks.len() / BRIEF_TASKS, work, |_| {})
    }

    /// For tasks that are each worth a thread. It tells of its progress.
    pub fn map_each<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&Database, &T) -> R + Sync,
    ) -> Vec<R> {
        const SECONDS_BETWEEN_SAVES: u64 = 4;
        let (start, saves, done) = (Instant::now(), AtomicU64::new(0), AtomicUsize::new(0));
        let progress = self.options.progress.unwrap_or(|_, _| {});
        progress(0, tasks.len());
        let work = |db: &Database, task: &T| {
            let result = work(db, task);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            // So that an interrupted run keeps most of what it has proved.
            let due = start.elapsed().as_secs() / SECONDS_BETWEEN_SAVES;
            if saves.fetch_max(due, Ordering::Relaxed) < due {
                db.proofs().save();
            }
            result
        };
        self.map(tasks, tasks.len(), work, |db| db.proofs().save())
    }

    /// For tasks that share some work if they are neighbours: each result is that of a run of them.
    pub fn map_runs<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&Project, &[T]) -> R + Sync,
    ) -> Vec<R> {
        let threads = self.options.threads();
        let runs =
            Vec::from_iter(tasks.chunks(BRIEF_TASKS.max(tasks.len() / threads / RUNS_PER_THREAD)));
        spread(self, &runs, threads.min(runs.len()), |project, run| work(project, run), |_| {})
    }

    fn map<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        most_threads: usize,
        work: impl Fn(&Database, &T) -> R + Sync,
        finish: impl Fn(&Database) + Sync,
    ) -> Vec<R> {
        let threads = if most_threads > 1 { self.options.threads().min(most_threads) } else { 1 };
        spread(&self.db, tasks, threads, work, finish)
    }
}

/// Each thread gets a copy of `state`. They are plain threads: a pool that steals work could start one
/// query in the middle of another.
pub(crate) fn spread<S: Clone + Send, T: Sync, R: Send>(
    state: &S,
    tasks: &[T],
    threads: usize,
    work: impl Fn(&S, &T) -> R + Sync,
    finish: impl Fn(&S) + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = |state: &S| {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results = indexes.map_while(|index| Some((index, work(state, tasks.get(index)?))));
        let results: Vec<_> = results.collect();
        finish(state);
        results
    };
    let mut results = std::thread::scope(|scope| {
        // If no more threads can be had, those that there are do all the work.
        let start = |_| {
            let (state, share) = (state.clone(), &share);
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || share(&state)).ok()
        };
        let others: Vec<_> = (1..threads).filter_map(start).collect();
        let mut results = share(state);
        for other in others {
            // A cancellation must arrive as itself.
            results.extend(other.join().unwrap_or_else(|payload| resume_unwind(payload)));
        }
        results
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
