//! Machine code for a lowered program.
//!
//! `lower` turns each procedure of each instance into the small language of `ir`, `optimize` improves
//! each function before its callers see it, and `emit` hands the result to Cranelift.

mod emit;
mod image;
mod incremental;
mod ir;
mod jit;
mod lower;
mod monitored;
mod object;
mod optimize;

use std::fmt;
use std::num::NonZeroUsize;

use resolvent_core::{ItemId, Program, Site};

pub use emit::MachineCode;
pub use image::Image;
pub use incremental::{Context, Group, Queries};
pub use ir::FunctionId;
pub use jit::Compiled;
pub use lower::Tables;
pub use monitored::{Contracts, Monitored};
pub use resolvent_runtime::{Streams, confine};

use crate::emit::{Compiler, Home};
use crate::ir::{Code, Function, Functions};
use crate::lower::Statics;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// For a program that rests on an assumption: check arithmetic, indexes and overlap as it runs.
    /// Without this, the code relies on every contract and invariant being true.
    pub safety_checks: bool,
    /// `Integer` is all of `Z`.
    pub unbounded_integers: bool,
    /// Leaves each function as it is lowered, so that tests can hold the optimizer against it.
    pub skip_optimizer: bool,
    /// How many threads may compile a large program, if not one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// Compiles the program that starts at `main`, the `Procedure` of that name in a facility unit.
pub fn compile(program: &dyn Program, main: ItemId, options: &Options) -> Result<Compiled, Error> {
    let (code, statics) = lower::lower(program, main, options)?;
    in_memory(&code, &statics, options)
}

fn in_memory(code: &Code, statics: &Statics, options: &Options) -> Result<Compiled, Error> {
    Compiled::new(&Image::of(code, statics, options, Home::Memory)?, statics.sites())
}

/// The same program as an object file, to be linked with the runtime. `place_of` gives the words
/// that tell where it was stopped.
pub fn object(
    program: &dyn Program,
    main: ItemId,
    options: &Options,
    place_of: impl FnMut(Option<Site>) -> String,
) -> Result<Vec<u8>, Error> {
    let (code, statics) = lower::lower(program, main, options)?;
    let sites = std::iter::once(None).chain(statics.sites().into_iter().map(Some));
    let image = Image::of(&code, &statics, options, Home::File)?;
    object::write(&image, &sites.map(place_of).collect::<Vec<_>>())
}

/// A stage on the way to machine code.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Optimized,
    /// Cranelift's IR.
    Cranelift,
    Assembly,
}

/// The code that `object` would make, for people to read.
pub fn listing(
    program: &dyn Program,
    main: ItemId,
    options: &Options,
    form: Form,
) -> Result<String, Error> {
    let (mut code, _) = lower::lower(program, main, options)?;
    for id in code.reachable() {
        code.functions.insert(id, finished(&code.functions[id], &code.functions, options));
    }
    if form == Form::Optimized {
        return Ok(code.to_string());
    }
    let (mut compiler, functions) = (Compiler::new(emit::target(Home::File)?), &code.functions);
    let list = |id| compiler.list(&functions[id], functions, form == Form::Assembly);
    code.reachable().into_iter().map(list).collect()
}

fn finished(function: &Function, functions: &Functions, options: &Options) -> Function {
    let mut function = function.clone();
    if !options.skip_optimizer {
        optimize::finish(&mut function, functions);
    }
    function
}

/// Why a running program was stopped. Its output has been flushed.
#[derive(Debug)]
pub struct Stop {
    pub message: String,
    pub site: Option<Site>,
}

impl Stop {
    /// The runtime counts `sites` from 1.
    pub fn at(message: String, site: usize, sites: &[Site]) -> Stop {
        Stop { message, site: site.checked_sub(1).map(|index| sites[index]) }
    }
}

/// Why a program cannot be compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub message: String,
    pub site: Option<Site>,
}

impl Error {
    fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), site: None }
    }

    /// Places it, unless it has a closer place already.
    fn at(self, site: Site) -> Error {
        Error { site: self.site.or(Some(site)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Runs one level of a recursion that is as deep as the program is large.
fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 1 << 23, level)
}
