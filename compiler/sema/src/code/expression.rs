//! Giving types to program expressions.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::{BinaryOp, ExprId, ExprKind, Ident, UnaryOp};

use super::Builder;
use super::arrays::ArrayCall;
use super::calls::Resolved;
use crate::diagnostic::Code;
use crate::lower::{Lower, each};

#[derive(Clone)]
pub(super) struct Typed {
    pub form: Form,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone)]
pub(super) enum Form {
    Place(TypedPlace),
    Literal(Literal),
    Call(Box<Resolved>),
    ShortCircuit { decided_by: bool, operands: Box<[Typed; 2]> },
}

#[derive(Clone)]
pub(super) struct TypedPlace {
    pub root: Root,
    pub path: Vec<TypedSelector>,
}

#[derive(Clone)]
pub(super) enum TypedSelector {
    Field(u32),
    /// With the span of the whole element.
    Index(Typed, Span),
}

impl Typed {
    pub fn variable(root: Root, ty: &Type, span: Span) -> Typed {
        Typed { form: Form::Place(TypedPlace { root, path: Vec::new() }), ty: ty.clone(), span }
    }

    pub fn as_constant(&self) -> Option<Constant> {
        match &self.form {
            Form::Literal(literal) => Some(Constant::Literal(literal.clone())),
            Form::Place(TypedPlace { root: Root::Constant(parameter), .. }) => {
                Some(Constant::Parameter(parameter.item))
            }
            Form::Call(call) if let Resolved::Operation { callee, arguments, .. } = &**call => {
                let primitive = callee.primitive.filter(|primitive| primitive.is_constant())?;
                let arguments = arguments.iter().map(Typed::as_constant).collect::<Option<_>>()?;
                Some(Constant::Apply { primitive, operation: callee.member.item, arguments })
            }
            _ => None,
        }
    }
}

impl Builder<'_, '_> {
    pub(super) fn expect(&mut self, expr: ExprId, wanted: &Type) -> Lower<Typed> {
        let typed = self.typed(expr)?;
        let typed = self.converted(typed, wanted)?;
        self.require(&typed, wanted).map(|()| typed)
    }

    pub(super) fn require(&mut self, typed: &Typed, wanted: &Type) -> Lower<()> {
        if self.serves_as(&typed.ty, wanted) {
            return Ok(());
        }
        let [found, wanted] = [&typed.ty, wanted].map(|ty| self.cx.type_name(ty));
        let hint = (found == wanted).then_some(
            "each `Record` or `Array` that is written is a type of its own; declare it once with \
            `Type`",
        );
        Err(self.cx.error_with(
            Code::TypeMismatch,
            typed.span,
            format!("this is of type `{found}`, where `{wanted}` is needed"),
            hint,
        ))
    }

    /// Inside its realization, a type also serves as the type that represents it.
    pub(super) fn serves_as(&self, found: &Type, wanted: &Type) -> bool {
        found == wanted
            || match found {
                Type::Represented(id) => {
                    self.serves_as(self.cx.program().representing_type(*id), wanted)
                }
                _ => false,
            }
    }

    pub(super) fn typed(&mut self, expr: ExprId) -> Lower<Typed> {
        let typed = self.typed_or_auxiliary(expr)?;
        self.check_is_real(&typed).map(|()| typed)
    }

    /// For the places where real code may name an `Aux_Var`, since it does not read it.
    pub(super) fn typed_or_auxiliary(&mut self, expr: ExprId) -> Lower<Typed> {
        let (tree, span) = (self.cx.tree, self.cx.span(expr));
        let literal = |literal, scalar| {
            Ok(Typed { form: Form::Literal(literal), ty: Type::Scalar(scalar), span })
        };
        match &tree[expr].kind {
            ExprKind::Integer(value) => self.integer(value.clone(), span),
            ExprKind::Unary(UnaryOp::Negate, operand)
                if let ExprKind::Integer(value) = &tree[*operand].kind =>
            {
                self.integer(-value, span)
            }
            ExprKind::Character(value) => literal(Literal::Character(*value), Scalar::Character),
            ExprKind::Text(text) => literal(Literal::Text(text.clone()), Scalar::Text),
            ExprKind::Name(name) => self.variable(Ident { name: *name, span }),
            ExprKind::Field(owner, name) => self.field(*owner, *name, span),
            ExprKind::Index(array, index) => {
                let (array, index) = (self.typed(*array), self.expect(*index, &Type::INTEGER));
                self.element(array?, index?, span)
            }
            ExprKind::Call(..) => self.call(expr).and_then(|call| self.as_value(call)),
            ExprKind::Unary(UnaryOp::Not, operand) => {
                self.operator("not", "Not", &[*operand], span)
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => {
                self.operator("-", "Negate", &[*operand], span)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), _, left, right) => {
                let (left, right) =
                    (self.expect(*left, &Type::BOOLEAN), self.expect(*right, &Type::BOOLEAN));
                Ok(Typed {
                    form: Form::ShortCircuit {
                        decided_by: *op == BinaryOp::Or,
                        operands: Box::new([left?, right?]),
                    },
                    ty: Type::BOOLEAN,
                    span,
                })
            }
            ExprKind::Binary(op, _, left, right) if let Some(operation) = operation_of(*op) => {
                self.operator(op.spelling(), operation, &[*left, *right], span)
            }
            ExprKind::Qualified(..) => Err(self.cx.error(
                Code::NotAVariable,
                span,
                "code can name only the variables and constants of its own unit",
            )),
            ExprKind::Error => Err(self.cx.fail()),
            _ => Err(self.cx.error(
                Code::Misplaced,
                span,
                "this is mathematics, which only an assertion can hold",
            )),
        }
    }

    pub(super) fn call(&mut self, expr: ExprId) -> Lower<Resolved> {
        let span = self.cx.span(expr);
        let ExprKind::Call(callee, arguments) = &self.cx.tree[expr].kind else {
            return Err(self.cx.error_with(
                Code::Misplaced,
                span,
                "this is not a statement",
                Some("a call needs its parentheses; `:=` assigns and `:=:` swaps"),
            ));
        };
        let arguments = each(arguments.iter().map(|&argument| self.typed_or_auxiliary(argument)))?;
        match self.cx.as_name(*callee) {
            Some((qualifier, name)) => self.resolve(qualifier, name, arguments, span),
            None => Err(self.cx.error_with(
                Code::NoSuchOverload,
                span,
                "only an operation can be called",
                Some("code writes an element of an array as `A[i]`"),
            )),
        }
    }

    pub(super) fn as_value(&mut self, call: Resolved) -> Lower<Typed> {
        match call {
            Resolved::Operation { ref callee, span, .. }
                if let Some(ty) = callee.result.clone() =>
            {
                Ok(Typed { form: Form::Call(Box::new(call)), ty, span })
            }
            Resolved::Array(ref array, span) if let ArrayCall::Read(element) = &**array => {
                Ok(Typed { ty: element.ty.clone(), form: Form::Call(Box::new(call)), span })
            }
            Resolved::Operation { span, .. }
            | Resolved::Array(_, span)
            | Resolved::Clear(_, span) => Err(self.cx.error(
                Code::NotAValue,
                span,
                "this operation has no result, so a call of it is not an expression",
            )),
        }
    }

    fn operator(
        &mut self,
        spelling: &str,
        operation: &str,
        operands: &[ExprId],
        span: Span,
    ) -> Lower<Typed> {
        let mut operands = each(operands.iter().map(|&operand| self.typed(operand)))?;
        self.match_literals(&mut operands);
        let name = Ident { name: Name::from(operation), span };
        match self.operator_callee(name, &operands)? {
            Some(callee) => {
                self.applied(callee, operands, span).and_then(|call| self.as_value(call))
            }
            None => {
                let types: Vec<_> = operands
                    .iter()
                    .map(|operand| format!("`{}`", self.cx.type_name(&operand.ty)))
                    .collect();
                let hint = match operands[0].ty {
                    Type::Parameter(_) => Some(
                        "code knows nothing of a generic type; take an \
                            operation for this as a parameter",
                    ),
                    Type::Scalar(Scalar::Text) if spelling == "+" => {
                        Some("`Merger(S, T)` joins two strings")
                    }
                    _ => None,
                };
                Err(self.cx.error_with(
                    Code::NoSuchOverload,
                    span,
                    format!("`{spelling}` does not apply to {}", types.join(" and ")),
                    hint,
                ))
            }
        }
    }
}

/// The operation that an operator stands for.
fn operation_of(op: BinaryOp) -> Option<&'static str> {
    Some(match op {
        BinaryOp::Equal => "Are_Equal",
        BinaryOp::NotEqual => "Are_Not_Equal",
        BinaryOp::Less => "Less",
        BinaryOp::LessEqual => "Less_Or_Equal",
        BinaryOp::Greater => "Greater",
        BinaryOp::GreaterEqual => "Greater_Or_Equal",
        BinaryOp::Plus => "Sum",
        BinaryOp::Minus => "Difference",
        BinaryOp::Times => "Product",
        BinaryOp::Divide => "Div",
        BinaryOp::Mod => "Mod",
        BinaryOp::Rem => "Rem",
        BinaryOp::Power => "Power",
        _ => return None,
    })
}
