//! What a caller may choose, for every command.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Deserialize;

use crate::proving::Style;
use crate::proving::cascade::Cascade;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Overrides the project's manifest.
    pub integers: Option<Integers>,
    pub allow_assumptions: bool,
    pub style: Style,
    pub cascade: Cascade,
    /// The embedded prover's steps for each condition, if not the usual.
    pub budget: Option<u64>,
    /// How many items are proved at once; by default, one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// The folder of the proof cache, if one is used.
    pub cache: Option<PathBuf>,
    /// For `verify`: follow loops and recursion for so many rounds, in place of using invariants.
    pub unroll: Option<NonZeroU32>,
    /// A canonical folder, outside which no source or manifest is read.
    pub boundary: Option<PathBuf>,
    /// Is told how many items are proved or tested, and of how many.
    pub progress: Option<fn(usize, usize)>,
    /// The process ends after this job, so nothing needs to be freed.
    pub is_last_job: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Integers {
    #[default]
    Bounded,
    Unbounded,
}

impl Options {
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<NonZeroUsize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.jobs.unwrap_or_else(|| *CORES.get_or_init(cores)).get()
    }
}
