//! What is known of each variable at one point of a function, with a trail to go back along.
//!
//! Variables that are copies of each other hold one `Value`, so what is learnt of one is known of all.

use rustc_hash::FxHashMap;

use crate::ir::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(usize);

struct Facts {
    range: Range,
    /// The variable to read it from, if that still holds it.
    holder: Option<Variable>,
    /// The comparison that it is the result of.
    test: Option<(Relation, Value, Value)>,
}

enum Change {
    Assigned(Variable, Value),
    Narrowed(Value, Range),
}

pub struct Knowledge {
    values: Vec<Facts>,
    held: Vec<Value>,
    /// Each change, with what was there before.
    trail: Vec<Change>,
}

/// How the end of a branch differs from its start.
#[derive(Default)]
pub struct Outcome {
    held: FxHashMap<Variable, Value>,
    ranges: FxHashMap<Value, Range>,
}

impl Knowledge {
    pub fn new(variable_count: usize) -> Knowledge {
        let mut knowledge = Knowledge { values: Vec::new(), held: Vec::new(), trail: Vec::new() };
        knowledge.held = (0..variable_count).map(|_| knowledge.new_value(Range::FULL)).collect();
        knowledge
    }

    pub fn new_value(&mut self, range: Range) -> Value {
        self.values.push(Facts { range, holder: None, test: None });
        Value(self.values.len() - 1)
    }

    pub fn new_test(&mut self, relation: Relation, left: Value, right: Value) -> Value {
        let value = self.new_value(Range::BOOLEAN);
        self.values[value.0].test = Some((relation, left, right));
        value
    }

    pub fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Variable(variable) => self.held[variable.0],
            _ => self.new_value(self.range(operand)),
        }
    }

    pub fn range(&self, operand: Operand) -> Range {
        match operand {
            Operand::Variable(variable) => self.values[self.held[variable.0].0].range,
            Operand::Constant(constant) => Range::point(constant),
            Operand::Data(_) => Range::FULL,
        }
    }

    /// A constant if the operand is one, and otherwise the same variable for all its copies.
    pub fn simplest(&mut self, operand: Operand) -> Operand {
        match (self.range(operand).constant(), operand) {
            (Some(constant), _) => constant.into(),
            (None, Operand::Variable(variable)) => self.holder(variable).into(),
            (None, _) => operand,
        }
    }

    pub fn holder(&mut self, variable: Variable) -> Variable {
        let value = self.held[variable.0];
        let holder = &mut self.values[value.0].holder;
        *holder.insert(holder.filter(|holder| self.held[holder.0] == value).unwrap_or(variable))
    }

    pub fn assign(&mut self, variable: Variable, value: Value) {
        let old = std::mem::replace(&mut self.held[variable.0], value);
        self.trail.push(Change::Assigned(variable, old));
    }

    pub fn assign_unknown(&mut self, variable: Variable, range: Range) {
        let value = self.new_value(range);
        self.assign(variable, value);
    }

    pub fn learn_condition(&mut self, condition: Operand, holds: bool) {
        let (value, zero) = (self.value(condition), self.value(0.into()));
        self.learn(if holds { Relation::EQUAL.negated() } else { Relation::EQUAL }, value, zero);
    }

    /// Each term is at least what the others, at their greatest, leave to make up.
    pub fn learn_inequality(&mut self, Inequality { terms, constant }: &Inequality) {
        let greatest = terms.iter().map(|&(variable, coefficient)| {
            let (low, high) = self.range(variable.into()).ends();
            i128::from(coefficient) * if coefficient > 0 { high } else { low }
        });
        let greatest: Vec<i128> = greatest.collect();
        let total = constant + greatest.iter().sum::<i128>();
        for (&(variable, coefficient), own) in terms.iter().zip(greatest) {
            let Some(slack) = (total - own).checked_div_euclid(i128::from(coefficient).abs())
            else {
                continue;
            };
            let range = match coefficient {
                1.. => Range::clipped(-slack, i128::MAX),
                _ => Range::clipped(i128::MIN, slack),
            };
            self.narrow(self.held[variable.0], range);
        }
    }

    fn learn(&mut self, relation: Relation, left: Value, right: Value) {
        let (left_range, right_range) = (self.values[left.0].range, self.values[right.0].range);
        self.narrow(left, left_range.such_that(relation, right_range));
        self.narrow(right, right_range.such_that(relation.reversed(), left_range));
    }

    fn narrow(&mut self, value: Value, range: Range) {
        let Facts { range: old, test, .. } = self.values[value.0];
        let range = old.intersection(range);
        if range == old {
            return;
        }
        self.values[value.0].range = range;
        self.trail.push(Change::Narrowed(value, old));
        if let Some((relation, left, right)) = test
            && old == Range::BOOLEAN
        {
            self.learn(if range.low == 0 { relation.negated() } else { relation }, left, right);
        }
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn go_back(&mut self, mark: usize) -> Outcome {
        let mut outcome = Outcome::default();
        for change in self.trail.drain(mark..).rev() {
            match change {
                Change::Assigned(variable, old) => {
                    let last = std::mem::replace(&mut self.held[variable.0], old);
                    outcome.held.entry(variable).or_insert(last);
                }
                Change::Narrowed(value, old) => {
                    let last = std::mem::replace(&mut self.values[value.0].range, old);
                    outcome.ranges.entry(value).or_insert(last);
                }
            }
        }
        outcome
    }

    /// The variables that one branch assigns, and that hold `operand` throughout the other.
    pub fn kept_copies(
        &self,
        operand: Operand,
        assigning: &Outcome,
        other: &Outcome,
    ) -> Vec<Variable> {
        let value = operand.variable().map(|variable| self.held[variable.0]);
        let assigned = assigning.held.keys().copied();
        assigned
            .filter(|word| Some(self.held[word.0]) == value && !other.held.contains_key(word))
            .collect()
    }

    /// Goes on from the end of either of two branches.
    pub fn join(&mut self, outcomes: [Outcome; 2]) {
        let [first, second] = &outcomes;
        let only_second = second.held.keys().filter(|word| !first.held.contains_key(word));
        for &variable in first.held.keys().chain(only_second) {
            let [(left, left_range), (right, right_range)] = outcomes.each_ref().map(|outcome| {
                let value = *outcome.held.get(&variable).unwrap_or(&self.held[variable.0]);
                (value, *outcome.ranges.get(&value).unwrap_or(&self.values[value.0].range))
            });
            if left == right {
                self.assign(variable, left);
            } else {
                self.assign_unknown(variable, left_range.union(right_range));
            }
        }
    }
}
