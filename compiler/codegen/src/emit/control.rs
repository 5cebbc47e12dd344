//! Branches and loops.
//!
//! The code that computes a condition jumps straight to where its outcome leads, so `and`, `or` and
//! inlined Boolean functions make no value. A loop has its test at the bottom.

use cranelift::codegen::ir::condcodes::CondCode;
use cranelift::codegen::ir::{InstructionData, Opcode};
use cranelift::prelude::{Block as Label, InstBuilder, IntCC, Value};

use super::function::Emitter;
use crate::ir::*;
use crate::with_stack;

/// A longer test, or one that does the work of a round, is jumped back to and not copied.
const LONGEST_COPIED_TEST: usize = 40;
const LONGEST_COPIED_TAIL: usize = 3;

/// Where to go if a condition holds, and where if it does not.
type Targets = [Label; 2];

impl Emitter<'_> {
    pub fn block(&mut self, mut block: &[Instruction]) {
        if let Some((before, condition, branches, rest)) = split_at_last_if(block) {
            with_stack(|| self.choose(before, condition, branches));
            block = rest;
        }
        block.iter().for_each(|instruction| self.instruction(instruction));
    }

    pub fn repeat(&mut self, Loop { test, condition, body }: &Loop) {
        let has_store = any(test, |step| matches!(step, Instruction::Store(..)));
        let is_copied = size(test) <= LONGEST_COPIED_TEST && !has_store;
        let [top, round, exit] = [(); 3].map(|()| self.builder.create_block());
        let targets = [round, exit];
        self.builder.ins().jump(top, &[]);
        self.builder.switch_to_block(top);
        self.decide(test, *condition, &[], targets);
        self.builder.switch_to_block(round);
        if is_copied {
            self.end_round(&[&body[..], test].concat(), *condition, targets);
        } else {
            self.block(body);
            self.builder.ins().jump(top, &[]);
        }
        self.builder.seal_block(round);
        self.builder.seal_block(top);
        self.enter(exit);
    }

    /// A short tail after an `If` is copied into its branches, so that each jumps back by itself.
    fn end_round(&mut self, round: &[Instruction], condition: Operand, targets: Targets) {
        if let Some((before, first, branches, tail)) = split_at_last_if(round)
            && (1..=LONGEST_COPIED_TAIL).contains(&size(tail))
            && !stops(branches[0])
        {
            for (label, branch) in self.fork(before, first, true).into_iter().zip(branches) {
                self.enter(label);
                with_stack(|| self.end_round(&[branch, tail].concat(), condition, targets));
            }
        } else {
            self.decide(round, condition, &[], targets);
        }
    }

    /// Goes on at a label that nothing more will jump to.
    pub fn enter(&mut self, label: Label) {
        self.builder.switch_to_block(label);
        self.builder.seal_block(label);
    }

    /// An `If`, with all the code `before` it.
    fn choose(&mut self, before: &[Instruction], condition: Operand, branches: [&Block; 2]) {
        let labels = self.fork(before, condition, true);
        let join = self.builder.create_block();
        for (label, branch) in labels.into_iter().zip(branches) {
            if matches!(branch.last(), Some(Instruction::Runtime(it, ..)) if it.is_cold()) {
                self.builder.set_cold_block(label);
            }
            self.enter(label);
            self.block(branch);
            self.builder.ins().jump(join, &[]);
        }
        self.enter(join);
    }

    /// The likely branch is the one to follow in the code.
    fn fork(&mut self, before: &[Instruction], condition: Operand, is_likely: bool) -> Targets {
        let [next, later] = [(); 2].map(|()| self.builder.create_block());
        let labels = if is_likely { [next, later] } else { [later, next] };
        self.decide(before, condition, &[], labels);
        labels
    }

    /// Emits `test`, reads the condition, emits `after`, and jumps.
    fn decide(
        &mut self,
        test: &[Instruction],
        condition: Operand,
        after: &[&Instruction],
        targets: Targets,
    ) {
        let Some((last, before)) = test.split_last() else {
            return self.conclude(condition, after, targets);
        };
        let sets_condition = || {
            let assigned = written(&[std::slice::from_ref(last)]);
            condition.variable().is_some_and(|condition| assigned.contains(&condition))
        };
        let (source, targets) = match *last {
            Instruction::Set(_, Expression::Copy(source)) if sets_condition() => (source, targets),
            Instruction::Set(
                _,
                Expression::Binary(Operator::EQUAL, source, Operand::Constant(0)),
            ) if sets_condition() => (source, [targets[1], targets[0]]),
            Instruction::If { condition: first, ref then, ref otherwise }
                if [then, otherwise].into_iter().any(|branch| settles(branch, condition)) =>
            {
                let labels = with_stack(|| self.fork(before, first, size(then) >= size(otherwise)));
                for (label, branch) in labels.into_iter().zip([then, otherwise]) {
                    self.enter(label);
                    self.decide(branch, condition, after, targets);
                }
                return;
            }
            _ => {
                self.block(test);
                return self.conclude(condition, after, targets);
            }
        };
        self.decide(before, source, &[&[last], after].concat(), targets);
    }

    fn conclude(&mut self, condition: Operand, after: &[&Instruction], targets: Targets) {
        let truth = self.truth(condition);
        after.iter().for_each(|instruction| self.instruction(instruction));
        let [yes, no] = targets;
        if let Operand::Constant(constant) = condition {
            self.builder.ins().jump(if constant == 0 { no } else { yes }, &[]);
        } else if (yes < no) != self.builder.func.layout.is_block_inserted(yes.min(no)) {
            // The older label is the likely one. Cranelift puts the second target next, but the
            // moves for a jump back come next if that is the first.
            let fails = self.opposite(truth);
            self.builder.ins().brif(fails, no, &[], yes, &[]);
        } else {
            self.builder.ins().brif(truth, yes, &[], no, &[]);
        }
    }

    /// The condition as it was before it was widened to a word, which lets a comparison fuse with
    /// the instruction that uses it.
    pub fn truth(&mut self, condition: Operand) -> Value {
        let value = self.value(condition);
        match self.definition(value) {
            Some(InstructionData::Unary { opcode: Opcode::Uextend, arg }) => arg,
            _ => value,
        }
    }

    fn opposite(&mut self, truth: Value) -> Value {
        match self.definition(truth) {
            Some(InstructionData::IntCompare { cond, args: [left, right], .. }) => {
                self.builder.ins().icmp(cond.complement(), left, right)
            }
            _ => self.builder.ins().icmp_imm_u(IntCC::Equal, truth, 0),
        }
    }

    pub fn definition(&self, value: Value) -> Option<InstructionData> {
        let graph = &self.builder.func.dfg;
        graph.value_def(value).inst().map(|instruction| graph.insts[instruction])
    }
}

/// The code before it, its condition, its branches, and the code after it.
type AroundIf<'a> = (&'a [Instruction], Operand, [&'a Block; 2], &'a [Instruction]);

fn split_at_last_if(block: &[Instruction]) -> Option<AroundIf<'_>> {
    block.iter().enumerate().rev().find_map(|(position, instruction)| match instruction {
        Instruction::If { condition, then, otherwise } => {
            Some((&block[..position], *condition, [then, otherwise], &block[position + 1..]))
        }
        _ => None,
    })
}
