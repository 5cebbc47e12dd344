//! Tokens, parsers and syntax trees. This layer knows nothing of names, types or queries.

pub mod ast;

pub use ast::{Name, Span};
