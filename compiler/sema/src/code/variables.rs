//! Variables and constants in code, with their fields and elements.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::{ExprId, Ident};

use super::Builder;
use super::expression::{Form, Typed, TypedSelector};
use crate::diagnostic::{Code, did_you_mean};
use crate::index::Meaning;
use crate::lower::{Lower, Reported, Tier};

const VARIABLE_KINDS: &[ItemKind] = &[ItemKind::ConstantParameter, ItemKind::Variable];

impl Builder<'_, '_> {
    pub(super) fn variable(&mut self, name: Ident) -> Lower<Typed> {
        let span = name.span;
        if let Some(index) = self.visible.iter().position(|local| local.name == name.name) {
            self.cx.note_meaning(name, Meaning::Local(index));
            self.cx.check_is_typed(name.name)?;
            return Ok(Typed::variable(
                Root::Local(LocalId(index as u32)),
                &self.locals[index].ty,
                span,
            ));
        }
        if let Some(&member) = self.cx.tier(None, Tier::Own, name.name, VARIABLE_KINDS).first() {
            self.cx.note_meaning(name, Meaning::Member(member));
            return match self.cx.need(member.item)? {
                Item::ConstantParameter(ty) => {
                    Ok(Typed::variable(Root::Constant(member), ty, span))
                }
                Item::Variable(Variable::Concrete(declared)) => {
                    Ok(Typed::variable(Root::Shared(member), &declared.ty, span))
                }
                _ => {
                    let message = format!(
                        "`{member}` is a concept's variable, which exists only in assertions"
                    );
                    Err(self.cx.error(Code::SharedState, span, message))
                }
            };
        }
        let truth = match &*name.name {
            "true" | "True" => true,
            "false" | "False" => false,
            _ => return Err(self.no_variable(name)),
        };
        Ok(Typed { form: Form::Literal(Literal::Boolean(truth)), ty: Type::BOOLEAN, span })
    }

    fn no_variable(&mut self, name: Ident) -> Reported {
        if self.cx.declares(name.name, &[ItemKind::Operation]) {
            let message = format!("`{}` is an operation", name.name);
            let hint = "a call needs its parentheses";
            return self.cx.error_with(Code::NotAVariable, name.span, message, Some(hint));
        }
        if self.cx.can_mean(None, name.name, &[ItemKind::Signature]) {
            let message = format!("`{}` exists only in assertions", name.name);
            let hint = match &*name.name {
                "min_int" | "max_int" => "code calls `Min_Int()` and `Max_Int()`",
                _ => "code calls operations instead, such as `Length(Q) = 0` for an empty queue",
            };
            return self.cx.error_with(Code::UnknownName, name.span, message, Some(hint));
        }
        let locals = Vec::from_iter(self.visible.iter().map(|local| local.name));
        self.cx.unknown("variable", None, name, VARIABLE_KINDS, &locals)
    }

    pub(super) fn field(&mut self, owner: ExprId, name: Ident, span: Span) -> Lower<Typed> {
        let owner = self.typed(owner)?;

        let Type::Record(record) = self.cx.program().structure(&owner.ty).clone() else {
            let hint = matches!(owner.ty, Type::Family(_)).then_some(
                "the parts of its model exist only in assertions; code calls its operations",
            );
            return Err(self.cx.error_with(
                Code::TypeMismatch,
                name.span,
                format!("a value of type `{}` has no fields", self.cx.type_name(&owner.ty)),
                hint,
            ));
        };
        let Some(index) = record.fields.iter().position(|field| field.0 == name.name) else {
            let hint = did_you_mean(&name.name, record.fields.iter().map(|field| field.0));
            return Err(self.cx.error_with(
                Code::UnknownName,
                name.span,
                format!("`{}` has no field `{}`", self.cx.type_name(&owner.ty), name.name),
                hint,
            ));
        };
        self.cx.note_field(name, &MathType::Program(owner.ty.clone()), &record.fields);
        self.select(owner, TypedSelector::Field(index as u32), &record.fields[index].1, span)
    }

    pub(super) fn element(&mut self, array: Typed, index: Typed, span: Span) -> Lower<Typed> {
        if let Some(entry) = self.cx.program().dynamic_entry(&array.ty).cloned() {
            // A container gives its entries back with their conventions, which nothing would prove.
            if let Some(own) = self.cx.program().representations_in(&entry).first() {
                let message = format!(
                    "inside its realization, a `{}` cannot be indexed in a dynamic array",
                    own.name
                );
                let hint = Some("use `Append` and `Remove_Last`");
                return Err(self.cx.error_with(Code::Unsupported, span, message, hint));
            }
            return self.select(array, TypedSelector::Index(index, span), &entry, span);
        }
        let Type::Array(ty) = self.cx.program().structure(&array.ty).clone() else {
            let message =
                format!("a value of type `{}` is not an array", self.cx.type_name(&array.ty));
            let is_text = array.ty == Type::Scalar(Scalar::Text);
            let hint = is_text.then_some("`Character_At(S, I)` gives a character, counting from 0");
            return Err(self.cx.error_with(Code::TypeMismatch, array.span, message, hint));
        };
        self.select(array, TypedSelector::Index(index, span), &ty.entry, span)
    }

    fn select(
        &mut self,
        whole: Typed,
        selector: TypedSelector,
        ty: &Type,
        span: Span,
    ) -> Lower<Typed> {
        match whole.form {
            Form::Place(mut place) if !matches!(place.root, Root::Constant(_)) => {
                place.path.push(selector);
                Ok(Typed { form: Form::Place(place), ty: ty.clone(), span })
            }
            _ => Err(self.cx.error_with(
                Code::NotAVariable,
                whole.span,
                "only a variable has parts",
                Some("put the value in a variable first"),
            )),
        }
    }
}
