//! Files, the units in them, and how one unit finds another.

mod collect;
mod disk;
mod exterior;
mod find;
mod heading;
pub(crate) mod library;
mod lookups;
mod outline;
mod proofs;
mod providers;
mod sources;

pub use exterior::{Interface, heading_text, interface};
pub(crate) use find::natural_unit;
pub use find::{is_copy_of_built_in, is_library_name, open};
pub(crate) use lookups::asked;
pub use lookups::{Asked, Lookup};
pub(crate) use outline::{FacilityOutline, Outline, Position, declarations, outline};
pub(crate) use proofs::candidate_proofs;
pub use proofs::proofs_path;
pub(crate) use providers::{enhancement_with, units_providing};
pub(crate) use sources::file_of;
pub use sources::{File, Sources, UnitSource, dialect_of, is_ruby, tree, unit_source};
