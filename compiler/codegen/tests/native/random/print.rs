//! A generated program as RESOLVE source.

use super::tree::*;

pub fn program(program: &Program) -> String {
    let mut source = String::from("Facility Test;\n");
    for (ty, shape) in TYPES.iter().enumerate() {
        let made_of = match *shape {
            Shape::Scalar(_) => continue,
            Shape::Array(lower, upper, entry) => {
                format!("Array {lower}..{upper} of {}", type_name(entry))
            }
            Shape::Record(fields) => {
                let fields = fields
                    .iter()
                    .enumerate()
                    .map(|(index, &ty)| format!("F{index}: {}; ", type_name(ty)));
                format!("Record {}end", fields.collect::<String>())
            }
        };
        source += &format!("Type T{ty} = {made_of}; end;\n");
    }
    for (index, &ty) in program.shared.iter().enumerate() {
        source += &format!("Var S{index}: {};\n", type_name(ty));
    }
    for (index, operation) in program.operations.iter().enumerate() {
        let is_main = index + 1 == program.operations.len();
        source +=
            &Printer { operation, name: if is_main { "Main".into() } else { format!("P{index}") } }
                .operation();
    }
    source + "end Test;\n"
}

fn type_name(ty: Type) -> String {
    match TYPES[ty] {
        Shape::Scalar(name) => name.into(),
        _ => format!("T{ty}"),
    }
}

struct Printer<'a> {
    operation: &'a Operation,
    name: String,
}

impl Printer<'_> {
    fn operation(&self) -> String {
        let Operation { modes, has_result, locals, body, on_entry } = self.operation;
        let declaration = |index: usize| format!("V{index}: {}", type_name(locals[index]));
        let parameters =
            modes.iter().enumerate().map(|(index, mode)| format!("{mode} {}", declaration(index)));
        let mut source =
            format!("Operation {}({})", self.name, parameters.collect::<Vec<_>>().join("; "));
        if *has_result {
            source += &format!(": {}", type_name(locals[modes.len()]));
        }
        source += &format!(";\nrequires {};\n", self.bounds(on_entry));
        source +=
            if modes.is_empty() { "Procedure\n" } else { "Recursive Procedure decreasing V0;\n" };
        for index in modes.len() + usize::from(*has_result)..locals.len() {
            source += &format!("Var {};\n", declaration(index));
        }
        format!("{source}{}end {};\n", self.block(body), self.name)
    }

    fn bounds(&self, bounds: &Bounds) -> String {
        let bounds = bounds.borrow();
        let each = bounds
            .iter()
            .map(|(&local, (low, high))| format!(" and {low} <= {} <= {high}", self.local(local)));
        format!("true{}", each.collect::<String>())
    }

    fn block(&self, block: &[Statement]) -> String {
        block.iter().map(|statement| self.statement(statement) + ";\n").collect()
    }

    fn statement(&self, statement: &Statement) -> String {
        match statement {
            Statement::Assign(place, value) => {
                format!("{} := {}", self.place(place), self.expression(value))
            }
            Statement::Swap(left, right) => {
                format!("{} :=: {}", self.place(left), self.place(right))
            }
            Statement::Write(value) => format!("Write_Line({})", self.expression(value)),
            Statement::Call(call) => self.call(call),
            Statement::If(condition, then, otherwise) => {
                format!(
                    "If {} then\n{}else\n{}end",
                    self.expression(condition),
                    self.block(then),
                    self.block(otherwise)
                )
            }
            Statement::While(condition, body, bounds) => {
                let (condition, invariant) = (self.expression(condition), self.bounds(bounds));
                format!(
                    "While {condition}\nmaintaining {invariant};\ndecreasing 0;\ndo\n{}end",
                    self.block(body)
                )
            }
        }
    }

    fn expression(&self, expression: &Expression) -> String {
        match expression {
            Expression::Integer(value) => format!("({value})"),
            Expression::Boolean(value) => if *value { "True()" } else { "False()" }.into(),
            Expression::Text(text) => format!("\"{text}\""),
            Expression::Place(place) => self.place(place),
            Expression::Unary(operator, operand) => {
                format!("({operator}({}))", self.expression(operand))
            }
            Expression::Binary { operator, operands, has_failed } => {
                let [left, right] = operands.each_ref().map(|operand| self.expression(operand));
                match *operator {
                    _ if has_failed.get() => left,
                    "Merger" => format!("Merger({left}, {right})"),
                    _ => format!("({left} {operator} {right})"),
                }
            }
            Expression::Call(call) => self.call(call),
        }
    }

    fn call(&self, call: &Call) -> String {
        let arguments: Vec<_> =
            call.arguments.iter().map(|argument| self.expression(argument)).collect();
        format!("P{}({})", call.callee, arguments.join(", "))
    }

    fn place(&self, place: &Place) -> String {
        let root = match place.root {
            Root::Local(local) => self.local(local),
            Root::Shared(variable) => format!("S{variable}"),
        };
        place.path.iter().fold(root, |whole, selector| match selector {
            Selector::Field(field) => format!("{whole}.F{field}"),
            Selector::Index { index, lower, count, has_failed } if has_failed.get() => {
                format!("{whole}[({} mod {count}) + ({lower})]", self.expression(index))
            }
            Selector::Index { index, .. } => format!("{whole}[{}]", self.expression(index)),
        })
    }

    fn local(&self, local: usize) -> String {
        if self.operation.has_result && local == self.operation.modes.len() {
            return self.name.clone();
        }
        format!("V{local}")
    }
}
