//! A variable may be moved into `evaluates` only if its value is not used again.

use std::collections::BTreeSet;

use resolvent_core::*;
use resolvent_syntax::Span;
use rustc_hash::FxHashMap;

use crate::diagnostic::Code;
use crate::lower::Lowering;

/// `spans` has one entry for each move in `body`, in order; `read_by_caller` one for each variable.
pub(super) fn check(cx: &mut Lowering, body: &Block, spans: &[Span], read_by_caller: &[bool]) {
    if spans.is_empty() {
        return;
    }
    let mut moves = Vec::new();
    walk_block(body, &mut |step| {
        if let Step::Obscure(place) = step {
            moves.push(place);
        }
    });
    let (moved, carried, reused) = Default::default();
    let mut flow = Flow { program: cx.program(), moves, moved, carried, reused };
    flow.settle(body);
    for (index, _) in read_by_caller.iter().enumerate().filter(|(_, is_read)| **is_read) {
        flow.read(&LocalId(index as u32).into());
    }
    for index in flow.reused {
        let message = "this has no `Replica`, so `evaluates` would take its value \
            away, but that value is used again";
        let hint = "a later statement, a later round of a loop, or the caller still needs \
            it; an operation that only reads should say `restores`";
        cx.error_with(Code::UsedAfterMove, spans[index], message, Some(hint));
    }
}

struct Flow<'a> {
    program: &'a dyn Program,
    moves: Vec<&'a Place>,
    /// The moves whose places may still be without their values.
    moved: BTreeSet<usize>,
    /// Those that a round of each loop may leave so for the next.
    carried: FxHashMap<Site, BTreeSet<usize>>,
    reused: BTreeSet<usize>,
}

impl Flow<'_> {
    /// Follows the body until its loops carry nothing new. To settle each loop by itself would
    /// double the work with each level of nesting.
    fn settle(&mut self, body: &Block) {
        loop {
            let before = self.carried.clone();
            self.moved.clear();
            self.block(body);
            if self.carried == before {
                return;
            }
        }
    }

    fn block(&mut self, block: &Block) {
        block.iter().for_each(|statement| self.steps(&statement.steps));
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Obscure(place) => self
                    .moved
                    .extend(self.moves.iter().position(|known| std::ptr::eq(*known, place))),
                Step::Initialize(local) => self.replace(&(*local).into()),
                Step::Copy(_, place) => self.read(place),
                Step::Assign(place, ..) => self.replace(place),
                Step::Swap(left, right) => {
                    [left, right].into_iter().for_each(|place| self.read(place))
                }
                Step::Call(call) => self.call(call),
                Step::If(branch) => {
                    let before = self.moved.clone();
                    self.block(&branch.then);
                    let after_then = std::mem::replace(&mut self.moved, before);
                    self.block(&branch.otherwise);
                    self.moved.extend(after_then);
                }
                Step::ShortCircuit { steps, .. } => self.steps(steps),
                Step::While(repeat) => {
                    self.moved.extend(self.carried.get(&repeat.site).into_iter().flatten());
                    self.steps(&repeat.test);
                    let at_exit = self.moved.clone();
                    self.block(&repeat.body);
                    self.carried.entry(repeat.site).or_default().extend(&self.moved);
                    self.moved.extend(at_exit);
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, call: &Call) {
        let places =
            call.arguments.iter().zip(&self.program.operation(call.callee.item).parameters);
        for (argument, parameter) in places {
            match argument {
                Argument::Place(place) if parameter.mode == Mode::Replaces => self.replace(place),
                Argument::Place(place) => self.read(place),
                Argument::Value(_) => {}
            }
        }
    }

    fn read(&mut self, place: &Place) {
        let overlaps = |moved: &Place| {
            moved.root == place.root
                && moved.path.iter().zip(&place.path).all(|(one, other)| one == other)
        };
        self.reused.extend(self.moved.iter().filter(|&&index| overlaps(self.moves[index])));
    }

    fn replace(&mut self, place: &Place) {
        self.moved.retain(|&index| {
            !(self.moves[index].root == place.root
                && self.moves[index].path.starts_with(&place.path))
        });
        self.read(place);
    }
}
