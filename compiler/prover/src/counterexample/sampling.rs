//! Trying random small values. Where recursion or products make the encoding large or loose, most
//! false claims still fail on some of the first few hundred.

use fastrand::Rng;
use resolvent_logic::{Binder, Evaluator, Model, Node, Op, Sort, Term, Value};

use super::condition::Condition;

/// The greatest number, length or height in each batch of samples, and how many it has.
const BATCHES: [(u8, u32); 7] = [(0, 1), (1, 24), (2, 48), (3, 64), (5, 96), (8, 96), (24, 64)];
const STEPS_PER_SAMPLE: u64 = 3_000;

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
            let allowed = STEPS_PER_SAMPLE.min(*steps);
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
        self.condition.settle_aliases(&mut model, steps);
        let (mut goal, mut scope, mut witnesses) =
            (self.condition.goal.formula, Vec::new(), Vec::new());
        let mut evaluator = Evaluator::new(terms, &model);
        let mut is = |wanted, formula: Term, scope: &[Value]| {
            (evaluator.run_open(formula, scope, steps)? == Value::Boolean(wanted)).then_some(())
        };
        loop {
            goal = match terms.node(goal) {
                Node::Bind(Binder::ForAll, sorts, body) => {
                    let values = sorts.iter().map(|&sort| self.value(&model, sort));
                    let values: Vec<Value> = values.collect::<Option<_>>()?;
                    scope.extend_from_slice(&values);
                    witnesses.push((goal, values));
                    *body
                }
                Node::Op(Op::Implies, parts) => is(true, parts[0], &scope).and(Some(parts[1]))?,
                _ => break is(false, goal, &scope)?,
            }
        }
        self.condition.facts.iter().rev().try_for_each(|&fact| is(true, fact, &[]))?;
        for (quantifier, values) in witnesses {
            model.add_witnesses(terms, quantifier, values);
        }
        Some(model)
    }
}
