//! The items that each declaration gives, and the kinds of unit in which it may stand.

use resolvent_core::{ItemId, ItemKind, MathOp, Name};
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, Ident, Tree};

use super::Collector;
use crate::diagnostic::Code;
use crate::units::outline::Declarations;
use crate::units::{FacilityOutline, Position, outline, tree};

impl Collector<'_> {
    pub(super) fn items(&mut self, unit: &ast::Unit) {
        for (index, parameter) in unit.parameters.iter().enumerate() {
            let (kind, name) = match parameter {
                ast::UnitParameter::Type(name) => (ItemKind::TypeParameter, *name),
                ast::UnitParameter::Constant(constant) => {
                    (ItemKind::ConstantParameter, constant.name)
                }
                ast::UnitParameter::Definition(definition) => {
                    (ItemKind::Signature, definition.name)
                }
                ast::UnitParameter::Operation(operation) => (ItemKind::Operation, operation.name),
            };
            if index == 0 && !self.found.outline.unit.is_instantiated() {
                let message = "only a concept, an enhancement or a realization has parameters";
                self.report(Code::Misplaced, name.span, message);
            }
            self.declare(&[kind], name, Position::Parameter(index));
        }
        self.declare(&[ItemKind::Header], unit.name, Position::Unit);
        for (index, item) in unit.items.iter().enumerate() {
            match misplaced(tree(self.db, self.id), unit.kind, item) {
                Some((span, message)) => _ = self.report(Code::Misplaced, span, message),
                None => self.item(item, index),
            }
        }
        self.declare(&[ItemKind::Shared], unit.name, Position::Unit);
        if matches!(unit.kind, ast::UnitKind::Realization | ast::UnitKind::Facility) {
            self.declare(&[ItemKind::Setup, ItemKind::Teardown], unit.name, Position::Unit);
        }
    }

    fn item(&mut self, item: &ast::Item, index: usize) {
        use ItemKind::*;
        use ast::Item as Written;
        let (kinds, name): (&[ItemKind], _) = match item {
            Written::Definition(definition) => (&[Signature, Definition], definition.name),
            Written::Theorem(theorem) if theorem.proof.is_some() => {
                (&[Theorem, Proof], theorem.name)
            }
            Written::Theorem(theorem) => (&[Theorem], theorem.name),
            Written::Proof(name, _) => (&[Proof], *name),
            Written::InductiveType(declared) => (&[Signature, Constructors], declared.name),
            Written::Family(family) => (&[Model, Family], family.name),
            Written::Type(declared) if self.realizes_family(declared.name.name) => {
                (&[Type, Representation, Initialization, Finalization], declared.name)
            }
            Written::Type(declared) => (&[Type], declared.name),
            Written::Facility(facility) => (&[Instantiation, Facility], facility.name),
            Written::Operation(operation, None) => (&[Operation], operation.name),
            Written::Operation(operation, Some(_)) => (&[Operation, Procedure], operation.name),
            Written::Procedure(operation, _) => (&[Procedure], operation.name),
            Written::AbstractVariable(variable) => (&[Variable], variable.name),
            Written::Variable(variable) => (&[Variable], variable.name),
            // These are parts of the items that bear the unit's name.
            Written::Constraint(_)
            | Written::Convention(_)
            | Written::Correspondence(_)
            | Written::Initialization(_)
            | Written::Finalization(_) => return,
        };
        let id = self.declare(kinds, name, Position::Item(index));
        match item {
            Written::InductiveType(declared) => self.derived_functions(declared, index),
            Written::Family(family) if family.is_mathematical => {
                self.found.outline.subtypes.push(name.name)
            }
            Written::Facility(facility) => {
                let parts = self.facility_parts(id, facility);
                self.found.outline.facilities.push(FacilityOutline { id, parts });
            }
            _ => {}
        }
    }

    fn derived_functions(&mut self, declared: &ast::InductiveType, index: usize) {
        for (number, ast::Constructor { name, fields }) in (0..).zip(&declared.constructors) {
            let test = Ident { name: Name::from(&*format!("Is_{}", name.name)), ..*name };
            let selectors =
                (0..).zip(fields).map(|(place, field)| (field.name, MathOp::Select(number, place)));
            let functions =
                [(*name, MathOp::Construct(number)), (test, MathOp::IsConstructor(number))];
            for (name, op) in functions.into_iter().chain(selectors) {
                self.declare(&[ItemKind::Signature], name, Position::Derived(index, op));
            }
        }
    }

    fn realizes_family(&self, name: Name) -> bool {
        let unit = &self.found.outline.unit;
        let concept = unit.concept.filter(|_| unit.enhancement.is_none());
        concept.is_some_and(|concept| {
            outline(self.db, concept).program_families().any(|family| family.name == name)
        })
    }

    /// Adds an item of each kind, and gives the last.
    fn declare(
        &mut self,
        kinds: &[ItemKind],
        Ident { name, span }: Ident,
        position: Position,
    ) -> ItemId {
        let earlier = self.found.outline.all_named(name);
        let is_taken = earlier.iter().any(|item| kinds.iter().any(|&kind| clash(kind, item.kind)));
        // The parts of one declaration share their ordinal.
        let overloads = earlier.iter().filter(|item| kinds.contains(&item.kind));
        let ordinal = overloads.map(|item| item.ordinal.saturating_add(1)).max().unwrap_or(0);
        if is_taken {
            self.report(Code::Duplicate, span, format!("`{name}` is declared twice"));
        }
        if ordinal == u16::MAX {
            self.report(Code::PastLimit, span, format!("`{name}` is declared too many times"));
        }
        let Declarations { outline, positions, .. } = &mut self.found;
        let mut id = ItemId { unit: self.id, kind: kinds[0], name, ordinal };
        for &kind in kinds {
            id.kind = kind;
            outline.names.entry(name).or_default().push(id);
            positions.insert(id, (position, span));
            match position {
                Position::Parameter(_) => outline.unit.parameters.push(id),
                _ => outline.unit.items.push(id),
            }
        }
        id
    }
}

/// Whether two items of these kinds cannot share a name.
fn clash(first: ItemKind, second: ItemKind) -> bool {
    use ItemKind::*;
    matches!(
        (first, second),
        (TypeParameter | Family | Type, TypeParameter | Family | Type)
            | (ConstantParameter | Variable, ConstantParameter | Variable)
            | (Facility, Facility)
    )
}

/// Some kinds of unit, and what a message calls them.
type Home = (&'static [ast::UnitKind], &'static str);

/// The error, if `item` may not stand in a unit of this kind.
fn misplaced(tree: &Tree, unit: ast::UnitKind, item: &ast::Item) -> Option<(Span, String)> {
    use ast::Item as Written;
    use ast::UnitKind::*;
    const CODE: Home = (&[Realization, Facility], "a realization or a facility");
    const CONCEPT: Home = (&[Concept], "a concept");
    const CONTRACTS: Home = (&[Concept, Enhancement, Realization, Facility], "a concept");
    const INTERFACES: Home = (&[Concept, Enhancement], "a concept or an enhancement");
    const PROOFS: Home =
        (&[Proofs], "a `Proofs` unit; here, write `Proof` right after the theorem");
    const REALIZATION: Home = (&[Realization], "a realization");
    const STATE: Home =
        (&[Concept, Realization, Facility], "a concept, a realization or a facility");
    const SUBJECT: Home = (
        &[Precis, Concept, Enhancement, Realization, Facility],
        "the unit that these proofs are for",
    );
    const UNGENERIC: Home = (&[Precis, Facility], "a précis or a facility");
    let (what, (kinds, home)) = match item {
        Written::Theorem(_) => return None,
        Written::Definition(_) => ("a definition", SUBJECT),
        Written::Proof(..) => ("`Proof of`", PROOFS),
        Written::InductiveType(_) => ("an inductive type", UNGENERIC),
        Written::Family(family) if family.is_mathematical => ("a subtype", SUBJECT),
        Written::Family(_) => ("a type family", CONCEPT),
        Written::AbstractVariable(_) => ("an abstract variable", CONCEPT),
        Written::Constraint(_) => ("a constraint", INTERFACES),
        Written::Convention(_) | Written::Correspondence(_) => ("this clause", REALIZATION),
        Written::Initialization(_) | Written::Finalization(_) => ("this clause", STATE),
        Written::Operation(_, None) => ("an operation", CONTRACTS),
        Written::Operation(..) | Written::Procedure(..) => ("a procedure", CODE),
        Written::Type(_) | Written::Facility(_) | Written::Variable(_) => {
            ("this declaration", CODE)
        }
    };
    (!kinds.contains(&unit)).then(|| (tree.anchor(item), format!("{what} belongs in {home}")))
}
