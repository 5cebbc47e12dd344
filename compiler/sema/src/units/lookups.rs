//! Every way in which one file learns of the project's others.
//!
//! Each is noted under the file that asked, answered or not. So all that can have shaped a unit
//! lies along the links from its file, and a later process can tell whether any of it has changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::disk::{has_ending, unit_stem};
use super::library;
use super::sources::File;
use crate::Db;

/// A question about the project's files. But for `Declarations`, what follows from the answer
/// depends only on the paths and headings of the files in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Lookup {
    /// The files of this stem in the asker's folder.
    Beside(String),
    /// Those in other folders.
    Elsewhere(String),
    /// The files that may not be named after their units.
    Misnamed,
    /// The file, in the asker's folder, for the proofs of the file of this stem.
    ProofsOf(String),
    /// All files that may hold proofs.
    Proofs,
    /// All files, for the names that they declare.
    Declarations,
}

/// What one file has asked.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub lookups: BTreeSet<Lookup>,
    /// The files whose units it has got hold of.
    pub reached: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub(super) struct Lookups(Mutex<FxHashMap<File, Asked>>);

impl Lookups {
    pub fn note(&self, from: File, lookup: Lookup) {
        self.of(from, |asked| _ = asked.lookups.insert(lookup));
    }

    pub fn note_unit(&self, db: &dyn Db, from: File, reached: File) {
        if !reached.is_library(db) {
            self.of(from, |asked| _ = asked.reached.insert(reached.path(db).clone()));
        }
    }

    fn of<T>(&self, file: File, work: impl FnOnce(&mut Asked) -> T) -> T {
        work(self.0.lock().expect("no holder of this lock panics").entry(file).or_default())
    }
}

/// All that has been asked for `file` since the database was made.
pub(crate) fn asked(db: &dyn Db, file: File) -> Asked {
    db.sources().lookups.of(file, |asked| asked.clone())
}

impl Lookup {
    pub(super) fn ask(self, db: &dyn Db, from: File) -> Vec<File> {
        let paths = self.answer(db, from.path(db));
        db.sources().lookups.note(from, self);
        paths.iter().map(|path| db.sources().file(db, path)).collect()
    }

    /// Whether the answer depends on the asker's folder.
    pub fn is_relative(&self) -> bool {
        matches!(self, Lookup::Beside(_) | Lookup::Elsewhere(_) | Lookup::ProofsOf(_))
    }

    pub fn answer(&self, db: &dyn Db, from: &Path) -> Vec<PathBuf> {
        let namesakes = |stem: &str, is_beside: bool| {
            let paths = files_by_stem(db).get(stem).into_iter().flatten();
            paths.filter(|path| (path.parent() == from.parent()) == is_beside).cloned().collect()
        };
        match self {
            Lookup::Beside(stem) => namesakes(stem, true),
            Lookup::Elsewhere(stem) => namesakes(stem, false),
            Lookup::Misnamed => misnamed_files(db).clone(),
            Lookup::ProofsOf(stem) => {
                let path = from.with_file_name(format!("{stem}_Proofs.mt"));
                Vec::from_iter(
                    may_hold_proofs(db, db.sources().own_file(db, &path)).then_some(path),
                )
            }
            Lookup::Proofs => proofs_files(db).clone(),
            Lookup::Declarations => db.sources().paths(db).to_vec(),
        }
    }
}

#[salsa::tracked]
fn files_by_stem(db: &dyn Db) -> FxHashMap<String, Vec<PathBuf>> {
    let mut files: FxHashMap<String, Vec<PathBuf>> = FxHashMap::default();
    for path in db.sources().paths(db) {
        files.entry(unit_stem(path).unwrap_or_default().to_owned()).or_default().push(path.clone());
    }
    files
}

pub(super) fn project_files(db: &dyn Db) -> impl Iterator<Item = File> {
    let paths = db.sources().paths(db).iter();
    let paths = paths.filter(|path| !unit_stem(path).is_some_and(library::is_built_in));
    let files = paths.map(|path| db.sources().file(db, path));
    files.filter(|&file| !file.is_library(db) && !super::sources::holds_ruby(db, file))
}

#[salsa::tracked]
fn misnamed_files(db: &dyn Db) -> Vec<PathBuf> {
    let files = project_files(db).filter(|&file| !is_named_after_its_unit(db, file));
    files.map(|file| file.path(db).clone()).collect()
}

#[salsa::tracked(returns(copy))]
fn is_named_after_its_unit(db: &dyn Db, file: File) -> bool {
    let stem = unit_stem(file.path(db)).unwrap_or_default();
    file.text(db).as_ref().is_ok_and(|text| resolvent_syntax::is_headed(text, stem))
}

#[salsa::tracked]
fn proofs_files(db: &dyn Db) -> Vec<PathBuf> {
    let paths = db.sources().paths(db).iter().filter(|path| has_ending(path, "mt"));
    paths.filter(|path| may_hold_proofs(db, db.sources().own_file(db, path))).cloned().collect()
}

/// Looking at the text spares parsing most files.
#[salsa::tracked(returns(copy))]
fn may_hold_proofs(db: &dyn Db, file: File) -> bool {
    file.text(db).as_ref().is_ok_and(|text| text.contains("Proofs") || text.contains("proofs"))
}
