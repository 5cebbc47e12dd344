//! What `ide` knows of a file, in the shapes that `web/src/protocol.ts` declares.

use resolvent_driver::Reasoning;
use resolvent_ide::{self as ide, Class, Problem, Review, UnitId};
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};
use crate::view::View;

fn lower_case(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

impl View {
    pub fn verdicts(&self, review: &Review, is_complete: bool) -> Value {
        let marks = review.marks().into_iter().map(|mark| {
            let (span, state) = (self.span(mark.name), mark.state.name());
            json!({ "span": span, "state": state, "conditions": mark.conditions })
        });
        json!({
            "state": review.state().name(),
            "complete": is_complete,
            "unproved": review.unproved,
            "marks": Vec::from_iter(marks),
            "problems": Vec::from_iter(review.problems.iter().map(|it| self.problem(it))),
        })
    }

    fn problem(&self, problem: &Problem) -> Value {
        let related = problem.related.iter();
        let related =
            related.map(|(at, label)| json!({ "at": self.location(*at), "label": label }));
        json!({
            "span": self.span(problem.span),
            "severity": problem.severity,
            "code": problem.code,
            "message": problem.message,
            "related": Vec::from_iter(related),
        })
    }

    pub fn words(&self) -> Value {
        let word = |(span, class)| match class {
            Class::Name { kind, .. } => json!([self.span(span), lower_case(kind)]),
            class => json!([self.span(span), lower_case(class)]),
        };
        ide::highlight(self.db(), self.unit).into_iter().map(word).collect()
    }

    /// Of the declaration whose mark starts at `offset`.
    pub fn reasoning(&self, offset: u32) -> Vec<Reasoning> {
        let items = Review::start(&self.verifier, self.unit).pending_at(self.offset(offset));
        items.into_iter().map(|item| self.verifier.reasoning(item, self.unit)).collect()
    }

    /// The unit as a part of the dependency picture.
    pub fn summary(&self) -> Value {
        let mut review = Review::start(&self.verifier, self.unit);
        review.finish(&self.verifier);
        let used = ide::components_used(self.db(), self.unit).into_iter();
        let in_library = used.filter(|&unit| ide::is_in_library(self.db(), unit));
        json!({
            "unit": self.heading(self.unit),
            "state": review.state().name(),
            "library": Vec::from_iter(in_library.map(|unit| self.heading(unit))),
        })
    }

    fn heading(&self, unit: UnitId) -> Value {
        let (kind, name) = ide::heading(self.db(), unit);
        let used = ide::components_used(self.db(), unit).into_iter().map(|used| self.name(used));
        let (file, uses) = (self.name(unit), Vec::from_iter(used));
        json!({ "file": file, "kind": lower_case(kind), "name": name.to_string(), "uses": uses })
    }

    pub fn hover(&self, offset: u32) -> Value {
        let hover = ide::hover(&self.verifier, self.unit, self.offset(offset));
        json!(hover.map(|hover| json!({
            "span": self.span(hover.span),
            "declaration": hover.declaration,
            "facts": hover.facts.map(|facts| facts.formulas),
        })))
    }

    pub fn completions(&self, offset: u32) -> Value {
        let found = ide::complete(self.db(), self.unit, self.offset(offset)).into_iter();
        found
            .map(|it| json!({ "name": it.name, "detail": it.detail, "statement": it.statement }))
            .collect()
    }

    pub fn definition(&self, offset: u32) -> Value {
        json!(
            ide::definition(self.db(), self.unit, self.offset(offset)).map(|at| self.location(at))
        )
    }

    pub fn formatting(&self) -> Outcome<Value> {
        let edits = ide::formatting(self.db(), self.unit).map_err(Fault::impossible)?;
        Ok(edits
            .iter()
            .map(|edit| json!({ "span": self.span(edit.span), "text": edit.text }))
            .collect())
    }
}
