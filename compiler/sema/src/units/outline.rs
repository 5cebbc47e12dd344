//! A unit's items by name, and the units that it names, before anything is lowered.

use resolvent_core::{FacilityPart, ItemId, ItemKind, MathOp, Name, Scalar, Unit, UnitId};
use resolvent_syntax::Span;
use rustc_hash::FxHashMap;

use super::collect::collect;
use super::sources::{UnitSource, unit_source};
use crate::Db;
use crate::diagnostic::Diagnostic;

/// Holds no position, so that moving text does not change it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    pub unit: Unit,
    pub uses: Vec<UnitId>,
    /// Of `uses`, the other enhancements of its concept whose operations a realization calls.
    pub siblings: Vec<UnitId>,
    pub facilities: Vec<FacilityOutline>,
    /// Set for the concept of a built-in scalar type.
    pub scalar: Option<Scalar>,
    pub is_array_concept: bool,
    /// It names `UnboundedIntegerFacility`, in `uses` or in a facility.
    pub uses_unbounded: bool,
    /// The families that are math subtypes, and no types of programs.
    pub subtypes: Vec<Name>,
    /// The file has no heading, or the concept or enhancement that it is for was not found.
    pub is_adrift: bool,
    pub(super) names: FxHashMap<Name, Vec<ItemId>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FacilityOutline {
    pub id: ItemId,
    /// `None` if one of its units was not found.
    pub parts: Option<Vec<FacilityPart>>,
}

impl Outline {
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.names.keys().copied()
    }

    /// Parameters and items alike.
    pub fn all_named(&self, name: Name) -> &[ItemId] {
        self.names.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn named(&self, name: Name, kind: ItemKind) -> impl Iterator<Item = ItemId> {
        self.all_named(name).iter().copied().filter(move |item| item.kind == kind)
    }

    /// The families that a realization must represent.
    pub fn program_families(&self) -> impl Iterator<Item = ItemId> {
        self.unit.items_of(ItemKind::Family).filter(|family| !self.subtypes.contains(&family.name))
    }

    /// The parts of all its facilities whose units were found.
    pub fn facility_parts(&self) -> impl Iterator<Item = &FacilityPart> {
        self.facilities.iter().flat_map(|facility| facility.parts.iter().flatten())
    }

    pub fn parameters_and_items(&self) -> impl Iterator<Item = ItemId> {
        self.unit.parameters.iter().chain(&self.unit.items).copied()
    }
}

/// Where in the syntax tree an item is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Unit,
    Parameter(usize),
    Item(usize),
    /// A function that comes with the inductive type at this index.
    Derived(usize, MathOp),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Declarations {
    pub(super) outline: Outline,
    /// With the span of the item's name.
    pub positions: FxHashMap<ItemId, (Position, Span)>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn outline(db: &dyn Db, unit: UnitId) -> &Outline {
    outline_query(db, unit_source(db, unit))
}

#[salsa::tracked]
fn outline_query(db: &dyn Db, source: UnitSource) -> Outline {
    collect(db, source).outline.clone()
}

pub(crate) fn declarations(db: &dyn Db, unit: UnitId) -> &Declarations {
    collect(db, unit_source(db, unit))
}
