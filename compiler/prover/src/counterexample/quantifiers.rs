//! Quantifiers. One over small finite sorts is written out. Any other is a Boolean unknown, which
//! gets a witness when a solution makes it false, and instances when a solution makes it true.
//!
//! The instances that matter are found by a probe: the body is encoded on new variables, only to
//! see what they are compared with. That gives the ends of its ranges, and the arguments at which
//! its functions are already applied.

use std::rc::Rc;

use indexmap::IndexSet;
use resolvent_logic::{IBig, Sort, Term};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::circuit::{Circuit, Probe};
use super::encode::Encoder;
use super::sets::Members;
use super::shapes::Shape;
use super::solution::Solution;
use super::sum::Sum;

/// How many instances of a quantifier are looked at in one round.
const MOST_INSTANCES: usize = 600;
/// The longest gap between two instances that is filled in one round.
const LONGEST_GAP: usize = 12;

/// Where instances are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Net {
    /// Where the body may change.
    Narrow,
    /// Beside and between those places too.
    Wide,
}

type Claim<'a> = Rc<dyn Fn(&mut Encoder<'a>, &[Shape]) -> Term + 'a>;
type Candidates = IndexSet<Shape, FxBuildHasher>;

pub(super) struct Universal<'a> {
    holds: Term,
    sorts: &'a [Sort],
    claim: Claim<'a>,
    owner: Term,
    /// The quantifier that it came from, unless it is an equation or the like.
    pub source: Option<Term>,
    pub witness: Option<Vec<Shape>>,
    instances: FxHashSet<Vec<Shape>>,
}

/// A variable of a probe, and the values that it was tested against for equality.
pub(super) struct Sighting {
    variable: Shape,
    others: Candidates,
}

impl<'a> Encoder<'a> {
    pub(super) fn for_all(
        &mut self,
        sorts: &'a [Sort],
        source: Option<Term>,
        claim: impl Fn(&mut Self, &[Shape]) -> Term + 'a,
    ) -> Term {
        if let Some(tuples) = self.tuples(sorts, MOST_INSTANCES) {
            return self.all(tuples, |e, (exist, values)| e.given(exist, |e| claim(e, &values)));
        }
        if self.circuit.probe.is_some() {
            // An inner quantifier may compare the outer variables too.
            let variables: Vec<Shape> = sorts.iter().map(|&sort| self.unknown(sort)).collect();
            self.track(|this| claim(this, &variables));
            return self.circuit.variable(Sort::BOOLEAN);
        }
        let (holds, claim, owner) =
            (self.circuit.variable(Sort::BOOLEAN), Rc::new(claim), self.owner);
        let (witness, instances) = Default::default();
        self.universals.push(Universal { holds, sorts, claim, owner, source, witness, instances });
        holds
    }

    /// Encodes more of the quantifiers within `objections`.
    pub(super) fn refine_quantifiers(
        &mut self,
        solution: &Solution,
        objections: &[Term],
        round: usize,
        net: Net,
    ) {
        let support = self.condition.support(objections.to_vec());
        let is_suspect = |&index: &usize| support.contains(&self.universals[index].owner);
        let suspects: Vec<usize> = (0..self.universals.len()).filter(is_suspect).collect();
        let (true_ones, false_ones): (Vec<usize>, Vec<usize>) = suspects
            .iter()
            .partition(|&&index| solution.is_true(&self.circuit, self.universals[index].holds));
        for index in false_ones {
            self.add_witness(index);
        }
        for index in true_ones {
            let mut candidates = self.candidates(index);
            for candidates in candidates.iter_mut().filter(|_| net == Net::Wide) {
                add_neighbours(candidates, &self.circuit, solution);
            }
            // Few instances keep the solver fast, and usually suffice.
            self.add_instances(index, candidates, solution, 2 + round / 4);
        }
    }

    pub(super) fn add_witness(&mut self, index: usize) {
        let Universal { holds, sorts, owner, witness: None, .. } = self.universals[index] else {
            return;
        };
        self.owner = owner;
        let (claim, fails) = (self.universals[index].claim.clone(), self.circuit.not(holds));
        let witness: Vec<Shape> = sorts.iter().map(|&sort| self.name(sort)).collect();
        self.require(fails, |this| {
            let claim = claim(this, &witness);
            this.circuit.not(claim)
        });
        self.universals[index].witness = Some(witness);
    }

    /// Adds up to `wanted` instances that `solution` is not known to meet.
    fn add_instances(
        &mut self,
        index: usize,
        candidates: Vec<Candidates>,
        solution: &Solution,
        mut wanted: usize,
    ) {
        let Universal { holds, sorts, owner, .. } = self.universals[index];
        self.owner = owner;
        let claim = self.universals[index].claim.clone();
        // With too many combinations, the earliest candidates are the ones to keep.
        let each = (1..)
            .take_while(|n: &usize| n.saturating_pow(sorts.len() as u32) <= MOST_INSTANCES)
            .last();
        let choices = sorts.iter().zip(candidates).map(|(&sort, mut candidates)| {
            let mut values = FxHashSet::default();
            candidates.retain(|candidate| match candidate {
                Shape::Integer(sum) => values.insert(solution.number(&self.circuit, sum)),
                _ => true,
            });
            let candidates = candidates.into_iter().take(each.unwrap_or(1));
            self.listing(sort).unwrap_or_else(|| candidates.map(|c| (Term::TRUE, c)).collect())
        });
        let choices: Vec<Members> = choices.collect();
        for (exist, values) in self.combine(&choices, 4 * MOST_INSTANCES).unwrap_or_default() {
            if self.steps == 0 || wanted == 0 {
                break;
            }
            if self.universals[index].instances.contains(&values) {
                continue;
            }
            let (formula, is_specified) = self.track(|this| claim(this, &values));
            let instance = self.circuit.and([formula, is_specified]);
            let instance = self.circuit.implies(exist, instance);
            // An instance that lies beyond the size says nothing against the quantifier.
            if is_specified != Term::FALSE && !solution.is_true(&self.circuit, instance) {
                self.circuit.require(holds, instance);
                self.universals[index].instances.insert(values);
                wanted -= 1;
            }
        }
    }

    /// For each variable of a quantifier, the values at which its body may change.
    fn candidates(&mut self, index: usize) -> Vec<Candidates> {
        let (sorts, claim) = (self.universals[index].sorts, self.universals[index].claim.clone());
        self.circuit.probe = Some(Probe::default());
        let variables: Vec<Shape> = sorts.iter().map(|&sort| self.unknown(sort)).collect();
        let watch =
            |shape: &Shape| Sighting { variable: shape.clone(), others: Default::default() };
        self.sightings = variables.iter().map(watch).collect();
        self.track(|this| claim(this, &variables));
        let probe = self.circuit.probe.take().expect("the probe is still on");
        let mut sightings = std::mem::take(&mut self.sightings);
        for sighting in &mut sightings {
            sighting.others.retain(|other| !self.mentions_any(other, &probe.variables));
            sighting.others.extend(self.break_points(&sighting.variable, &probe));
        }
        // The variables of one sort are often compared with each other, so they share candidates.
        let of_sort = |&sort: &Sort| {
            let sightings = sightings.iter().zip(sorts).filter(|pair| *pair.1 == sort);
            let mut candidates: Candidates = sightings.flat_map(|s| s.0.others.clone()).collect();
            if sort != Sort::INTEGER || candidates.is_empty() {
                candidates.extend(self.named_values(sort));
            }
            candidates
        };
        sorts.iter().map(of_sort).collect()
    }

    /// The last value of an integer `variable` before each test changes, and the first after.
    fn break_points(&self, variable: &Shape, probe: &Probe) -> Vec<Shape> {
        let Shape::Integer(variable) = variable else { return Vec::new() };
        let mut points = Vec::new();
        for (test, is_equation) in &probe.tests {
            let part = test.parts.iter().find(|part| part.0 == variable.parts[0].0);
            let (point, beyond) = match part.map(|part| i8::try_from(&part.1)) {
                Some(Ok(1)) => (variable - test, 1),
                Some(Ok(-1)) => (variable + test, -1),
                _ => continue,
            };
            points.extend((!is_equation).then(|| Shape::Integer(point.shifted(beyond))));
            points.push(Shape::Integer(point));
        }
        points.retain(|point| !self.mentions_any(point, &probe.variables));
        points
    }

    /// The values of `sort` that the condition names, or else any one.
    fn named_values(&mut self, sort: Sort) -> Vec<Shape> {
        let named = self.named.iter().filter(|named| named.0 == sort).map(|named| named.1.clone());
        let mut values: Vec<Shape> = named.collect();
        if sort == Sort::INTEGER {
            values.insert(0, Shape::Integer(Sum::default()));
        } else if values.is_empty() {
            values.push(self.name(sort));
        }
        values
    }

    /// An unknown that is worth trying in quantifiers: a symbol's value, or a witness.
    pub(super) fn name(&mut self, sort: Sort) -> Shape {
        let shape = self.unknown(sort);
        self.named.push((sort, shape.clone()));
        shape
    }

    pub(super) fn note_comparison(&mut self, left: &Shape, right: &Shape) {
        for sighting in self.sightings.iter_mut().filter(|_| self.circuit.probe.is_some()) {
            for (one, other) in [(left, right), (right, left)] {
                if *one == sighting.variable {
                    sighting.others.insert(other.clone());
                }
            }
        }
    }

    /// Runs `work` for good, even in the middle of a probe.
    pub(super) fn unprobed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let probe = self.circuit.probe.take();
        let result = work(self);
        self.circuit.probe = probe;
        result
    }

    /// Whether `shape` may depend on one of the ascending `variables`.
    fn mentions_any(&self, shape: &Shape, variables: &[Term]) -> bool {
        let in_term = |&term: &Term| {
            let mut older = variables.iter().take_while(|&&variable| variable <= term);
            older.any(|&variable| self.circuit.terms.mentions(term, variable))
        };
        let in_sum = |sum: &Sum| sum.parts.iter().any(|part| in_term(&part.0));
        let in_members = |members: &Members| {
            members.iter().any(|(is, value)| in_term(is) || self.mentions_any(value, variables))
        };
        match shape {
            Shape::Boolean(formula) => in_term(formula),
            Shape::Integer(sum) => in_sum(sum),
            Shape::Element(digits) => digits.iter().any(in_term),
            Shape::Record(fields) => fields.iter().any(|field| self.mentions_any(field, variables)),
            Shape::Data(cases) => cases.iter().any(|case| {
                in_term(&case.holds) || case.fields.iter().any(|f| self.mentions_any(f, variables))
            }),
            Shape::String(s) | Shape::Multiset(s) => in_sum(&s.length) || in_members(&s.members()),
            Shape::Set(members) => in_members(members),
            Shape::Function(_) => true,
        }
    }
}

/// Puts first the numbers beside and between the integer `candidates`.
fn add_neighbours(candidates: &mut Candidates, circuit: &Circuit, solution: &Solution) {
    let mut values: Vec<(IBig, &Sum)> = Vec::new();
    for candidate in candidates.iter() {
        if let Shape::Integer(sum) = candidate {
            values.push((solution.number(circuit, sum), sum));
        }
    }
    values.sort_by(|left, right| left.0.cmp(&right.0));
    let mut added: Vec<Sum> = values.first().map(|least| least.1.shifted(-1)).into_iter().collect();
    for (index, (value, sum)) in values.iter().enumerate() {
        let gap = values.get(index + 1).map_or(Ok(2), |next| usize::try_from(&next.0 - value));
        let gap = gap.ok().filter(|&gap| gap <= LONGEST_GAP).unwrap_or(2);
        added.extend((1..gap).map(|offset| sum.shifted(offset)));
    }
    let earlier = std::mem::take(candidates);
    candidates.extend(added.into_iter().map(Shape::Integer).chain(earlier));
}
