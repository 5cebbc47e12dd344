//! Lowering procedures. An expression is first given types and callees, and then turned into steps.

mod arguments;
mod arrays;
mod auxiliary;
mod blocks;
mod calls;
mod emit;
mod expression;
mod integers;
mod moves;
mod procedure;
mod recheck;
mod statement;
mod variables;
mod wrong_calls;

use resolvent_core::*;
use resolvent_syntax::{Span, ast};

use crate::diagnostic::Code;
use crate::lower::{Lower, Lowering};
use crate::math::Visible;

struct Builder<'a, 'db> {
    cx: &'a mut Lowering<'db>,
    locals: Vec<Local>,
    /// The locals that have names, which come first.
    visible: Vec<Visible>,
    /// The declarations in inner blocks, in order, with their locals.
    inner: Vec<(Span, std::ops::Range<usize>)>,
    /// Of the parameters, which come first of all.
    modes: Vec<Mode>,
    /// The procedure's modes speak of abstract values, not of the fields that represent them.
    is_exported: bool,
    /// Shared variables that the contract says are only read.
    preserved: Vec<Member>,
    /// Of the statement at hand.
    steps: Vec<Step>,
    /// Where each `Step::Obscure` came from, in order.
    moves: Vec<Span>,
    /// The statement at hand is inside `Aux_Code`.
    is_auxiliary: bool,
}

impl<'a, 'db> Builder<'a, 'db> {
    fn new(cx: &'a mut Lowering<'db>) -> Self {
        Builder {
            cx,
            locals: Vec::new(),
            visible: Vec::new(),
            inner: Vec::new(),
            modes: Vec::new(),
            is_exported: true,
            preserved: Vec::new(),
            steps: Vec::new(),
            moves: Vec::new(),
            is_auxiliary: false,
        }
    }

    fn for_operation(
        cx: &'a mut Lowering<'db>,
        member: Member,
        operation: &Operation,
        names: impl Iterator<Item = Name>,
    ) -> Lower<Self> {
        let callee = cx.callee(member)?;
        let mut builder = Builder::new(cx);
        for (name, (mode, ty)) in names.zip(callee.parameters) {
            builder.declare(name, ty);
            builder.modes.push(mode);
        }
        if let Some(ty) = callee.result {
            builder.declare(member.item.name, ty);
        }
        builder.is_exported = member.item.unit != builder.cx.id.unit;
        let preserved =
            operation.contract.affects.iter().filter(|affected| affected.mode == Mode::Preserves);
        builder.preserved = preserved.map(|affected| affected.variable).collect();
        Ok(builder)
    }

    fn declare(&mut self, name: Name, ty: Type) {
        self.cx.note_variable(name, &ty.in_assertions());
        self.visible.push(Visible { name, ty: ty.in_assertions(), comes_in: true });
        self.locals.push(Local { name: Some(name), ty });
    }

    fn special(self, role: ProcedureRole, written: Option<&ast::Special>) -> Lower<Procedure> {
        if let Some(special) = written {
            self.cx.name_span = special.keyword;
            self.cx.check_promises_nothing(&special.contract);
            if let Some(clause) = special.contract.requires.or(special.contract.ensures) {
                return Err(self.cx.error(
                    Code::Misplaced,
                    self.cx.span(clause),
                    "the contract of this code belongs in a concept",
                ));
            }
        }
        self.body(role, written.and_then(|special| special.body.as_ref()))
    }

    fn body(mut self, role: ProcedureRole, written: Option<&ast::Body>) -> Lower<Procedure> {
        let Some(written) = written else {
            let end = self.cx.name_span;
            return self.finish(role, Vec::new(), end);
        };
        for (variable, ty) in written.variables.iter().zip(self.cx.local_types(&written.variables))
        {
            self.check_is_new(variable.name);
            self.declare(variable.name.name, ty);
        }
        self.reserve_inner(&written.statements);
        let mut body = vec![self.prologue()];
        body.extend(self.block(&written.statements)?);
        self.finish(role, body, written.end)
    }

    /// Initializes the result and the variables.
    fn prologue(&mut self) -> Statement {
        let steps = (self.modes.len()..self.outer_count())
            .map(|index| Step::Initialize(LocalId(index as u32)))
            .collect();
        Statement { site: self.cx.site(self.cx.name_span), steps }
    }

    fn finish(self, role: ProcedureRole, mut body: Block, end: Span) -> Lower<Procedure> {
        let (head, end) = (self.cx.site(self.cx.name_span), self.cx.site(end));
        let has_result = role
            .operation()
            .is_some_and(|member| self.cx.program().operation(member.item).result.is_some());
        let goes_out = |index: usize| {
            self.modes
                .get(index)
                .map_or(has_result && index == self.modes.len(), |&mode| mode != Mode::Evaluates)
        };
        let owned = (0..self.outer_count()).rev().filter(|&index| !goes_out(index));
        body.push(Statement {
            site: end,
            steps: owned.map(|index| Step::Finalize(LocalId(index as u32), end)).collect(),
        });

        let read_by_caller =
            |index: usize| goes_out(index) && self.modes.get(index) != Some(&Mode::Alters);
        moves::check(
            self.cx,
            &body,
            &self.moves,
            &(0..self.visible.len()).map(read_by_caller).collect::<Vec<_>>(),
        );
        recheck::recheck_indexes(self.cx.program(), &self.locals, &mut body);
        Ok(Procedure {
            role,
            locals: self.locals,
            decreasing: Vec::new(),
            body,
            arrays: std::mem::take(&mut self.cx.arrays),
            head,
            end,
        })
    }
}
