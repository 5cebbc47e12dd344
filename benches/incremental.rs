//! What a large project costs, whole process: cold, unchanged, after an edit, and under `watch`.
//!
//! An argument picks the parts whose names contain it.

mod generated;
mod processes;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use generated::{Generated, write_project};
use processes::{measure, wanted};
use tempfile::TempDir;

fn main() {
    let parts: [(&str, fn()); 3] =
        [("verify", || verify(1_000)), ("watch", watch), ("tenfold", || verify(10_000))];
    parts.iter().filter(|part| part.0.contains(&wanted())).for_each(|part| part.1());
}

struct Bench {
    folder: TempDir,
    project: Generated,
    edits: usize,
}

impl Bench {
    fn new(units: usize) -> Bench {
        let folder = TempDir::new().unwrap();
        let project = write_project(&folder.path().join("project"), units);
        println!("{units} units, {} lines", project.lines);
        Bench { folder, project, edits: 0 }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_resolvent"));
        command.current_dir(self.folder.path().join("project")).args(arguments);
        command.env("XDG_CACHE_HOME", self.cache());
        command
    }

    fn cache(&self) -> PathBuf {
        self.folder.path().join("cache")
    }

    /// Changes one procedure of one of `files` to a text that it has never had.
    fn edit(&mut self, files: fn(&Generated) -> &[PathBuf]) {
        self.edits += 1;
        let files = files(&self.project);
        let path: &Path = &files[self.edits * 37 % files.len()];
        let text = std::fs::read_to_string(path).unwrap();
        let last = text.rfind("Spare := ").unwrap();
        let (before, after) = text.split_at(last + text[last..].find('\n').unwrap());
        std::fs::write(path, format!("{before}\n        Spare := {};{after}", self.edits)).unwrap();
    }

    fn time(&mut self, name: &str, runs: usize, option: &[&str], prepare: impl Fn(&mut Bench)) {
        let run = |_| {
            prepare(self);
            measure(self.command(&["verify", "."]).args(option), 0)
        };
        let (times, megabytes): (Vec<_>, Vec<_>) = (0..runs).map(run).unzip();
        println!("  {name:<34}{}  {} MB", spread(times), megabytes.iter().max().unwrap());
    }
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    format!("median {median:>7.1?}, worst of {:>2} {worst:>7.1?}", times.len())
}

fn verify(units: usize) {
    let (mut bench, few) = (Bench::new(units), if units > 1_000 { 1 } else { 3 });
    bench.time("no cache", few, &["--no-cache"], |_| {});
    bench.time("empty cache", few, &[], |bench| _ = std::fs::remove_dir_all(bench.cache()));
    bench.time("nothing changed", 7 * few, &[], |_| {});
    bench.time("a facility's procedure edited", 7 * few, &[], |bench| {
        bench.edit(|project| &project.facilities)
    });
    bench.time("a realization's procedure edited", 7 * few, &[], |bench| {
        bench.edit(|project| &project.realizations)
    });
    bench.time("the program that uses all, edited", few, &[], |bench| {
        bench.edit(|project| std::slice::from_ref(&project.program))
    });
}

/// From the save to the first output of the new program.
fn watch() {
    let mut bench = Bench::new(100);
    let mut command = bench.command(&["watch", "--run"]);
    command.arg(&bench.project.program).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut restart = |name: &str, runs: usize, edit: &mut dyn FnMut()| {
        let time = |_| {
            let start = Instant::now();
            edit();
            assert!(lines.next().unwrap().unwrap().ends_with("done"));
            let time = start.elapsed();
            std::thread::sleep(Duration::from_millis(30));
            time
        };
        println!("  {name:<34}{}", spread((0..runs).map(time).collect()));
    };
    restart("first start", 1, &mut || {});
    restart("restart, a facility edited", 51, &mut || bench.edit(|it| &it.facilities));
    restart("restart, a realization edited", 51, &mut || bench.edit(|it| &it.realizations));
    child.kill().unwrap();
    child.wait().unwrap();
}
