//! The evaluator, which every `refuted` rests on.
//!
//! It has three outcomes for a formula. `None` means that the result depends on something
//! unspecified, or was not found; a result that it does give holds whatever the unspecified values
//! are. Quantifiers over infinite sorts are decided in `cells` and `quantifiers`.

mod cells;
mod data;
mod functions;
mod integers;
mod quantifiers;
mod strings;
mod surroundings;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Binder, Meaning, Model, Node, Op, Table, Term, Terms, Value};
use cells::{Axis, Linear};
pub use surroundings::{Limits, Recollection, Surroundings};

const LIMITS: Limits = Limits { steps: 200_000, depth: 250, bits: 1 << 14 };

/// A value, or one that stands for many values of the quantified variables at once.
#[derive(Clone, Debug)]
enum Datum {
    Boolean(bool),
    Integer(Linear),
    Element(u32),
    String(Rc<[Datum]>),
    /// In any order.
    Multiset(Rc<[Datum]>),
    Record(Rc<[Datum]>),
    Data(u32, Rc<[Datum]>),
    Table(Arc<Table>),
    /// A function or set that is worked out where it is applied.
    Closure(Term, Scope),
    /// Any value that differs from all that it is compared with; an index into `rivals`.
    Generic(usize),
}

/// The bound variables, innermost first.
#[derive(Clone, Debug, Default)]
struct Scope(Option<Rc<(Datum, Scope)>>);

impl Scope {
    fn with(&self, data: &[Datum]) -> Scope {
        data.iter().fold(self.clone(), |scope, datum| Scope(Some(Rc::new((datum.clone(), scope)))))
    }

    fn get(&self, index: u32) -> Option<&Datum> {
        let links = std::iter::successors(self.0.as_ref(), |link| link.1.0.as_ref());
        links.map(|link| &link.0).nth(index as usize)
    }
}

impl From<&Value> for Datum {
    fn from(value: &Value) -> Datum {
        let each = |values: &[Value]| values.iter().map(Datum::from).collect();
        match value {
            Value::Boolean(value) => Datum::Boolean(*value),
            Value::Integer(value) => Datum::Integer(Linear::constant(value.clone())),
            Value::Element(index) => Datum::Element(*index),
            Value::String(entries) => Datum::String(each(entries)),
            Value::Multiset(members) => Datum::Multiset(each(members)),
            Value::Record(fields) => Datum::Record(each(fields)),
            Value::Data(index, fields) => Datum::Data(*index, each(fields)),
            Value::Table(table) => Datum::Table(table.clone()),
        }
    }
}

impl Datum {
    fn truth(self) -> Option<bool> {
        match self {
            Datum::Boolean(value) => Some(value),
            _ => None,
        }
    }

    fn integer(self) -> Option<Linear> {
        match self {
            Datum::Integer(value) => Some(value),
            _ => None,
        }
    }
}

/// Evaluates several terms in one model, sharing the work.
pub struct Evaluator<'a> {
    terms: &'a Terms,
    model: &'a Model,
    surroundings: Option<(&'a dyn Surroundings, &'a mut Recollection)>,
    limits: Limits,
    steps: u64,
    depth: u32,
    /// The results of closed terms.
    known: FxHashMap<Term, Option<Datum>>,
    /// The implicitly defined functions whose laws are being checked.
    on_trial: Vec<Term>,
    /// One for each integer variable that is being swept, outermost first.
    axes: Vec<Axis>,
    /// For each generic value in use, what it has been taken to differ from.
    rivals: Vec<Vec<quantifiers::Rival>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(terms: &'a Terms, model: &'a Model) -> Self {
        let (surroundings, known, axes, rivals) = Default::default();
        Evaluator {
            terms,
            model,
            surroundings,
            limits: LIMITS,
            steps: 0,
            depth: 0,
            known,
            on_trial: Vec::new(),
            axes,
            rivals,
        }
    }

    /// Evaluates the closed `term`, and takes the steps that it spends from `steps`.
    pub fn run(&mut self, term: Term, steps: &mut u64) -> Option<Value> {
        self.run_open(term, &[], steps)
    }

    /// As [`Evaluator::run`], with values for the bound variables of `term`, innermost last.
    pub fn run_open(&mut self, term: Term, bound: &[Value], steps: &mut u64) -> Option<Value> {
        let scope = Scope::default().with(&bound.iter().map(Datum::from).collect::<Vec<_>>());
        let allowed = self.limits.steps.min(*steps);
        self.steps = allowed;
        let value = self.evaluate(term, &scope).and_then(|datum| self.value(&datum));
        *steps -= allowed - self.steps;
        value
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps as u64)?;
        Some(())
    }

    /// Runs `work` one step and one level further down.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.spend(1).filter(|()| self.depth < self.limits.depth)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn evaluate(&mut self, term: Term, scope: &Scope) -> Option<Datum> {
        match self.terms.node(term) {
            Node::Boolean(value) => Some(Datum::Boolean(*value)),
            Node::Integer(value) => Some(Datum::Integer(Linear::constant(value.clone()))),
            Node::Bound(index, _) => scope.get(*index).cloned(),
            _ if !self.terms.is_closed(term) => self.nested(|this| this.compute(term, scope)),
            _ => {
                if let Some(datum) = self.known.get(&term) {
                    return datum.clone();
                }
                let datum = self.nested(|this| this.compute(term, &Scope::default()));
                self.known.insert(term, datum.clone());
                datum
            }
        }
    }

    fn truth(&mut self, formula: Term, scope: &Scope) -> Option<bool> {
        self.evaluate(formula, scope)?.truth()
    }

    fn compute(&mut self, term: Term, scope: &Scope) -> Option<Datum> {
        use Op::*;
        let closure = || Some(Datum::Closure(term, scope.clone()));
        let (op, operands) = match self.terms.node(term) {
            Node::Op(op, operands) => (*op, &operands[..]),
            Node::Bind(Binder::Lambda | Binder::SetOf, ..) => return closure(),
            Node::Bind(binder, sorts, body) => {
                let wanted = *binder == Binder::ForAll;
                let always = self.always(term, sorts, &|this, variables| {
                    Some(this.truth(*body, &scope.with(variables))? == wanted)
                });
                return Some(Datum::Boolean(always? == wanted));
            }
            Node::Symbol(symbol) => {
                return match self.terms.symbol(*symbol).meaning {
                    Meaning::Free if self.model.law(term).is_some() => closure(),
                    Meaning::Free => match self.model.value_of(term) {
                        Some(value) => Some(value.into()),
                        None if self.surroundings.is_some() => self.look_around(term),
                        None => {
                            // The model may be of a narrowed condition, whose new terms are not here.
                            let meant = self.model.abbreviation(term)?;
                            (meant.index() < self.terms.count())
                                .then(|| self.evaluate(meant, scope))?
                        }
                    },
                    Meaning::Unspecified => None,
                    Meaning::Defined(definition) if definition.domain == Term::TRUE => {
                        self.evaluate(definition.body, scope)
                    }
                    Meaning::Defined(_) => closure(),
                };
            }
            _ => return self.evaluate(term, scope),
        };
        let truth = match (op, operands) {
            (Not, &[inner]) => !self.truth(inner, scope)?,
            (And, _) => self.all(operands, |this, &part| this.truth(part, scope))?,
            (Or, _) => !self.all(operands, |this, &part| Some(!this.truth(part, scope)?))?,
            (Implies, &[premise, conclusion]) => {
                let fails = [(premise, true), (conclusion, false)];
                !self.all(fails, |this, (part, wanted)| Some(this.truth(part, scope)? == wanted))?
            }
            (Equal, &[left, right]) if self.are_one(left, right) => true,
            (Occurrences, &[sought, string])
                if let Some(range) = self.terms.operands_of(ConcatenateRange, string) =>
            {
                let parts = [sought]
                    .into_iter()
                    .chain(range.iter().copied())
                    .map(|it| self.evaluate(it, scope));
                let data: SmallVec<[Datum; 4]> = parts.collect::<Option<_>>()?;
                return self.occurrences_in_range(&data).map(Datum::Integer);
            }
            (IfThenElse, &[condition, yes, no]) => {
                let taken = if self.truth(condition, scope)? { yes } else { no };
                return self.evaluate(taken, scope);
            }
            (Update | EmptySet(_) | Singleton | Union | Intersection | Without | Entries, _) => {
                return closure();
            }
            _ => {
                let mut data = SmallVec::<[Datum; 3]>::new();
                for &operand in operands {
                    data.push(self.evaluate(operand, scope)?);
                }
                return self.operate(op, operands, &data);
            }
        };
        Some(Datum::Boolean(truth))
    }

    /// Whether two terms are equal whatever their value is, even if it is unspecified.
    fn are_one(&self, left: Term, right: Term) -> bool {
        let means = |symbol, term| self.model.abbreviation(symbol) == Some(term);
        left == right || means(left, right) || means(right, left)
    }

    /// Applies an operator that needs all its operands.
    fn operate(&mut self, op: Op, operands: &[Term], data: &[Datum]) -> Option<Datum> {
        use Op::*;
        match (op, data) {
            (Equal, [left, right]) => self.equal(left, right).map(Datum::Boolean),
            (Record(_), _) => Some(Datum::Record(data.into())),
            (Field(index), [Datum::Record(fields)]) => Some(fields[index as usize].clone()),
            (Construct(_, index), _) => self.construct(index, data),
            (IsConstructor(_) | Select(..) | Size, [value]) => {
                self.inspect(op, self.terms.sort_of(operands[0]), value)
            }
            (Apply, [function, arguments @ ..]) => self.call(function, arguments),
            (IsIn, [member, set]) => self.call(set, std::slice::from_ref(member)),
            (IsSubset | IsFinite | Cardinality | SumAll, _) => {
                self.survey(op, self.terms.sort_of(operands[0]), data)
            }
            (SumRange, [Datum::Integer(first), Datum::Integer(last), function]) => {
                let summand = |this: &mut Self, index| this.call(function, &[index])?.integer();
                self.sum_range(first, last, summand).map(Datum::Integer)
            }
            (Less | LessEqual, [Datum::Integer(left), Datum::Integer(right)]) => {
                let holds = match op {
                    Less => !self.at_most(right, left)?,
                    _ => self.at_most(left, right)?,
                };
                Some(Datum::Boolean(holds))
            }
            (
                Add | Subtract | Negate | Multiply | Divide | Remainder | Modulo | Power | Absolute,
                _,
            ) => self.arithmetic(op, data).map(Datum::Integer),
            _ => self.string_operator(op, data),
        }
    }

    /// A conjunction: one false part decides it, even if others are unknown.
    fn all<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut holds: impl FnMut(&mut Self, T) -> Option<bool>,
    ) -> Option<bool> {
        let mut result = Some(true);
        for item in items {
            self.spend(1)?;
            match holds(self, item) {
                Some(false) => return Some(false),
                Some(true) => {}
                None => result = None,
            }
        }
        result
    }

    fn equal(&mut self, left: &Datum, right: &Datum) -> Option<bool> {
        use Datum::*;
        match (left, right) {
            (Boolean(left), Boolean(right)) => Some(left == right),
            (Element(left), Element(right)) => Some(left == right),
            (Table(left), Table(right)) => Some(left == right),
            (Integer(left), Integer(right)) => {
                Some(self.at_most(left, right)? && self.at_most(right, left)?)
            }
            (String(left), String(right)) | (Record(left), Record(right)) => {
                self.equal_lists(left, right)
            }
            (Data(first, left), Data(second, right)) => {
                Some(first == second && self.equal_lists(left, right)?)
            }
            (Multiset(left), Multiset(right)) => self.is_permutation(left, right),
            (Generic(index), other) | (other, Generic(index)) => self.equal_generic(*index, other),
            (Closure(term, _), _) | (_, Closure(term, _)) => {
                let (parameters, _) = self.terms.mapping(self.terms.sort_of(*term))?;
                self.for_all(parameters, &[], &|this, arguments| {
                    let results = (this.call(left, arguments)?, this.call(right, arguments)?);
                    this.equal(&results.0, &results.1)
                })
            }
            _ => None,
        }
    }

    fn equal_lists(&mut self, left: &[Datum], right: &[Datum]) -> Option<bool> {
        let pairs = left.iter().zip(right);
        Some(left.len() == right.len() && self.all(pairs, |this, (x, y)| this.equal(x, y))?)
    }

    /// The value of `datum` here; the current cell shrinks until that is its value throughout.
    fn value(&mut self, datum: &Datum) -> Option<Value> {
        let mut each = |data: &[Datum]| {
            self.spend(data.len())?;
            data.iter().map(|datum| self.value(datum)).collect::<Option<Vec<_>>>()
        };
        Some(match datum {
            Datum::Boolean(value) => Value::Boolean(*value),
            Datum::Element(index) => Value::Element(*index),
            Datum::String(entries) => Value::String(each(entries)?.into()),
            Datum::Record(fields) => Value::Record(each(fields)?.into()),
            Datum::Data(index, fields) => Value::Data(*index, each(fields)?.into()),
            Datum::Multiset(members) => {
                let mut members = each(members)?;
                members.sort();
                Value::Multiset(members.into())
            }
            Datum::Integer(value) => Value::Integer(self.pin(value)),
            Datum::Table(table) => Value::Table(table.clone()),
            Datum::Closure(term, _) => {
                let (parameters, _) = self.terms.mapping(self.terms.sort_of(*term))?;
                self.tabulate(datum, parameters, &[])?
            }
            Datum::Generic(_) => return None,
        })
    }
}
