//! Common factors that the model's equations expose. That `x mod n` is `r`, for one, comes down to
//! the sign of some `p` for which `n * p` lies between `-n` and `n`.

use resolvent_kernel::Linear;
use resolvent_logic::{IBig, Op, Term};

use super::Search;
use crate::context::is_unit;
use crate::solver::Side;

const MOST_COFACTORS: usize = 6;

impl Search<'_, '_> {
    /// Each `p` of several monomials for which a bound in force, once equations have taken the other
    /// monomials out of it, is on `factor * p`.
    pub(super) fn cofactors(&mut self, factor: Term) -> Vec<Linear> {
        let (simplex, mut equations, mut bounds) = (&self.solver.simplex, Vec::new(), Vec::new());
        for (id, column) in simplex.columns.iter().enumerate() {
            let sides = [Side::Lower, Side::Upper].map(|side| column.bound(side));
            let mut forms =
                sides.into_iter().flatten().map(|b| simplex.form(id).plus(-b.value.floor()));
            match column.is_fixed() {
                true => equations.extend(forms.next()),
                false => bounds.extend(forms),
            }
        }
        let build = self.kernel.build();
        let mut steps = equations.len() + bounds.len();
        while let Some(equation) = equations.pop() {
            let is_free =
                |part: &&(Term, IBig)| is_unit(&part.1) && !build.factors(part.0).contains(&factor);
            let Some((pivot, sign)) = equation.parts.iter().find(is_free) else {
                bounds.push(equation);
                continue;
            };
            for form in equations.iter_mut().chain(&mut bounds) {
                if let Some(multiple) = form.coefficient(*pivot).map(|c| -(c * sign)) {
                    form.add_scaled(&equation, &multiple);
                    steps += 2 * equation.parts.len();
                }
            }
        }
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
        self.solver.spend(3 * steps);
        cofactors
    }
}
