//! The lowered program that proofs and machine code are both made from.
//!
//! Names are resolved, evaluation order is fixed, and every initialization, finalization, copy and
//! check is a step of its own. Nothing here holds a position, so moving text changes none of it.
//!
//! Generic units are lowered once, and speak from their own point of view: their parameters stand
//! for themselves, and a `facility` of `None` means "the instance that this code belongs to".

mod built_in;
mod code;
mod effects;
mod ids;
mod instance;
mod item;
mod math;
mod math_type;
mod numeral;
mod program;
mod proof;
mod setup;
mod state;
mod structure;
mod types;
mod view;

pub use built_in::*;
pub use code::*;
pub use ids::*;
pub use instance::*;
pub use item::*;
pub use math::*;
pub use math_type::*;
pub use numeral::*;
pub use program::*;
pub use proof::*;
pub use setup::*;
pub use types::*;
