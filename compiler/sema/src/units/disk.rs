//! Finding source files on the disk, and reading their text.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::sources::Sources;

/// Folders that hold the output of other tools, and are not searched for units.
const PASSED_OVER: [&str; 2] = ["target", "node_modules"];

impl Sources {
    pub fn is_source(path: &Path) -> bool {
        unit_stem(path).is_some()
    }

    /// Whether a search of `folder` for units comes to `path`.
    pub fn is_searched(folder: &Path, path: &Path) -> bool {
        path.strip_prefix(folder).is_ok_and(|within| !within.iter().any(is_passed_over))
    }

    /// The files down to `depth` under `folder` that are named as sources are, in order of path.
    pub fn list(folder: &Path, depth: usize) -> Vec<PathBuf> {
        Sources::walk(folder, depth).filter(|path| Sources::is_source(path)).collect()
    }

    /// Like [`Sources::list`], with files of any name.
    pub fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> {
        let files = Sources::entries(folder, depth).filter(|entry| !entry.file_type().is_dir());
        files.map(walkdir::DirEntry::into_path)
    }

    /// Like [`Sources::walk`], with the folders too.
    pub fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::DirEntry> {
        walkdir::WalkDir::new(folder)
            .max_depth(depth)
            .sort_by(|first, second| first.path().as_os_str().cmp(second.path().as_os_str()))
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_passed_over(entry.file_name()))
            .flatten()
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
        let mut bytes = Vec::with_capacity(size as usize);
        std::fs::File::open(path)
            .and_then(|mut file| file.read_to_end(&mut bytes))
            .map_err(|error| error.to_string())?;
        let not_text = |good: &[u8]| {
            let line = good.split(|&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file in that encoding")
        };
        let text = String::from_utf8(bytes)
            .map_err(|fault| not_text(&fault.as_bytes()[..fault.utf8_error().valid_up_to()]))?;
        // Without a byte-order mark, UTF-16 shows only by these.
        match text.find('\0') {
            Some(nul) => Err(not_text(&text.as_bytes()[..nul])),
            None => Ok(text),
        }
    }
}

fn is_passed_over(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || PASSED_OVER.iter().any(|folder| name == *folder)
}

/// The name of a source file without its ending; `None` for any other file.
pub(super) fn unit_stem(path: &Path) -> Option<&str> {
    let is_source = ["mt", "co", "en", "rb", "fa"].iter().any(|ending| has_ending(path, ending));
    is_source.then(|| path.file_stem()?.to_str())?
}

/// In either case, or a file from a system that ignores case would be passed over in silence.
pub(super) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}
