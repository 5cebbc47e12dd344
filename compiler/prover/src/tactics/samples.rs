//! Tests of a conjecture on small values, which spare the attempt to prove a false one.

use fastrand::Rng;
use resolvent_logic::{Evaluator, Model, Term, Value};

use super::Session;
use crate::prepare::{Premise, Rank};
use crate::term_map::TermSet;

const SAMPLES: usize = 64;
/// How many values a type variable has.
const UNIVERSE: u32 = 3;
const STEPS_PER_SAMPLE: u64 = 2_000;

/// One bit for each sample.
type Samples = u64;

impl Session<'_, '_> {
    /// The goal among `conditions`, and enough of the others that no sample meets them all.
    /// `None` if a sample does meet them all.
    pub(super) fn needed_conditions(&mut self, conditions: &[Premise]) -> Option<Vec<Term>> {
        let ambient = self.ambient.iter().filter(|premise| premise.rank <= Rank::Given);
        let formulas: Vec<Term> = conditions.iter().chain(ambient).map(|p| p.formula).collect();
        let outcomes = self.sample(&formulas)?;
        let fails = |kept: &[usize]| {
            let ambient = conditions.len()..formulas.len();
            kept.iter().copied().chain(ambient).fold(0, |all: Samples, at| all | outcomes[at])
        };
        let mut kept: Vec<usize> = (0..conditions.len()).collect();
        let (mut optional, wanted) = (kept.clone(), fails(&kept));
        optional.retain(|&at| conditions[at].rank != Rank::Goal);
        // A condition that is seldom true hides the need for the others.
        optional.sort_by_key(|&at| outcomes[at].count_zeros());
        for dropped in optional {
            let others: Vec<usize> = kept.iter().copied().filter(|&at| at != dropped).collect();
            if fails(&others) == wanted {
                kept = others;
            }
        }
        Some(kept.into_iter().map(|at| formulas[at]).collect())
    }

    /// For each formula, the samples in which it is false. `None` if all are true in one.
    pub(super) fn sample(&mut self, formulas: &[Term]) -> Option<Vec<Samples>> {
        let terms = self.kernel.terms();
        let mut symbols = TermSet::default().symbols_within(terms, formulas.iter().copied());
        symbols.retain(|symbol| terms.is_free(*symbol));
        let sorts = terms.type_variables();
        let (mut random, mut outcomes) = (Rng::with_seed(0), vec![0; formulas.len()]);
        for sample in 0..SAMPLES {
            let mut model = Model::new(sorts.iter().map(|&sort| (sort, UNIVERSE)).collect());
            for &symbol in &symbols {
                if let Some(value) = model.random_value(terms, terms.sort_of(symbol), &mut random) {
                    model.assign(terms, symbol, value);
                }
            }
            let (mut evaluator, mut steps) = (Evaluator::new(terms, &model), STEPS_PER_SAMPLE);
            let mut is_counterexample = true;
            for (&formula, outcome) in formulas.iter().zip(&mut outcomes) {
                let truth = evaluator.run(formula, &mut steps);
                *outcome |= Samples::from(truth == Some(Value::Boolean(false))) << sample;
                is_counterexample &= truth == Some(Value::Boolean(true));
            }
            self.steps_left = self.steps_left.checked_sub(20 + STEPS_PER_SAMPLE - steps)?;
            if is_counterexample {
                return None;
            }
        }
        Some(outcomes)
    }
}
