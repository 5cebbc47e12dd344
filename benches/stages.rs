//! Each stage of the pipeline alone, on the whole library and the README's example.

use std::path::{Path, PathBuf};

use divan::Bencher;
use resolvent_core::{ItemId, ItemKind, Member, UnitId};
use resolvent_sema::{Database, Semantics, Sources};
use resolvent_vcgen::{Conditions, Evidence};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn checked(root: &Path, files: &[PathBuf]) -> (Database, Vec<UnitId>) {
    let db = Database::new(root.to_owned());
    let units: Vec<_> = files.iter().map(|file| resolvent_sema::open(&db, file)).collect();
    assert!(resolvent_sema::check(&db, &units, true).is_well_formed());
    (db, units)
}

fn library() -> (Database, Vec<UnitId>) {
    checked(&folder("stdlib"), &Sources::list(&folder("stdlib"), usize::MAX))
}

/// The library's own claims are all established.
struct Library<'a>(&'a Database);

impl Evidence for Library<'_> {
    fn is_established(&self, _: ItemId) -> bool {
        true
    }

    fn theorems_in_force(&self, unit: UnitId) -> &[Member] {
        resolvent_sema::theorems_in_force(self.0, unit)
    }

    fn recursion_group(&self, procedure: ItemId) -> &[ItemId] {
        resolvent_sema::recursion_group(self.0, procedure)
    }
}

fn conditions(db: &Database, units: &[UnitId]) -> Vec<Conditions> {
    let semantics = Semantics(db);
    let program = semantics.program();
    let items = units
        .iter()
        .flat_map(|&unit| &program.unit(unit).items)
        .filter(|&&item| resolvent_vcgen::has_conditions(program, item));
    items
        .map(|&item| resolvent_vcgen::generate(program, &Library(db), item, Default::default()))
        .collect()
}

#[divan::bench]
fn parse(bencher: Bencher) {
    let files = Sources::list(&folder("stdlib"), usize::MAX);
    let texts: Vec<_> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    bencher.bench(|| texts.iter().map(|text| resolvent_syntax::parse(text)).collect::<Vec<_>>());
}

/// With finding, reading and parsing the files.
#[divan::bench]
fn check() -> Vec<UnitId> {
    library().1
}

#[divan::bench]
fn generate(bencher: Bencher) {
    let (db, units) = library();
    bencher.bench_local(|| conditions(&db, &units));
}

/// With the kernel's replay.
#[divan::bench]
fn prove(bencher: Bencher) {
    let (db, units) = library();
    let all = conditions(&db, &units);
    bencher.bench_local(|| {
        all.iter()
            .map(|item| resolvent_prover::prove(&item.problem, &Default::default(), &|| {}))
            .collect::<Vec<_>>()
    });
}

#[divan::bench]
fn compile(bencher: Bencher) {
    let (db, units) = checked(&folder("examples"), &[folder("examples/Sorting.fa")]);
    let semantics = Semantics(&db);
    let program = semantics.program();
    let main = program
        .unit(units[0])
        .items_of(ItemKind::Procedure)
        .find(|item| &*item.name == "Main")
        .unwrap();
    bencher.bench_local(|| {
        resolvent_codegen::compile(program, main, &resolvent_codegen::Options::default()).unwrap()
    });
}
