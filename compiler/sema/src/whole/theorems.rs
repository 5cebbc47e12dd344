//! Which theorems the conditions of a unit may use.

use resolvent_core::*;

use super::{dependencies, proofs_for, reachable};
use crate::units::{UnitSource, library, outline, unit_source};
use crate::{Db, Semantics};

/// The theorems and axioms that conditions of `unit` may use once they are established.
pub fn theorems_in_force(db: &dyn Db, unit: UnitId) -> &[Member] {
    theorems_query(db, unit_source(db, outline(db, unit).unit.subject.unwrap_or(unit)))
}

#[salsa::tracked]
fn theorems_query(db: &dyn Db, source: UnitSource) -> Vec<Member> {
    let (unit, semantics) = (source.id(db), Semantics(db));
    let of = |facility, unit| {
        outline(db, unit)
            .unit
            .items_of(ItemKind::Theorem)
            .map(move |item| Member { facility, item })
    };
    let lineage = Vec::from_iter(semantics.program().lineage(unit));
    let sources = reachable(lineage.iter().copied(), |user| {
        let needed = dependencies(db, user).iter().copied();
        needed.filter(|&needed| brings_theorems(&outline(db, needed).unit))
    });
    let mut theorems = Vec::new();
    for source in sources {
        let found = outline(db, source);
        let has_one_instance = matches!(found.unit.kind, UnitKind::Precis | UnitKind::Facility);
        if has_one_instance || lineage.contains(&source) {
            theorems.extend(of(None, source));
            for facility in &found.facilities {
                let parts = facility.parts.iter().flatten();
                theorems.extend(parts.flat_map(|part| of(Some(facility.id), part.specification)));
            }
        }
    }
    theorems.extend(proofs_for(db, unit).flat_map(|proofs| of(None, proofs)));
    // An editor proves what is intact in an ill-formed unit.
    let program = semantics.program();
    theorems.retain(|&Member { item, .. }| {
        let is_well_formed = |part| program.item(part).is_some();
        program.unit(item.unit).is_library
            || is_well_formed(item) && program.proof_of(item).is_none_or(is_well_formed)
    });
    theorems
}

/// Whether resting on `unit` can put theorems in force.
pub(super) fn brings_theorems(unit: &Unit) -> bool {
    unit.kind == UnitKind::Precis
        || !unit.is_library && unit.kind != UnitKind::Realization
        || unit.is_library && library::is_text_unit(&unit.name)
}
