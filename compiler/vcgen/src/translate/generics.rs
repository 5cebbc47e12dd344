//! What a proof about a generic type takes for granted, and what each use of that proof must show.

use resolvent_core::*;
use resolvent_logic::{self as logic, Role, Sort, Term};

use super::{Key, NO_VARIABLES, Seal, Translator, View};

/// How type variables and type parameters are translated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Generics {
    /// Each is a whole sort. That holds for a type with a guard too, so long as every term of the
    /// sort can be taken to meet it.
    Whole,
    /// Some term cannot: it is what a function gives outside its domain. The item must start over.
    Strayed,
    /// Each is some part of its sort.
    Guarded,
}

fn is_generic(ty: &MathType) -> bool {
    matches!(ty, MathType::Variable(_) | MathType::Program(Type::Parameter(_)))
}

impl Translator<'_> {
    /// Notes that a function of type `ty` has results which need not lie in their type.
    pub(super) fn note_stray_results(&mut self, ty: &MathType) {
        if self.generics == Generics::Whole && self.gives_generic_values(ty) {
            self.generics = Generics::Strayed;
        }
    }

    /// Notes that some value of `ty` is chosen. If it holds a function, what that gives outside its
    /// domain is not ours to choose.
    pub(super) fn note_choice(&mut self, ty: &MathType) {
        if self.generics == Generics::Whole && self.holds_stray_results(ty) {
            self.generics = Generics::Strayed;
        }
    }

    fn holds_stray_results(&self, ty: &MathType) -> bool {
        self.holds(ty, &|part| match part {
            MathType::Program(ty) => {
                self.program.model_of(ty).is_some_and(|model| self.holds_stray_results(&model))
            }
            MathType::Function(..) => !part.is_total_function() && self.gives_generic_values(part),
            _ => false,
        })
    }

    fn gives_generic_values(&self, ty: &MathType) -> bool {
        matches!(self.erased(ty), MathType::Function(_, result) if result.any(&mut is_generic))
    }

    pub(super) fn generic_guard(&mut self, ty: &MathType, value: Term) -> Term {
        if self.generics != Generics::Guarded {
            return Term::TRUE;
        }
        let (key, sort) = (Key::IsOf(ty.clone()), self.sort(ty));
        let is_new = !self.symbols.contains_key(&key);
        let name = self.terms().display_sort(sort).to_string();
        let predicate = self.function_sort(&[value], Sort::BOOLEAN);
        let predicate = self.symbol(key, || format!("Is_{name}"), predicate);
        if is_new {
            let some = self.terms().declare(format!("Some_{name}"), sort);
            let fact = self.terms().apply(predicate, &[some]);
            self.know(fact, Role::Typing);
        }
        self.terms().apply(predicate, &[value])
    }

    /// That the types which `view` puts for type variables have values, and those that it puts for
    /// type parameters have initial ones.
    pub fn are_inhabited(&mut self, view: View) -> Term {
        let given =
            view.facility.into_iter().flat_map(|facility| self.program.type_arguments(facility));
        let given = given.map(|ty| (MathType::Program(ty.clone()), Some(ty)));
        let mut claims = Vec::new();
        for (ty, initial) in view.types.iter().map(|ty| (ty.clone(), None)).chain(given) {
            if !self.is_surely_inhabited(&ty, view.seal) {
                let (sort, mut open) = (self.sort(&ty), Vec::new());
                let value = self.unknown("x", sort, &mut open);
                let mut parts = vec![self.guard(&ty, value, view.seal)];
                parts.extend(initial.map(|ty| self.is_initial(ty, value, &NO_VARIABLES)));
                let claim = self.terms().and(parts);
                claims.push(self.terms().bind(logic::Binder::Exists, &open, claim));
            }
        }
        self.terms().and(claims)
    }

    fn is_surely_inhabited(&self, ty: &MathType, seal: Seal) -> bool {
        // A family proves that it has values, maybe with the help of the item at hand.
        let comes_early = self.item.kind.can_help_others() || self.item.kind == ItemKind::Family;
        let is_in_doubt = |ty: &Type| match ty {
            Type::Represented(_) => seal == Seal::Sealed,
            // What a facility holds is always sealed.
            Type::Family(_) if self.program.holds_own_type(ty) => true,
            Type::Family(family) => {
                let is_near = self.program.stands_before(family.item, self.item).is_some();
                comes_early && (is_near || !self.trusts(*family))
            }
            Type::Auxiliary(ty) => !self.is_surely_inhabited(ty, seal),
            Type::Scalar(_) | Type::Parameter(_) | Type::Record(_) | Type::Array(_) => false,
        };
        !self.holds(ty, &|part| match part {
            MathType::Program(ty) => self.program.any_type(ty, is_in_doubt),
            _ => matches!(part, MathType::Range(_)),
        })
    }
}
