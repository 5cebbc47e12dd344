//! A contract as something to run, where there is no code: what it requires of the values that go
//! in, and what it promises of those that come out.

use resolvent_core::*;
use resolvent_logic::Term;

use super::{Claim, Claims, Memory, State};
use crate::Shown;
use crate::execute::plan::{NO_CONTRACT, Plan, Slot};
use crate::generator::Generator;
use crate::translate::{Seal, Store, View};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    Call(Member),
    Initialize(Type),
    /// The type is a family.
    Finalize(Type),
    /// Gives the variables of a concept their first values.
    SetUp(Option<ItemId>, UnitId),
}

#[derive(Clone, Copy)]
pub enum Output {
    /// A parameter by its position, or else the result.
    Slot(usize),
    Shared(Member),
}

pub struct Behaviour {
    pub requires: Vec<Claim>,
    /// The arguments and shared variables, as they come in.
    pub inputs: Vec<Term>,
    /// Each is made of `unknowns`.
    pub outputs: Vec<(Output, MathType, Term)>,
    /// Symbols, each with the value that came in in its place, if one did.
    pub unknowns: Vec<(Term, Option<Term>)>,
    /// It includes that the outputs are of their types.
    pub promise: Term,
}

impl<'a> Claims<'a> {
    /// The parameters of a deed and then its result, which has no mode, as `instance` sees them.
    pub fn slots(
        &mut self,
        instances: &Instances<'a>,
        instance: InstanceId,
        deed: &Deed,
    ) -> Vec<(Name, Option<Mode>, Type)> {
        self.prepare(instances, instance);
        let plan = self.within(instance, |this| this.plan_for(deed));
        plan.slots.into_iter().map(|slot| (slot.name, slot.mode, slot.ty)).collect()
    }

    /// The locals of `arguments` are the deed's. It gives nothing if the contract speaks of the
    /// abstract value of what the instance itself represents.
    pub fn behaviour(
        &mut self,
        arguments: &mut dyn Memory<'a>,
        instance: InstanceId,
        deed: &Deed,
    ) -> Option<Behaviour> {
        self.prepare(arguments.instances(), instance);
        let plan = self.within(instance, |this| this.plan_for(deed));
        if plan.is_exported || plan.slots.iter().any(|slot| slot.abstracted.is_some()) {
            return None;
        }
        let incoming = plan.slots.iter().filter(|slot| slot.mode.is_some());
        let State(before) = self.state_of(arguments, instance, incoming.map(|slot| &slot.ty));
        Some(self.within(instance, |this| this.behaviour(deed, &plan, &before)))
    }
}

impl<'a> Generator<'a> {
    pub(crate) fn plan_for(&self, deed: &Deed) -> Plan<'a> {
        let program = self.program;
        match deed {
            Deed::Call(callee) => self.plan(*callee),
            Deed::Initialize(ty @ Type::Family(_)) => {
                self.family_plan(ty, ItemKind::Initialization)
            }
            Deed::Finalize(ty) => self.family_plan(ty, ItemKind::Finalization),
            Deed::Initialize(ty) => {
                let (name, ty) = (Name::from(&*program.type_name(ty)), ty.clone());
                let slot = Slot { mode: None, name, site: None, ty, abstracted: None };
                self.plan_of(ItemId { name, ..self.id }.into(), &NO_CONTRACT, vec![slot], false)
            }
            &Deed::SetUp(facility, concept) => {
                let item = program.unit_item(concept, ItemKind::Shared);
                let affects = program.unit(concept).items_of(ItemKind::Variable).map(|variable| {
                    let variable = Member { facility, item: variable };
                    Affected { mode: Mode::Replaces, variable, site: program.shared(item).site }
                });
                let mut plan =
                    self.plan_of(Member { facility, item }, &NO_CONTRACT, Vec::new(), false);
                plan.affects = affects.collect();
                plan
            }
        }
    }

    fn behaviour(&mut self, deed: &Deed, plan: &Plan, before: &Store) -> Behaviour {
        let requires = self.requirements(plan, before);
        let mut after = before.clone();
        after.locals.resize(plan.slots.len(), None);
        let slots = plan.slots.iter().enumerate().filter(|(_, slot)| slot.is_written());
        let slots =
            slots.map(|(index, it)| (Output::Slot(index), MathType::Program(it.ty.clone())));
        let listed = plan.written();
        let shared = listed.clone().map(|it| (Output::Shared(it), self.logic.shared_type(it)));
        let (mut outputs, mut unknowns, mut promises) = (Vec::new(), Vec::new(), Vec::new());
        for (output, ty) in Vec::from_iter(slots.chain(shared)) {
            let sort = self.logic.sort(&ty);
            let value = self.logic.unknown("", sort, &mut Vec::new());
            let old = match output {
                Output::Slot(index) => after.locals[index].replace(value),
                Output::Shared(variable) => after.shared.insert(variable, value),
            };
            self.pair_fields(value, old, &mut unknowns);
            promises.push(self.logic.guard(&ty, value, Seal::Open));
            if let (MathType::Program(ty), true) = (&ty, plan.is_sealed) {
                promises.push(self.logic.meets_conventions(ty, value, &after));
            }
            outputs.push((output, ty, value));
        }
        let view = View::new(plan.facility, &after, before);
        promises.push(self.logic.all(&plan.contract.ensures, view));
        promises.extend(self.cleared(plan, &after).into_iter().map(|promise| promise.formula));
        promises.extend(listed.map(|variable| self.logic.state_constraint(variable, &after)));
        match deed {
            Deed::Initialize(ty) if !matches!(ty, Type::Family(_)) => {
                promises.push(self.logic.is_initial(ty, outputs[0].2, &after))
            }
            &Deed::SetUp(_, concept) => {
                let shared = self.program.clauses_of(concept);
                promises.push(self.logic.all(&shared.initially, view));
            }
            _ => {}
        }
        let inputs =
            before.locals.iter().flatten().chain(before.shared.values()).copied().collect();
        Behaviour { requires, inputs, outputs, unknowns, promise: self.terms().and(promises) }
    }

    fn requirements(&mut self, plan: &Plan, before: &Store) -> Vec<Claim> {
        let mut shown = self.constants_shown(plan.facility);
        for (slot, &value) in plan.slots.iter().zip(before.locals.iter().flatten()) {
            shown.extend(self.parts_shown(slot.name.to_string(), Some(&slot.ty), value));
        }
        shown.extend(self.variables_shown("", &before.with_locals([])));
        // Where the clause is not shown, the names of its parameters would mean nothing.
        let names: &[&str] = match before.locals.len() {
            1 => &["the operand"],
            _ => &["the first operand", "the second operand"],
        };
        let operands = names.iter().zip(before.locals.iter().flatten());
        let operands: Vec<_> = operands.map(|(&name, &term)| Shown::new(name, term)).collect();
        let requires = plan.contract.requires.iter().map(|clause| {
            let formula = self.logic.clause(clause, View::new(plan.facility, before, before));
            let (reason, site) = plan.reason_for(clause);
            Claim::new(formula, reason, None, site, if site.is_some() { &shown } else { &operands })
        });
        requires.collect()
    }

    fn pair_fields(&mut self, new: Term, old: Option<Term>, pairs: &mut Vec<(Term, Option<Term>)>) {
        let Some(fields) = self.logic.written_fields(new) else { return pairs.push((new, old)) };
        for (index, field) in fields.into_iter().enumerate() {
            let old = old.map(|old| self.terms().field(old, index));
            self.pair_fields(field, old, pairs);
        }
    }
}
