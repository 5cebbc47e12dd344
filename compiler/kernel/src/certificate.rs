//! Certificates of contradiction: clauses from known formulas, from the meaning of `and`, from sums
//! of inequalities, and by resolution.

use std::fmt;

use resolvent_logic::{IBig, Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{Kernel, Linear};

/// Each step yields a clause. One with a single literal not yet known false makes that literal
/// true for all later steps, and one with none ends the proof.
#[derive(Clone, Debug)]
pub enum Step {
    /// A known formula. `not (a and b)` yields `not a or not b`.
    Known(Term),
    /// A conjunction implies its operand at this position.
    Conjunct(Term, usize),
    /// A conjunction follows from all its operands.
    Conjunction(Term),
    /// These comparisons are not all true: written as `p <= 0` or `p = 0`, scaled and added, they
    /// say that a positive number is at most 0.
    Sum(Vec<(Literal, IBig)>),
    /// Were this clause false, the earlier steps named, in order, would each force a literal until
    /// one is false.
    Resolution(Vec<Literal>, Vec<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub atom: Term,
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    WrongContext,
    InvalidStep(usize),
    NoContradiction,
}

type Clause = SmallVec<[Literal; 4]>;

#[derive(Default)]
struct Replay {
    clauses: Vec<Clause>,
    values: FxHashMap<Term, bool>,
}

enum Status {
    False,
    Forces(Literal),
    Open,
}

pub(crate) fn replay(kernel: &Kernel, certificate: &[Step]) -> Result<(), Rejection> {
    let mut replay = Replay::default();
    replay.values.extend([(Term::TRUE, true), (Term::FALSE, false)]);
    for (position, step) in certificate.iter().enumerate() {
        let clause = replay.clause(kernel, step).ok_or(Rejection::InvalidStep(position))?;
        match replay.status(&clause) {
            Status::False => return Ok(()),
            Status::Forces(literal) => drop(replay.values.insert(literal.atom, literal.holds)),
            Status::Open => {}
        }
        replay.clauses.push(clause);
    }
    Err(Rejection::NoContradiction)
}

impl Replay {
    fn clause(&mut self, kernel: &Kernel, step: &Step) -> Option<Clause> {
        let terms = kernel.terms();
        let exists = |term: Term| term.index() < terms.count();
        let conjuncts = |term| exists(term).then(|| terms.operands_of(Op::And, term)).flatten();
        let denial = |&term: &Term| !Literal::of(terms, term);
        match step {
            &Step::Known(formula) if kernel.is_known(formula) => {
                let literal = Literal::of(terms, formula);
                Some(match conjuncts(literal.atom) {
                    Some(parts) if !literal.holds => parts.iter().map(denial).collect(),
                    _ => smallvec![literal],
                })
            }
            Step::Known(_) => None,
            Step::Conjunct(and, index) => {
                let part = *conjuncts(*and)?.get(*index)?;
                Some(smallvec![denial(and), Literal::of(terms, part)])
            }
            &Step::Conjunction(and) => {
                Some(conjuncts(and)?.iter().map(denial).chain([Literal::of(terms, and)]).collect())
            }
            Step::Sum(premises) => {
                let mut sum = Linear::default();
                for (literal, factor) in premises {
                    let (form, is_equation) =
                        exists(literal.atom).then(|| literal.form(terms))??;
                    if !is_equation && *factor < IBig::ZERO {
                        return None;
                    }
                    sum.add_scaled(&form, factor);
                }
                (*sum.as_constant()? > IBig::ZERO)
                    .then(|| premises.iter().map(|&(literal, _)| !literal).collect())
            }
            Step::Resolution(clause, reasons) => {
                let mut supposed = Vec::new();
                let follows = self.follows(clause, reasons, &mut supposed);
                for atom in supposed {
                    self.values.remove(&atom);
                }
                follows.then(|| clause.iter().copied().collect())
            }
        }
    }

    /// Leaves in `supposed` the atoms that it gave a value.
    fn follows(&mut self, clause: &[Literal], reasons: &[usize], supposed: &mut Vec<Term>) -> bool {
        for literal in clause {
            match self.values.get(&literal.atom) {
                Some(&value) if value == literal.holds => return true,
                Some(_) => {}
                None => {
                    self.values.insert(literal.atom, !literal.holds);
                    supposed.push(literal.atom);
                }
            }
        }
        for &reason in reasons {
            match self.clauses.get(reason).map(|reason| self.status(reason)) {
                Some(Status::False) => return true,
                Some(Status::Forces(literal)) => {
                    self.values.insert(literal.atom, literal.holds);
                    supposed.push(literal.atom);
                }
                Some(Status::Open) => {}
                None => return false,
            }
        }
        false
    }

    fn status(&self, clause: &[Literal]) -> Status {
        let mut status = Status::False;
        for &literal in clause {
            match (self.values.get(&literal.atom), &status) {
                (Some(&value), _) if value != literal.holds => {}
                (None, Status::False) => status = Status::Forces(literal),
                (None, &Status::Forces(other)) if other == literal => {}
                _ => return Status::Open,
            }
        }
        status
    }
}

impl Literal {
    /// `formula` without its leading negations.
    pub fn of(terms: &Terms, formula: Term) -> Literal {
        match terms.operands_of(Op::Not, formula) {
            Some(&[inner]) => !Literal::of(terms, inner),
            _ => Literal { atom: formula, holds: true },
        }
    }

    /// A comparison of integers as `(p, false)` for `p <= 0`, or `(p, true)` for `p = 0`.
    pub fn form(self, terms: &Terms) -> Option<(Linear, bool)> {
        let (op, &[left, right]) = terms.as_op(self.atom)? else { return None };
        match (op, self.holds) {
            (Op::LessEqual, true) => Some((Linear::difference(terms, left, right), false)),
            (Op::LessEqual, false) => {
                Some((Linear::difference(terms, right, left).plus(IBig::ONE), false))
            }
            (Op::Equal, true) if terms.sort_of(left) == Sort::INTEGER => {
                Some((Linear::difference(terms, left, right), true))
            }
            _ => None,
        }
    }
}

impl std::ops::Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal { atom: self.atom, holds: !self.holds }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Rejection::WrongContext => write!(out, "the certificate is for another condition"),
            Rejection::InvalidStep(step) => write!(out, "step {step} of the certificate is wrong"),
            Rejection::NoContradiction => write!(out, "the certificate ends in no contradiction"),
        }
    }
}
