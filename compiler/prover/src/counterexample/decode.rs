//! From a solution of the encoding back to values.

use std::collections::BTreeMap;
use std::iter;

use resolvent_logic::{Model, Sort, SortKind, Term, Value};

use super::encode::Encoder;
use super::functions::{Function, FunctionId};
use super::shapes::Shape;
use super::solution::Solution;
use super::strings::Runs;
use super::sum::Sum;

/// What a function gives beyond the arguments that a solution speaks of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extension {
    /// Between two integer arguments its result at the lower, and elsewhere a plain value.
    Plain,
    /// Its result at the nearest lower argument, or else at the lowest.
    Nearest,
    /// A plain value.
    Sparse,
}

impl Encoder<'_> {
    pub(super) fn decode(
        &self,
        solution: &Solution,
        extension: Extension,
        steps: &mut u64,
    ) -> Model {
        let (terms, circuit) = (self.terms, &self.circuit);
        let size =
            |last: &[Term]| 1 + last.iter().filter(|&&d| solution.is_true(circuit, d)).count();
        let universes = self.universes.iter().map(|(sort, last)| (*sort, size(last) as u32));
        let mut model = Model::new(universes.collect());
        let decoder = Decoder { encoder: self, solution, extension, universes: model.clone() };
        for &symbol in &self.condition.unknowns {
            let value = match self.known.get(&symbol) {
                Some((shape, _)) => decoder.value(terms.sort_of(symbol), shape),
                None => model.plain_value(terms, terms.sort_of(symbol)),
            };
            value.into_iter().for_each(|value| model.assign(terms, symbol, value));
        }
        let inner = self.universals.iter().filter_map(|u| u.source.zip(u.witness.as_ref()));
        let outer = self.witnesses.iter().map(|(quantifier, shapes)| (*quantifier, shapes));
        for (index, (quantifier, shapes)) in outer.chain(inner).enumerate() {
            let sorts = terms.bound_sorts(quantifier);
            let Some(values) = decoder.values(sorts, shapes) else { continue };
            if index < self.witnesses.len() {
                model.add_witnesses(terms, quantifier, values);
            } else {
                model.hint(terms, quantifier, values);
            }
        }
        self.condition.complete(&mut model, steps);
        model
    }

    /// Whether the extension makes any difference.
    pub(super) fn has_open_function(&self) -> bool {
        let is_open = |shape: &Shape| !matches!(shape, Shape::Element(_) | Shape::Boolean(_));
        let mut rows = (0..self.functions.len()).flat_map(|id| self.rows(FunctionId(id)));
        rows.any(|(arguments, _)| arguments.iter().any(is_open))
    }
}

struct Decoder<'a, 'problem> {
    encoder: &'a Encoder<'problem>,
    solution: &'a Solution,
    extension: Extension,
    /// A model with nothing but the universes, which tables depend on.
    universes: Model,
}

/// The arguments of a function, and its result.
type Row = (Vec<Value>, Value);

impl Decoder<'_, '_> {
    fn is_true(&self, formula: Term) -> bool {
        self.solution.is_true(&self.encoder.circuit, formula)
    }

    fn values(&self, sorts: &[Sort], shapes: &[Shape]) -> Option<Vec<Value>> {
        sorts.iter().zip(shapes).map(|(&sort, shape)| self.value(sort, shape)).collect()
    }

    fn value(&self, sort: Sort, shape: &Shape) -> Option<Value> {
        let terms = self.encoder.terms;
        Some(match (terms.kind(sort), shape) {
            (_, Shape::Boolean(formula)) => Value::Boolean(self.is_true(*formula)),
            (_, Shape::Integer(sum)) => {
                Value::Integer(self.solution.number(&self.encoder.circuit, sum))
            }
            (_, Shape::Element(digits)) => {
                let index = digits.iter().filter(|&&digit| self.is_true(digit)).count() as u32;
                (index < self.universes.universe(sort)).then_some(Value::Element(index))?
            }
            (SortKind::Record(fields), Shape::Record(shapes)) => {
                let sorts: Vec<Sort> = fields.iter().map(|field| field.1).collect();
                Value::Record(self.values(&sorts, shapes)?.into())
            }
            (_, Shape::Data(cases)) => {
                let case = cases.iter().find(|case| self.is_true(case.holds))?;
                let sorts: Vec<Sort> =
                    terms.constructor(sort, case.constructor)?.field_sorts().collect();
                Value::Data(case.constructor, self.values(&sorts, &case.fields)?.into())
            }
            (SortKind::String(entry), Shape::String(runs)) => {
                Value::String(self.entries(*entry, runs)?.into())
            }
            (SortKind::Multiset(member), Shape::Multiset(runs)) => {
                let mut members = self.entries(*member, runs)?;
                members.sort();
                Value::Multiset(members.into())
            }
            (SortKind::Set(member), Shape::Set(members)) => {
                let present = members.iter().filter(|member| self.is_true(member.0));
                let members = present.map(|(_, shape)| self.value(*member, shape));
                self.set(*member, members.collect::<Option<_>>()?)?
            }
            (_, Shape::Function(id)) => {
                let (parameters, result) = self.encoder.signature(*id);
                match &self.encoder.functions[id.0].1 {
                    Function::Steps(jumps, results, rises) => {
                        self.steps(result, jumps, results, *rises)?
                    }
                    Function::Lawful(_, chosen) => self.value(sort, chosen)?,
                    _ => {
                        let row = |(arguments, shape): &(Vec<Shape>, Shape)| {
                            Some((self.values(parameters, arguments)?, self.value(result, shape)?))
                        };
                        let rows: Vec<Row> =
                            self.encoder.rows(*id).iter().filter_map(row).collect();
                        self.table(parameters, result, rows.iter().collect(), 0)?
                    }
                }
            }
            _ => unreachable!("a shape lies in its sort"),
        })
    }

    fn steps(&self, sort: Sort, jumps: &[Sum], results: &[Shape], rises: Term) -> Option<Value> {
        let number = |sum| self.solution.number(&self.encoder.circuit, sum);
        let step = |(jump, shape)| Some((Value::Integer(number(jump)), self.value(sort, shape)?));
        let mut steps: Vec<_> = jumps.iter().zip(&results[1..]).map(step).collect::<Option<_>>()?;
        if self.is_true(rises) {
            let [start, end, first] = [&jumps[0], &jumps[1], results[1].sum()].map(number);
            let offsets = 1..usize::try_from(end - &start).ok()?;
            steps.extend(
                offsets.map(|by| (Value::Integer(&start + by), Value::Integer(&first + by))),
            );
        }
        self.universes.table(
            self.encoder.terms,
            Sort::INTEGER,
            self.value(sort, &results[0])?,
            steps,
        )
    }

    fn entries(&self, sort: Sort, string: &Runs) -> Option<Vec<Value>> {
        let mut entries = Vec::new();
        for run in string.runs.iter().filter(|run| self.is_true(run.is_present)) {
            let length = u16::try_from(self.solution.number(&self.encoder.circuit, &run.length));
            entries.extend(iter::repeat_n(self.value(sort, &run.entry)?, length.ok()?.into()));
        }
        Some(entries)
    }

    fn set(&self, sort: Sort, members: Vec<Value>) -> Option<Value> {
        let ends: Vec<_> = members.iter().filter_map(step_after).collect();
        let starts = members.into_iter().map(|member| (member, Value::Boolean(true)));
        let entries = starts.chain(ends.into_iter().map(|end| (end, Value::Boolean(false))));
        self.universes.table(self.encoder.terms, sort, Value::Boolean(false), entries.collect())
    }

    /// The table for `rows`, which agree on their arguments before `place`.
    fn table(&self, sorts: &[Sort], result: Sort, rows: Vec<&Row>, place: usize) -> Option<Value> {
        let terms = self.encoder.terms;
        if place == sorts.len() {
            let found = rows.first().map(|row| row.1.clone());
            return found.or_else(|| self.universes.plain_value(terms, result));
        }
        let mut groups = BTreeMap::<&Value, Vec<&Row>>::new();
        rows.into_iter().for_each(|row| groups.entry(&row.0[place]).or_default().push(row));
        let inner = |rows| self.table(sorts, result, rows, place + 1);
        let entries = groups.into_iter().map(|(key, rows)| Some((key.clone(), inner(rows)?)));
        let mut entries: Vec<(Value, Value)> = entries.collect::<Option<_>>()?;
        let default = match (self.extension, entries.first()) {
            (Extension::Nearest, Some(first)) => first.1.clone(),
            _ => {
                let plain = inner(Vec::new())?;
                let ended = if self.extension == Extension::Sparse { entries.len() } else { 1 };
                let ends =
                    entries.iter().rev().take(ended).filter_map(|entry| step_after(&entry.0));
                entries.extend(ends.map(|end| (end, plain.clone())).collect::<Vec<_>>());
                plain
            }
        };
        self.universes.table(terms, sorts[place], default, entries)
    }
}

/// The key that ends a step of the one integer `key`.
fn step_after(key: &Value) -> Option<Value> {
    Some(Value::Integer(key.as_integer()? + 1))
}
