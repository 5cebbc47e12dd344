//! The parts of a file that other files can depend on, as text.

use std::fmt::Write;

use resolvent_syntax::ast::{Body, Item, Tree};

use super::heading::heading;
use super::sources::{File, holds_ruby, parse};
use crate::Db;

/// All that a search for a unit sees of a file that it passes over.
pub fn heading_text(db: &dyn Db, file: File) -> String {
    match holds_ruby(db, file) {
        true => String::new(),
        false => format!("{} {:?}", file.is_library(db), heading(db, file)),
    }
}

/// A file without the bodies of its operations, on which no other unit's proofs depend.
pub struct Interface {
    /// What is left keeps its columns, and its distance from the end of the last body before it.
    pub text: String,
    /// Where in the file each body ends.
    pub body_ends: Vec<usize>,
}

pub fn interface(db: &dyn Db, file: File) -> Interface {
    let whole = |text: String| Interface { text, body_ends: Vec::new() };
    match file.text(db) {
        Ok(text) => without_bodies(text, parse(db, file)).unwrap_or_else(|| whole(text.clone())),
        Err(cause) => whole(format!("\0{cause}")),
    }
}

fn without_bodies(text: &str, tree: &Tree) -> Option<Interface> {
    let unit = tree.unit.as_ref().filter(|_| tree.errors.is_empty())?;
    let start_of = |body: &Body| {
        let metric = body.decreasing.map(|metric| tree[metric].span);
        let variable = body.variables.first().map(|variable| variable.name.span);
        let statement = body.statements.first().map(|statement| statement.span);
        let spans = [metric, variable, statement].into_iter().flatten();
        spans.fold(body.end.start, |start, span| start.min(span.start)) as usize
    };
    let (mut shown, mut body_ends, mut kept) = (String::new(), Vec::new(), 0);
    for item in &unit.items {
        let (Item::Operation(_, Some(body)) | Item::Procedure(_, body)) = item else { continue };
        let (start, end) = (start_of(body), body.end.start as usize);
        let before = text.get(kept..start)?;
        // A body that shares its last line with a later declaration could move it, and is kept.
        let rest_of_line = text[end..].split('\n').next().unwrap_or_default();
        let is_last = rest_of_line.split_once(';').is_none_or(|(_, rest)| rest.trim().is_empty());
        if is_last {
            _ = write!(shown, "{}:{before}", before.len());
            body_ends.push(end);
            kept = end;
        }
    }
    Some(Interface { text: shown + &text[kept..], body_ends })
}
