//! What a result rests on beyond the units that were proved for it.

use resolvent_core::*;

use super::{Checked, reachable};
use crate::Db;
use crate::lower::{Lowered, item, lowered};
use crate::units::{library, outline};

/// The items of the checked units, and those of the library that they name or run on.
pub fn reached_items(db: &dyn Db, checked: &Checked) -> Vec<ItemId> {
    let own = checked.units.iter().flat_map(|&(unit, _)| outline(db, unit).parameters_and_items());
    reachable(own, |id| relied_on(db, id)).into_iter().collect()
}

/// What `id` names, and the code that stands behind it.
fn relied_on(db: &dyn Db, id: ItemId) -> Vec<ItemId> {
    let Lowered { mentions, passed_over, .. } = lowered(db, id);
    let mut items = Vec::from_iter(mentions.iter().copied().filter(|it| !passed_over.contains(it)));
    let home = outline(db, id.unit);
    if id.kind == ItemKind::Operation && home.unit.kind == UnitKind::Facility {
        items
            .extend(home.named(id.name, ItemKind::Procedure).filter(|it| it.ordinal == id.ordinal));
    }
    if let Some(Item::Facility(facility)) = item(db, id) {
        let realizations = facility.parts.iter().filter_map(|part| part.realization.unit());
        items.extend(realizations.flat_map(|unit| outline(db, unit).parameters_and_items()));
    }
    items
}

/// What the kernel takes the primitives of the logic to mean.
pub fn library_axioms(db: &dyn Db) -> Vec<ItemId> {
    outline(db, library::unit_named(db, "Axioms")).unit.items_of(ItemKind::Theorem).collect()
}
