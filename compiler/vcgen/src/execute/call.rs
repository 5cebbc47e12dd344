//! Calls: prove what the callee requires, then know only what its contract and modes promise.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use super::boundary::Choice;
use super::ownership::Holding;
use super::places::whole_variable;
use super::plan::{Plan, Slot};
use super::termination::recursive_callee;
use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Seal, Store, View};

impl Generator<'_> {
    pub(super) fn call(&mut self, call: &Call) {
        let plan = self.plan(call.callee);
        let (mut values, mut places) = (Vec::new(), Vec::new());
        for argument in &call.arguments {
            let place = match argument {
                Argument::Value(temporary) => &Place::from(*temporary),
                Argument::Place(place) => place,
            };
            values.push(self.read(place));
            places.push((!self.is_temporary(place.root)).then(|| place.clone()));
        }
        let group = self.evidence.recursion_group(self.id);
        let outputs = match recursive_callee(self.program, group, call) {
            Some(callee) if self.unrolled.is_some() => {
                self.follow_call(call, callee, &plan, (&values, &places))
            }
            Some(callee) => {
                self.prove_recursion_ends(callee, &values, call.site);
                self.invoke(&plan, &values, &places, None, call.site)
            }
            None => self.invoke(&plan, &values, &places, None, call.site),
        };
        for (place, output) in places.iter().zip(&outputs) {
            if let (Some(place), Some(output)) = (place, output) {
                self.write_new(place, *output);
            }
        }
        if let Some(result) = call.result {
            self.frame.temporaries[result.index()] = *outputs.last().expect("a result has a slot");
        }
    }

    /// Gives the new value of each slot that has one. `places` say where the `values` came from, and
    /// `result_name` is for a result that is to be a variable's value.
    pub(super) fn invoke(
        &mut self,
        plan: &Plan,
        values: &[Term],
        places: &[Option<Place>],
        result_name: Option<&str>,
        at: Site,
    ) -> Vec<Option<Term>> {
        let (before, given) = self.demand(plan, values, places, at);
        if let (Some(result), true) = (plan.determined, plan.is_primitive) {
            let result = self.logic.math(result, View::at(&before), &mut Vec::new());
            // Memory runs out before a text grows too long.
            if let Some(Slot { ty: ty @ Type::Scalar(Scalar::Text), .. }) = plan.slots.last() {
                self.assume_type(&MathType::Program(ty.clone()), result, Seal::Open);
            }
            return values.iter().map(|_| None).chain([Some(result)]).collect();
        }
        self.havoc_shared(plan.hidden.iter().copied());
        let mut open = Vec::new();
        let outputs = self.new_outputs(plan, &before, places, result_name, &mut open);
        let after = self.take_back(plan, (&before, &given), &outputs, &mut open);
        self.assume_promised(plan, &before, &after, open);
        self.assume_well_typed(plan, &outputs, &after);
        outputs
    }

    /// Like `hand_over`, and proves what the contract requires too.
    pub(super) fn demand(
        &mut self,
        plan: &Plan,
        values: &[Term],
        places: &[Option<Place>],
        at: Site,
    ) -> (Store, Vec<Holding>) {
        let (before, given) = self.hand_over(plan, values, places, at);
        for clause in &plan.contract.requires {
            let formula = self.logic.clause(clause, View::new(plan.facility, &before, &before));
            let (reason, shown) = plan.reason_for(clause);
            self.establish(formula, reason, at, shown);
        }
        (before, given)
    }

    /// Proves the conventions of what goes in, and gives the values that the contract speaks of, with
    /// what they own.
    fn hand_over(
        &mut self,
        plan: &Plan,
        values: &[Term],
        places: &[Option<Place>],
        at: Site,
    ) -> (Store, Vec<Holding>) {
        if plan.is_exported {
            self.prove_shared_convention(at);
        }
        let (mut seen, mut given) = (Vec::new(), Vec::new());
        for (index, (slot, &value)) in plan.slots.iter().zip(values).enumerate() {
            let place = places.get(index).and_then(Option::as_ref);
            let name = |this: &Self| place.map_or(slot.name, |place| this.place_name(place));
            if plan.is_sealed && !plan.is_primitive {
                let conventions = self.logic.conventions(&slot.ty, value, &self.path.store);
                for (convention, site) in conventions {
                    self.establish(convention, Reason::Convention(name(self)), at, Some(site));
                }
            }
            seen.push(slot.abstracted.map_or(value, |representation| {
                given.extend(self.holdings([(slot, name(self), value)]));
                self.abstraction(representation, value, &name(self), Choice::Ours)
            }));
        }
        let mut before = self.path.store.with_locals(seen);
        if plan.is_exported {
            self.prove_apart(&given, at);
            before.shared.extend(self.abstract_state(Choice::Ours));
        }
        (before, given)
    }

    /// A value for each slot that is written. The new symbols that the contract may define join `open`.
    fn new_outputs(
        &mut self,
        plan: &Plan,
        before: &Store,
        places: &[Option<Place>],
        result_name: Option<&str>,
        open: &mut Vec<Term>,
    ) -> Vec<Option<Term>> {
        let mut output = |slot: &Slot, place: Option<&Option<Place>>| {
            let name = match (place, plan.determined, result_name) {
                (Some(Some(place)), ..) => self.next_name(place),
                (None, Some(result), _) => {
                    let view = View::new(plan.facility, before, before);
                    return self.logic.math(result, view, &mut Vec::new());
                }
                (.., Some(name)) => name.to_owned(),
                _ => self.versioned(&slot.name),
            };
            let (sort, mut leaves) = (self.logic.sort_of(&slot.ty), Vec::new());
            let output = self.logic.unknown(&name, sort, &mut leaves);
            // Otherwise the facts that give an abstract value mention these first.
            if slot.abstracted.is_none() && !plan.is_exported {
                open.extend(leaves);
            }
            output
        };
        let slots = plan.slots.iter().enumerate();
        slots
            .map(|(index, slot)| slot.is_written().then(|| output(slot, places.get(index))))
            .collect()
    }

    /// The values that the contract speaks of afterwards. New symbols that no fact has mentioned
    /// yet join `open`.
    fn take_back(
        &mut self,
        plan: &Plan,
        (before, given): (&Store, &[Holding]),
        outputs: &[Option<Term>],
        open: &mut Vec<Term>,
    ) -> Store {
        let mut after = self.path.store.with_locals([]);
        if plan.is_exported {
            self.assume_shared_convention();
            let returned = plan.slots.iter().zip(outputs);
            let returned =
                self.holdings(returned.filter_map(|(slot, &it)| Some((slot, slot.name, it?))));
            self.assume_others_kept(before, [given, &returned]);
            self.assume_accounted_for((before, given), &returned);
            for (variable, value) in self.abstract_state(Choice::Theirs) {
                after.shared.insert(variable, value);
                if !plan.writes(variable) {
                    self.assume_same(value, before.shared[&variable]);
                }
            }
        }
        for variable in self.listed_state(plan) {
            let name = self.next_name(&whole_variable(variable));
            after.shared.insert(variable, self.logic.unknown_shared(&name, variable, open));
        }
        for (index, (slot, &output)) in plan.slots.iter().zip(outputs).enumerate() {
            let incoming = before.locals.get(index).copied().flatten();
            let (Some(representation), Some(output)) = (slot.abstracted, output) else {
                after.locals.push(output.or(incoming));
                continue;
            };
            self.assume_conventions(&slot.ty, output);
            let value = self.abstraction(representation, output, &slot.name, Choice::Theirs);
            if let Some(old) = incoming.filter(|_| slot.keeps_value()) {
                self.assume_same(value, old);
            }
            after.locals.push(Some(value));
        }
        after
    }

    fn assume_same(&mut self, value: Term, old: Term) {
        let same = self.logic.equal(value, old);
        self.assume(same, Role::Given);
    }

    fn assume_promised(&mut self, plan: &Plan, before: &Store, after: &Store, open: Vec<Term>) {
        // A determined result is already what the contract says.
        let ensures = plan.contract.ensures.iter().filter(|_| plan.determined.is_none());
        let mut promises = vec![self.logic.all(ensures, View::new(plan.facility, after, before))];
        promises.extend(self.cleared(plan, after).into_iter().map(|promise| promise.formula));
        let promises = self.terms().and(promises);
        self.assume_of(open, promises);
    }

    /// Takes over the shared variables that the call has written, and knows them and the outputs to
    /// be of their types.
    fn assume_well_typed(&mut self, plan: &Plan, outputs: &[Option<Term>], after: &Store) {
        let listed = self.listed_state(plan);
        for &variable in &listed {
            let value = after.shared[&variable];
            self.set(Root::Shared(variable), value);
            self.assume_type(&self.logic.shared_type(variable), value, Seal::Open);
        }
        self.assume_constraints(listed);
        // A convention speaks of the state as it is now.
        for (slot, &output) in plan.slots.iter().zip(outputs) {
            let Some(output) = output else { continue };
            self.assume_type(&MathType::Program(slot.ty.clone()), output, Seal::Open);
            if plan.is_sealed && slot.abstracted.is_none() {
                self.assume_conventions(&slot.ty, output);
            }
        }
    }
}
