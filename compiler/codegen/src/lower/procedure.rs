//! The steps of one procedure, in one instance.

use resolvent_core::{
    self as core, Call, InstanceId, ItemId, LocalId, Mode, Place, Procedure, ProcedureRole, Root,
    Site, Statement, Step, Target,
};
use resolvent_vcgen::Reason;

use super::builder::Builder;
use super::builtin::primitive::Given;
use super::checks::Watch;
use super::layout::Shape;
use super::place::Location;
use super::{Lowering, Result, Source};
use crate::ir::{Block, Instruction, Loop, Parameter};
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
    Frame { builder, instance, procedure, locals, watch: None }.body(item)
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
        for (index, (flow, local)) in flows.into_iter().zip(&procedure.locals).enumerate() {
            let layout =
                self.layout(instance, &local.ty).map_err(|error| error.at(procedure.head))?;
            let flow = if self.is_left_with_caller(procedure, index, layout) {
                Parameter::IN
            } else {
                flow
            };
            parameters.extend(self.layouts[layout].words.iter().map(|_| flow));
        }
        Ok(parameters)
    }
}

pub struct Frame<'b, 'l, 'p> {
    pub builder: &'b mut Builder<'l, 'p>,
    pub instance: InstanceId,
    pub procedure: &'p Procedure,
    pub locals: Vec<Location>,
    pub watch: Option<Watch<'p>>,
}

impl<'l, 'p> Frame<'_, 'l, 'p> {
    fn body(&mut self, item: ItemId) -> Result {
        self.assume_on_entry(item);
        self.check_entry(item);
        // The first statement only initializes variables.
        let (first, rest) = self.procedure.body.split_first().expect("a body has an end");
        self.statement(first)?;
        self.note_start();
        self.statements(rest)?;
        self.check_exit();
        Ok(())
    }

    fn statements(&mut self, block: &[Statement]) -> Result {
        let scope = self.begin_scope();
        block.iter().try_for_each(|statement| self.statement(statement))?;
        self.end_scope(scope);
        Ok(())
    }

    fn statement(&mut self, Statement { site, steps }: &Statement) -> Result {
        self.steps(steps, *site).map_err(|error| error.at(*site))
    }

    fn steps(&mut self, steps: &[Step], site: Site) -> Result {
        // Finalization code must see the value that is overwritten, so only a scalar is moved.
        let last_copy = last_copy(steps).filter(|&(_, target)| {
            let ty = self.builder.lowering.program.place_type(&self.procedure.locals, target);
            matches!(ty, core::Type::Scalar(_))
        });
        let last_copy = last_copy.map(|(position, _)| position);
        for (position, step) in steps.iter().enumerate() {
            match step {
                Step::Copy(local, place) if last_copy == Some(position) => {
                    let source = self.place(place)?;
                    self.builder.transfer(&source, &self.locals[local.index()]);
                    self.builder.write(source.cells[0], 0.into());
                }
                _ => self.step(step, site)?,
            }
        }
        // The core finalizes no integer temporary, but a large one holds memory.
        for local in left_filled(steps) {
            let location = &self.locals[local.index()];
            if self.procedure.locals[local.index()].name.is_none()
                && self.builder.holds_unbounded(location)
            {
                self.builder.finalize_scalar(location);
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step, at: Site) -> Result {
        match step {
            Step::Initialize(local) => {
                self.for_lifetime(self.locals[local.index()].clone(), at, Builder::initialize)?;
                self.note_filled(*local, true);
            }
            Step::Finalize(local, site) => {
                self.for_lifetime(self.locals[local.index()].clone(), *site, Builder::finalize)?;
                self.note_filled(*local, false);
            }
            Step::Literal(local, literal) => self.fill_with(*local, literal.into()),
            Step::Copy(local, place) => self.fill_with_copy(*local, place)?,
            Step::Assign(place, local, site) => {
                let target = self.place(place)?;
                self.for_lifetime(target.clone(), *site, Builder::finalize)?;
                self.builder.transfer(&self.locals[local.index()], &target);
            }
            Step::Swap(..) if let Some((parameter, source)) = self.as_first_filling(step) => {
                let source = self.place(source)?;
                self.builder.transfer(&source, &self.locals[parameter.index()]);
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
                    frame.steps(steps, at)?;
                    let locals = &frame.locals;
                    frame.builder.transfer(&locals[right.index()], &locals[result.index()]);
                    Ok(())
                })?;
                let (then, otherwise) = if *decided_by { (vec![], rest) } else { (rest, vec![]) };
                self.builder.push(Instruction::If { condition, then, otherwise });
            }
            Step::While(repeat) => {
                self.check_assertion(
                    &repeat.maintaining,
                    Reason::InvariantOnEntry,
                    Some(repeat.site),
                );
                let test = self.block(|frame| {
                    frame.assume_invariant(&repeat.maintaining);
                    frame.steps(&repeat.test, at)
                })?;
                let condition = self.word(repeat.condition);
                let body = self.block(|frame| {
                    frame.check_round(repeat, |frame| frame.statements(&repeat.body))
                })?;
                self.builder.push(Instruction::Loop(Loop { test, condition, body }));
            }
            Step::Confirm(clauses) => self.check_assertion(clauses, Reason::Confirm, None),
            Step::Presume(clauses) => self.check_assertion(clauses, Reason::Presumption, None),
            Step::Remember | Step::Forget => self.choose_past(step),
            Step::CheckIndex(..) | Step::CheckApart(..) | Step::Obscure(_) => {}
            Step::Auxiliary(_) => step.walk(&mut |inner| self.leave_unchecked(inner)),
            Step::Decide(..) | Step::Revise(_) => {}
        }
        Ok(())
    }

    /// Initializes or finalizes a value, which counts as a call unless it is a scalar.
    fn for_lifetime(
        &mut self,
        location: Location,
        site: Site,
        build: fn(&mut Builder<'l, 'p>, &Location) -> Result,
    ) -> Result {
        match self.builder.lowering.layouts[location.layout].shape {
            Shape::Scalar(_) => build(self.builder, &location),
            _ => self.builder.as_call(site, |builder| build(builder, &location)),
        }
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
                self.builder.primitive(primitive, &given, result.as_ref(), call.site);
                Ok(())
            }
            Target::Dynamic(operation) => {
                let places =
                    Vec::from_iter(given.into_iter().map(|given| given.location).chain(result));
                self.builder.dynamic_operation(operation, &places, call.site)
            }
            Target::Location(operation) => {
                let node = self.builder.lowering.node(self.instance, call.callee)?;
                self.builder.location_operation(operation, node, &given, result.as_ref(), call.site)
            }
            Target::Code(instance, item) => {
                let places = given.into_iter().map(|given| given.location).chain(result);
                let (places, callee) = (Vec::from_iter(places), Source::Procedure(instance, item));
                self.check_call(call, &places);
                self.builder.as_call(call.site, |builder| builder.call_on(callee, &places))
            }
            Target::Unknown => {
                let name = call.callee.item.name;
                let message = format!("`{name}` has no code in RESOLVE, so it cannot be run");
                Err(Error::new(message).at(call.site))
            }
        }
    }

    fn block(&mut self, build: impl FnOnce(&mut Self) -> Result) -> Result<Block> {
        let outer = self.builder.open();
        with_stack(|| build(self))?;
        Ok(self.builder.close(outer))
    }
}

/// In a statement such as `S := Merger(S, T)`, the one copy of the local that is assigned. It can be
/// a move, which lets text grow in place.
fn last_copy(steps: &[Step]) -> Option<(usize, &Place)> {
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
    before.iter().position(is_copy).filter(|_| mentions == 1).zip(Some(target))
}

/// The locals that these steps fill, and neither move on nor finalize.
fn left_filled(steps: &[Step]) -> Vec<LocalId> {
    let mut filled = Vec::new();
    for step in steps {
        match step {
            Step::Initialize(local) | Step::Literal(local, _) | Step::Copy(local, _) => {
                filled.push(*local)
            }
            Step::Assign(_, local, _) | Step::Finalize(local, _) => filled.retain(|it| it != local),
            Step::Call(call) => {
                filled.retain(|&local| !call.arguments.contains(&core::Argument::Value(local)));
                filled.extend(call.result);
            }
            _ => {}
        }
    }
    filled
}
