//! Statements.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId, StatementKind};
use resolvent_syntax::{Dialect, Span};

use super::Builder;
use super::expression::{Form, TypedSelector};
use crate::diagnostic::Code;
use crate::lower::{Lower, each};
use crate::math::{Checker, Names};

impl Builder<'_, '_> {
    /// Gathers the steps that `emit` makes.
    pub(super) fn statement_of(
        &mut self,
        span: Span,
        emit: impl FnOnce(&mut Self) -> Lower<()>,
    ) -> Lower<Statement> {
        let (site, outer) = (self.cx.site(span), std::mem::take(&mut self.steps));
        let outcome = emit(self);
        let mut steps = std::mem::replace(&mut self.steps, outer);
        steps.shrink_to_fit();
        outcome.map(|()| Statement { site, steps })
    }

    pub(super) fn statement(&mut self, written: &ast::Statement) -> Lower<()> {
        let step = match &written.kind {
            StatementKind::Auxiliary(block) => Step::Auxiliary(self.auxiliary_block(block)?),
            StatementKind::Assign(target, value) if self.is_auxiliary => {
                Step::Revise(Box::new(self.revision(*target, *value)?))
            }
            StatementKind::Swap(..) | StatementKind::Call(_) if self.is_auxiliary => {
                return Err(self.real_statement_in_auxiliary_code(written.span));
            }
            StatementKind::Swap(left, right) => {
                let (left, right) = (self.typed(*left), self.typed(*right));
                return self.swap(&left?, &right?);
            }
            StatementKind::Assign(target, source) => {
                let (target, source) = (self.typed(*target), self.typed(*source));
                return self.assign(&target?, &source?, written.span);
            }
            StatementKind::Call(call) => {
                return self.call(*call).and_then(|call| self.call_statement(&call));
            }
            StatementKind::If { condition, then, otherwise } => {
                let (site, condition) =
                    (self.cx.site(self.cx.span(*condition)), self.condition(*condition));
                let (then, otherwise) = (self.block(then), self.block(otherwise));
                Step::If(Branch { condition: condition?, then: then?, otherwise: otherwise?, site })
            }
            StatementKind::While(repeat) => {
                let repeat = self.repeat(repeat)?;
                self.push_loop(Box::new(repeat));
                return Ok(());
            }
            StatementKind::Variables(variables) => {
                self.open_variables(written, variables);
                return Ok(());
            }
            StatementKind::Confirm(claim) => Step::Confirm(self.assertion(Some(*claim))?),
            StatementKind::Presume(claim) => Step::Presume(self.assertion(Some(*claim))?),
            StatementKind::Remember => Step::Remember,
            StatementKind::Forget => Step::Forget,
            StatementKind::Error => return Err(self.cx.fail()),
        };
        self.steps.push(step);
        Ok(())
    }

    fn condition(&mut self, written: ExprId) -> Lower<LocalId> {
        if self.is_auxiliary {
            return self.decision(written);
        }
        self.expect(written, &Type::BOOLEAN).and_then(|typed| self.scalar(&typed, &Type::BOOLEAN))
    }

    fn assertion(&mut self, written: Option<ExprId>) -> Lower<Assertion> {
        self.cx.assertion(written, Names { locals: &self.visible, ..Names::CODE })
    }

    fn repeat(&mut self, written: &ast::Loop) -> Lower<Loop> {
        let span = self.cx.span(written.condition);
        let mut condition = LocalId(0);
        let test = self.statement_of(span, |builder| {
            builder.condition(written.condition).map(|local| condition = local)
        });
        let changing =
            written.changing.as_deref().map(|names| self.changing(names, span)).transpose();
        let names = Names { locals: &self.visible, is_loop_clause: true, ..Names::CODE };
        let maintaining = self.cx.assertion(written.maintaining, names);
        let decreasing = Checker::new(self.cx, names).metric(written.decreasing);
        if written.decreasing.is_none() {
            let hint = "give an integer that every round lowers and that is never negative \
                at the start of one, as in `decreasing |Q|;`";
            let message = "this loop has no `decreasing` clause, so nothing shows that it ends";
            // The item stands, since it can be tested and unrolled. Its loop can never be proved.
            self.cx.note(Code::NoMetric, span, message, Some(hint));
        }
        let (body, Statement { site, steps: test }) = (self.block(&written.body), test?);
        Ok(Loop {
            test,
            condition,
            changing: changing?,
            maintaining: maintaining?,
            decreasing: decreasing?,
            body: body?,
            site,
            end: self.cx.site(written.end),
        })
    }

    /// In the Ohio State dialect, `#` means the loop's entry in its clauses, and only there.
    fn push_loop(&mut self, mut repeat: Box<Loop>) {
        if self.cx.tree.dialect == Dialect::Clemson {
            return self.steps.push(Step::While(repeat));
        }
        if let Some(first) = repeat.body.first_mut() {
            first.steps.insert(0, Step::Forget);
        }
        self.steps.extend([Step::Remember, Step::While(repeat), Step::Forget]);
    }

    fn changing(&mut self, written: &[ExprId], condition: Span) -> Lower<(Vec<Place>, Site)> {
        let places = each(written.iter().map(|&name| {
            if let Some(variable) = self.shared_variable(name)? {
                return Ok(Place { root: Root::Shared(variable), path: Vec::new() });
            }
            let typed = self.typed_or_auxiliary(name)?;
            let Form::Place(place) = typed.form else {
                return Err(self.cx.error(
                    Code::NotAVariable,
                    typed.span,
                    "`changing` lists variables",
                ));
            };
            let fields = place.path.iter().map(|selector| match selector {
                TypedSelector::Field(field) => Some(Selector::Field(*field)),
                TypedSelector::Index(..) => None,
            });
            let path = fields.collect::<Option<_>>().ok_or_else(|| {
                let message = "`changing` lists variables and fields, not entries";
                let hint = "list the array, and say in `maintaining` which entries stay the same";
                self.cx.error_with(Code::NotAVariable, typed.span, message, Some(hint))
            })?;
            Ok(Place { root: place.root, path })
        }))?;
        let span = written
            .first()
            .zip(written.last())
            .map_or(condition, |(first, last)| self.cx.span(*first).to(self.cx.span(*last)));
        Ok((places, self.cx.site(span)))
    }

    /// A loop may list the variables of concepts too, which code cannot otherwise name.
    fn shared_variable(&mut self, written: ExprId) -> Lower<Option<Member>> {
        let Some((qualifier, name)) = self.cx.as_name(written) else { return Ok(None) };
        let head = qualifier.unwrap_or(name).name;
        if self.visible.iter().any(|local| local.name == head)
            || (qualifier.is_some() && self.cx.declares(head, &[ItemKind::Variable]))
        {
            return Ok(None);
        }
        let qualifier = self.cx.qualifier(qualifier)?;
        self.cx.find_one(qualifier.as_ref(), name, &[ItemKind::Variable])
    }
}
