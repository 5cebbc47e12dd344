//! Machine code for a lowered program.

use resolvent_core::{ItemId, Program, Site};

pub struct Options {
    /// For a program that rests on an assumption: check arithmetic, indexes and bounds as it runs.
    pub safety_checks: bool,
}

/// Compiles the program that starts at `main`, the `Procedure` of that name in a facility unit.
pub fn compile(
    _program: &dyn Program,
    _main: ItemId,
    _options: &Options,
) -> Result<Compiled, Error> {
    Err(Error)
}

pub enum Compiled {}

impl Compiled {
    pub fn run(self) -> Result<(), Stop> {
        match self {}
    }
}

/// Why a running program was stopped. Its output has been flushed.
#[derive(Debug)]
pub struct Stop {
    pub message: String,
    pub site: Option<Site>,
}

#[derive(Debug)]
pub struct Error;

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("native code is not built yet")
    }
}
