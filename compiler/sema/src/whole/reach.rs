//! Which units a unit rests on, and how much of each must be checked and proved with it.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use resolvent_core::*;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::items_at;
use super::theorems::brings_theorems;
use crate::Db;
use crate::lower::{item, lowered};
use crate::units::{
    Asked, UnitSource, asked, candidate_proofs, file_of, open, outline, unit_source,
};

/// How much of a unit is checked and proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Depth {
    /// What a client of a realization reads.
    Header,
    /// All but its code.
    Interface,
    Whole,
}

/// The targets, then the rest in order of path, each at the greatest depth that any needs it.
pub(super) fn closure(
    db: &dyn Db,
    targets: &[(UnitId, Depth)],
    for_running: bool,
) -> IndexMap<UnitId, Depth, FxBuildHasher> {
    let mut depths: IndexMap<_, _, FxBuildHasher> = targets.iter().copied().collect();
    let (given, mut pending) = (depths.len(), targets.to_vec());
    while let Some((unit, depth)) = pending.pop() {
        for (needed, depth) in needs(db, unit, depth, for_running) {
            if depths.get(&needed).is_none_or(|&known| known < depth) {
                depths.insert(needed, depth);
                pending.push((needed, depth));
            }
        }
    }
    let path = |unit| file_of(db, unit).path(db);
    let mut rest = depths.split_off(given);
    rest.sort_by_cached_key(|&unit, _| {
        let source = unit_source(db, unit);
        (path(unit), source.concept(db).map(path), source.enhancement(db).map(path))
    });
    depths.extend(rest);
    depths
}

/// The units of the project that must be checked if `unit` is, down to `depth`.
pub fn needs(db: &dyn Db, unit: UnitId, depth: Depth, for_running: bool) -> Vec<(UnitId, Depth)> {
    let own = outline(db, unit);
    let is_in_project = |unit: &UnitId| !outline(db, *unit).unit.is_library;
    let mut needs = Vec::from_iter(own.unit.subject.map(|subject| (subject, Depth::Whole)));
    if depth == Depth::Header {
        // A header rests on the mathematics that it names.
        let named = items_at(own, depth).flat_map(|item| &lowered(db, item).mentions);
        let others = named.map(|item| item.unit).filter(|&named| named != unit);
        let depth = if for_running { Depth::Whole } else { Depth::Interface };
        needs.extend(others.filter(is_in_project).map(|needed| (needed, depth)));
        return needs;
    }
    for needed in dependencies(db, unit).iter().copied().filter(is_in_project) {
        // The library serves a project's own concept only once it is verified against it.
        let is_borrowed = file_of(db, needed).is_library(db);
        let depth = match outline(db, needed).unit.kind {
            _ if for_running || is_borrowed => Depth::Whole,
            UnitKind::Realization => Depth::Header,
            UnitKind::Facility => Depth::Interface,
            _ => Depth::Whole,
        };
        needs.push((needed, depth));
    }
    needs.extend(proofs_for(db, unit).map(|proofs| (proofs, Depth::Whole)));
    needs
}

/// How a unit is tied to the rest of the project.
pub struct Reliance {
    pub asked: Asked,
    /// With `is_broken`, all that its bodies can tell a unit that does not read them.
    pub rests_on: Vec<PathBuf>,
    pub is_broken: bool,
}

/// Lowers all of the unit at a canonical path, so that it has asked all that it will.
pub fn reliance(db: &dyn Db, path: &Path) -> Reliance {
    let unit = open(db, path);
    let file = |unit| file_of(db, unit);
    let own = outline(db, unit);
    let has_theorems_or_is_own = |&&needed: &&UnitId| {
        !file(needed).is_library(db) || brings_theorems(&outline(db, needed).unit)
    };
    let rests_on = dependencies(db, unit).iter().filter(has_theorems_or_is_own);
    let rests_on = rests_on.map(|&needed| file(needed).path(db).clone()).collect();
    let is_broken =
        !own.unit.is_library && own.parameters_and_items().any(|id| item(db, id).is_none());
    Reliance { asked: asked(db, db.sources().own_file(db, path)), rests_on, is_broken }
}

/// The units of proofs that are for `unit`.
pub(crate) fn proofs_for(db: &dyn Db, unit: UnitId) -> impl Iterator<Item = UnitId> {
    let is_for_it = move |&proofs: &UnitId| outline(db, proofs).unit.subject == Some(unit);
    candidate_proofs(db, unit).into_iter().filter(is_for_it)
}

/// The units that `unit` is for, uses, instantiates or names anything of.
pub fn dependencies(db: &dyn Db, unit: UnitId) -> &[UnitId] {
    dependencies_query(db, unit_source(db, unit))
}

#[salsa::tracked]
fn dependencies_query(db: &dyn Db, source: UnitSource) -> Vec<UnitId> {
    let (id, outline) = (source.id(db), outline(db, source.id(db)));
    let mut units: IndexSet<UnitId, FxBuildHasher> =
        outline.unit.concept.into_iter().chain(outline.unit.enhancement).collect();
    units.extend(&outline.uses);
    // The library names only itself, so its code need not be read to know what it rests on.
    for item in outline.parameters_and_items().filter(|_| !outline.unit.is_library) {
        let mentions = &lowered(db, item).mentions;
        let adapters = mentions
            .iter()
            .filter(|item| item.kind == ItemKind::Adapter)
            .flat_map(|&adapter| &lowered(db, adapter).mentions);
        units.extend(mentions.iter().chain(adapters).map(|item| item.unit));
    }
    units.extend(proofs_for(db, id).flat_map(|proofs| dependencies(db, proofs)));
    units.shift_remove(&id);
    units.extend(outline.facility_parts().flat_map(FacilityPart::units));
    units.into_iter().collect()
}
