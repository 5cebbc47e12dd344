//! The library's axioms, against the evaluator.

use super::*;
use crate::project::Database;

/// The evaluator shares no code with the kernel, which proves the same axioms.
#[test]
fn each_axiom_of_the_library_is_true_on_small_values() {
    use resolvent_logic::{Binder, Model, Node, SortKind, Value};

    let db = Database::new(std::path::PathBuf::new(), &crate::Options::default());
    let mut random = fastrand::Rng::with_seed(4);
    let axioms = resolvent_sema::library_axioms(&db);
    assert!(axioms.len() > 20);
    for axiom in axioms {
        let problem = generate(&db, axiom, Strategy::default()).problem;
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
