//! The cheapest tier: a short search for a sum of known inequalities that contradicts a denied goal.

use dashu_int::ops::Abs;
use resolvent_kernel::{Kernel, Linear, Literal, Rule, Step};
use resolvent_logic::{IBig, Op, Sort, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// How many inequalities over several monomials a sum may have, and how many are tried in all.
const DEPTH: usize = 3;
const TRIES: usize = 40;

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

/// Positions in the list, with factors.
type Premises = SmallVec<[(usize, IBig); 4]>;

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
        form.parts.iter().for_each(|part| self.meet(kernel, part.0));
        let (sign, (factor, premises)) = (self.contradict(&form).map(|found| (1, found)))
            .or_else(|| is_equation.then(|| Some((-1, self.contradict(&form.negated())?)))?)?;
        let mut sum = vec![(literal, factor * sign)];
        for (position, factor) in premises {
            let Inequality { formula, sign, .. } = self.list[position];
            steps.push(Step::Known(formula));
            sum.push((Literal::of(kernel.terms(), formula), factor * sign));
        }
        steps.push(Step::Sum(sum));
        Some(())
    }

    /// A factor for `form`, and premises to add to it, that leave a positive constant.
    fn contradict(&self, form: &Linear) -> Option<(IBig, Premises)> {
        let mut tries = TRIES;
        (0..=DEPTH).find_map(|depth| self.search(form, depth, None, &mut tries))
    }

    fn search(
        &self,
        form: &Linear,
        depth: usize,
        last: Option<Term>,
        tries: &mut usize,
    ) -> Option<(IBig, Premises)> {
        if depth == 0 {
            let (least, premises) = self.least(form)?;
            return (least > IBig::ZERO).then_some((IBig::ONE, premises));
        }
        for (monomial, coefficient) in form.parts.iter().rev() {
            for &user in
                self.by_term[monomial].users.iter().rev().filter(|&&user| Some(user) != last)
            {
                for position in self.by_term[&user].bounds.into_iter().flatten() {
                    let other = &self.list[position].form;
                    let against = other.coefficient(*monomial)?;
                    if against.sign() == coefficient.sign() {
                        continue;
                    }
                    *tries = tries.checked_sub(1)?;
                    let (own, theirs) = (against.abs(), coefficient.abs());
                    let mut sum = Linear::default();
                    sum.add_scaled(form, &own);
                    sum.add_scaled(other, &theirs);
                    if let Some((factor, mut premises)) =
                        self.search(&sum, depth - 1, Some(user), tries)
                    {
                        premises.push((position, &factor * theirs));
                        return Some((factor * own, premises));
                    }
                }
            }
        }
        None
    }

    /// The least value of `form` by the bounds of its monomials alone, and those bounds.
    fn least(&self, form: &Linear) -> Option<(IBig, Premises)> {
        let (mut premises, mut constant) = (Premises::new(), form.constant.clone());
        for (monomial, coefficient) in &form.parts {
            let position = self.by_term[monomial].bounds[usize::from(*coefficient < IBig::ZERO)]?;
            let factor = coefficient.abs();
            constant += &self.list[position].form.constant * &factor;
            premises.push((position, factor));
        }
        Some((constant, premises))
    }

    /// Takes in a known normal formula, if it is a comparison.
    pub fn add(&mut self, kernel: &mut Kernel, formula: Term) {
        let literal = Literal::of(kernel.terms(), formula);
        let Some((form, is_equation)) = literal.form(kernel.terms()) else { return };
        let polynomial = kernel.terms().children(literal.atom)[0];
        form.parts.iter().for_each(|part| self.meet(kernel, part.0));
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

    /// Takes in the bounds that a known `equation`, already added, puts on `name`.
    pub fn add_bounds(&mut self, kernel: &mut Kernel, equation: Term, name: Term) {
        let form = Literal::of(kernel.terms(), equation).form(kernel.terms());
        let Some(value) = form.and_then(|(form, _)| form.solved_for(name)) else { return };
        let own = Linear::of(kernel.terms(), name);
        for (value, own) in [(value.clone().negated(), own.clone()), (value, own.negated())] {
            let Some((least, _)) = self.least(&value) else { continue };
            let bound = kernel.build().plain_at_most_zero(own.plus(least));
            let (denial, mark) = (kernel.build().not(bound), self.mark());
            kernel.suppose(denial);
            let certificate = self.refute(kernel, denial).unwrap_or_default();
            self.restore(mark);
            if kernel.discharge(&certificate).is_ok() {
                self.add(kernel, bound);
            }
        }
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

    /// Takes in the bounds that a monomial has by its nature.
    fn meet(&mut self, kernel: &mut Kernel, monomial: Term) {
        if self.introduce(monomial) && kernel.terms().as_symbol(monomial).is_none() {
            let bounds = kernel.derive(&Rule::Bounds(monomial));
            kernel.terms().conjuncts(bounds).into_iter().for_each(|bound| self.add(kernel, bound));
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
