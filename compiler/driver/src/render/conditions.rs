//! Each condition as a goal and its numbered givens.

use std::fmt;

use resolvent_core::ItemId;
use resolvent_vcgen::Conditions;
use serde::Serialize;

use crate::describe::Describer;
use crate::report::Place;

#[derive(Debug, Serialize)]
pub struct Statement {
    #[serde(flatten)]
    pub place: Place,
    pub unit: String,
    pub item: String,
    /// Such as `Push.3`; the number is the one in the item's reasoning table.
    pub name: String,
    pub kind: &'static str,
    pub claim: String,
    /// An assumption has none.
    pub goal: Option<String>,
    pub givens: Vec<String>,
    /// Further givens, which say only that integers fit in 64 bits and that entries lie in their types.
    pub typing: Vec<String>,
}

pub(crate) fn statements(
    describer: &mut Describer,
    item: ItemId,
    conditions: &Conditions,
) -> Vec<Statement> {
    let (problem, terms) = (&conditions.problem, &conditions.problem.terms);
    let statements = (1..).zip(&conditions.obligations).map(|(number, obligation)| {
        let goal = obligation.goal.map(|goal| problem.goals[goal]);
        let facts = goal.map(|goal| problem.givens(goal.context)).unwrap_or_default();
        let show = |is_routine| {
            let facts =
                facts.iter().filter(|&&fact| super::goes_without_saying(terms, fact) == is_routine);
            facts.map(|fact| terms.display(fact.formula).to_string()).collect()
        };
        Statement {
            place: describer.site(obligation.at),
            unit: describer.unit_name(item),
            item: item.name.to_string(),
            name: format!("{}.{number}", super::title(item)),

            kind: obligation.reason.kind().0,
            claim: obligation.reason.to_string(),
            goal: goal.map(|goal| terms.display(goal.formula).to_string()),
            givens: show(false),
            typing: show(true),
        }
    });
    statements.collect()
}

pub fn statements_as_json(statements: &[Statement]) -> String {
    serde_json::json!({ "vcs": statements }).to_string()
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "VC {} ({}:{}): {}", self.name, self.place.file, self.place.line, self.claim)?;
        let Some(goal) = &self.goal else { return writeln!(f, "  Assumed\n") };
        writeln!(f, "  Goal:  {goal}")?;
        for (number, given) in (1..).zip(&self.givens) {
            writeln!(f, "  {:<6} {number}. {given}", if number == 1 { "Given:" } else { "" })?;
        }
        if !self.typing.is_empty() {
            writeln!(
                f,
                "  {:<6} each value lies in its type",
                if self.givens.is_empty() { "Given:" } else { "" }
            )?;
        }
        writeln!(f)
    }
}
