//! Initialization and finalization, which are calls of the contracts of a type's family.

use resolvent_core::*;
use resolvent_logic::{Op, Term};

use crate::Reason;
use crate::generator::Generator;
use crate::translate::Seal;

impl Generator<'_> {
    /// A new initial value of `ty`.
    pub(super) fn initialize(&mut self, ty: &Type, name: &str, at: Site) -> Term {
        match ty {
            Type::Family(_) | Type::Represented(_) => {
                let plan = self.family_plan(ty, ItemKind::Initialization);
                self.invoke(&plan, &[], &[], Some(name), at)[0].expect("the exemplar goes out")
            }
            Type::Record(record) => {
                let fields: Vec<_> = record
                    .fields
                    .iter()
                    .map(|(field, ty)| self.initialize(ty, &format!("{name}.{field}"), at))
                    .collect();
                let sort = self.logic.sort_of(ty);
                self.terms().op(Op::Record(sort), &fields)
            }
            _ => {
                self.repeated_effects(ty, at);
                let (sort, mut open) = (self.logic.sort_of(ty), Vec::new());
                let value = self.logic.unknown(name, sort, &mut open);
                let is_initial = self.logic.is_initial(ty, value, &self.path.store);
                self.assume_of(open, is_initial);
                if !matches!(ty, Type::Scalar(_)) {
                    self.assume_type(&MathType::Program(ty.clone()), value, Seal::Open);
                }
                value
            }
        }
    }

    pub(super) fn finalize_place(&mut self, place: &Place, at: Site) {
        let ty = self.type_of(place);
        if self.program.finalization_matters(ty) {
            let value = self.read(place);
            self.finalize(ty, value, self.place_name(place), at);
        }
    }

    fn finalize(&mut self, ty: &Type, value: Term, name: Name, at: Site) {
        match ty {
            Type::Scalar(_) | Type::Parameter(_) | Type::Auxiliary(_) => {}
            Type::Represented(representation)
                if !self.program.representation(*representation).has_finalization_code =>
            {
                self.finalize(self.program.representing_type(*representation), value, name, at)
            }
            Type::Family(_) | Type::Represented(_) => {
                let mut plan = self.family_plan(ty, ItemKind::Finalization);
                plan.slots[0].name = name;
                self.invoke(&plan, &[value], &[], None, at);
            }
            Type::Record(record) => {
                for (index, (_, ty)) in record.fields.iter().enumerate().rev() {
                    let field = self.terms().field(value, index);
                    self.finalize(ty, field, name, at);
                }
            }
            Type::Array(_) => {
                // Entries are finalized by contract, which takes their conventions for granted.
                let is_wanted = |ty: &Type| self.program.finalization_matters(ty);
                for (convention, site) in
                    self.logic.conventions_of(ty, value, &self.path.store, &is_wanted)
                {
                    self.establish(convention, Reason::Convention(name), at, Some(site));
                }
                self.repeated_effects(ty, at);
            }
        }
    }

    /// What making or finalizing any number of entries can do to shared state.
    fn repeated_effects(&mut self, ty: &Type, at: Site) {
        let effects = self.program.lifetime_effects(ty);
        let is_own = self.program.holds_own_type(ty);
        if is_own {
            self.prove_shared_convention(at);
        }
        let before = self.path.store.with_locals([]);
        self.havoc_shared(effects);
        if is_own {
            self.assume_shared_convention();
            // Between its own values, other units' are made and finalized, which know no convention.
            let foreign = self.foreign_effects(ty);
            if !foreign.is_empty() {
                self.aside(|this| {
                    let between = this.path.store.with_locals([]);
                    this.havoc_shared(foreign);
                    this.prove_shared_convention(at);
                    this.prove_others_kept(&between, &[], at);
                });
            }
            self.assume_others_kept(&before, [&[]; 2]);
        }
    }

    /// The effects of the parts of `ty` that lie in none of the realization's own types.
    fn foreign_effects(&self, ty: &Type) -> Vec<Member> {
        match ty {
            Type::Record(record) => {
                record.fields.iter().flat_map(|(_, ty)| self.foreign_effects(ty)).collect()
            }
            Type::Array(array) => self.foreign_effects(&array.entry),
            Type::Represented(_) => Vec::new(),
            _ => self.program.lifetime_effects(ty),
        }
    }
}
