//! The claims at the start and at the end of a procedure.

use resolvent_core::*;
use resolvent_logic::Term;

use super::{Claim, Claims, State, Subject};
use crate::execute::places::local;
use crate::execute::plan::{Plan, Promise};
use crate::generator::Generator;
use crate::translate::{Seal, Store, View};
use crate::{Reason, Shown};

impl<'a> Claims<'a> {
    pub fn on_entry(&mut self, subject: &Subject<'a>, now: &State) -> Vec<Claim> {
        self.about(subject, |this| this.claims_on_entry(subject.procedure, now))
    }

    pub fn on_exit(&mut self, subject: &Subject<'a>, now: &State, entry: &State) -> Vec<Claim> {
        self.about(subject, |this| match subject.procedure.role {
            ProcedureRole::Teardown => Vec::new(),
            _ => this.claims_on_exit(subject, now, entry),
        })
    }
}

/// The end of a procedure, and the claims that have been made of it so far.
struct Ending<'s, 'a> {
    subject: &'s Subject<'a>,
    plan: Plan<'a>,
    now: Store,
    shown: Vec<Shown>,
    claims: Vec<Claim>,
}

impl Ending<'_, '_> {
    fn claim(&mut self, formula: Term, reason: Reason, clause: Option<Site>) {
        let at = Some(self.subject.procedure.end);
        self.claims.push(Claim::new(formula, reason, at, clause, &self.shown));
    }

    /// Whether the value of a slot is new, or can have changed.
    fn has_written(&self, slot: usize) -> bool {
        self.plan.slots[slot].mode.is_none() || self.subject.written.contains(&local(slot))
    }
}

impl<'a> Generator<'a> {
    fn claims_on_entry(&mut self, procedure: &Procedure, now: &State) -> Vec<Claim> {
        let (plan, store) = (self.own_plan(procedure), self.filled(now));
        let mut claims = Vec::new();
        if let ProcedureRole::Finalization(id) = procedure.role
            && self.program.representation(id).has_finalization_code
        {
            let (shown, name) = (self.scene(&store, &store), plan.slots[0].name);
            let value = store.locals[0].expect("the store is filled");
            for (formula, clause) in self.logic.conventions(&plan.slots[0].ty, value, &store) {
                let reason = Reason::Convention(name);
                claims.push(Claim::new(formula, reason, None, Some(clause), &shown));
            }
        }
        let (reason, at) = match procedure.role {
            ProcedureRole::Operation(operation) if self.program.is_main(operation.item) => {
                (Reason::UnaidedRequires, Some(procedure.head))
            }
            _ => (Reason::Requires(plan.name), None),
        };
        let seen = self.as_contract_sees(&plan, &store);
        let mut shown = self.constants_shown(plan.facility);
        for (slot, value) in plan.slots.iter().zip(seen.locals.iter().flatten()) {
            let ty = slot.abstracted.is_none().then_some(&slot.ty);
            shown.extend(self.parts_shown(slot.name.to_string(), ty, *value));
        }
        shown.extend(self.variables_shown("", &seen.with_locals([])));
        let view = View::new(plan.facility, &seen, &seen);
        claims.extend(self.claims(&plan.contract.requires, view, reason, at, &shown));
        claims
    }

    fn claims_on_exit(&mut self, subject: &Subject<'a>, now: &State, entry: &State) -> Vec<Claim> {
        let (procedure, plan) = (subject.procedure, self.own_plan(subject.procedure));
        let (old, mut now) = (self.earlier(subject, entry, now), self.filled(now));
        for (index, slot) in plan.slots.iter().enumerate() {
            if !slot.goes_out() {
                now.locals[index] = old.locals[index];
            }
        }
        let (before, after) =
            (self.as_contract_sees(&plan, &old), self.as_contract_sees(&plan, &now));
        let shown = self.scene(&now, &old);
        let mut end = Ending { subject, plan, now, shown, claims: Vec::new() };
        self.claim_conventions(&mut end);
        self.show_conceptual(&mut end, &before, &after);
        self.claim_models(&mut end, &after);
        self.claim_restored(&mut end, &before, &after);

        let promised = match self.realized_clauses() {
            Some(shared) if procedure.role == ProcedureRole::Setup => &shared.initially,
            _ => &end.plan.contract.ensures,
        };
        for clause in promised {
            let formula = self.logic.clause(clause, View::new(end.plan.facility, &after, &before));
            end.claim(formula, Reason::of_ensures(procedure.role), Some(clause.site));
        }
        for Promise { formula, reason, clause } in self.cleared(&end.plan, &after) {
            end.claim(formula, reason, clause);
        }
        end.claims
    }

    /// A store with abstract values wherever the contract speaks of those.
    pub(super) fn as_contract_sees(&mut self, plan: &Plan, store: &Store) -> Store {
        let mut seen = store.clone();
        for (slot, value) in plan.slots.iter().zip(seen.locals.iter_mut().flatten()) {
            if let Some(representation) = slot.abstracted {
                *value = self.conceptual(representation, *value, store).0;
            }
        }
        if plan.is_exported { self.with_conceptual_state(seen).0 } else { seen }
    }

    fn show_conceptual(&mut self, end: &mut Ending, before: &Store, after: &Store) {
        let mut shown: Vec<Shown> = Vec::new();
        for (prefix, store) in [("#", before), ("", after)] {
            let slots = end.plan.slots.iter().zip(&store.locals);
            let slots = slots.filter(|(slot, _)| slot.abstracted.is_some());
            let slots = slots.filter_map(|(slot, &value)| Some((slot.name, value?)));
            let shared = store.shared.iter().filter(|(variable, _)| self.is_realized(**variable));
            for (name, term) in slots.chain(shared.map(|(it, &value)| (it.item.name, value))) {
                shown.retain(|past| past.term != term);
                shown.push(Shown::new(format!("{prefix}Conc.{name}"), term));
            }
        }
        end.shown.extend(shown);
    }

    pub(super) fn realized_clauses(&self) -> Option<&'a Shared> {
        let concept = self.program.realized_concept(self.id.unit)?;
        Some(self.program.clauses_of(concept))
    }

    /// Whether it hands the realization's own variables back with values that may be new.
    fn changes_own_state(&self, end: &Ending) -> bool {
        let is_written = |variable| end.subject.written.contains(&Root::Shared(variable));
        end.plan.is_exported
            && (end.subject.procedure.role == ProcedureRole::Setup
                || self.program.own_state(self.id.unit).into_iter().any(is_written))
    }

    /// The slots that go out with a value that must be looked at again.
    fn renewed(&self, end: &Ending) -> Vec<(usize, Term)> {
        let slots = end.plan.slots.iter().zip(end.now.locals.iter().flatten()).enumerate();
        let renewed = slots.filter(|&(index, (slot, _))| {
            slot.goes_out() && (end.has_written(index) || self.changes_own_state(end))
        });
        renewed.map(|(index, (_, &value))| (index, value)).collect()
    }

    fn claim_conventions(&mut self, end: &mut Ending) {
        if self.changes_own_state(end) {
            for clause in &self.own_clauses().convention {
                let formula = self.logic.clause(clause, View::at(&end.now));
                end.claim(formula, Reason::SharedConvention, Some(clause.site));
            }
        }
        if !end.plan.is_sealed {
            return;
        }
        for (index, value) in self.renewed(end) {
            let slot = &end.plan.slots[index];
            let reason = Reason::Convention(self.slot_name(&end.plan, index));
            for (formula, clause) in self.logic.conventions(&slot.ty, value, &end.now) {
                end.claim(formula, reason, Some(clause));
            }
        }
    }

    /// That what goes out has an abstract value, which meets its constraint.
    fn claim_models(&mut self, end: &mut Ending, after: &Store) {
        for (index, value) in self.renewed(end) {
            let Some(id) = end.plan.slots[index].abstracted else { continue };
            let representation = self.program.representation(id);
            let (model, rest) = self.conceptual(id, value, &end.now);
            let site = representation.correspondence.first().map(|clause| clause.site);
            end.claim(rest, Reason::HasAbstractValue, site);
            let ty = self.program.model(representation.family.with_kind(ItemKind::Model));
            if ty.any(&mut |part| matches!(part, MathType::Natural | MathType::Range(_))) {
                end.claim(self.logic.guard(ty, model, Seal::Open), Reason::HasAbstractValue, site);
            }
            for clause in &self.program.family(representation.family).constraint {
                let formula = self.logic.clause(clause, View::at(&after.with_locals([model])));
                end.claim(formula, Reason::MeetsConstraint, Some(clause.site));
            }
        }
        let Some(shared) = self.realized_clauses().filter(|_| self.changes_own_state(end)) else {
            return;
        };
        let site = self.own_clauses().correspondence.first().map(|clause| clause.site);
        end.claim(self.with_conceptual_state(end.now.clone()).1, Reason::HasAbstractValue, site);
        for clause in shared.constraint.iter().filter(|it| it.math.mentions_shared_state()) {
            let formula = self.logic.clause(clause, View::at(after));
            end.claim(formula, Reason::MeetsConstraint, Some(clause.site));
        }
    }

    /// That parameters and shared variables which may not change end as they began.
    fn claim_restored(&mut self, end: &mut Ending, before: &Store, after: &Store) {
        for (index, _) in self.renewed(end) {
            let slot = &end.plan.slots[index];
            if let (true, Some(old), Some(new)) =
                (slot.keeps_value(), before.locals[index], after.locals[index])
                && old != new
            {
                let reason = Reason::Restores(self.slot_name(&end.plan, index));
                end.claim(self.logic.equal(new, old), reason, slot.site);
            }
        }
        let is_main = match end.subject.procedure.role {
            ProcedureRole::Setup => return,
            role => role.operation().is_some_and(|it| self.program.is_main(it.item)),
        };
        let own = self.program.own_state(self.id.unit);
        for (&variable, &new) in &after.shared {
            let may_change = (end.plan.is_exported && own.contains(&variable))
                || end.plan.writes(variable)
                || (is_main && !end.plan.lists(variable));
            let can_change = !self.is_realized(variable) || self.changes_own_state(end);
            let old = before.shared[&variable];
            if !may_change && can_change && old != new {
                let (reason, clause) = end.plan.reason_to_keep(variable);
                end.claim(self.logic.equal(new, old), reason, clause);
            }
        }
    }
}
