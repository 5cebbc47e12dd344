//! Verification conditions by the tabular method: each statement leads to a new state, with the
//! facts that hold there and the obligations that must be met on the way.
//!
//! Paths are never multiplied. The facts of a branch outlive it under its condition, so a procedure
//! has one context that grows with its length.
//!
//! `execute` follows code and `declarations` takes every other item. Both drive a `Generator`, and
//! get their formulas from `translate`. `goal` restates the result backward, and `claims` states the
//! same obligations about the values of a running program.

mod claims;
mod declarations;
mod execute;
mod generator;
mod goal;
mod history;
mod lemma;
mod metric;
mod obligation;
mod relevance;
mod table;
mod translate;

use std::num::NonZeroU32;

use resolvent_core::*;
use resolvent_logic::{FactId, Problem, Term};

pub use claims::{
    Admission, Behaviour, Claim, Claims, Deed, ERASED, Held, Memory, Output, State, Stored, Subject,
};
pub use execute::input::takes_input;
pub use execute::start::{Start, inputs};
pub use execute::unroll::Unrolled;
pub use history::{Scene, Shown, Turn};
pub use lemma::Lemma;
pub use obligation::{Obligation, Probe, Reason, Vacuity};
pub use table::{Heading, Row};

use crate::execute::unroll::MOST_COPIES;
use crate::generator::Generator;
use crate::translate::Generics;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// `Integer` is all of `Z`.
    pub unbounded_integers: bool,
}

/// What only the whole project can tell.
pub trait Evidence {
    /// Whether every obligation of `item` is proved or assumed. It is asked only of items that stand
    /// before the one at hand or in another unit, so it never asks itself.
    fn is_established(&self, item: ItemId) -> bool;

    fn theorems_in_force(&self, unit: UnitId) -> &[Member];

    /// The procedures in a cycle of calls with `procedure`.
    fn recursion_group(&self, procedure: ItemId) -> &[ItemId];
}

#[derive(Debug)]
pub struct Conditions {
    pub problem: Problem,
    pub obligations: Vec<Obligation>,
    pub probes: Vec<Probe>,
    /// The reasoning table, if the item is code.
    pub rows: Vec<Row>,
    /// The facts that hold just before each statement.
    pub arrivals: Vec<(Site, Option<FactId>)>,
    pub start: Start,
    /// Set if loops or recursive calls were unrolled.
    pub unrolled: Option<Unrolled>,
    history: history::History,
    joins: Vec<goal::Join>,
    /// In the goal style, the facts and goals that it was made from, without their terms.
    tabular: Option<Box<Problem>>,
    /// The symbols that the source has names for.
    named: Vec<Term>,
}

/// The conditions of a well-formed item of a well-formed unit.
pub fn generate(
    program: &dyn Program,
    evidence: &dyn Evidence,
    id: ItemId,
    options: Options,
) -> Conditions {
    conditions(program, evidence, id, options, None)
}

/// Like [`generate`], but each loop and recursion is followed for so many rounds, or for fewer if
/// they multiply past a limit.
pub fn unroll(
    program: &dyn Program,
    evidence: &dyn Evidence,
    id: ItemId,
    options: Options,
    rounds: NonZeroU32,
) -> Conditions {
    let mut rounds = rounds.get();
    loop {
        let found = conditions(program, evidence, id, options, Some(rounds));
        if rounds == 1 || found.unrolled.as_ref().is_none_or(|it| it.copies <= MOST_COPIES) {
            return found;
        }
        rounds -= rounds.div_ceil(4);
    }
}

/// That the contract of a deed allows only one outcome, as the code of the procedure `caller` sees it.
/// There are no such conditions if shared state has a part in it.
pub fn determinism(
    program: &dyn Program,
    evidence: &dyn Evidence,
    caller: ItemId,
    options: Options,
    deed: &Deed,
) -> Option<Conditions> {
    let mut is_fair = false;
    let procedure = program.procedure(caller);
    let found = with_generator(program, evidence, caller, options, |it| {
        is_fair = it.determinism(procedure, deed)
    });
    is_fair.then_some(found)
}

fn conditions(
    program: &dyn Program,
    evidence: &dyn Evidence,
    id: ItemId,
    options: Options,
    rounds: Option<u32>,
) -> Conditions {
    with_generator(program, evidence, id, options, |generator| {
        generator.unrolled = rounds.map(Unrolled::to);
        match program.item(id).expect("only a well-formed item has conditions") {
            Item::Procedure(procedure) => generator.procedure(procedure),
            item => generator.declaration(item),
        }
    })
}

fn with_generator<'a>(
    program: &'a dyn Program,
    evidence: &'a dyn Evidence,
    id: ItemId,
    options: Options,
    mut work: impl FnMut(&mut Generator<'a>),
) -> Conditions {
    let mut attempt = |generics| {
        let mut generator = Generator::new(program, evidence, id, options);
        generator.logic.generics = generics;
        work(&mut generator);
        generator.finish()
    };
    attempt(Generics::Whole)
        .or_else(|| attempt(Generics::Guarded))
        .expect("guards cover every term")
}

/// Whether `generate` could give anything for this item; a cheap way to pass over the rest.
pub fn has_conditions(program: &dyn Program, id: ItemId) -> bool {
    let entails = |assertion: &Assertion| assertion.iter().any(|clause| clause.is_entailed);
    let has_state = || {
        !program.own_state(id.unit).is_empty() || program.setup_effects(id.unit).next().is_some()
    };
    match program.item(id) {
        Some(Item::Header(header)) => !header.requires.is_empty(),
        Some(Item::Shared(_)) => declarations::says_anything(program, id.unit),
        Some(Item::Operation(operation)) => {
            entails(&operation.contract.requires) || entails(&operation.contract.ensures)
        }
        Some(Item::Type(declared) | Item::Variable(Variable::Concrete(declared))) => {
            !declared.arrays.is_empty()
        }
        Some(Item::Procedure(procedure))
            if matches!(procedure.role, ProcedureRole::Setup | ProcedureRole::Teardown) =>
        {
            procedure.has_code() || has_state() || declarations::says_anything(program, id.unit)
        }
        Some(Item::Facility(_)) => id.kind == ItemKind::Facility,
        Some(
            Item::Definition(_)
            | Item::Theorem(_)
            | Item::Family(_)
            | Item::Representation(_)
            | Item::Procedure(_),
        ) => true,
        Some(
            Item::TypeParameter
            | Item::ConstantParameter(_)
            | Item::Signature(_)
            | Item::Constructors(_)
            | Item::Proof(_)
            | Item::Model(_)
            | Item::Variable(Variable::Abstract(_)),
        )
        | None => false,
    }
}
