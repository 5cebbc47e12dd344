//! A procedure from start to end, and what it may assume on entry.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use super::boundary::Choice;
use super::ownership::Holding;
use super::places::{local, whole_variable};
use super::plan::{Plan, Slot};
use super::termination::Metric;
use crate::generator::Generator;
use crate::translate::{Seal, Store, View};
use crate::{Heading, Reason, Vacuity};

impl<'a> Generator<'a> {
    pub(crate) fn procedure(&mut self, procedure: &'a Procedure) {
        self.open_frame(procedure);
        self.begin(Heading::Start);
        self.advance();
        self.assume_unit_requires();
        self.check_arrays(&procedure.arrays);

        let plan = self.own_plan(procedure);
        let is_main =
            procedure.role.operation().is_some_and(|found| self.program.is_main(found.item));
        let before = self.enter(procedure, &plan, is_main);
        let on_entry = self.path.store.with_locals([]);
        let given = self.owned_by(&plan, |slot| slot.mode.is_some());
        self.assume_apart(&given);
        self.frame.given = (on_entry.clone(), given).into();
        self.frame.is_exported_operation = plan.is_exported && procedure.role.operation().is_some();
        if let ProcedureRole::Initialization(id) = procedure.role {
            let name = self.next_name(&LocalId(0).into());
            let exemplar =
                self.initialize(self.program.representing_type(id), &name, procedure.head);
            self.set(local(0), exemplar);
        }

        self.follow_body(procedure, &on_entry);
        match procedure.role {
            ProcedureRole::Finalization(_) => {
                self.finalize_place(&LocalId(0).into(), procedure.end)
            }
            ProcedureRole::Teardown => {
                for variable in self.program.unit(self.id.unit).items_of(ItemKind::Variable).rev() {
                    self.finalize_place(&whole_variable(variable.into()), procedure.end);
                }
            }
            _ => {}
        }
        self.cancel();

        if procedure.role != ProcedureRole::Teardown {
            self.leave(procedure, &plan, &before, &on_entry);
        }
        self.prove_frame(&plan, is_main.then_some(&on_entry), procedure.end);
        // An item with no condition would be missing from the report.
        if self.obligation_count() == 0 && matches!(procedure.role, ProcedureRole::Operation(_)) {
            self.prove(Term::TRUE, Reason::Ensures, procedure.end, None);
        }
    }

    pub(super) fn open_frame(&mut self, procedure: &'a Procedure) {
        self.frame.locals = &procedure.locals;
        self.frame.temporaries = vec![None; procedure.locals.len()];
        self.path.store.locals =
            vec![None; procedure.locals.iter().take_while(|local| local.name.is_some()).count()];
    }

    pub(super) fn follow_body(&mut self, procedure: &'a Procedure, on_entry: &Store) {
        // The first statement only initializes variables, and the last only finalizes them.
        let (start, middle, end) = match &procedure.body[..] {
            [start, middle @ .., end] => (&start.steps[..], middle, &end.steps[..]),
            _ => (&[][..], &[][..], &[][..]),
        };
        self.steps(start, procedure.head);
        self.frame.start = Store { shared: on_entry.shared.clone(), ..self.path.store.clone() };
        self.frame.past = self.frame.start.clone();
        self.block(middle);
        self.arrive(procedure.end);
        self.begin(Heading::End);
        self.steps(end, procedure.end);
    }

    /// Assumes what holds on entry, and gives the values that the contract speaks of there.
    pub(super) fn enter(&mut self, procedure: &'a Procedure, plan: &Plan, is_main: bool) -> Store {
        if procedure.role == ProcedureRole::Setup {
            self.set_up_state(self.id.unit, procedure.head);
        } else if is_main {
            self.start_program(procedure);
        } else if plan.is_exported {
            self.assume_shared_convention();
        }
        let mut seen = Vec::new();
        for (index, slot) in plan.slots.iter().enumerate().filter(|(_, slot)| slot.mode.is_some()) {
            let root = local(index);
            let name = self.root_name(root);
            let versioned = self.versioned(&name);
            let value = self.any_value(&versioned, &MathType::Program(slot.ty.clone()), Seal::Open);
            self.show(format!("#{name}"), Some(&slot.ty), value);
            self.set(root, value);
            if plan.is_sealed {
                self.assume_conventions(&slot.ty, value);
            }
            seen.push(slot.abstracted.map_or(value, |representation| {
                self.abstraction(representation, value, &name, Choice::Theirs)
            }));
            if slot.abstracted.is_some() {
                self.show(format!("#Conc.{name}"), None, seen[index]);
            }
        }
        let mut before = self.path.store.with_locals(seen);
        if plan.is_exported && procedure.role != ProcedureRole::Setup {
            before.shared.extend(self.abstract_state(Choice::Theirs));
        }
        let view = View::new(plan.facility, &before, &before);
        if is_main {
            self.prove_each(&plan.contract.requires, view, Reason::UnaidedRequires, procedure.head);
        }
        let requires = self.logic.all(&plan.contract.requires, view);
        self.assume(requires, Role::Given);
        if let (Some(first), ItemKind::Procedure) = (plan.contract.requires.first(), self.id.kind) {
            self.probe(Vacuity::Requires, first.site);
        }
        let values = self.logic.clauses(&procedure.decreasing, View::at(&self.path.store));
        self.frame.metric = Metric { clauses: &procedure.decreasing, values };
        before
    }

    /// What the present values of the `chosen` parameters, or of the result, own.
    pub(super) fn owned_by(&mut self, plan: &Plan, chosen: impl Fn(&Slot) -> bool) -> Vec<Holding> {
        let locals = self.frame.locals.iter().zip(self.path.store.locals.clone());
        let values = plan.slots.iter().zip(locals).filter(|(slot, _)| chosen(slot));
        self.holdings(values.map(|(slot, (local, value))| {
            (slot, local.name.unwrap_or(slot.name), value.expect("it has a value"))
        }))
    }
}
