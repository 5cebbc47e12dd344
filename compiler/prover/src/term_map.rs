//! Tables keyed by term, and the symbols and terms that a term mentions.

use resolvent_logic::{Node, Term, Terms};
use smallvec::SmallVec;

const PAGE: usize = 64;

/// A value for every term, at first the default. It has pages only for the terms that are written,
/// since one search meets few of the terms of a long procedure.
#[derive(Default)]
pub(crate) struct TermMap<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
}

impl<T: Copy + Default> TermMap<T> {
    pub fn get(&self, term: Term) -> T {
        match self.pages.get(term.index() / PAGE) {
            Some(Some(page)) => page[term.index() % PAGE],
            _ => T::default(),
        }
    }

    pub fn entry(&mut self, term: Term) -> &mut T {
        let page = term.index() / PAGE;
        if self.pages.len() <= page {
            self.pages.resize(2 * page + 16, None);
        }
        &mut self.pages[page].get_or_insert_with(Self::new_page)[term.index() % PAGE]
    }

    #[cold]
    fn new_page() -> Box<[T; PAGE]> {
        Box::new([T::default(); PAGE])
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
                pending.extend(terms.definition(next).iter().flat_map(|d| [d.domain, d.body]));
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

pub(crate) fn is_recursive(terms: &Terms, symbol: Term) -> bool {
    terms.definition(symbol).is_some_and(|definition| definition.recursive)
}

/// The distinct terms in `roots`, each after those inside it. Some may have loose variables.
pub(crate) fn subterms(terms: &Terms, roots: &[Term]) -> Vec<Term> {
    let mut found = Vec::from_iter(terms.subterms(roots.iter().copied()));
    found.sort_unstable();
    found
}
