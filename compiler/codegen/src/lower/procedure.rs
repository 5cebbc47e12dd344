//! The steps of one procedure, in one instance.

use resolvent_core::{
    self as core, Call, InstanceId, ItemId, Literal, LocalId, Mode, Place, Procedure,
    ProcedureRole, Root, Scalar, Selector, Site, Step, Target,
};
use resolvent_runtime::Routine;

use super::builder::Builder;
use super::layout::{Entries, Shape};
use super::place::Location;
use super::primitive::Given;
use super::setup::NO_VALUE;
use super::{Lowering, Result, Source, constant};
use crate::ir::{Block, Instruction, Loop, Operand, Operator, Parameter};
use crate::{Error, with_stack};

/// Fills in the body of `Source::Procedure`.
pub fn lower(builder: &mut Builder, instance: InstanceId, item: ItemId) -> Result {
    let procedure = builder.lowering.program.procedure(item);
    // Locals take variables from the first on, so the parameters' words are the function's.
    builder.function.variable_count = 0;
    let mut locals = Vec::new();
    for local in &procedure.locals {
        let layout = builder.lowering.layout(instance, &local.ty);
        locals.push(builder.new_location(layout.map_err(|error| error.at(procedure.head))?));
    }
    builder.check_arrays(instance, &procedure.arrays);
    let mut frame = Frame { builder, instance, procedure, locals };
    frame.assume_on_entry(item);
    frame.statements(&procedure.body)
}

impl Lowering<'_> {
    pub fn procedure_parameters(
        &mut self,
        instance: InstanceId,
        item: ItemId,
    ) -> Result<Vec<Parameter>> {
        let procedure = self.program.procedure(item);
        let flows = match procedure.role {
            ProcedureRole::Operation(member) => {
                let operation = self.program.operation(member.item);
                // Even `preserves` may change the words; the optimizer finds those that stay.
                let flows = operation.parameters.iter().map(|parameter| match parameter.mode {
                    Mode::Evaluates => Parameter::IN,
                    _ => Parameter::IN_OUT,
                });
                flows.chain(operation.result.as_ref().map(|_| Parameter::OUT)).collect()
            }
            ProcedureRole::Initialization(_) | ProcedureRole::Finalization(_) => {
                vec![Parameter::IN_OUT]
            }
            ProcedureRole::Setup | ProcedureRole::Teardown => Vec::new(),
        };
        let mut parameters = Vec::new();
        for (flow, local) in flows.into_iter().zip(&procedure.locals) {
            let layout = self.layout(instance, &local.ty).map_err(|error| error.at(procedure.head));
            parameters.extend(self.layouts[layout?].words.iter().map(|_| flow));
        }
        Ok(parameters)
    }
}

pub struct Frame<'b, 'l, 'p> {
    pub builder: &'b mut Builder<'l, 'p>,
    pub instance: InstanceId,
    pub procedure: &'p Procedure,
    pub locals: Vec<Location>,
}

impl Frame<'_, '_, '_> {
    fn statements(&mut self, block: &core::Block) -> Result {
        block.iter().try_for_each(|statement| {
            self.steps(&statement.steps).map_err(|error| error.at(statement.site))
        })
    }

    fn steps(&mut self, steps: &[Step]) -> Result {
        let last_copy = last_copy(steps);
        for (position, step) in steps.iter().enumerate() {
            match step {
                Step::Copy(local, place) if last_copy == Some(position) => {
                    let source = self.place(place)?;
                    self.builder.transfer(&source, &self.locals[local.index()]);
                    self.builder.write(source.cells[0], 0.into());
                }
                _ => self.step(step)?,
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result {
        match step {
            Step::Initialize(local) => self.builder.initialize(&self.locals[local.index()])?,
            Step::Finalize(local, _) => self.builder.finalize(&self.locals[local.index()])?,
            Step::Literal(local, literal) => {
                let word = self.literal(literal);
                self.fill_with_copy(*local, word);
            }
            Step::Copy(local, place) => {
                let word = self.scalar(place)?;
                self.fill_with_copy(*local, word);
            }
            Step::Assign(place, local, _) => {
                let target = self.place(place)?;
                self.builder.finalize(&target)?;
                self.builder.transfer(&self.locals[local.index()], &target);
            }
            Step::Swap(left, right) => {
                let (left, right) = (self.place(left)?, self.place(right)?);
                self.builder.swap(&left, &right);
            }
            Step::CheckIndex(array, index, site) if self.builder.lowering.safety_checks => {
                self.check_index(array, *index, *site)?
            }
            Step::CheckApart(pairs, site) if self.builder.lowering.safety_checks => {
                self.check_apart(pairs, *site)
            }
            Step::Call(call) => self.call(call)?,
            Step::If(branch) => {
                let condition = self.word(branch.condition);
                let then = self.block(|frame| frame.statements(&branch.then))?;
                let otherwise = self.block(|frame| frame.statements(&branch.otherwise))?;
                self.builder.push(Instruction::If { condition, then, otherwise });
            }
            Step::ShortCircuit { result, decided_by, steps, right } => {
                let condition = self.word(*result);
                let rest = self.block(|frame| {
                    frame.steps(steps)?;
                    let locals = &frame.locals;
                    frame.builder.transfer(&locals[right.index()], &locals[result.index()]);
                    Ok(())
                })?;
                let (then, otherwise) = if *decided_by { (vec![], rest) } else { (rest, vec![]) };
                self.builder.push(Instruction::If { condition, then, otherwise });
            }
            Step::While(repeat) => {
                let test = self.block(|frame| {
                    frame.assume_invariant(&repeat.maintaining);
                    frame.steps(&repeat.test)
                })?;
                let condition = self.word(repeat.condition);
                let body = self.block(|frame| frame.statements(&repeat.body))?;
                self.builder.push(Instruction::Loop(Loop { test, condition, body }));
            }
            Step::CheckIndex(..)
            | Step::CheckApart(..)
            | Step::Obscure(_)
            | Step::Confirm(_)
            | Step::Presume(_)
            | Step::Remember
            | Step::Forget => {}
        }
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result {
        let mut given = Vec::new();
        for argument in &call.arguments {
            given.push(match argument {
                core::Argument::Value(local) => {
                    Given { location: self.locals[local.index()].clone(), is_moved: true }
                }
                core::Argument::Place(place) => {
                    Given { location: self.place(place)?, is_moved: false }
                }
            });
        }
        let result = call.result.map(|local| self.locals[local.index()].clone());
        match self.builder.lowering.instances.target(self.instance, call.callee) {
            Target::Primitive(primitive) => {
                self.builder.primitive(primitive, &given, result.as_ref(), call.site)
            }
            Target::Code(instance, item) => {
                let places = given.into_iter().map(|given| given.location).chain(result);
                self.builder.call_on(Source::Procedure(instance, item), &places.collect::<Vec<_>>())
            }
            Target::Unknown => {
                let name = call.callee.item.name;
                let message = format!("`{name}` has no code in RESOLVE, so it cannot be run");
                Err(Error::new(message).at(call.site))
            }
        }
    }

    fn check_index(&mut self, array: &Place, index: LocalId, site: Site) -> Result {
        let array = self.place(array)?;
        let Entries { lower, upper, .. } = self.builder.entries(&array);
        let (index, lower, upper) = (self.word(index), lower.into(), upper.into());
        let arguments = [index, lower, upper, self.builder.lowering.statics.site(Some(site))];
        for (left, right) in [(index, lower), (upper, index)] {
            let is_outside = self.builder.binary(Operator::LESS, left, right);
            self.builder
                .when(is_outside, |builder| builder.perform(Routine::StopAtIndex, &arguments));
        }
        Ok(())
    }

    fn check_apart(&mut self, pairs: &[(LocalId, LocalId)], site: Site) {
        let mut overlap = Operand::Constant(1);
        for &(left, right) in pairs {
            let (left, right) = (self.word(left), self.word(right));
            let are_equal = self.builder.binary(Operator::EQUAL, left, right);
            overlap = self.builder.binary(Operator::And, overlap, are_equal);
        }
        self.builder.stop_if(overlap, "two arguments are the same array entry", site);
    }

    fn place(&mut self, place: &Place) -> Result<Location> {
        let mut location = match place.root {
            Root::Local(local) => self.locals[local.index()].clone(),
            Root::Shared(variable) => self.builder.shared(self.instance, variable.item)?,
            Root::Constant(_) => panic!("a constant is only ever copied"),
        };
        for selector in &place.path {
            location = match *selector {
                Selector::Field(index) => self.builder.field(&location, index),
                Selector::Index(index) => {
                    let index = self.word(index);
                    self.builder.entry_of(&location, index)
                }
            };
        }
        Ok(location)
    }

    fn scalar(&mut self, place: &Place) -> Result<Operand> {
        let Root::Constant(constant) = place.root else {
            let location = self.place(place)?;
            return Ok(self.builder.word(&location));
        };
        let value = self.builder.lowering.parameter_value(self.instance, constant.item);
        if value.is_none() {
            self.builder.stop(NO_VALUE, None);
        }
        Ok(value.map_or(0.into(), |value| self.literal(&value)))
    }

    fn literal(&mut self, literal: &Literal) -> Operand {
        match literal {
            Literal::Text(text) => self.builder.lowering.statics.literal(text),
            _ => constant::word(literal).expect("it is not text").into(),
        }
    }

    fn fill_with_copy(&mut self, local: LocalId, word: Operand) {
        let location = &self.locals[local.index()];
        let shape = self.builder.lowering.layouts.structure(location.layout);
        if matches!(shape, Shape::Scalar(Scalar::Text)) {
            self.builder.perform(Routine::RetainText, &[word]);
        }
        self.builder.write(location.cells[0], word);
    }

    fn word(&mut self, local: LocalId) -> Operand {
        self.builder.word(&self.locals[local.index()])
    }

    fn block(&mut self, build: impl FnOnce(&mut Self) -> Result) -> Result<Block> {
        let outer = self.builder.open();
        with_stack(|| build(self))?;
        Ok(self.builder.close(outer))
    }
}

/// In a statement such as `S := Merger(S, T)`, the one copy of the local that is assigned. It can be
/// a move, which lets text grow in place.
fn last_copy(steps: &[Step]) -> Option<usize> {
    let [before @ .., Step::Assign(target @ Place { root: Root::Local(_), .. }, ..)] = steps else {
        return None;
    };
    let mut mentions = 0;
    for step in before {
        step.walk(&mut |step| {
            mentions += step.places().filter(|place| place.root == target.root).count()
        });
    }
    let is_copy = |step: &Step| matches!(step, Step::Copy(_, source) if source == target);
    before.iter().position(is_copy).filter(|_| mentions == 1)
}
