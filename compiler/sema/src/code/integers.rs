//! The two integer types. A value of either serves for the other through a call, so that narrowing
//! is proved not to overflow like any operator.

use resolvent_core::*;
use resolvent_syntax::Span;

use super::Builder;
use super::calls::Resolved;
use super::expression::{Form, Typed};
use crate::diagnostic::Code;
use crate::lower::Lower;
use crate::units::{library, outline};

impl Typed {
    pub fn is_conversion(&self) -> bool {
        let Form::Call(call) = &self.form else { return false };
        let Resolved::Operation { callee, .. } = &**call else { return false };
        matches!(callee.primitive, Some(Primitive::Widen | Primitive::Narrow))
    }

    /// Whether it is a number that is a literal of `ty` too.
    fn is_literal_of(&self, ty: &Type) -> bool {
        matches!(&self.form, Form::Literal(Literal::Integer(value))
            if *ty == Type::UNBOUNDED || i64::try_from(&value.0).is_ok())
    }
}

impl Builder<'_, '_> {
    /// A literal is of the type that `Integer` means in its unit.
    pub(super) fn integer(&mut self, value: IBig, span: Span) -> Lower<Typed> {
        let literal = Typed {
            form: Form::Literal(Literal::Integer(value.into())),
            ty: Type::UNBOUNDED,
            span,
        };
        let ty = self.cx.integer_type();
        if !literal.is_literal_of(&ty) {
            let hint = format!(
                "an Integer lies between {} and {}, unless the unit uses `{}`",
                i64::MIN,
                i64::MAX,
                library::UNBOUNDED_CONCEPT
            );
            self.cx.note(
                Code::OutOfRange,
                span,
                "this number does not fit in an Integer",
                Some(hint),
            );
        }
        self.converted(literal, &ty)
    }

    fn is_integer(&self, ty: &Type) -> bool {
        [Type::INTEGER, Type::UNBOUNDED].contains(self.cx.program().structure(ty))
    }

    pub(super) fn converts(&self, found: &Type, wanted: &Type) -> bool {
        matches!(wanted, Type::Scalar(_))
            && self.is_integer(found)
            && self.is_integer(wanted)
            && !self.serves_as(found, wanted)
    }

    /// `typed` as a value of `wanted` if that is the other integer type, and else as it is.
    pub(super) fn converted(&mut self, typed: Typed, wanted: &Type) -> Lower<Typed> {
        if !self.converts(&typed.ty, wanted) {
            return Ok(typed);
        }
        if typed.is_literal_of(wanted) {
            return Ok(Typed { ty: wanted.clone(), ..typed });
        }
        let name = Name::from(if *wanted == Type::UNBOUNDED { "Widened" } else { "Narrowed" });
        let concept = outline(self.cx.db, library::scalar_concept(self.cx.db, Scalar::Unbounded));
        let callee = self.cx.callee(concept.all_named(name)[0].into())?;
        self.as_value(Resolved::Operation { callee, span: typed.span, arguments: vec![typed] })
    }

    /// Gives literals the type of the integers beside them, so that `i + 1` converts nothing.
    pub(super) fn match_literals(&self, arguments: &mut [Typed]) {
        let others = arguments.iter().filter(|argument| !matches!(argument.form, Form::Literal(_)));
        let Some(scalar) = self.widest(others.map(|argument| &argument.ty)) else { return };
        let ty = Type::Scalar(scalar);
        for literal in arguments.iter_mut().filter(|argument| argument.is_literal_of(&ty)) {
            literal.ty = ty.clone();
        }
    }

    /// The scalar type whose built-in operations apply to arguments of these types.
    pub(super) fn leading_scalar(&self, types: &[&Type]) -> Option<Scalar> {
        match *self.cx.program().structure(types.first()?) {
            Type::Scalar(Scalar::Integer) => self.widest(types.iter().copied()),
            Type::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// Whether a built-in operation is sought among the unbounded integer's, though no argument is
    /// one.
    pub(super) fn prefers_unbounded(&self, name: Name, types: &[&Type]) -> bool {
        let is_only_theirs = matches!(
            &*name,
            "IsPositive" | "IsNegative" | "Add" | "Subtract" | "Multiply" | "Widened" | "Narrowed"
        );
        let fits_neither = types.first().is_some_and(|ty| !self.is_integer(ty));
        match fits_neither {
            true => self.cx.integer_type() == Type::UNBOUNDED,
            false => is_only_theirs,
        }
    }

    fn widest<'t>(&self, types: impl Iterator<Item = &'t Type> + Clone) -> Option<Scalar> {
        [Scalar::Unbounded, Scalar::Integer].into_iter().find(|&scalar| {
            types.clone().any(|ty| *self.cx.program().structure(ty) == Type::Scalar(scalar))
        })
    }
}
