//! Evaluating a claim on the values of a run, and those on which it fails as a person reads them.

use std::borrow::Cow;

use resolvent_logic::*;
use resolvent_vcgen::{Claim, Shown};

use crate::Failure;

/// Of a longer array, the entries around each witness are shown too.
const SHORT_ARRAY: u8 = 12;
/// A longer array would take a while to read, and only its start is shown.
const LONG_ARRAY: u32 = 10_000;

pub struct Examiner<'a> {
    pub terms: &'a mut Terms,
    pub model: &'a Model,
    pub surroundings: &'a dyn Surroundings,
    pub recollection: &'a mut Recollection,
    pub limits: Limits,
    /// Quantifiers, each with the values to try first for its variables.
    pub hints: Vec<(Term, Vec<IBig>)>,
}

impl Examiner<'_> {
    /// The value of a term whose bound variables have these values, and the steps that it took.
    pub fn evaluate_open(&mut self, term: Term, bound: &[Value]) -> (Option<Value>, u64) {
        let Examiner { terms, surroundings, recollection, limits, .. } = self;
        let (mut steps, mut model) = (limits.steps, Cow::Borrowed(self.model));
        for (quantifier, values) in &self.hints {
            let values = values.iter().cloned().map(Value::Integer);
            model.to_mut().hint(terms, *quantifier, values.collect());
        }
        let value = Evaluator::surrounded(terms, &model, *surroundings, recollection, *limits)
            .run_open(term, bound, &mut steps);
        (value, limits.steps - steps)
    }

    fn evaluate(&mut self, term: Term) -> Option<Value> {
        self.evaluate_open(term, &[]).0
    }

    pub fn explain(&mut self, claim: &Claim) -> Failure {
        let (formula, shown) = (claim.formula, claim.shown.clone());
        let mut failure = Failure {
            reason: claim.reason,
            at: claim.at,
            clause: claim.clause,
            values: Vec::new(),
        };
        let mut witnesses = Vec::new();
        self.find_witnesses(formula, &mut witnesses);
        for shown in shown {
            let Shown { name, term, bounds, .. } = shown.clone();
            let Some((lower, upper)) = bounds else {
                let value = self.evaluate(term);
                let text = value.map(|value| shown.show_value(self.terms, self.model, &value));
                failure.values.extend(text.map(|text| (name, text)));
                continue;
            };
            let [Some(Value::Integer(lower)), Some(Value::Integer(upper))] =
                [lower, upper].map(|bound| self.evaluate(bound))
            else {
                continue;
            };
            let mut pieces = vec![match &upper - &lower < LONG_ARRAY.into() {
                true => (name.clone(), lower.clone(), upper.clone()),
                false => {
                    (format!("the start of {name}"), lower.clone(), &lower + (SHORT_ARRAY - 1))
                }
            }];
            for (variable, at) in witnesses.iter().filter(|_| &upper - &lower >= SHORT_ARRAY.into())
            {
                let (first, last) = (lower.clone().max(at - 1), upper.clone().min(at + 1));
                pieces.extend(
                    (first <= last).then(|| (format!("{name} near {variable}"), first, last)),
                );
            }
            for (name, first, last) in pieces {
                let text = self.show_entries(term, [first, last]);
                failure.values.extend(text.map(|text| (name, text)));
            }
        }
        failure.values.extend(witnesses.into_iter().map(|(name, value)| (name, value.to_string())));
        failure
    }

    fn show_entries(&mut self, array: Term, bounds: [IBig; 2]) -> Option<String> {
        let terms = &mut *self.terms;
        let ([first, last], index) =
            (bounds.map(|it| terms.integer(it)), terms.declare("i", Sort::INTEGER));
        let inside = [[first, index], [index, last]].map(|sides| terms.op(Op::LessEqual, &sides));
        let (inside, [entry, filler]) =
            (terms.and(inside), [index, first].map(|at| terms.apply(array, &[at])));
        let entry = terms.if_then_else(inside, entry, filler);
        let piece = terms.bind(Binder::Lambda, &[index], entry);
        let (symbol, mut model) = (terms.declare("", terms.sort_of(piece)), self.model.clone());
        let value = self.evaluate(piece)?;
        model.assign(self.terms, symbol, value);
        model.show_array(self.terms, symbol, first, last)
    }

    /// Finds values for the integers of the `For all`s that make a false formula false.
    fn find_witnesses(&mut self, formula: Term, found: &mut Vec<(String, IBig)>) -> Option<()> {
        let inner = match self.terms.node(formula).clone() {
            Node::Op(Op::Implies, sides) => sides[1],
            Node::Op(Op::And, parts) => parts
                .into_iter()
                .find(|&part| self.evaluate(part) == Some(Value::Boolean(false)))?,
            Node::Bind(Binder::ForAll, ..) if let Some(failing) = self.at_hint(formula, found) => {
                failing
            }
            Node::Bind(Binder::ForAll, sorts, _) if sorts[0] == Sort::INTEGER => {
                let (variables, body) = self.terms.open(formula);
                let rest = self.terms.bind(Binder::ForAll, &variables[1..], body);
                let holds = self.terms.bind(Binder::Lambda, &variables[..1], rest);
                let witness = self.least_failing(holds)?;
                found.push((self.terms.bound_name(formula, 0).to_owned(), witness.clone()));
                let witness = self.terms.integer(witness);
                self.terms.apply(holds, &[witness])
            }
            _ => return None,
        };
        self.find_witnesses(inner, found)
    }

    /// The body of a quantifier at the values where machine code has stopped, if it is false there.
    fn at_hint(&mut self, quantifier: Term, found: &mut Vec<(String, IBig)>) -> Option<Term> {
        let (_, values) = self.hints.iter().find(|hint| hint.0 == quantifier)?.clone();
        let literals: Vec<_> = values.iter().map(|it| self.terms.integer(it.clone())).collect();
        let body = self.terms.instantiate(quantifier, &literals);
        (self.evaluate(body)? == Value::Boolean(false)).then_some(())?;
        let names = (0..).map(|position| self.terms.bound_name(quantifier, position).to_owned());
        found.extend(values.into_iter().zip(names).map(|(value, name)| (name, value)));
        Some(body)
    }

    /// An integer for which the predicate is false: the least, if there is a least.
    fn least_failing(&mut self, predicate: Term) -> Option<IBig> {
        let Value::Table(table) = self.evaluate(predicate)? else { return None };
        let change = table.entries().first().and_then(|entry| entry.0.as_integer());
        match table.default() {
            Value::Boolean(false) => Some(change.map_or(IBig::ZERO, |first_true| first_true - 1)),
            _ => change.cloned(),
        }
    }
}
