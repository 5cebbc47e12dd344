//! `/`, `rem` and `mod`.
//!
//! All three are an unsigned division with the signs taken off before and put back after, so no
//! operands can trap, and the signs cost nothing where the ranges rule them out.

use cranelift::prelude::{InstBuilder, IntCC, Value};

use super::function::{Emitter, WORD};
use crate::ir::{Division, Operand, Range};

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

    fn modulo_of_signed(&mut self, dividend: Value, range: Range, divisor: Magnitude) -> Value {
        if let Some(mask) = divisor.mask() {
            return self.builder.ins().band_imm_s(dividend, mask);
        }
        // For negative x, `x mod d` is `d - 1 - (-1 - x) mod d`, and `-1 - x` is the complement.
        let sign = self.builder.ins().sshr_imm_u(dividend, 63);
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
            return self.builder.ins().select(is_small, dividend.value, reduced);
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
        let (multiplier, shift) = reciprocal(constant, dividend.most);
        if dividend.most.checked_mul(multiplier).is_some() && shift < 64 {
            let product = self.multiply_by(dividend.value, multiplier as i64);
            return self.builder.ins().ushr_imm_u(product, i64::from(shift));
        }
        let widening = 64_u32.saturating_sub(shift);
        let multiplier = self.builder.ins().iconst(WORD, (multiplier << widening) as i64);
        let high = self.builder.ins().umulhi(dividend.value, multiplier);
        self.builder.ins().ushr_imm_u(high, i64::from(shift + widening - 64))
    }

    fn split(&mut self, value: Value, range: Range) -> (Sign, Magnitude) {
        let sign = (range.low < 0).then(|| self.builder.ins().sshr_imm_u(value, 63));
        let least = 0.clamp(range.low, range.high).unsigned_abs();
        (sign, Magnitude { value: self.with_sign(value, sign), least, most: range.magnitude() })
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
