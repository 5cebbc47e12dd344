//! The claims within a procedure: assertions, loops and calls.

use resolvent_core::*;
use resolvent_logic::Term;

use super::{Claim, Claims, Memory, State, Subject};
use crate::execute::termination::recursive_callee;
use crate::generator::Generator;
use crate::translate::{Store, View};
use crate::{Reason, Shown, metric};

/// The present state, and the one that `#` means.
pub type Moments<'s> = (&'s State, &'s State);

impl<'a> Claims<'a> {
    /// The claims of a `Confirm`, a `Presume` or an invariant. Without `at`, each is at its clause.
    pub fn of_assertion(
        &mut self,
        subject: &Subject<'a>,
        (now, past): Moments,
        clauses: &[Clause],
        reason: Reason,
        at: Option<Site>,
    ) -> Vec<Claim> {
        self.about(subject, |this| {
            let (past, now) = (this.earlier(subject, past, now), this.filled(now));
            let (view, shown) = (View::new(None, &now, &past), this.scene(&now, &past));
            let each = clauses.iter().flat_map(|clause| {
                this.claims([clause], view, reason, at.or(Some(clause.site)), &shown)
            });
            each.collect()
        })
    }

    /// The new value of the whole that an auxiliary assignment changes, and that it is of its type.
    pub fn of_revision(
        &mut self,
        subject: &Subject<'a>,
        (now, past): Moments,
        revision: &Revision,
        at: Site,
    ) -> (Term, Claim) {
        self.about(subject, |this| {
            (this.frame.past, this.path.store) =
                (this.earlier(subject, past, now), this.filled(now));
            let (value, is_in_type, reason) = this.revised(revision);
            (value, Claim::new(is_in_type, reason, Some(at), None, &[]))
        })
    }

    pub fn before_round(
        &mut self,
        subject: &Subject<'a>,
        (now, past): Moments,
        repeat: &Loop,
    ) -> Vec<Claim> {
        self.about(subject, |this| {
            let (past, now) = (this.earlier(subject, past, now), this.filled(now));
            let metric = this.logic.clauses(&repeat.decreasing, View::new(None, &now, &past));
            let shown = this.scene(&now, &past);
            this.not_negative(&repeat.decreasing, &metric, repeat.site, &shown)
        })
    }

    /// Apart from the invariant: that the metric has fallen since `start`, and `changing` is right.
    pub fn after_round(
        &mut self,
        subject: &Subject<'a>,
        (now, past): Moments,
        start: &State,
        repeat: &Loop,
    ) -> Vec<Claim> {
        self.about(subject, |this| {
            let (past, start) =
                (this.earlier(subject, past, now), this.earlier(subject, start, now));
            let (now, at) = (this.filled(now), repeat.end);
            let [before, after] = [&start, &now]
                .map(|store| this.logic.clauses(&repeat.decreasing, View::new(None, store, &past)));
            let moments = [("before the round", &before[..]), ("after the round", &after)];
            let mut claims = Vec::from_iter(this.falls(&repeat.decreasing, moments, at));
            for place in this.frame_of(repeat).1 {
                let (name, listed) = (this.place_name(&place), repeat.changing.as_ref());
                let [old, new] = [&start, &now].map(|store| this.value_in(store, &place));
                let ty = this.root_type(place.root).map(|_| this.type_of(&place));
                let mut shown = this.parts_shown(format!("before the round, {name}"), ty, old);
                shown.extend(this.parts_shown(format!("after the round, {name}"), ty, new));
                let (same, clause) = (this.logic.equal(new, old), listed.map(|listed| listed.1));
                claims.push(Claim::new(same, Reason::Unchanged(name), Some(at), clause, &shown));
            }
            claims
        })
    }

    /// That what a call hands over meets its conventions, and that the metric falls if the callee
    /// is in `group`. The locals of `arguments` are the call's. The callee claims its `requires`.
    pub fn of_call(
        &mut self,
        subject: &Subject<'a>,
        call: &Call,
        arguments: &mut dyn Memory<'a>,
        entry: &State,
        group: &[ItemId],
    ) -> Vec<Claim> {
        let (program, recursive) = (self.program, recursive_callee(self.program, group, call));
        let plan = self.about(subject, |this| this.plan(call.callee));
        let slots = &plan.slots[..call.arguments.len()];
        let hands_over =
            plan.is_sealed && slots.iter().any(|slot| program.holds_own_type(&slot.ty));
        if recursive.is_none() && !hands_over && !plan.is_exported {
            return Vec::new();
        }
        let types = slots.iter().map(|slot| &slot.ty);
        let State(given) = self.state_of(arguments, subject.instance, types);
        self.about(subject, |this| {
            let (at, mut claims) = (Some(call.site), Vec::new());
            let mut shown = this.constants_shown(None);
            shown.extend(this.variables_shown("", &given.with_locals([])));
            if plan.is_exported {
                let (clauses, view) = (&this.own_clauses().convention, View::at(&given));
                claims.extend(this.claims(clauses, view, Reason::SharedConvention, at, &shown));
            }
            let values = slots.iter().zip(&call.arguments).zip(given.locals.iter().flatten());
            for ((slot, argument), &value) in values.filter(|_| hands_over) {
                let name = match argument {
                    Argument::Place(place) => this.place_name(place),
                    Argument::Value(_) => slot.name,
                };
                let mut shown = shown.clone();
                shown.extend(this.parts_shown(name.to_string(), Some(&slot.ty), value));
                for (formula, clause) in this.logic.conventions(&slot.ty, value, &given) {
                    let reason = Reason::Convention(name);
                    claims.push(Claim::new(formula, reason, at, Some(clause), &shown));
                }
            }
            if let Some(callee) = recursive {
                let (own, entry) = (&subject.procedure.decreasing, this.filled(entry));
                let before = this.logic.clauses(own, View::at(&entry));
                let after = this.logic.clauses(&callee.decreasing, View::at(&given));
                let shown = this.variables_shown("#", &entry);
                claims.extend(this.not_negative(own, &before, call.site, &shown));
                let moments = [("on entry", &before[..]), ("at the call", &after)];
                claims.extend(this.falls(own, moments, call.site));
            }
            claims
        })
    }
}

impl Generator<'_> {
    fn not_negative(
        &mut self,
        clauses: &[Clause],
        metric: &[Term],
        at: Site,
        shown: &[Shown],
    ) -> Vec<Claim> {
        let claims = clauses.iter().zip(metric).map(|(clause, &term)| {
            let formula = metric::is_not_negative(self.terms(), term);
            let shown = [shown, &[Shown::new("the metric", term)]].concat();
            Claim::new(formula, Reason::MetricNotNegative, Some(at), Some(clause.site), &shown)
        });
        claims.collect()
    }

    /// That the metric is lower at the second of two moments, each of which has a description.
    fn falls(&mut self, clauses: &[Clause], at: [(&str, &[Term]); 2], site: Site) -> Option<Claim> {
        let clause = clauses.first()?.site;
        let mut shown = Vec::new();
        for (when, metric) in at {
            shown.extend((1..).zip(metric).map(|(number, &term)| {
                let name = match metric {
                    [_] => format!("{when}, the metric"),
                    _ => format!("{when}, part {number} of the metric"),
                };
                Shown::new(name, term)
            }));
        }
        let formula = metric::falls(self.terms(), at[0].1, at[1].1);
        Some(Claim::new(formula, Reason::MetricFalls, Some(site), Some(clause), &shown))
    }

    /// A variable, or a field of one.
    fn value_in(&mut self, store: &Store, place: &Place) -> Term {
        let whole = self.logic.variable(place.root, store, None);
        place.path.iter().fold(whole, |value, &selector| self.select(value, selector))
    }
}
