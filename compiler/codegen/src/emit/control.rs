//! Branches and loops.
//!
//! The code that computes a condition jumps straight to where its outcome leads, so `and`, `or` and
//! inlined Boolean functions make no value. A loop has its test at the bottom, and a tiny `If` needs no
//! branch at all.

use cranelift::codegen::ir::{InstructionData, Opcode, ValueDef};
use cranelift::prelude::{Block as Label, InstBuilder, Value};

use super::function::Emitter;
use crate::ir::*;
use crate::with_stack;

/// A longer test is jumped to from the loop's entry, and not copied there.
const LONGEST_COPIED_TEST: usize = 40;
const MOST_SELECTED_VARIABLES: usize = 2;
const MOST_SELECTED_OPERATIONS: usize = 3;

/// What follows once a condition is known. The first of each pair is for when it holds.
#[derive(Clone, Copy)]
enum Sequel<'a> {
    Jump([Label; 2]),
    /// Both blocks are computed, one's results are kept, and the code goes on at the label.
    Select([&'a Block; 2], Label),
}

impl Sequel<'_> {
    fn negated(self) -> Self {
        match self {
            Sequel::Jump([yes, no]) => Sequel::Jump([no, yes]),
            Sequel::Select([yes, no], join) => Sequel::Select([no, yes], join),
        }
    }
}

impl Emitter<'_> {
    pub fn block(&mut self, block: &[Instruction]) {
        let last_if =
            block.iter().rposition(|instruction| matches!(instruction, Instruction::If { .. }));
        if let Some(position) = last_if
            && let Instruction::If { condition, then, otherwise } = &block[position]
        {
            with_stack(|| self.choose(&block[..position], *condition, [then, otherwise]));
        }
        let rest = &block[last_if.map_or(0, |position| position + 1)..];
        rest.iter().for_each(|instruction| self.instruction(instruction));
    }

    pub fn repeat(&mut self, Loop { test, condition, body }: &Loop) {
        let [round, exit, bottom] = [(); 3].map(|()| self.builder.create_block());
        let sequel = Sequel::Jump([round, exit]);
        if size(test) <= LONGEST_COPIED_TEST {
            self.decide(test, *condition, &[], sequel);
        } else {
            self.builder.ins().jump(bottom, &[]);
        }
        self.builder.switch_to_block(round);
        self.block(body);
        self.builder.ins().jump(bottom, &[]);
        self.enter(bottom);
        self.decide(test, *condition, &[], sequel);
        self.builder.seal_block(round);
        self.enter(exit);
    }

    /// Goes on at a label that nothing more will jump to.
    pub fn enter(&mut self, label: Label) {
        self.builder.switch_to_block(label);
        self.builder.seal_block(label);
    }

    /// An `If`, with all the code `before` it.
    fn choose(&mut self, before: &[Instruction], condition: Operand, branches: [&Block; 2]) {
        let join = self.builder.create_block();
        if is_worth_selecting(branches) {
            self.decide(before, condition, &[], Sequel::Select(branches, join));
        } else {
            for (label, branch) in self.fork(before, condition).into_iter().zip(branches) {
                if stops(branch) {
                    self.builder.set_cold_block(label);
                }
                self.enter(label);
                self.block(branch);
                self.builder.ins().jump(join, &[]);
            }
        }
        self.enter(join);
    }

    fn fork(&mut self, before: &[Instruction], condition: Operand) -> [Label; 2] {
        let labels = [(); 2].map(|()| self.builder.create_block());
        self.decide(before, condition, &[], Sequel::Jump(labels));
        labels
    }

    /// Emits `test`, reads the condition, emits `after`, and ends with the sequel.
    fn decide(
        &mut self,
        test: &[Instruction],
        condition: Operand,
        after: &[&Instruction],
        sequel: Sequel,
    ) {
        let Some((last, before)) = test.split_last() else {
            return self.conclude(condition, after, sequel);
        };
        let sets_condition = || {
            let assigned = written(&[std::slice::from_ref(last)]);
            condition.variable().is_some_and(|condition| assigned.contains(&condition))
        };
        let (source, sequel) = match *last {
            Instruction::Set(_, Expression::Copy(source)) if sets_condition() => (source, sequel),
            Instruction::Set(
                _,
                Expression::Binary(Operator::EQUAL, source, Operand::Constant(0)),
            ) if sets_condition() => (source, sequel.negated()),
            Instruction::If { condition: first, ref then, ref otherwise }
                if [then, otherwise].into_iter().any(|branch| settles(branch, condition)) =>
            {
                let labels = with_stack(|| self.fork(before, first));
                for (label, branch) in labels.into_iter().zip([then, otherwise]) {
                    self.enter(label);
                    self.decide(branch, condition, after, sequel);
                }
                return;
            }
            _ => {
                self.block(test);
                return self.conclude(condition, after, sequel);
            }
        };
        self.decide(before, source, &[&[last], after].concat(), sequel);
    }

    fn conclude(&mut self, condition: Operand, after: &[&Instruction], sequel: Sequel) {
        let truth = self.truth(condition);
        after.iter().for_each(|instruction| self.instruction(instruction));
        match (sequel, condition) {
            (Sequel::Jump(labels), Operand::Constant(constant)) => {
                self.builder.ins().jump(labels[usize::from(constant == 0)], &[])
            }
            (Sequel::Jump([yes, no]), _) => self.builder.ins().brif(truth, yes, &[], no, &[]),
            (Sequel::Select(branches, join), Operand::Constant(constant)) => {
                self.block(branches[usize::from(constant == 0)]);
                self.builder.ins().jump(join, &[])
            }
            (Sequel::Select(branches, join), _) => {
                self.select(truth, branches);
                self.builder.ins().jump(join, &[])
            }
        };
    }

    fn select(&mut self, truth: Value, branches: [&Block; 2]) {
        let variables = Vec::from_iter(written(&branches.map(Vec::as_slice)));
        let before: Vec<Value> = variables.iter().map(|&word| self.value(word.into())).collect();
        let [if_true, if_false] = branches.map(|branch| {
            variables.iter().zip(&before).for_each(|(&word, &value)| self.assign(word, value));
            self.block(branch);
            variables.iter().map(|&word| self.value(word.into())).collect::<Vec<_>>()
        });
        for ((variable, if_true), if_false) in variables.into_iter().zip(if_true).zip(if_false) {
            let chosen = self.builder.ins().select(truth, if_true, if_false);
            self.assign(variable, chosen);
        }
    }

    /// The condition as it was before it was widened to a word, which lets a comparison fuse with
    /// the instruction that uses it.
    fn truth(&mut self, condition: Operand) -> Value {
        let value = self.value(condition);
        let graph = &self.builder.func.dfg;
        match graph.value_def(value) {
            ValueDef::Result(instruction, _) => match graph.insts[instruction] {
                InstructionData::Unary { opcode: Opcode::Uextend, arg } => arg,
                _ => value,
            },
            _ => value,
        }
    }
}

/// Whether some path through the block ends by making the condition a constant.
fn settles(block: &Block, condition: Operand) -> bool {
    match block.last() {
        Some(&Instruction::Set(target, Expression::Copy(Operand::Constant(_)))) => {
            condition == target.into()
        }
        Some(last @ Instruction::If { .. }) => last.blocks().any(|inner| settles(inner, condition)),
        _ => false,
    }
}

fn is_worth_selecting(branches: [&Block; 2]) -> bool {
    let is_harmless = |instruction: &Instruction| {
        matches!(instruction, Instruction::Set(_, Expression::Copy(_) | Expression::Binary(..)))
    };
    branches.into_iter().flatten().all(is_harmless)
        && branches.into_iter().map(|branch| size(branch)).sum::<usize>()
            <= MOST_SELECTED_OPERATIONS
        && written(&branches.map(Vec::as_slice)).len() <= MOST_SELECTED_VARIABLES
}
