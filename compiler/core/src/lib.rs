//! The lowered program that proofs and machine code are both made from.
//!
//! Names are resolved, evaluation order is fixed, and every initialization, finalization, copy and
//! check is a step of its own. Nothing here holds a position, so moving text changes none of it.
//!
//! Generic units are lowered once, and speak from their own point of view: their parameters stand
//! for themselves, and a `facility` of `None` means "the instance that this code belongs to".

mod code;
mod dynamic_array;
mod ids;
mod instance;
mod item;
mod library_primitive;
mod location;
mod math;
mod primitive;
mod program;
mod proof;
mod setup;
mod state;
mod types;
mod view;

pub use code::*;
pub use dynamic_array::*;
pub use ids::*;
pub use instance::*;
pub use item::*;
pub use library_primitive::*;
pub use location::*;
pub use math::*;
pub use primitive::*;
pub use program::*;
pub use proof::*;
pub use setup::*;
pub use types::*;
