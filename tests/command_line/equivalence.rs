//! `equiv`: two versions of a program, compared at a boundary.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::{Outcome, project, resolvent};

type Edits<'a> = &'a [(&'a str, &'a str)];

/// A folder of `versions/` as `old` and as `new`, each with these replacements in its files.
fn versions(name: &str, old: Edits, new: Edits) -> TempDir {
    let folder = TempDir::new().unwrap();
    write_version(&folder.path().join("old"), name, old);
    write_version(&folder.path().join("new"), name, new);
    folder
}

fn write_version(folder: &Path, name: &str, edits: Edits) {
    fs::create_dir_all(folder).unwrap();
    let mut made = 0;
    for file in
        fs::read_dir(format!("tests/command_line/versions/{name}")).unwrap().map(Result::unwrap)
    {
        let mut text = fs::read_to_string(file.path()).unwrap();
        for (before, after) in edits {
            made += text.matches(before).count();
            text = text.replace(before, after);
        }
        fs::write(folder.join(file.file_name()), text).unwrap();
    }
    assert_eq!(made, edits.len(), "each edit fits one place");
}

fn equiv(folder: &TempDir, options: &str) -> Outcome {
    resolvent(folder, &format!("equiv old new --runs 12 {options}"))
}

const SORTS_IN_PLACE: (&str, &str) = ("Show(Students);", "Put_In_Order(Students); Show(Students);");
const SORTS_A_COPY: (&str, &str) = (
    "Show(Students);",
    "Var Twin: Lines.Queue; Copy(Students, Twin); Put_In_Order(Twin); Show(Twin);",
);
const PROMISES_TO_RESTORE: (&str, &str) = (
    "Considered(updates Students: Lines.Queue);\n        ensures |Students| = |#Students|;",
    "Considered(restores Students: Lines.Queue);",
);
const NEW_QUEUE: (&str, &str) = ("by Circular_Array_Realiz", "by Two_Stack_Realiz");

#[test]
fn a_logger_that_reorders_its_caller_s_queue_is_caught() {
    let folder = versions("prizes", &[], &[SORTS_IN_PLACE]);
    fs::write(folder.path().join("grades"), "7 3 9 1\n").unwrap();
    let report = equiv(&folder, "--affected Logger --input grades --format json").exits(1).json();
    assert_eq!(report["programs"][0]["verdict"], "different");
    for (which, students) in ["<7, 3, 9, 1>", "<1, 3, 7, 9>"].into_iter().enumerate() {
        let side = &report["diagnostics"][which];
        assert!(side["message"].to_string().contains("in `Main`, `Considered` returns"), "{side}");
        assert_eq!(side["remarks"], json!([format!("with Students = {students}")]));
    }
    equiv(&folder, "--affected Logger")
        .exits(1)
        .says("what is read = ")
        .says("different: `Prizes`");
}

#[test]
fn its_repair_passes_and_is_proved_once_the_contract_says_enough() {
    equiv(&versions("prizes", &[], &[SORTS_A_COPY]), "--affected Logger")
        .exits(0)
        .says(
            "tested: `Prizes` showed no difference in 12 calls, on 12 generated inputs from seed 0",
        )
        .says("the contract of `Considered` may allow more than one outcome")
        .says("the affected code itself writes other output");
    let folder = versions("prizes", &[PROMISES_TO_RESTORE], &[PROMISES_TO_RESTORE, SORTS_A_COPY]);
    equiv(&folder, "--affected Logger").exits(0).says("proved: `Prizes`");
    let folder = versions("prizes", &[PROMISES_TO_RESTORE], &[PROMISES_TO_RESTORE, SORTS_IN_PLACE]);
    equiv(&folder, "--affected Logger").exits(1);
}

#[test]
fn a_queue_with_a_new_representation_is_proved() {
    let folder =
        versions("traffic", &[], &[NEW_QUEUE, ("Count - 1;", "Count-1; -- only the layout")]);
    for name in ["Line", "Two_Stack_Realiz", "Queue_Template"] {
        equiv(&folder, &format!("--affected {name}")).exits(0).says("proved: `Traffic`");
    }
}

#[test]
fn a_queue_that_is_not_verified_is_compared_on_abstract_values() {
    let unproved = ("maintaining Reverse(Back) o Front = Reverse(#Back);", "");
    let folder = versions("traffic", &[], &[NEW_QUEUE, unproved]);
    fs::write(folder.path().join("many"), "2000").unwrap();
    let outcome =
        resolvent(&folder, "equiv old new --affected Line --input many --runs 0").exits(0);
    outcome
        .says("no difference in 7999 calls, on 1 given input")
        .says("the new version is not verified");

    let folder = versions("traffic", &[], &[NEW_QUEUE, ("Push(E, Q.Back);", "Push(E, Q.Front);")]);
    fs::write(folder.path().join("two"), "2").unwrap();
    equiv(&folder, "--affected Line --input two")
        .exits(1)
        .says("`Enqueue` returns")
        .says("with Q = <1, 2>")
        .says("with Q = <2, 1>");
}

#[test]
fn nothing_is_proved_of_a_client_that_has_changed_or_uses_a_leftover() {
    let folder =
        versions("traffic", &[], &[NEW_QUEUE, ("Write_Line(Sum);", "Write_Line(Sum + 1);")]);
    equiv(&folder, "--affected Line").exits(1).says("`Write_Line` is called");
    let folder = versions("traffic", &[], &[NEW_QUEUE, ("(Integer, 3)", "(Integer, 4)")]);
    equiv(&folder, "--affected Line").exits(1).says("`Rem_Capacity` returns");
    let peeks = ("Count := Count - 1;", "Write_Line(Item); Count := Count - 1;");
    let folder = versions("traffic", &[peeks], &[peeks, NEW_QUEUE]);
    let outcome = resolvent(&folder, "equiv old new --affected Line --runs 1").exits(0);
    outcome.says("tested: ").says("old/Traffic.fa:22 may use what a call has left in an `alters`");
}

#[test]
fn an_initial_value_that_the_contract_leaves_open_is_not_proved_the_same() {
    let concept = "Concept Dial_Template;
        Type Family Dial is modeled by Z; exemplar D; constraint 0 <= D <= 9; end;
        Operation Reading(restores D: Dial): Integer; ensures Reading = D;
        end Dial_Template;";
    let realization = |start| {
        format!(
            "Realization Plain for Dial_Template;
            Type Dial is represented by Integer; convention 0 <= D <= 9; correspondence Conc.D = D;
                initialization D := {start}; end;
            end;
            Procedure Reading(restores D: Dial): Integer; Reading := D; end Reading;
            end Plain;"
        )
    };
    let panel = "Facility Panel; Facility Dials is Dial_Template realized by Plain; end Panel;";
    let main = "Facility User; uses Panel;
        Operation Main(); Procedure Var D: Dials.Dial; Write_Line(Reading(D)); end Main;
        end User;";
    let folder = project(&[]);
    for (version, start) in [("old", 1), ("new", 2)] {
        fs::create_dir(folder.path().join(version)).unwrap();
        let files = [
            ("Dial_Template.co", concept),
            ("Plain.rb", &realization(start)),
            ("Panel.fa", panel),
            ("User.fa", main),
        ];
        files.into_iter().for_each(|(name, text)| {
            fs::write(folder.path().join(version).join(name), text).unwrap()
        });
        resolvent(&folder, &format!("verify {version}")).exits(0);
    }
    for name in ["Dials", "Panel"] {
        equiv(&folder, &format!("--affected {name}"))
            .exits(1)
            .says("`Dial/initialization` returns");
    }
}

fn single_file(inner: [&str; 2]) -> TempDir {
    let text = |inner| {
        format!(
            "Facility Program;
            Operation Tell(evaluates N: Integer); Procedure Write_Line(N); end Tell;
            Operation Work(); Procedure Var N: Integer; {inner} end Work;
            Operation Main(); Procedure Var N: Integer; Work(); Read(N); end Main;
            end Program;"
        )
    };
    project(&[("old/Program.fa", &text(inner[0])), ("new/Program.fa", &text(inner[1]))])
}

#[test]
fn calls_out_of_the_affected_part_and_its_input_count() {
    equiv(&single_file(["Tell(1);", "Tell(2);"]), "--affected Work")
        .exits(1)
        .says("the old version differs first here: in `Work`, `Tell` is called")
        .says("called from `Main` at new/Program.fa:4");
    equiv(&single_file(["", "Read(N);"]), "--affected Work").exits(1).says("`Read` is called");
    equiv(&single_file(["", "N := 1 / N;"]), "--affected Work")
        .exits(1)
        .says("the program is stopped");
    let endless = single_file(["", "While N = 0 decreasing N; do end;"]);
    equiv(&endless, "--affected Work").exits(1).says("never comes back to the same state");
}

/// Two versions of these files, in which `$` stands for what changes.
fn changed(files: &[(&str, &str)], changes: [&str; 2]) -> TempDir {
    let each = ["old", "new"].into_iter().zip(changes).flat_map(|(version, change)| {
        files
            .iter()
            .map(move |(name, text)| (format!("{version}/{name}"), text.replace('$', change)))
    });
    let files = Vec::from_iter(each);
    project(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))))
}

/// Compares two versions of a program that has these declarations, with `Work` affected.
fn around_work(declarations: &str, main: &str, changes: [&str; 2]) -> Outcome {
    let text =
        format!("Facility P; {declarations} Operation Main(); Procedure {main} end Main; end P;");
    resolvent(changed(&[("P.fa", &text)], changes), "equiv old new --affected Work")
}

const IDLE: &str = "Operation Work(); Procedure end Work;";

#[test]
fn units_of_one_name_are_not_taken_for_each_other() {
    let helper = |number| {
        format!(
            "Facility Helper; Operation Say(); Procedure Write_Line({number}); end Say; end Helper;"
        )
    };
    let user = |name| {
        format!(
            "Facility {name}; uses Helper; Operation Do_{name}(); Procedure Say(); end Do_{name}; end {name};"
        )
    };
    let main = format!(
        "Facility P; uses Left, Right; {IDLE}
        Operation Main(); Procedure Work(); Do_Left(); Do_Right(); end Main; end P;"
    );
    for (left, right) in [("$", "7"), ("7", "$")] {
        let files = [
            ("resolvent.toml", ""),
            ("P.fa", &main),
            ("left/Left.fa", &user("Left")),
            ("left/Helper.fa", &helper(left)),
            ("right/Right.fa", &user("Right")),
            ("right/Helper.fa", &helper(right)),
        ];
        equiv(&changed(&files, ["1", "2"]), "--affected Work").exits(1).says("different: ");
        equiv(&changed(&files, ["1", "1"]), "--affected Work")
            .exits(0)
            .says("two units called `Helper`");
    }
}

#[test]
fn a_finalization_outside_may_use_a_leftover() {
    let compare = |finalization: &str, body: &str| {
        let realization = format!(
            "Realization R for C; uses H;
            Type T is represented by Record V: Integer; end; correspondence Conc.X = 0; {finalization} end;
            Operation Fresh(): T; Procedure end Fresh;
            Procedure Go(updates X: T); {body} end Go; end R;"
        );
        let files = [
            (
                "C.co",
                "Concept C; Type Family T is modeled by Z; exemplar X; end; Operation Go(updates X: T); end C;",
            ),
            (
                "H.fa",
                "Facility H; Operation Work(alters N: Integer); Procedure N := $; end Work; end H;",
            ),
            ("R.rb", &realization),
            (
                "P.fa",
                "Facility P; Facility F is C realized by R;
                Operation Main(); Procedure Var X: F.T; Go(X); end Main; end P;",
            ),
        ];
        equiv(&changed(&files, ["1", "2"]), "--affected Work")
    };
    for body in ["Var Y: T; Work(Y.V);", "Work(X.V); X := Fresh();"] {
        compare("finalization Write_Line(X.V); end;", body).exits(1).says("different: ");
        compare("", body).exits(0).says("proved: ");
    }
}

#[test]
fn both_versions_get_the_same_inputs_from_the_numbers_that_either_names() {
    let main = "Var N: Integer; Read(N); Work($ - $); Write_Line(N);";
    around_work("Operation Work(evaluates N: Integer); Procedure end Work;", main, ["10", "20"])
        .exits(0)
        .says("tested: ");
    let work = "Operation Work(updates N: Integer); Procedure $ end Work;";
    let main = "Var N: Integer; Work(N); Read(N); Write_Line(N);";
    around_work(work, main, ["", "N := 0 * Argument_Count();"]).exits(0).says("tested: ");
    let main = "Var N: Integer; Read(N); Work(N);";
    around_work(work, main, ["", "If N = 500 then Increment(N); end;"])
        .exits(1)
        .says("what is read = 500");
}

#[test]
fn streams_are_told_apart_and_compared_by_what_has_passed() {
    let main = r#"Var Out, Err: Output_Stream; Open_Standard_Output(Out); Open_Standard_Error(Err); Write($, "hello");"#;
    around_work(IDLE, main, ["Out", "Err"]).exits(1).says("the standard error");
    let main = r#"Var A, B: Output_Stream; Var S: Char_Str; Open(A, "a", S); Open(B, "b", S); Write($, "hello");"#;
    around_work(IDLE, main, ["A", "B"]).exits(1).says("the file");

    let work =
        "Operation Work(updates Out: Output_Stream); requires Out.Is_Open; Procedure $ end Work;";
    let main = "Var Out: Output_Stream; Open_Standard_Output(Out); Work(Out);";
    let whole = r#"Write(Out, "ab");"#;
    around_work(work, main, [whole, r#"Write(Out, "b");"#])
        .exits(1)
        .says(r#"with Out = the standard output, after "ab""#);
    around_work(work, main, [whole, r#"Write(Out, "a"); Write(Out, "b");"#]).exits(0);

    let work = "Operation Work(updates I: Input_Stream); requires I.Is_Open; Procedure $ end Work;";
    let main = "Var I: Input_Stream; Open_Standard_Input(I); Work(I);";
    around_work(work, main, ["", "Skip_Until(I, ' ', ' ');"]).exits(1).says("`Work` returns");
}

#[test]
fn every_digit_of_a_long_literal_counts() {
    let main = format!("Work(); Write_Line(1{0}${0});", "0".repeat(30));
    let text = format!("Facility P; {IDLE} Operation Main(); Procedure {main} end Main; end P;");
    let compare = |digits| {
        equiv(&changed(&[("P.fa", &text)], digits), "--affected Work --integers unbounded")
    };
    compare(["1", "1"]).exits(0).says("proved: ");
    compare(["1", "2"]).exits(1).says("different: ");
}

#[test]
fn the_exit_status_counts_whoever_sets_it() {
    let work = "Operation Work(); Procedure $ end Work;";
    around_work(work, "Work();", ["", "Set_Exit_Status(3);"]).exits(1).says("ends with status 3");
    around_work(work, "Work();", ["", "Set_Exit_Status(0);"]).exits(0);
}

#[test]
fn a_new_version_that_is_cut_short_where_the_old_one_ends_is_unknown() {
    let work = "Operation Work(evaluates N: Integer); Procedure Var I: Integer; $ end Work;";
    let main = "Var N: Integer; Read(N); Work(N);";
    let endless = "While N = 1 decreasing I; do I := I + 1; end;";
    let text = format!("Facility P; {work} Operation Main(); Procedure {main} end Main; end P;");
    let compare = |changes| {
        resolvent(changed(&[("P.fa", &text)], changes), "equiv old new --affected Work --runs 12")
    };
    compare(["", endless]).exits(1).says("unknown: `P` may no longer end").says("what is read = 1");
    let outcome = compare([endless, ""]).exits(0).says("tested: ").says("what is read = 1");
    assert!(!outcome.stdout.contains("12 generated inputs"), "{outcome:?}");
}

#[test]
fn dynamic_arrays_are_compared_on_their_entries() {
    let declarations = |entry: &str, body: &str| {
        format!(
            "Facility Lines is Queue_Template(Integer, 3) realized by Circular_Array_Realiz;
            Facility D is Dynamic_Array_Template({entry}) realized by Std_Dynamic_Array_Realiz;
            Operation Work(updates A: D.Dynamic_Array); Procedure Var E: {entry}; {body} end Work;"
        )
    };
    let main = "Var A: D.Dynamic_Array; Work(A);";
    let numbers = declarations("Integer", "E := $; Append(E, A);");
    around_work(&numbers, main, ["1", "2"]).exits(1).says("with A = <2>");
    around_work(
        &numbers,
        main,
        ["1", "1; Append(E, A); E := 2; Append(E, A); Resize(A, 0); E := 1"],
    )
    .exits(0);
    let queues =
        declarations("Lines.Queue", "Var N: Integer; N := $; Enqueue(N, E); Append(E, A);");
    around_work(&queues, main, ["1", "2"]).exits(1).says("with A = <<2>>");
    around_work(&queues, main, ["1", "2; Enqueue(N, E); Dequeue(N, E); N := 1"]).exits(0);
    let result =
        "Facility D is Dynamic_Array_Template(Integer) realized by Std_Dynamic_Array_Realiz;
        Operation Work(): D.Dynamic_Array; Procedure Resize(Work, $); end Work;";
    around_work(result, "Var A: D.Dynamic_Array; A := Work();", ["1", "2"]).exits(1).says("<0, 0>");
}

#[test]
fn a_generated_file_may_be_missing() {
    let main = r#"Var I: Input_Stream; Var S: Char_Str; Open(I, "settings", S);
        If not Is_Open(I) then Write_Line(Work()); end;"#;
    around_work("Operation Work(): Integer; Procedure Work := $; end Work;", main, ["1", "2"])
        .exits(1)
        .says(r#"the file "settings" = missing"#);
}

#[test]
fn with_no_proof_and_no_input_nothing_is_known() {
    resolvent(single_file(["Tell(1);", "Tell(2);"]), "equiv old new --affected Work --runs 0")
        .exits(1)
        .says("unknown: `Program` was not run");
}

#[test]
fn wrong_calls_give_status_2() {
    let folder = versions("traffic", &[], &[]);
    equiv(&folder, "--affected Lane").exits(2).says("called `Lane`");
    equiv(&folder, "--affected Line --program Other").exits(2).says("no program called `Other`");
    equiv(&folder, "--affected Line --input missing").exits(2).says("not a file");
    resolvent(&folder, "equiv old nowhere --affected Line")
        .exits(2)
        .says("neither a path nor a git revision");
    equiv(&versions("traffic", &[], &[("Read(Count);", "Reed(Count);")]), "--affected Line")
        .exits(2)
        .says("E0202");
}

#[test]
#[ignore = "needs git"]
fn git_revisions_are_read_and_the_work_tree_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let git = |arguments: &str| {
        let mut command = Command::new("git");
        command.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ]);
        Outcome::of(command.current_dir(&folder).args(arguments.split(' '))).exits(0).stdout
    };
    let source = folder.path().join("source");
    git("init");
    for edits in [&[][..], &[SORTS_IN_PLACE]] {
        write_version(&source, "prizes", edits);
        git("add .");
        git("commit -m version");
    }
    write_version(&source, "prizes", &[SORTS_A_COPY]);
    let before = (git("status --porcelain"), git("diff"));
    resolvent(&source, "equiv HEAD~1 HEAD --affected Logger")
        .exits(1)
        .says("HEAD~1:source/Prizes.fa");
    resolvent(&source, "equiv HEAD~1 . --affected Logger --runs 5").exits(0);
    assert_eq!((git("status --porcelain"), git("diff")), before);
}

#[test]
fn a_name_that_takes_in_several_procedures_is_noted() {
    let helper = "Facility Helper; Operation Show(); Procedure Write(1); end Show; end Helper;";
    let main = "Facility Top; uses Helper;
        Operation Show(); Procedure Write(0); end Show;
        Operation Main(); Procedure Show(); Helper::Show(); end Main; end Top;";
    let folder = project(&[
        ("old/Helper.fa", helper),
        ("old/Top.fa", main),
        ("new/Helper.fa", &helper.replace('1', "2")),
        ("new/Top.fa", main),
    ]);
    equiv(&folder, "--affected Show").exits(0).says("in all of `Helper`, `Top`");
    assert!(!equiv(&folder, "--affected Helper").exits(0).stderr.contains("N0105"));
}
