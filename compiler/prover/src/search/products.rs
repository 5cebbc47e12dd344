//! Lemmas for the products whose values the model gets wrong: each multiplies two inequalities
//! that hold in the model, one about each factor.

use std::cmp::Reverse;

use resolvent_kernel::{Linear, Rule};
use resolvent_logic::{IBig, Op, Term};
use smallvec::SmallVec;

use super::{Cost, Offer, Offers, Search};
use crate::solver::{Interval, Side};

/// For one product in one round by `Kind`, and for each level in all. The model can always move on,
/// so without a limit these lemmas would keep the search at one level.
const MOST_AT_ONCE: [usize; 4] = [2, 2, 3, 4];
const MOST_PER_LEVEL: u32 = 24;

type Factors = SmallVec<[Term; 4]>;

/// The products in the model, by their factors.
type Products = Vec<(Factors, IBig)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// An equation, times the other factors.
    Equation,
    /// Constant bounds on both factors.
    Interval,
    Relation,
    /// The signs of a common factor and of its cofactor.
    Factored,
}

struct Lemma {
    kind: Kind,
    cost: Cost,
    /// How many monomials it relates.
    size: usize,
    sides: [Linear; 2],
}

impl Search<'_, '_> {
    pub(super) fn offer_products(&mut self, offers: &mut Offers) {
        let mut monomials: Vec<Term> = self.model.applications_of(Op::Multiply).collect();
        monomials.sort_by_key(|&monomial| self.generation(monomial).max(1));
        let mut products = Products::new();
        for &monomial in &monomials {
            products.push((
                self.kernel.build().factors(monomial),
                self.model.values.get(monomial).into(),
            ));
        }
        let (mut implied, mut factored, mut mended) = (None, Vec::new(), Cost::MAX);
        for (&monomial, (factors, value)) in monomials.iter().zip(&products) {
            if factors.len() < 2 || *value == self.product_value(factors, &[]).0 {
                continue;
            }
            // Later products wait, for most of them come from the lemmas about earlier ones.
            if self.generation(monomial) > mended
                || !offers.affords(self.product_lemmas / MOST_PER_LEVEL + 1)
            {
                return;
            }
            let implied = implied.get_or_insert_with(|| self.solver.simplex.implied_bounds());
            let mut found = self.broken_lemmas(factors, &products, implied);
            for &factor in factors {
                let is_shared =
                    products.iter().filter(|other| other.0.contains(&factor)).count() > 1;
                if is_shared && !factored.contains(&factor) {
                    factored.push(factor);
                    found.extend(self.factored_lemmas(factor, &products));
                }
            }
            found.retain(|lemma| offers.affords(lemma.cost));
            found.sort_by_key(|lemma| (lemma.cost, Reverse(lemma.size)));
            let mut taken = [0; MOST_AT_ONCE.len()];
            for Lemma { kind, sides: [a, b], .. } in found {
                if taken[kind as usize] == MOST_AT_ONCE[kind as usize] {
                    continue;
                }
                let (a, b) = (self.kernel.build().sum(&a), self.kernel.build().sum(&b));
                let rule =
                    if kind == Kind::Equation { Rule::Multiple(a, b) } else { Rule::Product(a, b) };
                if !self.applied.contains(&rule) {
                    taken[kind as usize] += 1;
                    self.product_lemmas += 1;
                    mended = self.generation(monomial).max(1);
                    let generation = self.generation(monomial) + 1;
                    offers.chosen.push(Offer { rule, generation, owner: None });
                }
            }
        }
    }

    /// The lemmas about the product of `factors` that the model breaks.
    fn broken_lemmas(
        &mut self,
        factors: &Factors,
        products: &Products,
        implied: &[Interval],
    ) -> Vec<Lemma> {
        let mut found = Vec::new();
        for position in 0..if factors.len() == 2 { 1 } else { factors.len() } {
            if position > 0 && factors[position - 1] == factors[position] {
                continue;
            }
            let mut rest = factors.clone();
            let single = Factors::from_slice(&[rest.remove(position)]);
            let these = self.facts_about(&single, &rest, products, implied);
            let those = self.facts_about(&rest, &single, products, implied);
            self.solver.spend(30 * these.len() * those.len());
            let mut consider = |search: &mut Self, kind, a: &Linear, b: &Linear, surcharge| {
                let (value, missing) = search.linearized(a, b, products);
                if value < IBig::ZERO || kind == Kind::Equation && value > IBig::ZERO {
                    let (cost, size) = (1 + surcharge + missing, a.parts.len() + b.parts.len());
                    found.push(Lemma { kind, cost, size, sides: [a.clone(), b.clone()] });
                }
            };
            for (a, a_cost) in &these {
                for (b, b_cost) in &those {
                    let is_interval = a.parts.len() == 1 && b.parts.len() == 1;
                    let kind = if is_interval { Kind::Interval } else { Kind::Relation };
                    consider(self, kind, a, b, *a_cost.max(b_cost));
                }
            }
            for (facts, cofactors) in [(&these, &rest), (&those, &single)] {
                let cofactor = self.kernel.build().op(Op::Multiply, cofactors);
                let cofactor = Linear::of(self.kernel.terms(), cofactor);
                for (index, (form, cost)) in facts.iter().enumerate().filter(|fact| fact.1.1 == 0) {
                    let opposite = (form.clone().negated(), 0);
                    if facts[..index].contains(&opposite) {
                        consider(self, Kind::Equation, form, &cofactor, *cost);
                    }
                }
            }
        }
        found
    }

    /// The broken lemmas about the signs of `factor` and of what it is a common factor of.
    fn factored_lemmas(&mut self, factor: Term, products: &Products) -> Vec<Lemma> {
        let (one, mut found) = (Linear::default().plus(IBig::ONE), Vec::new());
        let signs = |search: &mut Self, form: Linear| {
            let mut facts = Vec::new();
            add_signs(form.clone(), &search.linearized(&form, &one, products).0, &mut facts);
            facts
        };
        let own = signs(self, Linear::of(self.kernel.terms(), factor));
        for cofactor in self.cofactors(factor) {
            for (b, _) in signs(self, cofactor) {
                for (a, _) in &own {
                    let (value, missing) = self.linearized(a, &b, products);
                    let (kind, cost, sides) = (Kind::Factored, 1 + missing, [a.clone(), b.clone()]);
                    found.extend((value < IBig::ZERO).then_some(Lemma {
                        kind,
                        cost,
                        size: 0,
                        sides,
                    }));
                }
            }
        }
        found
    }

    /// Forms in the product of `factors` that are not negative in the model, each with a surcharge.
    fn facts_about(
        &mut self,
        factors: &[Term],
        cofactors: &[Term],
        products: &Products,
        implied: &[Interval],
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
                    let bound = match Some(index) == id {
                        true => implied[index][side as usize].as_ref(),
                        false => column.bound(side).map(|bound| &bound.value),
                    };
                    let Some(bound) = bound else { continue };
                    let excess = simplex.form(index).plus(-bound.floor());
                    let form = if side == Side::Lower { excess } else { excess.negated() };
                    if facts.iter().all(|fact| fact.0 != form) {
                        facts.push((form, 0));
                    }
                }
            }
        }
        let tangent = own.plus(-value);
        // Each tangent can square the next model's numbers.
        if i64::try_from(&tangent.constant).is_ok() {
            facts.extend([(tangent.clone().negated(), 2), (tangent, 2)]);
        }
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
