//! A project that stays in memory while its files change, for an editor or for `watch`.

mod editing;
mod reasoning;
mod watcher;

use std::path::{Path, PathBuf};

use resolvent_sema::{Db as _, Sources};

pub use editing::{Examination, Finding, ItemReport, Verifier};
pub use reasoning::Reasoning;
pub use watcher::FileWatcher;

use crate::project::{Database, Db, Options, Project, Purpose, roots};
use crate::proving;
use crate::report::Report;

/// A database keeps results for each name that was ever typed, so it is replaced after this many
/// changes. The proof cache makes that quick.
const CHANGES_PER_DATABASE: usize = 500;

/// All paths that it is given are canonical.
pub struct Workspace {
    pub(crate) db: Database,
    options: Options,
    changes: usize,
}

/// A workspace at one moment, for any thread. A change to the workspace waits until each snapshot is
/// dropped, and makes the work on it unwind with [`salsa::Cancelled`].
#[derive(Clone)]
pub struct Snapshot {
    db: Database,
    options: Options,
}

impl Workspace {
    /// The folder of the project that a file or folder lies in.
    pub fn root_of(path: &Path) -> PathBuf {
        roots::root_of(path)
    }

    /// The same, for a file that is reached by way of the project at `outer`.
    pub fn root_within(outer: &Path, path: &Path) -> PathBuf {
        roots::manifest_above(path).filter(|root| root.starts_with(outer)).unwrap_or(outer).into()
    }

    /// Reads nothing yet.
    pub fn open(root: &Path, options: &Options) -> Workspace {
        Workspace {
            db: Database::new(root.to_owned(), options),
            options: options.clone(),
            changes: 0,
        }
    }

    pub fn root(&self) -> &Path {
        self.db.sources().root()
    }

    /// Whether a file lies under the root, or a source there is a link to it.
    pub fn covers(&self, path: &Path) -> bool {
        path.starts_with(self.root()) || self.db.sources().link_at(&self.db, path).is_some()
    }

    /// Lets `text` stand in for a file, which need not exist; `None` goes back to the disk.
    pub fn set_text(&mut self, path: &Path, text: Option<String>) {
        Sources::set_unsaved(&mut self.db, path, text);
        self.conclude(true);
    }

    /// Takes in what has happened on the disk at or under `paths`, and tells whether that is news.
    pub fn refresh(&mut self, paths: &[PathBuf]) -> bool {
        let has_changed = Sources::refresh(&mut self.db, paths);
        self.conclude(has_changed);
        has_changed
    }

    fn conclude(&mut self, has_changed: bool) {
        self.db.proofs().start_round();
        self.changes += usize::from(has_changed);
        if self.changes == CHANGES_PER_DATABASE {
            let unsaved = self.db.sources().unsaved();
            *self = Workspace::open(self.root(), &self.options);
            for (path, text) in unsaved {
                Sources::set_unsaved(&mut self.db, &path, Some(text));
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { db: self.db.clone(), options: self.options.clone() }
    }
}

impl Snapshot {
    pub fn db(&self) -> &dyn resolvent_sema::Db {
        &self.db
    }

    pub fn check(&self, paths: &[PathBuf]) -> Report {
        let mut report = Report::new(&self.options);
        if let Some(project) = self.project(paths, &mut report) {
            project.check(Purpose::Proving, &mut report);
        }
        report
    }

    pub fn verify(&self, paths: &[PathBuf]) -> Report {
        let mut report = Report::new(&self.options);
        self.verify_into(paths, &mut report);
        report
    }

    pub(crate) fn verify_into(&self, paths: &[PathBuf], report: &mut Report) {
        if let Some(project) = self.project(paths, report)
            && let Some(checked) = project.check(Purpose::Proving, report)
        {
            proving::prove_all(&project, &checked, report);
        }
    }

    /// Gives nothing for a wrong call, and then the report says why.
    pub(crate) fn project(&self, paths: &[PathBuf], report: &mut Report) -> Option<Project> {
        Project::open(self.db.clone(), paths, &self.options, report)
    }
}

#[cfg(test)]
mod tests;
