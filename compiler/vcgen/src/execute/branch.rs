//! `If`, `and` and `or`. The arms are followed apart and then merged, so paths do not multiply.

use resolvent_core::*;
use resolvent_logic::{Op, Term};

use crate::generator::{Generator, Path};
use crate::goal::Join;
use crate::history::{Event, Turn};
use crate::translate::Seal;
use crate::{Heading, Vacuity};

impl<'a> Generator<'a> {
    pub(super) fn branch(&mut self, branch: &'a Branch) {
        let condition = self.temporary(branch.condition);
        let negation = self.terms().not(condition);
        let arms = [
            (condition, &branch.then, Heading::If(branch.site), Turn::Then),
            (negation, &branch.otherwise, Heading::Else, Turn::Else),
        ];
        let arms = arms.map(|(condition, block, heading, turn)| {
            self.arm(condition, |this| {
                this.record(Event::Turn(branch.site, turn));
                if turn == Turn::Then || !block.is_empty() {
                    this.begin(heading);
                    this.advance();
                }
                if let Some(first) = block.first() {
                    this.probe(Vacuity::Unreachable, first.site);
                }
                this.block(block);
            })
        });
        self.begin(Heading::End);
        self.advance();
        self.record(Event::Merge { condition, arms: arms.each_ref().map(|arm| arm.history) });
        self.merge(condition, arms);
    }

    pub(super) fn short_circuit(
        &mut self,
        result: LocalId,
        decided_by: bool,
        steps: &'a [Step],
        right: LocalId,
        at: Site,
    ) {
        let left = self.temporary(result);
        let goes_on = if decided_by { self.terms().not(left) } else { left };
        let arms = [self.arm(goes_on, |this| this.steps(steps, at)), self.path.clone()];
        self.merge(goes_on, arms);
        let sides = [left, self.temporary(right)];
        self.frame.temporaries[result.index()] =
            Some(if decided_by { self.terms().or(sides) } else { self.terms().and(sides) });
    }

    /// Joins two paths that forked from the present one, the first under `condition`.
    pub(super) fn merge(&mut self, condition: Term, arms: [Path; 2]) {
        let fork = self.path.context;
        arms.iter().for_each(|arm| self.learn_from(arm, fork));
        let (ends, joined) = (arms.each_ref().map(|arm| arm.context), self.path.context);
        if joined != fork
            && arms.iter().all(|arm| arm.conditions.len() > self.path.conditions.len())
        {
            self.joins.push(Join { condition, fork, ends, joined });
        }
        let filled = (0..).zip(&self.path.store.locals).filter(|(_, value)| value.is_some());
        let locals: Vec<_> = filled.map(|(index, _)| Root::Local(LocalId(index))).collect();
        let shared: indexmap::IndexSet<_> = arms
            .iter()
            .flat_map(|arm| arm.store.shared.keys())
            .map(|&variable| Root::Shared(variable))
            .collect();
        for root in locals.into_iter().chain(shared) {
            let [first, second] =
                arms.each_ref().map(|arm| self.logic.variable(root, &arm.store, None));
            let merged = self.either(condition, first, second);
            self.write(&[(&Place { root, path: Vec::new() }, merged)]);
            // Each arm knows this under its own condition; saying it once saves the prover a split.
            if first != second && self.root_type(root) == Some(&Type::INTEGER) {
                let value = self.get(root);
                self.assume_type(&MathType::Program(Type::INTEGER), value, Seal::Open);
            }
        }
    }

    fn either(&mut self, condition: Term, first: Term, second: Term) -> Term {
        let Some((yes, no)) =
            self.logic.written_fields(first).zip(self.logic.written_fields(second))
        else {
            return self.terms().if_then_else(condition, first, second);
        };
        let fields: Vec<_> =
            yes.into_iter().zip(no).map(|(yes, no)| self.either(condition, yes, no)).collect();
        let sort = self.terms().sort_of(first);
        self.terms().op(Op::Record(sort), &fields)
    }
}
