//! Applying a function to arguments.

use resolvent_core::*;
use resolvent_syntax::ast::{ExprId, ExprKind};

use super::declared::VALUE_KINDS;
use super::{Checker, Typed};
use crate::diagnostic::{Code, count};
use crate::lower::{Lower, each};

/// An argument that has been checked, and where it is written.
pub(super) type Operand = (Typed, ExprId);

impl Checker<'_, '_> {
    pub(super) fn call(
        &mut self,
        callee: ExprId,
        arguments: &[ExprId],
        expr: ExprId,
    ) -> Lower<Typed> {
        if let (ExprKind::Field(ty, name), [argument]) = (&self.cx.tree[callee].kind, arguments)
            && &*name.name == "Is_Initial"
            && let Some((qualifier, ty)) = self.cx.as_name(*ty)
        {
            let ty = self.cx.type_called(qualifier, ty)?;
            return self.is_initial(ty, *argument);
        }
        if let (Some((None, name)), [argument]) = (self.as_declared_name(callee), arguments)
            && &*name.name == "is_initial"
            && !self.cx.declares(name.name, VALUE_KINDS)
        {
            let (_, ty) = self.applied(*argument)?;
            return match self.resolve(&ty).clone() {
                MathType::Program(ty) if !self.cx.is_subtype(&ty) => self.is_initial(ty, *argument),
                _ => {
                    let message = "only a value of a program type can be initial";
                    let hint = "name the type, as in `Item.Is_Initial(x)`";
                    let span = self.cx.span(*argument);
                    Err(self.cx.error_with(Code::TypeMismatch, span, message, Some(hint)))
                }
            };
        }
        let operands =
            each(arguments.iter().map(|&argument| Ok((self.applied(argument)?, argument))));
        if let Some((qualifier, name)) = self.as_declared_name(callee) {
            return self.declared(qualifier, name, Some(operands?), expr);
        }
        let function = match self.applied(callee)? {
            lambda @ (Math::Bind(..), _) => self.restricted(lambda),
            function => function,
        };
        self.apply(function, operands?, &[], expr)
    }

    fn is_initial(&mut self, ty: Type, argument: ExprId) -> Lower<Typed> {
        let represented = self.cx.program().representations_in(&ty);
        each(represented.iter().map(|&representation| self.cx.need(representation)))?;
        // Only code and contracts are read in the state of one moment.
        let program = self.cx.program();
        if !self.names.has_past
            && represented.iter().any(|&it| program.representation(it).is_tied_to_state())
        {
            let message = "which values of this type are initial depends on shared variables, so this clause cannot speak of it";
            return Err(self.cx.error(Code::SharedState, self.cx.span(argument), message));
        }
        let model = MathType::Program(ty.clone());
        self.cx.need_guards(&model)?;
        Ok((Math::IsInitial(ty, Box::new(self.expect(argument, &model)?)), MathType::Boolean))
    }

    /// `declared` are the parameters of a definition that applies the functions among them, and
    /// does nothing else with those that it does not first restrict.
    pub(super) fn apply(
        &mut self,
        (function, ty): Typed,
        operands: Vec<Operand>,
        declared: &[(Name, MathType)],
        expr: ExprId,
    ) -> Lower<Typed> {
        let (parameters, result) = match self.shape(&ty) {
            MathType::Function(parameters, result) if parameters.len() == operands.len() => {
                (parameters, result)
            }
            MathType::Function(parameters, _) => {
                let message = format!(
                    "this function takes {}, not {}",
                    count(parameters.len(), "argument"),
                    operands.len()
                );
                return Err(self.cx.error(Code::TypeMismatch, self.cx.span(expr), message));
            }
            _ if operands.is_empty() && matches!(function, Math::Defined(..)) => {
                return Ok((function, ty));
            }
            _ => {
                return Err(self.cx.error(
                    Code::TypeMismatch,
                    self.cx.span(expr),
                    format!("a value of type {} takes no arguments", self.describe(&ty)),
                ));
            }
        };
        for (parameter, ((_, ty), _)) in parameters.iter().zip(&operands) {
            self.fix_domain(parameter, ty);
        }
        // A collection says more of its entries' type than a value beside it, which may be a
        // literal.
        let (bare, whole): (Vec<_>, Vec<_>) = parameters
            .iter()
            .zip(&operands)
            .partition(|(parameter, _)| matches!(parameter, MathType::Unsolved(_)));
        for group in [whole, bare] {
            each(
                group
                    .iter()
                    .map(|(parameter, ((_, ty), written))| self.require(ty, parameter, *written)),
            )?;
            group.iter().for_each(|(parameter, _)| self.fix(parameter));
        }
        if result.any(&mut |part| matches!(part, MathType::Unsolved(_))) {
            self.cx.check_inferred_size(&result, &self.solutions, self.cx.span(expr))?;
        }
        let is_total = |ty: &MathType| self.solved(&self.shape(ty)).is_total_function();
        let arguments = parameters.iter().zip(operands).enumerate().map(
            |(index, (parameter, (operand, _)))| match declared.get(index) {
                Some((_, ty)) if ty.is_total_function() && is_total(&operand.1) => operand.0,
                _ => self.coerced(self.restricted(operand), parameter),
            },
        );
        let arguments = arguments.collect();
        Ok((Math::Apply(Box::new(function), arguments), (*result).clone()))
    }
}
