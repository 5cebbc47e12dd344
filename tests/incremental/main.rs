//! After any edits, a workspace that has seen them all, and a new process with a warm cache, both
//! report what a cold run does.

mod editing;
mod project;

use std::path::PathBuf;

use resolvent_driver::{self as driver, Integers, Options, Report, Status, Workspace};
use serde_json::Value;

use crate::editing::Editor;

fn without_reuse(report: &Report) -> Value {
    let mut json: Value = serde_json::from_str(&report.to_json()).unwrap();
    json["summary"]["cached"] = Value::Null;
    json["vcs"].as_array_mut().unwrap().iter_mut().for_each(|vc| vc["cached"] = Value::Null);
    json
}

/// Gives the status and the count of cached verdicts after each edit.
fn edit_at_random(seed: u64, edits: usize) -> Vec<(Status, usize)> {
    let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let root = folder.path().canonicalize().unwrap();
    let (mut editor, mut random) = (Editor::new(&root), fastrand::Rng::with_seed(seed));
    let cached = |name| Options { cache: Some(cache.path().join(name)), ..Options::default() };
    let mut workspace = Workspace::open(&root, &cached("workspace"));
    let mut outcomes = Vec::new();
    for _ in 0..edits {
        workspace.refresh(&editor.edit(&mut random));
        let paths: [PathBuf; 1] = match random.bool() {
            true => [root.clone()],
            false => [random.choice(editor.sources()).unwrap()],
        };
        let integers = (random.u8(..8) == 0).then_some(Integers::Unbounded);
        let cold = driver::verify(&paths, &Options { integers, ..Options::default() });
        let mut warm = vec![driver::verify(&paths, &Options { integers, ..cached("process") })];
        warm.extend(integers.is_none().then(|| workspace.snapshot().verify(&paths)));
        for (way, report) in ["a second process", "a workspace"].iter().zip(&warm) {
            let (found, wanted) = (without_reuse(report), without_reuse(&cold));
            assert!(
                found == wanted,
                "seed {seed}: {way} differs on {paths:?} after {:#?}\n{found}\n{wanted}",
                editor.history
            );
        }
        outcomes.push((cold.status(), warm[0].summary().cached));
    }
    outcomes
}

/// `RESOLVENT_SEEDS` makes it run longer.
#[test]
fn warm_and_cold_reports_agree_after_each_random_edit() {
    let outcomes: Vec<_> = stacker::grow(driver::STACK_BYTES, || {
        resolvent_logic::random::seeds(3).flat_map(|seed| edit_at_random(seed, 60)).collect()
    });
    for status in [Status::Success, Status::NotProved, Status::IllFormed] {
        let count = outcomes.iter().filter(|outcome| outcome.0 == status).count();
        assert!(count * 10 > outcomes.len(), "only {count} edits led to {status:?}");
    }
    assert!(outcomes.iter().filter(|outcome| outcome.1 > 0).count() * 3 > outcomes.len());
}
