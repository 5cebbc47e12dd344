//! Random terms, and small changes to them.

use super::{Generator, grammar::OPERATORS};
use crate::{Binder, Node, Op, Sort, SortKind, Term};

impl Generator<'_> {
    pub fn sort(&mut self) -> Sort {
        self.sorts[self.random.usize(..self.sorts.len())]
    }

    pub fn formula(&mut self) -> Term {
        let depth = self.random.u32(2..5);
        self.compound(Sort::BOOLEAN, depth).expect("there are always comparisons")
    }

    pub fn term(&mut self, sort: Sort, depth: u32) -> Term {
        let is_leaf = depth == 0 || self.random.u8(..5) == 0;
        let term = (!is_leaf).then(|| self.compound(sort, depth)).flatten();
        if self.bound.is_empty() {
            self.made.extend(term);
        }
        term.unwrap_or_else(|| self.leaf(sort))
    }

    fn leaf(&mut self, sort: Sort) -> Term {
        let pools = [&self.bound, &self.bound, &self.made].map(Vec::as_slice);
        let pool = pools.get(self.random.usize(..4)).copied().unwrap_or_default();
        let mut pick = |pool: &[Term]| {
            let fitting = pool.iter().filter(|&&term| self.terms.sort_of(term) == sort);
            self.random.choice(fitting.copied().collect::<Vec<_>>())
        };
        match (pick(pool), pick(&self.grammar.symbols)) {
            (Some(term), _) => term,
            _ if sort == Sort::INTEGER && self.random.u8(..5) < 2 => {
                self.terms.integer(self.random.i32(-2..4))
            }
            (_, Some(symbol)) => symbol,
            _ => self.terms.declare("other", sort),
        }
    }

    fn compound(&mut self, sort: Sort, depth: u32) -> Option<Term> {
        if self.random.u8(..6) == 0 {
            let quantified = [self.sort(), Sort::INTEGER];
            let quantifier = self.random.choice([Binder::ForAll, Binder::Exists])?;
            let binder = match self.terms.kind(sort).clone() {
                SortKind::Boolean => {
                    Some((quantifier, vec![self.random.choice(quantified)?], sort))
                }
                SortKind::Set(member) => Some((Binder::SetOf, vec![member], Sort::BOOLEAN)),
                SortKind::Function(parameters, result) => {
                    Some((Binder::Lambda, parameters, result))
                }
                _ => None,
            };
            if let Some((binder, sorts, body)) = binder {
                return Some(self.binding(binder, &sorts, |this, variables| {
                    let first = this.term(body, depth);
                    if this.terms.mentions(first, variables[0]) {
                        first
                    } else {
                        this.term(body, depth - 1)
                    }
                }));
            }
        }
        let mut forms: Vec<_> = self.productions.iter().filter(|form| form.2 == sort).collect();
        let mut operators: Vec<Op> = forms.iter().map(|form| form.0).collect();
        operators.sort_by_key(|op| OPERATORS.iter().position(|listed| listed == op));
        operators.dedup();
        let op = self.random.choice(operators)?;
        forms.retain(|form| form.0 == op);
        let (_, sorts, _) = *self.random.choice(forms)?;
        let mut operands = Vec::new();
        for &sort in sorts {
            // A second try keeps the likes of `x = x` rare.
            let first = self.term(sort, depth - 1);
            operands.push(if operands.contains(&first) {
                self.term(sort, depth - 1)
            } else {
                first
            });
        }
        Some(self.terms.op(op, &operands))
    }

    /// Binds new variables, which the terms that `body` makes may use.
    pub fn binding(
        &mut self,
        binder: Binder,
        sorts: &[Sort],
        body: impl FnOnce(&mut Self, &[Term]) -> Term,
    ) -> Term {
        let variables: Vec<Term> = sorts.iter().map(|&s| self.terms.declare("b", s)).collect();
        self.bound.extend(&variables);
        let body = body(self, &variables);
        self.bound.truncate(self.bound.len() - sorts.len());
        self.terms.bind(binder, &variables, body)
    }

    /// `term` with one slip of the pen: an operator, an operand or a bound is off.
    pub fn near_miss(&mut self, term: Term) -> Term {
        let mut parts = self.terms.children(term).to_vec();
        if parts.is_empty() || self.random.u8(..4) == 0 {
            return self.slip(term);
        }
        let place = self.random.usize(..parts.len());
        parts[place] = self.near_miss(parts[place]);
        self.rebuilt(term, &parts)
    }

    fn slip(&mut self, term: Term) -> Term {
        let (sort, parts) = (self.terms.sort_of(term), self.terms.children(term).to_vec());
        let mut options = vec![self.leaf(sort)];
        match *self.terms.node(term) {
            Node::Op(op, _) => {
                let reversed: Vec<Term> = parts.iter().rev().copied().collect();
                let others = OPERATORS.iter().map(|&other| (other, &parts));
                for (op, operands) in others.chain([(op, &reversed)]) {
                    if self.terms.result_sort(op, operands) == Some(sort) {
                        options.push(self.terms.op(op, operands));
                    }
                }
                options.extend(parts.iter().filter(|&&part| self.terms.sort_of(part) == sort));
            }
            Node::Bind(binder @ (Binder::ForAll | Binder::Exists), ref sorts, body) => {
                let dual = if binder == Binder::ForAll { Binder::Exists } else { Binder::ForAll };
                options.push(self.terms.intern(Node::Bind(dual, sorts.clone(), body)));
            }
            _ => {}
        }
        if sort == Sort::INTEGER {
            let one = self.terms.integer(1);
            options.extend([Op::Add, Op::Subtract].map(|op| self.terms.op(op, &[term, one])));
        }
        options.extend((sort == Sort::BOOLEAN).then_some(Term::TRUE));
        options.retain(|&option| option != term);
        self.random.choice(options).unwrap_or(term)
    }

    /// `term` with other children.
    pub(super) fn rebuilt(&mut self, term: Term, children: &[Term]) -> Term {
        match self.terms.node(term).clone() {
            Node::Op(op, _) => self.terms.op(op, children),
            Node::Bind(binder, sorts, _) => {
                self.terms.intern(Node::Bind(binder, sorts, children[0]))
            }
            _ => term,
        }
    }

    /// The closed subterms of `term` but for itself, each as often as it occurs.
    pub(super) fn closed_parts(&self, term: Term) -> Vec<Term> {
        let (mut pending, mut parts) = (self.terms.children(term).to_vec(), Vec::new());
        while let Some(part) = pending.pop() {
            parts.extend(self.terms.is_closed(part).then_some(part));
            pending.extend(self.terms.children(part));
        }
        parts
    }
}
