//! Program expressions, assertions and mathematical types, which share one form.

use dashu_int::IBig;

use super::{BinaryOp, Ident, Name, Span, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// A program expression, an assertion or a mathematical type. Parentheses leave no node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExprKind {
    /// Never negative: a minus sign is `Unary`.
    Integer(IBig),
    Character(char),
    Text(String),
    /// Also `true`, `false`, `Conc`, `B`, `Z`, `Str` and the like.
    Name(Name),
    /// `Facility::Name`.
    Qualified(Ident, Ident),
    /// `a.b`: a field, or a qualified name.
    Field(ExprId, Ident),
    Call(ExprId, Vec<ExprId>),
    /// `A[i]`. It is read in assertions too.
    Index(ExprId, ExprId),
    /// `#` covers a whole primary with its fields: `#P.Rem` is `Old(Field(P, Rem))`. It stops
    /// before an argument list: `#A(i)` is `Call(Old(A), [i])`.
    Old(ExprId),
    Unary(UnaryOp, ExprId),
    /// A chain `a < b <= c` is `And(a < b, b <= c)`, with `b` shared. The span is the operator's.
    Binary(BinaryOp, Span, ExprId, ExprId),
    /// `op +`.
    Operator(BinaryOp),
    /// `if c then a else b`, and `{{a if c; b otherwise;}}`. Arms are (condition, value).
    Cases {
        arms: Vec<(ExprId, ExprId)>,
        otherwise: Option<ExprId>,
    },
    /// A set builder has its predicate as `body`.
    Bind {
        binder: Binder,
        variables: Vec<MathVariable>,
        condition: Option<ExprId>,
        body: ExprId,
    },
    Set(Vec<ExprId>),
    Tuple(Vec<ExprId>),
    CartesianProduct(Vec<MathVariable>),
    /// `(x : T)`; in a signature, `(T : SSet)` binds a type.
    Typed(ExprId, ExprId),
    /// Text that was skipped after a syntax error.
    Error,
}

impl ExprKind {
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        use ExprKind::*;
        match self {
            Integer(_) | Character(_) | Text(_) | Name(_) | Qualified(..) | Operator(_) | Error => {
            }
            Field(inner, _) | Old(inner) | Unary(_, inner) => visit(*inner),
            Index(left, right) | Binary(_, _, left, right) | Typed(left, right) => {
                [*left, *right].into_iter().for_each(visit);
            }
            Call(callee, arguments) => arguments.iter().chain([callee]).copied().for_each(visit),
            Cases { arms, otherwise } => {
                arms.iter()
                    .flat_map(|&(test, value)| [test, value])
                    .chain(*otherwise)
                    .for_each(visit);
            }
            Bind { variables, condition, body, .. } => {
                variables
                    .iter()
                    .map(|bound| bound.ty)
                    .chain(*condition)
                    .chain([*body])
                    .for_each(visit);
            }
            Set(members) | Tuple(members) => members.iter().copied().for_each(visit),
            CartesianProduct(fields) => fields.iter().map(|field| field.ty).for_each(visit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    ForAll,
    Exists,
    ExistsUnique,
    Lambda,
    SetOf,
    Sum,
    Concatenation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MathVariable {
    pub name: Ident,
    pub ty: ExprId,
}
