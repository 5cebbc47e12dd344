//! The operators on words, and what they give for constants.

use std::cmp::Ordering;

use resolvent_core::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// Like the next two, it is only reached where its result fits.
    Add,
    Subtract,
    Multiply,
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
    /// Of 0 and 1, like the next; or of the bits of two vectors.
    And,
    Or,
    Compare(Relation),
}

/// The orders of two words for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Division {
    /// Rounded toward zero.
    Quotient,
    /// With the sign of the dividend.
    Remainder,
    /// Never negative.
    Modulo,
}

impl Operator {
    pub const EQUAL: Operator = Operator::Compare(Relation::EQUAL);
    pub const LESS: Operator = Operator::Compare(Relation::LESS);
    pub const AT_MOST: Operator = Operator::Compare(Relation { equal: true, ..Relation::LESS });

    /// `None` if the result does not fit.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::AddOverflows => Some(left.checked_add(right).is_none().into()),
            Operator::SubtractOverflows => Some(left.checked_sub(right).is_none().into()),
            Operator::MultiplyOverflows => Some(left.checked_mul(right).is_none().into()),
            Operator::And => Some(left & right),
            Operator::Or => Some(left | right),
            Operator::Compare(relation) => Some(relation.holds(left.cmp(&right)).into()),
        }
    }

    /// The operator that tells whether this one's result does not fit.
    pub fn overflow_test(self) -> Option<Operator> {
        match self {
            Operator::Add => Some(Operator::AddOverflows),
            Operator::Subtract => Some(Operator::SubtractOverflows),
            Operator::Multiply => Some(Operator::MultiplyOverflows),
            _ => None,
        }
    }
}

impl Relation {
    pub const LESS: Relation = Relation { less: true, equal: false, greater: false };
    pub const EQUAL: Relation = Relation { less: false, equal: true, greater: false };

    pub fn holds(self, order: Ordering) -> bool {
        self.less && order.is_lt() || self.equal && order.is_eq() || self.greater && order.is_gt()
    }

    pub fn negated(self) -> Relation {
        Relation { less: !self.less, equal: !self.equal, greater: !self.greater }
    }

    /// The same test, for operands in the other order.
    pub fn reversed(self) -> Relation {
        Relation { less: self.greater, greater: self.less, ..self }
    }
}

impl From<Comparison> for Relation {
    fn from(comparison: Comparison) -> Relation {
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let [less, equal, greater] = orders.map(|order| comparison.holds(order));
        Relation { less, equal, greater }
    }
}

impl Division {
    /// `None` if the divisor is 0 or the result does not fit.
    pub fn apply(self, dividend: i64, divisor: i64) -> Option<i64> {
        match self {
            Division::Quotient => dividend.checked_div(divisor),
            Division::Remainder => (divisor != 0).then(|| dividend.wrapping_rem(divisor)),
            Division::Modulo => (divisor != 0).then(|| dividend.wrapping_rem_euclid(divisor)),
        }
    }
}

/// The factor as `2^shift + excess`, where `excess` is -1, 0 or 1. Then a shift and an addition are
/// quicker than a multiplication.
pub fn near_power_of_two(factor: i64) -> Option<(u32, i64)> {
    [0, 1, -1].into_iter().find_map(|excess: i64| {
        let power = factor.wrapping_sub(excess) as u64;
        power.is_power_of_two().then_some((power.trailing_zeros(), excess))
    })
}
