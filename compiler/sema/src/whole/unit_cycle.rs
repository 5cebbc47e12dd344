//! A unit that rests on itself could prove anything, or would have instances without end.

use indexmap::IndexSet;
use resolvent_core::UnitId;
use rustc_hash::FxHashSet;

use super::{dependencies, name_location};
use crate::Db;
use crate::diagnostic::{Code, Diagnostic};
use crate::units::outline;

/// The first cycle among the units that `starts` rest on.
pub(super) fn check(db: &dyn Db, starts: impl IntoIterator<Item = UnitId>) -> Option<Diagnostic> {
    let mut search = Search { db, path: IndexSet::new(), seen: FxHashSet::default() };
    let cycle = starts.into_iter().find_map(|start| search.cycle_from(start))?;
    let named = |&unit| format!("`{}`", outline(db, unit).unit.name);
    let names = Vec::from_iter(cycle.iter().chain(cycle.first()).map(named));
    let message = format!("{} rests on itself", names[0]);
    let error = Diagnostic::new(Code::Circular, name_location(db, cycle[0]), message);
    Some(error.hint(names.join(" needs ")))
}

struct Search<'db> {
    db: &'db dyn Db,
    path: IndexSet<UnitId>,
    seen: FxHashSet<UnitId>,
}

impl Search<'_> {
    fn cycle_from(&mut self, unit: UnitId) -> Option<IndexSet<UnitId>> {
        if let Some(first) = self.path.get_index_of(&unit) {
            return Some(self.path.split_off(first));
        }
        let is_trusted = outline(self.db, unit).unit.is_library && !self.path.is_empty();
        if is_trusted || !self.seen.insert(unit) {
            return None;
        }
        self.path.insert(unit);
        let cycle = dependencies(self.db, unit).iter().find_map(|&needed| self.cycle_from(needed));
        self.path.pop();
        cycle
    }
}
