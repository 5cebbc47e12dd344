//! A file or folder for each command.

mod audit;
mod build;
mod check;
mod conditions;
mod equivalence;
mod explain;
mod format;
mod new;
mod outline;
mod run;
mod table;
mod test;
mod verify;
mod watch;

pub use audit::{Assumption, Audit, audit};
pub use build::{Listing, build};
pub use check::{check, inspect};
pub use conditions::{Conditions, Notation, conditions};
pub use equivalence::{Change, Equivalence, equivalence};
pub use explain::{Page, explain, pages};
pub use format::{Formatting, format};
pub use new::new_project;
pub use outline::outline;
pub use run::{run, run_unverified};
pub use table::tables;
pub use test::{Testing, Trials, test};
pub use verify::verify;
pub use watch::{News, watch};
