//! `fmt`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{SUCCESSOR, project, resolvent};

const CRAMPED: &str = "Facility Successor;Operation Step(updates I:Integer);ensures I=#I+1;\
                       Procedure I:=I+1;end Step;end Successor;";

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_check_lists_what_formatting_then_rewrites() {
    let folder = project(&[("a/A.fa", CRAMPED), ("B.fa", SUCCESSOR), ("notes.txt", CRAMPED)]);
    assert_eq!(resolvent(&folder, "fmt --check . a/A.fa").exits(1).stdout, "a/A.fa\n");
    let report = resolvent(&folder, "fmt --check --format json .").exits(1).json();
    assert_eq!(report, json!({"diagnostics": [], "files": ["a/A.fa"]}));
    assert_eq!(read(&folder, "a/A.fa"), CRAMPED);

    assert_eq!(resolvent(&folder, "fmt .").exits(0).stdout, "a/A.fa\n");
    assert_eq!(read(&folder, "a/A.fa"), SUCCESSOR);
    assert_eq!(read(&folder, "notes.txt"), CRAMPED);
    assert_eq!(resolvent(&folder, "fmt --check .").exits(0).stdout, "");
}

#[test]
fn a_formatted_file_is_not_written() {
    let folder = project(&[("A.fa", SUCCESSOR)]);
    let path = folder.path().join("A.fa");
    fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    resolvent(&folder, "fmt A.fa").exits(0);
    assert_eq!(path.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn a_byte_order_mark_and_line_endings_stay() {
    let folder = project(&[("A.fa", &format!("\u{feff}{CRAMPED}\r\n"))]);
    resolvent(&folder, "fmt A.fa").exits(0);
    assert_eq!(read(&folder, "A.fa"), format!("\u{feff}{}", SUCCESSOR.replace('\n', "\r\n")));
}

#[test]
fn a_file_that_does_not_parse_is_reported_as_check_does_and_the_rest_are_formatted() {
    let broken = format!("\u{feff}{}", CRAMPED.replace(":=", "="));
    let folder = project(&[("a/Successor.fa", &broken), ("b/Successor.fa", CRAMPED)]);
    let errors = resolvent(&folder, "check a").exits(2).stdout;
    for command in ["fmt --check .", "fmt ."] {
        let outcome = resolvent(&folder, command).exits(2);
        assert_eq!((&*outcome.stdout, &outcome.stderr), ("b/Successor.fa\n", &errors));
    }
    assert_eq!(read(&folder, "a/Successor.fa"), broken);
    assert_eq!(read(&folder, "b/Successor.fa"), SUCCESSOR);
}

#[test]
fn a_wrong_call_writes_nothing() {
    let folder = project(&[("A.fa", CRAMPED), ("notes/notes.txt", "")]);
    resolvent(&folder, "fmt A.fa Missing.fa").exits(2).says("cannot be opened");
    resolvent(&folder, "fmt A.fa notes").exits(2).says("holds no RESOLVE source");
    resolvent(&folder, "fmt A.fa notes/notes.txt").exits(2).says("is not RESOLVE source");
    assert_eq!(read(&folder, "A.fa"), CRAMPED);
}

#[test]
fn files_that_cannot_be_read_or_written_are_reported() {
    let folder = project(&[("A.fa", CRAMPED)]);
    fs::write(folder.path().join("B.fa"), b"-- \xE9\n").unwrap();
    let path = folder.path().join("A.fa");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    resolvent(&folder, "fmt .").exits(2).says("it is read-only").says("cannot be read");
    assert_eq!(read(&folder, "A.fa"), CRAMPED);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = project(&[("real/A.fa", CRAMPED), ("linked/resolvent.toml", "")]);
    let (real, link) = (folder.path().join("real/A.fa"), folder.path().join("linked/A.fa"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    resolvent(&folder, "fmt linked").exits(0);
    assert!(link.is_symlink());
    assert_eq!(read(&folder, "real/A.fa"), SUCCESSOR);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_sources_that_users_read_are_in_the_standard_layout() {
    resolvent(env!("CARGO_MANIFEST_DIR"), "fmt --check stdlib theories examples benches").exits(0);
}
