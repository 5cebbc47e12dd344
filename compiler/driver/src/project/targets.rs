//! The files that a path stands for, or why it stands for none.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use resolvent_sema::{self as sema, Db, Sources, is_copy_of_built_in, is_ruby};
use rustc_hash::FxHashSet;

use super::{Project, displayed};
use crate::report::{Message, Place, Report};

/// What is wrong with a canonical path at which no source was found.
pub(crate) fn why_none(db: &dyn Db, path: &Path) -> &'static str {
    match () {
        _ if path.is_dir() => {
            "this folder holds no RESOLVE source, in files ending in .co, .en, .rb, .fa or .mt"
        }
        _ if is_copy_of_built_in(db, path) => {
            "this is a copy of a built-in unit, which is never read; the compiler's own is used"
        }
        _ if Sources::is_source(path) => {
            "this is Ruby, not RESOLVE, whose realizations start with `Realization`"
        }
        _ if path.exists() => {
            "this is not RESOLVE source, whose files end in .co, .en, .rb, .fa or .mt"
        }
        _ => "this path is gone",
    }
}

impl Project {
    /// It gives nothing if any of the canonical `paths` is a wrong call.
    pub(super) fn files_at(&self, paths: &[PathBuf], report: &mut Report) -> Option<Vec<PathBuf>> {
        let db = &self.db;
        let (mut files, mut copies, mut is_right) = (IndexSet::new(), IndexSet::new(), true);
        let mut listed = FxHashSet::default();
        for path in paths {
            let is_folder = path.is_dir();
            let nearby = match (is_folder, path.parent()) {
                (true, _) if path == db.sources().root() => db.sources().paths(db).to_vec(),
                (false, Some(folder)) if !listed.insert(folder) => Vec::new(),
                (false, Some(folder)) => Sources::list(folder, 1),
                _ => Sources::list(path, usize::MAX),
            };
            let (passed_over, mut sources): (Vec<_>, Vec<_>) =
                nearby.into_iter().partition(|path| is_copy_of_built_in(db, path));
            if !is_folder {
                let is_read = Sources::is_source(path) && !is_copy_of_built_in(db, path);
                sources = Vec::from_iter(is_read.then(|| path.clone()));
            }
            let mut are_ruby = self.map_briefly(&sources, |db, path| is_ruby(db, path)).into_iter();
            sources.retain(|_| are_ruby.next() == Some(false));
            if sources.is_empty() {
                report.messages.push(Message::wrong_call(&displayed(path), why_none(db, path)));
                is_right = false;
            } else {
                files.extend(sources);
                copies.extend(passed_over);
            }
        }
        report.messages.extend(copies.first().map(|first| note_on_copies(first, copies.len() - 1)));
        // Two copies of one of the library's files may be one unit.
        let mut seen = FxHashSet::default();
        files.retain(|path| {
            !db.sources().file(db, path).is_library(db) || seen.insert(sema::open(db, path))
        });
        is_right.then(|| files.into_iter().collect())
    }
}

fn note_on_copies(first: &Path, others: usize) -> Message {
    let text = match others {
        0 => "this is a copy of a built-in unit, and is not read".to_owned(),
        _ => format!("this and {others} more are copies of built-in units, and are not read"),
    };
    Message::note("N0001", Place::whole(&displayed(first)), text)
}
