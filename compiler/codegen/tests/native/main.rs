//! Compiles and runs RESOLVE source without proving it, which reaches code that `tests/run` cannot.

mod arithmetic;
mod claims;
mod optimizer;
mod random;
mod stops;
mod support;
mod unbounded;
