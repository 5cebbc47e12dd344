//! Puts the bodies of small functions in place of their calls.

use crate::ir::*;

/// No larger than its call, so always inlined.
const TINY: usize = 8;
const SMALL: usize = 40;
const SMALL_IN_LOOP: usize = 160;
/// A caller grows by about this much at most, since register allocation slows down beyond it.
const MOST_GROWTH: usize = 2000;
/// A recursive function is inlined into itself until it would pass this size.
const LARGEST_UNFOLDING: usize = 200;
const MOST_UNFOLDINGS: usize = 3;

pub fn inline_callees(function: &mut Function, functions: &Functions) {
    let mut growth = 0;
    inline(function, |callee, is_in_loop| {
        let callee = &functions[callee];
        let limit = match is_in_loop {
            _ if growth > MOST_GROWTH => TINY,
            // A loop outweighs its call, and is better off with the registers to itself.
            _ if has_loop(&callee.body) => SMALL,
            true => SMALL_IN_LOOP,
            false => SMALL,
        };
        let size = size(&callee.body);
        let is_chosen = !callee.is_recursive && size <= limit;
        growth += if is_chosen { size } else { 0 };
        is_chosen.then_some(callee)
    });
}

pub fn unfold_recursion(function: &mut Function, id: FunctionId) {
    if has_loop(&function.body) {
        return;
    }
    let original = function.clone();
    for _ in 0..MOST_UNFOLDINGS {
        let calls = function.callees().into_iter().filter(|&callee| callee == id).count();
        if size(&function.body) + calls * size(&original.body) > LARGEST_UNFOLDING {
            return;
        }
        inline(function, |callee, _| (callee == id).then_some(&original));
    }
}

/// `choose` is told of each call and whether it is in a loop, and gives the body to put there.
fn inline<'a>(
    function: &mut Function,
    choose: impl FnMut(FunctionId, bool) -> Option<&'a Function>,
) {
    Inliner { variable_count: &mut function.variable_count, choose }
        .block(&mut function.body, false);
}

struct Inliner<'a, Choose> {
    variable_count: &'a mut usize,
    choose: Choose,
}

impl<'a, Choose: FnMut(FunctionId, bool) -> Option<&'a Function>> Inliner<'_, Choose> {
    fn block(&mut self, block: &mut Block, is_in_loop: bool) {
        for mut instruction in std::mem::take(block) {
            if let Instruction::Call(callee, arguments) = &instruction
                && let Some(callee) = (self.choose)(*callee, is_in_loop)
            {
                self.expand(callee, arguments, block);
                continue;
            }
            let is_in_loop = is_in_loop || matches!(instruction, Instruction::Loop(_));
            instruction.blocks_mut().for_each(|inner| self.block(inner, is_in_loop));
            block.push(instruction);
        }
    }

    fn expand(&mut self, callee: &Function, arguments: &[Argument], block: &mut Block) {
        let shift = *self.variable_count;
        *self.variable_count += callee.variable_count;
        let parameters = (shift..).map(Variable).zip(arguments);
        block.extend(parameters.clone().filter_map(|(parameter, argument)| {
            Some(Instruction::copy(parameter, argument.input?))
        }));
        block.extend(callee.body.iter().cloned().map(|mut instruction| {
            instruction.renumber(shift);
            instruction
        }));
        // The body need not keep a parameter that is not an output, even if the caller's is kept.
        let outputs = parameters.zip(&callee.parameters).filter_map(|((word, argument), flow)| {
            let source = if flow.is_output { word.into() } else { argument.input? };
            Some((argument.output?, source))
        });
        let staged: Vec<_> = outputs.collect();
        let first = *self.variable_count;
        *self.variable_count += staged.len();
        let stages = (first..).map(Variable).zip(&staged);
        block.extend(stages.clone().map(|(stage, &(_, source))| Instruction::copy(stage, source)));
        block.extend(stages.map(|(stage, &(output, _))| Instruction::copy(output, stage)));
    }
}
