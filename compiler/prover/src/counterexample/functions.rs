//! Functions, which are encoded only at the arguments that they are applied to.

use resolvent_logic::{Definition, Op, Sort, Term};

use super::encode::Encoder;
use super::shapes::Shape;
use super::sum::Sum;

/// A recursion on numbers is written out to this depth, at any size.
const MOST_WRITTEN_OUT: usize = 40;
/// A model has to write a ramp out.
const LONGEST_RAMP: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FunctionId(pub usize);

#[derive(Clone)]
pub(super) enum Function {
    /// An unknown function, with its arguments and results so far.
    Table(Vec<(Vec<Shape>, Shape)>),
    /// An unknown function of one integer: the ascending places where it may jump, and its results
    /// before, between and after them. Under the condition, the second result rises by 1 a place.
    Steps(Vec<Sum>, Vec<Shape>, Term),
    /// A body, and the scope around it.
    Lambda(Term, Vec<Shape>),
    Defined(Definition),
    /// An implicitly defined function: its law, and an unknown function that must meet it.
    Lawful(Term, Shape),
    Update(Shape, Shape, Shape),
    Choice(Term, Shape, Shape),
    /// The union, intersection or difference of two sets.
    Combination(Op, Shape, Shape),
}

impl<'a> Encoder<'a> {
    pub(super) fn function(&mut self, sort: Sort, function: Function) -> Shape {
        self.functions.push((sort, function));
        Shape::Function(FunctionId(self.functions.len() - 1))
    }

    pub(super) fn unknown_function(&mut self, sort: Sort) -> Shape {
        let mut function = Function::Table(Vec::new());
        if let Some((&[Sort::INTEGER], result)) = self.terms.mapping(sort) {
            (self.depends_on_size, self.depends_on_function_size) = (true, true);
            if let Some(count) = self.size.jumps {
                let jumps = self.jumps(sort, count);
                let results = (0..=count).map(|_| self.unknown(result)).collect();
                let ramp =
                    (self.size.has_ramps && result == Sort::INTEGER).then(|| self.ramp(&jumps));
                function = Function::Steps(jumps, results, ramp.unwrap_or(Term::FALSE));
            }
        }
        self.function(sort, function)
    }

    /// A new choice of whether a function rises between its first two `jumps`.
    fn ramp(&mut self, jumps: &[Sum]) -> Term {
        let rises = self.circuit.variable(Sort::BOOLEAN);
        let is_short = self.circuit.at_most(&jumps[1], &jumps[0].shifted(LONGEST_RAMP));
        self.circuit.require(rises, is_short);
        rises
    }

    /// All functions of one sort jump at the same places, which makes them easy to compare.
    fn jumps(&mut self, sort: Sort, count: usize) -> Vec<Sum> {
        let earlier = self.functions.iter().find_map(|function| match function {
            (other, Function::Steps(jumps, ..)) if *other == sort => Some(jumps.clone()),
            _ => None,
        });
        earlier.unwrap_or_else(|| {
            self.unprobed(|this| {
                let jumps: Vec<Sum> =
                    (0..count).map(|_| Sum::of(this.circuit.variable(Sort::INTEGER))).collect();
                for pair in jumps.windows(2) {
                    let ascends = this.circuit.less(&pair[0], &pair[1]);
                    this.circuit.require(Term::TRUE, ascends);
                }
                jumps
            })
        })
    }

    pub(super) fn signature(&self, id: FunctionId) -> (&'a [Sort], Sort) {
        self.terms.mapping(self.functions[id.0].0).expect("a function or a set")
    }

    /// Applies a function, or tests a set for a member.
    pub(super) fn call(&mut self, function: &Shape, arguments: &[Shape]) -> Shape {
        let id = match function {
            Shape::Function(id) => *id,
            Shape::Set(members) => return Shape::Boolean(self.is_among(&arguments[0], members)),
            _ => unreachable!("terms are well sorted"),
        };
        let key = (id, arguments.to_vec());
        let (shape, needed) = self.calls.get(&key).cloned().unwrap_or_else(|| {
            let result = self.signature(id).1;
            let tracked = self.track(|e| e.nested(result, |e| e.first_call(id, arguments)));
            if self.circuit.probe.is_none() {
                self.calls.insert(key, tracked.clone());
            }
            tracked
        });
        self.need(needed);
        shape
    }

    fn first_call(&mut self, id: FunctionId, arguments: &[Shape]) -> Shape {
        // Its rows are not worth copying below.
        if let Function::Table(_) = self.functions[id.0].1 {
            return self.add_row(id, arguments);
        }
        let call = |function: Shape| move |this: &mut Self| this.call(&function, arguments);
        match self.functions[id.0].1.clone() {
            Function::Table(_) => unreachable!("handled above"),
            Function::Steps(jumps, mut results, rises) => {
                let index = arguments[0].sum();
                if rises != Term::FALSE {
                    let risen = Shape::Integer(results[1].sum() + &(index - &jumps[0]));
                    results[1] = self.choose(rises, &risen, &results[1]);
                }
                jumps.iter().zip(&results[1..]).fold(
                    results[0].clone(),
                    |earlier, (jump, result)| {
                        let is_past = self.circuit.at_most(jump, index);
                        self.choose(is_past, result, &earlier)
                    },
                )
            }
            Function::Lambda(body, scope) => self.encode(body, &[&scope, arguments].concat()),
            Function::Defined(definition) => self.unfold(id, definition, arguments),
            Function::Lawful(law, chosen) => {
                // Within its law, the function stands for what is chosen.
                self.functions[id.0].1 =
                    Function::Choice(Term::TRUE, chosen.clone(), chosen.clone());
                let is_lawful = self.formula(self.terms.children(law)[0], arguments);
                self.functions[id.0].1 = Function::Lawful(law, chosen.clone());
                self.need(is_lawful);
                self.call(&chosen, arguments)
            }
            Function::Update(function, index, value) => {
                let is_changed = self.equal(&arguments[0], &index);
                self.branch(is_changed, |_| value, call(function))
            }
            Function::Choice(condition, yes, no) => self.branch(condition, call(yes), call(no)),
            Function::Combination(op, left, right) => {
                let [left, right] = [left, right].map(|set| call(set)(self).formula());
                let right = if op == Op::Without { self.circuit.not(right) } else { right };
                Shape::Boolean(match op {
                    Op::Union => self.circuit.or([left, right]),
                    _ => self.circuit.and([left, right]),
                })
            }
        }
    }

    /// A new result, which is that of any earlier row with equal arguments.
    fn add_row(&mut self, id: FunctionId, arguments: &[Shape]) -> Shape {
        let result = self.unknown(self.signature(id).1);
        for index in 0..self.rows(id).len() {
            let (earlier, earlier_result) = self.rows(id)[index].clone();
            let is_same = self.equal_lists(arguments, &earlier);
            if is_same != Term::FALSE && self.circuit.probe.is_none() {
                self.require(is_same, |this| this.equal(&result, &earlier_result));
            }
        }
        if let (Function::Table(rows), None) = (&mut self.functions[id.0].1, &self.circuit.probe) {
            rows.push((arguments.to_vec(), result.clone()));
        }
        result
    }

    pub(super) fn rows(&self, id: FunctionId) -> &[(Vec<Shape>, Shape)] {
        match &self.functions[id.0].1 {
            Function::Table(rows) => rows,
            _ => &[],
        }
    }

    /// The results that were made for an unknown function.
    pub(super) fn results(&self, id: FunctionId) -> impl Iterator<Item = &Shape> {
        let steps = match &self.functions[id.0].1 {
            Function::Steps(_, results, _) => &results[..],
            _ => &[],
        };
        steps.iter().chain(self.rows(id).iter().map(|row| &row.1))
    }

    fn unfold(&mut self, id: FunctionId, definition: Definition, arguments: &[Shape]) -> Shape {
        if definition.recursive {
            let is_number =
                |shape: &Shape| matches!(shape, Shape::Integer(n) if n.parts.is_empty());
            let levels = self.unfolding.iter().filter(|&&body| body == definition.body).count();
            let on_numbers = arguments.iter().all(is_number);
            if levels > if on_numbers { MOST_WRITTEN_OUT } else { self.size.entries } {
                (self.depends_on_size, self.is_loose) = (true, true);
                return self.unspecified(self.signature(id).1);
            }
        }
        self.unfolding.push(definition.body);
        let [is_in_domain, result] = [definition.domain, definition.body].map(|lambda| {
            let lambda = self.encode(lambda, &[]);
            self.call(&lambda, arguments)
        });
        self.unfolding.pop();
        self.need(is_in_domain.formula());
        result
    }
}
