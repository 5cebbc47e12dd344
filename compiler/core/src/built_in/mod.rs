//! The types and operations whose code the compiler supplies.

mod dynamic_array;
mod library_primitive;
mod location;
mod primitive;

pub use dynamic_array::*;
pub use library_primitive::*;
pub use location::*;
pub use primitive::*;
