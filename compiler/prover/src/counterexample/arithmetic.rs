//! Integers. A product of two unknowns is a new unknown, which is tied down where solutions err.

use dashu_int::ops::{Abs, SquareRoot, UnsignedAbs};
use resolvent_logic::{IBig, Op, Sort, Term};

use super::encode::Encoder;
use super::shapes::Shape;
use super::solution::Solution;
use super::sum::Sum;

/// The greatest exponent that is written out: enough for a power of 2 to overflow.
const GREATEST_EXPONENT: usize = 64;

/// What the ties of a product cost.
const PRODUCT_STEPS: u64 = 60;

#[derive(Clone)]
pub(super) struct Product {
    factors: [Sum; 2],
    result: Sum,
}

impl Encoder<'_> {
    pub(super) fn arithmetic(&mut self, op: Op, operands: &[Shape]) -> Sum {
        let first = operands[0].sum();
        match op {
            Op::Negate => -first,
            Op::Absolute => self.magnitude(first),
            _ => operands[1..].iter().map(Shape::sum).fold(first.clone(), |left, right| match op {
                Op::Add => &left + right,
                Op::Subtract => &left - right,
                Op::Multiply => self.multiply(&left, right),
                Op::Power => self.power(&left, right),
                _ => self.divide(op, &left, right),
            }),
        }
    }

    /// The sum of those numbers whose conditions hold.
    pub(super) fn total<'s>(&mut self, summands: impl IntoIterator<Item = (Term, &'s Sum)>) -> Sum {
        summands.into_iter().fold(Sum::default(), |total, (counts, summand)| {
            &total + &self.circuit.choose_sum(counts, summand, &Sum::default())
        })
    }

    fn magnitude(&mut self, number: &Sum) -> Sum {
        self.circuit.greatest(number, &-number)
    }

    pub(super) fn multiply(&mut self, left: &Sum, right: &Sum) -> Sum {
        let factors = [left.clone(), right.clone()];
        if let Some((number, other)) =
            left.as_number().zip(Some(right)).or(right.as_number().zip(Some(left)))
        {
            self.spend(number.as_sign_words().1.len().pow(2) as u64);
            return if self.steps == 0 { Sum::default() } else { other.times(number) };
        }
        // A choice between numbers, such as a count of 1 or 0, keeps the product linear.
        for (one, other) in [(left, right), (right, left)] {
            if let [(part, factor)] = &one.parts[..]
                && let Some(&[test, yes, no]) =
                    self.circuit.terms.operands_of(Op::IfThenElse, *part)
                && let [Some(yes), Some(no)] = [yes, no].map(|it| self.circuit.terms.as_integer(it))
            {
                let [yes, no] =
                    [yes, no].map(|number| other.times(&(number * factor + &one.constant)));
                return self.circuit.choose_sum(test, &yes, &no);
            }
        }
        self.is_loose = true;
        self.spend(PRODUCT_STEPS + self.products.len() as u64 / 4);
        if self.steps == 0 {
            return Sum::default();
        }
        let is_same = |known: &[Sum; 2]| *known == factors || known.iter().rev().eq(&factors);
        if let Some(known) = self.products.iter().find(|known| is_same(&known.factors)) {
            return known.result.clone();
        }
        let product = Product { factors, result: Sum::of(self.circuit.variable(Sort::INTEGER)) };
        let result = product.result.clone();
        if self.circuit.probe.is_none() {
            for value in [-1, 0, 1].map(IBig::from) {
                self.tie(&product, [&value, &value]);
            }
            self.products.push(product);
        }
        result
    }

    /// Requires what the tangent plane at `point` says: `(x - a) * (y - b)` has the sign of its
    /// factors. That makes the product exact wherever one factor is at the point.
    fn tie(&mut self, product: &Product, point: [&IBig; 2]) {
        let ([x, y], [a, b], zero) = (&product.factors, point, Sum::default());
        let excess = (&product.result - &(&x.times(b) + &y.times(a))).shifted(a * b);
        let signs = |this: &mut Self, number: &Sum| {
            [this.circuit.at_most(number, &zero), this.circuit.at_most(&zero, number)]
        };
        let [x, y, excess] = [x.shifted(-a), y.shifted(-b), excess].map(|n| signs(self, &n));
        for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let quadrant = self.circuit.and([x[i], y[j]]);
            self.circuit.require(quadrant, excess[usize::from(i == j)]);
        }
    }

    /// Rules out the wrong products of `solution`, and gives a guess under which all are exact.
    pub(super) fn refine_products(&mut self, solution: &Solution) -> Option<Term> {
        let (mut trial, mut is_exact) = (Vec::new(), true);
        for product in self.products.clone() {
            let [x, y] = &product.factors;
            let [a, b, claimed] =
                [x, y, &product.result].map(|sum| solution.number(&self.circuit, sum));
            let (factor, value) = if (&a).abs() <= (&b).abs() { (x, &a) } else { (y, &b) };
            trial.push(self.circuit.same(factor, &Sum::number(value.clone())));
            if &a * &b == claimed {
                continue;
            }
            is_exact = false;
            self.spend(PRODUCT_STEPS);
            self.tie(&product, [&a, &b]);
            // Tangents alone would creep up on the factors that the product needs.
            let root = IBig::from((claimed.abs() - IBig::ONE).unsigned_abs().sqrt());
            if root < (&a).abs().min((&b).abs()) {
                self.tie(&product, [&(&root * a.signum()), &(&root * b.signum())]);
            } else if root > a.abs().max(b.abs()) {
                let are_small = self.all([x, y], |this, factor| this.is_at_most(factor, &root));
                let is_small = self.is_at_most(&product.result, &(&root * &root));
                self.circuit.require(are_small, is_small);
            }
        }
        (!is_exact).then(|| self.circuit.and(trial))
    }

    /// `|number| <= bound`.
    pub(super) fn is_at_most(&mut self, number: &Sum, bound: &IBig) -> Term {
        self.circuit.within(&Sum::number(-bound), number, &Sum::number(bound + 1))
    }

    fn power(&mut self, base: &Sum, exponent: &Sum) -> Sum {
        let greatest = match (exponent.as_number().map(usize::try_from), base.as_number()) {
            (Some(Ok(exponent)), _) => exponent.min(4 * GREATEST_EXPONENT),
            (_, Some(_)) => GREATEST_EXPONENT,
            _ => {
                self.depends_on_size = true;
                self.size.entries
            }
        };
        let is_covered = self.circuit.within(&Sum::default(), exponent, &Sum::number(greatest + 1));
        self.need(is_covered);
        let (mut power, mut result) = (Sum::number(1), Sum::number(1));
        for step in 1..=greatest {
            power = self.multiply(&power, base);
            let is_reached = self.circuit.at_most(&Sum::number(step), exponent);
            result = self.circuit.choose_sum(is_reached, &power, &result);
        }
        result
    }

    fn divide(&mut self, op: Op, dividend: &Sum, divisor: &Sum) -> Sum {
        let zero = Sum::default();
        let is_zero = self.circuit.same(divisor, &zero);
        let is_allowed = self.circuit.not(is_zero);
        self.need(is_allowed);
        if is_allowed == Term::FALSE {
            return zero;
        }
        if let (Some(dividend), Some(divisor)) = (dividend.as_number(), divisor.as_number()) {
            let remainder = dividend % divisor;
            return Sum::number(match op {
                Op::Divide => dividend / divisor,
                Op::Modulo if remainder < IBig::ZERO => remainder + divisor.abs(),
                _ => remainder,
            });
        }
        let key = (op == Op::Modulo, dividend.clone(), divisor.clone());
        let known = self.quotients.get(&key).cloned();
        let quotient =
            known.clone().unwrap_or_else(|| Sum::of(self.circuit.variable(Sort::INTEGER)));
        let remainder = dividend - &self.multiply(&quotient, divisor);
        if known.is_none() && self.circuit.probe.is_none() {
            let size = self.magnitude(divisor);
            let rounds_down =
                if key.0 { Term::TRUE } else { self.circuit.at_most(&zero, dividend) };
            let down = self.circuit.within(&zero, &remainder, &size);
            let up = self.circuit.within(&zero, &-&remainder, &size);
            let is_right = self.circuit.choose_formula(rounds_down, down, up);
            self.circuit.require(is_allowed, is_right);
            self.quotients.insert(key, quotient.clone());
        }
        if op == Op::Divide { quotient } else { remainder }
    }
}
