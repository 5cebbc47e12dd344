//! The cheapest tier: a short search for a sum of known inequalities that contradicts a denied goal.

mod bounds;
mod sums;

use resolvent_kernel::{Kernel, Linear, Literal, Rule, Step};
use resolvent_logic::{IBig, Op, Sort, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use bounds::Value;

/// The tightest known bounds on each polynomial.
#[derive(Default)]
pub(crate) struct Inequalities {
    list: Vec<Inequality>,
    by_term: FxHashMap<Term, Known>,
    undo: Vec<Undo>,
}

/// `form <= 0`, which is `sign` times what the kernel reads in `formula`.
struct Inequality {
    formula: Term,
    sign: i8,
    form: Linear,
}

#[derive(Default)]
struct Known {
    /// Of a polynomial: its lower and its upper bound.
    bounds: [Option<usize>; 2],
    /// Of a monomial: the other polynomials that have it.
    users: SmallVec<[Term; 4]>,
}

enum Undo {
    Term(Term),
    Bound(Term, usize, Option<usize>),
    User(Term),
}

#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, usize);

impl Inequalities {
    /// A certificate that `denial`, a known normal formula, is false. It adds to the inequalities.
    pub fn refute(&mut self, kernel: &mut Kernel, denial: Term) -> Option<Vec<Step>> {
        let conjuncts = kernel.terms().operands_of(Op::And, denial);
        let conjuncts: SmallVec<[Term; 4]> = conjuncts.unwrap_or(&[denial]).into();
        if conjuncts.len() > 1 {
            conjuncts.iter().for_each(|&conjunct| self.add(kernel, conjunct));
        }
        conjuncts.into_iter().rev().find_map(|clause| {
            let mut steps = Vec::new();
            self.refute_clause(kernel, clause, None, &mut steps).map(|()| steps)
        })
    }

    /// `test` or its negation, if one is known or can be made so.
    pub fn decide(&mut self, kernel: &mut Kernel, test: Term) -> Option<Term> {
        let denial = kernel.build().not(test);
        let known = [test, denial].into_iter().find(|&case| kernel.is_known(case));
        known.or_else(|| {
            [test, denial].into_iter().find_map(|case| {
                let mark = self.mark();
                kernel.suppose(case);
                let certificate = self.refute(kernel, case).unwrap_or_default();
                self.restore(mark);
                kernel.discharge(&certificate).ok()
            })
        })
    }

    /// Adds the steps that make every literal of a known clause false, but the one of `spared`.
    fn refute_clause(
        &mut self,
        kernel: &mut Kernel,
        clause: Term,
        spared: Option<Term>,
        steps: &mut Vec<Step>,
    ) -> Option<()> {
        for literal in clause_literals(kernel, clause) {
            if Some(literal.atom) != spared {
                self.refute_literal(kernel, literal, steps)?;
            }
        }
        steps.push(Step::Known(clause));
        Some(())
    }

    fn refute_literal(
        &mut self,
        kernel: &mut Kernel,
        literal: Literal,
        steps: &mut Vec<Step>,
    ) -> Option<()> {
        let opposite = if literal.holds { kernel.build().not(literal.atom) } else { literal.atom };
        if kernel.is_known(opposite) && kernel.terms().operands_of(Op::And, literal.atom).is_none()
        {
            steps.push(Step::Known(opposite));
            return Some(());
        }
        let Some((form, is_equation)) = literal.form(kernel.terms()) else {
            (!literal).form(kernel.terms())?;
            let split = split_equation(kernel, literal.atom)?;
            return self.refute_clause(kernel, split, Some(literal.atom), steps);
        };
        self.meet_all(kernel, &form);
        let terms = kernel.terms();
        self.contradict(terms, &form, &[(literal, IBig::ONE)], steps).or_else(|| {
            let reversed = is_equation.then(|| form.negated())?;
            self.contradict(terms, &reversed, &[(literal, IBig::NEG_ONE)], steps)
        })
    }

    /// Takes in a known normal formula, if it is a comparison.
    pub fn add(&mut self, kernel: &mut Kernel, formula: Term) {
        let literal = Literal::of(kernel.terms(), formula);
        let Some((form, is_equation)) = literal.form(kernel.terms()) else { return };
        let polynomial = kernel.terms().children(literal.atom)[0];
        self.meet_all(kernel, &form);
        if form.parts.len() > 1 && self.introduce(polynomial) {
            for (monomial, _) in &form.parts {
                self.by_term.entry(*monomial).or_default().users.push(polynomial);
                self.undo.push(Undo::User(*monomial));
            }
        }
        if is_equation {
            self.tighten(
                polynomial,
                0,
                Inequality { formula, sign: -1, form: form.clone().negated() },
            );
        }
        self.tighten(polynomial, usize::from(literal.holds), Inequality { formula, sign: 1, form });
    }

    fn tighten(&mut self, polynomial: Term, side: usize, inequality: Inequality) {
        let Some(known) = self.by_term.get_mut(&polynomial) else { return };
        let old = known.bounds[side];
        if old.is_none_or(|old| self.list[old].form.constant < inequality.form.constant) {
            known.bounds[side] = Some(self.list.len());
            self.list.push(inequality);
            self.undo.push(Undo::Bound(polynomial, side, old));
        }
    }

    /// Takes in the bounds that the monomials of `form` have by their nature.
    fn meet_all(&mut self, kernel: &mut Kernel, form: &Linear) {
        for &(monomial, _) in &form.parts {
            if self.introduce(monomial) && kernel.terms().as_symbol(monomial).is_none() {
                let bounds = kernel.derive(&Rule::Bounds(monomial));
                kernel
                    .terms()
                    .conjuncts(bounds)
                    .into_iter()
                    .for_each(|bound| self.add(kernel, bound));
            }
        }
    }

    fn introduce(&mut self, term: Term) -> bool {
        let is_new = !self.by_term.contains_key(&term);
        if is_new {
            self.by_term.insert(term, Known::default());
            self.undo.push(Undo::Term(term));
        }
        is_new
    }

    pub fn mark(&self) -> Mark {
        Mark(self.list.len(), self.undo.len())
    }

    pub fn restore(&mut self, Mark(list, undo): Mark) {
        self.list.truncate(list);
        for change in self.undo.drain(undo..).rev() {
            match change {
                Undo::Term(term) => drop(self.by_term.remove(&term)),
                Undo::Bound(term, side, old) => {
                    self.by_term.entry(term).or_default().bounds[side] = old
                }
                Undo::User(term) => drop(self.by_term.entry(term).or_default().users.pop()),
            }
        }
    }
}

/// What a known relation between strings says of their lengths.
pub(crate) fn lengths_in(kernel: &mut Kernel, relation: Term) -> Option<Term> {
    let terms = kernel.terms();
    let (Op::Equal | Op::IsPermutation, &[left, _]) = terms.as_op(relation)? else { return None };
    terms.entry_sort(terms.sort_of(left))?;
    let implication = kernel.derive(&Rule::Sizes(relation));
    Some(kernel.detach(implication))
}

/// The literals of the clause that `Step::Known` yields for `formula`.
pub(crate) fn clause_literals(kernel: &Kernel, formula: Term) -> SmallVec<[Literal; 4]> {
    let (terms, literal) = (kernel.terms(), Literal::of(kernel.terms(), formula));
    match terms.operands_of(Op::And, literal.atom) {
        Some(parts) if !literal.holds => {
            parts.iter().map(|&part| !Literal::of(terms, part)).collect()
        }
        _ => SmallVec::from_slice(&[literal]),
    }
}

/// The known clause that `equation`, between integers, holds unless one side is less.
pub(crate) fn split_equation(kernel: &mut Kernel, equation: Term) -> Option<Term> {
    let sides = kernel.terms().operands_of(Op::Equal, equation)?;
    if kernel.terms().sort_of(sides[0]) != Sort::INTEGER {
        return None;
    }
    let meaning = kernel.derive(&Rule::Meaning(equation));
    let concludes = |&clause: &Term| {
        clause_literals(kernel, clause).contains(&Literal { atom: equation, holds: true })
    };
    kernel.terms().operands_of(Op::And, meaning)?.iter().copied().find(concludes)
}
