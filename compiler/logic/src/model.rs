//! Values for the symbols of a condition.

#[derive(Clone, Debug, Default)]
pub struct Model {}
