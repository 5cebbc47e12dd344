//! From a program to a running one: proved first, or else checked as it runs.

use std::ffi::OsString;
use std::path::Path;

use resolvent_codegen::{Contracts, Monitored, Streams};
use resolvent_sema::Semantics;

use crate::describe::Describer;
use crate::project::Options;
use crate::report::Report;
use crate::running::{Runnable, stopped};

/// Verifies the facility in `path` with all the project's code that it runs on, and if nothing is
/// left unproved, compiles it and runs `Main`. `before_running` gets the report of the proofs; the
/// report that is returned tells how it all ended.
pub fn run(
    path: &Path,
    arguments: &[OsString],
    options: &Options,
    before_running: impl FnOnce(&Report),
) -> Report {
    let mut report = Report::new(options);
    let Some(runnable) = Runnable::prepare(path, options, &mut report) else { return report };
    let semantics = Semantics(&runnable.project.db);
    match resolvent_codegen::compile(&semantics, runnable.main, &runnable.options) {
        Ok(compiled) => {
            before_running(&report);
            report = Report::new(options);
            match compiled.run_on(Streams::standard(arguments.into())) {
                Ok(status) => report.program_status = status,
                Err(stop) => report.messages.push(stopped(&runnable.project, path, stop)),
            }
        }
        Err(error) => report.messages.push(runnable.refusal(error)),
    }
    report
}

/// Like [`run`], but it proves nothing, and checks contracts as the program runs. Unless it
/// `is_thorough`, it trusts the library and makes costly checks only now and then.
pub fn run_unverified(
    path: &Path,
    arguments: &[OsString],
    options: &Options,
    is_thorough: bool,
    before_running: impl FnOnce(&Report),
) -> Report {
    let mut report = Report::new(options);
    let Some(runnable) = Runnable::open(path, options, &mut report) else { return report };
    let Runnable { project, main, .. } = &runnable;
    let recursion_group = &|item| resolvent_sema::recursion_group(&project.db, item).to_vec();
    let contracts = Contracts { is_thorough, recursion_group };
    match Monitored::compile(&Semantics(&project.db), *main, &runnable.options, contracts) {
        Ok(monitored) => {
            before_running(&report);
            report = Report::new(options);
            let (ending, findings) = monitored.run_on(Streams::standard(arguments.into()));
            report.program_status = *ending.as_ref().unwrap_or(&0);
            let stop = ending.err().map(|stop| stopped(&runnable.project, path, stop));
            report.messages = Describer::new(project).findings(findings, stop);
        }
        Err(error) => report.messages.push(runnable.refusal(error)),
    }
    report
}
