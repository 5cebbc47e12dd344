//! Loops that move a counter toward a fixed limit by a constant step.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// It keeps the distance of several steps far from overflow.
const LONGEST_STEP: u64 = 1 << 20;

/// The loop goes on while `counter` stands in `relation` to `limit`.
#[derive(Clone, Copy)]
pub struct Counted {
    pub condition: Variable,
    pub counter: Variable,
    pub relation: Relation,
    pub limit: Operand,
    pub step: i64,
}

impl Counted {
    pub fn recognize(repeat: &Loop) -> Option<Counted> {
        let [&Instruction::Set(condition, Expression::Binary(Operator::Compare(relation), x, y))] =
            code_of(&repeat.test)[..]
        else {
            return None;
        };
        let assigned = written(&[&repeat.test, &repeat.body]);
        let varies = |word: Operand| word.variable().is_some_and(|word| assigned.contains(&word));
        let (counter, relation, limit) = if varies(x) {
            (x.variable()?, relation, y)
        } else {
            (y.variable()?, relation.reversed(), x)
        };
        let step = step_of(counter, &repeat.body)?;
        let is_counted = repeat.condition == condition.into()
            && condition != counter
            && !varies(limit)
            && (1..=LONGEST_STEP).contains(&step.unsigned_abs())
            && (relation.less, relation.greater) == (step > 0, step < 0);
        is_counted.then_some(Counted { condition, counter, relation, limit, step })
    }

    /// A loop whose `body` does `rounds` rounds at a time, for as long as `spare` more would remain.
    /// `body` finds the counter in `first`, and must not assign that.
    pub fn in_batches(
        self,
        (rounds, spare): (i64, i64),
        first: Variable,
        mut body: Block,
        function: &mut Function,
    ) -> Block {
        use Instruction::Set;
        let Counted { counter, relation, limit, step, .. } = self;
        let reach = step * (rounds + spare - 1);
        let extreme = if step > 0 { i64::MIN } else { i64::MAX };
        let [has_room, near_limit, goes_on] = [(); 3].map(|()| function.new_variable());
        let compare = |x, y| Expression::Binary(Operator::Compare(relation), x, y);
        let add = |x, amount: i64| Expression::Binary(Operator::Add, x, amount.into());
        body.push(Set(first, add(first.into(), step * rounds)));
        let test = vec![Set(goes_on, compare(first.into(), near_limit.into()))];
        let then = vec![
            Set(near_limit, add(limit, -reach)),
            Instruction::copy(first, counter),
            Instruction::Loop(Loop { test, condition: goes_on.into(), body }),
            Instruction::copy(counter, first),
        ];
        vec![
            Set(has_room, compare((extreme + reach).into(), limit)),
            Instruction::If { condition: has_room.into(), then, otherwise: Vec::new() },
        ]
    }
}

/// What the block adds to the variable, if that is a constant.
fn step_of(counter: Variable, block: &Block) -> Option<i64> {
    let mut excess = FxHashMap::from_iter([(counter, 0_i64)]);
    for instruction in block {
        let found = match *instruction {
            Instruction::Set(target, expression) => {
                (expression.as_offset()).and_then(|(source, added)| {
                    Some((target, excess.get(&source)?.checked_add(added)?))
                })
            }
            _ => None,
        };
        walk(std::slice::from_ref(instruction), &mut |inner| {
            inner.targets().for_each(|target| _ = excess.remove(&target))
        });
        excess.extend(found);
    }
    excess.get(&counter).copied()
}
