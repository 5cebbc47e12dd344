//! Machine code for a lowered program.
//!
//! `lower` turns each procedure of each instance into the small language of `ir`, `optimize` improves
//! each function before its callers see it, and `emit` hands the result to Cranelift.

mod emit;
mod ir;
mod jit;
mod lower;
mod monitored;
mod object;
mod optimize;

use std::fmt;

use resolvent_core::{ItemId, Program, Site};

pub use jit::Compiled;
pub use monitored::{Contracts, Monitored};
pub use resolvent_runtime::Streams;

#[derive(Default)]
pub struct Options {
    /// For a program that rests on an assumption: check arithmetic, indexes and overlap as it runs.
    /// Without this, the code relies on every contract and invariant being true.
    pub safety_checks: bool,
    /// `Integer` is all of `Z`.
    pub unbounded_integers: bool,
    /// Leaves each function as it is lowered, so that tests can hold the optimizer against it.
    pub skip_optimizer: bool,
}

/// Compiles the program that starts at `main`, the `Procedure` of that name in a facility unit.
pub fn compile(program: &dyn Program, main: ItemId, options: &Options) -> Result<Compiled, Error> {
    Compiled::new(final_code(program, main, options)?)
}

/// The same program as an object file, to be linked with the runtime. `place_of` gives the words
/// that tell where it was stopped.
pub fn object(
    program: &dyn Program,
    main: ItemId,
    options: &Options,
    place_of: impl FnMut(Option<Site>) -> String,
) -> Result<Vec<u8>, Error> {
    let code = final_code(program, main, options)?;
    let sites = std::iter::once(None).chain(code.sites.iter().copied().map(Some));
    object::write(&code, &sites.map(place_of).collect::<Vec<_>>())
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
    let code = final_code(program, main, options)?;
    if form == Form::Optimized {
        return Ok(code.to_string());
    }
    let mut text = String::new();
    emit::emit(&code, &mut object::module()?, Some((form, &mut text)))?;
    Ok(text)
}

fn final_code(program: &dyn Program, main: ItemId, options: &Options) -> Result<ir::Code, Error> {
    Ok(finished(lower::lower(program, main, options)?, options))
}

fn finished(mut code: ir::Code, options: &Options) -> ir::Code {
    if !options.skip_optimizer {
        for id in code.reachable() {
            let mut function = code.functions[id.0].clone();
            optimize::finish(&mut function, &code.functions);
            code.functions[id.0] = function;
        }
    }
    code
}

/// Why a running program was stopped. Its output has been flushed.
#[derive(Debug)]
pub struct Stop {
    pub message: String,
    pub site: Option<Site>,
}

/// Why a program cannot be compiled.
#[derive(Debug)]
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
