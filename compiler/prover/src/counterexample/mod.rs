//! The search for values that break a condition.
//!
//! The negated condition is encoded over Booleans and linear integers, with strings of a few runs,
//! sets of a few members and small universes. A solution is only a candidate, for quantifiers and
//! products are encoded in part. The evaluator judges it on the original condition; what it objects
//! to is encoded further, and when there is no solution the sizes grow. Only `settle` is trusted.

mod arithmetic;
mod circuit;
mod condition;
mod data;
mod decode;
mod encode;
mod entries;
mod functions;
mod ground;
mod quantifiers;
mod ranges;
mod sampling;
mod sets;
mod settle;
mod shapes;
mod shrink;
mod sizes;
mod solution;
mod strings;
mod sum;
#[cfg(test)]
mod tests;

use resolvent_logic::{Goal, Model, Objection, Problem, Term};

use condition::Condition;
use decode::Extension;
use encode::Encoder;
use ground::Ground;
use quantifiers::Net;
use settle::Settler;
use sizes::SIZES;
use solution::Solution;

/// How many candidates are tried at one size.
const MOST_ROUNDS: usize = 48;
/// After this many, what cannot be evaluated goes to the prover even if more could be encoded.
const PATIENCE: usize = 6;

/// Values on which every given is true and the goal is false.
pub(crate) fn find(
    problem: &Problem,
    goal: &Goal,
    mut steps: u64,
    poll: &dyn Fn(),
) -> Option<Model> {
    let narrowed = problem.narrowed(goal);
    let (problem, goal) = narrowed.as_ref().map_or((problem, goal), |it| (&it.0, &it.1));
    let condition = Condition::new(problem, goal);
    let (mut is_sampled, mut has_functions) = (false, false);
    let mut settler = Settler::new(&condition, steps, poll);
    for (size, is_for_functions) in SIZES {
        if is_for_functions && !has_functions {
            continue;
        }
        // No size may starve those after it.
        let share = steps / 2;
        let encoder = Encoder::new(&condition, size, share);
        let mut search = Search { encoder, ground: Ground::new(), settler: &mut settler, poll };
        search.encoder.encode_condition();
        let found = search.counterexample(Term::TRUE);
        let spent = share - search.encoder.steps;
        trace!("{size:?}: {spent} steps, found: {}", found.is_some());
        if let Some(found) = found {
            search.encoder.steps = shrink::ALLOWANCE + 2 * spent;
            return Some(search.shrink(found));
        }
        steps -= spent;
        has_functions |= search.encoder.depends_on_function_size;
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

struct Search<'a, 's> {
    encoder: Encoder<'a>,
    ground: Ground,
    settler: &'s mut Settler<'a>,
    poll: &'a dyn Fn(),
}

impl Search<'_, '_> {
    /// A solution in which `wish` holds, and the checked counterexample that it stands for.
    fn counterexample(&mut self, wish: Term) -> Option<(Solution, Model)> {
        let mut trial = None;
        for round in 0..MOST_ROUNDS {
            let tried = trial.and_then(|trial| {
                let both = self.encoder.circuit.and([wish, trial]);
                self.solve(both)
            });
            let solution = tried.or_else(|| self.solve(wish))?;
            let (model, objections) = self.judge(&solution);
            let formulas: Vec<Term> = objections.iter().map(|it| it.formula).collect();
            if objections.is_empty() {
                return Some((solution, model));
            }
            let before = self.encoder.circuit.required.len();
            let is_stuck = |this: &Self| this.encoder.circuit.required.len() == before;
            self.encoder.refine_quantifiers(&solution, &formulas, round, Net::Narrow);
            if (is_stuck(self) || round >= PATIENCE)
                && objections.iter().all(|it| !it.is_decided)
                && let Some(model) = self.settler.settle(model, &formulas, &mut self.encoder.steps)
            {
                return Some((solution, model));
            }
            trial = self.encoder.refine_products(&solution);
            if is_stuck(self) {
                self.encoder.refine_quantifiers(&solution, &formulas, round, Net::Wide);
            }
            if is_stuck(self) {
                return None;
            }
        }
        None
    }

    fn solve(&mut self, assumption: Term) -> Option<Solution> {
        let Encoder { circuit, steps, .. } = &mut self.encoder;
        (*steps > 0).then(|| self.ground.solve(circuit, assumption, steps, self.poll))?
    }

    /// The model of `solution` that comes nearest to being a counterexample, and how it falls short.
    fn judge(&mut self, solution: &Solution) -> (Model, Vec<Objection>) {
        let mut best = self.judge_extension(solution, Extension::Plain);
        let faults = |objections: &[Objection]| -> usize {
            objections.iter().map(|it| 1 + usize::from(it.is_decided)).sum()
        };
        for extension in [Extension::Nearest, Extension::Sparse] {
            if !best.1.is_empty() && self.encoder.has_open_function() {
                let other = self.judge_extension(solution, extension);
                best = std::cmp::min_by_key(best, other, |it| faults(&it.1));
            }
        }
        best
    }

    fn judge_extension(
        &mut self,
        solution: &Solution,
        extension: Extension,
    ) -> (Model, Vec<Objection>) {
        let (Condition { problem, goal, .. }, mut steps) =
            (self.encoder.condition, self.encoder.steps);
        let mut model = self.encoder.decode(solution, extension, &mut steps);
        self.settler.valid.iter().for_each(|&formula| model.grant(formula, true));
        let objections = model.objections(problem, goal, &mut steps);
        for Objection { formula, is_decided } in &objections {
            trace!("objection, decided: {is_decided}: {}", problem.terms.display(*formula));
        }
        self.encoder.steps = steps;
        (model, objections)
    }
}
