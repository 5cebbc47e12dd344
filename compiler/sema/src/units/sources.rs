//! The inputs of all queries. Each is read from the disk when it is first needed.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, RwLock};

use indexmap::IndexMap;
use resolvent_core::UnitId;
use resolvent_syntax::ast::Tree;
use rustc_hash::{FxBuildHasher, FxHashMap};
use salsa::Durability;

use super::library;
use crate::Db;

#[salsa::input(debug)]
pub struct File {
    /// Canonical, or for the library, relative to the root of its repository.
    pub path: PathBuf,
    /// Or why it cannot be read.
    pub text: Result<String, String>,
    #[returns(copy)]
    pub is_library: bool,
}

/// The source files under the project's root, in order of path.
#[salsa::input]
pub(crate) struct Listing {
    pub paths: Vec<PathBuf>,
}

/// A file, and what it is an enhancement or realization of. One library file may serve both the
/// library's concept and a project's concept of the same name, as two units.
#[salsa::input(debug)]
pub struct UnitSource {
    #[returns(copy)]
    pub id: UnitId,
    #[returns(copy)]
    pub file: File,
    #[returns(copy)]
    pub concept: Option<UnitId>,
    #[returns(copy)]
    pub enhancement: Option<UnitId>,
}

pub(super) type UnitKey = (File, Option<UnitId>, Option<UnitId>);

pub struct Sources {
    root: PathBuf,
    listing: OnceLock<Listing>,
    library: Vec<OnceLock<File>>,
    files: Mutex<FxHashMap<PathBuf, File>>,
    units: RwLock<IndexMap<UnitKey, UnitSource, FxBuildHasher>>,
}

/// Folders that hold the output of other tools, and are not searched for units.
const PASSED_OVER: [&str; 2] = ["target", "node_modules"];

impl Sources {
    pub(crate) fn new(root: PathBuf) -> Sources {
        Sources {
            root,
            listing: OnceLock::new(),
            library: library::FILES.iter().map(|_| OnceLock::new()).collect(),
            files: Mutex::default(),
            units: RwLock::default(),
        }
    }

    /// The source files under the project's root, in order of path.
    pub fn paths<'db>(&self, db: &'db dyn Db) -> &'db [PathBuf] {
        self.listing
            .get_or_init(|| Listing::new(db, Sources::list(&self.root, usize::MAX)))
            .paths(db)
    }

    /// The source files down to `depth` under `folder`, in order of path.
    pub fn list(folder: &Path, depth: usize) -> Vec<PathBuf> {
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || PASSED_OVER.contains(&&*name))
        };
        let entries = walkdir::WalkDir::new(folder)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_searched);
        let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
        files.map(walkdir::DirEntry::into_path).filter(|path| Sources::is_source(path)).collect()
    }

    /// A file's text, with any byte-order mark, or why it cannot be read.
    pub fn read(path: &Path) -> Result<String, String> {
        let limit = resolvent_syntax::limits::FILE_BYTES as u64;
        // Opening a pipe or a device could wait for ever.
        let size = match std::fs::metadata(path) {
            Ok(found) if !found.is_file() => return Err("it is not a regular file".to_owned()),
            Ok(found) if found.len() > limit => {
                return Err(format!("it is larger than the limit of {} MB", limit >> 20));
            }
            Ok(found) => found.len(),
            Err(error) => return Err(error.to_string()),
        };
        let mut text = String::with_capacity(size as usize);
        std::fs::File::open(path)
            .and_then(|mut file| file.read_to_string(&mut text))
            .map_err(|error| error.to_string())?;
        Ok(text)
    }

    pub fn is_source(path: &Path) -> bool {
        unit_stem(path).is_some()
    }

    /// The file at a canonical path; one that is identical to a file of the library is that file.
    pub fn file(&self, db: &dyn Db, path: &Path) -> File {
        let mut files = self.files.lock().expect("no holder of this lock panics");
        *files.entry(path.to_owned()).or_insert_with(|| {
            let text = Sources::read(path)
                .map(|text| text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text));
            let is_same = |known: &library::LibraryFile| {
                known.path.file_name() == path.file_name()
                    && text.as_ref().is_ok_and(|text| known.text().lines().eq(text.lines()))
            };
            match library::FILES.iter().position(is_same) {
                Some(index) => self.library_file(db, index),
                None => File::new(db, path.to_owned(), text, false),
            }
        })
    }

    pub(super) fn library_file(&self, db: &dyn Db, index: usize) -> File {
        *self.library[index].get_or_init(|| {
            let known = &library::FILES[index];
            let text = known.text().to_owned();
            File::builder(Path::new(known.folder).join(known.path), Ok(text), true)
                .durability(Durability::HIGH)
                .new(db)
        })
    }

    pub(super) fn unit(&self, db: &dyn Db, key: UnitKey) -> UnitId {
        let mut units = self.units.write().expect("no holder of this lock panics");
        let entry = units.entry(key);
        let id = UnitId(entry.index() as u32);
        entry.or_insert_with(|| {
            UnitSource::builder(id, key.0, key.1, key.2).durability(Durability::HIGH).new(db)
        });
        id
    }
}

pub fn unit_source(db: &dyn Db, unit: UnitId) -> UnitSource {
    db.sources().units.read().expect("no holder of this lock panics")[unit.0 as usize]
}

/// The name of a source file without its ending; `None` for any other file.
pub(super) fn unit_stem(path: &Path) -> Option<&str> {
    matches!(path.extension()?.to_str()?, "mt" | "co" | "en" | "rb" | "fa")
        .then(|| path.file_stem()?.to_str())?
}

#[salsa::tracked]
pub(crate) fn parse(db: &dyn Db, file: File) -> Tree {
    file.text(db).as_ref().map(|text| resolvent_syntax::parse(text)).unwrap_or_default()
}
