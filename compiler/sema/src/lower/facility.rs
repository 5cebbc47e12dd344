//! Facility declarations: matching each argument with its parameter.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId};

use super::{Lower, Lowering, each};
use crate::diagnostic::{Code, count};
use crate::math::VALUE_KINDS;
use crate::units::outline;

impl Lowering<'_> {
    /// The facility with only its types and constants.
    pub fn instantiation(&mut self, written: &ast::Facility) -> Lower<Facility> {
        let parts = self.parts()?;
        self.check_siblings(written, &parts)?;
        let pairs = self.pair_arguments(written, &parts)?;
        let mut arguments = Vec::new();
        for &(parameter, argument) in
            pairs.iter().filter(|(parameter, _)| parameter.kind == ItemKind::TypeParameter)
        {
            let span = self.span(argument);
            let ty = match self.as_name(argument) {
                Some((qualifier, name)) => self.type_called(qualifier, name),
                None => Err(self.error(
                    Code::FacilityArguments,
                    span,
                    format!("`{}` takes the name of a type", parameter.name),
                )),
            };
            arguments.push(ty.map(|ty| FacilityArgument {
                parameter,
                value: Actual::Type(ty),
                site: self.site(span),
            }));
        }
        let mut facility =
            Facility { parts, arguments: each(arguments)?, site: self.site(self.name_span) };
        let constants =
            pairs.iter().filter(|(parameter, _)| parameter.kind == ItemKind::ConstantParameter);
        let constants = each(constants.map(|&(parameter, argument)| {
            let ty = match self.need_constant(parameter)? {
                Type::Parameter(generic)
                    if let Some(Actual::Type(given)) = facility.actual(*generic) =>
                {
                    given
                }
                ty => ty,
            };
            let value = Actual::Constant(self.constant(argument, ty)?);
            Ok(FacilityArgument { parameter, value, site: self.site(self.span(argument)) })
        }))?;
        facility.arguments.extend(constants);
        Ok(facility)
    }

    pub fn facility(&mut self, written: &ast::Facility) -> Lower<Facility> {
        // Adapters are known by their facility's name, so a second of that name can have none.
        if self.id.ordinal > 0 {
            return Err(self.fail());
        }
        // These are the sites that the outline gave to the parts.
        for part in &written.parts {
            self.site(part.specification.name.span.to(part.realization.name.span));
        }
        let mut facility = self.need_facility(self.id.with_kind(ItemKind::Instantiation))?.clone();
        let (id, mut adapters) = (self.id, 0);
        for (parameter, argument) in self.pair_arguments(written, &facility.parts)? {
            self.mention(parameter);
            let value = match parameter.kind {
                ItemKind::Signature => self.need_signature(parameter).and_then(|signature| {
                    self.check_is_no_operation(parameter, argument)?;
                    let wanted = self.program().math_type_through(Some(id), &signature.ty());
                    self.definition_argument(argument, &wanted).map(Actual::Definition)
                }),
                ItemKind::Operation => {
                    let adapter = ItemId { kind: ItemKind::Adapter, ordinal: adapters, ..id };
                    adapters += 1;
                    self.mention(adapter);
                    Ok(Actual::Operation(adapter))
                }
                _ => continue,
            };
            if let Ok(value) = value {
                facility.arguments.push(FacilityArgument {
                    parameter,
                    value,
                    site: self.site(self.span(argument)),
                });
            }
        }
        for argument in &facility.arguments {
            if let Actual::Type(ty) = &argument.value {
                self.check_type_argument(ty, argument.site)?;
            }
        }
        Ok(facility)
    }

    /// A definition and the operation that computes it are easily given in the wrong order.
    fn check_is_no_operation(&mut self, parameter: ItemId, argument: ExprId) -> Lower<()> {
        let Some((None, name)) = self.as_name(argument) else { return Ok(()) };
        let means = |kinds| self.can_mean(None, name.name, kinds);
        let is_built_in = Primitive::named(Scalar::Integer, &name.name).is_some();
        if means(VALUE_KINDS) || !is_built_in && !means(&[ItemKind::Operation]) {
            return Ok(());
        }
        let message =
            format!("`{}` is an operation, but `{}` takes a definition", name.name, parameter.name);
        let hint = "arguments go in the order of the parameters";
        Err(self.error_with(Code::FacilityArguments, name.span, message, Some(hint)))
    }

    /// A container keeps values of a represented type out of the realization's sight, where nothing
    /// could show that they survive a change of shared state.
    fn check_type_argument(&mut self, ty: &Type, site: Site) -> Lower<()> {
        let values = MathType::Program(ty.clone());
        self.check_size(&values, super::locate(self.db, site).span)?;
        // The facility's definitions may speak of all these values.
        self.need_guards(&values)?;
        for representation in self.program().representations_in(ty) {
            self.need(representation)?;
            if crate::whole::has_state(self.db, self.id.unit) {
                let message = format!(
                    "a realization with shared state cannot give its own type `{}` to a facility",
                    representation.name
                );
                return Err(self.error(
                    Code::Unsupported,
                    super::locate(self.db, site).span,
                    message,
                ));
            }
        }
        Ok(())
    }

    /// The procedure that has the contract of an operation parameter, and calls the argument.
    pub fn adapter(&mut self, written: &ast::Facility) -> Lower<Procedure> {
        let facility = ItemId { kind: ItemKind::Facility, ordinal: 0, ..self.id };
        let parts = &self.need_facility(facility)?.parts;
        let mut operations = self
            .pair_arguments(written, parts)?
            .into_iter()
            .filter(|(parameter, _)| parameter.kind == ItemKind::Operation);
        let (item, argument) =
            operations.nth(self.id.ordinal.into()).expect("the facility numbered its adapters");
        self.forwarding_procedure(Member { facility: Some(facility), item }, argument)
    }

    fn parts(&mut self) -> Lower<Vec<FacilityPart>> {
        let facility = self
            .outline
            .facilities
            .iter()
            .find(|facility| facility.id == self.id.with_kind(ItemKind::Facility));
        let parts =
            facility.and_then(|facility| facility.parts.clone()).ok_or_else(|| self.fail())?;
        for unit in parts.iter().flat_map(FacilityPart::units) {
            self.mention(self.program().unit_item(unit, ItemKind::Header));
            if outline(self.db, unit).is_adrift {
                return Err(self.fail());
            }
        }
        Ok(parts)
    }

    /// An enhancement that a realization builds on comes before it. So it is set up first, and no
    /// calls between the two can form a cycle.
    fn check_siblings(&mut self, written: &ast::Facility, parts: &[FacilityPart]) -> Lower<()> {
        for (index, (part, written)) in parts.iter().zip(&written.parts).enumerate() {
            let Some(realization) = part.realization.unit().map(|unit| outline(self.db, unit))
            else {
                continue;
            };
            let is_given =
                |unit| parts[..index].iter().any(|earlier| earlier.specification == unit);
            if let Some(&missing) = realization.siblings.iter().find(|&&unit| !is_given(unit)) {
                let missing = self.program().unit(missing).name;
                let message = format!("`{}` builds on `{missing}`", realization.unit.name);
                let hint = format!("put `enhanced by {missing}` before this");
                let span = written.specification.name.span;
                return Err(self.error_with(Code::FacilityArguments, span, message, Some(hint)));
            }
        }
        Ok(())
    }

    fn pair_arguments(
        &mut self,
        written: &ast::Facility,
        parts: &[FacilityPart],
    ) -> Lower<Vec<(ItemId, ExprId)>> {
        let lists = written.parts.iter().zip(parts).flat_map(|(written, part)| {
            [
                (&written.specification, Some(part.specification)),
                (&written.realization, part.realization.unit()),
            ]
        });
        let pairs = each(lists.map(|(list, unit)| {
            let parameters = unit.map_or(&[][..], |unit| &outline(self.db, unit).unit.parameters);
            if parameters.len() == list.arguments.len() {
                return Ok(parameters
                    .iter()
                    .copied()
                    .zip(list.arguments.iter().copied())
                    .collect::<Vec<_>>());
            }
            let message = format!(
                "`{}` takes {}, not {}",
                list.name.name,
                count(parameters.len(), "argument"),
                list.arguments.len()
            );
            let names: Vec<_> =
                parameters.iter().map(|parameter| format!("`{}`", parameter.name)).collect();
            let hint =
                (!names.is_empty()).then(|| format!("its parameters are {}", names.join(", ")));
            Err(self.error_with(Code::FacilityArguments, list.name.span, message, hint))
        }))?;
        Ok(pairs.concat())
    }
}
