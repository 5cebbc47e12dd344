//! What an edit costs. Losing reuse changes no output, so only salsa's events can show it.

use std::sync::Arc;

use resolvent_sema::Database;
use salsa::Setter;

use super::*;
use crate::{Options, Status};

const SOURCE: &str = "Facility Pair;
    Operation Up(updates X: Integer);
        requires X < 10;
        ensures X = #X + 1;
    Procedure
        X := X + 1;
    end Up;

    Operation Up_Twice(updates X: Integer);
        requires X < 5;
    Procedure
        Up(X);
        Up(X);
    end Up_Twice;

    Operation Other(replaces X: Integer);
    Procedure
        X := 3;
    end Other;
end Pair;
";

/// How many items are proved again after the edit, and the status then.
fn after_edit(from: &str, to: &str) -> (usize, Status) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let path = root.join("Pair.fa");
    std::fs::write(&path, SOURCE).unwrap();
    let proofs = Arc::new(AtomicUsize::new(0));
    let counter = proofs.clone();
    let db = Database::observed(root, move |event| {
        if matches!(event.kind, salsa::EventKind::WillExecute { database_key } if format!("{database_key:?}").starts_with("judge"))
        {
            counter.fetch_add(1, Ordering::Relaxed);
        }
    });
    let targets = vec![resolvent_sema::open(&db, &path)];
    let mut project = Project { db, targets, integers: Integers::Bounded, jobs: None };
    let verify = |project: &Project| {
        let mut report = Report::new(&Options::default());
        prove_all(
            project,
            &resolvent_sema::check(&project.db, &project.targets, false),
            &mut report,
        );
        (proofs.swap(0, Ordering::Relaxed), report.status())
    };
    assert_eq!(verify(&project), (3, Status::Success));

    let file = project.db.sources().file(&project.db, &path);
    _ = file.set_text(&mut project.db).to(Ok(SOURCE.replace(from, to)));
    verify(&project)
}

#[test]
fn a_comment_proves_nothing_again() {
    assert_eq!(
        after_edit("Facility Pair;", "-- Moves every line.\nFacility Pair;"),
        (0, Status::Success)
    );
}

#[test]
fn a_body_proves_only_itself_again() {
    assert_eq!(after_edit("X := X + 1;", "X := X + 2;"), (1, Status::NotProved));
}

#[test]
fn a_contract_proves_its_procedure_and_its_callers_again() {
    assert_eq!(after_edit("requires X < 10;", "requires X < 5;"), (2, Status::NotProved));
}

/// The evaluator shares no code with the kernel, which proves the same axioms.
#[test]
fn each_axiom_of_the_library_is_true_on_small_values() {
    use resolvent_logic::{Binder, Model, Node, SortKind};

    let db = Database::new(std::path::PathBuf::new());
    let mut random = fastrand::Rng::with_seed(4);
    let axioms = resolvent_sema::library_axioms(&db);
    assert!(axioms.len() > 20);
    for axiom in axioms {
        let problem = generate(&db, axiom, vcgen::Options::default()).problem;
        let (mut terms, mut claim, mut variables) =
            (problem.terms, problem.goals[0].formula, Vec::new());
        while let Node::Bind(Binder::ForAll, sorts, _) = terms.node(claim).clone() {
            let symbols: Vec<_> = sorts.iter().map(|&sort| terms.declare("x", sort)).collect();
            claim = terms.instantiate(claim, &symbols);
            variables.extend(symbols);
        }
        let types = [(0, "T"), (1, "U")].map(|(id, name)| (id, name.to_owned()));
        let types = types.map(|(id, name)| terms.sort(SortKind::Variable { id, name }));
        let mut decided = 0;
        for _ in 0..300 {
            let mut model =
                Model::new(types.iter().map(|&sort| (sort, random.u32(1..=3))).collect());
            for &variable in &variables {
                let value = model.random_value(&terms, terms.sort_of(variable), &mut random);
                model.assign(&terms, variable, value.unwrap());
            }
            let truth = model.evaluate(&terms, claim);
            assert_ne!(truth, Some(Value::Boolean(false)), "{}", axiom.name);
            decided += usize::from(truth.is_some());
        }
        assert!(decided >= 250, "{} had a value only {decided} times", axiom.name);
    }
}
