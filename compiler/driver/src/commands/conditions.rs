//! The conditions themselves, for people and for other provers.

use std::path::PathBuf;

use resolvent_export::{Document, Language};

use crate::describe::Describer;
use crate::project::{Options, for_each_checked};
use crate::proving::Style;
use crate::report::Report;
use crate::{proving, render};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Text,
    Json,
    SmtLib,
    Isabelle,
}

/// Checks, and then writes every condition.
pub fn conditions(paths: &[PathBuf], options: &Options, notation: Notation) -> (Report, String) {
    let mut document = match notation {
        Notation::Text | Notation::Json => None,
        Notation::SmtLib => Some(Document::new(Language::SmtLib)),
        Notation::Isabelle => Some(Document::new(Language::Isabelle)),
    };
    let mut statements = Vec::new();
    let report = for_each_checked(paths, options, |project, checked, _| {
        let mut describer = Describer::new(project);
        for item in proving::items_to_prove(project, &checked.units) {
            let conditions = proving::conditions(project, item);
            let problem = &conditions.problem;
            for (number, obligation) in (1..).zip(&conditions.obligations) {
                let label = render::Label::new(&mut describer, item, number, obligation);
                let goal = obligation.goal.map(|goal| &problem.goals[goal]);
                let Some(document) = &mut document else {
                    statements.push(render::Statement::new(label, problem, goal, options.style));
                    continue;
                };
                let comment = format!("{label}{}", if goal.is_none() { " (assumed)" } else { "" });
                document.add(&format!("{}.{}", label.unit, label.name), &comment, problem, goal);
            }
        }
    });
    let text = match (document, notation, options.style) {
        (Some(document), ..) => document.finish(),
        (_, Notation::Json, _) => render::statements_as_json(&statements) + "\n",
        (.., Style::Tabular) => statements.iter().map(|it| it.numbered().to_string()).collect(),
        (.., Style::Goal) => statements.iter().map(|it| it.implication().to_string()).collect(),
    };
    (report, text)
}
