//! Files as people save them, and files that are no source at all, in both dialects.

use serde_json::Value;

use crate::{Outcome, project, resolvent};

/// Each has one false claim, after a comment.
const SOURCES: [&str; 2] = [
    "Facility Saved;\n    Operation Main();\n    Procedure\n        Var Nee: Integer; -- note\n\n        \
    Nee := 1;\n        Confirm 2 = Nee;\n    end Main;\nend Saved;\n",
    "program Saved\n    variable Nee: Integer -- note\n\n    Nee := 1\n    confirm 2 = Nee\nend Saved\n",
];

fn verify(bytes: impl AsRef<[u8]>, options: &str) -> Outcome {
    let folder = project(&[]);
    std::fs::write(folder.path().join("Saved.fa"), bytes).unwrap();
    resolvent(folder, &format!("verify Saved.fa {options}"))
}

fn verdicts_and_places(source: &str) -> Vec<[Value; 3]> {
    let report = verify(source, "--format json").exits(1).json();
    let conditions = report["vcs"].as_array().unwrap().iter();
    conditions.map(|vc| ["verdict", "line", "column"].map(|key| vc[key].clone())).collect()
}

#[test]
fn the_way_of_saving_changes_no_verdict_and_no_place() {
    for source in SOURCES {
        let clean = source.replace("    ", " ");
        let expected = verdicts_and_places(&clean);
        for saved in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            source.replace("    ", "\t"),
            clean.replace("Nee", "Née"),
            clean.trim_end().to_owned(),
            clean.replace("note", "a\x0b b\x0c c\u{85} d\u{2028} e\u{2029} f"),
            clean.replace("\n\n", "\n\x0c\n"),
        ] {
            assert_eq!(verdicts_and_places(&saved), expected, "{saved:?}");
        }
    }
}

#[test]
fn a_file_in_another_encoding_is_refused_with_its_line() {
    for (source, line) in SOURCES.into_iter().zip([4, 2]) {
        let latin = Vec::from_iter(source.replace("note", "é").chars().map(|it| it as u8));
        verify(latin, "").exits(2).says("E0001").says(&format!("line {line} is not UTF-8"));
        let wide = format!("\u{feff}{source}");
        let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
        verify(wide, "").exits(2).says("line 1 is not UTF-8");
        let unmarked = Vec::from_iter(source.encode_utf16().flat_map(u16::to_le_bytes));
        verify(unmarked, "").exits(2).says("E0001").says("line 1 is not UTF-8 text");
    }
}

#[test]
fn a_file_that_is_cut_short_is_a_syntax_error() {
    for source in SOURCES {
        for length in (0..source.rfind("end").unwrap()).step_by(9) {
            verify(&source[..length], "").exits(2).says("E0101");
        }
    }
}

#[test]
fn source_cannot_command_the_terminal() {
    for source in SOURCES {
        let said = verify(source.replace("2 =", "2 (* \x1b[2J \u{9b} *) ="), "").exits(1);
        assert!(!said.says("[2J").stdout.contains(['\x1b', '\u{9b}']));
    }
}

#[test]
fn a_huge_line_is_named_and_not_drawn() {
    let nested =
        SOURCES.map(|source| source.replace(":= 1", &format!(":= {}", "(".repeat(50_000))));
    for (source, place) in nested.into_iter().zip(["Saved.fa:6:", "Saved.fa:4:"]) {
        assert!(verify(source, "").exits(2).says("E0103").says(place).stdout.len() < 1000);
    }
    assert!(verify([1; 50_000], "").exits(2).says("E0101").stdout.len() < 1000);
}
