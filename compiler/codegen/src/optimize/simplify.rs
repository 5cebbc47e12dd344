//! One pass forward: propagates constants and copies, reuses values, decides branches, and tells each
//! division the ranges of its operands.
//!
//! It seeks no fixed point. What a loop assigns is forgotten, and its invariant gives the bounds back.

use std::slice::from_ref;

use resolvent_runtime::{Routine, checked_power};

use super::algebra::Algebra;
use super::knowledge::Outcome;
use super::loops::Counted;
use crate::ir::*;
use crate::with_stack;

/// A loop with a known number of rounds is written out, if that is no larger than this.
const LARGEST_EXPANSION: usize = 80;

pub fn simplify(function: &mut Function, functions: &Functions) {
    let mut pass = Simplifier { algebra: Algebra::new(function), functions };
    function.body = pass.block(std::mem::take(&mut function.body));
    for (index, parameter) in function.parameters.iter_mut().enumerate() {
        parameter.range = pass.algebra.known.range(Variable(index).into());
    }
}

/// The same with more reuse, after which no code may be hoisted.
pub fn simplify_last(function: &mut Function, functions: &Functions) {
    let mut pass = Simplifier { algebra: Algebra::new(function), functions };
    pass.algebra.known.recalls_variables = true;
    function.body = pass.block(std::mem::take(&mut function.body));
}

struct Simplifier<'a> {
    algebra: Algebra,
    functions: &'a Functions,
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
        let known = &mut self.algebra.known;
        instruction.operands_mut(|operand| *operand = known.simplest(*operand));
        match &mut instruction {
            Instruction::Set(target, expression) => {
                *expression = self.algebra.assign(*target, *expression)
            }
            Instruction::Store(address, value) => {
                if !self.algebra.store(address, *value) {
                    return;
                }
            }
            Instruction::Call(callee, arguments) => {
                let parameters = &self.functions[*callee].parameters;
                for (argument, parameter) in arguments.iter().zip(parameters) {
                    if let Some(output) = argument.output {
                        known.assign_unknown(output, parameter.range);
                    }
                }
            }
            Instruction::Runtime(routine, arguments, result) => {
                use Operand::Constant;
                match (*routine, &arguments[..], *result) {
                    (
                        Routine::RetainText | Routine::ReleaseText | Routine::CloseStream,
                        [Constant(_)],
                        _,
                    ) => return,
                    (Routine::Power, &[Constant(base), Constant(exponent)], Some(result)) => {
                        let power = checked_power(base, exponent).unwrap_or(0);
                        return self.instruction(Instruction::copy(result, power), out);
                    }
                    (_, _, Some(result)) => known.assign_unknown(result, Range::FULL),
                    (_, _, None) => {}
                }
            }
            Instruction::If { condition, then, otherwise } => {
                let branches = [then, otherwise].map(std::mem::take);
                return self.choose(*condition, branches, out);
            }
            Instruction::Assume(inequality) => {
                known.learn_inequality(inequality);
                for (variable, _) in &mut inequality.terms {
                    *variable = known.simplest((*variable).into()).variable().unwrap_or(*variable);
                }
            }
            Instruction::Loop(_) => {}
        }
        if instruction.returns_from_call() {
            self.algebra.memory.forget(from_ref(&instruction), &mut self.algebra.known);
        }
        out.push(instruction);
    }

    fn choose(&mut self, condition: Operand, [then, otherwise]: [Block; 2], out: &mut Block) {
        if let Operand::Constant(constant) = condition {
            return out.extend(self.block(if constant == 0 { otherwise } else { then }));
        }
        let (mut then, after_then) = self.branch(condition, true, then);
        if stops(&then) {
            out.push(Instruction::If { condition, then, otherwise: Vec::new() });
            self.algebra.known.learn_condition(condition, false);
            return out.extend(self.block(otherwise));
        }
        let (mut otherwise, after_otherwise) = self.branch(condition, false, otherwise);
        let known = &mut self.algebra.known;
        // Spell out what `and` and `or` give when they stop short, so that no code tests it again.
        if known.range(condition) == Range::BOOLEAN {
            let kept = known.kept_copies(condition, &after_otherwise, &after_then);
            then.extend(kept.into_iter().map(|variable| Instruction::copy(variable, 1)));
            let kept = known.kept_copies(condition, &after_then, &after_otherwise);
            otherwise.extend(kept.into_iter().map(|variable| Instruction::copy(variable, 0)));
        }
        known.join([after_then, after_otherwise]);
        out.push(Instruction::If { condition, then, otherwise });
    }

    fn repeat(&mut self, repeat: Loop, out: &mut Block) {
        let rounds = self.few_rounds(&repeat);
        let Loop { test, condition, body } = repeat;
        if let Some(rounds) = rounds {
            let blocks = [&test, &body].into_iter().cycle().take(2 * rounds + 1);
            return out.extend(self.block(blocks.flatten().cloned().collect()));
        }
        let Algebra { known, memory, .. } = &mut self.algebra;
        for variable in written(&[&test, &body]) {
            known.assign_unknown(variable, Range::FULL);
        }
        [&test, &body].into_iter().for_each(|part| memory.forget(part, known));
        let test = self.block(test);
        let condition = self.algebra.known.simplest(condition);
        if condition == Operand::Constant(0) {
            return out.extend(test);
        }
        let (body, _) = self.branch(condition, true, body);
        self.algebra.known.learn_condition(condition, false);
        out.push(Instruction::Loop(Loop { test, condition, body }));
    }

    fn few_rounds(&self, repeat: &Loop) -> Option<usize> {
        let Counted { counter, relation, limit, step, .. } = Counted::recognize(repeat)?;
        let [first, limit] = [counter.into(), limit].map(|end| self.algebra.known.range(end));
        let (first, limit) = (i128::from(first.constant()?), i128::from(limit.constant()?));
        if has_loop(&repeat.body) {
            return None;
        }
        let is_last =
            |rounds| !relation.holds((first + rounds as i128 * i128::from(step)).cmp(&limit));
        (0..=LARGEST_EXPANSION / size(&repeat.body).max(10)).find(|&rounds| is_last(rounds))
    }

    /// Simplifies code that runs only if the condition is as given, and then forgets its effects.
    fn branch(&mut self, condition: Operand, holds: bool, block: Block) -> (Block, Outcome) {
        let mark = self.algebra.known.mark();
        self.algebra.known.learn_condition(condition, holds);
        let block = self.block(block);
        (block, self.algebra.known.go_back(mark))
    }
}
