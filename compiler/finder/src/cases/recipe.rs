//! Values as the way to make them, which can be run again and made simpler.

use std::collections::BTreeMap;
use std::rc::Rc;

use resolvent_core::{InstanceId, Member};
use resolvent_logic::Value;

use super::Bench;
use crate::machine::{Cells, Datum, Flow, Halt, Shape, Sight};

/// How to make a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    Value(Value),
    Record(Vec<Recipe>),
    /// Entries outside the bounds are left out. A dynamic array has just the written ones, in order.
    Array {
        blank: Box<Recipe>,
        written: BTreeMap<i64, Recipe>,
    },
    /// A new variable, after these calls.
    Built(Vec<Move>),
}

/// A call, which is left out if it would not meet what the operation requires.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    pub view: InstanceId,
    pub callee: Member,
    /// `None` for the variable that is being built.
    pub arguments: Vec<Option<Recipe>>,
}

impl Bench<'_> {
    /// An endless array keeps the entries of `old` that the recipe does not name.
    pub(super) fn make_over(
        &mut self,
        mut old: Datum,
        shape: &Shape,
        recipe: &Recipe,
    ) -> Flow<Datum> {
        let (Shape::Endless(entry), Recipe::Array { written, .. }) = (shape, recipe) else {
            return self.make(shape, recipe);
        };
        for (&index, recipe) in written {
            let part = old.part_mut(index);
            *part = self.make_over(std::mem::take(part), entry, recipe)?;
        }
        Ok(old)
    }

    pub(super) fn make(&mut self, shape: &Shape, recipe: &Recipe) -> Flow<Datum> {
        self.machine.spend(1)?;
        match (shape, recipe) {
            (_, Recipe::Built(moves)) => {
                let mut value = self.machine.initialize(shape)?;
                for step in moves {
                    value = self.make_move(step, Some(&value))?.unwrap_or(value);
                }
                Ok(value)
            }
            // Nothing here could tell whether it owns what another value does.
            (Shape::Represented { representation, .. }, _)
                if self.machine.program.representation(*representation).owns.is_some() =>
            {
                Err(Halt::Rejected)
            }
            (Shape::Represented { inner, .. }, _) => {
                self.has_forged = true;
                self.make(inner, recipe)
            }
            (Shape::Model { sort, guard, .. }, Recipe::Value(value)) => {
                let value = [self.machine.universe().fitted(*sort, value).ok_or(Halt::Rejected)?];
                let is_of_type =
                    self.machine.truth(*guard, Sight::default(), &value)? == Some(true);
                let [value] = value;
                is_of_type.then_some(Datum::Value(value)).ok_or(Halt::Rejected)
            }
            (_, Recipe::Value(value)) => Ok(Datum::Value(value.clone())),
            (Shape::Record(shapes), Recipe::Record(fields)) => {
                let fields = shapes.iter().zip(fields).map(|((_, shape), it)| self.make(shape, it));
                Ok(Datum::Record(Rc::new(fields.collect::<Flow<_>>()?)))
            }
            (Shape::Dynamic(entry), Recipe::Array { written, .. }) => Ok(Datum::list(
                written.values().map(|it| self.make(entry, it)).collect::<Flow<_>>()?,
            )),
            (Shape::Array { bounds, entry }, Recipe::Array { blank, written }) => {
                let ((lower, upper), effects) =
                    (self.machine.bounds(*bounds)?, self.machine.run.effects);
                let mut cells = Cells {
                    lower,
                    upper,
                    blank: self.make(entry, blank)?,
                    written: BTreeMap::new(),
                };
                // One entry serves for all the blank ones, unless making it has an effect.
                let indexes: Box<dyn Iterator<Item = i64>> =
                    match self.machine.run.effects == effects {
                        true => Box::new(written.range(lower..=upper).map(|it| *it.0)),
                        false => Box::new((lower..=upper).skip(1)),
                    };
                for index in indexes {
                    cells
                        .written
                        .insert(index, self.make(entry, written.get(&index).unwrap_or(blank))?);
                }
                Ok(Datum::Array(cells.into()))
            }
            _ => unreachable!("a recipe fits its shape"),
        }
    }

    /// Gives the new value of the variable that is being built, if the call is made and has one.
    pub(super) fn make_move(&mut self, step: &Move, built: Option<&Datum>) -> Flow<Option<Datum>> {
        let (slots, mut arguments) = (self.slots(step.view, step.callee), Vec::new());
        for (slot, recipe) in slots.iter().zip(&step.arguments) {
            arguments.push(match (recipe, built) {
                (Some(recipe), _) => self.make(&slot.shape, recipe)?,
                (None, built) => built.expect("a variable is being built").clone(),
            });
        }
        let mut locals = match self.machine.offer(step.view, step.callee, arguments) {
            Err(Halt::Rejected) => return Ok(None),
            ending => ending?,
        };
        let position =
            step.arguments.iter().position(Option::is_none).unwrap_or(step.arguments.len());
        Ok(built.map(|_| locals.swap_remove(position)))
    }
}

impl From<&Datum> for Recipe {
    fn from(datum: &Datum) -> Recipe {
        match datum {
            Datum::Empty => Recipe::Built(Vec::new()),
            Datum::Value(value) => Recipe::Value(value.clone()),
            Datum::Record(fields) => Recipe::Record(fields.iter().map(Recipe::from).collect()),
            Datum::Array(cells) => Recipe::Array {
                blank: Box::new((&cells.blank).into()),
                written: cells.written.iter().map(|(&index, it)| (index, it.into())).collect(),
            },
        }
    }
}
