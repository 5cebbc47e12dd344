//! Strings and multisets, as runs of equal entries.
//!
//! An unknown string has a few single entries and then one run of any length. So a full stack of a
//! thousand entries costs no more than one of two, and every operator is encoded exactly.

use std::rc::Rc;

use resolvent_logic::{Op, Sort, Term};

use super::encode::Encoder;
use super::ranges::Stretch;
use super::sets::Members;
use super::shapes::Shape;
use super::sum::Sum;

/// The evaluator writes strings out.
const LONGEST: usize = 4096;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Runs {
    pub length: Sum,
    /// Those that are present fill the string, in this order.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub is_present: Term,
    pub start: Sum,
    /// Positive, if the run is present.
    pub length: Sum,
    pub entry: Shape,
}

impl Run {
    fn end(&self) -> Sum {
        &self.start + &self.length
    }

    fn is_single(&self) -> bool {
        self.length.as_number().is_some_and(|length| length.is_one())
    }

    fn at(&self, start: Sum) -> Run {
        Run {
            is_present: self.is_present,
            start,
            length: self.length.clone(),
            entry: self.entry.clone(),
        }
    }
}

impl Runs {
    pub fn members(&self) -> Members {
        self.runs.iter().map(|run| (run.is_present, run.entry.clone())).collect()
    }

    fn joined(&self, other: &Runs) -> Runs {
        let moved = other.runs.iter().map(|run| run.at(&run.start + &self.length));
        let runs = self.runs.iter().cloned().chain(moved).collect();
        Runs { length: &self.length + &other.length, runs }
    }

    fn reversed(&self) -> Runs {
        let runs = self.runs.iter().rev().map(|run| run.at(&self.length - &run.end()));
        Runs { length: self.length.clone(), runs: runs.collect() }
    }
}

impl Encoder<'_> {
    pub(super) fn unknown_runs(&mut self, entry: Sort) -> Rc<Runs> {
        self.depends_on_size = true;
        let length = Sum::of(self.circuit.variable(Sort::INTEGER));
        let is_allowed = self.circuit.within(&Sum::default(), &length, &Sum::number(LONGEST + 1));
        self.circuit.require(Term::TRUE, is_allowed);
        let last = self.size.entries - 1;
        let runs = (0..=last).map(|index| {
            let start = Sum::number(index);
            Run {
                is_present: self.circuit.less(&start, &length),
                length: if index == last { &length - &start } else { Sum::number(1) },
                start,
                entry: self.unknown(entry),
            }
        });
        Rc::new(Runs { runs: runs.collect(), length })
    }

    pub(super) fn string_operator(&mut self, op: Op, sort: Sort, shapes: &[Shape]) -> Shape {
        use Op::*;
        use Shape::{Boolean, Integer, Multiset, String};
        let runs = match (op, shapes) {
            (Length, [String(s)]) | (MultisetSize, [Multiset(s)]) => {
                return Integer(s.length.clone());
            }
            (EntryAt, [Integer(index), String(s)]) => return self.entry_at(index, s, sort),
            (Occurrences, [x, String(s)]) | (Multiplicity, [x, Multiset(s)]) => {
                return Integer(self.occurrences(x, s));
            }
            (IsSubstring, [String(s), String(t)]) => return Boolean(self.is_substring(s, t)),
            (IsPermutation, [String(s), String(t)]) => return Boolean(self.is_permutation(s, t)),
            (IsUniversallyRelated, [String(s), String(t), relation]) => {
                return Boolean(self.all(&s.runs, |e, x| e.relates_to_all(relation, x, &t.runs)));
            }
            (IsConformal, [relation, String(s)]) => return Boolean(self.is_conformal(relation, s)),
            (MultisetOf, [String(s)]) => return Multiset(s.clone()),

            (EmptyString(_), []) => Runs::default(),
            (UnitString, [entry]) => {
                let (start, length, entry) = (Sum::default(), Sum::number(1), entry.clone());
                let run = Run { is_present: Term::TRUE, start, length, entry };
                Runs { length: Sum::number(1), runs: vec![run] }
            }
            (Concatenate, [String(s), String(t)]) | (MultisetSum, [Multiset(s), Multiset(t)]) => {
                s.joined(t)
            }
            (Reverse, [String(s)]) => s.reversed(),
            (Part, [Integer(start), Integer(end), String(s)]) => self.part(start, end, s),
            (ConcatenateRange, [Integer(first), Integer(last), function]) => {
                self.concatenate_range(first, last, function)
            }
            (MultisetWithout, [Multiset(s), Multiset(t)]) => self.without(s, t),
            _ => unreachable!("terms are well sorted"),
        };
        self.spend(runs.runs.len() as u64);
        match self.terms.entry_sort(sort) {
            _ if self.steps == 0 => self.unspecified(sort),
            Some(_) => String(Rc::new(runs)),
            None => Multiset(Rc::new(runs)),
        }
    }

    fn entry_at(&mut self, index: &Sum, string: &Runs, sort: Sort) -> Shape {
        let Some((last, others)) = string.runs.split_last() else { return self.unspecified(sort) };
        let is_inside = self.circuit.within(&Sum::default(), index, &string.length);
        self.need(is_inside);
        others.iter().rev().fold(last.entry.clone(), |later, run| {
            let is_early = self.circuit.less(index, &run.end());
            let is_here = self.circuit.and([run.is_present, is_early]);
            self.choose(is_here, &run.entry, &later)
        })
    }

    fn part(&mut self, start: &Sum, end: &Sum, string: &Runs) -> Runs {
        let start = self.circuit.greatest(start, &Sum::default());
        let end = self.circuit.least(end, &string.length);
        let mut runs = Vec::new();
        for run in &string.runs {
            let (from, to, is_kept) = if run.is_single() {
                (run.start.clone(), run.end(), self.circuit.within(&start, &run.start, &end))
            } else {
                let from = self.circuit.greatest(&run.start, &start);
                let to = self.circuit.least(&run.end(), &end);
                let is_kept = self.circuit.less(&from, &to);
                (from, to, is_kept)
            };
            let is_present = self.circuit.and([run.is_present, is_kept]);
            if is_present != Term::FALSE {
                runs.push(Run { is_present, length: &to - &from, ..run.at(&from - &start) });
            }
        }
        Runs { length: self.circuit.greatest(&(&end - &start), &Sum::default()), runs }
    }

    fn concatenate_range(&mut self, first: &Sum, last: &Sum, function: &Shape) -> Runs {
        let (mut whole, mut are_units) = (Runs::default(), true);
        let count = self.circuit.greatest(&(last - first).shifted(1), &Sum::default());
        for Stretch { is_inside, offset, length, result } in self.stretches(first, last, function) {
            let Shape::String(piece) = result else { unreachable!("terms are well sorted") };
            if let ([only], true) = (&piece.runs[..], are_units && piece.length == Sum::number(1)) {
                whole.length = count.clone();
                whole.runs.push(Run { is_present: is_inside, length, ..only.at(offset) });
                continue;
            }
            if std::mem::take(&mut are_units) {
                whole.length = self.circuit.least(&offset, &count);
            }
            // Only a single entry can be repeated.
            let is_once = self.circuit.same(&length, &Sum::number(1));
            self.under(is_inside, |this| this.need(is_once));
            for run in &piece.runs {
                let is_present = self.circuit.and([run.is_present, is_inside]);
                whole.runs.push(Run { is_present, ..run.at(&run.start + &whole.length) });
            }
            whole.length = &whole.length + &self.total([(is_inside, &piece.length)]);
        }
        whole
    }

    fn without(&mut self, members: &Runs, removed: &Runs) -> Runs {
        let mut left = Runs::default();
        for (is_first, entry) in self.distinct(&members.members()) {
            let length = &self.occurrences(&entry, members) - &self.occurrences(&entry, removed);
            let remains = self.circuit.less(&Sum::default(), &length);
            let is_present = self.circuit.and([is_first, remains]);
            let end = &left.length + &self.total([(is_present, &length)]);
            let start = std::mem::replace(&mut left.length, end);
            left.runs.push(Run { is_present, start, length, entry });
        }
        left
    }

    pub(super) fn choose_runs(&mut self, condition: Term, yes: &Runs, no: &Runs) -> Rc<Runs> {
        let members = self.choose_members(condition, &yes.members(), &no.members());
        let runs = members.iter().enumerate().filter_map(|(index, (is_present, entry))| {
            let (yes, no) = (yes.runs.get(index), no.runs.get(index));
            let (yes, no) = (yes.or(no)?, no.or(yes)?);
            let start = self.circuit.choose_sum(condition, &yes.start, &no.start);
            let length = self.circuit.choose_sum(condition, &yes.length, &no.length);
            Some(Run { is_present: *is_present, start, length, entry: entry.clone() })
        });
        let runs = runs.collect();
        Rc::new(Runs { runs, length: self.circuit.choose_sum(condition, &yes.length, &no.length) })
    }

    pub(super) fn equal_strings(&mut self, left: &Runs, right: &Runs) -> Term {
        let is_as_long = self.circuit.same(&left.length, &right.length);
        let agree = self.under(is_as_long, |this| this.agree(left, &Sum::default(), right));
        self.circuit.and([is_as_long, agree.unwrap_or(Term::FALSE)])
    }

    /// That `piece`, moved to `offset`, has the entries of `whole` wherever both have one.
    fn agree(&mut self, piece: &Runs, offset: &Sum, whole: &Runs) -> Term {
        self.all(&piece.runs, |this, run| {
            let run = run.at(&run.start + offset);
            this.all(whole.runs.iter().filter(|other| other.entry != run.entry), |this, other| {
                this.spend(1);
                let overlap = [(&run, other), (other, &run)];
                let overlap =
                    this.all(overlap, |this, (x, y)| this.circuit.less(&x.start, &y.end()));
                let meet = this.circuit.and([overlap, run.is_present, other.is_present]);
                this.given(meet, |this| this.equal(&run.entry, &other.entry))
            })
        })
    }

    fn is_substring(&mut self, piece: &Runs, whole: &Runs) -> Term {
        let is_empty = self.circuit.same(&piece.length, &Sum::default());
        // An occurrence can slide left until one of its runs starts where one of the whole does.
        let pairs = piece.runs.iter().flat_map(|x| whole.runs.iter().map(move |y| (x, y)));
        let occurs = self.any(pairs, |this, (run, other)| {
            let (offset, slack) = (&other.start - &run.start, &whole.length - &piece.length);
            let fits = this.circuit.within(&Sum::default(), &offset, &slack.shifted(1));
            let agree = this.under(fits, |this| this.agree(piece, &offset, whole));
            this.circuit.and([fits, agree.unwrap_or(Term::FALSE)])
        });
        self.circuit.or([is_empty, occurs])
    }

    fn occurrences(&mut self, sought: &Shape, string: &Runs) -> Sum {
        string.runs.iter().fold(Sum::default(), |count, run| {
            let is_same = self.equal(sought, &run.entry);
            let counts = self.circuit.and([run.is_present, is_same]);
            &count + &self.total([(counts, &run.length)])
        })
    }

    pub(super) fn is_permutation(&mut self, left: &Runs, right: &Runs) -> Term {
        let fewer = if left.runs.len() <= right.runs.len() { left } else { right };
        let mut counted = fewer.members();
        if let Some((_, Shape::Element(digits))) = counted.first() {
            // The count of the first element follows from the others and the length.
            let element = |index| (0..digits.len()).map(move |place| place < index);
            let digit = |is_set| if is_set { Term::TRUE } else { Term::FALSE };
            let elements =
                (1..=digits.len()).map(|i| Shape::Element(element(i).map(digit).collect()));
            counted = elements.map(|element| (Term::TRUE, element)).collect();
        }
        let is_as_long = self.circuit.same(&left.length, &right.length);
        let counts_agree = self.all(&counted, |this, (is_present, entry)| {
            this.given(*is_present, |this| {
                let counts = (this.occurrences(entry, left), this.occurrences(entry, right));
                this.circuit.same(&counts.0, &counts.1)
            })
        });
        self.circuit.and([is_as_long, counts_agree])
    }

    fn is_conformal(&mut self, relation: &Shape, string: &Runs) -> Term {
        self.all(string.runs.iter().enumerate(), |this, (index, run)| {
            let is_long = this.circuit.less(&Sum::number(1), &run.length);
            let rest = Run { is_present: is_long, ..run.clone() };
            let later = [&[rest], &string.runs[index + 1..]].concat();
            this.relates_to_all(relation, run, &later)
        })
    }

    fn relates_to_all(&mut self, relation: &Shape, run: &Run, others: &[Run]) -> Term {
        self.all(others, |this, other| {
            let both = this.circuit.and([run.is_present, other.is_present]);
            let pair = [run.entry.clone(), other.entry.clone()];
            this.given(both, |this| this.call(relation, &pair).formula())
        })
    }
}
