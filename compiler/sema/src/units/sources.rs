//! The inputs of all queries. Each is read from the disk when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, RwLock};

use indexmap::IndexMap;
use resolvent_core::UnitId;
use resolvent_syntax::Dialect;
use resolvent_syntax::ast::Tree;
use rustc_hash::{FxBuildHasher, FxHashMap};
use salsa::{Durability, Setter};

use super::disk::has_ending;
use super::library;
use super::lookups::Lookups;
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
    /// A folder that no link is followed out of.
    boundary: Option<PathBuf>,
    listing: OnceLock<Listing>,
    library: Vec<OnceLock<File>>,
    files: Mutex<FxHashMap<PathBuf, File>>,
    /// Texts that stand in for those on the disk.
    unsaved: Mutex<FxHashMap<PathBuf, String>>,
    pub(super) lookups: Lookups,
    units: RwLock<IndexMap<UnitKey, UnitSource, FxBuildHasher>>,
}

const NO_PANIC: &str = "no holder of this lock panics";

impl Sources {
    /// `root` is the canonical path of the project's folder.
    pub fn new(root: PathBuf) -> Sources {
        Sources {
            root,
            boundary: None,
            listing: OnceLock::new(),
            library: library::FILES.iter().map(|_| OnceLock::new()).collect(),
            files: Mutex::default(),
            unsaved: Mutex::default(),
            lookups: Lookups::default(),
            units: RwLock::default(),
        }
    }

    /// `boundary` is canonical.
    pub fn within(self, boundary: Option<PathBuf>) -> Sources {
        Sources { boundary, ..self }
    }

    /// Like [`Sources::read`], but only within the boundary.
    pub fn read_within(&self, path: &Path) -> Result<String, String> {
        let Some(boundary) = &self.boundary else { return Sources::read(path) };
        match path.canonicalize() {
            Ok(real) if real.starts_with(boundary) => Sources::read(&real),
            Ok(_) => Err("it is a link that leads out of the project".to_owned()),
            Err(error) => Err(error.to_string()),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The source files under the project's root, in order of path.
    pub fn paths<'db>(&self, db: &'db dyn Db) -> &'db [PathBuf] {
        self.listing.get_or_init(|| Listing::new(db, self.list_project())).paths(db)
    }

    fn list_project(&self) -> Vec<PathBuf> {
        let mut paths = Sources::list(&self.root, usize::MAX);
        let unsaved = self.unsaved.lock().expect(NO_PANIC);
        if !unsaved.is_empty() {
            paths.extend(unsaved.keys().filter(|path| self.would_list(path)).cloned());
            paths.sort();
            paths.dedup();
        }
        paths
    }

    fn would_list(&self, path: &Path) -> bool {
        Sources::is_source(path) && Sources::is_searched(&self.root, path)
    }

    /// The file at a canonical path; one that is identical to a file of the library is that file.
    pub fn file(&self, db: &dyn Db, path: &Path) -> File {
        or_library_file(db, self.own_file(db, path))
    }

    /// The file at a canonical path, even if the library has its like.
    pub fn own_file(&self, db: &dyn Db, path: &Path) -> File {
        if let Some(&file) = self.files.lock().expect(NO_PANIC).get(path) {
            return file;
        }
        let text = self.current_text(path);
        let mut files = self.files.lock().expect(NO_PANIC);
        *files.entry(path.to_owned()).or_insert_with(|| File::new(db, path.to_owned(), text, false))
    }

    fn current_text(&self, path: &Path) -> Result<String, String> {
        let unsaved = self.unsaved.lock().expect(NO_PANIC);
        let of_target = || unsaved.get(&path.canonicalize().ok()?);
        let text =
            (!unsaved.is_empty()).then(|| unsaved.get(path).or_else(of_target).cloned()).flatten();
        drop(unsaved);
        let text = text.map_or_else(|| self.read_within(path), Ok)?;
        Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
    }

    /// A source of the project that is a link, and is `path` or leads to it.
    pub fn link_at(&self, db: &dyn Db, path: &Path) -> Option<PathBuf> {
        self.links(db).into_iter().find(|link| link.0 == path || link.1 == path).map(|link| link.0)
    }

    fn links(&self, db: &dyn Db) -> Vec<(PathBuf, PathBuf)> {
        if self.listing.get().is_some() { links(db).clone() } else { Vec::new() }
    }

    pub fn unsaved(&self) -> FxHashMap<PathBuf, String> {
        self.unsaved.lock().expect(NO_PANIC).clone()
    }

    /// Lets `text` stand in for the file at a canonical path, or with `None`, goes back to the
    /// disk. It waits for the database's other handles to be dropped, as [`Sources::refresh`] does.
    pub fn set_unsaved(db: &mut dyn Db, path: &Path, text: Option<String>) {
        db.trigger_cancellation();
        let mut unsaved = db.sources().unsaved.lock().expect(NO_PANIC);
        match text {
            Some(text) => _ = unsaved.insert(path.to_owned(), text),
            None => _ = unsaved.remove(path),
        }
        drop(unsaved);
        let links = db.sources().links(db).into_iter().filter(|link| link.1 == path);
        let paths = Vec::from_iter(links.map(|link| link.0).chain([path.to_owned()]));
        Sources::refresh(db, &paths);
    }

    /// Reads again whatever has been read at or under these canonical paths. Tells if any of it
    /// changed.
    pub fn refresh(db: &mut dyn Db, paths: &[PathBuf]) -> bool {
        db.trigger_cancellation();
        let sources = db.sources();
        let (known, mut touched) = (sources.files.lock().expect(NO_PANIC), Vec::new());
        let listing = sources.listing.get().copied();
        let mut may_be_stale = false;
        for path in paths {
            let exists =
                || sources.unsaved.lock().expect(NO_PANIC).contains_key(path) || path.is_file();
            let is_listed = listing.is_some_and(|all| all.paths(db).binary_search(path).is_ok());
            if is_listed && exists() {
                touched.extend(known.get(path));
            } else {
                may_be_stale = true;
                touched.extend(known.values().filter(|file| file.path(db).starts_with(path)));
            }
        }
        drop(known);
        let texts =
            touched.into_iter().map(|file: File| (file, sources.current_text(file.path(db))));
        let edits: Vec<_> = texts.filter(|(file, text)| file.text(db) != text).collect();
        let relisted = listing
            .filter(|_| may_be_stale)
            .map(|listing| (listing, sources.list_project()))
            .filter(|(listing, paths)| listing.paths(db) != paths);

        let has_changed = !edits.is_empty() || relisted.is_some();
        for (file, text) in edits {
            _ = file.set_text(db).to(text);
        }
        if let Some((listing, paths)) = relisted {
            _ = listing.set_paths(db).to(paths);
        }
        has_changed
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
        let mut units = self.units.write().expect(NO_PANIC);
        let entry = units.entry(key);
        let id = UnitId(entry.index() as u32);
        entry.or_insert_with(|| {
            UnitSource::builder(id, key.0, key.1, key.2).durability(Durability::HIGH).new(db)
        });
        id
    }
}

pub fn unit_source(db: &dyn Db, unit: UnitId) -> UnitSource {
    db.sources().units.read().expect(NO_PANIC)[unit.0 as usize]
}

pub(crate) fn file_of(db: &dyn Db, unit: UnitId) -> File {
    unit_source(db, unit).file(db)
}

pub fn tree(db: &dyn Db, unit: UnitId) -> &Tree {
    parse(db, file_of(db, unit))
}

#[salsa::tracked]
pub(crate) fn parse(db: &dyn Db, file: File) -> Tree {
    file.text(db).as_ref().map(|text| resolvent_syntax::parse(text)).unwrap_or_default()
}

#[salsa::tracked(returns(copy))]
fn or_library_file(db: &dyn Db, file: File) -> File {
    let name = file.path(db).file_name();
    let is_same = |known: &library::LibraryFile| {
        Some(known.name) == name
            && file.text(db).as_ref().is_ok_and(|text| known.text().lines().eq(text.lines()))
    };
    let index = library::FILES.iter().position(is_same);
    index.map_or(file, |index| db.sources().library_file(db, index))
}

/// Whether the file at a canonical path only shares its ending with realizations.
pub fn is_ruby(db: &dyn Db, path: &Path) -> bool {
    holds_ruby(db, db.sources().own_file(db, path))
}

#[salsa::tracked(returns(copy))]
pub(super) fn holds_ruby(db: &dyn Db, file: File) -> bool {
    has_ending(file.path(db), "rb")
        && file.text(db).as_ref().is_ok_and(|text| resolvent_syntax::is_ruby(text))
}

pub fn dialect_of(db: &dyn Db, unit: UnitId) -> Dialect {
    file_dialect(db, file_of(db, unit))
}

#[salsa::tracked(returns(copy))]
fn file_dialect(db: &dyn Db, file: File) -> Dialect {
    parse(db, file).dialect
}

/// Each source that is a link, with the file that it led to when the project was listed.
#[salsa::tracked]
fn links(db: &dyn Db) -> Vec<(PathBuf, PathBuf)> {
    let links = db.sources().paths(db).iter().filter(|path| path.is_symlink());
    links.filter_map(|path| Some((path.clone(), path.canonicalize().ok()?))).collect()
}
