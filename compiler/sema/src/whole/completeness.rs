//! A realization has one procedure for each operation, and one type for each family.

use resolvent_core::*;

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::lower::item;
use crate::units::{Outline, declarations, dialect_of, outline};
use crate::{Db, Semantics};

pub(super) fn check(db: &dyn Db, unit: UnitId) -> Vec<Diagnostic> {
    let own = outline(db, unit);
    if own.is_adrift || !matches!(own.unit.kind, UnitKind::Realization | UnitKind::Facility) {
        return Vec::new();
    }
    let mut errors = Vec::from_iter(lacking(db, unit).into_iter().map(|id| lack(db, unit, id)));
    for operation in operations(db, unit) {
        if let Some(second) = procedures_for(db, unit, operation).nth(1) {
            let message = format!("`{}` already has a procedure", operation.name);
            errors.push(Diagnostic::new(Code::Duplicate, place(db, unit, second), message));
        }
    }
    for operation in own.unit.items_of(ItemKind::Operation).filter(|&id| is_repeated(db, id)) {
        let message =
            format!("`{}` is declared twice with the same types of parameters", operation.name);
        errors.push(Diagnostic::new(Code::Duplicate, place(db, unit, operation), message));
    }
    errors
}

fn lack(db: &dyn Db, unit: UnitId, lacking: ItemId) -> Diagnostic {
    let error = |at, message| Diagnostic::new(Code::Incomplete, place(db, unit, at), message);
    let name = lacking.name;
    if lacking.kind == ItemKind::Family {
        let keyword = dialect_of(db, unit).pick("Type", "type");
        return error(lacking, format!("this realization does not represent the type `{name}`"))
            .hint(format!("add `{keyword} {name} is represented by ...`"));
    }
    let message = format!("the operation `{name}` has no procedure");
    match outline(db, unit).named(name, ItemKind::Procedure).next() {
        Some(local) if lacking.unit != unit => {
            error(local, message).hint("this one has a contract of its own, which makes it local")
        }
        _ => error(lacking, message),
    }
}

/// The name of `id` if `unit` declares it, or else that of `unit`.
fn place(db: &dyn Db, unit: UnitId, id: ItemId) -> Location {
    let declared = declarations(db, unit).positions.get(&id);
    declared.map_or_else(|| super::name_location(db, unit), |&(_, span)| Location { unit, span })
}

/// Whether an earlier operation of its unit has its name and its types of parameters.
fn is_repeated(db: &dyn Db, operation: ItemId) -> bool {
    let types = |id| match item(db, id) {
        Some(Item::Operation(found)) => Some(found.parameters.iter().map(|it| &it.ty)),
        _ => None,
    };
    let Some(own) = types(operation) else { return false };
    let namesakes = outline(db, operation.unit).named(operation.name, ItemKind::Operation);
    namesakes.take_while(|&id| id != operation).filter_map(types).any(|other| other.eq(own.clone()))
}

/// The families that `unit` does not represent, and the operations that it has no procedure for.
/// An ill-formed procedure counts for every operation of its name.
pub fn lacking(db: &dyn Db, unit: UnitId) -> Vec<ItemId> {
    let own = outline(db, unit);
    let families = specifications(db, unit)
        .filter(|home| home.unit.kind == UnitKind::Concept)
        .flat_map(Outline::program_families)
        .filter(|family| own.named(family.name, ItemKind::Representation).next().is_none());
    let operations = operations(db, unit).filter(|&operation| {
        procedures_for(db, unit, operation).next().is_none()
            && own.named(operation.name, ItemKind::Procedure).all(|id| item(db, id).is_some())
    });
    families.chain(operations).collect()
}

/// The units whose declarations need code in `unit`.
fn specifications(db: &dyn Db, unit: UnitId) -> impl Iterator<Item = &Outline> {
    let own = &outline(db, unit).unit;
    let has_code = matches!(own.kind, UnitKind::Realization | UnitKind::Facility);
    let homes = own.enhancement.or(own.concept).into_iter().chain([unit]).filter(move |_| has_code);
    homes.map(move |home| outline(db, home))
}

fn operations(db: &dyn Db, unit: UnitId) -> impl Iterator<Item = ItemId> {
    specifications(db, unit).flat_map(|home| home.unit.items_of(ItemKind::Operation))
}

fn procedures_for(db: &dyn Db, unit: UnitId, operation: ItemId) -> impl Iterator<Item = ItemId> {
    let named = outline(db, unit).named(operation.name, ItemKind::Procedure);
    named.filter(move |&id| Semantics(db).program().implements(id, operation))
}
