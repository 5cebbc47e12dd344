//! Making and opening binders, and replacing subterms. Only closed terms are ever put in, so no
//! variable can be captured.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{Binder, Node, Term, Terms};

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
        let term = self.intern(Node::Bind(binder, sorts, body));
        let names = variables.iter().filter_map(|&variable| self.as_symbol(variable)).collect();
        self.bound_names.entry(term).or_insert(names);
        term
    }

    /// The body of the closed binder `term`, with the closed `values` for its variables.
    pub fn instantiate(&mut self, term: Term, values: &[Term]) -> Term {
        let Node::Bind(_, sorts, body) = self.node(term) else {
            panic!("only a binder has instances")
        };
        assert!(sorts.iter().copied().eq(values.iter().map(|&value| self.sort_of(value))));
        assert!(self.is_closed(term) && values.iter().all(|&value| self.is_closed(value)));
        self.rewrite(*body, &mut |terms, term, depth| match terms.node(term) {
            _ if terms.reach(term) <= depth => Some(term),
            Node::Bound(index, _) => Some(values[values.len() - 1 - (index - depth) as usize]),
            _ => None,
        })
    }

    /// Replaces closed subterms by closed terms of their sorts, all at once.
    pub fn replace(&mut self, term: Term, replacement: impl Fn(Term) -> Option<Term>) -> Term {
        self.rewrite(term, &mut |_, term, _| replacement(term))
    }

    /// Whether `part` occurs in `term`. Definitions are not looked into.
    pub fn mentions(&self, term: Term, part: Term) -> bool {
        let (mut pending, mut seen) = (vec![term], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if next == part {
                return true;
            }
            if next > part && seen.insert(next) {
                pending.extend(self.children(next));
            }
        }
        false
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
                let result = self.intern(Node::Bind(binder, sorts, body));
                if let Some(names) = self.bound_names.get(&term).cloned() {
                    self.bound_names.entry(result).or_insert(names);
                }
                result
            }
            _ => term,
        };
        done.insert((term, depth), result);
        result
    }
}
