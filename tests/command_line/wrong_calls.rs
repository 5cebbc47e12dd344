//! Calls that cannot be served end with status 2, and name the cause.

use crate::{SUCCESSOR, project, resolvent};

#[test]
fn wrong_arguments() {
    for (call, cause) in [
        ("", "Usage"),
        ("prove examples", "prove"),
        ("verify", "PATHS"),
        ("verify examples --format xml", "xml"),
        ("verify examples --integers big", "big"),
        ("verify examples -j 0", "--jobs"),
        ("table examples/Euclid.fa --format json", "only text"),
    ] {
        resolvent(".", call).exits(2).says(cause);
    }
}

#[test]
fn wrong_paths() {
    let folder = project(&[
        ("Successor.fa", SUCCESSOR),
        ("notes/todo.txt", ""),
        ("course/String_Theory.mt", "Precis String_Theory; end String_Theory;"),
    ]);
    for (call, cause) in [
        ("verify Absent.fa", "Absent.fa: this path cannot be opened"),
        ("verify Successor.fa Absent.fa", "Absent.fa: this path cannot be opened"),
        ("verify notes", "holds no RESOLVE source"),
        ("check notes/todo.txt", "not RESOLVE source"),
        ("verify course/String_Theory.mt", "a copy of a built-in unit"),
        ("run Successor.fa", "no `Main`"),
    ] {
        resolvent(&folder, call).exits(2).says("E0002").says(cause);
    }
}

#[test]
fn a_wrong_call_still_gives_a_json_report() {
    let report = resolvent(".", "verify Absent.fa --format json").exits(2).json();
    assert_eq!(report["diagnostics"][0]["code"], "E0002");
    assert_eq!(report["summary"]["total"], 0);
}

#[test]
fn wrong_manifests() {
    for (manifest, cause) in
        [("integer = \"bounded\"", "`integer`"), ("integers = \"big\"", "`big`")]
    {
        let folder = project(&[("Successor.fa", SUCCESSOR), ("resolvent.toml", manifest)]);
        resolvent(&folder, "verify .").exits(2).says("resolvent.toml").says(cause);
    }
}

#[test]
fn a_file_that_is_not_text() {
    let folder = project(&[]);
    std::fs::write(folder.path().join("Picture.fa"), b"\x89PNG\xff\xfe\x00\x00").unwrap();
    resolvent(&folder, "check Picture.fa").exits(2).says("E0001").says("Picture.fa");
}
