//! Values for the free symbols and type variables of a problem, and whether they break a goal.

mod sample;
mod show;
mod value;

use rustc_hash::FxHashMap;

pub use value::{Table, Value, combinations};

use crate::evaluate::Evaluator;
use crate::{Fact, Goal, Node, Op, Problem, Role, Sort, SortKind, Term, Terms};

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// How many values each type variable has. One that is not listed has a single value.
    universes: Vec<(Sort, u32)>,
    values: FxHashMap<Term, Value>,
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
        let givens = givens.iter().filter(|fact| !self.is_met_anyway(&problem.terms, fact));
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

    /// A symbol that has no value here can take the one that its definition gives it: no result of
    /// the evaluator depends on it.
    fn is_met_anyway(&self, terms: &Terms, fact: &Fact) -> bool {
        match (fact.role, terms.operands_of(Op::Equal, fact.formula)) {
            (Role::Theorem, _) => true,
            (Role::Definition, Some(&[defined, _])) => {
                terms.is_free(defined) && !self.values.contains_key(&defined)
            }
            _ => false,
        }
    }

    /// The value of the closed `term`, unless it depends on something unspecified or on a symbol
    /// that has no value here, or is too hard to find.
    pub fn evaluate(&self, terms: &Terms, term: Term) -> Option<Value> {
        Evaluator::new(terms, self).run(term, &mut { u64::MAX })
    }

    pub fn assign(&mut self, terms: &Terms, symbol: Term, value: Value) {
        assert!(terms.is_free(symbol) && self.admits(terms, terms.sort_of(symbol), &value));
        self.values.insert(symbol, value);
    }

    pub fn value_of(&self, symbol: Term) -> Option<&Value> {
        self.values.get(&symbol)
    }

    /// Suggests `values` for the variables of `quantifier`. A hint can only make a result known.
    pub fn hint(&mut self, terms: &Terms, quantifier: Term, values: Vec<Value>) {
        let Node::Bind(_, sorts, _) = terms.node(quantifier) else {
            panic!("only a binder has variables")
        };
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

    pub fn add_witness(&mut self, terms: &Terms, name: &str, sort: Sort, value: &Value) {
        self.witnesses.push((name.to_string(), self.show_value(terms, sort, value)));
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
