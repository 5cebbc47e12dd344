//! Writing a file in one step, and never over what another program has written.
//!
//! A write could come between a comparison and a rename. So the new file and the old one change
//! places, and the old one is compared afterward, when no name leads to it.

use std::fs::{self, Permissions};
use std::io::{Error, ErrorKind, Result, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use rustix::fs::{CWD, RenameFlags, renameat_with};
use tempfile::NamedTempFile;

/// Tells whether the name was free. It makes any folders that are missing.
pub(crate) fn create(path: &Path, text: &str) -> Result<bool> {
    fs::create_dir_all(folder_of(path))?;
    match written_beside(path, text, 0o666)?.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failed) => Err(failed.error),
    }
}

/// Tells whether the file still held `old`. If not, it is left as it was. `path` is no link.
pub(crate) fn replace(path: &Path, old: &str, new: &str) -> Result<bool> {
    let (spare, original) = (written_beside(path, new, 0o600)?, path.metadata()?);
    // Few users may give a file away, but any member of its group may keep it in that.
    _ = fchown(&spare, None, Some(original.gid()));
    _ = fchown(&spare, Some(original.uid()), None);
    spare.as_file().set_permissions(original.permissions())?;

    let holds_old = |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == old.as_bytes());
    if !holds_old(path) {
        return Ok(false);
    }
    if exchange(&spare, path).is_err() {
        // Not every file system can do that, and then that last look is the best there is.
        spare.persist(path)?;
    } else if !holds_old(spare.path()) {
        return put_back(spare, path, new).map(|()| false);
    }
    Ok(true)
}

/// Undoes an exchange that took out another program's text, and left `ours` at `path`. If that has
/// been written over too, the later text stays.
fn put_back(mut spare: NamedTempFile, path: &Path, ours: &str) -> Result<()> {
    let mut left_there = Some(ours.as_bytes().to_vec());
    loop {
        let theirs = fs::read(&spare).ok();
        if let Err(error) = exchange(&spare, path) {
            spare.disable_cleanup(true);
            let kept = spare.path().display();
            return Err(Error::other(format!("{error}; another program's text is in {kept}")));
        }
        if fs::read(&spare).ok() == left_there {
            return Ok(());
        }
        left_there = theirs;
    }
}

fn exchange(spare: &NamedTempFile, path: &Path) -> Result<()> {
    Ok(renameat_with(CWD, spare.path(), CWD, path, RenameFlags::EXCHANGE)?)
}

/// A hidden file, which is removed when this is dropped.
fn written_beside(path: &Path, text: &str, mode: u32) -> Result<NamedTempFile> {
    let permissions = Permissions::from_mode(mode);
    let mut file =
        tempfile::Builder::new().permissions(permissions).tempfile_in(folder_of(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_comes_after_the_comparison_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("A.fa");
        fs::write(path, "theirs").unwrap();
        assert!(!create(path, "mine").unwrap());
        assert!(!replace(path, "what was compared", "mine").unwrap());
        assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
        assert!(replace(path, "theirs", "mine").unwrap());
        assert_eq!(fs::read_to_string(path).unwrap(), "mine");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn undoing_an_exchange_loses_no_write() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("A.fa");
        let undo = || put_back(written_beside(path, "theirs", 0o600).unwrap(), path, "mine");
        for (meanwhile, kept) in [("mine", "theirs"), ("their next", "their next")] {
            fs::write(path, meanwhile).unwrap();
            undo().unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), kept);
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
        fs::remove_file(path).unwrap();
        let refusal = undo().unwrap_err().to_string();
        assert_eq!(fs::read_to_string(refusal.split_once(" is in ").unwrap().1).unwrap(), "theirs");
    }
}
