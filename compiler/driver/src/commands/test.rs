//! Testing each procedure against its contract, on inputs that are made up.

use std::path::PathBuf;

use resolvent_core::{ItemId, Site};
use resolvent_finder::{self as finder, Shortfall, Tested};
use resolvent_monitor::Obstacle;
use resolvent_sema::Semantics;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::describe::Describer;
use crate::project::{Options, Project, Purpose};
use crate::proving::{shielded, with_source};
use crate::render::{counted, title};
use crate::report::{Message, Place, Report, Status, json};

/// Which tests to make.
#[derive(Clone, Debug)]
pub struct Trials {
    pub seed: u64,
    /// For each procedure.
    pub runs: u32,
    /// Only the procedures of this name.
    pub only: Option<String>,
}

impl Trials {
    pub const RUNS: u32 = 400;
}

pub struct Testing {
    /// Its stops are the failures.
    pub report: Report,
    seed: u64,
    procedures: Vec<Procedure>,
}

#[derive(Serialize)]
struct Procedure {
    #[serde(flatten)]
    place: Place,
    unit: String,
    item: String,
    outcome: Outcome,
    runs: u32,
    cut_short: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Passed,
    Failed,
    Unexercised,
}

pub fn test(paths: &[PathBuf], trials: &Trials, options: &Options) -> Testing {
    let mut testing =
        Testing { report: Report::new(options), seed: trials.seed, procedures: Vec::new() };
    for mut project in Project::open_all(paths, options, &mut testing.report) {
        project.needs_metrics = false;
        if project.check(Purpose::Running, &mut testing.report).is_some() {
            testing.add_project(&project, trials);
        }
        project.close();
    }
    if let (Some(name), [], false) =
        (&trials.only, &testing.procedures[..], testing.report.has_errors())
    {
        let fault = format!("there is no procedure called `{name}` here");
        testing.report.messages.push(Message::wrong_call(&paths[0], fault));
    }
    testing
}

impl Testing {
    fn add_project(&mut self, project: &Project, trials: &Trials) {
        let (semantics, strategy) = (Semantics(&project.db), project.strategy);
        let items =
            project.targets().into_iter().flat_map(|unit| finder::testable(&semantics, unit));
        let items =
            items.filter(|item| trials.only.as_ref().is_none_or(|name| *name == *item.name));
        let items: Vec<_> = items.collect();
        let results = project.map_each(&items, |db, &item| {
            shielded(|| {
                with_source(db, strategy, |it| finder::test(it, item, trials.seed, trials.runs))
            })
        });
        // A fault that several procedures run into is told once, by the one that it lies in if it can.
        let findings = items.iter().zip(&results).filter_map(|(&item, result)| {
            Some((item, result.as_ref().ok()?.finding.as_ref()?.fault.claim()))
        });
        let mut tellers = FxHashMap::default();
        for (item, claim @ (_, at, _)) in findings {
            let teller = tellers.entry(claim).or_insert(item);
            *teller = if item == at.item { item } else { *teller };
        }
        let mut noted = FxHashSet::default();
        let (mut describer, mut relations) = (Describer::new(project), FxHashSet::default());
        for (item, result) in items.into_iter().zip(results) {
            let mut tested = match result {
                Ok(tested) => tested,
                Err(cause) => {
                    self.report.messages.push(describer.internal_error("testing", item, &cause));
                    continue;
                }
            };
            // One correspondence may leave many clauses unchecked, of which the first stands for all.
            tested.gaps.retain(|gap| match &gap.obstacle {
                Obstacle::Relation(name) => relations.insert((item.unit, name.clone())),
                _ => true,
            });
            let head = semantics.program().procedure(item).head;
            let outcome = match (&tested.finding, tested.runs) {
                (Some(_), _) => Outcome::Failed,
                (None, 0) => Outcome::Unexercised,
                (None, _) => Outcome::Passed,
            };
            let (place, unit, runs) =
                (describer.site(head), describer.unit_name(item), tested.runs);
            let cut_short = tested.hindrances.iter().map(|(_, times)| times).sum();
            self.procedures.push(Procedure {
                place,
                unit,
                item: title(item),
                outcome,
                runs,
                cut_short,
            });
            match &tested.finding {
                Some(finding) if tellers[&finding.fault.claim()] != item => {}
                Some(finding) => {
                    self.report.messages.push(describer.failed_test(item, finding, trials))
                }
                // Several procedures may run into one clause that cannot be checked.
                None => {
                    let mut notes = describer.shortfalls(item, head, tested);
                    notes.retain(|note| noted.insert((note.code.clone(), note.place.in_full())));
                    self.report.messages.extend(notes);
                }
            }
        }
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.procedures.iter().filter(|procedure| procedure.outcome == outcome).count()
    }

    pub fn status(&self) -> Status {
        match () {
            _ if self.report.has_errors() => Status::IllFormed,
            _ if self.count(Outcome::Failed) > 0 => Status::NotProved,
            _ => Status::Success,
        }
    }

    /// One line on how the tests went.
    pub fn summary(&self) -> String {
        let (total, failed) = (self.procedures.len(), self.count(Outcome::Failed));
        let runs: u64 = self.procedures.iter().map(|procedure| u64::from(procedure.runs)).sum();
        let mut counts = vec![format!("{} passed", self.count(Outcome::Passed))];
        for (count, label) in
            [(failed, "failed"), (self.count(Outcome::Unexercised), "not exercised")]
        {
            counts.extend((count > 0).then(|| format!("{count} {label}")));
        }
        format!(
            "{}: {}, {}; {} with seed {}\n",
            if failed > 0 { "failures found" } else { "no failure found" },
            counted(total as u64, "procedure"),
            counts.join(", "),
            counted(runs, "run"),
            self.seed,
        )
    }

    pub fn to_json(&self) -> String {
        let summary = serde_json::json!({
            "total": self.procedures.len(),
            "passed": self.count(Outcome::Passed),
            "failed": self.count(Outcome::Failed),
            "unexercised": self.count(Outcome::Unexercised),
        });
        #[derive(Serialize)]
        struct Json<'a> {
            diagnostics: &'a [Message],
            procedures: &'a [Procedure],
            seed: u64,
            summary: serde_json::Value,
        }
        let (diagnostics, procedures, seed) = (&self.report.messages, &self.procedures, self.seed);
        json(&Json { diagnostics, procedures, seed, summary })
    }
}

impl Describer<'_> {
    fn failed_test(&mut self, item: ItemId, finding: &finder::Finding, trials: &Trials) -> Message {
        let mut message = self.finding(finding);
        if !finding.fault.is_real() {
            let remark = "no run has failed, so the clause may be what is wrong";
            message.trace.get_or_insert_default().remarks.push(remark.into());
        }
        let runs = if trials.runs == Trials::RUNS {
            String::new()
        } else {
            format!(" --runs {}", trials.runs)
        };
        message.hint(format!("`--only {} --seed {}{runs}` replays it", item.name, trials.seed))
    }

    /// What the tests of a procedure have left out.
    fn shortfalls(&mut self, item: ItemId, head: Site, tested: Tested) -> Vec<Message> {
        let Tested { runs, shortfall, gaps, unreached, .. } = tested;
        let mut notes = Vec::new();
        let text = match (runs, &shortfall) {
            (0, None) => Some(
                "was not exercised: no input was found that is known to meet what it requires"
                    .into(),
            ),
            (0, Some(Shortfall { hindrance, .. })) => {
                Some(format!("was not exercised: {}", self.hindrance(hindrance)))
            }
            (_, Some(Shortfall { hindrance, times, .. })) => Some(format!(
                "had {} cut short: {}",
                counted((*times).into(), "run"),
                self.hindrance(hindrance)
            )),
            _ => None,
        };
        let mut note = |code, text, site| Message::note(code, self.site(site), text);
        if let Some(text) = text {
            let mut message = note("N0103", format!("`{}` {text}", title(item)), head);
            if let Some(Shortfall { input, .. }) = shortfall.filter(|it| !it.input.is_empty()) {
                message.trace.get_or_insert_default().input = input.into_iter().collect();
            }
            notes.push(message);
        }
        for site in unreached.into_iter().filter(|_| runs > 0) {
            notes.push(note(
                "N0104",
                format!("no run of `{}` reached this code", title(item)),
                site,
            ));
        }
        notes.extend(gaps.into_iter().map(|gap| self.gap(gap)));
        notes
    }
}
