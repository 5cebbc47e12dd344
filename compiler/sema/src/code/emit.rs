//! Turning typed expressions into steps. This is where the order of evaluation, copies and moves
//! are decided, once, for both proof and machine code.

use resolvent_core::*;
use resolvent_syntax::Span;

use super::Builder;
use super::arrays::ArrayCall;
use super::calls::Resolved;
use super::expression::{Form, Typed, TypedPlace, TypedSelector};
use crate::diagnostic::Code;
use crate::lower::Lower;

/// What may become of a variable that has no `Replica` when its value is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Uncopyable {
    Refuse,
    Move,
}

impl Builder<'_, '_> {
    pub(super) fn assign(&mut self, target: &Typed, source: &Typed, span: Span) -> Lower<()> {
        let place = self.written_place(target)?;
        let source =
            &self.converted(source.clone(), &self.cx.program().structure(&target.ty).clone())?;
        // A type takes a value of the type that represents it, and the other way round.
        let ty = if self.serves_as(&target.ty, &source.ty) { &source.ty } else { &target.ty };
        self.require(source, ty)?;
        let value = self.value_as(source, ty, Uncopyable::Refuse)?;
        self.steps.push(Step::Assign(place, value, self.cx.site(span)));
        Ok(())
    }

    pub(super) fn swap(&mut self, left: &Typed, right: &Typed) -> Lower<()> {
        if !self.serves_as(&left.ty, &right.ty) {
            self.require(right, &left.ty)?;
        }
        let (left, right) = (self.written_place(left), self.written_place(right));
        self.steps.push(Step::Swap(left?, right?));
        Ok(())
    }

    pub(super) fn call_statement(&mut self, call: &Resolved) -> Lower<()> {
        match call {
            Resolved::Operation { callee, arguments, span } if callee.result.is_none() => {
                self.invoke(callee, arguments, *span).map(drop)
            }
            Resolved::Array(call, span) if !matches!(**call, ArrayCall::Read(_)) => {
                self.array_statement(call, *span)
            }
            Resolved::Clear(variable, span) => {
                let (place, initial) =
                    (self.written_place(variable)?, self.temporary(&variable.ty));
                let site = self.cx.site(*span);
                self.steps.extend([Step::Initialize(initial), Step::Assign(place, initial, site)]);
                Ok(())
            }
            Resolved::Operation { span, .. } | Resolved::Array(_, span) => Err(self.cx.error_with(
                Code::NotAValue,
                *span,
                "the result of this call is not used",
                Some("assign it to a variable"),
            )),
        }
    }

    /// A temporary that holds the value of a scalar expression.
    pub(super) fn scalar(&mut self, typed: &Typed, ty: &Type) -> Lower<LocalId> {
        self.value_as(typed, ty, Uncopyable::Refuse)
    }

    /// A temporary of type `ty`, which `typed` serves as, with a value of its own.
    pub(super) fn value_as(
        &mut self,
        typed: &Typed,
        ty: &Type,
        uncopyable: Uncopyable,
    ) -> Lower<LocalId> {
        match &typed.form {
            Form::Literal(literal) => {
                let temporary = self.temporary(ty);
                self.steps.push(Step::Literal(temporary, literal.clone()));
                Ok(temporary)
            }
            Form::Place(_) => self.copy(typed, ty, uncopyable),
            Form::Call(call) => match &**call {
                Resolved::Operation { callee, arguments, span } => {
                    Ok(self.invoke(callee, arguments, *span)?.expect("a value has a result"))
                }
                Resolved::Array(call, _) if let ArrayCall::Read(element) = &**call => {
                    self.copy(element, ty, Uncopyable::Refuse)
                }
                Resolved::Array(..) | Resolved::Clear(..) => unreachable!("these have no result"),
            },
            Form::ShortCircuit { decided_by, operands } => {
                let result = self.scalar(&operands[0], &Type::BOOLEAN)?;
                let before = std::mem::take(&mut self.steps);
                let right = self.scalar(&operands[1], &Type::BOOLEAN);
                let steps = std::mem::replace(&mut self.steps, before);
                self.steps.push(Step::ShortCircuit {
                    result,
                    decided_by: *decided_by,
                    steps,
                    right: right?,
                });
                Ok(result)
            }
        }
    }

    fn copy(&mut self, source: &Typed, ty: &Type, uncopyable: Uncopyable) -> Lower<LocalId> {
        if !matches!(ty, Type::Scalar(_) | Type::Auxiliary(_)) {
            if let (Some(replica), None) = (self.replica(ty, source.span)?, source.as_constant()) {
                return Ok(self
                    .invoke(&replica, std::slice::from_ref(source), source.span)?
                    .expect("`Replica` has a result"));
            }
            // A constant is of a scalar type in every instance, even where its type is generic.
            if !matches!(self.cx.program().structure(ty), Type::Scalar(_))
                && source.as_constant().is_none()
            {
                return self.take(source, ty, uncopyable);
            }
        }
        let (place, temporary) = (self.place(source)?, self.temporary(ty));
        self.steps.push(Step::Copy(temporary, place));
        Ok(temporary)
    }

    fn take(&mut self, source: &Typed, ty: &Type, uncopyable: Uncopyable) -> Lower<LocalId> {
        let is_field = |selector: &TypedSelector| matches!(selector, TypedSelector::Field(_));
        let is_movable = match &source.form {
            Form::Place(TypedPlace { root: Root::Local(_), path }) => path.iter().all(is_field),
            _ => false,
        };
        if uncopyable == Uncopyable::Refuse || !is_movable {
            let message =
                format!("this would be a copy, and `{}` has no `Replica`", self.cx.type_name(ty));
            return Err(self.cx.error_with(
                Code::NoReplica,
                source.span,
                message,
                Some("move the value with `:=:`, which copies nothing"),
            ));
        }
        // The variable is left with a value of its own type, whatever that type serves as.
        let (place, temporary) = (self.written_place(source)?, self.temporary(&source.ty));
        self.steps.extend([
            Step::Initialize(temporary),
            Step::Swap(temporary.into(), place.clone()),
            Step::Obscure(place),
        ]);
        self.moves.push(source.span);
        Ok(temporary)
    }

    pub(super) fn written_place(&mut self, typed: &Typed) -> Lower<Place> {
        let place = self.place(typed)?;
        self.check_may_write(place.root, typed.span).map(|()| place)
    }

    pub(super) fn check_may_write(&mut self, root: Root, span: Span) -> Lower<()> {
        let is_preserved = match root {
            Root::Constant(_) => {
                return Err(self.cx.error(
                    Code::NotAVariable,
                    span,
                    "a constant cannot be changed",
                ));
            }
            Root::Local(local) => self.modes.get(local.index()) == Some(&Mode::Preserves),
            Root::Shared(variable) => self.preserved.contains(&variable),
        };
        if is_preserved {
            let hint = "with `restores` it may be changed, so long as its value is put back";
            return Err(self.cx.error_with(
                Code::ModeBroken,
                span,
                "this would change what is `preserves`, which may only be read",
                Some(hint),
            ));
        }
        Ok(())
    }

    /// Evaluates and checks the indexes of a place.
    pub(super) fn place(&mut self, typed: &Typed) -> Lower<Place> {
        let Form::Place(written) = &typed.form else {
            return Err(self.cx.error(Code::NotAVariable, typed.span, "a variable is needed here"));
        };
        let mut place = Place { root: written.root, path: Vec::new() };
        for selector in &written.path {
            match selector {
                TypedSelector::Field(field) => place.path.push(Selector::Field(*field)),
                TypedSelector::Index(index, span) => place = self.index(&place, index, *span)?,
            }
        }
        Ok(place)
    }

    pub(super) fn index(&mut self, array: &Place, index: &Typed, span: Span) -> Lower<Place> {
        let index = self.scalar(index, &Type::INTEGER)?;
        self.steps.push(Step::CheckIndex(array.clone(), index, self.cx.site(span)));
        Ok(Place { root: array.root, path: [&array.path[..], &[Selector::Index(index)]].concat() })
    }

    pub(super) fn temporary(&mut self, ty: &Type) -> LocalId {
        self.locals.push(Local { name: None, ty: ty.clone() });
        LocalId(self.locals.len() as u32 - 1)
    }
}
