//! The shared variables of a unit, and which of them making and finalizing values can change.

use crate::*;

impl Family {
    /// The variables that its initialization or its finalization lists as changed.
    fn written_by_values(&self) -> impl Iterator<Item = Member> {
        let listed = self.initialization.affects.iter().chain(&self.finalization.affects);
        listed.filter(|affected| affected.mode.writes()).map(|affected| affected.variable)
    }
}

impl Representation {
    /// Whether a change of shared variables can change which values are valid, or what they mean.
    pub fn is_tied_to_state(&self) -> bool {
        self.clauses().any(Math::mentions_shared_state)
    }

    fn clauses(&self) -> impl Iterator<Item = &Math> {
        self.convention.iter().chain(&self.correspondence).map(|clause| &clause.math)
    }
}

impl dyn Program + '_ {
    /// A unit's own variables and those of its facilities, which its clients never see.
    pub fn own_state(&self, unit: UnitId) -> Vec<Member> {
        let of = |facility, unit| {
            self.unit(unit).items_of(ItemKind::Variable).map(move |item| Member { facility, item })
        };
        let of_facilities = self.unit(unit).items_of(ItemKind::Facility).flat_map(|facility| {
            of(Some(facility), self.instantiation(facility).parts[0].specification)
        });
        of(None, unit).chain(of_facilities).collect()
    }

    /// Whether a procedure names a variable that `is_sought`, in its code or in what it claims.
    pub fn names_variable(&self, id: ItemId, is_sought: &dyn Fn(Member) -> bool) -> bool {
        let procedure = self.procedure(id);
        let reads = |clause: &Clause| self.reads_variable(&clause.math, is_sought);
        // An adapter has the contract of a parameter, which speaks of another unit.
        let operation = procedure.role.operation().filter(|it| it.facility.is_none());
        let mut found = procedure.decreasing.iter().any(reads)
            || operation.is_some_and(|operation| {
                let Contract { requires, ensures, .. } = &self.operation(operation.item).contract;
                requires.iter().chain(ensures).any(reads)
            });
        walk_block(&procedure.body, &mut |step| {
            found = found
                || step.places().any(|it| matches!(it.root, Root::Shared(v) if is_sought(v)))
                || step.clauses().any(reads)
                || matches!(step, Step::Call(it) if self.heap_changed_by(it.callee).any(is_sought))
                || matches!(step, Step::Revise(it) if self.reads_variable(&it.target, is_sought));
        });
        found
    }

    /// An operation on locations has no code of its own to name the variables that it changes.
    fn heap_changed_by(&self, callee: Member) -> impl Iterator<Item = Member> {
        let built_in = self.location_operation(callee.item).map(|_| self.operation(callee.item));
        let affects = built_in.into_iter().flat_map(|it| &it.contract.affects);
        affects.map(move |it| self.member_through(callee.facility, it.variable))
    }

    /// What a represented value means, and whether it is initial, can rest on a variable too.
    fn reads_variable(&self, math: &Math, is_sought: &dyn Fn(Member) -> bool) -> bool {
        let is_named =
            |math: &Math| matches!(math, Math::Variable(Root::Shared(it), _) if is_sought(*it));
        let is_behind = |id: ItemId| self.representation(id).clauses().any(|it| it.any(is_named));
        math.any(|math| match math {
            Math::IsInitial(ty, _) => self.representations_in(ty).into_iter().any(is_behind),
            Math::Abstract(representation, ..) => is_behind(*representation),
            _ => is_named(math),
        })
    }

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
