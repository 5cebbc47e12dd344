//! Each name in a file, with the declaration that it stands for.
//!
//! A procedure stands for its operation, a representation for its family, and a proof for its
//! theorem. Where checking did not get to a name, the nearest declaration in scope is taken.

use std::cell::LazyCell;

use resolvent_core::{ItemId, ItemKind, Member, Name, Program, UnitId};
use resolvent_sema::index::{self, Field, Meaning, Uses, name_of, tree};
use resolvent_sema::{Db, Location, Semantics, UnitSource, dependencies, unit_source};
use resolvent_syntax::Span;
use resolvent_syntax::ast::ExprKind;
use resolvent_syntax::concrete::{self, Kind as Token, Tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::{Declared, Kind, declared};
use crate::text::{text_of, touches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occurrence {
    pub span: Span,
    /// The name in the declaration.
    pub target: Location,
    pub is_declaration: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Index {
    /// In order.
    pub occurrences: Vec<Occurrence>,
    pub uses: Uses,
}

pub(crate) fn index(db: &dyn Db, unit: UnitId) -> &Index {
    index_query(db, unit_source(db, unit))
}

pub(crate) fn occurrence_at(db: &dyn Db, unit: UnitId, offset: u32) -> Option<Occurrence> {
    let all = &index(db, unit).occurrences;
    let found = all.get(all.partition_point(|occurrence| occurrence.span.end < offset))?;
    touches(found.span, offset).then_some(*found)
}

#[salsa::tracked]
fn index_query(db: &dyn Db, source: UnitSource) -> Index {
    let unit = source.id(db);
    let (text, uses) = (text_of(db, unit), index::uses(db, unit));
    let noted = uses.names.iter().filter(|((span, name), _)| {
        text.get(span.range()).is_some_and(|written| written.eq_ignore_ascii_case(name))
    });
    let exprs = tree(db, unit).exprs.iter().filter(|expr| matches!(expr.kind, ExprKind::Name(_)));
    let resolver = Resolver {
        db,
        unit,
        declared: declared(db, unit),
        tokens: concrete::tokens(text).0,
        noted: noted.map(|((span, _), meaning)| (span.start, meaning)).collect(),
        name_expressions: exprs.map(|expr| expr.span.start).collect(),
        has_faults: index::has_faults(db, unit),
    };
    let in_scope = LazyCell::new(|| nameable(db, unit, None));
    let occurrence = |token| {
        let (span, target) = (resolver.tokens.span(token), resolver.target(token, &in_scope)?);
        Some(Occurrence { span, target, is_declaration: resolver.declared.at(span).is_some() })
    };
    let names = (0..resolver.tokens.kinds.len()).filter(|&at| resolver.tokens.kind(at).is_name());
    Index { occurrences: names.filter_map(occurrence).collect(), uses }
}

struct Resolver<'a> {
    db: &'a dyn Db,
    unit: UnitId,
    declared: &'a Declared,
    tokens: Tokens<'a>,
    /// By where the name starts, like the next.
    noted: FxHashMap<u32, &'a Meaning>,
    name_expressions: FxHashSet<u32>,
    has_faults: bool,
}

impl Resolver<'_> {
    fn target(
        &self,
        token: usize,
        in_scope: &LazyCell<Vec<Member>, impl FnOnce() -> Vec<Member>>,
    ) -> Option<Location> {
        let (span, kind) = (self.tokens.span(token), self.tokens.kind(token));
        if self.declared.at(span).is_some() {
            return (!matches!(kind, Token::Theorem | Token::Axiom)).then(|| self.primary(span));
        }
        let name = Name::from(self.tokens.text(token));
        let local = || {
            let at = self.declared.local(name, span.start)?.declared_at;
            Some(if at.unit == self.unit { self.primary(at.span) } else { at })
        };
        match (self.noted.get(&span.start), self.tokens.kind(token.wrapping_sub(1))) {
            (Some(Meaning::Unit(unit)), _) => unit_location(self.db, *unit),
            (Some(Meaning::Member(member)), _) => location(self.db, member.item),
            (Some(Meaning::Field(field)), _) => self.field(field),
            (Some(Meaning::Local(_) | Meaning::Bound(_) | Meaning::TypeVariable(_)), _) => local(),
            (Some(Meaning::BuiltIn), _) | (None, Token::Dot | Token::DoubleColon) => None,
            (None, Token::End) => self.closed_by(name, self.tokens.span(token - 1)),
            (None, _) => {
                let is_name = self.name_expressions.contains(&span.start)
                    || self.has_faults && kind == Token::Name;
                is_name.then_some(())?;
                local().or_else(|| {
                    location(self.db, in_scope.iter().find(|found| found.item.name == name)?.item)
                })
            }
        }
    }

    /// The declaration that the one named at `span` realizes or proves, or else itself.
    fn primary(&self, span: Span) -> Location {
        let semantics = Semantics(self.db);
        let is_here = |&item: &ItemId| name_of(self.db, item) == Some(span);
        let realized = match self.noted.get(&span.start) {
            Some(Meaning::Member(member)) => Some(member.item),
            _ if self.declared.at(span).is_some_and(|found| found.kind == Kind::Type) => {
                semantics.unit(self.unit).items_of(ItemKind::Type).find(is_here)
            }
            _ => None,
        };
        let own = Location { unit: self.unit, span };
        realized.and_then(|item| location(self.db, item)).unwrap_or(own)
    }

    /// What `end name` closes.
    fn closed_by(&self, name: Name, end: Span) -> Option<Location> {
        let is_of_unit = tree(self.db, self.unit).unit.as_ref()?.end == end;
        let closed = self.declared.declarations.iter().rfind(|found| {
            let has_end = match found.kind {
                Kind::Unit => is_of_unit,
                Kind::Operation | Kind::Type | Kind::Theorem => !is_of_unit,
                _ => false,
            };
            has_end && found.name.name == name && found.name.span.end <= end.start
        })?;
        Some(self.primary(closed.name.span))
    }

    /// A product has no identity but its fields, so the nearest with the same ones is taken.
    fn field(&self, field: &Field) -> Option<Location> {
        let home = field.home.and_then(|home| Some((home.unit, name_of(self.db, home)?.start)));
        let others = std::iter::once(&self.unit).chain(dependencies(self.db, self.unit));
        let places = home.into_iter().chain(others.map(|&unit| (unit, 0)));
        let among = |are_products| {
            places.clone().find_map(|(unit, from)| {
                let records = declared(self.db, unit).records.iter().filter(|record| {
                    let names = record.fields.iter().map(|written| &written.name);
                    record.is_product == are_products && names.eq(&field.record)
                });
                let spans = records.map(|record| record.fields[field.index].span);
                let span = spans.filter(|span| span.start >= from).min_by_key(|span| span.start)?;
                Some(Location { unit, span })
            })
        };
        among(field.is_product).or_else(|| among(!field.is_product))
    }
}

/// Where the name of `item` is first declared.
pub(crate) fn location(db: &dyn Db, item: ItemId) -> Option<Location> {
    let semantics = Semantics(db);
    let concept = semantics.program().realized_concept(item.unit);
    let families = concept.into_iter().flat_map(|at| semantics.unit(at).items_of(ItemKind::Family));
    let mut realized =
        families.filter(|found| item.kind == ItemKind::Type && found.name == item.name);
    let item = realized.next().unwrap_or(item);
    Some(Location { unit: item.unit, span: name_of(db, item)? })
}

pub(crate) fn unit_location(db: &dyn Db, unit: UnitId) -> Option<Location> {
    Some(Location { unit, span: tree(db, unit).unit.as_ref()?.name.span })
}

/// One member for each declaration in scope, nearest first.
pub(crate) fn nameable(db: &dyn Db, unit: UnitId, qualifier: Option<Name>) -> Vec<Member> {
    use ItemKind::*;
    let mut members = index::in_scope(db, unit, qualifier);
    members.retain(|Member { item, .. }| {
        matches!(item.kind, TypeParameter | ConstantParameter | Signature | Theorem)
            || matches!(item.kind, Family | Type | Variable | Facility | Operation)
    });
    members
}
