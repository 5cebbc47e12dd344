//! Finding the units of proofs for a unit.

use std::path::PathBuf;

use resolvent_core::UnitId;
use resolvent_syntax::ast::UnitKind;

use super::disk::unit_stem;
use super::find::reach;
use super::heading::{heading, is_precis, unit_name};
use super::lookups::Lookup;
use super::sources::{File, file_of};
use crate::Db;

/// The usual place of the proofs for a project's unit, and the only one unless it is a précis.
pub fn proofs_path(db: &dyn Db, unit: UnitId) -> Option<PathBuf> {
    let file = file_of(db, unit);
    let stem = unit_stem(file.path(db)).filter(|_| !file.is_library(db))?;
    Some(file.path(db).with_file_name(format!("{stem}_Proofs.mt")))
}

/// The units of proofs that may be for `unit`.
pub(crate) fn candidate_proofs(db: &dyn Db, unit: UnitId) -> Vec<UnitId> {
    let from = file_of(db, unit);
    let Some(stem) = unit_stem(from.path(db)).filter(|_| !from.is_library(db)) else {
        return Vec::new();
    };
    let lookup = if is_precis(db, unit) { Lookup::Proofs } else { Lookup::ProofsOf(stem.into()) };
    let is_for_it = |&file: &File| {
        heading(db, file).is_some_and(|found| {
            found.kind == UnitKind::Proofs && found.subject == unit_name(db, unit)
        })
    };
    lookup.ask(db, from).into_iter().filter(is_for_it).map(|file| reach(db, from, file)).collect()
}
