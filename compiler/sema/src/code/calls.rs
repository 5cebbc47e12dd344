//! Choosing the operation that a call means, by the types of its arguments.

use resolvent_core::*;
use resolvent_syntax::ast::Ident;
use resolvent_syntax::{Dialect, Span};

use super::Builder;
use super::arrays::ArrayCall;
use super::expression::Typed;
use crate::diagnostic::Code;
use crate::lower::{Lower, Lowering, Qualifier, Tier, each};
use crate::units::{library, outline};

/// An operation's signature, as the calling code sees it.
#[derive(Clone)]
pub(super) struct Callee {
    pub member: Member,
    pub parameters: Vec<(Mode, Type)>,
    pub result: Option<Type>,
    pub primitive: Option<Primitive>,
}

#[derive(Clone)]
pub(super) enum Resolved {
    Operation {
        callee: Callee,
        arguments: Vec<Typed>,
        span: Span,
    },
    Array(Box<ArrayCall>, Span),
    /// `Clear (x)`, which every type has in the Ohio State dialect.
    Clear(Box<Typed>, Span),
}

pub(super) const OPERATION: &[ItemKind] = &[ItemKind::Operation];

impl Lowering<'_> {
    pub(super) fn callee(&mut self, member: Member) -> Lower<Callee> {
        self.need_instance(member)?;
        let operation = self.need_operation(member.item)?;
        let parameters = operation
            .parameters
            .iter()
            .map(|parameter| Ok((parameter.mode, self.type_from(member, &parameter.ty)?)));
        let parameters = parameters.collect::<Lower<_>>()?;
        let result = operation.result.as_ref().map(|ty| self.type_from(member, ty)).transpose()?;
        Ok(Callee { member, parameters, result, primitive: operation.primitive })
    }
}

impl Builder<'_, '_> {
    pub(super) fn resolve(
        &mut self,
        qualifier: Option<Ident>,
        name: Ident,
        mut arguments: Vec<Typed>,
        span: Span,
    ) -> Lower<Resolved> {
        self.match_literals(&mut arguments);
        if let Some(owner) = qualifier
            && self.visible.iter().any(|local| local.name == owner.name)
            && self.cx.find_qualifier(owner.name).is_none()
        {
            let message =
                format!("`{}` is a variable, and has no operations of its own", owner.name);
            let hint = format!("pass it to `{}` as an argument", name.name);
            return Err(self.cx.error_with(Code::UnknownName, owner.span, message, Some(hint)));
        }
        let qualifier = self.cx.qualifier(qualifier)?;
        let types: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();
        let mut unfit = Vec::new();
        if let Some(callee) = self.search(
            qualifier.as_ref(),
            name,
            &types,
            &[Tier::Own, Tier::Imported, Tier::BuiltIn],
            &mut unfit,
        )? {
            return self.applied(callee, arguments, span);
        }
        if let Some(call) = self.array_call(&name.name, &arguments, span)? {
            return Ok(Resolved::Array(Box::new(call), span));
        }
        if let ("Clear", [variable], Dialect::OhioState) =
            (&*name.name, &arguments[..], self.cx.tree.dialect)
        {
            self.check_is_real(variable)?;
            return Ok(Resolved::Clear(Box::new(variable.clone()), span));
        }
        for tier in [Tier::Forgiven, Tier::Library] {
            if let Some(callee) =
                self.search(qualifier.as_ref(), name, &types, &[tier], &mut unfit)?
            {
                return self.applied(callee, arguments, span);
            }
        }
        Err(self.no_overload(qualifier.as_ref(), name, &arguments, unfit, span))
    }

    /// A call of `callee`, which takes arguments of these types or of the other integer type.
    pub(super) fn applied(
        &mut self,
        callee: Callee,
        arguments: Vec<Typed>,
        span: Span,
    ) -> Lower<Resolved> {
        let pairs = arguments.into_iter().zip(&callee.parameters);
        let arguments = each(pairs.map(|(argument, (_, ty))| self.converted(argument, ty)))?;
        Ok(Resolved::Operation { callee, arguments, span })
    }

    /// On built-in types an operator always means the built-in operation.
    pub(super) fn operator_callee(
        &mut self,
        name: Ident,
        operands: &[Typed],
    ) -> Lower<Option<Callee>> {
        let types: Vec<_> = operands.iter().map(|operand| &operand.ty).collect();
        let qualifier = match self.leading_scalar(&types) {
            Some(Scalar::Text) if !name.name.starts_with("Are_") => {
                Some(Qualifier::unit(library::unit_named(self.cx.db, TEXT_CONCEPT)))
            }
            scalar => scalar.map(Qualifier::Scalar),
        };
        self.search(qualifier.as_ref(), name, &types, &[Tier::Own, Tier::Imported], &mut Vec::new())
    }

    /// The operation that copies a value of `ty`, if there is one in scope.
    pub(super) fn replica(&mut self, ty: &Type, span: Span) -> Lower<Option<Callee>> {
        let found = self.search(
            None,
            Ident { name: Name::from("Replica"), span },
            &[ty],
            &[Tier::Own, Tier::Imported],
            &mut Vec::new(),
        )?;
        Ok(found.filter(|callee| {
            callee.parameters[0].0 != Mode::Evaluates
                && callee.parameters[0].1 == *ty
                && callee.result.as_ref() == Some(ty)
        }))
    }

    /// An operation whose types are those given wins over one that takes what represents them, and
    /// within its tier over one that takes the other integer type.
    fn search(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
        types: &[&Type],
        tiers: &[Tier],
        unfit: &mut Vec<Callee>,
    ) -> Lower<Option<Callee>> {
        let mut loose = Vec::new();
        for &tier in tiers.iter().filter(|tier| Tier::all(qualifier).contains(tier)) {
            let (mut exact, mut converting) = (Vec::new(), Vec::new());
            let is_first_loose = loose.is_empty();
            for member in self.candidates(qualifier, tier, name.name, types) {
                let callee = self.cx.consider(member.item, |cx| cx.callee(member))?;
                let pairs = || types.iter().zip(&callee.parameters);
                let converts = |(found, (mode, wanted)): (&&Type, &(Mode, Type))| {
                    !mode.writes() && self.converts(found, wanted)
                };
                if callee.parameters.len() != types.len()
                    || !pairs().all(|pair| self.serves_as(pair.0, &pair.1.1) || converts(pair))
                {
                    unfit.push(callee);
                } else if pairs().all(|(found, (_, wanted))| *found == wanted) {
                    exact.push(callee);
                } else if pairs().all(|pair| {
                    **pair.0 == pair.1.1 || matches!(pair.0, Type::Scalar(_)) && converts(pair)
                }) {
                    converting.push(callee);
                } else if is_first_loose {
                    loose.push(callee);
                }
            }
            if let Some(found) = [exact, converting].into_iter().find(|found| !found.is_empty()) {
                return self.only(name, found).map(Some);
            }
        }
        (!loose.is_empty()).then(|| self.only(name, loose)).transpose()
    }

    fn only(&mut self, name: Ident, mut callees: Vec<Callee>) -> Lower<Callee> {
        // An enhancement of a built-in concept may have an operation of its own under a built-in
        // name.
        if callees.iter().any(|callee| callee.primitive.is_none()) {
            callees.retain(|callee| callee.primitive.is_none());
        }
        self.cx.choose(name, &callees.iter().map(|callee| callee.member).collect::<Vec<_>>())?;
        self.cx.mention(callees[0].member.item);
        Ok(callees.swap_remove(0))
    }

    fn candidates(
        &self,
        qualifier: Option<&Qualifier>,
        tier: Tier,
        name: Name,
        types: &[&Type],
    ) -> Vec<Member> {
        let mut found = self.cx.tier(qualifier, tier, name, OPERATION);
        if tier == Tier::BuiltIn {
            // Only the concepts that can have the operation are read.
            let scalars =
                match (Primitive::named(Scalar::Integer, &name), self.leading_scalar(types)) {
                    (Some(Primitive::True | Primitive::False), _) => vec![Scalar::Boolean],
                    (Some(Primitive::OpenInput), _) => vec![Scalar::InputFile],
                    (Some(Primitive::OpenOutput), _) => vec![Scalar::OutputFile],
                    (Some(_), Some(Scalar::Integer) | None)
                        if self.prefers_unbounded(name, types) =>
                    {
                        vec![Scalar::Unbounded]
                    }
                    (Some(_), Some(scalar)) => vec![scalar],
                    (Some(_), _) => vec![Scalar::Integer],
                    (None, _) => Vec::new(),
                };
            found.extend(scalars.into_iter().flat_map(|scalar| {
                self.cx.tier(Some(&Qualifier::Scalar(scalar)), tier, name, OPERATION)
            }));
        }
        found.retain(|member| !outline(self.cx.db, member.item.unit).is_array_concept);
        found
    }
}
