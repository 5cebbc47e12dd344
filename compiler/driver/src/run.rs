//! From a proved program to a running one.

use std::path::Path;

use resolvent_core::{ItemKind, ProcedureRole, UnitKind};
use resolvent_sema::Semantics;

use crate::describe::Describer;
use crate::project::{Integers, Options, Project};
use crate::report::{Message, Report, Severity, Status};
use crate::{check_project, verdicts};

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
        &resolvent_codegen::Options {
            safety_checks: report.summary().assumed > 0,
            ..Default::default()
        },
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
