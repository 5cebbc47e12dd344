//! `--help`, `--version`, `explain`, `completions` and colour.

use std::fs::File;
use std::io::Read;
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::Command;
use std::ptr::null_mut;

use crate::{Outcome, program, resolvent};

#[test]
fn the_version_is_the_packages() {
    let said = resolvent(".", "--version").exits(0).stdout;
    assert_eq!(said, concat!("resolvent ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn help_shows_the_examples_of_its_command() {
    resolvent(".", "--help").exits(0).says("resolvent new hello");
    let help = resolvent(".", "build --help").exits(0).says("resolvent build Main.fa -o main");
    assert!(!help.stdout.contains("resolvent new"));
}

#[test]
fn help_lists_only_the_options_that_bear_on_its_command() {
    resolvent(".", "verify --help").exits(0).says("Usage: resolvent verify").says("--provers");
    assert!(!resolvent(".", "fmt --help").exits(0).says("--format").stdout.contains("--provers"));
}

#[test]
fn explain_shows_one_page_without_its_markup() {
    let page = resolvent(".", "explain v0006").exits(0).says("\n    -").says("\n    +").stdout;
    assert!(page.starts_with("V0006: divisor\n"), "{page}");
    assert!(!page.contains("```") && !page.contains("V0007") && !page.contains('\x1b'), "{page}");
    resolvent(".", "explain V0006 --color always").exits(0).says("\x1b[32m+");
}

#[test]
fn a_false_clause_is_explained_with_its_condition() {
    resolvent(".", "explain R0107").exits(0).says("R01nn: ").says("V0007: bounds");
}

#[test]
fn explain_lists_the_codes_and_refuses_others() {
    resolvent(".", "explain").exits(0).says("E0001  ").says("V0005  overflow");
    for code in ["E9999", "R0199", "R01", "é"] {
        resolvent(".", &format!("explain {code}")).exits(2).says("there is no code");
    }
}

#[test]
fn completions_offer_what_help_lists() {
    for shell in ["bash", "zsh", "fish"] {
        let script = resolvent(".", &format!("completions {shell}")).exits(0);
        let script = script.says("verify").says("allow-assumptions").stdout;
        assert!(!script.contains(resolvent_driver::CHILD_COMMAND));
    }
}

/// What `verify` writes to a terminal about a false `Confirm`.
fn on_a_terminal(no_color: &str, options: &[&str]) -> String {
    let (mut near, mut far) = (0, 0);
    // SAFETY: the last three arguments may be null, and nothing else owns the two new descriptors.
    let (mut near, far) = unsafe {
        assert_eq!(libc::openpty(&mut near, &mut far, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(near), OwnedFd::from_raw_fd(far))
    };
    let folder = program("Confirm I = 1;");
    let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    command.args(["verify", "--no-cache", "."]).args(options).current_dir(&folder);
    Outcome::of(command.env("NO_COLOR", no_color).stdout(far)).exits(1);
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains("not verified") {
        let mut byte = [0];
        near.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    String::from_utf8(shown).unwrap()
}

#[test]
fn a_terminal_has_colour_unless_it_is_declined() {
    assert!(on_a_terminal("", &[]).contains('\x1b'));
    assert!(!on_a_terminal("1", &[]).contains('\x1b'));
    assert!(on_a_terminal("1", &["--color=always"]).contains('\x1b'));
}

#[test]
fn a_terminal_is_pointed_to_explain() {
    assert!(on_a_terminal("1", &[]).contains("`resolvent explain V0009`"));
}
