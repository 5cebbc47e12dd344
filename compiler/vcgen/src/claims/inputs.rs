//! What must be true of values that are made up for a procedure, and how others see its own.

use resolvent_core::*;
use resolvent_logic::{Binder, Sort, Term};

use super::body::Moments;
use super::{Claims, State, Subject};
use crate::Shown;
use crate::translate::{NO_VARIABLES, Seal, View};

/// What a procedure may assume on entry, apart from its `requires` and the types of its values.
pub struct Admission {
    /// The conventions, and the constraints on the variables of the concepts that it uses.
    pub assumed: Term,
    /// What those should imply: that abstract values exist, and meet their constraints.
    pub implied: Term,
}

impl<'a> Claims<'a> {
    /// A symbol for each parameter of a unit that is looked at alone, and what their values must
    /// meet. The symbol of a type is its `Is_Initial`. `theorems` are those in force in the unit.
    pub fn parameters(
        &mut self,
        instances: &Instances<'a>,
        root: InstanceId,
        theorems: &[Member],
    ) -> (Vec<(ItemId, Term)>, Term) {
        self.prepare(instances, root);
        let (program, unit) = (self.program, instances.get(root).unit);
        self.within(root, |this| {
            let (logic, view) = (&mut this.logic, View::closed(None));
            let (mut symbols, mut demands) = (Vec::new(), Vec::new());
            for &item in program.lineage(unit).flat_map(|unit| &program.unit(unit).parameters) {
                match program.item(item) {
                    Some(Item::TypeParameter) => {
                        let ty = Type::Parameter(item);
                        let sort = logic.sort_of(&ty);
                        let value = logic.terms().declare("x", sort);
                        let is_initial = logic.is_initial(&ty, value, &NO_VARIABLES);
                        demands.push(logic.terms().bind(Binder::Exists, &[value], is_initial));
                    }
                    Some(Item::ConstantParameter(ty)) => {
                        let value = logic.constant(&Constant::Parameter(item));
                        demands.push(logic.program_guard(ty, value, Seal::Open));
                    }
                    Some(Item::Signature(it)) if !it.is_type && it.type_variables.is_empty() => {
                        let symbol = logic.defined(item.into(), Vec::new(), Seal::Open);
                        demands.push(logic.lands(symbol, it, view));
                    }
                    _ => continue,
                }
                symbols.extend(logic.parameter_symbol(item).map(|symbol| (item, symbol)));
            }
            for unit in
                program.lineage(unit).filter(|&it| program.unit(it).kind != UnitKind::Facility)
            {
                let header = program.header_of(unit);
                demands.push(logic.all(&header.requires, view));
            }
            for member in theorems {
                let theorem = program.theorem(member.item);
                if theorem.is_axiom && theorem.type_variables.is_empty() {
                    let axiom = logic.clause(&theorem.statement, View::closed(member.facility));
                    let terms = logic.terms();
                    demands.extend(
                        symbols.iter().any(|it| terms.mentions(axiom, it.1)).then_some(axiom),
                    );
                }
            }
            (symbols, logic.terms().and(demands))
        })
    }

    /// The sort of a type, and its guard as a formula with one bound variable.
    pub fn sort_and_guard(
        &mut self,
        instances: &Instances<'a>,
        instance: InstanceId,
        ty: &MathType,
    ) -> (Sort, Term) {
        self.prepare(instances, instance);
        self.within(instance, |this| {
            let sort = this.logic.sort(ty);
            let value = this.terms().declare("x", sort);
            let guard = this.logic.guard(ty, value, Seal::Open);
            let guard = this.terms().bind(Binder::Lambda, &[value], guard);
            (sort, this.terms().children(guard)[0])
        })
    }

    pub fn constant(
        &mut self,
        instances: &Instances<'a>,
        instance: InstanceId,
        constant: &Constant,
    ) -> Term {
        self.prepare(instances, instance);
        self.within(instance, |this| this.logic.constant(constant))
    }

    /// That the variables of the concepts which a procedure uses meet their constraints, and those
    /// of its own unit their convention.
    pub fn of_shared_state(&mut self, subject: &Subject<'a>, now: &State) -> Term {
        self.about(subject, |this| {
            let (plan, store) = (this.own_plan(subject.procedure), &now.0);
            let mut parts = Vec::new();
            for &variable in store.shared.keys() {
                if let Variable::Abstract(_) = this.program.variable(variable.item) {
                    parts.push(this.logic.state_constraint(variable, store));
                }
            }
            if plan.is_exported {
                parts.push(this.logic.all(&this.own_clauses().convention, View::at(store)));
            }
            this.terms().and(parts)
        })
    }

    pub fn admission(&mut self, subject: &Subject<'a>, now: &State) -> Admission {
        self.about(subject, |this| {
            let (plan, store) = (this.own_plan(subject.procedure), this.filled(now));
            let seen = this.as_contract_sees(&plan, &store);
            let (mut assumed, mut implied) = (Vec::new(), Vec::new());
            let slots = plan.slots.iter().zip(store.locals.iter().flatten());
            for (slot, &value) in slots.filter(|(slot, _)| plan.is_sealed && slot.mode.is_some()) {
                assumed.push(this.logic.meets_conventions(&slot.ty, value, &store));
                let Some(id) = slot.abstracted else { continue };
                let (model, rest) = this.conceptual(id, value, &store);
                let family = this.program.family(this.program.representation(id).family);
                let exemplar = seen.with_locals([model]);
                implied.extend([rest, this.logic.all(&family.constraint, View::at(&exemplar))]);
            }
            if let Some(shared) = this.realized_clauses().filter(|_| plan.is_exported) {
                implied.push(this.with_conceptual_state(store).1);
                implied.push(this.logic.all(&shared.constraint, View::at(&seen)));
            }
            Admission { assumed: this.terms().and(assumed), implied: this.terms().and(implied) }
        })
    }

    /// The parameters, the result and the concept's variables, as the contract sees them.
    pub fn interface(
        &mut self,
        subject: &Subject<'a>,
        now: &State,
    ) -> Vec<(Name, Option<Mode>, MathType, Term)> {
        self.about(subject, |this| {
            let (plan, store) = (this.own_plan(subject.procedure), this.filled(now));
            let seen = this.as_contract_sees(&plan, &store);
            let slots =
                plan.slots.iter().zip(seen.locals.iter().flatten()).map(|(slot, &value)| {
                    (slot.name, slot.mode, MathType::Program(slot.seen_type(this.program)), value)
                });
            let variables = this.realized_variables().into_iter().filter(|_| plan.is_exported);
            let variables = variables.map(|it| {
                (it.item.name, Some(Mode::Updates), this.logic.shared_type(it), seen.shared[&it])
            });
            slots.chain(variables).collect()
        })
    }

    /// The constants and variables, with the values that `#` means.
    pub fn scene(&mut self, subject: &Subject<'a>, (now, past): Moments) -> Vec<Shown> {
        self.about(subject, |this| {
            let (past, now) = (this.earlier(subject, past, now), this.filled(now));
            this.scene(&now, &past)
        })
    }
}
