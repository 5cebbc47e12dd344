//! Definitions and theorems.

use resolvent_core::*;
use resolvent_syntax::ast::{self, BinaryOp, ExprId, ExprKind};

use super::{Lower, Lowering, each};
use crate::diagnostic::Code;
use crate::math::{Checker, Names, is_kind};

impl Lowering<'_> {
    pub fn signature(&mut self, written: &ast::Definition) -> Lower<Signature> {
        self.check_distinct(written.parameters.iter().map(|parameter| parameter.name));
        if is_kind(self.tree, written.result) {
            return self.type_signature(written);
        }
        let is_parameter = self.outline.unit.parameters.contains(&self.id);
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.may_bind_types = !is_parameter;
        let parameters = each(
            written
                .parameters
                .iter()
                .map(|parameter| Ok((parameter.name.name, checker.model_type(parameter.ty)?))),
        );
        let (result, parameters) = (checker.model_type(written.result)?, parameters?);
        Ok(Signature { type_variables: checker.type_variables, parameters, result, is_type: false })
    }

    fn type_signature(&mut self, written: &ast::Definition) -> Lower<Signature> {
        let is_plain =
            written.parameters.is_empty() && !self.outline.unit.parameters.contains(&self.id);
        let result = match written.body {
            ast::DefinitionBody::None if is_plain => MathType::Opaque(self.id.into()),
            ast::DefinitionBody::Direct(ty) if is_plain => self.closed_math_type(ty)?,
            _ => {
                return Err(self.error(
                    Code::Unsupported,
                    self.name,
                    "a definition of a type can only name one type, and takes no parameters",
                ));
            }
        };
        Ok(Signature { type_variables: Vec::new(), parameters: Vec::new(), result, is_type: true })
    }

    pub fn definition(&mut self, written: &ast::Definition) -> Lower<Definition> {
        let this = Member::from(self.id.with_kind(ItemKind::Signature));
        let signature = self.need_signature(this.item)?;
        let site = self.site(self.name);
        let mut definition = Definition {
            body: DefinitionBody::Unknown,
            decreasing: Vec::new(),
            cases_apart: None,
            site,
        };
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.type_variables = signature.type_variables.clone();
        checker.bound = signature.parameters.clone();
        let is_this = |math: &Math| matches!(math, Math::Defined(member, _) if *member == this);

        let mut body = match written.body {
            _ if signature.is_type => return Ok(definition),
            ast::DefinitionBody::None => return Ok(definition),
            ast::DefinitionBody::Direct(body) => checker.expect(body, &signature.result)?,
            ast::DefinitionBody::Inductive { base, step } => {
                let (body, apart) = checker.inductive(written.name.name, signature, base, step)?;
                definition.cases_apart = Some(checker.clause_of(apart, step)?);
                body
            }
            ast::DefinitionBody::Implicit(property) => {
                let value = Math::Bound(signature.parameters.len() as u32);
                checker.bound.push((Name::from(""), signature.result.clone()));
                let mut math = checker.expect(property, &MathType::Boolean)?;
                checker.finish(&mut math, property)?;
                math.walk_mut(&mut |math| match math {
                    Math::Apply(function, arguments)
                        if is_this(function)
                            && are_parameters(arguments)
                            && !signature.parameters.is_empty() =>
                    {
                        *math = value.clone();
                    }
                    _ if is_this(math) && signature.parameters.is_empty() => *math = value.clone(),
                    _ => {}
                });
                if math.any(is_this) {
                    let message =
                        "an implicit definition may apply itself only to its own parameters";
                    return Err(self.error(Code::Unsupported, self.span(property), message));
                }
                return Ok(Definition { body: DefinitionBody::Implicit(math), ..definition });
            }
        };
        checker.finish(&mut body, written.result)?;
        definition.decreasing = checker.metric(written.decreasing)?;
        if definition.decreasing.iter().any(|metric| metric.math.any(is_this)) {
            return Err(self.error(
                Code::Circular,
                self.name,
                "a definition cannot be its own metric",
            ));
        }
        definition.body = if body.any(is_this) {
            DefinitionBody::Recursive(body)
        } else {
            DefinitionBody::Direct(body)
        };
        Ok(definition)
    }

    pub fn theorem(&mut self, written: &ast::Theorem) -> Lower<Theorem> {
        let site = self.site(self.name);
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.may_bind_types = true;
        checker.declare_types(written.statement);
        let math = checker.expect(written.statement, &MathType::Boolean)?;
        let statement = checker.clause_of(math, written.statement)?;
        Ok(Theorem {
            is_axiom: written.is_axiom,
            type_variables: checker.type_variables,
            statement,
            site,
        })
    }
}

fn are_parameters(arguments: &[Math]) -> bool {
    arguments.iter().zip(0..).all(|(argument, index)| match argument {
        Math::Restrict(_, inner) => **inner == Math::Bound(index),
        _ => *argument == Math::Bound(index),
    })
}

/// One case of an inductive definition: `F(arguments) = value`.
struct Case<'a> {
    arguments: &'a [ExprId],
    value: ExprId,
}

impl<'db> Checker<'_, 'db> {
    /// Writes the two cases as one recursive body, and states that no argument fits both.
    fn inductive(
        &mut self,
        name: Name,
        signature: &Signature,
        base: ExprId,
        step: ExprId,
    ) -> Lower<(Math, Math)> {
        let (base_case, step_case) =
            (self.case(name, signature, base)?, self.case(name, signature, step)?);
        let Some(position) =
            step_case.arguments.iter().position(|&argument| self.cx.as_name(argument).is_none())
        else {
            return Err(self.not_a_pattern(step));
        };
        let (subject, ty) = (Math::Bound(position as u32), &signature.parameters[position].1);
        let start = self.expect(base_case.arguments[position], ty)?;
        if start.any(|math| matches!(math, Math::Bound(_) | Math::Defined(..))) {
            return Err(self.not_a_pattern(base));
        }
        let (parts, rebuilt) = self.step_pattern(step_case.arguments[position], &subject, ty)?;
        let is_base = Math::op(MathOp::Equal, [subject, start.clone()]);
        let apart = match rebuilt {
            Some(successor) => Math::op(MathOp::Not, [Math::op(MathOp::Equal, [successor, start])]),
            None => Math::op(
                MathOp::Equal,
                [Math::op(MathOp::Length, [start]), Math::Integer(0.into())],
            ),
        };
        let at_base = self.case_value(&base_case, position, Vec::new(), signature)?;
        let at_step = self.case_value(&step_case, position, parts, signature)?;
        Ok((Math::op(MathOp::IfThenElse, [is_base, at_base, at_step]), apart))
    }

    fn case(&mut self, name: Name, signature: &Signature, mut clause: ExprId) -> Lower<Case<'db>> {
        let tree = self.cx.tree;
        while let ExprKind::Bind { binder: ast::Binder::ForAll, condition: None, body, .. } =
            tree[clause].kind
        {
            clause = body;
        }
        if let ExprKind::Binary(BinaryOp::Equal | BinaryOp::Iff, _, left, value) = tree[clause].kind
            && let ExprKind::Call(callee, arguments) = &tree[left].kind
            && tree[*callee].kind == ExprKind::Name(name)
            && arguments.len() == signature.parameters.len()
        {
            return Ok(Case { arguments, value });
        }
        Err(self.not_a_pattern(clause))
    }

    /// The variables of `n + 1`, `s o <x>` or `<x> o s` with their values, and for a number, what the
    /// pattern gives when its variable is the parameter.
    fn step_pattern(
        &mut self,
        pattern: ExprId,
        subject: &Math,
        ty: &MathType,
    ) -> Lower<(Vec<(Name, MathType, Math)>, Option<Math>)> {
        let tree = self.cx.tree;
        let one = || Math::Integer(1.into());
        let ExprKind::Binary(op, _, left, right) = tree[pattern].kind else {
            return Err(self.not_a_pattern(pattern));
        };
        let (variable, other, is_first) = match (&tree[left].kind, &tree[right].kind) {
            (ExprKind::Name(variable), other) => (*variable, other, true),
            (other, ExprKind::Name(variable)) => (*variable, other, false),
            _ => return Err(self.not_a_pattern(pattern)),
        };
        match (op, other, self.shape(ty)) {
            (BinaryOp::Plus, ExprKind::Integer(step), MathType::Integer) if *step == IBig::ONE => {
                let before = Math::op(MathOp::Subtract, [subject.clone(), one()]);
                Ok((
                    vec![(variable, ty.clone(), before)],
                    Some(Math::op(MathOp::Add, [subject.clone(), one()])),
                ))
            }
            (
                BinaryOp::Concatenate,
                ExprKind::Unary(ast::UnaryOp::Angles, entry),
                MathType::String(entry_type),
            ) if let ExprKind::Name(entry) = tree[*entry].kind
                && entry != variable =>
            {
                let (zero, length) =
                    (Math::Integer(0.into()), Math::op(MathOp::Length, [subject.clone()]));
                let last = Math::op(MathOp::Subtract, [length.clone(), one()]);
                let (from, to, at) =
                    if is_first { (zero, last.clone(), last) } else { (one(), length, zero) };
                let rest = Math::op(MathOp::Part, [from, to, subject.clone()]);
                let picked = Math::Op(
                    MathOp::ElementAt,
                    vec![(*entry_type).clone()],
                    vec![at, subject.clone()],
                );
                Ok((
                    vec![(variable, ty.clone(), rest), (entry, (*entry_type).clone(), picked)],
                    None,
                ))
            }
            _ => Err(self.not_a_pattern(pattern)),
        }
    }

    fn case_value(
        &mut self,
        case: &Case,
        position: usize,
        mut variables: Vec<(Name, MathType, Math)>,
        signature: &Signature,
    ) -> Lower<Math> {
        for (index, &argument) in
            case.arguments.iter().enumerate().filter(|&(index, _)| index != position)
        {
            match self.cx.tree[argument].kind {
                ExprKind::Name(name)
                    if name == signature.parameters[index].0
                        && variables.iter().all(|known| known.0 != name) =>
                {
                    variables.push((
                        name,
                        signature.parameters[index].1.clone(),
                        Math::Bound(index as u32),
                    ));
                }
                _ => return Err(self.not_a_pattern(argument)),
            }
        }
        let depth = self.bound.len();
        self.bound.extend(variables.iter().map(|(name, ty, _)| (*name, ty.clone())));
        let value = self.expect(case.value, &signature.result);
        self.bound.truncate(depth);
        Ok(Math::Let(variables.into_iter().map(|(_, _, value)| value).collect(), Box::new(value?)))
    }

    fn not_a_pattern(&mut self, expr: ExprId) -> super::Reported {
        let hint = "the cases are `F(0, y) = ...` and `F(n + 1, y) = ...`, or `F(Empty_String, y) = ...` and `F(s o <x>, y) = ...` (or `<x> o s`), \
                    where `y` stands for the other parameters";
        self.cx.error_with(
            Code::Unsupported,
            self.cx.span(expr),
            "this is not a case that an inductive definition can have",
            Some(hint),
        )
    }
}
