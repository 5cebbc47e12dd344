//! What a file rests on that is not proved. `verify` would report it with the file, which is therefore
//! not shown as proved.

use resolvent_core::{Item, ItemId, Program};
use resolvent_driver::{Finding, Verifier};
use resolvent_sema::{Db, Semantics, locate, theorems_in_force};

use super::{Problem, Review, State, name_span};
use crate::text::{file_name, path_of};

/// An axiom of the project is a given of every condition, but those of the mathematics before it.
pub(super) fn is_given_axiom(db: &dyn Db, item: ItemId) -> bool {
    let semantics = Semantics(db);
    let is_axiom = |other: ItemId| {
        !semantics.unit(other.unit).is_library
            && matches!(semantics.item(other), Some(Item::Theorem(theorem)) if theorem.is_axiom)
    };
    let comes_too_late = |axiom| {
        item.kind.can_help_others() && semantics.program().stands_before(axiom, item) == Some(false)
    };
    theorems_in_force(db, item.unit).iter().any(|it| is_axiom(it.item) && !comes_too_late(it.item))
}

impl Review {
    /// Each file that falls short is one problem, on the name of this unit.
    pub(super) fn add_foundation(&mut self, verifier: &Verifier) {
        let foundation = std::mem::take(&mut self.foundation);
        for items in foundation.chunk_by(|first, second| first.unit == second.unit) {
            self.add_other_file(verifier, items);
        }
    }

    fn add_other_file(&mut self, verifier: &Verifier, items: &[ItemId]) {
        let db = verifier.db();
        let reports = items.iter().map(|&item| verifier.report(item));
        let mut short = Vec::from_iter(reports.filter(|it| State::of(it) != State::Proved));
        short.sort_by_key(|report| std::cmp::Reverse(State::of(report)));
        let Some(worst) = short.first() else { return };
        // What is false there makes nothing false here.
        let state = State::of(worst).min(State::Unknown);
        self.least_state = self.least_state.max(state);

        let Some(Finding { severity, code, .. }) = worst.findings.first() else { return };
        let file = file_name(path_of(db, items[0].unit));
        let message = match state {
            State::Assumed => format!("this rests on {file}, which takes something on trust"),
            _ => format!("this rests on {file}, which is not proved"),
        };
        let related = short.iter().flat_map(|report| &report.findings).filter_map(|finding| {
            Some((locate(db, finding.at?), finding.message.lines().next()?.to_owned()))
        });
        self.problems.push(Problem {
            span: name_span(db, self.unit),
            severity: *severity,
            code: code.clone(),
            message,
            related: related.collect(),
        });
    }
}
