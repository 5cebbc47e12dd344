//! Code generation as queries, for a program that is compiled again and again.

use std::sync::{Arc, Mutex};

use resolvent_codegen::{
    Context, Error, FunctionId, Group, Image, MachineCode, Options, Queries, Tables,
};
use resolvent_core::{ItemId, Site};
use resolvent_sema::Semantics;

use crate::project::Db;

/// Only one thread may be at this for a database.
pub(crate) fn image(
    db: &dyn Db,
    main: ItemId,
    options: Options,
) -> Result<(Image, Vec<Site>), Error> {
    with_context(db, options, |context| context.image(main))
}

struct Memos<'db> {
    db: &'db dyn Db,
    options: Options,
}

fn with_context<T>(db: &dyn Db, options: Options, work: impl FnOnce(Context) -> T) -> T {
    work(Context { program: &Semantics(db), options, queries: &Memos { db, options } })
}

impl Queries for Memos<'_> {
    fn group(&self, first: FunctionId) -> &Result<Group, Error> {
        optimized(self.db, first, self.options)
    }

    fn machine_code(&self, function: FunctionId) -> &Result<Arc<MachineCode>, Error> {
        machine_code(self.db, function, self.options)
    }

    fn recursion_group(&self, procedure: ItemId) -> &[ItemId] {
        resolvent_sema::recursion_group(self.db, procedure)
    }

    fn tables(&self) -> &Mutex<Tables> {
        self.db.code_tables()
    }
}

#[salsa::tracked]
fn optimized(db: &dyn Db, first: FunctionId, options: Options) -> Result<Group, Error> {
    with_context(db, options, |context| context.group(first))
}

#[salsa::tracked]
fn machine_code(
    db: &dyn Db,
    function: FunctionId,
    options: Options,
) -> Result<Arc<MachineCode>, Error> {
    with_context(db, options, |context| context.machine_code(function))
}
