//! Writing pages into a folder that may hold other people's files.
//!
//! A page ends with a seal, a hash of its name and text. Only a file whose seal is whole is ever
//! replaced or removed, so not even a page that someone has edited or copied is lost.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use resolvent_driver::Message;

/// No page is larger, so no larger file need be read.
const LARGEST_PAGE: u64 = 1 << 30;

/// Writes all the pages, and removes those of earlier runs that are not among them. If a file of
/// someone else's is in the way, it changes nothing.
pub fn write(folder: &Path, pages: Vec<(String, String)>) -> Result<Vec<PathBuf>, Box<Message>> {
    let failure = |path: &Path, error: io::Error| {
        Box::new(Message::wrong_call(path, format!("this cannot be written: {error}")))
    };
    let paths = Vec::from_iter(pages.iter().map(|(name, _)| folder.join(name)));
    if let Some(path) =
        paths.iter().find(|path| path.symlink_metadata().is_ok() && !is_sealed(path))
    {
        let message = "`doc` did not write this as it is now, and will not replace it";
        let hint = "move it away, or name another folder with `-o`";
        return Err(Message::wrong_call(path, message).hint(hint).into());
    }
    fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
    for (path, (name, text)) in paths.iter().zip(&pages) {
        let sealed = format!("{text}{}", seal(name, text));
        replace(folder, path, &sealed).map_err(|error| failure(path, error))?;
    }
    let current = rustc_hash::FxHashSet::from_iter(&paths);
    for entry in folder.read_dir().map_err(|error| failure(folder, error))?.flatten() {
        let path = entry.path();
        if !current.contains(&path) && is_sealed(&path) {
            fs::remove_file(&path).map_err(|error| failure(&path, error))?;
        }
    }
    Ok(paths)
}

/// In one step. A page can be made again, so this does not wait for the disk, which takes far longer.
fn replace(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    let for_all = fs::Permissions::from_mode(0o666);
    let mut page = tempfile::Builder::new().permissions(for_all).tempfile_in(folder)?;
    page.write_all(text.as_bytes())?;
    page.persist(path)?;
    Ok(())
}

fn seal(name: &str, text: &str) -> String {
    let hash = blake3::Hasher::new().update(name.as_bytes()).update(text.as_bytes()).finalize();
    format!("<!-- written by resolvent doc: {hash} -->\n")
}

fn is_sealed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let may_be_page = |found: fs::Metadata| found.is_file() && found.len() <= LARGEST_PAGE;
    name.ends_with(".html")
        && path.symlink_metadata().is_ok_and(may_be_page)
        && fs::read_to_string(path).is_ok_and(|page| {
            let parts = page.split_at_checked(page.len().saturating_sub(seal("", "").len()));
            parts.is_some_and(|(text, last)| last == seal(&name, text))
        })
}
