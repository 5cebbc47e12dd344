//! Ways to go over instructions and their parts.

use rustc_hash::FxHashSet;

use super::*;

pub type VariableSet = FxHashSet<Variable>;

/// Visits each instruction, and then those inside it.
pub fn walk<'a>(block: &'a [Instruction], visit: &mut impl FnMut(&'a Instruction)) {
    for instruction in block {
        visit(instruction);
        instruction.blocks().for_each(|inner| walk(inner, visit));
    }
}

/// Whether the test holds of an instruction in the block, at any depth.
pub fn any(block: &[Instruction], test: fn(&Instruction) -> bool) -> bool {
    block.iter().any(|each| test(each) || each.blocks().any(|inner| any(inner, test)))
}

pub fn has_loop(block: &Block) -> bool {
    any(block, |instruction| matches!(instruction, Instruction::Loop(_)))
}

/// The instructions that do something.
pub fn code_of(block: &Block) -> Vec<&Instruction> {
    block.iter().filter(|instruction| !matches!(instruction, Instruction::Assume(_))).collect()
}

/// The variables that the blocks may assign.
pub fn written(blocks: &[&[Instruction]]) -> VariableSet {
    let mut found = VariableSet::default();
    for block in blocks {
        walk(block, &mut |instruction| found.extend(instruction.targets()));
    }
    found
}

/// About how many machine instructions a block takes.
pub fn size(block: &[Instruction]) -> usize {
    let mut total = 0;
    walk(block, &mut |instruction| {
        total += match instruction {
            Instruction::Assume(_) | Instruction::Set(_, Expression::Copy(_)) => 0,
            Instruction::Set(_, Expression::Divide(_, [_, Operand::Constant(divisor)], _))
                if divisor.count_ones() == 1 =>
            {
                1
            }
            Instruction::Set(_, Expression::Divide(..)) => 3,
            Instruction::Call(_, arguments) => 2 + arguments.len(),
            Instruction::Runtime(_, arguments, _) => 2 + arguments.len(),
            _ => 1,
        }
    });
    total
}

impl Instruction {
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let pair = match self {
            Instruction::If { then, otherwise, .. } => Some([then, otherwise]),
            Instruction::Loop(Loop { test, body, .. }) => Some([test, body]),
            _ => None,
        };
        pair.into_iter().flatten()
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let pair = match self {
            Instruction::If { then, otherwise, .. } => Some([then, otherwise]),
            Instruction::Loop(Loop { test, body, .. }) => Some([test, body]),
            _ => None,
        };
        pair.into_iter().flatten()
    }

    /// The variables that it assigns itself, apart from its blocks.
    pub fn targets(&self) -> impl Iterator<Item = Variable> {
        let (single, arguments): (_, &[Argument]) = match self {
            Instruction::Set(target, _) => (Some(*target), &[]),
            Instruction::Runtime(_, _, result) => (*result, &[]),
            Instruction::Call(_, arguments) => (None, arguments),
            _ => (None, &[]),
        };
        single.into_iter().chain(arguments.iter().filter_map(|argument| argument.output))
    }

    /// Visits the operands that its own code reads, apart from its blocks.
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        match self {
            Instruction::Set(_, expression) => expression.operands_mut().for_each(visit),
            Instruction::Store(address, value) => {
                [&mut address.base, &mut address.index, value].into_iter().for_each(visit)
            }
            Instruction::Call(_, arguments) => {
                arguments.iter_mut().filter_map(|argument| argument.input.as_mut()).for_each(visit)
            }
            Instruction::Runtime(_, arguments, _) => arguments.iter_mut().for_each(visit),
            Instruction::If { condition, .. } | Instruction::Loop(Loop { condition, .. }) => {
                visit(condition)
            }
            Instruction::Assume(_) => {}
        }
    }

    /// Adds `shift` to the number of every variable in it.
    pub fn renumber(&mut self, shift: usize) {
        self.operands_mut(|operand| {
            if let Operand::Variable(variable) = operand {
                variable.0 += shift;
            }
        });
        match self {
            Instruction::Set(target, _) | Instruction::Runtime(_, _, Some(target)) => {
                target.0 += shift
            }
            Instruction::Call(_, arguments) => arguments
                .iter_mut()
                .filter_map(|argument| argument.output.as_mut())
                .for_each(|output| output.0 += shift),
            Instruction::Assume(inequality) => {
                inequality.terms.iter_mut().for_each(|(variable, _)| variable.0 += shift)
            }
            _ => self.blocks_mut().flatten().for_each(|inner| inner.renumber(shift)),
        }
    }
}

impl Expression {
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let operands = match self {
            Expression::Copy(source)
            | Expression::Opaque(source)
            | Expression::SumOfLanes(source) => [Some(source), None, None],
            Expression::Binary(_, left, right)
            | Expression::Pair(left, right)
            | Expression::Divide(_, [left, right], _) => [Some(left), Some(right), None],
            Expression::Select(condition, [yes, no]) => [Some(condition), Some(yes), Some(no)],
            Expression::Load(address)
            | Expression::EarlyLoad(address)
            | Expression::AddressOf(address) => {
                [Some(&mut address.base), Some(&mut address.index), None]
            }
            Expression::StackPointer => [None, None, None],
        };
        operands.into_iter().flatten()
    }
}
