//! Proving items. The verdicts of an item are a query, and hold no position.

pub(crate) mod cascade;
mod judging;
mod judgment;
pub(crate) mod recall;
mod unrolling;

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use resolvent_core::{Item, ItemId, ItemKind, Member, Program, UnitId, UnitKind};
use resolvent_finder as finder;
use resolvent_logic::Notation;
use resolvent_prover as prover;
use resolvent_sema::{Checked, Depth, Semantics, UnitSource, unit_source};
use resolvent_vcgen::{self as vcgen, Conditions};

use cascade::Cascade;
pub(crate) use judgment::{Judged, Judgment, Outcome};

use crate::describe::Describer;
use crate::project::{Db, Project};
use crate::report::Report;

/// Every option that can change a verdict. It is part of the key of each query and cache entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Strategy {
    pub generator: vcgen::Options,
    pub style: Style,
    pub prover: prover::Options,
    pub unroll: Option<NonZeroU32>,
    pub cascade: Cascade,
}

/// How conditions are generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    #[default]
    Tabular,
    Goal,
}

pub(crate) fn prove_all(project: &Project, checked: &Checked, report: &mut Report) {
    let items = items_to_prove(project, &checked.units);
    prove(project, &items);
    let mut describer = Describer::new(project);
    for item in items {
        describer.add_verdicts(item, verdicts(project, item), report);
    }
}

/// Works out the verdicts of `items` in parallel.
pub(crate) fn prove(project: &Project, items: &[ItemId]) {
    let strategy = project.strategy;
    project.map_each(items, |db, &item| _ = judged(db, item, strategy));
}

/// In the order of the source.
pub(crate) fn items_to_prove(project: &Project, units: &[(UnitId, Depth)]) -> Vec<ItemId> {
    let semantics = Semantics(&project.db);
    let program = semantics.program();
    let mut items = Vec::new();
    for &(id, depth) in units {
        let unit = program.unit(id);
        let is_wanted = |item: &ItemId| match depth {
            Depth::Header => false,
            Depth::Interface if unit.kind == UnitKind::Facility => {
                matches!(
                    item.kind,
                    ItemKind::Header | ItemKind::Definition | ItemKind::Theorem | ItemKind::Family
                )
            }
            Depth::Interface | Depth::Whole => true,
        };
        let wanted = unit.parameters.iter().chain(&unit.items).copied().filter(is_wanted);
        items.extend(wanted.flat_map(|item| claimants(program, item)));
    }
    items
}

/// The item, if it has conditions, and the adapters that come with it.
pub(crate) fn claimants(program: &dyn Program, item: ItemId) -> Vec<ItemId> {
    match program.item(item) {
        _ if !vcgen::has_conditions(program, item) => Vec::new(),
        Some(Item::Facility(facility)) => {
            std::iter::once(item).chain(facility.adapters()).collect()
        }
        _ => vec![item],
    }
}

pub(crate) fn verdicts(project: &Project, item: ItemId) -> &Judged {
    judged(&project.db, item, project.strategy)
}

pub(crate) fn conditions(project: &Project, item: ItemId) -> Conditions {
    generate(&project.db, item, project.strategy)
}

fn generate(db: &dyn Db, item: ItemId, strategy: Strategy) -> Conditions {
    let mut conditions =
        with_source(db, strategy, |finder::Source { program, evidence, options }| {
            match strategy.unroll {
                Some(rounds) => vcgen::unroll(program, evidence, item, options, rounds),
                None => vcgen::generate(program, evidence, item, options),
            }
        });
    conditions.problem.terms.notation =
        resolvent_sema::dialect_of(db, item.unit).pick(Notation::Clemson, Notation::OhioState);
    match strategy.style {
        Style::Tabular => conditions,
        Style::Goal => conditions.goal_directed(),
    }
}

pub(crate) fn with_source<T>(
    db: &dyn Db,
    strategy: Strategy,
    work: impl FnOnce(finder::Source) -> T,
) -> T {
    let evidence = &Evidence { db, strategy };
    work(finder::Source { program: &Semantics(db), evidence, options: strategy.generator })
}

struct Evidence<'db> {
    db: &'db dyn Db,
    strategy: Strategy,
}

impl vcgen::Evidence for Evidence<'_> {
    fn is_established(&self, item: ItemId) -> bool {
        is_established(self.db, unit_source(self.db, item.unit), item, self.strategy)
    }

    fn theorems_in_force(&self, unit: UnitId) -> &[Member] {
        resolvent_sema::theorems_in_force(self.db, unit)
    }

    fn recursion_group(&self, procedure: ItemId) -> &[ItemId] {
        resolvent_sema::recursion_group(self.db, procedure)
    }
}

#[salsa::tracked(returns(copy))]
fn is_established(db: &dyn Db, source: UnitSource, item: ItemId, strategy: Strategy) -> bool {
    let semantics = Semantics(db);
    let program = semantics.program();
    // In an editor, a theorem that is in force may cite one whose proof is ill formed.
    let has_broken_proof = item.kind == ItemKind::Theorem
        && program.proof_of(item).is_some_and(|proof| program.item(proof).is_none());
    !has_broken_proof
        && (!vcgen::has_conditions(program, item)
            || judge(db, source, item, strategy).is_established())
}

fn judged(db: &dyn Db, item: ItemId, strategy: Strategy) -> &Judged {
    judge(db, unit_source(db, item.unit), item, strategy)
}

#[salsa::tracked]
fn judge(db: &dyn Db, _unit: UnitSource, item: ItemId, strategy: Strategy) -> Judged {
    shielded(|| judging::judge(db, item, strategy))
        .unwrap_or_else(|cause| Judged { internal_errors: vec![cause], ..Judged::default() })
}

/// Turns a panic into its message, but lets a cancellation pass.
pub fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        if panic.is::<salsa::Cancelled>() {
            resume_unwind(panic);
        }
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}

#[cfg(test)]
mod tests;
