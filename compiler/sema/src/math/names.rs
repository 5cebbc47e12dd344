//! Variables and fields in assertions.

use std::sync::Arc;

use resolvent_core::*;
use resolvent_syntax::ast::{ExprId, ExprKind, Ident};

use super::declared::VALUE_KINDS;
use super::{Abstraction, Checker, Typed};
use crate::diagnostic::{Code, did_you_mean};
use crate::index::Meaning;
use crate::lower::Lower;
use crate::units::outline;

impl Checker<'_, '_> {
    pub(super) fn is_variable(&self, name: Name) -> bool {
        self.is_near(name)
            || self.cx.declares(name, &[ItemKind::ConstantParameter, ItemKind::Variable])
    }

    /// Whether it is a bound variable or a local.
    fn is_near(&self, name: Name) -> bool {
        self.bound.iter().any(|bound| bound.0 == name)
            || self.names.locals.iter().any(|local| local.name == name)
    }

    /// A name that is not a variable of the assertion itself, nor a field of a value.
    pub(super) fn as_declared_name(&self, expr: ExprId) -> Option<(Option<Ident>, Ident)> {
        self.cx.as_name(expr).filter(|&(qualifier, name)| {
            match (qualifier, &self.cx.tree[expr].kind) {
                (Some(owner), ExprKind::Field(..)) => {
                    !self.is_near(owner.name)
                        && !self.cx.declares(owner.name, VALUE_KINDS)
                        && &*owner.name != "Conc"
                        && self.cx.find_qualifier(owner.name).is_some()
                }
                (Some(_), _) => true,
                (None, _) => !self.is_near(name.name) && !matches!(&*name.name, "true" | "false"),
            }
        })
    }

    pub(super) fn name_or_field(&mut self, expr: ExprId) -> Lower<Typed> {
        if let Some((qualifier, name)) = self.as_declared_name(expr) {
            return self.declared(qualifier, name, None, expr);
        }
        match self.cx.tree[expr].kind {
            ExprKind::Field(owner, name)
                if self.cx.tree[owner].kind == ExprKind::Name(Name::from("Conc")) =>
            {
                self.abstract_value(name)
            }
            ExprKind::Field(owner, name) => self.field(owner, name),
            ExprKind::Name(name) => self.variable(Ident { name, span: self.cx.span(expr) }),
            _ => unreachable!("a qualified name is a declared one"),
        }
    }

    fn field(&mut self, owner: ExprId, name: Ident) -> Lower<Typed> {
        let (record, ty) = self.value(owner)?;
        if let MathType::Inductive(id, arguments) = self.shape(&ty) {
            return self.selection(record, id, arguments, name);
        }
        let MathType::Record(fields) = self.shape(&ty) else {
            return Err(self.cx.error(
                Code::TypeMismatch,
                name.span,
                format!("a value of type {} has no fields", self.describe(&ty)),
            ));
        };
        let Some(index) = fields.iter().position(|field| field.0 == name.name) else {
            let hint = did_you_mean(&name.name, fields.iter().map(|field| field.0));
            return Err(self.cx.error_with(
                Code::UnknownName,
                name.span,
                format!("{} has no field `{}`", self.describe(&ty), name.name),
                hint,
            ));
        };
        let owner = self.resolve(&ty).clone();
        self.cx.note_field(name, &owner, &fields);
        Ok((Math::Field(Box::new(record), index as u32), fields[index].1.clone()))
    }

    /// `value.name`, for a value of an inductive type.
    fn selection(
        &mut self,
        value: Math,
        id: ItemId,
        arguments: Arc<[MathType]>,
        name: Ident,
    ) -> Lower<Typed> {
        let constructors = self.cx.need_constructors(id)?;
        let fields = || {
            (0..).zip(constructors).flat_map(|(index, constructor)| {
                (0..)
                    .zip(&constructor.fields)
                    .map(move |(place, field)| (MathOp::Select(index, place), field))
            })
        };
        let Some((op, (_, ty))) = fields().find(|(_, field)| field.0 == name.name) else {
            let hint = did_you_mean(&name.name, fields().map(|(_, field)| field.0));
            let message = format!("`{}` has no field `{}`", id.name, name.name);
            return Err(self.cx.error_with(Code::UnknownName, name.span, message, hint));
        };
        let mut after_type =
            outline(self.cx.db, id.unit).unit.items.iter().skip_while(|&&item| item != id);
        if let Some(&selector) = after_type.find(|item| item.name == name.name) {
            self.cx.note_meaning(name, Meaning::Member(selector.into()));
        }
        let result = ty.instantiate(&arguments);
        Ok((Math::Op(op, vec![MathType::Inductive(id, arguments)], vec![value]), result))
    }

    fn variable(&mut self, name: Ident) -> Lower<Typed> {
        if let Some(index) = self.bound.iter().rposition(|bound| bound.0 == name.name) {
            let ty = self.bound[index].1.of_values();
            self.cx.note_meaning(name, Meaning::Bound(index));
            self.cx.note_variable(name.name, ty);
            return Ok((Math::Bound(index as u32), ty.clone()));
        }
        let Some(index) = self.names.locals.iter().position(|local| local.name == name.name) else {
            return Ok((Math::Boolean(&*name.name == "true"), MathType::Boolean));
        };
        let local = &self.names.locals[index];
        self.cx.note_meaning(name, Meaning::Local(index));
        self.cx.check_is_typed(name.name)?;
        self.check_comes_in(local.comes_in || self.names.is_loop_clause, name)?;
        Ok((Math::Variable(Root::Local(LocalId(index as u32)), self.moment), local.ty.clone()))
    }

    pub(super) fn check_comes_in(&mut self, comes_in: bool, name: Ident) -> Lower<()> {
        if comes_in || !(self.names.is_entry || self.moment == Moment::Old) {
            return Ok(());
        }
        if !matches!(self.cx.id.kind, ItemKind::Operation | ItemKind::Family) {
            let message = format!("`{}` did not exist when the procedure began", name.name);
            let hint = "`#` means that moment, except in a loop's clauses";
            return Err(self.cx.error_with(Code::Misplaced, name.span, message, Some(hint)));
        }
        let message =
            format!("a contract cannot speak of the value that `{}` comes in with", name.name);
        let hint = "a result or a `replaces` parameter brings nothing in; `updates` does";
        Err(self.cx.error_with(Code::ModeBroken, name.span, message, Some(hint)))
    }

    /// `Conc.name`.
    fn abstract_value(&mut self, name: Ident) -> Lower<Typed> {
        self.cx.check_is_typed(name.name)?;
        let local = self.names.locals.iter().position(|local| local.name == name.name);
        match (self.names.abstraction, local) {
            (Abstraction::Exemplar(family), Some(local)) => {
                self.cx.note_meaning(name, Meaning::Local(local));
                let model = self.cx.need_model(family.with_kind(ItemKind::Model))?;
                Ok((Math::Variable(Root::Local(LocalId(1)), Moment::Now), model.clone()))
            }
            (Abstraction::Variables, Some(local))
                if let MathType::Program(Type::Represented(representation)) =
                    self.names.locals[local].ty =>
            {
                let found = self.cx.need_representation(representation)?;
                let model = self.cx.need_model(found.family.with_kind(ItemKind::Model))?;
                Ok((
                    Math::Abstract(representation, self.moment, Box::new(self.variable(name)?.0)),
                    model.clone(),
                ))
            }
            (Abstraction::Shared, _)
                if let Some(concept) = self.cx.program().realized_concept(self.cx.id.unit)
                    && let Some(variable) = outline(self.cx.db, concept)
                        .named(name.name, ItemKind::Variable)
                        .next() =>
            {
                self.cx.note_meaning(name, Meaning::Member(variable.into()));
                self.member(variable.into(), name)
            }
            _ => {
                let hint = "in a realization, `Conc.x` is the abstract value of a variable \
                    `x` of a type that it represents";
                Err(self.cx.error_with(
                    Code::UnknownName,
                    name.span,
                    format!("`{}` has no abstract value here", name.name),
                    Some(hint),
                ))
            }
        }
    }
}
