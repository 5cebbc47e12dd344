//! What `run --unverified` says.

use crate::{facility, program, project, resolvent};

const SORTER: &str = "\
Facility Sorter;
    Type Row = Array 1..20 of Integer; end;
    Operation Spoil(updates A: Row; evaluates Depth: Integer);
        ensures For all i: Z, 1 <= i < 20 implies A(i) <= A(i + 1);
    Recursive Procedure
        decreasing Depth;
        If Depth > 0 then Spoil(A, Depth - 1); else A[11] := 7; end;
    end Spoil;
    Operation Main();
    Procedure
        Var A: Row;
        Write(1);
        Spoil(A, 3);
    end Main;
end Sorter;";

#[test]
fn a_failure_shows_the_clause_the_values_and_the_calls() {
    let folder = project(&[("Sorter.fa", SORTER)]);
    let outcome = resolvent(&folder, "run --unverified Sorter.fa")
        .exits(3)
        .says("[R0102] Error: in `Spoil`, it is false that the `ensures` clause holds")
        .says("A(i) <= A(i + 1)")
        .says("A = [1..10 -> 0, 11 -> 7, 12..20 -> 0]")
        .says("i = 11")
        .says("called from `Spoil` at Sorter.fa:7, 3 times over")
        .says("called from `Main` at Sorter.fa:13");
    assert_eq!(outcome.stdout, "1");
}

#[test]
fn a_deep_chain_of_calls_is_cut_short() {
    let folder = project(&[("Sorter.fa", &SORTER.replace("(A, 3)", "(A, 100000)"))]);
    resolvent(&folder, "run --unverified Sorter.fa").exits(3).says("and from 99745 more calls");
}

#[test]
fn a_broken_requires_is_the_callers_fault() {
    let client =
        "Facility Client; Facility Pile is Stack_Template(Integer, 1) realized by Array_Realiz;
        Operation Main(); Procedure Var S: Stack; Var I: Integer; I := 4; Push(I, S);
        Push(I, S); end; end;";
    let folder = project(&[("Client.fa", client)]);
    resolvent(&folder, "run --unverified Client.fa")
        .exits(3)
        .says("in `Main`, it is false that this call meets what `Push` requires")
        .says("Client.fa:3:9")
        .says("Max_Depth = 1")
        .says("S = <4>");
}

#[test]
fn a_run_with_nothing_to_report_says_nothing() {
    let folder = program("Confirm I = 0;");
    let outcome = resolvent(&folder, "run --unverified Program.fa").exits(0);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_costly_check_is_made_now_and_then_unless_the_run_is_thorough() {
    let source = "Facility Slow; Type Row = Array 1..1000000 of Integer; end;
        Operation Main(); Procedure Var A: Row; Var I: Integer;
            While I < 500 maintaining For all k: Z, 1 <= k <= 1000000 implies A(k) = 0;
                decreasing 500 - I;
            do I := I + 1; If I = 499 then A[987654] := 1; else A[987654] := 0; end; end;
        end; end;";
    let folder = project(&[("Slow.fa", source)]);
    resolvent(&folder, "run --unverified Slow.fa").exits(0).says("N0102").says("--thorough");
    resolvent(&folder, "run --unverified --thorough Slow.fa").exits(3).says("k = 987654");
}

#[test]
fn a_quantifier_reads_no_copy_that_was_passed_over() {
    let folder = facility(
        "Type Row = Array 1..1000000 of Integer;
        Operation Touch(updates A: Row; evaluates K: Integer);
            ensures For all i: Z, 1 <= i <= K implies A[i] <= #A[K];
        Procedure A[5] := 0; end Touch;
        Operation Main();
        Procedure
            Var A: Row; Var I: Integer;
            While I < 1400 decreasing 1400 - I; do Touch(A, I mod 9 + 1); I := I + 1; end;
        end Main;",
    );
    resolvent(&folder, "run --unverified Unit.fa").exits(0).says("N0102");
}

#[test]
fn the_past_of_an_empty_dynamic_array_is_checked() {
    let folder = facility(
        "Facility Rows is Dynamic_Array_Template(Integer) realized by Std_Dynamic_Array_Realiz;
        Operation Grow(updates A: Dynamic_Array);
            ensures For all i: Z, 0 <= i < A.Length implies i < #A.Length and A.At(i) = #A.At(i);
        Procedure Resize(A, 1); end Grow;
        Operation Main(); Procedure Var A: Dynamic_Array; Grow(A); end Main;",
    );
    resolvent(&folder, "run --unverified Unit.fa").exits(3).says("R0102");
}
