//! The search for values that break a condition.
//!
//! The negated condition is encoded over Booleans and linear integers, with strings of a few runs,
//! sets of a few members and small universes. A solution is only a candidate, for quantifiers and
//! products are encoded in part. The evaluator judges it on the original condition; what it objects
//! to is encoded further, and when there is no solution the sizes grow. Nothing here is trusted.

mod arithmetic;
mod circuit;
mod condition;
mod data;
mod decode;
mod encode;
mod functions;
mod ground;
mod quantifiers;
mod ranges;
mod sampling;
mod sets;
mod shapes;
mod shrink;
mod solution;
mod strings;
#[cfg(test)]
mod tests;

use resolvent_logic::{Goal, Model, Problem, Term};

use crate::Options;
use condition::Condition;
use decode::Extension;
use encode::{Encoder, Size};
use ground::Ground;
use solution::Solution;

const SMALLEST: Size = Size {
    entries: 2,
    universe: 2,
    jumps: None,
    has_equal_functions: false,
    has_long_ranges: false,
    has_infinite_sets: false,
};

const LONG: Size = Size { has_long_ranges: true, ..SMALLEST };

/// Each with whether it differs from one before it only for functions.
const SIZES: [(Size, bool); 7] = [
    (Size { jumps: Some(2), has_equal_functions: true, ..SMALLEST }, false),
    (SMALLEST, true),
    (Size { jumps: Some(2), ..LONG }, true),
    (Size { entries: 3, universe: 3, ..LONG }, false),
    (Size { entries: 3, universe: 3, jumps: Some(4), has_equal_functions: true, ..LONG }, true),
    (Size { entries: 5, universe: 4, has_infinite_sets: true, ..SMALLEST }, false),
    (Size { entries: 10, universe: 6, ..SMALLEST }, false),
];

/// How many candidates are tried at one size.
const MOST_ROUNDS: usize = 48;

/// Values on which every given is true and the goal is false.
pub(crate) fn find(
    problem: &Problem,
    goal: &Goal,
    options: &Options,
    poll: &(dyn Fn() + Sync),
) -> Option<Model> {
    let (condition, mut steps) = (Condition::new(problem, goal), options.budget);
    let (mut is_sampled, mut has_functions) = (false, false);
    for (size, is_for_functions) in SIZES {
        if is_for_functions && !has_functions {
            continue;
        }
        // No size may starve those after it.
        let share = steps / 2;
        let encoder = Encoder::new(&condition, size, share);
        let mut search = Search { encoder, ground: Ground::default(), poll };
        search.encoder.encode_condition();
        let found = search.counterexample(Term::TRUE);
        let spent = share - search.encoder.steps;
        if let Some(found) = found {
            search.encoder.steps = shrink::ALLOWANCE + 2 * spent;
            return Some(search.shrink(found));
        }
        steps -= spent;
        has_functions |= search.encoder.has_unknown_functions;
        if search.encoder.is_loose && !std::mem::replace(&mut is_sampled, true) {
            let mut share = steps / 3;
            steps -= share;
            if let Some(model) = sampling::find(&condition, &mut share) {
                return Some(model);
            }
            steps += share;
        }
        if !search.encoder.depends_on_size && spent < share {
            break;
        }
    }
    None
}

struct Search<'a> {
    encoder: Encoder<'a>,
    ground: Ground,
    poll: &'a (dyn Fn() + Sync),
}

impl Search<'_> {
    /// A solution in which `wish` holds, and the checked counterexample that it stands for.
    fn counterexample(&mut self, wish: Term) -> Option<(Solution, Model)> {
        let mut trial = None;
        for round in 0..MOST_ROUNDS {
            let tried = trial.and_then(|trial| {
                let both = self.encoder.circuit.and([wish, trial]);
                self.solve(both)
            });
            let solution = tried.or_else(|| self.solve(wish))?;
            let objections = match self.judge(&solution) {
                Ok(model) => return Some((solution, model)),
                Err(objections) => objections,
            };
            let before = self.encoder.circuit.required.len();
            trial = self.encoder.refine_products(&solution);
            self.encoder.refine_quantifiers(&solution, &objections, round, trial.is_none());
            if self.encoder.circuit.required.len() == before {
                return None;
            }
        }
        None
    }

    fn solve(&mut self, assumption: Term) -> Option<Solution> {
        let Encoder { circuit, steps, .. } = &mut self.encoder;
        (*steps > 0).then(|| self.ground.solve(circuit, assumption, steps, self.poll))?
    }

    /// A checked counterexample, or the formulas that stand in the way of one.
    fn judge(&mut self, solution: &Solution) -> Result<Model, Vec<Term>> {
        let Condition { problem, goal, .. } = *self.encoder.condition;
        let mut objections = Vec::new();
        for extension in [Extension::Plain, Extension::Nearest, Extension::Sparse] {
            let mut steps = self.encoder.steps;
            let model = self.encoder.decode(solution, extension, &mut steps);
            let found = model.objections(problem, goal, &mut steps);
            self.encoder.steps = steps;
            if found.is_empty() {
                return Ok(model);
            }
            objections.extend(found);
            if !self.encoder.has_open_function() {
                break;
            }
        }
        Err(objections)
    }
}
