//! What an editor shows and does, as plain data over byte offsets. This layer knows no protocol.

mod completion;
mod fixes;
mod highlight;
mod hover;
pub mod jobs;
mod names;
mod navigation;
mod projects;
mod rename;
mod review;
mod signature;
mod text;
mod units;

pub use completion::{Completion, complete};
pub use fixes::{Edit, Fix, fixes, formatting};
pub use highlight::{Class, highlight};
pub use hover::{Facts, Hover, hover};
pub use names::declarations::{Declaration, Kind};
pub use navigation::{
    definition, implementations, outline, references, same_names, search_symbols,
};
pub use projects::{Listener, Project};
pub use rename::{Renaming, renamable, rename};
pub use resolvent_core::{ItemId, UnitId};
pub use resolvent_sema::is_ruby;
pub use resolvent_sema::{Db, Location, Sources};
pub use resolvent_syntax::Span;
pub use review::{Mark, Problem, Review, State, review_in_stages};
pub use signature::{Signatures, signatures};
pub use text::{is_in_library, path_of, text_of, unit_at};
pub use units::{components_used, heading, units};
