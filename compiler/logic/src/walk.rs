//! Looking through the parts of a term.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::{Term, Terms};

impl Terms {
    /// `roots` and all their parts, outermost first. Definitions are not looked into.
    pub fn subterms(&self, roots: impl IntoIterator<Item = Term>) -> IndexSet<Term, FxBuildHasher> {
        let (mut found, mut next) = (IndexSet::from_iter(roots), 0);
        while let Some(&term) = found.get_index(next) {
            found.extend(self.children(term));
            next += 1;
        }
        found
    }

    /// Adds the subterms of `roots`, and of the definitions that they use, to `seen`. What is in
    /// `seen` already is not looked into.
    pub fn gather(&self, roots: impl IntoIterator<Item = Term>, seen: &mut FxHashSet<Term>) {
        let mut pending = Vec::from_iter(roots);
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                pending.extend(self.children(term));
                pending.extend(self.definition(term).iter().flat_map(|it| [it.domain, it.body]));
            }
        }
    }

    /// Whether `part` occurs in `term`. Definitions are not looked into.
    pub fn mentions(&self, term: Term, part: Term) -> bool {
        let (mut pending, mut seen) =
            (SmallVec::<[Term; 16]>::from_slice(&[term]), FxHashSet::default());
        while let Some(next) = pending.pop() {
            if next == part {
                return true;
            }
            let parts = self.children(next);
            if next > part && !parts.is_empty() && seen.insert(next) {
                pending.extend_from_slice(parts);
            }
        }
        false
    }

    pub fn mentions_any(&self, term: Term, parts: &[Term]) -> bool {
        parts.iter().any(|&part| self.mentions(term, part))
    }

    /// Whether `term` has at most this many nodes when it is written out.
    pub fn has_at_most(&self, nodes: usize, term: Term) -> bool {
        let mut pending = vec![term];
        for _ in 0..nodes {
            let Some(next) = pending.pop() else { break };
            pending.extend(self.children(next));
        }
        pending.is_empty()
    }
}
