//! The claims of a checked run, made once for each point of the code and evaluated at each pass.

use std::rc::Rc;

use indexmap::IndexMap;
use resolvent_core::*;
use resolvent_logic::Term;
use resolvent_monitor::{Failure, Gap, Obstacle, opaque_type_in, symbols_in};
use resolvent_vcgen::{Claim, Reason};
use rustc_hash::FxBuildHasher;

use super::steps::Frame;
use super::{Datum, Flow, Halt, Hindrance, Machine, Routine, Sight, Snapshot, When};

/// A claim that was false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub reason: Reason,
    pub at: Site,
    /// The clause, if it stands elsewhere.
    pub clause: Option<Site>,
    pub values: Vec<(String, String)>,
    /// Innermost first.
    pub calls: Vec<Site>,
    /// How many choices had been noted by then.
    pub choices: usize,
}

impl Fault {
    /// Whether the code is wrong, and not perhaps only what was written to help its proof.
    pub fn is_real(&self) -> bool {
        !self.reason.is_about_a_hint()
    }

    /// What two faults have in common if they are of one claim.
    pub fn claim(&self) -> (Reason, Site, Option<Site>) {
        (self.reason, self.at, self.clause)
    }
}

pub struct Check {
    pub claim: Claim,
    /// The formula before it was simplified.
    written: Term,
    /// It has a type whose values are not known.
    is_opaque: bool,
}

/// A step has no name, so it goes by its address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Point {
    Requirements(Option<ItemId>),
    Entry(ItemId),
    Exit(ItemId),
    Call(*const Call),
    Assertion(*const Assertion, Option<Site>),
    BeforeRound(Site),
    AfterRound(Site),
}

/// For each clause, how often it was decided and how often not.
#[derive(Default)]
pub struct Tallies(IndexMap<Site, (u64, Option<Gap>), FxBuildHasher>);

impl Tallies {
    pub fn is_gap(&self, clause: Site) -> bool {
        matches!(self.0.get(&clause), Some((decided, Some(gap))) if gap.times > *decided)
    }

    /// The clauses that were left undecided more often than not.
    pub fn gaps(self) -> impl Iterator<Item = Gap> {
        self.0.into_values().filter_map(|(decided, gap)| gap.filter(|gap| gap.times > decided))
    }
}

impl<'a> Machine<'a> {
    pub(super) fn checks_at(
        &mut self,
        instance: InstanceId,
        point: Point,
        claims: impl FnOnce(&mut Self) -> Vec<Claim>,
    ) -> Rc<[Check]> {
        if let Some(known) = self.checks.get(&(instance, point)) {
            return known.clone();
        }
        let claims = claims(self);
        let checks = self.checks_for(claims);
        self.checks.entry((instance, point)).or_insert(checks).clone()
    }

    pub fn checks_for(&mut self, claims: Vec<Claim>) -> Rc<[Check]> {
        let checks = claims.into_iter().filter_map(|mut claim| {
            let (terms, written) = (&mut self.claims.terms, claim.formula);
            claim.formula = self.simplifier.simplify(terms, written);
            let is_opaque =
                opaque_type_in(terms, claim.formula, &self.parameters.generics).is_some();
            (claim.formula != Term::TRUE).then_some(Check { claim, written, is_opaque })
        });
        checks.collect()
    }

    /// Checks what a callee requires. If the call is only an offer, it must be known to hold.
    pub fn require(&mut self, checks: &[Check], sight: Sight) -> Flow {
        if !std::mem::take(&mut self.run.is_offering) {
            return self.check(checks, sight);
        }
        for check in checks {
            if self.decide(check, sight)? != Some(true) {
                return Err(Halt::Rejected);
            }
        }
        Ok(())
    }

    /// A run goes on after a false invariant or metric, to see whether anything worse follows.
    pub(super) fn check(&mut self, checks: &[Check], sight: Sight) -> Flow {
        for check in checks {
            let Claim { reason, at, clause, .. } = check.claim;
            let is_known = |it: &Fault| (it.reason, Some(it.at), it.clause) == (reason, at, clause);
            let (is_hint, steps) = (reason.is_about_a_hint(), self.run.steps_left);
            if is_hint && (!self.checks_hints() || self.run.faults.iter().any(is_known)) {
                continue;
            }
            let truth = self.decide(check, sight)?;
            self.run.spent_on_hints += if is_hint { steps - self.run.steps_left } else { 0 };
            // What follows a `Presume` may rely on it, so it must be known to hold.
            if truth.unwrap_or(reason != Reason::Presumption) {
                continue;
            }
            let mut calls: Vec<_> = self.run.calls.iter().rev().copied().collect();
            let at = at.or_else(|| (!calls.is_empty()).then(|| calls.remove(0)));
            let at = at.or(clause).expect("a claim has a place, or a caller that has");
            if reason == Reason::Presumption {
                return Err(Hindrance::Presumption { at, is_false: truth.is_some() }.into());
            }
            let values = self.explain(check, sight);
            let (clause, choices) = (clause.filter(|&it| it != at), self.run.choices());
            let fault = Fault { reason, at, clause, values, calls, choices };
            if self.run.faults.push_mut(fault).is_real() {
                return Err(Halt::Failed);
            }
        }
        Ok(())
    }

    pub(super) fn checks_hints(&self) -> bool {
        self.run.spent_on_hints <= self.steps_for_hints
    }

    fn decide(&mut self, check: &Check, sight: Sight) -> Flow<Option<bool>> {
        let (Claim { formula, reason, at, clause, .. }, steps) =
            (&check.claim, self.run.steps_left);
        let truth = if check.is_opaque { None } else { self.truth(*formula, sight, &[])? };
        let Some(site) = clause.or(*at) else { return Ok(truth) };
        let (decided, gap) = self.tallies.0.entry(site).or_default();
        if truth.is_some() {
            *decided += 1;
            return Ok(truth);
        }
        let has_value = |it| self.readers.contains_key(&it) || self.model.value_of(it).is_some();
        let ran_out = steps - self.run.steps_left > self.limits.steps / 2;
        let (terms, generics) = (&self.claims.terms, &self.parameters.generics);
        let obstacle = || Obstacle::find(terms, *formula, generics, ran_out, has_value);
        gap.get_or_insert_with(|| Gap { site, reason: *reason, times: 0, obstacle: obstacle() })
            .times += 1;
        Ok(None)
    }

    /// The values that the claim speaks of.
    fn explain(
        &mut self,
        Check { claim, written, .. }: &Check,
        sight: Sight,
    ) -> Vec<(String, String)> {
        if self.run.commentary.is_none() {
            return Vec::new();
        }
        let terms = &self.claims.terms;
        let stored =
            |term| symbols_in(terms, term).into_iter().filter(|it| self.readers.contains_key(it));
        let mentioned: Vec<_> = stored(*written).collect();
        let shown = claim.shown.iter().filter(|shown| match stored(shown.term).next() {
            Some(_) => stored(shown.term).any(|symbol| mentioned.contains(&symbol)),
            None => terms.mentions(*written, shown.term),
        });
        let claim = Claim { shown: shown.cloned().collect(), ..*claim };
        let Failure { values, .. } = self.examine(sight, |it| it.explain(&claim));
        values
    }

    /// The variables of a routine, as far as they have values.
    pub(super) fn describe_locals(
        &mut self,
        routine: &Routine<'a>,
        locals: &[Datum],
    ) -> Vec<(String, String)> {
        if self.run.commentary.is_none() {
            return Vec::new();
        }
        let now = self.state(routine, When::Now);
        let shown = self.claims.scene(&routine.subject, (now, now));
        let claim = Claim {
            formula: Term::FALSE,
            reason: Reason::NoRepetition,
            at: None,
            clause: None,
            shown,
        };
        self.examine(Sight::of(locals), |it| it.explain(&claim)).values
    }

    pub(super) fn check_requirements(
        &mut self,
        instance: InstanceId,
        facility: Option<ItemId>,
    ) -> Flow {
        if !self.watches(instance) || self.requirements_passed.contains(&(instance, facility)) {
            return Ok(());
        }
        let checks =
            self.checks_at(instance, Point::Requirements(facility), |this| match facility {
                Some(facility) => this.claims.of_facility(&this.instances, instance, facility),
                None => this.claims.of_facility_unit(&this.instances, instance),
            });
        self.check(&checks, Sight::default())?;
        self.requirements_passed.insert((instance, facility));
        Ok(())
    }

    pub(super) fn check_assertion(
        &mut self,
        frame: &Frame<'_, 'a>,
        clauses: &'a Assertion,
        reason: Reason,
        at: Option<Site>,
    ) -> Flow {
        let (routine, Some(past)) = (frame.routine, &frame.past) else { return Ok(()) };
        let checks = self.checks_at(routine.instance, Point::Assertion(clauses, at), |this| {
            let moments = (this.state(routine, When::Now), this.state(routine, When::Past));
            this.claims.of_assertion(&routine.subject, moments, clauses, reason, at)
        });
        self.check(&checks, Sight { past: Some(past), ..Sight::of(&frame.locals) })
    }

    /// Before a round, or else after the one that began at `start`.
    pub(super) fn check_round(
        &mut self,
        frame: &Frame<'_, 'a>,
        repeat: &Loop,
        start: Option<&Snapshot>,
    ) -> Flow {
        let (routine, Some(past)) = (frame.routine, &frame.past) else { return Ok(()) };
        let point = if start.is_some() { Point::AfterRound } else { Point::BeforeRound };
        let checks = self.checks_at(routine.instance, point(repeat.site), |this| {
            let moments = (this.state(routine, When::Now), this.state(routine, When::Past));
            match start.map(|_| this.state(routine, When::Round)) {
                Some(start) => this.claims.after_round(&routine.subject, moments, start, repeat),
                None => this.claims.before_round(&routine.subject, moments, repeat),
            }
        });
        self.check(&checks, Sight { now: &frame.locals, past: Some(past), round: start })
    }

    pub(super) fn check_call(
        &mut self,
        frame: &Frame<'_, 'a>,
        call: &'a Call,
        arguments: &[Datum],
    ) -> Flow {
        let (routine, Some(entry)) = (frame.routine, &frame.entry) else { return Ok(()) };
        let checks = self.checks_at(routine.instance, Point::Call(call), |this| {
            let shapes = this.slots(routine.instance, &resolvent_vcgen::Deed::Call(call.callee));
            let shapes: Vec<_> = shapes.into_iter().map(|slot| slot.shape).collect();
            let entry = this.state(routine, When::Past);
            this.with_memory(&shapes, When::Now, |claims, memory| {
                claims.of_call(&routine.subject, call, memory, entry, routine.group)
            })
        });
        self.check(&checks, Sight { past: Some(entry), ..Sight::of(arguments) })
    }
}
