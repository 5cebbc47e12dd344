//! A property that says outright what its definition's value is. That is how the Ohio State dialect
//! writes a recursive definition.

use resolvent_core::{Math, MathOp, MathType};
use resolvent_syntax::Dialect;
use resolvent_syntax::ast::{
    self, BinaryOp, Binder, ExprId, ExprKind, Ident, MathVariable, Tree, UnaryOp,
};

use super::inductive::peel;
use crate::diagnostic::Code;
use crate::lower::Lower;
use crate::math::Checker;

pub(super) enum Equations {
    /// `F(x) = value`.
    Value(ExprId),
    Choice(ExprId, Box<[Equations; 2]>),
    /// `there exists entry, rest (string = <entry> * rest and ...)`, or with the entry last.
    Split {
        string: ExprId,
        rest: MathVariable,
        entry: MathVariable,
        from_back: bool,
        then: Box<Equations>,
    },
}

impl Equations {
    pub fn of(tree: &Tree, written: &ast::Definition, property: ExprId) -> Option<Equations> {
        let mut names = Vec::from_iter(written.parameters.iter().map(|it| it.name.name));
        let is_hidden = names.contains(&written.name.name);
        names.push(written.name.name);
        let reader = Reader { tree, written, names };
        (tree.dialect == Dialect::OhioState && !is_hidden).then(|| reader.equations(property))?
    }

    /// The value, and what must hold for it to have the property: no empty string is split.
    pub fn solve(&self, checker: &mut Checker, ty: &MathType) -> Lower<(Math, Option<Math>)> {
        let or_true = |claim: Option<Math>| claim.unwrap_or(Math::Boolean(true));
        match *self {
            Equations::Value(value) => Ok((checker.expect(value, ty)?, None)),
            Equations::Choice(condition, ref arms) => {
                let condition = checker.expect(condition, &MathType::Boolean);
                let [then, otherwise] = arms.each_ref().map(|arm| arm.solve(checker, ty));
                let (condition, then, otherwise) = (condition?, then?, otherwise?);
                let choose = |a, b| Math::op(MathOp::IfThenElse, [condition.clone(), a, b]);
                let has_claim = then.1.is_some() || otherwise.1.is_some();
                let claim = has_claim.then(|| choose(or_true(then.1), or_true(otherwise.1)));
                Ok((choose(then.0, otherwise.0), claim))
            }
            Equations::Split { string, rest, entry, from_back, ref then } => {
                let (rest_type, entry_type) =
                    (checker.model_type(rest.ty)?, checker.model_type(entry.ty)?);
                if !matches!(checker.shape(&rest_type), MathType::String(_)) {
                    let message = "what is left of a string is a string";
                    return Err(checker.cx.error(
                        Code::TypeMismatch,
                        checker.cx.span(rest.ty),
                        message,
                    ));
                }
                checker.expect(string, &MathType::String(entry_type.clone().into()))?;
                let string = checker.expect(string, &rest_type)?;
                let parts = peel(&string, from_back);
                let is_of = |ty: &MathType, part: &Math| part.clone().is_of_type(ty.clone());
                let is_long = Math::op(
                    MathOp::Less,
                    [Math::Integer(0.into()), Math::op(MathOp::Length, [string])],
                );
                let fits = [is_long, is_of(&rest_type, &parts[0]), is_of(&entry_type, &parts[1])];

                let depth = checker.bound.len();
                checker.bound.extend([(rest.name.name, rest_type), (entry.name.name, entry_type)]);
                let solved = then.solve(checker, ty);
                checker.bound.truncate(depth);
                let (value, claim) = solved?;
                let with_parts = |inner| Math::Let(parts.to_vec(), Box::new(inner));
                let claims = fits.into_iter().chain(claim.map(with_parts));
                Ok((with_parts(value), Some(Math::op(MathOp::And, Vec::from_iter(claims)))))
            }
        }
    }
}

struct Reader<'a> {
    tree: &'a Tree,
    written: &'a ast::Definition,
    /// Those that no variable may hide, or an equation would be about something else.
    names: Vec<ast::Name>,
}

impl Reader<'_> {
    fn equations(&self, property: ExprId) -> Option<Equations> {
        let (tree, parameters) = (self.tree, &self.written.parameters);
        match &tree[property].kind {
            ExprKind::Cases { arms, otherwise: Some(otherwise) } => {
                let [(condition, then)] = arms[..] else { return None };
                let arms = [self.equations(then)?, self.equations(*otherwise)?];
                Some(Equations::Choice(condition, Box::new(arms)))
            }
            &ExprKind::Binary(BinaryOp::Equal, _, left, value) => {
                let ExprKind::Call(callee, arguments) = &tree[left].kind else { return None };
                let is_itself = self.is_named(*callee, self.written.name)
                    && arguments.len() == parameters.len()
                    && arguments
                        .iter()
                        .zip(parameters)
                        .all(|(&given, it)| self.is_named(given, it.name));
                is_itself.then_some(Equations::Value(value))
            }
            &ExprKind::Bind { binder: Binder::Exists, ref variables, condition, body } => {
                let (split, then) = match (condition, &tree[body].kind) {
                    (Some(split), _) => (split, body),
                    (None, &ExprKind::Binary(BinaryOp::And, _, split, then)) => (split, then),
                    _ => return None,
                };
                let [first, second] = variables[..] else { return None };
                let is_new = |variable: MathVariable| !self.names.contains(&variable.name.name);
                if !is_new(first) || !is_new(second) || first.name.name == second.name.name {
                    return None;
                }
                self.split(split, first, second, then)
                    .or_else(|| self.split(split, second, first, then))
            }
            _ => None,
        }
    }

    fn split(
        &self,
        equation: ExprId,
        entry: MathVariable,
        rest: MathVariable,
        then: ExprId,
    ) -> Option<Equations> {
        let tree = self.tree;
        let ExprKind::Binary(BinaryOp::Equal, _, string, whole) = tree[equation].kind else {
            return None;
        };
        let ExprKind::Binary(BinaryOp::Times, _, front, back) = tree[whole].kind else {
            return None;
        };
        let from_back = self.is_named(front, rest.name);
        let (unit, others) = if from_back { (back, front) } else { (front, back) };
        let ExprKind::Unary(UnaryOp::Angles, picked) = tree[unit].kind else { return None };
        let ExprKind::Name(name) = tree[string].kind else { return None };
        let is_bound = name == entry.name.name || name == rest.name.name;
        if is_bound || !self.is_named(others, rest.name) || !self.is_named(picked, entry.name) {
            return None;
        }
        Some(Equations::Split {
            string,
            rest,
            entry,
            from_back,
            then: Box::new(self.equations(then)?),
        })
    }

    fn is_named(&self, expr: ExprId, name: Ident) -> bool {
        self.tree[expr].kind == ExprKind::Name(name.name)
    }
}
