//! `outline` and `audit`.

use super::*;

/// The code is right, but the induction that shows it must be of a more general claim.
const CLOSED_FORM: &str = "\
Facility Closed_Form;
    Definition Tally(n: N, so_far: Z): Z = if n = 0 then so_far else Tally(n - 1, so_far + 2);
    Operation Total(evaluates Count: Integer): Integer;
        requires 0 <= Count <= 1000;
        ensures Total = Tally(Count, 0);
    Procedure
        Total := Count * 2;
    end Total;
end Closed_Form;
";

fn proofs(folder: &TempDir) -> std::path::PathBuf {
    folder.path().join("Closed_Form_Proofs.mt")
}

#[test]
fn a_proved_lemma_closes_its_condition() {
    let folder = project(&[("Closed_Form.fa", CLOSED_FORM)]);
    resolvent(&folder, "verify Closed_Form.fa").exits(1).says("1 unknown");
    resolvent(&folder, "outline Closed_Form.fa").says("added `Total_2`");
    let outline = fs::read_to_string(proofs(&folder)).unwrap();
    assert!(outline.contains("-- Induction on Count_0;"), "{outline}");

    let steps = "Have For all n: N, For all k: Z, Tally(n, k) = k + 2 * n;";
    let proof = outline.replace("-- Induction on Count_0;", steps);
    fs::write(proofs(&folder), &proof).unwrap();
    resolvent(&folder, "verify Closed_Form.fa").exits(0);
    assert_eq!(fs::read_to_string(folder.path().join("Closed_Form.fa")).unwrap(), CLOSED_FORM);

    // A lemma with a wrong step closes nothing, and a second call keeps what the user wrote.
    let wrong = proof.replace("k + 2 * n", "2 * n");
    fs::write(proofs(&folder), &wrong).unwrap();
    resolvent(&folder, "outline Closed_Form.fa")
        .exits(1)
        .says("kept `Total_2`")
        .says("in `Total`, cannot prove");
    assert_eq!(fs::read_to_string(proofs(&folder)).unwrap(), wrong);
}

#[test]
fn a_file_that_is_not_a_unit_of_proofs_is_left_alone() {
    let folder = project(&[("Closed_Form.fa", CLOSED_FORM), ("Closed_Form_Proofs.mt", "my notes")]);
    resolvent(&folder, "outline Closed_Form.fa").exits(2).says("cannot be added to");
    assert_eq!(fs::read_to_string(proofs(&folder)).unwrap(), "my notes");
}

#[test]
fn an_audit_names_each_kind_of_trust() {
    let client = "\
Facility Client;
    uses Beliefs;
    Facility Outside is Stack_Template(Integer, 3) externally realized by Assembly;
    Facility Inside is Queue_Template(Integer, 3) realized by Circular_Array_Realiz;
    Operation Main();
    Procedure
        Var I: Integer;
        Read(I);
        Presume I < 9;
        Write(I + 1);
    end Main;
end Client;
";
    let beliefs = "Precis Beliefs; Definition K: Z; Axiom Small: K < 3; end Beliefs;";
    let folder = project(&[("Client.fa", client), ("Beliefs.mt", beliefs)]);
    let audit = resolvent(&folder, "audit Client.fa --format json").exits(0).json();
    for (list, text) in [
        ("axioms", "K < 3"),
        ("presumptions", "Presume I < 9;"),
        ("external_realizations", "Assembly"),
    ] {
        assert_eq!(audit[list].as_array().unwrap().len(), 1, "{list}");
        assert_eq!(audit[list][0]["text"], text);
    }
    assert_eq!(audit["unproved"], serde_json::json!([]));
    resolvent(&folder, "audit Client.fa")
        .says("Read")
        .says("Circular_Array_Realiz")
        .says("Equal_Strings");

    let folder = project(&[("Successor.fa", SUCCESSOR)]);
    resolvent(&folder, "audit Successor.fa").exits(1).says("Step (Successor.fa:5)");
}
