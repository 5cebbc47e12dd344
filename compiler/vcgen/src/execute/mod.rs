//! Following the steps of a procedure.

mod auxiliary;
mod boundary;
mod branch;
mod call;
mod determinism;
pub(crate) mod input;
mod leave;
mod lifetime;
mod others;
mod ownership;
pub(crate) mod places;
pub(crate) mod plan;
mod procedure;
mod repeat;
mod setup;
pub(crate) mod start;
pub(crate) mod termination;
pub(crate) mod unroll;

use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::{Fact, Role, Term};

use crate::generator::Generator;
use crate::translate::{Store, View};
use crate::{Heading, Reason};

/// What stays the same along every path through a procedure.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    pub locals: &'a [Local],
    /// By `LocalId`. A temporary is filled in one place, so paths need not keep their own.
    temporaries: Vec<Option<Term>>,
    /// The values that `#` means.
    pub past: Store,
    /// Those of the parameters on entry and of the variables when they start.
    start: Store,
    /// The procedure's own metric on entry.
    metric: termination::Metric<'a>,
    /// For each representation that rests on shared state, any one value that is out of sight.
    others: Vec<(ItemId, Term)>,
    /// The shared state on entry, and what the parameters owned of it.
    given: Rc<(Store, Vec<ownership::Holding>)>,
    is_exported_operation: bool,
}

impl<'a> Generator<'a> {
    fn block(&mut self, block: &'a [Statement]) {
        let (mut past, mut inner) = (None, Vec::new());
        for statement in block {
            self.arrive(statement.site);
            self.begin(Heading::Statement(statement.site));
            for step in &statement.steps {
                if let Step::Remember | Step::Forget = step {
                    let values = if *step == Step::Remember {
                        self.path.store.clone()
                    } else {
                        self.frame.start.clone()
                    };
                    past.get_or_insert(std::mem::replace(&mut self.frame.past, values));
                }
                if let Step::Initialize(local) = step {
                    inner.push(local.index());
                }
                self.step(step, statement.site);
            }
            self.advance();
        }
        // The block's own variables are empty again. Temporaries are not in the store.
        for index in inner {
            if let Some(value) = self.path.store.locals.get_mut(index) {
                *value = None;
            }
        }
        if let Some(past) = past {
            self.frame.past = past;
        }
    }

    fn steps(&mut self, steps: &'a [Step], at: Site) {
        steps.iter().for_each(|step| self.step(step, at));
    }

    fn step(&mut self, step: &'a Step, at: Site) {
        match step {
            Step::Initialize(local) => {
                let name = self.versioned(&self.root_name(Root::Local(*local)));
                let value = self.initialize(&self.frame.locals[local.index()].ty, &name, at);
                self.set(Root::Local(*local), value);
            }
            Step::Finalize(local, site) => self.finalize_place(&(*local).into(), *site),
            Step::Literal(local, literal) => {
                self.frame.temporaries[local.index()] = Some(self.logic.literal(literal))
            }
            Step::Copy(local, place) => {
                self.frame.temporaries[local.index()] = Some(self.read(place))
            }
            Step::Assign(place, value, site) => {
                self.finalize_place(place, *site);
                self.write(&[(place, self.temporary(*value))]);
            }
            Step::Swap(left, right) => {
                let (first, second) = (self.read(left), self.read(right));
                self.write(&[(left, second), (right, first)]);
            }
            Step::CheckIndex(place, index, site) => {
                let index = self.temporary(*index);
                let is_index = match self.program.structure(self.type_of(place)) {
                    Type::Array(array) => self.logic.is_index(array, index),
                    _ => {
                        let length = self.dynamic_length(place);
                        self.logic.is_below(index, length)
                    }
                };
                self.establish(is_index, Reason::Index, *site, None);
            }
            Step::CheckApart(pairs, site) => {
                let same = pairs.iter().map(|&(first, second)| {
                    self.logic.equal(self.temporary(first), self.temporary(second))
                });
                let same: Vec<_> = same.collect();
                let same = self.terms().and(same);
                let apart = self.terms().not(same);
                self.establish(apart, Reason::Overlap, *site, None);
            }
            Step::Call(call) => self.call(call),
            Step::If(branch) => self.branch(branch),
            Step::ShortCircuit { result, decided_by, steps, right } => {
                self.short_circuit(*result, *decided_by, steps, *right, at)
            }
            Step::While(repeat) if self.unrolled.is_some() => self.unroll(repeat, &[]),
            Step::While(repeat) => self.repeat(repeat),
            // Only the value that was really left is known to meet a convention.
            Step::Obscure(place) if self.program.holds_own_type(self.type_of(place)) => {}
            Step::Obscure(place) => self.havoc(place),
            Step::Confirm(claims) => {
                for claim in claims {
                    let formula = self.here(claim);
                    self.prove(formula, Reason::Confirm, claim.site, None);
                    self.assume_unlisted(Fact { formula, role: Role::Given });
                }
            }
            Step::Presume(claims) => {
                self.take_on_trust(Reason::Presumption, at);
                for claim in claims {
                    let formula = self.here(claim);
                    if claim.is_entailed {
                        self.prove(formula, Reason::Entails, claim.site, None);
                    }
                    self.assume(formula, Role::Given);
                }
            }
            Step::Remember | Step::Forget => {}
            Step::Auxiliary(block) => self.block(block),
            Step::Decide(local, clause) => {
                self.frame.temporaries[local.index()] = Some(self.here(clause))
            }
            Step::Revise(revision) => self.revise(revision, at),
        }
    }

    /// A clause of the procedure's own body, in the present state.
    fn here(&mut self, clause: &Clause) -> Term {
        self.logic.clause(clause, View::new(None, &self.path.store, &self.frame.past))
    }
}
