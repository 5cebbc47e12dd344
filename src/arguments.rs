//! The command line's grammar.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};

const MOST_STEPS: u64 = 1_000_000_000_000;

/// A verifying compiler for RESOLVE.
#[derive(Parser)]
#[command(name = "resolvent", version, next_help_heading = "Common options")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// How to write the result
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,

    /// Accept axioms, presumptions and external realizations
    #[arg(long, global = true)]
    pub allow_assumptions: bool,

    /// What `Integer` means [default: as resolvent.toml says, or else bounded]
    #[arg(long, global = true, value_enum)]
    pub integers: Option<Integers>,

    /// How the conditions are generated
    #[arg(long, global = true, value_enum, default_value_t = Style::Tabular)]
    pub style: Style,

    /// The provers to try in turn; a proof by an outside solver has no certificate
    #[arg(
        long,
        global = true,
        value_enum,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "builtin"
    )]
    pub provers: Vec<Prover>,

    /// The embedded prover's steps for each condition; with 0 it only simplifies [default: 2000000]
    #[arg(long, global = true, value_name = "STEPS", value_parser = clap::value_parser!(u64).range(..=MOST_STEPS))]
    pub budget: Option<u64>,

    /// How long an outside solver may take on one question
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, default_value = "3")]
    pub time_limit: Duration,

    /// How many items to prove at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t = ColorChoice::Auto)]
    pub color: ColorChoice,

    /// Neither read nor write the proof cache
    #[arg(long, global = true)]
    pub no_cache: bool,

    /// Where to keep the proof cache [default: `resolvent` in the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
}

impl Arguments {
    /// Ends the process if the call is wrong.
    pub fn read() -> Arguments {
        // The grammar that can explain itself is slower to build, so it is used only when that is needed.
        let arguments = Arguments::try_parse().unwrap_or_else(|fault| {
            crate::help::command().try_get_matches().err().unwrap_or(fault).exit()
        });
        let is_text =
            matches!(arguments.command, Command::Explain { .. } | Command::Completions { .. });
        if is_text && arguments.format != Format::Text {
            let fault = "`explain` and `completions` write only text";
            Arguments::command().error(ErrorKind::ArgumentConflict, fault).exit();
        }
        let is_export = matches!(arguments.format, Format::Smt2 | Format::Isabelle);
        if is_export && !matches!(arguments.command, Command::Vcs { .. }) {
            let fault = "only `vcs` has the formats `smt2` and `isabelle`";
            Arguments::command().error(ErrorKind::ArgumentConflict, fault).exit();
        }
        let is_tabular = matches!(
            arguments.command,
            Command::Table { .. }
                | Command::Outline { .. }
                | Command::Lsp { .. }
                | Command::Serve { .. }
        );
        if is_tabular && arguments.style == Style::Goal {
            let fault = "`table`, `outline`, `lsp` and `serve` have only the tabular style";
            Arguments::command().error(ErrorKind::ArgumentConflict, fault).exit();
        }
        arguments
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|number| (0.001..=86_400.0).contains(number));
    number.map(Duration::from_secs_f64).ok_or("it must be a number from 0.001 to 86400")
}

#[derive(Subcommand)]
pub enum Command {
    /// Parse and type-check
    Check {
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Check, then prove every obligation
    Verify {
        /// Use no invariants or metrics, and look for failures within N rounds of each loop and recursion
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
        unroll: Option<u32>,
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Run each procedure on generated inputs, with its contract checked
    Test(crate::finding::Test),
    /// Compare two versions of a program outside the part that a change is meant to affect
    Equiv(crate::finding::Equiv),
    /// Verify a facility and all the code that it runs on, then compile it and run Main
    Run {
        file: PathBuf,
        /// Skip the proofs, and check contracts as the program runs
        #[arg(long)]
        unverified: bool,
        /// With --unverified: make every check every time, however slow, and check the library too
        #[arg(long, requires = "unverified")]
        thorough: bool,
        /// The arguments of the program
        #[arg(last = true, value_name = "ARGS")]
        program_arguments: Vec<OsString>,
    },
    /// Verify, and do so again whenever a source changes
    Watch {
        /// Files or folders
        #[arg(default_value = ".")]
        paths: Vec<PathBuf>,
        /// Also run the program in the one file given, and start it anew after each change
        #[arg(long)]
        run: bool,
        /// The arguments of the program
        #[arg(last = true, value_name = "ARGS", requires = "run")]
        program_arguments: Vec<OsString>,
    },
    #[command(name = resolvent_driver::CHILD_COMMAND, hide = true)]
    Child {
        descriptor: u16,
        #[arg(last = true)]
        program_arguments: Vec<OsString>,
    },
    /// Make a small project that verifies and runs
    New {
        /// It may exist, but no file in it is overwritten
        folder: PathBuf,
    },
    /// Verify as `run` does, then write a stand-alone executable
    Build {
        file: PathBuf,
        /// Where to write the executable
        #[arg(short, long, value_name = "EXE", required_unless_present = "emit")]
        output: Option<PathBuf>,
        /// Print the program in this form
        #[arg(long, value_enum, value_name = "FORM")]
        emit: Option<Form>,
    },
    /// State each unknown condition as a theorem with an outline of its proof, in UNIT_Proofs.mt
    Outline {
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// List the axioms, presumptions, external realizations and primitives that a result rests on
    Audit {
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Lay out source files in the standard way, and list those that change
    Fmt {
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Write nothing, and exit with 1 if a file would change
        #[arg(long)]
        check: bool,
    },
    /// Write pages of HTML from the contracts and their comments
    Doc {
        /// Files or folders [default: the library]
        paths: Vec<PathBuf>,
        /// Where to write the pages; no file that `doc` did not write is ever changed
        #[arg(short, long, value_name = "DIR", default_value = "doc")]
        output: PathBuf,
    },
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Serve a workbench for the browser, to this machine alone
    Serve {
        /// The project's folder, or the file to show first
        #[arg(default_value = ".")]
        path: PathBuf,
        /// The port to listen on [default: the first free one from 7365]
        #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
        port: Option<u16>,
        /// How long a program may run
        #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
        run_limit: Duration,
    },
    /// Print the verification conditions
    Vcs {
        /// Files or folders
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print the reasoning table of each procedure in a file
    Table {
        file: PathBuf,
        /// The width of the page, in characters
        #[arg(long, default_value_t = 120)]
        width: u16,
    },
    /// Say what a message's code means, with an example and its mend
    Explain {
        /// Such as E0202 or V0010 [default: list them all]
        code: Option<String>,
    },
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// For `vcs`: one SMT-LIB script
    Smt2,
    /// For `vcs`: an Isabelle/HOL theory
    Isabelle,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Integers {
    /// 64 bits, with every overflow an obligation
    Bounded,
    /// All of Z
    Unbounded,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Prover {
    /// The embedded prover
    Builtin,
    Z3,
    Cvc5,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Style {
    /// A state after each statement, as in the reasoning table
    Tabular,
    /// Backward from each goal, with assignments substituted
    Goal,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    /// The steps that both proofs and code are made from
    Core,
    /// The optimizer's result
    Optimized,
    /// Cranelift's IR
    Clif,
    /// Machine instructions
    #[value(alias = "assembly")]
    Asm,
}
