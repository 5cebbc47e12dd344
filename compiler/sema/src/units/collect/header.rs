//! The units that a header names: what its unit is for, and what it uses.

use resolvent_core::{Name, Primitive, Scalar, Unit, UnitId};
use resolvent_syntax::Dialect;
use resolvent_syntax::ast::{self, Ident};

use super::Collector;
use crate::diagnostic::Code;
use crate::units::disk::unit_stem;
use crate::units::find::{Wanted, try_unit};
use crate::units::heading::{is_precis, purpose};
use crate::units::{dialect_of, file_of, library, proofs_path, tree};

impl Collector<'_> {
    pub(super) fn header(&mut self, unit: &ast::Unit) {
        self.check_name(unit.name);
        self.check_purpose(unit);
        if let Some(written) = unit.subject {
            self.find_subject(written);
        }
        let is_unbounded = |used: &Ident| &*used.name == library::UNBOUNDED_CONCEPT;
        self.found.outline.uses_unbounded = unit.uses.iter().any(is_unbounded);
        for used in unit.uses.iter().filter(|used| !library::is_built_in(&used.name)) {
            if self.is_in_scope_anyway(used.name) {
                continue;
            }
            // Several enhancements may share a name; the one meant is of the unit's own concept.
            let own = self.found.outline.unit.concept.map(Wanted::Enhancement);
            let own = own.and_then(|wanted| try_unit(self.db, self.id, used.name, wanted));
            own.into_iter().for_each(|own| self.note_sibling(*used, own));
            let found = own.or_else(|| self.find(*used, Wanted::Used));
            self.found.outline.uses.extend(found.filter(|&found| found != self.id));
        }
    }

    fn check_name(&mut self, Ident { name, span }: Ident) {
        if unit_stem(file_of(self.db, self.id).path(self.db)).is_some_and(|stem| stem != &*name) {
            let message = format!("`{name}` is in a file of another name");
            let hint = "a unit is sought by the name of its file first, so another unit could be \
                found instead";
            self.report(Code::MisnamedFile, span, message).hint = Some(hint.into());
        }
        if !self.found.outline.unit.is_library && library::is_beneath_text(&name) {
            let message = format!("`{name}` has no bearing on the built-in operations");
            let hint = "they keep the contracts of the library's unit of this name";
            self.report(Code::Namesake, span, message).hint = Some(hint.into());
        }
    }

    /// In the Ohio State dialect, the realization of one enhancement may build on another.
    fn note_sibling(&mut self, written: Ident, used: UnitId) {
        let realized = self.found.outline.unit.enhancement;
        if realized.is_none_or(|own| own == used)
            || dialect_of(self.db, self.id) == Dialect::Clemson
        {
            return;
        }
        let heading = tree(self.db, used).unit.as_ref();
        if heading.is_some_and(|unit| unit.parameters.is_empty() && unit.requires.is_none()) {
            return self.found.outline.siblings.push(used);
        }
        let message = format!(
            "a realization cannot build on `{}`, which has parameters or a `requires`",
            written.name
        );
        self.report(Code::Unsupported, written.span, message).hint =
            Some("take the operations that it needs as parameters".into());
    }

    /// Ohio State's programs name each built-in type, and each further operation on integers.
    fn is_in_scope_anyway(&self, used: Name) -> bool {
        let is_operation = || Primitive::named(Scalar::Unbounded, &used).is_some();
        (matches!(&*used, "BooleanFacility" | "CharacterFacility")
            || self.found.outline.uses_unbounded && is_operation())
            && try_unit(self.db, self.id, used, Wanted::Used).is_none()
    }

    fn find_subject(&mut self, written: Ident) {
        let mut subject = self.find(written, Wanted::Subject);
        let path = file_of(self.db, self.id).path(self.db);
        if subject.is_some_and(|subject| {
            !is_precis(self.db, subject) && proofs_path(self.db, subject).as_ref() != Some(path)
        }) {
            let message = format!(
                "the proofs for `{0}` must stand beside it, in `{0}_Proofs.mt`",
                written.name
            );
            self.report(Code::Misplaced, written.span, message);
            subject = None;
        }
        self.found.outline.uses.extend(subject);
        (self.found.outline.unit.subject, self.found.outline.is_adrift) =
            (subject, subject.is_none());
    }

    /// Reports a concept or enhancement that the unit is for and cannot have.
    fn check_purpose(&mut self, unit: &ast::Unit) {
        let Unit { concept, enhancement, .. } = self.found.outline.unit;
        match (unit.concept, concept, unit.enhancement, enhancement) {
            (Some(written), None, ..) => _ = self.find(written, purpose(self.db, self.id)),
            (_, Some(concept), Some(written), None) => {
                _ = self.find(written, Wanted::Enhancement(concept))
            }
            (Some(written), Some(concept), ..) if self.refuses_primitive(written, concept) => {}
            (Some(written), Some(concept), None, _)
                if unit.kind == ast::UnitKind::Realization
                    && enhancement.is_none()
                    && (library::is_built_in(&written.name)
                        || self.supplied_realization(concept).is_some()) =>
            {
                self.report(
                    Code::Misplaced,
                    written.span,
                    format!("`{}` is built in, and takes no other realization", written.name),
                );
            }
            _ => return,
        }
        self.found.outline.is_adrift = true;
    }
}
