//! Which project each path belongs to.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use resolvent_sema::Sources;

use super::MANIFEST;
use crate::report::{Message, Report};

pub(crate) fn resolve_all(paths: &[PathBuf], report: &mut Report) -> Vec<PathBuf> {
    let resolved = paths.iter().filter_map(|path| {
        resolve(path).map_err(|fault| report.messages.push(Message::wrong_call(path, fault))).ok()
    });
    resolved.collect()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let is_folder = path.is_dir() || !path.exists() && !Sources::is_source(path);
    if is_folder { path } else { path.parent().unwrap_or(path) }
}

pub(crate) fn root_of(path: &Path) -> PathBuf {
    manifest_above(path).unwrap_or(folder_of(path)).to_owned()
}

/// The nearest folder with a manifest.
pub(crate) fn manifest_above(path: &Path) -> Option<&Path> {
    folder_of(path).ancestors().find(|above| above.join(MANIFEST).is_file())
}

/// Sorts canonical paths by their projects. A folder that holds other projects stands for its files,
/// so that each is read under the nearest manifest.
pub(crate) fn by_root(paths: &[PathBuf]) -> IndexMap<PathBuf, Vec<PathBuf>> {
    let mut projects: IndexMap<_, Vec<_>> = IndexMap::new();
    for path in paths {
        let root = root_of(path);
        let files: Vec<_> =
            if path.is_dir() { Sources::walk(path, usize::MAX).collect() } else { Vec::new() };
        let manifests = files.iter().filter(|file| file.ends_with(MANIFEST));
        let inner: Vec<_> =
            manifests.filter_map(|file| file.parent()).filter(|&found| found != path).collect();
        if inner.is_empty() {
            projects.entry(root).or_default().push(path.clone());
            continue;
        }
        let scratch = resolvent_sema::Database::new(root.clone());
        let is_unit = |file: &&PathBuf| {
            Sources::is_source(file)
                && !resolvent_sema::is_copy_of_built_in(&scratch, file)
                && !resolvent_sema::is_ruby(&scratch, file)
        };
        let units: Vec<_> = files.iter().filter(is_unit).collect();
        for &file in &units {
            let nearest = file.ancestors().find(|above| inner.contains(above));
            projects.entry(nearest.unwrap_or(&root).to_owned()).or_default().push(file.clone());
        }
        if units.is_empty() {
            projects.entry(root).or_default().push(path.clone());
        }
    }
    projects
}

pub(crate) fn resolve(path: &Path) -> Result<PathBuf, String> {
    path.canonicalize().map_err(|error| format!("this path cannot be opened: {error}"))
}
