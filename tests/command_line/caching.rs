//! The proof cache: what it reuses, and that nothing done to it changes a verdict.

use std::process::Stdio;
use std::time::Duration;

use resolvent_sema::Sources;

use super::*;

/// One condition is refuted, so this has no record and its verdicts come one by one.
const MIXED: &str = "Facility Mixed;
    Operation Half(updates I: Integer); requires 0 <= I; ensures 0 <= I < #I;
    Procedure I := I / 2; end Half;
end Mixed;";

const SOUND: &str = "Facility Sound;
    Operation Step(updates I: Integer); requires I < 9; ensures I = #I + 1;
    Procedure I := I + 1; end Step;
end Sound;";

fn two_units() -> TempDir {
    project(&[("Mixed.fa", MIXED), ("Sound.fa", SOUND)])
}

/// A call whose user keeps caches in `home`.
fn verify(folder: &TempDir, home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    command
        .current_dir(folder)
        .env("XDG_CACHE_HOME", home)
        .args(["verify", ".", "--format", "json"]);
    command
}

/// Checks the verdicts of [`two_units`], and tells whether all were cached, or else none.
#[track_caller]
fn is_cached(command: &mut Command) -> bool {
    let outcome = Outcome::of(command).exits(1);
    let summary = &outcome.json()["summary"];
    assert_eq!((&summary["refuted"], &*outcome.stderr), (&1.into(), ""));
    assert!(summary["cached"] == 0 || summary["cached"] == summary["total"], "{summary}");
    summary["cached"] != 0
}

fn entries(home: &TempDir) -> Vec<std::path::PathBuf> {
    Sources::walk(home.path(), usize::MAX).collect()
}

#[test]
fn the_cache_is_on_by_default_and_serves_a_checkout_elsewhere() {
    let (folder, home) = (two_units(), project(&[]));
    assert!(!is_cached(&mut verify(&folder, home.path())));
    assert!(is_cached(&mut verify(&folder, home.path())));
    assert!(is_cached(&mut verify(&two_units(), home.path())));
    assert!(entries(&home).iter().all(|entry| entry.starts_with(home.path().join("resolvent"))));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn no_cache_neither_reads_nor_writes() {
    let (folder, home) = (two_units(), project(&[]));
    assert!(!is_cached(verify(&folder, home.path()).arg("--no-cache")));
    assert!(entries(&home).is_empty());
    assert!(!is_cached(&mut verify(&folder, home.path())));
    assert!(!is_cached(verify(&folder, home.path()).arg("--no-cache")));
}

#[test]
fn a_proof_under_one_option_does_not_count_under_another() {
    let folder = project(&[("Successor.fa", SUCCESSOR)]);
    resolvent(&folder, "verify . --cache-dir .cache --integers unbounded").exits(0);
    resolvent(&folder, "verify . --cache-dir .cache").exits(1);
}

#[test]
fn a_cached_assumption_still_fails() {
    let folder = program("Presume I = 1;");
    resolvent(&folder, "verify . --cache-dir .cache --allow-assumptions").exits(0);
    resolvent(&folder, "verify . --cache-dir .cache").exits(1);
}

#[test]
fn a_project_cannot_bring_its_own_cache() {
    let folder = two_units();
    for place in ["resolvent", ".cache/resolvent"] {
        resolvent(&folder, &format!("verify . --cache-dir {place}")).exits(1);
    }
    assert!(!is_cached(verify(&folder, Path::new(".")).env("HOME", ".")));
    fs::write(folder.path().join("resolvent.toml"), "cache-dir = \"resolvent\"").unwrap();
    resolvent(&folder, "verify .").exits(2).says("unknown field `cache-dir`");
}

#[test]
fn damaged_entries_are_misses_and_are_replaced() {
    let (folder, home) = (two_units(), project(&[]));
    let damages: [fn(&Path); 3] = [
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, Vec::from_iter(fs::read(path).unwrap().into_iter().rev())).unwrap(),
        |path| {
            fs::remove_file(path).unwrap();
            assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
        },
    ];
    assert!(!is_cached(&mut verify(&folder, home.path())));
    for damage in damages {
        entries(&home).iter().for_each(|entry| damage(entry));
        assert!(!is_cached(&mut verify(&folder, home.path())));
        assert!(is_cached(&mut verify(&folder, home.path())));
    }
}

#[test]
fn a_cache_that_cannot_be_written_changes_nothing() {
    let (folder, home) = (two_units(), project(&[("file", "")]));
    assert!(!is_cached(&mut verify(&folder, &home.path().join("file"))));

    // No file may grow, as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" verify . --format json";
    let mut full = Command::new("sh");
    full.current_dir(&folder).env("XDG_CACHE_HOME", home.path());
    assert!(!is_cached(full.args(["-c", script, env!("CARGO_BIN_EXE_resolvent")])));
    assert_eq!(entries(&home), [home.path().join("file")]);
}

#[test]
fn runs_at_once_and_runs_that_are_killed_leave_it_usable() {
    let (folder, home) = (two_units(), project(&[]));
    let start = |_| verify(&folder, home.path()).stdout(Stdio::piped()).spawn().unwrap();
    for delay in 0..12 {
        let mut victim = start(());
        std::thread::sleep(Duration::from_millis(3 * delay));
        _ = victim.kill();
        victim.wait().unwrap();
        entries(&home).iter().step_by(2).for_each(|entry| fs::remove_file(entry).unwrap());
    }
    for run in [(); 6].map(start) {
        let report: Value =
            serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(
            (&report["summary"]["refuted"], &report["summary"]["unknown"]),
            (&1.into(), &0.into())
        );
    }
    assert!(is_cached(&mut verify(&folder, home.path())));
}

/// Without the answers to single conditions, only a record can spare a proof.
#[test]
fn a_client_keeps_its_record_when_a_body_of_its_realization_changes() {
    let (folder, home) = (project(&[]), project(&[]));
    resolvent(&folder, "new .").exits(0);
    Outcome::of(&mut verify(&folder, home.path())).exits(0);
    let is_record = |entry: &Path| fs::read(entry).unwrap().windows(3).any(|word| word == b"V00");
    entries(&home)
        .iter()
        .filter(|entry| !is_record(entry))
        .for_each(|it| fs::remove_file(it).unwrap());

    let path = folder.path().join("Counter_Realiz.rb");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("- 1;", "- 2\n+ 1;")).unwrap();
    let report = Outcome::of(&mut verify(&folder, home.path())).exits(0).json();
    for condition in report["vcs"].as_array().unwrap() {
        assert_eq!(condition["cached"], condition["unit"] != "Counter_Realiz", "{condition}");
    }
}
