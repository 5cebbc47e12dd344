//! The code of the operations that have no procedure.

mod dynamic_array;
pub mod formula;
mod integer;
mod library_primitive;
mod locations;
pub mod primitive;
