//! Verifying a project in a new process, with no more work than its changes call for.

use std::path::PathBuf;

use indexmap::IndexMap;
use resolvent_core::UnitId;
use resolvent_sema::{self as sema, Depth, unit_source};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::cache::{Records, Verified};
use crate::describe::Describer;
use crate::project::{Project, Purpose};
use crate::proving;
use crate::report::{Report, Verdict};

/// One unit's share of the report.
struct Part {
    path: PathBuf,
    depth: Depth,
    /// `None` if its record holds.
    unit: Option<UnitId>,
}

/// Gives the report that checking and proving every unit would.
pub(crate) fn verify(project: &Project, report: &mut Report) {
    let db = &project.db;
    let mut records = Records::open(project);
    let mut depths = depths_on_record(project, &mut records);
    let stale: Vec<_> =
        depths.iter().filter(|&(path, &depth)| !records.holds(path, depth)).collect();
    let roots = project.map_briefly(&stale, |db, &(path, &depth)| (sema::open(db, path), depth));
    let first_message = report.messages.len();
    let Some(checked) = project.check_units(&roots, Purpose::Proving, report) else {
        return records.keep(&[]);
    };

    // Only the targets may be copies of the library's files, and so have a path besides their own.
    let mut units: FxHashMap<_, _> =
        stale.iter().zip(&roots).map(|(&(path, _), root)| (path.clone(), root.0)).collect();
    // A unit of the library for a concept of the project has no path of its own, and so no record.
    let is_borrowed = |unit| {
        unit_source(db, unit).file(db).is_library(db)
            && !sema::Semantics(db).program().unit(unit).is_library
    };
    let mut borrowed = Vec::new();
    for &(unit, depth) in &checked.units {
        let file = unit_source(db, unit).file(db);
        let path = file.path(db).clone();
        if !file.is_library(db) {
            depths
                .entry(path.clone())
                .and_modify(|known| *known = depth.max(*known))
                .or_insert(depth);
            units.insert(path, unit);
        } else if is_borrowed(unit) && !roots.contains(&(unit, depth)) {
            borrowed.push(Part { path, depth, unit: Some(unit) });
        }
    }
    let part = |(path, depth): (PathBuf, Depth)| {
        let unit = units.get(&path).copied().filter(|_| !records.holds(&path, depth));
        Part { path, depth, unit }
    };
    let mut parts: Vec<_> = depths.into_iter().map(part).collect();
    parts.extend(borrowed);
    parts[project.paths.len()..].sort_by(|first, second| first.path.cmp(&second.path));

    let items_of = |part: &Part| {
        part.unit
            .map_or_else(Vec::new, |unit| proving::items_to_prove(project, &[(unit, part.depth)]))
    };
    let items: Vec<_> = parts.iter().map(items_of).collect();
    proving::prove(project, &items.concat());

    let remarked = report.messages[first_message..].iter();
    let remarked: FxHashSet<_> =
        remarked.filter_map(|message| message.place.path.clone()).collect();
    // Growing by steps would touch twice the memory, which is much of a warm run's time.
    report.conditions.reserve(records.size() * 5 / 4);
    let (mut describer, mut clean) = (Describer::new(project), Vec::new());
    for (part, items) in parts.iter().zip(items) {
        let Some(unit) = part.unit else {
            records.recall(&part.path, part.depth, report);
            continue;
        };
        let (messages, first) = (report.messages.len(), report.conditions.len());
        for item in items {
            describer.add_verdicts(item, proving::verdicts(project, item), report);
        }
        let is_clean = !is_borrowed(unit)
            && !remarked.contains(&*part.path)
            && report.conditions[first..].iter().all(|found| found.verdict == Verdict::Proved);
        if is_clean {
            let ranges = (first..report.conditions.len(), messages..report.messages.len());
            clean.push((part, unit, ranges));
        }
    }
    let verified =
        clean.into_iter().map(|(Part { path, depth, .. }, unit, (conditions, warnings))| {
            let (conditions, warnings) =
                (&report.conditions[conditions], &report.messages[warnings]);
            Verified { path, unit, depth: *depth, conditions, warnings }
        });
    records.keep(&Vec::from_iter(verified));
}

/// The targets, and all that the records say they need.
fn depths_on_record(
    project: &Project,
    records: &mut Records,
) -> IndexMap<PathBuf, Depth, FxBuildHasher> {
    let mut pending: Vec<_> =
        project.paths.iter().map(|path| (path.clone(), Depth::Whole)).collect();
    let mut depths: IndexMap<_, _, _> = pending.iter().cloned().collect();
    while let Some((path, depth)) = pending.pop() {
        for (needed, depth) in records.needs(&path, depth).unwrap_or_default() {
            if depths.get(&needed).is_none_or(|&known| known < depth) {
                depths.insert(needed.clone(), depth);
                pending.push((needed, depth));
            }
        }
    }
    depths
}
