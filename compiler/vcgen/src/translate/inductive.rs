//! The sorts and guards of inductive types.

use resolvent_core::*;
use resolvent_logic::{self as logic, Meaning, Op, Sort, SortKind, Term};

use super::{Key, Seal, Translator};

impl Translator<'_> {
    pub(super) fn inductive_kind(&mut self, id: ItemId, arguments: &[MathType]) -> SortKind {
        for argument in arguments {
            self.entry_types.insert(self.erased(argument));
        }
        SortKind::Data {
            id: self.inductive_types.insert_full(id).0 as u32,
            name: id.name.to_string(),
            arguments: arguments.iter().map(|ty| self.sort(ty)).collect(),
        }
    }

    pub(super) fn define_constructors(&mut self, sort: Sort, id: ItemId, arguments: &[MathType]) {
        let constructors = self.program.constructors(id).iter().map(|constructor| {
            let fields = constructor
                .fields
                .iter()
                .map(|(name, ty)| (name.to_string(), self.sort(&ty.instantiate(arguments))));
            logic::Constructor { name: constructor.name.to_string(), fields: fields.collect() }
        });
        let constructors = constructors.collect();
        self.terms().define_data(sort, constructors);
    }

    /// That every field of `value` lies in its type, all the way down.
    pub(super) fn is_well_formed(
        &mut self,
        id: ItemId,
        arguments: &[MathType],
        value: Term,
        seal: Seal,
    ) -> Term {
        let ty = MathType::Inductive(id, arguments.into());
        let key = Key::WellFormed(ty.clone(), seal);
        let predicate = match self.symbols.get(&key) {
            Some(&known) => known,
            None => {
                let predicate = self.well_formedness(&ty, id, arguments, seal);
                *self.symbols.entry(key).or_insert(predicate)
            }
        };
        if predicate == Term::TRUE { predicate } else { self.terms().apply(predicate, &[value]) }
    }

    /// The predicate, or `true` if no field has a guard.
    fn well_formedness(
        &mut self,
        ty: &MathType,
        id: ItemId,
        arguments: &[MathType],
        seal: Seal,
    ) -> Term {
        let sort = self.sort(ty);
        let value = self.terms().declare("x", sort);
        let sort = self.function_sort(&[value], Sort::BOOLEAN);
        let predicate = self.terms().declare(format!("Is_Of_{}", id.name), sort);
        let (mut cases, mut is_trivial, mut recursive) = (Vec::new(), true, false);
        for (index, constructor) in (0..).zip(self.program.constructors(id)) {
            let mut guards = Vec::new();
            for (place, (_, field_type)) in (0..).zip(&constructor.fields) {
                let (field, field_type) = (
                    self.terms().op(Op::Select(index, place), &[value]),
                    field_type.instantiate(arguments),
                );
                if field_type == *ty {
                    guards.push(self.terms().apply(predicate, &[field]));
                    recursive = true;
                } else {
                    is_trivial &=
                        *guards.push_mut(self.guard(&field_type, field, seal)) == Term::TRUE;
                }
            }
            let terms = self.terms();
            let (applies, guards) =
                (terms.op(Op::IsConstructor(index), &[value]), terms.and(guards));
            cases.push(terms.implies(applies, guards));
        }
        if is_trivial {
            return Term::TRUE;
        }
        let terms = self.terms();
        let [domain, body] = [Term::TRUE, terms.and(cases)]
            .map(|part| terms.bind(logic::Binder::Lambda, &[value], part));
        terms.set_meaning(
            predicate,
            Meaning::Defined(logic::Definition { domain, body, recursive }),
        );
        predicate
    }
}
