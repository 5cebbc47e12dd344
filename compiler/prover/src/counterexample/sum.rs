//! The integers of the encoding.

use std::ops::{Add, Neg, Sub};

use resolvent_logic::{IBig, Term};

/// A linear combination of integer terms, in ascending order and none with the factor 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    pub constant: IBig,
    pub parts: Vec<(Term, IBig)>,
}

impl Sum {
    pub fn number(value: impl Into<IBig>) -> Sum {
        Sum { constant: value.into(), parts: Vec::new() }
    }

    pub fn of(term: Term) -> Sum {
        Sum { constant: IBig::ZERO, parts: vec![(term, IBig::ONE)] }
    }

    pub fn as_number(&self) -> Option<&IBig> {
        self.parts.is_empty().then_some(&self.constant)
    }

    pub fn shifted(&self, by: impl Into<IBig>) -> Sum {
        Sum { constant: &self.constant + by.into(), parts: self.parts.clone() }
    }

    pub fn times(&self, factor: &IBig) -> Sum {
        let parts = self.parts.iter().filter(|_| !factor.is_zero());
        let parts = parts.map(|(term, old)| (*term, old * factor)).collect();
        Sum { constant: &self.constant * factor, parts }
    }

    fn merged(&self, other: &Sum, sign: impl Fn(&IBig) -> IBig) -> Sum {
        let mut parts = Vec::with_capacity(self.parts.len() + other.parts.len());
        let mut own = self.parts.iter().peekable();
        for (term, factor) in &other.parts {
            parts.extend(std::iter::from_fn(|| own.next_if(|part| part.0 < *term)).cloned());
            let mut factor = sign(factor);
            if let Some((_, same)) = own.next_if(|part| part.0 == *term) {
                factor += same;
            }
            parts.extend((!factor.is_zero()).then_some((*term, factor)));
        }
        parts.extend(own.cloned());
        Sum { constant: &self.constant + sign(&other.constant), parts }
    }
}

impl Add for &Sum {
    type Output = Sum;

    fn add(self, other: &Sum) -> Sum {
        self.merged(other, IBig::clone)
    }
}

impl Sub for &Sum {
    type Output = Sum;

    fn sub(self, other: &Sum) -> Sum {
        self.merged(other, |factor| -factor)
    }
}

impl Neg for &Sum {
    type Output = Sum;

    fn neg(self) -> Sum {
        self.times(&IBig::NEG_ONE)
    }
}
