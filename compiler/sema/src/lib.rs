//! From source files to the core: finding units, resolving names, checking types, and lowering.
//!
//! Every step is a salsa query. An item is lowered together with its positions and diagnostics, and
//! later stages read it through [`Program`](resolvent_core::Program), which drops both: an edit that
//! only moves text stops there.

mod code;
mod database;
mod diagnostic;
mod lower;
mod math;
mod units;
mod whole;

pub use database::{Database, Db, Semantics};
pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use lower::locate;
pub use units::{File, Sources, UnitSource, is_copy_of_built_in, open, proofs_path, unit_source};
pub use whole::{
    Checked, Depth, check, library_axioms, reached_items, recursion_group, theorems_in_force,
};
