//! The passes that rewrite loops.

mod carry;
mod counted;
mod fill;
mod hoist;
mod isolate;
mod unroll;
mod vectorize;

pub use carry::carry;
pub use counted::Counted;
pub use fill::fill;
pub use hoist::hoist;
pub use isolate::isolate;
pub use unroll::{rotate, unroll};
pub use vectorize::vectorize;

use crate::ir::*;

/// Gives the code to put in place of a loop, if it has any.
type Replacer = fn(&Loop, &mut Function) -> Option<Block>;

pub fn replace(function: &mut Function, replacer: Replacer) {
    fn replace_in(block: &mut Block, function: &mut Function, replacer: Replacer) {
        for mut instruction in std::mem::take(block) {
            instruction.blocks_mut().for_each(|inner| replace_in(inner, function, replacer));
            match &instruction {
                Instruction::Loop(repeat) if let Some(code) = replacer(repeat, function) => {
                    block.extend(code)
                }
                _ => block.push(instruction),
            }
        }
    }
    let mut body = std::mem::take(&mut function.body);
    replace_in(&mut body, function, replacer);
    function.body = body;
}
