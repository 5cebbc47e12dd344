//! The formulas that go to the ground solver, built so that what is constant folds away. They have
//! only `not`, `and`, linear comparisons, and choices between numbers.

use std::cmp::Ordering;

use dashu_int::ops::{DivEuclid, Gcd};
use resolvent_logic::{IBig, Node, Op, Sort, Term, Terms};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::sum::Sum;

/// A comparison is split into at most this many.
const MOST_CASES: usize = 64;

#[derive(Default)]
pub(super) struct Circuit {
    pub terms: Terms,
    /// What a solution must make true.
    pub required: Vec<Term>,
    pub variables: Vec<Term>,
    /// The steps that comparisons have taken, and that nobody has yet been charged for.
    pub unpaid: u64,
    /// For each choice between numbers, how many ways it can come out.
    cases: FxHashMap<Term, usize>,
    /// Present while a quantifier's body is encoded only to see what it compares.
    pub probe: Option<Probe>,
}

#[derive(Default)]
pub(super) struct Probe {
    /// The variables that were made for it, and mean nothing outside.
    pub variables: Vec<Term>,
    /// Each sum that was tested for being 0 (true) or at most 0 (false).
    pub tests: Vec<(Sum, bool)>,
}

impl Circuit {
    pub fn variable(&mut self, sort: Sort) -> Term {
        let variable = self.terms.declare(String::new(), sort);
        self.probe
            .as_mut()
            .map_or(&mut self.variables, |probe| &mut probe.variables)
            .push(variable);
        variable
    }

    /// Requires `conclusion` wherever `premise` holds.
    pub fn require(&mut self, premise: Term, conclusion: Term) {
        let formula = self.implies(premise, conclusion);
        if formula != Term::TRUE && self.probe.is_none() {
            self.required.push(formula);
        }
    }

    pub fn not(&mut self, formula: Term) -> Term {
        self.terms.not(formula)
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        let mut parts: SmallVec<[Term; 4]> =
            parts.into_iter().filter(|&p| p != Term::TRUE).collect();
        parts.sort_unstable();
        parts.dedup();
        let is_contradicted = |&part: &Term| {
            let inner = self.terms.operands_of(Op::Not, part);
            part == Term::FALSE || inner.is_some_and(|inner| parts.binary_search(&inner[0]).is_ok())
        };
        match parts[..] {
            [] => Term::TRUE,
            [only] => only,
            _ if parts.iter().any(is_contradicted) => Term::FALSE,
            _ => self.terms.intern(Node::Op(Op::And, parts)),
        }
    }

    pub fn or(&mut self, parts: [Term; 2]) -> Term {
        let denials = parts.map(|part| self.not(part));
        let neither = self.and(denials);
        self.not(neither)
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        if conclusion == Term::TRUE {
            return conclusion;
        }
        let excluded = self.not(premise);
        self.or([excluded, conclusion])
    }

    pub fn iff(&mut self, left: Term, right: Term) -> Term {
        match (left.min(right), left.max(right)) {
            (Term::FALSE, other) => self.not(other),
            (Term::TRUE, other) => other,
            _ if left == right => Term::TRUE,
            (first, second) => {
                let both_ways = [self.implies(first, second), self.implies(second, first)];
                self.and(both_ways)
            }
        }
    }

    pub fn choose_formula(&mut self, condition: Term, yes: Term, no: Term) -> Term {
        match (yes, no) {
            _ if yes == no => yes,
            (Term::TRUE, _) => self.or([condition, no]),
            (_, Term::FALSE) => self.and([condition, yes]),
            (_, Term::TRUE) => self.implies(condition, yes),
            (Term::FALSE, _) => {
                let otherwise = self.not(condition);
                self.and([otherwise, no])
            }
            _ => {
                let cases = [self.implies(condition, yes), self.or([condition, no])];
                self.and(cases)
            }
        }
    }

    pub fn choose_sum(&mut self, condition: Term, yes: &Sum, no: &Sum) -> Sum {
        if condition == Term::TRUE || yes == no {
            return yes.clone();
        }
        if condition == Term::FALSE {
            return no.clone();
        }
        // Sums that differ by a number keep their common part in view.
        if let Some(gap) = (yes - no).as_number() {
            return no + &self.choice(condition, &Sum::number(1), &Sum::default()).times(gap);
        }
        self.choice(condition, yes, no)
    }

    pub fn at_most(&mut self, left: &Sum, right: &Sum) -> Term {
        self.compare(left - right, false)
    }

    pub fn less(&mut self, left: &Sum, right: &Sum) -> Term {
        let mut difference = left - right;
        difference.constant += 1;
        self.compare(difference, false)
    }

    pub fn same(&mut self, left: &Sum, right: &Sum) -> Term {
        self.compare(left - right, true)
    }

    /// `low <= number < end`.
    pub fn within(&mut self, low: &Sum, number: &Sum, end: &Sum) -> Term {
        let bounds = [self.at_most(low, number), self.less(number, end)];
        self.and(bounds)
    }

    pub fn least(&mut self, left: &Sum, right: &Sum) -> Sum {
        let is_left = self.at_most(left, right);
        self.choose_sum(is_left, left, right)
    }

    pub fn greatest(&mut self, left: &Sum, right: &Sum) -> Sum {
        let is_right = self.at_most(left, right);
        self.choose_sum(is_right, right, left)
    }

    /// `difference = 0` or `difference <= 0`, in one form for a test and its negation.
    fn compare(&mut self, difference: Sum, is_equation: bool) -> Term {
        self.unpaid += 2 * difference.parts.len() as u64;
        if difference.parts.is_empty() {
            return match (difference.constant.cmp(&IBig::ZERO), is_equation) {
                (Ordering::Equal, _) | (Ordering::Less, false) => Term::TRUE,
                _ => Term::FALSE,
            };
        }
        if let Some(lifted) = self.compare_by_cases(&difference, is_equation) {
            return lifted;
        }
        self.atom(difference, is_equation)
    }

    pub fn atom(&mut self, mut difference: Sum, is_equation: bool) -> Term {
        let is_turned = difference.parts[0].1 < IBig::ZERO;
        if is_turned {
            difference = -&difference;
            difference.constant += u8::from(!is_equation);
        }
        let divisor =
            difference.parts.iter().map(|part| part.1.clone()).reduce(|a, b| a.gcd(b).into());
        if let Some(divisor) = divisor.filter(|divisor| !divisor.is_one()) {
            if is_equation && !(&difference.constant % &divisor).is_zero() {
                return Term::FALSE;
            }
            difference.parts.iter_mut().for_each(|part| part.1 /= &divisor);
            difference.constant = -(-difference.constant).div_euclid(divisor);
        }
        if let Some(probe) = &mut self.probe {
            probe.tests.push((difference.clone(), is_equation));
        }
        let bound = self.terms.integer(-std::mem::take(&mut difference.constant));
        let operands = [self.term(&difference), bound];
        let test = self.terms.op(if is_equation { Op::Equal } else { Op::LessEqual }, &operands);
        if is_turned && !is_equation { self.not(test) } else { test }
    }

    /// Moves a comparison into the branches of a choice, if there are few. Comparisons of the same
    /// few values then meet as atoms, which the solver learns about much faster.
    fn compare_by_cases(&mut self, difference: &Sum, is_equation: bool) -> Option<Term> {
        if !(2..=MOST_CASES).contains(&self.cases_of(difference)) {
            return None;
        }
        let (term, factor) =
            difference.parts.iter().rfind(|part| self.cases.contains_key(&part.0))?;
        let &[condition, yes, no] = self.terms.operands_of(Op::IfThenElse, *term)? else {
            return None;
        };
        let [yes, no] = [yes, no].map(|branch| {
            let change = &self.sum(branch) - &Sum::of(*term);
            self.compare(difference + &change.times(factor), is_equation)
        });
        Some(self.choose_formula(condition, yes, no))
    }

    fn cases_of(&self, sum: &Sum) -> usize {
        sum.parts
            .iter()
            .filter_map(|part| self.cases.get(&part.0))
            .fold(1, |all, &its| all.saturating_mul(its))
    }

    fn choice(&mut self, condition: Term, yes: &Sum, no: &Sum) -> Sum {
        let operands = [condition, self.term(yes), self.term(no)];
        let term = self.terms.op(Op::IfThenElse, &operands);
        self.cases.insert(term, self.cases_of(yes).saturating_add(self.cases_of(no)));
        Sum::of(term)
    }

    /// Undoes [`Circuit::term`].
    pub fn sum(&self, term: Term) -> Sum {
        let mut sum = Sum::default();
        for &part in self.terms.operands_of(Op::Add, term).unwrap_or(&[term]) {
            match (self.terms.as_integer(part), self.terms.operands_of(Op::Multiply, part)) {
                (Some(number), _) => sum.constant = number.clone(),
                (_, Some(&[factor, inner])) => sum.parts.push((inner, self.sum(factor).constant)),
                _ => sum.parts.push((part, IBig::ONE)),
            }
        }
        sum
    }

    fn term(&mut self, sum: &Sum) -> Term {
        let mut operands = SmallVec::<[Term; 4]>::new();
        for (term, factor) in &sum.parts {
            let factor = (!factor.is_one()).then(|| self.terms.integer(factor.clone()));
            operands.push(factor.map_or(*term, |n| self.terms.op(Op::Multiply, &[n, *term])));
        }
        if operands.is_empty() || !sum.constant.is_zero() {
            operands.push(self.terms.integer(sum.constant.clone()));
        }
        match operands[..] {
            [only] => only,
            _ => self.terms.intern(Node::Op(Op::Add, operands)),
        }
    }
}
