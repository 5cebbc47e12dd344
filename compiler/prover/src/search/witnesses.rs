//! Values that no pattern suggests. A denied existential goal is a universal that needs them.

use resolvent_kernel::{Linear, Literal, Normalizer, Rule, term};
use resolvent_logic::{Binder, IBig, Op, Sort, SortKind, Term};
use smallvec::{SmallVec, smallvec};

use super::{Cost, Search};
use crate::equations::unknown_of;

type List = SmallVec<[Term; 4]>;

/// One of the symbols that stand for the variables, its value, and the new symbols in that.
struct Solution {
    symbol: Term,
    value: Term,
    parameters: List,
}

impl Solution {
    fn plain(symbol: Term, value: Term) -> Solution {
        Solution { symbol, value, parameters: List::new() }
    }
}

impl Search<'_, '_> {
    /// The plainest values of a sort and the terms of it that are present, each with its generation.
    pub(super) fn guesses(&mut self, sort: Sort) -> Vec<(Term, Cost)> {
        let terms = self.kernel.terms();
        let present = self.model.terms.iter().filter(|&&term| terms.sort_of(term) == sort);
        let mut guesses: Vec<(Term, Cost)> =
            present.map(|&term| (term, self.generation(term))).collect();
        self.solver.spend(1 + self.model.terms.len() / 8);
        match self.kernel.terms().kind(sort).clone() {
            SortKind::Variable { .. } if !guesses.is_empty() => {}
            SortKind::Function(parameters, result) => {
                for (value, generation) in self.guesses(result) {
                    guesses.push((
                        self.kernel.build().bind(Binder::Lambda, &parameters, value),
                        generation,
                    ));
                }
            }
            kind => {
                guesses.insert(0, (self.plainest(sort), 0));
                guesses.extend((kind == SortKind::Boolean).then_some((Term::TRUE, 0)));
                let count = self.kernel.terms().constructors(sort).map_or(0, <[_]>::len);
                for index in 0..count as u32 {
                    let build = self.kernel.build();
                    if build.terms().constructor(sort, index).is_some_and(|c| c.fields.is_empty()) {
                        guesses.push((build.op(Op::Construct(sort, index), &[]), 0));
                    }
                }
            }
        }
        guesses
    }

    fn plainest(&mut self, sort: Sort) -> Term {
        let build = self.kernel.build();
        match build.terms().kind(sort).clone() {
            SortKind::Boolean => Term::FALSE,
            SortKind::Integer => build.integer(0),
            SortKind::Data { .. } => {
                let constructors = build.terms().constructors(sort).unwrap_or_default();
                let mut bases = (0..).zip(constructors).filter(|made| !made.1.is_recursive(sort));
                let (index, base) = bases.next().expect("a type with values");
                let sorts: Vec<Sort> = base.field_sorts().collect();
                let fields: List = sorts.into_iter().map(|sort| self.plainest(sort)).collect();
                self.kernel.build().op(Op::Construct(sort, index), &fields)
            }
            SortKind::Variable { .. } => {
                *self.inhabitants.entry(sort).or_insert_with(|| build.declare("some", sort))
            }
            SortKind::String(entry) => build.op(Op::EmptyString(entry), &[]),
            SortKind::Set(member) => build.op(Op::EmptySet(member), &[]),
            SortKind::Multiset(member) => {
                term!(build, (MultisetOf {build.op(Op::EmptyString(member), &[])}))
            }
            SortKind::Function(parameters, result) => {
                let value = self.plainest(result);
                self.kernel.build().bind(Binder::Lambda, &parameters, value)
            }
            SortKind::Record(fields) => {
                let fields: List = fields.iter().map(|field| self.plainest(field.1)).collect();
                self.kernel.build().op(Op::Record(sort), &fields)
            }
        }
    }

    /// Solves the denied `body` of the universal `all` for one variable, or splits one into fields.
    pub(super) fn restatement(
        &mut self,
        all: Term,
        sorts: &[Sort],
        body: Term,
    ) -> Option<Vec<Rule>> {
        let build = self.kernel.build();
        let denial = build.not(body);
        let terms = build.terms();
        let is_promising = |&part: &Term| terms.operands_of(Op::Equal, part).is_some();
        let is_scalar = |&sort: &Sort| {
            matches!(terms.kind(sort), SortKind::Integer | SortKind::Variable { .. })
        };
        if sorts.iter().all(is_scalar) && !terms.conjuncts(denial).iter().any(is_promising) {
            return None;
        }
        let mut symbols: List = sorts.iter().map(|&sort| build.declare("value", sort)).collect();
        let opened = build.open(all, &symbols);
        let wanted = build.not(opened);
        let conditions = build.terms().conjuncts(wanted);
        self.solver.spend(50 * conditions.len());
        let mut rules = Vec::new();
        let solution = self
            .solve_for_one(&conditions, wanted, &symbols)
            .or_else(|| {
                symbols.iter().find_map(|&symbol| {
                    let value = self.pointwise(symbol, &conditions, &symbols, &mut rules)?;
                    Some(Solution::plain(symbol, value))
                })
            })
            .or_else(|| {
                (self.generation(all) == 0).then_some(())?;
                symbols.iter().find_map(|&symbol| by_repetition(self.kernel.build(), symbol))
            })?;
        let values = symbols
            .iter()
            .map(|&s| if s == solution.symbol { solution.value } else { s })
            .collect();
        symbols.retain(|symbol| *symbol != solution.symbol);
        symbols.extend(solution.parameters);
        rules.push(Rule::Reparameterize(all, values, symbols));
        Some(rules)
    }

    /// Reads one of `symbols` off `wanted`, whose conjuncts are the `conditions`.
    fn solve_for_one(
        &mut self,
        conditions: &[Term],
        wanted: Term,
        symbols: &[Term],
    ) -> Option<Solution> {
        let exact = conditions.iter().find_map(|&it| self.solve_exactly(it, symbols));
        let build = self.kernel.build();
        exact
            .or_else(|| symbols.iter().find_map(|&symbol| by_fields(build, symbol, wanted)))
            .or_else(|| conditions.iter().find_map(|&it| by_parts(build, it, symbols)))
            .or_else(|| {
                conditions.iter().find_map(|&it| {
                    by_selection(build, it, symbols).or_else(|| by_division(build, it, symbols))
                })
            })
    }

    fn solve_exactly(&mut self, condition: Term, symbols: &[Term]) -> Option<Solution> {
        let symbol = unknown_of(self.kernel, condition, |symbol| symbols.contains(&symbol))?;
        let value = self.kernel.build().solve(condition, symbol)?;
        Some(Solution::plain(symbol, value))
    }
}

/// A record whose fields the formula speaks of.
fn by_fields(build: &mut Normalizer, symbol: Term, formula: Term) -> Option<Solution> {
    let sort = build.terms().sort_of(symbol);
    let fields = build.terms().fields(sort)?.to_vec();
    (0..fields.len() as u32).find(|&index| {
        let field = build.op(Op::Field(index), &[symbol]);
        build.terms().mentions(formula, field)
    })?;
    let parameters: List = fields.iter().map(|(name, sort)| build.declare(name, *sort)).collect();
    Some(Solution { symbol, value: build.op(Op::Record(sort), &parameters), parameters })
}

/// From `whole = C(.., x, ..)` the field of `whole` that `x` must be, and from `whole = x + m` the
/// rest of the multiset.
fn by_selection(build: &mut Normalizer, condition: Term, symbols: &[Term]) -> Option<Solution> {
    let terms = build.terms();
    let &[left, right] = terms.operands_of(Op::Equal, condition)? else { return None };
    let (whole, made) = [(left, right), (right, left)]
        .into_iter()
        .find(|pair| !terms.mentions_any(pair.0, symbols))?;
    let (op, parts) = build.parts(made)?;
    let (position, &symbol) = (0..).zip(&parts).find(|part| symbols.contains(part.1))?;
    let value = match op {
        Op::Construct(_, constructor) => build.op(Op::Select(constructor, position), &[whole]),
        Op::MultisetSum => {
            term!(build, (MultisetWithout whole {parts[usize::from(position == 0)]}))
        }
        _ => return None,
    };
    let is_explicit = !build.terms().mentions(value, symbol);
    is_explicit.then_some(Solution::plain(symbol, value))
}

/// From `whole = factor * x`, the quotient.
fn by_division(build: &mut Normalizer, condition: Term, symbols: &[Term]) -> Option<Solution> {
    symbols.iter().rev().find_map(|&symbol| {
        let [whole, factor] = as_division(build, condition, symbol)?;
        let value = exact_quotient(build, whole, factor)
            .unwrap_or_else(|| term!(build, (Divide whole factor)));
        Some(Solution::plain(symbol, value))
    })
}

/// `[whole, factor]`, if `condition` is `whole = factor * x`.
pub(super) fn as_division(build: &mut Normalizer, condition: Term, x: Term) -> Option<[Term; 2]> {
    let (form, is_equation) = Literal::of(build.terms(), condition).form(build.terms())?;
    (is_equation && build.terms().sort_of(x) == Sort::INTEGER).then_some(())?;
    let polynomial = build.sum(&form);
    let [at_0, at_1] = [0, 1].map(|number| {
        let number = build.integer(number);
        build.replace(polynomial, &[(x, number)])
    });
    let factor = term!(build, (Subtract at_1 at_0));
    (at_0 != at_1 && term!(build, (Add at_0 (Multiply factor x))) == polynomial).then_some(())?;
    let form = Linear::of(build.terms(), factor);
    Some(match *form.parts.first().map_or(&form.constant, |part| &part.1) > IBig::ZERO {
        true => [term!(build, (Negate at_0)), factor],
        false => [at_0, term!(build, (Negate factor))],
    })
}

/// `whole / divisor`, if the divisor is plainly a factor of each monomial.
pub(super) fn exact_quotient(build: &mut Normalizer, whole: Term, divisor: Term) -> Option<Term> {
    let (form, by) = (Linear::of(build.terms(), whole), Linear::of(build.terms(), divisor));
    let [(common, scale)] = &by.parts[..] else { return None };
    let mut summands = Vec::new();
    for (monomial, coefficient) in form.parts {
        let mut factors = build.factors(monomial);
        for factor in build.factors(*common) {
            factors.remove(factors.iter().position(|&own| own == factor)?);
        }
        factors.push(build.integer(coefficient / scale));
        summands.push(build.op(Op::Multiply, &factors));
    }
    let quotient = build.op(Op::Add, &summands);
    (term!(build, (Multiply quotient divisor)) == whole).then_some(quotient)
}

/// From `whole = before o x o after`, the part of `whole` that `x` must be.
fn by_parts(build: &mut Normalizer, condition: Term, symbols: &[Term]) -> Option<Solution> {
    let &[left, right] = build.terms().operands_of(Op::Equal, condition)? else { return None };
    let sort = build.terms().sort_of(left);
    build.terms().entry_sort(sort)?;
    let (whole, other) = [(left, right), (right, left)]
        .into_iter()
        .find(|pair| !build.terms().mentions_any(pair.0, symbols))?;
    let pieces = build.pieces(other);
    let (position, op, symbol) = pieces.iter().enumerate().find_map(|(position, &piece)| {
        let (op, inner) = match build.terms().as_op(piece) {
            Some((op @ (Op::Reverse | Op::UnitString), &[inner])) => (Some(op), inner),
            _ => (None, piece),
        };
        symbols.contains(&inner).then_some((position, op, inner))
    })?;
    let [start, rest] = [&pieces[..position], &pieces[position + 1..]]
        .map(|run| term!(build, (Length {build.join(sort, run)})));
    if op == Some(Op::UnitString) {
        return Some(Solution::plain(symbol, term!(build, (EntryAt start whole))));
    }
    let parameters: List = match build.terms().mentions_any(rest, symbols) {
        true => smallvec![build.declare("end", Sort::INTEGER)],
        false => List::new(),
    };
    let end =
        parameters.first().copied().unwrap_or_else(|| term!(build, (Subtract (Length whole) rest)));
    let part = term!(build, (Part start end whole));
    let value = op.map_or(part, |reverse| build.op(reverse, &[part]));
    (!build.terms().mentions(value, symbol)).then_some(Solution { symbol, value, parameters })
}

/// A string of which little but its length is asked: one entry, repeated.
fn by_repetition(build: &mut Normalizer, symbol: Term) -> Option<Solution> {
    let entry = build.terms().entry_sort(build.terms().sort_of(symbol))?;
    let (count, entry) = (build.declare("count", Sort::INTEGER), build.declare("entry", entry));
    let unit = term!(build, (UnitString entry));
    let units = build.bind(Binder::Lambda, &[Sort::INTEGER], unit);
    Some(Solution {
        symbol,
        value: term!(build, (ConcatenateRange 1 count units)),
        parameters: smallvec![count, entry],
    })
}
