//! Everything that a file declares, as its tree has it.

use resolvent_core::UnitId;
use resolvent_sema::{Db, Location, UnitSource, unit_source};
use resolvent_syntax::Span;
use resolvent_syntax::ast::Ident;
use resolvent_syntax::sections::{Section, section_at};

use super::locals::Local;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unit,
    Facility,
    Type,
    TypeParameter,
    Constant,
    SharedVariable,
    Definition,
    Theorem,
    Operation,
    Parameter,
    Variable,
    Field,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: Ident,
    pub kind: Kind,
    /// All of it, with any body.
    pub extent: Span,
    /// Its signature, on one line.
    pub summary: String,
    /// In order, each as `summary` has it.
    pub parameters: Vec<String>,
    /// Its contract or meaning as it is written, if that says more than `summary`.
    pub statement: Option<String>,
}

/// A `Record` or a `Cart_Prod`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub fields: Vec<Ident>,
    pub is_product: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Declared {
    /// In the order of their names.
    pub declarations: Vec<Declaration>,
    pub locals: Vec<Local>,
    pub records: Vec<Record>,
    pub sections: Vec<Section>,
}

impl Declared {
    pub fn at(&self, name: Span) -> Option<&Declaration> {
        let start = |declaration: &Declaration| declaration.name.span.start;
        Some(&self.declarations[self.declarations.binary_search_by_key(&name.start, start).ok()?])
    }

    pub fn section_of(&self, offset: u32) -> Span {
        self.sections.get(section_at(&self.sections, offset)).map(|at| at.span).unwrap_or_default()
    }
}

pub(crate) fn declared(db: &dyn Db, unit: UnitId) -> &Declared {
    declared_query(db, unit_source(db, unit))
}

pub(crate) fn declaration_at(db: &dyn Db, name: Location) -> Option<&Declaration> {
    declared(db, name.unit).at(name.span)
}

#[salsa::tracked]
fn declared_query(db: &dyn Db, source: UnitSource) -> Declared {
    super::reader::read(db, source.id(db))
}
