//! Every command that ends by itself, as a whole process, on a small project and on a large one.
//!
//! An argument picks the commands that contain it.

mod generated;
mod processes;

use std::path::Path;
use std::process::Command;

use processes::{measure, wanted};

/// `MAIN` is the program, and `PART` a unit that it uses.
const CALLS: [&str; 14] = [
    "check .",
    "verify .",
    "verify . --unroll 3",
    "run MAIN",
    "run MAIN --unverified",
    "build MAIN -o ../built",
    "test .",
    "equiv . . --affected PART",
    "audit .",
    "outline .",
    "vcs .",
    "table MAIN",
    "fmt --check .",
    "doc . -o ../pages",
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = ["small", "large"].map(|name| folder.path().join(name).join("project"));
    measure(resolvent(folder.path()).arg("new").arg(&small), 0);
    let lines = generated::write_project(&large, 100).lines;
    println!("{:28}{:>24}{:>24}", "", "`resolvent new`", format!("{lines} lines"));
    for call in CALLS.into_iter().filter(|call| call.contains(&wanted())) {
        let small =
            time(&small, &call.replace("MAIN", "Main.fa").replace("PART", "Counter_Realiz"), 15);
        let large = time(&large, &call.replace("MAIN", "Program.fa").replace("PART", "Work_5"), 3);
        println!("{call:28}{small:>24}{large:>24}");
    }
}

fn resolvent(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
    command.current_dir(folder).arg("--no-cache");
    command
}

/// The median time, and that run's memory. Status 1 is no fault: unrolling proves nothing for good.
fn time(project: &Path, call: &str, runs: usize) -> String {
    let run = |_| measure(resolvent(project).args(call.split(' ')), 1);
    let mut costs = Vec::from_iter((0..runs).map(run));
    costs.sort();
    let (time, megabytes) = costs[runs / 2];
    format!("{time:.1?} {megabytes:5} MB")
}
