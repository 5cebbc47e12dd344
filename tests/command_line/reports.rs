//! What `check` and `verify` report, as text and as JSON.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{SUCCESSOR, facility, program, project, resolvent};

#[test]
fn check_passes_what_verify_refutes() {
    let folder = program("Confirm I = 1;");
    resolvent(&folder, "check Program.fa").exits(0).says("no errors");
    resolvent(&folder, "verify Program.fa").exits(1).says("V0009").says("Program.fa:5:");
}

#[test]
fn an_error_has_a_code_a_place_and_a_hint() {
    let folder = program("Incremnt(I);");
    for command in ["check", "verify"] {
        resolvent(&folder, &format!("{command} ."))
            .exits(2)
            .says("E0202")
            .says("Program.fa:5:1")
            .says("did you mean `Increment`?");
        let report = resolvent(&folder, &format!("{command} . --format json")).exits(2).json();
        let error = &report["diagnostics"][0];
        assert_eq!((&error["severity"], &error["code"]), (&json!("error"), &json!("E0202")));
        assert_eq!(error["file"], "Program.fa");
        assert_eq!((&error["line"], &error["column"]), (&json!(5), &json!(1)));
        assert_eq!(report["vcs"], json!([]));
    }
}

#[test]
fn a_refuted_condition_comes_with_its_values() {
    let folder = project(&[("Successor.fa", SUCCESSOR)]);
    resolvent(&folder, "verify .").exits(1).says("I = max_int");

    let report = resolvent(&folder, "verify . --format json").exits(1).json();
    let summary =
        json!({"total": 2, "proved": 1, "refuted": 1, "unknown": 0, "assumed": 0, "cached": 0});
    assert_eq!(report["summary"], summary);
    let conditions = report["vcs"].as_array().unwrap();
    let refuted = conditions.iter().find(|condition| condition["verdict"] == "refuted").unwrap();
    let expected = json!({
        "file": "Successor.fa", "line": 5, "unit": "Successor", "item": "Step", "kind": "overflow",
        "prover": "builtin", "cached": false, "counterexample": {"I": "max_int"},
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&refuted[key], value, "{key}");
    }
}

#[test]
fn a_counterexample_leaves_out_what_has_no_part_in_the_condition() {
    let folder = facility(
        "Facility Stacks is Stack_Template(Integer, 10) realized by Array_Realiz;
        Operation Work(updates S, T: Stack; preserves Low, High, Other: Integer);
            requires 0 <= Low <= High and High <= 5 and 0 < |T|;
        Procedure
            Var Copy, Five, Total, Unused: Integer;
            Five := 5;
            Copy := Low;
            Pop(Unused, T);
            Total := Copy + Five;
            Confirm Total < 10;
            Pop(Unused, S);
        end Work;",
    );
    for style in ["tabular", "goal"] {
        let report = resolvent(&folder, &format!("verify . --format json --style {style}"));
        let report = report.exits(1).json();
        let conditions = report["vcs"].as_array().unwrap().iter();
        let values = conditions.filter_map(|condition| condition["counterexample"].as_object());
        let names = values.map(|values| BTreeSet::from_iter(values.keys().map(String::as_str)));
        let expected = [["Copy", "Five", "High", "Low", "Total"].into(), ["S"].into()];
        assert_eq!(Vec::from_iter(names), expected, "{style}");
    }
}

#[test]
fn an_assumption_fails_unless_it_is_allowed() {
    let folder = program("Read(I); Presume I = 3; Confirm 0 < I;");
    for (option, status) in [("", 1), ("--allow-assumptions", 0)] {
        let call = format!("verify . --format json {option}");
        let summary = &resolvent(&folder, &call).exits(status).json()["summary"];
        assert_eq!((&summary["assumed"], &summary["proved"]), (&json!(1), &json!(1)));
    }
}

#[test]
fn the_option_for_integers_overrides_the_nearest_manifest() {
    let folder = project(&[
        ("resolvent.toml", "integers = \"unbounded\"\n"),
        ("lesson/Successor.fa", SUCCESSOR),
        ("exam/resolvent.toml", ""),
        ("exam/Successor.fa", SUCCESSOR),
    ]);
    resolvent(&folder, "verify lesson/Successor.fa").exits(0);
    resolvent(&folder, "verify lesson/Successor.fa --integers bounded").exits(1);
    resolvent(&folder, "verify exam/Successor.fa").exits(1);
    resolvent(&folder, "verify exam/Successor.fa --integers unbounded").exits(0);
}

#[test]
fn colour_is_used_in_a_pipe_only_on_request() {
    let folder = program("Confirm I = 1;");
    let is_coloured = |call| resolvent(&folder, call).stdout.contains('\x1b');
    assert!(!is_coloured("verify ."));
    assert!(is_coloured("verify . --color always"));
}

#[test]
fn the_mathematics_that_a_unit_rests_on_is_proved_with_it() {
    let theory = "Precis Folklore; Definition Luck: Z = 7; Theorem Even: Luck mod 2 = 0; end;";
    let client = "Facility Client; Operation Main(); Procedure Confirm Luck = 7; end; end;";
    let folder = project(&[
        ("Folklore.mt", theory),
        ("Client.fa", client),
        ("Apart.fa", "Facility Apart; end;"),
    ]);
    resolvent(&folder, "verify Client.fa").exits(1).says("V0018").says("Folklore.mt");
    resolvent(&folder, "verify Apart.fa").exits(0);
}

#[test]
fn a_counterexample_shows_texts_and_characters_as_code_does() {
    let declarations = "Operation Greet(restores S: Char_Str; restores C: Character);
        Procedure
            If S = \"hi\" and C = 'é' then Confirm false; end;
        end Greet;";
    let folder = crate::facility(declarations);
    resolvent(&folder, "verify .").exits(1).says("S = \"hi\"").says("C = 'é'");
}
