//! The concept, enhancements and realizations that a facility names.

use resolvent_core::{FacilityPart, ItemId, Realization, Site, UnitId};
use resolvent_syntax::ast::{self, Ident};

use super::Collector;
use crate::diagnostic::Code;
use crate::units::find::{Wanted, sole_realization, try_unit};
use crate::units::{library, outline};

impl Collector<'_> {
    /// `None` if any is not found.
    pub(super) fn facility_parts(
        &mut self,
        id: ItemId,
        facility: &ast::Facility,
    ) -> Option<Vec<FacilityPart>> {
        let written = facility.parts.first()?.specification.name;
        let concept = self.find(written, Wanted::Concept)?;
        if self.refuses_primitive(written, concept) {
            return None;
        }
        self.found.outline.uses_unbounded |= &*written.name == library::UNBOUNDED_CONCEPT;
        let mut parts: Vec<FacilityPart> = Vec::new();
        for (index, part) in (0..).zip(&facility.parts) {
            let written = part.specification.name;
            let enhancement = match index {
                0 => None,
                _ => Some(self.find(written, Wanted::Enhancement(concept))?),
            };
            let specification = enhancement.unwrap_or(concept);
            if parts.iter().any(|earlier| earlier.specification == specification) {
                let message = format!("the facility already has `{}`", written.name);
                self.report(Code::Duplicate, written.span, message);
                return None;
            }
            let realization = self.realization(part, concept, enhancement)?;
            // Lowering a facility gives its first sites to its parts, in order.
            parts.push(FacilityPart { specification, realization, site: Site { item: id, index } });
        }
        Some(parts)
    }

    fn realization(
        &mut self,
        part: &ast::FacilityPart,
        concept: UnitId,
        enhancement: Option<UnitId>,
    ) -> Option<Realization> {
        let (specification, written) = (part.specification.name, part.realization.name);
        let means_standard =
            part.externally || part.is_realization_omitted || written.name.starts_with("Std_");
        if enhancement.is_none() && library::is_built_in(&specification.name) && means_standard {
            return Some(Realization::BuiltIn);
        }
        if let Some(supplied) = self.supplied_realization(enhancement.unwrap_or(concept)) {
            if &*written.name == supplied || part.is_realization_omitted {
                return Some(Realization::BuiltIn);
            }
            let message = format!("`{}` has only its built-in realization", specification.name);
            let hint = format!("write `realized by {supplied}`");
            self.report(Code::UnknownUnit, written.span, message).hint = Some(hint);
            return None;
        }
        let wanted = Wanted::Realization(concept, enhancement);
        if part.is_realization_omitted {
            let found = sole_realization(self.db, self.id, concept, enhancement);
            self.found_at(specification, found).map(Realization::Unit)
        } else if part.externally {
            let found = try_unit(self.db, self.id, written.name, wanted);
            Some(found.map_or(Realization::External(written.name), Realization::Unit))
        } else {
            self.find(written, wanted).map(Realization::Unit)
        }
    }

    /// A project's own concept of the same name has none.
    pub(super) fn supplied_realization(&self, concept: UnitId) -> Option<&'static str> {
        let concept = &outline(self.db, concept).unit;
        library::supplied_realization(&concept.name).filter(|_| concept.is_library)
    }

    /// Reports a concept that has one instance, which the compiler makes.
    pub(super) fn refuses_primitive(&mut self, written: Ident, concept: UnitId) -> bool {
        let is_primitive = outline(self.db, concept).unit.is_primitive_concept();
        if is_primitive {
            let message = format!(
                "`{}` is built in, and takes no facility, enhancement or realization",
                written.name
            );
            self.report(Code::Misplaced, written.span, message).hint =
                Some("its types and operations can be used in any unit as they are".into());
        }
        is_primitive
    }
}
