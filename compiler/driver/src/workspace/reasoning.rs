//! An item's reasoning table and its conditions with their verdicts, as data for a page.

use indexmap::IndexMap;
use resolvent_core::{ItemId, Site, UnitId};
use resolvent_vcgen::Heading;
use serde::Serialize;

use crate::describe::Describer;
use crate::proving;
use crate::render::{self, Label, Statement};
use crate::report::{Report, Verdict};
use crate::workspace::Verifier;

#[derive(Serialize)]
pub struct Reasoning {
    title: String,
    /// One for each state. Only code has any.
    rows: Vec<Row>,
    conditions: Vec<Stated>,
}

#[derive(Serialize)]
struct Row {
    /// What leads to this state.
    code: Option<String>,
    own_line: Option<usize>,
    depth: usize,
    path: Vec<String>,
    facts: Vec<String>,
    /// Places in [`Reasoning::conditions`].
    obligations: Vec<usize>,
}

#[derive(Serialize)]
struct Stated {
    #[serde(flatten)]
    statement: Statement,
    own_line: Option<usize>,
    verdict: Verdict,
    counterexample: Option<IndexMap<String, String>>,
}

impl Verifier {
    /// Each `own_line` is a line of `shown`, or nothing for a place in another unit.
    pub fn reasoning(&self, item: ItemId, shown: UnitId) -> Reasoning {
        let project = &self.0;
        let (mut describer, mut report) = (Describer::new(project), Report::new(&project.options));
        describer.add_verdicts(item, proving::verdicts(project, item), &mut report);
        let conditions = proving::conditions(project, item);
        let own_line = |describer: &mut Describer, site: Site| {
            let is_own = resolvent_sema::locate(&project.db, site).unit == shown;
            is_own.then(|| describer.site(site).line)
        };

        let codes = render::headings(&mut describer, item, &conditions);
        let rows = conditions.rows.iter().zip(codes).map(|(row, code)| {
            let [_, path, facts, _] = render::cells(&conditions, 0, row);
            let own_line = match row.heading {
                Heading::Statement(site) | Heading::If(site) | Heading::While(site) => {
                    own_line(&mut describer, site)
                }
                Heading::Start | Heading::Else | Heading::End => None,
            };
            let obligations = row.obligations.clone().collect();
            Row { code, own_line, depth: row.depth, path, facts, obligations }
        });
        let rows = rows.collect();

        let judged = (1..).zip(&conditions.obligations).zip(report.conditions);
        let stated = judged.map(|((number, obligation), judged)| {
            let label = Label::new(&mut describer, item, number, obligation);
            let goal = obligation.goal.map(|goal| &conditions.problem.goals[goal]);
            Stated {
                statement: Statement::new(label, &conditions.problem, goal, project.options.style),
                own_line: own_line(&mut describer, obligation.at),
                verdict: judged.verdict,
                counterexample: judged.counterexample,
            }
        });
        Reasoning { title: render::title(item), rows, conditions: stated.collect() }
    }
}
