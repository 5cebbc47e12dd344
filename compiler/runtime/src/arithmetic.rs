//! The operators of `Integer`, with exact results.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, RemEuclid, UnsignedAbs};

/// A product or power is refused if it may have more bits, since a failed allocation would abort.
const MOST_BITS: usize = 1 << 30;

pub const ZERO_DIVISOR: &str = "the divisor is zero";
pub const NEGATIVE_EXPONENT: &str = "the exponent is negative";
const TOO_LARGE: &str = "the result is too large: an Integer may have about 2 ** 30 bits";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Arithmetic {
    Sum,
    Difference,
    Product,
    /// Rounded toward zero.
    Quotient,
    /// With the sign of the dividend.
    Remainder,
    /// Never negative.
    Modulo,
    Power,
}

impl Arithmetic {
    /// The result, or why there is none.
    pub fn exact(self, left: &IBig, right: &IBig) -> Result<IBig, &'static str> {
        use Arithmetic::*;
        Ok(match self {
            Sum => left + right,
            Difference => left - right,
            Product if left.bit_len() + right.bit_len() > MOST_BITS => return Err(TOO_LARGE),
            Product => left * right,
            Quotient | Remainder | Modulo if right.is_zero() => return Err(ZERO_DIVISOR),
            Quotient => left / right,
            Remainder => left % right,
            Modulo => left.rem_euclid(right).into(),
            Power => power(left, right)?,
        })
    }

    /// The operation as it would be written.
    pub fn on(self, left: i64, right: i64) -> String {
        let symbol = ["+", "-", "*", "/", "rem", "mod", "**"][self as usize];
        let [left, right] = [left, right].map(|operand| match operand {
            0.. => operand.to_string(),
            _ => format!("({operand})"),
        });
        format!("{left} {symbol} {right}")
    }
}

fn power(base: &IBig, exponent: &IBig) -> Result<IBig, &'static str> {
    if *exponent < IBig::ZERO {
        return Err(NEGATIVE_EXPONENT);
    }
    let bits = base.unsigned_abs().bit_len();
    let exponent = match usize::try_from(exponent) {
        // The powers of -1, 0 and 1 depend on the parity alone.
        _ if bits <= 1 && !exponent.is_zero() => 2 - usize::from(exponent.bit(0)),
        Ok(exponent) if bits.saturating_mul(exponent) <= MOST_BITS => exponent,
        _ => return Err(TOO_LARGE),
    };
    Ok(base.pow(exponent))
}

/// `None` if the exponent is negative or the result does not fit.
pub fn checked_power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64, only -1, 0 and 1 have powers that fit, and those depend on the parity alone.
    let exponent = if exponent > 64 { 64 + exponent % 2 } else { exponent };
    base.checked_pow(exponent.try_into().ok()?)
}
