//! What `run` runs, and what it refuses.

use crate::{program, project, resolvent};

#[test]
fn the_first_command_of_the_readme_proves_and_sorts() {
    let outcome = resolvent(".", "run examples/Sorting.fa").exits(0);
    assert_eq!(outcome.stdout, include_str!("../../examples/Sorting.stdout"));
    assert!(outcome.stderr.starts_with("verified"), "{outcome:?}");
}

#[test]
fn a_program_that_is_not_proved_does_not_start() {
    let folder = program("Write_Line(1); Read(I); I := 1 / I;");
    assert_eq!(resolvent(&folder, "run Program.fa").exits(1).says("V0006").stdout, "");
}

#[test]
fn an_assumption_must_be_allowed_and_leaves_the_checks_in() {
    let folder = program("Write_Line(1); Presume I /= 0; Write_Line(1 / I);");
    assert_eq!(resolvent(&folder, "run Program.fa").exits(1).stdout, "");
    assert_eq!(resolvent(&folder, "run Program.fa --allow-assumptions").exits(3).stdout, "1\n");
}

#[test]
fn missing_input_stops_a_program_after_its_output() {
    let folder = program("Write(1); Read(I); Write(2);");
    assert_eq!(resolvent(&folder, "run Program.fa").exits(3).says("R0001").stdout, "1");
}

#[test]
fn a_client_verifies_but_does_not_run_on_a_wrong_realization() {
    let concept = "Concept Answers; Operation Answer(): Integer; ensures Answer = 42; end;";
    let realization = "Realization Guess for Answers;
        Procedure Answer(): Integer; Answer := 41; end; end;";
    let client = "Facility Client; Facility Oracle is Answers realized by Guess;
        Operation Main(); Procedure Write(Answer() + 1); end; end;";
    let folder =
        project(&[("Answers.co", concept), ("Guess.rb", realization), ("Client.fa", client)]);
    resolvent(&folder, "verify Client.fa").exits(0);
    assert_eq!(resolvent(&folder, "run Client.fa").exits(1).says("Guess.rb").stdout, "");
}
