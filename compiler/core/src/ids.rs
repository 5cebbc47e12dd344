//! Identities, made of names so that an edit elsewhere does not change them.

pub type Name = internment::Intern<str>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u32);

/// Between tabs, which `Debug` escapes in any literal, so that a reader can find each one.
impl std::fmt::Debug for UnitId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "\t{}\t", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub unit: UnitId,
    pub kind: ItemKind,
    pub name: Name,
    /// Tells overloads apart: how many earlier items of the unit have this kind and name.
    pub ordinal: u16,
}

impl ItemId {
    /// Another part of the same declaration.
    pub fn with_kind(self, kind: ItemKind) -> ItemId {
        ItemId { kind, ..self }
    }
}

/// One declaration may give several items, so that its interface is apart from its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemKind {
    /// A unit's `requires`. It bears the unit's name, like the next three.
    Header,
    /// A unit's own constraint, convention and correspondence, and the contract of its
    /// initialization.
    Shared,
    /// The code that sets up a unit's own variables.
    Setup,
    /// The code that finalizes them.
    Teardown,
    TypeParameter,
    ConstantParameter,
    /// The type of a definition, or of a definition parameter.
    Signature,
    Definition,
    /// Of an inductive type. The type, and each function that comes with it, has a `Signature`.
    Constructors,
    Theorem,
    /// It bears the name of its theorem, and stands after it or in a unit of proofs.
    Proof,
    /// The model of a type family.
    Model,
    Family,
    /// What a type declaration says that its type is made of.
    Type,
    /// The convention and correspondence of a type that realizes a family.
    Representation,
    /// The code of a representation; it exists even where none is written.
    Initialization,
    Finalization,
    /// A variable of a concept, realization or facility.
    Variable,
    /// A facility with only its types and constants, which is all that its own types depend on.
    Instantiation,
    Facility,
    /// A signature with its contract: exported, local, or a parameter of the unit.
    Operation,
    Procedure,
    /// The procedure that stands between a facility and one of its operation arguments. It bears
    /// the facility's name; its ordinal counts that facility's operation arguments.
    Adapter,
}

impl ItemKind {
    /// Whether what such an item claims is used in the proofs of other items.
    pub fn can_help_others(self) -> bool {
        use ItemKind::*;
        matches!(self, Header | Shared | Definition | Theorem | Facility)
    }
}

/// A place in the source of an item. Only the front end can turn it into a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub item: ItemId,
    pub index: u32,
}

/// An item, and the instance that it is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member {
    /// `None` for the units that the code itself belongs to (its realization, enhancement and
    /// concept), and for précis, facility units and built-ins, which have one instance.
    pub facility: Option<ItemId>,
    pub item: ItemId,
}

impl From<ItemId> for Member {
    fn from(item: ItemId) -> Member {
        Member { facility: None, item }
    }
}

impl std::fmt::Display for Member {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.facility {
            Some(facility) => write!(f, "{}::{}", facility.name, self.item.name),
            None => write!(f, "{}", self.item.name),
        }
    }
}
