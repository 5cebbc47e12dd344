//! The driver's options, from the command line's.

use std::io::IsTerminal;

use resolvent_driver as driver;

use crate::arguments::{Arguments, Command, Integers, Prover, Style};
use crate::progress;

impl Arguments {
    pub fn options(&self) -> driver::Options {
        let is_server = matches!(self.command, Command::Lsp { .. } | Command::Serve { .. });
        let integers = self.integers.map(|integers| match integers {
            Integers::Bounded => driver::Integers::Bounded,
            Integers::Unbounded => driver::Integers::Unbounded,
        });
        let provers = self.provers.iter().map(|prover| match prover {
            Prover::Builtin => driver::Prover::Builtin,
            Prover::Z3 => driver::Prover::Outside(driver::Solver::Z3),
            Prover::Cvc5 => driver::Prover::Outside(driver::Solver::Cvc5),
        });
        driver::Options {
            integers,
            allow_assumptions: self.allow_assumptions,
            style: match self.style {
                Style::Tabular => driver::Style::Tabular,
                Style::Goal => driver::Style::Goal,
            },
            cascade: driver::Cascade::new(&Vec::from_iter(provers), self.time_limit),
            budget: self.budget,
            jobs: self.jobs,
            cache: match self.no_cache {
                true => None,
                false => self.cache_dir.clone().or_else(driver::user_cache_folder),
            },
            boundary: None,
            progress: (!is_server && std::io::stderr().is_terminal()).then_some(progress::show),
            unroll: None,
            is_last_job: !is_server,
        }
    }
}
