//! Making a counterexample small: short strings, few members and nodes, and then small numbers.

use resolvent_logic::{IBig, Model, Term};

use super::Search;
use super::shapes::Shape;
use super::solution::Solution;
use super::sum::Sum;

/// Numbers up to these sizes are tried for, in turn. The last is still easy to follow.
const SMALL: [u8; 2] = [3, 9];
/// The steps that shrinking may take, beyond twice what finding took.
pub(super) const ALLOWANCE: u64 = 20_000;

/// What makes the values of a counterexample large.
#[derive(Default)]
struct Bulk {
    /// Of entries, members and nodes.
    count: Sum,
    numbers: Vec<Sum>,
}

impl Search<'_, '_> {
    pub(super) fn shrink(&mut self, mut best: (Solution, Model)) -> Model {
        let Bulk { count, numbers } = self.bulk();
        let mut least = IBig::ZERO;
        loop {
            let reached = best.0.number(&self.encoder.circuit, &count);
            if reached <= least || self.encoder.steps == 0 {
                self.keep(|this| this.encoder.circuit.at_most(&count, &Sum::number(reached)));
                break;
            }
            // Halves a large count, but not a small one, which is seldom far from the least.
            let bound: IBig =
                if &reached - &least > 8.into() { (&least + reached) / 2 } else { reached - 1 };
            let is_smaller = self.encoder.circuit.at_most(&count, &Sum::number(bound.clone()));
            if !self.improve(&mut best, is_smaller) {
                least = bound + 1;
            }
        }
        let are_small = |this: &mut Self, numbers: &[Sum], bound: u8| {
            this.encoder.all(numbers, |encoder, it| encoder.is_at_most(it, &bound.into()))
        };
        for bound in SMALL {
            let all = are_small(self, &numbers, bound);
            if self.improve(&mut best, all) {
                return best.1;
            }
        }
        // Some number must be large, as for an overflow, but the others need not be.
        for number in numbers.chunks(1) {
            let one = are_small(self, number, SMALL[1]);
            self.improve(&mut best, one);
        }
        best.1
    }

    /// Whether some counterexample meets `wish`. If so, it is the new best, and all later ones do.
    fn improve(&mut self, best: &mut (Solution, Model), wish: Term) -> bool {
        if !best.0.is_true(&self.encoder.circuit, wish) {
            let Some(better) = self.counterexample(wish) else { return false };
            *best = better;
        }
        self.keep(|_| wish);
        true
    }

    fn keep(&mut self, wish: impl FnOnce(&mut Self) -> Term) {
        let wish = wish(self);
        self.encoder.circuit.require(Term::TRUE, wish);
    }

    fn bulk(&mut self) -> Bulk {
        let mut bulk = Bulk::default();
        for (_, shape) in self.encoder.named.clone() {
            self.weigh(&shape, &mut bulk);
        }
        bulk
    }

    fn weigh(&mut self, shape: &Shape, bulk: &mut Bulk) {
        let parts: Vec<(Term, Shape)> = match shape {
            Shape::Boolean(_) | Shape::Element(_) => return,
            Shape::Integer(number) => return bulk.numbers.push(number.clone()),
            Shape::Record(fields) => fields.iter().map(|it| (Term::FALSE, it.clone())).collect(),
            Shape::Data(cases) => {
                let fields = cases
                    .iter()
                    .flat_map(|case| case.fields.iter().map(|it| (case.holds, it.clone())));
                fields.collect()
            }
            Shape::String(runs) | Shape::Multiset(runs) => {
                bulk.count = &bulk.count + &runs.length;
                runs.runs.iter().map(|run| (Term::FALSE, run.entry.clone())).collect()
            }
            Shape::Set(members) => members.to_vec(),
            Shape::Function(id) => {
                self.encoder.results(*id).map(|it| (Term::FALSE, it.clone())).collect()
            }
        };
        for (counts, part) in parts {
            bulk.count = &bulk.count + &self.encoder.total([(counts, &Sum::number(1))]);
            self.weigh(&part, bulk);
        }
    }
}
