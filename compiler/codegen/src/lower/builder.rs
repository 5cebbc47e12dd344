//! Adds instructions to the end of a function.

use resolvent_core::Site;
use resolvent_runtime::Routine;

use super::{Lowering, Result, Source};
use crate::ir::*;

pub struct Builder<'l, 'p> {
    pub lowering: &'l mut Lowering<'p>,
    /// Its body is the innermost block that is open.
    pub function: Function,
}

/// Conditions, each of which holds in all the code that has been added since, with the blocks that
/// they interrupted.
#[derive(Default)]
pub struct Guards(Vec<(Block, Operand)>);

impl Builder<'_, '_> {
    pub fn push(&mut self, instruction: Instruction) {
        self.function.body.push(instruction);
    }

    pub fn parameters(&self) -> Vec<Variable> {
        (0..self.function.parameters.len()).map(Variable).collect()
    }

    pub fn variables(&mut self, count: usize) -> Vec<Variable> {
        (0..count).map(|_| self.function.new_variable()).collect()
    }

    pub fn compute(&mut self, expression: Expression) -> Variable {
        let result = self.function.new_variable();
        self.push(Instruction::Set(result, expression));
        result
    }

    pub fn binary(&mut self, operator: Operator, left: Operand, right: Operand) -> Operand {
        self.compute(Expression::Binary(operator, left, right)).into()
    }

    /// Calls a routine that has no result.
    pub fn perform(&mut self, routine: Routine, arguments: &[Operand]) {
        self.push(Instruction::Runtime(routine, arguments.into(), None));
    }

    /// Calls a routine for its result.
    pub fn request(&mut self, routine: Routine, arguments: &[Operand]) -> Operand {
        let result = self.function.new_variable();
        self.push(Instruction::Runtime(routine, arguments.into(), Some(result)));
        result.into()
    }

    /// Calls a function with a variable for each parameter, and gives those that it may change.
    pub fn call(&mut self, source: Source, words: &[Variable]) -> Result<VariableSet> {
        let callee = self.lowering.function(source)?;
        let parameters = &self.lowering.functions[callee].parameters;
        assert_eq!(parameters.len(), words.len(), "both sides of a call agree on its layouts");
        let arguments = parameters.iter().zip(words).map(|(parameter, &word)| Argument {
            input: parameter.is_input.then_some(word.into()),
            output: parameter.is_output.then_some(word),
        });
        let call = Instruction::Call(callee, arguments.collect());
        let changed = call.targets().collect();
        self.push(call);
        Ok(changed)
    }

    /// Starts an inner block, and gives what `close` needs to go back to the outer one.
    pub fn open(&mut self) -> Block {
        std::mem::take(&mut self.function.body)
    }

    /// Ends an inner block, and gives it.
    pub fn close(&mut self, outer: Block) -> Block {
        std::mem::replace(&mut self.function.body, outer)
    }

    pub fn when(&mut self, condition: Operand, build: impl FnOnce(&mut Self)) {
        let outer = self.open();
        build(self);
        let then = self.close(outer);
        self.push(Instruction::If { condition, then, otherwise: Vec::new() });
    }

    /// Builds code that is left at the first of its guards that fails.
    pub fn guarded(&mut self, build: impl FnOnce(&mut Self, &mut Guards)) {
        let mut guards = Guards::default();
        build(self, &mut guards);
        self.end_guards(guards);
    }

    pub fn provided(&mut self, guards: &mut Guards, condition: Operand) {
        guards.0.push((self.open(), condition));
    }

    pub fn unless(&mut self, guards: &mut Guards, condition: Operand) {
        let negation = self.binary(Operator::EQUAL, condition, 0.into());
        self.provided(guards, negation);
    }

    pub fn end_guards(&mut self, guards: Guards) {
        for (outer, condition) in guards.0.into_iter().rev() {
            let then = self.close(outer);
            self.push(Instruction::If { condition, then, otherwise: Vec::new() });
        }
    }

    /// The arguments of a routine that may stop the program at `site`.
    pub fn sited(&mut self, words: &[Operand], site: Site) -> Vec<Operand> {
        [words, &[self.lowering.statics.site(Some(site))]].concat()
    }

    pub fn stop(&mut self, message: &str, site: Option<Site>) {
        let statics = &mut self.lowering.statics;
        let arguments = [statics.literal(message), statics.site(site)];
        self.perform(Routine::Stop, &arguments);
    }

    pub fn stop_if(&mut self, condition: Operand, message: &str, site: Site) {
        self.when(condition, |builder| builder.stop(message, Some(site)));
    }

    /// Makes the finished function start by checking that there is stack left.
    pub fn guard_stack(&mut self, site: Option<Site>) {
        let body = self.open();
        let limit = self.lowering.statics.stack_limit();
        let limit = self.compute(Expression::Load(limit));
        let pointer = self.compute(Expression::StackPointer);
        let is_low = self.binary(Operator::LESS, pointer.into(), limit.into());
        self.when(is_low, |builder| {
            builder.stop("the stack is exhausted: the recursion is too deep", site)
        });
        self.function.body.extend(body);
    }
}
