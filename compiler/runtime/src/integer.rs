//! Unbounded integers, one word each.
//!
//! A word that is at least [`LEAST_SMALL`] is the number itself, so machine code computes with it,
//! and indexes by it, as it stands. A lower word is `i64::MIN` plus the address of a counted block.

use std::cmp::Ordering;
use std::ptr::with_exposed_provenance_mut;

use dashu_int::IBig;

use crate::world::Failure;
use crate::{Arithmetic, checked_power, memory};

pub const LEAST_SMALL: i64 = i64::MIN + (1 << 57);

/// One reference to a number. Machine code keeps the count right, so every method here takes it on
/// trust that the block is alive.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Integer(i64);

/// Its value is never one that a word could hold.
struct Large {
    references: usize,
    value: IBig,
}

impl Integer {
    /// # Safety
    ///
    /// The word is a number that machine code holds for as long as the result is used.
    pub unsafe fn from_word(word: i64) -> Integer {
        Integer(word)
    }

    /// The word that is `value` itself, if there is one.
    pub fn small(value: &IBig) -> Option<i64> {
        i64::try_from(value).ok().filter(|&word| word >= LEAST_SMALL)
    }

    pub(crate) fn new(value: IBig) -> Result<Integer, Failure> {
        if let Some(word) = Integer::small(&value) {
            return Ok(Integer(word));
        }
        memory::count_foreign(size_of_digits(&value))?;
        let block = memory::allocate(size_of::<Large>())?.cast::<Large>();
        // SAFETY: the block is new, aligned and large enough.
        unsafe { block.write(Large { references: 1, value }) };
        let word = i64::MIN.wrapping_add(block.expose_provenance() as i64);
        assert!(word < LEAST_SMALL, "an address has at most 57 bits");
        Ok(Integer(word))
    }

    pub fn with_value<T>(self, work: impl FnOnce(&IBig) -> T) -> T {
        match self.block() {
            // SAFETY: the block is alive.
            Some(block) => work(unsafe { &(*block).value }),
            None => work(&self.0.into()),
        }
    }

    pub fn retain(self) {
        if let Some(block) = self.block() {
            // SAFETY: the block is alive, and only this thread uses it.
            unsafe { (*block).references += 1 };
        }
    }

    pub fn release(self) {
        let Some(block) = self.block() else { return };
        // SAFETY: as in `retain`; the last reference frees a block from `new`.
        unsafe {
            (*block).references -= 1;
            if (*block).references == 0 {
                memory::uncount_foreign(size_of_digits(&(*block).value));
                block.drop_in_place();
                memory::free(block.cast(), size_of::<Large>());
            }
        }
    }

    /// Takes over both references.
    pub(crate) fn compute(self, operator: Arithmetic, right: Integer) -> Result<Integer, Failure> {
        if (operator, self.block(), right.block()) == (Arithmetic::Power, None, None)
            && let Some(power @ LEAST_SMALL..) = checked_power(self.0, right.0)
        {
            return Ok(Integer(power));
        }
        let result = self.consume(right, |left, right| operator.exact(left, right));
        Integer::new(result.map_err(|fault| Failure::Stop(fault.into()))?)
    }

    /// Takes over both references.
    pub(crate) fn compare(self, right: Integer) -> Ordering {
        self.consume(right, IBig::cmp)
    }

    fn consume<T>(self, right: Integer, work: impl FnOnce(&IBig, &IBig) -> T) -> T {
        let result = self.with_value(|left| right.with_value(|right| work(left, right)));
        self.release();
        right.release();
        result
    }

    fn block(self) -> Option<*mut Large> {
        (self.0 < LEAST_SMALL)
            .then(|| with_exposed_provenance_mut(self.0.abs_diff(i64::MIN) as usize))
    }

    pub(crate) fn with_digits<T>(self, work: impl FnOnce(&str) -> T) -> T {
        match self.block() {
            Some(_) => work(&self.with_value(IBig::to_string)),
            None => work(itoa::Buffer::new().format(self.0)),
        }
    }
}

/// With the room that the library leaves for growth.
fn size_of_digits(value: &IBig) -> usize {
    size_of_val(value.as_sign_words().1) * 9 / 8
}

/// A sign, if any, and decimal digits.
pub(crate) fn parse(word: &str) -> Option<IBig> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().ok())?
}
