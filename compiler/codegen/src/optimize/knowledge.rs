//! What is known of each variable at one point of a function, with a trail to go back along.
//!
//! Variables that are copies of each other hold one `Value`, so what is learnt of one is known of all.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::*;

/// Both keep the work linear in the size of the function.
const MOST_HOLDERS: usize = 8;
const LARGEST_RECALLED_BRANCH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(usize);

struct Facts {
    range: Range,
    /// The first variables that have held it.
    holders: Vec<Variable>,
    origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    Unknown,
    Test(Relation, Value, Value),
    /// A value that is no such sum itself, plus a constant.
    Offset(Value, i64),
    /// It is this constant, unless the branch was taken and gave this value.
    Unless(i64, Rc<Branch>, Value),
}

/// What would be known after an `If`, had it surely gone one way.
pub struct Branch {
    ranges: Vec<(Value, Range)>,
    /// Each variable, with what it holds after the `If` and what it held at the branch's end.
    held: Vec<(Variable, Value, Value)>,
}

enum Change {
    Assigned(Variable, Value),
    Narrowed(Value, Range),
}

#[derive(Default)]
pub struct Knowledge {
    values: Vec<Facts>,
    held: Vec<Value>,
    constants: FxHashMap<Operand, Value>,
    /// Each change, with what was there before.
    trail: Vec<Change>,
    /// Lets code under `a and b` use what `b` computed. Such a variable means nothing where `a`
    /// failed, so no code may be hoisted afterwards.
    pub recalls_variables: bool,
}

/// How the end of a branch differs from its start.
#[derive(Default)]
pub struct Outcome {
    held: FxHashMap<Variable, Value>,
    ranges: FxHashMap<Value, Range>,
}

impl Knowledge {
    pub fn new(variable_count: usize) -> Knowledge {
        let mut knowledge = Knowledge::default();
        (0..variable_count).for_each(|_| _ = knowledge.new_variable());
        knowledge
    }

    pub fn new_variable(&mut self) -> Variable {
        let (variable, value) = (Variable(self.held.len()), self.unknown(Range::FULL));
        self.values[value.0].holders.push(variable);
        self.held.push(value);
        variable
    }

    pub fn new_value(&mut self, range: Range, origin: Origin) -> Value {
        self.values.push(Facts { range, holders: Vec::new(), origin });
        Value(self.values.len() - 1)
    }

    pub fn unknown(&mut self, range: Range) -> Value {
        self.new_value(range, Origin::Unknown)
    }

    pub fn value(&mut self, operand: Operand) -> Value {
        if let Operand::Variable(variable) = operand {
            return self.held[variable.0];
        }
        let known = self.constants.get(&operand).copied();
        let value = known.unwrap_or_else(|| self.unknown(self.range(operand)));
        self.constants.insert(operand, value);
        value
    }

    pub fn origin(&mut self, operand: Operand) -> &Origin {
        let value = self.value(operand);
        &self.values[value.0].origin
    }

    /// The operand as a value plus a constant, which is as large a part of it as is known.
    pub fn split(&mut self, operand: Operand) -> (Value, i64) {
        match (operand, self.origin(operand)) {
            (_, &Origin::Offset(root, offset)) => (root, offset),
            (Operand::Constant(constant), _) => (self.value(0.into()), constant),
            _ => (self.value(operand), 0),
        }
    }

    pub fn range(&self, operand: Operand) -> Range {
        match operand {
            Operand::Variable(variable) => self.values[self.held[variable.0].0].range,
            Operand::Constant(constant) => Range::point(constant),
            Operand::Data(_) => Range::FULL,
        }
    }

    pub fn range_of(&self, value: Value) -> Range {
        self.values[value.0].range
    }

    /// A constant if the operand is one, and otherwise the same variable for all its copies.
    pub fn simplest(&self, operand: Operand) -> Operand {
        operand.variable().and_then(|word| self.operand_for(self.held[word.0])).unwrap_or(operand)
    }

    /// `None` if the value is not at hand here.
    pub fn operand_for(&self, value: Value) -> Option<Operand> {
        let Facts { range, holders, .. } = &self.values[value.0];
        let holder = || holders.iter().find(|holder| self.held[holder.0] == value);
        range.constant().map(Operand::from).or_else(|| holder().copied().map(Operand::from))
    }

    /// The variable that the value was computed into, if it is still there. Otherwise one more use
    /// would keep it in a register beside its successor.
    pub fn home(&self, value: Value) -> Option<Variable> {
        self.values[value.0].holders.first().copied().filter(|home| self.held[home.0] == value)
    }

    pub fn assign(&mut self, variable: Variable, value: Value) {
        let old = std::mem::replace(&mut self.held[variable.0], value);
        self.trail.push(Change::Assigned(variable, old));
        let holders = &mut self.values[value.0].holders;
        if holders.len() < MOST_HOLDERS && !holders.contains(&variable) {
            holders.push(variable);
        }
    }

    pub fn assign_unknown(&mut self, variable: Variable, range: Range) {
        let value = self.unknown(range);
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

    pub fn narrow(&mut self, value: Value, range: Range) {
        let Some(truth) = self.restrict(value, range).and_then(Range::constant) else { return };
        match self.values[value.0].origin.clone() {
            Origin::Test(relation, left, right) => {
                self.learn(if truth == 0 { relation.negated() } else { relation }, left, right)
            }
            Origin::Unless(constant, branch, given) if truth != constant => {
                branch.ranges.iter().for_each(|&(value, range)| _ = self.restrict(value, range));
                for &(variable, joined, held) in &branch.held {
                    if self.recalls_variables && self.held[variable.0] == joined && joined != value
                    {
                        self.assign(variable, held);
                    }
                }
                crate::with_stack(|| self.narrow(given, Range::point(truth)));
            }
            _ => {}
        }
    }

    /// Gives the value's new range, if it has one. A constant stays itself even in dead code.
    fn restrict(&mut self, value: Value, range: Range) -> Option<Range> {
        let old = self.values[value.0].range;
        let range = old.intersection(range);
        (range != old && old.constant().is_none()).then(|| {
            self.values[value.0].range = range;
            self.trail.push(Change::Narrowed(value, old));
            range
        })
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
        let (mut joined, mut truths) = (Vec::new(), Vec::new());
        for &variable in first.held.keys().chain(only_second) {
            let before = self.held[variable.0];
            let values = outcomes.each_ref().map(|end| *end.held.get(&variable).unwrap_or(&before));
            let ranges = [0, 1].map(|side| {
                let value = values[side];
                *outcomes[side].ranges.get(&value).unwrap_or(&self.values[value.0].range)
            });
            let range = ranges[0].union(ranges[1]);
            let value = if values[0] == values[1] { values[0] } else { self.unknown(range) };
            self.assign(variable, value);
            joined.push((variable, value, values));
            if range == Range::BOOLEAN && values[0] != values[1] {
                let each =
                    [0, 1].into_iter().find_map(|side| Some((1 - side, ranges[side].constant()?)));
                truths.extend(each.map(|(side, constant)| (value, constant, side, values[side])));
            }
        }
        for (value, constant, side, given) in truths {
            if joined.len() + outcomes[side].ranges.len() <= LARGEST_RECALLED_BRANCH {
                let ranges = outcomes[side].ranges.iter().map(|(&value, &range)| (value, range));
                let held = joined.iter().map(|&(word, value, values)| (word, value, values[side]));
                let branch = Rc::new(Branch { ranges: ranges.collect(), held: held.collect() });
                self.values[value.0].origin = Origin::Unless(constant, branch, given);
            }
        }
    }
}
