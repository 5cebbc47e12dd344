//! The query database of one project, with the proofs that it remembers.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use resolvent_codegen::Tables;
use resolvent_sema::Sources;

use crate::cache::{Cache, Proofs};
use crate::project::Options;
use crate::proving::cascade::Solvers;

#[salsa::db]
pub(crate) trait Db: resolvent_sema::Db {
    fn proofs(&self) -> &Proofs;

    fn code_tables(&self) -> &Mutex<Tables>;

    fn solvers(&self) -> &Solvers;
}

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    sources: Arc<Sources>,
    proofs: Arc<Proofs>,
    code_tables: Arc<Mutex<Tables>>,
    solvers: Arc<Solvers>,
}

impl Database {
    /// `root` is the canonical path of the project's folder.
    pub fn new(root: PathBuf, options: &Options) -> Database {
        Database::on(salsa::Storage::default(), root, options)
    }

    pub fn on(storage: salsa::Storage<Self>, root: PathBuf, options: &Options) -> Database {
        let proofs = Proofs::new(options.cache.clone().map(Cache::new));
        Database {
            storage,
            sources: Arc::new(Sources::new(root).within(options.boundary.clone())),
            proofs: Arc::new(proofs),
            code_tables: Arc::default(),
            solvers: Arc::new(Solvers::new(options)),
        }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.proofs.cache()
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl resolvent_sema::Db for Database {
    fn sources(&self) -> &Sources {
        &self.sources
    }
}

#[salsa::db]
impl Db for Database {
    fn proofs(&self) -> &Proofs {
        &self.proofs
    }

    fn code_tables(&self) -> &Mutex<Tables> {
        &self.code_tables
    }

    fn solvers(&self) -> &Solvers {
        &self.solvers
    }
}
