//! Values whose parts are formulas and sums: making, comparing and choosing between them.

use std::rc::Rc;

use resolvent_logic::{Sort, SortKind, Term, combinations};

use super::data::{Case, constructed};
use super::encode::Encoder;
use super::functions::FunctionId;
use super::sets::Members;
use super::strings::Runs;
use super::sum::Sum;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Boolean(Term),
    Integer(Sum),
    /// A value of a type variable in unary: the formula at `i` says that it is above `i`.
    Element(Rc<[Term]>),
    Record(Rc<[Shape]>),
    Data(Rc<[Case]>),
    String(Rc<Runs>),
    Multiset(Rc<Runs>),
    /// A finite set.
    Set(Rc<Members>),
    /// A function, or any other set.
    Function(FunctionId),
}

impl Shape {
    pub fn formula(&self) -> Term {
        let Shape::Boolean(formula) = self else { unreachable!("terms are well sorted") };
        *formula
    }

    pub fn sum(&self) -> &Sum {
        let Shape::Integer(sum) = self else { unreachable!("terms are well sorted") };
        sum
    }
}

/// The size of the largest sort whose values are listed.
const MOST_LISTED: usize = 64;

impl Encoder<'_> {
    /// A value of `sort` that the solver may choose.
    pub(super) fn unknown(&mut self, sort: Sort) -> Shape {
        self.spend(1);
        match self.terms.kind(sort) {
            SortKind::Boolean => Shape::Boolean(self.circuit.variable(sort)),
            SortKind::Integer => Shape::Integer(Sum::of(self.circuit.variable(sort))),
            SortKind::Variable { .. } => {
                let (last, digits) = (self.last_element(sort), self.unary_number());
                for (&digit, &allowed) in digits.iter().zip(&*last) {
                    self.circuit.require(digit, allowed);
                }
                Shape::Element(digits)
            }
            SortKind::Record(fields) => {
                Shape::Record(fields.iter().map(|field| self.unknown(field.1)).collect())
            }
            SortKind::Data { .. } => self.unknown_data(sort, self.size.entries),
            SortKind::String(entry) => Shape::String(self.unknown_runs(*entry)),
            SortKind::Multiset(member) => Shape::Multiset(self.unknown_runs(*member)),
            SortKind::Set(of) if !self.size.has_infinite_sets || self.listing(*of).is_some() => {
                Shape::Set(self.unknown_members(*of))
            }
            SortKind::Set(_) | SortKind::Function(..) => self.unknown_function(sort),
        }
    }

    fn unary_number(&mut self) -> Rc<[Term]> {
        let digits = (1..self.size.universe).map(|_| self.circuit.variable(Sort::BOOLEAN));
        let digits: Rc<[Term]> = digits.collect();
        for pair in digits.windows(2) {
            self.circuit.require(pair[1], pair[0]);
        }
        digits
    }

    /// The last value of a type variable: the solver chooses the size of its universe too.
    fn last_element(&mut self, variable: Sort) -> Rc<[Term]> {
        if let Some((_, last)) = self.universes.iter().find(|entry| entry.0 == variable) {
            return last.clone();
        }
        self.depends_on_size = true;
        let last = self.unprobed(Self::unary_number);
        self.universes.push((variable, last.clone()));
        last
    }

    /// The values of a small finite sort, each with the condition that it exists.
    pub(super) fn listing(&mut self, sort: Sort) -> Option<Members> {
        match self.terms.kind(sort) {
            SortKind::Boolean => {
                Some([Term::FALSE, Term::TRUE].map(|t| (Term::TRUE, Shape::Boolean(t))).into())
            }
            SortKind::Variable { .. } => {
                let last = self.last_element(sort);
                let element = |index: usize| {
                    let digit = |place| if place < index { Term::TRUE } else { Term::FALSE };
                    let exists = index.checked_sub(1).map_or(Term::TRUE, |below| last[below]);
                    (exists, Shape::Element((0..last.len()).map(digit).collect()))
                };
                Some((0..=last.len()).map(element).collect())
            }
            SortKind::Record(fields) => {
                let sorts: Vec<Sort> = fields.iter().map(|field| field.1).collect();
                let records = self.tuples(&sorts, MOST_LISTED)?.into_iter();
                Some(records.map(|(exists, parts)| (exists, Shape::Record(parts.into()))).collect())
            }
            SortKind::Data { .. } => {
                let mut values = Vec::new();
                for (made, index) in self.constructors(sort).iter().zip(0..) {
                    let sorts: Vec<Sort> = made.field_sorts().collect();
                    (!made.is_recursive(sort)).then_some(())?;
                    let tuples = self.tuples(&sorts, MOST_LISTED)?.into_iter();
                    values
                        .extend(tuples.map(|(exists, parts)| (exists, constructed(index, parts))));
                }
                Some(values)
            }
            _ => None,
        }
    }

    /// As [`Encoder::listing`], for a value of each of `sorts`.
    pub(super) fn tuples(
        &mut self,
        sorts: &[Sort],
        most: usize,
    ) -> Option<Vec<(Term, Vec<Shape>)>> {
        let choices = sorts.iter().map(|&sort| self.listing(sort)).collect::<Option<Vec<_>>>()?;
        self.combine(&choices, most)
    }

    /// Every way to take one of each of `choices`, unless there are more than `most`.
    pub(super) fn combine(
        &mut self,
        choices: &[Members],
        most: usize,
    ) -> Option<Vec<(Term, Vec<Shape>)>> {
        let count = choices.iter().fold(1usize, |count, c| count.saturating_mul(c.len()));
        let tuples = (count <= most).then(|| combinations(choices))?.into_iter().map(|tuple| {
            let (exist, shapes): (Vec<Term>, _) = tuple.into_iter().unzip();
            (self.circuit.and(exist), shapes)
        });
        Some(tuples.collect())
    }

    pub(super) fn equal(&mut self, left: &Shape, right: &Shape) -> Term {
        if left == right {
            return Term::TRUE;
        }
        self.spend(1);
        self.note_comparison(left, right);
        match (left, right) {
            (Shape::Boolean(left), Shape::Boolean(right)) => self.circuit.iff(*left, *right),
            (Shape::Integer(left), Shape::Integer(right)) => self.circuit.same(left, right),
            (Shape::Element(left), Shape::Element(right)) => {
                self.all(left.iter().zip(&**right), |this, (x, y)| this.circuit.iff(*x, *y))
            }
            (Shape::Record(left), Shape::Record(right)) => self.equal_lists(left, right),
            (Shape::Data(left), Shape::Data(right)) => self.equal_data(left, right),
            (Shape::String(left), Shape::String(right)) => self.equal_strings(left, right),
            (Shape::Multiset(left), Shape::Multiset(right)) => self.is_permutation(left, right),
            (Shape::Function(id), _) | (_, Shape::Function(id)) => {
                let (parameters, _) = self.signature(*id);
                let (left, right) = (left.clone(), right.clone());
                self.for_all(parameters, None, move |this, arguments| {
                    let results = (this.call(&left, arguments), this.call(&right, arguments));
                    this.equal(&results.0, &results.1)
                })
            }
            _ => self.all([(left, right), (right, left)], |this, (x, y)| this.is_subset(x, y)),
        }
    }

    pub(super) fn equal_lists(&mut self, left: &[Shape], right: &[Shape]) -> Term {
        self.all(left.iter().zip(right), |this, (left, right)| this.equal(left, right))
    }

    pub(super) fn choose(&mut self, condition: Term, yes: &Shape, no: &Shape) -> Shape {
        use Shape::*;
        if condition == Term::TRUE || yes == no {
            return yes.clone();
        }
        self.spend(1);
        match (yes, no) {
            _ if condition == Term::FALSE => no.clone(),
            (Boolean(yes), Boolean(no)) => {
                Boolean(self.circuit.choose_formula(condition, *yes, *no))
            }
            (Integer(yes), Integer(no)) => Integer(self.circuit.choose_sum(condition, yes, no)),
            (Element(yes), Element(no)) => {
                let digits = yes.iter().zip(&**no);
                Element(
                    digits.map(|(x, y)| self.circuit.choose_formula(condition, *x, *y)).collect(),
                )
            }
            (Record(yes), Record(no)) => {
                Record(yes.iter().zip(&**no).map(|(x, y)| self.choose(condition, x, y)).collect())
            }
            (Data(yes), Data(no)) => self.choose_data(condition, yes, no),
            (String(yes), String(no)) => String(self.choose_runs(condition, yes, no)),
            (Multiset(yes), Multiset(no)) => Multiset(self.choose_runs(condition, yes, no)),
            (Set(yes), Set(no)) => Set(self.choose_members(condition, yes, no)),
            (Function(id), _) | (_, Function(id)) => {
                let choice = super::functions::Function::Choice(condition, yes.clone(), no.clone());
                self.function(self.functions[id.0].0, choice)
            }
            _ => unreachable!("terms are well sorted"),
        }
    }

    /// The conjunction of `formula` over `items`, which stops at one that is plainly false.
    pub(super) fn all<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut formula: impl FnMut(&mut Self, T) -> Term,
    ) -> Term {
        let mut parts = smallvec::SmallVec::<[Term; 8]>::new();
        for item in items {
            match formula(self, item) {
                Term::FALSE => return Term::FALSE,
                _ if self.steps == 0 => return Term::FALSE,
                part => parts.push(part),
            }
        }
        self.circuit.and(parts)
    }

    pub(super) fn any<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut formula: impl FnMut(&mut Self, T) -> Term,
    ) -> Term {
        let none = self.all(items, |this, item| {
            let part = formula(this, item);
            this.circuit.not(part)
        });
        self.circuit.not(none)
    }

    /// `premise implies conclusion`, where the conclusion need only be specified under the premise.
    pub(super) fn given(
        &mut self,
        premise: Term,
        conclusion: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        let conclusion = self.under(premise, conclusion).unwrap_or(Term::TRUE);
        self.circuit.implies(premise, conclusion)
    }
}
