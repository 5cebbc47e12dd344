//! `/`, `rem` and `mod`.
//!
//! All three are an unsigned division with the signs taken off before and put back after, so no
//! operands can trap, and the signs cost nothing where the ranges rule them out.

use cranelift::prelude::{InstBuilder, IntCC, Value};

use super::function::{Emitter, Part, WORD};
use crate::ir::{Division, Operand, Range};

/// A branch that is taken once in this many times costs less than a conditional move.
const RARE: u64 = 16;

/// An unsigned word.
#[derive(Clone, Copy)]
struct Magnitude {
    value: Value,
    least: u64,
    most: u64,
}

/// All ones for a negative number, and 0 for any other; `None` if it is known not to be negative.
type Sign = Option<Value>;

impl Emitter<'_> {
    pub fn divide(
        &mut self,
        division: Division,
        operands: [Operand; 2],
        ranges: [Range; 2],
    ) -> Value {
        let [dividend, divisor] = operands.map(|operand| self.value(operand));
        let (divisor_sign, divisor) = self.split(divisor, ranges[1]);
        if division == Division::Modulo && ranges[0].low < 0 {
            return self.modulo_of_signed(dividend, ranges[0], divisor);
        }
        if let (Division::Quotient, Some(mask @ 1..), None) =
            (division, divisor.mask(), divisor_sign)
        {
            return self.halve(dividend, ranges[0], mask.count_ones().into());
        }
        let (sign, dividend) = self.split(dividend, ranges[0]);
        if division != Division::Quotient {
            let remainder = self.remainder(dividend, divisor);
            return self.with_sign(remainder, sign);
        }
        let sign = match (sign, divisor_sign) {
            (Some(left), Some(right)) => Some(self.builder.ins().bxor(left, right)),
            (left, right) => left.or(right),
        };
        let quotient = self.quotient(dividend, divisor);
        self.with_sign(quotient, sign)
    }

    /// A shift rounds down, so a negative number first gains one less than the divisor.
    fn halve(&mut self, dividend: Value, range: Range, times: i64) -> Value {
        let count = self.value(times.into());
        if 0 <= range.low {
            return self.builder.ins().ushr(dividend, count);
        }
        let sign = if times == 1 { dividend } else { self.sign(dividend) };
        let bias = self.builder.ins().ushr_imm_u(sign, 64 - times);
        let biased = self.builder.ins().iadd(dividend, bias);
        self.builder.ins().sshr(biased, count)
    }

    fn sign(&mut self, value: Value) -> Value {
        self.shared(Part::Sign(value), |this| this.builder.ins().sshr_imm_u(value, 63))
    }

    fn modulo_of_signed(&mut self, dividend: Value, range: Range, divisor: Magnitude) -> Value {
        if let Some(mask) = divisor.mask() {
            return self.builder.ins().band_imm_s(dividend, mask);
        }
        // For negative x, `x mod d` is `d - 1 - (-1 - x) mod d`, and `-1 - x` is the complement.
        let sign = self.sign(dividend);
        let value = self.builder.ins().bxor(dividend, sign);
        let most = (!range.low).max(range.high) as u64;
        let remainder = self.remainder(Magnitude { value, least: 0, most }, divisor);
        let complement = self.builder.ins().bxor(remainder, sign);
        let correction = self.builder.ins().band(divisor.value, sign);
        self.builder.ins().iadd(complement, correction)
    }

    fn remainder(&mut self, dividend: Magnitude, divisor: Magnitude) -> Value {
        if let Some(mask) = divisor.mask() {
            return self.builder.ins().band_imm_s(dividend.value, mask);
        }
        if dividend.most < divisor.least {
            return dividend.value;
        }
        if dividend.most / 2 < divisor.least {
            let reduced = self.builder.ins().isub(dividend.value, divisor.value);
            let is_small =
                self.builder.ins().icmp(IntCC::UnsignedLessThan, dividend.value, divisor.value);
            if dividend.most - divisor.least > divisor.least / RARE {
                return self.builder.ins().select(is_small, dividend.value, reduced);
            }
            let [wraps, join] = [(); 2].map(|()| self.builder.create_block());
            self.builder.set_cold_block(wraps);
            self.builder.ins().brif(is_small, join, &[dividend.value.into()], wraps, &[]);
            self.enter(wraps);
            let reduced = self.builder.ins().isub(dividend.value, divisor.value);
            self.builder.ins().jump(join, &[reduced.into()]);
            let remainder = self.builder.append_block_param(join, WORD);
            self.enter(join);
            return remainder;
        }
        let Some(constant) = divisor.constant() else {
            return self.builder.ins().urem(dividend.value, divisor.value);
        };
        let quotient = self.quotient(dividend, divisor);
        let multiple = self.multiply_by(quotient, constant as i64);
        self.builder.ins().isub(dividend.value, multiple)
    }

    fn quotient(&mut self, dividend: Magnitude, divisor: Magnitude) -> Value {
        let Some(constant) = divisor.constant() else {
            return self.builder.ins().udiv(dividend.value, divisor.value);
        };
        let part =
            Part::Quotient { dividend: dividend.value, most: dividend.most, divisor: constant };
        self.shared(part, |this| this.quotient_by(dividend, constant))
    }

    fn quotient_by(&mut self, dividend: Magnitude, constant: u64) -> Value {
        let (multiplier, shift) = reciprocal(constant, dividend.most);
        if dividend.most.checked_mul(multiplier).is_some() && shift < 64 {
            let product = self.multiply_by(dividend.value, multiplier as i64);
            return self.builder.ins().ushr_imm_u(product, i64::from(shift));
        }
        let widening = 64_u32.saturating_sub(shift);
        let multiplier = self.builder.ins().iconst(WORD, (multiplier << widening) as i64);
        let high = self.builder.ins().umulhi(dividend.value, multiplier);
        if shift <= 64 { high } else { self.builder.ins().ushr_imm_u(high, i64::from(shift - 64)) }
    }

    fn split(&mut self, value: Value, range: Range) -> (Sign, Magnitude) {
        let sign = (range.low < 0).then(|| self.sign(value));
        let least = 0.clamp(range.low, range.high).unsigned_abs();
        let value = match sign {
            Some(_) => self.shared(Part::Magnitude(value), |this| this.with_sign(value, sign)),
            None => value,
        };
        (sign, Magnitude { value, least, most: range.magnitude() })
    }

    fn with_sign(&mut self, value: Value, sign: Sign) -> Value {
        let Some(sign) = sign else { return value };
        let complement = self.builder.ins().bxor(value, sign);
        self.builder.ins().isub(complement, sign)
    }
}

impl Magnitude {
    /// A division by the constant 0 is never reached, but must still be compiled.
    fn constant(self) -> Option<u64> {
        (self.least == self.most).then_some(self.most.max(1))
    }

    fn mask(self) -> Option<i64> {
        self.constant()
            .filter(|constant| constant.is_power_of_two())
            .map(|power| (power - 1) as i64)
    }
}

/// The least `(m, s)` such that `x / divisor` is `x * m >> s` for every `x` up to `most`, both being
/// at most 2^63 (Granlund and Montgomery, "Division by invariant integers using multiplication").
///
/// With `m` as `2^s / divisor` rounded up, and `e` as `m * divisor - 2^s`, `x * e < 2^s` is enough.
/// That holds by the time `2^s` reaches `2^63 * divisor`, when `m` still fits in a word.
fn reciprocal(divisor: u64, most: u64) -> (u64, u32) {
    let (divisor, most) = (u128::from(divisor), u128::from(most.max(divisor)));
    let exact = (0..127).find_map(|shift| {
        let multiplier = (1_u128 << shift).div_ceil(divisor);
        let error = multiplier * divisor - (1 << shift);
        (most * error < 1 << shift).then_some((multiplier as u64, shift))
    });
    exact.expect("the error is less than the divisor")
}
