//! What to do induction on. Each recursion in a conjecture suggests a scheme: the variables that it
//! makes smaller, and the cases that it tells apart.

use std::cmp::Reverse;

use resolvent_kernel::{End, Linear, Literal, Normalizer, term};
use resolvent_logic::{IBig, Op, Sort, SortKind, Term, Terms};

use super::Session;
use super::conjectures::Conjecture;
use super::induction::Hypothesis;
use super::unfold::is_projection;
use crate::call::Call;
use crate::prepare::Premise;
use crate::term_map::{is_recursive, subterms};

const MOST_SCHEMES: usize = 4;
const MOST_PREDECESSORS: usize = 6;

#[derive(Clone, PartialEq)]
pub(super) struct Scheme {
    pub measure: Term,
    pub splits: Vec<Split>,
    /// The integer variables that it is on, each with its value one step nearer to the base.
    steps: Vec<(Term, Term)>,
    /// The call whose recursion it follows.
    guide: Option<Term>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    On(Term),
    Built(Term, End),
}

impl Scheme {
    pub fn renamed(&self, build: &mut Normalizer, old: &[Term], new: &[Term]) -> Scheme {
        let pairs: Vec<(Term, Term)> = old.iter().copied().zip(new.iter().copied()).collect();
        let mut rename = |term| build.replace(term, &pairs);
        let splits = self.splits.iter().map(|split| match *split {
            Split::On(condition) => Split::On(rename(condition)),
            Split::Built(value, end) => Split::Built(rename(value), end),
        });
        Scheme {
            splits: splits.collect(),
            measure: rename(self.measure),
            steps: self.steps.iter().map(|step| (rename(step.0), rename(step.1))).collect(),
            guide: self.guide.map(rename),
        }
    }

    /// On the way in which `variable` is built.
    fn structural(build: &mut Normalizer, variable: Term, end: End) -> Option<Scheme> {
        let (size, end) = match build.terms().kind(build.terms().sort_of(variable)) {
            SortKind::String(_) => (Op::Length, end),
            SortKind::Set(_) => (Op::Cardinality, End::Back),
            SortKind::Multiset(_) => (Op::MultisetSize, End::Back),
            SortKind::Data { .. } => (Op::Size, End::Back),
            _ => return None,
        };
        let (measure, splits) = (build.op(size, &[variable]), vec![Split::Built(variable, end)]);
        Some(Scheme { measure, splits, steps: Vec::new(), guide: None })
    }

    /// On an integer `variable` that moves by `step` until it reaches the edge of `test`.
    fn numeric(build: &mut Normalizer, variable: Term, step: i8, test: Term) -> Option<Scheme> {
        let atom = Literal::of(build.terms(), test).atom;
        let (form, _) = Literal { atom, holds: true }.form(build.terms())?;
        let is_rising = (*form.coefficient(variable)? > IBig::ZERO) == (step > 0);
        // Some slack lets the hypothesis reach the values just beyond the edge.
        let distance = if is_rising { form.negated() } else { form }.plus(2.into());
        let steps = vec![(variable, term!(build, (Add variable {build.integer(step)})))];
        Some(Scheme { measure: build.sum(&distance), splits: Vec::new(), steps, guide: None })
    }

    fn subjects(&self) -> impl Iterator<Item = Term> {
        let built = self.splits.iter().filter_map(|split| match *split {
            Split::Built(value, _) => Some(value),
            Split::On(_) => None,
        });
        built.chain(self.steps.iter().map(|step| step.0))
    }

    fn is_like(&self, other: &Scheme) -> bool {
        let is_numeric = !self.steps.is_empty();
        self.steps == other.steps && (is_numeric || self.splits == other.splits)
    }
}

impl Session<'_, '_> {
    /// The best first.
    pub(super) fn schemes(&mut self, conjecture: &Conjecture) -> Vec<Scheme> {
        let (build, variables) = (self.kernel.build(), &conjecture.variables[..]);
        let (mut suggested, mut blocked) = (Vec::new(), Vec::new());
        for term in subterms(build.terms(), &conjecture.conditions) {
            match Call::of(build.terms(), term) {
                Some(call) => suggested.extend(of_call(build, &call, variables, &mut blocked)),
                None => suggested.extend(of_operator(build, term, variables)),
            }
        }
        let mut ranked: Vec<(i32, Scheme)> = Vec::new();
        for scheme in suggested {
            match ranked.iter_mut().find(|known| known.1.is_like(&scheme)) {
                Some(known) => known.0 += 2,
                None => {
                    let flaws = blocked.iter().filter(|&&x| scheme.subjects().any(|y| x == y));
                    ranked.push((2 - flaws.count() as i32, scheme));
                }
            }
        }
        ranked.sort_by_key(|entry| Reverse(entry.0));
        let mut schemes: Vec<Scheme> = ranked.into_iter().map(|entry| entry.1).collect();
        for end in [End::Back, End::Front] {
            for &variable in variables {
                let scheme = Scheme::structural(build, variable, end)
                    .or_else(|| from_bound(build, variable, end, &conjecture.conditions));
                schemes.extend(scheme.filter(|new| !schemes.iter().any(|old| old.is_like(new))));
            }
        }
        schemes.truncate(MOST_SCHEMES);
        schemes
    }

    /// The values of the variables at which the hypothesis is likely to be needed in a case.
    pub(super) fn predecessors(
        &mut self,
        hypothesis: &Hypothesis,
        premises: &[Premise],
    ) -> Vec<Vec<Term>> {
        let (build, scheme) = (self.kernel.build(), &hypothesis.scheme);
        let mut changes: Vec<Vec<(Term, Term)>> = Vec::new();
        if let Some(guide) = scheme.guide.and_then(|guide| Call::of(build.terms(), guide)) {
            let formulas: Vec<Term> = premises.iter().map(|premise| premise.formula).collect();
            let (present, value) = (Call::all_in(build.terms(), &formulas), guide.value(build));
            for call in guide.successors(build.terms(), value) {
                if present.iter().any(|other| other.term == call.term) {
                    changes.push(guide.arguments.iter().copied().zip(call.arguments).collect());
                }
            }
        }
        let mut by_part: Vec<Vec<(Term, Term)>> = Vec::new();
        for subject in scheme.subjects() {
            let value = build.normalize(subject);
            let terms = build.terms();
            let mut parts = terms.children(value).to_vec();
            parts.retain(|&part| {
                terms.sort_of(part) == terms.sort_of(value) && terms.as_symbol(part).is_some()
            });
            if let Some(step) = scheme.steps.iter().find(|step| step.0 == subject) {
                parts = Vec::from_iter(terms.as_integer(value).is_none().then_some(step.1));
            }
            by_part.resize(by_part.len().max(parts.len()), Vec::new());
            by_part.iter_mut().zip(parts).for_each(|(change, part)| change.push((subject, part)));
        }
        let mut found: Vec<Vec<Term>> = Vec::new();
        for change in changes.into_iter().chain(by_part) {
            let values = hypothesis.witnesses.iter().map(|&witness| {
                let pair = change.iter().find(|pair| pair.0 == witness);
                build.normalize(pair.map_or(witness, |pair| pair.1))
            });
            let values = values.collect();
            if found.len() < MOST_PREDECESSORS && !found.contains(&values) {
                found.push(values);
            }
        }
        found
    }
}

/// Adds to `blocked` the variables that are passed on as they are, where cases unfold nothing.
fn of_call(
    build: &mut Normalizer,
    call: &Call,
    variables: &[Term],
    blocked: &mut Vec<Term>,
) -> Vec<Scheme> {
    // The recursion is read off a call on new symbols, which no argument can obscure.
    let sorts: Vec<Sort> = call.arguments.iter().map(|&a| build.terms().sort_of(a)).collect();
    let parameters: Vec<Term> =
        sorts.into_iter().map(|sort| build.declare("parameter", sort)).collect();
    let general = build.apply(call.function, &parameters);
    let Some(general) = Call::of(build.terms(), general) else { return Vec::new() };
    let (value, tests) = (general.value(build), general.tests(build));
    let successors = general.successors(build.terms(), value);
    let is_closed = build.terms().is_closed(call.term);
    let own_tests = if is_closed { call.tests(build) } else { Vec::new() };
    let mut schemes = Vec::new();
    for (position, (&parameter, &argument)) in parameters.iter().zip(&call.arguments).enumerate() {
        let next = successors.iter().map(|call| call.arguments[position]).find(|&a| a != parameter);
        let terms = build.terms();
        let test = tests.iter().position(|&test| terms.mentions(test, parameter));
        let Some((next, test)) = next.zip(test) else {
            blocked.push(argument);
            continue;
        };
        if terms.sort_of(argument) == Sort::INTEGER {
            let rises = Linear::difference(terms, next, parameter)
                .as_constant()
                .is_some_and(|step| *step > IBig::ZERO);
            let Some(&test) = own_tests.get(test) else { continue };
            let scheme = moving(build, argument, rises, test, variables);
            schemes.extend(scheme.map(|scheme| Scheme { splits: vec![Split::On(test)], ..scheme }));
        } else {
            let from_first = is_projection(terms, next)
                && terms
                    .children(next)
                    .first()
                    .is_some_and(|&first| terms.as_integer(first).is_some_and(IBig::is_zero));
            let end = if from_first { End::Back } else { End::Front };
            schemes.extend(at_end(build, argument, end, variables));
        }
    }
    if let [one, other, ..] = &schemes[..] {
        let both = Scheme {
            measure: term!(build, (Add {one.measure} {other.measure})),
            splits: [&one.splits[..], &other.splits].concat(),
            steps: [&one.steps[..], &other.steps].concat(),
            guide: None,
        };
        if one.subjects().ne(other.subjects()) {
            schemes.insert(if both.steps.is_empty() { 0 } else { 2 }, both);
        }
    }
    schemes.iter_mut().for_each(|scheme| scheme.guide = is_closed.then_some(call.term));
    schemes
}

/// On the variable that gives `value` its entry at `end`.
fn at_end(build: &mut Normalizer, value: Term, end: End, variables: &[Term]) -> Option<Scheme> {
    let (inner, end) = match (build.terms().as_op(value), end) {
        (None, _) => {
            return Scheme::structural(build, value, end).filter(|_| variables.contains(&value));
        }
        (Some((Op::Concatenate, &[first, _])), End::Front) => (first, end),
        (Some((Op::Concatenate | Op::Union | Op::MultisetSum, &[_, last])), _) => (last, end),
        (Some((Op::Reverse, &[inner])), End::Front) => (inner, End::Back),
        (Some((Op::Reverse, &[inner])), End::Back) => (inner, End::Front),
        _ => return None,
    };
    at_end(build, inner, end, variables)
}

/// On a variable of the integer `argument`, which rises or falls until it reaches the edge of `test`.
fn moving(
    build: &mut Normalizer,
    argument: Term,
    rises: bool,
    test: Term,
    variables: &[Term],
) -> Option<Scheme> {
    let parts = Linear::of(build.terms(), argument).parts;
    let (variable, coefficient) = parts.iter().rfind(|part| variables.contains(&part.0))?;
    let step = if (*coefficient > IBig::ZERO) == rises { 1 } else { -1 };
    Scheme::numeric(build, *variable, step, test)
}

/// Sums, joins and powers are recursions too.
fn of_operator(build: &mut Normalizer, term: Term, variables: &[Term]) -> Option<Scheme> {
    let (first, last) = match build.terms().as_op(term).filter(|_| build.terms().is_closed(term))? {
        (Op::SumRange | Op::ConcatenateRange, &[first, last, _]) => (first, last),
        (Op::Power, &[_, exponent]) => (build.integer(1), exponent),
        _ => return None,
    };
    let test = term!(build, (Less last first));
    moving(build, last, false, test, variables)
        .or_else(|| moving(build, first, true, test, variables))
}

/// On an integer `variable`, from the plainest bound that `conditions` put on it. Like a string, it
/// shrinks at the back towards a lower bound.
fn from_bound(
    build: &mut Normalizer,
    variable: Term,
    end: End,
    conditions: &[Term],
) -> Option<Scheme> {
    let (terms, step) = (build.terms(), if end == End::Back { -1 } else { 1 });
    let bounds = conditions.iter().filter_map(|&condition| {
        let (form, is_equation) = Literal::of(terms, condition).form(terms)?;
        let is_bound = !is_equation && *form.coefficient(variable)? == IBig::from(step);
        let is_alone =
            form.parts.iter().all(|part| part.0 == variable || !terms.mentions(part.0, variable));
        (is_bound && is_alone && i32::try_from(&form.constant).is_ok())
            .then_some((form.parts.len(), condition))
    });
    Scheme::numeric(build, variable, step, bounds.min()?.1)
}

/// Whether `formulas` have a recursive definition, a sum or a power.
pub(super) fn has_recursion(terms: &Terms, formulas: &[Term]) -> bool {
    subterms(terms, formulas).into_iter().any(|term| {
        is_recursive(terms, term)
            || matches!(terms.as_op(term), Some((Op::SumRange | Op::Power, _)))
    })
}
