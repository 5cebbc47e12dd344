//! Which variables may still be read.

use std::slice::from_mut;

use crate::ir::*;

/// Gives the code to put in place of the last instruction of the block, if it has any. It is told
/// what may be read after that instruction.
pub type Rewriter = fn(&mut Block, &VariableSet, &mut Function) -> Option<Block>;

/// Goes backward over the function, and into each instruction that is not rewritten.
pub fn rewrite_backward(function: &mut Function, rewriter: Rewriter) {
    let (mut body, live) = (std::mem::take(&mut function.body), function.outputs().collect());
    rewrite_in(&mut body, live, function, rewriter);
    function.body = body;
}

fn rewrite_in(
    block: &mut Block,
    mut live: VariableSet,
    function: &mut Function,
    rewriter: Rewriter,
) {
    let mut done = Vec::with_capacity(block.len());
    while !block.is_empty() {
        if let Some(mut code) = rewriter(block, &live, function) {
            block.pop();
            step_over_block(&mut code, &mut live);
            done.extend(code.into_iter().rev());
        } else if let Some(mut instruction) = block.pop() {
            let mut live_inside = instruction.blocks().next().map(|_| live.clone());
            if let (Instruction::Loop(repeat), Some(inside)) = (&mut instruction, &mut live_inside)
            {
                inside.extend(read_by_round(repeat));
                let mut after_body = inside.clone();
                step_over_block(&mut repeat.test, &mut after_body);
                rewrite_in(&mut repeat.body, after_body, function, rewriter);
                rewrite_in(&mut repeat.test, inside.clone(), function, rewriter);
            } else if let Some(inside) = live_inside {
                instruction
                    .blocks_mut()
                    .for_each(|inner| rewrite_in(inner, inside.clone(), function, rewriter));
            }
            step_over_block(from_mut(&mut instruction), &mut live);
            done.push(instruction);
        }
    }
    block.extend(done.into_iter().rev());
}

/// Takes `live` back over the instruction itself, apart from its blocks.
pub fn step_over(instruction: &mut Instruction, live: &mut VariableSet) {
    instruction.targets().for_each(|target| _ = live.remove(&target));
    if !matches!(instruction, Instruction::Loop(_)) {
        instruction.operands_mut(|operand| live.extend(operand.variable()));
    }
}

/// One round is enough: a later round reads nothing first that the first does not.
pub fn step_over_loop(repeat: &mut Loop, live: &mut VariableSet) {
    live.extend(read_by_round(repeat));
    step_over_block(&mut repeat.test, live);
}

/// What is read from the end of the test to the end of the body.
fn read_by_round(repeat: &mut Loop) -> VariableSet {
    let mut read = VariableSet::default();
    step_over_block(&mut repeat.body, &mut read);
    read.extend(repeat.condition.variable());
    read
}

/// Takes `live` back over a block as if all of it were needed.
fn step_over_block(block: &mut [Instruction], live: &mut VariableSet) {
    for instruction in block.iter_mut().rev() {
        match instruction {
            Instruction::If { then, otherwise, .. } => {
                let mut live_in_then = live.clone();
                step_over_block(then, &mut live_in_then);
                step_over_block(otherwise, live);
                live.extend(live_in_then);
            }
            Instruction::Loop(repeat) => step_over_loop(repeat, live),
            _ => {}
        }
        step_over(instruction, live);
    }
}
