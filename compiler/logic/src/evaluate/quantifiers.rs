//! Deciding that something holds for all values of some variables.
//!
//! A finite sort is listed, a record is taken field by field, and the integers are swept in cells.
//! Any other variable is first a generic value, which only equality may look at, and then each of
//! the values that it was compared with.

use smallvec::SmallVec;

use super::cells::Linear;
use super::{Datum, Evaluator};
use crate::{Sort, SortKind, Term, Value};

/// How far a sweep that cannot end is searched for a failure.
const MOST_ENDLESS_STEPS: u64 = 8_000;
const MOST_ENDLESS_CELLS: u32 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rival {
    Value(Value),
    /// The generic value of an outer variable.
    Generic(usize),
}

impl Rival {
    pub(super) fn datum(&self) -> Datum {
        match self {
            Rival::Value(value) => value.into(),
            Rival::Generic(index) => Datum::Generic(*index),
        }
    }
}

type Claim<'a, 'claim, T> = &'claim dyn Fn(&mut Evaluator<'a>, &T) -> Option<bool>;

impl<'a> Evaluator<'a> {
    /// Whether `claim` holds for all values of the variables of `quantifier`.
    pub(super) fn always(
        &mut self,
        quantifier: Term,
        sorts: &[Sort],
        claim: Claim<'a, '_, [Datum]>,
    ) -> Option<bool> {
        let at_hints = self.all(self.model.hints(quantifier), |this, values| {
            claim(this, &values.iter().map(Datum::from).collect::<Vec<_>>())
        });
        if at_hints == Some(true) { self.for_all(sorts, &[], claim) } else { at_hints }
    }

    /// Whether `claim` holds for `chosen` followed by any values of `sorts`.
    pub(super) fn for_all(
        &mut self,
        sorts: &[Sort],
        chosen: &[Datum],
        claim: Claim<'a, '_, [Datum]>,
    ) -> Option<bool> {
        let [sort, rest @ ..] = sorts else { return claim(self, chosen) };
        self.nested(|this| {
            this.for_every(*sort, &|this, datum| {
                let chosen: SmallVec<[Datum; 3]> = chosen.iter().chain([datum]).cloned().collect();
                this.for_all(rest, &chosen, claim)
            })
        })
    }

    fn for_every(&mut self, sort: Sort, claim: Claim<'a, '_, Datum>) -> Option<bool> {
        let (terms, model) = (self.terms, self.model);
        match terms.kind(sort) {
            SortKind::Integer => self.for_every_integer(claim),
            SortKind::Record(fields) => {
                let sorts: Vec<Sort> = fields.iter().map(|field| field.1).collect();
                self.for_all(&sorts, &[], &|this, data| claim(this, &Datum::Record(data.into())))
            }
            _ if model.size(terms, sort).is_some() => {
                let values = model.all_values(terms, sort)?;
                self.spend(values.len())?;
                self.all(&values, |this, value| claim(this, &value.into()))
            }
            _ => {
                let (generically, mut rivals) = self.generic(|this, datum| claim(this, &datum));
                match generically {
                    Some(false) => return generically,
                    Some(true) => {}
                    None => rivals.extend(model.plain_value(terms, sort).map(Rival::Value)),
                }
                match self.all(&rivals, |this, rival| claim(this, &rival.datum()))? {
                    true => generically,
                    false => Some(false),
                }
            }
        }
    }

    /// Sweeps up from 0 and down from -1 by turns, so that a failure near 0 is found early.
    fn for_every_integer(&mut self, claim: Claim<'a, '_, Datum>) -> Option<bool> {
        let mut fronts = [Some(Linear::constant(0)), Some(Linear::constant(-1))];
        let (mut result, mut endless_cells) = (Some(true), 0);
        let late = self.steps.saturating_sub(MOST_ENDLESS_STEPS);
        while fronts.iter().any(Option::is_some) {
            for (front, direction) in fronts.iter_mut().zip([1, -1]) {
                let Some(start) = front.take() else { continue };
                self.spend(1)?;
                let (holds, axis) = self.cell(&start, direction, |this, i| claim(this, &i));
                if holds == Some(false) || !axis.is_used {
                    return holds.and_then(|holds| if holds { result } else { Some(false) });
                }
                result = holds.and(result);
                endless_cells += u32::from(axis.is_endless);
                let is_late = (axis.is_endless || axis.is_recursed_on) && self.steps < late;
                if is_late || (axis.is_endless && endless_cells > MOST_ENDLESS_CELLS) {
                    result = None;
                } else if let Some(length) = axis.length {
                    *front = Some(start.plus(direction, &length)?);
                }
            }
        }
        result
    }

    /// Runs `work` on a new generic value of an infinite sort, and gives the values that it does not
    /// stand for. The result of `work` must not contain it.
    pub(super) fn generic<T>(
        &mut self,
        work: impl FnOnce(&mut Self, Datum) -> T,
    ) -> (T, Vec<Rival>) {
        self.rivals.push(Vec::new());
        let result = work(self, Datum::Generic(self.rivals.len() - 1));
        (result, self.rivals.pop().expect("generic values nest"))
    }

    pub(super) fn equal_generic(&mut self, index: usize, other: &Datum) -> Option<bool> {
        let (index, rival) = match *other {
            Datum::Generic(other) if other == index => return Some(true),
            Datum::Generic(other) => (index.max(other), Rival::Generic(index.min(other))),
            _ => (index, Rival::Value(self.value(other)?)),
        };
        self.spend(self.rivals[index].len())?;
        if !self.rivals[index].contains(&rival) {
            self.rivals[index].push(rival);
        }
        Some(false)
    }
}
