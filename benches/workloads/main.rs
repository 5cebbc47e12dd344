//! Times each RESOLVE program beside its twin in Rust, as whole processes taken in turn.
//!
//! `cargo bench --bench workloads -- Maze` times only those whose name has that in it. A twin runs
//! as this executable, called with `--twin` and its name.

mod twins;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RESOLVENT: &str = env!("CARGO_BIN_EXE_resolvent");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/workloads/programs");
const RUNS: usize = 5;

struct Workload {
    name: &'static str,
    twin: fn(),
    input: fn() -> String,
}

const WORKLOADS: [Workload; 10] = [
    Workload { name: "Diffusion", twin: twins::diffusion::main, input: || "4000 100000".into() },
    Workload {
        name: "Edit_Distance",
        twin: twins::edit_distance::main,
        input: || "2000 50".into(),
    },
    Workload { name: "Generic_Sort", twin: twins::generic_sort::main, input: || "300".into() },
    Workload {
        name: "Insertion_Sort",
        twin: twins::insertion_sort::main,
        input: || "10000 20".into(),
    },
    Workload { name: "Ledger", twin: twins::ledger::main, input: ledger },
    Workload { name: "Matrix_Power", twin: twins::matrix_power::main, input: || "200 50".into() },
    Workload { name: "Maze", twin: twins::maze::main, input: || "100".into() },
    Workload { name: "Merge_Sort", twin: twins::merge_sort::main, input: || "100000 25".into() },
    Workload { name: "Number_Walks", twin: twins::number_walks::main, input: || "1500000".into() },
    Workload { name: "Queens", twin: twins::queens::main, input: || "12".into() },
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let filter = arguments.iter().find(|word| !word.starts_with('-')).map_or("", String::as_str);
    let chosen = WORKLOADS.iter().filter(|workload| workload.name.contains(filter));
    match arguments.first().map(String::as_str) {
        Some("--twin") => chosen.for_each(|workload| (workload.twin)()),
        // `cargo test --all-targets` runs this too, unoptimized.
        _ if !arguments.iter().any(|word| word == "--bench") => {}
        _ => {
            println!("{:16}{:>10}{:>18}{:>18}", "", "Rust", "run", "built");
            chosen.for_each(compare);
        }
    }
}

/// Prints the median times, and ours as multiples of the twin's.
fn compare(&Workload { name, input, .. }: &Workload) {
    let scratch = tempfile::tempdir().unwrap();
    let [input_file, output_file, built] =
        ["in", "out", "built"].map(|name| scratch.path().join(name));
    fs::write(&input_file, input()).unwrap();
    let source = Path::new(PROGRAMS).join(name).with_extension("fa");
    let build =
        Command::new(RESOLVENT).arg("build").arg(&source).arg("-o").arg(&built).output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stdout));

    let mut commands =
        [std::env::current_exe().unwrap(), RESOLVENT.into(), built].map(Command::new);
    commands[0].args(["--twin", name]);
    commands[1].args(["run", "--no-cache"]).arg(&source);
    let (mut times, mut expected) = ([const { Vec::new() }; 3], None);
    for _ in 0..RUNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(milliseconds(command, &input_file, &output_file));
            let printed = fs::read(&output_file).unwrap();
            assert!(
                *expected.get_or_insert(printed.clone()) == printed,
                "{name} and its twin differ"
            );
        }
    }
    let [twin, ours @ ..] =
        times.map(|mut times| *times.select_nth_unstable_by(RUNS / 2, f64::total_cmp).1);
    let ours = ours.map(|time| format!("{time:9.0} ms {:5.2}", time / twin));
    println!("{name:16}{twin:7.0} ms{}", ours.concat());
}

fn milliseconds(command: &mut Command, input: &Path, output: &Path) -> f64 {
    command.stdin(File::open(input).unwrap()).stdout(File::create(output).unwrap());
    let start = Instant::now();
    assert!(command.stderr(Stdio::null()).status().unwrap().success(), "{command:?}");
    start.elapsed().as_secs_f64() * 1000.0
}

fn ledger() -> String {
    const LINES: usize = 3_000_000;
    let mut random = fastrand::Rng::with_seed(1);
    let names = ["audit", "rent", "wages for the week", "café", "interest"];
    let entry = |_| format!("{} {}\n", random.i32(..), random.choice(names).unwrap());
    format!("{LINES}\n{}", (0..LINES).map(entry).collect::<String>())
}
