//! The grammar, as chumsky parsers over tokens.
//!
//! Every choice is made by looking ahead, and then stands. With no backtracking, time is linear,
//! the arena holds no abandoned nodes, and a failure is always a real error. No rule owns heap
//! memory, so there is no parser to build at start-up.

mod binder;
mod combinator;
mod definition;
mod expression;
mod ohio_state;
mod operation;
mod operator;
mod proof;
mod recovery;
mod statement;
mod types;
mod unit;

use std::ops::Range;

use chumsky::Parser;
use chumsky::extra::SimpleState;

use crate::ast::{Expr, ExprId, ExprKind, Ident, Span, Unit};
use crate::concrete::{Construct, Shape};
use crate::problem::Failure;
use crate::token::Tokens;

pub use ohio_state::declaration::starts_declaration as starts_ohio_state_declaration;
pub use operation::is_signature;
pub use operator::Level;
pub use recovery::is_last_end;
pub use unit::starts_declaration;

pub struct Reading {
    pub unit: Option<Unit>,
    pub exprs: Vec<Expr>,
    /// In order, and at most one for each token.
    pub failures: Vec<Failure>,
}

pub fn read(tokens: &Tokens) -> Reading {
    read_noting(tokens, None)
}

/// Also adds to `constructs`, if they are wanted.
pub fn read_noting<'a>(tokens: &'a Tokens, constructs: Option<&'a mut Vec<Construct>>) -> Reading {
    let mut state = SimpleState(State {
        tokens,
        exprs: Vec::with_capacity(tokens.kinds.len() / 3),
        constructs,
        depth: 0,
        repeated_nodes: 0,
        holds_code: false,
        statement_context: expression::Context::Code,
        procedure: None,
        open_blocks: Vec::new(),
        abandoned_at: usize::MAX,
    });
    let (unit, mut failures) =
        unit::file().parse_with_state(&tokens.kinds[..], &mut state).into_output_errors();
    // A failure that is no further on than the last is a consequence of it.
    let mut next = 0;
    failures.retain(|failure| {
        let is_new = (next..=state.abandoned_at).contains(&failure.at);
        next = next.max(failure.at + 1);
        is_new
    });
    // Where an unsupported construct ends is only a guess, so what follows is not called malformed.
    let mut is_astray = false;
    failures.retain(|failure| {
        is_astray |= failure.problem.is_unsupported();
        !is_astray || failure.problem.is_unsupported()
    });
    Reading { unit: unit.flatten(), exprs: state.0.exprs, failures }
}

pub struct State<'a> {
    tokens: &'a Tokens<'a>,
    exprs: Vec<Expr>,
    constructs: Option<&'a mut Vec<Construct>>,
    depth: usize,
    repeated_nodes: usize,
    /// Whether the unit is a realization or a facility.
    holds_code: bool,
    /// What the expressions of a statement are: mathematics inside `Aux_Code`.
    statement_context: expression::Context,
    /// The name of the procedure being read.
    procedure: Option<Ident>,
    /// In the Ohio State dialect, the tokens that the `end`s of the blocks round here repeat.
    open_blocks: Vec<usize>,
    /// The token after which nothing was read.
    abandoned_at: usize,
}

impl State<'_> {
    fn add(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.exprs.push(Expr { kind, span });
        ExprId(self.exprs.len() as u32 - 1)
    }

    #[inline]
    fn note(&mut self, shape: Shape, tokens: Range<usize>) {
        if let Some(constructs) = &mut self.constructs {
            std::hint::cold_path();
            constructs.push(Construct { shape, tokens });
        }
    }

    fn kind(&self, id: ExprId) -> &ExprKind {
        &self.exprs[id.0 as usize].kind
    }

    fn ident(&self, index: usize) -> Ident {
        Ident { name: self.tokens.text(index).into(), span: self.tokens.span(index) }
    }
}
