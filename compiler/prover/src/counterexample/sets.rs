//! Sets. A finite one is a list of possible members, which may repeat.

use std::rc::Rc;
use std::slice;

use resolvent_logic::{Op, Sort, Term};

use super::encode::Encoder;
use super::functions::Function;
use super::shapes::Shape;
use super::sum::Sum;

/// Values, each with the condition that it belongs.
pub(super) type Members = Vec<(Term, Shape)>;

impl Encoder<'_> {
    pub(super) fn unknown_members(&mut self, sort: Sort) -> Rc<Members> {
        let mut members = self.listing(sort).unwrap_or_else(|| {
            self.depends_on_size = true;
            (0..self.size.entries).map(|_| (Term::TRUE, self.unknown(sort))).collect()
        });
        for (belongs, _) in &mut members {
            let exists = std::mem::replace(belongs, self.circuit.variable(Sort::BOOLEAN));
            self.circuit.require(*belongs, exists);
        }
        Rc::new(members)
    }

    /// A set of a small sort as a condition for each value, which keeps all later work small.
    pub(super) fn listed_if_small(&mut self, sort: Sort, set: Shape) -> Shape {
        match self.terms.member_sort(sort).and_then(|member| self.listing(member)) {
            Some(values) => self.filter(&values, &set, true),
            None => set,
        }
    }

    /// Those of `members` whose membership in `set` is `wanted`.
    fn filter(&mut self, members: &Members, set: &Shape, wanted: bool) -> Shape {
        let kept = members.iter().filter_map(|(belongs, value)| {
            let is_in = self.under(*belongs, |e| e.call(set, slice::from_ref(value)))?.formula();
            let passes = if wanted { is_in } else { self.circuit.not(is_in) };
            Some((self.circuit.and([*belongs, passes]), value.clone()))
        });
        Shape::Set(Rc::new(kept.collect()))
    }

    pub(super) fn set_operator(&mut self, op: Op, sort: Sort, shapes: &[Shape]) -> Shape {
        let members = match (op, shapes) {
            (Op::EmptySet(_) | Op::Singleton, _) => {
                shapes.iter().map(|member| (Term::TRUE, member.clone())).collect()
            }
            (Op::Entries, [Shape::String(string)]) => string.members(),
            (Op::Union, [Shape::Set(left), Shape::Set(right)]) => {
                let added = right.iter().filter(|member| !left.contains(member));
                left.iter().chain(added).cloned().collect()
            }
            (Op::Intersection | Op::Without, [Shape::Set(members), other])
            | (Op::Intersection, [other, Shape::Set(members)]) => {
                return self.filter(members, other, op == Op::Intersection);
            }
            _ => {
                let combination = Function::Combination(op, shapes[0].clone(), shapes[1].clone());
                return self.function(sort, combination);
            }
        };
        Shape::Set(Rc::new(members))
    }

    pub(super) fn choose_members(
        &mut self,
        condition: Term,
        yes: &Members,
        no: &Members,
    ) -> Rc<Members> {
        let member = |index| {
            let pair = [yes.get(index), no.get(index)];
            let [in_yes, in_no] = pair.map(|m: Option<&(Term, _)>| m.map_or(Term::FALSE, |m| m.0));
            let value = self.choose(condition, &pair[0].or(pair[1])?.1, &pair[1].or(pair[0])?.1);
            Some((self.circuit.choose_formula(condition, in_yes, in_no), value))
        };
        Rc::new((0..).map_while(member).collect())
    }

    pub(super) fn is_among(&mut self, sought: &Shape, members: &[(Term, Shape)]) -> Term {
        self.any(members, |this, (belongs, value)| {
            let is_same = this.equal(sought, value);
            this.circuit.and([*belongs, is_same])
        })
    }

    pub(super) fn is_subset(&mut self, part: &Shape, whole: &Shape) -> Term {
        let contains =
            |this: &mut Self, set: &Shape, value: &[Shape]| this.call(set, value).formula();
        match part {
            Shape::Set(members) => self.all(members.iter(), |this, (belongs, value)| {
                this.given(*belongs, |this| contains(this, whole, slice::from_ref(value)))
            }),
            Shape::Function(id) => {
                let (part, whole) = (part.clone(), whole.clone());
                self.for_all(self.signature(*id).0, None, move |this, value| {
                    let belongs = contains(this, &part, value);
                    this.given(belongs, |this| contains(this, &whole, value))
                })
            }
            _ => unreachable!("terms are well sorted"),
        }
    }

    /// Applies an operator that looks at all of a set or function of `sort`.
    pub(super) fn survey(&mut self, op: Op, sort: Sort, surveyed: &Shape) -> Shape {
        let (domain, _) = self.terms.mapping(sort).expect("a function or a set");
        let mut block = None;
        let (support, is_complete) = match (surveyed, self.listing(domain[0])) {
            (Shape::Set(members), _) => (members.clone(), Term::TRUE),
            (_, Some(values)) => (Rc::new(values), Term::TRUE),
            _ => {
                let support = self.unknown_members(domain[0]);
                if domain == [Sort::INTEGER] && self.size.has_long_ranges {
                    block = Some(self.unknown_block(surveyed, &support));
                }
                let (listed, surveyed, block) = (support.clone(), surveyed.clone(), block.clone());
                let is_complete = self.for_all(domain, None, move |this, value| {
                    let weight = this.weight(&surveyed, value);
                    let is_idle = this.circuit.same(&weight, &Sum::default());
                    let is_listed = this.is_among(&value[0], &listed);
                    let in_block = this.any(&block, |this, [start, end]| {
                        this.circuit.within(start, value[0].sum(), end)
                    });
                    this.any([is_idle, is_listed, in_block], |_, formula| formula)
                });
                (support, is_complete)
            }
        };
        if op == Op::IsFinite {
            return Shape::Boolean(is_complete);
        }
        self.need(is_complete);
        let mut weights = Vec::new();
        for (counts, value) in self.distinct(&support) {
            let weight = match surveyed {
                Shape::Set(_) => Some(Sum::number(1)),
                _ => self.under(counts, |this| this.weight(surveyed, &[value])),
            };
            weights.extend(weight.map(|weight| (counts, weight)));
        }
        if let Some([start, end]) = block {
            let weight = self.weight(surveyed, &[Shape::Integer(start.clone())]);
            weights.push((Term::TRUE, self.multiply(&weight, &(&end - &start))));
        }
        Shape::Integer(self.total(weights.iter().map(|(counts, weight)| (*counts, weight))))
    }

    /// The start and the end of a stretch on which `surveyed` is constant, apart from `listed`.
    fn unknown_block(&mut self, surveyed: &Shape, listed: &Members) -> [Sum; 2] {
        let [start, end] = [(); 2].map(|()| Sum::of(self.circuit.variable(Sort::INTEGER)));
        let is_ordered = self.circuit.at_most(&start, &end);
        self.circuit.require(Term::TRUE, is_ordered);
        for (belongs, member) in listed {
            let is_inside = self.circuit.within(&start, member.sum(), &end);
            let is_outside = self.circuit.not(is_inside);
            self.circuit.require(*belongs, is_outside);
        }
        self.need_constant(surveyed, &start, &end);
        [start, end]
    }

    /// What an argument adds to a sum or to a size.
    fn weight(&mut self, surveyed: &Shape, argument: &[Shape]) -> Sum {
        match self.call(surveyed, argument) {
            Shape::Boolean(is_in) => self.total([(is_in, &Sum::number(1))]),
            number => number.sum().clone(),
        }
    }

    /// `members`, where each belongs only if no earlier one equals it.
    pub(super) fn distinct(&mut self, members: &[(Term, Shape)]) -> Members {
        let first = |(index, (belongs, value)): (usize, &(Term, Shape))| {
            let is_repeat = self.is_among(value, &members[..index]);
            let is_first = self.circuit.not(is_repeat);
            (self.circuit.and([*belongs, is_first]), value.clone())
        };
        members.iter().enumerate().map(first).collect()
    }
}
