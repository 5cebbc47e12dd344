//! Lemmas for the products whose values the model gets wrong: each multiplies two inequalities
//! that hold in the model, one about each factor.

use resolvent_kernel::{Linear, Rule};
use resolvent_logic::{IBig, Op, Term};
use smallvec::SmallVec;

use super::{Cost, Offer, Offers, Search};
use crate::solver::Side;

/// For one product in one round, and for each level in all. The model can always move on, so
/// without a limit these lemmas would keep the search at one level.
const MOST_AT_ONCE: usize = 4;
const MOST_PER_LEVEL: u32 = 24;

type Factors = SmallVec<[Term; 4]>;

/// The products in the model, by their factors.
type Products = Vec<(Factors, IBig)>;

impl Search<'_, '_> {
    pub(super) fn offer_products(&mut self, offers: &mut Offers) {
        let monomials: Vec<Term> = self.model.applications_of(Op::Multiply).collect();
        let mut products = Products::new();
        for &monomial in &monomials {
            products.push((
                self.kernel.build().factors(monomial),
                self.model.values.get(monomial).into(),
            ));
        }
        for (&monomial, (factors, value)) in monomials.iter().zip(&products) {
            if factors.len() < 2 || *value == self.product_value(factors, &[]).0 {
                continue;
            }
            if !offers.affords(self.product_lemmas / MOST_PER_LEVEL + 1) {
                return;
            }
            let mut found = Vec::new();
            for position in 0..if factors.len() == 2 { 1 } else { factors.len() } {
                let mut rest = factors.clone();
                let single = Factors::from_slice(&[rest.remove(position)]);
                let these = self.facts_about(&single, &rest, &products);
                let those = self.facts_about(&rest, &single, &products);
                self.solver.spend(8 * these.len() * those.len());
                for ((a, a_cost), (b, b_cost)) in
                    these.iter().flat_map(|a| those.iter().map(move |b| (a, b)))
                {
                    let (value, missing) = self.linearized(a, b, &products);
                    let cost = 1 + a_cost.max(b_cost) + missing;
                    if value < IBig::ZERO && offers.affords(cost) {
                        found.push((cost, a.clone(), b.clone()));
                    }
                }
            }
            found.sort_by_key(|(cost, a, b)| {
                (*cost, std::cmp::Reverse(a.parts.len() + b.parts.len()))
            });
            let (generation, limit) =
                (self.generation(monomial) + 1, offers.chosen.len() + MOST_AT_ONCE);
            for (_, a, b) in found {
                let rule = Rule::Product(self.kernel.build().sum(&a), self.kernel.build().sum(&b));
                if offers.chosen.len() < limit && !self.applied.contains(&rule) {
                    self.product_lemmas += 1;
                    offers.chosen.push(Offer { rule, generation, owner: None });
                }
            }
        }
    }

    /// Forms in the product of `factors` that are not negative in the model, each with a surcharge.
    fn facts_about(
        &mut self,
        factors: &[Term],
        cofactors: &[Term],
        products: &Products,
    ) -> Vec<(Linear, Cost)> {
        let monomial = self.kernel.build().op(Op::Multiply, factors);
        let own = Linear::of(self.kernel.terms(), monomial);
        let value = self.product_value(factors, products).0;
        let mut facts = Vec::new();
        add_signs(own.clone(), &value, &mut facts);
        // Other products with the same cofactors grow or shrink with their remaining factors.
        for (others, _) in products {
            let mut remaining = others.clone();
            let divides = cofactors.iter().all(|cofactor| {
                remaining
                    .iter()
                    .position(|factor| factor == cofactor)
                    .map(|at| remaining.remove(at))
                    .is_some()
            });
            if divides && !remaining.is_empty() && remaining[..] != *factors {
                let sibling = self.kernel.build().op(Op::Multiply, &remaining);
                let gap = &value - self.product_value(&remaining, products).0;
                add_signs(
                    Linear::difference(self.kernel.terms(), monomial, sibling),
                    &gap,
                    &mut facts,
                );
            }
        }
        let (simplex, id) = (&self.solver.simplex, self.encodings.get(monomial).column());
        for (index, column) in simplex.columns.iter().enumerate() {
            if Some(index) == id || column.definition.iter().any(|part| Some(part.0) == id) {
                for side in [Side::Lower, Side::Upper] {
                    let Some(bound) = column.bound(side) else { continue };
                    let excess = simplex.form(index).plus(-bound.value.floor());
                    let form = if side == Side::Lower { excess } else { excess.negated() };
                    if facts.iter().all(|fact| fact.0 != form) {
                        facts.push((form, 0));
                    }
                }
            }
        }
        let tangent = own.plus(-value);
        facts.extend([(tangent.clone().negated(), 2), (tangent, 2)]);
        self.solver.spend(simplex.columns.len() / 4);
        facts
    }

    /// The value of `a * b` with each product as the model has it, and how many of those it lacks.
    fn linearized(&mut self, a: &Linear, b: &Linear, products: &Products) -> (IBig, Cost) {
        let build = self.kernel.build();
        let [a, b] = [a, b].map(|form| {
            let parts = form
                .parts
                .iter()
                .map(|(monomial, coefficient)| (build.factors(*monomial), coefficient));
            parts.chain([(Factors::new(), &form.constant)]).collect::<SmallVec<[_; 4]>>()
        });
        let (mut total, mut missing) = (IBig::ZERO, 0);
        for ((these, p), (those, q)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            let mut factors: Factors = these.iter().chain(those).copied().collect();
            factors.sort_unstable();
            let (value, is_present) = self.product_value(&factors, products);
            total += value * *p * *q;
            missing += Cost::from(!is_present);
        }
        (total, missing)
    }

    /// The value that `products` has for this one, or else the true value and whether it is linear.
    fn product_value(&self, factors: &[Term], products: &[(Factors, IBig)]) -> (IBig, bool) {
        if let Some((_, value)) = products.iter().find(|product| product.0[..] == *factors) {
            return (value.clone(), true);
        }
        let columns = factors.iter().filter_map(|&factor| self.encodings.get(factor).column());
        (
            columns.map(|column| self.solver.simplex.value(column).floor()).product(),
            factors.len() < 2,
        )
    }
}

/// Adds what the sign of `value`, which `form` has, says of it.
fn add_signs(form: Linear, value: &IBig, facts: &mut Vec<(Linear, Cost)>) {
    for (form, value) in [(form.clone().negated(), -value), (form, value.clone())] {
        if value > IBig::ZERO {
            facts.push((form.clone().plus(IBig::NEG_ONE), 0));
        }
        if value >= IBig::ZERO {
            facts.push((form, 0));
        }
    }
}
