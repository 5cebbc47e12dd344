//! Translating for one instance of a unit, whose parameters stand for what its facility gives.

use indexmap::IndexMap;
use resolvent_core::*;
use resolvent_logic::{Binder, Sort, Term, Terms};

use super::{InductiveTypes, Key, NO_VARIABLES, Seal, Translator, View};

/// What a parameter is given, as terms.
pub(crate) enum Binding {
    /// Its guard and `Is_Initial` are lambdas.
    Type {
        sort: Sort,
        guard: Term,
        is_initial: Term,
    },
    Constant(Term),
    Definition(Term),
}

impl Translator<'_> {
    /// Takes, or gives back, what all instances must agree on.
    pub fn exchange(&mut self, terms: &mut Terms, inductive_types: &mut InductiveTypes) {
        std::mem::swap(self.terms(), terms);
        std::mem::swap(&mut self.inductive_types, inductive_types);
    }

    /// The meaning of an argument, in the unit that declares the facility.
    pub fn binding(&mut self, given: &Actual) -> Option<Binding> {
        Some(match given {
            Actual::Type(ty) => {
                let sort = self.sort_of(ty);
                let value = self.terms().declare("x", sort);
                let tests = [
                    self.program_guard(ty, value, Seal::Sealed),
                    self.is_initial(ty, value, &NO_VARIABLES),
                ];
                let [guard, is_initial] =
                    tests.map(|test| self.terms().bind(Binder::Lambda, &[value], test));
                Binding::Type { sort, guard, is_initial }
            }
            Actual::Constant(constant) => Binding::Constant(self.constant(constant)),
            Actual::Definition(given) => {
                Binding::Definition(self.math(given, View::closed(None), &mut Vec::new()))
            }
            Actual::Operation(_) => return None,
        })
    }

    /// Binds a parameter, before anything but earlier parameters has been translated.
    pub fn bind_parameter(&mut self, parameter: ItemId, binding: Binding) {
        match binding {
            Binding::Type { sort, guard, is_initial } => {
                self.sorts.insert(MathType::Program(Type::Parameter(parameter)), sort);
                self.sorts.insert(MathType::Opaque(parameter.into()), sort);
                self.symbols.insert(Key::Guard(parameter), guard);
                self.symbols.insert(Key::IsInitial(parameter), is_initial);
            }
            Binding::Constant(value) => _ = self.symbols.insert(Key::Constant(parameter), value),
            Binding::Definition(value) => {
                // Two translators may give an opaque type two sorts.
                let wanted = self.sort(&self.program.signature(parameter).ty());
                if wanted == self.terms().sort_of(value) {
                    self.symbols.insert(Key::Defined(parameter.into(), vec![], Seal::Open), value);
                }
            }
        }
    }

    /// The symbol of a parameter, if anything has mentioned it: for a type, its `Is_Initial`.
    pub fn parameter_symbol(&self, parameter: ItemId) -> Option<Term> {
        let key = match parameter.kind {
            ItemKind::TypeParameter => Key::IsInitial(parameter),
            ItemKind::ConstantParameter => Key::Constant(parameter),
            _ => Key::Defined(parameter.into(), vec![], Seal::Open),
        };
        self.symbols.get(&key).copied()
    }

    /// That `value` is of a type parameter, as the type that it is bound to if there is one.
    pub(super) fn parameter_guard(&mut self, parameter: ItemId, value: Term) -> Term {
        match self.symbols.get(&Key::Guard(parameter)).copied() {
            Some(guard) => self.terms().apply(guard, &[value]),
            None => self.generic_guard(&MathType::Program(Type::Parameter(parameter)), value),
        }
    }

    /// A type with the sort of a bound parameter, and no guard.
    pub(super) fn erased_parameter(&self, parameter: ItemId) -> Option<MathType> {
        self.symbols
            .contains_key(&Key::Guard(parameter))
            .then(|| MathType::Opaque(parameter.into()))
    }

    /// The array that has `entry` at `index` within its bounds.
    pub fn array_of(&mut self, ty: &Type, array: &Array, index: Term, entry: Term) -> Term {
        let inside = self.terms().bind(Binder::Lambda, &[index], entry);
        let outside = self.outside(&MathType::Program(ty.clone()), inside);
        let (is_inside, other) =
            (self.is_index(array, index), self.terms().apply(outside, &[index]));
        let body = self.terms().if_then_else(is_inside, entry, other);
        self.terms().bind(Binder::Lambda, &[index], body)
    }

    /// Adds each new symbol for what a function gives outside its domain, with its guard.
    pub fn gather_outsides(&mut self, found: &mut IndexMap<Term, Term>) {
        let mut position = 0;
        while let Some((key, &symbol)) = self.symbols.get_index(position) {
            position += 1;
            let Key::Outside(ty) = key else { continue };
            if found.contains_key(&symbol) {
                continue;
            }
            let model_type = match ty {
                MathType::Program(array) => self.program.model_of(array),
                function => Some(function.clone()),
            };
            let Some(MathType::Function(parameters, result)) = model_type else { continue };
            let arguments = parameters.iter().map(|ty| {
                let sort = self.sort(ty);
                self.terms().declare("x", sort)
            });
            let arguments: Vec<_> = arguments.collect();
            let given = self.terms().apply(symbol, &arguments);
            let guard = self.guard(&result, given, Seal::Open);
            found.insert(symbol, self.terms().for_all(&arguments, guard));
        }
    }
}
