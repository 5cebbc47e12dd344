//! From source files to the core: finding units, resolving names, checking types, and lowering.
//!
//! Every step is a salsa query. An item is lowered together with its positions and diagnostics, and
//! later stages read it through [`Program`](resolvent_core::Program), which drops both: an edit
//! that only moves text stops there.

mod code;
mod database;
mod diagnostic;
pub mod index;
mod lower;
mod math;
mod units;
mod whole;

pub use database::{Database, Db, Semantics};
pub use diagnostic::{Code, Diagnostic, Location, Severity};
pub use lower::{locate, mentions};
pub use units::{
    Asked, File, Interface, Lookup, Sources, UnitSource, dialect_of, heading_text, interface,
    is_copy_of_built_in, is_library_name, is_ruby, open, proofs_path, unit_source,
};
pub use whole::{
    Checked, Depth, Reliance, check, check_from, dependencies, intact_items, lacking,
    library_axioms, needs, reached_items, reads_foreign_code, recursion_group, reliance,
    theorems_in_force,
};
