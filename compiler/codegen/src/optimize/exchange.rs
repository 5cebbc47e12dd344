//! Exchanges two entries that have just been compared with no branch, since in a sort that branch
//! goes either way.

use crate::ir::*;

pub fn exchange(block: &mut Block, _: &VariableSet, function: &mut Function) -> Option<Block> {
    use Instruction::{Set, Store};
    let [before @ .., Instruction::If { condition, then, otherwise }] = &block[..] else {
        return None;
    };
    let (&[&Store(first, to_first), &Store(second, to_second)], []) =
        (&code_of(then)[..], &code_of(otherwise)[..])
    else {
        return None;
    };
    if held_in(first, before)? != to_second || held_in(second, before)? != to_first {
        return None;
    }
    let [one, other] = [(); 2].map(|()| function.new_variable());
    Some(vec![
        Set(one, Expression::Select(*condition, [to_first, to_second])),
        Set(other, Expression::Select(*condition, [to_second, to_first])),
        Store(first, one.into()),
        Store(second, other.into()),
    ])
}

/// The variable that has what the address holds at the end of the code.
fn held_in(address: Address, code: &[Instruction]) -> Option<Operand> {
    let mut assigned: Vec<Operand> = Vec::new();
    for instruction in code.iter().rev() {
        match *instruction {
            Instruction::Set(target, _)
                if [address.base, address.index].contains(&target.into()) =>
            {
                break;
            }
            Instruction::Set(target, Expression::Load(from)) if from == address => {
                return Some(target.into()).filter(|target| !assigned.contains(target));
            }
            Instruction::Set(target, _) => assigned.push(target.into()),
            Instruction::Assume(_) => {}
            _ => break,
        }
    }
    None
}
