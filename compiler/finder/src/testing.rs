//! Testing one procedure against its contract.

use std::hash::BuildHasher;

use resolvent_core::*;
use resolvent_monitor::Gap;
use rustc_hash::FxBuildHasher;

use crate::Source;
use crate::machine::Hindrance;
use crate::search::{Effort, Finding, Search, Shortfall};

const STEPS_PER_RUN: u64 = 300_000;
/// What all the runs of a procedure may take on average.
const AVERAGE_STEPS: u64 = 8_000;
const PROOFS: u32 = 12;

pub struct Tested {
    /// How many runs came to an end or failed.
    pub runs: u32,
    pub finding: Option<Finding>,
    /// What cut other runs short, and how often.
    pub hindrances: Vec<(Hindrance, u32)>,
    pub shortfall: Option<Shortfall>,
    pub gaps: Vec<Gap>,
    /// The first statement of each outermost block that no run has entered.
    pub unreached: Vec<Site>,
}

/// The code of a unit that can go wrong by itself, in the order of the source.
pub fn testable(program: &dyn Program, unit: UnitId) -> Vec<ItemId> {
    procedures(program, unit).filter(|&item| is_testable(program, item)).collect()
}

/// All the code of a unit, with the adapters of its facilities.
pub fn procedures(program: &dyn Program, unit: UnitId) -> impl Iterator<Item = ItemId> {
    program.unit(unit).items.iter().flat_map(|&item| match program.item(item) {
        Some(Item::Procedure(_)) => vec![item],
        Some(Item::Facility(facility)) => facility.adapters().collect(),
        _ => Vec::new(),
    })
}

fn is_testable(program: &dyn Program, item: ItemId) -> bool {
    let procedure = program.procedure(item);
    match procedure.role {
        ProcedureRole::Operation(_) | ProcedureRole::Initialization(_) => true,
        ProcedureRole::Finalization(_) => procedure.has_code(),
        ProcedureRole::Setup => {
            resolvent_vcgen::has_conditions(program, item)
                || program.unit(item.unit).items_of(ItemKind::Facility).next().is_some()
        }
        ProcedureRole::Teardown => false,
    }
}

/// Runs a procedure on about `runs` inputs. Nothing but the seed and the source decides which.
pub fn test(source: Source, item: ItemId, seed: u64, runs: u32) -> Tested {
    let program = source.program;
    let seed = FxBuildHasher.hash_one((seed, &*program.unit(item.unit).name, &*item.name));
    let steps = (u64::from(runs) * AVERAGE_STEPS).max(4 * STEPS_PER_RUN);
    let effort = Effort {
        runs,
        steps,
        steps_per_run: STEPS_PER_RUN,
        steps_of_longest: steps,
        proofs: PROOFS,
    };
    let (linked, is_exhausted) = search(Search::new(source, item, true, seed, effort));
    let mut units = program.facility_units_used(item.unit).into_iter().chain([item.unit]);
    let has_facilities =
        units.any(|it| program.unit(it).items_of(ItemKind::Facility).next().is_some());
    let is_enough = linked.runs > runs / 10 || (is_exhausted && linked.runs > 0);
    let was_too_long = linked.hindrances.iter().any(|it| it.0 == Hindrance::TooLong);
    if linked.finding.is_some() || is_enough || was_too_long || !has_facilities {
        return linked;
    }
    // Values of a facility's types are easier to come by as models than through its operations.
    let (unlinked, _) = search(Search::new(source, item, false, seed, effort));
    if unlinked.finding.is_some() || unlinked.runs > linked.runs { unlinked } else { linked }
}

/// Also tells whether there was only one case.
fn search(mut search: Search) -> (Tested, bool) {
    // A false invariant is reported only if no failure of the code itself turns up.
    let (mut first, mut finding) = (None, None);
    while finding.is_none()
        && let Some((case, mut outcome)) = search.next_fault()
    {
        match outcome.faults.pop_if(|fault| fault.is_real()) {
            Some(fault) => finding = search.finding(case, &fault, |_| true),
            None => _ = first.get_or_insert((case, outcome.faults.swap_remove(0))),
        }
    }
    let finding =
        finding.or_else(|| first.and_then(|(case, fault)| search.finding(case, &fault, |_| true)));
    let is_exhausted = search.is_exhausted;
    let shortfall = if finding.is_none() { search.shortfall() } else { None };
    let machine = search.bench.machine;
    let mut unreached = Vec::new();
    find_unreached(
        &search.bench.routine.procedure.body,
        &|it| machine.reached.contains(&it),
        &mut unreached,
    );
    let (runs, hindrances, gaps) =
        (search.runs, search.hindrances, machine.tallies.gaps().collect());
    (Tested { runs, finding, hindrances, shortfall, gaps, unreached }, is_exhausted)
}

fn find_unreached(block: &Block, is_reached: &dyn Fn(Site) -> bool, found: &mut Vec<Site>) {
    for step in block.iter().flat_map(|statement| &statement.steps) {
        let inner = match step {
            Step::If(branch) => vec![&branch.then, &branch.otherwise],
            Step::While(repeat) => vec![&repeat.body],
            _ => continue,
        };
        for block in inner {
            match block.first() {
                Some(first) if !is_reached(first.site) => found.push(first.site),
                _ => find_unreached(block, is_reached, found),
            }
        }
    }
}
