//! Proving every obligation.

use std::path::PathBuf;

use crate::project::{Options, for_each_checked, for_each_project};
use crate::proving;
use crate::report::Report;

/// Checks and proves the units at `paths`, and what they rest on.
pub fn verify(paths: &[PathBuf], options: &Options) -> Report {
    // The record of a verified unit does not say who proved it.
    match options.cache {
        Some(_) if !options.cascade.has_outside_solvers() && options.unroll.is_none() => {
            for_each_project(paths, options, proving::recall::verify)
        }
        _ => for_each_checked(paths, options, proving::prove_all),
    }
}
