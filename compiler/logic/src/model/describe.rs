//! A model as formulas that are true of it, for a prover to reason from.

use rustc_hash::FxHashMap;

use crate::{Binder, Fact, Model, Node, Op, Role, Sort, SortKind, Table, Term, Terms, Value};

/// A longer string is not written out.
const LONGEST: usize = 64;
/// A set with more integers in a row is not listed.
const MOST_IN_A_ROW: usize = 16;

pub struct Description<'a> {
    model: &'a Model,
    /// A new symbol for each value of each type variable.
    elements: FxHashMap<Sort, Vec<Term>>,
    pub facts: Vec<Fact>,
}

impl Model {
    /// Starts with the values of the type variables: they differ, and there are no others.
    pub fn describe(&self, terms: &mut Terms) -> Description<'_> {
        let (mut elements, mut formulas) = (FxHashMap::default(), Vec::new());
        for sort in terms.type_variables() {
            let values: Vec<Term> =
                (0..self.universe(sort)).map(|_| terms.declare("e", sort)).collect();
            let (any, mut options) = (terms.declare("x", sort), Vec::new());
            for (index, &value) in values.iter().enumerate() {
                options.push(terms.equal(any, value));
                for &earlier in &values[..index] {
                    let is_same = terms.equal(value, earlier);
                    formulas.push(terms.not(is_same));
                }
            }
            let is_listed = terms.or(options);
            formulas.push(terms.for_all(&[any], is_listed));
            elements.insert(sort, values);
        }
        let facts = formulas.into_iter().map(|formula| Fact { formula, role: Role::Given });
        Description { model: self, elements, facts: facts.collect() }
    }
}

impl Description<'_> {
    /// Says what `symbol` is. An abbreviation must come after what it depends on.
    pub fn define(&mut self, terms: &mut Terms, symbol: Term) -> Option<()> {
        let (formula, role) = match (self.model.law(symbol), self.model.abbreviation(symbol)) {
            (Some(law), _) => (law, Role::Given),
            (_, meant) => {
                let value = self.model.value_of(symbol);
                let value = value.and_then(|value| self.term(terms, terms.sort_of(symbol), value));
                (terms.equal(symbol, value.or(meant)?), Role::Definition)
            }
        };
        self.facts.push(Fact { formula, role });
        Some(())
    }

    /// That `goal` fails at the values that the model has for the variables at its head.
    pub fn failure(&self, terms: &mut Terms, goal: Term) -> Option<Term> {
        let (mut original, mut instance, mut parts) = (goal, goal, Vec::new());
        loop {
            match (terms.node(original).clone(), self.model.witnesses_of(original)) {
                (Node::Bind(Binder::ForAll, sorts, body), Some(values)) => {
                    let values = self.terms(terms, sorts, values)?;
                    (original, instance) = (body, terms.instantiate(instance, &values));
                }
                (Node::Op(Op::Implies, sides), _) => {
                    parts.push(terms.children(instance)[0]);
                    (original, instance) = (sides[1], terms.children(instance)[1]);
                }
                _ => break,
            }
        }
        parts.push(terms.not(instance));
        Some(terms.and(parts))
    }

    fn terms(
        &self,
        terms: &mut Terms,
        sorts: impl IntoIterator<Item = Sort>,
        values: &[Value],
    ) -> Option<Vec<Term>> {
        sorts.into_iter().zip(values).map(|(sort, value)| self.term(terms, sort, value)).collect()
    }

    /// A term for `value`, unless it would be too large.
    pub fn term(&self, terms: &mut Terms, sort: Sort, value: &Value) -> Option<Term> {
        Some(match (terms.kind(sort).clone(), value) {
            (_, Value::Boolean(truth)) => terms.intern(Node::Boolean(*truth)),
            (_, Value::Integer(number)) => terms.integer(number.clone()),
            (_, Value::Element(index)) => self.elements[&sort][*index as usize],
            (SortKind::String(entry), Value::String(entries)) => {
                self.string(terms, entry, entries)?
            }
            (SortKind::Multiset(member), Value::Multiset(members)) => {
                let string = self.string(terms, member, members)?;
                terms.op(Op::MultisetOf, &[string])
            }
            (SortKind::Record(fields), Value::Record(values)) => {
                let values = self.terms(terms, fields.iter().map(|field| field.1), values)?;
                terms.op(Op::Record(sort), &values)
            }
            (_, Value::Data(index, values)) => {
                let made = terms.constructor(sort, *index)?.clone();
                let values = self.terms(terms, made.field_sorts(), values)?;
                terms.op(Op::Construct(sort, *index), &values)
            }
            (SortKind::Set(member), Value::Table(table))
                if let Some(members) = few_members(table) =>
            {
                let members = self.terms(terms, std::iter::repeat(member), &members)?;
                members.into_iter().fold(terms.op(Op::EmptySet(member), &[]), |others, member| {
                    let alone = terms.op(Op::Singleton, &[member]);
                    terms.op(Op::Union, &[others, alone])
                })
            }
            (kind, _) => {
                let (keys, result) =
                    terms.mapping(sort).map(|(keys, result)| (keys.to_vec(), result))?;
                let variables: Vec<Term> =
                    keys.iter().map(|&key| terms.declare("x", key)).collect();
                let body = self.look_up(terms, &variables, result, value)?;
                let binder =
                    if matches!(kind, SortKind::Set(_)) { Binder::SetOf } else { Binder::Lambda };
                terms.bind(binder, &variables, body)
            }
        })
    }

    fn string(&self, terms: &mut Terms, entry: Sort, entries: &[Value]) -> Option<Term> {
        let empty = (entries.len() <= LONGEST).then(|| terms.op(Op::EmptyString(entry), &[]))?;
        entries.iter().try_fold(empty, |front, value| {
            let last = self.term(terms, entry, value)?;
            let unit = terms.op(Op::UnitString, &[last]);
            Some(terms.op(Op::Concatenate, &[front, unit]))
        })
    }

    /// What `table` gives at `variables`.
    fn look_up(
        &self,
        terms: &mut Terms,
        variables: &[Term],
        result: Sort,
        table: &Value,
    ) -> Option<Term> {
        let ([variable, rest @ ..], Value::Table(rows)) = (variables, table) else {
            return self.term(terms, result, table);
        };
        let (sort, default) =
            (terms.sort_of(*variable), self.look_up(terms, rest, result, rows.default())?);
        rows.entries().iter().try_fold(default, |otherwise, (key, value)| {
            let (key, value) =
                (self.term(terms, sort, key)?, self.look_up(terms, rest, result, value)?);
            let applies = terms.op(
                if sort == Sort::INTEGER { Op::LessEqual } else { Op::Equal },
                &[key, *variable],
            );
            Some(terms.if_then_else(applies, value, otherwise))
        })
    }
}

/// The members of a small set. Unlike a test for membership, a list shows that it is finite.
fn few_members(set: &Table) -> Option<Vec<Value>> {
    (*set.default() == Value::Boolean(false)).then_some(())?;
    let (rows, mut members) = (set.entries(), Vec::new());
    for (place, (key, _)) in
        rows.iter().enumerate().filter(|(_, row)| row.1 == Value::Boolean(true))
    {
        match key {
            Value::Integer(first) => {
                let end = rows.get(place + 1)?.0.as_integer()?;
                let count = usize::try_from(end - first).ok().filter(|&it| it <= MOST_IN_A_ROW)?;
                members.extend((0..count).map(|step| Value::Integer(first + step)));
            }
            _ => members.push(key.clone()),
        }
    }
    Some(members)
}
