//! What can only be seen in whole units: which others they rest on, that nothing is missing from
//! them, and the cycles among their calls.

mod call_graph;
mod completeness;
mod recursion;
mod state;
mod theorems;
mod trust;

use indexmap::IndexSet;
use resolvent_core::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub use recursion::recursion_group;
pub(crate) use state::has_state;
pub use theorems::theorems_in_force;
pub use trust::{library_axioms, reached_items};

use crate::Db;
use crate::diagnostic::{Code, Diagnostic, Location, Severity};
use crate::lower::{item, lowered};
use crate::units::{UnitSource, candidate_proofs, declarations, outline, parse, unit_source};

/// How much of a unit is checked and proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// What a client of a realization reads.
    Header,
    /// All but its code.
    Interface,
    Whole,
}

pub struct Checked {
    /// The units asked for, then the project's units that they rest on.
    pub units: Vec<(UnitId, Depth)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    pub fn is_well_formed(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.code.severity() != Severity::Error)
    }
}

/// Checks `targets` and what they rest on; with `for_running`, the code of all that too.
pub fn check(db: &dyn Db, targets: &[UnitId], for_running: bool) -> Checked {
    let mut depths: indexmap::IndexMap<UnitId, Depth, FxBuildHasher> =
        targets.iter().map(|&unit| (unit, Depth::Whole)).collect();
    let mut items: IndexSet<ItemId, FxBuildHasher> = IndexSet::default();
    let mut next = 0;
    while let Some((&unit, &depth)) = depths.get_index(next) {
        next += 1;
        items.extend(items_at(outline(db, unit), depth));
        if let Some(subject) = outline(db, unit).unit.subject {
            depths.entry(subject).or_insert(Depth::Whole);
        }
        for &needed in if depth == Depth::Header { &[][..] } else { dependencies(db, unit) } {
            let (found, is_borrowed) =
                (&outline(db, needed).unit, unit_source(db, needed).file(db).is_library(db));
            if !found.is_library {
                // The library serves a project's own concept only once it is verified against it.
                let depth = match found.kind {
                    _ if for_running || is_borrowed => Depth::Whole,
                    UnitKind::Realization => Depth::Header,
                    UnitKind::Facility => Depth::Interface,
                    _ => Depth::Whole,
                };
                depths.entry(needed).or_insert(depth);
            }
        }
        if depth > Depth::Header {
            for proofs in proofs_for(db, unit) {
                depths.entry(proofs).or_insert(Depth::Whole);
            }
        }
        // A header rests on the mathematics that it names.
        if depth == Depth::Header {
            let named = items_at(outline(db, unit), depth)
                .flat_map(|item| &lowered(db, item).mentions)
                .map(|item| item.unit);
            for needed in named.filter(|&needed| !outline(db, needed).unit.is_library) {
                depths.entry(needed).or_insert(if for_running {
                    Depth::Whole
                } else {
                    Depth::Interface
                });
            }
        }
    }

    let mut diagnostics = IndexSet::<_, FxBuildHasher>::default();
    for (&unit, &depth) in &depths {
        diagnostics.extend(unit_diagnostics(db, unit, depth).cloned());
    }
    let mut next = 0;
    while let Some(&id) = items.get_index(next) {
        next += 1;
        let found = lowered(db, id);
        items.extend(&found.mentions);
        // Text that was skipped may have declared what seems to be unknown.
        let is_doubtful = |code| {
            code == Code::UnknownName && depths.keys().any(|&unit| has_syntax_errors(db, unit))
        };
        diagnostics.extend(
            found.diagnostics.iter().filter(|diagnostic| !is_doubtful(diagnostic.code)).cloned(),
        );
    }
    let mut checked = Checked {
        units: depths.into_iter().collect(),
        diagnostics: diagnostics.into_iter().collect(),
    };
    checked.diagnostics.extend(targets.iter().find_map(|&unit| unit_cycle(db, unit)));
    for (unit, _) in checked
        .units
        .clone()
        .into_iter()
        .filter(|&(unit, depth)| depth == Depth::Whole && !has_syntax_errors(db, unit))
    {
        checked.diagnostics.extend(completeness::check(db, unit));
    }
    if checked.is_well_formed() {
        // Whatever made an item ill formed, it must not pass in silence.
        if let Some(&broken) = items.iter().find(|&&id| item(db, id).is_none()) {
            let location = Location { unit: targets[0], span: name_span(db, targets[0]) };
            let message = format!(
                "this rests on `{}` of `{}`, which is ill formed",
                broken.name,
                outline(db, broken.unit).unit.name
            );
            checked.diagnostics.push(Diagnostic::new(Code::Incomplete, location, message));
            return checked;
        }
        for &(unit, _) in checked.units.iter().filter(|(_, depth)| *depth == Depth::Whole) {
            checked
                .diagnostics
                .extend_from_slice(&recursion::analyze(db, unit_source(db, unit)).diagnostics);
        }
    }
    checked
}

fn items_at(outline: &crate::units::Outline, depth: Depth) -> impl Iterator<Item = ItemId> {
    outline.parameters_and_items().filter(move |item| match depth {
        Depth::Header => item.kind == ItemKind::Header || outline.unit.parameters.contains(item),
        Depth::Interface => {
            !matches!(item.kind, ItemKind::Procedure | ItemKind::Setup | ItemKind::Teardown)
        }
        Depth::Whole => true,
    })
}

fn unit_diagnostics(db: &dyn Db, unit: UnitId, depth: Depth) -> impl Iterator<Item = &Diagnostic> {
    let header = parse(db, unit_source(db, unit).file(db)).unit.as_ref().map(|unit| unit.header);
    let matters = move |found: &&Diagnostic| {
        depth > Depth::Header || header.is_none_or(|header| found.location.span.start <= header.end)
    };
    declarations(db, unit).diagnostics.iter().filter(matters)
}

fn has_syntax_errors(db: &dyn Db, unit: UnitId) -> bool {
    !parse(db, unit_source(db, unit).file(db)).errors.is_empty()
}

fn name_span(db: &dyn Db, unit: UnitId) -> resolvent_syntax::Span {
    parse(db, unit_source(db, unit).file(db))
        .unit
        .as_ref()
        .map(|unit| unit.name.span)
        .unwrap_or_default()
}

/// The units of proofs that are for `unit`.
pub(crate) fn proofs_for(db: &dyn Db, unit: UnitId) -> impl Iterator<Item = UnitId> {
    let is_for_it = move |&proofs: &UnitId| outline(db, proofs).unit.subject == Some(unit);
    candidate_proofs(db, unit).into_iter().filter(is_for_it)
}

/// The units that `unit` is for, uses, instantiates or names anything of.
pub(crate) fn dependencies(db: &dyn Db, unit: UnitId) -> &[UnitId] {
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
    units.extend(
        outline
            .facilities
            .iter()
            .flat_map(|facility| facility.parts.iter().flatten())
            .flat_map(FacilityPart::units),
    );
    units.into_iter().collect()
}

/// A unit that rests on itself could prove anything, or would have instances without end.
fn unit_cycle(db: &dyn Db, start: UnitId) -> Option<Diagnostic> {
    fn visit(
        db: &dyn Db,
        unit: UnitId,
        path: &mut Vec<UnitId>,
        done: &mut FxHashSet<UnitId>,
    ) -> Option<Vec<UnitId>> {
        if let Some(first) = path.iter().position(|&known| known == unit) {
            return Some(path.split_off(first));
        }
        if outline(db, unit).unit.is_library && !path.is_empty() || !done.insert(unit) {
            return None;
        }
        path.push(unit);
        let cycle = dependencies(db, unit).iter().find_map(|&needed| visit(db, needed, path, done));
        path.pop();
        cycle
    }
    let cycle = visit(db, start, &mut Vec::new(), &mut FxHashSet::default())?;
    let names: Vec<_> = cycle
        .iter()
        .chain(&cycle[..1])
        .map(|&unit| format!("`{}`", outline(db, unit).unit.name))
        .collect();
    let location = Location { unit: cycle[0], span: name_span(db, cycle[0]) };
    Some(
        Diagnostic::new(Code::Circular, location, format!("{} rests on itself", names[0]))
            .hint(names.join(" needs ")),
    )
}
