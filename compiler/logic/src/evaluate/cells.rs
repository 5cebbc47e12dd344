//! Evaluating a term for a whole range of an integer variable at once.
//!
//! The variable is `start ± t`, for an offset `t` from 0 up to a length that starts out unbounded.
//! Integers are linear in the offsets of the variables in scope, and evaluation follows the path of
//! the point where all offsets are 0. Each comparison shortens lengths until it has one outcome
//! over the whole cell, so the result of the point is the result of the cell. The next cell starts
//! where this one ends. A length may be linear in the offsets of outer variables, which is how
//! `i < j` is decided for all `i` and `j` in a few cells.

use smallvec::SmallVec;

use super::{Datum, Evaluator};
use crate::IBig;

/// `value`, plus each axis's offset times its slope. The last slope is not 0.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Linear {
    pub(super) value: IBig,
    slopes: SmallVec<[i64; 2]>,
}

impl Clone for Linear {
    // The derived one copies the slopes through an iterator, which shows in profiles.
    fn clone(&self) -> Linear {
        self.shifted_to(self.value.clone())
    }
}

impl Linear {
    fn shifted_to(&self, value: IBig) -> Linear {
        Linear { value, slopes: SmallVec::from_slice(&self.slopes) }
    }

    pub(super) fn constant(value: impl Into<IBig>) -> Linear {
        Linear { value: value.into(), slopes: SmallVec::new() }
    }

    pub(super) fn is_constant(&self) -> bool {
        self.slopes.is_empty()
    }

    /// `self + factor * other`.
    pub(super) fn plus(&self, factor: i64, other: &Linear) -> Option<Linear> {
        let mut slopes: SmallVec<[i64; 2]> = SmallVec::from_slice(&self.slopes);
        while slopes.len() < other.slopes.len() {
            slopes.push(0);
        }
        for (slope, added) in slopes.iter_mut().zip(&other.slopes) {
            *slope = slope.checked_add(added.checked_mul(factor)?)?;
        }
        let value = match factor {
            1 => &self.value + &other.value,
            -1 => &self.value - &other.value,
            _ => &self.value + &other.value * factor,
        };
        Some(Linear { value, slopes }.trimmed())
    }

    pub(super) fn shifted(&self, by: impl Into<IBig>) -> Linear {
        self.shifted_to(&self.value + by.into())
    }

    pub(super) fn times(&self, factor: &IBig) -> Option<Linear> {
        if self.is_constant() {
            return Some(Linear::constant(&self.value * factor));
        }
        Linear::constant(0).plus(i64::try_from(factor).ok()?, self)
    }

    fn trimmed(mut self) -> Linear {
        while self.slopes.last() == Some(&0) {
            self.slopes.pop();
        }
        self
    }
}

/// The extent of the current cell along one variable.
#[derive(Debug, Default)]
pub(super) struct Axis {
    /// At least 1 wherever the outer variables are in their cell. `None` is unbounded.
    pub(super) length: Option<Linear>,
    /// Whether anything has depended on the variable.
    pub(super) is_used: bool,
    /// The cell was cut to a point while it was unbounded, and so will all later ones be.
    pub(super) is_endless: bool,
    /// The variable went into a recursion, so each cell may cost more than the last.
    pub(super) is_recursed_on: bool,
}

impl Evaluator<'_> {
    /// Runs `work` on the cell that begins at `start` and goes up (1) or down (-1) from there. The
    /// result of `work` must not contain the variable.
    pub(super) fn cell<T>(
        &mut self,
        start: &Linear,
        direction: i64,
        work: impl FnOnce(&mut Self, Datum) -> T,
    ) -> (T, Axis) {
        let mut variable = start.clone();
        variable.slopes.resize(self.axes.len(), 0);
        variable.slopes.push(direction);
        self.axes.push(Axis::default());
        let result = work(self, Datum::Integer(variable));
        (result, self.axes.pop().expect("cells nest"))
    }

    pub(super) fn at_most(&mut self, left: &Linear, right: &Linear) -> Option<bool> {
        if left.slopes == right.slopes {
            return Some(left.value <= right.value);
        }
        self.is_natural(right.plus(-1, left)?)
    }

    /// Whether `number` is at least 0, all over the cell that this leaves.
    pub(super) fn is_natural(&mut self, mut number: Linear) -> Option<bool> {
        let Some(slope) = number.slopes.pop() else { return Some(number.value >= IBig::ZERO) };
        self.spend(1)?;
        let (axis, rest) = (number.slopes.len(), number.trimmed());
        self.axes[axis].is_used = true;
        let is_natural = self.is_natural(rest.clone())?;
        if is_natural == (slope < 0) && self.axes[axis].length != Some(Linear::constant(1)) {
            // The number moves toward the other sign, and gets there after this many steps.
            let room = if is_natural { rest } else { Linear::constant(-1).plus(-1, &rest)? };
            let length = self.floor_quotient(room, slope.checked_abs()?).shifted(1);
            let is_shorter = match self.axes[axis].length.clone() {
                Some(old) => !self.at_most(&old, &length)?,
                None => true,
            };
            if is_shorter {
                self.axes[axis].length = Some(length);
            }
        }
        Some(is_natural)
    }

    /// For a `number` that is not negative, and a positive `divisor`.
    fn floor_quotient(&mut self, mut number: Linear, divisor: i64) -> Linear {
        if number.slopes.iter().any(|slope| slope % divisor != 0) {
            number = Linear::constant(self.pin(&number));
        }
        number.slopes.iter_mut().for_each(|slope| *slope /= divisor);
        number.value /= divisor;
        number
    }

    /// Shrinks the cell to a point along every axis on which `number` varies.
    pub(super) fn pin(&mut self, number: &Linear) -> IBig {
        self.note_endless(number);
        for (axis, _) in self.axes.iter_mut().zip(&number.slopes).filter(|pair| *pair.1 != 0) {
            axis.length = Some(Linear::constant(1));
        }
        number.value.clone()
    }

    pub(super) fn note_recursion(&mut self, arguments: &[Datum]) {
        for argument in arguments {
            let Datum::Integer(number) = argument else { continue };
            for (axis, _) in self.axes.iter_mut().zip(&number.slopes).filter(|pair| *pair.1 != 0) {
                axis.is_recursed_on |= axis.length.is_none();
            }
        }
    }

    /// Notes that `number` is about to cut its axes short in a way that repeats for ever.
    pub(super) fn note_endless(&mut self, number: &Linear) {
        for (axis, _) in self.axes.iter_mut().zip(&number.slopes).filter(|pair| *pair.1 != 0) {
            axis.is_used = true;
            axis.is_endless |= axis.length.is_none();
        }
    }
}
