//! What is said of each message and failed condition, and of the whole report.

use std::fmt::Write;

use indexmap::IndexMap;

use super::drawing::Drawing;
use crate::report::{Call, Condition, Message, Report, Severity, Trace, Verdict};
use crate::{Diagnosis, Prover};

/// More givens than this are a wall of text; `vcs` has them all.
const MAX_GIVENS: usize = 12;
const CLAUSE_LABEL: &str = "this is the clause";
const MAX_CALLS: usize = 12;

/// Every message of the report, and every condition that the embedded prover has not proved.
pub fn messages(report: &Report, color: bool) -> String {
    let messages = report.messages.iter().map(of_message);
    // The last line speaks for all that holds within a bound.
    let is_shown = |it: &&Condition| it.verdict != Verdict::Proved && it.within.is_none();
    let unproved = report.conditions.iter().filter(is_shown);
    let outside = report.conditions.iter().filter(|condition| condition.lacks_certificate());
    let outside = outside.map(|Condition { prover, item, claim, place, .. }| {
        format!("proved by {prover}: in `{item}` ({}), {claim}\n", place.file_and_line())
    });
    messages
        .chain(unproved.map(|condition| of_condition(condition, report.allows_assumptions)))
        .map(|drawing| drawing.draw(color))
        .chain(outside)
        .collect()
}

/// One line on how the proofs went.
pub fn summary(report: &Report) -> String {
    let summary = report.summary();
    let conditions = super::counted(summary.total as u64, "condition");
    let outside = match report.conditions.iter().filter(|it| it.lacks_certificate()).count() {
        0 => String::new(),
        count => format!(" ({count} by outside solvers, with no certificate)"),
    };
    if summary.proved == summary.total {
        return format!("verified: {conditions} proved{outside}\n");
    }
    let counts = [
        (summary.proved, &*format!("proved{outside}")),
        (summary.refuted, "refuted"),
        (summary.unknown, "unknown"),
        (summary.assumed, "assumed"),
    ];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .collect();
    let bounds = report.conditions.iter().filter_map(|condition| condition.within);
    let is_clean = summary.refuted == 0 && bounds.clone().count() == summary.unknown;
    let outcome = match bounds.min() {
        _ if report.status() == crate::Status::Success => "verified under assumptions".into(),
        Some(rounds) if is_clean => {
            format!("no failure within {}", super::counted(rounds.into(), "round"))
        }
        _ => "not verified".to_owned(),
    };
    format!("{outcome}: {conditions}, {}\n", counts.join(", "))
}

/// What is said of a condition that is not proved, without its source.
pub(crate) fn in_words(condition: &Condition, allows_assumptions: bool) -> (Severity, String) {
    let Drawing { severity, title, notes, hint, .. } = of_condition(condition, allows_assumptions);
    (severity, Vec::from_iter([title].into_iter().chain(notes).chain(hint)).join("\n"))
}

fn of_message(message: &Message) -> Drawing<'_> {
    let clause = message.trace.iter().filter_map(|trace| trace.clause.as_ref());
    let clause = clause.map(|clause| (clause, CLAUSE_LABEL));
    let labels = [(&message.place, "here")].into_iter().chain(clause).collect();
    Drawing {
        severity: message.severity,
        code: &message.code,
        title: message.message.clone(),
        labels,
        notes: message.trace.as_deref().map(of_trace).unwrap_or_default(),
        hint: message.hint.clone(),
    }
}

fn of_trace(Trace { values, calls, outer_calls, input, remarks, .. }: &Trace) -> Vec<String> {
    let (listed, left_out) = calls.split_at(calls.len().min(MAX_CALLS));
    let listed = listed.iter().map(|Call { place, item, times }| {
        let repeats = if *times > 1 { format!(", {times} times over") } else { String::new() };
        format!("called from `{item}` at {}{repeats}", place.file_and_line())
    });
    let more = outer_calls + left_out.iter().map(|call| call.times).sum::<usize>();
    let more = (more > 0).then(|| format!("and from {more} more calls"));
    let given = listing("given", input).into_iter().chain(remarks.iter().cloned());
    given.chain(failing_values(values)).chain(listed).chain(more).collect()
}

fn failing_values(values: &IndexMap<String, String>) -> Option<String> {
    listing("it fails with", values)
}

fn listing(heading: &str, values: &IndexMap<String, String>) -> Option<String> {
    let lines: String =
        values.iter().map(|(name, value)| format!("\n  {name} = {value}")).collect();
    (!lines.is_empty()).then(|| format!("{heading}{lines}"))
}

fn of_condition(condition: &Condition, allows_assumptions: bool) -> Drawing<'_> {
    let Condition { claim, item, .. } = condition;
    let labels = [(&condition.place, "must be shown here")]
        .into_iter()
        .chain(condition.clause.as_ref().map(|clause| (clause, CLAUSE_LABEL)));
    let mut drawing = Drawing {
        severity: Severity::Error,
        code: &condition.code,
        title: String::new(),
        labels: labels.collect(),
        notes: Vec::new(),
        hint: None,
    };
    match condition.verdict {
        Verdict::Proved | Verdict::Unknown => {
            drawing.title = format!("in `{item}`, cannot prove that {claim}");
            let mut note =
                format!("left to prove: {}", condition.goal.as_deref().unwrap_or_default());
            let left_out = condition.givens.len().saturating_sub(MAX_GIVENS);
            for (number, given) in (1..).zip(&condition.givens[left_out..]) {
                _ = write!(note, "\ngiven {number}: {given}");
            }
            if left_out > 0 {
                _ = write!(note, "\nand {left_out} earlier ones, which `resolvent vcs` lists");
            }
            drawing.notes.push(note);
            drawing.notes.extend(condition.attempts.iter().cloned());
            let searched = if condition.attempts.is_empty() {
                "no counterexample was found either; "
            } else {
                ""
            };
            drawing.hint =
                Some(format!("{searched}if it is true, `resolvent outline` starts a proof"));
        }
        Verdict::Refuted => {
            drawing.title = format!("in `{item}`, it is not always true that {claim}");
            drawing.notes.extend(condition.counterexample.as_ref().and_then(failing_values));
            drawing.notes.extend(
                (!condition.path.is_empty())
                    .then(|| format!("on the path\n  {}", condition.path.join("\n  "))),
            );
            if condition.prover != Prover::Builtin.name() {
                let finder = condition.prover;
                drawing
                    .notes
                    .push(format!("{finder} found the values, and evaluation confirms them"));
            }
            if let Some(Diagnosis { message, input, remarks, .. }) = condition.diagnosis.as_deref()
            {
                drawing.notes.push(listing(message, input).unwrap_or_else(|| message.clone()));
                drawing.notes.extend(remarks.iter().map(|remark| format!("  {remark}")));
                return drawing;
            }
            drawing.hint = condition.rests_on_invariant.then(|| {
                "the loop's invariant allows these values: either it is \
                too weak, or the code is wrong"
                    .into()
            });
        }
        Verdict::Assumed => {
            drawing.title = format!("`{item}` assumes that {claim}");
            drawing.labels[0].1 = "taken on trust";
            drawing.severity = if allows_assumptions { Severity::Warning } else { Severity::Error };
            drawing.hint = (!allows_assumptions).then(|| {
                "`--allow-assumptions` accepts it; a program that rests \
                on it keeps its run-time checks"
                    .into()
            });
        }
    }
    drawing
}
