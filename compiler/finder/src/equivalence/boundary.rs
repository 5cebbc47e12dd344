//! Which code a change is meant to affect.

use std::collections::BTreeSet;

use resolvent_core::*;

/// It holds names, since it serves two versions of a program. A name takes in all that bear it.
#[derive(Clone, Debug, Default)]
pub struct Boundary {
    /// Of units, facilities and procedures.
    names: BTreeSet<String>,
    /// Each facility that either version makes of a unit so named, after the unit that declares it.
    facilities: BTreeSet<(Name, Name)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Inside,
    Outside,
    /// A container that keeps nothing of its own works for whoever holds its values.
    Neutral,
}

impl Boundary {
    pub fn new(names: &[String]) -> Boundary {
        Boundary { names: names.iter().cloned().collect(), facilities: BTreeSet::new() }
    }

    /// Takes in the facilities of one version. It gives each name that means something there, with
    /// each unit that bears it or declares what does.
    pub fn survey(&mut self, program: &dyn Program, items: &[ItemId]) -> BTreeSet<(Name, UnitId)> {
        let mut known = BTreeSet::new();
        for &item in items {
            let mut names = vec![program.unit(item.unit).name];
            if matches!(item.kind, ItemKind::Facility | ItemKind::Procedure) {
                names.push(item.name);
            }
            known.extend(names.into_iter().filter(|&it| self.has(it)).map(|it| (it, item.unit)));
            if item.kind == ItemKind::Facility
                && program.facility(item).units().any(|unit| self.has(program.unit(unit).name))
            {
                self.facilities.insert((program.unit(item.unit).name, item.name));
            }
        }
        known
    }

    fn has(&self, name: Name) -> bool {
        self.names.contains(&*name)
    }

    pub fn holds_facility(&self, program: &dyn Program, facility: ItemId) -> bool {
        self.has(facility.name)
            || self.facilities.contains(&(program.unit(facility.unit).name, facility.name))
    }

    /// Whether the item is a procedure that is named itself.
    pub fn holds_procedure(&self, item: ItemId) -> bool {
        item.kind == ItemKind::Procedure && self.has(item.name)
    }

    pub fn side_of(
        &self,
        program: &dyn Program,
        instances: &Instances,
        instance: InstanceId,
    ) -> Side {
        let Instance { unit, made_by } = instances.get(instance);
        let Some((owner, facility)) = made_by else {
            return if self.has(program.unit(unit).name) { Side::Inside } else { Side::Outside };
        };
        let owner = (instances.get(owner).made_by, self.side_of(program, instances, owner));
        let declared = program.facility(facility);
        let has_types = program
            .unit(declared.parts[0].specification)
            .items_of(ItemKind::Family)
            .next()
            .is_some();
        match owner {
            _ if self.holds_facility(program, facility) => Side::Inside,
            (_, Side::Inside) => Side::Inside,
            (Some(_), Side::Neutral) => Side::Neutral,
            _ if has_types && declared.units().all(|unit| keeps_nothing(program, unit)) => {
                Side::Neutral
            }
            _ => Side::Outside,
        }
    }
}

/// Whether a unit has no variables that a client could tell of.
fn keeps_nothing(program: &dyn Program, unit: UnitId) -> bool {
    program.unit(unit).kind == UnitKind::Realization || !program.unit(unit).has_variables()
}

/// Whether an operation can do no more than give its result, short of input and output.
pub fn is_query(program: &dyn Program, procedure: &Procedure) -> bool {
    procedure.role.operation().map(|it| program.operation(it.item)).is_some_and(|operation| {
        operation.result.is_some() && operation.contract.affects.iter().all(|it| !it.mode.writes())
    })
}
