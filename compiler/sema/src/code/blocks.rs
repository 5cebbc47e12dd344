//! Variables that are declared at the head of an inner block, and live to its end.
//!
//! Each has a named local for the whole procedure. Outside its block, that local is empty and its
//! name is hidden.

use std::ops::Range;

use resolvent_core::*;
use resolvent_syntax::ast::{self, Ident, StatementKind};

use super::Builder;
use crate::lower::{Lower, each};

impl Builder<'_, '_> {
    /// Makes the locals of all inner blocks, before there is any temporary.
    pub(super) fn reserve_inner(&mut self, written: &[ast::Statement]) {
        for statement in written {
            match &statement.kind {
                StatementKind::Variables(variables) => {
                    let first = self.locals.len();
                    for (variable, ty) in variables.iter().zip(self.cx.local_types(variables)) {
                        self.declare(variable.name.name, ty);
                    }
                    self.hide(first..self.locals.len());
                    self.inner.push((statement.span, first..self.locals.len()));
                }
                StatementKind::If { then, otherwise, .. } => {
                    self.reserve_inner(then);
                    self.reserve_inner(otherwise);
                }
                StatementKind::While(repeat) => self.reserve_inner(&repeat.body),
                _ => {}
            }
        }
    }

    pub(super) fn block(&mut self, written: &[ast::Statement]) -> Lower<Block> {
        let block = each(written.iter().map(|statement| {
            self.statement_of(statement.span, |builder| builder.statement(statement))
        }));
        let declarations =
            written.iter().take_while(|it| matches!(it.kind, StatementKind::Variables(_)));
        let declared: Vec<_> = declarations.map(|it| self.locals_of(it)).collect();
        declared.iter().for_each(|locals| self.hide(locals.clone()));
        let mut block = block?;
        for (index, locals) in declared.into_iter().enumerate().rev() {
            let (site, last) = (block[index].site, block.len() - 1);
            block[last]
                .steps
                .extend(locals.rev().map(|it| Step::Finalize(LocalId(it as u32), site)));
        }
        Ok(block)
    }

    pub(super) fn open_variables(&mut self, written: &ast::Statement, variables: &[ast::Variable]) {
        for (index, variable) in self.locals_of(written).zip(variables) {
            self.check_is_new(variable.name);
            self.visible[index].name = variable.name.name;
            self.steps.push(Step::Initialize(LocalId(index as u32)));
        }
    }

    pub(super) fn check_is_new(&mut self, name: Ident) {
        if self.visible.iter().any(|known| known.name == name.name) {
            self.cx.declared_twice(name);
        }
    }

    /// How many locals are parameters, the result, or variables of the procedure as a whole.
    pub(super) fn outer_count(&self) -> usize {
        self.inner.first().map_or(self.visible.len(), |(_, locals)| locals.start)
    }

    fn locals_of(&self, declaration: &ast::Statement) -> Range<usize> {
        let place = self.inner.partition_point(|(span, _)| span.start < declaration.span.start);
        self.inner[place].1.clone()
    }

    fn hide(&mut self, locals: Range<usize>) {
        for local in &mut self.visible[locals] {
            (local.name, local.comes_in) = (Name::from(""), false);
        }
    }
}
