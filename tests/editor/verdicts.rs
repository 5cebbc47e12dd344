//! Errors, marks and counterexamples while typing.

use serde_json::json;

use crate::session::*;

const ALL_PROVED: &str = "Span proved, Widen proved, Widen_Twice proved, Width proved";

#[test]
fn a_counterexample_stands_at_its_place_with_any_line_ending() {
    for (mark, ending) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n")] {
        let (file, text) = (PROGRAM.0, mark.to_owned() + &PROGRAM.1.replace('\n', ending));
        let mut session = Session::new(&[(file, &text), CONCEPT, REALIZATION]);
        assert_eq!(session.problems(file), [""; 0]);

        session.replace(file, "Write_Line(Width(Été))", "Count := Double(Width(Été) + 9)");
        assert_eq!(session.problems(file), ["V0001 Double(Width(Été) + 9)"]);
        assert!(session.states(file).ends_with("Double proved, Main refuted"));
        let [diagnostics, _] = session.verdicts(file);
        assert!(string(&diagnostics[0]["message"]).contains("Été"), "{diagnostics:?}");
        let clause = &diagnostics[0]["relatedInformation"][0]["location"]["range"];
        assert!(covered(session.text(file), clause).ends_with("<= 10"));
    }
}

#[test]
fn what_is_intact_keeps_its_verdict() {
    let file = REALIZATION.0;
    let mut session = Session::on(REALIZATION);
    assert_eq!(session.states(file), ALL_PROVED);
    let callers_too = "Span proved, Widen unchecked, Widen_Twice unchecked, Width proved";
    for (old, new, states) in [
        ("Q.High + 1;", "Q.High +", callers_too),
        ("Q.High + 1;", "Q.High + 1", callers_too),
        ("Q.High + 1;", "Q.Height + 1;", callers_too),
        ("Q.High + 1;", "Q.High + 1; If true then", callers_too),
        ("Q.High + 1;", "Q.High + 1; Widen_Twice(Q);", callers_too),
        ("Widen(updates", "Widen(", "Span proved, Widen_Twice unchecked, Width proved"),
        ("- Q.Low;", "- ;", "Span proved, Widen proved, Widen_Twice proved, Width unchecked"),
        ("Limit;", "Limit", "Widen unchecked, Widen_Twice unchecked, Width unchecked"),
    ] {
        session.replace(file, old, new);
        assert_eq!(session.states(file), states, "{new}");
        assert!(session.problems(file)[0].starts_with('E'), "{new}");
        let length = session.text(file).len();
        session.edit(file, 0..length, REALIZATION.1);
        assert_eq!(session.states(file), ALL_PROVED);
    }
}

#[test]
fn a_broken_theorem_spoils_no_other() {
    let file = THEORY.0;
    let mut session = Session::on(THEORY);
    session.replace(file, "Is_Link(c)", "Is_Link(c, c)");
    assert_eq!(session.states(file), "Count proved, Shorter unchecked, Above proved");
    session.replace(file, "Is_Link(c, c)", "Is_Link(c)");
    session.open(PROOFS.0, PROOFS.1);
    assert_eq!(session.states(PROOFS.0), "Above proved");
    session.replace(PROOFS.0, "m + 1", "m");
    assert_eq!(session.states(PROOFS.0), "Above refuted");
}

/// Each procedure is wrong only by a clause that stands outside its own body.
const WRONG: &str = "Realization Wrong for Span_Template;
    Definition Is_Small(n: Z): B = n < 5;
    Type Span is represented by Record Low, High, Spare: Integer; end;
        convention 0 <= P.Low <= P.High <= Limit and P.Spare = 0;
        correspondence Conc.P.Low = P.Low and Conc.P.High = P.High;
    end;
    Operation Take(evaluates I: Integer); requires Is_Small(I); Procedure end Take;
    Procedure Widen(updates Q: Span); Q.High := Q.High + 1; Q.Spare := 1; end Widen;
    Procedure Widen_Twice(updates Q: Span); Q.High := Q.High + 2; Calls := 1; end Widen_Twice;
    Procedure Width(restores Q: Span): Integer; Take(5); Width := Q.High - Q.Low; end Width;
    Var Calls: Integer;
    convention Calls = 0;
end Wrong;";

#[test]
fn no_error_makes_a_wrong_procedure_proved() {
    let file = "Wrong.rb";
    let mut session = Session::new(&[(file, WRONG), CONCEPT]);
    let is_wrong = |state: &str| state.starts_with("Wid");
    assert!(session.states(file).ends_with("Widen refuted, Widen_Twice refuted, Width refuted"));
    let mut random = fastrand::Rng::with_seed(6);
    let gaps: Vec<_> = WRONG.match_indices([' ', ';', '(']).map(|(at, _)| at).collect();
    let mut salvaged = 0;
    for pair in gaps.windows(2) {
        let insertions =
            ["(", "end;", "Operation", "Procedure", "(*", "\"", "$", "Definition", "x"];
        let (bytes, new) = match random.choice(insertions).filter(|_| random.bool()) {
            Some(word) => (pair[0]..pair[0], format!(" {word} ")),
            None => (pair[0]..pair[1], String::new()),
        };
        session.edit(file, bytes.clone(), &new);
        let (problems, states) = (session.problems(file), session.states(file));
        assert!(!problems.iter().any(|found| found.starts_with("E0999")), "{}", session.text(file));
        if problems.iter().any(|found| found.starts_with('E')) {
            let is_unsound = |state: &str| is_wrong(state) && state.ends_with("proved");
            assert!(!states.split(", ").any(is_unsound), "{states} in {}", session.text(file));
            salvaged += usize::from(states.contains("refuted"));
        }
        session.edit(file, bytes.start..bytes.start + new.len(), &WRONG[bytes]);
    }
    assert!(salvaged > gaps.len() / 4, "only {salvaged} of {}", gaps.len());
}

#[test]
fn a_change_to_another_file_is_followed() {
    let file = REALIZATION.0;
    let mut session = Session::on(REALIZATION);
    let await_state = |session: &mut Session, state: &str| {
        let [diagnostics, _] = session.await_marks(file, |news| {
            news["complete"] == true && list(&news["marks"]).last().unwrap()["state"] == state
        });
        diagnostics
    };
    session.open(CONCEPT.0, CONCEPT.1);
    session.replace(CONCEPT.0, "P.High - P.Low", "P.High");
    await_state(&mut session, "refuted");

    session.replace(CONCEPT.0, "Width = P.High;", "Width = P.High");
    let diagnostics = await_state(&mut session, "unchecked");
    assert!(string(&diagnostics[0]["message"]).contains("Span_Template.co has errors"));
    assert!(!session.states(file).contains("proved"));

    let document = json!({ "uri": session.uri(CONCEPT.0) });
    session.notify("textDocument/didClose", json!({ "textDocument": document }));
    await_state(&mut session, "proved");

    let (folder, moved) = (session.folder.join("new"), session.folder.join("new").join(CONCEPT.0));
    std::fs::create_dir(&folder).unwrap();
    std::fs::rename(session.folder.join(CONCEPT.0), &moved).unwrap();
    std::fs::write(&moved, CONCEPT.1.replace("P.High - P.Low", "P.High")).unwrap();
    await_state(&mut session, "refuted");
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!(await_state(&mut session, "unchecked")[0]["code"], "E0201");
}

const TRUSTING: &str = "Precis Trusting;
    Definition F(n: Z): Z;
    Definition G(n: Z): Z = F(n) + 1;
    Theorem Early: For all n: Z, G(n) > F(n);
    Axiom Positive: For all n: Z, F(n) > 0;
    Theorem Large: For all n: Z, G(n) > 1;
end Trusting;";

const CLIENT: &str = "Facility Client; uses Trusting;
    Operation Direct(); Procedure Confirm F(1) > 0; end Direct;
    Operation Indirect(); Procedure Confirm G(1) > 1; end Indirect;
    Operation Other(); Procedure Confirm 1 > 0; end Other;
end Client;";

#[test]
fn what_rests_on_an_axiom_is_not_shown_as_proved() {
    let (file, theory) = ("Client.fa", "Trusting.mt");
    let mut session = Session::new(&[(file, CLIENT), (theory, TRUSTING)]);
    assert_eq!(session.states(file), "Direct assumed, Indirect assumed, Other assumed");
    assert_eq!(session.problems(file), ["V0020 Client"]);
    let [diagnostics, _] = session.verdicts(file);
    let axiom = &diagnostics[0]["relatedInformation"][0]["location"];
    assert_eq!(covered(TRUSTING, &axiom["range"]), "Positive");

    session.open(theory, TRUSTING);
    assert!(session.states(theory).ends_with("Early proved, Positive assumed, Large assumed"));
    session.replace(theory, "F(n: Z): Z;", "F(n: Z): Z = 1;");
    session.replace(theory, "Axiom", "Theorem");
    session.replace(file, "1 > 0", "2 > 0");
    assert_eq!(session.states(file), "Direct proved, Indirect proved, Other proved");
    assert_eq!(session.problems(file), [""; 0]);

    session.replace(theory, "G(n) > 1", "G(n) > 2");
    session.replace(file, "2 > 0", "3 > 0");
    assert_eq!(session.problems(file), ["V0018 Client"]);
}

#[test]
fn the_manifest_is_obeyed() {
    let text = "Facility F; Operation Up(updates I: Integer); Procedure I := I + 1; end Up; end F;";
    let with = |manifest| Session::new(&[("F.fa", text), ("resolvent.toml", manifest)]);
    assert_eq!(with("").states("F.fa"), "Up refuted");
    assert_eq!(with("integers = 'unbounded'").states("F.fa"), "Up proved");
    let [diagnostics, marks] = with("integers = 3").verdicts("F.fa");
    assert!(marks.is_empty() && string(&diagnostics[0]["message"]).contains("resolvent.toml"));
}

#[test]
fn marks_are_hints_too() {
    let text = "Facility F;\n  Operation P(); -- 😀\n  Procedure Presume 1 = 1; end P;\nend F;";
    let mut session = Session::new(&[("F.fa", text)]);
    let hints = session.at("inlayHint", "F.fa", "‸P()", json!({})).unwrap();
    assert_eq!(hints[0]["label"], "! assumed");
    assert_eq!(hints[0]["position"], json!({ "line": 1, "character": 22 }));
}
