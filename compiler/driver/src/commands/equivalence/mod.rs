//! Whether two versions of a program behave alike outside the part that a change is meant for.

mod results;
mod sameness;
mod versions;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use indexmap::IndexMap;
use resolvent_core::{ItemKind, UnitKind};
use resolvent_finder::equivalence::{self as finder, Boundary, Comparison, Input, Version};
use resolvent_sema::Semantics;

pub use results::Equivalence;

use crate::describe::Describer;
use crate::project::roots::root_of;
use crate::project::{Database, MANIFEST, Options, Project, STACK_BYTES};
use crate::proving::{self, Strategy, shielded, with_source};
use crate::report::{Message, Place, Report, Severity};
use crate::running::Runnable;
use versions::Tree;

/// How many batches of events a version may be ahead of the comparison.
const LEAD: usize = 4;

/// What to compare, and on what.
pub struct Change {
    /// The old one and the new: each a folder, a program's file or a git revision.
    pub versions: [PathBuf; 2],
    pub affected: Vec<String>,
    /// The one program to compare, if not all.
    pub program: Option<String>,
    /// Files that stand for the standard input.
    pub inputs: Vec<PathBuf>,
    pub arguments: Vec<String>,
    /// How many inputs to generate.
    pub runs: u32,
    pub seed: u64,
}

impl Change {
    pub const RUNS: u32 = 100;

    /// The given ones, and then generated ones that grow.
    fn inputs(&self, landmarks: &Arc<[i64]>) -> Vec<Input> {
        let mut files: Vec<_> = self.inputs.iter().cloned().map(Some).collect();
        files.extend((files.is_empty() && !self.arguments.is_empty()).then_some(None));
        let given = files.into_iter().map(|file| Input::Given(file, self.arguments.clone()));
        let seed = |run: u32| self.seed.rotate_left(32) ^ u64::from(run);
        let generated =
            |run| Input::Generated(seed(run), 2 + (run / 4 % 16) as u8, landmarks.clone());
        given.chain((0..self.runs).map(generated)).collect()
    }
}

pub fn equivalence(change: &Change, options: &Options) -> Equivalence {
    let mut result = Equivalence::new(options);
    compare_programs(change, options, &mut result);
    result
}

fn compare_programs(change: &Change, options: &Options, result: &mut Equivalence) -> Option<()> {
    let report = &mut result.report;
    for input in change.inputs.iter().filter(|it| !it.is_file() || std::fs::File::open(it).is_err())
    {
        report
            .messages
            .push(Message::wrong_call(input, "this input is not a file that can be read"));
    }
    let trees = change.versions.each_ref().map(|version| {
        Tree::open(version)
            .map_err(|fault| report.messages.push(Message::wrong_call(version, fault)))
            .ok()
    });
    let [Some(old), Some(new)] = trees else { return None };
    let trees = [old, new];
    let programs = trees.each_ref().map(|tree| programs_in(tree, change, options, report));
    (!report.has_errors()).then_some(())?;

    let (mut boundary, mut pairs) = (Boundary::new(&change.affected), Vec::new());
    // For each affected name that means something, the project's units in which it does.
    let mut homes = BTreeMap::<String, BTreeSet<String>>::new();
    for (name, old) in &programs[0] {
        let Some(new) = programs[1].get(name) else { continue };
        let pair = [(old, &trees[0]), (new, &trees[1])]
            .map(|(path, tree)| open(path, tree, options, report));
        let [Some(old), Some(new)] = pair else { return None };
        for Runnable { project, checked, .. } in [&old, &new] {
            let semantics = Semantics(&project.db);
            let items = resolvent_sema::reached_items(&project.db, checked);
            for (name, unit) in boundary.survey(&semantics, &items) {
                let unit = semantics.program().unit(unit);
                let own_units = homes.entry(name.to_string()).or_default();
                own_units.extend((!unit.is_library).then(|| format!("`{}`", unit.name)));
            }
        }
        pairs.push((name, [old, new]));
    }
    let mut refuse =
        |fault: String| report.messages.push(Message::wrong_call(&change.versions[1], fault));
    match &change.program {
        None if pairs.is_empty() => refuse("the two versions have no program in common: no facility of one name has `Main` in both".into()),
        Some(name) if pairs.is_empty() => refuse(format!("there is no program called `{name}` in both versions")),
        _ => change.affected.iter().filter(|&name| !homes.contains_key(name)).for_each(|name| {
            refuse(format!("neither version runs on a facility, unit or procedure called `{name}`"))
        }),
    }
    for (name, units) in homes.into_iter().filter(|(_, units)| units.len() > 1) {
        let units = Vec::from_iter(units).join(", ");
        let text = format!("each `{name}` is taken to be affected, in all of {units}");
        report.messages.push(Message::note("N0105", Place::whole(&change.versions[1]), text));
    }
    for (own, other) in [(0, 1), (1, 0)].into_iter().filter(|_| !pairs.is_empty()) {
        for name in programs[own].keys().filter(|&name| !programs[other].contains_key(name)) {
            let text = format!("only this version has the program `{name}`");
            report.messages.push(Message::note("N0105", Place::whole(&change.versions[own]), text));
        }
    }
    (!report.has_errors()).then_some(())?;
    for (name, pair) in &pairs {
        result.add(name, Pair { runnables: pair, boundary: &boundary }, change);
    }
    Some(())
}

/// The file of each facility that has a `Main`, by its name.
fn programs_in(
    tree: &Tree,
    change: &Change,
    options: &Options,
    report: &mut Report,
) -> IndexMap<String, PathBuf> {
    let mut found = IndexMap::new();
    for project in Project::open_all(std::slice::from_ref(&tree.path), options, report) {
        let semantics = Semantics(&project.db);
        for (unit, path) in project.targets().into_iter().zip(&project.paths) {
            let unit = semantics.program().unit(unit);
            if unit.kind == UnitKind::Facility
                && unit.items_of(ItemKind::Procedure).any(|item| &*item.name == "Main")
                && change.program.as_ref().is_none_or(|name| *name == *unit.name)
                && found.insert(unit.name.to_string(), path.clone()).is_some()
            {
                let fault = format!("this version has several programs called `{}`", unit.name);
                report.messages.push(
                    Message::wrong_call(&tree.path, fault)
                        .hint("name the folder or the file of one"),
                );
            }
        }
    }
    found
}

fn open<'p>(
    path: &'p Path,
    tree: &Tree,
    options: &Options,
    report: &mut Report,
) -> Option<Runnable<'p>> {
    // The folder that was named is the project, unless a manifest says otherwise.
    let named = tree.path.canonicalize().ok().filter(|_| !root_of(path).join(MANIFEST).is_file());
    let root = root_of(named.as_deref().unwrap_or(path));
    let mut own = Report::new(options);
    let runnable =
        Project::open(Database::new(root, options), &[path.to_owned()], options, &mut own)
            .and_then(|mut project| {
                project.alias = tree.alias.clone();
                Runnable::within(project, path, &mut own)
            });
    report.messages.extend(own.messages.into_iter().filter(|it| it.severity == Severity::Error));
    runnable
}

/// The old and the new version of one program.
#[derive(Clone, Copy)]
struct Pair<'p> {
    runnables: &'p [Runnable<'p>; 2],
    boundary: &'p Boundary,
}

const VERSIONS: [&str; 2] = ["old", "new"];

impl Pair<'_> {
    fn with_version<T>(self, which: usize, work: impl FnOnce(Version) -> T) -> T {
        let Runnable { project, main, .. } = &self.runnables[which];
        with_source(&project.db, project.strategy, |source| {
            work(Version { source, main: *main, boundary: self.boundary })
        })
    }

    /// Those of both versions, which must get the same inputs.
    fn landmarks(self) -> Arc<[i64]> {
        let each = [0, 1].map(|which| self.with_version(which, finder::landmarks));
        BTreeSet::from_iter(each.concat()).into_iter().collect()
    }

    /// The error is why the contracts do not settle it.
    fn prove(self) -> Result<(), String> {
        let [old, new]: [Strategy; 2] = self.runnables.each_ref().map(|it| it.project.strategy);
        if old != new {
            return Err("`Integer` does not mean the same in both versions".into());
        }
        let [old, new] = [0, 1].map(|which| {
            let outside = self.with_version(which, finder::outside_units);
            sameness::fingerprints(&self.runnables[which], self.boundary, &outside).map_err(
                |name| format!("the {} version has two units called `{name}`", VERSIONS[which]),
            )
        });
        if let Some(item) = sameness::first_change(&old?, &new?) {
            return Err(format!("{item} has changed, and the code outside rests on it"));
        }
        for (which, Runnable { project, checked, .. }) in self.runnables.iter().enumerate() {
            let doubt = self.with_version(which, finder::prove_determined);
            doubt.map_err(|doubt| Describer::new(project).doubt(doubt))?;
            let mut report = Report::new(&Options::default());
            proving::prove_all(project, checked, &mut report);
            if report.status() != crate::Status::Success {
                return Err(format!(
                    "the {} version is not verified with no assumption",
                    VERSIONS[which]
                ));
            }
        }
        Ok(())
    }

    /// The error is the cause of a panic.
    fn run(self, inputs: &[Input]) -> Result<Comparison, String> {
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            let receivers = self.runnables.each_ref().map(|Runnable { project, main, .. }| {
                let ((sender, receiver), boundary) = (sync_channel(LEAD), self.boundary);
                let (db, strategy, main) = (project.db.clone(), project.strategy, *main);
                let trace = move || {
                    shielded(|| {
                        with_source(&db, strategy, |source| {
                            Version { source, main, boundary }.trace(inputs, sender)
                        })
                    })
                };
                threads.push(
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, trace),
                );
                receiver
            });
            let comparison = finder::compare(inputs, receivers);
            for thread in threads {
                thread.map_err(|error| error.to_string())?.join().unwrap_or(Ok(()))?;
            }
            comparison.ok_or_else(|| "a version has ended early".into())
        })
    }
}
