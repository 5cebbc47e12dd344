//! The links between a project's files, and from them a digest of all that each file's unit read.
//!
//! Links are kept with each file's text, so that they are known without parsing. Stale ones can only
//! cause a miss: a record is always written under a digest of links that have just been found.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use petgraph::graphmap::DiGraphMap;
use resolvent_sema::{self as sema, Db, Lookup};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::Key;
use super::records::UnitRecord;
use crate::project::{Database, Project};
use crate::proving::Strategy;

/// What is kept under a file's path and text.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    heading: Key,
    interface: Key,
    /// The lines from which places in the file are counted, since bodies may grow and shrink.
    pub anchors: Vec<u32>,
    links: Option<Links>,
    pub records: Vec<UnitRecord>,
}

/// Paths are from the project's root.
#[derive(PartialEq, Hash, Serialize, Deserialize)]
struct Links {
    lookups: Vec<Lookup>,
    reached: Vec<PathBuf>,
    rests_on: Vec<PathBuf>,
    is_broken: bool,
}

pub(super) struct Node {
    /// Of the options, the path and the text.
    pub key: Key,
    pub entry: Entry,
    pub is_changed: bool,
    has_fresh_links: bool,
}

/// How much of other files a unit depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Extent {
    Interfaces,
    Texts,
}

pub(super) struct Files<'a> {
    pub project: &'a Project,
    /// By path from the project's root.
    pub nodes: IndexMap<PathBuf, Node, FxBuildHasher>,
    answers: FxHashMap<(Lookup, Option<PathBuf>), Key>,
}

impl<'a> Files<'a> {
    pub fn new(project: &'a Project) -> Self {
        Files { project, nodes: IndexMap::default(), answers: FxHashMap::default() }
    }

    pub fn load(&mut self, paths: &[PathBuf]) {
        let strategy = self.project.strategy;
        let new: Vec<_> = paths.iter().filter(|&path| !self.nodes.contains_key(path)).collect();
        let nodes = self.project.map_briefly(&new, |db, path| Node::load(db, path, strategy));
        self.nodes.extend(new.into_iter().cloned().zip(nodes));
    }

    /// A digest for each file that `roots` lead to, of all that it leads to in turn.
    pub fn digests(
        &mut self,
        roots: &[PathBuf],
        extent: Extent,
        afresh: bool,
    ) -> FxHashMap<usize, Key> {
        let mut graph = DiGraphMap::<usize, (), FxBuildHasher>::default();
        let (mut own, mut pending) = (FxHashMap::default(), roots.to_vec());
        while let Some(path) = pending.pop() {
            let index = self.index(&path);
            if own.contains_key(&index) {
                continue;
            }
            self.nodes[index].link(&self.project.db, &path, afresh);
            let links = self.nodes[index].entry.links.take().expect("it has just been linked");
            let answers: Vec<_> =
                links.lookups.iter().map(|lookup| self.answer(lookup, &path)).collect();
            graph.add_node(index);
            for reached in &links.reached {
                let next = self.index(reached);
                graph.add_edge(index, next, ());
                pending.extend((!own.contains_key(&next)).then(|| reached.clone()));
            }
            let node = &mut self.nodes[index];
            let text = if extent == Extent::Texts { node.key } else { node.entry.interface };
            own.insert(index, Key::of((path.as_os_str(), text, &links, answers)));
            node.entry.links = Some(links);
        }

        let mut digests = FxHashMap::default();
        // Each group comes after those that it leads to.
        for group in petgraph::algo::kosaraju_scc(&graph) {
            let beyond = group.iter().flat_map(|&index| graph.neighbors(index));
            let mut parts: Vec<_> = beyond.filter_map(|next| digests.get(&next).copied()).collect();
            parts.extend(group.iter().map(|index| own[index]));
            parts.sort_unstable();
            let digest = Key::of(parts);
            digests.extend(group.into_iter().map(|index| (index, digest)));
        }
        digests
    }

    pub fn index(&mut self, path: &Path) -> usize {
        self.nodes.get_index_of(path).unwrap_or_else(|| {
            let node = Node::load(&self.project.db, path, self.project.strategy);
            self.nodes.insert_full(path.to_owned(), node).0
        })
    }

    fn answer(&mut self, lookup: &Lookup, from: &Path) -> Key {
        let folder = from.parent().filter(|_| lookup.is_relative()).map(Path::to_owned);
        let question = (lookup.clone(), folder);
        if let Some(&known) = self.answers.get(&question) {
            return known;
        }
        let db = &self.project.db;
        let paths = lookup.answer(db, &db.sources().root().join(from));
        let describe = |path: PathBuf| {
            let path = from_root(db, &path);
            let index = self.index(&path);
            let Entry { heading, interface, .. } = self.nodes[index].entry;
            (
                path.into_os_string(),
                if *lookup == Lookup::Declarations { interface } else { heading },
            )
        };
        let digest = Key::of(Vec::from_iter(paths.into_iter().map(describe)));
        self.answers.insert(question, digest);
        digest
    }
}

impl Node {
    fn load(db: &Database, path: &Path, strategy: Strategy) -> Node {
        let (sources, absolute) = (db.sources(), db.sources().root().join(path));
        let text = sources.own_file(db, &absolute).text(db);
        let key = Key::of(("file", strategy, path.as_os_str(), text));
        let stored = db.cache().and_then(|cache| cache.get(key));
        let is_changed = stored.is_none();
        let entry = stored.unwrap_or_else(|| {
            let file = sources.file(db, &absolute);
            let heading = Key::of(sema::heading_text(db, file));
            let sema::Interface { text, body_ends } = sema::interface(db, file);
            let lines = crate::report::shown_source(file.text(db).as_deref().unwrap_or_default());
            let line_of = |end| lines.get_byte_line(end).map_or(0, |(_, line, _)| line as u32 + 1);
            let anchors = [0].into_iter().chain(body_ends.into_iter().map(line_of)).collect();
            Entry { heading, interface: Key::of(text), anchors, links: None, records: Vec::new() }
        });
        Node { key, entry, is_changed, has_fresh_links: false }
    }

    fn link(&mut self, db: &Database, path: &Path, afresh: bool) {
        if self.has_fresh_links || self.entry.links.is_some() && !afresh {
            return;
        }
        let found = sema::reliance(db, &db.sources().root().join(path));
        let links = Some(Links {
            lookups: found.asked.lookups.into_iter().collect(),
            reached: found.asked.reached.iter().map(|path| from_root(db, path)).collect(),
            rests_on: found.rests_on.iter().map(|path| from_root(db, path)).collect(),
            is_broken: found.is_broken,
        });
        self.is_changed |= self.entry.links != links;
        (self.entry.links, self.has_fresh_links) = (links, afresh);
    }
}

/// A path of the library is left as it is.
pub(super) fn from_root(db: &Database, path: &Path) -> PathBuf {
    path.strip_prefix(db.sources().root()).unwrap_or(path).to_owned()
}
