//! Where each parameter and variable can be named. This needs only the tree, so it holds in code
//! that does not check.

use resolvent_core::{ItemKind, Name, Program, UnitId};
use resolvent_sema::index::{in_scope, tree};
use resolvent_sema::{Location, Semantics};
use resolvent_syntax::Span;
use resolvent_syntax::ast::{self, BinaryOp, Binder, ExprId, ExprKind, Ident, Item, StepKind};

use super::declarations::{Declaration, Declared, Kind, Record};
use super::reader::{Reader, plain};
use crate::text::touches;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Local {
    pub name: Name,
    /// An exemplar, or a variable of a theorem that is proved apart, is declared in another unit.
    pub declared_at: Location,
    pub scope: Span,
}

impl Declared {
    pub fn locals_at(&self, offset: u32) -> impl Iterator<Item = &Local> {
        self.locals.iter().filter(move |local| touches(local.scope, offset))
    }

    /// The innermost local of this name.
    pub fn local(&self, name: Name, offset: u32) -> Option<&Local> {
        let namesakes = self.locals_at(offset).filter(|local| local.name == name);
        namesakes.min_by_key(|local| std::cmp::Reverse(local.scope.start))
    }
}

impl Reader<'_> {
    pub fn local(&mut self, declaration: Declaration, scope: Span) {
        self.own_name(declaration.name, scope);
        self.found.declarations.push(declaration);
    }

    /// Lets `scope` see a name that this unit declares.
    pub fn own_name(&mut self, name: Ident, scope: Span) {
        self.name_from(self.unit, name, scope);
    }

    fn name_from(&mut self, unit: UnitId, name: Ident, scope: Span) {
        let declared_at = Location { unit, span: name.span };
        self.found.locals.push(Local { name: name.name, declared_at, scope });
    }

    /// The variables and fields that assertions declare.
    pub fn expressions(&mut self) {
        let tree = self.tree;
        for expr in &tree.exprs {
            match &expr.kind {
                ExprKind::Bind { variables, .. } => {
                    for variable in variables {
                        let scope = Span { start: tree[variable.ty].span.end + 1, ..expr.span };
                        self.local(self.math_variable(variable, Kind::Variable), scope);
                    }
                }
                ExprKind::CartesianProduct(fields) => {
                    for field in fields {
                        self.found.declarations.push(self.math_variable(field, Kind::Field));
                    }
                    let fields = fields.iter().map(|field| field.name).collect();
                    self.found.records.push(Record { fields, is_product: true });
                }
                &ExprKind::Typed(variable, ty) if self.is_kind(ty) => {
                    if let ExprKind::Name(name) = tree[variable].kind {
                        let name = Ident { name, span: tree[variable].span };
                        let scope = self.found.section_of(name.span.start);
                        let variable = ast::MathVariable { name, ty };
                        self.local(self.math_variable(&variable, Kind::TypeParameter), scope);
                    }
                }
                _ => {}
            }
        }
    }

    /// A type that realizes a family sees the family's exemplar.
    pub fn exemplar_of(&mut self, ty: Ident, scope: Span) {
        let Some(concept) = Semantics(self.db).program().realized_concept(self.unit) else {
            return;
        };
        for item in tree(self.db, concept).unit.iter().flat_map(|unit| &unit.items) {
            if let Item::Family(family) = item
                && family.name.name == ty.name
            {
                self.name_from(concept, family.exemplar, scope);
            }
        }
    }

    pub fn proof_apart(&mut self, name: Ident, proof: &ast::Proof) {
        let subject = Semantics(self.db).unit(self.unit).subject;
        let claim_in = |unit: UnitId| {
            tree(self.db, unit).unit.as_ref()?.items.iter().find_map(|item| match item {
                Item::Theorem(theorem) if theorem.name.name == name.name => {
                    Some((unit, theorem.statement))
                }
                _ => None,
            })
        };
        match claim_in(self.unit).or_else(|| claim_in(subject?)) {
            Some((home, claim)) => self.proof(home, claim, proof, name.span.end),
            None => self.steps(proof),
        }
    }

    /// A proof sees the variables that its claim, which `home` writes, opens with.
    pub fn proof(&mut self, home: UnitId, mut claim: ExprId, proof: &ast::Proof, start: u32) {
        let scope = Span { start, end: proof.end.end };
        loop {
            claim = match &tree(self.db, home)[claim].kind {
                ExprKind::Bind { binder: Binder::ForAll, variables, body, .. } => {
                    // An inner variable hides an outer one of its name.
                    let is_hidden = |local: &Local| {
                        local.scope == scope
                            && variables.iter().any(|variable| variable.name.name == local.name)
                    };
                    self.found.locals.retain(|local| !is_hidden(local));
                    variables
                        .iter()
                        .for_each(|variable| self.name_from(home, variable.name, scope));
                    *body
                }
                ExprKind::Binary(BinaryOp::Implies, _, _, conclusion) => *conclusion,
                _ => return self.steps(proof),
            };
        }
    }

    fn steps(&mut self, proof: &ast::Proof) {
        for step in &proof.steps {
            match &step.kind {
                StepKind::Have(claim, Some(inner)) => {
                    self.proof(self.unit, *claim, inner, self.tree[*claim].span.end);
                }
                StepKind::Suppose(_, inner) | StepKind::Case(_, inner) => self.steps(inner),
                StepKind::Choose(claim) => {
                    let claim = &self.tree[*claim];
                    let scope = Span { start: claim.span.end, end: proof.end.end };
                    if let ExprKind::Bind { variables, .. } = &claim.kind {
                        variables.iter().for_each(|variable| self.own_name(variable.name, scope));
                    }
                }
                _ => {}
            }
        }
    }

    /// The new names on the left of a case of an inductive definition.
    pub fn pattern_variables(&mut self, mut case: ExprId, definition: &ast::Definition) {
        let tree = self.tree;
        let mut known: Vec<_> = definition.parameters.iter().map(|known| known.name.name).collect();
        while let ExprKind::Bind { variables, body, .. } = &tree[case].kind {
            known.extend(variables.iter().map(|variable| variable.name.name));
            case = *body;
        }
        let ExprKind::Binary(.., left, _) = tree[case].kind else { return };
        let declared = in_scope(self.db, self.unit, None).into_iter().map(|member| member.item);
        let is_constant = |item: &resolvent_core::ItemId| match Semantics(self.db).item(*item) {
            Some(resolvent_core::Item::Signature(found)) => found.parameters.is_empty(),
            _ => false,
        };
        let declared: Vec<_> = declared.filter(|item| item.kind == ItemKind::Signature).collect();
        let mut pending = vec![left];
        while let Some(part) = pending.pop() {
            match tree[part].kind {
                ExprKind::Call(_, ref arguments) => pending.extend(arguments),
                ExprKind::Binary(_, _, first, second) => pending.extend([first, second]),
                ExprKind::Unary(_, operand) => pending.push(operand),
                ExprKind::Name(name)
                    if !known.contains(&name)
                        && !declared.iter().any(|item| item.name == name && is_constant(item)) =>
                {
                    let variable = Ident { name, span: tree[part].span };
                    self.local(plain(variable, Kind::Variable, name.to_string()), tree[case].span);
                }
                _ => {}
            }
        }
    }
}
