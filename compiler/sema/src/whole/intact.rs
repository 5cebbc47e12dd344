//! Which items of an ill-formed unit can be proved all the same.
//!
//! A fault in an operation, procedure, definition or theorem spoils that declaration and all that
//! name it, however indirectly: a broken procedure could call its callers back. Any other fault,
//! such as one in a convention or in another unit, could change every condition, and spoils all.

use resolvent_core::{ItemId, ItemKind, Name, UnitId};
use resolvent_syntax::sections::{Section, damaged, section_at, sections};
use rustc_hash::FxHashSet;

use super::{Checked, completeness, items_named, recursion, unit_cycle};
use crate::diagnostic::{Code, Diagnostic};
use crate::index::{name_of, tree};
use crate::lower::{item, lowered};
use crate::units::{file_of, outline};
use crate::{Db, Semantics};

/// The items of `unit` that no fault touches. `checked` is the result of checking it alone, and
/// gains the errors among those items' calls.
pub fn intact_items(db: &dyn Db, unit: UnitId, checked: &mut Checked) -> Vec<ItemId> {
    if checked.is_well_formed() {
        return outline(db, unit).parameters_and_items().collect();
    }
    salvage(db, unit, checked).unwrap_or_default()
}

fn salvage(db: &dyn Db, unit: UnitId, checked: &mut Checked) -> Option<Vec<ItemId>> {
    if outline(db, unit).is_adrift
        || unit_cycle::check(db, [unit]).is_some()
        || !are_others_well_formed(db, unit, checked)
    {
        return None;
    }
    let mut damage = Damage::of_syntax(db, unit)?;
    for lacking in completeness::lacking(db, unit) {
        if lacking.kind != ItemKind::Operation {
            return None;
        }
        damage.names.insert(lacking.name);
    }
    damage.add_errors(&checked.diagnostics);
    damage.add_errors(&completeness::check(db, unit));
    damage.spread()?;

    let cycles = recursion::errors(db, unit);
    let is_known = |new: &Diagnostic| {
        checked.diagnostics.iter().any(|old| (old.code, old.location) == (new.code, new.location))
    };
    let news: Vec<_> = cycles.iter().filter(|new| !is_known(new)).collect();
    checked.diagnostics.extend(news.into_iter().cloned());
    damage.add_errors(cycles);
    damage.spread()?;
    let intact = damage.items.iter().filter(|&&(_, section)| !damage.is_spoiled[section]);
    Some(intact.map(|&(id, _)| id).collect())
}

/// Items are looked at too, since a syntax error silences what is said of unknown names.
fn are_others_well_formed(db: &dyn Db, unit: UnitId, checked: &Checked) -> bool {
    errors(&checked.diagnostics).all(|error| error.location.unit == unit)
        && items_named(db, &checked.units)
            .iter()
            .all(|&id| id.unit == unit || item(db, id).is_some())
}

fn errors(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    diagnostics.iter().filter(|found| found.is_error())
}

struct Damage<'db> {
    db: &'db dyn Db,
    unit: UnitId,
    sections: Vec<Section>,
    is_spoiled: Vec<bool>,
    /// Each with its section.
    items: Vec<(ItemId, usize)>,
    /// Of what is spoiled or lacking.
    names: FxHashSet<Name>,
    /// A declaration that could not be read would have hidden any other of its name.
    lost: Vec<Name>,
}

impl<'db> Damage<'db> {
    fn of_syntax(db: &'db dyn Db, unit: UnitId) -> Option<Self> {
        let text = file_of(db, unit).text(db).as_ref().ok()?;
        let sections = sections(text, tree(db, unit));
        let mut is_spoiled = damaged(text, tree(db, unit), &sections)?;
        let placed = |id| Some((id, section_at(&sections, name_of(db, id)?.start)));
        let items: Vec<_> =
            outline(db, unit).parameters_and_items().map(placed).collect::<Option<_>>()?;

        let is_lost =
            |index: usize| is_spoiled[index] && items.iter().all(|placed| placed.1 != index);
        let lost: Vec<_> = (0..sections.len())
            .filter_map(|index| sections[index].subject.filter(|_| is_lost(index)))
            .collect();
        // The uses of an operator cannot be found by its name.
        if !lost.iter().all(|name| name.starts_with(char::is_alphabetic)) {
            return None;
        }
        for (section, is_spoiled) in sections.iter().zip(&mut is_spoiled) {
            let (tokens, _) = resolvent_syntax::concrete::tokens(&text[section.span.range()]);
            // A section does not tell its dialect, nor therefore which words are reserved.
            let mut words = 0..tokens.kinds.len();
            *is_spoiled |= words.any(|word| lost.iter().any(|name| **name == *tokens.text(word)));
        }
        Some(Damage { db, unit, sections, is_spoiled, items, names: FxHashSet::default(), lost })
    }

    /// Syntax errors, and what a realization lacks, are not always reported where they lie.
    fn add_errors(&mut self, diagnostics: &[Diagnostic]) {
        let of_syntax = &tree(self.db, self.unit).errors;
        for Diagnostic { code, location, message, .. } in errors(diagnostics) {
            if *code != Code::Incomplete
                && location.unit == self.unit
                && !of_syntax.iter().any(|error| error.message == *message)
            {
                self.is_spoiled[section_at(&self.sections, location.span.start)] = true;
            }
        }
    }

    /// Spoils all that names what is spoiled; gives `None` if that reaches the unit as a whole.
    fn spread(&mut self) -> Option<()> {
        loop {
            for (section, _) in self.sections.iter().zip(&self.is_spoiled).filter(|pair| *pair.1) {
                self.names.insert(section.subject?);
            }
            let spoiled = self.items.iter().filter(|&&(_, section)| self.is_spoiled[section]);
            self.names.extend(spoiled.map(|(id, _)| id.name));
            let reached: Vec<_> = (self.items.iter())
                .filter(|&&(id, section)| !self.is_spoiled[section] && self.is_touched(id))
                .map(|&(_, section)| section)
                .collect();
            if reached.is_empty() {
                return Some(());
            }
            reached.into_iter().for_each(|section| self.is_spoiled[section] = true);
        }
    }

    fn is_touched(&self, id: ItemId) -> bool {
        let is_named = |other: ItemId| {
            self.lost.contains(&other.name)
                || self.names.contains(&other.name)
                    && Semantics(self.db)
                        .program()
                        .lineage(self.unit)
                        .any(|unit| unit == other.unit)
        };
        let is_operation = matches!(id.kind, ItemKind::Procedure | ItemKind::Operation);
        item(self.db, id).is_none()
            || is_operation && is_named(id)
            || lowered(self.db, id).mentions.iter().any(|&other| match other.kind {
                ItemKind::Adapter => self.is_touched(other),
                _ => is_named(other),
            })
    }
}
