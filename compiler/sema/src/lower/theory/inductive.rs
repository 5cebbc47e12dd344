//! Inductive definitions. Their cases become one recursive body, which is then proved to end.

use resolvent_core::*;
use resolvent_syntax::ast::{self, BinaryOp, ExprId, ExprKind, UnaryOp};

use crate::diagnostic::Code;
use crate::lower::{Lower, Reported, Tier, each};
use crate::math::{Checker, is_kind};

/// `F(arguments) = value`.
struct Case {
    /// What `For all` says of the variables.
    quantified: Vec<ast::MathVariable>,
    arguments: Vec<ExprId>,
    value: ExprId,
}

/// When a case applies, and the variables that it names with their values.
struct Pattern {
    test: Math,
    variables: Vec<(Name, MathType, Math)>,
}

fn equal(left: &Math, right: &Math) -> Math {
    Math::op(MathOp::Equal, [left.clone(), right.clone()])
}

fn number(value: usize) -> Math {
    Math::Integer(value.into())
}

impl Checker<'_, '_> {
    /// The body, and what must hold for each argument to fit one case, if their form does not show
    /// it.
    pub fn inductive(
        &mut self,
        name: Name,
        signature: &Signature,
        written: &[ExprId],
    ) -> Lower<(Math, Option<Math>)> {
        let cases = each(written.iter().map(|&case| self.case(name, signature, case)))?;
        let tree = self.cx.tree;
        let mut patterned = (0..signature.parameters.len()).filter(|&index| {
            let plain = ExprKind::Name(signature.parameters[index].0);
            cases.iter().any(|case| tree[case.arguments[index]].kind != plain)
        });
        let (Some(position), None) = (patterned.next(), patterned.next()) else {
            return Err(self.not_a_pattern(written[0]));
        };
        let (subject, ty) = (Math::Bound(position as u32), &signature.parameters[position].1);
        let shapes: Vec<_> = cases.iter().map(|case| case.arguments[position]).collect();
        let (patterns, apart) = match self.shape(ty) {
            MathType::Inductive(id, arguments) => {
                (self.constructor_patterns(&shapes, &subject, id, &arguments)?, None)
            }
            _ => self
                .base_and_step(&shapes, &subject, ty)
                .map(|(patterns, apart)| (patterns, Some(apart)))?,
        };
        let arms = cases.iter().zip(patterns).map(|(case, Pattern { test, variables })| {
            self.check_variables(case, position, &variables, signature)?;
            let depth = self.bound.len();
            self.bound.extend(variables.iter().map(|(name, ty, _)| (*name, ty.clone())));
            let value = self.expect(case.value, &signature.result);
            self.bound.truncate(depth);
            Ok((
                test,
                Math::Let(
                    variables.into_iter().map(|(.., value)| value).collect(),
                    Box::new(value?),
                ),
            ))
        });
        let mut arms = each(arms)?;
        let (_, last) = arms.pop().expect("there is a case");
        let body = arms
            .into_iter()
            .rfold(last, |rest, (test, value)| Math::op(MathOp::IfThenElse, [test, value, rest]));
        Ok((body, apart))
    }

    /// The variables of a pattern are new, and stand for all values of their types.
    fn check_variables(
        &mut self,
        case: &Case,
        position: usize,
        variables: &[(Name, MathType, Math)],
        signature: &Signature,
    ) -> Lower<()> {
        let mut known = signature.parameters.clone();
        known.remove(position);
        for (name, ty, _) in variables {
            let at = self.cx.span(case.arguments[position]);
            if self.is_constant(*name)? {
                let message =
                    format!("`{name}` is a constant, and a case can have only a variable here");
                let hint = "name the part, and test it with `if` on the right side";
                return Err(self.cx.error_with(Code::Unsupported, at, message, Some(hint)));
            }
            if known.iter().any(|other| other.0 == *name) {
                return Err(self.cx.error(
                    Code::Duplicate,
                    at,
                    "each variable of a case needs a name of its own",
                ));
            }
            known.push((*name, ty.clone()));
        }
        for variable in &case.quantified {
            if !known.contains(&(variable.name.name, self.model_type(variable.ty)?)) {
                let message = "a case holds for all values of its own variables, so `For all` \
                    can only repeat their types";
                return Err(self.cx.error(Code::Unsupported, variable.name.span, message));
            }
        }
        Ok(())
    }

    fn is_constant(&mut self, name: Name) -> Lower<bool> {
        const KINDS: &[ItemKind] = &[ItemKind::Signature, ItemKind::ConstantParameter];
        for tier in [Tier::Own, Tier::Imported, Tier::BuiltIn, Tier::Forgiven] {
            for Member { item, .. } in self.cx.tier(None, tier, name, KINDS) {
                if item.kind != ItemKind::Signature
                    || self.cx.need_signature(item)?.parameters.is_empty()
                {
                    return Ok(true);
                }
            }
        }
        Ok(matches!(&*name, "true" | "false"))
    }

    fn case(&mut self, name: Name, signature: &Signature, mut clause: ExprId) -> Lower<Case> {
        let tree = self.cx.tree;
        let mut quantified = Vec::new();
        while let ExprKind::Bind {
            binder: ast::Binder::ForAll,
            ref variables,
            condition: None,
            body,
        } = tree[clause].kind
        {
            quantified.extend(variables.iter().filter(|variable| !is_kind(tree, variable.ty)));
            clause = body;
        }
        let ExprKind::Binary(BinaryOp::Equal | BinaryOp::Iff, _, left, value) = tree[clause].kind
        else {
            return Err(self.not_a_pattern(clause));
        };
        let arguments = match tree[left].kind {
            ExprKind::Call(callee, ref arguments) if tree[callee].kind == ExprKind::Name(name) => {
                arguments.clone()
            }
            ExprKind::Binary(op, _, first, second) if op.spelling() == &*name => {
                vec![first, second]
            }
            ExprKind::Unary(op, operand) if op.spelling() == &*name => vec![operand],
            _ => Vec::new(),
        };
        if arguments.len() != signature.parameters.len() {
            return Err(self.not_a_pattern(clause));
        }
        Ok(Case { quantified, arguments, value })
    }

    /// One case for each constructor, in any order.
    fn constructor_patterns(
        &mut self,
        shapes: &[ExprId],
        subject: &Math,
        id: ItemId,
        arguments: &[MathType],
    ) -> Lower<Vec<Pattern>> {
        let (tree, constructors) = (self.cx.tree, self.cx.need_constructors(id)?);
        let ty = MathType::Inductive(id, arguments.into());
        let of_subject = |op| Math::Op(op, vec![ty.clone()], vec![subject.clone()]);
        let mut missing: Vec<_> = (0..).zip(constructors).collect();
        let patterns = each(shapes.iter().map(|&shape| {
            let (head, parts) = match &tree[shape].kind {
                ExprKind::Call(head, parts) => (*head, &parts[..]),
                _ => (shape, &[][..]),
            };
            let fits = |constructor: &Constructor| {
                tree[head].kind == ExprKind::Name(constructor.name)
                    && constructor.fields.len() == parts.len()
            };
            let Some(found) = missing.iter().position(|(_, constructor)| fits(constructor)) else {
                return Err(self.not_a_pattern(shape));
            };
            let (index, constructor) = missing.remove(found);
            let variables = (0..).zip(parts).zip(&constructor.fields).map(
                |((field, &part), (_, ty))| match tree[part].kind {
                    ExprKind::Name(name) => Ok((
                        name,
                        ty.instantiate(arguments),
                        of_subject(MathOp::Unpack(index, field)),
                    )),
                    _ => Err(self.not_a_pattern(part)),
                },
            );
            Ok(Pattern {
                variables: each(variables)?,
                test: of_subject(MathOp::IsConstructor(index)),
            })
        }))?;
        match missing.first() {
            None => Ok(patterns),
            Some((_, constructor)) => {
                let message = format!("this definition has no case for `{}`", constructor.name);
                Err(self.cx.error(Code::Incomplete, self.cx.name_span, message))
            }
        }
    }

    /// Constants, and then a step: `n + k` after `k` numbers, or one entry more after the empty
    /// string.
    fn base_and_step(
        &mut self,
        shapes: &[ExprId],
        subject: &Math,
        ty: &MathType,
    ) -> Lower<(Vec<Pattern>, Math)> {
        let (&step, bases) = shapes.split_last().expect("there is a case");
        let starts = each(bases.iter().map(|&base| {
            let start = self.expect(base, ty)?;
            if start.any(|math| matches!(math, Math::Bound(_) | Math::Defined(..))) {
                return Err(self.not_a_pattern(base));
            }
            Ok(start)
        }))?;
        let tree = self.cx.tree;
        let ExprKind::Binary(op, _, left, right) = tree[step].kind else {
            return Err(self.not_a_pattern(step));
        };
        let (variable, other, is_first) = match (&tree[left].kind, &tree[right].kind) {
            (ExprKind::Name(variable), other) => (*variable, other, true),
            (other, ExprKind::Name(variable)) => (*variable, other, false),
            _ => return Err(self.not_a_pattern(step)),
        };
        let (variables, apart) = match (op, other, self.shape(ty), &starts[..]) {
            (BinaryOp::Plus, ExprKind::Integer(stride), MathType::Integer, _)
                if *stride == starts.len().into() =>
            {
                let before = Math::op(MathOp::Subtract, [subject.clone(), number(starts.len())]);
                let apart = numbers_apart(subject, &before, &starts, ty);
                (vec![(variable, ty.clone(), before)], apart)
            }
            (
                BinaryOp::Concatenate,
                ExprKind::Unary(UnaryOp::Angles, entry),
                MathType::String(entry_type),
                [start],
            ) if let ExprKind::Name(entry) = tree[*entry].kind => {
                let [rest, picked] = peel(subject, is_first);
                let is_empty = equal(&Math::op(MathOp::Length, [start.clone()]), &number(0));
                (
                    vec![(variable, ty.clone(), rest), (entry, (*entry_type).clone(), picked)],
                    is_empty,
                )
            }
            _ => return Err(self.not_a_pattern(step)),
        };
        let bases = starts
            .iter()
            .map(|start| Pattern { test: equal(subject, start), variables: Vec::new() });
        Ok((bases.chain([Pattern { test: Math::Boolean(true), variables }]).collect(), apart))
    }

    fn not_a_pattern(&mut self, expr: ExprId) -> Reported {
        let hint = "in `F(..., y) = ...`, one parameter goes through `0` and `n + 1`; or `0`, `1` \
            and `n + 2`; or `Empty_String` and `s o <x>` (or `<x> o s`); or each constructor of \
            its type once. The others keep their names";
        let message = "this is not a case that an inductive definition can have";
        self.cx.error_with(Code::Unsupported, self.cx.span(expr), message, Some(hint))
    }
}

/// That the cases of a definition on numbers do not overlap, and that one applies to `subject`.
/// The step would take it from `before`.
fn numbers_apart(subject: &Math, before: &Math, starts: &[Math], ty: &MathType) -> Math {
    let after = Math::op(MathOp::Add, [subject.clone(), number(starts.len())]);
    let differences = starts.iter().enumerate().flat_map(|(index, start)| {
        let others = starts[..index].iter().chain([&after]);
        others.map(move |other| Math::op(MathOp::Not, [equal(other, start)]))
    });
    let in_type = |value: &Math| value.clone().is_of_type(ty.clone());
    let fitting = starts.iter().map(|start| equal(subject, start)).chain([in_type(before)]);
    let is_covered = Math::op(MathOp::Or, Vec::from_iter(fitting));
    let claims = differences.chain(starts.iter().map(in_type)).chain([is_covered]);
    Math::op(MathOp::And, Vec::from_iter(claims))
}

/// What is left of a string that is not empty, and the entry that is taken from one of its ends.
pub(super) fn peel(string: &Math, from_back: bool) -> [Math; 2] {
    let length = Math::op(MathOp::Length, [string.clone()]);
    let last = Math::op(MathOp::Subtract, [length.clone(), number(1)]);
    let (from, to, at) =
        if from_back { (number(0), last.clone(), last) } else { (number(1), length, number(0)) };
    [
        Math::op(MathOp::Part, [from, to, string.clone()]),
        Math::op(MathOp::EntryAt, [at, string.clone()]),
    ]
}
