//! The shared variables that making and finalizing values can change.

use crate::*;

impl Family {
    /// The variables that its initialization or its finalization lists as changed.
    fn written_by_values(&self) -> impl Iterator<Item = Member> {
        let listed = self.initialization.affects.iter().chain(&self.finalization.affects);
        listed.filter(|affected| affected.mode.writes()).map(|affected| affected.variable)
    }
}

impl dyn Program + '_ {
    /// The variables that initializing or finalizing a value of `ty` can change. Either may do both
    /// to the values inside it, so the two are not told apart.
    pub fn lifetime_effects(&self, ty: &Type) -> Vec<Member> {
        let listed = |family| self.family(family).written_by_values();
        let mut effects = Vec::new();
        self.walk_type(ty, &mut |part| {
            let more: Vec<_> = match part {
                Type::Family(member) => listed(member.item)
                    .map(|variable| self.member_through(member.facility, variable))
                    .collect(),
                Type::Represented(id) => {
                    let family = self.representation(*id).family;
                    let foreign =
                        listed(family).filter(|variable| variable.item.unit != family.unit);
                    foreign.chain(self.own_state(id.unit)).collect()
                }
                _ => return,
            };
            for variable in more {
                if !effects.contains(&variable) {
                    effects.push(variable);
                }
            }
        });
        effects
    }

    /// Whether the values of its own concept change `variable` as they come and go, as any facility
    /// that is given their type may make them do while it is set up.
    pub fn is_changed_by_values(&self, variable: Member) -> bool {
        self.unit(variable.item.unit).items_of(ItemKind::Family).any(|item| {
            self.family(item).written_by_values().any(|written| written.item == variable.item)
        })
    }

    /// What setting up the facilities of `unit` can change through the types that they are given.
    pub fn setup_effects(&self, unit: UnitId) -> impl Iterator<Item = Member> {
        let given =
            self.unit(unit).items_of(ItemKind::Facility).flat_map(|id| self.type_arguments(id));
        given.flat_map(|ty| self.lifetime_effects(ty))
    }

    /// Whether finalizing a value of `ty` can need a convention or change a variable.
    pub fn finalization_matters(&self, ty: &Type) -> bool {
        self.any_type(ty, |part| match part {
            Type::Family(_) => !self.lifetime_effects(part).is_empty(),
            Type::Represented(id) => self.representation(*id).has_finalization_code,
            _ => false,
        })
    }
}
