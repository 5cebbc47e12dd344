//! Running what has no code: values are sought that meet its contract.
//!
//! Where they come from does not matter, since the evaluator judges them on the whole promise.

mod guess;
mod plan;
mod prove;

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Term, Value};
use resolvent_monitor::opaque_type_in;
use resolvent_vcgen::{Behaviour, Deed, Output};

use crate::machine::{Check, Datum, Flow, Hindrance, Machine, Shape, Sight, When};
use plan::Unknown;
pub use prove::counterexample;

/// How many values are tried in one call, before the prover is asked.
const MOST_GUESSES: u32 = 300;

/// A parameter, or else a result, which has no mode.
#[derive(Clone)]
pub struct Slot {
    pub name: Name,
    pub mode: Option<Mode>,
    pub ty: Type,
    pub shape: Rc<Shape>,
}

pub struct Contract {
    requires: Rc<[Check]>,
    slots: usize,
    inputs: Vec<Term>,
    symbols: Vec<Term>,
    promise: Term,
    /// In the order in which they get their values.
    unknowns: Vec<Unknown>,
    results: Vec<Delivery>,
}

/// A value that a call gives back, or leaves in a shared variable.
struct Delivery {
    name: Name,
    ty: MathType,
    /// The contract does not say just what it is.
    is_chosen: bool,
    destination: Destination,
    shape: Rc<Shape>,
    /// Its bound variables are the unknowns, like those of the terms in an [`Unknown`].
    value: Term,
}

#[derive(Clone, Copy)]
enum Destination {
    Slot(usize),
    Altered(usize),
    Shared(usize),
}

impl Machine<'_> {
    pub fn slots(&mut self, instance: InstanceId, deed: &Deed) -> Vec<Slot> {
        let slots = self.claims.slots(&self.instances, instance, deed).into_iter();
        slots
            .map(|(name, mode, ty)| Slot { name, mode, shape: self.shape(instance, &ty), ty })
            .collect()
    }

    pub fn runnable_contract(&mut self, instance: InstanceId, deed: &Deed) -> Option<Rc<Contract>> {
        let key = (instance, deed.clone());
        if !self.contracts.contains_key(&key) {
            let contract = self.contract(instance, deed).map(Rc::new);
            self.contracts.insert(key.clone(), contract);
        }
        self.contracts[&key].clone()
    }

    /// It takes the arguments, and gives the parameters as they go out and then the result.
    pub fn run_contract(
        &mut self,
        instance: InstanceId,
        deed: &Deed,
        mut locals: Vec<Datum>,
    ) -> Flow<Vec<Datum>> {
        self.spend(1)?;
        let Some(contract) = self.runnable_contract(instance, deed) else {
            self.run.is_offering = false;
            return Err(Hindrance::NoCode(self.name_of(deed)).into());
        };
        self.forget_earlier_choices();
        self.require(&contract.requires, Sight::of(&locals))?;
        let (sight, mut guesses) = (Sight::of(&locals), MOST_GUESSES);
        let mut values = vec![Value::Boolean(false); contract.symbols.len()];
        let is_found = self.solve(&contract, 0, &mut values, sight, &mut guesses)?
            || self.ask_prover(&contract, &mut values, sight)?;
        if !is_found {
            return Err(Hindrance::NoAnswer(self.name_of(deed)).into());
        }
        let results = self.deliveries(instance, deed, &contract, &values, &locals)?;
        locals.resize(contract.slots, Datum::Empty);
        for (result, datum) in contract.results.iter().zip(results) {
            match result.destination {
                Destination::Slot(position) | Destination::Altered(position) => {
                    locals[position] = datum
                }
                Destination::Shared(position) => {
                    Rc::make_mut(&mut self.run.shared)[position] = datum;
                    self.run.effects += 1;
                }
            }
        }
        Ok(locals)
    }

    /// The contract's results, once its unknowns have `values`. The commentary gets those of a call
    /// that were chosen.
    fn deliveries(
        &mut self,
        instance: InstanceId,
        deed: &Deed,
        contract: &Contract,
        values: &[Value],
        locals: &[Datum],
    ) -> Flow<Vec<Datum>> {
        let is_told = self.run.commentary.is_some() && matches!(deed, Deed::Call(_));
        let (mut results, mut said) = (Vec::new(), Vec::new());
        for Delivery { name, ty, is_chosen, destination, shape, value } in &contract.results {
            let found = self.evaluate(*value, Sight::of(locals), values)?;
            let datum = found.as_ref().and_then(|found| self.datum_for(shape, found));
            let (found, datum) =
                found.zip(datum).ok_or_else(|| Hindrance::NoCode(self.name_of(deed)))?;
            let is_kept =
                || matches!(*destination, Destination::Altered(at) if locals[at] == datum);
            if is_told && *is_chosen && !is_kept() {
                let sort = self.claims.terms.sort_of(*value);
                said.push(format!("{name} = {}", self.show(instance, ty, sort, &found)));
            }
            results.push(datum);
        }
        if let (Some(&site), false) = (self.run.calls.last(), said.is_empty()) {
            let choice = format!("`{}` gave {}", self.name_of(deed), said.join(", "));
            self.run.commentary.get_or_insert_default().push((site, choice));
        }
        Ok(results)
    }

    pub fn name_of(&self, deed: &Deed) -> Name {
        match deed {
            Deed::Call(callee) => callee.item.name,
            Deed::Initialize(ty) | Deed::Finalize(ty) => Name::from(&*self.program.type_name(ty)),
            Deed::SetUp(_, concept) => self.program.unit(*concept).name,
        }
    }

    fn contract(&mut self, instance: InstanceId, deed: &Deed) -> Option<Contract> {
        let slots = self.slots(instance, deed);
        let shapes: Vec<_> = slots.iter().map(|slot| slot.shape.clone()).collect();
        let Behaviour { requires, inputs, outputs, unknowns, promise } =
            self.with_memory(&shapes, When::Now, |claims, it| {
                claims.behaviour(it, instance, deed)
            })?;
        let symbols: Vec<_> = unknowns.iter().map(|unknown| unknown.0).collect();
        let promise = self.simplifier.simplify(&mut self.claims.terms, promise);
        let unknowns = plan::order(&mut self.claims.terms, &unknowns, promise);
        let chosen: Vec<_> = unknowns
            .iter()
            .filter(|it| it.forced.is_none())
            .map(|it| symbols[it.position])
            .collect();
        let mut results = Vec::new();
        for (output, ty, value) in outputs {
            let (name, destination, shape) = match output {
                Output::Slot(at) if slots[at].mode == Some(Mode::Alters) => {
                    (slots[at].name, Destination::Altered(at), shapes[at].clone())
                }
                Output::Slot(at) => (slots[at].name, Destination::Slot(at), shapes[at].clone()),
                Output::Shared(variable) => {
                    let at = self.position_of(instance, variable)?;
                    (variable.item.name, Destination::Shared(at), self.variables[at].clone())
                }
            };
            let is_chosen = chosen.iter().any(|&symbol| self.claims.terms.mentions(value, symbol));
            let value = plan::opened(&mut self.claims.terms, &symbols, value);
            results.push(Delivery { name, ty, is_chosen, destination, shape, value });
        }
        let (terms, generics) = (&self.claims.terms, &self.parameters.generics);
        if symbols.iter().chain([&promise]).any(|&it| opaque_type_in(terms, it, generics).is_some())
        {
            return None;
        }
        let requires = self.checks_for(requires);
        Some(Contract { requires, slots: slots.len(), inputs, symbols, promise, unknowns, results })
    }

    /// Gives values to the unknowns from the `next` on, and tells whether it could.
    fn solve(
        &mut self,
        contract: &Contract,
        next: usize,
        values: &mut [Value],
        sight: Sight,
        guesses: &mut u32,
    ) -> Flow<bool> {
        let Some(unknown) = contract.unknowns.get(next) else { return Ok(true) };
        let mut candidates = Vec::new();
        for &term in unknown.forced.iter().chain(&unknown.suggestions) {
            candidates.extend(self.evaluate(term, sight, values)?);
        }
        let is_open = unknown.forced.is_none() || candidates.is_empty();
        if is_open {
            self.run.has_chosen = true;
            self.run.dice.rng.shuffle(&mut candidates);
        }
        for is_last_resort in [false, true] {
            if is_last_resort && is_open {
                candidates = self.guesses(contract, unknown, sight)?;
            }
            for candidate in std::mem::take(&mut candidates) {
                let Some(left) = guesses.checked_sub(1) else { return Ok(false) };
                (*guesses, values[unknown.position]) = (left, candidate);
                if self.truth(unknown.demand, sight, values)? == Some(true)
                    && self.solve(contract, next + 1, values, sight, guesses)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
