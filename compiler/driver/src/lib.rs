//! Checking, verifying and running, for every front end. This layer knows no terminal or protocol:
//! it gives reports as data, and draws them as text on request.

mod audit;
mod build;
mod describe;
mod files;
mod findings;
mod format;
mod outline;
mod project;
pub mod render;
mod report;
mod run;
mod runnable;
mod verdicts;

use std::path::{Path, PathBuf};

use resolvent_sema::Checked;

pub use audit::{Assumption, Audit, audit};
pub use build::{Listing, build};
pub use format::{Formatting, format};
pub use outline::outline;
pub use project::{Integers, Options, STACK_BYTES};
pub use report::{
    Call, Condition, Message, Place, Report, Severity, Status, Summary, Trace, Verdict,
};
pub use run::{run, run_unverified};

use crate::describe::Describer;
use crate::project::Project;

/// Parses and type-checks the units at `paths`, and what they rest on.
pub fn check(paths: &[PathBuf], options: &Options) -> Report {
    for_each_project(paths, options, |_, _, _| {})
}

/// Checks, and then proves every obligation.
pub fn verify(paths: &[PathBuf], options: &Options) -> Report {
    for_each_project(paths, options, |project, checked, report| {
        verdicts::prove_all(project, checked, report)
    })
}

/// Checks, and then writes the conditions as goals with numbered givens.
pub fn conditions(paths: &[PathBuf], options: &Options) -> (Report, Vec<render::Statement>) {
    let mut statements = Vec::new();
    let report = for_each_project(paths, options, |project, checked, _| {
        let mut describer = Describer::new(project);
        for item in verdicts::items_to_prove(project, &checked.units) {
            statements.extend(render::statements(
                &mut describer,
                item,
                &verdicts::conditions(project, item),
            ));
        }
    });
    (report, statements)
}

/// Checks, and then draws the reasoning table of each procedure in the file, at most `width` wide.
pub fn tables(path: &Path, options: &Options, width: usize) -> (Report, String) {
    let mut text = String::new();
    let report = for_each_project(&[path.to_owned()], options, |project, checked, _| {
        let mut describer = Describer::new(project);
        for item in verdicts::items_to_prove(project, &checked.units[..project.targets.len()]) {
            let conditions = verdicts::conditions(project, item);
            if !conditions.rows.is_empty() && !conditions.obligations.is_empty() {
                text += &render::table(&mut describer, item, &conditions, width);
            }
        }
    });
    (report, text)
}

fn for_each_project(
    paths: &[PathBuf],
    options: &Options,
    mut work: impl FnMut(&Project, &Checked, &mut Report),
) -> Report {
    let mut report = Report::new(options);
    for project in Project::open_all(paths, options, &mut report) {
        if let Some(checked) = check_project(&project, false, &mut report) {
            work(&project, &checked, &mut report);
        }
        if options.is_last_job {
            std::mem::forget(project);
        }
    }
    report
}

/// Gives nothing if the project is ill formed.
fn check_project(project: &Project, for_running: bool, report: &mut Report) -> Option<Checked> {
    let checked = resolvent_sema::check(&project.db, &project.targets, for_running);
    let mut describer = Describer::new(project);
    let mut messages: Vec<_> =
        checked.diagnostics.iter().map(|diagnostic| describer.diagnostic(diagnostic)).collect();
    messages.sort_by(|first, second| first.place.order().cmp(&second.place.order()));
    report.messages.extend(messages);
    checked.is_well_formed().then_some(checked)
}
