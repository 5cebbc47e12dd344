//! Values that no pattern suggests. A denied existential goal is a universal that needs them.

use resolvent_kernel::{Normalizer, Rule, term};
use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term, Terms};
use smallvec::{SmallVec, smallvec};

use super::{Cost, Search};
use crate::context::unknown_of;

type List = SmallVec<[Term; 4]>;

/// One of the symbols that stand for the variables, its value, and the new symbols in that.
struct Solution {
    symbol: Term,
    value: Term,
    parameters: List,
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
            }
        }
        guesses
    }

    fn plainest(&mut self, sort: Sort) -> Term {
        let build = self.kernel.build();
        match build.terms().kind(sort).clone() {
            SortKind::Boolean => Term::FALSE,
            SortKind::Integer => build.integer(0),
            SortKind::Variable { .. } | SortKind::Data { .. } => {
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
    pub(super) fn restatement(&mut self, all: Term, sorts: &[Sort], body: Term) -> Option<Rule> {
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
        let solution = (conditions
            .iter()
            .find_map(|&condition| self.solve_exactly(condition, &symbols)))
        .or_else(|| {
            symbols.iter().find_map(|&symbol| by_fields(self.kernel.build(), symbol, wanted))
        })
        .or_else(|| {
            conditions
                .iter()
                .find_map(|&condition| by_parts(self.kernel.build(), condition, &symbols))
        })
        .or_else(|| {
            conditions
                .iter()
                .find_map(|&condition| pointwise(self.kernel.build(), condition, &symbols))
        })
        .or_else(|| {
            let is_goal = self.generation(all) == 0;
            symbols
                .iter()
                .filter(|_| is_goal)
                .find_map(|&symbol| by_repetition(self.kernel.build(), symbol))
        })?;
        let values = symbols
            .iter()
            .map(|&s| if s == solution.symbol { solution.value } else { s })
            .collect();
        symbols.retain(|symbol| *symbol != solution.symbol);
        symbols.extend(solution.parameters);
        Some(Rule::Reparameterize(all, values, symbols))
    }

    fn solve_exactly(&mut self, condition: Term, symbols: &[Term]) -> Option<Solution> {
        let symbol = unknown_of(self.kernel, condition, |symbol| symbols.contains(&symbol))?;
        let value = self.kernel.build().solve(condition, symbol)?;
        Some(Solution { symbol, value, parameters: List::new() })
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

/// From `whole = before o x o after`, the part of `whole` that `x` must be.
fn by_parts(build: &mut Normalizer, condition: Term, symbols: &[Term]) -> Option<Solution> {
    let &[left, right] = build.terms().operands_of(Op::Equal, condition)? else { return None };
    let sort = build.terms().sort_of(left);
    build.terms().entry_sort(sort)?;
    let is_known =
        |terms: &Terms, term| symbols.iter().all(|&symbol| !terms.mentions(term, symbol));
    let (whole, other) =
        [(left, right), (right, left)].into_iter().find(|pair| is_known(build.terms(), pair.0))?;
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
        return Some(Solution {
            symbol,
            value: term!(build, (EntryAt start whole)),
            parameters: List::new(),
        });
    }
    let parameters: List = match is_known(build.terms(), rest) {
        true => List::new(),
        false => smallvec![build.declare("end", Sort::INTEGER)],
    };
    let end =
        parameters.first().copied().unwrap_or_else(|| term!(build, (Subtract (Length whole) rest)));
    let part = term!(build, (Part start end whole));
    let value = op.map_or(part, |reverse| build.op(reverse, &[part]));
    (!build.terms().mentions(value, symbol)).then_some(Solution { symbol, value, parameters })
}

/// From `for all i, ... f(i) = t` the function of `t`, and from `for all x, x is_in s = p` the set of `p`.
fn pointwise(build: &mut Normalizer, condition: Term, symbols: &[Term]) -> Option<Solution> {
    let Node::Bind(Binder::ForAll, sorts, body) = build.terms().node(condition).clone() else {
        return None;
    };
    let [sort] = sorts[..] else { return None };
    let variable = build.bound(0, sort);
    let mut pending = vec![body];
    while let Some(formula) = pending.pop() {
        let Some((op, operands)) = build.parts(formula) else { continue };
        pending.extend(operands.iter().filter(|_| matches!(op, Op::Not | Op::And)));
        for &symbol in symbols.iter().filter(|_| op == Op::Equal) {
            let (binder, observed) = match build.terms().kind(build.terms().sort_of(symbol)) {
                SortKind::Function(parameters, _) if *parameters == [sort] => {
                    (Binder::Lambda, build.apply(symbol, &[variable]))
                }
                SortKind::Set(member) if *member == sort => {
                    (Binder::SetOf, term!(build, (IsIn variable symbol)))
                }
                _ => continue,
            };
            if let Some(value) = build
                .solve(formula, observed)
                .filter(|&value| !build.terms().mentions(value, symbol))
            {
                return Some(Solution {
                    symbol,
                    value: build.bind(binder, &sorts, value),
                    parameters: List::new(),
                });
            }
        }
    }
    None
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
