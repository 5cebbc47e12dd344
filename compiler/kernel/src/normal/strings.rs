//! Normal forms of strings and their observers.
//!
//! A normal string is a list of *pieces*, joined to the right.

use resolvent_logic::{Binder, IBig, Op, Sort, SortKind, Term};

use super::{Normalizer, Operands};
use crate::Linear;

/// A longer left operand of a concatenation stays one piece, so that doubling stays small.
const MOST_PIECES: usize = 2048;
/// How many conditionals deep `entry` looks.
const ENTRY_DEPTH: u32 = 6;

impl Normalizer {
    pub(super) fn string_op(&mut self, op: Op, operands: &[Term]) -> Option<Term> {
        match (op, operands) {
            (Op::Concatenate, &[left, right]) => Some(self.concatenate(left, right)),
            (Op::Length, &[string]) => self.length(string),
            (Op::Occurrences, &[x, string]) => self.occurrences(x, string),
            (Op::Reverse, &[string]) => self.reverse(string),
            (Op::Part, &[m, n, string]) => Some(self.part(m, n, string)),
            (Op::EntryAt, &[index, string]) => self.entry_at(index, string),
            (Op::ConcatenateRange | Op::SumRange, &[m, n, f]) => self.range(op, m, n, f),
            (Op::IsPermutation, &[left, right]) => (left == right).then_some(Term::TRUE),
            (Op::IsSubstring, &[inner, outer]) => self.substring(inner, outer),
            (Op::IsUniversallyRelated, &[left, right, f]) => self.related(left, right, f),
            (Op::IsConformal, &[f, string]) => self.conformal(f, string),
            _ => None,
        }
    }

    pub fn pieces(&self, mut string: Term) -> Operands {
        let mut pieces = Operands::new();
        while let Some(&[first, rest]) = self.terms.operands_of(Op::Concatenate, string) {
            pieces.push(first);
            string = rest;
        }
        if !self.is_empty_string(string) {
            pieces.push(string);
        }
        pieces
    }

    /// The concatenation of `strings`, which are of `sort`.
    pub fn join(&mut self, sort: Sort, strings: &[Term]) -> Term {
        let Some((&last, others)) = strings.split_last() else { return self.empty_string(sort) };
        others.iter().rev().fold(last, |rest, &string| self.concatenate(string, rest))
    }

    pub fn empty_string(&mut self, sort: Sort) -> Term {
        let entry = self.terms.entry_sort(sort).expect("a sort of strings");
        self.terms.op(Op::EmptyString(entry), &[])
    }

    fn is_empty_string(&self, string: Term) -> bool {
        matches!(self.terms.as_op(string), Some((Op::EmptyString(_), _)))
    }

    fn unit_entry(&self, string: Term) -> Option<Term> {
        self.terms.operands_of(Op::UnitString, string).map(|operands| operands[0])
    }

    fn concatenate(&mut self, left: Term, right: Term) -> Term {
        let pieces = self.pieces(left);
        if self.is_empty_string(right) {
            return left;
        }
        let pieces = if pieces.len() > MOST_PIECES { &[left][..] } else { &pieces };
        pieces
            .iter()
            .rev()
            .fold(right, |rest, &piece| self.terms.op(Op::Concatenate, &[piece, rest]))
    }

    /// `f` of each piece of `string`.
    fn map_pieces(&mut self, string: Term, mut f: impl FnMut(&mut Self, Term) -> Term) -> Operands {
        self.pieces(string).into_iter().map(|piece| f(self, piece)).collect()
    }

    fn length(&mut self, string: Term) -> Option<Term> {
        Some(match self.parts(string)? {
            (Op::UnitString, _) => self.integer(1),
            (Op::Reverse, inner) => self.op(Op::Length, &inner),
            (Op::EmptyString(_) | Op::Concatenate, _) => {
                let mut pieces = self.pieces(string);
                let count = pieces.len();
                pieces.retain(|piece| self.unit_entry(*piece).is_none());
                let units = count - pieces.len();
                let mut lengths: Operands =
                    pieces.into_iter().map(|piece| term!(self, (Length piece))).collect();
                lengths.push(self.integer(units));
                self.op(Op::Add, &lengths)
            }
            (Op::Part, part) => {
                let [first, end] = self.clipped(part[0], part[1], part[2]);
                term!(self, (IfThenElse (LessEqual first end) (Subtract end first) 0))
            }
            (Op::ConcatenateRange, range) => {
                let body = self.at_bound_index(range[2]);
                let length = term!(self, (Length body));
                let lengths = self.bind(Binder::Lambda, &[Sort::INTEGER], length);
                self.op(Op::SumRange, &[range[0], range[1], lengths])
            }
            _ => return self.lift_conditional(Op::Length, &[string], 0),
        })
    }

    fn occurrences(&mut self, x: Term, string: Term) -> Option<Term> {
        Some(match self.parts(string)? {
            (Op::UnitString, entry) => term!(self, (IfThenElse (Equal x {entry[0]}) 1 0)),
            (Op::Reverse, inner) => term!(self, (Occurrences x {inner[0]})),
            (Op::EmptyString(_) | Op::Concatenate, _) => {
                let counts =
                    self.map_pieces(string, |this, piece| term!(this, (Occurrences x piece)));
                self.op(Op::Add, &counts)
            }
            _ => return self.lift_conditional(Op::Occurrences, &[x, string], 1),
        })
    }

    fn reverse(&mut self, string: Term) -> Option<Term> {
        Some(match self.parts(string)? {
            (Op::UnitString | Op::EmptyString(_), _) => string,
            (Op::Reverse, inner) => inner[0],
            (Op::Concatenate, _) => {
                let mut pieces =
                    self.map_pieces(string, |this, piece| term!(this, (Reverse piece)));
                pieces.reverse();
                self.join(self.terms.sort_of(string), &pieces)
            }
            _ => return None,
        })
    }

    fn part(&mut self, m: Term, n: Term, string: Term) -> Term {
        let (sort, length) = (self.terms.sort_of(string), term!(self, (Length string)));
        let (starts_first, ends_last) =
            (term!(self, (LessEqual m 0)), term!(self, (LessEqual length n)));
        if starts_first == Term::TRUE && ends_last == Term::TRUE {
            return string;
        }
        if term!(self, (Or (LessEqual n m) (LessEqual n 0) (LessEqual length m))) == Term::TRUE {
            return self.empty_string(sort);
        }
        let [first, end] = self.clipped(m, n, string);
        match self.parts(string) {
            Some((Op::UnitString, _)) => {
                let empty = self.empty_string(sort);
                term!(self, (IfThenElse (And starts_first ends_last) string empty))
            }
            Some((Op::Concatenate, _)) => {
                let (mut m, mut n) = (m, n);
                let parts = self.map_pieces(string, |this, piece| {
                    let (part, length) =
                        (term!(this, (Part m n piece)), term!(this, (Length piece)));
                    (m, n) = (term!(this, (Subtract m length)), term!(this, (Subtract n length)));
                    part
                });
                self.join(sort, &parts)
            }
            Some((Op::Reverse, inner)) => {
                term!(self, (Reverse (Part (Subtract length n) (Subtract length m) {inner[0]})))
            }
            Some((Op::ConcatenateRange, range)) if self.gives_units(range[2]) => {
                let (start, f) = (range[0], range[2]);
                term!(self, (ConcatenateRange (Add start first) (Subtract (Add start end) 1) f))
            }
            Some((Op::Part, outer)) => {
                let (start, whole) = (self.clipped(outer[0], outer[1], outer[2])[0], outer[2]);
                let is_inside = match ends_last {
                    Term::TRUE => Term::FALSE,
                    _ => term!(self, (Less (Add start n) {outer[1]})),
                };
                term!(self, (Part (Add start first) (IfThenElse is_inside (Add start n) {outer[1]}) whole))
            }
            _ if term!(self, (Subtract n m)) == self.integer(1) => {
                let (inside, empty) = (self.is_position(m, string), self.empty_string(sort));
                term!(self, (IfThenElse inside (UnitString {self.entry(m, string)}) empty))
            }
            _ => {
                let m = if starts_first == Term::TRUE { first } else { m };
                let n = if ends_last == Term::TRUE { length } else { n };
                self.terms.op(Op::Part, &[m, n, string])
            }
        }
    }

    /// The positions `m` and `n`, the first raised to 0 and the second lowered to the length.
    pub(crate) fn clipped(&mut self, m: Term, n: Term, string: Term) -> [Term; 2] {
        let length = term!(self, (Length string));
        [
            term!(self, (IfThenElse (LessEqual 0 m) m 0)),
            term!(self, (IfThenElse (LessEqual n length) n length)),
        ]
    }

    /// A function that gives the unit string of the entry at each position within `string`.
    pub(crate) fn units_of(&mut self, string: Term) -> Term {
        let (index, string) = (self.bound(0, Sort::INTEGER), self.terms.shift(string, 1));
        let entry = self.entry(index, string);
        let unit = term!(self, (UnitString entry));
        self.bind(Binder::Lambda, &[Sort::INTEGER], unit)
    }

    /// Whether `f` plainly gives only unit strings.
    pub fn gives_units(&self, f: Term) -> bool {
        self.is_lambda(f) && self.unit_entry(self.terms.children(f)[0]).is_some()
    }

    /// The body that `f` has as a lambda over one integer.
    fn at_bound_index(&mut self, f: Term) -> Term {
        if self.is_lambda(f) {
            return self.terms.children(f)[0];
        }
        let (index, f) = (self.bound(0, Sort::INTEGER), self.terms.shift(f, 1));
        self.apply(f, &[index])
    }

    fn range(&mut self, op: Op, m: Term, n: Term, f: Term) -> Option<Term> {
        if let Some(lifted) = self.lift_conditional(op, &[m, n, f], 2) {
            return Some(lifted);
        }
        let body = self.at_bound_index(f);
        let span = Linear::difference(&self.terms, n, m);
        if span.as_constant().is_some_and(IBig::is_zero) {
            return Some(self.apply(f, &[m]));
        }
        let is_empty = term!(self, (Less n m)) == Term::TRUE;
        if op == Op::SumRange {
            if is_empty {
                return Some(self.integer(0));
            }
            if self.terms.is_closed(body) {
                let count = self.sum(&span.plus(IBig::ONE));
                return Some(term!(self, (Multiply body (IfThenElse (LessEqual 0 count) count 0))));
            }
        } else if is_empty || self.is_empty_string(body) {
            return Some(self.empty_string(self.terms.sort_of(body)));
        } else if let Some(entry) = self.unit_entry(body)
            && let Some(&[index, whole]) = self.terms.operands_of(Op::EntryAt, entry)
            && self.terms.is_closed(whole)
            && [index, m] == [self.bound(0, Sort::INTEGER), self.integer(0)]
            && n == term!(self, (Subtract (Length whole) 1))
        {
            return Some(whole);
        }
        let f = self.bind(Binder::Lambda, &[Sort::INTEGER], body);
        Some(self.terms.op(op, &[m, n, f]))
    }

    fn entry_at(&mut self, index: Term, string: Term) -> Option<Term> {
        let entry = self.entry(index, string);
        if self.terms.operands_of(Op::EntryAt, entry) == Some(&[index, string]) {
            return None;
        }
        let inside = self.is_position(index, string);
        if inside == Term::TRUE {
            return Some(entry);
        }
        let (sort, result) = (self.terms.sort_of(string), self.terms.sort_of(entry));
        let function = self.terms.sort(SortKind::Function(vec![Sort::INTEGER, sort], result));
        let key = self.empty_string(sort);
        let shadow = self.shadow(key, function);
        Some(term!(self, (IfThenElse inside entry (Apply shadow index string))))
    }

    pub(crate) fn is_position(&mut self, index: Term, string: Term) -> Term {
        term!(self, (And (LessEqual 0 index) (Less index (Length string))))
    }

    /// The entry of `string` at `index`, provided that is a position in it.
    pub fn entry(&mut self, index: Term, string: Term) -> Term {
        self.entry_within(index, &self.pieces(string), ENTRY_DEPTH)
            .unwrap_or_else(|| self.terms.op(Op::EntryAt, &[index, string]))
    }

    /// `None` if there are no pieces, and so no positions.
    fn entry_within(&mut self, index: Term, pieces: &[Term], depth: u32) -> Option<Term> {
        let either = |this: &mut Self, condition, yes: Option<Term>, no: Option<Term>| {
            yes.zip(no).map(|(yes, no)| this.conditional(condition, yes, no)).or(yes).or(no)
        };
        if pieces.len() > 1 {
            let (front, back) = pieces.split_at(pieces.len() / 2);
            let lengths: Operands =
                front.iter().map(|&piece| term!(self, (Length piece))).collect();
            let length = self.op(Op::Add, &lengths);
            let in_front = term!(self, (Less index length));
            let later = term!(self, (Subtract index length));
            match in_front {
                Term::TRUE => return self.entry_within(index, front, depth),
                Term::FALSE => return self.entry_within(later, back, depth),
                _ => {}
            }
            let yes = self.entry_within(index, front, depth);
            let no = self.entry_within(later, back, depth);
            return either(self, in_front, yes, no);
        }
        let piece = *pieces.first()?;
        match self.parts(piece) {
            Some((Op::UnitString, entry)) => Some(entry[0]),
            Some((Op::Reverse, inner)) => {
                let mirrored = term!(self, (Subtract (Length piece) (Add index 1)));
                self.entry_within(mirrored, &self.pieces(inner[0]), depth)
            }
            Some((Op::Part, part)) => {
                let [first, _] = self.clipped(part[0], part[1], part[2]);
                let shifted = term!(self, (Add first index));
                self.entry_within(shifted, &self.pieces(part[2]), depth)
            }
            Some((Op::ConcatenateRange, range)) if self.gives_units(range[2]) => {
                let unit = term!(self, (Apply {range[2]} (Add {range[0]} index)));
                Some(
                    self.unit_entry(unit)
                        .unwrap_or_else(|| self.terms.op(Op::EntryAt, &[index, piece])),
                )
            }
            Some((Op::IfThenElse, cases)) if depth > 0 => {
                let [yes, no] = [cases[1], cases[2]]
                    .map(|case| self.entry_within(index, &self.pieces(case), depth - 1));
                either(self, cases[0], yes, no)
            }
            _ => Some(self.terms.op(Op::EntryAt, &[index, piece])),
        }
    }

    /// Cancels what two strings share at either end.
    pub(super) fn string_equal(&mut self, left: Term, right: Term) -> Option<Term> {
        let (a, b) = (self.pieces(left), self.pieces(right));
        let (mut front, mut back) = (&a[..], &b[..]);
        let mut conditions = Operands::new();
        while let ([x, xs @ ..], [y, ys @ ..]) = (front, back)
            && let Some(condition) = self.pieces_equal(*x, *y)
        {
            conditions.push(condition);
            (front, back) = (xs, ys);
        }
        let in_front = conditions.len();
        while let ([xs @ .., x], [ys @ .., y]) = (front, back)
            && let Some(condition) = self.pieces_equal(*x, *y)
        {
            conditions.push(condition);
            (front, back) = (xs, ys);
        }
        let sort = self.terms.sort_of(left);
        if !conditions.is_empty() {
            let [left, right] = [(left, front), (right, back)].map(|(whole, rest)| {
                // A string that has lost only its start is already a term.
                match conditions.len() == in_front && !rest.is_empty() {
                    true => (0..in_front).fold(whole, |string, _| self.terms.children(string)[1]),
                    false => self.join(sort, rest),
                }
            });
            conditions.push(term!(self, (Equal left right)));
            return Some(self.and(&conditions));
        }
        if a.is_empty() || b.is_empty() {
            return Some(term!(self, (Equal (Length left) (Length right))));
        }
        for (one, other) in [(left, right), (right, left)] {
            if let Some(&[inner]) = self.terms.operands_of(Op::Reverse, one)
                && self.terms.as_symbol(inner).is_some()
                && self.terms.as_symbol(other).is_none()
            {
                return Some(term!(self, (Equal inner (Reverse other))));
            }
        }
        None
    }

    /// When two pieces that surely have one length are equal.
    fn pieces_equal(&mut self, left: Term, right: Term) -> Option<Term> {
        if left == right {
            return Some(Term::TRUE);
        }
        let (left, right) = (self.unit_entry(left)?, self.unit_entry(right)?);
        Some(term!(self, (Equal left right)))
    }

    fn substring(&mut self, inner: Term, outer: Term) -> Option<Term> {
        if let Some(x) = self.unit_entry(inner) {
            return Some(term!(self, (IsIn x (Entries outer))));
        }
        let (inner, outer) = (self.pieces(inner), self.pieces(outer));
        (inner.is_empty() || outer.windows(inner.len()).any(|run| *run == *inner))
            .then_some(Term::TRUE)
    }

    fn related(&mut self, left: Term, right: Term, f: Term) -> Option<Term> {
        if let (Some(x), Some(y)) = (self.unit_entry(left), self.unit_entry(right)) {
            return Some(self.apply(f, &[x, y]));
        }
        for position in [0, 1] {
            let mut operands = [left, right, f];
            let strings = match self.parts(operands[position]) {
                Some((Op::EmptyString(_) | Op::Concatenate, _)) => self.pieces(operands[position]),
                Some((Op::Reverse, inner)) => inner,
                Some((Op::IfThenElse, _)) => {
                    return self.lift_conditional(Op::IsUniversallyRelated, &operands, position);
                }
                _ => continue,
            };
            let related = strings.into_iter().map(|string| {
                operands[position] = string;
                self.op(Op::IsUniversallyRelated, &operands)
            });
            let related: Operands = related.collect();
            return Some(self.and(&related));
        }
        None
    }

    fn conformal(&mut self, f: Term, string: Term) -> Option<Term> {
        Some(match self.parts(string)? {
            (Op::EmptyString(_) | Op::UnitString, _) => Term::TRUE,
            (Op::Concatenate, halves) => {
                let (first, rest) = (halves[0], halves[1]);
                let ordered = term!(self, (And (IsConformal f first) (IsConformal f rest)));
                term!(self, (And ordered (IsUniversallyRelated first rest f)))
            }
            _ => return self.lift_conditional(Op::IsConformal, &[f, string], 1),
        })
    }
}
