//! Puts the rounds of a loop next to each other, so that one can use what another has at hand.

use super::counted::Counted;
use super::vectorize;
use crate::ir::*;
use crate::optimize::select::is_tiny;

/// The sizes of the largest bodies that are treated so.
const UNROLLED_FOUR_TIMES: usize = 12;
const UNROLLED_TWICE: usize = 24;
const MOST_ROTATED: usize = 24;

/// Several rounds of a short counted loop share one test. The loop itself stays, for the last few.
pub fn unroll(repeat: &Loop, function: &mut Function) -> Option<Block> {
    let counted = Counted::recognize(repeat)?;
    let is_costly = |instruction: &Instruction| match instruction {
        Instruction::If { then, otherwise, .. } => !is_tiny([then, otherwise]),
        Instruction::Loop(_) => true,
        _ => instruction.returns_from_call(),
    };
    let rounds = match size(&repeat.body) {
        _ if any(&repeat.body, is_costly) || vectorize::is_possible(repeat) => return None,
        ..=UNROLLED_FOUR_TIMES => 4,
        size if size <= UNROLLED_TWICE => 2,
        _ => return None,
    };
    let first = function.new_variable();
    let mut body = Vec::new();
    for round in 0..rounds {
        let position =
            Expression::Binary(Operator::Add, first.into(), (round * counted.step).into());
        body.extend([
            Instruction::Set(counted.counter, position),
            Instruction::copy(counted.condition, 1),
        ]);
        body.extend_from_slice(&repeat.body);
    }
    let mut block = counted.in_batches((rounds, 0), first, body, function);
    block.push(Instruction::Loop(repeat.clone()));
    Some(block)
}

/// Where the test loads from what the body stores to, a round is made to start at the first store.
/// Then all that the next round loads comes after the stores, which may have the values at hand.
pub fn rotate(Loop { test, condition, body }: &Loop, _: &mut Function) -> Option<Block> {
    let first_store = body
        .iter()
        .position(|step| !matches!(step, Instruction::Set(..) | Instruction::Assume(_)))?;
    let (opening, rest) = body.split_at(first_store);
    let Instruction::Store(stored, _) = rest[0] else { return None };
    let mut is_loaded = false;
    walk(test, &mut |step| {
        if let Instruction::Set(_, Expression::Load(from)) = step {
            is_loaded |= from.region == stored.region;
        }
    });
    (is_loaded && size(test) + size(opening) <= MOST_ROTATED).then(|| {
        let mut round = [rest, test].concat();
        if size(&round) <= UNROLLED_TWICE {
            let then = [opening, &round].concat();
            round.push(Instruction::If { condition: *condition, then, otherwise: vec![] });
        }
        let rotated = Loop { test: round, condition: *condition, body: opening.into() };
        let then = [opening, &[Instruction::Loop(rotated)]].concat();
        [&test[..], &[Instruction::If { condition: *condition, then, otherwise: vec![] }]].concat()
    })
}
