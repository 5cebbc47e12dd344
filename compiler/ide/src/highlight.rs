//! What each word of a file is.

use resolvent_core::UnitId;
use resolvent_sema::Db;
use resolvent_sema::index::tree;
use resolvent_syntax::ast::{Expr, ExprKind};
use resolvent_syntax::concrete::{self, Kind as Token};
use resolvent_syntax::{Dialect, Span};
use rustc_hash::FxHashSet;

use crate::names::declarations::{Kind, declaration_at};
use crate::names::occurrences::occurrence_at;
use crate::text::text_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Comment,
    Text,
    Number,
    Name { kind: Kind, is_declaration: bool },
}

/// In order. Punctuation, and names that mean nothing, are left out.
pub fn highlight(db: &dyn Db, unit: UnitId) -> Vec<(Span, Class)> {
    let (tokens, comments) = concrete::tokens(text_of(db, unit));
    let is_as_written = |expr: &&Expr| matches!(expr.kind, ExprKind::Name(name) if *name == tokens.source[expr.span.range()]);
    let names: FxHashSet<_> =
        tree(db, unit).exprs.iter().filter(is_as_written).map(|expr| expr.span).collect();
    let declared = |span: Span| {
        let found = occurrence_at(db, unit, span.start).filter(|found| found.span == span)?;
        let kind = declaration_at(db, found.target)?.kind;
        Some(Class::Name { kind, is_declaration: found.is_declaration })
    };
    let is_ohio_state = tokens.dialect == Dialect::OhioState;
    let class = |kind: Token, span: Span| match kind {
        Token::Integer => Some(Class::Number),
        Token::Character | Token::Text => Some(Class::Text),
        _ if kind.is_reserved() => Some(Class::Keyword),
        _ if kind.is_name() => declared(span).or_else(|| match &tokens.source[span.range()] {
            "true" | "false" | "Conc" | "Induction" | "Is_Initial" => Some(Class::Keyword),
            "B" | "N" | "Z" | "Str" | "Set" | "Powerset" | "Multiset" | "SSet" => {
                Some(Class::Name { kind: Kind::Type, is_declaration: false })
            }
            "conc" | "is_initial" if is_ohio_state => Some(Class::Keyword),
            "integer" | "natural" | "boolean" | "character" | "string" | "set" | "multiset"
                if is_ohio_state =>
            {
                Some(Class::Name { kind: Kind::Type, is_declaration: false })
            }
            _ => (kind != Token::Name && !names.contains(&span)).then_some(Class::Keyword),
        }),
        _ => None,
    };
    let words = tokens.kinds.iter().zip(&tokens.spans);
    let mut all: Vec<_> = (words.filter_map(|(&kind, &span)| Some((span, class(kind, span)?))))
        .chain(comments.into_iter().map(|span| (span, Class::Comment)))
        .collect();
    all.sort_by_key(|(span, _)| span.start);
    all
}
