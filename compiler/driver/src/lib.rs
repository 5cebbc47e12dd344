//! Checking, verifying and running, for every front end. This layer knows no terminal or protocol:
//! it gives reports as data, and draws them as text on request.

mod describe;
mod project;
pub mod render;
mod report;
mod verdicts;

use std::path::{Path, PathBuf};

use resolvent_core::{ItemKind, ProcedureRole, UnitKind};
use resolvent_sema::{Checked, Semantics};

pub use project::{Integers, Options, STACK_BYTES};
pub use report::{Condition, Message, Place, Report, Severity, Status, Summary, Verdict};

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

/// Verifies the facility in `path` with all the project's code that it runs on, and if nothing is
/// left unproved, compiles it and runs `Main`. `before_running` gets the report of the proofs; the
/// report that is returned tells how it all ended.
pub fn run(path: &Path, options: &Options, before_running: impl FnOnce(&Report)) -> Report {
    let mut report = Report::new(options);
    let Some(project) = Project::open_all(&[path.to_owned()], options, &mut report).pop() else {
        return report;
    };
    let (semantics, mut describer) = (Semantics(&project.db), Describer::new(&project));
    let Some(checked) = check_project(&project, true, &mut report) else { return report };

    let program = semantics.program();
    let unit = program.unit(project.targets[0]);
    let is_main = |&item: &_| matches!(program.procedure(item).role, ProcedureRole::Operation(operation) if program.is_main(operation.item));
    let main = unit
        .items_of(ItemKind::Procedure)
        .find(is_main)
        .filter(|_| unit.kind == UnitKind::Facility && path.is_file());
    let Some(main) = main else {
        let hint = "a program is one file that holds a facility with `Operation Main();`";
        report
            .messages
            .push(Message::wrong_call(path, "there is no `Main` to run here").hint(hint));
        return report;
    };
    if project.integers == Integers::Unbounded {
        let hint =
            "`verify` takes unbounded integers; to run the program, prove it with 64-bit ones";
        report.messages.push(
            Message::wrong_call(path, "a program with unbounded integers cannot be compiled yet")
                .hint(hint),
        );
        return report;
    }
    verdicts::prove_all(&project, &checked, &mut report);
    if report.status() != Status::Success {
        return report;
    }
    let compiled = resolvent_codegen::compile(
        program,
        main,
        &resolvent_codegen::Options { safety_checks: report.summary().assumed > 0 },
    );
    match compiled {
        Ok(compiled) => {
            before_running(&report);
            report = Report::new(options);
            if let Err(stop) = compiled.run() {
                report.messages.push(describer.failure(
                    Severity::Stop,
                    "R0001",
                    stop.message,
                    stop.site,
                    path,
                ));
            }
        }
        Err(error) => report.messages.push(describer.failure(
            Severity::Error,
            "E0701",
            error.message,
            error.site,
            path,
        )),
    }
    report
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
