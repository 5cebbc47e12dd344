//! Edits that mend an error, and those that lay a file out.

use resolvent_core::{ItemId, ItemKind, UnitId};
use resolvent_format::Refusal;
use resolvent_sema::index::{name_of, tree};
use resolvent_sema::{Db, Diagnostic, check, lacking};
use resolvent_syntax::ast::Item;
use resolvent_syntax::{Dialect, Span};

use crate::names::declarations::declared;
use crate::names::headings::heading;
use crate::text::{line_start, point, text_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// `edits` are in order, and do not overlap.
    pub fn apply(edits: &[Edit], text: &str) -> String {
        let (mut result, mut done) = (String::new(), 0);
        for edit in edits {
            result.extend([&text[done..edit.span.start as usize], &edit.text]);
            done = edit.span.end as usize;
        }
        result + &text[done..]
    }
}

#[derive(Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

/// The fixes for the errors on the lines of `range`, and for what the unit as a whole lacks.
pub fn fixes(db: &dyn Db, unit: UnitId, range: Span) -> Vec<Fix> {
    let text = text_of(db, unit);
    let line = |offset| line_start(text, offset);
    let is_near = |found: &&Diagnostic| {
        let span = found.location.span;
        found.location.unit == unit
            && line(span.start) <= line(range.end)
            && line(range.start) <= line(span.end)
    };
    let diagnostics = check(db, &[unit], false).diagnostics;
    let mut fixes: Vec<_> = diagnostics.iter().filter(is_near).flat_map(spelled_out).collect();
    fixes.extend(lacking_procedures(db, unit));
    fixes
}

/// What a message or its hint says to write, where it gives the very text.
fn spelled_out(Diagnostic { location, message, hint, .. }: &Diagnostic) -> Vec<Fix> {
    let fix =
        |title, span, text: &str| Fix { title, edits: vec![Edit { span, text: text.into() }] };
    if message.starts_with("a `;` is missing after") {
        return vec![fix("Insert `;`".to_owned(), point(location.span.end), ";")];
    }
    if message.ends_with("has no semicolons") {
        let titled = [("Remove the `;`", ""), ("Write `,`", ",")];
        return titled.map(|(title, text)| fix(title.to_owned(), location.span, text)).into();
    }
    let parts = |text| str::split(text, '`').collect::<Vec<_>>();
    let texts = match (&parts(message)[..], &parts(hint.as_deref().unwrap_or_default())[..]) {
        (["expected ", keyword, " in place of this word"], _) => vec![*keyword],
        (["this ", "end", " closes ", name, ..], _) => vec![*name],
        (["this ", "end", " does not say what it closes"], ["write ", whole, ""]) => vec![*whole],
        (["RESOLVE has no such operator"], ["write ", operator, ""]) => vec![*operator],
        (_, ["did you mean ", name, "?"]) => vec![*name],
        (_, ["write ", assign, " to assign, ", swap, " to swap"]) => vec![*assign, *swap],
        ([.., " has more than one meaning here"], ["write ", first, " or ", second, ""]) => {
            vec![*first, *second]
        }
        _ => Vec::new(),
    };
    texts.into_iter().map(|text| fix(format!("Write `{text}`"), location.span, text)).collect()
}

fn lacking_procedures(db: &dyn Db, unit: UnitId) -> Option<Fix> {
    // Text that does not parse may hold the procedures that seem to be lacking.
    let written = tree(db, unit).unit.as_ref().filter(|_| tree(db, unit).errors.is_empty())?;
    let text = text_of(db, unit);
    let ending = resolvent_format::line_ending(text);
    let sections = &declared(db, unit).sections;
    let last = sections.iter().rfind(|section| section.span.end <= written.end.start)?.span;

    let mut operations = lacking(db, unit);
    operations.retain(|item| item.kind == ItemKind::Operation);
    let procedure = |&operation: &ItemId| {
        let (name, at) = (operation.name, name_of(db, operation)?);
        let (after, lines) = if operation.unit == unit {
            let contract = declared(db, unit).section_of(at.start);
            (contract, format!("\n    Procedure\n    end {name};"))
        } else {
            let dialect = tree(db, unit).dialect;
            let heading = written_heading(db, operation.unit, at, dialect)?;
            (last, format!("\n\n    {heading}\n    end {name}{}", dialect.pick(";", "")))
        };
        let span = point(past_comment(text, after.end));
        Some(Edit { span, text: lines.replace('\n', ending) })
    };
    let mut edits: Vec<_> = operations.iter().filter_map(procedure).collect();
    // A procedure that follows its contract comes before any other at the same place.
    edits.sort_by_key(|edit| (edit.span.start, edit.text.starts_with(&ending.repeat(2))));
    let title = match operations[..] {
        [] => return None,
        [only] => format!("Write the procedure `{}`", only.name),
        _ => format!("Write the {} procedures that are lacking", operations.len()),
    };
    Some(Fix { title, edits })
}

fn written_heading(db: &dyn Db, unit: UnitId, name: Span, dialect: Dialect) -> Option<String> {
    tree(db, unit).unit.as_ref()?.items.iter().find_map(|item| match item {
        Item::Operation(operation, _) if operation.name.span == name => {
            Some(heading(text_of(db, unit), operation, dialect, "Procedure"))
        }
        _ => None,
    })
}

/// The end of the comment that closes the line at `offset`, or else `offset`.
fn past_comment(text: &str, offset: u32) -> u32 {
    let rest = text[offset as usize..].split(['\n', '\r']).next().unwrap_or_default();
    if rest.trim_start().starts_with("--") { offset + rest.len() as u32 } else { offset }
}

/// The edits that give the standard layout, or why there are none. They touch only
/// white space, so the cursor and any marks stay with their words.
pub fn formatting(db: &dyn Db, unit: UnitId) -> Result<Vec<Edit>, &'static str> {
    let old = text_of(db, unit);
    let new = resolvent_format::format(old).map_err(|refusal| match refusal {
        Refusal::Syntax(_) => "this file cannot be laid out until its syntax errors are mended",
        Refusal::TooLarge => "once laid out, this file would be too large to read",
        Refusal::Unfaithful => "this file is left as it is, since the formatter would change it",
    })?;
    Ok(spacing_edits(old, new))
}

fn spacing_edits(old: &str, new: String) -> Vec<Edit> {
    let (mut rest, mut wanted, mut edits) = (old, &*new, Vec::new());
    let is_blank =
        |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}');
    loop {
        let start = (old.len() - rest.len()) as u32;
        let (gap, new_gap);
        (gap, rest) = rest.split_at(rest.len() - rest.trim_start_matches(is_blank).len());
        (new_gap, wanted) =
            wanted.split_at(wanted.len() - wanted.trim_start_matches(is_blank).len());
        if gap != new_gap {
            let span = Span { start, end: start + gap.len() as u32 };
            edits.push(Edit { span, text: new_gap.to_owned() });
        }
        match (rest.chars().next(), wanted.chars().next()) {
            (None, None) => return edits,
            (Some(letter), Some(same)) if letter == same => {
                (rest, wanted) = (&rest[letter.len_utf8()..], &wanted[letter.len_utf8()..]);
            }
            _ => return vec![Edit { span: Span { start: 0, end: old.len() as u32 }, text: new }],
        }
    }
}
