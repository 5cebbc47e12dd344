//! A file cut at the starts of its declarations, so that a syntax error can be confined to one.

use crate::ast::{Item, Name, Span, Tree, UnitKind};
use crate::parser::{is_last_end, is_signature, starts_declaration, starts_ohio_state_declaration};
use crate::token::Kind::{self, *};
use crate::token::Tokens;
use crate::{Dialect, lexer, parse};

/// The unit's header, a declaration with any stray text after it, or the unit's `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// From its first token to its last.
    pub span: Span,
    /// The name of an operation, procedure, definition, theorem or proof. These bear only on what
    /// names them; any other section may bear on the whole unit.
    pub subject: Option<Name>,
}

/// The sections of `text`, whose tree is `tree`, in order.
pub fn sections(text: &str, tree: &Tree) -> Vec<Section> {
    let (tokens, ..) = lexer::lex(text);
    let kinds = &tokens.kinds[..];
    let header_end = tree.unit.as_ref().map_or(u32::MAX, |unit| unit.header.end);
    let in_header = tokens.spans.partition_point(|span| span.start < header_end);
    let mut starts = match tokens.dialect {
        Dialect::Clemson => clemson_starts(&tokens, tree, in_header),
        Dialect::OhioState => ohio_state_starts(&tokens, tree, in_header),
    };
    starts.push(kinds.len());
    starts.sort_unstable();
    starts.dedup();
    let main = tree.unwritten_main();
    let section = |ends: &[usize]| Section {
        span: tokens.span_between(ends[0], ends[1]),
        subject: main
            .filter(|name| name.span == tokens.span(ends[0]))
            .map(|name| name.name)
            .or_else(|| subject(&tokens, ends[0], ends[1])),
    };
    starts.windows(2).map(section).collect()
}

fn clemson_starts(tokens: &Tokens, tree: &Tree, in_header: usize) -> Vec<usize> {
    let kinds = &tokens.kinds[..];
    let (mut starts, mut follows_contract) = (vec![0], false);
    for index in in_header..kinds.len() {
        let is_start = match &kinds[index..] {
            [Recursive, Procedure | Proc, ..] => false,
            [Procedure | Proc, rest @ ..] if std::mem::take(&mut follows_contract) => {
                is_signature(rest)
            }
            ahead => starts_declaration(ahead) || is_last_end(ahead),
        };
        if is_start {
            follows_contract = matches!(kinds[index], Operation | Oper);
        }
        starts.extend(is_start.then(|| first_keyword(kinds, index)));
    }
    for item in tree.unit.iter().flat_map(|unit| &unit.items) {
        let anchor = tree.anchor(item).start;
        let index = tokens.spans.partition_point(|span| span.start < anchor);
        let first = first_keyword(kinds, index);
        let is_special = matches!(item, Item::Initialization(_) | Item::Finalization(_));
        starts.extend((first < index || is_special).then_some(first));
    }
    starts
}

fn ohio_state_starts(tokens: &Tokens, tree: &Tree, in_header: usize) -> Vec<usize> {
    let kinds = &tokens.kinds[..];
    let is_start = |&index: &usize| {
        let ahead = &kinds[index..];
        starts_ohio_state_declaration(ahead) && !matches!(kinds[index - 1], Local | Math | End)
            || is_last_end(ahead)
    };
    let mut starts = vec![0];
    starts.extend((in_header.max(1)..kinds.len()).filter(is_start));
    let token_at = |start| tokens.spans.partition_point(|span| span.start < start);
    for item in tree.unit.iter().flat_map(|unit| &unit.items) {
        if let Item::Constraint(clause) = item {
            let before = &kinds[..token_at(tree[*clause].span.start)];
            starts.extend(before.iter().rposition(|&kind| kind == Constraint));
        }
    }
    starts.extend(tree.unwritten_main().map(|name| token_at(name.span.start)));
    starts
}

/// For each section, whether it has a syntax error. `None` unless every error is confined to a
/// section with a subject, and `tree` holds the other sections just as if those were not there.
pub fn damaged(text: &str, tree: &Tree, sections: &[Section]) -> Option<Vec<bool>> {
    if tree.errors.is_empty() {
        return Some(vec![false; sections.len()]);
    }
    let opening = match tree.unit.as_ref()?.kind {
        UnitKind::Realization | UnitKind::Facility => tree.dialect.pick("Facility F;", "program F"),
        _ => tree.dialect.pick("Concept F;", "contract F"),
    };
    let closing = tree.dialect.pick("end F;", "end F");
    let (mut rest, mut damaged) = (text.to_owned(), Vec::new());
    for (index, section) in sections.iter().enumerate() {
        let end = sections.get(index + 1).map_or(text.len(), |next| next.span.start as usize);
        let range = section.span.start as usize..end;
        let is_damaged = section.subject.is_some()
            && !parse(&format!("{opening} {}\n{closing}", &text[range.clone()])).errors.is_empty();
        if is_damaged {
            rest.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        damaged.push(is_damaged);
    }
    let undamaged_items = |tree: &Tree| -> Vec<Span> {
        let anchors = tree.unit.iter().flat_map(|unit| &unit.items).map(|item| tree.anchor(item));
        anchors.filter(|anchor| !damaged[section_at(sections, anchor.start)]).collect()
    };
    let healed = parse(&rest);
    (healed.errors.is_empty() && undamaged_items(&healed) == undamaged_items(tree))
        .then_some(damaged)
}

/// The index of the last section that starts at or before `offset`, or else of the first.
pub fn section_at(sections: &[Section], offset: u32) -> usize {
    sections.partition_point(|section| section.span.start <= offset).saturating_sub(1)
}

/// The first of the declaring words that lead up to the token at `index`.
fn first_keyword(kinds: &[Kind], index: usize) -> usize {
    let before = &kinds[..index.min(kinds.len())];
    before.iter().rposition(|&kind| !declares(kind)).map_or(0, |last| last + 1)
}

fn declares(kind: Kind) -> bool {
    speaks_for_unit(kind)
        || matches!(
            kind,
            Operation | Oper | Procedure | Proc | Recursive | Var | AuxVar | Proof | Of
        )
        || matches!(kind, Definition | Def | Implicit | Inductive | Math | Theorem)
}

fn speaks_for_unit(kind: Kind) -> bool {
    matches!(kind, Type | Family | Facility | Axiom | Uses | Shared | AbstractVar)
        || matches!(kind, Constraint | Convention | Correspondence | Initialization | Finalization)
}

fn subject(tokens: &Tokens, first: usize, next: usize) -> Option<Name> {
    let kinds = &tokens.kinds[first..next];
    let keywords = match kinds {
        _ if kinds.iter().any(|&kind| speaks_for_unit(kind)) => return None,
        [Recursive | Implicit | Inductive | Local, ..]
        | [Proof, Of, ..]
        | [Math, Definition, ..] => 2,
        [Operation | Oper | Procedure | Proc | Function | Definition | Def | Theorem, ..] => 1,
        _ => return None,
    };
    Some(tokens.text(first + keywords).into())
}
