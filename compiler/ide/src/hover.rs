//! What the name under the cursor promises, and what is known at its statement.

use resolvent_core::{Item, ItemId, Program, Site, UnitId};
use resolvent_driver::Verifier;
use resolvent_sema::{Db, Location, Semantics, locate};
use resolvent_syntax::Span;
use resolvent_syntax::concrete;

use crate::names::declarations::declaration_at;
use crate::names::occurrences::occurrence_at;
use crate::text::{line_start, text_of, touches, unindented};

#[derive(Debug)]
pub struct Hover {
    /// The token under the cursor.
    pub span: Span,
    /// The declaration that it names, as RESOLVE, with the comments above it.
    pub declaration: Option<String>,
    pub facts: Option<Facts>,
}

#[derive(Debug)]
pub struct Facts {
    /// The statement that they hold just before, or the `end` of a procedure.
    pub statement: Span,
    pub formulas: Vec<String>,
}

pub fn hover(verifier: &Verifier, unit: UnitId, offset: u32) -> Option<Hover> {
    let db = verifier.db();
    let (tokens, _) = concrete::tokens(text_of(db, unit));
    let span = *tokens.spans.iter().rfind(|&&span| touches(span, offset))?;
    let named = occurrence_at(db, unit, offset);
    let declaration = named.and_then(|found| describe(db, found.target));
    let facts = facts(verifier, unit, offset);
    let span = named.map_or(span, |found| found.span);
    (declaration.is_some() || facts.is_some()).then_some(Hover { span, declaration, facts })
}

fn describe(db: &dyn Db, name: Location) -> Option<String> {
    let declaration = declaration_at(db, name)?;
    let Some(statement) = &declaration.statement else { return Some(declaration.summary.clone()) };
    Some(comments_above(text_of(db, name.unit), declaration.extent.start) + statement)
}

/// The comments on the lines just above `start`, which have those lines to themselves.
fn comments_above(text: &str, mut start: u32) -> String {
    let (_, comments) = concrete::tokens(&text[..start as usize]);
    let mut lines = String::new();
    for comment in comments.into_iter().rev() {
        let gap = &text[comment.end as usize..start as usize];
        let lead = &text[line_start(text, comment.start)..comment.start as usize];
        if gap.matches('\n').count() > 1 || !gap.trim().is_empty() || !lead.trim().is_empty() {
            break;
        }
        lines = format!("{}\n{lines}", unindented(text, comment));
        start = comment.start;
    }
    lines
}

fn facts(verifier: &Verifier, unit: UnitId, offset: u32) -> Option<Facts> {
    let (db, semantics) = (verifier.db(), Semantics(verifier.db()));
    let span = |site| locate(db, site).span;
    let is_around = |&id: &ItemId| {
        matches!(semantics.item(id), Some(Item::Procedure(code))
            if touches(span(code.head).to(span(code.end)), offset))
    };
    let procedure = verifier.check(unit).intact.into_iter().find(is_around)?;
    let innermost = |sites: &[Site]| {
        let around = sites.iter().copied().filter(|&site| touches(span(site), offset));
        around.min_by_key(|&site| span(site).range().len())
    };
    let (site, formulas) = verifier.facts(procedure, innermost)?;
    Some(Facts { statement: span(site), formulas })
}
