//! The rules for what is gathered over a range of indexes: sums, counts and concatenations.

use resolvent_logic::{Binder, Op, Sort, Term};

use super::{are_integers, between, quantified};
use crate::{Linear, Normalizer};

const Z: Sort = Sort::INTEGER;

/// A term read as the total of one summand for each index from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub total: Term,
    pub first: Term,
    pub last: Term,
    /// Gives integers to add or strings to join.
    pub function: Term,
    /// If there is one, the total is how often it occurs in the joined strings.
    pub counted: Option<Term>,
    /// If there is one, the indexes are positions in it and the function gives its entries.
    source: Option<Term>,
}

impl Segment {
    pub fn of(n: &mut Normalizer, total: Term) -> Option<Segment> {
        match n.terms.as_op(total)? {
            (Op::SumRange | Op::ConcatenateRange | Op::Part, _) => {
                Some(Segment::gathering(n, total))
            }
            (Op::Occurrences, &[x, string]) => {
                Some(Segment { total, counted: Some(x), ..Segment::gathering(n, string) })
            }
            _ => None,
        }
    }

    /// Of a sum over a range, or of any string.
    fn gathering(n: &mut Normalizer, total: Term) -> Segment {
        match n.terms.as_op(total) {
            Some((Op::SumRange | Op::ConcatenateRange, &[first, last, function])) => {
                Segment { total, first, last, function, counted: None, source: None }
            }
            Some((Op::Part, &[from, to, whole])) => {
                let [first, end] = n.clipped(from, to, whole);
                let last = term!(n, (Subtract end 1));
                Segment { total, first, last, ..Segment::entries(n, whole) }
            }
            _ => Segment::entries(n, total),
        }
    }

    fn entries(n: &mut Normalizer, total: Term) -> Segment {
        let (first, last) = (n.integer(0), term!(n, (Subtract (Length total) 1)));
        Segment {
            total,
            first,
            last,
            function: n.units_of(total),
            counted: None,
            source: Some(total),
        }
    }

    fn is_number(self, n: &Normalizer) -> Option<()> {
        are_integers(n, &[self.total])
    }

    fn count(self, n: &mut Normalizer, gathered: Term) -> Term {
        self.counted.map_or(gathered, |x| term!(n, (Occurrences x gathered)))
    }

    fn summand(self, n: &mut Normalizer, index: Term) -> Term {
        let value = n.apply(self.function, &[index]);
        self.count(n, value)
    }

    /// The total over some of the indexes.
    fn over(self, n: &mut Normalizer, first: Term, last: Term) -> Term {
        let is_sum = self.counted.is_none() && self.is_number(n).is_some();
        let op = if is_sum { Op::SumRange } else { Op::ConcatenateRange };
        let gathered = match self.source {
            Some(string) => term!(n, (Part first (Add last 1) string)),
            None => n.op(op, &[first, last, self.function]),
        };
        self.count(n, gathered)
    }

    pub(super) fn short(self, n: &mut Normalizer) -> Term {
        let Segment { total, first, last, .. } = self;
        let before = term!(n, (Subtract first 1));
        let (none, only) = (self.over(n, first, before), self.summand(n, first));
        let (is_none, is_only) = (n.plain_equal(total, none), n.plain_equal(total, only));
        term!(n, (And (Implies (Less last first) is_none) (Implies (Equal first last) is_only)))
    }

    pub(super) fn split(self, n: &mut Normalizer, index: Term) -> Option<Term> {
        are_integers(n, &[index])?;
        let (before, next) = (term!(n, (Subtract {self.first} 1)), term!(n, (Add index 1)));
        let halves = [self.over(n, self.first, index), self.over(n, next, self.last)];
        let joined = n.op(self.is_number(n).map_or(Op::Concatenate, |()| Op::Add), &halves);
        let (inside, equation) =
            (between(n, before, index, self.last), n.plain_equal(self.total, joined));
        Some(term!(n, (Implies inside equation)))
    }

    /// The only index at which `equation`, from the body of a lambda over one integer, holds.
    pub fn only_index(n: &mut Normalizer, equation: Term) -> Option<Term> {
        let &[left, right] = n.terms.operands_of(Op::Equal, equation)? else { return None };
        are_integers(n, &[left])?;
        let variable = n.bound(0, Z);
        let index = n.sum(&Linear::difference(&n.terms, left, right).solved_for(variable)?);
        n.terms.is_closed(index).then_some(index)
    }

    pub(super) fn exception(self, n: &mut Normalizer, equation: Term) -> Option<Term> {
        self.is_number(n).filter(|()| equation.index() < n.terms.count())?;
        let (index, variable) = (Segment::only_index(n, equation)?, n.bound(0, Z));
        let body = n.apply(self.function, &[variable]);
        let body = n.terms.replace_outside_binders(body, equation, Term::FALSE);
        let body = n.normalize(body);
        let usual = Segment { function: n.bind(Binder::Lambda, &[Z], body), source: None, ..self };
        let (here, usually) = (self.summand(n, index), usual.summand(n, index));
        let inside = between(n, self.first, index, self.last);
        let rest = usual.over(n, self.first, self.last);
        let corrected = term!(n, (Add rest (Subtract here usually)));
        let [within, without] = [corrected, rest].map(|value| n.plain_equal(self.total, value));
        Some(term!(n, (IfThenElse inside within without)))
    }

    pub(super) fn mean(self, n: &mut Normalizer, bound: Term) -> Option<Term> {
        are_integers(n, &[self.total, bound])?;
        let count = term!(n, (Add (Subtract {self.last} {self.first}) 1));
        let even = term!(n, (IfThenElse (LessEqual 0 count) (Multiply count bound) 0));
        let laws = [1, -1].map(|sign| {
            let sign = n.integer(sign);
            let some = quantified(n, Binder::Exists, [Z], |n, [i]| {
                let (inside, summand) = (between(n, self.first, i, self.last), self.summand(n, i));
                term!(n, (And inside (Less 0 (Multiply sign (Subtract summand bound)))))
            });
            term!(n, (Implies (Less 0 (Multiply sign (Subtract {self.total} even))) some))
        });
        Some(n.and(&laws))
    }

    pub(super) fn compare(self, other: Segment, n: &mut Normalizer) -> Option<Term> {
        self.is_number(n).and(other.is_number(n))?;
        let offset = term!(n, (Subtract {other.first} {self.first}));
        let some = quantified(n, Binder::Exists, [Z], |n, [i]| {
            let across = term!(n, (Add i offset));
            let (this, that) = (self.summand(n, i), other.summand(n, across));
            let inside = between(n, self.first, i, self.last);
            term!(n, (And inside (Less this that)))
        });
        let one_length = term!(n, (Equal (Add {self.last} offset) {other.last}));
        Some(term!(n, (Implies (And one_length (Less {self.total} {other.total})) some)))
    }
}

pub(super) fn entries_occur(n: &mut Normalizer, string: Term) -> Option<Term> {
    n.terms.entry_sort(n.terms.sort_of(string))?;
    let mut segment = Segment::gathering(n, string);
    if !n.gives_units(segment.function) {
        segment = Segment::entries(n, string);
    }
    Some(quantified(n, Binder::ForAll, [Z], |n, [i]| {
        let inside = between(n, segment.first, i, segment.last);
        let entry = term!(n, (EntryAt 0 (Apply {segment.function} i)));
        term!(n, (Implies inside (Less 0 (Occurrences entry string))))
    }))
}

pub(super) fn repeats(n: &mut Normalizer, count: Term) -> Option<Term> {
    let &[x, s] = n.terms.operands_of(Op::Occurrences, count)? else { return None };
    let twice = quantified(n, Binder::Exists, [Z, Z], |n, [i, j]| {
        let in_order = term!(n, (And (LessEqual 0 i) (Less i j) (Less j (Length s))));
        term!(n, (And in_order (Equal x {n.entry(i, s)}) (Equal x {n.entry(j, s)})))
    });
    let is_repeated = term!(n, (Less 1 count));
    Some(n.iff(is_repeated, twice))
}
