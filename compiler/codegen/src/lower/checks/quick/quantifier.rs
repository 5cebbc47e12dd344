//! A quantifier over integers as a loop, between bounds outside which its body cannot matter.

use resolvent_logic::{Binder, Node, Op, Sort, Term};

use super::Coder;
use crate::ir::*;
use crate::lower::builder::Guards;

/// Past this many rounds, the code gives up.
const MOST_ROUNDS: i64 = 1 << 28;

/// The first is at most the second.
type Order = [Term; 2];

impl Coder<'_, '_, '_, '_> {
    pub(super) fn quantifier(
        &mut self,
        term: Term,
        binder: Binder,
        sorts: &[Sort],
        body: Term,
        guards: &mut Guards,
    ) -> Option<Operand> {
        sorts.iter().all(|&sort| sort == Sort::INTEGER).then_some(())?;
        let (neutral, mut orders) = (binder == Binder::ForAll, Vec::new());
        self.orders(body, !neutral, &mut orders);
        let outer = self.bound.len();
        self.steps += sorts.len() as u32;
        self.bound.resize(outer + sorts.len(), None);
        let counters = self.builder.variables(sorts.len());
        let value = self.sweep(&counters, body, neutral, &orders, guards);
        self.bound.truncate(outer);
        if value.is_some() {
            self.counters.extend(counters.into_iter().map(|counter| (term, counter)));
        }
        value
    }

    /// Adds what must be so for the formula to have this `outcome`.
    fn orders(&self, formula: Term, outcome: bool, found: &mut Vec<Order>) {
        match (self.terms.as_op(formula), outcome) {
            (Some((Op::And, parts)), true) | (Some((Op::Or, parts)), false) => {
                parts.iter().for_each(|&part| self.orders(part, outcome, found))
            }
            (Some((Op::Not, &[inner])), _) => self.orders(inner, !outcome, found),
            (Some((Op::Implies, &[premise, conclusion])), false) => {
                self.orders(premise, true, found);
                self.orders(conclusion, false, found);
            }
            (Some((Op::Less | Op::LessEqual, &[left, right])), true) => found.push([left, right]),
            _ => {}
        }
    }

    /// Loops over the last variables, with these counters, until the body is not `neutral`.
    fn sweep(
        &mut self,
        counters: &[Variable],
        body: Term,
        neutral: bool,
        orders: &[Order],
        guards: &mut Guards,
    ) -> Option<Operand> {
        let &[variable, ref inner @ ..] = counters else { return self.value(body, guards) };
        let index = inner.len() as u32;
        let first = self.limit(index, 1, orders, guards)?;
        self.builder.push(Instruction::copy(variable, first));
        let last = self.limit(index, 0, orders, guards)?.into();
        let goes_on =
            self.builder.compute(Expression::Binary(Operator::AT_MOST, variable.into(), last));
        let [result, is_exact] = [neutral, true]
            .map(|truth| self.builder.compute(Expression::Copy(i64::from(truth).into())));

        let (slot, outer) = (self.bound.len() - 1 - index as usize, self.builder.open());
        self.bound[slot] = Some(variable.into());
        self.builder.push(Instruction::copy(goes_on, 0));
        self.builder.push(Instruction::copy(is_exact, 0));
        let coded = self.guarded(|coder, guards| {
            let value = coder.sweep(inner, body, neutral, orders, guards)?;
            let (builder, rounds) = (&mut *coder.builder, coder.rounds);
            let has_time = builder.binary(Operator::LESS, rounds.into(), MOST_ROUNDS.into());
            builder.provided(guards, has_time);
            builder.push(increment(rounds));
            builder.push(Instruction::copy(result, value));
            builder.push(Instruction::copy(is_exact, 1));
            let is_neutral = builder.binary(Operator::EQUAL, value, i64::from(neutral).into());
            builder.provided(guards, is_neutral);
            let has_next = builder.binary(Operator::LESS, variable.into(), last);
            builder.provided(guards, has_next);
            builder.push(increment(variable));
            builder.push(Instruction::copy(goes_on, 1));
            Some(())
        });
        let body = self.builder.close(outer);
        self.bound[slot] = None;
        coded?;
        self.builder.push(Instruction::Loop(Loop {
            test: Vec::new(),
            condition: goes_on.into(),
            body,
        }));
        self.builder.provided(guards, is_exact.into());
        Some(result.into())
    }

    /// The tightest bound of a variable, from the orders that have it on `side`. A variable that has
    /// no value yet passes on its own bounds.
    fn limit(
        &mut self,
        index: u32,
        side: usize,
        orders: &[Order],
        guards: &mut Guards,
    ) -> Option<Variable> {
        let (mut variables, mut next, mut limit) = (vec![index], 0, None);
        while let Some(&index) = variables.get(next) {
            next += 1;
            for order in orders {
                let other = order[1 - side];
                match (self.terms.node(order[side]), self.terms.node(other)) {
                    (node, _) if *node != Node::Bound(index, Sort::INTEGER) => {}
                    // The bounds of `Integer` itself are too wide for a loop.
                    (_, Node::Integer(it)) if *it == i64::MIN.into() || *it == i64::MAX.into() => {}
                    _ if self.has_code(other) => {
                        let value = self.value(other, guards)?;
                        self.tighten(&mut limit, value, side);
                    }
                    (_, Node::Bound(index, _)) if !variables.contains(index) => {
                        variables.push(*index)
                    }
                    _ => {}
                }
            }
        }
        limit
    }

    fn tighten(&mut self, limit: &mut Option<Variable>, value: Operand, side: usize) {
        let Some(limit) = *limit else {
            return *limit = Some(self.builder.compute(Expression::Copy(value)));
        };
        let sides = [value, limit.into()];
        let is_tighter = self.builder.binary(Operator::LESS, sides[side], sides[1 - side]);
        self.builder.when(is_tighter, |builder| builder.push(Instruction::copy(limit, value)));
    }

    fn has_code(&mut self, term: Term) -> bool {
        let outer = self.builder.open();
        let coded = self.guarded(|coder, guards| coder.value(term, guards));
        self.builder.close(outer);
        coded.is_some()
    }
}

fn increment(variable: Variable) -> Instruction {
    Instruction::Set(variable, Expression::Binary(Operator::Add, variable.into(), 1.into()))
}
