//! Computes both branches of a tiny `If` and keeps the results of one, so that nothing is mispredicted.

use rustc_hash::FxHashMap;

use crate::ir::*;

const MOST_OPERATIONS: usize = 3;
const MOST_RESULTS: usize = 2;
/// A word seldom equals a constant of this size, such as the end of a circular array.
const RARE_CONSTANT: u64 = 16;

/// Under `a and b`, a tiny `If` moves in beside `b`, so that only `a` needs a branch.
pub fn move_to_last_test(block: &mut Block) {
    for mut instruction in std::mem::take(block) {
        instruction.blocks_mut().for_each(move_to_last_test);
        match (&instruction, block.last_mut()) {
            (
                Instruction::If { condition, then, otherwise },
                Some(test @ Instruction::If { .. }),
            ) if is_tiny([then, otherwise])
                && !ends_in_constant([then, otherwise])
                && test.blocks().any(|branch| settles(branch, *condition)) =>
            {
                test.blocks_mut().for_each(|branch| branch.push(instruction.clone()))
            }
            _ => block.push(instruction),
        }
    }
}

pub fn select(block: &mut Block, live: &VariableSet, function: &mut Function) -> Option<Block> {
    let [before @ .., Instruction::If { condition, then, otherwise }] = &block[..] else {
        return None;
    };
    if !is_tiny([then, otherwise]) || is_foreseeable(before.last()) {
        return None;
    }
    let results: Vec<_> = written(&[then, otherwise]).intersection(live).copied().collect();
    if results.len() > MOST_RESULTS || ends_in_constant([then, otherwise]) {
        return None;
    }
    let mut code = Vec::new();
    let names = [then, otherwise].map(|branch| speculate(branch, &mut code, function));
    let chosen: Vec<_> = results.iter().map(|_| function.new_variable()).collect();
    for (&result, &chosen) in results.iter().zip(&chosen) {
        let values = names.each_ref().map(|names| *names.get(&result).unwrap_or(&result));
        code.push(Instruction::Set(
            chosen,
            Expression::Select(*condition, values.map(Operand::from)),
        ));
    }
    code.extend(
        results.into_iter().zip(chosen).map(|(result, chosen)| Instruction::copy(result, chosen)),
    );
    Some(code)
}

/// Adds the branch to `code` with a new variable for each assignment, and gives the last of them.
fn speculate(
    branch: &Block,
    code: &mut Block,
    function: &mut Function,
) -> FxHashMap<Variable, Variable> {
    let mut names = FxHashMap::default();
    for instruction in branch {
        let &Instruction::Set(target, mut expression) = instruction else { continue };
        for operand in expression.operands_mut() {
            *operand = operand
                .variable()
                .and_then(|old| names.get(&old))
                .map_or(*operand, |&new: &Variable| new.into());
        }
        names.insert(target, function.new_variable());
        code.push(Instruction::Set(names[&target], expression));
    }
    names
}

pub fn is_tiny(branches: [&Block; 2]) -> bool {
    use Expression::{Binary, Copy, Divide};
    let is_harmless = |instruction: &Instruction| {
        matches!(
            instruction,
            Instruction::Assume(_)
                | Instruction::Set(
                    _,
                    Copy(_) | Binary(..) | Divide(_, [_, Operand::Constant(_)], _)
                )
        )
    };
    branches
        .into_iter()
        .all(|branch| branch.iter().all(is_harmless) && size(branch) <= MOST_OPERATIONS)
}

/// As `and` and `or` do, whose code is better left to jump straight on.
fn ends_in_constant([then, otherwise]: [&Block; 2]) -> bool {
    [(then, otherwise), (otherwise, then)].into_iter().any(|(short, long)| {
        match (short.last(), long.last()) {
            (
                Some(Instruction::Set(_, Expression::Copy(Operand::Constant(0 | 1)))),
                Some(Instruction::Set(_, value)),
            ) => {
                matches!(value, Expression::Binary(Operator::Compare(_), ..))
            }
            _ => false,
        }
    })
}

fn is_foreseeable(test: Option<&Instruction>) -> bool {
    let Some(Instruction::Set(
        _,
        Expression::Binary(Operator::Compare(relation), _, Operand::Constant(constant)),
    )) = test
    else {
        return false;
    };
    relation.less == relation.greater && RARE_CONSTANT <= constant.unsigned_abs()
}
