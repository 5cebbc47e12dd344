//! Renaming. The edits are first tried on a copy of the project, and are refused unless every name
//! there, written or implied, means what it did.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use resolvent_core::{Item, ItemId, Program, UnitId};
use resolvent_driver::Workspace;
use resolvent_sema::index::{Meaning, all_units, has_faults, tree, uses};
use resolvent_sema::{Db, Location, Semantics, Severity, check, proofs_path};
use resolvent_syntax::Span;
use resolvent_syntax::concrete::{self, Kind as Token};

use crate::fixes::Edit;
use crate::names::declarations::{Kind, declaration_at};
use crate::names::occurrences::{occurrence_at, unit_location};
use crate::navigation::{can_reach, occurrences_of, possible_users};
use crate::text::{file_name, is_in_library, path_of, text_of, unit_at};

#[derive(Debug, Default)]
pub struct Renaming {
    /// In order within each unit.
    pub edits: IndexMap<UnitId, Vec<Edit>>,
    /// The files that are named after a unit, and where they go once they are edited.
    pub moves: Vec<(UnitId, PathBuf)>,
}

/// The part of the text at `offset` that a new name would replace, or why none can.
pub fn renamable(db: &dyn Db, unit: UnitId, offset: u32) -> Result<Span, String> {
    target_at(db, unit, offset).map(|(span, _)| span)
}

fn target_at(db: &dyn Db, unit: UnitId, offset: u32) -> Result<(Span, Location), String> {
    let found = occurrence_at(db, unit, offset).ok_or("there is no declared name here")?;
    if is_in_library(db, found.target.unit) {
        return Err(format!("`{}` belongs to the library", name_at(db, found.target)));
    }
    Ok((own_part(found.span, found.target), found.target))
}

/// Of `Is_Node`, only the end is the constructor's name.
fn own_part(written: Span, target: Location) -> Span {
    let length = target.span.end - target.span.start;
    Span { start: written.end.saturating_sub(length).max(written.start), ..written }
}

fn name_at(db: &dyn Db, at: Location) -> &str {
    &text_of(db, at.unit)[at.span.range()]
}

/// `trial` is a second workspace with the same texts as `db`, which this changes.
pub fn rename(
    db: &dyn Db,
    unit: UnitId,
    offset: u32,
    new_name: &str,
    trial: &mut Workspace,
) -> Result<Renaming, String> {
    let (_, target) = target_at(db, unit, offset)?;
    let (tokens, _) = concrete::tokens(new_name);
    let is_word = matches!(tokens.kinds[..], [only] if only.is_name() || only.is_reserved());
    let kind = tree(db, target.unit).dialect.kind_of(new_name);
    if !is_word || kind != Token::Name || tokens.text(0) != new_name {
        return Err(format!("`{new_name}` is a keyword, or is not a name"));
    }
    let kind = declaration_at(db, target).map(|declaration| declaration.kind);
    if kind == Some(Kind::Operation) && [name_at(db, target), new_name].contains(&"Main") {
        return Err("the name `Main` says where a program starts".to_owned());
    }
    let mut renaming = Renaming::default();
    if name_at(db, target) == new_name {
        return Ok(renaming);
    }
    renaming.add(db, unit, target, new_name)?;
    if kind == Some(Kind::Unit) {
        renaming.move_files(db, target.unit, new_name)?;
    }
    for (&edited, edits) in &renaming.edits {
        trial.set_text(path_of(db, edited), Some(Edit::apply(edits, text_of(db, edited))));
    }
    compare(db, trial.snapshot().db(), &in_reach(db, unit, target))?;
    Ok(renaming)
}

impl Renaming {
    fn add(
        &mut self,
        db: &dyn Db,
        from: UnitId,
        target: Location,
        name: &str,
    ) -> Result<(), String> {
        if let Some(faulty) =
            possible_users(db, from, target).into_iter().find(|&user| has_faults(db, user))
        {
            let file = file_name(path_of(db, faulty));
            return Err(format!("{file} has errors, which could hide uses of this name"));
        }
        for (unit, found) in occurrences_of(db, from, target) {
            if is_in_library(db, unit) {
                return Err(format!(
                    "the library's {} uses this name",
                    file_name(path_of(db, unit))
                ));
            }
            if let Some(link) = db.sources().link_at(db, path_of(db, unit)) {
                return Err(format!("{} is a link, so its text has two names", file_name(&link)));
            }
            let edits = self.edits.entry(unit).or_default();
            edits.push(Edit { span: own_part(found.span, target), text: name.to_owned() });
            edits.sort_by_key(|edit| edit.span.start);
        }
        Ok(())
    }

    /// A unit takes its file with it, and the unit of proofs that is named after it.
    fn move_files(&mut self, db: &dyn Db, unit: UnitId, name: &str) -> Result<(), String> {
        if resolvent_sema::is_library_name(name) {
            return Err(format!("`{name}` is the name of a unit of the library"));
        }
        if let Some(subject) = Semantics(db).unit(unit).subject
            && proofs_path(db, subject).is_some_and(|path| path == path_of(db, unit))
        {
            return Err(
                "these proofs are found by their name, which follows that of their unit".into()
            );
        }
        let units = all_units(db);
        let proofs = proofs_path(db, unit)
            .and_then(|path| units.iter().copied().find(|&other| path_of(db, other) == path));
        let proofs_name = format!("{name}_Proofs");
        if let Some(declared) = proofs.and_then(|proofs| unit_location(db, proofs)) {
            self.add(db, declared.unit, declared, &proofs_name)?;
        }
        for (moved, name) in [(unit, name)].into_iter().chain(proofs.zip(Some(&*proofs_name))) {
            let old = path_of(db, moved);
            let new = old.with_file_name(name).with_extension(old.extension().unwrap_or_default());
            let is_namesake = |other: UnitId| path_of(db, other).file_stem() == new.file_stem();
            if new == old {
                continue;
            }
            if new.exists() || units.iter().any(|&other| is_namesake(other)) {
                return Err(format!("there is already a file named `{name}`"));
            }
            self.moves.push((moved, new));
        }
        Ok(())
    }
}

/// `from` comes first. A unit that has neither name in its text may still imply one of them.
fn in_reach(db: &dyn Db, from: UnitId, target: Location) -> Vec<UnitId> {
    let is_reached =
        |&unit: &UnitId| unit != from && !is_in_library(db, unit) && can_reach(db, target, unit);
    std::iter::once(from).chain(all_units(db).into_iter().filter(is_reached)).collect()
}

fn compare(before: &dyn Db, after: &dyn Db, old: &[UnitId]) -> Result<(), String> {
    let new: Vec<_> = old.iter().map(|&unit| unit_at(after, path_of(before, unit))).collect();
    let errors = |db, units| {
        let mut found = check(db, units, false).diagnostics;
        found.retain(|diagnostic| diagnostic.code.severity() == Severity::Error);
        found
    };
    let old_errors = errors(before, old);
    let mut known: Vec<_> =
        old_errors.iter().map(|error| (path_of(before, error.location.unit), error.code)).collect();
    for error in errors(after, &new) {
        let path = path_of(after, error.location.unit);
        let Some(index) = known.iter().position(|&old| old == (path, error.code)) else {
            return Err(format!(
                "that would cause an error in {}: {}",
                file_name(path),
                error.message
            ));
        };
        known.swap_remove(index);
    }
    match old.iter().zip(&new).find(|&(&old, &new)| senses(before, old) != senses(after, new)) {
        Some((&unit, _)) => {
            let file = file_name(path_of(before, unit));
            Err(format!("that would change what another name means in {file}"))
        }
        None => Ok(()),
    }
}

/// A meaning in terms that no name enters into.
#[derive(PartialEq)]
enum Sense<'db> {
    Unit(&'db Path),
    /// The item and any facility, each as its file and its place among the items there.
    Member(Vec<(&'db Path, Option<usize>)>),
    Field(usize),
    Counted(Meaning),
    /// Whether an operation counts as a facility's argument, which all of its name do if one is.
    Passed(bool),
}

fn senses(db: &dyn Db, unit: UnitId) -> Vec<Sense<'_>> {
    let semantics = Semantics(db);
    let place = |item: ItemId| {
        let home = semantics.unit(item.unit);
        let mut items = home.parameters.iter().chain(&home.items);
        (path_of(db, item.unit), items.position(|&other| other == item))
    };
    let sense = |meaning| match meaning {
        Meaning::Unit(unit) => Sense::Unit(path_of(db, unit)),
        Meaning::Member(member) => {
            Sense::Member(member.facility.into_iter().chain([member.item]).map(place).collect())
        }
        Meaning::Field(field) => Sense::Field(field.index),
        counted => Sense::Counted(counted),
    };
    let passed =
        semantics.unit(unit).items.iter().filter_map(|&item| match semantics.item(item)? {
            Item::Operation(operation) => Some(Sense::Passed(operation.is_passed)),
            _ => None,
        });
    uses(db, unit).names.into_values().map(sense).chain(passed).collect()
}
