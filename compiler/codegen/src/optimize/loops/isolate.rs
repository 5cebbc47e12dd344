//! Gives each loop that makes no calls its own copies of the values that it takes in and gives out.
//!
//! Cranelift's allocator cuts up the life of a value that crosses a call or is tied to one register,
//! and leaves moves and spills at every use. A copy that lives only through the loop is left whole.

use crate::ir::*;
use crate::optimize::liveness::step_over_loop;

pub fn isolate(block: &mut Block, live: &VariableSet, function: &mut Function) -> Option<Block> {
    let Some(Instruction::Loop(repeat)) = block.last_mut() else { return None };
    if any(&repeat.test, Instruction::returns_from_call)
        || any(&repeat.body, Instruction::returns_from_call)
    {
        return None;
    }
    let fresh =
        |variable: Variable| Instruction::Set(variable, Expression::Opaque(variable.into()));
    let assigned = written(&[&repeat.test, &repeat.body]);
    let mut taken: VariableSet = assigned.intersection(live).copied().collect();
    let mut after: Block = taken.iter().copied().map(fresh).collect();
    step_over_loop(repeat, &mut taken);
    let mut before = Vec::new();
    for variable in taken {
        if !assigned.contains(&variable) && live.contains(&variable) {
            let saved = function.new_variable();
            before.push(Instruction::copy(saved, variable));
            after.push(Instruction::copy(variable, saved));
        }
        before.push(fresh(variable));
    }
    Some([before, vec![Instruction::Loop(repeat.clone())], after].concat())
}
