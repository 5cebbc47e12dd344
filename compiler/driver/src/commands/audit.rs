//! Everything that a result rests on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use resolvent_core::{Item, Program, UnitKind};
use resolvent_sema::Semantics;
use resolvent_vcgen::Reason;
use serde::Serialize;

use crate::describe::Describer;
use crate::project::{Options, Purpose, for_each_project};
use crate::report::{Place, Report, Summary, Verdict};

#[derive(Debug, Default, Serialize)]
pub struct Audit {
    pub axioms: Vec<Assumption>,
    pub presumptions: Vec<Assumption>,
    pub external_realizations: Vec<Assumption>,
    /// The conditions that only an outside solver has proved.
    pub outside_proofs: Vec<Assumption>,
    /// The conditions that are refuted or unknown.
    pub unproved: Vec<Assumption>,
    /// The built-in operations that code calls, each after its concept.
    pub primitives: BTreeSet<(String, String)>,
    /// Proved by the compiler's tests, and not again in this run.
    pub library_units: BTreeSet<String>,
    pub library_axioms: Vec<Assumption>,
    pub summary: Summary,
}

#[derive(Debug, Serialize)]
pub struct Assumption {
    pub name: String,
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

/// Verifies the units at `paths` with all the code that they run on. Assumptions are no failure here.
pub fn audit(paths: &[PathBuf], options: &Options) -> (Report, Audit) {
    let options = Options { allow_assumptions: true, ..options.clone() };
    let mut audit = Audit::default();
    let report = for_each_project(paths, &options, |project, report| {
        let Some(checked) = &project.check(Purpose::Running, report) else { return };
        crate::proving::prove_all(project, checked, report);
        let (semantics, mut describer) = (Semantics(&project.db), Describer::new(project));
        let mut stated = |item| {
            let theorem = semantics.program().theorem(item);
            let text = describer.site(theorem.statement.site).text();
            Assumption { name: item.name.to_string(), place: describer.site(theorem.site), text }
        };
        audit.library_axioms =
            resolvent_sema::library_axioms(&project.db).into_iter().map(&mut stated).collect();
        for item in resolvent_sema::reached_items(&project.db, checked) {
            let unit = semantics.unit(item.unit);
            match semantics.item(item) {
                Some(Item::Operation(operation))
                    if operation.primitive.is_some()
                        || semantics.program().dynamic_operation(item).is_some()
                        || unit.is_location_concept() =>
                {
                    audit.primitives.insert((unit.name.to_string(), item.name.to_string()));
                }
                Some(Item::Theorem(theorem)) if theorem.is_axiom && !unit.is_library => {
                    audit.axioms.push(stated(item))
                }
                _ if unit.is_library
                    && matches!(
                        unit.kind,
                        UnitKind::Realization | UnitKind::Facility | UnitKind::Precis
                    ) =>
                {
                    audit.library_units.insert(unit.name.to_string());
                }
                _ => {}
            }
        }
    });
    for condition in &report.conditions {
        let (list, text) = match (condition.verdict, condition.reason) {
            _ if condition.lacks_certificate() => (
                &mut audit.outside_proofs,
                format!("{} says that {}", condition.prover, condition.claim),
            ),
            (Verdict::Proved, _) | (_, Some(Reason::Axiom)) => continue,
            (_, Some(Reason::Presumption)) => (&mut audit.presumptions, condition.place.text()),
            (_, Some(Reason::External(name))) => {
                (&mut audit.external_realizations, name.to_string())
            }
            _ => (&mut audit.unproved, condition.claim.clone()),
        };
        list.push(Assumption {
            name: condition.item.clone(),
            place: condition.place.clone(),
            text,
        });
    }
    audit.summary = report.summary();
    (report, audit)
}
