//! The code that checks contracts, for a program that has not been proved.
//!
//! `vcgen` says what is claimed at each point, as terms over the words of variables. Machine code
//! tries to show each claim true. Wherever it cannot, the monitor evaluates the claim.

mod board;
mod claim;
mod moment;
mod quick;
mod words;

use resolvent_core::{
    Assertion, Call, InstanceId, ItemId, LocalId, Loop, Program, Site, Step, UnitId,
};
use resolvent_logic::{Sort, Term};
use resolvent_monitor::{Monitor, Plan, Simplifier};
use resolvent_vcgen::{Claim, Claims, ERASED, Reason, State, Subject};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::layout::LayoutId;
use super::place::Location;
use super::procedure::Frame;
use crate::Contracts;
use moment::Moment;
use words::Word;

/// What the checks of a whole program share.
pub struct Monitoring<'p> {
    contracts: Contracts<'p>,
    claims: Claims<'p>,
    simplifier: Simplifier,
    plan: Plan,
    words: FxHashMap<Term, Word>,
    /// The symbol for each word of an array's entries.
    entries: FxHashMap<(LayoutId, usize), Term>,
}

impl<'p> Monitoring<'p> {
    pub fn new(claims: Claims<'p>, contracts: Contracts<'p>) -> Self {
        let (simplifier, plan, words, entries) = Default::default();
        Monitoring { contracts, claims, simplifier, plan, words, entries }
    }

    fn trusts(&self, program: &dyn Program, unit: UnitId) -> bool {
        program.is_all_library(unit) && !self.contracts.is_thorough
    }

    pub fn finish(self) -> Monitor {
        let (terms, model) = self.claims.finish();
        Monitor::new(self.plan, terms, model, self.contracts.is_thorough)
    }
}

/// The checks of one procedure. It has none if it is the library's, whose tests prove it.
pub struct Watch<'p> {
    subject: Subject<'p>,
    group: Vec<ItemId>,
    /// Which of the named locals hold a value.
    filled: Vec<bool>,
    /// The present state, while the same locals are filled.
    now: Option<State>,
    entry: State,
    /// The entry, with the values that the variables start with.
    start: State,
    /// What `#` means.
    past: State,
    /// Those that are still of use, earliest first.
    moments: Vec<Moment>,
}

/// What to go back to at the end of a block.
pub struct Scope {
    past: State,
    moments: usize,
}

impl<'p> Builder<'_, 'p> {
    fn monitoring<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Monitoring<'p>) -> T,
    ) -> Option<T> {
        let mut monitoring = self.lowering.monitoring.take()?;
        let result = work(self, &mut monitoring);
        self.lowering.monitoring = Some(monitoring);
        Some(result)
    }

    /// Checks what a facility requires, or else what the facility unit `instance` does.
    pub fn check_requirements(&mut self, instance: InstanceId, facility: Option<ItemId>) {
        self.monitoring(|builder, shared| {
            let (program, instances) = (builder.lowering.program, &builder.lowering.instances);
            let claims = match facility {
                _ if shared.trusts(program, instances.get(instance).unit) => Vec::new(),
                Some(facility) => shared.claims.of_facility(instances, instance, facility),
                None => shared.claims.of_facility_unit(instances, instance),
            };
            claims.into_iter().for_each(|claim| builder.check(shared, &mut [], claim));
        });
    }
}

impl<'p> Frame<'_, '_, 'p> {
    pub fn check_entry(&mut self, item: ItemId) {
        let (program, procedure) = (self.builder.lowering.program, self.procedure);
        let incoming = program.incoming_count(procedure);
        let filled: Vec<_> = (0..self.locals.len()).map(|index| index < incoming).collect();
        let (instance, locals) = (self.instance, &self.locals);
        let watch = self.builder.monitoring(|builder, shared| {
            let subject = shared.claims.subject(&builder.lowering.instances, instance, item);
            let now = builder.state(shared, &subject, (locals, &filled), None);
            let is_trusted = shared.trusts(program, item.unit);
            let instances = &builder.lowering.instances;
            if !(is_trusted && instances.has_only_library_callers(instance, item, None)) {
                for claim in shared.claims.on_entry(&subject, &now) {
                    builder.check(shared, &mut [], claim);
                }
            }
            if is_trusted {
                return None;
            }
            let entry = builder.state(shared, &subject, (locals, &filled), Some(0));
            Some(Watch {
                subject,
                group: (shared.contracts.recursion_group)(item),
                filled,
                now: Some(now),
                start: entry.clone(),
                past: entry.clone(),
                entry,
                moments: vec![builder.begin_moment()],
            })
        });
        self.watch = watch.flatten();
    }

    pub fn check_exit(&mut self) {
        self.check(|claims, watch, now| claims.on_exit(&watch.subject, now, &watch.entry));
        self.end_moments(0);
    }

    /// Notes the values that the procedure's variables start with, once they have them.
    pub fn note_start(&mut self) {
        if let (Some(started), Some(watch)) = (self.remember(), &mut self.watch) {
            watch.start = watch.entry.clone().completed_by(&started);
            watch.past = watch.start.clone();
        }
    }

    pub fn note_filled(&mut self, local: LocalId, is_filled: bool) {
        if let Some(watch) = &mut self.watch
            && self.procedure.locals[local.index()].name.is_some()
        {
            (watch.filled[local.index()], watch.now) = (is_filled, None);
        }
    }

    pub fn begin_scope(&mut self) -> Option<Scope> {
        let watch = self.watch.as_ref()?;
        Some(Scope { past: watch.past.clone(), moments: watch.moments.len() })
    }

    pub fn end_scope(&mut self, scope: Option<Scope>) {
        if let (Some(Scope { past, moments }), Some(watch)) = (scope, &mut self.watch) {
            watch.past = past;
            self.end_moments(moments);
        }
    }

    /// `Remember` and `Forget`.
    pub fn choose_past(&mut self, step: &Step) {
        let remembered = (*step == Step::Remember).then(|| self.remember()).flatten();
        if let Some(watch) = &mut self.watch {
            watch.past = remembered.unwrap_or_else(|| watch.start.clone());
        }
    }

    pub fn check_assertion(&mut self, clauses: &Assertion, reason: Reason, at: Option<Site>) {
        self.check(|claims, watch, now| {
            claims.of_assertion(&watch.subject, (now, &watch.past), clauses, reason, at)
        });
    }

    /// Has the clauses of a step of auxiliary code noted as unchecked, since it is not run.
    pub fn leave_unchecked(&mut self, step: &Step) {
        self.check(|claims, watch, now| {
            let (subject, moments) = (&watch.subject, (now, &watch.past));
            let mut stated =
                |clauses, reason| claims.of_assertion(subject, moments, clauses, reason, None);
            let mut unchecked = match step {
                Step::Confirm(clauses) => stated(clauses, Reason::Confirm),
                Step::Presume(clauses) => stated(clauses, Reason::Presumption),
                Step::While(repeat) => {
                    let mut both = stated(&repeat.maintaining, Reason::InvariantOnEntry);
                    both.extend(claims.before_round(subject, moments, repeat));
                    both
                }
                _ => Vec::new(),
            };
            for claim in &mut unchecked {
                claim.formula = claims.terms.declare(ERASED, Sort::BOOLEAN);
            }
            unchecked
        });
    }

    /// One round of a loop, with `body` in it.
    pub fn check_round<T>(&mut self, repeat: &Loop, body: impl FnOnce(&mut Self) -> T) -> T {
        self.check(|claims, watch, now| {
            claims.before_round(&watch.subject, (now, &watch.past), repeat)
        });
        let (scope, start) = (self.begin_scope(), self.remember());
        let result = body(self);
        self.check_assertion(&repeat.maintaining, Reason::InvariantKept, Some(repeat.end));
        if let Some(start) = start {
            self.check(|claims, watch, now| {
                claims.after_round(&watch.subject, (now, &watch.past), &start, repeat)
            });
        }
        self.end_scope(scope);
        result
    }

    pub fn check_call(&mut self, call: &Call, arguments: &[Location]) {
        let Some(Watch { subject, group, entry, moments, .. }) = &mut self.watch else { return };
        self.builder.monitoring(|builder, shared| {
            let claims = builder.with_memory(shared, (arguments, &[]), None, |claims, memory| {
                claims.of_call(subject, call, memory, entry, group)
            });
            claims.into_iter().for_each(|claim| builder.check(shared, moments, claim));
        });
    }

    fn check(&mut self, claims: impl FnOnce(&mut Claims<'p>, &Watch<'p>, &State) -> Vec<Claim>) {
        let (Some(watch), locals) = (&mut self.watch, &self.locals) else { return };
        self.builder.monitoring(|builder, shared| {
            let now = watch.now.take().unwrap_or_else(|| {
                builder.state(shared, &watch.subject, (locals, &watch.filled), None)
            });
            for claim in claims(&mut shared.claims, watch, &now) {
                builder.check(shared, &mut watch.moments, claim);
            }
            watch.now = Some(now);
        });
    }

    /// The present state, for claims further on in this block.
    fn remember(&mut self) -> Option<State> {
        let (watch, locals) = (self.watch.as_mut()?, &self.locals);
        let moment = watch.moments.len();
        watch.moments.push(self.builder.begin_moment());
        self.builder.monitoring(|builder, shared| {
            builder.state(shared, &watch.subject, (locals, &watch.filled), Some(moment))
        })
    }

    fn end_moments(&mut self, kept: usize) {
        let Some(watch) = &mut self.watch else { return };
        self.builder.monitoring(|builder, shared| {
            watch.moments.drain(kept..).rev().for_each(|moment| builder.end_moment(shared, moment))
        });
    }
}
