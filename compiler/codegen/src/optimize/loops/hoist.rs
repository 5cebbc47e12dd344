//! Keeps memory out of loops. A shared variable lives in a variable while a loop runs, and an entry
//! that the loop cannot change, such as the row of a matrix, is loaded before it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ir::*;

/// Tells whether anything moved. What depends on that can move next, once copies are propagated.
pub fn hoist(function: &mut Function) -> bool {
    let variables_before = function.variable_count;
    let mut body = std::mem::take(&mut function.body);
    hoist_in(&mut body, function);
    function.body = body;
    function.variable_count > variables_before
}

fn hoist_in(block: &mut Block, function: &mut Function) {
    for mut instruction in std::mem::take(block) {
        instruction.blocks_mut().for_each(|inner| hoist_in(inner, function));
        let Some(mut hoister) = Hoister::of_loop(&instruction, function) else {
            block.push(instruction);
            continue;
        };
        hoister.visit(&mut instruction);
        block.append(&mut hoister.before);
        block.push(instruction);
        let changed =
            hoister.shared.iter().filter(|(home, _)| hoister.stored.contains(&home.region));
        block.extend(changed.map(|(&home, &variable)| Instruction::Store(home, variable.into())));
    }
}

struct Hoister<'a> {
    function: &'a mut Function,
    assigned: VariableSet,
    stored: FxHashSet<Region>,
    /// The variable that stands in for each word of a shared variable.
    shared: IndexMap<Address, Variable, FxBuildHasher>,
    before: Block,
}

impl<'a> Hoister<'a> {
    /// `None` unless it is a loop that calls no function, which could reach any memory.
    fn of_loop(instruction: &Instruction, function: &'a mut Function) -> Option<Self> {
        let Instruction::Loop(_) = instruction else { return None };
        let whole = std::slice::from_ref(instruction);
        let (mut stored, mut has_call) = (FxHashSet::default(), false);
        walk(whole, &mut |instruction| match instruction {
            Instruction::Store(address, _)
            | Instruction::Set(_, Expression::AddressOf(address)) => {
                stored.insert(address.region);
            }
            Instruction::Call(..) => has_call = true,
            _ => {}
        });
        let (shared, before) = Default::default();
        (!has_call).then(|| Hoister {
            function,
            assigned: written(&[whole]),
            stored,
            shared,
            before,
        })
    }

    fn visit(&mut self, instruction: &mut Instruction) {
        match instruction {
            Instruction::Set(_, expression) => {
                if let Some(hoisted) = self.expression(*expression) {
                    *expression = Expression::Copy(hoisted.into());
                }
            }
            Instruction::Store(address @ Address { base: Operand::Data(_), .. }, value) => {
                *instruction = Instruction::copy(self.stand_in(*address), *value);
            }
            _ => instruction.blocks_mut().flatten().for_each(|inner| self.visit(inner)),
        }
    }

    fn expression(&mut self, mut expression: Expression) -> Option<Variable> {
        let varies =
            |word: &mut Operand| word.variable().is_some_and(|word| self.assigned.contains(&word));
        if expression.operands_mut().any(varies) {
            return None;
        }
        match expression {
            Expression::Load(address @ Address { base: Operand::Data(_), .. }) => {
                Some(self.stand_in(address))
            }
            Expression::Load(address) | Expression::EarlyLoad(address)
                if address.bounds.is_some() && !self.stored.contains(&address.region) =>
            {
                Some(self.compute(Expression::EarlyLoad(address)))
            }
            // It may be an index. If it overflows here, the loop will not use it.
            Expression::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, ..) => {
                Some(self.compute(expression))
            }
            // What was known of its operands may hold only where it was.
            Expression::Divide(division, operands @ [_, Operand::Constant(divisor)], _) => {
                let ranges = [Range::FULL, Range::point(divisor)];
                Some(self.compute(Expression::Divide(division, operands, ranges)))
            }
            _ => None,
        }
    }

    fn stand_in(&mut self, address: Address) -> Variable {
        if let Some(&variable) = self.shared.get(&address) {
            return variable;
        }
        let variable = self.compute(Expression::Load(address));
        self.shared.insert(address, variable);
        variable
    }

    fn compute(&mut self, expression: Expression) -> Variable {
        let variable = self.function.new_variable();
        self.before.push(Instruction::Set(variable, expression));
        variable
    }
}
