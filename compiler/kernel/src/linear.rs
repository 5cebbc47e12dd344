//! Integer terms read as sums of multiples of *monomials*: terms that are not looked into.

use resolvent_logic::{IBig, Node, Op, Term, Terms};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    /// In order of monomial, each once, with no coefficient of 0.
    pub parts: SmallVec<[(Term, IBig); 3]>,
    pub constant: IBig,
}

impl Linear {
    pub fn of(terms: &Terms, term: Term) -> Linear {
        let mut form = Linear::default();
        form.add_term(terms, term, false);
        form
    }

    pub fn difference(terms: &Terms, left: Term, right: Term) -> Linear {
        let mut form = Linear::of(terms, left);
        form.add_term(terms, right, true);
        form
    }

    pub fn as_constant(&self) -> Option<&IBig> {
        self.parts.is_empty().then_some(&self.constant)
    }

    pub fn coefficient(&self, monomial: Term) -> Option<&IBig> {
        let position = self.parts.binary_search_by_key(&monomial, |part| part.0).ok()?;
        Some(&self.parts[position].1)
    }

    pub fn plus(mut self, constant: IBig) -> Linear {
        self.constant += constant;
        self
    }

    pub fn negated(mut self) -> Linear {
        for coefficient in self.parts.iter_mut().map(|part| &mut part.1).chain([&mut self.constant])
        {
            *coefficient = -std::mem::take(coefficient);
        }
        self
    }

    pub fn add_scaled(&mut self, other: &Linear, factor: &IBig) {
        for (monomial, coefficient) in &other.parts {
            self.add_monomial(*monomial, coefficient * factor);
        }
        self.constant += &other.constant * factor;
    }

    pub fn add_monomial(&mut self, monomial: Term, coefficient: IBig) {
        if coefficient.is_zero() {
            return;
        }
        if self.parts.last().is_none_or(|last| last.0 < monomial) {
            return self.parts.push((monomial, coefficient));
        }
        match self.parts.binary_search_by_key(&monomial, |part| part.0) {
            Err(position) => self.parts.insert(position, (monomial, coefficient)),
            Ok(position) => {
                self.parts[position].1 += coefficient;
                if self.parts[position].1.is_zero() {
                    self.parts.remove(position);
                }
            }
        }
    }

    /// The value of `monomial` at which this form is 0, if its coefficient is 1 or -1.
    pub fn solved_for(mut self, monomial: Term) -> Option<Linear> {
        let position = self.parts.iter().position(|part| part.0 == monomial)?;
        match self.parts.remove(position).1 {
            coefficient if coefficient == IBig::ONE => Some(self.negated()),
            coefficient => (coefficient == IBig::NEG_ONE).then_some(self),
        }
    }

    pub(crate) fn add_term(&mut self, terms: &Terms, term: Term, subtract: bool) {
        let signed = |value: &IBig| if subtract { -value } else { value.clone() };
        match terms.node(term) {
            Node::Integer(value) => self.constant += signed(value),
            Node::Op(Op::Add, operands) => {
                operands.iter().for_each(|&operand| self.add_term(terms, operand, subtract));
            }
            Node::Op(Op::Multiply, factors) if factors.len() == 2 => {
                match terms.as_integer(factors[0]) {
                    Some(coefficient) => self.add_monomial(factors[1], signed(coefficient)),
                    None => self.add_monomial(term, signed(&IBig::ONE)),
                }
            }
            _ => self.add_monomial(term, signed(&IBig::ONE)),
        }
    }
}
