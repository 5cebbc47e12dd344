//! Type-checking a project's units, with all that they rest on.

use resolvent_core::UnitId;
use resolvent_sema::{self as sema, Checked, Depth};
use rustc_hash::FxHashSet;

use super::{Database, Project};
use crate::describe::Describer;
use crate::report::Report;

/// A proof rests on contracts alone, but a run also on the code behind them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Proving,
    Running,
}

impl Project {
    /// Checks the files that were asked for. It gives nothing if they are ill formed.
    pub fn check(&self, purpose: Purpose, report: &mut Report) -> Option<Checked> {
        let targets = self.targets().into_iter().map(|unit| (unit, Depth::Whole));
        self.check_units(&Vec::from_iter(targets), purpose, report)
    }

    pub fn check_units(
        &self,
        units: &[(UnitId, Depth)],
        purpose: Purpose,
        report: &mut Report,
    ) -> Option<Checked> {
        self.lower_in_parallel(units, purpose);
        let mut checked = self.examine(units, purpose);
        if !self.needs_metrics {
            checked.forgive_missing_metrics();
        }
        let mut describer = Describer::new(self);
        let mut messages =
            Vec::from_iter(checked.diagnostics.iter().map(|found| describer.diagnostic(found)));
        messages.sort_by(|first, second| first.place.order().cmp(&second.place.order()));
        report.messages.extend(messages);
        checked.is_well_formed().then_some(checked)
    }

    /// What a check finds, before it is described.
    pub fn examine(&self, units: &[(UnitId, Depth)], purpose: Purpose) -> Checked {
        let mut checked = sema::check_from(&self.db, units, purpose == Purpose::Running);
        if !self.strategy.generator.unbounded_integers {
            checked.diagnostics.append(&mut checked.large_literals);
        }
        checked
    }

    /// Finding what a unit needs lowers it, which is most of the work of a check.
    fn lower_in_parallel(&self, units: &[(UnitId, Depth)], purpose: Purpose) {
        let needs = |db: &Database, &(unit, depth): &_| {
            sema::needs(db, unit, depth, purpose == Purpose::Running)
        };
        let (mut seen, mut frontier) =
            (FxHashSet::from_iter(units.iter().copied()), units.to_vec());
        while !frontier.is_empty() {
            frontier = self.map_briefly(&frontier, needs).concat();
            frontier.retain(|&needed| seen.insert(needed));
        }
    }
}
