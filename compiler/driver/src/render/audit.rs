//! An audit, as text or as JSON.

use std::fmt::Write;

use crate::Audit;

const WIDTH: usize = 100;

pub fn audit(audit: &Audit, as_json: bool) -> String {
    if as_json {
        return crate::report::json(audit) + "\n";
    }
    let mut text = String::new();
    for (title, list) in [
        ("Conditions not proved", &audit.unproved),
        ("Proofs by outside solvers", &audit.outside_proofs),
        ("Axioms", &audit.axioms),
        ("Presumptions", &audit.presumptions),
        ("External realizations", &audit.external_realizations),
    ] {
        _ = writeln!(text, "{title}:{}", if list.is_empty() { " none" } else { "" });
        for entry in list {
            _ = writeln!(
                text,
                "  {} ({}): {}",
                entry.name,
                entry.place.file_and_line(),
                entry.text
            );
        }
    }
    let primitives = Vec::from_iter(&audit.primitives);
    let concepts = primitives.chunk_by(|first, second| first.0 == second.0);
    let concepts = concepts.map(|group| {
        format!("{}: {}", group[0].0, list(group.iter().map(|primitive| &primitive.1)))
    });
    section(&mut text, "Primitives, which are taken to meet their contracts", concepts);
    section(
        &mut text,
        "Library units, which Resolvent's tests prove",
        [list(&audit.library_units)],
    );
    section(
        &mut text,
        "Axioms of the logic, in theories/Axioms.mt",
        [list(audit.library_axioms.iter().map(|axiom| &axiom.name))],
    );
    text
}

fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    Vec::from_iter(names.into_iter().map(String::as_str)).join(", ")
}

fn section(text: &mut String, title: &str, lines: impl IntoIterator<Item = String>) {
    let options = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("    ");
    let lines = lines.into_iter().filter(|line| !line.is_empty());
    let body: String = lines.map(|line| textwrap::fill(&line, &options) + "\n").collect();
    _ = write!(text, "{title}:{}\n{body}", if body.is_empty() { " none" } else { "" });
}
