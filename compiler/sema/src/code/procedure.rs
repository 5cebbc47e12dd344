//! The kinds of code: procedures, initializations, finalizations, adapters and constants.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId};

use super::Builder;
use super::calls::Resolved;
use super::expression::Typed;
use crate::diagnostic::Code;
use crate::index::Meaning;
use crate::lower::{Lower, Lowering, each, mode};
use crate::math::{Checker, Names};
use crate::units::outline;

impl Lowering<'_> {
    /// `has_contract` is set if the procedure follows its own operation.
    pub fn procedure(
        &mut self,
        written: &ast::Operation,
        body: &ast::Body,
        has_contract: bool,
    ) -> Lower<Procedure> {
        let id = if has_contract {
            self.id.with_kind(ItemKind::Operation)
        } else {
            self.operation_for(written)?
        };
        let operation = self.need_operation(id)?;
        if !has_contract {
            self.check_parameter_names(written);
            self.check_promises_nothing(&written.contract);
        }
        let names = written.parameters.iter().map(|parameter| parameter.name.name);
        let builder = Builder::for_operation(self, id.into(), operation, names)?;
        let metric_names =
            Names { locals: &builder.visible[..operation.parameters.len()], ..Names::CODE };
        let decreasing = Checker::new(builder.cx, metric_names).metric(body.decreasing);
        let procedure = builder.body(ProcedureRole::Operation(id.into()), Some(body));
        Ok(Procedure { decreasing: decreasing?, ..procedure? })
    }

    /// The operation whose signature a procedure repeats.
    fn operation_for(&mut self, written: &ast::Operation) -> Lower<ItemId> {
        let Unit { concept, enhancement, parameters, .. } = &self.outline.unit;
        let homes = [enhancement.or(*concept), Some(self.id.unit)].into_iter().flatten();
        let candidates = homes
            .flat_map(|home| outline(self.db, home).named(written.name.name, ItemKind::Operation));
        let is_parameter = |item: &ItemId| {
            parameters.contains(item) || outline(self.db, item.unit).unit.parameters.contains(item)
        };
        let candidates: Vec<_> = candidates.filter(|item| !is_parameter(item)).collect();

        let types = each(
            written
                .parameters
                .iter()
                .map(|parameter| Ok((mode(parameter.mode), self.parameter_type(&parameter.ty)?))),
        )?;
        let result = written.result.as_ref().map(|ty| self.named_type(ty)).transpose()?;
        let mut nearest = None;
        for candidate in candidates {
            let callee = self.callee(candidate.into())?;
            if callee.parameters == types && callee.result == result {
                self.note_meaning(written.name, Meaning::Member(candidate.into()));
                return Ok(candidate);
            }
            nearest = Some(callee);
        }
        let name = written.name;
        Err(match nearest {
            Some(callee) => {
                let hint = format!("the operation is `{}`", self.spell_callee(&callee));
                self.error_with(
                    Code::SignatureMismatch,
                    name.span,
                    "this procedure does not repeat the modes and types of its operation",
                    Some(hint),
                )
            }
            None => {
                let hint = "an operation of the unit's own is written `Operation \
                    Name(...); Procedure ... end Name;`";
                self.error_with(
                    Code::SignatureMismatch,
                    name.span,
                    format!("there is no operation `{}` for this procedure to realize", name.name),
                    Some(hint),
                )
            }
        })
    }

    /// The initialization or finalization of a representation.
    pub fn type_procedure(&mut self, written: &ast::TypeDeclaration) -> Lower<Procedure> {
        let representation = self.id.with_kind(ItemKind::Representation);
        let (special, role) = match self.id.kind {
            ItemKind::Initialization => {
                (&written.initialization, ProcedureRole::Initialization(representation))
            }
            _ => (&written.finalization, ProcedureRole::Finalization(representation)),
        };
        let (_, exemplar, ty) = self.exemplar(written)?;
        let mut builder = Builder::new(self);
        builder.declare(exemplar, ty);
        builder.modes.push(Mode::Updates);
        builder.special(role, special.as_ref())
    }

    /// The code that sets up or finalizes the unit's own variables.
    pub fn unit_procedure(&mut self) -> Lower<Procedure> {
        let is_setup = self.id.kind == ItemKind::Setup;
        let mut written = self.unit.items.iter().filter_map(|item| match (item, is_setup) {
            (ast::Item::Initialization(special), true)
            | (ast::Item::Finalization(special), false) => Some(special),
            _ => None,
        });
        let special = written.next();
        if let Some(second) = written.next() {
            return Err(self.error(
                Code::Duplicate,
                second.keyword,
                "a unit may have only one of these",
            ));
        }
        Builder::new(self)
            .special(if is_setup { ProcedureRole::Setup } else { ProcedureRole::Teardown }, special)
    }

    /// A procedure with the signature of `parameter`, which passes its parameters to `argument`.
    pub fn forwarding_procedure(
        &mut self,
        parameter: Member,
        argument: ExprId,
    ) -> Lower<Procedure> {
        let span = self.span(argument);
        let Some((qualifier, name)) = self.as_name(argument) else {
            return Err(self.error(
                Code::FacilityArguments,
                span,
                format!("`{}` takes the name of an operation", parameter.item.name),
            ));
        };
        let operation = self.need_operation(parameter.item)?;
        self.name_span = span;
        let mut builder = Builder::for_operation(
            self,
            parameter,
            operation,
            operation.parameters.iter().map(|parameter| parameter.name),
        )?;
        builder.is_exported = false;
        let place = |index: usize| {
            Typed::variable(Root::Local(LocalId(index as u32)), &builder.locals[index].ty, span)
        };
        let (arguments, result) = (
            (0..operation.parameters.len()).map(place).collect(),
            operation.result.as_ref().map(|_| place(operation.parameters.len())),
        );
        let call = builder.resolve(qualifier, name, arguments, span)?;
        if let Resolved::Operation { callee, .. } = &call
            && callee.result.is_some() != result.is_some()
        {
            let wanted = builder.cx.callee(parameter)?;
            let [given, wanted] = [callee, &wanted].map(|callee| builder.cx.spell_callee(callee));
            let message = format!("`{given}` cannot stand for the parameter `{wanted}`");
            let hint = "both must have a result, or neither";
            return Err(builder.cx.error_with(Code::FacilityArguments, span, message, Some(hint)));
        }
        let forward = |builder: &mut Builder| match result {
            Some(result) => {
                builder.as_value(call).and_then(|value| builder.assign(&result, &value, span))
            }
            None => builder.call_statement(&call),
        };
        let mut body = vec![builder.prologue()];
        body.push(builder.statement_of(span, forward)?);
        builder.finish(ProcedureRole::Operation(parameter), body, span)
    }

    /// An expression whose value is fixed for each instance of the unit.
    pub fn constant(&mut self, written: ExprId, wanted: &Type) -> Lower<Constant> {
        let mut builder = Builder::new(self);
        let typed = builder.expect(written, wanted)?;
        typed.as_constant().ok_or_else(|| {
            let hint =
                "it may be made of literals, the unit's constant parameters and built-in operators";
            self.error_with(Code::NotConstant, typed.span, "this must be a constant", Some(hint))
        })
    }
}
