//! The commands that find bugs by running code.

use std::path::PathBuf;

use clap::Args;
use resolvent_driver::{self as driver, Change, Options, Report, Status, Trials, render};

use crate::arguments::{Arguments, Format};
use crate::output::{has_color, print};

#[derive(Args)]
pub struct Test {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// How many inputs to run each procedure on
    #[arg(long, value_name = "N", default_value_t = Trials::RUNS, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Test only the procedures of this name
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
}

impl Test {
    pub fn execute(&self, arguments: &Arguments, options: &Options) -> u8 {
        let trials = Trials { seed: self.seed, runs: self.runs, only: self.only.clone() };
        let testing = driver::test(&self.paths, &trials, options);
        conclude(arguments, &testing.report, testing.status(), testing.to_json(), testing.summary())
    }
}

#[derive(Args)]
pub struct Equiv {
    /// A folder, a program's file or a git revision
    old: PathBuf,
    /// Likewise
    new: PathBuf,
    /// The facilities, units or procedures that the change is meant to affect
    #[arg(long, value_name = "NAMES", required = true, num_args = 1.., value_delimiter = ',')]
    affected: Vec<String>,
    /// Compare only the program of this name
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// A file to give both versions as standard input; it may be repeated
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = Change::RUNS, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    runs: u32,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The program's arguments, with each given input
    #[arg(last = true, value_name = "ARGS")]
    program_arguments: Vec<String>,
}

impl Equiv {
    pub fn execute(&self, arguments: &Arguments, options: &Options) -> u8 {
        let change = Change {
            versions: [self.old.clone(), self.new.clone()],
            affected: self.affected.clone(),
            program: self.program.clone(),
            inputs: self.input.clone(),
            arguments: self.program_arguments.clone(),
            runs: self.runs,
            seed: self.seed,
        };
        let found = driver::equivalence(&change, options);
        conclude(arguments, &found.report, found.status(), found.to_json(), found.summary())
    }
}

fn conclude(
    arguments: &Arguments,
    report: &Report,
    status: Status,
    json: String,
    summary: String,
) -> u8 {
    let out = std::io::stdout();
    let text = match (arguments.format, status) {
        (Format::Json, _) => json + "\n",
        (_, Status::IllFormed) => render::messages(report, has_color(&out, arguments)),
        _ => render::messages(report, has_color(&out, arguments)) + &summary,
    };
    print(out, &text);
    status as u8
}
