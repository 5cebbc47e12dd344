//! The conditions themselves, for people and for other provers.

use std::io::{self, Write};
use std::path::PathBuf;

use resolvent_core::ItemId;
use resolvent_export::{Document, Language};
use resolvent_logic::{Goal, Problem};

use crate::describe::Describer;
use crate::project::{Options, Project, for_each_checked};
use crate::proving::{self, Style};
use crate::render::{Label, Statement};
use crate::report::{Report, json};

/// Rises when a key of the JSON listing is removed or changes its meaning.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Text,
    Json,
    SmtLib,
    Isabelle,
}

/// Each condition repeats all its givens, so those of a long procedure are too many to hold at once.
pub struct Conditions(Vec<(Project, Vec<ItemId>)>);

/// Checks, and gives the conditions of what is well formed.
pub fn conditions(paths: &[PathBuf], options: &Options) -> (Report, Conditions) {
    let mut projects = Vec::new();
    let report = for_each_checked(paths, options, |project, checked, _| {
        projects.push((project.clone(), proving::items_to_prove(project, &checked.units)));
    });
    (report, Conditions(projects))
}

impl Conditions {
    pub fn write(&self, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
        match notation {
            Notation::Text => self.each(|label, problem, goal, style| {
                let statement = Statement::new(label, problem, goal, style);
                match style {
                    Style::Tabular => write!(out, "{}", statement.numbered()),
                    Style::Goal => write!(out, "{}", statement.implication()),
                }
            }),
            Notation::Json => {
                write!(out, r#"{{"version":{JSON_VERSION},"vcs":["#)?;
                let mut separator = "";
                self.each(|label, problem, goal, style| {
                    let statement = json(&Statement::new(label, problem, goal, style));
                    write!(out, "{}{statement}", std::mem::replace(&mut separator, ","))
                })?;
                writeln!(out, "]}}")
            }
            Notation::SmtLib => self.export(Language::SmtLib, out),
            Notation::Isabelle => self.export(Language::Isabelle, out),
        }
    }

    fn export(&self, language: Language, out: &mut dyn Write) -> io::Result<()> {
        let mut document = Document::new(language);
        self.each(|label, problem, goal, _| {
            let comment = format!("{label}{}", if goal.is_none() { " (assumed)" } else { "" });
            document.add(&format!("{}.{}", label.unit, label.name), &comment, problem, goal);
            out.write_all(document.take_finished().as_bytes())
        })?;
        out.write_all(document.finish().as_bytes())
    }

    fn each(
        &self,
        mut visit: impl FnMut(Label, &Problem, Option<&Goal>, Style) -> io::Result<()>,
    ) -> io::Result<()> {
        for (project, items) in &self.0 {
            let mut describer = Describer::new(project);
            for &item in items {
                let conditions = proving::conditions(project, item);
                for (number, obligation) in (1..).zip(&conditions.obligations) {
                    let label = Label::new(&mut describer, item, number, obligation);
                    let goal = obligation.goal.map(|goal| &conditions.problem.goals[goal]);
                    visit(label, &conditions.problem, goal, project.options.style)?;
                }
            }
        }
        Ok(())
    }
}
