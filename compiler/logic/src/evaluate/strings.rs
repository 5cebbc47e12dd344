//! Strings and multisets.

use super::cells::Linear;
use super::{Datum, Evaluator};
use crate::{IBig, Op};

impl Evaluator<'_> {
    pub(super) fn string_operator(&mut self, op: Op, data: &[Datum]) -> Option<Datum> {
        use Datum::{Boolean, Integer, Multiset, String};
        use Op::*;
        let count = |count: usize| Integer(Linear::constant(count));
        let result = match (op, data) {
            (Length, [String(s)]) | (MultisetSize, [Multiset(s)]) => return Some(count(s.len())),
            (EntryAt, [Integer(index), String(s)]) => {
                self.is_natural(index.clone())?.then_some(())?;
                return s.get(self.position(index, s.len())?).cloned();
            }
            (EmptyString(_) | UnitString, _) => String(data.into()),
            (Concatenate, [String(s), String(t)]) => String([&s[..], t].concat().into()),
            (Reverse, [String(s)]) => String(s.iter().rev().cloned().collect()),
            (Part, [Integer(start), Integer(end), String(s)]) => {
                let (start, end) = (self.position(start, s.len())?, self.position(end, s.len())?);
                String(s[start..end.max(start)].into())
            }
            (ConcatenateRange, [Integer(first), Integer(last), function]) => {
                String(self.concatenate_range(first, last, function)?.into())
            }
            (Occurrences, [x, String(s)]) | (Multiplicity, [x, Multiset(s)]) => {
                count(self.occurrences(x, s)?)
            }
            (IsSubstring, [String(s), _]) if s.is_empty() => Boolean(true),
            (IsSubstring, [String(s), String(t)]) => Boolean(
                !self.all(t.windows(s.len()), |this, piece| Some(!this.equal_lists(s, piece)?))?,
            ),
            (IsPermutation, [String(s), String(t)]) => Boolean(self.is_permutation(s, t)?),
            (IsUniversallyRelated, [String(s), String(t), relation]) => {
                Boolean(self.all(&s[..], |this, x| this.relates_to_all(relation, x, t))?)
            }
            (IsConformal, [relation, String(s)]) => {
                Boolean(self.all(0..s.len(), |this, at| {
                    this.relates_to_all(relation, &s[at], &s[at + 1..])
                })?)
            }
            (MultisetOf, [String(s)]) => Multiset(s.clone()),
            (MultisetSum, [Multiset(s), Multiset(t)]) => Multiset([&s[..], t].concat().into()),
            (MultisetWithout, [Multiset(s), Multiset(t)]) => Multiset(self.without(s, t)?.into()),
            // A generic operand.
            _ => return None,
        };
        if let String(entries) | Multiset(entries) = &result {
            self.spend(entries.len())?;
        }
        Some(result)
    }

    /// `index`, clipped to `0..=length`.
    fn position(&mut self, index: &Linear, length: usize) -> Option<usize> {
        if self.at_most(index, &Linear::constant(0))? {
            Some(0)
        } else if self.at_most(&Linear::constant(length), index)? {
            Some(length)
        } else {
            usize::try_from(self.pin(index)).ok()
        }
    }

    fn concatenate_range(
        &mut self,
        first: &Linear,
        last: &Linear,
        function: &Datum,
    ) -> Option<Vec<Datum>> {
        let mut entries = Vec::new();
        if !self.at_most(first, last)? {
            return Some(entries);
        }
        let pieces = usize::try_from(self.pin(&last.plus(-1, first)?) + 1).ok()?;
        self.spend(pieces)?;
        for offset in 0..pieces {
            let index = Datum::Integer(first.shifted(offset));
            let Datum::String(piece) = self.call(function, &[index])? else { return None };
            self.spend(piece.len())?;
            entries.extend_from_slice(&piece);
        }
        Some(entries)
    }

    /// Counts in a `ConcatenateRange` without writing it out, so an array may be of any length.
    pub(super) fn occurrences_in_range(&mut self, data: &[Datum]) -> Option<Linear> {
        let [sought, Datum::Integer(first), Datum::Integer(last), function] = data else {
            return None;
        };
        self.sum_range(first, last, |this, index| match this.call(function, &[index])? {
            Datum::String(piece) => this.occurrences(sought, &piece).map(Linear::constant),
            _ => None,
        })
    }

    pub(super) fn occurrences(&mut self, sought: &Datum, entries: &[Datum]) -> Option<usize> {
        self.spend(entries.len())?;
        entries.iter().map(|entry| self.equal(sought, entry).map(usize::from)).sum()
    }

    pub(super) fn is_permutation(&mut self, left: &[Datum], right: &[Datum]) -> Option<bool> {
        if let [Some(left), Some(right)] = [left, right].map(sorted_numbers) {
            self.spend(left.len() + right.len())?;
            return Some(left == right);
        }
        Some(left.len() == right.len() && self.without(left, right)?.is_empty())
    }

    /// What is left of `members` when each of `removed` takes away one that equals it.
    fn without(&mut self, members: &[Datum], removed: &[Datum]) -> Option<Vec<Datum>> {
        let mut left = members.to_vec();
        for sought in removed {
            for index in 0..left.len() {
                self.spend(1)?;
                if self.equal(sought, &left[index])? {
                    left.swap_remove(index);
                    break;
                }
            }
        }
        Some(left)
    }

    fn relates_to_all(&mut self, relation: &Datum, x: &Datum, others: &[Datum]) -> Option<bool> {
        self.all(others, |this, y| this.call(relation, &[x.clone(), y.clone()])?.truth())
    }
}

/// The entries in order, if all are numbers that do not vary.
fn sorted_numbers(entries: &[Datum]) -> Option<Vec<&IBig>> {
    let numbers = entries.iter().map(|entry| match entry {
        Datum::Integer(number) if number.is_constant() => Some(&number.value),
        _ => None,
    });
    let mut numbers: Vec<&IBig> = numbers.collect::<Option<_>>()?;
    numbers.sort_unstable();
    Some(numbers)
}
