//! From a file to a program that may be compiled, and on to the processes that run it.

pub(crate) mod child;
mod code;
pub(crate) mod confined;

use std::path::{Path, PathBuf};

use resolvent_codegen::{Image, Stop};
use resolvent_core::{ItemId, ItemKind, ProcedureRole, Site, UnitId, UnitKind};
use resolvent_sema::{Checked, Semantics};

use crate::describe::Describer;
use crate::project::{Options, Project, Purpose, displayed};
use crate::proving;
use crate::report::{Condition, Message, Report, Severity, Status};
use crate::workspace::Snapshot;

pub(crate) struct Runnable<'a> {
    pub path: &'a Path,
    pub project: Project,
    pub checked: Checked,
    pub main: ItemId,
    pub options: resolvent_codegen::Options,
}

impl<'a> Runnable<'a> {
    /// Verifies the facility in `path` with all the project's code that it runs on. It gives nothing
    /// if anything is left unproved, and then the report says why.
    pub fn prepare(path: &'a Path, options: &Options, report: &mut Report) -> Option<Self> {
        Runnable::open(path, options, report)?.proved(report)
    }

    pub fn proved(mut self, report: &mut Report) -> Option<Self> {
        proving::prove_all(&self.project, &self.checked, report);
        self.options.safety_checks = report.summary().assumed > 0
            || report.conditions.iter().any(Condition::lacks_certificate);
        (report.status() == Status::Success).then_some(self)
    }

    /// Only checks that it is a well-formed program.
    pub fn open(path: &'a Path, options: &Options, report: &mut Report) -> Option<Self> {
        Runnable::within(
            Project::open_all(&[path.to_owned()], options, report).pop()?,
            path,
            report,
        )
    }

    pub fn within(project: Project, path: &'a Path, report: &mut Report) -> Option<Self> {
        let checked = project.check(Purpose::Running, report)?;
        let targets = project.targets();
        let Some(main) = main_of(&project, targets[0]).filter(|_| !path.is_dir()) else {
            let program = targets.iter().position(|&unit| main_of(&project, unit).is_some());
            report.messages.push(match program.map(|at| displayed(&project.paths[at])) {
                Some(file) => Message::wrong_call(path, "a program is a file, and this is a folder")
                    .hint(format!("name the file, such as `{}`", file.display())),
                None => Message::wrong_call(path, "there is no `Main` to run here").hint(
                    "a program is one file that holds a facility with `Operation Main();`, or a `program`",
                ),
            });
            return None;
        };
        let unbounded_integers = project.strategy.generator.unbounded_integers;
        let threads = project.options.jobs;
        let options =
            resolvent_codegen::Options { unbounded_integers, threads, ..Default::default() };
        Some(Runnable { path, project, checked, main, options })
    }

    pub fn refusal(&self, error: resolvent_codegen::Error) -> Message {
        let place = Describer::new(&self.project).site_or(error.site, self.path);
        Message::error("E0701", place, error.message)
    }
}

/// Why the program in the file at `path` was stopped.
pub(crate) fn stopped(project: &Project, path: &Path, Stop { message, site }: Stop) -> Message {
    Message::new(Severity::Stop, "R0001", Describer::new(project).site_or(site, path), message)
}

/// Verifies a workspace's program, and compiles only what has changed since the last time.
pub(crate) fn compile(
    snapshot: &Snapshot,
    paths: &[PathBuf],
    report: &mut Report,
) -> Option<(Image, Vec<Site>)> {
    let path = displayed(&paths[0]);
    let runnable =
        Runnable::within(snapshot.project(paths, report)?, &path, report)?.proved(report)?;
    let image = code::image(&runnable.project.db, runnable.main, runnable.options);
    image.map_err(|error| report.messages.push(runnable.refusal(error))).ok()
}

fn main_of(project: &Project, unit: UnitId) -> Option<ItemId> {
    let semantics = Semantics(&project.db);
    let program = semantics.program();
    let unit = program.unit(unit);
    let is_main = |&item: &_| match program.procedure(item).role {
        ProcedureRole::Operation(operation) => program.is_main(operation.item),
        _ => false,
    };
    unit.items_of(ItemKind::Procedure).find(is_main).filter(|_| unit.kind == UnitKind::Facility)
}
