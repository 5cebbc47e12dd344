//! The core of a program's procedures as text: a line for each step, with assertions as written.

use std::fmt::Write;

use resolvent_core::{
    Argument, Block, Clause, Item, Literal, LocalId, Numeral, Place, Procedure, Program, Root,
    Selector, Step, Type,
};
use resolvent_sema::Semantics;

use crate::describe::Describer;
use crate::render::title;
use crate::running::Runnable;

pub fn list(Runnable { project, checked, .. }: &Runnable) -> String {
    let semantics = Semantics(&project.db);
    let program = semantics.program();
    let (mut describer, mut text) = (Describer::new(project), String::new());
    for unit in checked.units.iter().map(|&(unit, _)| program.unit(unit)) {
        for &item in &unit.items {
            if let Some(Item::Procedure(procedure)) = program.item(item)
                && !procedure.body.is_empty()
            {
                _ = writeln!(text, "{}.{}", unit.name, title(item));
                let (describer, text) = (&mut describer, &mut text);
                Lister { program, procedure, describer, text, depth: 0 }.block(&procedure.body);
            }
        }
    }
    text
}

struct Lister<'a, 'p> {
    program: &'a dyn Program,
    procedure: &'a Procedure,
    describer: &'a mut Describer<'p>,
    text: &'a mut String,
    depth: usize,
}

impl Lister<'_, '_> {
    fn block(&mut self, block: &Block) {
        block.iter().for_each(|statement| self.steps(&statement.steps));
    }

    fn steps(&mut self, steps: &[Step]) {
        self.depth += 1;
        steps.iter().for_each(|step| self.step(step));
        self.depth -= 1;
    }

    fn step(&mut self, step: &Step) {
        self.line(&self.head(step));
        match step {
            Step::If(branch) => {
                self.block(&branch.then);
                if !branch.otherwise.is_empty() {
                    self.line("else");
                    self.block(&branch.otherwise);
                }
            }
            Step::ShortCircuit { steps, .. } => self.steps(steps),
            Step::While(repeat) => {
                self.clauses("maintaining", &repeat.maintaining);
                self.clauses("decreasing", &repeat.decreasing);
                self.steps(&repeat.test);
                self.line(&format!("while {}", self.local(repeat.condition)));
                self.block(&repeat.body);
            }
            Step::Auxiliary(block) => self.block(block),
            Step::Decide(_, clause) => self.clauses("that", std::slice::from_ref(clause)),
            Step::Revise(revision) => self.clauses("with", std::slice::from_ref(&revision.value)),
            Step::Confirm(assertion) | Step::Presume(assertion) => self.clauses("that", assertion),
            _ => {}
        }
    }

    fn head(&self, step: &Step) -> String {
        let (local, place) = (|id: &LocalId| self.local(*id), |place| self.place(place));
        match step {
            Step::Initialize(target) => format!("initialize {}", local(target)),
            Step::Finalize(target, _) => format!("finalize {}", local(target)),
            Step::Literal(target, value) => format!("{} = {}", local(target), literal(value)),
            Step::Copy(target, source) => format!("{} = copy {}", local(target), place(source)),
            Step::Assign(target, source, _) => format!("{} := {}", place(target), local(source)),
            Step::Swap(left, right) => format!("{} :=: {}", place(left), place(right)),
            Step::CheckIndex(array, index, _) => {
                format!("check that {} is an index of {}", local(index), place(array))
            }
            Step::CheckApart(pairs, _) => {
                let each = pairs.iter().map(|(x, y)| format!("{} /= {}", local(x), local(y)));
                format!("check that {}", each.collect::<Vec<_>>().join(" or "))
            }
            Step::Call(call) => {
                let arguments = call.arguments.iter().map(|argument| match argument {
                    Argument::Value(value) => local(value),
                    Argument::Place(given) => place(given),
                });
                let result = call.result.map_or(String::new(), |result| local(&result) + " = ");
                let arguments = arguments.collect::<Vec<_>>().join(", ");
                format!("{result}{}({arguments})", call.callee.item.name)
            }
            Step::If(branch) => format!("if {}", local(&branch.condition)),
            Step::ShortCircuit { result, decided_by, right, .. } => {
                let operator = if *decided_by { "or" } else { "and" };
                format!("{0} = {0} {operator} {1}, where", local(result), local(right))
            }
            Step::While(_) => "loop".into(),
            Step::Obscure(target) => format!("obscure {}", place(target)),
            Step::Confirm(_) => "confirm".into(),
            Step::Presume(_) => "presume".into(),
            Step::Remember => "remember".into(),
            Step::Forget => "forget".into(),
            Step::Auxiliary(_) => "auxiliary".into(),
            Step::Decide(target, _) => format!("{} = decide", local(target)),
            Step::Revise(revision) => format!("revise {}", place(&revision.whole)),
        }
    }

    fn clauses(&mut self, word: &str, clauses: &[Clause]) {
        for clause in clauses {
            let written = self.describer.site(clause.site).text();
            self.line(&format!("    {word} {written}"));
        }
    }

    fn local(&self, local: LocalId) -> String {
        let name = self.procedure.locals[local.index()].name;
        name.map_or_else(|| format!("%{}", local.0), |name| name.to_string())
    }

    fn place(&self, place: &Place) -> String {
        let mut text = match place.root {
            Root::Local(local) => self.local(local),
            Root::Shared(member) | Root::Constant(member) => member.item.name.to_string(),
        };
        let mut owner = Place { root: place.root, path: Vec::new() };
        for &selector in &place.path {
            let ty = self.program.place_type(&self.procedure.locals, &owner);
            _ = match (selector, self.program.structure(ty)) {
                (Selector::Index(index), _) => write!(text, "[{}]", self.local(index)),
                (Selector::Field(index), Type::Record(record)) => {
                    write!(text, ".{}", record.fields[index as usize].0)
                }
                (Selector::Field(index), _) => write!(text, ".{index}"),
            };
            owner.path.push(selector);
        }
        text
    }

    fn line(&mut self, line: &str) {
        _ = writeln!(self.text, "{}{line}", "    ".repeat(self.depth));
    }
}

fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Integer(Numeral(number)) => number.to_string(),
        Literal::Boolean(truth) => truth.to_string(),
        Literal::Character(character) => format!("{character:?}"),
        Literal::Text(text) => format!("{text:?}"),
    }
}
