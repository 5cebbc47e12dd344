//! Runs a generated program directly, on trees of values and with 128-bit arithmetic.

use super::tree::*;

const MOST_STEPS: usize = 30_000;
const LONGEST_TEXT: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// An overflow, a zero divisor, a negative exponent or an index out of bounds.
    Unsafe,
    TooLong,
}

type Result<T = ()> = std::result::Result<T, Fault>;

#[derive(Clone, PartialEq, PartialOrd)]
enum Value {
    Integer(i64),
    Boolean(bool),
    Text(String),
    Parts(Vec<Value>),
}

/// Gives what the program prints, and how it ends.
pub fn run(program: &Program) -> (String, Result) {
    let shared = program.shared.iter().map(|&ty| initial(ty)).collect();
    let mut machine =
        Machine { program, shared, locals: Vec::new(), output: String::new(), steps: 0 };
    let ending =
        machine.call(&Call { callee: program.operations.len() - 1, arguments: Vec::new() });
    (machine.output, ending.map(drop))
}

fn initial(ty: Type) -> Value {
    match (ty, &TYPES[ty]) {
        (INTEGER, _) => Value::Integer(0),
        (BOOLEAN, _) => Value::Boolean(true),
        (_, Shape::Scalar(_)) => Value::Text(String::new()),
        (_, &Shape::Array(lower, upper, entry)) => {
            Value::Parts((lower..=upper).map(|_| initial(entry)).collect())
        }
        (_, Shape::Record(fields)) => {
            Value::Parts(fields.iter().map(|&field| initial(field)).collect())
        }
    }
}

struct Machine<'a> {
    program: &'a Program,
    shared: Vec<Value>,
    locals: Vec<Value>,
    output: String,
    steps: usize,
}

/// A place with its indexes evaluated.
type Path = (Root, Vec<usize>);

impl Machine<'_> {
    /// Gives the local after the parameters, which is the result if there is one.
    fn call(&mut self, call: &Call) -> Result<Value> {
        let operation = &self.program.operations[call.callee];
        let (mut locals, mut updated) = (Vec::new(), Vec::new());
        for (argument, &mode) in call.arguments.iter().zip(&operation.modes) {
            if let (Expression::Place(place), "updates") = (argument, mode) {
                let path = self.locate(place)?;
                locals.push(self.at(&path).clone());
                updated.push((locals.len() - 1, path));
            } else {
                locals.push(self.evaluate(argument)?);
            }
        }
        let outer = std::mem::replace(&mut self.locals, locals);
        self.observe(&operation.on_entry);
        self.locals.extend(operation.locals[operation.modes.len()..].iter().map(|&ty| initial(ty)));
        self.block(&operation.body)?;
        let locals = std::mem::replace(&mut self.locals, outer);
        updated.iter().for_each(|(local, path)| *self.at(path) = locals[*local].clone());
        Ok(locals[operation.modes.len()].clone())
    }

    fn block(&mut self, block: &[Statement]) -> Result {
        block.iter().try_for_each(|statement| self.execute(statement))
    }

    fn execute(&mut self, statement: &Statement) -> Result {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(Fault::TooLong);
        }
        match statement {
            Statement::Assign(place, value) => {
                let path = self.locate(place)?;
                *self.at(&path) = self.evaluate(value)?;
            }
            Statement::Swap(left, right) => {
                let (left, right) = (self.locate(left)?, self.locate(right)?);
                let from_left = self.at(&left).clone();
                *self.at(&left) = std::mem::replace(self.at(&right), from_left);
            }
            Statement::Write(value) => {
                let line = match self.evaluate(value)? {
                    Value::Integer(value) => value.to_string(),
                    Value::Boolean(value) => value.to_string(),
                    Value::Text(text) => text,
                    Value::Parts(_) => unreachable!("only scalars are written"),
                };
                self.output += &(line + "\n");
            }
            Statement::Call(call) => drop(self.call(call)?),
            Statement::If(condition, then, otherwise) => {
                let holds = self.evaluate(condition)? == Value::Boolean(true);
                self.block(if holds { then } else { otherwise })?;
            }
            Statement::While(condition, body, bounds) => {
                self.observe(bounds);
                while self.evaluate(condition)? == Value::Boolean(true) {
                    self.block(body)?;
                    self.observe(bounds);
                }
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        Ok(match expression {
            Expression::Integer(value) => Value::Integer(*value),
            Expression::Boolean(value) => Value::Boolean(*value),
            Expression::Text(text) => Value::Text(text.to_string()),
            Expression::Place(place) => {
                let path = self.locate(place)?;
                self.at(&path).clone()
            }
            Expression::Unary(_, operand) => match self.evaluate(operand)? {
                Value::Text(text) => Value::Integer(text.chars().count() as i64),
                value => Value::Boolean(value == Value::Boolean(false)),
            },
            Expression::Binary { operator, operands, has_failed } => {
                let left = self.evaluate(&operands[0])?;
                let is_decided = matches!(
                    (*operator, &left),
                    ("and", Value::Boolean(false)) | ("or", Value::Boolean(true))
                );
                if is_decided || has_failed.get() {
                    return Ok(left);
                }
                let result = apply(operator, left, self.evaluate(&operands[1])?);
                has_failed.set(result.is_err());
                result?
            }
            Expression::Call(call) => self.call(call)?,
        })
    }

    fn locate(&mut self, place: &Place) -> Result<Path> {
        let mut positions = Vec::new();
        for selector in &place.path {
            positions.push(match selector {
                Selector::Field(field) => *field,
                Selector::Index { index, lower, count, has_failed } => {
                    let Value::Integer(index) = self.evaluate(index)? else {
                        unreachable!("an index is an integer")
                    };
                    match has_failed.get() {
                        true => index.rem_euclid(*count) as usize,
                        false if (*lower..lower + count).contains(&index) => {
                            (index - lower) as usize
                        }
                        false => {
                            has_failed.set(true);
                            return Err(Fault::Unsafe);
                        }
                    }
                }
            });
        }
        Ok((place.root, positions))
    }

    fn at(&mut self, (root, positions): &Path) -> &mut Value {
        let whole = match *root {
            Root::Local(local) => &mut self.locals[local],
            Root::Shared(variable) => &mut self.shared[variable],
        };
        positions.iter().fold(whole, |whole, &position| match whole {
            Value::Parts(parts) => &mut parts[position],
            _ => unreachable!("a scalar has no parts"),
        })
    }

    fn observe(&self, bounds: &Bounds) {
        for (local, value) in self.locals.iter().enumerate() {
            if let Value::Integer(value) = *value {
                let mut bounds = bounds.borrow_mut();
                let (low, high) = bounds.entry(local).or_insert((value, value));
                (*low, *high) = (value.min(*low), value.max(*high));
            }
        }
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Result<Value> {
    Ok(match (operator, &left, &right) {
        ("and" | "or", ..) => right,
        ("=", ..) => Value::Boolean(left == right),
        ("/=", ..) => Value::Boolean(left != right),
        ("<", ..) => Value::Boolean(left < right),
        ("<=", ..) => Value::Boolean(left <= right),
        (">", ..) => Value::Boolean(left > right),
        (">=", ..) => Value::Boolean(left >= right),
        (_, Value::Text(left), Value::Text(right)) if left.len() + right.len() <= LONGEST_TEXT => {
            Value::Text(format!("{left}{right}"))
        }
        (_, &Value::Integer(left), &Value::Integer(right)) => {
            Value::Integer(crate::arithmetic::exact(operator, left, right).ok_or(Fault::Unsafe)?)
        }
        _ => return Err(Fault::TooLong),
    })
}
