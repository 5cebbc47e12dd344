//! From the core to the IR: a function for each procedure of each instance that is reached, and for
//! the initialization and finalization of each type.
//!
//! A function is made when it is first called, and optimized at once, so that its callers can see
//! what it needs and what it changes.

mod access;
mod builder;
mod builtin;
mod checks;
mod constant;
mod facts;
mod handover;
mod layout;
mod lifetime;
mod place;
mod procedure;
mod setup;
mod statics;
mod tables;

use std::mem::take;

use indexmap::IndexSet;
use resolvent_core::{InstanceId, Instances, ItemId, Program};
use resolvent_monitor::Monitor;
use resolvent_vcgen::Claims;
use rustc_hash::FxBuildHasher;

use crate::incremental::Context;
use crate::ir::{Code, Function, FunctionId, Functions, Parameter};
use crate::{Contracts, Error, Options, optimize, with_stack};
use builder::Builder;
use checks::Monitoring;
use layout::{LayoutId, Layouts};
pub use statics::Statics;
pub use tables::{Tables, group, with_callees};

type Result<T = ()> = std::result::Result<T, Error>;

pub fn lower(program: &dyn Program, main: ItemId, options: &Options) -> Result<(Code, Statics)> {
    Lowering::new(program, options, None).whole_program(main)
}

/// The code checks contracts too, with the help of the monitor.
pub fn lower_monitored<'p>(
    program: &'p dyn Program,
    main: ItemId,
    options: &Options,
    contracts: Contracts<'p>,
) -> Result<(Code, Statics, Monitor)> {
    let unbounded_integers = options.unbounded_integers;
    let claims = Claims::new(program, resolvent_vcgen::Options { unbounded_integers });
    let monitoring = Monitoring::new(claims, contracts);
    let mut lowering = Lowering::new(program, options, Some(monitoring.into()));
    let (code, statics) = lowering.whole_program(main)?;
    Ok((code, statics, lowering.monitoring.take().expect("it is given back").finish()))
}

struct Lowering<'a> {
    program: &'a dyn Program,
    instances: Instances<'a>,
    safety_checks: bool,
    monitoring: Option<Box<Monitoring<'a>>>,
    unbounded_integers: bool,
    skip_optimizer: bool,
    layouts: Layouts,
    statics: Statics,
    sources: IndexSet<Source, FxBuildHasher>,
    functions: Functions,
    /// Where functions are kept from one compilation to the next, and the group that is made here.
    kept: Option<(Context<'a>, Option<FunctionId>)>,
    holds_tables: bool,
    /// The functions that are being made, each on behalf of the one before.
    unfinished: Vec<FunctionId>,
}

/// What a function is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    /// The whole program, around this `Main`.
    Entry(ItemId),
    Procedure(InstanceId, ItemId),
    Initialize(LayoutId),
    Finalize(LayoutId),
}

impl<'a> Lowering<'a> {
    fn new(
        program: &'a dyn Program,
        options: &Options,
        monitoring: Option<Box<Monitoring<'a>>>,
    ) -> Self {
        Lowering {
            program,
            instances: Instances::new(program),
            safety_checks: options.safety_checks || monitoring.is_some(),
            monitoring,
            unbounded_integers: options.unbounded_integers,
            skip_optimizer: options.skip_optimizer,
            layouts: Layouts::default(),
            statics: Statics::default(),
            sources: IndexSet::default(),
            functions: Functions::default(),
            kept: None,
            holds_tables: false,
            unfinished: Vec::new(),
        }
    }

    fn whole_program(&mut self, main: ItemId) -> Result<(Code, Statics)> {
        let entry = self.function(Source::Entry(main))?;
        Ok((Code { functions: take(&mut self.functions), entry }, take(&mut self.statics)))
    }

    fn function(&mut self, source: Source) -> Result<FunctionId> {
        let id = FunctionId(self.sources.insert_full(source).0);
        if self.fetch(id)? {
            return Ok(id);
        }
        if let Some(function) = self.functions.get(id) {
            if self.unfinished.contains(&id) {
                self.functions
                    .insert(id, Function { is_recursive: true, ..Function::clone(function) });
            }
            return Ok(id);
        }

        let (name, parameters) = self.signature(source)?;
        let name = format!("{name}.{}", id.0);
        let variable_count = parameters.len();
        let is_entry = matches!(source, Source::Entry(_));
        let head = Function {
            name,
            parameters,
            variable_count,
            body: vec![],
            is_recursive: false,
            is_entry,
        };
        self.functions.insert(id, head.clone());
        self.unfinished.push(id);
        let function = with_stack(|| self.define(source, id, head))?;
        self.functions.insert(id, function);
        self.unfinished.pop();
        Ok(id)
    }

    fn signature(&mut self, source: Source) -> Result<(String, Vec<Parameter>)> {
        Ok(match source {
            Source::Entry(_) => ("entry".into(), vec![Parameter::IN]),
            Source::Procedure(instance, item) => {
                let name = format!("{}.{}", self.program.unit(item.unit).name, item.name);
                (name, self.procedure_parameters(instance, item)?)
            }
            Source::Initialize(layout) => {
                ("initialize".into(), vec![Parameter::OUT; self.layouts[layout].words.len()])
            }
            Source::Finalize(layout) => {
                ("finalize".into(), vec![Parameter::IN; self.layouts[layout].words.len()])
            }
        })
    }

    fn define(&mut self, source: Source, id: FunctionId, head: Function) -> Result<Function> {
        let mut builder = Builder { lowering: self, function: head };
        let mut site = None;
        match source {
            Source::Entry(main) => builder.entry(main)?,
            Source::Procedure(instance, item) => {
                site = Some(builder.lowering.program.procedure(item).head);
                procedure::lower(&mut builder, instance, item)?
            }
            Source::Initialize(layout) => builder.initializer(layout)?,
            Source::Finalize(layout) => builder.finalizer(layout)?,
        }
        builder.function.is_recursive = builder.lowering.functions[id].is_recursive;
        if !builder.lowering.skip_optimizer {
            optimize::optimize(&mut builder.function, id, &builder.lowering.functions);
        }
        if builder.function.is_recursive {
            builder.guard_stack(site);
        }
        Ok(builder.function)
    }
}
