//! Keeping a program to one folder, and to a share of memory and disk. Every file that it opens is
//! opened here.

use std::fs::File;
use std::io::{Error, ErrorKind, Result, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const MOST_NEW_FILES: usize = 1000;
const MOST_WRITTEN_BYTES: usize = 64 << 20;

struct Confinement {
    folder: PathBuf,
    memory: usize,
}

static CONFINEMENT: OnceLock<Confinement> = OnceLock::new();
static NEW_FILES: AtomicUsize = AtomicUsize::new(0);
static WRITTEN_BYTES: AtomicUsize = AtomicUsize::new(0);

/// It holds for the rest of the process. `folder` is canonical, and `memory` is in bytes.
pub fn confine(folder: PathBuf, memory: usize) {
    CONFINEMENT.get_or_init(|| Confinement { folder, memory });
}

pub fn memory() -> Option<usize> {
    CONFINEMENT.get().map(|confinement| confinement.memory)
}

pub fn open_to_read(path: &str) -> Result<File> {
    File::open(admit(path)?)
}

/// Makes the file if there is none, and empties it unless this `appends`.
pub fn open_to_write(path: &str, appends: bool) -> Result<Box<dyn Write + Send>> {
    let path = admit(path)?;
    let open =
        || File::options().create(true).write(true).append(appends).truncate(!appends).open(&path);
    if CONFINEMENT.get().is_none() {
        return Ok(Box::new(open()?));
    }
    if !path.exists() && NEW_FILES.fetch_add(1, Ordering::Relaxed) >= MOST_NEW_FILES {
        return Err(Error::other(format!("the limit is {MOST_NEW_FILES} new files")));
    }
    Ok(Box::new(Metered(open()?)))
}

struct Metered(File);

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if WRITTEN_BYTES.load(Ordering::Relaxed) + bytes.len() > MOST_WRITTEN_BYTES {
            let megabytes = MOST_WRITTEN_BYTES >> 20;
            return Err(Error::other(format!("the limit is {megabytes} MB in all files")));
        }
        let length = self.0.write(bytes)?;
        WRITTEN_BYTES.fetch_add(length, Ordering::Relaxed);
        Ok(length)
    }

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}

/// Gives the path to open. Hidden files are refused, since tools such as Git run what is in them.
fn admit(path: &str) -> Result<PathBuf> {
    let Some(Confinement { folder, .. }) = CONFINEMENT.get() else { return Ok(path.into()) };
    let is_open = |real: &PathBuf| {
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        real.strip_prefix(folder).is_ok_and(|within| !within.iter().any(is_hidden))
    };
    let cause = "it is hidden, or not in a folder of the project";
    real_path(Path::new(path))
        .filter(is_open)
        .ok_or_else(|| Error::new(ErrorKind::PermissionDenied, cause))
}

/// With no link left in it. The file need not exist, but its folder must.
fn real_path(path: &Path) -> Option<PathBuf> {
    match path.symlink_metadata() {
        Ok(_) => path.canonicalize().ok(),
        Err(_) => {
            Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?))
        }
    }
}
