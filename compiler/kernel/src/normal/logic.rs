//! Normal forms of connectives, equality, conditionals and binders.

use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term};
use smallvec::SmallVec;

use super::{Normalizer, Operands};
use crate::Linear;

impl Normalizer {
    pub(super) fn connective(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        Some(match (op, operands) {
            (Op::Not, &[formula]) => self.not(formula),
            (Op::And, _) => self.and(operands),
            (Op::Or, _) => self.or(operands),
            (Op::Implies, &[premise, conclusion]) => {
                let denial = self.not(conclusion);
                let counterexample = self.and(&[premise, denial]);
                self.not(counterexample)
            }
            (Op::IfThenElse, &[condition, yes, no]) => self.conditional(condition, yes, no),
            _ => return None,
        })
    }

    pub fn not(&mut self, formula: Term) -> Term {
        self.terms.not(formula)
    }

    pub fn and(&mut self, parts: &[Term]) -> Term {
        let mut kept = Operands::new();
        for &part in parts.iter().filter(|&&part| part != Term::TRUE) {
            kept.extend_from_slice(self.terms.operands_of(Op::And, part).unwrap_or(&[part]));
        }
        kept.sort_unstable();
        kept.dedup();
        let is_denied = |&part: &Term| match self.terms.operands_of(Op::Not, part) {
            Some(denied) => kept.binary_search(&denied[0]).is_ok(),
            None => part == Term::FALSE,
        };
        match kept[..] {
            [] => Term::TRUE,
            [only] => only,
            _ if kept.iter().any(is_denied) => Term::FALSE,
            _ => self.terms.intern(Node::Op(Op::And, kept)),
        }
    }

    pub fn or(&mut self, parts: &[Term]) -> Term {
        let denials: Operands = parts.iter().map(|&part| self.not(part)).collect();
        let none = self.and(&denials);
        self.not(none)
    }

    pub fn conditional(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        // A comparison that was just built may have been eliminated.
        let condition = self.cached(condition).unwrap_or(condition);
        match (condition, self.terms.operands_of(Op::Not, condition)) {
            (Term::TRUE, _) => return yes,
            (Term::FALSE, _) => return no,
            (_, Some(&[denied])) => return self.conditional(denied, no, yes),
            _ => {}
        }
        let (yes, no) = (self.branch(yes, condition, 1), self.branch(no, condition, 2));
        let unit = |string| self.terms.operands_of(Op::UnitString, string).map(|entry| entry[0]);
        match (self.terms.sort_of(yes), unit(yes), unit(no)) {
            _ if yes == no => yes,
            (Sort::BOOLEAN, ..) => term!(self, (And (Implies condition yes) (Or condition no))),
            (Sort::INTEGER, ..) => self.integer_conditional(condition, yes, no),
            (_, Some(yes), Some(no)) => term!(self, (UnitString (IfThenElse condition yes no))),
            _ => self.terms.op(Op::IfThenElse, &[condition, yes, no]),
        }
    }

    /// Of a conditional on `condition`, the operand at `position`; any other term itself.
    pub(super) fn branch(&self, term: Term, condition: Term, position: usize) -> Term {
        match self.terms.operands_of(Op::IfThenElse, term) {
            Some(operands) if operands[0] == condition => operands[position],
            _ => term,
        }
    }

    /// Equality at any sort but the integers.
    pub(super) fn equal(&mut self, left: Term, right: Term) -> Term {
        let sides = [left.min(right), left.max(right)];
        let simpler = match (self.terms.kind(self.terms.sort_of(left)), sides) {
            _ if left == right => Some(Term::TRUE),
            (_, [Term::FALSE, other]) => Some(self.not(other)),
            (_, [Term::TRUE, other]) => Some(other),
            (SortKind::Boolean | SortKind::Variable { .. }, _) => None,
            (SortKind::Record(_) | SortKind::Data { .. }, _) => self.fields_equal(left, right),
            (SortKind::String(_), _) => self.string_equal(left, right),
            _ => None,
        };
        simpler.unwrap_or_else(|| self.terms.op(Op::Equal, &sides))
    }

    /// An equation that keeps both its sides, for a lemma that is about them.
    pub fn plain_equal(&mut self, left: Term, right: Term) -> Term {
        match self.terms.sort_of(left) {
            _ if left == right => Term::TRUE,
            Sort::BOOLEAN => self.iff(left, right),
            Sort::INTEGER => self.plain_zero(Linear::difference(&self.terms, left, right)),
            _ => self.terms.op(Op::Equal, &[left.min(right), left.max(right)]),
        }
    }

    pub(crate) fn iff(&mut self, left: Term, right: Term) -> Term {
        term!(self, (And (Implies left right) (Implies right left)))
    }

    pub fn bind(&mut self, binder: Binder, sorts: &[Sort], body: Term) -> Term {
        let mut sorts = SmallVec::from_slice(sorts);
        match (binder, self.terms.node(body)) {
            (Binder::ForAll | Binder::Exists, _) if self.terms.is_closed(body) => body,
            (Binder::Exists, _) => {
                let denial = self.not(body);
                let none = self.bind(Binder::ForAll, &sorts, denial);
                self.not(none)
            }
            (Binder::ForAll, Node::Bind(Binder::ForAll, inner, body)) => {
                sorts.extend_from_slice(inner);
                self.terms.intern(Node::Bind(binder, sorts, *body))
            }
            _ => self.terms.intern(Node::Bind(binder, sorts, body)),
        }
    }

    /// The normal body of the binder `term`, with `values` for its variables.
    pub fn open(&mut self, term: Term, values: &[Term]) -> Term {
        let body = self.terms.instantiate(term, values);
        self.normalize(body)
    }
}
