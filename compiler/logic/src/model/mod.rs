//! Values for the free symbols and type variables of a problem, and whether they break a goal.

mod sample;
mod show;
mod value;

use rustc_hash::{FxHashMap, FxHashSet};

pub use value::{Table, Value, combinations};

use crate::evaluate::Evaluator;
use crate::{Goal, Problem, Role, Sort, SortKind, Term, Terms};

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// How many values each type variable has. One that is not listed has a single value.
    universes: Vec<(Sort, u32)>,
    values: FxHashMap<Term, Value>,
    abbreviations: FxHashMap<Term, Term>,
    /// The abbreviations and all that they depend on, which keeps them from forming a cycle.
    abbreviated: FxHashSet<Term>,
    /// Values to try first for the variables of a quantifier.
    hints: Vec<(Term, Vec<Value>)>,
    witnesses: Vec<(String, String)>,
}

impl Model {
    pub fn new(universes: Vec<(Sort, u32)>) -> Model {
        assert!(universes.iter().all(|&(_, size)| size > 0), "every sort has a value");
        Model { universes, ..Model::default() }
    }

    /// The formulas that keep these values from being a counterexample: each given that is not
    /// known to be true, and the goal unless it is known to be false.
    pub fn objections(&self, problem: &Problem, goal: &Goal, steps: &mut u64) -> Vec<Term> {
        let mut evaluator = Evaluator::new(&problem.terms, self);
        let givens = problem.givens(goal.context);
        let givens = givens.iter().filter(|fact| fact.role != Role::Theorem);
        let mut fails =
            |formula, wanted| evaluator.run(formula, steps) != Some(Value::Boolean(wanted));
        let mut objections: Vec<Term> =
            givens.map(|fact| fact.formula).filter(|&formula| fails(formula, true)).collect();
        objections.extend(fails(goal.formula, false).then_some(goal.formula));
        objections
    }

    pub fn refutes(&self, problem: &Problem, goal: &Goal) -> bool {
        self.objections(problem, goal, &mut { u64::MAX }).is_empty()
    }

    /// The value of the closed `term`, unless it depends on something unspecified or on a symbol
    /// that has no value here, or is too hard to find.
    pub fn evaluate(&self, terms: &Terms, term: Term) -> Option<Value> {
        Evaluator::new(terms, self).run(term, &mut { u64::MAX })
    }

    pub fn assign(&mut self, terms: &Terms, symbol: Term, value: Value) {
        assert!(terms.is_free(symbol) && self.admits(terms, terms.sort_of(symbol), &value));
        assert!(!self.abbreviated.contains(&symbol), "abbreviations come last");
        self.values.insert(symbol, value);
    }

    /// Lets `symbol` be whatever `term` is, even if no [`Value`] can say it. Panics if `term`
    /// or an earlier abbreviation depends on `symbol`.
    pub fn abbreviate(&mut self, terms: &Terms, symbol: Term, term: Term, steps: &mut u64) {
        assert!(terms.is_free(symbol) && terms.sort_of(symbol) == terms.sort_of(term));
        terms.gather([term], &mut self.abbreviated);
        assert!(self.abbreviated.insert(symbol) && !self.values.contains_key(&symbol));
        let value = Evaluator::new(terms, self).run(term, steps);
        self.values.extend(value.map(|value| (symbol, value)));
        self.abbreviations.insert(symbol, term);
    }

    pub(crate) fn abbreviation(&self, symbol: Term) -> Option<Term> {
        self.abbreviations.get(&symbol).copied()
    }

    pub fn value_of(&self, symbol: Term) -> Option<&Value> {
        self.values.get(&symbol)
    }

    /// Suggests `values` for the variables of `quantifier`. A hint can only make a result known.
    pub fn hint(&mut self, terms: &Terms, quantifier: Term, values: Vec<Value>) {
        let sorts = terms.bound_sorts(quantifier);
        assert_eq!(sorts.len(), values.len());
        assert!(sorts.iter().zip(&values).all(|(&sort, value)| self.admits(terms, sort, value)));
        self.hints.push((quantifier, values));
    }

    pub(crate) fn hints(&self, quantifier: Term) -> impl Iterator<Item = &[Value]> {
        self.hints.iter().filter(move |hint| hint.0 == quantifier).map(|hint| &hint.1[..])
    }

    /// The goal's own `For all` variables, each with the text of the value at which it fails.
    pub fn witnesses(&self) -> &[(String, String)] {
        &self.witnesses
    }

    /// Gives the values at which `quantifier`, at the head of the goal, fails.
    pub fn add_witnesses(&mut self, terms: &Terms, quantifier: Term, values: Vec<Value>) {
        for (place, (&sort, value)) in terms.bound_sorts(quantifier).iter().zip(&values).enumerate()
        {
            let name = terms.bound_name(quantifier, place).to_string();
            self.witnesses.push((name, self.show_value(terms, sort, value)));
        }
        self.hint(terms, quantifier, values);
    }

    pub fn universe(&self, variable: Sort) -> u32 {
        self.universes.iter().find(|entry| entry.0 == variable).map_or(1, |entry| entry.1)
    }

    fn admits(&self, terms: &Terms, sort: Sort, value: &Value) -> bool {
        match (terms.kind(sort), value) {
            (SortKind::Boolean, Value::Boolean(_)) | (SortKind::Integer, Value::Integer(_)) => true,
            (SortKind::Variable { .. }, Value::Element(index)) => *index < self.universe(sort),
            (SortKind::String(entry), Value::String(entries))
            | (SortKind::Multiset(entry), Value::Multiset(entries)) => {
                (matches!(value, Value::String(_)) || entries.is_sorted())
                    && entries.iter().all(|value| self.admits(terms, *entry, value))
            }
            (SortKind::Record(fields), Value::Record(values)) => {
                self.admits_fields(terms, fields, values)
            }
            (SortKind::Data { .. }, Value::Data(index, values)) => terms
                .constructor(sort, *index)
                .is_some_and(|constructor| self.admits_fields(terms, &constructor.fields, values)),
            _ => terms
                .mapping(sort)
                .is_some_and(|(keys, result)| self.admits_table(terms, keys, result, value)),
        }
    }

    fn admits_fields(&self, terms: &Terms, fields: &[(String, Sort)], values: &[Value]) -> bool {
        fields.len() == values.len()
            && fields.iter().zip(values).all(|(field, value)| self.admits(terms, field.1, value))
    }

    fn admits_table(&self, terms: &Terms, keys: &[Sort], result: Sort, value: &Value) -> bool {
        match (keys, value) {
            ([], _) => self.admits(terms, result, value),
            ([key, keys @ ..], Value::Table(table)) => {
                table.entries().iter().all(|entry| self.admits(terms, *key, &entry.0))
                    && table.results().all(|value| self.admits_table(terms, keys, result, value))
            }
            _ => false,
        }
    }
}
