//! One pass backward: drops what is computed and never read. This turns a swap with a dead side into
//! a move, and removes initial values that are overwritten.

use super::liveness::{step_over, step_over_loop};
use crate::ir::*;
use crate::with_stack;

/// Gives the variables that the function reads before it assigns them.
pub fn prune(function: &mut Function) -> VariableSet {
    let mut live = function.outputs().collect();
    prune_block(&mut function.body, &mut live);
    live
}

/// `live` comes in as what is read after the block, and goes out as what is read from its start.
fn prune_block(block: &mut Block, live: &mut VariableSet) {
    let mut kept = Vec::with_capacity(block.len());
    while let Some(mut instruction) = block.pop() {
        if let Instruction::Set(target, Expression::Copy(Operand::Variable(source))) = instruction
            && let Some(Instruction::Set(previous, _)) = block.last_mut()
            && *previous == source
            && (source == target || !live.contains(&source))
        {
            *previous = target;
        } else if with_stack(|| is_needed(&mut instruction, live)) {
            step_over(&mut instruction, live);
            kept.push(instruction);
        }
    }
    kept.reverse();
    *block = kept;
}

/// Prunes the blocks of the instruction too, and takes `live` back over them.
fn is_needed(instruction: &mut Instruction, live: &mut VariableSet) -> bool {
    match instruction {
        Instruction::Set(target, Expression::Copy(source)) if *source == (*target).into() => false,
        Instruction::Set(target, _) => live.contains(target),
        // A variable that is not live may have lost the assignment that the fact is about.
        Instruction::Assume(inequality) => {
            !inequality.terms.is_empty()
                && inequality.terms.iter().all(|(variable, _)| live.contains(variable))
        }
        Instruction::If { then, otherwise, .. } => {
            let mut live_in_then = live.clone();
            prune_block(then, &mut live_in_then);
            prune_block(otherwise, live);
            live.extend(live_in_then);
            let mut inside = then.iter().chain(otherwise.iter());
            inside.any(|instruction| !matches!(instruction, Instruction::Assume(_)))
        }
        Instruction::Loop(repeat) => {
            // What is live after the body is what is live before the whole loop.
            let mut live_in_body = live.clone();
            step_over_loop(repeat, &mut live_in_body);
            prune_block(&mut repeat.body, &mut live_in_body);
            live.extend(live_in_body);
            live.extend(repeat.condition.variable());
            prune_block(&mut repeat.test, live);
            true
        }
        Instruction::Store(..) | Instruction::Call(..) | Instruction::Runtime(..) => true,
    }
}
