//! Choosing how to lower an item, by its kind and the declaration that it comes from.

use resolvent_core::{Item, ItemKind as Kind, Variable};
use resolvent_syntax::ast::{self, Item as Written, UnitParameter as Parameter};

use super::{Lower, Lowering};
use crate::units::Position;

impl Lowering<'_> {
    pub fn item(&mut self) -> Lower<Item> {
        Ok(match self.position {
            Position::Unit => match self.id.kind {
                Kind::Header => Item::Header(self.header()?),
                Kind::Shared => Item::Shared(self.shared()?),
                _ => Item::Procedure(self.unit_procedure()?),
            },
            Position::Parameter(index) => match &self.unit.parameters[index] {
                Parameter::Type(_) => Item::TypeParameter,
                Parameter::Constant(constant) => {
                    Item::ConstantParameter(self.named_type(&constant.ty)?)
                }
                Parameter::Definition(definition) => Item::Signature(self.signature(definition)?),
                Parameter::Operation(operation) => Item::Operation(self.operation(operation)?),
            },
            Position::Derived(index, op) => match &self.unit.items[index] {
                Written::InductiveType(declared) => {
                    Item::Signature(self.derived_signature(declared, op)?)
                }
                _ => unreachable!("only an inductive type comes with functions"),
            },
            Position::Item(index) => self.part_of(&self.unit.items[index])?,
        })
    }

    fn part_of(&mut self, declaration: &Written) -> Lower<Item> {
        Ok(match (declaration, self.id.kind) {
            (Written::Definition(definition), Kind::Signature) => {
                Item::Signature(self.signature(definition)?)
            }
            (Written::Definition(definition), _) => Item::Definition(self.definition(definition)?),
            (Written::InductiveType(declared), Kind::Signature) => {
                Item::Signature(self.inductive_signature(declared)?)
            }
            (Written::InductiveType(declared), _) => {
                Item::Constructors(self.constructors(declared)?)
            }
            (Written::Theorem(ast::Theorem { proof: Some(proof), .. }), Kind::Proof)
            | (Written::Proof(_, proof), _) => Item::Proof(self.proof(proof)?),
            (Written::Theorem(theorem), _) => Item::Theorem(self.theorem(theorem)?),
            (Written::Family(family), Kind::Model) => {
                Item::Model(self.closed_math_type(family.model)?)
            }
            (Written::Family(family), _) => Item::Family(self.family(family)?),
            (Written::Type(declaration), Kind::Type) => Item::Type(self.type_item(declaration)?),
            (Written::Type(declaration), Kind::Representation) => {
                Item::Representation(self.representation(declaration)?)
            }
            (Written::Type(declaration), _) => Item::Procedure(self.type_procedure(declaration)?),
            (Written::Facility(facility), Kind::Instantiation) => {
                Item::Facility(self.instantiation(facility)?)
            }
            (Written::Facility(facility), Kind::Facility) => {
                Item::Facility(self.facility(facility)?)
            }
            (Written::Facility(facility), _) => Item::Procedure(self.adapter(facility)?),
            (Written::Operation(operation, _), Kind::Operation) => {
                Item::Operation(self.operation(operation)?)
            }
            (Written::Operation(operation, Some(body)), _) => {
                Item::Procedure(self.procedure(operation, body, true)?)
            }
            (Written::Procedure(operation, body), _) => {
                Item::Procedure(self.procedure(operation, body, false)?)
            }
            (Written::AbstractVariable(variable), _) => {
                Item::Variable(Variable::Abstract(self.closed_math_type(variable.ty)?))
            }
            (Written::Variable(variable), _) => Item::Variable(self.own_variable(variable)?),
            _ => unreachable!("the outline gives no item to a clause"),
        })
    }
}
