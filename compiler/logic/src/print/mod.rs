//! Terms and sorts in RESOLVE's notation, with the fewest parentheses that keep them clear.

mod operators;
mod shape;
mod sorts;

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashSet;

use crate::notation::{Level, NAMED_INTEGERS};
use crate::{Binder, IBig, Node, Notation, Op, Sort, Term, Terms};
use shape::Shape;

/// A shared term can stand for a text of exponential length; what lies beyond these is `...`.
const MOST_NODES: usize = 2000;
const MOST_DEPTH: usize = 150;

impl Terms {
    pub fn display(&self, term: Term) -> impl Display {
        self.print(term, false)
    }

    /// Whole, and in a form that the compiler reads back, as an operand of `and`.
    pub fn source(&self, term: Term) -> impl Display {
        self.print(term, true)
    }

    fn print(&self, term: Term, is_source: bool) -> impl Display {
        let level = if is_source { Level::Relation } else { Level::Quantifier };
        fmt::from_fn(move |out| {
            Printer { terms: self, out, is_source, bound: Vec::new(), nodes: 0, depth: 0 }
                .term(term, level)
        })
    }

    /// The name that variable `index` of the binder `term` was given, counting from the left.
    pub fn bound_name(&self, term: Term, index: usize) -> &str {
        let symbol = self.bound_names.get(&term).and_then(|names| names.get(index));
        symbol.map_or("x", |&symbol| &self.symbol(symbol).name)
    }
}

pub(crate) fn display_integer(value: &IBig) -> impl Display {
    fmt::from_fn(move |out| {
        match NAMED_INTEGERS.iter().find(|(named, _)| IBig::from(*named) == *value) {
            Some((_, name)) => out.write_str(name),
            None => write!(out, "{value}"),
        }
    })
}

struct Printer<'a, 'out> {
    terms: &'a Terms,
    out: &'a mut Formatter<'out>,
    is_source: bool,
    bound: Vec<String>,
    nodes: usize,
    depth: usize,
}

impl Printer<'_, '_> {
    /// Writes `term`, in parentheses if it binds more loosely than `wanted`.
    fn term(&mut self, term: Term, wanted: Level) -> fmt::Result {
        self.nodes += usize::from(!self.is_source);
        if self.nodes > MOST_NODES || self.depth > MOST_DEPTH && !self.is_source {
            return self.text("...");
        }
        let shape = self.shape(term);
        let (Shape::Infix(_, _, level, _) | Shape::Other(level)) = shape;
        self.depth += 1;
        self.text(if level < wanted { "(" } else { "" })?;
        match shape {
            Shape::Infix(Some(Op::And), _, _, parts) => self.conjunction(parts)?,
            Shape::Infix(op, sign, level, operands) => self.infix(op, sign, level, operands)?,
            Shape::Other(_) => self.other(term)?,
        }
        self.depth -= 1;
        self.text(if level < wanted { ")" } else { "" })
    }

    fn text(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }

    fn spelled(&mut self, clemson: &str) -> fmt::Result {
        self.text(self.terms.notation.spell(clemson))
    }

    fn is_ohio_state(&self) -> bool {
        self.terms.notation == Notation::OhioState
    }

    fn other(&mut self, term: Term) -> fmt::Result {
        match self.terms.node(term) {
            Node::Boolean(value) => write!(self.out, "{value}"),
            Node::Integer(value) => write!(self.out, "{}", display_integer(value)),
            Node::Symbol(symbol)
                if self.is_ohio_state()
                    && self.terms.symbol(*symbol).name.ends_with(".Is_Initial") =>
            {
                self.text("is_initial")
            }
            Node::Symbol(symbol) => self.text(&self.terms.symbol(*symbol).name),
            Node::Bound(index, _) => match self.bound.iter().rev().nth(*index as usize) {
                Some(name) => self.out.write_str(name),
                None => write!(self.out, "?{index}"),
            },
            Node::Op(op, operands) => self.operator(*op, operands),
            Node::Bind(binder, sorts, body) => self.binder(term, *binder, sorts, *body),
        }
    }

    fn between(&mut self, open: &str, term: Term, level: Level, close: &str) -> fmt::Result {
        self.text(open)?;
        self.term(term, level)?;
        self.text(close)
    }

    fn binder(&mut self, term: Term, binder: Binder, sorts: &[Sort], body: Term) -> fmt::Result {
        let (open, between_groups, before_body, close) = match binder {
            Binder::ForAll if self.is_ohio_state() => ("for all ", ", ", " (", ")"),
            Binder::Exists if self.is_ohio_state() => ("there exists ", ", ", " (", ")"),
            Binder::ForAll => ("For all ", ", For all ", ", ", ""),
            Binder::Exists => ("There exists ", ", There exists ", ", ", ""),
            Binder::Lambda => ("lambda(", ", ", ").(", ")"),
            Binder::SetOf => ("{", "", " | ", "}"),
        };
        let (terms, outside) = (self.terms, self.bound.len());
        let symbols = terms.subterms([body]).into_iter().filter_map(|part| terms.as_symbol(part));
        let taken: FxHashSet<_> =
            symbols.map(|symbol| terms.symbol(symbol).name.as_str()).collect();
        self.text(open)?;
        for (index, &sort) in sorts.iter().enumerate() {
            let mut name = self.terms.bound_name(term, index).to_string();
            if self.is_source {
                name = name.replace(|c: char| !c.is_alphanumeric(), "_");
            }
            while taken.contains(name.as_str()) || self.bound.contains(&name) {
                name.push(if self.is_source { '_' } else { '\'' });
            }
            self.text(&name)?;
            self.bound.push(name);
            match sorts.get(index + 1) {
                Some(&next) if next == sort => self.text(", ")?,
                next => {
                    write!(self.out, ": {}", self.terms.display_sort(sort))?;
                    self.text(if next.is_some() { between_groups } else { before_body })?;
                }
            }
        }
        self.between("", body, Level::Quantifier, close)?;
        self.bound.truncate(outside);
        Ok(())
    }
}
