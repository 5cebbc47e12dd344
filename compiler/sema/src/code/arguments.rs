//! Passing arguments: which go as values, places or copies, and that no two places overlap.

use resolvent_core::*;
use resolvent_syntax::Span;

use super::Builder;
use super::calls::Callee;
use super::emit::Uncopyable;
use super::expression::{Form, Typed};
use crate::diagnostic::Code;
use crate::lower::Lower;

impl Builder<'_, '_> {
    /// Calls `callee`, and gives the temporary that holds any result.
    pub(super) fn invoke(
        &mut self,
        callee: &Callee,
        written: &[Typed],
        span: Span,
    ) -> Lower<Option<LocalId>> {
        let (mut arguments, mut copies, mut moved) = (Vec::new(), Vec::new(), Vec::new());
        for (index, argument) in written.iter().enumerate() {
            let (mode, ty) = &callee.parameters[index];
            let is_copied = argument.as_constant().is_some() || argument.is_conversion();
            arguments.push(match mode {
                Mode::Evaluates => {
                    let value = self.value_as(argument, ty, Uncopyable::Move)?;
                    if let (Form::Place(_), Some(Step::Obscure(place))) =
                        (&argument.form, self.steps.last())
                    {
                        moved.push((place.clone(), argument.span));
                    }
                    Argument::Value(value)
                }
                Mode::Restores | Mode::Preserves if is_copied => {
                    let copy = self.scalar(argument, ty)?;
                    copies.push(copy);
                    Argument::Place(copy.into())
                }
                _ => Argument::Place(self.passed_place(callee, index, argument)?),
            });
        }
        self.check_overlap(callee, written, &arguments, &moved)?;
        self.copy_shared_scalars(callee, &mut arguments, &mut copies);
        let site = self.cx.site(span);
        let result = callee.result.as_ref().map(|ty| self.temporary(ty));

        self.steps.push(Step::Call(Call { callee: callee.member, arguments, result, site }));
        copies.retain(|copy| match self.locals[copy.index()].ty {
            Type::Scalar(scalar) => scalar == Scalar::Text,
            _ => true,
        });
        self.steps.extend(copies.into_iter().map(|copy| Step::Finalize(copy, site)));
        Ok(result)
    }

    /// The variable that is given for parameter `index`.
    fn passed_place(&mut self, callee: &Callee, index: usize, argument: &Typed) -> Lower<Place> {
        let (mode, ty) = &callee.parameters[index];
        if !matches!(argument.form, Form::Place(_)) {
            let (name, mode) = (callee.member.item.name, mode.keyword());
            let message = format!("`{name}` {mode} this argument, so it must be a variable");
            let hint = "put the value in one first; only `evaluates` takes any expression";
            return Err(self.cx.error_with(Code::NotAVariable, argument.span, message, Some(hint)));
        }
        // The realization of a type may rearrange its fields under any mode.
        let is_rearranged = !self.is_exported
            && callee.member.facility.is_none()
            && self.cx.program().operation(callee.member.item).parameters[index].ty != *ty;
        if mode.writes() || is_rearranged {
            self.written_place(argument)
        } else {
            self.place(argument)
        }
    }

    /// `moved` are the places that `evaluates` has taken values from.
    fn check_overlap(
        &mut self,
        callee: &Callee,
        written: &[Typed],
        arguments: &[Argument],
        moved: &[(Place, Span)],
    ) -> Lower<()> {
        let places = || {
            arguments.iter().enumerate().filter_map(|(index, argument)| match argument {
                Argument::Place(place) => Some((index, place)),
                Argument::Value(_) => None,
            })
        };
        for (place, span) in moved {
            places().try_for_each(|(_, other)| self.keep_apart(other, place, *span))?;
        }
        let is_copyable =
            |index: usize| matches!(callee.parameters[index], (Mode::Preserves, Type::Scalar(_)));
        for (later, place) in places() {
            for (earlier, other) in places().take_while(|&(earlier, _)| earlier < later) {
                if !(is_copyable(earlier) && is_copyable(later)) {
                    self.keep_apart(other, place, written[later].span)?;
                }
            }
        }
        Ok(())
    }

    /// Passes as a copy each `preserves` scalar that may be the same place as an earlier one.
    fn copy_shared_scalars(
        &mut self,
        callee: &Callee,
        arguments: &mut [Argument],
        copies: &mut Vec<LocalId>,
    ) {
        let mut roots = Vec::new();
        for (argument, (mode, ty)) in arguments.iter_mut().zip(&callee.parameters) {
            if let (Argument::Place(place), Mode::Preserves, Type::Scalar(_)) = (argument, mode, ty)
            {
                if roots.contains(&place.root) {
                    let copy = *copies.push_mut(self.temporary(ty));
                    self.steps.push(Step::Copy(copy, std::mem::replace(place, copy.into())));
                }
                roots.push(place.root);
            }
        }
    }

    pub(super) fn keep_apart(&mut self, first: &Place, second: &Place, span: Span) -> Lower<()> {
        let mut indexes = Vec::new();
        if first.root != second.root {
            return Ok(());
        }
        for pair in first.path.iter().zip(&second.path) {
            match pair {
                (Selector::Index(one), Selector::Index(other)) => indexes.push((*one, *other)),
                (one, other) if one != other => return Ok(()),
                _ => {}
            }
        }
        if indexes.is_empty() {
            let hint = "the operation was proved for variables that share nothing; pass a copy";
            return Err(self.cx.error_with(
                Code::Overlap,
                span,
                "this argument overlaps another one",
                Some(hint),
            ));
        }
        self.steps.push(Step::CheckApart(indexes, self.cx.site(span)));
        Ok(())
    }
}
