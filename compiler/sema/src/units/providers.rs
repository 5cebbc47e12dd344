//! Finding the units that declare a name which nothing in scope has.

use resolvent_core::{ItemKind, Name, UnitId};
use resolvent_syntax::ast::UnitKind;
use rustc_hash::FxHashMap;

use super::find::{natural_unit, reach};
use super::heading::heading;
use super::library;
use super::lookups::{Lookup, project_files};
use super::outline::{Outline, outline};
use super::sources::{File, file_of};
use crate::Db;

/// The project's précis and facility units that could give `name` a meaning in `from`, where
/// nothing in scope has. A program is nobody's library unless `uses` says so.
pub(crate) fn units_providing(db: &dyn Db, from: UnitId, name: Name) -> Vec<UnitId> {
    let file = file_of(db, from);
    db.sources().lookups.note(file, Lookup::Declarations);
    let files = providers_by_name(db).get(&name).into_iter().flatten();
    files.map(|&found| reach(db, file, found)).filter(|&unit| unit != from).collect()
}

#[salsa::tracked]
fn providers_by_name(db: &dyn Db) -> FxHashMap<Name, Vec<File>> {
    let mut providers: FxHashMap<Name, Vec<File>> = FxHashMap::default();
    let is_shared = |&file: &File| {
        heading(db, file)
            .is_some_and(|found| matches!(found.kind, UnitKind::Precis | UnitKind::Facility))
    };
    for file in project_files(db).filter(is_shared) {
        let own = outline(db, natural_unit(db, file));
        if own.named(Name::from("Main"), ItemKind::Procedure).next().is_some() {
            continue;
        }
        let outlines =
            own.facility_parts().map(|part| outline(db, part.specification)).chain([own]);
        for name in outlines.flat_map(Outline::names) {
            let files = providers.entry(name).or_default();
            if files.last() != Some(&file) {
                files.push(file);
            }
        }
    }
    providers
}

/// The name of an enhancement of one of `concepts` that has an operation called `name`.
pub(crate) fn enhancement_with(db: &dyn Db, concepts: &[&Outline], name: Name) -> Option<Name> {
    let mentions = |file: &File| file.text(db).as_ref().is_ok_and(|text| text.contains(&*name));
    project_files(db).chain(library::files(db)).filter(mentions).find_map(|file| {
        let found = heading(db, file).filter(|found| found.kind == UnitKind::Enhancement)?;
        concepts.iter().find(|concept| Some(concept.unit.name) == found.concept)?;
        let mut operations = outline(db, natural_unit(db, file)).named(name, ItemKind::Operation);
        operations.next().map(|_| found.name)
    })
}
