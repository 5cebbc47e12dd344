//! Constants, shared variables and definitions in assertions, and the choice among overloads.

use resolvent_core::*;
use resolvent_syntax::ast::{ExprId, Ident};

use super::application::Operand;
use super::{Abstraction, Checker, Typed};
use crate::diagnostic::Code;
use crate::lower::{Lower, Qualifier, Reported, TYPE_KINDS, Tier};
use crate::units::{library, outline};

pub(crate) const VALUE_KINDS: &[ItemKind] =
    &[ItemKind::ConstantParameter, ItemKind::Variable, ItemKind::Signature];

impl Checker<'_, '_> {
    /// A declared name, applied to `operands` if there are any. Their types choose among overloads.
    pub(super) fn declared(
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

    /// The nearest meaning of `name` that takes `operands`, or else its nearest meaning; and
    /// whether it takes them.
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
                (ty.in_assertions(), 0)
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

    pub(super) fn member(&mut self, member: Member, name: Ident) -> Lower<Typed> {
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
                let arguments =
                    (0..parameters.len()).map(|offset| self.next_bound(offset)).collect();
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
        const OPERATION: &[ItemKind] = &[ItemKind::Operation];
        let is_length = &*name.name == "Length";
        let is_for_text = || !self.cx.tier(None, Tier::Library, name.name, OPERATION).is_empty();
        if is_length || self.cx.declares(name.name, OPERATION) || is_for_text() {
            let message =
                format!("`{}` is an operation, and an assertion cannot call one", name.name);
            let hint = match is_length {
                true => "the length of a string is `|s|`",
                false => "write what its `ensures` says of the result",
            };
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
        let theories = library::theories_with(self.cx.db, "", true);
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
        "empty_multiset" => "Empty_Multiset",
        "reverse" => "Reverse",
        "elements" | "entries" => "Entries",
        "is_permutation" | "perms" => "Is_Permutation",
        _ => return None,
    })
}
