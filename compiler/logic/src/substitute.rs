//! Making and opening binders, and replacing subterms, so that no variable is captured.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Binder, Node, Symbol, Term, Terms};

impl Terms {
    /// Binds the symbols `variables` in the closed term `body`.
    pub fn bind(&mut self, binder: Binder, variables: &[Term], body: Term) -> Term {
        let Some(&oldest) = variables.iter().min() else { return body };
        let body = self.rewrite(body, &mut |terms, term, depth| {
            if term < oldest {
                return Some(term);
            }
            let index = variables.iter().rev().position(|&variable| variable == term)?;
            Some(terms.intern(Node::Bound(depth + index as u32, terms.sort_of(term))))
        });
        let sorts = variables.iter().map(|&variable| self.sort_of(variable)).collect();
        let names = variables.iter().filter_map(|&variable| self.as_symbol(variable)).collect();
        self.intern_binder(Node::Bind(binder, sorts, body), Some(names))
    }

    fn intern_binder(&mut self, node: Node, names: Option<SmallVec<[Symbol; 4]>>) -> Term {
        let before = self.count();
        let term = self.intern(node);
        if let Some(names) = names.filter(|_| term.index() >= before) {
            self.bound_names.insert(term, names);
        }
        term
    }

    /// The body of the binder `term`, with `values` for its variables.
    pub fn instantiate(&mut self, term: Term, values: &[Term]) -> Term {
        let Node::Bind(_, sorts, body) = self.node(term) else {
            panic!("only a binder has instances")
        };
        assert!(sorts.iter().copied().eq(values.iter().map(|&value| self.sort_of(value))));
        let count = values.len() as u32;
        self.rewrite(*body, &mut |terms, term, depth| match *terms.node(term) {
            _ if terms.reach(term) <= depth => Some(term),
            Node::Bound(index, sort) if index - depth < count => {
                let value = values[(count - 1 - (index - depth)) as usize];
                assert_eq!(
                    terms.sort_of(value),
                    sort,
                    "a variable has the sort that it is bound with"
                );
                Some(terms.shift(value, depth))
            }
            Node::Bound(index, sort) => Some(terms.intern(Node::Bound(index - count, sort))),
            _ => None,
        })
    }

    /// New symbols for the variables of the closed `binder`, under their names, and its body at them.
    pub fn open(&mut self, binder: Term) -> (Vec<Term>, Term) {
        let sorts = self.bound_sorts(binder).to_vec().into_iter().enumerate();
        let declare = |(place, sort)| self.declare(self.bound_name(binder, place).to_owned(), sort);
        let variables: Vec<_> = sorts.map(declare).collect();
        let body = self.instantiate(binder, &variables);
        (variables, body)
    }

    /// `term` as it is written under `count` more bound variables.
    pub fn shift(&mut self, term: Term, count: u32) -> Term {
        if count == 0 || self.is_closed(term) {
            return term;
        }
        self.rewrite(term, &mut |terms, term, depth| match *terms.node(term) {
            _ if terms.reach(term) <= depth => Some(term),
            Node::Bound(index, sort) => Some(terms.intern(Node::Bound(index + count, sort))),
            _ => None,
        })
    }

    /// Replaces `old`, which may be open, by `new`, except inside the binders in `term`.
    pub fn replace_outside_binders(&mut self, term: Term, old: Term, new: Term) -> Term {
        self.rewrite(term, &mut |_, term, depth| match term {
            _ if depth > 0 || term < old => Some(term),
            _ => (term == old).then_some(new),
        })
    }

    /// Replaces closed subterms by closed terms of their sorts, all at once.
    pub fn replace(&mut self, term: Term, replacement: impl Fn(Term) -> Option<Term>) -> Term {
        self.rewrite(term, &mut |_, term, _| replacement(term))
    }

    /// Rebuilds `term` from the top. `visit` gets each subterm with the number of variables bound
    /// around it, and gives its replacement, or `None` to look inside it.
    fn rewrite(
        &mut self,
        term: Term,
        visit: &mut impl FnMut(&mut Terms, Term, u32) -> Option<Term>,
    ) -> Term {
        self.rewrite_below(term, 0, visit, &mut FxHashMap::default())
    }

    fn rewrite_below(
        &mut self,
        term: Term,
        depth: u32,
        visit: &mut impl FnMut(&mut Terms, Term, u32) -> Option<Term>,
        done: &mut FxHashMap<(Term, u32), Term>,
    ) -> Term {
        if let Some(result) = visit(self, term, depth) {
            return result;
        }
        if self.children(term).is_empty() {
            return term;
        }
        if let Some(&result) = done.get(&(term, depth)) {
            return result;
        }
        let result = match self.node(term).clone() {
            Node::Op(op, operands) => {
                let operands: SmallVec<_> = operands
                    .iter()
                    .map(|&operand| self.rewrite_below(operand, depth, visit, done))
                    .collect();
                self.intern(Node::Op(op, operands))
            }
            Node::Bind(binder, sorts, body) => {
                let body = self.rewrite_below(body, depth + sorts.len() as u32, visit, done);
                let names = self.bound_names.get(&term).cloned();
                self.intern_binder(Node::Bind(binder, sorts, body), names)
            }
            _ => term,
        };
        done.insert((term, depth), result);
        result
    }
}
