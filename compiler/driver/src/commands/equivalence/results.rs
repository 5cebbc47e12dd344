//! What came of comparing each program, as data and in words.

use resolvent_core::Site;
use resolvent_finder::equivalence::{Comparison, Difference, Doubt, Input, Shortfall};
use resolvent_sema::Semantics;
use serde::Serialize;

use super::{Change, Pair, VERSIONS};
use crate::describe::Describer;
use crate::project::Options;
use crate::render::counted;
use crate::report::{Message, Place, Report, Severity, Status, Trace, json};

/// Of a deeper chain of calls, only the innermost are told.
const MOST_CALLS: usize = 256;

pub struct Equivalence {
    /// Each difference is two stops, the old version's and the new one's.
    pub report: Report,
    programs: Vec<Program>,
}

#[derive(Serialize)]
struct Program {
    name: String,
    verdict: Verdict,
    /// On how many inputs both versions ran to their ends.
    runs: usize,
    /// How many calls were compared.
    calls: u64,
    message: String,
    /// Why it is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Proved,
    Tested,
    Different,
    Unknown,
}

impl Equivalence {
    pub(super) fn new(options: &Options) -> Equivalence {
        Equivalence { report: Report::new(options), programs: Vec::new() }
    }

    pub(super) fn add(&mut self, name: &str, pair: Pair, change: &Change) {
        let message = format!("`{name}` does the same outside the affected part, on every input");
        let mut program = Program {
            name: name.into(),
            verdict: Verdict::Proved,
            runs: 0,
            calls: 0,
            message,
            doubt: None,
        };
        let Err(doubt) = pair.prove() else { return self.programs.push(program) };
        let (inputs, newest) = (change.inputs(&pair.landmarks()), &pair.runnables[1]);
        let comparison = match pair.run(&inputs) {
            Ok(comparison) => comparison,
            Err(cause) => {
                let error = Describer::new(&newest.project).internal_error(
                    "comparing",
                    newest.main,
                    &cause,
                );
                return self.report.messages.push(error);
            }
        };
        (program.runs, program.calls) = (comparison.finished, comparison.calls);
        (program.verdict, program.message) = match comparison.difference {
            Some(difference) => {
                self.add_difference(pair, &inputs[difference.input], difference);
                (
                    Verdict::Different,
                    format!("`{name}` does something else outside the affected part"),
                )
            }
            None => {
                program.doubt = Some(doubt);
                self.add_notes(pair, &comparison, &inputs);
                match inconclusive(name, &comparison) {
                    Some(message) => (Verdict::Unknown, message),
                    None => (Verdict::Tested, coverage(name, &comparison, change.seed)),
                }
            }
        };
        self.programs.push(program);
    }

    fn add_difference(&mut self, pair: Pair, input: &Input, difference: Difference) {
        for (which, runnable) in pair.runnables.iter().enumerate() {
            let sighting = pair.with_version(which, |version| version.sight(input, difference));
            let mut describer = Describer::new(&runnable.project);
            let (at, calls) = sighting.calls.split_first().unzip();
            let (calls, outer) =
                calls.map_or((&[][..], &[][..]), |it| it.split_at(it.len().min(MOST_CALLS)));
            let mut trace = Trace {
                calls: describer.calls(calls),
                outer_calls: outer.len(),
                ..Trace::default()
            };
            trace.input = shown_input(input, &sighting.input).into_iter().collect();
            trace.remarks = sighting
                .values
                .iter()
                .map(|(name, value)| format!("with {name} = {value}"))
                .collect();
            let caller = at.map(|it| format!("in `{}`, ", it.item.name)).unwrap_or_default();
            let text = format!(
                "the {} version differs first here: {caller}{}",
                VERSIONS[which], sighting.text
            );
            let at = at.copied().or_else(|| {
                Some(Semantics(&runnable.project.db).program().procedure(runnable.main).end)
            });
            let message =
                Message::new(Severity::Stop, "R0002", describer.site_or(at, runnable.path), text);
            self.report.messages.push(Message { trace: Some(trace.into()), ..message });
        }
    }

    fn add_notes(&mut self, pair: Pair, comparison: &Comparison, inputs: &[Input]) {
        let mut notes = Vec::new();
        if let Some(Shortfall { version, hindrance, input, generated, .. }) = &comparison.shortfall
        {
            let cause = Describer::new(&pair.runnables[*version].project).hindrance(hindrance);
            let runs = counted((comparison.begun - comparison.finished) as u64, "run");
            let input = shown_input(&inputs[*input], generated).into_iter();
            let input: String = input.map(|(name, value)| format!("; {name} = {value}")).collect();
            notes.push(format!(
                "{runs} could be compared only in part: in the {} version, {cause}{input}",
                VERSIONS[*version]
            ));
        }
        notes.extend(comparison.blind_spots.iter().map(|name| {
            format!("a value that `{name}` takes or gives was not compared, since its abstract value cannot be worked out")
        }));
        notes.extend(
            comparison
                .inner_output_differs
                .then(|| "the affected code itself writes other output".into()),
        );
        let is_idle = comparison.begun > 0 && comparison.calls == 0;
        notes.extend(is_idle.then(|| "no call crossed the boundary".into()));
        let newest = &pair.runnables[1];
        let note =
            |text| Message::note("N0105", Place::whole(&newest.project.shown(newest.path)), text);
        self.report.messages.extend(notes.into_iter().map(note));
    }

    pub fn status(&self) -> Status {
        match self.programs.iter().all(|it| matches!(it.verdict, Verdict::Proved | Verdict::Tested))
        {
            _ if self.report.has_errors() => Status::IllFormed,
            true => Status::Success,
            false => Status::NotProved,
        }
    }

    /// A line or two for each program.
    pub fn summary(&self) -> String {
        let each = self.programs.iter().map(|Program { verdict, message, doubt, .. }| {
            let verdict = match verdict {
                Verdict::Proved => "proved",
                Verdict::Tested => "tested",
                Verdict::Different => "different",
                Verdict::Unknown => "unknown",
            };
            let doubt = doubt.as_ref().map(|it| format!("  there is no proof, because {it}\n"));
            format!("{verdict}: {message}\n{}", doubt.unwrap_or_default())
        });
        each.collect()
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            diagnostics: &'a [Message],
            programs: &'a [Program],
        }
        json(&Json { diagnostics: &self.report.messages, programs: &self.programs })
    }
}

fn shown_input(input: &Input, generated: &[(String, String)]) -> Vec<(String, String)> {
    match input {
        Input::Given(Some(path), _) => {
            vec![("the standard input".into(), path.display().to_string())]
        }
        _ => generated.to_vec(),
    }
}

/// Why runs that showed no difference still do not count as a test.
fn inconclusive(name: &str, comparison: &Comparison) -> Option<String> {
    if comparison.begun == 0 {
        Some(format!("`{name}` was not run, since there is no `--input` and `--runs` is 0"))
    } else if comparison.shortfall.as_ref().is_some_and(|it| it.is_regression) {
        Some(format!(
            "`{name}` may no longer end: the new version was cut short where the old one ends"
        ))
    } else {
        (comparison.finished == 0)
            .then(|| format!("no run of `{name}` came to its end in both versions"))
    }
}

/// What both versions were run on to their ends.
fn coverage(name: &str, comparison: &Comparison, seed: u64) -> String {
    let given = comparison.finished_given;
    let mut parts = Vec::from_iter((given > 0).then(|| counted(given as u64, "given input")));
    match comparison.finished - given {
        0 => {}
        _ if comparison.is_exhaustive => {
            parts = vec!["its only run, since it reads nothing".into()]
        }
        count => {
            parts.push(format!("{} from seed {seed}", counted(count as u64, "generated input")))
        }
    }
    format!(
        "`{name}` showed no difference in {}, on {}",
        counted(comparison.calls, "call"),
        parts.join(" and ")
    )
}

impl Describer<'_> {
    pub(super) fn doubt(&mut self, doubt: Doubt) -> String {
        let mut at = |site: Site| self.site(site).file_and_line();
        match doubt {
            Doubt::MainIsInside => "`Main` is itself affected".into(),
            Doubt::Choice(name) => {
                format!("the contract of `{name}` may allow more than one outcome")
            }
            Doubt::State(name) => format!("the contract of `{name}` speaks of shared state"),
            Doubt::Exposure(name) => {
                format!("`{name}` takes or gives a value that is more than its model")
            }
            Doubt::Leftover(site) => {
                format!("{} may use what a call has left in an `alters` parameter", at(site))
            }
            Doubt::Effect(site) => {
                format!("the affected code reaches input, output or outside code at {}", at(site))
            }
        }
    }
}
