//! Improves one function, whose callees have been improved before it.
//!
//! Cranelift's own optimizer is off: it moves each computation down to its uses, and so undoes the
//! order that is chosen here. Cranelift selects instructions and allocates registers.

mod algebra;
mod exchange;
mod inline;
mod knowledge;
mod liveness;
mod loops;
mod memory;
mod prune;
mod select;
mod simplify;
mod tidy;

use crate::ir::*;

/// Each round takes one more link of a chain such as `Grid[I + 1]` out of its loop.
const MOST_HOISTS: usize = 4;

/// `functions` holds the callees, and only the head of `function` itself, which is `id`.
pub fn optimize(function: &mut Function, id: FunctionId, functions: &Functions) {
    drop_unchanged_outputs(function, id);
    inline::inline_callees(function, functions);
    clean_up(function, functions);
    if function.is_recursive {
        inline::unfold_recursion(function, id);
        clean_up(function, functions);
    }
    for _ in 0..MOST_HOISTS {
        if !loops::hoist(function) {
            break;
        }
        clean_up(function, functions);
    }
    loops::replace(function, loops::fill);
    let read = prune::prune(function);
    for (index, parameter) in function.parameters.iter_mut().enumerate() {
        parameter.is_input &= read.contains(&Variable(index));
    }
}

/// The last steps, for a function that is to have code of its own and be inlined no more.
pub fn finish(function: &mut Function, functions: &Functions) {
    fn strip(block: &mut Block) {
        block.retain(|instruction| !matches!(instruction, Instruction::Assume(_)));
        block.iter_mut().flat_map(Instruction::blocks_mut).for_each(strip);
    }
    tidy::tidy(&mut function.body);
    select::move_to_last_test(&mut function.body);
    loops::replace(function, loops::unroll);
    loops::replace(function, loops::rotate);
    simplify::simplify_last(function, functions);
    strip(&mut function.body);
    prune::prune(function);
    tidy::tidy(&mut function.body);
    liveness::rewrite_backward(function, select::select);
    liveness::rewrite_backward(function, exchange::exchange);
    loops::replace(function, loops::vectorize);
    loops::replace(function, loops::carry);
    prune::prune(function);
    liveness::rewrite_backward(function, loops::isolate);
}

fn clean_up(function: &mut Function, functions: &Functions) {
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
