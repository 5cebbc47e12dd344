//! Checking, verifying and running, for every front end. This layer knows no terminal or protocol:
//! it gives reports as data, and draws them as text on request.
//!
//! Each of the `commands` opens a `project`, does its `proving` or `running`, and has `describe` put
//! the outcome into a `report`. A `workspace` keeps a project open, and the `cache` outlasts the process.

mod cache;
mod commands;
mod describe;
mod files;
mod project;
mod proving;
pub mod render;
mod report;
mod running;
mod workspace;

pub use cache::user_cache_folder;
pub use commands::*;
pub use describe::{Cause, Diagnosis};
pub use project::{Integers, Options, STACK_BYTES};
pub use proving::cascade::{Cascade, Prover};
pub use proving::{Style, shielded};
pub use report::{
    Call, Condition, Message, Place, Report, Severity, Status, Summary, Trace, Verdict,
};
pub use resolvent_solvers::Solver;
pub use running::child::{CHILD_COMMAND, serve_as_child};
pub use running::confined::{Conclusion, ConfinedRun, Limits, Program};
pub use workspace::{
    Examination, FileWatcher, Finding, ItemReport, Reasoning, Snapshot, Verifier, Workspace,
};
