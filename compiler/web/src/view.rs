//! One file at one moment, and the names by which the page knows files: `project/PATH`, `library/PATH`
//! and `lesson/LESSON/FILE`.

use std::path::{Path, PathBuf};

use resolvent_driver::{Snapshot, Verifier, Workspace};
use resolvent_ide::{self as ide, Db, Location, Span, UnitId};
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};
use crate::folder::Folder;
use crate::manual;
use crate::offsets::Offsets;

/// Under the served folder. Nothing is ever written there: a lesson's files are unsaved texts.
pub(crate) const LESSONS: &str = ".lessons";

pub(crate) enum Source {
    Project(PathBuf),
    /// Relative to the library's root.
    Library(PathBuf),
    Lesson {
        lesson: String,
        path: PathBuf,
        text: &'static str,
    },
}

impl Source {
    pub fn named(name: &str, folder: &Folder) -> Outcome<Source> {
        let in_lesson = |rest: &str| {
            let (lesson, file) = rest.split_once('/')?;
            let (_, text) = manual::lesson_files(lesson).find(|found| found.0 == file)?;
            let path = folder.root.join(LESSONS).join(lesson).join(file);
            Some(Source::Lesson { lesson: lesson.to_owned(), path, text })
        };
        match name.split_once('/') {
            Some(("project", rest)) => folder.admit(rest).map(Source::Project),
            Some(("library", rest)) => Ok(Source::Library(rest.into())),
            Some(("lesson", rest)) => in_lesson(rest).ok_or_else(|| Fault::missing(name)),
            _ => Err(Fault::missing(name)),
        }
    }

    /// Nothing, for a file of the library.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::Project(path) | Source::Lesson { path, .. } => Some(path),
            Source::Library(_) => None,
        }
    }

    pub fn root(&self, served: &Path) -> PathBuf {
        match self {
            Source::Project(path) => Workspace::root_within(served, path),
            Source::Library(_) => served.to_owned(),
            Source::Lesson { lesson, .. } => served.join(LESSONS).join(lesson),
        }
    }

    pub fn unit(&self, db: &dyn Db) -> Outcome<UnitId> {
        match self {
            Source::Project(path) | Source::Lesson { path, .. } => Ok(ide::unit_at(db, path)),
            Source::Library(path) => {
                let found = ide::units(db).into_iter().find(|&unit| ide::path_of(db, unit) == path);
                let found = found.filter(|&unit| ide::is_in_library(db, unit));
                found.ok_or_else(|| Fault::missing(&path.to_string_lossy()))
            }
        }
    }
}

/// `path` is as the compiler has it.
pub(crate) fn name_of(served: &Path, path: &Path) -> String {
    match (path.strip_prefix(served.join(LESSONS)), path.strip_prefix(served)) {
        (Ok(rest), _) => format!("lesson/{}", rest.display()),
        (_, Ok(rest)) => format!("project/{}", rest.display()),
        _ => format!("library/{}", path.display()),
    }
}

pub(crate) struct View {
    pub verifier: Verifier,
    pub unit: UnitId,
    served: PathBuf,
    offsets: Offsets,
}

impl View {
    pub fn new(snapshot: &Snapshot, source: &Source, served: &Path) -> Outcome<View> {
        let verifier = snapshot.verifier().map_err(Fault::impossible)?;
        let unit = source.unit(verifier.db())?;
        let offsets = Offsets::new(ide::text_of(verifier.db(), unit));
        Ok(View { verifier, unit, served: served.to_owned(), offsets })
    }

    pub fn db(&self) -> &dyn Db {
        self.verifier.db()
    }

    pub fn name(&self, unit: UnitId) -> String {
        name_of(&self.served, ide::path_of(self.db(), unit))
    }

    pub fn span(&self, span: Span) -> [u32; 2] {
        self.offsets.on_page(span)
    }

    pub fn offset(&self, on_page: u32) -> u32 {
        self.offsets.in_source(ide::text_of(self.db(), self.unit), on_page)
    }

    pub fn location(&self, at: Location) -> Value {
        let span = match at.unit == self.unit {
            true => self.span(at.span),
            false => Offsets::new(ide::text_of(self.db(), at.unit)).on_page(at.span),
        };
        json!({ "file": self.name(at.unit), "span": span })
    }
}
