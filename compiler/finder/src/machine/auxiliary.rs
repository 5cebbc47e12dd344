//! Auxiliary code is run too, so that the conventions which speak of its variables can be checked.
//! What the evaluator cannot work out is forgotten, and claims about it are then left undecided.

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Term, Value};
use resolvent_vcgen::Reason;

use super::steps::Frame;
use super::{Check, Datum, Flow, Halt, Hindrance, Machine, Shape, Sight, When};

/// The value that a step of auxiliary code works out, and what must be true of it.
pub(super) type Formula = (Term, Rc<[Check]>);

impl<'a> Machine<'a> {
    pub(super) fn auxiliary(&mut self, frame: &mut Frame<'_, 'a>, block: &'a Block) -> Flow {
        match self.block(frame, block) {
            Err(Halt::Hindered(Hindrance::Undecided)) => {}
            ending => return ending,
        }
        walk_block(block, &mut |step| {
            if let Step::Revise(revision) = step {
                let shape = self.shape_at(frame, &revision.whole);
                forget(&shape, self.place(frame, &revision.whole));
            }
        });
        Ok(())
    }

    /// A `Decide` or a `Revise`.
    pub(super) fn work_out(&mut self, frame: &mut Frame<'_, 'a>, step: &'a Step, at: Site) -> Flow {
        let (routine, key) = (frame.routine, (frame.routine.instance, &raw const *step));
        if !self.formulas.contains_key(&key) {
            let moments = (self.state(routine, When::Now), self.state(routine, When::Past));
            let (value, claims) = match step {
                Step::Revise(revision) => {
                    let (value, claim) =
                        self.claims.of_revision(&routine.subject, moments, revision, at);
                    (value, Vec::from_iter(routine.is_watched.then_some(claim)))
                }
                Step::Decide(_, clause) => {
                    let clauses = std::slice::from_ref(clause);
                    let claims = self.claims.of_assertion(
                        &routine.subject,
                        moments,
                        clauses,
                        Reason::Confirm,
                        None,
                    );
                    (claims[0].formula, Vec::new())
                }
                _ => unreachable!("no other step has a formula"),
            };
            let checks = self.checks_for(claims);
            self.formulas.insert(key, (value, checks));
        }
        let (term, checks) = self.formulas[&key].clone();
        let sight = Sight { past: frame.past.as_deref(), ..Sight::of(&frame.locals) };
        self.check(&checks, sight)?;
        let value: Value = self.evaluate(term, sight, &[])?.ok_or(Hindrance::Undecided)?;
        match step {
            Step::Revise(revision) => {
                let whole = &revision.whole;
                let shape = self.shape_at(frame, whole);
                *self.place(frame, whole) =
                    self.datum_for(&shape, &value).ok_or(Hindrance::Undecided)?;
            }
            Step::Decide(local, _) => frame.locals[local.index()] = Datum::Value(value),
            _ => {}
        }
        Ok(())
    }

    fn shape_at(&mut self, frame: &Frame, place: &Place) -> Rc<Shape> {
        let routine = frame.routine;
        self.shape(routine.instance, self.program.place_type(&routine.procedure.locals, place))
    }
}

fn forget(shape: &Shape, datum: &mut Datum) {
    match (shape, &mut *datum) {
        (Shape::Model { ty: MathType::Program(Type::Auxiliary(_)), .. }, _) => {
            *datum = Datum::Empty
        }
        (Shape::Represented { ty: Type::Represented(_), inner, .. }, _) => forget(inner, datum),
        (Shape::Record(shapes), Datum::Record(fields)) => {
            shapes.iter().zip(Rc::make_mut(fields)).for_each(|((_, shape), it)| forget(shape, it))
        }
        (Shape::Array { entry, .. } | Shape::Dynamic(entry), Datum::Array(cells)) => {
            let cells = Rc::make_mut(cells);
            cells.written.values_mut().chain([&mut cells.blank]).for_each(|it| forget(entry, it))
        }
        _ => {}
    }
}
