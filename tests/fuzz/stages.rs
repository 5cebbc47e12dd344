//! Takes a file as far through the compiler as it goes. No mutant is run.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use resolvent_codegen::{self as codegen, Contracts, Monitored};
use resolvent_core::{ItemKind, ProcedureRole, UnitKind};
use resolvent_driver::{
    self as driver, Integers, Notation, Options, Report, Severity, Snapshot, Status, Style,
    Workspace, render,
};
use resolvent_format::{Refusal, format};
use resolvent_sema::{self as sema, Depth, Semantics};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Reach {
    Parser,
    Checker,
    Prover,
    Code,
}

pub struct Bench {
    workspace: Workspace,
    file: [PathBuf; 1],
    options: Options,
}

/// The prover has tests of its own, so it gets little time here. Panics are noted for one thread.
pub fn thrifty_options() -> Options {
    Options { budget: Some(2000), jobs: Some(NonZeroUsize::MIN), ..Options::default() }
}

impl Bench {
    pub fn new(root: &Path, file: PathBuf, random: &mut Rng) -> Bench {
        let options = Options {
            integers: (random.u8(..4) == 0).then_some(Integers::Unbounded),
            style: if random.u8(..4) == 0 { Style::Goal } else { Style::Tabular },
            ..thrifty_options()
        };
        Bench { workspace: Workspace::open(root, &options), file: [file], options }
    }

    /// It goes to the disk, so that it outlasts even an abort.
    pub fn write(&mut self, text: &str) {
        std::fs::write(&self.file[0], text).unwrap();
        self.workspace.refresh(&self.file);
    }

    pub fn errors(&self) -> usize {
        let report = self.workspace.snapshot().check(&self.file);
        report.messages.iter().filter(|message| message.severity == Severity::Error).count()
    }

    pub fn try_each_stage(&self, text: &str, random: &mut Rng) -> Reach {
        let reach = match format(text) {
            Ok(formatted) => {
                assert!(format(&formatted) == Ok(formatted), "formatting it again changes it");
                Reach::Checker
            }
            Err(Refusal::Syntax(_)) => Reach::Parser,
            Err(refusal) => panic!("the formatter says {refusal:?}"),
        };
        let snapshot = self.workspace.snapshot();
        let report = snapshot.verify(&self.file);
        show(&report);
        if report.status() == Status::IllFormed {
            self.prove_what_is_intact(&snapshot);
            return reach;
        }
        self.list_conditions(random);
        self.compile(&snapshot, random).map_or(Reach::Prover, |()| Reach::Code)
    }

    /// Each of these reads the project anew, so few mutants go through one.
    fn list_conditions(&self, random: &mut Rng) {
        let Bench { file, options, .. } = self;
        let export = |notation| {
            let (report, conditions) = driver::conditions(file, options);
            conditions.write(notation, &mut std::io::sink()).unwrap();
            report
        };
        show(&match random.u8(..16) {
            0 => export(Notation::SmtLib),
            1 => export(Notation::Isabelle),
            2 => driver::tables(&file[0], options, 80).0,
            3 => driver::verify(file, &Options { unroll: NonZeroU32::new(2), ..options.clone() }),
            _ => return,
        });
    }

    /// As an editor does.
    fn prove_what_is_intact(&self, snapshot: &Snapshot) {
        let verifier = snapshot.verifier().unwrap();
        let intact = verifier.check(sema::open(verifier.db(), &self.file[0])).intact;
        for item in intact.into_iter().flat_map(|item| verifier.claimants(item)) {
            assert!(!verifier.report(item).has_failed, "an internal error in `{}`", item.name);
        }
    }

    /// Compiles a program of the project, proved or not, if there is one.
    fn compile(&self, snapshot: &Snapshot, random: &mut Rng) -> Option<()> {
        let (db, semantics) = (snapshot.db(), Semantics(snapshot.db()));
        let program = semantics.program();
        let units = self.file.iter().chain(db.sources().paths(db)).map(|path| sema::open(db, path));
        let facilities =
            units.map(|unit| program.unit(unit)).filter(|unit| unit.kind == UnitKind::Facility);
        let mut procedures = facilities.flat_map(|unit| unit.items_of(ItemKind::Procedure));
        let main = procedures.find(|&item| {
            &*item.name == "Main"
                && sema::check_from(db, &[(item.unit, Depth::Whole)], true).is_well_formed()
                && matches!(program.procedure(item).role, ProcedureRole::Operation(_))
        })?;
        let unbounded_integers = self.options.integers == Some(Integers::Unbounded);
        let checked = sema::check_from(db, &[(main.unit, Depth::Whole)], true);
        (unbounded_integers || checked.large_literals.is_empty()).then_some(())?;
        let options = codegen::Options {
            unbounded_integers,
            safety_checks: random.bool(),
            ..codegen::Options::default()
        };
        let recursion_group = &|item| sema::recursion_group(db, item).to_vec();
        let contracts = Contracts { is_thorough: false, recursion_group };
        // Cranelift is slow in a debug build.
        let refusal = match random.u8(..8) {
            0 => Monitored::compile(program, main, &options, contracts).err(),
            1 => codegen::object(program, main, &options, |_| String::new()).err(),
            _ => codegen::listing(program, main, &options, codegen::Form::Optimized).err(),
        };
        let message = refusal.map(|refusal| refusal.message).unwrap_or_default();
        assert!(!message.contains("machine code could not be made"), "{message}");
        Some(())
    }
}

/// Draws it in each form, and fails on an internal error.
pub fn show(report: &Report) {
    let text = render::messages(report, false) + &render::summary(report) + &report.to_json();
    assert!(report.messages.iter().all(|message| message.code != "E0999"), "{text}");
}
