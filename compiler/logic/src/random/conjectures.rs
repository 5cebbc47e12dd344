//! Formulas that hold on a few models: many are valid, and the rest are false only at the edges.

use super::Generator;
use crate::{Evaluator, Op, Sort, Term, Value};

const SAMPLES: usize = 16;
const TERMS: usize = 14;
const ATTEMPTS: usize = 300;
/// Premises that hold on fewer samples say too little about a conclusion.
const LEAST_SUPPORT: u32 = 4;
const STEPS: u64 = 500;
const EVERYWHERE: u32 = (1 << SAMPLES) - 1;

type Values = [Option<Value>; SAMPLES];

/// A formula, with a bit for each sample on which it is true.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Observation {
    formula: Term,
    holds: u32,
}

impl Generator<'_> {
    /// Up to `count` implications that no sample contradicts.
    pub(super) fn conjectures(&mut self, count: usize) -> Vec<Term> {
        let (observations, mut conjectures) = (self.observe(), Vec::new());
        for _ in 0..ATTEMPTS {
            let picks =
                (0..self.random.usize(1..4)).filter_map(|_| self.random.choice(&observations));
            let picks: Vec<Observation> = picks.copied().collect();
            let Some((conclusion, premises)) = picks.split_first() else { break };
            let support = premises.iter().fold(EVERYWHERE, |all, premise| all & premise.holds);
            let is_needed = |premise: &Observation| {
                premise != conclusion && ![premise.holds, conclusion.holds].contains(&EVERYWHERE)
            };
            let is_borne_out =
                support & !conclusion.holds == 0 && support.count_ones() >= LEAST_SUPPORT;
            if is_borne_out && premises.iter().all(is_needed) {
                let premise = self.terms.and(premises.iter().map(|premise| premise.formula));
                let conjecture = self.terms.implies(premise, conclusion.formula);
                if !conjectures.contains(&conjecture) {
                    conjectures.push(conjecture);
                }
            }
            if conjectures.len() == count {
                break;
            }
        }
        conjectures
    }

    /// What is often true of some random terms and their parts, and of pairs of them.
    fn observe(&mut self) -> Vec<Observation> {
        let (sorts, mut pool) =
            ([self.sort(), self.sort(), Sort::INTEGER, Sort::BOOLEAN], Vec::new());
        for sort in sorts.into_iter().cycle().take(TERMS) {
            let term = self.term(sort, 2);
            pool.push(term);
            pool.extend(self.closed_parts(term));
        }
        pool.sort();
        pool.dedup();
        let models = [(); SAMPLES].map(|()| self.model());
        let mut evaluators = models.map(|model| Evaluator::new(&self.terms, model));
        let values = |&term: &Term| evaluators.each_mut().map(|it| it.run(term, &mut { STEPS }));
        let values: Vec<Values> = pool.iter().map(values).collect();
        let mut observations = Vec::new();
        let mut note = |holds: u32, formula: &mut dyn FnMut() -> Term| {
            if holds.count_ones() >= LEAST_SUPPORT {
                observations.push(Observation { formula: formula(), holds });
            }
        };
        for (&left, lefts) in pool.iter().zip(&values) {
            let sort = self.terms.sort_of(left);
            if sort == Sort::BOOLEAN {
                note(bits(lefts, lefts, |it, _| *it == Value::Boolean(true)), &mut || left);
                note(bits(lefts, lefts, |it, _| *it == Value::Boolean(false)), &mut || {
                    self.terms.not(left)
                });
                continue;
            }
            for (&right, rights) in pool.iter().zip(&values).filter(|other| *other.0 != left) {
                let is_constant = |values: &Values| values.iter().all(|it| *it == values[0]);
                let are_literals =
                    [left, right].iter().all(|&it| self.terms.as_integer(it).is_some());
                if self.terms.sort_of(right) != sort || are_literals {
                    continue;
                }
                if left < right {
                    note(bits(lefts, rights, Value::eq), &mut || self.terms.equal(left, right));
                }
                if sort == Sort::INTEGER && !(is_constant(lefts) && is_constant(rights)) {
                    note(bits(lefts, rights, Value::le), &mut || {
                        self.terms.op(Op::LessEqual, &[left, right])
                    });
                }
            }
        }
        observations
    }
}

/// A bit for each sample on which both terms have values, and those pass `test`.
fn bits(lefts: &Values, rights: &Values, test: impl Fn(&Value, &Value) -> bool) -> u32 {
    lefts.iter().zip(rights).fold(0, |bits, pair| {
        2 * bits + u32::from(matches!(pair, (Some(left), Some(right)) if test(left, right)))
    })
}
