//! The files of the project. Every path that the page names is admitted here.

use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use oxhttp::model::StatusCode;
use resolvent_ide::Sources;
use rustix::fs::{Access, access};

use crate::fault::{Fault, Outcome};
use crate::{lock, replacing};

pub(crate) struct Folder {
    /// Canonical.
    pub root: PathBuf,
    saving: Mutex<()>,
}

/// Tells one version of a file from another.
pub(crate) fn stamp(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex().to_string()
}

/// With no link left in it. Neither the file nor its folder need exist, but a link must lead somewhere.
fn real_path(path: &Path) -> Option<PathBuf> {
    let known = path.ancestors().find(|above| above.symlink_metadata().is_ok())?;
    let mut real = known.canonicalize().ok()?;
    real.extend(path.strip_prefix(known).ok()?);
    Some(real)
}

impl Folder {
    pub fn new(root: PathBuf) -> Folder {
        Folder { root, saving: Mutex::default() }
    }

    /// The path of a source file, which need not exist, as the compiler's listing has it.
    pub fn admit(&self, relative: &str) -> Outcome<PathBuf> {
        let is_plain =
            Path::new(relative).components().all(|it| matches!(it, Component::Normal(_)));
        let is_source =
            |path: &Path| Sources::is_source(path) && Sources::is_searched(&self.root, path);
        let path = self.root.join(relative);
        if is_plain && is_source(&path) && real_path(&path).is_some_and(|real| is_source(&real)) {
            return Ok(path);
        }
        Err(Fault::forbidden(format!(
            "`{relative}` is not a .co, .en, .rb, .fa or .mt file in a folder of the project"
        )))
    }

    /// Nothing, if there is no such file.
    pub fn read(&self, path: &Path) -> Outcome<Option<String>> {
        let name = path.file_name().unwrap_or_default().display();
        let unreadable = |cause| Fault::impossible(format!("`{name}` cannot be read: {cause}"));
        path.exists().then(|| Sources::read(path).map_err(unreadable)).transpose()
    }

    /// Writes `text` with the line endings and byte-order mark that the file has, if its stamp is
    /// still `base`. A new file has no stamp. Gives the new one.
    pub fn save(&self, path: &Path, text: &str, base: Option<&str>) -> Outcome<String> {
        let _turn = lock(&self.saving);
        if is_read_only(path) {
            return Err(Fault::impossible("the file is read-only"));
        }
        let conflict = || {
            let cause = base.map_or("the file exists already", |_| "the file has changed on disk");
            Fault(StatusCode::CONFLICT, cause.to_owned())
        };
        let old = self.read(path)?;
        if old.as_deref().map(stamp).as_deref() != base {
            return Err(conflict());
        }
        let new = in_form_of(old.as_deref().unwrap_or_default(), text);
        let written = match &old {
            Some(old) => path.canonicalize().and_then(|real| replacing::replace(&real, old, &new)),
            None => replacing::create(path, &new),
        };
        let unwritten = |error| Fault::impossible(format!("the file cannot be written: {error}"));
        written.map_err(unwritten)?.then(|| stamp(&new)).ok_or_else(conflict)
    }
}

/// Replacing a file would succeed even where writing to it is forbidden.
fn is_read_only(path: &Path) -> bool {
    let is_forbidden = || access(path, Access::WRITE_OK).is_err();
    path.metadata().is_ok_and(|found| found.permissions().readonly() || is_forbidden())
}

fn in_form_of(old: &str, text: &str) -> String {
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    format!("{mark}{}", text.replace('\n', ending))
}
