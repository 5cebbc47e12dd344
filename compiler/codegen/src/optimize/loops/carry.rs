//! Where each round loads the entry that the round before stored, keeps that value in a variable.

use super::counted::Counted;
use crate::ir::*;

pub fn carry(repeat: &Loop, function: &mut Function) -> Option<Block> {
    use Instruction::{Assume, Set, Store};
    let Counted { counter, step, .. } = Counted::recognize(repeat)?;
    let body = &repeat.body;
    if !body.iter().all(|instruction| matches!(instruction, Set(..) | Store(..) | Assume(_))) {
        return None;
    }
    let stores = body.iter().enumerate().filter_map(|(position, instruction)| match *instruction {
        Store(address, value) => Some((position, address, value)),
        _ => None,
    });
    let stores: Vec<_> = stores.collect();
    let (&(first, model, _), &(last, ..)) = (stores.first()?, stores.last()?);
    // All the stores go to whole words at fixed distances from the counter as the round found it.
    let is_alike = |address: Address| {
        Address { offset: model.offset, bounds: model.bounds, ..address } == model
    };
    let is_steady = model.index == counter.into()
        && model.width == Width::Full
        && stores.iter().all(|store| is_alike(store.1))
        && !written(&[&body[..last]]).contains(&counter)
        && model
            .base
            .variable()
            .is_some_and(|base| !written(&[&repeat.test, body]).contains(&base));
    if !is_steady {
        return None;
    }
    let (load, target, address, (store, _, value)) =
        body[..first].iter().enumerate().find_map(|(position, instruction)| {
            let &Set(target, Expression::Load(address)) = instruction else { return None };
            let offset = address.offset.wrapping_add(step.wrapping_mul(address.stride));
            let store = stores.iter().rfind(|store| store.1.offset == offset)?;
            is_alike(address).then_some((position, target, address, *store))
        })?;

    let (carried, mut body) = (function.new_variable(), body.clone());
    body[load] = Instruction::copy(target, carried);
    body.insert(store + 1, Instruction::copy(carried, value));
    let then = vec![
        Set(carried, Expression::Load(address)),
        Instruction::Loop(Loop { body, ..repeat.clone() }),
    ];
    let choice = Instruction::If { condition: repeat.condition, then, otherwise: Vec::new() };
    Some([&repeat.test[..], &[choice]].concat())
}
