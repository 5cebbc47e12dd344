//! Loops: the invariant on entry, one round from any state that meets it, and the exit.

use resolvent_core::*;
use resolvent_logic::{Fact, Role, Term};

use super::places::{local, whole_variable};
use crate::generator::Generator;
use crate::history::{Event, Turn};
use crate::{Heading, Reason, Vacuity};

impl<'a> Generator<'a> {
    pub(super) fn repeat(&mut self, repeat: &'a Loop) {
        self.show_past(repeat);
        self.prove_invariant(repeat, Reason::InvariantOnEntry, repeat.site);
        let keeps_ownership = self.keeps_ownership(repeat);
        if keeps_ownership {
            self.prove_ownership_kept(repeat.site);
        }
        let (changing, unchanged) = self.frame_of(repeat);

        self.begin(Heading::While(repeat.site));
        self.advance();
        let on_entry = self.read_all(&changing);
        let lengths = self.kept_lengths(repeat, &changing);
        self.havoc_all(&changing);
        for (array, length) in lengths {
            let value = self.read(&array);
            let value = self.with_field(value, DYNAMIC_LENGTH as u32, length);
            self.write_new(&array, value);
        }
        for clause in &repeat.maintaining {
            let invariant = self.here(clause);
            self.assume(invariant, Role::Given);
        }
        if keeps_ownership {
            self.assume_ownership_kept();
        }
        if let Some(first) = repeat.maintaining.first() {
            self.probe(Vacuity::Invariant, first.site);
        }
        let metric = self.loop_metric(repeat);
        let (at_head, kept) = (self.read_all(&changing), self.read_all(&unchanged));
        self.record(Event::Turn(repeat.site, Turn::InLoop));
        self.steps(&repeat.test, repeat.site);
        let condition = self.temporary(repeat.condition);
        self.enter_loop(condition);

        self.arm(condition, |this| {
            if let Some(first) = repeat.body.first() {
                this.probe(Vacuity::Unreachable, first.site);
            }
            this.probe_first_round(&on_entry, &at_head, repeat.site);
            this.prove_not_negative(&metric, repeat.site);
            this.block(&repeat.body);
            this.prove_invariant(repeat, Reason::InvariantKept, repeat.end);
            if keeps_ownership {
                this.prove_ownership_kept(repeat.end);
            }
            let after = this.loop_metric(repeat).values;
            this.prove_falls(&metric, &after, repeat.end);
            for (place, &before) in unchanged.iter().zip(&kept) {
                let after = this.read(place);
                let same = this.logic.equal(after, before);
                let clause = repeat.changing.as_ref().map(|listed| listed.1);
                this.prove(same, Reason::Unchanged(this.place_name(place)), repeat.end, clause);
            }
        });
        self.begin(Heading::End);
        self.record(Event::Turn(repeat.site, Turn::AfterLoop));
        let done = self.terms().not(condition);
        self.assume(done, Role::Given);
    }

    fn read_all(&mut self, places: &[Place]) -> Vec<Term> {
        places.iter().map(|place| self.read(place)).collect()
    }

    /// Asks whether the test, which has just held, can do so with the values that the loop began with.
    fn probe_first_round(&mut self, on_entry: &[Term], at_head: &[Term], at: Site) {
        self.aside(|this| {
            for (&old, &new) in on_entry.iter().zip(at_head) {
                let formula = this.logic.equal(new, old);
                this.assume_unlisted(Fact { formula, role: Role::Given });
            }
            this.probe(Vacuity::NeverEntered, at);
        });
    }

    /// Shows what the loop's clauses mean by `#x`, where that is not how the procedure began.
    fn show_past(&mut self, repeat: &Loop) {
        for index in 0..self.frame.past.locals.len() {
            let root = local(index);
            let old = Math::Variable(root, Moment::Old);
            let mut clauses = repeat.maintaining.iter().chain(&repeat.decreasing);
            if let Some(value) = self.frame.past.locals[index]
                && Some(value) != self.frame.start.locals[index]
                && clauses.any(|clause| clause.math.any(|part| *part == old))
            {
                let name = format!("in the loop, #{}", self.root_name(root));
                self.show(name, self.root_type(root), value);
            }
        }
    }

    fn prove_invariant(&mut self, repeat: &Loop, reason: Reason, at: Site) {
        for clause in &repeat.maintaining {
            let invariant = self.here(clause);
            self.prove(invariant, reason, at, Some(clause.site));
        }
    }

    /// The dynamic arrays of which a round writes only entries, with their lengths.
    fn kept_lengths(&mut self, repeat: &Loop, changing: &[Place]) -> Vec<(Place, Term)> {
        let written = self.written_by_round(repeat);
        let mut lengths = Vec::new();
        for place in changing {
            if self.root_type(place.root).is_some()
                && self.program.dynamic_entry(self.type_of(place)).is_some()
                && !written.iter().any(|written| covers(written, place))
            {
                lengths.push((place.clone(), self.dynamic_length(place)));
            }
        }
        lengths
    }

    fn written_by_round(&self, repeat: &Loop) -> Vec<Place> {
        let (mut written, mut inner) = (Vec::new(), Vec::new());
        let mut visit = |step: &Step| {
            if let Step::Initialize(local) = step {
                inner.push(Root::Local(*local));
            }
            self.writes(step, &mut written)
        };
        repeat.test.iter().for_each(|step| step.walk(&mut visit));
        walk_block(&repeat.body, &mut visit);
        // The body's own variables do not outlive a round.
        written.retain(|place| !inner.contains(&place.root));
        written
    }

    /// Of what a round can write: what may change, and what `changing` claims that it puts back.
    pub fn frame_of(&self, repeat: &Loop) -> (Vec<Place>, Vec<Place>) {
        let written = self.written_by_round(repeat);
        let mut places: Vec<Place> = Vec::new();
        for mut place in written.into_iter().filter(|place| !self.is_temporary(place.root)) {
            let fields =
                place.path.iter().take_while(|it| matches!(it, Selector::Field(_))).count();
            place.path.truncate(fields);
            if !places.iter().any(|known| covers(known, &place)) {
                places.retain(|known| !covers(&place, known));
                places.push(place);
            }
        }
        let Some((listed, _)) = &repeat.changing else { return (places, Vec::new()) };
        let (mut changing, mut unchanged) = (Vec::new(), Vec::new());
        while let Some(place) = places.pop() {
            if listed.iter().any(|listed| covers(listed, &place)) {
                changing.insert(0, place);
            } else if listed.iter().any(|listed| covers(&place, listed))
                && let Type::Record(record) = self.program.structure(self.type_of(&place))
            {
                let field = |index| Place {
                    root: place.root,
                    path: [&place.path[..], &[Selector::Field(index)]].concat(),
                };
                places.extend((0..record.fields.len() as u32).map(field));
            } else {
                unchanged.insert(0, place);
            }
        }
        (changing, unchanged)
    }

    /// Adds every place to which following `step` can give a new value.
    pub fn writes(&self, step: &Step, written: &mut Vec<Place>) {
        let state = match step {
            Step::Initialize(local) | Step::Finalize(local, _) => {
                self.program.lifetime_effects(&self.frame.locals[local.index()].ty)
            }
            Step::Assign(place, ..) => {
                written.push(place.clone());
                self.program.lifetime_effects(self.type_of(place))
            }
            Step::Swap(..) | Step::Obscure(_) | Step::Revise(_) => {
                return written.extend(step.places().cloned());
            }
            Step::Call(call) => {
                let plan = self.plan(call.callee);
                for (argument, slot) in call.arguments.iter().zip(&plan.slots) {
                    if let (Argument::Place(place), true) = (argument, slot.is_written()) {
                        written.push(place.clone());
                    }
                }
                [self.listed_state(&plan), plan.hidden].concat()
            }
            Step::Literal(..) | Step::Copy(..) | Step::CheckIndex(..) | Step::CheckApart(..) => {
                return;
            }
            Step::Auxiliary(_) | Step::Decide(..) => return,
            Step::If(_) | Step::ShortCircuit { .. } | Step::While(_) => return,
            Step::Confirm(_) | Step::Presume(_) | Step::Remember | Step::Forget => return,
        };
        written.extend(state.into_iter().map(whole_variable));
    }
}

fn covers(outer: &Place, inner: &Place) -> bool {
    outer.root == inner.root && inner.path.starts_with(&outer.path)
}
