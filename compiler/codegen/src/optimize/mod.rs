//! Improves one function, whose callees have been improved before it.
//!
//! This is the part that Cranelift leaves to us. Common subexpressions, redundant loads and the
//! hoisting of arithmetic are left to Cranelift.

mod fill;
mod hoist;
mod inline;
mod knowledge;
mod prune;
mod simplify;

use crate::ir::*;

/// Each round takes one more link of a chain such as `Grid[I + 1]` out of its loop.
const MOST_HOISTS: usize = 4;

/// `functions` holds the callees, and only the head of `function` itself, which is `id`.
pub fn optimize(function: &mut Function, id: FunctionId, functions: &[Function]) {
    drop_unchanged_outputs(function, id);
    inline::inline_callees(function, functions);
    clean_up(function, functions);
    if function.is_recursive {
        inline::unfold_recursion(function, id);
        clean_up(function, functions);
    }
    for _ in 0..MOST_HOISTS {
        if !hoist::hoist(function) {
            break;
        }
        clean_up(function, functions);
    }
    fill::replace_filling_loops(function);
    let read = prune::prune(function);
    for (index, parameter) in function.parameters.iter_mut().enumerate() {
        parameter.is_input &= read.contains(&Variable(index));
    }
}

/// The last steps, for a function that is to have code of its own and be inlined no more.
pub fn finish(function: &mut Function) {
    fn strip(block: &mut Block) {
        block.retain(|instruction| !matches!(instruction, Instruction::Assume(_)));
        block.iter_mut().flat_map(Instruction::blocks_mut).for_each(strip);
    }
    strip(&mut function.body);
    prune::prune(function);
}

fn clean_up(function: &mut Function, functions: &[Function]) {
    simplify::simplify(function, functions);
    prune::prune(function);
}

/// A parameter need not go out if nothing assigns it. A call of the function itself assigns only
/// what something else does, so the outputs are found as a least fixed point.
fn drop_unchanged_outputs(function: &mut Function, id: FunctionId) {
    let declared: VariableSet = function.outputs().collect();
    let mut changed = VariableSet::default();
    loop {
        let known = changed.len();
        walk(&function.body, &mut |instruction| match instruction {
            Instruction::Call(callee, arguments) if *callee == id => {
                for (index, argument) in arguments.iter().enumerate() {
                    if changed.contains(&Variable(index)) {
                        changed.extend(argument.output.filter(|word| declared.contains(word)));
                    }
                }
            }
            _ => changed.extend(instruction.targets().filter(|word| declared.contains(word))),
        });
        if changed.len() == known || !function.is_recursive {
            break;
        }
    }
    for (index, parameter) in function.parameters.iter_mut().enumerate() {
        parameter.is_output &= !parameter.is_input || changed.contains(&Variable(index));
    }
}
