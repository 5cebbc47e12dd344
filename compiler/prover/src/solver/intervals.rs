//! The constant bounds on monomials that the present bounds on forms imply.

use super::{Number, Side, Simplex};

/// How many inequalities long a chain to a constant may be, at the least.
const PASSES: usize = 3;

/// By side.
pub(crate) type Interval = [Option<Number>; 2];

impl Simplex {
    /// By column.
    pub fn implied_bounds(&mut self) -> Vec<Interval> {
        let own = |id: usize| self.columns[id].bounds.clone().map(|bound| Some(bound?.value));
        let mut intervals: Vec<Interval> = (0..self.columns.len()).map(own).collect();
        for column in (0..PASSES).flat_map(|_| &self.columns) {
            for side in [Side::Lower, Side::Upper] {
                if let Some(bound) = column.bound(side) {
                    self.steps += column.definition.len().pow(2) as u64;
                    tighten(&column.definition, side, &bound.value, &mut intervals);
                }
            }
        }
        intervals
    }
}

/// Bounds each part of a form by the form's `bound` and the other parts.
fn tighten(parts: &[(usize, Number)], side: Side, bound: &Number, intervals: &mut [Interval]) {
    let side_of = |factor: &Number| if factor.is_positive() { side } else { side.opposite() };
    for (id, factor) in parts {
        let mut others = parts.iter().filter(|other| other.0 != *id);
        let rest = others.try_fold(bound.clone(), |rest, (other, factor)| {
            Some(
                &rest
                    - &(factor
                        * intervals[*other][side_of(factor).opposite() as usize].as_ref()?),
            )
        });
        let Some(limit) = rest.map(|rest| &rest / factor) else { continue };
        let (side, slot) = (side_of(factor), &mut intervals[*id][side_of(factor) as usize]);
        let limit =
            Number::from(&if side == Side::Upper { limit.floor() } else { -(-&limit).floor() });
        if slot.as_ref().is_none_or(|old| side.excludes(&limit, old)) {
            *slot = Some(limit);
        }
    }
}
