//! The outermost form that a term's text will have, which decides the parentheses around it.

use super::Printer;
use crate::notation::{INFIX, Level, NEGATED};
use crate::{Binder, IBig, Node, Op, Sort, Term};

pub(super) enum Shape<'a> {
    Infix(Option<Op>, &'a str, Level, &'a [Term]),
    Other(Level),
}

impl<'a> Printer<'a, '_> {
    pub(super) fn shape(&self, term: Term) -> Shape<'a> {
        let terms = self.terms;
        let (op, operands) = match terms.node(term) {
            Node::Op(op, operands) => (*op, &operands[..]),
            Node::Bind(Binder::ForAll | Binder::Exists, ..) => {
                return Shape::Other(Level::Quantifier);
            }
            Node::Integer(_) if self.negative_literal(term).is_some() => {
                return Shape::Other(Level::Prefix);
            }
            _ => return Shape::Other(Level::Primary),
        };
        match (op, operands) {
            (Op::And | Op::Or, []) => Shape::Other(Level::Primary),
            (Op::And, &[first, second]) if self.chained(first, second).is_some() => {
                Shape::Infix(Some(op), "and", Level::Relation, operands)
            }
            (Op::Equal, [left, right]) if [left, right].iter().all(|&&t| self.is_compound(t)) => {
                Shape::Infix(None, "iff", Level::Implication, operands)
            }
            (Op::Not, &[inner]) => NEGATED
                .iter()
                .find_map(|&(op, sign)| {
                    Some(Shape::Infix(None, sign, Level::Relation, terms.operands_of(op, inner)?))
                })
                .unwrap_or(Shape::Other(Level::Prefix)),
            (Op::Negate, _) => Shape::Other(Level::Prefix),
            (Op::IfThenElse, _) => Shape::Other(Level::Quantifier),
            (Op::Apply, &[function, _, _]) if let Some(sign) = self.operator_name(function) => {
                let is_relation = terms.sort_of(term) == Sort::BOOLEAN;
                let level = if is_relation { Level::Relation } else { Level::Sum };
                Shape::Infix(None, sign, level, &operands[1..])
            }
            _ => match INFIX.iter().find(|entry| entry.0 == op) {
                Some(&(_, sign, level)) => Shape::Infix(Some(op), sign, level, operands),
                None => Shape::Other(Level::Primary),
            },
        }
    }

    pub(super) fn negative_literal(&self, term: Term) -> Option<&'a IBig> {
        match self.terms.node(term) {
            Node::Integer(value) if *value < IBig::ZERO && *value != IBig::from(i64::MIN) => {
                Some(value)
            }
            _ => None,
        }
    }

    /// What `second` adds to `first`, if the two comparisons can be written as a chain.
    pub(super) fn chained(&self, first: Term, second: Term) -> Option<(&'static str, Term)> {
        let ((.., middle), (left, sign, right)) =
            (self.comparison(first)?, self.comparison(second)?);
        let is_literal = matches!(self.terms.node(middle), Node::Integer(_));
        (middle == left && !is_literal).then_some((sign, right))
    }

    /// Whether the text of `term` may start or end with a bar, which would double an outer one.
    pub(super) fn touches_bar(&self, term: Term) -> bool {
        [<[Term]>::first, <[Term]>::last].into_iter().any(|end| {
            let edge = std::iter::successors(Some(term), |&term| match self.shape(term) {
                Shape::Infix(.., operands) => end(operands).copied(),
                Shape::Other(_) => Some(self.terms.operands_of(Op::Negate, term)?[0]),
            });
            matches!(
                edge.last().map(|edge| self.terms.node(edge)),
                Some(Node::Op(Op::Length | Op::Absolute | Op::Cardinality | Op::MultisetSize, _))
            )
        })
    }

    /// Whether `term` is a formula that would need parentheses beside `=`.
    fn is_compound(&self, term: Term) -> bool {
        self.terms.sort_of(term) == Sort::BOOLEAN
            && match self.terms.node(term) {
                Node::Op(op, _) => INFIX.iter().any(|entry| entry.0 == *op),
                node => matches!(node, Node::Bind(..)),
            }
    }

    fn operator_name(&self, function: Term) -> Option<&'a str> {
        let name = &self.terms.symbol(self.terms.as_symbol(function)?).name;
        (!name.contains(char::is_alphanumeric)).then_some(name)
    }

    fn comparison(&self, term: Term) -> Option<(Term, &'static str, Term)> {
        match self.terms.node(term) {
            Node::Op(Op::Less, sides) => Some((sides[0], " < ", sides[1])),
            Node::Op(Op::LessEqual, sides) => Some((sides[0], " <= ", sides[1])),
            _ => None,
        }
    }
}
