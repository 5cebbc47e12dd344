//! The shared variables of a unit, and the code and clauses that name them.

use crate::*;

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
}
