//! Values that own parts of a shared set, as a linked container owns its locations.
//!
//! Between the calls of a realization's clients, no two values own the same member. That stays so
//! because each exported procedure takes in values that own nothing in common, gives out such values,
//! and leaves the rest of the pool as it was. So it may take every value out of its sight to own only
//! members of that rest.

use resolvent_core::*;
use resolvent_logic::{Op, Role, Term};

use super::plan::Slot;
use crate::Reason;
use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Store, View};

/// What one value owns.
pub(super) struct Holding {
    owner: Name,
    pool: Member,
    members: Term,
    clause: Site,
}

impl<'a> Generator<'a> {
    pub(super) fn holdings<'s>(
        &mut self,
        values: impl IntoIterator<Item = (&'s Slot, Name, Term)>,
    ) -> Vec<Holding> {
        let values = values.into_iter();
        values
            .filter_map(|(slot, name, value)| self.holding(slot.abstracted?, name, value))
            .collect()
    }

    fn holding(&mut self, representation: ItemId, owner: Name, value: Term) -> Option<Holding> {
        let Ownership { members, pool } =
            self.program.representation(representation).owns.as_ref()?;
        let owned = self.logic.clause(members, View::at(&NO_VARIABLES.with_locals([value])));
        Some(Holding { owner, pool: *pool, members: owned, clause: members.site })
    }

    /// That `other` owns nothing that one of the values in sight does.
    pub(super) fn is_out_of_sight(&mut self, id: ItemId, other: Term, seen: &[Holding]) -> Term {
        let Some(other) = self.holding(id, id.name, other) else { return Term::TRUE };
        let claims: Vec<_> = seen.iter().map(|seen| self.are_apart(&other, seen)).collect();
        self.terms().and(claims)
    }

    pub(super) fn assume_apart(&mut self, holdings: &[Holding]) {
        for (first, second) in pairs(holdings) {
            let apart = self.are_apart(first, second);
            self.assume(apart, Role::Given);
        }
    }

    pub(super) fn prove_apart(&mut self, holdings: &[Holding], at: Site) {
        for (first, second) in pairs(holdings) {
            let (apart, reason) =
                (self.are_apart(first, second), Reason::OwnApart(first.owner, second.owner));
            self.establish(apart, reason, at, Some(first.clause));
        }
    }

    fn are_apart(&mut self, first: &Holding, second: &Holding) -> Term {
        if first.pool != second.pool {
            return Term::TRUE;
        }
        let others = self.terms().op(Op::Without, &[first.members, second.members]);
        self.terms().op(Op::IsSubset, &[first.members, others])
    }

    /// That `held` is all that has become of what the procedure was given.
    pub(super) fn prove_accounted_for(&mut self, held: &[Holding], at: Site) {
        self.prove_apart(held, at);
        let (on_entry, given) = &*self.frame.given.clone();
        for (claim, reason, clause) in self.rest_is_kept((on_entry, given), held) {
            self.prove(claim, reason, at, Some(clause));
        }
    }

    pub(super) fn assume_accounted_for(&mut self, given: (&Store, &[Holding]), held: &[Holding]) {
        self.assume_apart(held);
        for (claim, ..) in self.rest_is_kept(given, held) {
            self.assume(claim, Role::Given);
        }
    }

    /// Whether each round must keep what the procedure's end must. An exported operation tells nothing
    /// else of the shared state, and no invariant that can be written speaks of values out of sight.
    pub(super) fn keeps_ownership(&self, repeat: &Loop) -> bool {
        let mut calls_exported = false;
        let mut visit = |step: &Step| {
            calls_exported |= matches!(step, Step::Call(it) if self.plan(it.callee).is_exported)
        };
        if self.frame.is_exported_operation && self.ownerships().next().is_some() {
            repeat.test.iter().for_each(|step| step.walk(&mut visit));
            walk_block(&repeat.body, &mut visit);
        }
        calls_exported
    }

    pub(super) fn prove_ownership_kept(&mut self, at: Site) {
        let (held, (on_entry, given)) = (self.held_by_variables(), &*self.frame.given.clone());
        self.prove_others_kept(on_entry, given, at);
        self.prove_accounted_for(&held, at);
    }

    pub(super) fn assume_ownership_kept(&mut self) {
        let (held, (on_entry, given)) = (self.held_by_variables(), &*self.frame.given.clone());
        self.assume_others_kept(on_entry, [given, &held]);
        self.assume_accounted_for((on_entry, given), &held);
    }

    fn held_by_variables(&mut self) -> Vec<Holding> {
        let variables = self.frame.locals.iter().zip(self.path.store.locals.clone());
        let held = variables.filter_map(|(local, value)| match local.ty {
            Type::Represented(id) => self.holding(id, local.name?, value?),
            _ => None,
        });
        held.collect()
    }

    fn ownerships(&self) -> impl Iterator<Item = &'a Ownership> + use<'a> {
        let program = self.program;
        let representations = program.unit(self.id.unit).items_of(ItemKind::Representation);
        representations.filter_map(|id| program.representation(id).owns.as_ref())
    }

    /// That what the values in sight do not own of each pool is now what it was `before`.
    fn rest_is_kept(
        &mut self,
        (before, incoming): (&Store, &[Holding]),
        outgoing: &[Holding],
    ) -> Vec<(Term, Reason, Site)> {
        let (mut pools, mut claims) = (Vec::new(), Vec::new());
        for owns in self.ownerships() {
            if pools.contains(&owns.pool) {
                continue;
            }
            pools.push(owns.pool);
            let now = self.path.store.with_locals([]);
            let [was, is] = [(before, incoming), (&now, outgoing)].map(|(store, holdings)| {
                let whole = self.logic.variable(Root::Shared(owns.pool), store, None);
                let owned = holdings.iter().filter(|holding| holding.pool == owns.pool);
                owned.fold(whole, |rest, it| self.terms().op(Op::Without, &[rest, it.members]))
            });
            let name = owns.pool.item.name;
            let halves =
                [([is, was], Reason::NoneLost(name)), ([was, is], Reason::NoneTaken(name))];
            for (sides, reason) in halves.into_iter().filter(|_| was != is) {
                claims.push((self.terms().op(Op::IsSubset, &sides), reason, owns.members.site));
            }
        }
        claims
    }
}

fn pairs(holdings: &[Holding]) -> impl Iterator<Item = (&Holding, &Holding)> {
    let each = holdings.iter().enumerate();
    each.flat_map(move |(index, second)| holdings[..index].iter().map(move |first| (first, second)))
}
