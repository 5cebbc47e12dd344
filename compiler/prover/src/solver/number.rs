//! Exact rationals, fast on the integers of up to 128 bits that nearly all of them are.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::ops::{BitTest, DivEuclid, Gcd};
use resolvent_logic::IBig;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Small(i128),
    /// In lowest terms with a positive denominator, and not small.
    Ratio(Box<(IBig, IBig)>),
}

use Number::{Ratio, Small};

impl Number {
    pub const ZERO: Number = Small(0);
    pub const ONE: Number = Small(1);

    #[cold]
    fn ratio(numerator: IBig, denominator: IBig) -> Number {
        let divisor = IBig::from((&numerator).gcd(&denominator)) * denominator.signum();
        let (numerator, denominator) = (numerator / &divisor, denominator / divisor);
        match i128::try_from(&numerator) {
            Ok(small) if denominator.is_one() => Small(small),
            _ => Ratio(Box::new((numerator, denominator))),
        }
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> (IBig, IBig) {
        match self {
            Small(value) => (IBig::from(*value), IBig::ONE),
            Ratio(parts) => (**parts).clone(),
        }
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Small(_) => true,
            Ratio(parts) => parts.1.is_one(),
        }
    }

    /// About how many steps an operation on it takes.
    pub fn weight(&self) -> u64 {
        match self {
            Small(_) => 1,
            Ratio(parts) => 8 + (parts.0.bit_len() + parts.1.bit_len()) as u64 / 16,
        }
    }

    pub fn is_positive(&self) -> bool {
        match self {
            Small(value) => *value > 0,
            Ratio(parts) => parts.0 > IBig::ZERO,
        }
    }

    pub fn floor(&self) -> IBig {
        match self {
            Small(value) => IBig::from(*value),
            Ratio(parts) => (&parts.0).div_euclid(&parts.1),
        }
    }

    pub fn nearest(&self) -> IBig {
        let (numerator, denominator) = self.parts();
        (numerator * 2u8 + &denominator).div_euclid(denominator * 2u8)
    }

    /// The least positive integer whose product with each of `numbers` is an integer.
    pub fn common_denominator<'a>(numbers: impl Iterator<Item = &'a Number>) -> Number {
        numbers.fold(Number::ONE, |common, number| match &common * number {
            Small(_) => common,
            Ratio(parts) => &common * &Number::from(&parts.1),
        })
    }
}

impl From<&IBig> for Number {
    fn from(value: &IBig) -> Number {
        i128::try_from(value).map_or_else(|_| Ratio(Box::new((value.clone(), IBig::ONE))), Small)
    }
}

/// Defines an operator by its checked form on small numbers and its formula on `a/b` and `c/d`.
macro_rules! operator {
    ($trait:ident $method:ident, $small:expr, |$a:ident, $b:ident, $c:ident, $d:ident| $ratio:expr) => {
        impl $trait for &Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: &Number) -> Number {
                #[cold]
                fn slow(left: &Number, right: &Number) -> Number {
                    let (($a, $b), ($c, $d)) = (left.parts(), right.parts());
                    let (numerator, denominator) = $ratio;
                    Number::ratio(numerator, denominator)
                }
                match (self, other) {
                    (&Small(left), &Small(right)) => $small(left, right).map(Small),
                    _ => None,
                }
                .unwrap_or_else(|| slow(self, other))
            }
        }
    };
}

operator!(Add add, i128::checked_add, |a, b, c, d| (a * &d + c * &b, b * d));
operator!(Sub sub, i128::checked_sub, |a, b, c, d| (a * &d - c * &b, b * d));
operator!(Mul mul, i128::checked_mul, |a, b, c, d| (a * c, b * d));
operator!(Div div, exact_quotient, |a, b, c, d| (a * d, b * c));

fn exact_quotient(dividend: i128, divisor: i128) -> Option<i128> {
    match divisor {
        1 | -1 => dividend.checked_mul(divisor),
        _ => (dividend % divisor == 0).then(|| dividend / divisor),
    }
}

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Small(left), Small(right)) => left.cmp(right),
            _ => {
                let ((a, b), (c, d)) = (self.parts(), other.parts());
                (a * d).cmp(&(c * b))
            }
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
