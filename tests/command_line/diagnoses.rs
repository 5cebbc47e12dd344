//! Whether `verify` blames the code or the invariant.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{facility, project, resolvent};

/// That of the first refuted condition.
fn diagnosis(folder: &TempDir) -> Value {
    let report = resolvent(folder, "verify . --format json").exits(1).json();
    let mut conditions = report["vcs"].as_array().unwrap().iter();
    conditions.find(|it| it["verdict"] == "refuted").unwrap()["diagnosis"].clone()
}

fn counter(invariant: &str, metric: &str, step: &str) -> TempDir {
    facility(&format!(
        "Operation Count(evaluates N: Integer; replaces I: Integer);
            requires 0 <= N < 100;
            ensures I = N;
        Procedure
            I := 0;
            While I < N maintaining {invariant}; decreasing {metric}; do {step} end;
        end Count;"
    ))
}

#[test]
fn a_weak_invariant_is_named_with_the_fact_that_it_loses() {
    let folder = counter("0 <= I", "N - I", "I := I + 1;");
    let found = diagnosis(&folder);
    assert_eq!((&found["cause"], &found["lost"]), (&json!("invariant"), &json!("I <= N")));
    resolvent(&folder, "verify .")
        .says("no failing run was found, so the invariant is the likely cause");
}

#[test]
fn a_lost_fact_may_be_about_generic_values() {
    let folder = project(&[
        (
            "Moving.en",
            "Enhancement Moving for Queue_Template;
            Operation Move(clears From: Queue; replaces To: Queue); ensures To = #From;
        end Moving;",
        ),
        (
            "One_By_One.rb",
            "Realization One_By_One for Moving of Queue_Template;
            Procedure Move(clears From: Queue; replaces To: Queue);
                Var E: Entry;
                Clear(To);
                While Length(From) /= 0 maintaining |To| + |From| = |#From|; decreasing |From|;
                do Dequeue(E, From); Enqueue(E, To); end;
            end Move;
        end One_By_One;",
        ),
    ]);
    assert_eq!(diagnosis(&folder)["lost"], "To o From = #From");
}

#[test]
fn wrong_code_gets_an_input_that_really_fails() {
    let folder = counter("0 <= I <= N", "N - I", "I := I + 2;");
    let found = diagnosis(&folder);
    assert_eq!((&found["cause"], &found["input"]["N"]), (&json!("code"), &json!("1")));
    resolvent(&folder, "verify .").says("this input really fails");
}

#[test]
fn a_broken_metric_is_a_failure_only_if_a_state_repeats() {
    let stuck = diagnosis(&counter("0 <= I <= N", "N - I", "If I < 2 then I := I + 1; end;"));
    assert_eq!((&stuck["cause"], &stuck["input"]["N"]), (&json!("code"), &json!("3")));
    assert_eq!(diagnosis(&counter("0 <= I <= N", "I", "I := I + 1;"))["cause"], "clause");
}

#[test]
fn a_false_invariant_of_right_code_is_the_clause_s_fault() {
    let found = diagnosis(&counter("0 <= I <= N and I < 3", "N - I", "I := I + 1;"));
    assert_eq!((&found["cause"], &found["input"]["N"]), (&json!("clause"), &json!("3")));
}

#[test]
fn a_failure_that_takes_many_rounds_is_found() {
    let folder = facility(
        "Operation Count(evaluates N: Integer; replaces I: Integer);
            requires 0 <= N;
            ensures I = N;
        Procedure
            I := 0;
            While I < N and I < 3000 maintaining 0 <= I <= N; decreasing N - I; do I := I + 1; end;
        end Count;",
    );
    let found = diagnosis(&folder);
    assert_eq!((&found["cause"], &found["input"]["N"]), (&json!("code"), &json!("3001")));
}

#[test]
fn a_helper_s_weak_contract_is_told_from_a_weak_invariant() {
    let counting = |promise: &str, invariant: &str| {
        facility(&format!(
            "Operation Step(updates X: Integer); requires X < 100; {promise}
            Procedure X := X + 1; end Step;
            Operation Count(evaluates N: Integer): Integer; requires 0 <= N <= 10; ensures Count = N;
            Procedure
                While Count < N maintaining {invariant}; decreasing N - Count; do Step(Count); end;
            end Count;"
        ))
    };
    let found = diagnosis(&counting("", "Count <= N"));
    assert_eq!(found["cause"], "contract");
    assert!(found["remarks"][0].to_string().contains("`Step` gave X = "), "{found}");
    assert_eq!(diagnosis(&counting("ensures X = #X + 1;", "true"))["cause"], "invariant");
}

#[test]
fn a_failure_that_rests_on_a_contract_s_choice_is_not_called_real() {
    let folder = project(&[
        ("Clock.co", "Concept Clock; Operation Tick(updates Has_Rung: Boolean); end Clock;"),
        (
            "Sleeper.fa",
            "Facility Sleeper;
            Facility Alarm is Clock externally realized by Elsewhere;
            Operation Wait(updates Has_Rung: Boolean);
            Procedure While not Has_Rung decreasing 3; do Tick(Has_Rung); end; end Wait;
        end Sleeper;",
        ),
    ]);
    assert_eq!(
        diagnosis(&folder)["message"],
        "for all that the contracts say, this input can fail"
    );
}

#[test]
fn a_lost_goal_is_not_given_with_names_that_the_source_lacks() {
    let folder = facility(
        "Operation Step(updates X: Integer; evaluates By: Integer);
            requires 0 <= X < 100 and 0 <= By < 9; ensures #X + By * By - 3 <= X <= #X + 99;
        Procedure X := X + By * By; end Step;
        Operation Count(replaces I: Integer);
        Procedure
            Var By: Integer;
            I := 0; By := 2;
            While I < 9 maintaining 0 <= I and 0 <= By < 9; decreasing 200 - I;
            do Step(I, By); By := 2; end;
        end Count;",
    );
    let found = diagnosis(&folder);
    assert_eq!(found["cause"], "invariant");
    assert!(!found["remarks"].to_string().contains('_'), "{found}");
}

#[test]
fn a_condition_with_no_loop_before_it_needs_none() {
    assert_eq!(diagnosis(&project(&[("Successor.fa", crate::SUCCESSOR)])), Value::Null);
}

#[test]
fn it_is_the_same_every_time() {
    let folder = counter("0 <= I <= N", "N - I", "I := I + 2;");
    let [first, second] =
        ["-j 1", "-j 3"].map(|jobs| resolvent(&folder, &format!("verify . {jobs}")).stdout);
    assert_eq!(first, second);
}

#[test]
fn a_lost_fact_may_be_about_a_field() {
    let folder = facility(
        "Operation Drain(updates In: Input_Stream); requires In.Is_Open;
        Procedure
            Var Line: Char_Str;
            While not At_End(In) decreasing |In.Content|; do Read_Line(In, Line); end;
        end Drain;",
    );
    assert_eq!(diagnosis(&folder)["lost"], "In.Is_Open");
}
