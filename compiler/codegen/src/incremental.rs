//! Compiling a program again after an edit, by way of the caller's query system.
//!
//! There are two queries for each procedure of each instance: its optimized form, which its callers
//! read, and its machine code. An edit reaches a caller only if it changes that form.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use resolvent_core::{ItemId, Program, Site};

use crate::emit::{Compiler, Home, MachineCode, target};
use crate::ir::{Function, FunctionId};
use crate::lower::Tables;
use crate::{Error, Image, Options, lower};

/// The optimized functions of one cycle of calls, or one function that is in none.
#[derive(PartialEq)]
pub struct Group(pub(crate) Vec<(FunctionId, Arc<Function>)>);

/// It remembers the results of the [`Context`] methods of the same names. One thread at a time may
/// compile with it.
pub trait Queries {
    fn group(&self, first: FunctionId) -> &Result<Group, Error>;

    fn machine_code(&self, function: FunctionId) -> &Result<Arc<MachineCode>, Error>;

    fn recursion_group(&self, procedure: ItemId) -> &[ItemId];

    fn tables(&self) -> &Mutex<Tables>;
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a dyn Program,
    pub options: Options,
    pub queries: &'a dyn Queries,
}

impl<'a> Context<'a> {
    pub fn group(self, first: FunctionId) -> Result<Group, Error> {
        lower::group(self, first)
    }

    pub fn machine_code(self, id: FunctionId) -> Result<Arc<MachineCode>, Error> {
        let functions = lower::with_callees(self, id)?;
        let function = crate::finished(&functions[id], &functions, &self.options);
        Compiler::new(target(Home::Memory)?).compile(&function, &functions).map(Arc::new)
    }

    /// The program that starts at `main`, and the sites that it can stop at, counted from 1.
    pub fn image(self, main: ItemId) -> Result<(Image, Vec<Site>), Error> {
        let entry = self.tables().entry(main);
        let image = Image::gather(
            entry,
            |function| self.queries.machine_code(function).clone(),
            |block| self.tables().statics.contents(block),
        )?;
        Ok((image, self.tables().statics.sites()))
    }

    pub(crate) fn tables(self) -> MutexGuard<'a, Tables> {
        self.queries.tables().lock().unwrap_or_else(PoisonError::into_inner)
    }
}
