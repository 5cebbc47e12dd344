//! Operations and their contracts.

use resolvent_core::*;
use resolvent_syntax::ast::{self, BinaryOp, ExprId, ExprKind};

use super::{Lower, Lowering, each};
use crate::diagnostic::Code;
use crate::math::{Names, Visible};
use crate::units::Position;

pub fn mode(written: ast::Mode) -> Mode {
    match written {
        ast::Mode::Updates => Mode::Updates,
        ast::Mode::Replaces => Mode::Replaces,
        ast::Mode::Alters => Mode::Alters,
        ast::Mode::Clears => Mode::Clears,
        ast::Mode::Restores => Mode::Restores,
        ast::Mode::Preserves => Mode::Preserves,
        ast::Mode::Evaluates => Mode::Evaluates,
    }
}

/// Generic code takes such an `Aux_Var` to start as anything, where a client may take it to be 0.
fn starts_by_parameter(ty: &MathType) -> bool {
    match ty {
        MathType::Program(Type::Parameter(_)) => true,
        MathType::Record(fields) => fields.iter().any(|(_, ty)| starts_by_parameter(ty)),
        MathType::Function(_, result) => starts_by_parameter(result),
        _ => false,
    }
}

impl Lowering<'_> {
    pub fn operation(&mut self, written: &ast::Operation) -> Lower<Operation> {
        let site = self.site(written.name.span);
        self.check_parameter_names(written);
        let parameters = each(written.parameters.iter().map(|parameter| {
            let (mode, name) = (mode(parameter.mode), parameter.name);
            Ok(Parameter {
                mode,
                name: name.name,
                ty: self.parameter_type(&parameter.ty)?,
                site: self.site(name.span),
            })
        }));
        let (result, parameters) =
            (written.result.as_ref().map(|ty| self.named_type(ty)).transpose()?, parameters?);

        for parameter in parameters.iter().filter(|it| it.mode == Mode::Clears) {
            if matches!(&parameter.ty, Type::Auxiliary(ty) if starts_by_parameter(ty)) {
                let message = "what this `Aux_Var` starts as depends on a type parameter, so it cannot be cleared";
                let hint = "use `updates`, and say in `ensures` what is left in it";
                self.error_with(Code::Auxiliary, self.span_of(parameter.site), message, Some(hint));
            }
        }

        let mut locals: Vec<_> = parameters
            .iter()
            .map(|parameter| Visible {
                name: parameter.name,
                ty: parameter.ty.in_assertions(),
                comes_in: parameter.mode != Mode::Replaces,
            })
            .collect();
        locals.extend(result.iter().map(|ty| Visible {
            name: written.name.name,
            ty: MathType::Program(ty.clone()),
            comes_in: false,
        }));
        let contract = self.contract(&written.contract, &locals)?;

        if let (Some(&Type::BOOLEAN), Some(ensures)) = (result.as_ref(), written.contract.ensures) {
            self.check_grouping(written.name.name, ensures);
        }

        let modes = parameters.iter().map(|parameter| (parameter.mode, parameter.site));
        let modes =
            modes.chain(contract.affects.iter().map(|affected| (affected.mode, affected.site)));
        for (mode, site) in modes.filter(|(mode, _)| result.is_some() && mode.writes()) {
            let message =
                format!("an operation with a result cannot take this as `{}`", mode.keyword());
            let hint = "use `restores`, `preserves` or `evaluates`, or give the \
                result back in a `replaces` parameter";
            self.error_with(Code::ModeBroken, self.span_of(site), message, Some(hint));
        }
        let (unit, name) = (&self.outline.unit, written.name.name);
        let primitive = match self.outline.scalar {
            Some(scalar) => Primitive::named(scalar, &name),
            None => Primitive::of_concept(&unit.name, &name).filter(|_| unit.is_library),
        };
        Ok(Operation {
            parameters,
            result,
            contract,
            primitive,
            is_passed: self.is_passed(written.name.name),
            site,
        })
    }

    /// The result is a variable too, under the operation's name.
    pub fn check_parameter_names(&mut self, written: &ast::Operation) {
        let result = written.result.iter().map(|_| written.name);
        self.check_distinct(result.chain(written.parameters.iter().map(|it| it.name)));
    }

    /// Warns of `F = a and b`, where `b` says nothing of `F` or of what is restored.
    fn check_grouping(&mut self, result: Name, ensures: ExprId) {
        let tree = self.tree;
        let ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), mark, left, right) =
            tree[ensures].kind
        else {
            return;
        };
        let ExprKind::Binary(BinaryOp::Equal, _, subject, value) = tree[left].kind else {
            return self.check_grouping(result, left);
        };
        let is_result = |kind: &ExprKind| *kind == ExprKind::Name(result);
        let is_bracketed = tree[left].span.start > tree[ensures].span.start;
        if is_result(&tree[subject].kind)
            && !is_bracketed
            && !matches!(tree[value].kind, ExprKind::Name(_))
            && !tree.any(right, &|kind| is_result(kind) || matches!(kind, ExprKind::Old(_)))
        {
            let op = op.spelling();
            let message = format!("the value of `{result}` ends before this `{op}`");
            let hint =
                format!("`=` binds first; for both parts, write `{result} = (... {op} ...)`");
            self.note(Code::Ungrouped, mark, message, Some(hint));
        }
    }

    fn is_passed(&self, operation: Name) -> bool {
        let facilities = self.unit.items.iter().filter_map(|item| match item {
            ast::Item::Facility(facility) if matches!(self.position, Position::Item(_)) => {
                Some(facility)
            }
            _ => None,
        });
        let parts = facilities.flat_map(|facility| &facility.parts);
        let mut arguments = parts.flat_map(|part| {
            part.specification.arguments.iter().chain(&part.realization.arguments)
        });
        arguments
            .any(|&argument| self.as_name(argument).is_some_and(|(_, name)| name.name == operation))
    }

    pub fn contract(&mut self, written: &ast::Contract, locals: &[Visible]) -> Lower<Contract> {
        let affects = each(
            written.affects.iter().map(|&(written, name)| self.affected(mode(written), name)),
        )?;
        for (index, affected) in affects.iter().enumerate() {
            if affects[..index].iter().any(|earlier| earlier.variable == affected.variable) {
                self.error(
                    Code::Duplicate,
                    self.span_of(affected.site),
                    format!("`{}` is listed twice", affected.variable),
                );
            }
        }
        let replaced: Vec<_> = affects
            .iter()
            .filter(|affected| affected.mode == Mode::Replaces)
            .map(|affected| affected.variable)
            .collect();
        let names = Names { locals, replaced: &replaced, ..Names::CODE };
        let requires = self.assertion(written.requires, Names { is_entry: true, ..names });
        let ensures = self.assertion(written.ensures, names);
        Ok(Contract { affects, requires: requires?, ensures: ensures? })
    }

    /// Where no contract stands, a list of variables may say what changes, but can promise nothing.
    pub fn check_promises_nothing(&mut self, written: &ast::Contract) {
        for &(written, name) in &written.affects {
            if matches!(mode(written), Mode::Clears | Mode::Restores | Mode::Preserves) {
                let message =
                    format!("nothing here would prove this `{}`", mode(written).keyword());
                let hint = "say it in the contract of an operation or of a type family";
                self.error_with(Code::Misplaced, self.span(name), message, Some(hint));
            }
        }
    }

    pub(super) fn affected(&mut self, mode: Mode, written: ExprId) -> Lower<Affected> {
        let span = self.span(written);
        let (Some((qualifier, name)), false) = (self.as_name(written), mode == Mode::Evaluates)
        else {
            return Err(self.error(
                Code::SharedState,
                span,
                "this clause lists shared variables, each under a mode other than `evaluates`",
            ));
        };
        let qualifier = self.qualifier(qualifier)?;
        let variable = self.find_one(qualifier.as_ref(), name, &[ItemKind::Variable])?;
        let variable = variable.ok_or_else(|| {
            self.unknown("shared variable", qualifier.as_ref(), name, &[ItemKind::Variable], &[])
        })?;
        self.need_variable(variable.item)?;
        self.check_not_realized(variable, span)?;
        Ok(Affected { mode, variable, site: self.site(span) })
    }

    /// Inside its realization, a concept's variable has a value only through the correspondence.
    pub fn check_not_realized(&mut self, variable: Member, span: ast::Span) -> Lower<()> {
        if variable.facility.is_none()
            && self.program().realized_concept(self.id.unit) == Some(variable.item.unit)
        {
            let message = format!(
                "`{variable}` is the concept's; in its realization only the \
                    shared correspondence can name it"
            );
            return Err(self.error_with(
                Code::SharedState,
                span,
                message,
                Some("speak of the realization's own variables"),
            ));
        }
        Ok(())
    }
}
