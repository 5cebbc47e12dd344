//! What can only be seen in whole units: which others they rest on, that nothing is missing from
//! them, and the cycles among their calls.

mod call_graph;
mod completeness;
mod intact;
mod reach;
mod recursion;
mod state;
mod theorems;
mod trust;
mod unit_cycle;

use std::hash::Hash;

use indexmap::IndexSet;
use resolvent_core::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use completeness::lacking;
pub use intact::intact_items;
pub(crate) use reach::proofs_for;
pub use reach::{Depth, Reliance, dependencies, needs, reliance};
pub use recursion::{reads_foreign_code, recursion_group};
pub(crate) use state::has_state;
pub use theorems::theorems_in_force;
pub use trust::{library_axioms, reached_items};

use crate::Db;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::lower::{item, lowered};
use crate::units::Outline;
use crate::units::tree;
use crate::units::{declarations, dialect_of, outline};

pub struct Checked {
    /// The units asked for, then the project's units that they rest on, in order of path.
    pub units: Vec<(UnitId, Depth)>,
    pub diagnostics: Vec<Diagnostic>,
    /// Further errors, unless `Integer` is unbounded. Each is an overflow that cannot be proved.
    pub large_literals: Vec<Diagnostic>,
}

impl Checked {
    pub fn is_well_formed(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// For those who never rely on a metric.
    pub fn forgive_missing_metrics(&mut self) {
        self.diagnostics.retain(|diagnostic| diagnostic.code != Code::NoMetric);
    }
}

/// Checks `targets` and what they rest on; with `for_running`, the code of all that too.
pub fn check(db: &dyn Db, targets: &[UnitId], for_running: bool) -> Checked {
    check_from(db, &Vec::from_iter(targets.iter().map(|&unit| (unit, Depth::Whole))), for_running)
}

/// Like [`check`], with a depth for each target.
pub fn check_from(db: &dyn Db, targets: &[(UnitId, Depth)], for_running: bool) -> Checked {
    let mut checked = diagnose(db, targets, for_running);
    for diagnostic in checked.diagnostics.iter_mut().filter(|found| found.code != Code::Syntax) {
        let dialect = dialect_of(db, diagnostic.location.unit);
        diagnostic.message = dialect.reword(&diagnostic.message);
        diagnostic.hint = diagnostic.hint.as_deref().map(|hint| dialect.reword(hint));
    }
    checked
}

fn diagnose(db: &dyn Db, targets: &[(UnitId, Depth)], for_running: bool) -> Checked {
    let units = Vec::from_iter(reach::closure(db, targets, for_running));
    let items = items_named(db, &units);
    let of_units = units.iter().flat_map(|&(unit, depth)| unit_diagnostics(db, unit, depth));
    let distinct = IndexSet::<_>::from_iter(of_units.chain(item_diagnostics(db, &items)));
    let (large_literals, mut diagnostics): (_, Vec<_>) =
        distinct.into_iter().cloned().partition(|diagnostic| diagnostic.code == Code::OutOfRange);
    diagnostics.extend(unit_cycle::check(db, targets.iter().map(|&(unit, _)| unit)));
    let whole = units.iter().filter(|(_, depth)| *depth == Depth::Whole).map(|&(unit, _)| unit);
    for unit in whole.clone().filter(|&unit| !has_syntax_errors(db, unit)) {
        diagnostics.extend(completeness::check(db, unit));
    }
    let spoils = |found: &Diagnostic| found.is_error() && found.code != Code::NoMetric;
    if !diagnostics.iter().any(spoils) {
        match items.iter().find(|&&id| item(db, id).is_none()) {
            Some(&broken) => diagnostics.push(unexplained_fault(db, broken)),
            None => diagnostics.extend(whole.flat_map(|unit| recursion::errors(db, unit)).cloned()),
        }
    }
    Checked { units, diagnostics, large_literals }
}

/// Whatever made an item ill formed, it must not pass in silence.
fn unexplained_fault(db: &dyn Db, broken: ItemId) -> Diagnostic {
    let message =
        format!("`{}` of `{}` is ill formed", broken.name, outline(db, broken.unit).unit.name);
    Diagnostic::new(Code::Incomplete, name_location(db, broken.unit), message)
}

/// The items of `units`, and all that they name however indirectly.
fn items_named(db: &dyn Db, units: &[(UnitId, Depth)]) -> IndexSet<ItemId, FxBuildHasher> {
    let written = units.iter().flat_map(|&(unit, depth)| items_at(outline(db, unit), depth));
    reachable(written, |id| lowered(db, id).mentions.iter().copied())
}

fn item_diagnostics<'db>(
    db: &'db dyn Db,
    items: &IndexSet<ItemId, FxBuildHasher>,
) -> impl Iterator<Item = &'db Diagnostic> {
    // Text that was skipped may have declared what seems to be unknown.
    let mut is_doubtful = FxHashMap::default();
    items.iter().flat_map(|&id| &lowered(db, id).diagnostics).filter(move |found| {
        let unit = found.location.unit;
        found.code != Code::UnknownName
            || !*is_doubtful.entry(unit).or_insert_with(|| sees_syntax_errors(db, unit))
    })
}

fn items_at(outline: &Outline, depth: Depth) -> impl Iterator<Item = ItemId> {
    outline.parameters_and_items().filter(move |item| match depth {
        Depth::Header => item.kind == ItemKind::Header || outline.unit.parameters.contains(item),
        Depth::Interface => {
            !matches!(item.kind, ItemKind::Procedure | ItemKind::Setup | ItemKind::Teardown)
        }
        Depth::Whole => true,
    })
}

fn unit_diagnostics(db: &dyn Db, unit: UnitId, depth: Depth) -> impl Iterator<Item = &Diagnostic> {
    let header = tree(db, unit).unit.as_ref().map(|unit| unit.header);
    let matters = move |found: &&Diagnostic| {
        depth > Depth::Header || header.is_none_or(|header| found.location.span.start <= header.end)
    };
    declarations(db, unit).diagnostics.iter().filter(matters)
}

fn has_syntax_errors(db: &dyn Db, unit: UnitId) -> bool {
    !tree(db, unit).errors.is_empty()
}

fn sees_syntax_errors(db: &dyn Db, unit: UnitId) -> bool {
    let units = reach::closure(db, &[(unit, Depth::Whole)], false).into_iter();
    let mut read = units.filter(|&(_, depth)| depth > Depth::Header);
    read.any(|(unit, _)| has_syntax_errors(db, unit))
}

fn name_location(db: &dyn Db, unit: UnitId) -> Location {
    let span = tree(db, unit).unit.as_ref().map(|written| written.name.span);
    Location { unit, span: span.unwrap_or_default() }
}

/// `starts` and all that `successors` leads to from them, nearest first.
fn reachable<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    starts: impl IntoIterator<Item = T>,
    mut successors: impl FnMut(T) -> Next,
) -> IndexSet<T, FxBuildHasher> {
    let (mut found, mut next) = (IndexSet::from_iter(starts), 0);
    while let Some(&member) = found.get_index(next) {
        found.extend(successors(member));
        next += 1;
    }
    found
}
