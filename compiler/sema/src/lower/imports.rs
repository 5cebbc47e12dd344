//! The units whose names a unit sees through its facilities and its `uses`.

use std::collections::VecDeque;

use indexmap::IndexSet;
use resolvent_core::{ItemId, Name, UnitId, UnitKind};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::units::{FacilityOutline, UnitSource, outline, unit_source};
use crate::{Db, Semantics};

/// Among no more than this many, asking each is quicker than making an index.
const FEW_PROVIDERS: usize = 16;

/// A unit whose names are in scope, and the facility that they are seen through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Provider {
    pub facility: Option<ItemId>,
    pub unit: UnitId,
}

impl From<UnitId> for Provider {
    fn from(unit: UnitId) -> Provider {
        Provider { facility: None, unit }
    }
}

#[derive(PartialEq, Eq)]
pub(super) struct Imports {
    /// What the unit and its lineage use, and the précis that these and its facilities use in turn.
    pub used: Vec<UnitId>,
    pub providers: Vec<Provider>,
    /// The places among `providers` of those that may have each name; under `None`, any name.
    index: Option<FxHashMap<Option<Name>, Vec<usize>>>,
}

impl Imports {
    /// In order, with all that have `name` among them.
    pub fn providers_of(&self, name: Name) -> Vec<Provider> {
        let Some(index) = &self.index else { return self.providers.clone() };
        let keys = [Some(name), None];
        let mut places = Vec::from_iter(keys.iter().filter_map(|key| index.get(key)).flatten());
        places.sort();
        places.into_iter().map(|&place| self.providers[place]).collect()
    }
}

/// A realization's header does not see the realization's own facilities.
pub(super) fn imports(db: &dyn Db, unit: UnitId, is_header: bool) -> &Imports {
    imports_query(db, unit_source(db, unit), is_header)
}

#[salsa::tracked]
fn imports_query(db: &dyn Db, source: UnitSource, is_header: bool) -> Imports {
    let id = source.id(db);
    let facilities = &outline(db, outline(db, id).unit.subject.unwrap_or(id)).facilities;
    let instantiated = || facilities.iter().flat_map(facility_providers);

    let semantics = Semantics(db);
    let lineage = semantics.program().lineage(id).map(|unit| (unit, true));
    let mut pending: VecDeque<_> =
        lineage.chain(instantiated().map(|provider| (provider.unit, false))).collect();
    let mut used = IndexSet::<_, FxBuildHasher>::default();
    while let Some((user, is_direct)) = pending.pop_back() {
        for &unit in &outline(db, user).uses {
            let is_seen = is_direct || outline(db, unit).unit.kind == UnitKind::Precis;
            if is_seen && unit != id && used.insert(unit) {
                pending.push_front((unit, false));
            }
        }
    }
    let own = instantiated().filter(|_| !is_header);
    let providers =
        Vec::from_iter(own.chain(used.iter().flat_map(|&unit| unit_providers(db, unit))));
    let index = (providers.len() > FEW_PROVIDERS).then(|| by_name(db, &providers));
    Imports { used: used.into_iter().collect(), providers, index }
}

fn by_name(db: &dyn Db, providers: &[Provider]) -> FxHashMap<Option<Name>, Vec<usize>> {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for (place, provider) in providers.iter().enumerate() {
        match outline(db, provider.unit) {
            // Its operations have second names.
            home if home.scalar.is_some() => index.entry(None).or_default().push(place),
            home => home.names().for_each(|name| index.entry(Some(name)).or_default().push(place)),
        }
    }
    index
}

/// A concept or an enhancement gives no names until a facility instantiates it.
pub(super) fn unit_providers(db: &dyn Db, unit: UnitId) -> impl Iterator<Item = Provider> {
    let used = Some(outline(db, unit))
        .filter(|used| matches!(used.unit.kind, UnitKind::Precis | UnitKind::Facility));
    used.into_iter().flat_map(move |used| {
        [unit.into()].into_iter().chain(used.facilities.iter().flat_map(facility_providers))
    })
}

fn facility_providers(facility: &FacilityOutline) -> impl Iterator<Item = Provider> {
    let parts = facility.parts.iter().flatten();
    parts.map(|part| Provider { facility: Some(facility.id), unit: part.specification })
}
