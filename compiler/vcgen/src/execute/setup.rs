//! The shared state as it is when a unit has been set up.

use indexmap::IndexSet;
use resolvent_core::*;
use resolvent_logic::Role;

use super::places::whole_variable;
use crate::generator::Generator;
use crate::translate::View;

impl<'a> Generator<'a> {
    /// Follows what runs before `main`. Its obligations are those of the units' own `Setup` items,
    /// each of which also proves that it leaves the other units' variables as they were, but for
    /// those that values change.
    pub(super) fn start_program(&mut self, main: &'a Procedure) {
        let mut units = IndexSet::new();
        self.gather_facility_units(self.id.unit, &mut units);
        // A `Main` that sees no state may be called, even by the code that would be followed here.
        if units.iter().chain([&self.id.unit]).all(|&unit| self.program.own_state(unit).is_empty())
        {
            return;
        }
        self.is_replaying = true;
        let theirs = units.iter().flat_map(|&unit| self.program.own_state(unit));
        let changed_by_values =
            Vec::from_iter(theirs.filter(|&variable| self.program.is_changed_by_values(variable)));
        // Of another unit's code nothing is known, nor which units are set up between two others.
        for &unit in &units {
            let setup = self.program.item(self.program.unit_item(unit, ItemKind::Setup));
            if matches!(setup, Some(Item::Procedure(setup)) if !setup.has_code()) {
                self.set_up_state(unit, main.head);
            }
            self.havoc_shared(changed_by_values.iter().copied());
        }
        self.set_up_state(self.id.unit, main.head);
        let setup = self.program.procedure(self.program.unit_item(self.id.unit, ItemKind::Setup));
        if setup.has_code() {
            self.open_frame(setup);
            self.follow_body(setup, &self.path.store.with_locals([]));
            self.open_frame(main);
        }
        self.is_replaying = false;
    }

    /// Adds the facility units that `unit` relies on, each after those that it relies on itself.
    fn gather_facility_units(&self, unit: UnitId, units: &mut IndexSet<UnitId>) {
        for used in self.program.facility_units_used(unit) {
            if !units.contains(&used) {
                self.gather_facility_units(used, units);
                units.insert(used);
            }
        }
    }

    /// The unit's facilities are set up in order, and then its own variables are initialized.
    pub(super) fn set_up_state(&mut self, unit: UnitId, at: Site) {
        for facility in self.program.unit(unit).items_of(ItemKind::Facility) {
            let concept = self.program.facility(facility).parts[0].specification;
            let initially = &self.program.clauses_of(concept).initially;
            let view = View::new(Some(facility), &self.path.store, &self.path.store);
            let initially = self.logic.all(initially, view);
            self.assume(initially, Role::Given);
            let (program, types) = (self.program, self.program.type_arguments(facility));
            self.havoc_shared(types.flat_map(|ty| program.lifetime_effects(ty)));
        }
        for variable in self.program.unit(unit).items_of(ItemKind::Variable) {
            let (place, name) = (whole_variable(variable.into()), self.versioned(&variable.name));
            let value = self.initialize(self.type_of(&place), &name, at);
            self.set(place.root, value);
        }
    }
}
