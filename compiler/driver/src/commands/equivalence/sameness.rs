//! Whether the code outside the boundary, and the contracts that it relies on, are unchanged.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use indexmap::IndexSet;
use resolvent_core::*;
use resolvent_finder::equivalence::Boundary;
use resolvent_sema::{Semantics, mentions, reached_items};

use crate::running::Runnable;

/// Each item under its identity, with its name for people. No layout or comment shows in them.
pub(super) type Fingerprints = BTreeMap<String, (String, String)>;

/// The parts of a declaration that say what a mention of it means.
const MEANINGS: [ItemKind; 7] = [
    ItemKind::Definition,
    ItemKind::Constructors,
    ItemKind::Model,
    ItemKind::Family,
    ItemKind::Type,
    ItemKind::Header,
    ItemKind::Facility,
];

/// Of the `outside` units, and of all that they name. The error is a name that two units share.
pub(super) fn fingerprints(
    Runnable { project, checked, .. }: &Runnable,
    boundary: &Boundary,
    outside: &[UnitId],
) -> Result<Fingerprints, Name> {
    let semantics = Semantics(&project.db);
    let program = semantics.program();
    let items_of =
        |unit| program.unit(unit).parameters.iter().chain(&program.unit(unit).items).copied();
    let units = outside.iter().flat_map(|&unit| program.lineage(unit));
    let mut items: IndexSet<_> =
        units.flat_map(items_of).filter(|&it| !boundary.holds_procedure(it)).collect();
    let (mut found, mut next) = (Fingerprints::new(), 0);
    while let Some(&id) = items.get_index(next) {
        next += 1;
        let unit = program.unit(id.unit);
        let mut named = mentions(&project.db, id).to_vec();
        let text = match program.item(id) {
            // The library is the same in both, and names nothing else.
            _ if unit.is_library => {
                named.clear();
                String::new()
            }
            None | Some(Item::Theorem(_) | Item::Proof(_)) => continue,
            Some(Item::Facility(facility))
                if !outside.contains(&id.unit) || boundary.holds_facility(program, id) =>
            {
                let specifications: Vec<_> =
                    facility.parts.iter().map(|part| part.specification).collect();
                named.retain(|it| {
                    it.kind != ItemKind::Adapter
                        && program.unit(it.unit).kind != UnitKind::Realization
                });
                named.extend(specifications.iter().flat_map(|&unit| items_of(unit)));
                let given = facility
                    .arguments
                    .iter()
                    .filter(|it| specifications.contains(&it.parameter.unit));
                let given: Vec<_> = given.map(|it| (it.parameter, &it.value)).collect();
                printed(program, &(specifications, given))
            }
            Some(item) => printed(program, item),
        };
        let meanings = named.iter().flat_map(|it| MEANINGS.map(|kind| it.with_kind(kind)));
        items.extend(meanings.filter(|it| program.unit(it.unit).items.contains(it)));
        items.extend(named);
        if !unit.is_library {
            found
                .insert(printed(program, &id), (format!("`{}` of `{}`", id.name, unit.name), text));
        }
    }
    // Setting up may have effects, so the order counts too.
    let own = outside.iter().filter(|&&unit| !program.unit(unit).is_library);
    let is_set_up = |item: &ItemId| matches!(item.kind, ItemKind::Variable | ItemKind::Facility);
    let order: Vec<_> =
        own.map(|&unit| (unit, Vec::from_iter(items_of(unit).filter(is_set_up)))).collect();
    let name = "the order of setting up";
    found.insert(name.into(), (name.into(), printed(program, &order)));
    items.extend(reached_items(&project.db, checked).iter().copied());
    let units = items.iter().map(|it| it.unit).chain(outside.iter().copied());
    shared_name(program, units.flat_map(|unit| program.lineage(unit)).collect())
        .map_or(Ok(found), Err)
}

/// Two versions are matched by names alone, which cannot tell such units apart.
fn shared_name(program: &dyn Program, units: IndexSet<UnitId>) -> Option<Name> {
    let mut labels = BTreeSet::new();
    let twin = units.into_iter().find(|&unit| !labels.insert(label(program, unit)))?;
    Some(program.unit(twin).name)
}

fn label(program: &dyn Program, unit: UnitId) -> String {
    let units = program.lineage(unit).map(|it| program.unit(it));
    units.map(|it| format!("{} {} ", it.name, it.is_library)).collect()
}

/// The name of an item that is not the same in both.
pub(super) fn first_change<'f>(old: &'f Fingerprints, new: &'f Fingerprints) -> Option<&'f str> {
    let differs = |(one, other): (&'f Fingerprints, &'f Fingerprints)| {
        one.iter().find(|&(id, print)| other.get(id) != Some(print)).map(|(_, print)| &*print.0)
    };
    [(old, new), (new, old)].into_iter().find_map(differs)
}

/// With names in place of the numbers of units, which each version gives out in its own order.
fn printed(program: &dyn Program, value: &dyn Debug) -> String {
    let (text, mut named) = (format!("{value:?}"), String::new());
    for (place, piece) in text.split('\t').enumerate() {
        match piece.parse() {
            Ok(number) if place % 2 == 1 => named += &label(program, UnitId(number)),
            _ => named += piece,
        }
    }
    named
}
