//! Trying random small values. Where recursion or products make the encoding large or loose, most
//! false claims still fail on some of the first few hundred.

use fastrand::Rng;
use resolvent_logic::{Binder, Evaluator, Model, Node, Sort, Value};

use super::condition::Condition;

/// The greatest number, length or height in each batch of samples, and how many it has.
const BATCHES: [(u8, u32); 8] =
    [(0, 1), (1, 24), (2, 48), (3, 64), (5, 96), (8, 96), (24, 64), (100, 64)];
/// For each unit of a sample's size.
const STEPS_PER_SAMPLE: u64 = 1_000;

pub(super) fn find(condition: &Condition, steps: &mut u64) -> Option<Model> {
    let mut sampler = Sampler { condition, random: Rng::with_seed(0), size: 0 };
    let variables = condition.problem.terms.type_variables();
    for (size, count) in BATCHES {
        sampler.size = size;
        for _ in 0..count {
            let most = u32::from(size).clamp(1, 4);
            let model = Model::new(
                variables.iter().map(|&it| (it, sampler.random.u32(1..=most))).collect(),
            );
            let allowed = (STEPS_PER_SAMPLE * u64::from(size.clamp(3, 24))).min(*steps);
            let mut left = allowed.checked_sub(5 * (1 + condition.unknowns.len() as u64))?;
            let candidate = sampler.candidate(model, &mut left);
            *steps -= allowed - left;
            let Condition { problem, goal, .. } = condition;
            if let Some(model) =
                candidate.filter(|it| it.objections(problem, goal, steps).is_empty())
            {
                return Some(model);
            }
        }
    }
    None
}

struct Sampler<'a> {
    condition: &'a Condition<'a>,
    random: Rng,
    size: u8,
}

impl Sampler<'_> {
    fn value(&mut self, model: &Model, sort: Sort) -> Option<Value> {
        model.random_value_up_to(self.size, &self.condition.problem.terms, sort, &mut self.random)
    }

    /// `model` with random values, if the goal fails on them and the givens hold.
    fn candidate(&mut self, mut model: Model, steps: &mut u64) -> Option<Model> {
        let terms = &self.condition.problem.terms;
        for &symbol in &self.condition.unknowns {
            let value = self.value(&model, terms.sort_of(symbol))?;
            model.assign(terms, symbol, value);
        }
        self.condition.complete(&mut model, steps);
        let goal = self.condition.goal.formula;
        for part in
            terms.head(goal).filter(|&it| matches!(terms.node(it), Node::Bind(Binder::ForAll, ..)))
        {
            let values = terms.bound_sorts(part).iter().map(|&sort| self.value(&model, sort));
            let values = values.collect::<Option<_>>()?;
            model.add_witnesses(terms, part, values);
        }
        let mut evaluator = Evaluator::new(terms, &model);
        let is_counterexample = !model.holds_at_witnesses(terms, goal, steps)?
            && self
                .condition
                .facts
                .iter()
                .rev()
                .all(|&it| evaluator.run(it, steps) == Some(Value::Boolean(true)));
        is_counterexample.then_some(model)
    }
}
