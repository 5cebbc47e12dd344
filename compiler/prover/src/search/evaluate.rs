//! The value of a normal term in the model, as far as the model settles it.

use resolvent_logic::{Node, Op, Sort, Term, Terms};
use smallvec::SmallVec;

use super::Search;
use super::model::{Model, Value, is_extensional};

/// A term that takes more steps has no value.
const MOST_STEPS: usize = 4_000;

struct Evaluation<'a> {
    terms: &'a Terms,
    model: &'a Model,
    /// The values of the bound variables, the last one innermost.
    variables: &'a [Option<Value>],
    missing: u32,
    steps: usize,
}

impl Search<'_, '_> {
    /// The value, and how many terms the model would need to have one.
    pub(super) fn evaluate(
        &mut self,
        term: Term,
        variables: &[Option<Value>],
    ) -> (Option<Value>, u32) {
        let (terms, model) = (self.kernel.terms(), &self.model);
        let mut evaluation = Evaluation { terms, model, variables, missing: 0, steps: 0 };
        let value = evaluation.value(term);
        self.solver.spend(1 + evaluation.steps / 3);
        (value, evaluation.missing)
    }
}

impl Evaluation<'_> {
    fn value(&mut self, term: Term) -> Option<Value> {
        self.steps += 1;
        if let Some(value) = self.model.value(term) {
            return Some(value);
        }
        match self.terms.node(term) {
            _ if self.steps > MOST_STEPS => None,
            Node::Boolean(truth) => Some((*truth).into()),
            Node::Integer(value) => value.try_into().ok(),
            Node::Bound(index, _) => self.variables[self.variables.len() - 1 - *index as usize],
            Node::Symbol(_) | Node::Bind(..) => self.miss(),
            Node::Op(op, operands) => self.operation(*op, operands, self.terms.sort_of(term)),
        }
    }

    fn operation(&mut self, op: Op, operands: &[Term], sort: Sort) -> Option<Value> {
        match (op, operands) {
            (Op::Not, _) => Some(1 - self.value(operands[0])?),
            (Op::And, _) => {
                let (missing, mut all) = (self.missing, Some(1));
                for &part in operands {
                    match self.value(part) {
                        Some(0) => {
                            self.missing = missing;
                            return Some(0);
                        }
                        truth => all = all.and(truth),
                    }
                }
                all
            }
            (Op::IfThenElse, &[condition, yes, no]) => {
                let holds = self.value(condition)? != 0;
                self.value(if holds { yes } else { no })
            }
            (Op::Add, _) => self.fold(operands, 0, Value::checked_add),
            (Op::Multiply, _) => self.fold(operands, 1, Value::checked_mul),
            (Op::LessEqual, &[left, right]) => {
                Some((self.value(left)? <= self.value(right)?).into())
            }
            (Op::Equal, &[left, right]) => match self.value(left).zip(self.value(right))? {
                (a, b) if a != b && is_extensional(self.terms, left) => self.miss(),
                (a, b) => Some((a == b).into()),
            },
            _ => {
                let mut values = Some(SmallVec::new());
                for &operand in operands {
                    match (self.value(operand), &mut values) {
                        (Some(value), Some(values)) => values.push(value),
                        _ => values = None,
                    }
                }
                let signature = (op, sort, values?);
                self.steps += 2;
                match (self.model.table.get(&signature), op, &signature.2[..]) {
                    (Some(&found), ..) => self.model.value(found),
                    (_, Op::Divide, &[x, y]) => x.checked_div(y),
                    (_, Op::Remainder, &[x, y]) => x.checked_rem(y),
                    (_, Op::Modulo, &[x, y]) => x.checked_rem_euclid(y),
                    _ => self.miss(),
                }
            }
        }
    }

    /// Visits all the operands, so that each missing one is counted.
    fn fold(
        &mut self,
        operands: &[Term],
        start: Value,
        combine: fn(Value, Value) -> Option<Value>,
    ) -> Option<Value> {
        let mut total = Some(start);
        for &operand in operands {
            total = self.value(operand).zip(total).and_then(|(value, total)| combine(total, value));
        }
        total
    }

    fn miss(&mut self) -> Option<Value> {
        self.missing += 1;
        None
    }
}
