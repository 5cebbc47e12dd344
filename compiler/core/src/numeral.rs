//! An integer that is written in the source.

use std::fmt;

use crate::IBig;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Numeral(pub IBig);

/// With every digit, for `equiv` compares items as they print, and an `IBig` leaves some out.
impl fmt::Debug for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl<T: Into<IBig>> From<T> for Numeral {
    fn from(value: T) -> Numeral {
        Numeral(value.into())
    }
}
