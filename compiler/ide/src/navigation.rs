//! From a name to its declaration and its other uses, and from a file to its declarations.

use resolvent_core::UnitId;
use resolvent_sema::index::{all_units, is_adrift, tree};
use resolvent_sema::{Db, Location, Semantics};
use resolvent_syntax::Span;
use resolvent_syntax::ast::Item;

use crate::names::declarations::{Declaration, Kind, declaration_at, declared};
use crate::names::occurrences::{Occurrence, index, occurrence_at};
use crate::text::{text_of, touches};

pub fn definition(db: &dyn Db, unit: UnitId, offset: u32) -> Option<Location> {
    Some(occurrence_at(db, unit, offset)?.target)
}

/// The uses, in the project and the library, of what is named at `offset`.
pub fn references(
    db: &dyn Db,
    unit: UnitId,
    offset: u32,
    with_declarations: bool,
) -> Vec<Location> {
    locations(db, unit, offset, |found| with_declarations || !found.is_declaration)
}

/// The procedures of an operation, the representations of a family, or the proof of a theorem.
pub fn implementations(db: &dyn Db, unit: UnitId, offset: u32) -> Vec<Location> {
    let mut found = locations(db, unit, offset, |found| found.is_declaration);
    if found.len() > 1 {
        found.retain(|&at| Some(at) != definition(db, unit, offset));
    }
    found
}

fn locations(
    db: &dyn Db,
    unit: UnitId,
    offset: u32,
    is_wanted: impl Fn(&Occurrence) -> bool,
) -> Vec<Location> {
    let all = definition(db, unit, offset).map(|target| occurrences_of(db, unit, target));
    let wanted = all.into_iter().flatten().filter(|(_, found)| is_wanted(found));
    wanted.map(|(unit, found)| Location { unit, span: found.span }).collect()
}

/// The places in this file that name what is named at `offset`.
pub fn same_names(db: &dyn Db, unit: UnitId, offset: u32) -> Vec<Span> {
    let target = definition(db, unit, offset);
    let same = index(db, unit).occurrences.iter().filter(|found| Some(found.target) == target);
    same.map(|found| found.span).collect()
}

/// The units that could name `target`: `from`, and those whose text has its name.
pub(crate) fn possible_users(db: &dyn Db, from: UnitId, target: Location) -> Vec<UnitId> {
    let name = &text_of(db, target.unit)[target.span.range()];
    let could_name = |&unit: &UnitId| {
        unit != from && text_of(db, unit).contains(name) && can_reach(db, target, unit)
    };
    std::iter::once(from).chain(all_units(db).into_iter().filter(could_name)).collect()
}

/// Of the local names, an exemplar reaches the concept's realizations, and a theorem's variable its
/// proof, as any unit with a broken heading could be. Any other name may reach any unit.
pub(crate) fn can_reach(db: &dyn Db, target: Location, unit: UnitId) -> bool {
    let kind = declaration_at(db, target).map(|declaration| declaration.kind);
    !matches!(kind, Some(Kind::Parameter | Kind::Variable))
        || Semantics(db).program().lineage(unit).any(|home| home == target.unit)
        || is_adrift(db, unit) && is_seen_outside(db, target)
}

fn is_seen_outside(db: &dyn Db, local: Location) -> bool {
    let tree = tree(db, local.unit);
    tree.unit.iter().flat_map(|unit| &unit.items).any(|item| match item {
        Item::Family(family) => family.exemplar.span == local.span,
        Item::Theorem(theorem) => touches(tree[theorem.statement].span, local.span.start),
        _ => false,
    })
}

pub(crate) fn occurrences_of(
    db: &dyn Db,
    from: UnitId,
    target: Location,
) -> Vec<(UnitId, Occurrence)> {
    let all = possible_users(db, from, target).into_iter().flat_map(|unit| {
        index(db, unit).occurrences.iter().map(move |&occurrence| (unit, occurrence))
    });
    all.filter(|(_, occurrence)| occurrence.target == target).collect()
}

/// The unit, its items and their fields, in order. One is part of another if its extent is.
pub fn outline(db: &dyn Db, unit: UnitId) -> Vec<&Declaration> {
    let is_listed = |found: &&Declaration| {
        let is_local = || {
            declared(db, unit).locals.iter().any(|local| local.declared_at.span == found.name.span)
        };
        match found.kind {
            Kind::Parameter | Kind::Variable => false,
            Kind::TypeParameter => !is_local(),
            _ => true,
        }
    };
    declared(db, unit).declarations.iter().filter(is_listed).collect()
}

/// The declarations whose names have the letters of `query` in order, in either case.
pub fn search_symbols<'db>(
    db: &'db dyn Db,
    query: &str,
) -> impl Iterator<Item = (UnitId, &'db Declaration)> {
    let query = query.to_lowercase();
    let all = all_units(db).into_iter();
    all.flat_map(|unit| outline(db, unit).into_iter().map(move |found| (unit, found))).filter(
        move |(_, found)| {
            let mut letters = found.name.name.chars().flat_map(char::to_lowercase);
            query.chars().all(|sought| letters.any(|letter| letter == sought))
        },
    )
}
