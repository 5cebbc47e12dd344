//! Common factors that the model's equations expose. That `x mod n` is `r`, for one, comes down to
//! the sign of some `p` for which `n * p` lies between `-n` and `n`.

use resolvent_kernel::Linear;
use resolvent_logic::{IBig, Op, Term};

use super::Search;
use super::witnesses::exact_quotient;
use crate::equations::is_unit;

const MOST_COFACTORS: usize = 6;

impl Search<'_, '_> {
    /// `whole / factor`, if the equations in force make it a polynomial.
    pub(super) fn exact_cofactor(&mut self, whole: Term, factor: Term) -> Option<Term> {
        let whole = Linear::of(self.kernel.terms(), whole);
        let reduced = self.reduced(vec![whole], factor).swap_remove(0);
        let reduced = self.kernel.build().sum(&reduced);
        exact_quotient(self.kernel.build(), reduced, factor)
    }

    /// Each bound in force on a column that is fixed, or is not, as a form that is 0 at the bound.
    fn bounds(&self, are_fixed: bool) -> Vec<Linear> {
        let simplex = &self.solver.simplex;
        let columns = simplex.columns.iter().enumerate().filter(|it| it.1.is_fixed() == are_fixed);
        let bounds = columns.flat_map(|(id, column)| {
            let bounds = column.bounds.iter().flatten().skip(usize::from(are_fixed));
            bounds.map(move |bound| simplex.form(id).plus(-bound.value.floor()))
        });
        bounds.collect()
    }

    /// `forms`, with the monomials that lack `factor` replaced as far as the equations in force
    /// allow. The equations that could replace none follow.
    fn reduced(&mut self, mut forms: Vec<Linear>, factor: Term) -> Vec<Linear> {
        let (mut equations, build) = (self.bounds(true), self.kernel.build());
        let mut steps = equations.len() + forms.len();
        while let Some(equation) = equations.pop() {
            let is_free =
                |part: &&(Term, IBig)| is_unit(&part.1) && !build.factors(part.0).contains(&factor);
            let Some((pivot, sign)) = equation.parts.iter().find(is_free) else {
                forms.push(equation);
                continue;
            };
            for form in equations.iter_mut().chain(&mut forms) {
                if let Some(multiple) = form.coefficient(*pivot).map(|c| -(c * sign)) {
                    form.add_scaled(&equation, &multiple);
                    steps += 2 * equation.parts.len();
                }
            }
        }
        self.solver.spend(3 * steps);
        forms
    }

    /// Each `p` of several monomials for which a bound in force, once reduced, is on `factor * p`.
    pub(super) fn cofactors(&mut self, factor: Term) -> Vec<Linear> {
        let (bounds, build) = (self.reduced(self.bounds(false), factor), self.kernel.build());
        let mut cofactors = Vec::new();
        for bound in bounds {
            let mut cofactor = Linear::default();
            for (monomial, coefficient) in bound.parts {
                let mut others = build.factors(monomial);
                if let Some(position) = others.iter().position(|&other| other == factor) {
                    others[position] = build.integer(coefficient);
                    let part = build.op(Op::Multiply, &others);
                    cofactor.add_scaled(&Linear::of(build.terms(), part), &IBig::ONE);
                }
            }
            let is_new =
                !cofactors.contains(&cofactor) && !cofactors.contains(&cofactor.clone().negated());
            if cofactor.parts.len() > 1 && is_new && cofactors.len() < MOST_COFACTORS {
                cofactors.push(cofactor);
            }
        }
        cofactors
    }
}
