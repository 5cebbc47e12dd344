//! A small structured language between the core and Cranelift.
//!
//! Every value is a row of 64-bit words, and every word of a local is a variable of its own. Only
//! array entries and shared variables are in memory. Nothing is aliased in RESOLVE, so parameters
//! need no addresses: their words are passed in, and those that may change are passed back.

mod operator;
mod print;
mod range;
mod visit;

use std::sync::Arc;

use resolvent_runtime::Routine;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use operator::{Division, Operator, Relation, near_power_of_two};
pub use range::Range;
pub use visit::{VariableSet, any, code_of, has_loop, size, walk, written};

pub struct Code {
    pub functions: Functions,
    pub entry: FunctionId,
}

#[derive(Default)]
pub struct Functions(FxHashMap<FunctionId, Arc<Function>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FunctionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DataId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(pub usize);

#[derive(Clone, PartialEq)]
pub struct Function {
    pub name: String,
    /// They are the first variables.
    pub parameters: Vec<Parameter>,
    pub variable_count: usize,
    pub body: Block,
    /// Every cycle of calls passes through a function that has this set.
    pub is_recursive: bool,
    /// The runtime calls it, as it would a function in C.
    pub is_entry: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Parameter {
    pub is_input: bool,
    pub is_output: bool,
    /// What it is known to go out as.
    pub range: Range,
}

pub type Block = Vec<Instruction>;

#[derive(Clone, PartialEq)]
pub enum Instruction {
    Set(Variable, Expression),
    Store(Address, Operand),
    /// It has an argument for each parameter.
    Call(FunctionId, Vec<Argument>),
    Runtime(Routine, Vec<Operand>, Option<Variable>),
    If {
        condition: Operand,
        then: Block,
        otherwise: Block,
    },
    Loop(Loop),
    /// Has no code: the inequality has been proved to hold here.
    Assume(Inequality),
}

#[derive(Clone, PartialEq)]
pub struct Loop {
    /// Runs before each round and after the last.
    pub test: Block,
    pub condition: Operand,
    pub body: Block,
}

/// A call that was made before the callee was finished may have more than the callee turns out to
/// need. An output that the callee does not have gets the input.
#[derive(Clone, Copy, PartialEq)]
pub struct Argument {
    pub input: Option<Operand>,
    pub output: Option<Variable>,
}

/// As a condition, it holds unless it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Variable(Variable),
    Constant(i64),
    /// The address of the block.
    Data(DataId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expression {
    Copy(Operand),
    /// A copy that gets a register of its own.
    Opaque(Operand),
    Binary(Operator, Operand, Operand),
    /// The divisor is not 0, and the result fits. The ranges are those of the two operands.
    Divide(Division, [Operand; 2], [Range; 2]),
    /// The first of the two if the condition holds.
    Select(Operand, [Operand; 2]),
    Load(Address),
    /// A load whose index may be out of bounds, if the result is then not used.
    EarlyLoad(Address),
    AddressOf(Address),
    StackPointer,
    /// Two words in the lanes of a vector, on which operators work lane by lane.
    Pair(Operand, Operand),
    SumOfLanes(Operand),
}

/// `base + index * stride + offset`, which may wrap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    pub base: Operand,
    pub index: Operand,
    /// The indexes that there are entries for, if they are fixed. Only then can it be loaded early.
    pub bounds: Option<Range>,
    pub stride: i64,
    pub offset: i64,
    pub width: Width,
    pub region: Region,
}

/// What a word takes in memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Width {
    Boolean = 1,
    Character = 4,
    Full = 8,
    /// Two consecutive words.
    Pair = 16,
}

/// Addresses in different regions never overlap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region(pub u32);

/// The sum of the constant and of each variable times its coefficient is not negative.
#[derive(Clone, PartialEq)]
pub struct Inequality {
    pub terms: Vec<(Variable, i32)>,
    pub constant: i128,
}

impl Function {
    pub fn new_variable(&mut self) -> Variable {
        self.variable_count += 1;
        Variable(self.variable_count - 1)
    }

    /// One for each call.
    pub fn callees(&self) -> Vec<FunctionId> {
        let mut callees = Vec::new();
        walk(&self.body, &mut |instruction| {
            if let Instruction::Call(callee, _) = instruction {
                callees.push(*callee);
            }
        });
        callees
    }

    pub fn outputs(&self) -> impl Iterator<Item = Variable> {
        (0..self.parameters.len()).filter(|&index| self.parameters[index].is_output).map(Variable)
    }
}

impl Functions {
    pub fn get(&self, id: FunctionId) -> Option<&Arc<Function>> {
        self.0.get(&id)
    }

    pub fn insert(&mut self, id: FunctionId, function: impl Into<Arc<Function>>) {
        self.0.insert(id, function.into());
    }
}

impl std::ops::Index<FunctionId> for Functions {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.0[&id]
    }
}

impl Parameter {
    pub const IN: Parameter = Parameter { is_input: true, is_output: false, range: Range::FULL };
    pub const OUT: Parameter = Parameter { is_input: false, is_output: true, range: Range::FULL };
    pub const IN_OUT: Parameter = Parameter { is_output: true, ..Parameter::IN };
}

impl Instruction {
    pub fn copy(target: Variable, source: impl Into<Operand>) -> Instruction {
        Instruction::Set(target, Expression::Copy(source.into()))
    }

    /// Whether it is a call after which the program goes on.
    pub fn returns_from_call(&self) -> bool {
        match self {
            Instruction::Call(..) => true,
            Instruction::Runtime(routine, ..) => !routine.never_returns(),
            _ => false,
        }
    }
}

impl Expression {
    /// The variable and the constant that it is the sum of.
    pub fn as_offset(self) -> Option<(Variable, i64)> {
        match self {
            Expression::Copy(source) => Some((source.variable()?, 0)),
            Expression::Binary(Operator::Add, source, Operand::Constant(added)) => {
                Some((source.variable()?, added))
            }
            _ => None,
        }
    }
}

/// Whether some path through the block ends by making the condition a constant.
pub fn settles(block: &Block, condition: Operand) -> bool {
    match block.last() {
        Some(&Instruction::Set(target, Expression::Copy(Operand::Constant(_)))) => {
            condition == target.into()
        }
        Some(last @ Instruction::If { .. }) => last.blocks().any(|inner| settles(inner, condition)),
        _ => false,
    }
}

/// Whether the block ends by stopping the program.
pub fn stops(block: &[Instruction]) -> bool {
    matches!(block.last(), Some(Instruction::Runtime(routine, ..)) if routine.never_returns())
}

impl Operand {
    pub fn variable(self) -> Option<Variable> {
        match self {
            Operand::Variable(variable) => Some(variable),
            Operand::Constant(_) | Operand::Data(_) => None,
        }
    }
}

impl From<Variable> for Operand {
    fn from(variable: Variable) -> Operand {
        Operand::Variable(variable)
    }
}

impl From<i64> for Operand {
    fn from(constant: i64) -> Operand {
        Operand::Constant(constant)
    }
}

impl Code {
    /// The functions that are still called, the entry first.
    pub fn reachable(&self) -> indexmap::IndexSet<FunctionId> {
        let mut found = indexmap::IndexSet::from([self.entry]);
        let mut next = 0;
        while let Some(&function) = found.get_index(next) {
            found.extend(self.functions[function].callees());
            next += 1;
        }
        found
    }
}
