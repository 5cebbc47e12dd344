//! From the paths that the user names to projects and their units.

mod checking;
mod database;
mod manifest;
mod options;
pub(crate) mod roots;
pub(crate) mod targets;
pub(crate) mod workers;

use std::path::{Path, PathBuf};

use resolvent_core::UnitId;
use resolvent_sema::{Checked, Db as _};

pub(crate) use checking::Purpose;
pub(crate) use database::{Database, Db};
pub(crate) use manifest::MANIFEST;
pub use options::{Integers, Options};

use crate::proving::{Strategy, Style};
use crate::report::Report;

/// The stack that a thread needs for the deepest source that the parser lets through.
pub const STACK_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub(crate) struct Project {
    pub db: Database,
    /// The files that were asked for.
    pub paths: Vec<PathBuf>,
    pub strategy: Strategy,
    /// Whether a loop or a recursion with no `decreasing` is an error.
    pub needs_metrics: bool,
    /// A temporary folder that it lies in, and what to call that in messages.
    pub alias: Option<(PathBuf, String)>,
    pub options: Options,
}

impl Project {
    /// The projects that `paths` lie in. If any path is a wrong call, there are none.
    pub fn open_all(paths: &[PathBuf], options: &Options, report: &mut Report) -> Vec<Project> {
        let canonical = roots::resolve_all(paths, report);
        let open = |(root, paths): (PathBuf, Vec<PathBuf>)| {
            Project::open(Database::new(root, options), &paths, options, report)
        };
        let projects = roots::by_root(&canonical).into_iter().filter_map(open).collect();
        if report.has_errors() { Vec::new() } else { projects }
    }

    /// `paths` are canonical. It gives nothing for a wrong call.
    pub fn open(
        db: Database,
        paths: &[PathBuf],
        options: &Options,
        report: &mut Report,
    ) -> Option<Project> {
        let manifest = manifest::read(db.sources());
        let manifest = manifest.map_err(|error| report.messages.push(*error)).ok()?;
        let integers = options.integers.unwrap_or(manifest.integers);
        let mut strategy =
            Strategy { style: options.style, cascade: options.cascade, ..Strategy::default() };
        strategy.prover.budget = options.budget.unwrap_or(strategy.prover.budget);
        if options.unroll.is_some() {
            // The goal style would make a condition for each path through the rounds.
            (strategy.unroll, strategy.style) = (options.unroll, Style::Tabular);
        }
        strategy.generator.unbounded_integers = integers == Integers::Unbounded;
        let (needs_metrics, options) = (options.unroll.is_none(), options.clone());
        let mut project =
            Project { db, paths: Vec::new(), strategy, needs_metrics, alias: None, options };
        project.paths = project.files_at(paths, report)?;
        Some(project)
    }

    /// Freeing a large database takes long, and the end of the process does it at once.
    pub fn close(self) {
        if self.options.is_last_job {
            std::mem::forget(self);
        }
    }

    /// A path as messages give it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        let aliased = self
            .alias
            .as_ref()
            .and_then(|(folder, name)| Some((name, path.strip_prefix(folder).ok()?)));
        aliased.map_or_else(
            || displayed(path),
            |(name, rest)| format!("{name}{}", rest.display()).into(),
        )
    }

    /// The units of the files that were asked for.
    pub fn targets(&self) -> Vec<UnitId> {
        self.map_briefly(&self.paths, |db, path| resolvent_sema::open(db, path))
    }
}

/// Lets `work` add to one report for each project that `paths` lie in.
pub(crate) fn for_each_project(
    paths: &[PathBuf],
    options: &Options,
    mut work: impl FnMut(&Project, &mut Report),
) -> Report {
    let mut report = Report::new(options);
    for project in Project::open_all(paths, options, &mut report) {
        work(&project, &mut report);
        project.close();
    }
    report
}

/// The same, for those that are well formed.
pub(crate) fn for_each_checked(
    paths: &[PathBuf],
    options: &Options,
    mut work: impl FnMut(&Project, &Checked, &mut Report),
) -> Report {
    for_each_project(paths, options, |project, report| {
        if let Some(checked) = project.check(Purpose::Proving, report) {
            work(project, &checked, report);
        }
    })
}

/// A path as the user would type it from where they are.
pub(crate) fn displayed(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(within) if within.as_os_str().is_empty() => ".".into(),
        within => within.unwrap_or(path).to_owned(),
    }
}
