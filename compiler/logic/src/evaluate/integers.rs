//! Arithmetic, kept linear in the swept variables wherever it can be.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::cells::Linear;
use super::{Datum, Evaluator};
use crate::{IBig, Op};

impl Evaluator<'_> {
    pub(super) fn arithmetic(&mut self, op: Op, data: &[Datum]) -> Option<Linear> {
        let mut operands = data.iter().map(|datum| match datum {
            Datum::Integer(number) => Some(number),
            _ => None,
        });
        let first = operands.next()??;
        let Some(second) = operands.next() else {
            let stays = op == Op::Absolute && self.is_natural(first.clone())?;
            return if stays { Some(first.clone()) } else { Linear::constant(0).plus(-1, first) };
        };
        let start = self.combine(op, first, second?)?;
        operands.try_fold(start, |left, right| self.combine(op, &left, right?))
    }

    fn combine(&mut self, op: Op, left: &Linear, right: &Linear) -> Option<Linear> {
        match op {
            Op::Add => left.plus(1, right),
            Op::Subtract => left.plus(-1, right),
            Op::Multiply => self.multiply(left, right),
            Op::Power => self.power(left, right).map(Linear::constant),
            _ => self.divide(op, left, right),
        }
    }

    fn multiply(&mut self, left: &Linear, right: &Linear) -> Option<Linear> {
        let (kept, factor) = if left.is_constant() { (right, left) } else { (left, right) };
        let product = kept.times(&self.pin(factor))?;
        (product.value.bit_len() <= self.limits.bits).then_some(product)
    }

    fn power(&mut self, base: &Linear, exponent: &Linear) -> Option<IBig> {
        self.is_natural(exponent.clone())?.then_some(())?;
        let (base, exponent) = (self.pin(base), self.pin(exponent));
        let bits = (&base).unsigned_abs().bit_len();
        let exponent = match usize::try_from(&exponent) {
            // Only the parity of a large exponent matters to the powers of -1, 0 and 1.
            _ if bits <= 1 && !exponent.is_zero() => 2 - usize::from(exponent.bit(0)),
            small => small.ok()?,
        };
        (bits.checked_mul(exponent)? <= self.limits.bits).then(|| base.pow(exponent))
    }

    fn divide(&mut self, op: Op, dividend: &Linear, divisor: &Linear) -> Option<Linear> {
        let divisor = Some(self.pin(divisor)).filter(|divisor| !divisor.is_zero())?;
        let size = IBig::from((&divisor).unsigned_abs());

        let mut remainder = &dividend.value % &size;
        if op == Op::Modulo && remainder < IBig::ZERO {
            remainder += &size;
        }
        let multiple = &dividend.value - remainder;
        let remainder = dividend.shifted(-&multiple);
        if !dividend.is_constant() {
            // Cuts the cell down to where the dividend has one sign, and lies in one multiple.
            self.note_endless(dividend);
            let is_natural = self.is_natural(dividend.clone())?;
            let least = if is_natural || op == Op::Modulo { IBig::ZERO } else { 1 - &size };
            let least = Linear::constant(least);
            self.at_most(&least, &remainder)?;
            self.at_most(&remainder, &least.shifted(size - 1))?;
        }
        Some(if op == Op::Divide { Linear::constant(multiple / divisor) } else { remainder })
    }
}
