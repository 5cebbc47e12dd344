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
mod quantifiers;
mod sets;
mod shapes;
mod strings;
#[cfg(test)]
mod tests;

use resolvent_logic::{Goal, Model, Problem, Term};

use crate::Options;
use crate::ground::{self, Outcome};
use condition::Condition;
use decode::{Extension, Solution};
use encode::{Encoder, Size};

const SIZES: [Size; 4] = [
    Size { entries: 2, universe: 2, has_infinite_sets: false },
    Size { entries: 3, universe: 3, has_infinite_sets: false },
    Size { entries: 5, universe: 4, has_infinite_sets: true },
    Size { entries: 10, universe: 6, has_infinite_sets: false },
];

/// How many candidates are tried at one size.
const MOST_ROUNDS: usize = 16;

/// Values on which every given is true and the goal is false.
pub(crate) fn find(
    problem: &Problem,
    goal: &Goal,
    options: &Options,
    poll: &(dyn Fn() + Sync),
) -> Option<Model> {
    let condition = Condition::new(problem, goal);
    let mut steps = options.budget;
    for size in SIZES {
        let mut search = Search { encoder: Encoder::new(&condition, size, steps), poll };
        let found = search.run();
        steps = search.encoder.steps;
        if found.is_some() || steps == 0 || !search.encoder.depends_on_size {
            return found;
        }
    }
    None
}

struct Search<'a> {
    encoder: Encoder<'a>,
    poll: &'a (dyn Fn() + Sync),
}

impl Search<'_> {
    fn run(&mut self) -> Option<Model> {
        self.encoder.encode_condition();
        let mut trial = Vec::new();
        for _ in 0..MOST_ROUNDS {
            (self.poll)();
            let tried = (!trial.is_empty()).then(|| self.solve(&trial)).flatten();
            let solution = tried.or_else(|| self.solve(&[]))?;
            let objections = match self.judge(&solution) {
                Ok(model) => return Some(self.with_smaller_numbers(&solution).unwrap_or(model)),
                Err(objections) => objections,
            };
            let before = self.encoder.circuit.required.len();
            trial = self.encoder.refine_products(&solution);
            self.encoder.refine_quantifiers(&solution, &objections, trial.is_empty());
            if self.encoder.circuit.required.len() == before {
                return None;
            }
        }
        None
    }

    fn solve(&mut self, assumptions: &[Term]) -> Option<Solution> {
        let Encoder { circuit, steps, .. } = &mut self.encoder;
        let formulas = [&circuit.required[..], assumptions].concat();
        if *steps == 0 || formulas.contains(&Term::FALSE) {
            return None;
        }
        match ground::solve(&mut circuit.terms, &formulas, steps, self.poll) {
            Outcome::Satisfiable(assignment) => Some(Solution::new(circuit, &assignment)),
            Outcome::Unsatisfiable | Outcome::OutOfSteps => None,
        }
    }

    /// A checked counterexample, or the formulas that stand in the way of one.
    fn judge(&mut self, solution: &Solution) -> Result<Model, Vec<Term>> {
        let Condition { problem, goal, .. } = *self.encoder.condition;
        let mut objections = Vec::new();
        for extension in [Extension::Plain, Extension::Nearest] {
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

    /// Tries to do without the large numbers of `solution`, which distract from the fault.
    fn with_smaller_numbers(&mut self, solution: &Solution) -> Option<Model> {
        let bounds = self.encoder.smaller_numbers(solution)?;
        let smaller = self.solve(&bounds)?;
        self.judge(&smaller).ok()
    }
}
