//! Giving types to program expressions.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::{BinaryOp, ExprId, ExprKind, Ident, UnaryOp};

use super::Builder;
use super::calls::{ArrayCall, Resolved};
use crate::diagnostic::{Code, did_you_mean};
use crate::index::Meaning;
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

const VARIABLE_KINDS: &[ItemKind] = &[ItemKind::ConstantParameter, ItemKind::Variable];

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
            "each `Record` or `Array` that is written is a type of its \
            own; declare it once with `Type`",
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
                self.operator(crate::math::spelling(*op), operation, &[*left, *right], span)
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

    fn variable(&mut self, name: Ident) -> Lower<Typed> {
        let place = |root, ty: &Type| {
            Ok(Typed {
                form: Form::Place(TypedPlace { root, path: Vec::new() }),
                ty: ty.clone(),
                span: name.span,
            })
        };
        if let Some(index) = self.visible.iter().position(|local| local.name == name.name) {
            self.cx.note_meaning(name, Meaning::Local(index));
            self.cx.check_is_typed(name.name)?;
            return place(Root::Local(LocalId(index as u32)), &self.locals[index].ty);
        }
        let own = self.cx.tier(None, crate::lower::Tier::Own, name.name, VARIABLE_KINDS);
        if let Some(&member) = own.first() {
            self.cx.note_meaning(name, Meaning::Member(member));
        }
        match own.first().map(|&member| Ok((member, self.cx.need(member.item)?))).transpose()? {
            Some((member, Item::ConstantParameter(ty))) => place(Root::Constant(member), ty),
            Some((member, Item::Variable(Variable::Concrete(declared)))) => {
                place(Root::Shared(member), &declared.ty)
            }
            Some(_) => Err(self.cx.error(
                Code::SharedState,
                name.span,
                format!("`{}` is a concept's variable, which exists only in assertions", name.name),
            )),
            None if matches!(&*name.name, "true" | "True" | "false" | "False") => Ok(Typed {
                form: Form::Literal(Literal::Boolean(name.name.eq_ignore_ascii_case("true"))),
                ty: Type::BOOLEAN,
                span: name.span,
            }),
            None if self.cx.declares(name.name, &[ItemKind::Operation]) => Err(self.cx.error_with(
                Code::NotAVariable,
                name.span,
                format!("`{}` is an operation", name.name),
                Some("a call needs its parentheses"),
            )),
            None if self.cx.is_definition(None, name.name) => Err(self.cx.error_with(
                Code::UnknownName,
                name.span,
                format!("`{}` exists only in assertions", name.name),
                Some(match &*name.name {
                    "min_int" | "max_int" => "code calls `Min_Int()` and `Max_Int()`",
                    _ => {
                        "code calls operations instead, such as `Length(Q) = 0` for an empty queue"
                    }
                }),
            )),
            None => {
                let locals: Vec<_> = self.visible.iter().map(|local| local.name).collect();
                Err(self.cx.unknown("variable", None, name, VARIABLE_KINDS, &locals))
            }
        }
    }

    fn field(&mut self, owner: ExprId, name: Ident, span: Span) -> Lower<Typed> {
        let owner = self.typed(owner)?;
        let type_name = self.cx.type_name(&owner.ty);
        let Type::Record(record) = self.cx.program().structure(&owner.ty).clone() else {
            let hint = matches!(owner.ty, Type::Family(_)).then_some(
                "the parts of its model exist only in assertions; code calls its operations",
            );
            return Err(self.cx.error_with(
                Code::TypeMismatch,
                name.span,
                format!("a value of type `{type_name}` has no fields"),
                hint,
            ));
        };
        let Some(index) = record.fields.iter().position(|field| field.0 == name.name) else {
            let hint = did_you_mean(&name.name, record.fields.iter().map(|field| field.0));
            return Err(self.cx.error_with(
                Code::UnknownName,
                name.span,
                format!("`{type_name}` has no field `{}`", name.name),
                hint,
            ));
        };
        self.cx.note_field(name, &MathType::Program(owner.ty.clone()), &record.fields);
        self.select(owner, TypedSelector::Field(index as u32), &record.fields[index].1, span)
    }

    pub(super) fn element(&mut self, array: Typed, index: Typed, span: Span) -> Lower<Typed> {
        if let Some(entry) = self.cx.program().dynamic_entry(&array.ty).cloned() {
            // A container gives its entries back with their conventions, which nothing would prove.
            if let Some(own) = self.cx.program().representations_in(&entry).first() {
                let message = format!(
                    "inside its realization, a `{}` cannot be indexed in a dynamic array",
                    own.name
                );
                let hint = Some("use `Append` and `Remove_Last`");
                return Err(self.cx.error_with(Code::Unsupported, span, message, hint));
            }
            return self.select(array, TypedSelector::Index(index, span), &entry, span);
        }
        let Type::Array(ty) = self.cx.program().structure(&array.ty).clone() else {
            let message =
                format!("a value of type `{}` is not an array", self.cx.type_name(&array.ty));
            let is_text = array.ty == Type::Scalar(Scalar::Text);
            let hint = is_text.then_some("`Character_At(S, I)` gives a character, counting from 0");
            return Err(self.cx.error_with(Code::TypeMismatch, array.span, message, hint));
        };
        self.select(array, TypedSelector::Index(index, span), &ty.entry, span)
    }

    fn select(
        &mut self,
        whole: Typed,
        selector: TypedSelector,
        ty: &Type,
        span: Span,
    ) -> Lower<Typed> {
        match whole.form {
            Form::Place(mut place) if !matches!(place.root, Root::Constant(_)) => {
                place.path.push(selector);
                Ok(Typed { form: Form::Place(place), ty: ty.clone(), span })
            }
            _ => Err(self.cx.error_with(
                Code::NotAVariable,
                whole.span,
                "only a variable has parts",
                Some("put the value in a variable first"),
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
