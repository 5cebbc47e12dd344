//! One pass forward: propagates constants and copies, decides branches, and tells each division the
//! ranges of its operands.
//!
//! It seeks no fixed point. What a loop assigns is forgotten, and its invariant gives the bounds back.

use resolvent_runtime::{Routine, checked_power};

use super::knowledge::{Knowledge, Outcome};
use crate::ir::*;
use crate::with_stack;

pub fn simplify(function: &mut Function, functions: &[Function]) {
    let mut pass = Simplifier { known: Knowledge::new(function.variable_count), functions };
    function.body = pass.block(std::mem::take(&mut function.body));
    for (index, parameter) in function.parameters.iter_mut().enumerate() {
        parameter.range = pass.known.range(Variable(index).into());
    }
}

struct Simplifier<'a> {
    known: Knowledge,
    functions: &'a [Function],
}

impl Simplifier<'_> {
    fn block(&mut self, block: Block) -> Block {
        let mut out = Vec::with_capacity(block.len());
        with_stack(|| {
            block.into_iter().for_each(|instruction| self.instruction(instruction, &mut out))
        });
        out
    }

    fn instruction(&mut self, mut instruction: Instruction, out: &mut Block) {
        if let Instruction::Loop(repeat) = instruction {
            return self.repeat(repeat, out);
        }
        instruction.operands_mut(|operand| *operand = self.known.simplest(*operand));
        match &mut instruction {
            Instruction::Set(target, expression) => {
                *expression = self.expression(*expression);
                self.assign(*target, *expression);
            }
            Instruction::Call(callee, arguments) => {
                for (argument, parameter) in
                    arguments.iter().zip(&self.functions[callee.0].parameters)
                {
                    if let Some(output) = argument.output {
                        self.known.assign_unknown(output, parameter.range);
                    }
                }
            }
            Instruction::Runtime(routine, arguments, result) => {
                use Operand::Constant;
                match (*routine, &arguments[..], *result) {
                    (Routine::RetainText | Routine::ReleaseText, [Constant(0)], _) => return,
                    (Routine::Power, &[Constant(base), Constant(exponent)], Some(result)) => {
                        let power = checked_power(base, exponent).unwrap_or(0);
                        return self.instruction(Instruction::copy(result, power), out);
                    }
                    (_, _, Some(result)) => self.known.assign_unknown(result, Range::FULL),
                    (_, _, None) => {}
                }
            }
            Instruction::If { condition, then, otherwise } => {
                let branches = [then, otherwise].map(std::mem::take);
                return self.choose(*condition, branches, out);
            }
            Instruction::Assume(inequality) => {
                self.known.learn_inequality(inequality);
                for (variable, _) in &mut inequality.terms {
                    *variable = self.known.holder(*variable);
                }
            }
            Instruction::Store(..) | Instruction::Loop(_) => {}
        }
        out.push(instruction);
    }

    fn expression(&self, expression: Expression) -> Expression {
        use Operand::Constant;
        use Operator::*;
        if let Some(constant) = self.range(expression).constant() {
            return Expression::Copy(constant.into());
        }
        match expression {
            Expression::Binary(Add | Subtract | Or, kept, Constant(0))
            | Expression::Binary(Add | Or, Constant(0), kept)
            | Expression::Binary(Multiply | And, kept, Constant(1))
            | Expression::Binary(Multiply | And, Constant(1), kept) => Expression::Copy(kept),
            Expression::Binary(operator @ (Add | Multiply), left @ Constant(_), right) => {
                Expression::Binary(operator, right, left)
            }
            Expression::Divide(division, operands, earlier) => {
                // What was known when the division was in a function of its own is still true.
                let ranges =
                    [0, 1].map(|side| self.known.range(operands[side]).intersection(earlier[side]));
                let [dividend, divisor] = ranges;
                if division != Division::Quotient
                    && 0 <= dividend.low
                    && dividend.high < divisor.low
                {
                    return Expression::Copy(operands[0]);
                }
                Expression::Divide(division, operands, ranges)
            }
            _ => expression,
        }
    }

    fn range(&self, expression: Expression) -> Range {
        match expression {
            Expression::Copy(source) => self.known.range(source),
            Expression::Binary(operator, left, right) => {
                Range::after(operator, self.known.range(left), self.known.range(right))
            }
            Expression::Divide(
                division,
                [Operand::Constant(left), Operand::Constant(right)],
                _,
            ) => Range::point(division.apply(left, right).unwrap_or(0)),
            Expression::Divide(division, [left, right], [dividend, divisor]) => {
                let dividend = self.known.range(left).intersection(dividend);
                Range::after_division(
                    division,
                    dividend,
                    self.known.range(right).intersection(divisor),
                )
            }
            Expression::Load(address) | Expression::EarlyLoad(address) => {
                Range::of_width(address.width)
            }
            Expression::AddressOf(_) | Expression::StackPointer => Range::FULL,
        }
    }

    fn assign(&mut self, target: Variable, expression: Expression) {
        let value = match expression {
            Expression::Copy(source) => self.known.value(source),
            Expression::Binary(Operator::Compare(relation), left, right) => {
                let (left, right) = (self.known.value(left), self.known.value(right));
                self.known.new_test(relation, left, right)
            }
            _ => self.known.new_value(self.range(expression)),
        };
        self.known.assign(target, value);
    }

    fn choose(&mut self, condition: Operand, [then, otherwise]: [Block; 2], out: &mut Block) {
        if let Operand::Constant(constant) = condition {
            return out.extend(self.block(if constant == 0 { otherwise } else { then }));
        }
        let (mut then, after_then) = self.branch(condition, true, then);
        if stops(&then) {
            out.push(Instruction::If { condition, then, otherwise: Vec::new() });
            self.known.learn_condition(condition, false);
            return out.extend(self.block(otherwise));
        }
        let (mut otherwise, after_otherwise) = self.branch(condition, false, otherwise);
        // Spell out what `and` and `or` give when they stop short, so that no code tests it again.
        if self.known.range(condition) == Range::BOOLEAN {
            let kept = self.known.kept_copies(condition, &after_otherwise, &after_then);
            then.extend(kept.into_iter().map(|variable| Instruction::copy(variable, 1)));
            let kept = self.known.kept_copies(condition, &after_then, &after_otherwise);
            otherwise.extend(kept.into_iter().map(|variable| Instruction::copy(variable, 0)));
        }
        self.known.join([after_then, after_otherwise]);
        out.push(Instruction::If { condition, then, otherwise });
    }

    fn repeat(&mut self, Loop { test, condition, body }: Loop, out: &mut Block) {
        for variable in written(&[&test, &body]) {
            self.known.assign_unknown(variable, Range::FULL);
        }
        let test = self.block(test);
        let condition = self.known.simplest(condition);
        if condition == Operand::Constant(0) {
            return out.extend(test);
        }
        let (body, _) = self.branch(condition, true, body);
        self.known.learn_condition(condition, false);
        out.push(Instruction::Loop(Loop { test, condition, body }));
    }

    /// Simplifies code that runs only if the condition is as given, and then forgets its effects.
    fn branch(&mut self, condition: Operand, holds: bool, block: Block) -> (Block, Outcome) {
        let mark = self.known.mark();
        self.known.learn_condition(condition, holds);
        let block = self.block(block);
        (block, self.known.go_back(mark))
    }
}
