//! Replaces a loop that stores one value in consecutive entries with a call that does so in bulk.

use resolvent_runtime::Routine;

use super::counted::Counted;
use crate::ir::*;

pub fn fill(repeat: &Loop, function: &mut Function) -> Option<Block> {
    use Instruction::{Set, Store};
    let [&Store(address, value), &Set(..)] = code_of(&repeat.body)[..] else { return None };
    let Counted { condition, counter, relation, limit, step: 1 } = Counted::recognize(repeat)?
    else {
        return None;
    };
    let routine = match (address.width, address.stride) {
        (Width::Boolean, 1) => Routine::FillBytes,
        (Width::Full, 8) => Routine::FillWords,
        _ => return None,
    };
    let varies = |operand| [counter.into(), condition.into()].contains(&operand);
    if address.index != counter.into() || varies(address.base) || varies(value) {
        return None;
    }
    let [start, end, count] = [(); 3].map(|()| function.new_variable());
    let then = vec![
        Set(start, Expression::AddressOf(address)),
        Set(end, Expression::Binary(Operator::Add, limit, i64::from(relation.equal).into())),
        Set(count, Expression::Binary(Operator::Subtract, end.into(), counter.into())),
        Instruction::Runtime(routine, vec![start.into(), count.into(), value], None),
        Instruction::copy(counter, end),
    ];
    let choice = Instruction::If { condition: repeat.condition, then, otherwise: Vec::new() };
    Some([&repeat.test[..], &[choice], &repeat.test].concat())
}
