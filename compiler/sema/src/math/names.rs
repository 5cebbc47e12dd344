//! Names, fields and applications in assertions.

use std::sync::Arc;

use resolvent_core::*;
use resolvent_syntax::ast::{ExprId, ExprKind, Ident};

use super::{Abstraction, Checker, Typed};
use crate::diagnostic::{Code, count, did_you_mean};
use crate::lower::{Lower, Qualifier, Reported, TYPE_KINDS, Tier, each};
use crate::units::outline;

const VALUE_KINDS: &[ItemKind] =
    &[ItemKind::ConstantParameter, ItemKind::Variable, ItemKind::Signature];

/// An argument that has been checked, and where it is written.
pub(super) type Operand = (Typed, ExprId);

impl Checker<'_, '_> {
    pub(super) fn is_variable(&self, name: Name) -> bool {
        self.bound.iter().any(|bound| bound.0 == name)
            || self.names.locals.iter().any(|local| local.name == name)
            || self.cx.declares(name, &[ItemKind::ConstantParameter, ItemKind::Variable])
    }

    /// A name that is not a variable of the assertion itself, nor a field of a value.
    fn as_declared_name(&self, expr: ExprId) -> Option<(Option<Ident>, Ident)> {
        let is_near = |name| {
            self.bound.iter().any(|bound| bound.0 == name)
                || self.names.locals.iter().any(|local| local.name == name)
        };
        self.cx.as_name(expr).filter(|&(qualifier, name)| {
            match (qualifier, &self.cx.tree[expr].kind) {
                (Some(owner), ExprKind::Field(..)) => {
                    !is_near(owner.name)
                        && !self.cx.declares(owner.name, VALUE_KINDS)
                        && &*owner.name != "Conc"
                        && self.cx.find_qualifier(owner.name).is_some()
                }
                (Some(_), _) => true,
                (None, _) => !is_near(name.name) && !matches!(&*name.name, "true" | "false"),
            }
        })
    }

    pub(super) fn name_or_field(&mut self, expr: ExprId) -> Lower<Typed> {
        if let Some((qualifier, name)) = self.as_declared_name(expr) {
            return self.declared(qualifier, name, None, expr);
        }
        match self.cx.tree[expr].kind {
            ExprKind::Field(owner, name)
                if self.cx.tree[owner].kind == ExprKind::Name(Name::from("Conc")) =>
            {
                self.abstract_value(name)
            }
            ExprKind::Field(owner, name) => {
                let (record, ty) = self.value(owner)?;
                if let MathType::Inductive(id, arguments) = self.shape(&ty) {
                    return self.selection(record, id, arguments, name);
                }
                let MathType::Record(fields) = self.shape(&ty) else {
                    return Err(self.cx.error(
                        Code::TypeMismatch,
                        name.span,
                        format!("a value of type {} has no fields", self.describe(&ty)),
                    ));
                };
                let Some(index) = fields.iter().position(|field| field.0 == name.name) else {
                    let hint = did_you_mean(&name.name, fields.iter().map(|field| field.0));
                    return Err(self.cx.error_with(
                        Code::UnknownName,
                        name.span,
                        format!("{} has no field `{}`", self.describe(&ty), name.name),
                        hint,
                    ));
                };
                Ok((Math::Field(Box::new(record), index as u32), fields[index].1.clone()))
            }
            ExprKind::Name(name) => self.variable(Ident { name, span: self.cx.span(expr) }),
            _ => unreachable!("a qualified name is a declared one"),
        }
    }

    /// `value.name`, for a value of an inductive type.
    fn selection(
        &mut self,
        value: Math,
        id: ItemId,
        arguments: Arc<[MathType]>,
        name: Ident,
    ) -> Lower<Typed> {
        let constructors = self.cx.need_constructors(id)?;
        let fields = || {
            (0..).zip(constructors).flat_map(|(index, constructor)| {
                (0..)
                    .zip(&constructor.fields)
                    .map(move |(place, field)| (MathOp::Select(index, place), field))
            })
        };
        let Some((op, (_, ty))) = fields().find(|(_, field)| field.0 == name.name) else {
            let hint = did_you_mean(&name.name, fields().map(|(_, field)| field.0));
            let message = format!("`{}` has no field `{}`", id.name, name.name);
            return Err(self.cx.error_with(Code::UnknownName, name.span, message, hint));
        };
        let result = ty.instantiate(&arguments);
        Ok((Math::Op(op, vec![MathType::Inductive(id, arguments)], vec![value]), result))
    }

    fn variable(&mut self, name: Ident) -> Lower<Typed> {
        if let Some(index) = self.bound.iter().rposition(|bound| bound.0 == name.name) {
            return Ok((Math::Bound(index as u32), self.bound[index].1.clone()));
        }
        let Some(index) = self.names.locals.iter().position(|local| local.name == name.name) else {
            return Ok((Math::Boolean(&*name.name == "true"), MathType::Boolean));
        };
        let local = &self.names.locals[index];
        self.check_comes_in(local.comes_in, name)?;
        Ok((Math::Variable(Root::Local(LocalId(index as u32)), self.moment), local.ty.clone()))
    }

    fn check_comes_in(&mut self, comes_in: bool, name: Ident) -> Lower<()> {
        if comes_in || !(self.names.is_entry || self.moment == Moment::Old) {
            return Ok(());
        }
        let message =
            format!("a contract cannot speak of the value that `{}` comes in with", name.name);
        let hint = "a result or a `replaces` parameter brings nothing in; `updates` does";
        Err(self.cx.error_with(Code::ModeBroken, name.span, message, Some(hint)))
    }

    /// `Conc.name`.
    fn abstract_value(&mut self, name: Ident) -> Lower<Typed> {
        let local = self.names.locals.iter().position(|local| local.name == name.name);
        match (self.names.abstraction, local) {
            (Abstraction::Exemplar(family), Some(_)) => {
                let model = self.cx.need_model(family.with_kind(ItemKind::Model))?;
                Ok((Math::Variable(Root::Local(LocalId(1)), Moment::Now), model.clone()))
            }
            (Abstraction::Variables, Some(local))
                if let MathType::Program(Type::Represented(representation)) =
                    self.names.locals[local].ty =>
            {
                let Item::Representation(found) = self.cx.need(representation)? else {
                    unreachable!("its kind fixes its variant")
                };
                let model = self.cx.need_model(found.family.with_kind(ItemKind::Model))?;
                Ok((
                    Math::Abstract(representation, self.moment, Box::new(self.variable(name)?.0)),
                    model.clone(),
                ))
            }
            (Abstraction::Shared, _)
                if let Some(concept) = self.cx.program().realized_concept(self.cx.id.unit)
                    && let Some(variable) = outline(self.cx.db, concept)
                        .named(name.name, ItemKind::Variable)
                        .next() =>
            {
                self.member(variable.into(), name)
            }
            _ => {
                let hint = "in a realization, `Conc.x` is the abstract value of a variable `x` of a type that it represents";
                Err(self.cx.error_with(
                    Code::UnknownName,
                    name.span,
                    format!("`{}` has no abstract value here", name.name),
                    Some(hint),
                ))
            }
        }
    }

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
            return self.is_initial(qualifier, ty, *argument);
        }
        let operands =
            each(arguments.iter().map(|&argument| Ok((self.applied(argument)?, argument))));
        if let Some((qualifier, name)) = self.as_declared_name(callee) {
            return self.declared(qualifier, name, Some(operands?), expr);
        }
        let function = self.applied(callee)?;
        self.apply(function, operands?, &[], expr)
    }

    fn is_initial(
        &mut self,
        qualifier: Option<Ident>,
        name: Ident,
        argument: ExprId,
    ) -> Lower<Typed> {
        let ty = self.cx.type_called(qualifier, name)?;
        let represented = self.cx.program().representations_in(&ty);
        each(represented.into_iter().map(|representation| self.cx.need(representation)))?;
        let model = MathType::Program(ty.clone());
        self.cx.need_guards(&model)?;
        Ok((Math::IsInitial(ty, Box::new(self.expect(argument, &model)?)), MathType::Boolean))
    }

    /// `declared` are the parameters of a definition that applies the functions among them, and does
    /// nothing else with those that it does not first restrict.
    fn apply(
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
        each(
            parameters
                .iter()
                .zip(&operands)
                .map(|(parameter, ((_, ty), written))| self.require(ty, parameter, *written)),
        )?;
        let arguments = parameters.iter().zip(operands).enumerate().map(
            |(index, (parameter, (operand, _)))| match declared.get(index) {
                Some((_, ty)) if ty.is_total_function() => operand.0,
                _ => self.coerced(self.restricted(operand), parameter),
            },
        );
        let arguments = arguments.collect();
        Ok((Math::Apply(Box::new(function), arguments), (*result).clone()))
    }

    /// A declared name, applied to `operands` if there are any. Their types choose among overloads.
    fn declared(
        &mut self,
        qualifier: Option<Ident>,
        mut name: Ident,
        operands: Option<Vec<Operand>>,
        expr: ExprId,
    ) -> Lower<Typed> {
        let qualifier = self.cx.qualifier(qualifier)?;
        if let Some(usual) =
            usual_spelling(&name.name).filter(|_| !self.cx.declares(name.name, VALUE_KINDS))
        {
            name.name = Name::from(usual);
        }
        match self.overload(qualifier.as_ref(), name, operands.as_deref())? {
            Some((member, _)) => self.use_member(member, name, operands, expr),
            None => Err(self.unknown_value(qualifier.as_ref(), name, expr)),
        }
    }

    /// The nearest meaning of `name` that takes `operands`, or else its nearest meaning; and whether it takes them.
    pub(super) fn overload(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
        operands: Option<&[Operand]>,
    ) -> Lower<Option<(Member, bool)>> {
        let mut nearest = None;
        for &tier in Tier::all(qualifier) {
            if matches!(tier, Tier::Forgiven | Tier::Library) && nearest.is_some() {
                break;
            }
            let candidates = self.cx.tier(qualifier, tier, name.name, VALUE_KINDS);
            nearest = nearest.or(candidates.first().copied());
            let mut fitting = Vec::new();
            for candidate in candidates {
                if operands.map_or(Ok(true), |operands| self.takes(candidate, operands))? {
                    fitting.push(candidate);
                }
            }
            if !fitting.is_empty() {
                return self.cx.choose(name, &fitting).map(|member| Some((member, true)));
            }
        }
        nearest.map(|member| Ok((self.cx.choose(name, &[member])?, false))).transpose()
    }

    fn takes(&mut self, member: Member, operands: &[Operand]) -> Lower<bool> {
        self.cx.need_instance(member)?;
        let (ty, _) = self.member_type(member)?;
        let MathType::Function(parameters, _) = self.shape(&ty) else {
            return Ok(operands.is_empty());
        };
        let mut fits = false;
        self.attempt(|checker| {
            let mut pairs = parameters.iter().zip(operands);
            fits = parameters.len() == operands.len()
                && pairs.all(|(parameter, ((_, ty), _))| checker.unify_parts(parameter, ty));
            false
        });
        Ok(fits)
    }

    /// The type of a constant, variable or definition, and the types chosen for its type variables.
    fn member_type(&mut self, member: Member) -> Lower<(MathType, Vec<MathType>)> {
        let (ty, variables) = match self.cx.need(member.item)? {
            Item::ConstantParameter(ty)
            | Item::Variable(Variable::Concrete(TypeDeclaration { ty, .. })) => {
                (MathType::Program(ty.clone()), 0)
            }
            Item::Variable(Variable::Abstract(ty)) => (ty.clone(), 0),
            Item::Signature(signature) => (signature.ty(), signature.type_variables.len() as u32),
            _ => unreachable!("only these kinds of item are values"),
        };
        let is_this = member == self.cx.id.with_kind(ItemKind::Signature).into();
        let types: Vec<_> = (0..variables)
            .map(|index| if is_this { MathType::Variable(index) } else { self.fresh() })
            .collect();
        Ok((self.cx.program().math_type_through(member.facility, &ty).instantiate(&types), types))
    }

    fn member(&mut self, member: Member, name: Ident) -> Lower<Typed> {
        let (ty, types) = self.member_type(member)?;
        let math = match member.item.kind {
            ItemKind::ConstantParameter => Math::Variable(Root::Constant(member), Moment::Now),
            ItemKind::Variable if !self.names.sees_state => {
                return Err(self.cx.error(
                    Code::SharedState,
                    name.span,
                    format!("`{member}` can change, so this clause cannot speak of it"),
                ));
            }
            ItemKind::Variable => {
                if self.names.abstraction != Abstraction::Shared
                    && !self.cx.outline.unit.parameters.contains(&self.cx.id)
                {
                    self.cx.check_not_realized(member, name.span)?;
                }
                self.check_comes_in(!self.names.replaced.contains(&member), name)?;
                Math::Variable(Root::Shared(member), self.moment)
            }
            _ => Math::Defined(member, types),
        };
        Ok((math, ty))
    }

    pub(super) fn use_member(
        &mut self,
        member: Member,
        name: Ident,
        operands: Option<Vec<Operand>>,
        expr: ExprId,
    ) -> Lower<Typed> {
        let (math, ty) = self.member(member, name)?;
        let mut declared = &[][..];
        if let Math::Defined(_, types) = &math {
            let (signature, home) =
                (self.cx.need_signature(member.item)?, &outline(self.cx.db, member.item.unit).unit);
            if signature.is_type {
                return Err(self.type_as_value(expr));
            }
            if let Some(op) = signature.primitive {
                let types = match op {
                    MathOp::Construct(_) => vec![signature.result.instantiate(types)],
                    MathOp::IsConstructor(_) | MathOp::Select(..) => {
                        vec![signature.parameters[0].1.instantiate(types)]
                    }
                    _ => types.clone(),
                };
                return self.use_primitive(op, types, signature, ty, operands, expr);
            }
            if self.need_meaning(member, home, name)? {
                declared = &signature.parameters;
            }
        }
        match operands {
            Some(operands) => self.apply((math, ty), operands, declared, expr),
            None => Ok((math, ty)),
        }
    }

    /// Needs what gives a definition its meaning, and tells whether that is a body.
    fn need_meaning(&mut self, member: Member, home: &Unit, name: Ident) -> Lower<bool> {
        let definition = member.item.with_kind(ItemKind::Definition);
        if let Some(facility) = member.facility {
            self.cx.need(facility)?;
        }
        if definition == self.cx.id || home.parameters.contains(&member.item) {
            return Ok(definition == self.cx.id);
        }
        let place = |item: ItemId| home.items.iter().position(|&known| known == item);
        if home.kind == UnitKind::Precis
            && definition.unit == self.cx.id.unit
            && place(definition) > place(self.cx.id)
        {
            let message = format!(
                "`{}` is defined further down; a précis builds only on what stands before",
                name.name
            );
            return Err(self.cx.error(Code::UnknownName, name.span, message));
        }
        Ok(matches!(
            self.cx.need_definition(definition)?.body,
            DefinitionBody::Direct(_) | DefinitionBody::Recursive(_)
        ))
    }

    fn use_primitive(
        &mut self,
        op: MathOp,
        types: Vec<MathType>,
        signature: &Signature,
        ty: MathType,
        operands: Option<Vec<Operand>>,
        expr: ExprId,
    ) -> Lower<Typed> {
        match (operands, &ty) {
            (Some(operands), _) => {
                // A constructor keeps a function that it is given, and does not just apply it.
                let declared = if matches!(op, MathOp::Construct(_)) {
                    &[][..]
                } else {
                    &signature.parameters
                };
                match self.apply((Math::Boolean(true), ty), operands, declared, expr)? {
                    (Math::Apply(_, arguments), result) => {
                        Ok((Math::Op(op, types, arguments), result))
                    }
                    _ => unreachable!("only a definition can be applied to nothing"),
                }
            }
            (None, MathType::Function(parameters, _)) => {
                let arguments = (self.bound.len()..)
                    .take(parameters.len())
                    .map(|index| Math::Bound(index as u32))
                    .collect();
                let variables = signature
                    .parameters
                    .iter()
                    .map(|parameter| parameter.0)
                    .zip(parameters.iter().cloned())
                    .collect();
                Ok((
                    Math::Bind(Binder::Lambda, variables, Box::new(Math::Op(op, types, arguments))),
                    ty,
                ))
            }
            (None, _) => Ok((Math::Op(op, types, Vec::new()), ty)),
        }
    }

    fn unknown_value(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
        expr: ExprId,
    ) -> Reported {
        if self.cx.declares(name.name, &[ItemKind::Operation]) {
            let message =
                format!("`{}` is an operation, and an assertion cannot call one", name.name);
            let hint = "assertions are mathematics: write what the operation's `ensures` says of its result";
            return self.cx.error_with(Code::UnknownName, name.span, message, Some(hint));
        }
        if self.cx.declares(name.name, TYPE_KINDS) {
            return self.type_as_value(expr);
        }
        let mut nearby: Vec<_> = self
            .bound
            .iter()
            .map(|bound| bound.0)
            .chain(self.names.locals.iter().map(|local| local.name))
            .collect();
        let theories = crate::units::library::theories_with(self.cx.db, "", true);
        nearby.extend(
            theories
                .iter()
                .flat_map(|&theory| &outline(self.cx.db, theory).unit.items)
                .map(|item| item.name),
        );
        self.cx.unknown("variable or definition", qualifier, name, VALUE_KINDS, &nearby)
    }
}

fn usual_spelling(name: &str) -> Option<&'static str> {
    Some(match name {
        "empty_string" => "Empty_String",
        "empty_set" => "Empty_Set",
        "reverse" => "Reverse",
        _ => return None,
    })
}
