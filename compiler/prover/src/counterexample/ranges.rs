//! What a function gives over a range of integers, to be summed or joined.
//!
//! A short range is written out. A long one is a few single places at each end, and between them a
//! block on which the function must be constant. That covers all of a large array.

use resolvent_logic::{Sort, Term};

use super::encode::Encoder;
use super::shapes::Shape;
use super::sum::Sum;

/// A range with numbers for its ends is written out up to this length, at any size.
const MOST_WRITTEN_OUT: usize = 12;

/// Places next to each other with one result. The stretches that are inside fill a range in order.
pub(super) struct Stretch {
    pub is_inside: Term,
    /// From the start of the range.
    pub offset: Sum,
    pub length: Sum,
    pub result: Shape,
}

impl Encoder<'_> {
    pub(super) fn stretches(&mut self, first: &Sum, last: &Sum, function: &Shape) -> Vec<Stretch> {
        let (count, entries) = ((last - first).shifted(1), self.size.entries);
        let known = count.as_number().map(|count| usize::try_from(count.max(&0.into())));
        let (leading, has_block) = match known {
            Some(Ok(count)) if count <= MOST_WRITTEN_OUT.max(3 * entries) => (count, false),
            _ => {
                self.depends_on_size = true;
                (entries, known.is_some() || self.size.has_long_ranges)
            }
        };
        let (one, start) = (Sum::number(1), first.shifted(leading));
        let mut places: Vec<(Term, Sum, Sum)> = Vec::new();
        for index in (0..leading).map(|offset| first.shifted(offset)) {
            places.push((self.circuit.at_most(&index, last), index, one.clone()));
        }
        if has_block {
            let trailing = leading / 2;
            let end = last.shifted(1 - trailing as i64);
            self.need_constant(function, &start, &end);
            places.push((self.circuit.less(&start, &end), start.clone(), &end - &start));
            for index in (0..trailing).map(|offset| end.shifted(offset)) {
                places.push((self.circuit.at_most(&start, &index), index, one.clone()));
            }
        } else {
            let is_covered = self.circuit.less(last, &start);
            self.need(is_covered);
        }
        let stretch = |(is_inside, index, length): (Term, Sum, Sum)| {
            let offset = &index - first;
            let result =
                self.under(is_inside, |this| this.call(function, &[Shape::Integer(index)]));
            Some(Stretch { is_inside, offset, length, result: result? })
        };
        places.into_iter().filter_map(stretch).collect()
    }

    /// Needs `function` to give one result from `start` up to before `end`.
    pub(super) fn need_constant(&mut self, function: &Shape, start: &Sum, end: &Sum) {
        let key = (function.clone(), start.clone(), end.clone());
        let is_constant = self.blocks.get(&key).copied().unwrap_or_else(|| {
            let (function, start, end) = key.clone();
            let is_constant = self.for_all(&[Sort::INTEGER], None, move |this, index| {
                let is_inside = this.circuit.within(&start.shifted(1), index[0].sum(), &end);
                this.given(is_inside, |this| {
                    let first = this.call(&function, &[Shape::Integer(start.clone())]);
                    let result = this.call(&function, index);
                    this.equal(&result, &first)
                })
            });
            if self.circuit.probe.is_none() {
                self.blocks.insert(key, is_constant);
            }
            is_constant
        });
        self.need(is_constant);
    }

    pub(super) fn sum_range(&mut self, first: &Sum, last: &Sum, function: &Shape) -> Sum {
        let stretches = self.stretches(first, last, function);
        let summand = |it: &Stretch| (it.is_inside, self.multiply(&it.length, it.result.sum()));
        let summands: Vec<(Term, Sum)> = stretches.iter().map(summand).collect();
        self.total(summands.iter().map(|(is_inside, summand)| (*is_inside, summand)))
    }
}
