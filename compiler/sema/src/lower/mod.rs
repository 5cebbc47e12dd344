//! Lowering one item: the query, and the state that all its parts share.

mod contract;
mod declaration;
mod facility;
mod imports;
mod item;
mod ownership;
mod scope;
mod theory;
mod type_size;
mod types;
mod unknown;

use std::sync::Arc;

use indexmap::IndexMap;
use resolvent_core::{ArrayDeclaration, Item, ItemId, ItemKind, Name, Program, Site};
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, ExprId, Tree};
use rustc_hash::FxBuildHasher;

pub use contract::mode;
pub(crate) use scope::{Qualifier, Tier};
pub(crate) use types::TYPE_KINDS;

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::index::Uses;
use crate::units::{Outline, Position, UnitSource, declarations, outline, tree, unit_source};
use crate::{Db, Semantics};

/// Reported for one item.
const MOST_ERRORS: usize = 100;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Lowered {
    item: Option<Arc<Item>>,
    /// What the item's sites stand for.
    spans: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    /// The other items that it names. If it is ill formed, it or one of these says why.
    pub mentions: Vec<ItemId>,
    /// Those of them that are only overloads which no call chose.
    pub passed_over: Vec<ItemId>,
}

pub(crate) fn lowered(db: &dyn Db, id: ItemId) -> &Lowered {
    lower_query(db, unit_source(db, id.unit), id)
}

/// The item alone, so that a change of positions goes no further.
pub(crate) fn item(db: &dyn Db, id: ItemId) -> Option<&Item> {
    item_query(db, unit_source(db, id.unit), id).as_deref()
}

/// The other items that an item names.
pub fn mentions(db: &dyn Db, id: ItemId) -> &[ItemId] {
    &lowered(db, id).mentions
}

pub fn locate(db: &dyn Db, site: Site) -> Location {
    Location { unit: site.item.unit, span: lowered(db, site.item).spans[site.index as usize] }
}

#[salsa::tracked(cycle_result = no_item)]
fn item_query(db: &dyn Db, source: UnitSource, id: ItemId) -> Option<Arc<Item>> {
    lower_query(db, source, id).item.clone()
}

fn no_item(_: &dyn Db, _: salsa::Id, _: UnitSource, _: ItemId) -> Option<Arc<Item>> {
    None
}

#[salsa::tracked(cycle_result = circular)]
fn lower_query(db: &dyn Db, _unit: UnitSource, id: ItemId) -> Lowered {
    let Some(mut lowering) = Lowering::new(db, id) else { return Lowered::default() };
    let item = lowering.item().ok().filter(|_| !lowering.has_failed).map(Arc::new);
    let Lowering { spans, diagnostics, mentions, .. } = lowering;
    let passed_over = mentions.iter().filter(|(_, mention)| **mention == Mention::PassedOver);
    let passed_over = passed_over.map(|(&id, _)| id).collect();
    Lowered { item, spans, diagnostics, mentions: mentions.into_keys().collect(), passed_over }
}

fn circular(db: &dyn Db, _: salsa::Id, _: UnitSource, id: ItemId) -> Lowered {
    let span = position(db, id).map(|(_, span)| span).unwrap_or_default();
    let message = format!("`{}` is declared in terms of itself", id.name);
    let hint = "a definition may mention itself directly; no other declaration may, nor any by \
        way of another";
    let error = Diagnostic::new(Code::Circular, Location { unit: id.unit, span }, message);
    Lowered { diagnostics: vec![error.hint(hint)], ..Lowered::default() }
}

pub(crate) fn position(db: &dyn Db, id: ItemId) -> Option<(Position, Span)> {
    let written = if id.kind == ItemKind::Adapter {
        ItemId { kind: ItemKind::Facility, ordinal: 0, ..id }
    } else {
        id
    };
    declarations(db, id.unit).positions.get(&written).copied()
}

/// An error that has been reported, here or by an item that is mentioned here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reported;

pub(crate) type Lower<T> = Result<T, Reported>;

/// Like collecting into a `Result`, but goes on after an error so that the rest is checked too.
pub(crate) fn each<T>(results: impl IntoIterator<Item = Lower<T>>) -> Lower<Vec<T>> {
    results.into_iter().collect::<Vec<_>>().into_iter().collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Mention {
    Used,
    /// An overload that no call has chosen.
    PassedOver,
}

pub(crate) struct Lowering<'db> {
    pub db: &'db dyn Db,
    semantics: Semantics<'db>,
    pub id: ItemId,
    pub tree: &'db Tree,
    pub unit: &'db ast::Unit,
    pub outline: &'db Outline,
    pub position: Position,
    /// Where the item's name is written.
    pub name_span: Span,
    spans: Vec<Span>,
    diagnostics: Vec<Diagnostic>,
    mentions: IndexMap<ItemId, Mention, FxBuildHasher>,
    /// The variables whose types are ill formed. What is done with them is not checked.
    untyped: Vec<Name>,
    has_failed: bool,
    /// How many records and arrays the item has written so far.
    origins: u32,
    pub arrays: Vec<ArrayDeclaration>,
    /// Set if what the names mean is to be noted.
    pub uses: Option<Uses>,
}

impl<'db> Lowering<'db> {
    /// Gives nothing if the item does not exist, or its unit is adrift.
    pub fn new(db: &'db dyn Db, id: ItemId) -> Option<Self> {
        let (tree, outline) = (tree(db, id.unit), outline(db, id.unit));
        let (position, name_span) = position(db, id).filter(|_| !outline.is_adrift)?;
        Some(Lowering {
            db,
            semantics: Semantics(db),
            id,
            tree,
            unit: tree.unit.as_ref()?,
            outline,
            position,
            name_span,
            spans: Vec::new(),
            diagnostics: Vec::new(),
            mentions: IndexMap::default(),
            untyped: Vec::new(),
            has_failed: false,
            origins: 0,
            arrays: Vec::new(),
            uses: None,
        })
    }

    pub fn program(&self) -> &dyn Program {
        &self.semantics
    }

    /// Another item that this one depends on. A circle of such needs is reported as an error.
    pub fn need(&mut self, id: ItemId) -> Lower<&'db Item> {
        self.mention(id);
        item(self.db, id).ok_or_else(|| self.fail())
    }

    /// Records an item that must be well formed, though lowering this one does not read it.
    pub fn mention(&mut self, id: ItemId) {
        self.mentions.insert(id, Mention::Used);
    }

    /// Looks at an overload, which counts as passed over until it is mentioned outside `look`.
    pub fn consider<T>(&mut self, id: ItemId, look: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.mentions.get(&id).copied();
        let seen = look(self);
        self.mentions.insert(id, before.unwrap_or(Mention::PassedOver));
        seen
    }

    pub fn site(&mut self, span: Span) -> Site {
        self.spans.push(span);
        Site { item: self.id, index: self.spans.len() as u32 - 1 }
    }

    pub fn span_of(&self, site: Site) -> Span {
        self.spans[site.index as usize]
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.tree[expr].span
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        self.error_with(code, span, message, None::<String>)
    }

    pub fn error_with(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        hint: Option<impl Into<String>>,
    ) -> Reported {
        if !self.has_enough_errors() {
            self.note(code, span, message, hint);
        }
        self.fail()
    }

    fn has_enough_errors(&self) -> bool {
        self.has_failed && self.diagnostics.len() >= MOST_ERRORS
    }

    /// Gives a diagnostic that leaves the item well formed.
    pub fn note(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        hint: Option<impl Into<String>>,
    ) {
        let location = Location { unit: self.id.unit, span };
        self.diagnostics.push(Diagnostic {
            code,
            location,
            message: message.into(),
            hint: hint.map(Into::into),
        });
    }

    /// Marks the item ill formed for a reason that is reported elsewhere.
    pub fn fail(&mut self) -> Reported {
        self.has_failed = true;
        Reported
    }
}

/// Getters for items whose kind the caller knows.
macro_rules! needs {
    ($($getter:ident: $variant:ident -> $ty:ty,)*) => {
        impl<'db> Lowering<'db> {
            $(pub fn $getter(&mut self, id: ItemId) -> Lower<&'db $ty> {
                match self.need(id)? {
                    Item::$variant(found) => Ok(found),
                    _ => unreachable!("an item's kind fixes its variant"),
                }
            })*
        }
    };
}

needs! {
    need_constant: ConstantParameter -> resolvent_core::Type,
    need_signature: Signature -> resolvent_core::Signature,
    need_definition: Definition -> resolvent_core::Definition,
    need_constructors: Constructors -> Vec<resolvent_core::Constructor>,
    need_theorem: Theorem -> resolvent_core::Theorem,
    need_model: Model -> resolvent_core::MathType,
    need_family: Family -> resolvent_core::Family,
    need_type: Type -> resolvent_core::TypeDeclaration,
    need_representation: Representation -> resolvent_core::Representation,
    need_variable: Variable -> resolvent_core::Variable,
    need_facility: Facility -> resolvent_core::Facility,
    need_operation: Operation -> resolvent_core::Operation,
}
