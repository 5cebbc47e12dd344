//! Loops and recursion followed round by round, with no use of invariants or metrics.
//!
//! A run that needs more rounds is assumed away. So what is refuted here fails in a real run, and
//! what is proved after the first loop or recursive call holds only for the runs that are left.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use super::input::may_take_input;
use super::plan::Plan;
use crate::generator::Generator;
use crate::history::{Event, Turn};
use crate::translate::Store;
use crate::{Heading, Reason};

/// Nested loops and branching recursion multiply, so a procedure gets no more rounds in all.
pub(crate) const MOST_COPIES: u32 = 200;

#[derive(Debug, Default)]
pub struct Unrolled {
    pub rounds: u32,
    /// The loops and recursive calls at which runs were cut off.
    pub cuts: Vec<Site>,
    /// How many obligations come before the first of them.
    pub unaffected: usize,
    pub(crate) copies: u32,
    /// The recursive calls that are being followed, each as it was entered.
    entries: Vec<(Member, Store)>,
}

impl Unrolled {
    pub(crate) fn to(rounds: u32) -> Unrolled {
        Unrolled { rounds, ..Unrolled::default() }
    }
}

impl<'a> Generator<'a> {
    /// Notes a loop or a recursive call, and tells whether it may have a round after `done`.
    fn may_go_on(&mut self, site: Site, done: u32) -> bool {
        let unaffected = self.obligation_count();
        let unrolled = self.unrolled.as_mut().expect("it is unrolling");
        if unrolled.cuts.is_empty() {
            unrolled.unaffected = unaffected;
        }
        if !unrolled.cuts.contains(&site) {
            unrolled.cuts.push(site);
        }
        unrolled.copies += u32::from(done < unrolled.rounds);
        done < unrolled.rounds && (unrolled.copies <= MOST_COPIES || unrolled.rounds == 1)
    }

    /// `heads` are the states in which the rounds so far began.
    pub(super) fn unroll(&mut self, repeat: &'a Loop, heads: &[Store]) {
        let (done, site) = (heads.len() as u32, repeat.site);
        let (goes_on, head) = (self.may_go_on(site, done), self.path.store.clone());
        let steps = repeat.test.iter().chain(repeat.body.iter().flat_map(|it| &it.steps));
        if !may_take_input(self.program, self.id.unit, self.frame.locals, steps) {
            self.prove_new(&head, heads, site);
        }
        self.begin(Heading::While(site));
        self.steps(&repeat.test, site);
        let condition = self.temporary(repeat.condition);
        let negation = self.terms().not(condition);
        let end = |this: &mut Self| this.record(Event::Turn(site, Turn::AfterRounds(done)));
        if !goes_on {
            end(self);
            return self.assume(negation, Role::Given);
        }
        let round = self.arm(condition, |this| {
            this.record(Event::Turn(site, Turn::Round(done + 1)));
            this.block(&repeat.body);
            this.unroll(repeat, &[heads, &[head]].concat());
        });
        let arms = [round, self.arm(negation, end)];
        self.begin(Heading::End);
        self.record(Event::Merge { condition, arms: arms.each_ref().map(|arm| arm.history) });
        self.merge(condition, arms);
    }

    /// That `state` is none of the `earlier` ones.
    fn prove_new(&mut self, state: &Store, earlier: &[Store], at: Site) {
        let locals = (0..).zip(&state.locals).filter(|(_, value)| value.is_some());
        let locals = locals.map(|(index, _)| Root::Local(LocalId(index)));
        let roots: Vec<_> = locals.chain(state.shared.keys().map(|&it| Root::Shared(it))).collect();
        let mut claims = Vec::new();
        for old in earlier {
            let mut same = Vec::new();
            for &root in &roots {
                let [old, new] = [old, state].map(|it| self.logic.variable(root, it, None));
                same.extend((old != new).then(|| self.logic.equal(new, old)));
            }
            let same = self.terms().and(same);
            claims.push(self.terms().not(same));
        }
        // A repetition within a recursive call is the caller's too.
        let is_replaying = std::mem::take(&mut self.is_replaying);
        let claim = self.terms().and(claims);
        if claim != Term::TRUE {
            self.prove(claim, Reason::NoRepetition, at, None);
        }
        self.is_replaying = is_replaying;
    }

    /// Follows the code of a recursive call, and gives its parameters and result as they go out.
    /// Its own obligations are left out: whatever it is given, its procedure may be given too.
    pub(super) fn follow_call(
        &mut self,
        call: &Call,
        callee: &'a Procedure,
        plan: &Plan,
        (values, places): (&[Term], &[Option<Place>]),
    ) -> Vec<Option<Term>> {
        let mut entries = self.unrolled.as_ref().expect("it is unrolling").entries.clone();
        let (depth, entry) =
            (entries.len() as u32, self.path.store.with_locals(values.iter().copied()));
        let goes_on = self.may_go_on(call.site, depth.saturating_sub(1));
        if entries.is_empty() {
            let own = self.program.procedure(self.id).role.operation();
            entries.extend(own.map(|own| (own, self.frame.start.clone())));
        }
        self.demand(plan, values, places, call.site);
        let earlier = entries.iter().filter(|it| it.0 == call.callee).map(|it| it.1.clone());
        let steps = callee.body.iter().flat_map(|it| &it.steps);
        if !may_take_input(self.program, self.id.unit, &callee.locals, steps) {
            self.prove_new(&entry, &Vec::from_iter(earlier), call.site);
        }
        if !goes_on {
            self.assume(Term::FALSE, Role::Given);
            return self.invoke(plan, values, places, None, call.site);
        }
        self.record(Event::Turn(call.site, Turn::Recursion));
        entries.push((call.callee, entry.clone()));
        let swap_entries = |this: &mut Self, entries: &mut _| {
            std::mem::swap(&mut this.unrolled.as_mut().expect("it is unrolling").entries, entries)
        };
        swap_entries(self, &mut entries);
        let caller = (
            std::mem::take(&mut self.frame),
            std::mem::take(&mut self.path.store.locals),
            std::mem::replace(&mut self.is_replaying, true),
            self.path.history,
        );
        self.open_frame(callee);
        self.path.store.locals[..values.len()].copy_from_slice(&entry.locals);
        self.follow_body(callee, &entry);
        let outputs = self.path.store.locals[..plan.slots.len()].to_vec();
        (self.frame, self.path.store.locals, self.is_replaying, self.path.history) = caller;
        swap_entries(self, &mut entries);
        outputs
    }
}
