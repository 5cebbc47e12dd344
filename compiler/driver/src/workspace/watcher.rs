//! Hearing of changes to the sources under some folders.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use resolvent_sema::Sources;
use rustc_hash::FxHashSet;

use crate::project::MANIFEST;

/// It watches folder by folder, so that it stays out of those that hold other tools' output.
pub struct FileWatcher {
    watcher: RecommendedWatcher,
    followed: Arc<Mutex<Followed>>,
}

#[derive(Default)]
struct Followed {
    folders: FxHashSet<PathBuf>,
    roots: FxHashSet<PathBuf>,
    /// The folders above the roots, where a manifest may appear, and a root may come and go.
    above: FxHashSet<PathBuf>,
    /// Each source that is a link, after the file that it leads to.
    links: Vec<(PathBuf, PathBuf)>,
}

impl FileWatcher {
    /// `tell` is called from another thread, with files or folders that may have changed. If they
    /// [`FileWatcher::may_hide_more`], [`FileWatcher::follow`] must be called again.
    pub fn new(tell: impl Fn(Vec<PathBuf>) + Send + 'static) -> notify::Result<FileWatcher> {
        let followed = Arc::<Mutex<Followed>>::default();
        let shared = followed.clone();
        let handle = move |event: notify::Result<Event>| {
            let mut followed = shared.lock().expect("no holder of this lock panics");
            let paths = match event {
                Ok(event) if !event.need_rescan() => followed.touched(event),
                _ => followed.folders.iter().cloned().collect(),
            };
            if !paths.is_empty() {
                tell(paths);
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        Ok(FileWatcher { watcher: RecommendedWatcher::new(handle, config)?, followed })
    }

    pub fn may_hide_more(paths: &[PathBuf]) -> bool {
        paths.iter().any(|path| !Sources::is_source(path) || path.is_symlink() || path.is_dir())
    }

    /// Starts on the folders under `root` that are new to it.
    pub fn follow(&mut self, root: &Path) -> notify::Result<()> {
        self.followed().roots.insert(root.to_owned());
        for folder in Vec::from_iter(root.ancestors().skip(1)).into_iter().rev() {
            self.add(folder, |followed| &mut followed.above)?;
        }
        // The walk has read a folder before it is watched, so it goes on until it finds no more.
        let mut has_found_more = true;
        while std::mem::take(&mut has_found_more) {
            for entry in Sources::entries(root, usize::MAX) {
                if entry.file_type().is_dir() {
                    has_found_more |= self.add(entry.path(), |followed| &mut followed.folders)?;
                } else if entry.path_is_symlink()
                    && Sources::is_source(entry.path())
                    && let Ok(target) = entry.path().canonicalize()
                {
                    self.add(target.parent().unwrap_or(&target), |followed| &mut followed.folders)?;
                    let (links, link) = (&mut self.followed().links, (target, entry.into_path()));
                    links.extend((!links.contains(&link)).then_some(link));
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        folder: &Path,
        among: fn(&mut Followed) -> &mut FxHashSet<PathBuf>,
    ) -> notify::Result<bool> {
        if !folder.is_dir() || !among(&mut self.followed()).insert(folder.to_owned()) {
            return Ok(false);
        }
        match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => Err(error),
            // A folder that is gone, or cannot be read, holds no source.
            watched => Ok(watched.is_ok()),
        }
    }

    fn followed(&self) -> std::sync::MutexGuard<'_, Followed> {
        self.followed.lock().expect("no holder of this lock panics")
    }
}

impl Followed {
    fn touched(&mut self, event: Event) -> Vec<PathBuf> {
        let mut touched = Vec::new();
        let is_only_touched = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
        for path in event.paths {
            if is_only_touched && self.above.contains(&path) {
                continue;
            }
            let links = self.links.iter().filter(|link| link.0 == path);
            touched.extend(links.map(|link| link.1.clone()));
            // Another folder may take its name, and must be watched anew.
            let was_folder = self.folders.contains(&path) || self.above.contains(&path);
            if was_folder {
                self.folders.retain(|folder| !folder.starts_with(&path));
                self.above.retain(|folder| !folder.starts_with(&path));
            }
            let is_inside = path.parent().is_some_and(|folder| self.folders.contains(folder));
            if was_folder
                || path.ends_with(MANIFEST)
                || is_inside && (Sources::is_source(&path) || path.is_dir())
                || self.roots.iter().any(|root| root.starts_with(&path))
            {
                touched.push(path);
            }
        }
        touched
    }
}
