//! The two versions of a program: folders, or revisions that git writes out into temporary ones.

use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use resolvent_sema::Sources;
use tempfile::TempDir;

use crate::project::MANIFEST;

pub(super) struct Tree {
    /// The folder or file to look for programs in.
    pub path: PathBuf,
    /// For a revision: where the repository has been written out, and what to call that.
    pub alias: Option<(PathBuf, String)>,
    _scratch: Option<TempDir>,
}

impl Tree {
    /// A path that exists is taken as one. A revision means the present folder as it was then.
    pub fn open(version: &Path) -> Result<Tree, String> {
        if version.exists() {
            return Ok(Tree { path: version.to_owned(), alias: None, _scratch: None });
        }
        let revision = version.to_string_lossy();
        let tree = git(
            &[
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                &format!("{revision}^{{tree}}"),
            ],
            None,
        );
        let tree =
            tree.map_err(|cause| format!("this is neither a path nor a git revision{cause}"))?;
        write_out(String::from_utf8_lossy(&tree).trim(), &revision)
            .map_err(|cause| format!("this revision cannot be read{cause}"))
    }
}

/// Only commands that read are used, so the work tree, the index and the hooks are left alone.
fn write_out(tree: &str, revision: &str) -> Result<Tree, String> {
    let listing = git(&["ls-tree", "-r", "-z", "--full-tree", tree], None)?;
    let listing = String::from_utf8_lossy(&listing);
    let files: Vec<_> = listing.split('\0').filter_map(wanted_file).collect();
    let mut names = tempfile::tempfile().map_err(cause)?;
    files
        .iter()
        .try_for_each(|(object, _)| writeln!(names, "{object}"))
        .and_then(|()| names.rewind())
        .map_err(cause)?;
    let contents = git(&["cat-file", "--batch=%(objectsize)"], Some(names.into()))?;

    let scratch = TempDir::new().map_err(cause)?;
    let (root, mut rest) = (scratch.path().canonicalize().map_err(cause)?, &contents[..]);
    for (_, path) in files {
        let text = next_object(&mut rest)
            .ok_or_else(|| format!(": git does not give `{}`", path.display()))?;
        let path = root.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(&root))
            .and_then(|()| std::fs::write(&path, text))
            .map_err(cause)?;
    }
    let prefix = git(&["rev-parse", "--show-prefix"], None)?;
    let path = root.join(String::from_utf8_lossy(&prefix).trim_end_matches('\n'));
    if !path.is_dir() {
        return Err(": it has no RESOLVE source in this folder".into());
    }
    Ok(Tree { path, alias: Some((root, format!("{revision}:"))), _scratch: Some(scratch) })
}

/// The object and the path in an entry of `ls-tree`, if it is a plain file of a project.
fn wanted_file(entry: &str) -> Option<(&str, &Path)> {
    let (description, path) = entry.split_once('\t')?;
    let (path, object) = (Path::new(path), description.rsplit(' ').next()?);
    let is_wanted = description.starts_with("100")
        && path.components().all(|part| matches!(part, Component::Normal(_)))
        && (Sources::is_source(path) || path.ends_with(MANIFEST));
    is_wanted.then_some((object, path))
}

/// Each is its size on a line, its bytes, and a line feed.
fn next_object<'b>(rest: &mut &'b [u8]) -> Option<&'b [u8]> {
    let line = rest.split_off(..=rest.iter().position(|&byte| byte == b'\n')?)?;
    let size: usize = str::from_utf8(line).ok()?.trim().parse().ok()?;
    Some(&rest.split_off(..=size)?[..size])
}

/// An error is the end of a sentence.
fn git(arguments: &[&str], input: Option<Stdio>) -> Result<Vec<u8>, String> {
    let output =
        Command::new("git").args(arguments).stdin(input.unwrap_or_else(Stdio::null)).output();
    let output = output.map_err(|error| format!(": git cannot be run: {error}"))?;
    match String::from_utf8_lossy(&output.stderr).lines().next() {
        _ if output.status.success() => Ok(output.stdout),
        Some(complaint) => Err(cause(complaint.trim_start_matches("fatal: "))),
        None => Err(String::new()),
    }
}

fn cause(error: impl std::fmt::Display) -> String {
    format!(": {error}")
}
