//! A new name reaches every use, or else is refused.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};

use crate::session::*;

/// The files after a rename's answer, by name.
pub fn renamed(files: &[(&str, &str)], answer: &Value) -> BTreeMap<String, String> {
    let mut files: BTreeMap<_, _> =
        files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    for change in list(&answer["documentChanges"]) {
        if change["kind"] == "rename" {
            let text = files.remove(file_name(&change["oldUri"])).unwrap();
            files.insert(file_name(&change["newUri"]).to_owned(), text);
        } else {
            let text = files.get_mut(file_name(&change["textDocument"]["uri"])).unwrap();
            *text = applied(text, &change["edits"]);
        }
    }
    files
}

#[test]
fn each_kind_of_name_can_be_renamed() {
    let mut session = Session::on(PROGRAM);
    PROJECT[..4].iter().for_each(|(file, text)| session.open(file, text));
    for ((file, _), place, count) in [
        (CONCEPT, "‸Span_Template", 4),
        (CONCEPT, "‸Limit", 6),
        (CONCEPT, "‸Span is", 9),
        (CONCEPT, "exemplar ‸P", 11),
        (CONCEPT, "‸Low, High", 9),
        (CONCEPT, "‸Width", 7),
        (REALIZATION, "‸Low, High", 4),
        (REALIZATION, "‸Q.High :=", 3),
        (PROGRAM, "‸Spans", 3),
        (PROGRAM, "‸N: Integer", 7),
        (PROGRAM, "Width(‸Été", 4),
        (THEORY, "‸Chains", 5),
        (THEORY, "Is_‸Link", 3),
        (THEORY, "‸Count", 6),
        (THEORY, "‸more", 2),
        (THEORY, "‸Above", 3),
        (THEORY, "‸m: Z", 3),
    ] {
        let answer = session.at("rename", file, place, json!({ "newName": "Neu" }));
        let files = renamed(&PROJECT, &answer.expect(place));
        let uses: usize = files.values().map(|text| text.matches("Neu").count()).sum();
        assert_eq!(uses, count, "{place}");

        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        let mut check = Command::new(env!("CARGO_BIN_EXE_resolvent"));
        let output = check.args(["check", "--no-cache"]).arg(folder.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "no errors\n", "{place}");
    }
}

#[test]
fn a_broken_heading_hides_no_use_of_an_exemplar() {
    let broken = REALIZATION.1.replace("for Span_Template", "for Span_Templat");
    let mut session = Session::new(&[CONCEPT, (REALIZATION.0, &broken)]);
    let mut rename = |place| session.at("rename", CONCEPT.0, place, json!({ "newName": "Neu" }));
    assert!(rename("exemplar ‸P").unwrap_err().message.contains("has errors"));
    assert!(rename("Widen(updates ‸P").is_ok());
}

const TRAPS: &str = "Facility Traps;
    Var Total: Integer;
    Type Pair is Record Left: Integer; end;
    Definition Flip(s: Str(Z)): Str(Z) = s;
    Theorem Same: For all a, b: Str(Z), (For all c: Str(Z), Reverse(c) = Flip(a)) or a = b;
    Operation Copy(restores P: Pair): Pair; Procedure Copy.Left := P.Left; end Copy;
    Operation Replica(restores P: Pair): Pair; Procedure end Replica;
    Operation Main();
    Procedure
        Var Own: Integer;
        Var X, Y: Pair;
        Own := Total; X := Y;
        Write_Line(Own);
    end Main;
end Traps;";

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    let file = "Traps.fa";
    let mut session = Session::new(&[(file, TRAPS), CONCEPT]);
    assert!(session.problems(file).iter().all(|found| !found.starts_with('E')));
    let refusal = |session: &mut Session, place: &str, name: &str| {
        session.at("rename", file, place, json!({ "newName": name })).expect_err(place).message
    };
    for (place, name, reason) in [
        ("‸Own", "Total", "another name means"),
        ("‸c: Str", "a", "another name means"),
        ("‸Flip", "Reverse", "another name means"),
        ("‸Replica", "Clone", "cause an error"),
        ("‸X, Y", "Y", "declared twice"),
        ("‸Own", "end", "keyword"),
        ("‸Own", "A; B", "not a name"),
        ("‸Main", "Start", "where a program starts"),
        ("‸Write_Line", "Say", "belongs to the library"),
        ("‸Traps", "Span_Template", "already a file"),
        ("‸Traps", "Boolean_Theory", "a unit of the library"),
        ("‸Record", "Tuple", "no declared name"),
    ] {
        let message = refusal(&mut session, place, name);
        assert!(message.contains(reason), "{place}: {message}");
    }
    session.replace(file, "Own := Total;", "Own := (Total;");
    assert!(refusal(&mut session, "‸Total", "Sum_Of").contains("has errors"));
}
