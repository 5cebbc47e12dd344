//! Files, the units in them, and how one unit finds another.

mod find;
pub(crate) mod library;
mod outline;
mod sources;

pub use find::{is_copy_of_built_in, lemmas_path, open};
pub(crate) use find::{project_units, proofs_units};
pub(crate) use outline::{FacilityOutline, Outline, Position, declarations, outline};
pub(crate) use sources::parse;
pub use sources::{File, Sources, UnitSource, unit_source};
