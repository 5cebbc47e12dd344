//! One function in Cranelift's IR: its variables, memory accesses and calls.

use cranelift::codegen::ir::{self as clif, FuncRef, GlobalValue};
use cranelift::codegen::isa::TargetFrontendConfig;
use cranelift::prelude::{
    FunctionBuilder, FunctionBuilderContext, InstBuilder, MemFlagsData, TrapCode, Type, Value,
    types,
};
use resolvent_runtime::Routine;
use rustc_hash::FxHashMap;

use super::{Symbol, function_signature, routine_signature};
use crate::ir::*;

pub const WORD: Type = types::I64;

const PAIR: Type = types::I64X2;

/// A computation that several instructions of one block may share. Both branches of a choice may lie
/// in that block, so it names all that it takes to be true of its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Distance { index: Value, stride: i64 },
    Sign(Value),
    Magnitude(Value),
    Quotient { dividend: Value, most: u64, divisor: u64 },
}

/// Gives what the index of each external name stands for.
pub fn translate(
    function: &Function,
    functions: &Functions,
    config: TargetFrontendConfig,
    target: &mut clif::Function,
    scratch: &mut FunctionBuilderContext,
) -> Vec<Symbol> {
    let mut builder = FunctionBuilder::new(target, scratch);
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    builder.seal_block(start);
    let inputs = builder.block_params(start).to_vec();
    let mut emitter = Emitter {
        builder,
        functions,
        config,
        symbols: Vec::new(),
        variables: vec![None; function.variable_count],
        callees: FxHashMap::default(),
        data: FxHashMap::default(),
        parts: FxHashMap::default(),
    };
    let read = function.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_input);
    read.zip(inputs).for_each(|((index, _), value)| emitter.assign(Variable(index), value));
    emitter.block(&function.body);
    let outputs: Vec<Value> = function.outputs().map(|word| emitter.value(word.into())).collect();
    emitter.builder.ins().return_(&outputs);
    emitter.builder.finalize(config);
    emitter.symbols
}

pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    functions: &'a Functions,
    config: TargetFrontendConfig,
    symbols: Vec<Symbol>,
    variables: Vec<Option<cranelift::prelude::Variable>>,
    callees: FxHashMap<Symbol, FuncRef>,
    data: FxHashMap<DataId, GlobalValue>,
    parts: FxHashMap<(Option<clif::Block>, Part), Value>,
}

impl Emitter<'_> {
    /// Any instruction but an `If`, which is emitted together with the code of its condition.
    pub fn instruction(&mut self, instruction: &Instruction) {
        match instruction {
            Instruction::Set(target, expression) => {
                let value = self.expression(*expression);
                self.assign(*target, value);
            }
            Instruction::Store(address, value) => {
                let ty = type_of(address.width);
                let value = match (*value, address.width) {
                    (Operand::Constant(constant), _) => self.builder.ins().iconst(ty, constant),
                    (word, Width::Full | Width::Pair) => self.value(word),
                    (word, Width::Boolean | Width::Character) => {
                        let word = self.value(word);
                        self.builder.ins().ireduce(ty, word)
                    }
                };
                let (base, offset) = self.address(address);
                self.builder.ins().store(flags(address), value, base, offset);
            }
            Instruction::Call(callee, arguments) => self.call(*callee, arguments),
            Instruction::Runtime(routine, arguments, result) => {
                self.routine(*routine, arguments, *result)
            }
            Instruction::Loop(repeat) => self.repeat(repeat),
            Instruction::Assume(_) => {}
            Instruction::If { .. } => unreachable!("`block` takes care of it"),
        }
    }

    fn expression(&mut self, expression: Expression) -> Value {
        match expression {
            Expression::Copy(source) => self.value(source),
            Expression::Binary(operator, left, right) => self.binary(operator, left, right),
            Expression::Divide(division, operands, ranges) => {
                self.divide(division, operands, ranges)
            }
            Expression::Load(address) => {
                let (base, offset) = self.address(&address);
                self.load(&address, base, offset)
            }
            Expression::EarlyLoad(
                address @ Address { index: Operand::Constant(index), bounds: Some(bounds), .. },
            ) => {
                let index = index.min(bounds.high).max(bounds.low).into();
                self.expression(Expression::Load(Address { index, ..address }))
            }
            Expression::EarlyLoad(address) => {
                let index = self.clamp(address.index, address.bounds.expect("it was hoisted"));
                let (base, offset) = self.indexed_address(&address, index);
                self.load(&address, base, offset)
            }
            Expression::AddressOf(address) => {
                let (base, offset) = self.address(&address);
                self.builder.ins().iadd_imm_s(base, i64::from(offset))
            }
            Expression::Opaque(source) => self.opaque(source),
            Expression::Select(condition, values) => {
                let (truth, [yes, no]) =
                    (self.truth(condition), values.map(|value| self.value(value)));
                self.builder.ins().select(truth, yes, no)
            }
            Expression::Pair(low, high) => {
                let [lower, higher] = [low, high].map(|lane| self.value(lane));
                let both = self.builder.ins().splat(PAIR, lower);
                if low == high { both } else { self.builder.ins().insertlane(both, higher, 1) }
            }
            Expression::SumOfLanes(pair) => {
                let pair = self.value(pair);
                let [low, high] = [0, 1].map(|lane| self.builder.ins().extractlane(pair, lane));
                self.builder.ins().iadd(low, high)
            }
            Expression::StackPointer => self.builder.ins().get_stack_pointer(WORD),
        }
    }

    /// A multiplication is the one operation that Cranelift neither sees through nor does in place.
    fn opaque(&mut self, source: Operand) -> Value {
        let source = self.value(source);
        let is_constant =
            matches!(self.definition(source), Some(clif::InstructionData::UnaryImm { .. }));
        if is_constant || self.builder.func.dfg.value_type(source) == PAIR {
            return source;
        }
        self.builder.ins().imul_imm_u(source, 1)
    }

    fn call(&mut self, callee: FunctionId, arguments: &[Argument]) {
        let parameters = &self.functions[callee].parameters;
        let given: Vec<Option<Value>> = arguments
            .iter()
            .map(|argument| argument.input.map(|input| self.value(input)))
            .collect();
        let inputs = given.iter().zip(parameters).filter(|(_, parameter)| parameter.is_input);
        let inputs: Vec<Value> = inputs.filter_map(|(value, _)| *value).collect();
        let signature = function_signature(&self.functions[callee], self.config.default_call_conv);
        let mut results =
            self.call_symbol(Symbol::Function(callee), signature, &inputs).into_iter();
        for ((argument, given), parameter) in arguments.iter().zip(given).zip(parameters) {
            let value = if parameter.is_output { results.next() } else { given };
            if let Some((output, value)) = argument.output.zip(value) {
                self.assign(output, value);
            }
        }
    }

    pub fn call_routine(
        &mut self,
        routine: Routine,
        arguments: &[Operand],
        result: Option<Variable>,
    ) {
        let inputs: Vec<Value> = arguments.iter().map(|&argument| self.value(argument)).collect();
        let signature = routine_signature(routine, self.config.default_call_conv);
        let results = self.call_symbol(Symbol::Routine(routine as usize), signature, &inputs);
        if let Some(result) = result {
            self.assign(result, results[0]);
        }
        if routine.never_returns() {
            self.builder.ins().trap(TrapCode::unwrap_user(1));
            let unreached = self.builder.create_block();
            self.enter(unreached);
        }
    }

    fn external_name(&mut self, symbol: Symbol) -> clif::ExternalName {
        let name = clif::UserExternalName::new(0, self.symbols.len() as u32);
        self.symbols.push(symbol);
        clif::ExternalName::user(self.builder.func.declare_imported_user_function(name))
    }

    fn call_symbol(
        &mut self,
        symbol: Symbol,
        signature: clif::Signature,
        inputs: &[Value],
    ) -> Vec<Value> {
        let callee = self.callees.get(&symbol).copied().unwrap_or_else(|| {
            let (name, signature) =
                (self.external_name(symbol), self.builder.import_signature(signature));
            let colocated = matches!(symbol, Symbol::Function(_));
            self.builder.import_function(clif::ExtFuncData {
                name,
                signature,
                colocated,
                patchable: false,
            })
        });
        self.callees.insert(symbol, callee);
        let call = self.builder.ins().call(callee, inputs);
        self.builder.inst_results(call).to_vec()
    }

    fn load(&mut self, address: &Address, base: Value, offset: i32) -> Value {
        let loaded = self.builder.ins().load(type_of(address.width), flags(address), base, offset);
        match address.width {
            Width::Full | Width::Pair => loaded,
            _ => self.builder.ins().uextend(WORD, loaded),
        }
    }

    /// The address as a value and an offset that fits in an instruction.
    fn address(&mut self, address: &Address) -> (Value, i32) {
        if let Operand::Constant(index) = address.index {
            let base = self.value(address.base);
            return self
                .displaced(base, address.offset.wrapping_add(index.wrapping_mul(address.stride)));
        }
        let index = self.value(address.index);
        self.indexed_address(address, index)
    }

    fn indexed_address(&mut self, address: &Address, index: Value) -> (Value, i32) {
        let (base, stride) = (self.value(address.base), address.stride);
        let distance =
            self.shared(Part::Distance { index, stride }, |this| this.multiply_by(index, stride));
        let base = self.builder.ins().iadd(base, distance);
        self.displaced(base, address.offset)
    }

    fn displaced(&mut self, base: Value, offset: i64) -> (Value, i32) {
        match i32::try_from(offset) {
            Ok(offset) => (base, offset),
            Err(_) => (self.builder.ins().iadd_imm_s(base, offset), 0),
        }
    }

    /// The index if it is within the bounds, and otherwise one that is.
    fn clamp(&mut self, index: Operand, Range { low, high }: Range) -> Value {
        let (index, last) = (self.value(index), self.value(high.wrapping_sub(low).into()));
        let position = self.builder.ins().iadd_imm_s(index, low.wrapping_neg());
        let position = self.builder.ins().umin(position, last);
        self.builder.ins().iadd_imm_s(position, low)
    }

    pub fn shared(&mut self, part: Part, make: impl FnOnce(&mut Self) -> Value) -> Value {
        let key = (self.builder.current_block(), part);
        let value = self.parts.get(&key).copied().unwrap_or_else(|| make(self));
        self.parts.insert(key, value);
        value
    }

    pub fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Variable(variable) => {
                let variable = self.variable(variable, WORD);
                self.builder.use_var(variable)
            }
            Operand::Constant(constant) => self.builder.ins().iconst(WORD, constant),
            Operand::Data(data) => {
                let symbol = self.data.get(&data).copied().unwrap_or_else(|| {
                    let (name, offset) = (self.external_name(Symbol::Data(data)), 0.into());
                    let block =
                        clif::GlobalValueData::Symbol { name, offset, colocated: true, tls: false };
                    self.builder.create_global_value(block)
                });
                self.data.insert(data, symbol);
                self.builder.ins().symbol_value(WORD, symbol)
            }
        }
    }

    pub fn assign(&mut self, variable: Variable, value: Value) {
        let variable = self.variable(variable, self.builder.func.dfg.value_type(value));
        self.builder.def_var(variable, value);
    }

    /// Declared on demand, because most have been optimized away. A vector is assigned before it is read.
    fn variable(&mut self, variable: Variable, ty: Type) -> cranelift::prelude::Variable {
        *self.variables[variable.0].get_or_insert_with(|| self.builder.declare_var(ty))
    }
}

fn type_of(width: Width) -> Type {
    match width {
        Width::Boolean => types::I8,
        Width::Character => types::I32,
        Width::Full => WORD,
        Width::Pair => PAIR,
    }
}

fn flags(address: &Address) -> MemFlagsData {
    match address.width {
        Width::Pair => MemFlagsData::new().with_notrap(),
        _ => MemFlagsData::trusted(),
    }
}
