//! The steps of a procedure.

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::Value;
use resolvent_vcgen::Reason;

use super::{Datum, Flow, Hindrance, Machine, Routine, Shape, Snapshot};
use crate::values::{self, as_word};

/// Where contracts are not checked, a loop's state is looked at only once in this many rounds.
const LONG_STRIDE: u64 = 1024;

/// The earlier states are kept only for a routine that is watched.
pub(super) struct Frame<'r, 'a> {
    pub routine: &'r Routine<'a>,
    pub locals: Vec<Datum>,
    pub entry: Option<Rc<Snapshot>>,
    /// The entry, with the values that the variables start with.
    pub start: Option<Rc<Snapshot>>,
    /// What `#` means.
    pub past: Option<Rc<Snapshot>>,
}

impl<'a> Machine<'a> {
    pub(super) fn body(&mut self, frame: &mut Frame<'_, 'a>) -> Flow {
        // The first statement only initializes variables.
        let (first, rest) = frame.routine.procedure.body.split_first().expect("a body has an end");
        self.steps(frame, &first.steps, first.site)?;
        if let Some(entry) = &frame.entry {
            let locals = frame.locals[..frame.routine.named].to_vec();
            frame.start = Some(Snapshot { locals, shared: entry.shared.clone(), ..**entry }.into());
            frame.past = frame.start.clone();
        }
        self.block(frame, rest)
    }

    pub(super) fn block(&mut self, frame: &mut Frame<'_, 'a>, block: &'a [Statement]) -> Flow {
        let past = frame.past.clone();
        if frame.routine.is_watched && frame.routine.instance == self.root {
            self.reached.extend(block.first().map(|first| first.site));
        }
        block.iter().try_for_each(|it| self.steps(frame, &it.steps, it.site))?;
        frame.past = past;
        Ok(())
    }

    fn steps(&mut self, frame: &mut Frame<'_, 'a>, steps: &'a [Step], at: Site) -> Flow {
        self.spend(steps.len() as u64)?;
        steps.iter().try_for_each(|step| self.step(frame, step, at))
    }

    fn step(&mut self, frame: &mut Frame<'_, 'a>, step: &'a Step, at: Site) -> Flow {
        let routine = frame.routine;
        match step {
            Step::Initialize(local) => {
                frame.locals[local.index()] = match &*routine.shapes[local.index()] {
                    shape @ Shape::Scalar(_) => self.initialize(shape)?,
                    shape => self.at_site(at, |it| it.initialize(shape))?,
                }
            }
            // The value stays, since the claims at the end may speak of an `evaluates` parameter.
            Step::Finalize(local, site) => self.finalize_place(frame, &(*local).into(), *site)?,
            Step::Literal(local, literal) => {
                frame.locals[local.index()] = Datum::Value(values::literal(literal))
            }
            Step::Copy(local, Place { root: Root::Constant(constant), .. }) => {
                let value = self.parameter_value(routine.instance, constant.item);
                let value = value.ok_or(Hindrance::NoAnswer(constant.item.name))?;
                frame.locals[local.index()] = Datum::Value(value);
            }
            Step::Copy(local, place) => {
                frame.locals[local.index()] = self.peek(frame, place).clone()
            }
            Step::Assign(place, local, site) => {
                self.finalize_place(frame, place, *site)?;
                let value = std::mem::take(&mut frame.locals[local.index()]);
                *self.place(frame, place) = value;
            }
            Step::Swap(left, right) => {
                let first = self.peek(frame, left).clone();
                let second = std::mem::replace(self.place(frame, right), first);
                *self.place(frame, left) = second;
            }
            Step::CheckIndex(array, index, site) => {
                self.check_index(frame, array, *index, *site)?
            }
            Step::CheckApart(pairs, site) => {
                let held = |local: &LocalId| &frame.locals[local.index()];
                if pairs.iter().all(|(first, second)| held(first) == held(second)) {
                    return self.fail(Reason::Overlap, *site, Vec::new());
                }
            }
            Step::Call(call) => self.call(frame, call)?,
            Step::If(Branch { condition, then, otherwise, .. }) => {
                let holds = frame.locals[condition.index()].is_true();
                self.block(frame, if holds { then } else { otherwise })?
            }
            Step::ShortCircuit { result, decided_by, steps, right } => {
                if frame.locals[result.index()].is_true() != *decided_by {
                    self.steps(frame, steps, at)?;
                    frame.locals.swap(result.index(), right.index());
                }
            }
            Step::While(repeat) => self.repeat(frame, repeat)?,
            Step::Confirm(clauses) => {
                self.check_assertion(frame, clauses, Reason::Confirm, None)?
            }
            Step::Presume(clauses) => {
                self.check_assertion(frame, clauses, Reason::Presumption, None)?
            }
            Step::Remember => frame.past = self.remember(frame),
            Step::Forget => frame.past = frame.start.clone(),
            Step::Auxiliary(block) => self.auxiliary(frame, block)?,
            Step::Decide(..) | Step::Revise(_) => self.work_out(frame, step, at)?,
            Step::Obscure(_) => {}
        }
        Ok(())
    }

    fn remember(&self, frame: &Frame) -> Option<Rc<Snapshot>> {
        let Routine { is_watched, named, .. } = *frame.routine;
        is_watched.then(|| self.run.snapshot(&frame.locals[..named]).into())
    }

    /// A state that repeats is found by comparing each with the last one whose number was a power
    /// of two (Brent's method).
    fn repeat(&mut self, frame: &mut Frame<'_, 'a>, repeat: &'a Loop) -> Flow {
        let Loop { maintaining, site, end, .. } = repeat;
        let stride = if self.checks_contracts { 1 } else { LONG_STRIDE };
        let (mut round, mut marked) = (0u64, None);
        self.check_assertion(frame, maintaining, Reason::InvariantOnEntry, Some(*site))?;
        loop {
            round += 1;
            if round.is_multiple_of(stride) {
                let now = self.run.snapshot(&frame.locals[..frame.routine.named]);
                if marked.as_ref().is_some_and(|marked| now.repeats(marked)) {
                    let values = self.describe_locals(frame.routine, &frame.locals);
                    return self.fail(Reason::NoRepetition, *site, values);
                }
                if round.is_power_of_two() {
                    marked = Some(now);
                }
            }
            self.spend(1)?;
            self.tick()?;
            self.sample(frame, *site, round);
            self.steps(frame, &repeat.test, *site)?;
            if !frame.locals[repeat.condition.index()].is_true() {
                return Ok(());
            }
            self.check_round(frame, repeat, None)?;
            let start = self.checks_hints().then(|| self.remember(frame)).flatten();
            self.block(frame, &repeat.body)?;
            self.check_assertion(frame, maintaining, Reason::InvariantKept, Some(*end))?;
            if let Some(start) = &start {
                self.check_round(frame, repeat, Some(start))?;
            }
        }
    }

    fn check_index(&mut self, frame: &Frame, array: &Place, index: LocalId, site: Site) -> Flow {
        let index = frame.locals[index.index()].value().expect("an index is an integer");
        let Datum::Array(cells) = self.peek(frame, array) else { unreachable!("it has entries") };
        if as_word(index).is_some_and(|index| (cells.lower..=cells.upper).contains(&index)) {
            return Ok(());
        }
        let bounds = format!("{}..{}", cells.lower, cells.upper);
        let index = values::show_scalar(&self.claims.terms, Scalar::Integer, index);
        self.fail(
            Reason::Index,
            site,
            vec![("the index".into(), index), ("the bounds".into(), bounds)],
        )
    }

    fn finalize_place(&mut self, frame: &Frame, place: &Place, site: Site) -> Flow {
        let routine = frame.routine;
        let shape = match place.root {
            Root::Local(local) if place.path.is_empty() => routine.shapes[local.index()].clone(),
            _ => match self.program.place_type(&routine.procedure.locals, place) {
                Type::Scalar(_) => return Ok(()),
                ty => self.shape(routine.instance, ty),
            },
        };
        if matches!(*shape, Shape::Scalar(scalar) if scalar != Scalar::Stream) {
            return Ok(());
        }
        let value = self.peek(frame, place).clone();
        self.at_site(site, |it| it.finalize(&shape, value))
    }

    fn shared_position(&self, frame: &Frame, variable: Member) -> usize {
        let position = self.variables.get_index_of(&(frame.routine.instance, variable));
        position.expect("code names only its own unit's variables")
    }

    pub(super) fn peek<'d>(&'d self, frame: &'d Frame, place: &Place) -> &'d Datum {
        let whole = match place.root {
            Root::Local(local) => &frame.locals[local.index()],
            Root::Shared(variable) => {
                self.run.has_looked.set(true);
                &self.run.shared[self.shared_position(frame, variable)]
            }
            Root::Constant(_) => unreachable!("a constant is only ever copied"),
        };
        place.path.iter().fold(whole, |whole, &selector| {
            whole.part(number(&frame.locals, selector)).expect("a selector fits its value")
        })
    }

    pub(super) fn place<'d>(&'d mut self, frame: &'d mut Frame, place: &Place) -> &'d mut Datum {
        let path: Vec<_> = place.path.iter().map(|&it| number(&frame.locals, it)).collect();
        let whole = match place.root {
            Root::Local(local) => &mut frame.locals[local.index()],
            Root::Shared(variable) => {
                let position = self.shared_position(frame, variable);
                self.run.effects += 1;
                &mut Rc::make_mut(&mut self.run.shared)[position]
            }
            Root::Constant(_) => unreachable!("a constant is only ever copied"),
        };
        let steps_left = &mut self.run.steps_left;
        path.into_iter().fold(whole, |whole, number| {
            *steps_left = steps_left.saturating_sub(whole.cost_of_writing());
            whole.part_mut(number)
        })
    }
}

fn number(locals: &[Datum], selector: Selector) -> i64 {
    match selector {
        Selector::Field(field) => field.into(),
        Selector::Index(index) => {
            let index: Option<&Value> = locals[index.index()].value();
            index.and_then(as_word).expect("an index has been checked")
        }
    }
}
