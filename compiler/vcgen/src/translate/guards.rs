//! The guard that picks out the values of a type among those of its sort.

use resolvent_core::*;
use resolvent_logic::{self as logic, Op, Sort, Term};
use rustc_hash::FxHashSet;

use super::{Key, NO_VARIABLES, Translator, View};

/// Whether a value of a realization's own type is known to meet its convention. It is while it lies
/// in the hands of other units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seal {
    Open,
    Sealed,
}

const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;

impl Translator<'_> {
    /// Whether some part of `ty`, or of a field of an inductive type in it, passes `test`.
    pub(super) fn holds(&self, ty: &MathType, test: &dyn Fn(&MathType) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![ty.clone()], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            let passes = ty.any(&mut |part| {
                if let MathType::Inductive(id, arguments) = part
                    && seen.insert(part.clone())
                {
                    let fields = self.program.constructors(*id).iter().flat_map(|it| &it.fields);
                    pending.extend(fields.map(|(_, ty)| ty.instantiate(arguments)));
                }
                test(part)
            });
            if passes {
                return true;
            }
        }
        false
    }

    /// Whether `ty` has other values when it is sealed. What a facility holds is sealed either way.
    pub(super) fn follows_seal(&self, ty: &MathType) -> bool {
        let has_convention = |id| !self.program.representation(id).convention.is_empty();
        self.holds(ty, &|part| match part {
            MathType::Program(Type::Family(_)) => false,
            MathType::Program(Type::Represented(id)) if has_convention(*id) => true,
            MathType::Program(ty) => {
                self.program.model_of(ty).is_some_and(|model| self.follows_seal(&model))
            }
            _ => false,
        })
    }

    /// That `value` is of the type.
    pub fn guard(&mut self, ty: &MathType, value: Term, seal: Seal) -> Term {
        match ty {
            MathType::Boolean
            | MathType::Integer
            | MathType::Opaque(_)
            | MathType::Unguarded(_)
            | MathType::Unsolved(_) => Term::TRUE,
            MathType::Variable(_) => self.generic_guard(ty, value),
            MathType::Natural => {
                let zero = self.terms().integer(0);
                self.terms().op(Op::LessEqual, &[zero, value])
            }
            MathType::Range(bounds) => {
                let [lower, upper] = [&bounds.0, &bounds.1]
                    .map(|bound| self.math(bound, View::closed(None), &mut Vec::new()));
                self.between(lower, value, upper)
            }
            MathType::Program(ty) => self.program_guard(ty, value, seal),
            MathType::Inductive(id, arguments) => self.is_well_formed(*id, arguments, value, seal),
            MathType::String(entry) => self.for_each("i", Sort::INTEGER, |this, index| {
                let entry_value = this.terms().op(Op::EntryAt, &[index, value]);
                (this.is_position(index, value), this.guard(entry, entry_value, seal))
            }),
            MathType::FiniteSet(member) => {
                let parts = [
                    self.terms().op(Op::IsFinite, &[value]),
                    self.guard(&MathType::Powerset(member.clone()), value, seal),
                ];
                self.terms().and(parts)
            }
            MathType::Powerset(member) => {
                let sort = self.sort(member);
                self.for_each("x", sort, |this, x| {
                    (this.terms().op(Op::IsIn, &[x, value]), this.guard(member, x, seal))
                })
            }
            MathType::Multiset(member) => {
                let sort = self.sort(member);
                self.for_each("x", sort, |this, x| {
                    let sides =
                        [this.terms().integer(0), this.terms().op(Op::Multiplicity, &[x, value])];
                    (this.terms().op(Op::Less, &sides), this.guard(member, x, seal))
                })
            }
            MathType::Function(parameters, _) => {
                let (arguments, domain) = self.arguments(parameters, seal);
                let is_outside = self.terms().not(domain);
                let unreached = if domain == Term::TRUE {
                    Term::TRUE
                } else {
                    self.is_unreached(ty, value, &arguments, is_outside)
                };
                let parts = [self.guard_in_domain(ty, value, seal), unreached];
                self.terms().and(parts)
            }
            MathType::Record(fields) => {
                let guards: Vec<_> = fields
                    .iter()
                    .enumerate()
                    .map(|(index, (_, ty))| {
                        let field = self.terms().field(value, index);
                        self.guard(ty, field, seal)
                    })
                    .collect();
                self.terms().and(guards)
            }
        }
    }

    /// The guard of a definition's parameter or result, whose type is `declared`. A function is
    /// taken as it comes where the definition cannot see beyond its domain.
    pub fn declared_guard(
        &mut self,
        declared: &MathType,
        view: View,
        value: Term,
        is_result: bool,
    ) -> Term {
        let ty = self.resolve(declared, view);
        if declared.is_total_function() || is_result && matches!(declared, MathType::Function(..)) {
            self.guard_in_domain(&ty, value, view.seal)
        } else {
            self.guard(&ty, value, view.seal)
        }
    }

    /// Like `guard`, but says nothing of what a function does outside its domain.
    pub fn guard_in_domain(&mut self, ty: &MathType, value: Term, seal: Seal) -> Term {
        let MathType::Function(parameters, result) = ty else { return self.guard(ty, value, seal) };
        let (arguments, domain) = self.arguments(parameters, seal);
        let applied = self.terms().apply(value, &arguments);
        let lands = self.guard(result, applied, seal);
        let body = self.terms().implies(domain, lands);
        self.terms().for_all(&arguments, body)
    }

    pub fn program_guard(&mut self, ty: &Type, value: Term, seal: Seal) -> Term {
        let parts = match ty {
            Type::Scalar(Scalar::Integer) => return self.fits_integer(value),
            Type::Scalar(
                Scalar::Unbounded
                | Scalar::Boolean
                | Scalar::InputFile
                | Scalar::OutputFile
                | Scalar::Stream,
            ) => {
                return Term::TRUE;
            }
            Type::Parameter(parameter) => return self.parameter_guard(*parameter, value),
            Type::Scalar(Scalar::Character) => {
                let [zero, first, last, most] =
                    [0, *SURROGATES.start(), *SURROGATES.end(), char::MAX.into()]
                        .map(|code| self.terms().integer(code));
                let is_surrogate = self.between(first, value, last);
                [self.between(zero, value, most), self.terms().not(is_surrogate)]
            }
            Type::Scalar(Scalar::Text) => {
                let sides = [self.terms().op(Op::Length, &[value]), self.terms().integer(i64::MAX)];
                [self.terms().op(Op::LessEqual, &sides), self.model_guard(ty, value, seal)]
            }
            Type::Family(family) => {
                let exemplar = NO_VARIABLES.with_locals([value]);
                let view = View::new(family.facility, &exemplar, &exemplar);
                let constraint = self.all(&self.program.family(family.item).constraint, view);
                [constraint, self.model_guard(ty, value, view.seal)]
            }
            Type::Represented(representation) if seal == Seal::Sealed => {
                let exemplar = NO_VARIABLES.with_locals([value]);
                [
                    self.model_guard(ty, value, seal),
                    self.all(
                        &self.program.representation(*representation).convention,
                        View::at(&exemplar),
                    ),
                ]
            }
            Type::Represented(_) | Type::Record(_) | Type::Auxiliary(_) => {
                return self.model_guard(ty, value, seal);
            }
            Type::Array(array) => {
                let index = self.terms().declare("i", Sort::INTEGER);
                let (is_inside, entry) =
                    (self.is_index(array, index), self.terms().apply(value, &[index]));
                let is_outside = self.terms().not(is_inside);
                // Entries outside the bounds are never handed over, so they are never sealed.
                let open = self.program_guard(&array.entry, entry, Seal::Open);
                let asked = match seal {
                    Seal::Open => open,
                    Seal::Sealed => self.program_guard(&array.entry, entry, seal),
                };
                let inside =
                    if open == asked { Term::TRUE } else { self.terms().implies(is_inside, asked) };
                let entries = self.terms().and([open, inside]);
                [
                    self.terms().for_all(&[index], entries),
                    self.is_unreached(&MathType::Program(ty.clone()), value, &[index], is_outside),
                ]
            }
        };
        self.terms().and(parts)
    }

    pub(super) fn model_guard(&mut self, ty: &Type, value: Term, seal: Seal) -> Term {
        self.program.model_of(ty).map_or(Term::TRUE, |model| self.guard(&model, value, seal))
    }

    pub(super) fn arguments(&mut self, parameters: &[MathType], seal: Seal) -> (Vec<Term>, Term) {
        let variables: Vec<_> = parameters.iter().map(|ty| (Name::from("x"), ty.clone())).collect();
        self.declare(&variables, View { seal, ..View::closed(None) })
    }

    /// All functions of one shape agree outside their domains, so two that agree inside it are equal.
    fn is_unreached(
        &mut self,
        ty: &MathType,
        function: Term,
        arguments: &[Term],
        is_outside: Term,
    ) -> Term {
        let sides = [function, self.outside(ty, function)]
            .map(|function| self.terms().apply(function, arguments));
        let agree = self.terms().equal(sides[0], sides[1]);
        let body = self.terms().implies(is_outside, agree);
        self.terms().for_all(arguments, body)
    }

    pub(super) fn outside(&mut self, ty: &MathType, function: Term) -> Term {
        let sort = self.terms().sort_of(function);
        let key = if matches!(ty, MathType::Function(..)) {
            self.note_stray_results(ty);
            self.erased(ty)
        } else {
            ty.clone()
        };
        self.symbol(Key::Outside(key), || "outside".into(), sort)
    }

    pub(super) fn restrict(&mut self, ty: &MathType, function: Term, seal: Seal) -> Term {
        let MathType::Function(parameters, _) = ty else { return function };
        let (arguments, domain) = self.arguments(parameters, seal);
        if domain == Term::TRUE {
            return function;
        }
        let [inside, outside] = [function, self.outside(ty, function)]
            .map(|function| self.terms().apply(function, &arguments));
        let body = self.terms().if_then_else(domain, inside, outside);
        self.terms().bind(logic::Binder::Lambda, &arguments, body)
    }

    /// `For all x`, the first of what `parts` gives implies the second.
    pub fn for_each(
        &mut self,
        name: &str,
        sort: Sort,
        parts: impl FnOnce(&mut Self, Term) -> (Term, Term),
    ) -> Term {
        let variable = self.terms().declare(name, sort);
        let (condition, claim) = parts(self, variable);
        let body = self.terms().implies(condition, claim);
        self.terms().for_all(&[variable], body)
    }

    /// That `claim` holds of every entry within the bounds.
    pub fn for_entries(
        &mut self,
        array: &Array,
        value: Term,
        claim: impl FnOnce(&mut Self, Term) -> Term,
    ) -> Term {
        self.for_each("i", Sort::INTEGER, |this, index| {
            let entry = this.terms().apply(value, &[index]);
            (this.is_index(array, index), claim(this, entry))
        })
    }

    pub fn is_index(&mut self, array: &Array, index: Term) -> Term {
        let (lower, upper) = (self.constant(&array.lower), self.constant(&array.upper));
        self.between(lower, index, upper)
    }

    pub(super) fn is_position(&mut self, index: Term, string: Term) -> Term {
        let length = self.terms().op(Op::Length, &[string]);
        self.is_below(index, length)
    }

    /// `0 <= index < length`.
    pub fn is_below(&mut self, index: Term, length: Term) -> Term {
        let terms = self.terms();
        let zero = terms.integer(0);
        let parts = [terms.op(Op::LessEqual, &[zero, index]), terms.op(Op::Less, &[index, length])];
        terms.and(parts)
    }

    fn between(&mut self, lower: Term, value: Term, upper: Term) -> Term {
        let terms = self.terms();
        let parts =
            [terms.op(Op::LessEqual, &[lower, value]), terms.op(Op::LessEqual, &[value, upper])];
        terms.and(parts)
    }

    pub fn fits_integer(&mut self, value: Term) -> Term {
        if self.options.unbounded_integers {
            return Term::TRUE;
        }
        let (least, most) = (self.terms().integer(i64::MIN), self.terms().integer(i64::MAX));
        self.between(least, value, most)
    }
}
