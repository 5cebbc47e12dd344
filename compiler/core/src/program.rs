//! How later stages ask for units and items.

use crate::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub kind: UnitKind,
    pub name: Name,
    /// The concept that an enhancement or a realization is for.
    pub concept: Option<UnitId>,
    /// The enhancement that a realization is for.
    pub enhancement: Option<UnitId>,
    /// The unit that a unit of proofs is for, and whose names it sees.
    pub subject: Option<UnitId>,
    /// In order. Their items are not among `items`.
    pub parameters: Vec<ItemId>,
    /// In the order of the source.
    pub items: Vec<ItemId>,
    /// It comes with the compiler, whose tests prove it.
    pub is_library: bool,
    /// A theory of the library whose names every unit sees.
    pub is_standard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Precis,
    Proofs,
    Concept,
    Enhancement,
    Realization,
    Facility,
}

impl Unit {
    /// Whether it is used only through facilities, each of which proves what it requires.
    pub fn is_instantiated(&self) -> bool {
        matches!(self.kind, UnitKind::Concept | UnitKind::Enhancement | UnitKind::Realization)
    }

    pub fn is_primitive_concept(&self) -> bool {
        self.is_library && crate::is_primitive_concept(&self.name)
    }

    pub fn items_of(&self, kind: ItemKind) -> impl DoubleEndedIterator<Item = ItemId> {
        self.items.iter().copied().filter(move |item| item.kind == kind)
    }

    pub fn has_variables(&self) -> bool {
        self.items_of(ItemKind::Variable).next().is_some()
    }
}

pub trait Program {
    fn unit(&self, id: UnitId) -> &Unit;

    /// `None` if the item does not exist or is ill formed.
    fn item(&self, id: ItemId) -> Option<&Item>;

    /// The procedure of `realization` for the `Operation` of its concept, its enhancement or
    /// itself.
    fn procedure_for(&self, realization: UnitId, operation: ItemId) -> Option<ItemId>;

    /// The `Proof` that is written for a theorem.
    fn proof_of(&self, theorem: ItemId) -> Option<ItemId>;

    /// The facility units that the code of `unit` relies on directly.
    fn facility_units_used(&self, unit: UnitId) -> Vec<UnitId>;
}

/// Each getter panics unless its item is well formed, which holds for everything that a well-formed
/// item mentions.
macro_rules! getters {
    ($($getter:ident: $variant:ident -> $ty:ty,)*) => {
        impl dyn Program + '_ {
            $(pub fn $getter(&self, id: ItemId) -> &$ty {
                match self.item(id) {
                    Some(Item::$variant(found)) => found,
                    _ => panic!("{id:?} is not a well-formed {}", stringify!($variant)),
                }
            })*
        }
    };
}

getters! {
    header: Header -> Header,
    shared: Shared -> Shared,
    constant_type: ConstantParameter -> Type,
    signature: Signature -> Signature,
    definition: Definition -> Definition,
    constructors: Constructors -> Vec<Constructor>,
    theorem: Theorem -> Theorem,
    proof: Proof -> Proof,
    model: Model -> MathType,
    family: Family -> Family,
    type_declaration: Type -> TypeDeclaration,
    representation: Representation -> Representation,
    variable: Variable -> Variable,
    facility: Facility -> Facility,
    operation: Operation -> Operation,
    procedure: Procedure -> Procedure,
}

impl dyn Program + '_ {
    /// The one item of a unit that has this kind and the unit's name.
    pub fn unit_item(&self, unit: UnitId, kind: ItemKind) -> ItemId {
        ItemId { unit, kind, name: self.unit(unit).name, ordinal: 0 }
    }

    pub fn header_of(&self, unit: UnitId) -> &Header {
        self.header(self.unit_item(unit, ItemKind::Header))
    }

    /// What a unit says of its constants and its shared variables.
    pub fn clauses_of(&self, unit: UnitId) -> &Shared {
        self.shared(self.unit_item(unit, ItemKind::Shared))
    }

    /// The type of the abstract values of a `Representation`.
    pub fn abstract_type(&self, representation: ItemId) -> Type {
        Type::Family(self.representation(representation).family.into())
    }

    /// The concept, the enhancement, the subject and `unit` itself, as far as it has them.
    pub fn lineage(&self, unit: UnitId) -> impl DoubleEndedIterator<Item = UnitId> + use<> {
        let subject = self.unit(unit).subject;
        let Unit { concept, enhancement, .. } = *self.unit(subject.unwrap_or(unit));
        concept.into_iter().chain(enhancement).chain(subject).chain([unit])
    }

    /// Whether the unit is the library's, with all that it is for. Then the compiler's tests prove
    /// it.
    pub fn is_all_library(&self, unit: UnitId) -> bool {
        self.lineage(unit).all(|it| self.unit(it).is_library)
    }

    /// How many of its first locals come in with values.
    pub fn incoming_count(&self, procedure: &Procedure) -> usize {
        match procedure.role {
            ProcedureRole::Operation(member) => self.operation(member.item).parameters.len(),
            ProcedureRole::Initialization(_) | ProcedureRole::Finalization(_) => 1,
            ProcedureRole::Setup | ProcedureRole::Teardown => 0,
        }
    }

    /// Whether `first` stands before `second`, if they belong to one unit or to its proofs.
    pub fn stands_before(&self, first: ItemId, second: ItemId) -> Option<bool> {
        let home = |item: ItemId| self.unit(item.unit).subject.unwrap_or(item.unit);
        (home(first) == home(second)).then(|| self.standing(first) < self.standing(second))
    }

    /// A lemma in a unit of proofs stands just before the next theorem that is proved there, or
    /// else after all that its subject declares.
    fn standing(&self, item: ItemId) -> (usize, usize) {
        let Unit { items, subject, .. } = self.unit(item.unit);
        let index = items.iter().position(|&known| known == item).unwrap_or(items.len());
        let Some(subject) = subject else { return (index, usize::MAX) };
        let declared = &self.unit(*subject).items;
        let proved = items[index..].iter().find(|later| {
            later.kind == ItemKind::Proof && !items.contains(&later.with_kind(ItemKind::Theorem))
        });
        let is_proved = |known: &ItemId| {
            known.kind == ItemKind::Theorem && proved.is_some_and(|proof| proof.name == known.name)
        };
        (declared.iter().position(is_proved).unwrap_or(declared.len()), index)
    }

    /// Whether `operation` is where a program starts.
    pub fn is_main(&self, operation: ItemId) -> bool {
        &*operation.name == "Main"
            && self.unit(operation.unit).kind == UnitKind::Facility
            && self.operation(operation).parameters.is_empty()
            && self.operation(operation).result.is_none()
    }

    /// Whether `procedure` is well formed, and is the code of `operation`.
    pub fn implements(&self, procedure: ItemId, operation: ItemId) -> bool {
        let role = ProcedureRole::Operation(operation.into());
        matches!(self.item(procedure), Some(Item::Procedure(code)) if code.role == role)
    }
}
