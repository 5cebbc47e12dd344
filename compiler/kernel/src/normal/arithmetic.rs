//! Normal forms of integer terms and comparisons.
//!
//! A comparison is `p <= c`, `p = c` or a negation, where `p` has no constant, no common divisor
//! and a positive first coefficient.

use dashu_int::ops::{Abs, BitTest, DivEuclid, Gcd, RemEuclid, UnsignedAbs};
use resolvent_logic::{IBig, Node, Op, Sort, Term};

use super::{Normalizer, Operands};
use crate::Linear;

/// Beyond these, a product is not multiplied out, so that repeated squaring stays small.
const MOST_MONOMIALS: usize = 128;
const MOST_FACTORS: usize = 8;
const MOST_BITS: usize = 4096;

/// The least and the greatest value, where they are known.
type Interval = [Option<IBig>; 2];

impl Normalizer {
    pub(super) fn polynomial(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        let difference = |left, right| Linear::difference(&self.terms, left, right);
        Some(match (op, operands) {
            (Op::Add, _) => {
                let mut form = Linear::default();
                operands.iter().for_each(|&operand| form.add_term(&self.terms, operand, false));
                self.sum(&form)
            }
            (Op::Subtract, &[left, right]) => self.sum(&difference(left, right)),
            (Op::Negate, &[x]) => self.sum(&Linear::of(&self.terms, x).negated()),
            (Op::Multiply, &[first, ref rest @ ..]) => {
                rest.iter().fold(first, |product, &factor| self.multiply(product, factor))
            }
            (Op::Absolute, &[x]) => term!(self, (IfThenElse (LessEqual 0 x) x (Negate x))),
            (Op::LessEqual, &[left, right]) => self.at_most_zero(difference(left, right)),
            (Op::Less, &[left, right]) => {
                self.at_most_zero(difference(left, right).plus(IBig::ONE))
            }
            (Op::Equal, &[left, right]) if self.terms.sort_of(left) == Sort::INTEGER => {
                self.zero(difference(left, right))
            }
            _ => return None,
        })
    }

    pub fn sum(&mut self, form: &Linear) -> Term {
        let mut operands = Operands::new();
        for (monomial, coefficient) in &form.parts {
            operands.push(if coefficient.is_one() {
                *monomial
            } else {
                let coefficient = self.integer(coefficient.clone());
                self.terms.op(Op::Multiply, &[coefficient, *monomial])
            });
        }
        if operands.is_empty() || !form.constant.is_zero() {
            operands.push(self.integer(form.constant.clone()));
        }
        match operands[..] {
            [only] => only,
            _ => self.terms.intern(Node::Op(Op::Add, operands)),
        }
    }

    fn multiply(&mut self, left: Term, right: Term) -> Term {
        let (a, b) = (Linear::of(&self.terms, left), Linear::of(&self.terms, right));
        let degree = |form: &Linear| form.parts.iter().map(|part| self.factors(part.0).len()).max();
        let bits = |form: &Linear| {
            form.parts.iter().map(|part| part.1.bit_len()).fold(form.constant.bit_len(), usize::max)
        };
        if a.parts.len() * b.parts.len() > MOST_MONOMIALS
            || degree(&a).zip(degree(&b)).is_some_and(|(a, b)| a + b > MOST_FACTORS)
            || bits(&a).min(bits(&b)) > MOST_BITS
        {
            let one = self.integer(1);
            return self.terms.op(Op::Multiply, &[one, left, right]);
        }
        let mut product = Linear::default();
        product.add_scaled(&b, &a.constant);
        for (monomial, coefficient) in &a.parts {
            product.add_monomial(*monomial, coefficient * &b.constant);
            for (other, other_coefficient) in &b.parts {
                let mut factors = self.factors(*monomial);
                factors.extend(self.factors(*other));
                factors.sort_unstable();
                let both = self.terms.intern(Node::Op(Op::Multiply, factors));
                product.add_monomial(both, coefficient * other_coefficient);
            }
        }
        self.sum(&product)
    }

    /// The terms whose product is `monomial`.
    pub fn factors(&self, monomial: Term) -> Operands {
        match self.terms.operands_of(Op::Multiply, monomial) {
            Some(factors) if self.terms.as_integer(factors[0]).is_none() => factors.into(),
            _ => Operands::from_slice(&[monomial]),
        }
    }

    pub(super) fn division_or_power(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        let (Op::Divide | Op::Remainder | Op::Modulo | Op::Power, &[x, y]) = (op, operands) else {
            return None;
        };
        let (left, right) = (self.terms.as_integer(x), self.terms.as_integer(y)?);
        Some(match (op, left) {
            (Op::Power, Some(base)) => {
                let exponent = usize::try_from(right).ok()?;
                let is_small = exponent.checked_mul(base.bit_len().max(1))? <= MOST_BITS;
                self.integer(is_small.then(|| base.pow(exponent))?)
            }
            (Op::Power, None) => {
                let exponent = usize::try_from(right).ok().filter(|&n| n <= MOST_FACTORS)?;
                (0..exponent).fold(self.integer(1), |power, _| self.multiply(power, x))
            }
            _ if right.is_zero() => return None,
            (Op::Remainder, _) => term!(self, (Subtract x (Multiply y (Divide x y)))),
            (Op::Divide, Some(left)) => self.integer(left / right),
            (Op::Modulo, Some(left)) => self.integer(left.rem_euclid(right)),
            (Op::Divide, None) if right.unsigned_abs().is_one() => self.multiply(x, y),
            (Op::Modulo, None) if right.unsigned_abs().is_one() => self.integer(0),
            _ => return None,
        })
    }

    /// Keeps what both branches share outside the conditional.
    pub(super) fn integer_conditional(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        let [mut yes, mut no] = [(yes, 1), (no, 2)].map(|(branch, position)| {
            let form = Linear::of(&self.terms, branch);
            let mut decided = Linear::default().plus(form.constant);
            for (monomial, coefficient) in form.parts {
                match self.branch(monomial, condition, position) {
                    same if same == monomial => decided.add_monomial(monomial, coefficient),
                    chosen => decided.add_scaled(&Linear::of(&self.terms, chosen), &coefficient),
                }
            }
            decided
        });
        let mut common = Linear::default();
        let is_shared = |part: &&(Term, IBig)| no.coefficient(part.0) == Some(&part.1);
        common.parts.extend(yes.parts.iter().filter(is_shared).cloned());
        for branch in [&mut yes, &mut no] {
            branch.parts.retain(|part| common.coefficient(part.0).is_none());
        }
        let (yes, no) = (self.sum(&yes), self.sum(&no));
        let rest =
            if yes == no { yes } else { self.terms.op(Op::IfThenElse, &[condition, yes, no]) };
        common.add_term(&self.terms, rest, false);
        self.sum(&common)
    }

    /// `form <= 0`.
    fn at_most_zero(&mut self, form: Linear) -> Term {
        match self.interval(&form, 1) {
            [_, Some(greatest)] if greatest <= IBig::ZERO => Term::TRUE,
            [Some(least), _] if least > IBig::ZERO => Term::FALSE,
            _ => (self.by_cases(&form, |value| value <= IBig::ZERO))
                .unwrap_or_else(|| self.plain_at_most_zero(form)),
        }
    }

    /// `form = 0`.
    fn zero(&mut self, form: Linear) -> Term {
        match self.interval(&form, 1) {
            [Some(least), _] if least >= IBig::ZERO && form.parts.is_empty() => {
                truth(least.is_zero())
            }
            [Some(least), _] if least >= IBig::ZERO => self.at_most_zero(form),
            [_, Some(greatest)] if greatest <= IBig::ZERO => self.at_most_zero(form.negated()),
            _ => self
                .by_cases(&form, |value| value.is_zero())
                .unwrap_or_else(|| self.plain_zero(form)),
        }
    }

    /// Tests a form whose only monomial is a conditional between two numbers.
    fn by_cases(&mut self, form: &Linear, test: impl Fn(IBig) -> bool) -> Option<Term> {
        let [(monomial, coefficient)] = &form.parts[..] else { return None };
        let operands = self.terms.operands_of(Op::IfThenElse, *monomial)?;
        let case = |branch| {
            Some(truth(test(self.terms.as_integer(branch)? * coefficient + &form.constant)))
        };
        Some(self.conditional(operands[0], case(operands[1])?, case(operands[2])?))
    }

    /// `form <= 0`, with nothing assumed of its monomials.
    pub fn plain_at_most_zero(&mut self, form: Linear) -> Term {
        match form.parts.first() {
            None => truth(form.constant <= IBig::ZERO),
            Some(first) if first.1 < IBig::ZERO => {
                let opposite = self.plain_at_most_zero(form.negated().plus(IBig::ONE));
                self.not(opposite)
            }
            Some(_) => self.comparison(Op::LessEqual, form),
        }
    }

    /// `form = 0`, with nothing assumed of its monomials.
    pub(crate) fn plain_zero(&mut self, form: Linear) -> Term {
        match form.parts.first() {
            None => truth(form.constant.is_zero()),
            Some(first) if first.1 < IBig::ZERO => self.comparison(Op::Equal, form.negated()),
            Some(_) => self.comparison(Op::Equal, form),
        }
    }

    fn comparison(&mut self, op: Op, mut form: Linear) -> Term {
        let mut bound = -std::mem::take(&mut form.constant);
        let divisor = form.parts[1..].iter().fold(form.parts[0].1.clone(), |divisor, part| {
            if divisor.is_one() { divisor } else { divisor.gcd(&part.1).into() }
        });
        if !divisor.is_one() {
            if op == Op::Equal && !(&bound % &divisor).is_zero() {
                return Term::FALSE;
            }
            form.parts.iter_mut().for_each(|part| part.1 /= &divisor);
            bound = bound.div_euclid(divisor);
        }
        let sides = [self.sum(&form), self.integer(bound)];
        self.terms.op(op, &sides)
    }

    /// Bounds that hold whatever the symbols are, looking `depth` conditionals deep.
    fn interval(&self, form: &Linear, depth: u32) -> Interval {
        let mut total = [Some(form.constant.clone()), Some(form.constant.clone())];
        for (monomial, coefficient) in &form.parts {
            let mut ends = self.monomial_interval(*monomial, depth);
            if *coefficient < IBig::ZERO {
                ends.reverse();
            }
            for (total, end) in total.iter_mut().zip(ends) {
                *total = total.take().zip(end).map(|(total, end)| total + end * coefficient);
            }
            if total == [None, None] {
                break;
            }
        }
        total
    }

    pub(crate) fn monomial_interval(&self, monomial: Term, depth: u32) -> Interval {
        match self.terms.as_op(monomial) {
            Some((Op::Length | Op::Occurrences | Op::Multiplicity | Op::MultisetSize, _)) => {
                [Some(IBig::ZERO), None]
            }
            Some((Op::Size, _)) => [Some(IBig::ONE), None],
            Some((Op::Modulo, &[_, divisor])) => match self.terms.as_integer(divisor) {
                Some(divisor) if !divisor.is_zero() => [Some(IBig::ZERO), Some(divisor.abs() - 1)],
                _ => [None, None],
            },
            Some((Op::IfThenElse, &[_, yes, no])) if depth > 0 => {
                let [[a, b], [c, d]] =
                    [yes, no].map(|case| self.interval(&Linear::of(&self.terms, case), depth - 1));
                [a.zip(c).map(|(a, c)| a.min(c)), b.zip(d).map(|(b, d)| b.max(d))]
            }
            _ => [None, None],
        }
    }
}

fn truth(value: bool) -> Term {
    if value { Term::TRUE } else { Term::FALSE }
}
