//! Runs a facility named `Test` in this process.

use std::io::{Cursor, Read, Write};

use resolvent_codegen::{Contracts, Form, Monitored, Options, Streams};
use resolvent_core::{ItemId, ItemKind, Program};
use resolvent_sema::{Database, Semantics};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// Compiled as if it were proved.
    Trusted,
    /// The same, without the optimizer.
    Unoptimized,
    /// With safety checks.
    Checked,
    /// With contracts checked too.
    Monitored,
    /// With unbounded integers and safety checks.
    Unbounded,
    MonitoredUnbounded,
}

pub struct Outcome {
    pub output: String,
    /// The message, and the source that it points at.
    pub stop: Option<(String, String)>,
}

impl Outcome {
    /// The output of a program that must not have been stopped.
    pub fn finished(self) -> String {
        assert_eq!(self.stop, None);
        self.output
    }
}

pub fn run(source: &str, input: &str, mode: Mode) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    let stop = run_into(source, input, mode, file.try_clone().unwrap());
    let mut output = String::new();
    std::io::Seek::rewind(&mut file).unwrap();
    file.read_to_string(&mut output).unwrap();
    Outcome { output, stop }
}

pub fn run_into(
    source: &str,
    input: &str,
    mode: Mode,
    output: impl Write + Send + 'static,
) -> Option<(String, String)> {
    with_program(source, |database, program, main| {
        let options = Options {
            safety_checks: matches!(mode, Mode::Checked | Mode::Unbounded),
            skip_optimizer: mode == Mode::Unoptimized,
            unbounded_integers: matches!(mode, Mode::Unbounded | Mode::MonitoredUnbounded),
            threads: None,
        };
        let input = Box::new(Cursor::new(input.to_owned()));
        let streams =
            Streams { input, output: Box::new(output), flush_lines: false, arguments: Vec::new() };
        let ending = if matches!(mode, Mode::Monitored | Mode::MonitoredUnbounded) {
            let recursion_group = &|item| resolvent_sema::recursion_group(database, item).to_vec();
            let contracts = Contracts { is_thorough: true, recursion_group };
            Monitored::compile(program, main, &options, contracts).unwrap().run_on(streams).0
        } else {
            resolvent_codegen::compile(program, main, &options).unwrap().run_on(streams)
        };
        let stop = ending.err()?;
        let span =
            stop.site.map(|site| resolvent_sema::locate(database, site).span).unwrap_or_default();
        Some((stop.message, source[span.start as usize..span.end as usize].to_owned()))
    })
}

/// The optimized form of a program that is taken to be proved.
pub fn listing(source: &str) -> String {
    with_program(source, |_, program, main| {
        resolvent_codegen::listing(program, main, &Options::default(), Form::Optimized).unwrap()
    })
}

/// A facility with these declarations, and a `Main` with this code.
pub fn facility(declarations: &str, main: &str) -> String {
    format!("Facility Test; {declarations} Operation Main(); Procedure {main} end Main; end Test;")
}

fn with_program<T>(source: &str, work: impl FnOnce(&Database, &dyn Program, ItemId) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    let path = root.join("Test.fa");
    std::fs::write(&path, source).unwrap();
    let database = Database::new(root);
    let unit = resolvent_sema::open(&database, &path);
    let checked = resolvent_sema::check(&database, &[unit], true);
    assert!(checked.is_well_formed(), "{source}\n{:?}", checked.diagnostics);
    let program = Semantics(&database);
    let main = program.unit(unit).items_of(ItemKind::Procedure).find(|item| &*item.name == "Main");
    work(&database, &program, main.expect("it is a program"))
}
