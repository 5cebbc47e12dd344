//! Turning the conditions that stay unknown into theorems and outlines of their proofs.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use resolvent_core::{ItemId, ItemKind, Program, UnitId};
use resolvent_logic::Notation;
use resolvent_sema::{Checked, Semantics, Sources};
use resolvent_syntax::Dialect;
use resolvent_vcgen::Lemma;

use crate::describe::Describer;
use crate::project::{Options, Project, displayed, for_each_checked};
use crate::proving::{self, Judgment, Outcome};
use crate::render;
use crate::report::{Message, Place, Report};

fn steps(dialect: Dialect) -> &'static str {
    dialect.pick(
        "-- Steps: Have, Chain, By, Suppose, Case, Otherwise, Choose, Witness.",
        "-- Steps: have, chain, by, suppose, case, otherwise, choose, witness.",
    )
}

/// That of the unit's proofs if it has some, and else its own.
fn dialect_for(project: &Project, unit: UnitId) -> Dialect {
    let path = resolvent_sema::proofs_path(&project.db, unit);
    match path.and_then(|path| Sources::read(&path).ok()) {
        Some(text) => Dialect::of(&text),
        None => resolvent_sema::dialect_of(&project.db, unit),
    }
}

/// Adds to the proofs of each unit at `paths`, and verifies the units as they then are.
pub fn outline(paths: &[PathBuf], options: &Options) -> Report {
    let mut has_written = false;
    let mut outlined = for_each_checked(paths, options, |project, checked, report| {
        has_written |= add_outlines(project, checked, report);
    });
    if outlined.has_errors() || !has_written {
        return outlined;
    }
    let mut report = crate::verify(paths, options);
    outlined.messages.retain(|message| message.code == "N0002");
    report.messages.splice(..0, outlined.messages);
    report
}

/// A declaration for a unit of proofs.
struct Outline {
    name: String,
    text: String,
}

/// Tells whether there were any.
fn add_outlines(project: &Project, checked: &Checked, report: &mut Report) -> bool {
    proving::prove_all(project, checked, report);
    let (semantics, mut describer) = (Semantics(&project.db), Describer::new(project));
    let mut outlines: IndexMap<UnitId, Vec<Outline>> = IndexMap::new();
    for item in proving::items_to_prove(project, &checked.units[..project.paths.len()]) {
        let judgments = (1..).zip(&proving::verdicts(project, item).obligations);
        for (number, judgment) in
            judgments.filter(|(_, judgment)| matches!(judgment.outcome, Outcome::Unknown { .. }))
        {
            let dialect = dialect_for(project, item.unit);
            let made = match item.kind {
                ItemKind::Theorem if semantics.proof_of(item).is_some() => continue,
                ItemKind::Theorem
                    if item.ordinal == 0 && semantics.unit(item.unit).subject.is_none() =>
                {
                    Outline {
                        name: item.name.to_string(),
                        text: format!(
                            "    {} of {name}{stop}\n        {}\n    end {name}{stop}\n",
                            dialect.pick("Proof", "proof"),
                            steps(dialect),
                            name = item.name,
                            stop = dialect.pick(";", ""),
                        ),
                    }
                }
                kind if kind.can_help_others() => {
                    let text = "what this declaration needs must be a theorem before it, so no lemma is made";
                    report.messages.push(Message::note("N0002", describer.site(judgment.at), text));
                    continue;
                }
                _ => lemma(project, item, number, judgment, dialect),
            };
            outlines.entry(item.unit).or_default().push(made);
        }
    }
    for (&unit, outlines) in &outlines {
        let Some(path) = resolvent_sema::proofs_path(&project.db, unit) else { continue };
        let (shown, dialect) = (displayed(&path), dialect_for(project, unit));
        report.messages.push(match extend(&path, &semantics.unit(unit).name, outlines, dialect) {
            Ok(text) => Message::note("N0002", Place::whole(&shown), text),
            Err(cause) => {
                Message::wrong_call(&shown, format!("this file cannot be added to: {cause}"))
            }
        });
    }
    !outlines.is_empty()
}

fn lemma(
    project: &Project,
    item: ItemId,
    number: usize,
    judgment: &Judgment,
    dialect: Dialect,
) -> Outline {
    let conditions = proving::conditions(project, item);
    let goal = conditions.obligations[number - 1].goal.expect("what is unknown is no assumption");
    let left = resolvent_prover::whole_residue(&conditions.problem, goal);
    let givens = render::without_word_bounds(&left.terms, left.goal, &left.givens);
    let mut terms = (*left.terms).clone();
    terms.notation = dialect.pick(Notation::Clemson, Notation::OhioState);
    let Lemma { variables, premises, conclusion, induction_candidates } =
        conditions.lemma(terms, left.goal, givens);

    let name = format!("{}_{number}", render::title(item).replace(['/', '\''], "_"));
    let [theorem, for_all, proof, induction, have, stop] = dialect.pick(
        ["Theorem", "For all", "Proof", "Induction", "Have", ";"],
        ["theorem", "for all", "proof", "induction", "have", ""],
    );
    let (claim, steps) = (dialect.reword(&judgment.reason.to_string()), steps(dialect));
    let mut text = format!("    -- In `{}`, {claim}.\n    {theorem} {name}:\n", item.name);
    for group in variables.chunk_by(|first, second| first.1 == second.1) {
        let names: Vec<_> = group.iter().map(|(name, _)| &**name).collect();
        _ = writeln!(text, "        {for_all} {}: {},", names.join(", "), group[0].1);
    }
    if !premises.is_empty() {
        _ = writeln!(text, "            {}\n        implies", premises.join(" and\n            "));
    }
    _ = writeln!(text, "            {conclusion}{stop}\n    {proof}");
    for variable in induction_candidates {
        _ = writeln!(text, "        -- {induction} on {variable}{stop}");
    }
    _ = writeln!(
        text,
        "        {steps}\n        -- {have} {conclusion}{stop}\n    end {name}{stop}"
    );
    Outline { name, text }
}

/// Adds the outlines that the file lacks before its last `end`, and says what it did.
fn extend(
    path: &Path,
    subject: &str,
    outlines: &[Outline],
    dialect: Dialect,
) -> std::io::Result<String> {
    use resolvent_syntax::ast::{Item, Unit, UnitKind};

    let mut text = match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            let (proofs, stop) = dialect.pick(("Proofs", ";"), ("proofs", ""));
            format!("{proofs} {subject}_Proofs for {subject}{stop}\nend {subject}_Proofs{stop}\n")
        }
        read => read?,
    };
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let tree = resolvent_syntax::parse(&text[start..]);
    let Some(Unit { kind: UnitKind::Proofs, items, end, .. }) =
        tree.unit.filter(|_| tree.errors.is_empty())
    else {
        return Err(std::io::Error::other("it does not hold a well-formed `Proofs` unit"));
    };
    let (old, new): (Vec<_>, Vec<_>) = outlines.iter().partition(|outline| {
        items.iter().any(
            |item| matches!(item, Item::Theorem(theorem) if *theorem.name.name == *outline.name),
        )
    });
    let names = |outlines: &[&Outline]| {
        Vec::from_iter(outlines.iter().map(|outline| format!("`{}`", outline.name))).join(", ")
    };
    let mut news = Vec::new();
    if !new.is_empty() {
        let added: String = new.iter().map(|outline| format!("\n{}", outline.text)).collect();
        let added = if text.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
        text.insert_str(start + end.start as usize, &added);
        crate::files::replace(path, text.as_bytes())?;
        news.push(format!("added {}", names(&new)));
    }
    if !old.is_empty() {
        news.push(format!("kept {}, which you can delete to have it stated anew", names(&old)));
    }
    Ok(news.join("; "))
}
