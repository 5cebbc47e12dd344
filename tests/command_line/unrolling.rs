//! `verify --unroll`: failures within some rounds, with no invariants.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{facility, project, resolvent};

fn refuted(folder: &TempDir, rounds: u32) -> Vec<Value> {
    let report =
        resolvent(folder, &format!("verify . --unroll {rounds} --format json")).exits(1).json();
    let conditions = report["vcs"].as_array().unwrap().iter();
    conditions.filter(|it| it["verdict"] == "refuted").cloned().collect()
}

fn sum_while(test: &str) -> TempDir {
    facility(&format!(
        "Type Row = Array 0..2 of Integer;
        Operation Count_Zeros(restores A: Row): Integer;
        Procedure
            Var I: Integer;
            While {test} do
                If A[I] = 0 then Count_Zeros := Count_Zeros + 1; end;
                I := I + 1;
            end;
        end Count_Zeros;"
    ))
}

#[test]
fn a_failure_is_found_once_the_bound_reaches_it() {
    let folder = sum_while("I <= 3");
    assert_eq!(refuted(&folder, 3), [] as [Value; 0]);
    let [found] = &refuted(&folder, 4)[..] else { panic!("one claim fails") };
    assert_eq!((&found["kind"], &found["counterexample"]["I"]), (&json!("bounds"), &json!("3")));
    assert_eq!(found["path"].as_array().unwrap().last().unwrap(), "line 6: round 4 of the loop");
}

#[test]
fn a_clean_result_proves_nothing_and_is_not_remembered() {
    let folder = sum_while("I < 3");
    resolvent(&folder, "verify . --unroll 5 --allow-assumptions --cache-dir cache")
        .exits(1)
        .says("no failure within 5 rounds");
    let report = resolvent(&folder, "verify . --unroll 5 --format json").json();
    for condition in
        report["vcs"].as_array().unwrap().iter().filter(|it| it["item"] == "Count_Zeros")
    {
        assert_eq!((&condition["verdict"], &condition["within"]), (&json!("unknown"), &json!(5)));
    }
    resolvent(&folder, "verify . --cache-dir cache").exits(2).says("E0601");
    resolvent(&folder, "run Unit.fa --unroll 5").exits(2);
}

#[test]
fn an_invariant_is_neither_used_nor_checked() {
    let folder = facility(
        "Operation Drain(updates N: Integer); ensures N = 0;
        Procedure While 0 < N maintaining false; decreasing -1; do N := N - 1; end; end Drain;",
    );
    let [found] = &refuted(&folder, 2)[..] else { panic!("one claim fails") };
    assert_eq!((&found["kind"], &found["counterexample"]["N"]), (&json!("ensures"), &json!("-1")));
}

#[test]
fn recursion_is_followed_through_its_code() {
    let doubling = |ensures: &str| {
        facility(&format!(
            "Operation Twice(evaluates N: Integer): Integer; requires 0 <= N < 9; ensures {ensures};
            Recursive Procedure If 0 < N then Twice := Twice(N - 1) + 2; end; end Twice;"
        ))
    };
    // The contract is too weak for a proof by induction, but it holds.
    resolvent(doubling("Twice /= 7"), "verify . --unroll 4")
        .exits(1)
        .says("no failure within 4 rounds");
    assert_eq!(refuted(&doubling("Twice /= 6"), 2), [] as [Value; 0]);
    assert_eq!(refuted(&doubling("Twice /= 6"), 3)[0]["counterexample"]["N"], "3");
}

#[test]
fn a_state_that_repeats_is_a_failure() {
    for code in [
        "Procedure While N /= 0 do N := -N; end; end Spin;",
        "Recursive Procedure If N /= 0 then N := -N; Spin(N); end; end Spin;",
    ] {
        let folder =
            facility(&format!("Operation Spin(updates N: Integer); requires -9 < N < 9;\n{code}"));
        assert_eq!(refuted(&folder, 2)[0]["kind"], "decreasing");
    }
}

#[test]
fn a_state_does_not_repeat_if_input_is_taken_on_the_way() {
    for code in [
        "Procedure Var X: Integer; Get(X); While X /= 0 do Get(X); end; end Skip;",
        "Recursive Procedure Var X: Integer; Read(X); If X /= 0 then Skip(); end; end Skip;",
        "Recursive Procedure Var X: Integer; Get(X); If X /= 0 then Skip(); end; end Skip;",
    ] {
        let with_helper = |body: &str| {
            facility(&format!(
                "Operation Fetch(replaces X: Integer); Procedure {body} end Fetch;
                Operation Get(replaces X: Integer); Procedure Fetch(X); end Get;
                Operation Skip(); {code}"
            ))
        };
        resolvent(with_helper("Read(X);"), "verify . --unroll 3").says("no failure within 3");
        if code.contains("Get") {
            assert_eq!(refuted(&with_helper("X := 1;"), 3)[0]["kind"], "decreasing");
        }
    }
}

#[test]
fn nor_if_a_value_takes_input_as_it_is_made_or_finalized() {
    let concept = "Concept Probe_Template;
        Type Family Probe is modeled by B; exemplar P; end;
        Operation Is_Set(restores P: Probe): Boolean; ensures Is_Set = P;
        end Probe_Template;";
    let client = "Facility Unit;
        Facility Probes is Probe_Template realized by Probe_Realiz;
        Type Pair = Record First, Second: Probe; end;
        Operation Poll(): Boolean; Procedure Var P: Pair; Poll := Is_Set(P.First); end Poll;
        Operation Wait(); Procedure While Poll() do end; end Wait;
        end Unit;";
    let with_code = |code: &str| {
        let realization = format!(
            "Realization Probe_Realiz for Probe_Template;
            Type Probe is represented by Record Flag: Boolean; end;
                correspondence Conc.P = P.Flag; {code}
            end;
            Procedure Is_Set(restores P: Probe): Boolean; Is_Set := P.Flag; end Is_Set;
            end Probe_Realiz;"
        );
        let files = [("Probe_Template.co", concept), ("Probe_Realiz.rb", &realization)];
        project(&[files[0], files[1], ("Unit.fa", client)])
    };
    for code in ["initialization Read(P.Flag); end;", "finalization Read(P.Flag); end;"] {
        assert_eq!(refuted(&with_code(code), 3), [] as [Value; 0]);
    }
    assert_eq!(refuted(&with_code(""), 3)[0]["kind"], "decreasing");
}

#[test]
fn nested_loops_get_fewer_rounds_and_a_note() {
    let folder = facility(
        "Operation Nest(updates A, B, C: Boolean);
        Procedure While A do While B do While C do C := False(); end; B := False(); end; A := False(); end; end Nest;",
    );
    resolvent(&folder, "verify . --unroll 100").exits(1).says("N0106").says("no failure within");
    resolvent(&folder, "verify . --unroll 101").exits(2);
}

#[test]
fn code_with_no_loop_is_proved_as_ever() {
    let folder = project(&[("Successor.fa", crate::SUCCESSOR)]);
    resolvent(&folder, "verify . --unroll 1 --integers unbounded").exits(0).says("verified");
}
