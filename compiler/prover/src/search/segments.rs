//! Lemmas about sums, counts and concatenations over ranges: where the model puts the ends of two
//! ranges decides how they are cut and compared.

use std::ops::RangeInclusive;
use std::rc::Rc;

use resolvent_kernel::{Linear, Literal, Rule, Segment, term};
use resolvent_logic::{IBig, Op, Sort, Term, Terms};

use super::model::Value;
use super::patterns::Quantifier;
use super::{Cost, Offers, Search};
use crate::term_map::subterms;

/// A range of a fixed length up to this is taken apart index by index.
const SHORT: i128 = 32;

struct Placed {
    segment: Segment,
    generation: Cost,
    first: Value,
    last: Value,
    counted: Option<Value>,
    /// `None` for a concatenation.
    total: Option<Value>,
}

fn is_range(op: Op) -> bool {
    matches!(op, Op::SumRange | Op::ConcatenateRange | Op::Part)
}

/// Whether `string` is a stretch of an array or of another string.
pub(super) fn is_stretch(terms: &Terms, string: Term) -> bool {
    terms.as_op(string).is_some_and(|(op, _)| is_range(op))
}

impl Search<'_, '_> {
    pub(super) fn offer_segment_lemmas(
        &mut self,
        quantifiers: &[Rc<Quantifier>],
        offers: &mut Offers,
    ) {
        if !self.model.applications.iter().any(|found| is_range(found.0)) {
            return;
        }
        let mut placed = Vec::new();
        for index in 0..self.model.applications.len() {
            let (op, total) = self.model.applications[index];
            if (is_range(op) || op == Op::Occurrences) && offers.affords(self.generation(total)) {
                placed.extend(self.place(op, total, offers));
                if op == Op::SumRange {
                    self.offer_means(total, quantifiers, offers);
                }
            }
        }
        self.solver.spend(4 * placed.len() + placed.len().pow(2) / 4);
        for one in &placed {
            for other in placed.iter().filter(|other| other.segment.total != one.segment.total) {
                self.offer_for_pair(one, other, offers);
            }
        }
    }

    /// Offers the lemmas about one segment, and gives it if it is worth comparing with others.
    fn place(&mut self, op: Op, total: Term, offers: &mut Offers) -> Option<Placed> {
        let (segment, generation) =
            (Segment::of(self.kernel.build(), total)?, self.generation(total));
        let is_number = matches!(op, Op::SumRange | Op::Occurrences);
        if let Some(equation) = is_number.then(|| self.exception_in(segment.function)).flatten() {
            self.offer(Rule::Exception(total, equation), generation, offers);
            return None;
        }
        let (first, last) =
            (self.evaluate(segment.first, &[]).0?, self.evaluate(segment.last, &[]).0?);
        let terms = self.kernel.terms();
        let span = Linear::difference(terms, segment.last, segment.first);
        let is_short = span.as_constant().is_some_and(|span| *span < SHORT.into());
        // A string of units is known entry by entry, except to a function that it is given to. A whole
        // string has nothing to be cut at.
        let is_whole = op == Op::Occurrences && !is_stretch(terms, terms.children(total)[1]);
        let is_argument = || {
            self.model.applications_of(Op::Apply).any(|call| {
                terms.children(call)[1..].iter().any(|&argument| {
                    terms.sort_of(argument) == terms.sort_of(total)
                        && terms.mentions(argument, total)
                })
            })
        };
        let is_pointwise =
            !is_number && !is_argument() && self.kernel.build().gives_units(segment.function);
        let surcharge = if is_whole || is_pointwise { 3 } else { 0 };
        if last <= first {
            self.offer(Rule::Short(total), generation + surcharge, offers);
        }
        let cost = generation + surcharge + if is_short { 0 } else { 3 };
        if first < last && offers.affords(cost) {
            let before_last = term!(self.kernel.build(), (Subtract {segment.last} 1));
            self.offer(Rule::Split(total, before_last), cost, offers);
            self.offer(Rule::Split(total, segment.first), cost + 2, offers);
        }
        if op == Op::SumRange && first < last && offers.affords(generation + 3) {
            self.offer_cuts(segment, first..=last, generation + 3, offers);
        }
        let counted = segment.counted.and_then(|x| self.model.value(x));
        let total = self.model.value(total).filter(|_| is_number);
        (!is_pointwise).then_some(Placed { segment, generation, first, last, counted, total })
    }

    /// Compares a sum with 0, and with the bounds that its summand has, by nature or by a universal.
    fn offer_means(&mut self, total: Term, quantifiers: &[Rc<Quantifier>], offers: &mut Offers) {
        let (generation, zero) = (self.generation(total), self.kernel.build().integer(0));
        self.offer(Rule::Mean(total, zero), generation + 1, offers);
        let (build, mut bounds) = (self.kernel.build(), Vec::new());
        let function = build.terms().children(total)[2];
        let Some(&summand) = build.terms().children(function).first() else { return };
        if let Some(&[_, yes, no]) = build.terms().operands_of(Op::IfThenElse, summand) {
            bounds.extend([yes, no]);
        } else if matches!(
            build.terms().as_op(summand),
            Some((Op::Occurrences | Op::Multiplicity, _))
        ) {
            bounds.push(build.integer(1));
        }
        for quantifier in quantifiers.iter().filter(|_| offers.affords(generation + 2)) {
            for atom in subterms(build.terms(), &[quantifier.body]) {
                let Some((form, _)) = Literal { atom, holds: true }.form(build.terms()) else {
                    continue;
                };
                let beyond = form.clone().plus(IBig::NEG_ONE);
                let ends = [form, beyond].into_iter().filter_map(|form| form.solved_for(summand));
                bounds.extend(ends.map(|end| build.sum(&end)));
            }
            self.solver.spend(20);
        }
        // Every integer of a program lies between the same huge bounds, which say nothing of a sum.
        let is_huge =
            |bound| build.terms().as_integer(bound).is_some_and(|n| i32::try_from(n).is_err());
        bounds.retain(|&bound| build.terms().is_closed(bound) && !is_huge(bound));
        for bound in bounds {
            self.offer(Rule::Mean(total, bound), generation + 2, offers);
        }
    }

    /// Cuts a sum on both sides of each index within it at which its arrays are read.
    fn offer_cuts(
        &mut self,
        segment: Segment,
        span: RangeInclusive<Value>,
        cost: Cost,
        offers: &mut Offers,
    ) {
        for position in 0..self.model.applications.len() {
            let ((op, read), terms) = (self.model.applications[position], self.kernel.terms());
            if let (Op::Apply, &[array, index]) | (Op::Occurrences, &[index, array]) =
                (op, terms.children(read))
                && self.generation(read) <= 1
                && terms.sort_of(index) == Sort::INTEGER
                && self.model.value(index).is_some_and(|index| span.contains(&index))
                && terms.mentions(segment.function, array)
            {
                let before = term!(self.kernel.build(), (Subtract index 1));
                let front =
                    term!(self.kernel.build(), (SumRange {segment.first} index {segment.function}));
                self.offer(Rule::Split(segment.total, index), cost, offers);
                self.offer(Rule::Split(front, before), cost, offers);
            }
        }
    }

    /// An equation in the body of `function` that holds at one index only.
    fn exception_in(&mut self, function: Term) -> Option<Term> {
        self.scratch.clear();
        let mut pending = self.kernel.terms().children(function).to_vec();
        while let Some(term) = pending.pop() {
            let terms = self.kernel.terms();
            if let Some((op, operands)) =
                terms.as_op(term).filter(|_| !terms.is_closed(term) && self.scratch.insert(term))
            {
                pending.extend(operands.iter().rev());
                if op == Op::Equal && Segment::only_index(self.kernel.build(), term).is_some() {
                    return Some(term);
                }
            }
        }
        None
    }

    fn offer_for_pair(&mut self, one: &Placed, other: &Placed, offers: &mut Offers) {
        let (a, b, terms) = (one.segment, other.segment, self.kernel.terms());
        if one.counted != other.counted || terms.sort_of(a.function) != terms.sort_of(b.function) {
            return;
        }
        let is_alike = a.function == b.function;
        // Two whole strings are related by their counts, not by their positions.
        let is_whole = |segment: Segment| {
            segment.counted.is_some() && !is_stretch(terms, terms.children(segment.total)[1])
        };
        if !is_alike && (is_whole(a) || is_whole(b)) {
            return;
        }
        let base = one.generation.max(other.generation) + 1 + Cost::from(!is_alike);
        let shares_end = one.first == other.first || one.last == other.last;
        let cost = base + Cost::from(!shares_end);
        if one.last.checked_sub(one.first) == other.last.checked_sub(other.first) {
            if one.total < other.total && terms.sort_of(a.total) == Sort::INTEGER {
                let is_same_range = a.first == b.first && a.last == b.last;
                self.offer(
                    Rule::Compare(a.total, b.total),
                    cost - Cost::from(is_same_range),
                    offers,
                );
            }
        } else if one.first <= other.first
            && other.first <= other.last.saturating_add(1)
            && other.last <= one.last
            && offers.affords(cost)
        {
            let index = match other.last < one.last {
                true => b.last,
                false => term!(self.kernel.build(), (Subtract {b.first} 1)),
            };
            // A cut where another range of the same function ends brings in no new index.
            let generation =
                if is_alike { one.generation.max(other.generation).max(1) } else { cost };
            self.offer_as(Rule::Split(a.total, index), cost, generation, offers);
        }
    }
}
