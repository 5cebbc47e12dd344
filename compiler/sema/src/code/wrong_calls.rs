//! Saying why no operation fits a call.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::Ident;

use super::Builder;
use super::calls::{Callee, OPERATION};
use super::expression::Typed;
use crate::diagnostic::Code;
use crate::lower::{Lowering, Qualifier, Reported};
use crate::units::{library, outline};

impl Builder<'_, '_> {
    /// `unfit` are the operations of that name that were tried.
    pub(super) fn no_overload(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
        arguments: &[Typed],
        mut unfit: Vec<Callee>,
        span: Span,
    ) -> Reported {
        let takes_auxiliary = |callee: &Callee| {
            callee.parameters.iter().any(|(_, ty)| matches!(ty, Type::Auxiliary(_)))
        };
        if !unfit.iter().any(takes_auxiliary)
            && let Err(reported) = arguments.iter().try_for_each(|it| self.check_is_real(it))
        {
            return reported;
        }
        if unfit.is_empty() && qualifier.is_none() {
            // Only the concept of the first argument's type has been tried.
            let namesake = self.cx.scalar_operations().find(|item| item.name == name.name);
            unfit.extend(namesake.and_then(|item| self.cx.callee(item.into()).ok()));
        }
        let has_as_many = |callee: &&Callee| callee.parameters.len() == arguments.len();
        let Some(nearest) = unfit.iter().find(has_as_many).or(unfit.first()) else {
            return self.no_operation(qualifier, name);
        };
        let types = Vec::from_iter(arguments.iter().map(|it| self.cx.type_name(&it.ty)));
        let message = format!("no operation `{}` takes ({})", name.name, types.join(", "));
        let hint = match (updating_operator(nearest), arguments) {
            (Some(operator), [first, _]) if first.ty == Type::INTEGER => format!(
                "it is for the `Integer` of `{}`; with this one, write `n := n {operator} m`",
                library::UNBOUNDED_CONCEPT
            ),
            _ => format!("there is `{}`", self.cx.spell_callee(nearest)),
        };
        self.cx.error_with(Code::NoSuchOverload, span, message, Some(hint))
    }

    fn no_operation(&mut self, qualifier: Option<&Qualifier>, name: Ident) -> Reported {
        if self.visible.iter().any(|local| local.name == name.name) {
            let message = format!("`{}` is a variable, not an operation", name.name);
            let hint = "code writes an element of an array as `A[i]`";
            return self.cx.error_with(Code::NoSuchOverload, name.span, message, Some(hint));
        }
        if self.cx.can_mean(qualifier, name.name, &[ItemKind::Signature]) {
            let message =
                format!("`{}` is a mathematical definition, which code cannot call", name.name);
            let hint = "definitions are for assertions; write an operation whose `ensures` uses it";
            return self.cx.error_with(Code::UnknownName, name.span, message, Some(hint));
        }
        let of_scalars = self.cx.scalar_operations().map(|item| self.cx.built_in_name(item.name));
        let built_in = Vec::from_iter(of_scalars.chain(library::text_operations(self.cx.db)));
        self.cx.unknown("operation", qualifier, name, OPERATION, &built_in)
    }
}

/// The operator of `Add`, `Subtract` or `Multiply`.
fn updating_operator(callee: &Callee) -> Option<char> {
    match callee.primitive.filter(|_| callee.result.is_none())? {
        Primitive::Sum => Some('+'),
        Primitive::Difference => Some('-'),
        Primitive::Product => Some('*'),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn spell_callee(&self, callee: &Callee) -> String {
        let program = self.program();
        let parameters =
            program.operation(callee.member.item).parameters.iter().zip(&callee.parameters);
        let parameters: Vec<_> = parameters
            .map(|(parameter, (mode, ty))| {
                let (kind, ty) = match ty {
                    Type::Auxiliary(model) => (" Aux_Var", self.math_type_name(model, &[], &[])),
                    _ => ("", self.type_name(ty)),
                };
                format!("{}{kind} {}: {ty}", mode.keyword(), parameter.name)
            })
            .collect();
        let result = callee
            .result
            .as_ref()
            .map(|ty| format!(": {}", self.type_name(ty)))
            .unwrap_or_default();
        let (open, separator) = self.tree.dialect.pick(("(", "; "), (" (", ", "));
        let name = match callee.primitive {
            Some(_) => self.built_in_name(callee.member.item.name).to_string(),
            None => callee.member.to_string(),
        };
        format!("{name}{open}{}){result}", parameters.join(separator))
    }

    /// What this unit's dialect calls a built-in operation.
    fn built_in_name(&self, name: Name) -> Name {
        let own = |[clemson, ohio_state]: [&str; 2]| {
            Name::from(self.tree.dialect.pick(clemson, ohio_state))
        };
        Primitive::names(&name).map_or(name, own)
    }

    fn scalar_operations(&self) -> impl Iterator<Item = ItemId> {
        let concepts = library::scalars().map(|scalar| library::scalar_concept(self.db, scalar));
        concepts.flat_map(|unit| outline(self.db, unit).unit.items_of(ItemKind::Operation))
    }
}
