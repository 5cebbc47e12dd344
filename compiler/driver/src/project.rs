//! From the paths that the user names to projects and their units.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use resolvent_core::UnitId;
use resolvent_sema::{Database, Db, Sources};
use serde::Deserialize;

use crate::report::{Message, Report, Severity};

/// The stack that a thread needs for the deepest source that the parser lets through.
pub const STACK_BYTES: usize = 256 << 20;

pub(crate) const MANIFEST: &str = "resolvent.toml";

pub(crate) const HOLDS_NO_SOURCE: &str =
    "this folder holds no RESOLVE source, in files ending in .co, .en, .rb, .fa or .mt";
pub(crate) const IS_NOT_SOURCE: &str =
    "this is not RESOLVE source, whose files end in .co, .en, .rb, .fa or .mt";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Overrides the project's manifest.
    pub integers: Option<Integers>,
    pub allow_assumptions: bool,
    /// How many items are proved at once; by default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The process ends after this job, so nothing needs to be freed.
    pub is_last_job: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Integers {
    #[default]
    Bounded,
    Unbounded,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default)]
    integers: Integers,
}

pub(crate) struct Project {
    pub db: Database,
    pub targets: Vec<UnitId>,
    pub integers: Integers,
    pub jobs: Option<NonZeroUsize>,
}

impl Project {
    /// The projects that `paths` lie in. If any path is a wrong call, there are none.
    pub fn open_all(paths: &[PathBuf], options: &Options, report: &mut Report) -> Vec<Project> {
        let mut by_root: Vec<(PathBuf, Vec<(&Path, PathBuf)>)> = Vec::new();
        let mut absolute = Vec::new();
        for path in paths {
            match resolve(path) {
                Ok(canonical) => absolute.push((&**path, canonical)),
                Err(fault) => report.messages.push(Message::wrong_call(path, fault)),
            }
        }
        let folder_of = |path: &Path| {
            if path.is_dir() { path.to_owned() } else { path.parent().unwrap_or(path).to_owned() }
        };
        for (written, canonical) in absolute {
            let folder = folder_of(&canonical);
            let root = folder
                .ancestors()
                .find(|above| above.join(MANIFEST).is_file())
                .map_or_else(|| folder.clone(), Path::to_owned);
            match by_root.iter_mut().find(|known| known.0 == root) {
                Some(known) => known.1.push((written, canonical)),
                None => by_root.push((root, vec![(written, canonical)])),
            }
        }
        let projects: Vec<_> = by_root
            .into_iter()
            .map(|(root, paths)| Project::open(root, &paths, options, report))
            .collect();
        if report.messages.iter().any(|message| message.severity == Severity::Error) {
            Vec::new()
        } else {
            projects
        }
    }

    fn open(
        root: PathBuf,
        paths: &[(&Path, PathBuf)],
        options: &Options,
        report: &mut Report,
    ) -> Project {
        let manifest = read_manifest(&root.join(MANIFEST)).unwrap_or_else(|error| {
            report.messages.push(*error);
            Manifest::default()
        });
        let db = Database::new(root.clone());
        let (mut targets, mut copies) = (IndexSet::new(), IndexSet::new());
        for (written, path) in paths {
            let is_folder = path.is_dir();
            let nearby = match (is_folder, path.parent()) {
                (true, _) if *path == root => db.sources().paths(&db).to_vec(),
                (false, Some(folder)) => Sources::list(folder, 1),
                _ => Sources::list(path, usize::MAX),
            };
            let (passed_over, sources): (Vec<_>, Vec<_>) =
                nearby.into_iter().partition(|path| resolvent_sema::is_copy_of_built_in(&db, path));
            let fault = match is_folder {
                true if sources.is_empty() => HOLDS_NO_SOURCE,
                false if passed_over.contains(path) => {
                    "this is a copy of a built-in unit, which is never read; the compiler's own is used"
                }
                false if !Sources::is_source(path) => IS_NOT_SOURCE,
                _ => {
                    let files = if is_folder { &sources[..] } else { std::slice::from_ref(path) };
                    targets.extend(files.iter().map(|file| resolvent_sema::open(&db, file)));
                    copies.extend(passed_over);
                    continue;
                }
            };
            report.messages.push(Message::wrong_call(written, fault));
        }
        if let Some(first) = copies.first() {
            let text = match copies.len() - 1 {
                0 => "this is a copy of a built-in unit, and is not read".to_owned(),
                others => {
                    format!("this and {others} more are copies of built-in units, and are not read")
                }
            };
            report.messages.push(Message {
                severity: Severity::Note,
                code: "N0001".into(),
                ..Message::wrong_call(&displayed(first), text)
            });
        }
        Project {
            db,
            targets: targets.into_iter().collect(),
            integers: options.integers.unwrap_or(manifest.integers),
            jobs: options.jobs,
        }
    }
}

pub(crate) fn resolve(path: &Path) -> Result<PathBuf, String> {
    path.canonicalize().map_err(|error| format!("this path cannot be opened: {error}"))
}

fn read_manifest(path: &Path) -> Result<Manifest, Box<Message>> {
    let fault = |cause: &dyn std::fmt::Display| {
        Box::new(Message::wrong_call(
            &displayed(path),
            format!("this manifest cannot be read: {cause}"),
        ))
    };
    if !path.is_file() {
        return Ok(Manifest::default());
    }
    toml::from_str(&std::fs::read_to_string(path).map_err(|error| fault(&error))?)
        .map_err(|error| fault(&error.message()))
}

/// A path as the user would type it from where they are.
pub(crate) fn displayed(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_owned()
}
