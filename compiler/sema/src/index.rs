//! What the names of a unit mean, for editors. The items are lowered once more to note this, so
//! the queries that lead to verdicts neither hold it nor pay for it.

use indexmap::{IndexMap, IndexSet};
use resolvent_core::{ItemId, ItemKind, MathType, Member, Name, Type, UnitId};
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, Ident};

use crate::lower::Lowering;
pub use crate::lower::mode;
use crate::math::Visible;
pub use crate::math::is_kind;
pub use crate::units::tree;
use crate::units::{declarations, library, outline};
use crate::{Db, Diagnostic, Semantics};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// In the order of lowering. Some are only implied, as `Are_Equal` is by `=`.
    pub names: IndexMap<(Span, Name), Meaning>,
    /// The variables that each item has in scope anywhere.
    pub variables: Vec<(ItemId, Name, MathType)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Unit(UnitId),
    Member(Member),
    /// These three count as the core does.
    Local(usize),
    Bound(usize),
    TypeVariable(usize),
    Field(Field),
    /// `B`, `N` or `Z`.
    BuiltIn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub index: usize,
    /// The names of all the fields of its record.
    pub record: Vec<Name>,
    /// The declaration that writes the record, if its type tells.
    pub home: Option<ItemId>,
    /// It is not known to be a `Record`, and so is most likely a `Cart_Prod`.
    pub is_product: bool,
}

pub fn uses(db: &dyn Db, unit: UnitId) -> Uses {
    let mut uses = Uses { names: unit_names(db, unit), ..Uses::default() };
    let items = outline(db, unit).parameters_and_items();
    let adapters = |item: ItemId| {
        let mentions = crate::lower::lowered(db, item).mentions.iter().copied();
        mentions.filter(|mentioned| mentioned.kind == ItemKind::Adapter)
    };
    for id in items.flat_map(|item| std::iter::once(item).chain(adapters(item))) {
        if let Some(mut lowering) = Lowering::new(db, id) {
            lowering.uses = Some(uses);
            _ = lowering.item();
            uses = lowering.uses.unwrap_or_default();
        }
    }
    uses
}

/// The units that the header and the facilities name.
fn unit_names(db: &dyn Db, unit: UnitId) -> IndexMap<(Span, Name), Meaning> {
    let (Some(written), own) = (&tree(db, unit).unit, outline(db, unit)) else {
        return IndexMap::new();
    };
    let mut pairs = vec![
        // `implements E` leaves the concept out.
        (
            written.concept,
            own.unit.enhancement.filter(|_| written.enhancement.is_none()).or(own.unit.concept),
        ),
        (written.enhancement, own.unit.enhancement),
        (written.subject, own.unit.subject),
    ];
    for &name in &written.uses {
        let is_it = |&used: &UnitId| outline(db, used).unit.name == name.name;
        let built_in = || library::find(db, &name.name);
        pairs.push((Some(name), own.uses.iter().copied().find(is_it).or_else(built_in)));
    }
    let facilities = written.items.iter().filter_map(|item| match item {
        ast::Item::Facility(facility) => Some(facility),
        _ => None,
    });
    for (facility, found) in facilities.zip(&own.facilities) {
        for (part, found) in facility.parts.iter().zip(found.parts.iter().flatten()) {
            pairs.push((Some(part.specification.name), Some(found.specification)));
            let written = (!part.is_realization_omitted).then_some(part.realization.name);
            pairs.push((written, found.realization.unit()));
        }
    }
    let found = pairs.into_iter().filter_map(|(name, unit)| name.zip(unit));
    found.map(|(name, unit)| ((name.span, name.name), Meaning::Unit(unit))).collect()
}

/// The units of the project, and then those of the library.
pub fn all_units(db: &dyn Db) -> Vec<UnitId> {
    let paths = db
        .sources()
        .paths(db)
        .iter()
        .filter(|path| !crate::is_copy_of_built_in(db, path) && !crate::is_ruby(db, path));
    let units: IndexSet<_> =
        paths.map(|path| crate::open(db, path)).chain(library::units(db)).collect();
    units.into_iter().collect()
}

pub fn is_scalar_concept(db: &dyn Db, unit: UnitId) -> bool {
    outline(db, unit).scalar.is_some()
}

/// Where the name of an item is written; for an adapter, that of its facility.
pub fn name_of(db: &dyn Db, item: ItemId) -> Option<Span> {
    crate::lower::position(db, item).map(|(_, span)| span)
}

/// Whether the file has no heading, or what it is for was not found.
pub fn is_adrift(db: &dyn Db, unit: UnitId) -> bool {
    outline(db, unit).is_adrift
}

/// Whether the unit has an error of its own, or an item that is ill formed.
pub fn has_faults(db: &dyn Db, unit: UnitId) -> bool {
    declarations(db, unit).diagnostics.iter().any(Diagnostic::is_error)
        || outline(db, unit).parameters_and_items().any(|id| crate::lower::item(db, id).is_none())
}

/// What the declarations of `unit` can name, alone or after `qualifier`, nearest first.
pub fn in_scope(db: &dyn Db, unit: UnitId, qualifier: Option<Name>) -> Vec<Member> {
    let inside = Semantics(db).program().unit_item(unit, ItemKind::Shared);
    Lowering::new(db, inside).map(|lowering| lowering.in_scope(qualifier)).unwrap_or_default()
}

impl Lowering<'_> {
    /// A name may be tried in several senses, and the last one holds.
    pub fn note_meaning(&mut self, name: Ident, meaning: Meaning) {
        if let Some(uses) = &mut self.uses {
            uses.names.insert((name.span, name.name), meaning);
        }
    }

    pub fn note_variable(&mut self, name: Name, ty: &MathType) {
        if let Some(uses) = &mut self.uses {
            uses.variables.push((self.id, name, ty.clone()));
        }
    }

    pub fn note_variables(&mut self, locals: &[Visible]) {
        if let Some(uses) = &mut self.uses {
            uses.variables
                .extend(locals.iter().map(|local| (self.id, local.name, local.ty.clone())));
        }
    }

    /// Notes that `name` is a field of a value of type `owner`, whose fields are `fields`.
    pub fn note_field<T>(&mut self, name: Ident, owner: &MathType, fields: &[(Name, T)]) {
        if self.uses.is_none() {
            return;
        }
        let (home, is_product) = match owner {
            MathType::Program(ty) => match self.program().structure(ty) {
                Type::Record(record) => (Some(record.origin.declaration.item), false),
                Type::Family(family) => (Some(family.item), true),
                _ => (None, true),
            },
            _ => (None, true),
        };
        let record: Vec<_> = fields.iter().map(|field| field.0).collect();
        if let Some(index) = record.iter().position(|&field| field == name.name) {
            self.note_meaning(name, Meaning::Field(Field { index, record, home, is_product }));
        }
    }
}
