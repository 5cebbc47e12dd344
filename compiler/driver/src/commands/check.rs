//! Parsing and type-checking.

use std::path::PathBuf;

use resolvent_core::UnitId;
use resolvent_sema::Db;

use crate::project::{Database, Options, for_each_checked};
use crate::report::Report;

/// Checks the units at `paths`, and what they rest on.
pub fn check(paths: &[PathBuf], options: &Options) -> Report {
    for_each_checked(paths, options, |_, _, _| {})
}

/// Checks, and then shows `look` each project with the units at `paths`. With no paths, it is shown
/// the library's.
pub fn inspect(
    paths: &[PathBuf],
    options: &Options,
    mut look: impl FnMut(&dyn Db, &[UnitId]),
) -> Report {
    if paths.is_empty() {
        let db = Database::new(PathBuf::new(), options);
        look(&db, &resolvent_sema::index::all_units(&db));
    }
    for_each_checked(paths, options, |project, _, _| look(&project.db, &project.targets()))
}
