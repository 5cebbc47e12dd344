//! Machine code that shows a claim about words to be true.
//!
//! It gives up wherever a number outgrows a word or an operator has no code here. It never raises an
//! alarm: a claim that it does not find true goes to the monitor.

mod quantifier;

use resolvent_logic::{Binder, Node, Op, Term, Terms};
use resolvent_monitor::Content;
use resolvent_runtime::Routine;

use super::Monitoring;
use super::claim::Operands;
use crate::ir::*;
use crate::lower::builder::{Builder, Guards};
use crate::lower::builtin::formula::Formula;
use crate::lower::layout::{BlockKind, Entries};
use crate::lower::place::{Cell, Location};

/// A claim that takes longer to translate is left to the monitor.
pub const MOST_STEPS: u32 = 4000;

pub struct Quick {
    pub code: Block,
    pub holds: Variable,
    /// How often its loops have gone round, if it has any.
    pub rounds: Option<Variable>,
    /// Each variable of each quantifier, in order. Where a loop finds a failure, they stay at it.
    pub counters: Vec<(Term, Variable)>,
}

impl Quick {
    pub fn of(
        builder: &mut Builder,
        shared: &Monitoring,
        formula: Term,
        operands: &Operands,
    ) -> Option<Quick> {
        let outer = builder.open();
        let [holds, rounds] = [(); 2].map(|()| builder.compute(Expression::Copy(0.into())));
        let (terms, (bound, counters)) = (&shared.claims.terms, Default::default());
        let mut coder =
            Coder { builder, shared, terms, operands, bound, rounds, counters, steps: 0 };
        let coded = coder.guarded(|coder, guards| {
            for part in terms.conjuncts(formula) {
                let truth = coder.value(part, guards)?;
                coder.builder.provided(guards, truth);
            }
            coder.builder.push(Instruction::copy(holds, 1));
            Some(())
        });
        let counters = coder.counters;
        let mut code = builder.close(outer);
        code.splice(..0, counters.iter().map(|&(_, counter)| Instruction::copy(counter, 0)));
        coded.map(|()| Quick { code, holds, rounds: counters.first().and(Some(rounds)), counters })
    }
}

struct Coder<'a, 'l, 'p, 'm> {
    builder: &'a mut Builder<'l, 'p>,
    shared: &'a Monitoring<'m>,
    terms: &'a Terms,
    operands: &'a Operands,
    /// The variables of the quantifiers, outermost first. One whose loop has not begun is `None`.
    bound: Vec<Option<Operand>>,
    rounds: Variable,
    counters: Vec<(Term, Variable)>,
    steps: u32,
}

impl Coder<'_, '_, '_, '_> {
    /// The word for an integer or a Boolean. What follows under `guards` runs only if it is exact.
    fn value(&mut self, term: Term, guards: &mut Guards) -> Option<Operand> {
        self.steps += 1;
        (self.steps <= MOST_STEPS).then_some(())?;
        let (op, operands) = match self.terms.node(term) {
            Node::Boolean(truth) => return Some(i64::from(*truth).into()),
            Node::Integer(number) => return i64::try_from(number).ok().map(Operand::from),
            Node::Bound(index, _) => return self.bound[self.bound.len() - 1 - *index as usize],
            Node::Bind(binder @ (Binder::ForAll | Binder::Exists), sorts, body) => {
                return self.quantifier(term, *binder, sorts, *body, guards);
            }
            Node::Bind(..) => return None,
            Node::Op(op, operands) if *op != Op::Apply => (*op, &operands[..]),
            Node::Symbol(_) | Node::Op(..) => {
                let (word, content) = self.stored(term, guards)?;
                if content == Content::Unbounded {
                    self.builder.provided_small(guards, word);
                }
                return (content != Content::Text).then_some(word);
            }
        };
        let formula: fn(Operand, Operand) -> Formula<Operand> = match (op, operands) {
            (Op::And | Op::Or, [only]) => return self.value(*only, guards),
            (Op::And | Op::Or, [first, rest @ ..]) => {
                return self.junction(op, *first, rest, guards);
            }
            (Op::Implies, &[premise, conclusion]) => {
                return self.cases(premise, [conclusion, Term::TRUE], guards);
            }
            (Op::IfThenElse, &[test, yes, no]) => return self.cases(test, [yes, no], guards),
            (Op::Not | Op::Negate | Op::Absolute, &[operand]) => {
                return self.unary(op, operand, guards);
            }
            (Op::Length, &[text]) => {
                let (text, _) = self.stored(text, guards)?;
                return Some(self.builder.request(Routine::TextLength, &[text]));
            }
            (Op::Equal, _) => |x, y| Formula::Binary(Operator::EQUAL, x, y),
            (Op::Less, _) => |x, y| Formula::Binary(Operator::LESS, x, y),
            (Op::LessEqual, _) => |x, y| Formula::Binary(Operator::AT_MOST, x, y),
            (Op::Add, _) => |x, y| Formula::Binary(Operator::Add, x, y),
            (Op::Subtract, _) => |x, y| Formula::Binary(Operator::Subtract, x, y),
            (Op::Multiply, _) => |x, y| Formula::Binary(Operator::Multiply, x, y),
            (Op::Divide, _) => |x, y| Formula::Divide(Division::Quotient, x, y),
            (Op::Remainder, _) => |x, y| Formula::Divide(Division::Remainder, x, y),
            (Op::Modulo, _) => |x, y| Formula::Divide(Division::Modulo, x, y),
            (Op::Power, _) => Formula::Power,
            _ => return None,
        };
        let first = self.value(operands[0], guards)?;
        operands[1..].iter().try_fold(first, |left, &right| {
            let right = self.value(right, guards)?;
            Some(self.builder.word_value_if_any(guards, formula(left, right)))
        })
    }

    fn unary(&mut self, op: Op, operand: Term, guards: &mut Guards) -> Option<Operand> {
        let value = self.value(operand, guards)?;
        if op == Op::Not {
            return Some(self.builder.binary(Operator::EQUAL, value, 0.into()));
        }
        let negation = Formula::Binary(Operator::Subtract, 0.into(), value);
        let negation = self.builder.word_value_if_any(guards, negation);
        let result = self.builder.compute(Expression::Copy(negation));
        if op == Op::Absolute {
            let is_positive = self.builder.binary(Operator::LESS, 0.into(), value);
            self.builder
                .when(is_positive, |builder| builder.push(Instruction::copy(result, value)));
        }
        Some(result.into())
    }

    /// A word of a variable, or of an entry of an array.
    fn stored(&mut self, term: Term, guards: &mut Guards) -> Option<(Operand, Content)> {
        if let Some(&[test, inside, _]) = self.terms.operands_of(Op::IfThenElse, term) {
            let test = self.value(test, guards)?;
            self.builder.provided(guards, test);
            return self.stored(inside, guards);
        }
        let Some(&[symbol, array, index]) = self.terms.operands_of(Op::Apply, term) else {
            return Some((*self.operands.get(&term)?, self.shared.plan.readers[&term].content));
        };
        let (layout, word) = *self.shared.entries.iter().find(|entry| *entry.1 == symbol)?.0;
        let (base, index) = (self.value(array, guards)?, self.value(index, guards)?);
        let array = Location::in_variables(layout, &[self.builder.compute(Expression::Copy(base))]);
        let Entries { lower, upper, kind, .. } = self.builder.entries(&array);
        if kind == BlockKind::Dynamic {
            return None;
        }
        self.builder.provided(guards, base);
        for (left, right) in [(lower.into(), index), (index, upper.into())] {
            let is_inside = self.builder.binary(Operator::AT_MOST, left, right);
            self.builder.provided(guards, is_inside);
        }
        let mut cell = self.builder.entry_of(&array, index).cells[word];
        // A copy that was not made has no entries, so the load must stay under its guards.
        if let Cell::Memory(address) = &mut cell {
            address.bounds = None;
        }
        Some((self.builder.read(cell).into(), self.shared.plan.readers[&symbol].content))
    }

    fn junction(
        &mut self,
        op: Op,
        first: Term,
        rest: &[Term],
        guards: &mut Guards,
    ) -> Option<Operand> {
        let first = self.value(first, guards)?;
        let [second, others @ ..] = rest else { return Some(first) };
        self.choice(first, guards, |coder, holds, guards| match holds == (op == Op::And) {
            true => coder.junction(op, *second, others, guards),
            false => Some(i64::from(holds).into()),
        })
    }

    fn cases(&mut self, test: Term, [yes, no]: [Term; 2], guards: &mut Guards) -> Option<Operand> {
        let test = self.value(test, guards)?;
        self.choice(test, guards, |coder, holds, guards| {
            coder.value(if holds { yes } else { no }, guards)
        })
    }

    /// The value that `arm` gives for the outcome of `test`. An arm that has no code gives up.
    fn choice(
        &mut self,
        test: Operand,
        guards: &mut Guards,
        arm: impl Fn(&mut Self, bool, &mut Guards) -> Option<Operand>,
    ) -> Option<Operand> {
        let [result, is_exact] = [(); 2].map(|()| self.builder.compute(Expression::Copy(0.into())));
        let arms = [true, false].map(|holds| {
            let outer = self.builder.open();
            let coded = self.guarded(|coder, guards| {
                let value = arm(coder, holds, guards)?;
                coder.builder.push(Instruction::copy(result, value));
                coder.builder.push(Instruction::copy(is_exact, 1));
                Some(())
            });
            Some(self.builder.close(outer)).filter(|_| coded.is_some())
        });
        arms.iter().any(Option::is_some).then_some(())?;
        let [then, otherwise] = arms.map(Option::unwrap_or_default);
        self.builder.push(Instruction::If { condition: test, then, otherwise });
        self.builder.provided(guards, is_exact.into());
        Some(result.into())
    }

    fn guarded<T>(&mut self, build: impl FnOnce(&mut Self, &mut Guards) -> T) -> T {
        let mut guards = Guards::default();
        let result = build(self, &mut guards);
        self.builder.end_guards(guards);
        result
    }
}
