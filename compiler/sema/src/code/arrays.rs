//! The operations of `Static_Array_Template`, which every array has.

use resolvent_core::*;
use resolvent_syntax::Span;

use super::Builder;
use super::emit::Uncopyable;
use super::expression::Typed;
use crate::diagnostic::{Code, count};
use crate::lower::Lower;

/// Such a call, as what it does to the elements.
#[derive(Clone)]
pub(super) enum ArrayCall {
    Read(Typed),
    SwapEntry { array: Typed, entry: Typed, index: Typed },
    SwapTwo { array: Typed, first: Typed, second: Typed },
    Assign { array: Typed, value: Typed, index: Typed, entry: Type },
}

impl Builder<'_, '_> {
    pub(super) fn array_call(
        &mut self,
        name: &str,
        arguments: &[Typed],
        span: Span,
    ) -> Lower<Option<ArrayCall>> {
        let Some(Type::Array(ty)) =
            arguments.first().map(|array| self.cx.program().structure(&array.ty).clone())
        else {
            return Ok(None);
        };
        let wanted: &[&Type] = match name {
            "Entry_Replica" => &[&Type::INTEGER],
            "Swap_Entry" | "Assign_Entry" => &[&ty.entry, &Type::INTEGER],
            "Swap_Two_Entries" => &[&Type::INTEGER, &Type::INTEGER],
            _ => return Ok(None),
        };
        if arguments.len() != wanted.len() + 1 {
            return Err(self.cx.error(
                Code::NoSuchOverload,
                span,
                format!(
                    "`{name}` takes {}, not {}",
                    count(wanted.len() + 1, "argument"),
                    arguments.len()
                ),
            ));
        }
        let mut arguments = arguments.to_vec();
        for (argument, wanted) in arguments[1..].iter_mut().zip(wanted) {
            *argument = self.converted(argument.clone(), wanted)?;
            self.require(argument, wanted)?;
        }
        let [array, second, last] = [0, 1, wanted.len()].map(|index| arguments[index].clone());
        Ok(Some(match name {
            "Entry_Replica" => ArrayCall::Read(self.element(array, last, span)?),
            "Swap_Entry" => ArrayCall::SwapEntry { array, entry: second, index: last },
            "Assign_Entry" => {
                ArrayCall::Assign { array, value: second, index: last, entry: ty.entry.clone() }
            }
            _ => ArrayCall::SwapTwo { array, first: second, second: last },
        }))
    }

    pub(super) fn array_statement(&mut self, call: &ArrayCall, span: Span) -> Lower<()> {
        let step = match call {
            ArrayCall::SwapEntry { array, entry, index } => {
                let (whole, other) = (self.written_place(array)?, self.written_place(entry)?);
                let element = self.index(&whole, index, span)?;
                self.keep_apart(&whole, &other, entry.span)?;
                Step::Swap(element, other)
            }
            ArrayCall::SwapTwo { array, first, second } => {
                let whole = self.written_place(array)?;
                Step::Swap(self.index(&whole, first, span)?, self.index(&whole, second, span)?)
            }
            ArrayCall::Assign { array, value, index, entry } => {
                let (whole, value) =
                    (self.written_place(array)?, self.value_as(value, entry, Uncopyable::Move)?);
                Step::Assign(self.index(&whole, index, span)?, value, self.cx.site(span))
            }
            ArrayCall::Read(_) => unreachable!("it has a result"),
        };
        self.steps.push(step);
        Ok(())
    }
}
