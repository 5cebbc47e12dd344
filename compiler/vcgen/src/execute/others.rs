//! Where a convention or correspondence rests on shared state, code that changes the state must leave
//! the values that it cannot see as they were.

use indexmap::IndexSet;
use resolvent_core::*;
use resolvent_logic::{Role, Term};

use super::Frame;
use super::ownership::Holding;
use crate::Reason;
use crate::generator::Generator;
use crate::translate::{Seal, Store};

impl<'a> Generator<'a> {
    /// The unit's types whose convention or correspondence rests on shared state.
    fn tied_to_state(&self) -> Vec<(ItemId, &'a Representation)> {
        let all = self.program.unit(self.id.unit).items_of(ItemKind::Representation);
        let all = all.map(|id| (id, self.program.representation(id)));
        all.filter(|(_, found)| found.is_tied_to_state()).collect()
    }

    /// What exported code, which has just taken the state from `before`, has proved of every value
    /// that owns nothing of what it was given. `holdings` are that, and what it gave back.
    pub(super) fn assume_others_kept(&mut self, before: &Store, holdings: [&[Holding]; 2]) {
        for (id, representation) in self.tied_to_state() {
            let ty = Type::Represented(id);
            if representation.owns.is_none() {
                let (sort, mut variables) = (self.logic.sort_of(&ty), Vec::new());
                let other = self.logic.unknown("other", sort, &mut variables);
                self.assume_kept(id, (&variables, other), before, holdings);
                continue;
            }
            // No other value holds an owner, so these are all that can matter.
            let mut values = IndexSet::from([self.value_out_of_sight(id)]);
            let Frame { locals, temporaries, start, .. } = &self.frame;
            for held in [&self.path.store.locals, &start.locals, temporaries] {
                let of_type = locals.iter().zip(held).filter(|(local, _)| local.ty == ty);
                values.extend(of_type.filter_map(|(_, value)| *value));
            }
            for value in values {
                self.assume_kept(id, (&[], value), before, holdings);
            }
        }
    }

    /// The same for one value, or for all values of its `variables`.
    fn assume_kept(
        &mut self,
        id: ItemId,
        (variables, other): (&[Term], Term),
        before: &Store,
        [given, returned]: [&[Holding]; 2],
    ) {
        let ty = Type::Represented(id);
        let [was_valid, is_valid] =
            [before, &self.path.store].map(|store| self.logic.meets_conventions(&ty, other, store));
        let premise = [
            self.logic.program_guard(&ty, other, Seal::Open),
            was_valid,
            self.is_out_of_sight(id, other, given),
        ];
        let premise = self.terms().and(premise);
        // The second follows from how the pool is accounted for, and is what the next call asks.
        let kept = [is_valid, self.is_out_of_sight(id, other, returned)];
        let kept = self.terms().and(kept);
        let fact = self.terms().implies(premise, kept);
        let fact = self.terms().for_all(variables, fact);
        self.assume(fact, Role::Given);

        let mut open = Vec::new();
        let (abstract_value, related) =
            self.logic.related(id, other, before, "Conc.other", &mut open);
        let still_related = self.logic.corresponds(id, other, abstract_value, &self.path.store);
        if still_related != related {
            let family = self.program.abstract_type(id);
            let breach = [
                premise,
                related,
                self.logic.program_guard(&family, abstract_value, Seal::Open),
                self.terms().not(still_related),
            ];
            let breach = self.terms().and(breach);
            let breach = self.logic.exists(open, breach);
            let fact = self.terms().not(breach);
            let fact = self.terms().for_all(variables, fact);
            self.assume(fact, Role::Given);
        }
    }

    /// Nothing is known of it but what holds of every value.
    fn value_out_of_sight(&mut self, id: ItemId) -> Term {
        if let Some(&(_, known)) = self.frame.others.iter().find(|known| known.0 == id) {
            return known;
        }
        let sort = self.logic.sort_of(&Type::Represented(id));
        let other = self.logic.unknown("other", sort, &mut Vec::new());
        self.frame.others.push_mut((id, other)).1
    }

    /// A change of shared state must leave every value that is out of sight as it was.
    pub(super) fn prove_others_kept(&mut self, on_entry: &Store, given: &[Holding], at: Site) {
        for (id, representation) in self.tied_to_state() {
            let ty = Type::Represented(id);
            self.aside(|this| {
                let other = this.value_out_of_sight(id);
                this.assume_type(&MathType::Program(ty.clone()), other, Seal::Open);
                this.show("other".into(), Some(&ty), other);
                let mut open = Vec::new();
                let (abstract_value, related) =
                    this.logic.related(id, other, on_entry, "Conc.other", &mut open);
                this.assume_of(open, related);
                let family = MathType::Program(this.program.abstract_type(id));
                this.assume_type(&family, abstract_value, Seal::Open);
                let before = this.logic.conventions(&ty, other, on_entry);
                before.iter().for_each(|clause| this.assume(clause.0, Role::Given));
                let is_out_of_sight = this.is_out_of_sight(id, other, given);
                this.assume(is_out_of_sight, Role::Given);

                let mut after = this.logic.conventions(&ty, other, &this.path.store);
                after.retain(|clause| !before.contains(clause));
                let still_related =
                    this.logic.corresponds(id, other, abstract_value, &this.path.store);
                if still_related != related {
                    after.extend(
                        representation.correspondence.first().map(|it| (still_related, it.site)),
                    );
                }
                for (claim, site) in after {
                    this.prove(claim, Reason::OthersKept(id.name), at, Some(site));
                }
            });
        }
    }
}
