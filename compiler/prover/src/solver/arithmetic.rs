//! Comparisons as bounds of the simplex, and the comparisons that a bound decides.

use resolvent_logic::Term;

use super::simplex::{Bound, Conflict};
use super::{ClauseId, ColumnId, Lit, Number, Origin, Side, Solver};

/// `column <= constant`, or `column = constant`.
#[derive(Clone)]
pub(super) struct Comparison {
    column: ColumnId,
    constant: Number,
    is_equation: bool,
}

impl Solver {
    pub fn add_column(&mut self, term: Term, definition: Vec<(ColumnId, Number)>) -> ColumnId {
        self.comparisons.push(Default::default());
        self.simplex.add_column(term, definition)
    }

    pub fn add_comparison(
        &mut self,
        atom: Term,
        column: ColumnId,
        constant: Number,
        is_equation: bool,
    ) -> Lit {
        self.backtrack(0);
        let lit = self.add_variable(atom);
        self.variables[lit.variable()].comparison =
            Some(Comparison { column, constant, is_equation });
        self.comparisons[column].push(lit.variable() as u32);
        for side in [Side::Lower, Side::Upper] {
            self.propagate_bound(lit, column, side);
        }
        lit
    }

    /// Whether the present values satisfy `lit`, if it is a comparison.
    pub fn holds_at_values(&self, lit: Lit) -> Option<bool> {
        let comparison = self.variables[lit.variable()].comparison.as_ref()?;
        let order = self.simplex.value(comparison.column).cmp(&comparison.constant);
        let holds = if comparison.is_equation { order.is_eq() } else { order.is_le() };
        Some(holds == lit.is_positive())
    }

    /// A false equation is no bound: the caller splits it if the values break it.
    pub(super) fn assert_comparison(&mut self, lit: Lit) -> Result<(), ClauseId> {
        let Some(Comparison { column, constant, is_equation }) =
            self.variables[lit.variable()].comparison.clone()
        else {
            return Ok(());
        };
        let (sides, value): (&[Side], _) = match (is_equation, lit.is_positive()) {
            (true, true) => (&[Side::Lower, Side::Upper], constant),
            (true, false) => return Ok(()),
            (false, true) => (&[Side::Upper], constant),
            (false, false) => (&[Side::Lower], &constant + &Number::ONE),
        };
        for &side in sides {
            match self.simplex.tighten(column, side, Bound { value: value.clone(), reason: lit }) {
                Err(conflict) => return Err(self.store_sum(conflict, false)),
                Ok(false) => {}
                Ok(true) => {
                    self.spend(1 + self.comparisons[column].len() / 4);
                    for index in 0..self.comparisons[column].len() {
                        let other = Lit::positive(self.comparisons[column][index] as usize);
                        self.propagate_bound(other, column, side);
                    }
                }
            }
        }
        Ok(())
    }

    /// Assigns the comparison `lit` on `column` if the bound on `side` decides it.
    fn propagate_bound(&mut self, lit: Lit, column: ColumnId, side: Side) {
        let (None, Some(comparison), Some(bound)) = (
            self.value(lit),
            &self.variables[lit.variable()].comparison,
            self.simplex.columns[column].bound(side),
        ) else {
            return;
        };
        let refuted = match side {
            Side::Upper if !comparison.is_equation => {
                (bound.value <= comparison.constant).then_some(!lit)
            }
            _ => side.excludes(&bound.value, &comparison.constant).then_some(lit),
        };
        if let Some(refuted) = refuted {
            let premises = vec![(refuted, side.opposite().factor()), (bound.reason, side.factor())];
            let reason = self.store_sum(premises, true);
            self.assign(!refuted, Some(reason));
        }
    }

    pub(super) fn store_sum(&mut self, premises: Conflict, is_watched: bool) -> ClauseId {
        let lits = premises.iter().map(|&(lit, _)| !lit).collect();
        self.store(lits, Origin::Sum(premises), is_watched)
    }
}
