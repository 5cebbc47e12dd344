//! Tables keyed by term, and the symbols and terms that a term mentions.

use resolvent_logic::{Definition, Meaning, Node, Term, Terms};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

const PAGE: usize = 64;

/// A value for every term, at first the default. It has pages only for the terms that are written,
/// since one search meets few of the terms of a long procedure.
#[derive(Default)]
pub(crate) struct TermMap<T> {
    /// By page: where its values end, or 0.
    ends: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> TermMap<T> {
    pub fn get(&self, term: Term) -> T {
        match self.ends.get(term.index() / PAGE) {
            None | Some(0) => T::default(),
            Some(&end) => self.values[end as usize - PAGE + term.index() % PAGE],
        }
    }

    pub fn entry(&mut self, term: Term) -> &mut T {
        let page = term.index() / PAGE;
        if self.ends.get(page).is_none_or(|&end| end == 0) {
            self.add_page(page);
        }
        &mut self.values[self.ends[page] as usize - PAGE + term.index() % PAGE]
    }

    #[cold]
    fn add_page(&mut self, page: usize) {
        self.ends.resize(self.ends.len().max(page + 1), 0);
        self.values.resize(self.values.len() + PAGE, T::default());
        self.ends[page] = self.values.len() as u32;
    }
}

/// A set of terms that is emptied in constant time.
#[derive(Default)]
pub(crate) struct TermSet {
    stamps: TermMap<u32>,
    emptied: u32,
}

pub(crate) type Symbols = SmallVec<[Term; 6]>;

impl TermSet {
    pub fn clear(&mut self) {
        self.emptied += 1;
    }

    pub fn contains(&self, term: Term) -> bool {
        self.stamps.get(term) == self.emptied + 1
    }

    /// Whether `term` is new.
    pub fn insert(&mut self, term: Term) -> bool {
        std::mem::replace(self.stamps.entry(term), self.emptied + 1) != self.emptied + 1
    }

    /// The symbols in `term`, each once. The set serves as scratch space.
    pub fn symbols(&mut self, terms: &Terms, term: Term) -> Symbols {
        self.clear();
        let mut symbols = Symbols::new();
        let mut pending: SmallVec<[Term; 16]> = SmallVec::from_slice(&[term]);
        while let Some(next) = pending.pop() {
            match terms.node(next) {
                Node::Symbol(_) if self.insert(next) => symbols.push(next),
                Node::Op(..) | Node::Bind(..) if self.insert(next) => {
                    pending.extend_from_slice(terms.children(next));
                }
                _ => {}
            }
        }
        symbols
    }

    /// Like `symbols`, for several terms and the definitions that they use.
    pub fn symbols_within(
        &mut self,
        terms: &Terms,
        roots: impl IntoIterator<Item = Term>,
    ) -> Symbols {
        self.clear();
        let (mut symbols, mut pending) = (Symbols::new(), Vec::from_iter(roots));
        while let Some(next) = pending.pop() {
            if self.insert(next) {
                pending.extend(terms.children(next));
                pending.extend(definition_of(terms, next).iter().flat_map(|d| [d.domain, d.body]));
                symbols.extend(terms.as_symbol(next).map(|_| next));
            }
        }
        symbols
    }

    /// For each list of symbols, whether a chain of shared symbols leads to it from `start`. With
    /// nothing to start from, all count. The set serves as scratch space.
    pub fn connected(&mut self, start: &[Term], lists: &[&[Term]]) -> Vec<bool> {
        self.clear();
        let mut is_near = vec![start.is_empty(); lists.len()];
        let mut has_grown = start.iter().fold(false, |grown, &symbol| self.insert(symbol) | grown);
        while std::mem::take(&mut has_grown) {
            for (symbols, is_near) in lists.iter().zip(&mut is_near).rev() {
                if !*is_near && symbols.iter().any(|&symbol| self.contains(symbol)) {
                    *is_near = true;
                    symbols.iter().for_each(|&symbol| has_grown |= self.insert(symbol));
                }
            }
        }
        is_near
    }
}

pub(crate) fn definition_of(terms: &Terms, symbol: Term) -> Option<Definition> {
    match terms.symbol(terms.as_symbol(symbol)?).meaning {
        Meaning::Defined(definition) => Some(definition),
        _ => None,
    }
}

pub(crate) fn is_recursive(terms: &Terms, symbol: Term) -> bool {
    definition_of(terms, symbol).is_some_and(|definition| definition.recursive)
}

/// The distinct terms in `roots`, each after those inside it. Some may have loose variables.
pub(crate) fn subterms(terms: &Terms, roots: &[Term]) -> Vec<Term> {
    let (mut seen, mut pending) = (FxHashSet::default(), roots.to_vec());
    while let Some(next) = pending.pop() {
        if seen.insert(next) {
            pending.extend(terms.children(next));
        }
    }
    let mut found = Vec::from_iter(seen);
    found.sort_unstable();
    found
}
