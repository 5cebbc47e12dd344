//! Hash-consed, well-sorted terms. Bound variables are de Bruijn indices, so terms that differ only
//! in the names of bound variables are one term.

mod content;

use std::hash::BuildHasher;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub use content::ContentHasher;

use crate::{Binder, Constructor, IBig, Op, Sort, SortKind};

/// A term's operands always have lower indices than the term.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Term(u32);

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Boolean(bool),
    Integer(IBig),
    Symbol(Symbol),
    /// Index 0 is the last variable of the nearest binder.
    Bound(u32, Sort),
    Op(Op, SmallVec<[Term; 4]>),
    Bind(Binder, SmallVec<[Sort; 4]>, Term),
}

#[derive(Clone, Debug, Hash)]
pub struct SymbolInfo {
    /// For people only: two symbols may share a name.
    pub name: String,
    pub sort: Sort,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Any value of its sort.
    Free,
    /// Like `Free` in proofs, but a counterexample may not depend on its value.
    Unspecified,
    Defined(Definition),
}

/// For a function symbol `f`, both parts are lambdas, and `domain(xs)` implies `f(xs) = body(xs)`;
/// elsewhere `f` is unspecified. For a constant, `domain` is `true` and `body` is its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    pub domain: Term,
    pub body: Term,
    /// The body mentions the symbol, and was proved well founded. No other cycles exist.
    pub recursive: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    node: Node,
    sort: Sort,
    /// How many enclosing bound variables the term needs; 0 if it is closed.
    reach: u32,
    hash: u64,
}

#[derive(Clone, Debug)]
pub struct Terms {
    /// How they are printed.
    pub notation: crate::Notation,
    entries: Vec<Entry>,
    table: HashTable<Term>,
    sorts: IndexSet<SortKind, FxBuildHasher>,
    pub(crate) data: FxHashMap<Sort, Vec<Constructor>>,
    symbols: Vec<SymbolInfo>,
    /// The symbols that each binder was first made from, for their names.
    pub(crate) bound_names: FxHashMap<Term, SmallVec<[Symbol; 4]>>,
}

/// A size of a store, to go back to.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    terms: usize,
    symbols: usize,
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Terms {
            notation: crate::Notation::default(),
            entries: Vec::with_capacity(128),
            table: HashTable::with_capacity(128),
            sorts: [SortKind::Boolean, SortKind::Integer].into_iter().collect(),
            data: FxHashMap::default(),
            symbols: Vec::new(),
            bound_names: FxHashMap::default(),
        };
        terms.intern(Node::Boolean(false));
        terms.intern(Node::Boolean(true));
        terms
    }
}

impl Terms {
    pub fn node(&self, term: Term) -> &Node {
        &self.entries[term.index()].node
    }

    /// How many terms there are. Every term's index is below it.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { terms: self.entries.len(), symbols: self.symbols.len() }
    }

    /// Drops the terms and symbols made since `checkpoint`.
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        for (entry, index) in self.entries.drain(checkpoint.terms..).zip(checkpoint.terms as u32..)
        {
            if let Ok(slot) = self.table.find_entry(entry.hash, |term| term.0 == index) {
                slot.remove();
            }
            if matches!(entry.node, Node::Bind(..)) {
                self.bound_names.remove(&Term(index));
            }
        }
        self.symbols.truncate(checkpoint.symbols);
    }

    pub fn sort_of(&self, term: Term) -> Sort {
        self.entries[term.index()].sort
    }

    pub fn is_closed(&self, term: Term) -> bool {
        self.reach(term) == 0
    }

    /// How many enclosing bound variables the term needs.
    pub fn reach(&self, term: Term) -> u32 {
        self.entries[term.index()].reach
    }

    /// The operands of `term`, if it is an application of `op`.
    pub fn operands_of(&self, op: Op, term: Term) -> Option<&[Term]> {
        match self.node(term) {
            Node::Op(found, operands) if *found == op => Some(operands),
            _ => None,
        }
    }

    /// The operands of an operator, or the body of a binder.
    pub fn children(&self, term: Term) -> &[Term] {
        match self.node(term) {
            Node::Op(_, operands) => operands,
            Node::Bind(_, _, body) => std::slice::from_ref(body),
            _ => &[],
        }
    }

    /// The sorts of the variables of a binder; any other term has none.
    pub fn bound_sorts(&self, term: Term) -> &[Sort] {
        match self.node(term) {
            Node::Bind(_, sorts, _) => sorts,
            _ => &[],
        }
    }

    pub fn as_symbol(&self, term: Term) -> Option<Symbol> {
        match self.node(term) {
            Node::Symbol(symbol) => Some(*symbol),
            _ => None,
        }
    }

    /// Whether `term` is a symbol that may have any value.
    pub fn is_free(&self, term: Term) -> bool {
        self.as_symbol(term).is_some_and(|symbol| self.symbol(symbol).meaning == Meaning::Free)
    }

    /// The definition of `term`, if it is a symbol that has one.
    pub fn definition(&self, term: Term) -> Option<Definition> {
        match self.symbol(self.as_symbol(term)?).meaning {
            Meaning::Defined(definition) => Some(definition),
            Meaning::Free | Meaning::Unspecified => None,
        }
    }

    pub fn as_integer(&self, term: Term) -> Option<&IBig> {
        match self.node(term) {
            Node::Integer(value) => Some(value),
            _ => None,
        }
    }

    /// The operator and the operands of `term`, if it is an application of one.
    pub fn as_op(&self, term: Term) -> Option<(Op, &[Term])> {
        match self.node(term) {
            Node::Op(op, operands) => Some((*op, operands)),
            _ => None,
        }
    }

    pub fn sort(&mut self, kind: SortKind) -> Sort {
        Sort(self.sorts.insert_full(kind).0 as u32)
    }

    pub fn kind(&self, sort: Sort) -> &SortKind {
        &self.sorts[sort.0 as usize]
    }

    pub fn type_variables(&self) -> Vec<Sort> {
        let sorts = (0..self.sorts.len() as u32).map(Sort);
        sorts.filter(|&sort| matches!(self.kind(sort), SortKind::Variable { .. })).collect()
    }

    pub fn symbol(&self, symbol: Symbol) -> &SymbolInfo {
        &self.symbols[symbol.index()]
    }

    /// A new symbol, distinct from all others.
    pub fn declare(&mut self, name: impl Into<String>, sort: Sort) -> Term {
        self.symbols.push(SymbolInfo { name: name.into(), sort, meaning: Meaning::Free });
        self.intern(Node::Symbol(Symbol(self.symbols.len() as u32 - 1)))
    }

    pub fn set_meaning(&mut self, symbol: Term, meaning: Meaning) {
        let symbol = self.as_symbol(symbol).expect("only a symbol has a meaning");
        self.symbols[symbol.index()].meaning = meaning;
    }

    pub fn rename(&mut self, symbol: Symbol, name: String) {
        self.symbols[symbol.index()].name = name;
    }

    pub fn integer(&mut self, value: impl Into<IBig>) -> Term {
        self.intern(Node::Integer(value.into()))
    }

    /// Applies `op` as written, with no simplification. Panics on ill-sorted operands.
    pub fn op(&mut self, op: Op, operands: &[Term]) -> Term {
        let hash = FxBuildHasher.hash_one((op, operands));
        let known = self.table.find(hash, |&term| self.operands_of(op, term) == Some(operands));
        known
            .copied()
            .unwrap_or_else(|| self.add(Node::Op(op, SmallVec::from_slice(operands)), hash))
    }

    pub fn intern(&mut self, node: Node) -> Term {
        if let Node::Op(op, operands) = &node {
            return self.op(*op, operands);
        }
        let hash = FxBuildHasher.hash_one(&node);
        let known = self.table.find(hash, |&term| *self.node(term) == node);
        known.copied().unwrap_or_else(|| self.add(node, hash))
    }

    fn add(&mut self, node: Node, hash: u64) -> Term {
        let (sort, reach) = match &node {
            Node::Boolean(_) => (Sort::BOOLEAN, 0),
            Node::Integer(_) => (Sort::INTEGER, 0),
            Node::Symbol(symbol) => (self.symbol(*symbol).sort, 0),
            Node::Bound(index, sort) => (*sort, index + 1),
            Node::Op(op, operands) => {
                let sort = self.result_sort(*op, operands);
                let reach = operands.iter().map(|&operand| self.reach(operand)).max();
                (
                    sort.unwrap_or_else(|| panic!("ill-sorted operands of {op:?}")),
                    reach.unwrap_or(0),
                )
            }
            Node::Bind(binder, sorts, body) => {
                let sort = self.binder_sort(*binder, sorts, *body);
                let reach = self.reach(*body).saturating_sub(sorts.len() as u32);
                (sort.unwrap_or_else(|| panic!("ill-sorted body of {binder:?}")), reach)
            }
        };
        let term = Term(self.entries.len() as u32);
        self.entries.push(Entry { node, sort, reach, hash });
        let entries = &self.entries;
        self.table.insert_unique(hash, term, |term| entries[term.index()].hash);
        term
    }
}
