//! Random cases, and small changes to ones that have been admitted.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Sort, Term, Value};

use super::{Bench, Case, Move, Recipe};
use crate::dice::Dice;
use crate::machine::{Setting, Shape, Sight};
use crate::values::as_word;

/// An array with no more entries than this may get a value of its own in each.
const SHORT_ARRAY: i64 = 24;
/// One with no more than this may get entries that all differ.
const LONGEST_RAMP: i64 = 1024;
/// The arguments of a call that builds a value are built in turn, down to this depth.
const DEEPEST_MOVE: u8 = 2;

/// Entries that all differ: the indexes in some order, or numbers that rise or fall.
fn ramp(lower: i64, upper: i64, dice: &mut Dice) -> Recipe {
    let mut numbers: Vec<_> = (lower..=upper).collect();
    match dice.rng.u8(..5) {
        0 => dice.rng.shuffle(&mut numbers),
        1 => numbers.reverse(),
        2 => {}
        _ => {
            let rise = |last: &i64| Some(last + dice.rng.i64(1..=3));
            numbers = std::iter::successors(Some(-3), rise).take(numbers.len()).collect()
        }
    }
    let entry = |number: i64| Recipe::Value(Value::Integer(number.into()));
    Recipe::Array {
        blank: entry(0).into(),
        written: (lower..=upper).zip(numbers.into_iter().map(entry)).collect(),
    }
}

impl Bench<'_> {
    pub fn random_case(&mut self, setting: Rc<Setting>, dice: &mut Dice) -> Case {
        self.machine.adopt(&setting);
        let (mut state, mut prelude) = (Vec::new(), Vec::new());
        if !self.variables.is_empty() && (self.changers.is_empty() || dice.one_in(3)) {
            for (position, _) in self.variables.clone() {
                let shape = self.machine.variables[position].clone();
                state.extend(self.recipe(&shape, 0, dice).map(|recipe| (position, recipe)));
            }
        } else if !self.changers.is_empty() {
            prelude.extend((0..2 * dice.length()).filter_map(|_| self.random_change(dice)));
        }
        let arguments =
            self.argument_shapes().into_iter().map(|it| self.recipe_or_new(&it, 0, dice));
        let arguments = arguments.collect();
        Case { setting, state, prelude, arguments, reads: Vec::new(), seed: dice.rng.u64(..) }
    }

    fn random_change(&mut self, dice: &mut Dice) -> Option<Move> {
        let (view, callee) = *dice.pick(&self.changers)?;
        Some(self.random_move(view, callee, None, 1, dice))
    }

    fn recipe_or_new(&mut self, shape: &Shape, depth: u8, dice: &mut Dice) -> Recipe {
        self.recipe(shape, depth, dice).unwrap_or(Recipe::Built(Vec::new()))
    }

    /// `depth` counts the calls that the value is an argument of. It gives nothing for a model of
    /// which it has hit on no value.
    fn recipe(&mut self, shape: &Shape, depth: u8, dice: &mut Dice) -> Option<Recipe> {
        Some(match shape {
            Shape::Scalar(scalar) => Recipe::Value(dice.scalar(*scalar)),
            Shape::Model { ty, sort, guard, .. } => match self.model_value(ty, *sort, *guard, dice)
            {
                Some(value) if !dice.one_in(8) => Recipe::Value(value),
                value => self.built(shape, depth, dice).or(value.map(Recipe::Value))?,
            },
            Shape::Record(fields) => Recipe::Record(
                fields.iter().map(|(_, it)| self.recipe_or_new(it, depth, dice)).collect(),
            ),
            Shape::Endless(entry) => self.entries(1..1 + i64::from(dice.size), entry, depth, dice),
            Shape::Dynamic(entry) => self.entries(0..dice.length() as i64, entry, depth, dice),
            Shape::Array { bounds, entry } => self.array(*bounds, entry, depth, dice)?,
            Shape::Represented {
                ty: Type::Represented(_),
                provider,
                representation,
                inner,
                ..
            } if *provider == self.machine.root
                && depth == 0
                && self.machine.program.representation(*representation).owns.is_none()
                && dice.one_in(3) =>
            {
                self.recipe(inner, depth, dice).filter(|it| !matches!(it, Recipe::Built(_)))?
            }
            Shape::Represented { .. } => self.built(shape, depth, dice)?,
        })
    }

    fn entries(
        &mut self,
        indexes: Range<i64>,
        entry: &Shape,
        depth: u8,
        dice: &mut Dice,
    ) -> Recipe {
        let written = indexes.map(|at| (at, self.recipe_or_new(entry, depth, dice))).collect();
        Recipe::Array { written, blank: Recipe::Built(Vec::new()).into() }
    }

    fn model_value(
        &mut self,
        ty: &MathType,
        sort: Sort,
        guard: Term,
        dice: &mut Dice,
    ) -> Option<Value> {
        (1..=dice.size).rev().find_map(|size| {
            let mut dice = Dice { rng: dice.rng.fork(), size, ..dice.clone() };
            let value = [dice.value(self.machine.program, self.machine.universe(), ty, sort)?];
            let truth =
                self.machine.examine(Sight::default(), |it| it.evaluate_open(guard, &value).0);
            value.into_iter().find(|_| truth == Some(Value::Boolean(true)))
        })
    }

    fn array(
        &mut self,
        bounds: [Term; 2],
        entry: &Shape,
        depth: u8,
        dice: &mut Dice,
    ) -> Option<Recipe> {
        let (lower, upper) = self.machine.bounds(bounds).ok()?;
        if let (Shape::Scalar(Scalar::Integer | Scalar::Unbounded), true) = (entry, dice.is_dense)
            && upper.saturating_sub(lower) < LONGEST_RAMP
        {
            return Some(ramp(lower, upper, dice));
        }
        let is_nested = matches!(entry, Shape::Array { .. } | Shape::Represented { .. });
        let is_full = upper.saturating_sub(lower) < SHORT_ARRAY && !is_nested && dice.rng.bool();
        let count = if is_full { usize::MAX } else { dice.length() + 1 };
        let mut indexes: BTreeSet<_> = (lower..=upper).take(count).collect();
        indexes.extend(dice.one_in(4).then_some(upper));
        let mut entries: Vec<_> =
            (0..=indexes.len()).map(|_| self.recipe_or_new(entry, depth, dice)).collect();
        // Many a `requires` asks for an array that is in order.
        if dice.one_in(3) {
            entries.sort_by_key(|it| {
                if let Recipe::Value(value) = it { Some(value.clone()) } else { None }
            });
        }
        let blank = entries.pop()?.into();
        Some(Recipe::Array {
            blank,
            written: indexes.into_iter().zip(entries).collect::<BTreeMap<_, _>>(),
        })
    }

    /// A value of a concept's type, from calls of the concept's operations.
    fn built(&mut self, shape: &Shape, depth: u8, dice: &mut Dice) -> Option<Recipe> {
        let program = self.machine.program;
        let (view, ty, family) = shape.family(program)?;
        let mut options = Vec::new();
        for item in program.unit(family.item.unit).items_of(ItemKind::Operation) {
            let callee = Member { item, ..family };
            for (position, slot) in self.slots(view, callee).iter().enumerate() {
                // Each is weighed by how likely it is to lead to a new value.
                let weight = match slot.mode {
                    _ if slot.ty != *ty => 0,
                    Some(Mode::Updates) => 6,
                    Some(Mode::Evaluates) => 0,
                    _ => 1,
                };
                options.extend(std::iter::repeat_n((callee, position), weight));
            }
        }
        // A favourite makes long strings, and large sets, as common as short ones.
        let favourite = dice.pick(&options).copied();
        options.extend(favourite.into_iter().cycle().take(options.len() / 2));
        let count =
            if depth < DEEPEST_MOVE { 3 * dice.length() / (1 + 2 * usize::from(depth)) } else { 0 };
        let moves = (0..count).filter_map(|_| {
            let (callee, position) = *dice.pick(&options)?;
            Some(self.random_move(view, callee, Some(position), depth + 1, dice))
        });
        Some(Recipe::Built(moves.collect()))
    }

    fn random_move(
        &mut self,
        view: InstanceId,
        callee: Member,
        built: Option<usize>,
        depth: u8,
        dice: &mut Dice,
    ) -> Move {
        let slots = self.slots(view, callee);
        let parameters = slots.iter().enumerate().filter(|(_, slot)| slot.mode.is_some());
        let arguments = parameters.map(|(position, slot)| {
            (Some(position) != built).then(|| self.recipe_or_new(&slot.shape, depth, dice))
        });
        Move { view, callee, arguments: arguments.collect() }
    }

    /// `case` with one part changed.
    pub fn varied(&mut self, case: &Case, dice: &mut Dice) -> Case {
        self.machine.adopt(&case.setting);
        let mut case = Case { seed: dice.rng.u64(..), ..case.clone() };
        let (shapes, parts) = (self.argument_shapes(), case.arguments.len() + case.state.len());
        match dice.rng.usize(..=2 * parts) / 2 {
            part if part < shapes.len() => {
                self.vary(&shapes[part], &mut case.arguments[part], dice)
            }
            part if let Some((position, recipe)) = case.state.get_mut(part - shapes.len()) => {
                self.vary(&self.machine.variables[*position].clone(), recipe, dice)
            }
            _ => {
                case.reads.truncate(dice.rng.usize(..=case.reads.len()));
                case.prelude.extend(self.random_change(dice));
                case.setting = self.random_setting(None, dice).unwrap_or(case.setting);
            }
        }
        case
    }

    fn vary(&mut self, shape: &Shape, recipe: &mut Recipe, dice: &mut Dice) {
        match (shape, &mut *recipe) {
            (Shape::Scalar(Scalar::Integer | Scalar::Unbounded), Recipe::Value(value))
                if dice.rng.bool()
                    && let Some(number) = as_word(value) =>
            {
                *value = Value::Integer(number.saturating_add(dice.rng.i64(-2..=2)).into())
            }
            (_, Recipe::Built(moves)) => {
                if let Some(Recipe::Built(more)) = self.built(shape, 0, dice) {
                    moves.truncate(dice.rng.usize(moves.len() / 2..=moves.len()));
                    moves.extend(more.into_iter().take(4));
                }
            }
            (Shape::Represented { inner, .. }, _) => self.vary(inner, recipe, dice),
            (Shape::Record(shapes), Recipe::Record(fields)) if !fields.is_empty() => {
                let field = dice.rng.usize(..fields.len());
                self.vary(&shapes[field].1, &mut fields[field], dice)
            }
            (Shape::Array { bounds, entry }, Recipe::Array { blank, written })
                if !dice.one_in(4) =>
            {
                let lower = self.machine.bounds(*bounds).map_or(0, |bounds| bounds.0);
                let index = lower.saturating_add(dice.rng.usize(..=written.len()) as i64);
                self.vary(entry, written.entry(index).or_insert_with(|| (**blank).clone()), dice)
            }
            (Shape::Dynamic(entry), Recipe::Array { written, .. }) => {
                let index = dice.rng.usize(..=written.len()) as i64;
                written.insert(index, self.recipe_or_new(entry, 1, dice));
            }
            _ if let Some(new) =
                self.recipe(shape, 1, dice).filter(|it| !matches!(it, Recipe::Built(_))) =>
            {
                *recipe = new
            }
            _ => {}
        }
    }
}
