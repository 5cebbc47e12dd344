//! Symbols for what variables hold, and their values when a claim is evaluated.

use std::rc::Rc;

use resolvent_core::{InstanceId, Instances, Member, Scalar};
use resolvent_logic::{IBig, Model, Sort, SortKind, Surroundings, Term, Terms, Value};
use resolvent_monitor::{Examiner, symbols_in};
use resolvent_vcgen::{Claims, Held, Memory, Stored};
use rustc_hash::FxHashMap;

use super::setup::{Variables, home};
use super::{Datum, Flow, Machine, Shape, Snapshot};

#[derive(Clone, Copy)]
pub enum When {
    Now,
    /// What `#` means, or the entry.
    Past,
    /// The start of a loop's round.
    Round,
}

#[derive(Clone, Copy)]
pub enum Cell {
    Local(usize),
    Shared(usize),
}

/// The locals of the present, and the earlier states that a claim speaks of.
#[derive(Clone, Copy, Default)]
pub struct Sight<'s> {
    pub now: &'s [Datum],
    pub past: Option<&'s Snapshot>,
    pub round: Option<&'s Snapshot>,
}

impl<'s> Sight<'s> {
    pub fn of(now: &'s [Datum]) -> Self {
        Sight { now, ..Sight::default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Hop {
    Field(i64),
    Index,
    /// In a dynamic array, whose model has entries beyond its length too.
    Position,
    Length,
}

/// What a symbol stands for: one scalar or model value of a variable, as a function of the
/// indexes on the way to it.
#[derive(Clone)]
pub struct Reader {
    when: When,
    cell: Cell,
    path: Vec<Hop>,
    /// The symbol is a record around the function, which the evaluator therefore takes as a whole
    /// table, and not entry by entry.
    is_whole: bool,
    /// What a dynamic array is taken to hold where it has never had an entry.
    plain: Option<Value>,
}

impl<'a> Machine<'a> {
    /// Works on claims about locals of these shapes.
    pub fn with_memory<T>(
        &mut self,
        locals: &[Rc<Shape>],
        when: When,
        work: impl FnOnce(&mut Claims<'a>, &mut dyn Memory<'a>) -> T,
    ) -> T {
        // A quantifier goes through a table a whole run of equal entries at a time. But a table
        // takes time to make, which a look at a few entries of a full array would not repay.
        let takes_tables = self.checks_contracts;
        let Machine { claims, instances, variables, readers, .. } = self;
        work(claims, &mut Symbols { instances, variables, readers, locals, when, takes_tables })
    }

    pub fn examine<T>(&mut self, sight: Sight, work: impl FnOnce(&mut Examiner) -> T) -> T {
        self.claims.keep_complete(&mut self.model);
        let Machine { claims, model, readers, run, no_terms, .. } = self;
        let reading =
            Reading { readers, sight, shared: &run.shared, model, no_terms, steps: 0.into() };
        let result = work(&mut Examiner {
            terms: &mut claims.terms,
            model,
            surroundings: &reading,
            recollection: &mut run.recollection,
            limits: self.limits,
            hints: Vec::new(),
        });
        run.steps_left = run.steps_left.saturating_sub(reading.steps.get());
        result
    }

    pub fn evaluate(&mut self, term: Term, sight: Sight, bound: &[Value]) -> Flow<Option<Value>> {
        // One step more than is left ends the run.
        let most = self.limits.steps.min(self.run.steps_left + 1);
        let (value, steps) = self.examine(sight, |it| {
            it.limits.steps = most;
            it.evaluate_open(term, bound)
        });
        self.spend(steps)?;
        Ok(value)
    }

    pub(super) fn reads_shared_state(&self, term: Term) -> bool {
        let mut readers =
            symbols_in(&self.claims.terms, term).into_iter().filter_map(|it| self.readers.get(&it));
        readers.any(|reader| matches!(reader.cell, Cell::Shared(_)))
    }

    pub fn truth(&mut self, formula: Term, sight: Sight, bound: &[Value]) -> Flow<Option<bool>> {
        if formula == Term::TRUE {
            return Ok(Some(true));
        }
        Ok(self.evaluate(formula, sight, bound)?.map(|value| value == Value::Boolean(true)))
    }
}

struct Symbols<'m, 'a> {
    instances: &'m mut Instances<'a>,
    variables: &'m Variables,
    readers: &'m mut FxHashMap<Term, Reader>,
    locals: &'m [Rc<Shape>],
    when: When,
    takes_tables: bool,
}

impl<'a> Memory<'a> for Symbols<'_, 'a> {
    fn instances(&mut self) -> &mut Instances<'a> {
        self.instances
    }

    fn read(&mut self, terms: &mut Terms, variable: Held) -> Option<Stored> {
        let variables = self.variables;
        let shared = |key: (InstanceId, Member)| {
            variables.get_full(&key).map(|(position, _, shape)| (Cell::Shared(position), shape))
        };
        let (cell, shape) = match variable {
            Held::Local(position) => (Cell::Local(position), self.locals.get(position)?),
            Held::Shared(instance, variable) => shared((instance, variable.into()))?,
            Held::Abstract(from, variable) => shared(home(self.instances, from, variable))?,
        };
        let reader =
            Reader { when: self.when, cell, path: Vec::new(), is_whole: false, plain: None };
        Some(self.stored(terms, shape, reader, &[]))
    }
}

impl Symbols<'_, '_> {
    fn stored(&mut self, terms: &mut Terms, shape: &Shape, at: Reader, indexes: &[Term]) -> Stored {
        let further = |step| Reader { path: [&at.path[..], &[step]].concat(), plain: None, ..at };
        match shape {
            Shape::Scalar(scalar) => {
                let sort = match scalar {
                    Scalar::Boolean => Sort::BOOLEAN,
                    Scalar::Text => terms.sort(SortKind::String(Sort::INTEGER)),
                    _ => Sort::INTEGER,
                };
                Stored::Scalar(self.leaf(terms, sort, at, indexes))
            }
            Shape::Model { sort, .. } => Stored::Model(self.leaf(terms, *sort, at, indexes)),
            Shape::Record(fields) => {
                let fields = fields.iter().zip(0..).map(|((_, shape), number)| {
                    self.stored(terms, shape, further(Hop::Field(number)), indexes)
                });
                Stored::Record(fields.collect())
            }
            Shape::Array { entry, .. } | Shape::Endless(entry) => {
                self.entries(terms, entry, further(Hop::Index), indexes)
            }
            Shape::Dynamic(entry) => {
                let length = self.leaf(terms, Sort::INTEGER, further(Hop::Length), indexes);
                let entries = self.entries(terms, entry, further(Hop::Position), indexes);
                // The last word, which no claim speaks of, is the capacity.
                Stored::Record(vec![entries, Stored::Scalar(length), Stored::Scalar(length)])
            }
            Shape::Represented { inner, .. } => self.stored(terms, inner, at, indexes),
        }
    }

    fn entries(
        &mut self,
        terms: &mut Terms,
        entry: &Shape,
        at: Reader,
        indexes: &[Term],
    ) -> Stored {
        let index = terms.declare("i", Sort::INTEGER);
        let entry = self.stored(terms, entry, at, &[indexes, &[index]].concat());
        Stored::Array { index, entry: entry.into() }
    }

    fn leaf(&mut self, terms: &mut Terms, mut sort: Sort, at: Reader, indexes: &[Term]) -> Term {
        let plain = Model::default().plain_value(terms, sort);
        let is_whole = match indexes.len() {
            0 => terms.signature(sort).is_some(),
            count => {
                sort = terms.sort(SortKind::Function(vec![Sort::INTEGER; count], sort));
                self.takes_tables
            }
        };
        if is_whole {
            sort = terms.sort(SortKind::Record(vec![(String::new(), sort)]));
        }
        let symbol = terms.declare("", sort);
        self.readers.insert(symbol, Reader { is_whole, plain, ..at });
        let function = if is_whole { terms.field(symbol, 0) } else { symbol };
        terms.apply(function, indexes)
    }
}

struct Reading<'r> {
    readers: &'r FxHashMap<Term, Reader>,
    sight: Sight<'r>,
    shared: &'r [Datum],
    model: &'r Model,
    /// A table on the integers needs to know no other sort.
    no_terms: &'r Terms,
    /// What making tables has taken.
    steps: std::cell::Cell<u64>,
}

impl Surroundings for Reading<'_> {
    fn value(&self, symbol: Term, arguments: &[IBig]) -> Option<Value> {
        let Reader { when, cell, path, is_whole, plain } = self.readers.get(&symbol)?;
        let (locals, shared) = match when {
            When::Now => (self.sight.now, self.shared),
            When::Past => self.sight.past.map(|it| (&it.locals[..], &it.shared[..]))?,
            When::Round => self.sight.round.map(|it| (&it.locals[..], &it.shared[..]))?,
        };
        let datum = match *cell {
            Cell::Local(position) => locals.get(position)?,
            Cell::Shared(position) => &shared[position],
        };
        let value = self.follow(datum, path, arguments, plain)?;
        Some(if *is_whole { Value::Record([value].into()) } else { value })
    }
}

impl Reading<'_> {
    /// An array for which no index is left gives a table.
    fn follow(
        &self,
        datum: &Datum,
        path: &[Hop],
        indexes: &[IBig],
        plain: &Option<Value>,
    ) -> Option<Value> {
        let table = |blank, steps| self.model.table(self.no_terms, Sort::INTEGER, blank, steps);
        match (path, indexes, datum) {
            ([], ..) => datum.value().cloned(),
            ([Hop::Length], _, Datum::Array(cells)) => {
                Some(Value::Integer((cells.upper + 1).into()))
            }
            ([Hop::Field(field), path @ ..], ..) => {
                self.follow(datum.part(*field)?, path, indexes, plain)
            }
            ([Hop::Index | Hop::Position, path @ ..], [index, indexes @ ..], _) => {
                self.follow(datum.part(index.try_into().ok()?)?, path, indexes, plain)
            }
            ([hop @ (Hop::Index | Hop::Position), path @ ..], [], Datum::Array(cells)) => {
                let mut further =
                    path.iter().filter(|hop| matches!(hop, Hop::Index | Hop::Position));
                let blank = match hop {
                    Hop::Position => {
                        further.try_fold(plain.clone()?, |it, _| table(it, Vec::new()))?
                    }
                    _ => self.follow(&cells.blank, path, &[], plain)?,
                };
                self.steps.update(|steps| steps + 2 * cells.written.len() as u64);
                let mut steps = Vec::new();
                for (&index, entry) in &cells.written {
                    let index = IBig::from(index);
                    steps.pop_if(|(start, _): &mut (Value, _)| start.as_integer() == Some(&index));
                    steps.push((
                        Value::Integer(index.clone()),
                        self.follow(entry, path, &[], plain)?,
                    ));
                    steps.push((Value::Integer(index + 1), blank.clone()));
                }
                table(blank, steps)
            }
            _ => None,
        }
    }
}
