//! A contract as the code at hand sees it: whose values it speaks of, and what it may change.

use resolvent_core::*;
use resolvent_logic::Term;

use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Store, View, determined_result};

pub(crate) static NO_CONTRACT: Contract =
    Contract { affects: Vec::new(), requires: Vec::new(), ensures: Vec::new() };

/// A contract with its parameters, as the code at hand meets it, whether as caller or as callee.
pub(crate) struct Plan<'a> {
    pub name: Name,
    pub facility: Option<ItemId>,
    pub contract: &'a Contract,
    /// The parameters, then the result.
    pub slots: Vec<Slot>,
    /// Values of the realization's own types meet their conventions on the way in and out.
    pub is_sealed: bool,
    /// It is one that this realization exports, so it takes the shared convention and gives it back.
    pub is_exported: bool,
    /// The shared variables that the contract lists, as seen from here.
    pub affects: Vec<Affected>,
    /// Other variables that may change: the realization's own, or by making and finalizing entries.
    pub hidden: Vec<Member>,
    /// What the contract says that the result is, if it says only that.
    pub determined: Option<&'a Math>,
    pub is_primitive: bool,
}

pub(crate) struct Slot {
    /// `None` for a value that only goes out.
    pub mode: Option<Mode>,
    pub name: Name,
    pub site: Option<Site>,
    pub ty: Type,
    /// Set if the contract speaks of its abstract value, through this representation.
    pub abstracted: Option<ItemId>,
}

impl Plan<'_> {
    /// Why a clause that it requires must hold, and the clause's site if that is worth showing.
    pub fn reason_for(&self, clause: &Clause) -> (Reason, Option<Site>) {
        let reason = match self.is_primitive {
            true => Reason::of_primitive(clause, self.name),
            false => Reason::Requires(self.name),
        };
        (reason, matches!(reason, Reason::Requires(_)).then_some(clause.site))
    }

    /// The shared variables that the contract gives leave to change.
    pub fn written(&self) -> impl Iterator<Item = Member> + Clone {
        self.affects.iter().filter(|it| it.mode.writes()).map(|it| it.variable)
    }

    pub fn writes(&self, variable: Member) -> bool {
        self.written().any(|written| written == variable)
    }

    pub fn lists(&self, variable: Member) -> bool {
        self.affects.iter().any(|affected| affected.variable == variable)
    }

    /// Why any other shared variable must end as it began, and the clause that lists it.
    pub fn reason_to_keep(&self, variable: Member) -> (Reason, Option<Site>) {
        match self.affects.iter().find(|affected| affected.variable == variable) {
            Some(listed) => (Reason::Restores(variable.item.name), Some(listed.site)),
            None => (Reason::Unaffected(variable.item.name), None),
        }
    }
}

impl Slot {
    /// A realization may rearrange the fields of its own type under any mode.
    pub fn is_written(&self) -> bool {
        self.mode.is_none_or(|mode| {
            mode.writes() || (self.abstracted.is_some() && mode != Mode::Evaluates)
        })
    }

    /// The type of the value that the contract speaks of.
    pub fn seen_type(&self, program: &dyn Program) -> Type {
        self.abstracted.map_or_else(|| self.ty.clone(), |id| program.abstract_type(id))
    }

    pub fn goes_out(&self) -> bool {
        self.mode != Some(Mode::Evaluates)
    }

    pub fn keeps_value(&self) -> bool {
        self.mode.is_some_and(|mode| !mode.writes())
    }
}

/// Something that holds of the values that go out, and the clause that says so.
pub(crate) struct Promise {
    pub formula: Term,
    pub reason: Reason,
    pub clause: Option<Site>,
}

impl<'a> Generator<'a> {
    pub fn plan(&self, callee: Member) -> Plan<'a> {
        let (program, operation) = (self.program, self.program.operation(callee.item));
        let slot = |mode, name, site, declared: &Type| {
            let ty =
                program.type_inside(self.id.unit, program.type_through(callee.facility, declared));
            let abstracted = match (declared, &ty) {
                (Type::Family(_), Type::Represented(representation)) => Some(*representation),
                _ => None,
            };
            Slot { mode, name, site, ty, abstracted }
        };
        let parameters = operation.parameters.iter().map(|parameter| {
            slot(Some(parameter.mode), parameter.name, Some(parameter.site), &parameter.ty)
        });
        let result = operation.result.iter().map(|ty| slot(None, callee.item.name, None, ty));
        let slots: Vec<_> = parameters.chain(result).collect();

        let is_parameter = callee.facility.is_none()
            && program.unit(callee.item.unit).parameters.contains(&callee.item);
        let is_exported = match is_parameter {
            true => self.sees_inside(&operation.contract, &slots),
            false => self.exports(callee) && operation.primitive.is_none(),
        };
        Plan {
            is_sealed: callee.item.unit != self.id.unit || is_parameter || operation.is_passed,
            determined: determined_result(operation)
                .filter(|_| slots.last().is_some_and(|result| result.abstracted.is_none())),
            is_primitive: operation.primitive.is_some(),
            ..self.plan_of(callee, &operation.contract, slots, is_exported)
        }
    }

    fn exports(&self, operation: Member) -> bool {
        let unit = self.program.unit(self.id.unit);
        operation.facility.is_none()
            && unit.kind == UnitKind::Realization
            && Some(operation.item.unit) == unit.enhancement.or(unit.concept)
    }

    /// Whether the contract of an operation parameter may speak of what this unit realizes.
    fn sees_inside(&self, contract: &Contract, slots: &[Slot]) -> bool {
        self.program.realized_concept(self.id.unit).is_some()
            && (speaks_of_state(contract) || slots.iter().any(|slot| slot.abstracted.is_some()))
    }

    pub fn own_plan(&self, procedure: &Procedure) -> Plan<'a> {
        match procedure.role {
            ProcedureRole::Operation(operation) => self.plan(operation),
            ProcedureRole::Initialization(id) | ProcedureRole::Finalization(id) => {
                self.family_plan(&Type::Represented(id), self.id.kind)
            }
            ProcedureRole::Setup | ProcedureRole::Teardown => {
                self.plan_of(self.id.into(), &NO_CONTRACT, Vec::new(), true)
            }
        }
    }

    /// The initialization or finalization of a family, from outside its realization or from inside.
    pub fn family_plan(&self, ty: &Type, kind: ItemKind) -> Plan<'a> {
        let (member, abstracted) = match ty {
            Type::Family(member) => (*member, None),
            Type::Represented(id) => (self.program.representation(*id).family.into(), Some(*id)),
            _ => unreachable!("only a family has these contracts"),
        };
        let family = self.program.family(member.item);
        let (contract, mode) = match kind {
            ItemKind::Initialization => (&family.initialization, None),
            _ => (&family.finalization, Some(Mode::Evaluates)),
        };
        let slot = Slot { mode, name: family.exemplar, site: None, ty: ty.clone(), abstracted };
        self.plan_of(member, contract, vec![slot], abstracted.is_some())
    }

    pub fn plan_of(
        &self,
        member: Member,
        contract: &'a Contract,
        slots: Vec<Slot>,
        is_exported: bool,
    ) -> Plan<'a> {
        let seen = |affected: &Affected| Affected {
            variable: self.program.member_through(member.facility, affected.variable),
            ..*affected
        };
        let mut hidden =
            if is_exported { self.program.own_state(self.id.unit) } else { Vec::new() };
        let given = member.facility.into_iter().flat_map(|it| self.program.type_arguments(it));
        hidden.extend(given.flat_map(|ty| self.program.lifetime_effects(ty)));
        let affects = contract.affects.iter().map(seen).collect();
        Plan {
            name: member.item.name,
            facility: member.facility,
            contract,
            slots,
            is_sealed: true,
            is_exported,
            affects,
            hidden,
            determined: None,
            is_primitive: false,
        }
    }

    /// The variables of the code at hand that a call changes as its contract says.
    pub(super) fn listed_state(&self, plan: &Plan) -> Vec<Member> {
        let is_seen =
            |variable: &Member| !self.is_realized(*variable) && !plan.hidden.contains(variable);
        plan.written().filter(is_seen).collect()
    }

    /// The name that the procedure at hand gives to a slot of its own plan.
    pub fn slot_name(&self, plan: &Plan, index: usize) -> Name {
        self.frame.locals[index].name.unwrap_or(plan.slots[index].name)
    }

    /// That each `clears` parameter and shared variable has an initial value in `after`.
    pub fn cleared(&mut self, plan: &Plan, after: &Store) -> Vec<Promise> {
        let mut promises = Vec::new();
        let slots = plan.slots.iter().zip(&after.locals);
        for (slot, value) in slots.filter(|(slot, _)| slot.mode == Some(Mode::Clears)) {
            let (ty, value) =
                (slot.seen_type(self.program), value.expect("a parameter has a value"));
            let formula = self.logic.is_initial(&ty, value, after);
            promises.push(Promise {
                formula,
                reason: Reason::Clears(slot.name),
                clause: slot.site,
            });
        }
        for affected in plan.affects.iter().filter(|affected| affected.mode == Mode::Clears) {
            let formula = self.is_as_it_starts(affected.variable, after);
            let reason = Reason::Clears(affected.variable.item.name);
            promises.push(Promise { formula, reason, clause: Some(affected.site) });
        }
        promises
    }

    /// A concept's variable is so if, with some values of the others, it meets the initialization.
    fn is_as_it_starts(&mut self, variable: Member, store: &Store) -> Term {
        if let Variable::Concrete(declared) = self.program.variable(variable.item) {
            let value = self.logic.variable(Root::Shared(variable), store, None);
            return self.logic.is_initial(&declared.ty, value, store);
        }
        let names = |clause: &Clause, is_sought: fn(&ItemId, &ItemId) -> bool| {
            clause.math.any(|math| match math {
                Math::Variable(Root::Shared(named), _) => is_sought(&named.item, &variable.item),
                _ => false,
            })
        };
        let clauses = &self.program.clauses_of(variable.item.unit).initially;
        let (of_others, own): (Vec<_>, Vec<_>) =
            clauses.iter().partition(|clause| names(clause, ItemId::ne));
        if !of_others.iter().any(|clause| names(clause, ItemId::eq)) {
            return self.logic.all(own, View::new(variable.facility, store, store));
        }
        let others = self.program.unit(variable.item.unit).items_of(ItemKind::Variable);
        let others = others.map(|item| Member { item, ..variable }).filter(|&it| it != variable);
        let (others, mut store, mut open) = (Vec::from_iter(others), store.clone(), Vec::new());
        for &other in &others {
            let value = self.logic.unknown_shared(&other.item.name, other, &mut open);
            store.shared.insert(other, value);
        }
        let parts = [
            self.logic.shared_guard(&others, &store),
            self.logic.all(clauses, View::new(variable.facility, &store, &store)),
        ];
        let claim = self.logic.terms().and(parts);
        self.logic.exists(open, claim)
    }
}

/// Whether a contract lists or mentions any shared variable.
pub(super) fn speaks_of_state(contract: &Contract) -> bool {
    let mut clauses = contract.requires.iter().chain(&contract.ensures);
    !contract.affects.is_empty() || clauses.any(|clause| clause.math.mentions_shared_state())
}
