//! Values for the variables of a circuit, and for all that is made of them.

use std::cell::RefCell;

use resolvent_logic::{IBig, Node, Op, Term};
use rustc_hash::FxHashMap;

use super::circuit::Circuit;
use super::sum::Sum;

/// True is 1. A variable that is newer than the solution has no value, nor has what depends on it.
pub(super) struct Solution(RefCell<FxHashMap<Term, Option<IBig>>>);

impl Solution {
    pub fn new(values: impl Iterator<Item = (Term, IBig)>) -> Solution {
        Solution(RefCell::new(values.map(|(term, value)| (term, Some(value))).collect()))
    }

    pub fn settles(&self, circuit: &Circuit, formula: Term) -> Option<bool> {
        Some(self.value(circuit, formula)?.is_one())
    }

    pub fn is_true(&self, circuit: &Circuit, formula: Term) -> bool {
        self.settles(circuit, formula) == Some(true)
    }

    /// A part with no value counts as 0.
    pub fn number(&self, circuit: &Circuit, sum: &Sum) -> IBig {
        let parts = sum
            .parts
            .iter()
            .filter_map(|(term, factor)| Some(self.value(circuit, *term)? * factor));
        parts.fold(sum.constant.clone(), |total, part| total + part)
    }

    fn value(&self, circuit: &Circuit, term: Term) -> Option<IBig> {
        if let Some(known) = self.0.borrow().get(&term) {
            return known.clone();
        }
        let result = match circuit.terms.node(term) {
            Node::Boolean(truth) => return Some(IBig::from(*truth)),
            Node::Integer(number) => return Some(number.clone()),
            Node::Op(op, parts) => self.operate(circuit, *op, parts),
            _ => return None,
        };
        self.0.borrow_mut().insert(term, result.clone());
        result
    }

    fn operate(&self, circuit: &Circuit, op: Op, parts: &[Term]) -> Option<IBig> {
        let (value, holds) =
            (|&part| self.value(circuit, part), |&part| self.settles(circuit, part));
        Some(IBig::from(match (op, parts) {
            (Op::Not, [inner]) => !holds(inner)?,
            (Op::And, _) if parts.iter().any(|part| holds(part) == Some(false)) => false,
            (Op::And, _) => parts.iter().try_fold(true, |_, part| holds(part))?,
            (Op::Equal, [left, right]) => value(left)? == value(right)?,
            (Op::LessEqual, [left, right]) => value(left)? <= value(right)?,
            (Op::IfThenElse, [test, yes, no]) => return value(if holds(test)? { yes } else { no }),
            (Op::Add, _) => return parts.iter().map(value).sum(),
            _ => return parts.iter().map(value).product(),
        }))
    }
}
