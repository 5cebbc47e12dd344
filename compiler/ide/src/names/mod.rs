//! What a file declares, and which declaration each of its names stands for.
//!
//! `reader` and `locals` gather the `declarations` from the tree, and `occurrences` joins them with
//! what checking has found.

pub(crate) mod declarations;
pub(crate) mod headings;
mod locals;
pub(crate) mod occurrences;
mod reader;
