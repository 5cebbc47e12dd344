//! Functions and sets: applying them, turning them into tables, and surveying them whole.

use super::cells::Linear;
use super::quantifiers::Rival;
use super::{Datum, Evaluator, Scope};
use crate::{IBig, Node, Op, Sort, Table, Term, Value};

impl Evaluator<'_> {
    /// Applies a function, or tests a set for a member.
    pub(super) fn call(&mut self, function: &Datum, arguments: &[Datum]) -> Option<Datum> {
        match (function, arguments) {
            (_, []) => Some(function.clone()),
            (Datum::Table(table), [key, rest @ ..]) => {
                let result = self.look_up(table, key)?.into();
                self.call(&result, rest)
            }
            (Datum::Closure(term, scope), _) => {
                self.nested(|this| this.call_closure(*term, scope, arguments))
            }
            _ => None,
        }
    }

    fn call_term(&mut self, function: Term, scope: &Scope, arguments: &[Datum]) -> Option<Datum> {
        let function = self.evaluate(function, scope)?;
        self.call(&function, arguments)
    }

    fn call_closure(&mut self, term: Term, scope: &Scope, arguments: &[Datum]) -> Option<Datum> {
        let (op, operands) = match self.terms.node(term) {
            Node::Op(op, operands) => (*op, &operands[..]),
            Node::Bind(_, _, body) => return self.evaluate(*body, &scope.with(arguments)),
            _ if let Some(law) = self.model.law(term) => {
                return self.call_lawfully(term, law, arguments);
            }
            Node::Symbol(_) => {
                let Some(definition) = self.terms.definition(term) else {
                    return self.ask_around(term, arguments);
                };
                let unfold = |this: &mut Self| {
                    this.call_term(definition.domain, scope, arguments)?.truth()?.then_some(())?;
                    this.call_term(definition.body, scope, arguments)
                };
                return match definition.recursive {
                    true => {
                        self.note_recursion(arguments);
                        self.recollect(term, arguments, unfold)
                    }
                    false => unfold(self),
                };
            }
            _ => return None,
        };
        let is_argument = |this: &mut Self, term| {
            let datum = this.evaluate(term, scope)?;
            this.equal(&arguments[0], &datum)
        };
        let is_in_each = |this: &mut Self, wanted: [bool; 2]| {
            this.all(operands.iter().zip(wanted), |this, (&set, wanted)| {
                Some(this.call_term(set, scope, arguments)?.truth()? == wanted)
            })
        };
        Some(Datum::Boolean(match (op, operands) {
            (Op::Update, &[function, index, value]) => {
                return match is_argument(self, index)? {
                    true => self.evaluate(value, scope),
                    false => self.call_term(function, scope, arguments),
                };
            }
            (Op::EmptySet(_), _) => false,
            (Op::Singleton, &[member]) => is_argument(self, member)?,
            (Op::Union, _) => !is_in_each(self, [false, false])?,
            (Op::Intersection, _) => is_in_each(self, [true, true])?,
            (Op::Without, _) => is_in_each(self, [true, false])?,
            (Op::Entries, &[string]) => match self.evaluate(string, scope)? {
                Datum::String(entries) => self.occurrences(&arguments[0], &entries)? > 0,
                _ => return None,
            },
            _ => return None,
        }))
    }

    /// The model's result for an implicitly defined function, if it is one that its law allows.
    fn call_lawfully(&mut self, function: Term, law: Term, arguments: &[Datum]) -> Option<Datum> {
        if !self.on_trial.contains(&function) {
            // A closure among the arguments could apply the function elsewhere, unchecked.
            let settled = |datum: &Datum| match datum {
                Datum::Integer(_) => Some(datum.clone()),
                _ => Some((&self.value(datum)?).into()),
            };
            let arguments: Vec<Datum> = arguments.iter().map(settled).collect::<Option<_>>()?;
            self.on_trial.push(function);
            let is_lawful =
                self.truth(self.terms.children(law)[0], &Scope::default().with(&arguments));
            self.on_trial.pop();
            is_lawful?.then_some(())?;
        }
        self.call(&self.model.value_of(function)?.into(), arguments)
    }

    fn look_up<'t>(&mut self, table: &'t Table, key: &Datum) -> Option<&'t Value> {
        if let Datum::Integer(index) = key {
            let key = Value::Integer(index.value.clone());
            if !index.is_constant() {
                // Keeps the cell within the step.
                let (below, above) = table.entries().split_at(table.rank(&key));
                for (start, _) in below.last().into_iter().chain(above.first()) {
                    self.is_natural(index.shifted(-start.as_integer()?))?;
                }
            }
            return Some(table.get(&key));
        }
        for (listed, result) in table.entries() {
            self.spend(1)?;
            if self.equal(key, &listed.into())? {
                return Some(result);
            }
        }
        Some(table.default())
    }

    /// The table of `function` over its remaining `parameters`, once `chosen` are its first arguments.
    pub(super) fn tabulate(
        &mut self,
        function: &Datum,
        parameters: &[Sort],
        chosen: &[Datum],
    ) -> Option<Value> {
        let [domain, rest @ ..] = parameters else {
            let result = self.call(function, chosen)?;
            return self.value(&result);
        };
        let at = |this: &mut Self, key: Datum| {
            this.nested(|this| this.tabulate(function, rest, &[chosen, &[key]].concat()))
        };
        let (terms, model, mut entries) = (self.terms, self.model, Vec::new());
        let default = if *domain == Sort::INTEGER {
            self.tabulate_steps(&mut entries, at)?
        } else if model.size(terms, *domain).is_some() {
            for key in model.all_values(terms, *domain)? {
                entries.push((key.clone(), at(self, Datum::from(&key))?));
            }
            entries[0].1.clone()
        } else {
            let (default, rivals) = self.generic(at);
            for rival in rivals {
                let Rival::Value(key) = &rival else { return None };
                entries.push((key.clone(), at(self, rival.datum())?));
            }
            default?
        };
        model.table(terms, *domain, default, entries)
    }

    /// Adds a step for each cell, and gives the result below them all.
    fn tabulate_steps(
        &mut self,
        steps: &mut Vec<(Value, Value)>,
        at: impl Fn(&mut Self, Datum) -> Option<Value>,
    ) -> Option<Value> {
        let (mut start, mut direction) = (IBig::ZERO, 1);
        loop {
            let (result, axis) = self.cell(&Linear::constant(start.clone()), direction, &at);
            let result = result.filter(|_| !axis.is_endless)?;
            let next = axis.length.map(|length| &start + self.pin(&length) * direction);
            let first = match &next {
                _ if direction > 0 => start,
                Some(next) => next + 1,
                None => return Some(result),
            };
            steps.push((Value::Integer(first), result));
            (start, direction) = next.map_or((IBig::NEG_ONE, -1), |next| (next, direction));
        }
    }

    /// Applies an operator that looks at all of a set or function of `sort`.
    pub(super) fn survey(&mut self, op: Op, sort: Sort, data: &[Datum]) -> Option<Datum> {
        let (domain, _) = self.terms.mapping(sort)?;
        if let (Op::IsSubset, [part, whole]) = (op, data) {
            let holds = self.for_all(domain, &[], &|this, member| {
                let fails = [(part, true), (whole, false)];
                let fails = this.all(fails, |this, (set, wanted)| {
                    Some(this.call(set, member)?.truth()? == wanted)
                });
                Some(!fails?)
            });
            return holds.map(Datum::Boolean);
        }
        if op == Op::IsFinite && self.model.size(self.terms, domain[0]).is_some() {
            return Some(Datum::Boolean(true));
        }
        let Value::Table(table) = self.value(&data[0])? else { return None };
        let total = self.total(&table, domain[0]);
        match op {
            Op::IsFinite => Some(Datum::Boolean(total.is_some())),
            _ => Some(Datum::Integer(Linear::constant(total?))),
        }
    }

    /// The sum of all results, where true counts as 1; `None` if infinitely many are not 0.
    fn total(&self, table: &Table, domain: Sort) -> Option<IBig> {
        let weight = |result: &Value| match result {
            Value::Integer(value) => value.clone(),
            other => IBig::from(*other == Value::Boolean(true)),
        };
        let mut total = IBig::ZERO;
        if domain == Sort::INTEGER {
            for (first, last, result) in table.steps().filter(|step| !weight(step.2).is_zero()) {
                total += weight(result) * (last? - first? + 1);
            }
        } else {
            let others = weight(table.default());
            if !others.is_zero() {
                let size = self.model.size(self.terms, domain)?;
                total = others * (size - table.entries().len() as u64);
            }
            table.entries().iter().for_each(|entry| total += weight(&entry.1));
        }
        Some(total)
    }

    pub(super) fn sum_range(
        &mut self,
        first: &Linear,
        last: &Linear,
        summand: impl Fn(&mut Self, Datum) -> Option<Linear>,
    ) -> Option<Linear> {
        let (mut start, mut total) = (first.clone(), Linear::constant(0));
        while self.at_most(&start, last)? {
            let (summand, axis) = self.cell(&start, 1, |this, index| {
                this.at_most(&index.clone().integer()?, last)?;
                let summand = summand(this, index)?;
                Some(this.pin(&summand))
            });
            let length = axis.length?;
            total = total.plus(1, &length.times(&summand?)?)?;
            start = start.plus(1, &length)?;
        }
        Some(total)
    }
}
