//! `vcs` and `table`.

use crate::{SUCCESSOR, program, project, resolvent};

#[test]
fn vcs_lists_goals_and_givens_without_judging_them() {
    let folder = project(&[("Successor.fa", SUCCESSOR)]);
    resolvent(&folder, "vcs Successor.fa")
        .exits(0)
        .says("VC Step.1 (Successor.fa:5): the result fits in an Integer")
        .says("Goal:  I_1 = I_0 + 1")
        .says("1. I_1 = I_0 + 1");
}

#[test]
fn vcs_lists_the_conditions_that_verify_judges() {
    let listed = |command| {
        let report = resolvent(".", &format!("{command} examples --format json")).exits(0).json();
        let conditions = report["vcs"].as_array().unwrap().iter();
        let keys = ["file", "line", "column", "item", "kind"];
        let mut places: Vec<_> = conditions.map(|vc| keys.map(|key| vc[key].to_string())).collect();
        places.sort();
        places
    };
    let conditions = listed("vcs");
    assert!(!conditions.is_empty());
    assert_eq!(conditions, listed("verify"));
}

#[test]
fn a_table_puts_each_statement_between_two_states() {
    let folder = project(&[("Successor.fa", SUCCESSOR)]);
    let table = resolvent(&folder, "table Successor.fa").exits(0).stdout;
    let rows: Vec<Vec<_>> = table
        .lines()
        .filter(|line| line.starts_with('│'))
        .map(|line| line.trim_matches('│').split('│').map(str::trim).collect())
        .collect();
    assert_eq!(rows[0], ["State", "Path condition", "Facts", "Obligations"]);
    assert_eq!(rows[rows.len() - 2], ["I := I + 1;"]);
    assert_eq!(rows[rows.len() - 1], ["1", "", "I_1 = I_0 + 1", "2. I_1 = I_0 + 1"]);
}

#[test]
fn a_table_keeps_to_the_width_of_the_page() {
    let table = resolvent(".", "table examples/Euclid.fa --width 70").exits(0).stdout;
    let widest = table.lines().map(|line| line.chars().count()).max().unwrap();
    assert!((60..=70).contains(&widest), "{table}");
}

#[test]
fn ill_formed_source_gives_no_listing() {
    let folder = program("I := J;");
    for call in ["vcs Program.fa", "table Program.fa"] {
        assert_eq!(resolvent(&folder, call).exits(2).says("E0202").stdout, "");
    }
}
