//! Calls of recursive definitions: what they test, and what they call in turn.

use resolvent_kernel::{Linear, Normalizer};
use resolvent_logic::{Binder, Definition, IBig, Node, Op, Sort, Term, Terms};

use crate::term_map::subterms;

const MOST_TESTS: usize = 12;

/// An application of a recursive definition.
pub(crate) struct Call {
    pub term: Term,
    pub function: Term,
    pub arguments: Vec<Term>,
    definition: Definition,
}

impl Call {
    pub fn of(terms: &Terms, term: Term) -> Option<Call> {
        let (&function, arguments) = terms.operands_of(Op::Apply, term)?.split_first()?;
        let definition = terms.definition(function).filter(|found| found.recursive)?;
        Some(Call { term, function, arguments: arguments.to_vec(), definition })
    }

    /// Those with no loose variable, each after the calls in its arguments.
    pub fn all_in(terms: &Terms, roots: &[Term]) -> Vec<Call> {
        let closed = subterms(terms, roots).into_iter().filter(|&term| terms.is_closed(term));
        closed.filter_map(|term| Call::of(terms, term)).collect()
    }

    pub fn value(&self, build: &mut Normalizer) -> Term {
        build.apply(self.definition.body, &self.arguments)
    }

    pub fn domain(&self, build: &mut Normalizer) -> Term {
        build.apply(self.definition.domain, &self.arguments)
    }

    /// The calls of the same function that `value` has and the arguments lack.
    pub fn successors(&self, terms: &Terms, value: Term) -> Vec<Call> {
        let mut calls = Call::all_in(terms, &[value]);
        calls
            .retain(|call| call.function == self.function && !terms.mentions(self.term, call.term));
        calls
    }

    /// The tests that the definition makes before it recurs, in order, on these arguments.
    pub fn tests(&self, build: &mut Normalizer) -> Vec<Term> {
        let Node::Bind(_, sorts, body) = build.terms().node(self.definition.body).clone() else {
            return Vec::new();
        };
        let (mut tests, mut pending) = (Vec::new(), vec![body]);
        while let Some(term) = pending.pop().filter(|_| tests.len() < MOST_TESTS) {
            let terms = build.terms();
            match terms.as_op(term) {
                Some((Op::IfThenElse | Op::Not | Op::And | Op::Or | Op::Implies, operands)) => {
                    pending.extend(operands.iter().rev());
                }
                Some(_)
                    if terms.sort_of(term) == Sort::BOOLEAN
                        && !terms.mentions(term, self.function) =>
                {
                    let test = build.bind(Binder::Lambda, &sorts, term);
                    tests.push(build.apply(test, &self.arguments));
                }
                _ => {}
            }
        }
        tests
    }

    /// The call one step farther from the base, if the recursion counts up or down by one.
    pub fn caller(&self, build: &mut Normalizer) -> Option<Term> {
        let value = self.value(build);
        self.successors(build.terms(), value).into_iter().find_map(|next| {
            let pairs = self.arguments.iter().zip(&next.arguments).enumerate();
            let mut changed = pairs.filter(|(_, (own, next))| own != next);
            let (position, (&own, &next)) = changed.next().filter(|_| changed.next().is_none())?;
            let step = Linear::difference(build.terms(), own, next).as_constant()?.clone();
            (step == IBig::ONE || step == IBig::NEG_ONE).then_some(())?;
            let mut arguments = self.arguments.clone();
            arguments[position] = build.sum(&Linear::of(build.terms(), own).plus(step));
            Some(build.apply(self.function, &arguments))
        })
    }
}
