//! From a proved program to a running one.

use std::path::Path;

use resolvent_sema::Semantics;

use crate::describe::Describer;
use crate::project::Options;
use crate::report::{Report, Severity};
use crate::runnable::Runnable;

/// Verifies the facility in `path` with all the project's code that it runs on, and if nothing is
/// left unproved, compiles it and runs `Main`. `before_running` gets the report of the proofs; the
/// report that is returned tells how it all ended.
pub fn run(path: &Path, options: &Options, before_running: impl FnOnce(&Report)) -> Report {
    let mut report = Report::new(options);
    let Some(runnable) = Runnable::prepare(path, options, &mut report) else { return report };
    let semantics = Semantics(&runnable.project.db);
    match resolvent_codegen::compile(&semantics, runnable.main, &runnable.options) {
        Ok(compiled) => {
            before_running(&report);
            report = Report::new(options);
            if let Err(stop) = compiled.run() {
                report.messages.push(Describer::new(&runnable.project).failure(
                    Severity::Stop,
                    "R0001",
                    stop.message,
                    stop.site,
                    path,
                ));
            }
        }
        Err(error) => report.messages.push(runnable.refusal(error)),
    }
    report
}
