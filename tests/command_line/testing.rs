//! `test`: procedures run on inputs that are made up.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{facility, project, resolvent};

/// The first failure.
fn failure(folder: &TempDir) -> Value {
    let report = resolvent(folder, "test . --runs 150 --format json").exits(1).json();
    let mut diagnostics = report["diagnostics"].as_array().unwrap().iter();
    diagnostics.find(|it| it["severity"] == "error").unwrap().clone()
}

/// A realization of the library's, as a project's own and with one line changed.
fn broken(file: &str, right: &str, wrong: &str) -> TempDir {
    let text = fs::read_to_string(format!("stdlib/{file}")).unwrap();
    assert!(text.contains(right), "`{right}` is not in {file}");
    project(&[(file.rsplit('/').next().unwrap(), &text.replacen(right, wrong, 1))])
}

const CLAMP: &str = "
Operation Clamp(updates X: Integer; evaluates Low, High: Integer);
    requires Low <= High;
    ensures Low <= X <= High and (Low <= #X <= High implies X = #X);
Procedure
    If X < Low then X := Low; end;
    If High < X then X := High; end;
end Clamp;";

#[test]
fn right_code_passes_and_no_input_breaks_its_requires() {
    let report = resolvent(facility(CLAMP), "test . --runs 100 --format json").exits(0).json();
    assert_eq!(report["diagnostics"], json!([]));
    assert_eq!(report["summary"], json!({"total": 1, "passed": 1, "failed": 0, "unexercised": 0}));
    assert_eq!(report["procedures"][0]["runs"], 100);
}

#[test]
fn a_failure_is_shrunk_and_its_seed_replays_it() {
    let folder = facility(&CLAMP.replace("X := High;", "X := High - 1;"));
    let first =
        resolvent(&folder, "test . --seed 7").exits(1).says("`--only Clamp --seed 7` replays it");
    assert_eq!(
        first.stdout,
        resolvent(&folder, "test . --only Clamp --seed 7 -j 1").exits(1).stdout
    );
    let found = failure(&folder);
    assert_eq!((&found["code"], &found["line"]), (&json!("R0102"), &json!(9)));
    let size = |name: &str| found["input"][name].as_str().unwrap().parse::<i64>().unwrap().abs();
    assert!(size("X") + size("Low") + size("High") <= 5, "{found}");
}

#[test]
fn the_limits_of_integer_are_tried() {
    let folder = project(&[("Successor.fa", crate::SUCCESSOR)]);
    let found = failure(&folder);
    assert_eq!((&found["code"], &found["input"]), (&json!("R0105"), &json!({"I": "max_int"})));
    resolvent(&folder, "test . --integers unbounded --runs 100").exits(0);
}

#[test]
fn the_prover_supplies_inputs_that_chance_would_not() {
    let found = failure(&facility(
        "Operation Split(evaluates A, B: Integer): Integer;
            requires 7 * A + 3 * B = 100003 and A - B = 9999 - 70;
            ensures Split = A;
        Procedure Split := B; end Split;",
    ));
    assert_eq!(found["input"], json!({"A": "12979", "B": "3050"}));
}

#[test]
fn a_realization_is_brought_to_a_state_by_its_own_operations() {
    let folder = broken(
        "unbounded_stack/Location_Linking_Realiz.rb",
        "Follow_Link(S.Top);",
        "Reset_To_Void(S.Top);",
    );
    let found = failure(&folder);
    assert_eq!(found["code"], "R0113");
    assert_eq!(found["input"]["S"], "an initial value, after Push(e1, S); Push(e1, S)");
}

#[test]
fn concepts_and_parameters_are_run_from_their_contracts() {
    let sorting = project(&[
        ("Least.en", "Enhancement Least(Definition Below(x, y: Entry): B) for Queue_Template;
            uses Total_Preordering_Theory;
            requires Is_Total_Preordering(Below);
            Operation Lesser(replaces E: Entry; alters Q: Queue);
                requires |Q| = 2;
                ensures Is_Universally_Related(<E>, #Q, Below);
        end Least;"),
        ("Pick.rb", "Realization Pick(Operation Test(restores x, y: Entry): Boolean; ensures Test = Below(x, y);)
                for Least of Queue_Template;
            Procedure Lesser(replaces E: Entry; alters Q: Queue);
                Var F: Entry;
                Dequeue(E, Q); Dequeue(F, Q);
                If Test(E, F) then E :=: F; end;
            end Lesser;
        end Pick;"),
    ]);
    let found = failure(&sorting);
    assert_eq!((&found["code"], &found["input"]["Max_Length"]), (&json!("R0102"), &json!("2")));
    let path = sorting.path().join("Pick.rb");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Test(E, F)", "Test(F, E)"))
        .unwrap();
    resolvent(&sorting, "test . --runs 50").exits(0).says("1 passed");
}

#[test]
fn code_that_relies_on_what_a_contract_leaves_open_fails() {
    let folder = project(&[
        ("Twice.en", "Enhancement Twice for Stack_Template;
            Operation Push_Twice(alters E: Entry; updates S: Stack);
                requires |S| + 2 <= Max_Depth;
                ensures S = <#E> o <#E> o #S;
        end Twice;"),
        ("Hasty.rb", "Realization Hasty for Twice of Stack_Template;
            Procedure Push_Twice(alters E: Entry; updates S: Stack); Push(E, S); Push(E, S); end Push_Twice;
        end Hasty;"),
    ]);
    let remark = failure(&folder)["remarks"][0].to_string();
    assert!(
        remark.contains("`Push` gave E = ") && remark.contains("as its contract allows"),
        "{remark}"
    );
}

#[test]
fn a_contract_that_no_guess_meets_is_solved_by_the_prover() {
    let folder = project(&[
        ("Oracle.co", "Concept Oracle;
            Operation Solve(replaces X, Y: Integer); ensures 3 * X + 2 * Y = 5000 and 2 * X - 3 * Y = -1000;
        end Oracle;"),
        ("User.fa", "Facility User;
            Facility Answers is Oracle externally realized by Elsewhere;
            Operation Use(replaces X, Y: Integer); ensures X < Y; Procedure Solve(X, Y); end Use;
        end User;"),
    ]);
    assert_eq!(failure(&folder)["values"], json!({"X": "1000", "Y": "1000"}));
}

#[test]
fn a_state_that_repeats_is_a_failure_and_needs_no_metric() {
    for code in [
        "Procedure While N /= 0 do If 1 < N then N := N - 2; end; end; end Down;",
        "Recursive Procedure If 1 < N then N := N - 2; end; If N /= 0 then Down(N); end; end Down;",
    ] {
        let folder = facility(&format!(
            "Operation Down(updates N: Integer); requires 0 <= N < 50; ensures N = 0;\n{code}"
        ));
        let found = failure(&folder);
        assert_eq!(found["input"], json!({"N": "1"}));
        assert!(found["message"].to_string().contains("never ends"), "{found}");
        resolvent(&folder, "verify .").exits(2).says("E0601");
    }
}

#[test]
fn a_false_invariant_is_told_apart_from_wrong_code() {
    let folder = facility(
        "Operation Drain(updates N: Integer); requires 0 <= N < 50; ensures N = 0;
        Procedure While 0 < N maintaining 0 < N; decreasing N; do N := N - 1; end; end Drain;",
    );
    let found = failure(&folder);
    assert_eq!(found["code"], "R0110");
    assert_eq!(found["remarks"], json!(["no run has failed, so the clause may be what is wrong"]));
}

#[test]
fn it_says_what_it_could_not_exercise() {
    let folder = facility(
        "Definition Is_Lucky(n: Z): B;
        Operation Never(evaluates N: Integer); requires N < N; Procedure end Never;
        Operation Vague(updates N: Integer); ensures Is_Lucky(N); Procedure end Vague;
        Operation Dead(updates N: Integer); requires 0 < N;
        Procedure If N < 0 then N := 1 / 0; end; end Dead;
        Operation Trusting(updates N: Integer); Procedure Presume N < N; end Trusting;",
    );
    resolvent(&folder, "test . --runs 30")
        .exits(0)
        .says("`Never` was not exercised: no input was found")
        .says("`Is_Lucky` has no body to evaluate")
        .says("no run of `Dead` reached this code")
        .says("`Trusting` was not exercised: the `Presume` at Unit.fa:7 is false")
        .says("4 procedures, 2 passed, 2 not exercised");
}

#[test]
fn nothing_is_blamed_after_a_presumption_that_cannot_be_evaluated() {
    let folder = facility(
        "Definition Limit: Z;
        Operation Same(evaluates N: Integer): Integer; ensures Same <= 5;
        Procedure Presume N <= Limit; Presume Limit <= 5; Same := N; end Same;",
    );
    resolvent(&folder, "test . --runs 50")
        .exits(0)
        .says("`Same` was not exercised: the `Presume` at Unit.fa:4 cannot be evaluated");
}

#[test]
fn looking_at_a_stream_is_no_progress() {
    let draining = |step: &str| {
        facility(&format!(
            "uses Input_Stream_Template;
            Operation Drain(updates In: Input_Stream); requires In.Is_Open;
            Procedure Var C: Character; While not At_End(In) do {step} end; end Drain;"
        ))
    };
    assert_eq!(failure(&draining("C := Peek(In);"))["code"], "R0112");
    resolvent(draining("Read(In, C);"), "test . --runs 30").exits(0).says("1 passed");
}

#[test]
fn runs_that_are_cut_short_come_with_their_smallest_input() {
    let folder = facility(
        "Operation Climb(evaluates N: Integer): Integer; requires 0 <= N <= 10;
        Procedure While Climb < N do Climb := Climb - 1; end; end Climb;",
    );
    let report = resolvent(&folder, "test . --runs 20 --format json").exits(0).json();
    let note = &report["diagnostics"][0];
    assert_eq!((&note["code"], &note["input"]), (&json!("N0103"), &json!({"N": "1"})));
    assert!(report["procedures"][0]["cut_short"].as_u64().unwrap() > 0);
}

#[test]
fn a_text_that_the_code_names_is_tried() {
    for (head, start, name) in
        [("evaluates S: Char_Str", "", "S"), ("", "Var S: Char_Str; Read(S);", "what is read")]
    {
        let found = failure(&facility(&format!(
            r#"Operation Obey({head});
            Procedure Var N: Integer; {start} If S = "quit" then N := 1 / N; end; end Obey;"#
        )));
        assert_eq!(found["input"][name], r#""quit""#);
        assert_eq!(found["values"], json!({"the second operand": "0"}));
    }
}

/// A new lamp is lit if there is power. A lit one leaves power behind, and a dark one cuts it.
fn with_lamps(declarations: &str) -> TempDir {
    let concept = "Concept Lamps; Shared Variables Abstract_Var Power: B; end;
        Type Family Lamp is modeled by B; exemplar L; initialization ensures L = Power;
            finalization affects Power; ensures Power = L; end;
        Operation Switch(evaluates On: Boolean); affects Power; ensures Power = On;
        Operation Light(updates L: Lamp); ensures L;
        Operation Is_Lit(restores L: Lamp): Boolean; ensures Is_Lit = L; end;";
    let realization = "Realization Wired for Lamps;
        Shared Variables Var Is_On: Boolean; correspondence Conc.Power = Is_On;
            initialization Is_On := false; end; end;
        Type Lamp is represented by Boolean; correspondence Conc.L = L;
            initialization L := Is_On; end;
            finalization If Is_On /= L then Is_On := L; end; end; end;
        Procedure Switch(evaluates On: Boolean); Is_On := On; end;
        Procedure Light(updates L: Lamp); L := true; end;
        Procedure Is_Lit(restores L: Lamp): Boolean; Is_Lit := L; end; end;";
    let client =
        format!("Facility Room; Facility F is Lamps realized by Wired; {declarations} end;");
    project(&[("Lamps.co", concept), ("Wired.rb", realization), ("Room.fa", &client)])
}

#[test]
fn a_location_is_initialized_in_the_state_in_which_it_is_taken() {
    let room = |claim| {
        with_lamps(&format!(
            "Facility Cells is Location_Linking_Template_1(Lamp) realized by Std_Location_Linking_Realiz;
            Operation Main(); Procedure Var P: Position; Var L: Lamp;
                Switch(true); Take_New_Location(P); Swap_Info(P, L); Confirm {claim}; end;"
        ))
    };
    resolvent(room("L"), "test Room.fa").exits(0);
    resolvent(room("not L"), "test Room.fa").exits(1);
}

#[test]
fn an_untouched_entry_is_finalized_in_the_state_that_later_ones_leave() {
    let room = |claim| {
        with_lamps(&format!(
            "Operation Pass(); affects Power; requires not Power; ensures {claim};
            Procedure Var Row: Array 1..3 of Lamp; Light(Row[2]); end;"
        ))
    };
    resolvent(room("not Power"), "test Room.fa").exits(0);
    resolvent(room("Power"), "test Room.fa").exits(1);
}

#[test]
fn no_file_and_no_terminal_is_touched() {
    let folder = facility(
        r#"Operation Main();
        Procedure
            Var Out: Output_Stream; Var Old: Seq_Output; Var Problem, Line: Char_Str; Var N: Integer;
            Open(Out, "kept.txt", Problem);
            If Is_Open(Out) then Write(Out, "overwritten"); end;
            Old := Open_Write_File("new.txt");
            Write_To_File(Old, Line);
            Write_Line("printed");
            Read(N);
            N := 12 mod N;
        end Main;"#,
    );
    fs::write(folder.path().join("kept.txt"), "kept").unwrap();
    let outcome = resolvent(&folder, "test .").exits(1).says("what is read = 0");
    assert!(!outcome.stdout.contains("printed"));
    assert_eq!(fs::read_to_string(folder.path().join("kept.txt")).unwrap(), "kept");
    assert!(!folder.path().join("new.txt").exists());
}

#[test]
fn ill_formed_source_and_wrong_calls_give_status_2() {
    resolvent(facility("Operation P(); Procedure Q(); end P;"), "test .").exits(2).says("E0202");
    resolvent(facility(CLAMP), "test . --only Clip").exits(2).says("no procedure called `Clip`");
    resolvent(facility(CLAMP), "test . --runs 0").exits(2);
}

#[test]
fn nothing_fails_in_the_library() {
    resolvent(".", "test stdlib --runs 6").exits(0);
}

/// Whatever is verified cannot fail, so any failure here is the tester's own.
#[test]
#[ignore = "takes minutes in a debug build"]
fn nothing_fails_in_verified_code() {
    let cases =
        ["tests/components", "examples"].map(|it| WalkDir::new(it).min_depth(1).max_depth(1));
    let cases = cases.into_iter().flatten().map(|it| it.unwrap().into_path());
    for case in cases
        .filter(|it| it.is_dir() || it.extension().is_some_and(|end| end == "fa"))
        .chain(["stdlib".into()])
    {
        let case = case.display();
        for integers in ["bounded", "unbounded"] {
            if resolvent(".", &format!("verify {case} --integers {integers}")).status == 0 {
                resolvent(".", &format!("test {case} --integers {integers}")).exits(0);
            }
        }
    }
}

#[test]
fn a_stream_may_hold_the_numbers_that_the_code_names() {
    let folder = facility(
        "Operation Load(updates In: Input_Stream; replaces Mark: Integer);
            requires In.Is_Open;
            ensures Mark <= 4700;
        Procedure
            Var Is_Valid: Boolean;
            Read_Integer(In, Mark, Is_Valid);
            If not Is_Valid or 4701 < Mark then Mark := 0; end;
        end Load;",
    );
    resolvent(&folder, "test .").exits(1).says("Mark = 4701");
}

#[test]
fn what_the_library_requires_of_itself_is_left_to_its_proofs() {
    let folder = facility(
        "Facility Stock is Ordered_Map_Template(Char_Str, Integer, 100, Is_At_Most)
            realized by B_Tree_Realiz(Less_Or_Equal, Replica);
        Operation Main();
        Procedure Var M: Map; Var K: Char_Str; Var I: Integer; Put(K, I, M); end Main;",
    );
    for command in ["test . --runs 20", "run --unverified Unit.fa"] {
        let outcome = resolvent(&folder, command).exits(0).says("Ordered_Map_Template");
        assert!(!(outcome.stdout + &outcome.stderr).contains("b_tree"), "{command}");
    }
}
