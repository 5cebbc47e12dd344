//! What the first line of a file says: the kind of its unit, its name, and what it is for.

use resolvent_core::{Name, UnitId};
use resolvent_syntax::Dialect;
use resolvent_syntax::ast::UnitKind;

use super::find::Wanted;
use super::sources::{File, file_of, parse};
use crate::Db;

/// What a file says of itself in its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading {
    pub kind: UnitKind,
    pub name: Name,
    pub concept: Option<Name>,
    pub enhancement: Option<Name>,
    pub subject: Option<Name>,
    /// It `implements` just one name, so that `concept` may be an enhancement's.
    is_for_either: bool,
}

impl Heading {
    pub fn purpose(self) -> Wanted {
        if self.is_for_either { Wanted::Contract } else { Wanted::Concept }
    }

    pub fn is_for(self, concept: Option<Name>, enhancement: Option<Name>) -> bool {
        match self.is_for_either {
            true => self.concept == enhancement.or(concept),
            false => (self.concept, self.enhancement) == (concept, enhancement),
        }
    }
}

/// What a unit's heading names in the place of its concept.
pub(super) fn purpose(db: &dyn Db, unit: UnitId) -> Wanted {
    heading(db, file_of(db, unit)).map_or(Wanted::Concept, Heading::purpose)
}

#[salsa::tracked(returns(copy))]
pub(super) fn heading(db: &dyn Db, file: File) -> Option<Heading> {
    let unit = parse(db, file).unit.as_ref()?;
    Some(Heading {
        kind: unit.kind,
        name: unit.name.name,
        concept: unit.concept.map(|concept| concept.name),
        enhancement: unit.enhancement.map(|enhancement| enhancement.name),
        subject: unit.subject.map(|subject| subject.name),
        is_for_either: parse(db, file).dialect == Dialect::OhioState
            && unit.kind == UnitKind::Realization
            && unit.enhancement.is_none(),
    })
}

pub(super) fn unit_name(db: &dyn Db, unit: UnitId) -> Option<Name> {
    Some(heading(db, file_of(db, unit))?.name)
}

pub(super) fn is_precis(db: &dyn Db, unit: UnitId) -> bool {
    heading(db, file_of(db, unit)).is_some_and(|found| found.kind == UnitKind::Precis)
}
