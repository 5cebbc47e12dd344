//! Mathematical types as they are written.

use std::sync::Arc;

use resolvent_core::*;
use resolvent_syntax::ast::{self, BinaryOp, ExprId, ExprKind, Ident, Tree};

use super::Checker;
use crate::diagnostic::{Code, count};
use crate::index::Meaning;
use crate::lower::{Lower, Lowering, Qualifier, TYPE_KINDS, Tier, each};

/// Whether `written` is the type of types.
pub fn is_kind(tree: &Tree, written: ExprId) -> bool {
    matches!(tree[written].kind, ExprKind::Name(name) if matches!(&*name, "SSet" | "MType" | "Cls"))
}

/// The types whose names no declaration can take.
pub fn built_in_type(name: &str) -> Option<MathType> {
    match name {
        "B" => Some(MathType::Boolean),
        "N" => Some(MathType::Natural),
        "Z" => Some(MathType::Integer),
        _ => None,
    }
}

/// A product with no field names of its own.
pub(super) fn product(parts: Vec<MathType>) -> MathType {
    MathType::Record((1..).map(|number: u32| Name::from(&*number.to_string())).zip(parts).collect())
}

impl Checker<'_, '_> {
    /// A type in a definition's signature, where a program type stands for its model alone.
    pub fn model_type(&mut self, written: ExprId) -> Lower<MathType> {
        fn loosen(cx: &Lowering, ty: &MathType) -> MathType {
            ty.map(&mut |part| match part {
                MathType::Program(ty) if !cx.is_subtype(ty) => {
                    cx.program().model_of(ty).map(|model| loosen(cx, &model))
                }
                _ => None,
            })
        }
        let ty = self.math_type(written)?;
        let ty = loosen(self.cx, &ty);
        self.cx.need_guards(&ty).map(|()| ty)
    }

    /// Takes the types that a theorem's outermost `For all`s bind as its type variables.
    pub fn declare_types(&mut self, mut statement: ExprId) {
        let (tree, mut names) = (self.cx.tree, Vec::new());
        while let ExprKind::Bind { binder: ast::Binder::ForAll, variables, body, .. } =
            &tree[statement].kind
        {
            names.extend(
                variables
                    .iter()
                    .filter(|variable| is_kind(tree, variable.ty))
                    .map(|variable| variable.name),
            );
            self.type_binders.push(statement);
            statement = *body;
        }
        self.type_variables.extend(names.iter().map(|name| name.name));
        self.cx.check_distinct(names);
    }

    pub fn math_type(&mut self, written: ExprId) -> Lower<MathType> {
        let (tree, span) = (self.cx.tree, self.cx.span(written));
        if let Some((qualifier, name)) = self.cx.as_name(written) {
            let qualifier = self.cx.qualifier(qualifier)?;
            return self.type_named(qualifier.as_ref(), name)?.ok_or_else(|| {
                let built_in =
                    ["B", "N", "Z", "Integer", "Boolean", "Character", "Char_Str"].map(Name::from);
                self.cx.unknown("type", qualifier.as_ref(), name, TYPE_KINDS, &built_in)
            });
        }
        Ok(match &tree[written].kind {
            ExprKind::Call(callee, arguments)
                if let (Some(make), [part]) = (self.constructor(*callee), &arguments[..]) =>
            {
                make(self.math_type(*part)?.into())
            }
            ExprKind::Call(callee, arguments)
                if let Some((member, name)) = self.generic_type(*callee)? =>
            {
                let arguments = each(arguments.iter().map(|&argument| self.math_type(argument)))?;
                self.defined_type(member, name, &arguments)?
            }
            ExprKind::Binary(BinaryOp::Arrow, _, domain, result) => {
                MathType::Function(self.factors(*domain)?.into(), self.math_type(*result)?.into())
            }
            ExprKind::Binary(BinaryOp::Times, ..) => product(self.factors(written)?),
            ExprKind::Binary(BinaryOp::Range, mark, lower, upper) => {
                let is_arrow = |bound: &ExprId| {
                    matches!(tree[*bound].kind, ExprKind::Binary(BinaryOp::Arrow, ..))
                };
                if is_arrow(lower) || is_arrow(upper) {
                    let message = "a bound of this range is a function type";
                    let hint = "`->` binds more tightly than `..`, so write `Z -> (1..3)`";
                    return Err(self.cx.error_with(Code::TypeMismatch, *mark, message, Some(hint)));
                }
                MathType::Range(Arc::new((self.range_bound(*lower)?, self.range_bound(*upper)?)))
            }
            ExprKind::CartesianProduct(fields) => {
                self.cx.check_distinct(fields.iter().map(|field| field.name));
                let typed = fields.iter().map(|it| Ok((it.name.name, self.math_type(it.ty)?)));
                MathType::Record(each(typed)?.into())
            }
            ExprKind::Typed(name, kind)
                if let (ExprKind::Name(name), true) = (&tree[*name].kind, is_kind(tree, *kind)) =>
            {
                self.type_variable(*name, span)?
            }
            ExprKind::Error => return Err(self.cx.fail()),
            _ => {
                return Err(self.cx.error(
                    Code::TypeMismatch,
                    span,
                    "a mathematical type is needed here",
                ));
            }
        })
    }

    /// Whether `written` is a value, such as a set that a variable ranges over, and not a type.
    pub(super) fn is_value(&mut self, written: ExprId) -> Lower<bool> {
        Ok(match (&self.cx.tree[written].kind, self.cx.as_name(written)) {
            (_, Some((Some(owner), name))) => {
                let has_variable = |qualifier| {
                    let kinds = &[ItemKind::Variable];
                    !self.cx.tier(Some(&qualifier), Tier::Own, name.name, kinds).is_empty()
                };
                self.is_variable(owner.name)
                    || self.cx.find_qualifier(owner.name).is_some_and(has_variable)
            }
            (_, Some((None, name))) => {
                let is_declared = self.is_variable(name.name)
                    || self.cx.declares(name.name, &[ItemKind::Signature]);
                is_declared && self.type_named(None, name)?.is_none()
            }
            (ExprKind::Call(callee, _), _) => {
                self.constructor(*callee).is_none() && self.generic_type(*callee)?.is_none()
            }
            (ExprKind::Binary(op, ..), _) => {
                !matches!(op, BinaryOp::Arrow | BinaryOp::Times | BinaryOp::Range)
            }
            (kind, _) => !matches!(kind, ExprKind::CartesianProduct(_) | ExprKind::Typed(..)),
        })
    }

    fn constructor(&self, written: ExprId) -> Option<fn(Arc<MathType>) -> MathType> {
        let ExprKind::Name(name) = self.cx.tree[written].kind else { return None };
        Some(match &*name {
            "Str" => MathType::String,
            "Set" => MathType::FiniteSet,
            "Powerset" | "powerset" => MathType::Powerset,
            "Multiset" => MathType::Multiset,
            _ => return None,
        })
    }

    /// The definition of a type that `written` names, if it names one.
    fn generic_type(&mut self, written: ExprId) -> Lower<Option<(Member, Ident)>> {
        let name = self
            .cx
            .as_name(written)
            .filter(|(owner, name)| !self.is_variable(owner.unwrap_or(*name).name));
        let Some((qualifier, name)) = name else { return Ok(None) };
        let qualifier = self.cx.qualifier(qualifier)?;
        let mut tiers = Tier::all(qualifier.as_ref())
            .iter()
            .map(|&tier| self.cx.tier(qualifier.as_ref(), tier, name.name, &[ItemKind::Signature]));
        let mut types = Vec::new();
        for member in tiers.find(|found| !found.is_empty()).unwrap_or_default() {
            types.extend(self.cx.need_signature(member.item)?.is_type.then_some(member));
        }
        (!types.is_empty()).then(|| Ok((self.cx.choose(name, &types)?, name))).transpose()
    }

    fn defined_type(
        &mut self,
        member: Member,
        name: Ident,
        arguments: &[MathType],
    ) -> Lower<MathType> {
        let signature = self.cx.need_signature(member.item)?;
        if signature.type_variables.len() != arguments.len() {
            let wanted = count(signature.type_variables.len(), "type");
            let message = format!("`{}` takes {wanted}, not {}", name.name, arguments.len());
            return Err(self.cx.error(Code::TypeMismatch, name.span, message));
        }
        let ty = self
            .cx
            .program()
            .math_type_through(member.facility, &signature.result)
            .instantiate(arguments);
        self.cx.check_size(&ty, name.span).map(|()| ty)
    }

    fn factors(&mut self, written: ExprId) -> Lower<Vec<MathType>> {
        match self.cx.tree[written].kind {
            ExprKind::Binary(BinaryOp::Times, _, first, last) => {
                Ok([self.factors(first)?, vec![self.math_type(last)?]].concat())
            }
            _ => Ok(vec![self.math_type(written)?]),
        }
    }

    fn range_bound(&mut self, written: ExprId) -> Lower<Math> {
        let mut bound = self.expect(written, &MathType::Integer)?;
        self.finish(&mut bound, written)?;
        // A bound goes wherever its type does, so it may rest on no state and on no other type.
        let is_constant = |math: &Math| match math {
            Math::Defined(_, types) | Math::Op(_, types, _) => types.is_empty(),
            Math::Variable(root, _) => matches!(root, Root::Constant(_)),
            Math::Boolean(_) | Math::Integer(_) | Math::Apply(..) | Math::Field(..) => true,
            _ => false,
        };
        if bound.any(|math| !is_constant(math)) {
            return Err(self.cx.error(
                Code::NotConstant,
                self.cx.span(written),
                "the bounds of this type must be made of constants",
            ));
        }
        Ok(bound)
    }

    pub(super) fn type_named(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
    ) -> Lower<Option<MathType>> {
        if let (None, Some(index)) =
            (qualifier, self.type_variables.iter().position(|known| *known == name.name))
        {
            self.cx.note_meaning(name, Meaning::TypeVariable(index));
            return Ok(Some(MathType::Variable(index as u32)));
        }
        if let Some(ty) = built_in_type(&name.name) {
            self.cx.note_meaning(name, Meaning::BuiltIn);
            return Ok(Some(ty));
        }
        let is_declared = |checker: &Self| {
            checker.cx.declares(name.name, TYPE_KINDS)
                || checker.cx.declares(name.name, &[ItemKind::Signature])
        };
        let entity = Name::from("Entity");
        Ok(Some(match &*name.name {
            "Entity" | "Element" if !is_declared(self) => self.type_variable(entity, name.span)?,
            "SStr" if !is_declared(self) => {
                MathType::String(self.type_variable(entity, name.span)?.into())
            }
            "SSet" | "MType" | "Cls" => {
                let hint = "write `(T: SSet)` where a signature first uses the type, or \
                    begin a theorem with `For all T: SSet`";
                return Err(self.cx.error_with(
                    Code::Unsupported,
                    name.span,
                    "a type cannot be bound here",
                    Some(hint),
                ));
            }
            _ => return self.declared_type(qualifier, name),
        }))
    }

    /// A program type, or else a definition of a type, which comes first if only it is near.
    fn declared_type(
        &mut self,
        qualifier: Option<&Qualifier>,
        name: Ident,
    ) -> Lower<Option<MathType>> {
        let is_defined = qualifier.is_none()
            && self.cx.declares(name.name, &[ItemKind::Signature])
            && !self.cx.declares(name.name, TYPE_KINDS);
        if !is_defined && let Some(ty) = self.cx.find_type(qualifier, name)? {
            return Ok(Some(MathType::Program(ty)));
        }
        match self.cx.find_one(qualifier, name, &[ItemKind::Signature])? {
            Some(member) if self.cx.need_signature(member.item)?.is_type => {
                self.defined_type(member, name, &[]).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn type_variable(&mut self, name: Name, span: ast::Span) -> Lower<MathType> {
        let known = self.type_variables.iter().position(|known| *known == name);
        if known.is_none() && !self.may_bind_types {
            return Err(self.cx.error(
                Code::Misplaced,
                span,
                "only a definition's signature or a theorem can speak of any type at all",
            ));
        }
        self.type_variables.extend(known.is_none().then_some(name));
        Ok(MathType::Variable(known.unwrap_or(self.type_variables.len() - 1) as u32))
    }
}
