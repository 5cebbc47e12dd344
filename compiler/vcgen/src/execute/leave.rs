//! The end of a procedure: what it must deliver.

use resolvent_core::*;
use resolvent_logic::Term;

use super::places::local;
use super::plan::{Plan, Promise, Slot};
use crate::Reason;
use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Seal, Store, View};

/// A parameter or the result, with its concrete value at the end.
struct Outgoing<'p> {
    index: usize,
    slot: &'p Slot,
    name: Name,
    value: Term,
    /// Neither it nor the realization's state has been written.
    is_untouched: bool,
}

/// The values that the contract speaks of at the end, and what must be shown of them.
struct Outcome {
    after: Store,
    relations: Vec<Relation>,
    promises: Vec<Promise>,
}

/// New abstract values, and what the correspondence says of them.
struct Relation {
    open: Vec<Term>,
    formula: Term,
    /// That they are of their types.
    guard: Term,
    /// The convention alone is known to give it a solution.
    is_total: bool,
}

impl Generator<'_> {
    /// Proves the conventions, and that some abstract values for what goes out meet the contract.
    /// `before` has the values that the contract speaks of on entry, and `on_entry` the concrete state.
    pub(super) fn leave(
        &mut self,
        procedure: &Procedure,
        plan: &Plan,
        before: &Store,
        on_entry: &Store,
    ) {
        let (at, is_setup) = (procedure.end, procedure.role == ProcedureRole::Setup);
        let is_state_as_it_was = self.program.own_state(self.id.unit).into_iter().all(|variable| {
            let root = Root::Shared(variable);
            self.get(root) == self.logic.variable(root, on_entry, None)
        });
        if plan.is_exported && is_setup {
            self.prove_shared_convention(at);
        } else if plan.is_exported {
            if !is_state_as_it_was {
                self.prove_shared_convention(at);
                self.prove_others_kept(on_entry, &self.frame.given.clone().1, at);
            }
            let returned = self.owned_by(plan, Slot::goes_out);
            self.prove_accounted_for(&returned, at);
        }
        let outgoing = self.outgoing(plan, is_state_as_it_was);
        for it in outgoing.iter().filter(|it| plan.is_sealed && !it.is_untouched) {
            let conventions = self.logic.conventions(&it.slot.ty, it.value, &self.path.store);
            for (convention, site) in conventions {
                self.establish(convention, Reason::Convention(it.name), at, Some(site));
            }
        }

        let mut outcome = self.state_outcome(plan, before, is_setup, is_state_as_it_was);
        outcome.after.locals = before.locals.clone();
        outcome.after.locals.resize(plan.slots.len(), None);
        outgoing.iter().for_each(|it| self.add_outgoing(it, &mut outcome));
        let view = View::new(plan.facility, &outcome.after, before);
        let reason = Reason::of_ensures(procedure.role);
        outcome.promises.extend(self.promises(&plan.contract.ensures, view, reason));
        outcome.promises.extend(self.cleared(plan, &outcome.after));
        self.prove_for_some(outcome, at);
    }

    fn outgoing<'p>(&mut self, plan: &'p Plan, is_state_as_it_was: bool) -> Vec<Outgoing<'p>> {
        let slots = plan.slots.iter().enumerate().filter(|(_, slot)| slot.goes_out());
        let outgoing = slots.map(|(index, slot)| {
            let value = self.get(local(index));
            let is_untouched = is_state_as_it_was
                && slot.mode.is_some()
                && self.frame.start.locals[index] == Some(value);
            Outgoing { index, slot, name: self.slot_name(plan, index), value, is_untouched }
        });
        outgoing.collect()
    }

    fn promises(&mut self, clauses: &[Clause], view: View, reason: Reason) -> Vec<Promise> {
        let promise = |clause: &Clause| Promise {
            formula: self.logic.clause(clause, view),
            reason,
            clause: Some(clause.site),
        };
        clauses.iter().map(promise).collect()
    }

    /// Gives a slot its new value in the outcome, or else promises that it still has its old one.
    fn add_outgoing(&mut self, outgoing: &Outgoing, outcome: &mut Outcome) {
        let &Outgoing { index, slot, name, value, is_untouched } = outgoing;
        let kept = outcome.after.locals[index].filter(|_| slot.keeps_value());
        let restored =
            |formula| Promise { formula, reason: Reason::Restores(name), clause: slot.site };
        match (slot.abstracted, kept) {
            (_, Some(_)) if is_untouched => {}
            (None, Some(old)) if old == value => {}
            (None, Some(old)) => outcome.promises.push(restored(self.logic.equal(value, old))),
            (Some(id), Some(old)) => {
                let corresponds = self.logic.corresponds(id, value, old, &self.path.store);
                outcome.promises.push(restored(corresponds));
            }
            (None, None) => outcome.after.locals[index] = Some(value),
            (Some(id), None) => {
                let (name, mut open) = (format!("Conc.{name}"), Vec::new());
                let versioned = self.versioned(&name);
                let (abstract_value, formula) =
                    self.logic.related(id, value, &self.path.store, &versioned, &mut open);
                let family = self.program.abstract_type(id);
                let guard = self.logic.program_guard(&family, abstract_value, Seal::Open);
                outcome.relations.push(Relation { open, formula, guard, is_total: true });
                outcome.after.locals[index] = Some(abstract_value);
                self.show(name, None, abstract_value);
            }
        }
    }

    /// The outcome as far as the shared state goes. It has no locals yet.
    fn state_outcome(
        &mut self,
        plan: &Plan,
        before: &Store,
        is_setup: bool,
        is_as_it_was: bool,
    ) -> Outcome {
        let variables = self.realized_variables();
        if !plan.is_exported || variables.is_empty() {
            let after = self.path.store.with_locals([]);
            return Outcome { after, relations: Vec::new(), promises: Vec::new() };
        }
        let (renewed, kept): (Vec<_>, Vec<_>) =
            variables.iter().partition(|&&variable| is_setup || plan.writes(variable));
        let kept: Vec<_> = kept.into_iter().map(|it: Member| (it, before.shared[&it])).collect();
        let mut open = Vec::new();
        let (after, relation) = self.related_state(&kept, &mut open);

        // What the correspondence says of the variables that are kept alone is a claim in itself.
        let terms = &self.logic.problem.terms;
        let (of_new, of_kept): (Vec<_>, Vec<_>) = (terms.conjuncts(relation).into_iter())
            .partition(|&part| terms.mentions_any(part, &open));
        let clause = self.own_clauses().correspondence.first().map(|clause| clause.site);
        let unaffected = of_kept.into_iter().filter(|_| !is_as_it_was).filter_map(|formula| {
            let (named, _) =
                kept.iter().find(|it| terms.mentions(formula, it.1)).or(kept.first())?;
            Some(Promise { formula, reason: Reason::Unaffected(named.item.name), clause })
        });
        let mut promises: Vec<_> = unaffected.collect();
        let (guard, formula) =
            (self.logic.shared_guard(&renewed, &after), self.terms().and(of_new));
        if is_setup {
            let initially = &self.program.clauses_of(variables[0].item.unit).initially;
            promises.extend(self.promises(initially, View::at(&after), Reason::Initial));
        }
        let relations = vec![Relation { open, formula, guard, is_total: kept.is_empty() }];
        Outcome { after, relations, promises }
    }

    /// Where a correspondence is a function, it defines the abstract value. Where it is a relation,
    /// the promises that speak of that value are one claim: that some related value meets them all.
    fn prove_for_some(&mut self, Outcome { relations, promises, .. }: Outcome, at: Site) {
        let (mut all_open, mut claims) = (Vec::new(), Vec::new());
        for Relation { mut open, formula, guard, is_total } in relations {
            let rest = self.define_from(&mut open, formula);
            if !open.is_empty() || !is_total {
                all_open.extend(open);
                claims.extend([rest, guard]);
            }
        }
        let (tied, apart): (Vec<_>, Vec<_>) =
            promises.into_iter().partition(|it| self.terms().mentions_any(it.formula, &all_open));
        for Promise { formula, reason, clause } in apart {
            self.prove(formula, reason, at, clause);
        }
        claims.extend(tied.iter().map(|promise| promise.formula));
        let claim = self.terms().and(claims);
        if claim != Term::TRUE {
            let (reason, clause) =
                tied.first().map_or((Reason::HasAbstractValue, None), |it| (it.reason, it.clause));
            let claim = self.logic.exists(all_open, claim);
            self.prove(claim, reason, at, clause);
        }
    }

    /// Shared variables that the contract does not give leave to change must end as they began.
    /// `Main` starts from `after_setup`, and keeps only what it says that it keeps.
    pub(super) fn prove_frame(&mut self, plan: &Plan, after_setup: Option<&Store>, at: Site) {
        let own = if plan.is_exported { self.program.own_state(self.id.unit) } else { Vec::new() };

        for (variable, value) in self.path.store.shared.clone() {
            if after_setup.is_some() && !plan.lists(variable) {
                continue;
            }
            let start = after_setup.unwrap_or(&NO_VARIABLES);
            let incoming = self.logic.variable(Root::Shared(variable), start, None);
            // Clients rely on a concept's initial state once its enhancements are set up too.
            let may_keep_values = self.id.kind == ItemKind::Teardown
                || self.id.kind == ItemKind::Setup && variable.facility.is_some();
            let may_change = own.contains(&variable)
                || plan.writes(variable)
                || may_keep_values && self.program.is_changed_by_values(variable);
            if value != incoming && !may_change {
                let (reason, clause) = plan.reason_to_keep(variable);
                let same = self.logic.equal(value, incoming);
                self.prove(same, reason, at, clause);
            }
        }
    }
}
