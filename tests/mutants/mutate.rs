//! Small mechanical changes to the code of a unit. Contracts and invariants are left alone.

use resolvent_syntax::Span;
use resolvent_syntax::ast::{
    BinaryOp, Body, ExprId, ExprKind, Item, Parameter, Statement, StatementKind, Tree, UnaryOp,
};

pub struct Mutant {
    /// The procedure, the statement and the change, on one line.
    pub description: String,
    pub text: String,
}

pub fn mutants(text: &str) -> Vec<Mutant> {
    let tree = resolvent_syntax::parse(text);
    let mut mutator = Mutator {
        text,
        tree: &tree,
        place: String::new(),
        variables: Vec::new(),
        mutants: Vec::new(),
    };
    for item in tree.unit.iter().flat_map(|unit| &unit.items) {
        match item {
            // A main procedure promises nothing, so no change to it is wrong.
            Item::Operation(operation, _) if &*operation.name.name == "Main" => {}
            Item::Operation(operation, Some(body)) | Item::Procedure(operation, body) => {
                mutator.body(&operation.name.name, &operation.parameters, body);
            }
            Item::Type(declaration) => {
                for body in declaration.initialization.iter().flat_map(|special| &special.body) {
                    mutator.body(&declaration.name.name, &[], body);
                }
            }
            _ => {}
        }
    }
    mutator.mutants
}

struct Mutator<'a> {
    text: &'a str,
    tree: &'a Tree,
    place: String,
    /// The parameters and variables of the procedure, in order.
    variables: Vec<String>,
    mutants: Vec<Mutant>,
}

impl<'a> Mutator<'a> {
    fn source(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn replace(&mut self, span: Span, replacement: &str) {
        let (before, after) = (&self.text[..span.start as usize], &self.text[span.end as usize..]);
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let rest = after.lines().next().unwrap_or_default();
        let line = format!("{}[{} => {replacement}]{rest}", &before[start..], self.source(span));
        let code = line.lines().map(|line| line.split("--").next().unwrap_or_default());
        let line = code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let (description, text) =
            (format!("{}: {line}", self.place), format!("{before}{replacement}{after}"));
        self.mutants.push(Mutant { description, text });
    }

    fn body(&mut self, name: &str, parameters: &[Parameter], body: &Body) {
        let names =
            parameters.iter().map(|it| &it.name).chain(body.variables.iter().map(|it| &it.name));
        self.variables = names.map(|it| it.name.to_string()).collect();
        self.place = name.to_string();
        self.statements(&body.statements);
    }

    fn statements(&mut self, statements: &[Statement]) {
        for (index, statement) in statements.iter().enumerate() {
            match &statement.kind {
                StatementKind::Swap(left, right) | StatementKind::Assign(left, right) => {
                    self.expression(*left);
                    self.expression(*right);
                }
                StatementKind::Call(call) => self.expression(*call),
                StatementKind::If { condition, then, otherwise } => {
                    self.condition(*condition);
                    self.statements(then);
                    self.statements(otherwise);
                }
                StatementKind::While(repeated) => {
                    self.condition(repeated.condition);
                    self.statements(&repeated.body);
                }
                _ => {}
            }
            if is_simple(statement) {
                self.drop_repeat_or_delay(statement, statements.get(index + 1));
            }
        }
    }

    /// Leaves out the changes that plainly change nothing.
    fn drop_repeat_or_delay(&mut self, statement: &Statement, next: Option<&Statement>) {
        let (span, text) = (statement.span, self.source(statement.span));
        self.replace(span, "");
        if !matches!(statement.kind, StatementKind::Assign(target, value)
            if !self.share_a_variable(self.tree[target].span, self.tree[value].span))
        {
            self.replace(span, &format!("{text} {text}"));
        }
        if let Some(next) =
            next.filter(|next| is_simple(next) && self.share_a_variable(span, next.span))
        {
            self.replace(span.to(next.span), &format!("{} {text}", self.source(next.span)));
        }
    }

    fn share_a_variable(&self, first: Span, second: Span) -> bool {
        let names = |span| self.source(span).split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_in = |span, variable: &str| names(span).any(|name| name == variable);
        self.variables.iter().any(|variable| is_in(first, variable) && is_in(second, variable))
    }

    fn condition(&mut self, condition: ExprId) {
        let span = self.tree[condition].span;
        self.replace(span, &format!("not ({})", self.source(span)));
        self.expression(condition);
    }

    fn expression(&mut self, id: ExprId) {
        let (tree, span) = (self.tree, self.tree[id].span);
        match &tree[id].kind {
            ExprKind::Integer(value) => {
                for other in [value + 1, value - 1] {
                    self.replace(span, &format!("({other})"));
                }
            }
            ExprKind::Name(name) if &**name == "true" => self.replace(span, "false"),
            ExprKind::Name(name) if &**name == "false" => self.replace(span, "true"),
            ExprKind::Name(name) => {
                // The variables that are declared beside it are the likeliest to have its type.
                let neighbours =
                    self.variables.windows(2).filter(|pair| pair.iter().any(|it| **it == **name));
                let others: Vec<String> =
                    neighbours.flatten().filter(|it| ***it != **name).cloned().collect();
                others.iter().for_each(|other| self.replace(span, other));
            }
            ExprKind::Unary(UnaryOp::Not | UnaryOp::Negate, inner) => self.expression(*inner),
            ExprKind::Field(record, _) => self.expression(*record),
            ExprKind::Index(array, index) => {
                let span = tree[*index].span;
                for offset in ["+ 1", "- 1"] {
                    self.replace(span, &format!("{} {offset}", self.source(span)));
                }
                self.expression(*array);
                self.expression(*index);
            }
            ExprKind::Call(_, arguments) => {
                for pair in arguments.windows(2) {
                    let (first, second) = (tree[pair[0]].span, tree[pair[1]].span);
                    let swapped = format!("{}, {}", self.source(second), self.source(first));
                    self.replace(first.to(second), &swapped);
                }
                arguments.iter().for_each(|&argument| self.expression(argument));
            }
            ExprKind::Binary(op, sign, left, right) => {
                rivals(*op).iter().for_each(|rival| self.replace(*sign, rival));
                self.expression(*left);
                self.expression(*right);
            }
            _ => {}
        }
    }
}

fn is_simple(statement: &Statement) -> bool {
    use StatementKind::{Assign, Call, Swap};
    matches!(statement.kind, Swap(..) | Assign(..) | Call(_))
}

/// The operators that are written for `op` by mistake.
fn rivals(op: BinaryOp) -> &'static [&'static str] {
    match op {
        BinaryOp::And => &["or"],
        BinaryOp::Or => &["and"],
        BinaryOp::Equal => &["<="],
        BinaryOp::NotEqual => &["<"],
        BinaryOp::Less => &["<=", ">"],
        BinaryOp::LessEqual => &["<", ">="],
        BinaryOp::Greater => &[">=", "<"],
        BinaryOp::GreaterEqual => &[">", "<="],
        BinaryOp::Plus => &["-", "*"],
        BinaryOp::Minus | BinaryOp::Times => &["+"],
        BinaryOp::Divide => &["*", "mod"],
        BinaryOp::Mod | BinaryOp::Rem => &["/"],
        _ => &[],
    }
}
