//! Sources that are huge, or would be if written out. Each is refused or handled, and none hangs.

use crate::{Outcome, facility, program, project, resolvent};

/// The lines for levels 1 to 32, each made from its number and the one before.
fn levels(line: impl Fn(u32, u32) -> String) -> String {
    (1..=32).map(|level| line(level, level - 1) + "\n").collect()
}

fn verify_precis(declarations: &str) -> Outcome {
    resolvent(project(&[("Tower.mt", &format!("Precis Tower;\n{declarations}\nend;"))]), "verify .")
}

#[test]
fn deep_brackets() {
    let nested = format!("I := {}1{};", "(".repeat(1000), ")".repeat(1000));
    resolvent(program(&nested), "verify .").exits(2).says("E0103").says("200");
}

#[test]
fn mathematical_types_that_double() {
    let pairs = levels(|n, m| format!("Definition T{n}: SSet = Cart_Prod Left, Right: T{m}; end;"));
    verify_precis(&format!("Definition T0: SSet = Z; {pairs} Definition Huge: T32;"))
        .exits(2)
        .says("E0103");
}

#[test]
fn type_arguments_that_double() {
    let concept = "Concept Pairs(type Left; type Right); Type Family Pair is modeled by Z; exemplar P; end; end;";
    let realization = "Realization Plain for Pairs;
        Type Pair is represented by Integer; correspondence Conc.P = P; end; end;";
    let pairs =
        levels(|n, m| format!("Facility F{n} is Pairs(F{m}.Pair, F{m}.Pair) realized by Plain;"));
    let tower = format!(
        "Facility Tower; Facility F0 is Pairs(Integer, Integer) realized by Plain; {pairs}
        Operation Main(); Procedure Var Huge: F32.Pair; end; end;"
    );
    let folder = project(&[("Pairs.co", concept), ("Plain.rb", realization), ("Tower.fa", &tower)]);
    resolvent(folder, "verify .").exits(2).says("E0103");
}

#[test]
fn nested_claims_of_uniqueness() {
    let binders = levels(|n, _| format!("There exists unique x{n}: Z such that"));
    verify_precis(&format!("Theorem Huge: {binders} x1 = 0;")).exits(2).says("E0103");
}

#[test]
fn generic_definitions_that_double() {
    let twice = levels(|n, m| format!("Definition D{n}(x: (T: SSet)): T = D{m}(D{m}(x));"));
    verify_precis(&format!("Definition D0(x: (T: SSet)): T = x; {twice}")).exits(0);
}

#[test]
fn inferred_types_that_double() {
    let nested = format!("{}1{}", "Twin(".repeat(32), ")".repeat(32));
    verify_precis(&format!(
        "Definition Twin(x: (T: SSet)): T * T = (x, x); Theorem Huge: {nested} = {nested};"
    ))
    .exits(2)
    .says("E0103");
    let pairs = levels(|n, m| format!("Definition D{n}(x: (T: SSet)): B = D{m}((x, x));"));
    verify_precis(&format!("Definition D0(x: (T: SSet)): B = true; {pairs} Theorem Huge: D32(1);"))
        .exits(1)
        .says("cannot prove");
}

#[test]
fn inferred_types_that_leap() {
    let wide = |part: &str, between| [part; 150].join(between);
    let (ty, tuple) = (wide("T", " * "), wide("x", ", "));
    let widen = format!("Definition Wide(x: (T: SSet)): {ty}; Definition Wider(x: (T: SSet)): B");
    verify_precis(&format!("{widen}; Theorem Huge: Wider(Wide(Wide(Wide(Wide(1)))));"))
        .exits(2)
        .says("E0103");
    let steps = levels(|n, m| format!("Definition D{n}(x: (T: SSet)): B = D{m}(({tuple}));"));
    verify_precis(&format!("Definition D0(x: (T: SSet)): B = true; {steps} Theorem Huge: D32(1);"))
        .exits(1)
        .says("cannot prove");
}

#[test]
fn too_many_words_in_either_dialect() {
    let clemson = program(&"(;".repeat(500_000));
    let ohio_state = project(&[("P.fa", &format!("program P {}", "if(".repeat(500_000)))]);
    for folder in [clemson, ohio_state] {
        resolvent(folder, "verify .").exits(2).says("E0103").says("1000000 words");
    }
}

#[test]
fn a_long_chain_of_named_types() {
    let types = |kind: &str| {
        let link = |n: u32| format!("Type T{} = {};\n", n + 1, kind.replace('@', &format!("T{n}")));
        facility(&format!("Type T0 = Integer; {}", String::from_iter((0..1100).map(link))))
    };
    for kind in ["Record Inner: @; end", "Array 1..1 of @"] {
        resolvent(types(kind), "check .").exits(2).says("E0103").says("1000 deep");
    }
}

#[test]
fn arrays_of_many_dimensions() {
    let ty = "Array 1..1 of ".repeat(32);
    resolvent(program(&format!("Var A, C: {ty}Integer; A :=: C;")), "run Program.fa").exits(0);
}

#[test]
fn a_declaration_reports_only_its_first_errors() {
    let report = resolvent(program(&"Missing(I);".repeat(500)), "check . --format json").exits(2);
    assert_eq!(report.json()["diagnostics"].as_array().unwrap().len(), 100);
}

#[test]
fn a_move_inside_nested_loops() {
    let (heads, ends) =
        ("R := New(); While True() decreasing 1; do ".repeat(40), "end; ".repeat(40));
    let nest = |innermost: &str| {
        facility(&format!(
            "Type Box = Record X: Integer; end;
            Operation New(): Box; Procedure end;
            Operation Drop(evaluates R: Box); Procedure end;
            Operation Main(); Procedure Var R: Box; {heads} {innermost} {ends} end;"
        ))
    };
    resolvent(nest("R := New(); Drop(R);"), "check .").exits(0);
    resolvent(nest("Drop(R);"), "check .").exits(2).says("E0403");
}
