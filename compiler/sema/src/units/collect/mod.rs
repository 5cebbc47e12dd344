//! Making a unit's outline from its syntax tree.

mod facility;
mod header;
mod items;

use resolvent_core::{Name, Unit, UnitId, UnitKind};
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, Ident};
use rustc_hash::FxHashMap;

use crate::Db;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::units::disk::unit_stem;
use crate::units::find::{NotFound, Wanted, find_unit, natural_unit};
use crate::units::outline::Declarations;
use crate::units::{Outline, UnitSource, library, tree};

#[salsa::tracked]
pub(super) fn collect(db: &dyn Db, source: UnitSource) -> Declarations {
    let (outline, positions) = (empty_outline(db, source), FxHashMap::default());
    let found = Declarations { outline, positions, diagnostics: Vec::new() };
    let mut collector = Collector { db, id: source.id(db), found };
    let (file, tree) = (source.file(db), tree(db, collector.id));
    if let Err(cause) = file.text(db) {
        let message = format!("this file cannot be read: {cause}");
        collector.report(Code::Unreadable, Span::default(), message);
    }
    for error in &tree.errors {
        collector.report(error.kind.into(), error.span, &error.message).hint = error.hint.clone();
    }
    if let Some(unit) = &tree.unit {
        collector.header(unit);
        collector.items(unit);
    }
    collector.found
}

fn empty_outline(db: &dyn Db, source: UnitSource) -> Outline {
    let file = source.file(db);
    let written = tree(db, source.id(db)).unit.as_ref();
    let stem = || Name::from(unit_stem(file.path(db)).unwrap_or("?"));
    let name = written.map_or_else(stem, |unit| unit.name.name);
    let kind = match written.map(|unit| unit.kind) {
        Some(ast::UnitKind::Precis) | None => UnitKind::Precis,
        Some(ast::UnitKind::Proofs) => UnitKind::Proofs,
        Some(ast::UnitKind::Concept) => UnitKind::Concept,
        Some(ast::UnitKind::Enhancement) => UnitKind::Enhancement,
        Some(ast::UnitKind::Realization) => UnitKind::Realization,
        Some(ast::UnitKind::Facility) => UnitKind::Facility,
    };
    let is_library = file.is_library(db) && natural_unit(db, file) == source.id(db);
    let scalar = library::SCALARS.iter().find(|(_, concept, _)| is_library && *concept == &*name);
    Outline {
        unit: Unit {
            kind,
            name,
            concept: source.concept(db),
            enhancement: source.enhancement(db),
            subject: None,
            parameters: Vec::new(),
            items: Vec::new(),
            is_library,
            is_standard: is_library && library::is_standard_theory(&name),
        },
        uses: Vec::new(),
        siblings: Vec::new(),
        facilities: Vec::new(),
        scalar: scalar.map(|&(scalar, ..)| scalar),
        is_array_concept: is_library && &*name == library::ARRAY_CONCEPT,
        uses_unbounded: false,
        subtypes: Vec::new(),
        is_adrift: written.is_none(),
        names: FxHashMap::default(),
    }
}

struct Collector<'db> {
    db: &'db dyn Db,
    id: UnitId,
    found: Declarations,
}

impl Collector<'_> {
    fn find(&mut self, name: Ident, wanted: Wanted) -> Option<UnitId> {
        self.found_at(name, find_unit(self.db, self.id, name.name, wanted))
    }

    fn found_at(&mut self, name: Ident, found: Result<UnitId, NotFound>) -> Option<UnitId> {
        found
            .map_err(|missing| {
                self.report(missing.code, name.span, missing.message).hint = missing.hint
            })
            .ok()
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.found.diagnostics.push_mut(Diagnostic::new(
            code,
            Location { unit: self.id, span },
            message,
        ))
    }
}
