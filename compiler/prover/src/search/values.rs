//! Powers and recursive functions whose arguments are confined to a few numbers are worked out at
//! each number that a model tries.

use resolvent_kernel::{Linear, Rule};
use resolvent_logic::{IBig, Op, Sort, Term};

use super::{Offers, Search};
use crate::solver::{Interval, Number};
use crate::term_map::is_recursive;

const SURCHARGE: u32 = 2;

impl Search<'_, '_> {
    pub(super) fn offer_values(&mut self, offers: &mut Offers) {
        let mut implied = None;
        for index in 0..self.model.applications.len() {
            let ((op, term), terms) = (self.model.applications[index], self.kernel.terms());
            let Some((&head, arguments)) = terms.children(term).split_first() else { continue };
            let is_tabled = match op {
                Op::Power => terms.as_integer(head).is_some(),
                _ => op == Op::Apply && is_recursive(terms, head),
            };
            let cost = self.generation(term) + SURCHARGE;
            if !is_tabled
                || arguments.iter().any(|&argument| terms.sort_of(argument) != Sort::INTEGER)
                || !offers.affords(cost)
            {
                continue;
            }
            let arguments = arguments.to_vec();
            let implied = implied.get_or_insert_with(|| self.solver.simplex.implied_bounds());
            let numbers = arguments.into_iter().map(|argument| {
                let greatest = self.greatest(argument, implied)?;
                let value = if op == Op::Power { greatest } else { self.model.value(argument)? };
                Some(self.kernel.build().integer(i8::try_from(value).ok()?))
            });
            let Some(numbers) = numbers.collect::<Option<Vec<Term>>>() else { continue };
            let rule = match op {
                Op::Power => Rule::Powers(term, numbers[0]),
                _ => Rule::Meaning(self.kernel.build().apply(head, &numbers)),
            };
            self.offer(rule, cost, offers);
        }
    }

    /// The greatest value of `term`, if it is known and small.
    fn greatest(&self, term: Term, implied: &[Interval]) -> Option<i128> {
        let form = Linear::of(self.kernel.terms(), term);
        let greatest =
            form.parts.iter().try_fold(form.constant.clone(), |sum, (monomial, factor)| {
                let ends = &implied[self.encodings.get(*monomial).column()?];
                Some(
                    sum + ends[usize::from(*factor > IBig::ZERO)].as_ref().map(Number::floor)?
                        * factor,
                )
            });
        i8::try_from(greatest?).ok().map(i128::from)
    }
}
