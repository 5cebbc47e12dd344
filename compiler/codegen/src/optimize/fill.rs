//! Replaces a loop that stores one value in consecutive entries with a call that does so in bulk.

use resolvent_runtime::Routine;

use crate::ir::*;

pub fn replace_filling_loops(function: &mut Function) {
    let mut body = std::mem::take(&mut function.body);
    replace_in(&mut body, function);
    function.body = body;
}

fn replace_in(block: &mut Block, function: &mut Function) {
    for mut instruction in std::mem::take(block) {
        instruction.blocks_mut().for_each(|inner| replace_in(inner, function));
        match &instruction {
            Instruction::Loop(repeat) if let Some(fill) = Fill::recognize(repeat) => {
                block.extend(fill.replacement(repeat, function))
            }
            _ => block.push(instruction),
        }
    }
}

/// Stores `value` at `address`, whose index is `counter`, as that goes up to `limit`.
struct Fill {
    routine: Routine,
    address: Address,
    value: Operand,
    counter: Variable,
    limit: Operand,
    includes_limit: bool,
}

impl Fill {
    fn recognize(repeat: &Loop) -> Option<Fill> {
        use Instruction::{Set, Store};
        let [&Set(condition, Expression::Binary(Operator::Compare(relation), left, right))] =
            code_of(&repeat.test)[..]
        else {
            return None;
        };
        let [&Store(address, value), &Set(counter, Expression::Binary(Operator::Add, from, step))] =
            code_of(&repeat.body)[..]
        else {
            return None;
        };
        let (relation, counted, limit) = if relation.less {
            (relation, left, right)
        } else {
            (relation.reversed(), right, left)
        };
        let is_fixed = |operand| ![counter.into(), condition.into()].contains(&operand);
        let routine = match (address.width, address.stride) {
            (Width::Boolean, 1) => Routine::FillBytes,
            (Width::Full, 8) => Routine::FillWords,
            _ => return None,
        };
        let fills = repeat.condition == condition.into()
            && (relation.less, relation.greater, step) == (true, false, 1.into())
            && [counted, from, address.index] == [counter.into(); 3]
            && [limit, address.base, value].into_iter().all(is_fixed);
        fills.then_some(Fill {
            routine,
            address,
            value,
            counter,
            limit,
            includes_limit: relation.equal,
        })
    }

    fn replacement(self, repeat: &Loop, function: &mut Function) -> Block {
        let Fill { routine, address, value, counter, limit, includes_limit } = self;
        let [start, end, count] = [(); 3].map(|()| function.new_variable());
        let past_limit = Expression::Binary(Operator::Add, limit, i64::from(includes_limit).into());
        let then = vec![
            Instruction::Set(start, Expression::AddressOf(address)),
            Instruction::Set(end, past_limit),
            Instruction::Set(
                count,
                Expression::Binary(Operator::Subtract, end.into(), counter.into()),
            ),
            Instruction::Runtime(routine, vec![start.into(), count.into(), value], None),
            Instruction::copy(counter, end),
        ];
        let choice = Instruction::If { condition: repeat.condition, then, otherwise: Vec::new() };
        [&repeat.test[..], &[choice], &repeat.test].concat()
    }
}

fn code_of(block: &Block) -> Vec<&Instruction> {
    block.iter().filter(|instruction| !matches!(instruction, Instruction::Assume(_))).collect()
}
