//! A unit's own clauses, type families, and their representations.

use resolvent_core::*;
use resolvent_syntax::ast::{self, ExprId};

use super::{Lower, Lowering, each};
use crate::diagnostic::Code;
use crate::math::{Abstraction, Checker, Names, Visible};
use crate::units::{file_of, natural_unit, outline};

impl Lowering<'_> {
    pub fn header(&mut self) -> Lower<Header> {
        Ok(Header {
            requires: self.assertion(self.unit.requires, Names::CLOSED)?,
            site: self.site(self.name_span),
        })
    }

    pub fn shared(&mut self) -> Lower<Shared> {
        let is_concept = self.outline.unit.kind == UnitKind::Concept;
        let state = Names { sees_state: true, ..Names::CLOSED };
        let constraint =
            self.unit_clauses(Names { sees_state: is_concept, ..state }, |item| match item {
                ast::Item::Constraint(clause) => Some(*clause),
                _ => None,
            });
        let initially = self.unit_clauses(state, |item| match item {
            ast::Item::Initialization(special) if is_concept => special.contract.ensures,
            _ => None,
        });
        let convention = self.unit_clauses(state, |item| match item {
            ast::Item::Convention(clause) => Some(*clause),
            _ => None,
        });
        let correspondence = self.unit_clauses(
            Names { abstraction: Abstraction::Shared, ..state },
            |item| match item {
                ast::Item::Correspondence(clause) => Some(*clause),
                _ => None,
            },
        );
        for item in self.unit.items.iter().filter(|_| is_concept) {
            match item {
                ast::Item::Initialization(special) => {
                    self.check_specifies(special);
                    self.check_promises_nothing(&special.contract);
                }
                ast::Item::Finalization(special) => {
                    self.error(
                        Code::Unsupported,
                        special.keyword,
                        "a contract for the finalization of a facility is not supported",
                    );
                }
                _ => {}
            }
        }
        let site = self.site(self.name_span);
        let shared = Shared {
            constraint: constraint?,
            initially: initially?,
            convention: convention?,
            correspondence: correspondence?,
            site,
        };
        self.check_own_state([
            &shared.constraint,
            &shared.initially,
            &shared.convention,
            &shared.correspondence,
        ]);
        Ok(shared)
    }

    fn unit_clauses(
        &mut self,
        names: Names,
        pick: impl Fn(&ast::Item) -> Option<ExprId>,
    ) -> Lower<Assertion> {
        let clauses = self.unit.items.iter().filter_map(pick);
        Ok(each(clauses.map(|clause| self.assertion(Some(clause), names)))?.concat())
    }

    /// What must stay true between calls may rest only on state that no other unit can change.
    fn check_own_state<'a>(&mut self, assertions: impl IntoIterator<Item = &'a Assertion>) {
        let realized = self.program().realized_concept(self.id.unit);
        for clause in assertions.into_iter().flatten() {
            let is_foreign = |math: &Math| match math {
                Math::Variable(Root::Shared(variable), _) => {
                    let owner = variable.facility.unwrap_or(variable.item).unit;
                    owner != self.id.unit && Some(owner) != realized
                }
                _ => false,
            };
            if clause.math.any(is_foreign) {
                self.error(
                    Code::SharedState,
                    self.span_of(clause.site),
                    "this clause speaks of shared state that other units can change",
                );
            }
        }
    }

    fn check_specifies(&mut self, special: &ast::Special) {
        if has_code(special) {
            self.error(Code::Misplaced, special.keyword, "code belongs in a realization");
        }
        if let Some(requires) = special.contract.requires {
            let message = "an initialization or finalization cannot require anything, since \
                no call is written that could prove it";
            self.error(Code::Unsupported, self.span(requires), message);
        }
    }

    pub fn own_variable(&mut self, written: &ast::Variable) -> Lower<Variable> {
        let declaration = self.type_declaration(&written.ty)?;
        if let Some(own) = self.program().representations_in(&declaration.ty).first() {
            let message = format!(
                "a shared variable cannot hold a `{}`, whose initialization \
                    may need the shared variables",
                own.name
            );
            return Err(self.error(Code::Unsupported, written.ty.span, message));
        }
        Ok(Variable::Concrete(declaration))
    }

    pub fn family(&mut self, written: &ast::Family) -> Lower<Family> {
        let ty = self.need_model(self.id.with_kind(ItemKind::Model))?.clone();
        let exemplar = Visible { name: written.exemplar.name, ty, comes_in: true };
        let constraint = self.assertion(
            written.constraint,
            Names { locals: std::slice::from_ref(&exemplar), ..Names::CLOSED },
        );
        let mut contract = |special: &Option<ast::Special>, comes_in| match special {
            Some(special) => {
                self.check_specifies(special);
                self.contract(&special.contract, &[Visible { comes_in, ..exemplar.clone() }])
            }
            None => Ok(Contract::default()),
        };
        let (initialization, finalization) =
            (contract(&written.initialization, false), contract(&written.finalization, true));
        let site = self.site(self.name_span);
        let family = Family {
            exemplar: exemplar.name,
            constraint: constraint?,
            initialization: initialization?,
            finalization: finalization?,
            site,
        };
        for contract in [&family.initialization, &family.finalization] {
            self.check_own_state([&contract.ensures]);
            let own = self.id.unit;
            if let Some(foreign) =
                contract.affects.iter().find(|affected| affected.variable.item.unit != own)
            {
                self.error(
                    Code::SharedState,
                    self.span_of(foreign.site),
                    "a type may affect only the variables of its own concept",
                );
            }
        }
        Ok(family)
    }

    pub fn type_item(&mut self, written: &ast::TypeDeclaration) -> Lower<TypeDeclaration> {
        let clauses = written.owns.map(|owns| owns.0).or(written.convention);
        let clauses = clauses
            .or(written.correspondence)
            .or(written.abstraction)
            .map(|clause| self.span(clause));
        let code = written
            .initialization
            .as_ref()
            .or(written.finalization.as_ref())
            .map(|special| special.keyword);
        if let (Some(span), None) =
            (clauses.or(code), self.outline.named(self.id.name, ItemKind::Representation).next())
        {
            let message = format!(
                "`{}` realizes no type family, so it cannot have this clause",
                self.id.name
            );
            let hint = "a convention, a correspondence and code go with a type that bears \
                the name of a family of the concept";
            self.error_with(Code::Misplaced, span, message, Some(hint));
        }
        self.type_declaration(&written.ty)
    }

    pub fn representation(&mut self, written: &ast::TypeDeclaration) -> Lower<Representation> {
        let (family, exemplar, ty) = self.exemplar(written)?;
        self.check_is_no_owner(&ty, written.ty.span)?;
        let locals = &[Visible { name: exemplar, ty: MathType::Program(ty), comes_in: true }];
        let names = Names { locals, sees_state: true, ..Names::CLOSED };
        let owns = written.owns.map(|written| self.ownership(written, locals)).transpose();
        let convention = self.assertion(written.convention, names);
        let correspondence = match written.abstraction {
            Some(value) => self.abstraction(value, family, names),
            None => self.assertion(
                written.correspondence,
                Names { abstraction: Abstraction::Exemplar(family), ..names },
            ),
        };
        let (owns, mut convention, correspondence) = (owns?, convention?, correspondence?);
        convention.splice(0..0, owns.iter().map(super::ownership::lies_in_pool));
        self.check_own_state([&convention, &correspondence]);
        let has_finalization_code = written.finalization.as_ref().is_some_and(has_code);
        Ok(Representation {
            family,
            owns,
            convention,
            correspondence,
            has_finalization_code,
            site: self.site(self.name_span),
        })
    }

    /// The correspondence which says that the abstract value is `written`.
    fn abstraction(&mut self, written: ExprId, family: ItemId, names: Names) -> Lower<Assertion> {
        let model = self.need_model(family.with_kind(ItemKind::Model))?;
        let mut checker = Checker::new(self, names);
        let value = checker.expect(written, model)?;
        let conceptual = Math::Variable(Root::Local(LocalId(1)), Moment::Now);
        Ok(vec![checker.clause_of(Math::op(MathOp::Equal, [conceptual, value]), written)?])
    }

    /// For a part of a representation: its family, the exemplar's name, and the representing type.
    pub fn exemplar(&mut self, written: &ast::TypeDeclaration) -> Lower<(ItemId, Name, Type)> {
        let concept =
            self.outline.unit.concept.expect("only a concept's realization has representations");
        let family = outline(self.db, concept)
            .named(self.id.name, ItemKind::Family)
            .next()
            .expect("the outline found it");
        // A library realization keeps its own name for it when it serves a project's concept.
        let natural = natural_unit(self.db, file_of(self.db, self.id.unit));
        let as_written = (outline(self.db, natural).unit.concept).and_then(|concept| {
            outline(self.db, concept).named(self.id.name, ItemKind::Family).next()
        });
        self.need_family(family)?;
        let usual = self.need_family(as_written.unwrap_or(family))?.exemplar;
        Ok((
            family,
            written.exemplar.map_or(usual, |exemplar| exemplar.name),
            self.need_type(self.id.with_kind(ItemKind::Type))?.ty.clone(),
        ))
    }
}

fn has_code(special: &ast::Special) -> bool {
    special.body.iter().any(|body| !body.statements.is_empty() || !body.variables.is_empty())
}
