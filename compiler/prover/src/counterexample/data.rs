//! Inductive types. An unknown value is a tree of bounded height, with a choice at each node.

use std::rc::Rc;

use resolvent_logic::{Constructor, Op, Sort, Term};

use super::encode::Encoder;
use super::shapes::Shape;
use super::sum::Sum;

/// One way in which a value may be made. Of the cases of a value, exactly one holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Case {
    pub constructor: u32,
    pub holds: Term,
    pub fields: Vec<Shape>,
}

pub(super) fn constructed(constructor: u32, fields: Vec<Shape>) -> Shape {
    Shape::Data(Rc::new([Case { constructor, holds: Term::TRUE, fields }]))
}

fn find(cases: &[Case], constructor: u32) -> Option<&Case> {
    cases.iter().find(|case| case.constructor == constructor)
}

impl<'a> Encoder<'a> {
    pub(super) fn constructors(&self, data: Sort) -> &'a [Constructor] {
        self.terms.constructors(data).expect("an inductive type is defined before it is used")
    }

    /// Any value with up to about `nodes` recursive constructors, spread evenly.
    pub(super) fn unknown_data(&mut self, data: Sort, nodes: usize) -> Shape {
        let constructors = self.constructors(data);
        let arity = |made: &Constructor| made.field_sorts().filter(|&sort| sort == data).count();
        let widest = constructors.iter().map(arity).max().unwrap_or(0);
        self.depends_on_size |= widest > 0;
        // Only one case holds, so all can share their subtrees.
        let subtrees = (0..widest).filter(|_| nodes > 0);
        let subtrees: Vec<Shape> =
            subtrees.map(|_| self.unknown_data(data, (nodes - 1).div_ceil(widest))).collect();
        let possible = constructors.iter().zip(0..).filter(|(c, _)| arity(c) <= subtrees.len());
        let mut possible: Vec<_> = possible.collect();
        possible.sort_by_key(|(made, _)| arity(made));
        let (mut cases, mut is_open) = (Vec::new(), Term::TRUE);
        for (place, &(made, constructor)) in possible.iter().enumerate() {
            let is_last = place + 1 == possible.len();
            let passes = if is_last { Term::FALSE } else { self.circuit.variable(Sort::BOOLEAN) };
            let stops = self.circuit.not(passes);
            let holds = self.circuit.and([is_open, stops]);
            is_open = self.circuit.and([is_open, passes]);
            let mut subtrees = subtrees.iter().cloned();
            let field =
                |sort| if sort == data { subtrees.next() } else { Some(self.unknown(sort)) };
            cases.push(Case {
                constructor,
                holds,
                fields: made.field_sorts().filter_map(field).collect(),
            });
        }
        Shape::Data(cases.into())
    }

    /// Applies an operator that looks into a value of the type `data`, and gives a `result`.
    pub(super) fn inspect(&mut self, op: Op, data: Sort, cases: &[Case], result: Sort) -> Shape {
        match op {
            Op::IsConstructor(index) => {
                Shape::Boolean(find(cases, index).map_or(Term::FALSE, |case| case.holds))
            }
            Op::Select(index, field) => match find(cases, index) {
                Some(case) => {
                    self.need(case.holds);
                    case.fields[field as usize].clone()
                }
                None => self.unspecified(result),
            },
            _ => Shape::Integer(self.size_of(data, cases)),
        }
    }

    fn size_of(&mut self, data: Sort, cases: &[Case]) -> Sum {
        let mut size = Sum::number(1);
        for case in cases {
            let sorts = self.constructors(data)[case.constructor as usize].field_sorts();
            for (sort, field) in sorts.zip(&case.fields) {
                if let Shape::Data(below) = field
                    && sort == data
                    && self.steps > 0
                {
                    self.spend(1);
                    let below = self.size_of(data, below);
                    size = &size + &self.total([(case.holds, &below)]);
                }
            }
        }
        size
    }

    pub(super) fn equal_data(&mut self, left: &[Case], right: &[Case]) -> Term {
        let pairs = left.iter().filter_map(|case| Some((case, find(right, case.constructor)?)));
        self.any(pairs, |this, (left, right)| {
            let both = this.circuit.and([left.holds, right.holds]);
            let agree = this.under(both, |this| this.equal_lists(&left.fields, &right.fields));
            this.circuit.and([both, agree.unwrap_or(Term::FALSE)])
        })
    }

    pub(super) fn choose_data(&mut self, condition: Term, yes: &[Case], no: &[Case]) -> Shape {
        let only_in_no = no.iter().filter(|case| find(yes, case.constructor).is_none());
        let cases = yes.iter().chain(only_in_no).map(|case| {
            let pair = [yes, no].map(|cases| find(cases, case.constructor));
            let [in_yes, in_no] = pair.map(|case| case.map_or(Term::FALSE, |case| case.holds));
            let fields = case.fields.iter().zip(&pair[1].unwrap_or(case).fields);
            Case {
                constructor: case.constructor,
                holds: self.circuit.choose_formula(condition, in_yes, in_no),
                fields: fields.map(|(yes, no)| self.choose(condition, yes, no)).collect(),
            }
        });
        Shape::Data(cases.collect())
    }
}
