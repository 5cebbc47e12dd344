//! Units in which all was proved. While nothing that such a unit read has changed, its part of the
//! report comes from here.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use resolvent_core::UnitId;
use resolvent_sema::{self as sema, Db, Depth, unit_source};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::Key;
use super::links::{Extent, Files, from_root};
use super::table::Table;
use crate::project::{Database, Project};
use crate::report::{Condition, Message, Report};

#[derive(Serialize, Deserialize)]
pub(super) struct UnitRecord {
    depth: Depth,
    extent: Extent,
    /// Of all that the unit read.
    digest: Key,
    needs: Vec<(PathBuf, Depth)>,
    table: Table,
}

/// A unit that has just been verified, in a well-formed project, with all its conditions proved.
pub(crate) struct Verified<'a> {
    pub path: &'a Path,
    pub unit: UnitId,
    pub depth: Depth,
    pub conditions: &'a [Condition],
    /// They lie in its own file.
    pub warnings: &'a [Message],
}

pub(crate) struct Records<'a> {
    project: &'a Project,
    files: Files<'a>,
    targets: Vec<PathBuf>,
    digests: FxHashMap<Extent, FxHashMap<usize, Key>>,
}

impl<'a> Records<'a> {
    pub fn open(project: &'a Project) -> Self {
        let targets: Vec<_> =
            project.paths.iter().map(|path| from_root(&project.db, path)).collect();
        let mut files = Files::new(project);
        files.load(&targets);
        Records { project, files, targets, digests: Default::default() }
    }

    /// What the unit in the file needs, if it has a record that still holds.
    pub fn needs(&mut self, path: &Path, depth: Depth) -> Option<Vec<(PathBuf, Depth)>> {
        let (node, at) = self.find(path, depth)?;
        let (root, record) =
            (self.project.db.sources().root(), &self.files.nodes[node].entry.records[at]);
        Some(record.needs.iter().map(|(path, depth)| (root.join(path), *depth)).collect())
    }

    /// Adds the unit's part of the report, if it has a record that still holds.
    pub fn recall(&mut self, path: &Path, depth: Depth, report: &mut Report) {
        if let Some((node, at)) = self.find(path, depth) {
            self.files.nodes[node].entry.records[at].table.add_to(report, path, &self.files);
        }
    }

    /// About how many conditions there are to recall.
    pub fn size(&self) -> usize {
        let records = self.files.nodes.values().flat_map(|node| &node.entry.records);
        records.map(|record| record.table.size()).sum()
    }

    pub fn holds(&mut self, path: &Path, depth: Depth) -> bool {
        self.find(path, depth).is_some()
    }

    fn find(&mut self, path: &Path, depth: Depth) -> Option<(usize, usize)> {
        let path = from_root(&self.project.db, path);
        self.files.load(std::slice::from_ref(&path));
        let (node, _, found) = self.files.nodes.get_full(&path)?;
        let at = found.entry.records.iter().position(|record| record.depth == depth)?;
        let UnitRecord { extent, digest, .. } = found.entry.records[at];
        let digests = self.digests.entry(extent);
        let digests = digests.or_insert_with(|| self.files.digests(&self.targets, extent, false));
        let table = &self.files.nodes[node].entry.records[at].table;
        (digests.get(&node) == Some(&digest) && table.is_whole(&path, &self.files))
            .then_some((node, at))
    }

    pub fn keep(mut self, units: &[Verified]) {
        let db = &self.project.db;
        let extent_of =
            |unit, depth| match depth == Depth::Whole && sema::reads_foreign_code(db, unit) {
                true => Extent::Texts,
                false => Extent::Interfaces,
            };
        for extent in [Extent::Interfaces, Extent::Texts] {
            let units: Vec<_> =
                units.iter().filter(|it| extent_of(it.unit, it.depth) == extent).collect();
            let paths: Vec<_> = units.iter().map(|unit| from_root(db, unit.path)).collect();
            let digests = self.files.digests(&paths, extent, true);
            for (path, &verified) in paths.iter().zip(&units) {
                let (index, depth) = (self.files.index(path), verified.depth);
                let needs = needed_files(db, verified.unit, depth);
                let table = Table::of(verified, &self.files);
                let Some((needs, table)) = needs.zip(table) else { continue };
                let (node, digest) = (&mut self.files.nodes[index], digests[&index]);
                node.entry.records.retain(|record| record.depth != depth);
                node.entry.records.push(UnitRecord { depth, extent, digest, needs, table });
                node.is_changed = true;
            }
        }
        let changed: Vec<_> = self.files.nodes.values().filter(|node| node.is_changed).collect();
        self.project.map_briefly(&changed, |db, node| {
            db.cache().into_iter().for_each(|cache| cache.put(node.key, &node.entry))
        });
    }
}

/// `None` if a unit of the library is needed for a concept of the project: no path names that.
fn needed_files(db: &Database, unit: UnitId, depth: Depth) -> Option<Vec<(PathBuf, Depth)>> {
    let needs: IndexSet<_, FxBuildHasher> =
        sema::needs(db, unit, depth, false).into_iter().collect();
    let needs = needs.into_iter().map(|(needed, depth)| {
        let file = unit_source(db, needed).file(db);
        (!file.is_library(db)).then(|| (from_root(db, file.path(db)), depth))
    });
    needs.collect()
}
