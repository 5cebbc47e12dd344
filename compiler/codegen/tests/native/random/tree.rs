//! The programs that are generated. The cells are written by the evaluator.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// A position in `TYPES`.
pub type Type = usize;

pub const INTEGER: Type = 0;
pub const BOOLEAN: Type = 1;
pub const TEXT: Type = 2;
pub const LONG: Type = 10;
pub const LONG_ROWS: Type = 11;

pub enum Shape {
    Scalar(&'static str),
    Array(i64, i64, Type),
    Record(&'static [Type]),
}

pub const TYPES: [Shape; 12] = [
    Shape::Scalar("Integer"),
    Shape::Scalar("Boolean"),
    Shape::Scalar("Char_Str"),
    Shape::Array(-1, 4, INTEGER),
    Shape::Array(-1, 4, 3),
    Shape::Array(0, 6, BOOLEAN),
    Shape::Record(&[INTEGER, BOOLEAN, INTEGER]),
    Shape::Record(&[BOOLEAN, TEXT, 3, 6]),
    Shape::Array(1, 3, 7),
    // Too large for variables.
    Shape::Record(&[7, 6, 7, 6, 5]),
    Shape::Array(-6, 37, INTEGER),
    Shape::Array(0, 1, LONG),
];

pub struct Program {
    pub shared: Vec<Type>,
    /// The last is `Main`.
    pub operations: Vec<Operation>,
}

pub struct Operation {
    /// The first is an integer that bounds the recursion.
    pub modes: Vec<&'static str>,
    pub has_result: bool,
    /// The parameters, then the result, then variables.
    pub locals: Vec<Type>,
    pub body: Vec<Statement>,
    pub on_entry: Bounds,
}

/// The least and greatest value that each integer local has had at some point.
pub type Bounds = RefCell<BTreeMap<usize, (i64, i64)>>;

pub enum Statement {
    Assign(Place, Expression),
    Swap(Place, Place),
    Write(Expression),
    Call(Call),
    If(Expression, Vec<Statement>, Vec<Statement>),
    While(Expression, Vec<Statement>, Bounds),
}

pub struct Call {
    pub callee: usize,
    pub arguments: Vec<Expression>,
}

pub enum Expression {
    Integer(i64),
    Boolean(bool),
    Text(&'static str),
    Place(Place),
    /// `not` or `Length`.
    Unary(&'static str, Box<Expression>),
    /// Once it has failed, it stands for its left operand.
    Binary {
        operator: &'static str,
        operands: Box<[Expression; 2]>,
        has_failed: Cell<bool>,
    },
    Call(Call),
}

pub struct Place {
    pub root: Root,
    pub path: Vec<Selector>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Root {
    Local(usize),
    Shared(usize),
}

pub enum Selector {
    Field(usize),
    /// Once it has been out of bounds, it is reduced into them.
    Index {
        index: Expression,
        lower: i64,
        count: i64,
        has_failed: Cell<bool>,
    },
}

impl Selector {
    pub fn index(array: Type, index: Expression) -> Selector {
        let Shape::Array(lower, upper, _) = TYPES[array] else {
            panic!("only an array has entries")
        };
        Selector::Index { index, lower, count: upper - lower + 1, has_failed: false.into() }
    }
}

pub fn binary(operator: &'static str, left: Expression, right: Expression) -> Expression {
    Expression::Binary { operator, operands: [left, right].into(), has_failed: false.into() }
}

pub fn read(local: usize) -> Expression {
    Expression::Place(Place { root: Root::Local(local), path: Vec::new() })
}

pub fn set(local: usize, value: Expression) -> Statement {
    Statement::Assign(Place { root: Root::Local(local), path: Vec::new() }, value)
}
