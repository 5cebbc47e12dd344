//! What in the body of a universal suggests values for its variables.

use std::rc::Rc;

use resolvent_kernel::{Linear, Normalizer, Rule, term};
use resolvent_logic::{IBig, Node, Op, Sort, Term, Terms};
use smallvec::SmallVec;

use super::counts::permutation_in;
use super::witnesses::as_division;
use super::{Cost, Search};
use crate::solver::Lit;

pub(super) struct Quantifier {
    pub formula: Term,
    pub lit: Lit,
    pub sorts: SmallVec<[Sort; 4]>,
    pub body: Term,
    pub patterns: Vec<Pattern>,
    pub points: Vec<Point>,
    /// By variable: whether a pattern gives it a value.
    pub is_matched: SmallVec<[bool; 4]>,
    /// Whether one pattern gives values to all the variables.
    pub has_cover: bool,
    /// `[whole, factor]`, if it says that `whole` is no multiple of `factor`.
    pub division: Option<[Term; 2]>,
    /// The rules that give a form of the universal that is easier to instantiate.
    pub restatement: Vec<Rule>,
    /// What it says, if the problem has written a permutation in counts.
    pub permutation: Option<Term>,
}

/// An application with a variable among its operands. For a concatenation, these are its pieces.
#[derive(Clone, PartialEq)]
pub(super) struct Pattern {
    pub op: Op,
    pub sort: Sort,
    pub operands: SmallVec<[Operand; 3]>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Operand {
    Closed(Term),
    Variable(usize),
    /// `factor * variable + rest`.
    Linear {
        variable: usize,
        factor: IBig,
        rest: Term,
    },
    /// `(variable + rest) mod modulus`, as the places of a ring are.
    Cyclic {
        variable: usize,
        rest: Term,
        modulus: Term,
    },
    /// A unit string of a variable.
    Unit(usize),
    Other(Sort),
}

/// A value at which a comparison in the body changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point {
    pub variable: usize,
    pub term: Term,
    /// The end of a range, rather than a special case within it.
    pub is_boundary: bool,
}

struct Reading<'a> {
    build: &'a mut Normalizer,
    variables: usize,
    seen: rustc_hash::FxHashSet<(Term, u32)>,
    patterns: Vec<Pattern>,
    points: Vec<Point>,
}

impl Search<'_, '_> {
    /// The universals that are true and relevant.
    pub(super) fn active_quantifiers(&mut self) -> Vec<Rc<Quantifier>> {
        let is_universal = |lit: &Lit| {
            lit.is_positive()
                && matches!(self.kernel.terms().node(self.solver.atom(*lit)), Node::Bind(..))
        };
        let lits: Vec<Lit> = self.solver.relevant().iter().copied().filter(is_universal).collect();
        lits.into_iter().filter_map(|lit| self.quantifier(lit)).collect()
    }

    fn quantifier(&mut self, lit: Lit) -> Option<Rc<Quantifier>> {
        let formula = self.solver.atom(lit);
        if let Some(known) = self.quantifiers.get(&formula) {
            return Some(known.clone());
        }
        let Node::Bind(_, sorts, body) = self.kernel.terms().node(formula).clone() else {
            return None;
        };
        let mut reading = Reading {
            build: self.kernel.build(),
            variables: sorts.len(),
            seen: Default::default(),
            patterns: Vec::new(),
            points: Vec::new(),
        };
        reading.read(body, 0, true);
        let Reading { patterns, points, seen, .. } = reading;
        self.solver.spend(4 * seen.len());
        let operands = || patterns.iter().filter(|it| !it.is_vague()).flat_map(|it| &it.operands);
        let is_matched = (0..sorts.len())
            .map(|v| operands().any(|operand| operand.variable() == Some(v)))
            .collect();
        let restatement = self.restatement(formula, &sorts, body).unwrap_or_default();
        let covers = |pattern: &Pattern| {
            (0..sorts.len()).all(|v| pattern.operands.iter().any(|it| it.variable() == Some(v)))
        };
        let has_cover = patterns.iter().any(covers);
        let has_product = patterns.iter().any(|pattern| pattern.op == Op::Multiply);
        let division = (has_product && sorts[..] == [Sort::INTEGER]).then(|| {
            let build = self.kernel.build();
            let x = build.declare("multiple", Sort::INTEGER);
            let denial = term!(build, (Not {build.open(formula, &[x])}));
            build.terms().conjuncts(denial).into_iter().find_map(|part| as_division(build, part, x))
        });
        let division = division.flatten();
        let is_written = self.model.applications_of(Op::IsPermutation).next().is_none();
        let permutation = is_written.then(|| permutation_in(self.kernel.build(), body)).flatten();
        let quantifier = Rc::new(Quantifier {
            formula,
            lit,
            sorts,
            body,
            patterns,
            points,
            is_matched,
            has_cover,
            division,
            restatement,
            permutation,
        });
        self.quantifiers.insert(formula, quantifier.clone());
        Some(quantifier)
    }
}

impl Quantifier {
    /// What a point adds to the cost of an instance.
    pub fn surcharge(&self, point: Point) -> Cost {
        if point.is_boundary && self.is_matched[point.variable] { 2 } else { 0 }
    }
}

impl Pattern {
    /// A product with an unknown factor matches any product, so it suggests little.
    pub fn is_vague(&self) -> bool {
        self.op == Op::Multiply && self.operands.contains(&Operand::Other(Sort::INTEGER))
    }
}

impl Operand {
    fn variable(&self) -> Option<usize> {
        match *self {
            Operand::Variable(variable)
            | Operand::Unit(variable)
            | Operand::Cyclic { variable, .. }
            | Operand::Linear { variable, .. } => Some(variable),
            _ => None,
        }
    }
}

impl Reading<'_> {
    /// `depth` counts the variables bound between the universal and `term`.
    fn read(&mut self, term: Term, depth: u32, is_guard: bool) {
        if self.build.terms().reach(term) <= depth || !self.seen.insert((term, depth)) {
            return;
        }
        if let Node::Bind(_, sorts, body) = self.build.terms().node(term) {
            return self.read(*body, depth + sorts.len() as u32, is_guard);
        }
        let Some((op, mut operands)) = self.build.parts(term) else { return };
        let sort = self.build.terms().sort_of(term);
        match op {
            Op::Not | Op::And | Op::IfThenElse | Op::Add => {}
            Op::Multiply if self.build.terms().as_integer(operands[0]).is_some() => {}
            Op::LessEqual | Op::Equal => {
                self.read_comparison(op, [operands[0], operands[1]], depth, is_guard)
            }
            _ => {
                if op == Op::Concatenate {
                    operands = self.build.pieces(term);
                }
                let read =
                    operands.iter().map(|&operand| self.operand(operand, depth, op)).collect();
                self.add(Pattern { op, sort, operands: read });
            }
        }
        for operand in operands {
            self.read(operand, depth, is_guard && op != Op::IfThenElse);
        }
    }

    fn add(&mut self, pattern: Pattern) {
        if pattern.operands.iter().all(|o| o.variable().is_none())
            || self.patterns.contains(&pattern)
        {
            return;
        }
        let mut mirrored = pattern.clone();
        mirrored.operands.reverse();
        if let (Op::Modulo, &[Operand::Closed(product), Operand::Variable(variable)]) =
            (pattern.op, &pattern.operands[..])
        {
            let divisors = self.build.factors(product).into_iter().filter(|&it| it != product);
            self.points.extend(divisors.map(|term| Point { variable, term, is_boundary: false }));
        }
        self.patterns.push(pattern);
        // The order of their operands is an accident.
        if matches!(mirrored.op, Op::Multiply | Op::Union | Op::Intersection) {
            self.add(mirrored);
        }
    }

    fn read_comparison(&mut self, op: Op, sides: [Term; 2], depth: u32, is_guard: bool) {
        for [side, other] in [sides, [sides[1], sides[0]]] {
            if !self.build.terms().is_closed(other) {
                continue;
            }
            let (variable, term, step) = match self.operand(side, depth, op) {
                Operand::Variable(variable) => (variable, other, IBig::ONE),
                Operand::Linear { variable, factor, rest } => {
                    (variable, solve_linear(self.build, &factor, rest, other), factor.signum())
                }
                _ => continue,
            };
            let beyond = (op == Op::LessEqual)
                .then(|| term!(self.build, (Add term {self.build.integer(step)})));
            for term in [term].into_iter().chain(beyond) {
                let point = Point { variable, term, is_boundary: is_guard && op == Op::LessEqual };
                if !self.points.contains(&point) {
                    self.points.push(point);
                }
            }
        }
    }

    fn operand(&mut self, term: Term, depth: u32, parent: Op) -> Operand {
        let terms = self.build.terms();
        let sort = terms.sort_of(term);
        if terms.is_closed(term) {
            return Operand::Closed(term);
        }
        if let Some(variable) = self.variable(terms, term, depth) {
            return Operand::Variable(variable);
        }
        if let (Op::Concatenate, Some(&[entry])) = (parent, terms.operands_of(Op::UnitString, term))
        {
            return self.variable(terms, entry, depth).map_or(Operand::Other(sort), Operand::Unit);
        }
        let mut form = Linear::of(terms, term);
        if let Some(&[inner, modulus]) = terms.operands_of(Op::Modulo, term)
            && terms.is_closed(modulus)
            && matches!(parent, Op::Apply | Op::EntryAt)
        {
            return match self.operand(inner, depth, Op::Modulo) {
                Operand::Linear { variable, factor, rest } if factor.is_one() => {
                    Operand::Cyclic { variable, rest, modulus }
                }
                _ => Operand::Other(sort),
            };
        }
        let mut open = (0..form.parts.len()).filter(|&index| !terms.is_closed(form.parts[index].0));
        if let (Some(index), None) = (open.next(), open.next())
            && let Some(variable) = self.variable(terms, form.parts[index].0, depth)
        {
            let (_, factor) = form.parts.remove(index);
            return Operand::Linear { variable, factor, rest: self.build.sum(&form) };
        }
        Operand::Other(sort)
    }

    /// The position of `term` among the universal's own variables.
    fn variable(&self, terms: &Terms, term: Term, depth: u32) -> Option<usize> {
        let Node::Bound(index, _) = terms.node(term) else { return None };
        Some(self.variables - 1 - index.checked_sub(depth)? as usize)
    }
}

/// The `x` for which `factor * x + rest` is `target`, if there is one.
pub(super) fn solve_linear(
    build: &mut Normalizer,
    factor: &IBig,
    rest: Term,
    target: Term,
) -> Term {
    let mut form = Linear::difference(build.terms(), target, rest);
    if factor.is_one() {
        return build.sum(&form);
    }
    if form
        .parts
        .iter()
        .map(|part| &part.1)
        .chain([&form.constant])
        .all(|number| (number % factor).is_zero())
    {
        form.parts.iter_mut().for_each(|part| part.1 /= factor);
        form.constant /= factor;
        return build.sum(&form);
    }
    term!(build, (Divide {build.sum(&form)} {build.integer(factor.clone())}))
}
