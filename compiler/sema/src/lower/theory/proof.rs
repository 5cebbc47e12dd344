//! Written proofs.

use resolvent_core::*;
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, ExprId, ExprKind, StepKind};
use resolvent_syntax::concrete::Kind;

use crate::diagnostic::{Code, count};
use crate::lower::{Lower, Lowering, each};
use crate::math::{Checker, Names, conjuncts};
use crate::units::outline;

impl Lowering<'_> {
    pub fn proof(&mut self, written: &ast::Proof) -> Lower<Proof> {
        let id = self.proved_theorem()?;
        let theorem = self.need_theorem(id)?;
        if theorem.is_axiom {
            return Err(self.error(
                Code::Misplaced,
                self.name_span,
                "an axiom has no proof; make it a theorem",
            ));
        }
        if self.program().proof_of(id) != Some(self.id) {
            return Err(self.error(
                Code::Duplicate,
                self.name_span,
                format!("`{}` has another proof", id.name),
            ));
        }
        let mut checker = Checker::new(self, Names::CLOSED);
        checker.type_variables = theorem.type_variables.clone();
        Steps { checker, theorem: id }.of_claim(&theorem.statement.math, written, None)
    }

    fn proved_theorem(&mut self) -> Lower<ItemId> {
        let own = self.id.with_kind(ItemKind::Theorem);
        let subject =
            self.outline.unit.subject.filter(|_| !self.outline.all_named(own.name).contains(&own));
        let Some(subject) = subject else { return Ok(own) };
        let name = ast::Ident { name: self.id.name, span: self.name_span };
        let namesakes = outline(self.db, subject).named(name.name, ItemKind::Theorem);
        match namesakes.map(Member::from).collect::<Vec<_>>() {
            found if found.is_empty() => {
                Err(self.unknown("theorem", None, name, &[ItemKind::Theorem], &[]))
            }
            found => self.choose(name, &found).map(|member| member.item),
        }
    }
}

struct Steps<'a, 'db> {
    checker: Checker<'a, 'db>,
    theorem: ItemId,
}

#[derive(Clone)]
struct Aim<'c> {
    conclusion: Math,
    /// The claim of the nearest induction.
    hypothesis: Option<&'c Math>,
    /// The block must end in the conclusion, unlike that of a `Suppose`.
    concludes: bool,
}

impl Steps<'_, '_> {
    fn of_claim(
        &mut self,
        claim: &Math,
        written: &ast::Proof,
        hypothesis: Option<&Math>,
    ) -> Lower<Proof> {
        let depth = self.checker.bound.len();
        self.checker.bound.extend(claim.opening_variables());
        let mut aim = Aim { conclusion: claim.opened().1.clone(), hypothesis, concludes: true };
        let (induction, rest) = match &written.steps[..] {
            [ast::Step { kind: StepKind::Induction(measure), .. }, rest @ ..] => {
                aim.hypothesis = Some(claim);
                (Some(self.checker.metric(Some(*measure)).map(ProofStep::Induction)), rest)
            }
            all => (None, all),
        };
        let proof = self.block(rest, written.end, aim);
        self.checker.bound.truncate(depth);
        let Proof { steps, end } = proof?;
        Ok(Proof { steps: induction.transpose()?.into_iter().chain(steps).collect(), end })
    }

    fn block(&mut self, written: &[ast::Step], end: Span, mut aim: Aim) -> Lower<Proof> {
        let (depth, mut steps, mut result) = (self.checker.bound.len(), Vec::new(), Ok(()));
        for step in written {
            result = result.and(self.step(step, &mut aim, &mut steps));
            // The steps after it would only complain of the variables that it failed to name.
            if result.is_err() && matches!(step.kind, StepKind::Choose(_) | StepKind::Error) {
                break;
            }
        }
        self.checker.bound.truncate(depth);
        result.map(|()| Proof { steps, end: self.checker.cx.site(end) })
    }

    fn step(
        &mut self,
        written: &ast::Step,
        aim: &mut Aim,
        steps: &mut Vec<ProofStep>,
    ) -> Lower<()> {
        let span = written.span;
        let step = match &written.kind {
            StepKind::Have(claim, None) => {
                let parts: Vec<_> = conjuncts(self.checker.cx.tree, *claim)
                    .into_iter()
                    .map(|part| part.0)
                    .collect();
                return self.claims(&parts, steps);
            }
            StepKind::Chain(links) => return self.claims(links, steps),
            StepKind::Have(claim, Some(proof)) => {
                let claim = self.checker.condition(*claim)?;
                let proof = self.of_claim(&claim.math, proof, aim.hypothesis)?;
                ProofStep::Have(claim, Some(proof))
            }
            StepKind::Suppose(condition, inside) => {
                let condition = self.checker.condition(*condition);
                let inside =
                    self.block(&inside.steps, inside.end, Aim { concludes: false, ..aim.clone() });
                ProofStep::Suppose(condition?, inside?.steps)
            }
            StepKind::Case(condition, proof) => {
                let condition = match condition {
                    Some(condition) => self.checker.condition(*condition),
                    None => self.otherwise(steps, span),
                };
                let proof =
                    self.block(&proof.steps, proof.end, Aim { concludes: true, ..aim.clone() });
                ProofStep::Case(condition?, proof?)
            }
            StepKind::Choose(claim) => {
                let claim = self.checker.condition(*claim)?;
                let Math::Bind(_, variables, _) = &claim.math else {
                    unreachable!("it is read as an existential")
                };
                self.checker.bound.extend(variables.iter().cloned());
                ProofStep::Choose(claim)
            }
            StepKind::Witness(values) => return self.witnesses(values, aim, span, steps),
            StepKind::By(cited) => ProofStep::Cite(self.citation(*cited, aim.hypothesis, span)?),
            StepKind::Induction(_) => {
                return self.misplaced(span, "`Induction` must be the first step after `Proof`");
            }
            StepKind::Error => return Err(self.checker.cx.fail()),
        };
        steps.push(step);
        Ok(())
    }

    fn witnesses(
        &mut self,
        mut values: &[ExprId],
        aim: &mut Aim,
        span: Span,
        steps: &mut Vec<ProofStep>,
    ) -> Lower<()> {
        let mut is_first = true;
        while !values.is_empty() {
            let conclusion = unfolded(self.checker.cx.program(), aim.conclusion.clone());
            let (Math::Bind(Binder::Exists, variables, property), true) =
                (conclusion, aim.concludes)
            else {
                let (code, message) = match is_first {
                    true => (
                        Code::Misplaced,
                        "`Witness` needs a conclusion that is `There exists`, or is defined as one",
                    ),
                    false => (Code::TypeMismatch, "there are more witnesses here than variables"),
                };
                return Err(self.checker.cx.error(code, span, message));
            };
            (aim.conclusion, is_first) = (*property, false);
            let own;
            (own, values) = values.split_at(variables.len().min(values.len()));
            let types: Vec<_> = variables.iter().map(|(_, ty)| ty.clone()).collect();
            steps.push(ProofStep::Witness(
                self.arguments(own, &variables, &types, span)?,
                self.checker.cx.site(span),
            ));
        }
        Ok(())
    }

    fn claims(&mut self, written: &[ExprId], steps: &mut Vec<ProofStep>) -> Lower<()> {
        let claims = each(written.iter().map(|&claim| self.checker.condition(claim)))?;
        steps.extend(claims.into_iter().map(|claim| ProofStep::Have(claim, None)));
        Ok(())
    }

    /// That none of the cases just before applies.
    fn otherwise(&mut self, before: &[ProofStep], span: Span) -> Lower<Clause> {
        let conditions = before.iter().rev().map_while(|step| match step {
            ProofStep::Case(condition, _) => Some(Math::op(MathOp::Not, [condition.math.clone()])),
            _ => None,
        });
        let conditions: Vec<_> = conditions.collect();
        if conditions.is_empty() && !self.checker.cx.has_failed {
            return self.misplaced(span, "`Otherwise` must follow a `Case`");
        }
        Ok(Clause {
            math: Math::op(MathOp::And, conditions),
            is_entailed: false,
            site: self.checker.cx.site(span),
        })
    }

    fn citation(
        &mut self,
        written: ExprId,
        hypothesis: Option<&Math>,
        span: Span,
    ) -> Lower<Citation> {
        let cx = &mut *self.checker.cx;
        let (callee, values) = match &cx.tree[written].kind {
            ExprKind::Call(callee, values) => (*callee, &values[..]),
            _ => (written, &[][..]),
        };
        let induction = cx.tree.dialect.spelling(Kind::Induction);
        let (theorem, claim, type_count) = match cx.as_name(callee) {
            Some((None, name)) if &*name.name == induction => match hypothesis {
                Some(claim) => (None, claim, 0),
                None => {
                    let message =
                        "there is no hypothesis to cite; begin the proof with `Induction on ...;`";
                    return self.misplaced(span, message);
                }
            },
            Some((qualifier, name)) => {
                let member = self.cited_theorem(qualifier, name)?;
                let theorem = self.checker.cx.need_theorem(member.item)?;
                (Some(member), &theorem.statement.math, theorem.type_variables.len())
            }
            None => {
                return self.misplaced(span, "`By` takes a theorem, as in `By Name(x, y);`");
            }
        };
        let (variables, facility) =
            (claim.opening_variables(), theorem.and_then(|member| member.facility));
        let types: Vec<_> = (0..type_count).map(|_| self.checker.fresh()).collect();
        let program = self.checker.cx.program();
        let wanted: Vec<_> = variables
            .iter()
            .map(|(_, ty)| program.math_type_through(facility, ty).instantiate(&types))
            .collect();
        let arguments = self.arguments(values, &variables, &wanted, span)?;
        let types: Vec<_> = types.iter().map(|ty| self.checker.solved(ty)).collect();
        types.iter().try_for_each(|ty| self.checker.cx.need_guards(ty))?;
        Ok(Citation { theorem, types, arguments, site: self.checker.cx.site(span) })
    }

    fn cited_theorem(&mut self, qualifier: Option<ast::Ident>, name: ast::Ident) -> Lower<Member> {
        const KINDS: &[ItemKind] = &[ItemKind::Theorem];
        let cx = &mut *self.checker.cx;
        let qualifier = cx.qualifier(qualifier)?;
        let Some(member) = cx.find_one(qualifier.as_ref(), name, KINDS)? else {
            return Err(cx.unknown("theorem", qualifier.as_ref(), name, KINDS, &[]));
        };
        if cx.program().stands_before(member.item, self.theorem) == Some(false) {
            let message = format!(
                "a proof can cite only what stands before its theorem, and `{}` does not",
                name.name
            );
            let hint = (member.item == self.theorem)
                .then_some("for smaller values, use `Induction on ...;` and `By Induction(...);`");
            return Err(cx.error_with(Code::Circular, name.span, message, hint));
        }
        Ok(member)
    }

    /// Values of the `wanted` types for `variables`.
    fn arguments(
        &mut self,
        written: &[ExprId],
        variables: &[(Name, MathType)],
        wanted: &[MathType],
        span: Span,
    ) -> Lower<Vec<Math>> {
        if written.len() != variables.len() {
            let names: Vec<_> = variables.iter().map(|(name, _)| format!("`{name}`")).collect();
            let message =
                format!("this needs {}, not {}", count(variables.len(), "value"), written.len());
            let hint = (!names.is_empty()).then(|| format!("give values for {}", names.join(", ")));
            return Err(self.checker.cx.error_with(Code::TypeMismatch, span, message, hint));
        }
        let mut values =
            each(written.iter().zip(wanted).map(|(&value, ty)| self.checker.expect(value, ty)))?;
        each(values.iter_mut().zip(written).map(|(value, &at)| self.checker.finish(value, at)))?;
        Ok(values)
    }

    fn misplaced<T>(&mut self, span: Span, message: &str) -> Lower<T> {
        Err(self.checker.cx.error(Code::Misplaced, span, message))
    }
}

/// The body of the plain definition that `claim` uses, and so on. Only its form and its types are
/// right, since the arguments are not put in.
fn unfolded(program: &dyn Program, mut claim: Math) -> Math {
    while let Some(Unfolding { definition, types, body, .. }) = program.unfolding(&claim) {
        let mut body = body.clone();
        body.map_types(&mut |ty| {
            program.math_type_through(definition.facility, ty).instantiate(types)
        });
        body.walk_mut(&mut |math| {
            if let Math::Defined(member, _) = math {
                *member = program.member_through(definition.facility, *member);
            }
        });
        claim = body;
    }
    claim
}
