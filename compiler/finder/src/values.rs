//! Mathematical values: making them, moving them between models, and taking them apart.

use resolvent_core::{Literal, Numeral, Scalar};
use resolvent_logic::{IBig, Model, Sort, SortKind, Terms, Value};

pub fn initial(scalar: Scalar) -> Value {
    match scalar {
        Scalar::Boolean => Value::Boolean(true),
        Scalar::Text => text(""),
        _ => Value::Integer(IBig::ZERO),
    }
}

pub fn literal(literal: &Literal) -> Value {
    match literal {
        Literal::Integer(Numeral(number)) => Value::Integer(number.clone()),
        Literal::Boolean(truth) => Value::Boolean(*truth),
        Literal::Character(it) => character(*it),
        Literal::Text(it) => text(it),
    }
}

pub fn character(character: char) -> Value {
    Value::Integer(u32::from(character).into())
}

pub fn text(text: &str) -> Value {
    Value::String(text.chars().map(character).collect())
}

/// The model of a stream that is open.
pub fn open_stream(content: Value) -> Value {
    Value::Record([Value::Boolean(true), content].into())
}

pub fn content_of_open(stream: &Value) -> Option<&[Value]> {
    let Value::Record(fields) = stream else { return None };
    let [Value::Boolean(true), Value::String(content)] = &fields[..] else { return None };
    Some(content)
}

pub fn as_word(value: &Value) -> Option<i64> {
    value.as_integer()?.try_into().ok()
}

pub fn as_character(value: &Value) -> Option<char> {
    char::from_u32(as_word(value)?.try_into().ok()?)
}

pub fn as_text(value: &Value) -> String {
    let Value::String(codes) = value else { return String::new() };
    codes.iter().filter_map(as_character).collect()
}

/// A scalar as it would be written in code.
pub fn show_scalar(terms: &Terms, scalar: Scalar, value: &Value) -> String {
    match value {
        Value::Boolean(truth) => truth.to_string(),
        Value::String(_) => format!("{:?}", as_text(value)),
        _ if scalar == Scalar::Character => {
            format!("{:?}", as_character(value).unwrap_or_default())
        }
        _ => Model::default().show_value(terms, Sort::INTEGER, value),
    }
}

/// The items between commas, and how many more there are than `most`.
pub fn first_few<T>(items: &[T], most: usize, show: impl Fn(&T) -> String) -> String {
    let more = (items.len() > most).then(|| format!("and {} more", items.len() - most));
    Vec::from_iter(items.iter().take(most).map(show).chain(more)).join(", ")
}

/// A model, and the terms whose sorts it is about.
#[derive(Clone, Copy)]
pub struct Universe<'a> {
    pub terms: &'a Terms,
    pub model: &'a Model,
}

impl Universe<'_> {
    pub fn set_of(self, sort: Sort, members: Vec<Value>) -> Option<Value> {
        // An integer key starts a step, so the next one must end it.
        let ends = members.iter().filter_map(|it| Some(Value::Integer(it.as_integer()? + 1)));
        let rows = members.iter().map(|it| (it.clone(), Value::Boolean(true)));
        let rows = rows.chain(ends.map(|end| (end, Value::Boolean(false))));
        self.model.table(self.terms, sort, Value::Boolean(false), rows.collect())
    }

    /// The nearest value to one that comes from a model whose generic types have other sizes.
    pub fn fitted(self, sort: Sort, value: &Value) -> Option<Value> {
        self.renamed(sort, value, &|sort, element| element.min(self.model.universe(sort) - 1))
    }

    /// `value` with other numbers for the values of generic types.
    pub fn renamed(
        self,
        sort: Sort,
        value: &Value,
        rename: &dyn Fn(Sort, u32) -> u32,
    ) -> Option<Value> {
        if let Value::Element(element) = value {
            return Some(Value::Element(rename(sort, *element)));
        }
        if let Some((keys, result)) = self.terms.mapping(sort) {
            return self.renamed_table(keys, result, value, rename);
        }
        let parts = self.parts(sort, value).into_iter();
        let parts = parts.map(|(sort, part)| self.renamed(sort, part, rename));
        Some(with_parts(value, parts.collect::<Option<_>>()?))
    }

    fn renamed_table(
        self,
        keys: &[Sort],
        result: Sort,
        value: &Value,
        rename: &dyn Fn(Sort, u32) -> u32,
    ) -> Option<Value> {
        let ([key, rest @ ..], Value::Table(table)) = (keys, value) else {
            return self.renamed(result, value, rename);
        };
        let row = |value| self.renamed_table(rest, result, value, rename);
        let entries = table.entries().iter();
        let entries = entries.map(|(at, it)| Some((self.renamed(*key, at, rename)?, row(it)?)));
        self.model.table(self.terms, *key, row(table.default())?, entries.collect::<Option<_>>()?)
    }

    /// The entries, members or fields of a value that is no table.
    fn parts(self, sort: Sort, value: &Value) -> Vec<(Sort, &Value)> {
        match (self.terms.kind(sort), value) {
            (&SortKind::String(entry), Value::String(entries))
            | (&SortKind::Multiset(entry), Value::Multiset(entries)) => {
                entries.iter().map(|value| (entry, value)).collect()
            }
            (SortKind::Record(fields), Value::Record(values)) => {
                fields.iter().map(|field| field.1).zip(&**values).collect()
            }
            (_, Value::Data(index, values))
                if let Some(made) = self.terms.constructor(sort, *index) =>
            {
                made.field_sorts().zip(&**values).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Adds whatever has the sort `wanted` in `value`, at any depth.
    pub fn gather(self, wanted: Sort, sort: Sort, value: &Value, found: &mut Vec<Value>) {
        if sort == wanted {
            found.push(value.clone());
        }
        if let (Value::Table(table), Some((&[key], result))) = (value, self.terms.mapping(sort)) {
            table.entries().iter().for_each(|entry| self.gather(wanted, key, &entry.0, found));
            table.results().for_each(|it| self.gather(wanted, result, it, found));
        }
        for (sort, part) in self.parts(sort, value) {
            self.gather(wanted, sort, part, found);
        }
    }

    /// Values that are a little simpler than `value`, the boldest first.
    pub fn simpler(self, sort: Sort, value: &Value) -> Vec<Value> {
        let parts = self.parts(sort, value);
        let plain: Vec<_> = parts.iter().map(|part| part.1.clone()).collect();
        let mut found = match value {
            Value::Boolean(truth) => Vec::from_iter(truth.then_some(Value::Boolean(false))),
            Value::Integer(number) => smaller(number).map(Value::Integer).collect(),
            Value::Element(element) => (0..*element).map(Value::Element).collect(),
            Value::String(_) | Value::Multiset(_) => {
                shorter(&plain).map(|entries| with_parts(value, entries)).collect()
            }
            Value::Table(_) => self.simpler_tables(sort, value),
            Value::Record(_) | Value::Data(..) => {
                parts.iter().filter(|part| part.0 == sort).map(|part| part.1.clone()).collect()
            }
        };
        for (position, &(sort, part)) in parts.iter().enumerate() {
            let changed = self.simpler(sort, part).into_iter();
            found.extend(changed.map(|part| with_parts(value, replaced(&plain, position, part))));
        }
        found
    }

    fn simpler_tables(self, sort: Sort, value: &Value) -> Vec<Value> {
        let mut found = Vec::from_iter(self.model.plain_value(self.terms, sort));
        if let (Value::Table(table), Some((&[key], result))) = (value, self.terms.mapping(sort)) {
            let rebuilt = |rows| self.model.table(self.terms, key, table.default().clone(), rows);
            let rows = match self.model.all_values(self.terms, key) {
                Some(keys) => {
                    keys.into_iter().map(|at| (at.clone(), table.get(&at).clone())).collect()
                }
                None => {
                    found.extend(shorter(table.entries()).filter_map(rebuilt));
                    table.entries().to_vec()
                }
            };
            for (position, (at, given)) in rows.iter().enumerate() {
                let results = self.simpler(result, given).into_iter();
                found.extend(
                    results.filter_map(|it| rebuilt(replaced(&rows, position, (at.clone(), it)))),
                );
            }
        }
        found.retain(|simple| simple != value);
        found
    }
}

fn with_parts(value: &Value, mut parts: Vec<Value>) -> Value {
    match value {
        Value::String(_) => Value::String(parts.into()),
        Value::Record(_) => Value::Record(parts.into()),
        Value::Data(index, _) => Value::Data(*index, parts.into()),
        Value::Multiset(_) => {
            parts.sort();
            Value::Multiset(parts.into())
        }
        _ => value.clone(),
    }
}

/// The first few small numbers, and then ever shorter steps from `number` toward 0.
fn smaller(number: &IBig) -> impl Iterator<Item = IBig> {
    let is_negative = *number < IBig::ZERO;
    let small = (0..3).map(IBig::from).filter(move |it| is_negative || it < number);
    let steps = std::iter::successors(Some(number / 2), |step: &IBig| Some(step / 2));
    let steps = steps.take_while(|step| !step.is_zero()).take(64);
    small.chain(steps.map(move |step| number - step))
}

/// The list without a half, and then without each item.
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let (front, back) = items.split_at(items.len() / 2);
    let halves = [front, back].into_iter().filter(|_| items.len() > 3).map(<[T]>::to_vec);
    halves.chain((0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat()))
}

pub fn replaced<T: Clone>(items: &[T], position: usize, item: T) -> Vec<T> {
    let mut items = items.to_vec();
    items[position] = item;
    items
}
