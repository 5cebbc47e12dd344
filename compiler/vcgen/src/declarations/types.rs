//! The obligations of type families, and of the representations of types and shared state.

use resolvent_core::*;
use resolvent_logic::Role;

use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Seal, View};
use crate::{Reason, Vacuity};

impl Generator<'_> {
    pub(super) fn family(&mut self, family: &Family) {
        let ty = Type::Family(self.id.into());
        let model = self.program.model(self.id.with_kind(ItemKind::Model));
        let constrained = MathType::Program(ty.clone());
        for (clauses, known) in [
            (&family.constraint, model),
            (&family.initialization.ensures, &constrained),
            (&family.finalization.ensures, &constrained),
        ] {
            if clauses.iter().any(|clause| clause.is_entailed) {
                self.aside(|this| this.family_entailments(family, clauses, known));
            }
        }
        let (sort, mut open) = (self.logic.sort_of(&ty), Vec::new());
        let value = self.logic.unknown(&family.exemplar, sort, &mut open);
        let claims = [
            self.logic.is_initial(&ty, value, &NO_VARIABLES),
            self.logic.program_guard(&ty, value, Seal::Open),
        ];
        let reason = Reason::of_constraint(&family.initialization.ensures);
        let clause = family.constraint.first().map(|clause| clause.site);
        self.prove_exists(open, claims, reason, family.site, clause);
    }

    /// Of `clauses`, for an exemplar that is `known` to be of this type.
    fn family_entailments(&mut self, family: &Family, clauses: &[Clause], known: &MathType) {
        let value = self.any_value(&family.exemplar, known, Seal::Open);
        self.show(family.exemplar.to_string(), None, value);
        let before = NO_VARIABLES.with_locals([value]);
        let mut after = before.clone();
        let affected = family.initialization.affects.iter().chain(&family.finalization.affects);
        self.change_affected(affected, &mut after);
        self.assume_entailing(clauses, View::new(None, &after, &before));
    }

    pub(super) fn representation(&mut self, representation: &Representation) {
        let (ty, family) = (Type::Represented(self.id), self.program.family(representation.family));
        let model = self.program.model(representation.family.with_kind(ItemKind::Model));
        self.prove_fit_for_facilities(representation);
        self.assume_shared_convention();
        let value = self.any_value(&family.exemplar, &MathType::Program(ty.clone()), Seal::Open);
        self.show(family.exemplar.to_string(), Some(&ty), value);
        self.prove_entailed(
            &representation.convention,
            View::at(&NO_VARIABLES.with_locals([value])),
        );
        self.assume_conventions(&ty, value);
        if let Some(first) = representation.convention.first() {
            self.probe(Vacuity::Convention, first.site);
        }
        let (name, mut open) = (format!("Conc.{}", family.exemplar), Vec::new());
        let (abstract_value, related) =
            self.logic.related(self.id, value, &NO_VARIABLES, &name, &mut open);
        let in_model = self.logic.guard(model, abstract_value, Seal::Open);
        self.aside(|this| {
            this.assume(in_model, Role::Typing);
            this.prove_entailed(
                &representation.correspondence,
                View::at(&NO_VARIABLES.with_locals([value, abstract_value])),
            );
        });
        let clause = representation.correspondence.first().map(|clause| clause.site);
        self.prove_exists(
            open.clone(),
            [related, in_model],
            Reason::HasAbstractValue,
            representation.site,
            clause,
        );

        self.assume_of(open, related);
        self.assume(in_model, Role::Typing);
        self.show(name, None, abstract_value);
        self.prove_each(
            &family.constraint,
            View::at(&NO_VARIABLES.with_locals([abstract_value])),
            Reason::MeetsConstraint,
            representation.site,
        );
    }

    /// A facility takes for granted that a type it is given has an initial value, and may promise
    /// so to the very code that makes the first one.
    fn prove_fit_for_facilities(&mut self, representation: &Representation) {
        let facilities = self.program.unit(self.id.unit).items_of(ItemKind::Facility);
        let mut given = facilities.flat_map(|facility| self.program.type_arguments(facility));
        if given.any(|ty| self.program.representations_in(ty).contains(&self.id)) {
            let (ty, mut open) = (Type::Represented(self.id), Vec::new());
            let sort = self.logic.sort_of(&ty);
            let value = self.logic.unknown(&self.id.name, sort, &mut open);
            let is_valid = self.logic.program_guard(&ty, value, Seal::Sealed);
            let is_initial = self.logic.is_initial(&ty, value, &NO_VARIABLES);
            let clause = representation.convention.first().map(|clause| clause.site);
            self.prove_exists(
                open,
                [is_valid, is_initial],
                Reason::ConventionCanHold,
                representation.site,
                clause,
            );
        }
    }

    pub(super) fn shared_representation(&mut self, shared: &Shared) {
        self.prove_entailed(&shared.convention, View::closed(None));
        self.assume_shared_convention();
        if let Some(first) = shared.convention.first() {
            self.probe(Vacuity::Convention, first.site);
        }
        let mut open = Vec::new();
        let (store, related) = self.related_state(&[], &mut open);
        let variables = self.realized_variables();
        let in_model = self.logic.shared_guard(&variables, &store);
        self.aside(|this| {
            this.assume(in_model, Role::Typing);
            this.prove_entailed(&shared.correspondence, View::at(&store));
        });
        self.prove_exists(
            open.clone(),
            [related, in_model],
            Reason::HasAbstractValue,
            shared.site,
            shared.correspondence.first().map(|clause| clause.site),
        );

        self.assume_of(open, related);
        self.assume(in_model, Role::Typing);
        for variable in &variables {
            self.show(variable.to_string(), None, store.shared[variable]);
        }
        if let Some(variable) = variables.first() {
            let mut of_state = self.program.clauses_of(variable.item.unit).constraint.clone();
            of_state.retain(|clause| clause.math.mentions_shared_state());
            self.prove_each(&of_state, View::at(&store), Reason::MeetsConstraint, shared.site);
        }
    }
}
