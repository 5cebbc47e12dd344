//! A learner's likely mistake gives one error, which says what to write instead.

use crate::{facility, project, resolvent};

#[test]
fn mistakes_with_a_stack() {
    for (statement, words) in [
        ("Flip(S);", "`enhanced by Flipping_Capability"),
        ("S.Push(I);", "pass it to `Push`"),
        ("Push(S, I);", "Push(alters E: Integer"),
        ("If S = Empty_String then Clear(S); end;", "exists only in assertions"),
        ("I := max_int;", "`Max_Int()`"),
        ("If 0 < I < 3 then Clear(S); end;", "join them with `and`"),
        ("Write(\"a\" + \"b\");", "`Merger(S, T)`"),
        ("Add(I, 1);", "write `n := n + m`"),
        ("Increment(\"a\");", "there is `Increment(updates i: Integer)`"),
        ("Writeline(I);", "did you mean `Write_Line`?"),
        ("Confirm length(S) = 0;", "`|s|`"),
        ("Confirm Depth(S) = 0;", "an assertion cannot call"),
        ("Confirm Length(\"a\") = 1;", "an assertion cannot call"),
        ("Confirm Character_At(\"a\", 0) = 'a';", "an assertion cannot call"),
        ("While I > 0 invariant I >= 0; decreasing I; do I := 0; end;", "`maintaining`"),
    ] {
        let source = format!(
            "Facility Lesson; Facility Stacks is Stack_Template(Integer, 3) realized by Array_Realiz;
            Operation Try(updates S: Stack; updates I: Integer); Procedure\n{statement}\nend; end;"
        );
        let outcome = resolvent(project(&[("Lesson.fa", &source)]), "check . --format json");
        let report = outcome.exits(2).says(words).json();
        assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1, "{report}");
    }
}

#[test]
fn a_message_gives_the_type_of_an_auxiliary_variable() {
    let folder = facility(
        "Operation P(updates Aux_Var X: Str(Z)); Procedure end;
        Operation Q(); Procedure Aux_Var X: N; P(X); end;",
    );
    resolvent(folder, "check .")
        .exits(2)
        .says("takes (Aux_Var N)")
        .says("`P(updates Aux_Var X: Str(Z))`");
}

#[test]
fn a_range_in_a_function_type_is_told_to_take_parentheses() {
    for ty in ["Z -> 1..3", "1..3 -> Z"] {
        let folder = facility(&format!("Definition F: {ty};"));
        resolvent(folder, "check .").exits(2).says("`Z -> (1..3)`");
    }
}

#[test]
fn a_built_in_operation_has_its_name_in_the_dialect() {
    for (statement, words) in [
        ("WriteLine (1, 2)", "there is `WriteLine (evaluates i: Integer)`"),
        ("Is_Zeros (1)", "did you mean `IsZero`?"),
    ] {
        let folder = project(&[("Lesson.fa", &format!("program Lesson {statement} end Lesson"))]);
        resolvent(folder, "check .").exits(2).says(words);
    }
}

#[test]
fn mistakes_in_declarations() {
    for (declarations, words) in [
        ("Var S: String;", "did you mean `Char_Str`?"),
        ("Operation One(): Integer; ensures result = 1; Procedure end;", "operation's name, `One`"),
        (
            "Facility Queues is Queue_Template(Integer, 3) realized by Circular_Array_Realiz
            enhanced by Sorting_Capability(Less) realized by Selection_Sort_Realization(Less);",
            "`Less` is an operation, but",
        ),
    ] {
        resolvent(facility(declarations), "check .").exits(2).says(words);
    }
}

#[test]
fn a_correspondence_without_conc() {
    let concept = "Concept Logs; Type Family Log is modeled by Str(Z); exemplar L; end; end;";
    let realization = "Realization Counted for Logs;
        Type Log is represented by Integer; correspondence L = Empty_String; end; end;";
    let folder = project(&[("Logs.co", concept), ("Counted.rb", realization)]);
    resolvent(folder, "check .").exits(2).says("`Conc.L`");
}

#[test]
fn a_result_that_ends_too_soon() {
    for (ensures, is_warned) in [
        ("F = (0 <= X) and (X <= 9)", true),
        ("F = (X = 0) or X = 1 or X = 2", true),
        ("(F = (0 <= X)) and X <= 9", false),
        ("F = (0 <= X) and X = #X", false),
        ("F = false or X > 0", false),
    ] {
        let operation = format!("Operation F(restores X: Integer): Boolean; ensures {ensures};");
        let outcome = resolvent(facility(&format!("{operation} Procedure end;")), "check .");
        assert_eq!(outcome.exits(0).stdout.contains("W0209"), is_warned, "{ensures}");
    }
}
