//! The boundary of a realization, where conventions hold and concrete values stand for abstract ones.

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Seal, Store, View};

/// Which of the abstract values that a concrete one stands for is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    /// Any will do, and the one chosen before ties a call to what is already known.
    Ours,
    /// It comes from a caller or a callee, even if the concrete value looks the same as before.
    Theirs,
}

impl<'a> Generator<'a> {
    pub(crate) fn own_clauses(&self) -> &'a Shared {
        self.program.clauses_of(self.id.unit)
    }

    /// Whether `variable` is one of the concept that this unit realizes.
    pub(crate) fn is_realized(&self, variable: Member) -> bool {
        variable.facility.is_none()
            && self.program.realized_concept(self.id.unit) == Some(variable.item.unit)
    }

    pub(crate) fn realized_variables(&self) -> Vec<Member> {
        let Some(concept) = self.program.realized_concept(self.id.unit) else { return Vec::new() };
        self.program.unit(concept).items_of(ItemKind::Variable).map(Member::from).collect()
    }

    pub(crate) fn assume_conventions(&mut self, ty: &Type, value: Term) {
        let conventions = self.logic.meets_conventions(ty, value, &self.path.store);
        self.assume(conventions, Role::Given);
    }

    pub(crate) fn assume_shared_convention(&mut self) {
        let convention = self.logic.all(&self.own_clauses().convention, View::at(&self.path.store));
        self.assume(convention, Role::Given);
    }

    pub(super) fn prove_shared_convention(&mut self, at: Site) {
        for clause in &self.own_clauses().convention {
            let convention = self.logic.clause(clause, View::at(&self.path.store));
            self.establish(convention, Reason::SharedConvention, at, Some(clause.site));
        }
    }

    /// An abstract value that `value`, which meets its convention, stands for.
    pub(super) fn abstraction(
        &mut self,
        representation: ItemId,
        value: Term,
        name: &str,
        choice: Choice,
    ) -> Term {
        // Two types may have one representing value.
        let position =
            self.program.unit(self.id.unit).items.iter().position(|&item| item == representation);
        let tag = self.terms().integer(position.unwrap_or(0));
        let key = [vec![tag, value], self.own_values()].concat();
        self.choose(key, choice, |this| {
            let (name, mut open) = (this.versioned(&format!("Conc.{name}")), Vec::new());
            let (abstract_value, related) =
                this.logic.related(representation, value, &this.path.store, &name, &mut open);
            this.assume_of(open, related);
            let family = this.program.abstract_type(representation);
            this.assume_type(&MathType::Program(family), abstract_value, Seal::Open);
            vec![abstract_value]
        })[0]
    }

    /// Values of the concept's variables that the realization's, which meet their convention, stand
    /// for.
    pub(super) fn abstract_state(&mut self, choice: Choice) -> Vec<(Member, Term)> {
        let variables = self.realized_variables();
        let Some(&first) = variables.first() else { return Vec::new() };
        let key = self.own_values();
        let values = self.choose(key, choice, |this| {
            let mut open = Vec::new();
            let (store, related) = this.related_state(&[], &mut open);
            this.assume_of(open, related);
            let guard = this.logic.shared_guard(&variables, &store);
            this.assume(guard, Role::Typing);
            let constraint = this.logic.state_constraint(first, &store);
            this.assume(constraint, Role::Given);
            variables.iter().map(|variable| store.shared[variable]).collect()
        });
        variables.into_iter().zip(values).collect()
    }

    /// The present shared state with values for the concept's variables, new except for those that
    /// are `kept`; and that they correspond.
    pub(crate) fn related_state(
        &mut self,
        kept: &[(Member, Term)],
        open: &mut Vec<Term>,
    ) -> (Store, Term) {
        let mut store = self.path.store.with_locals([]);
        for variable in self.realized_variables() {
            let value = match kept.iter().find(|kept| kept.0 == variable) {
                Some(&(_, value)) => value,
                None => {
                    let name = self.versioned(&variable.item.name);
                    self.logic.unknown_shared(&name, variable, open)
                }
            };
            store.shared.insert(variable, value);
        }
        let related = self.logic.all(&self.own_clauses().correspondence, View::at(&store));
        (store, related)
    }

    fn choose(
        &mut self,
        concrete: Vec<Term>,
        choice: Choice,
        make: impl FnOnce(&mut Self) -> Vec<Term>,
    ) -> Vec<Term> {
        if choice == Choice::Theirs {
            self.path.chosen.retain(|known| known.0 != concrete);
        }
        if let Some((_, chosen)) = self.path.chosen.iter().find(|known| known.0 == concrete) {
            return chosen.clone();
        }
        let chosen = make(self);
        self.path.chosen.push((concrete, chosen.clone()));
        chosen
    }

    fn own_values(&mut self) -> Vec<Term> {
        let variables = self.program.own_state(self.id.unit).into_iter();
        variables.map(|variable| self.get(Root::Shared(variable))).collect()
    }
}
