//! The sort of each type, the guard that picks out its values, and which of those are initial.

use resolvent_core::*;
use resolvent_logic::{self as logic, Meaning, Op, Role, Sort, SortKind, Term};

use super::{Key, NO_VARIABLES, Store, Translator, View};

/// Whether a value of a realization's own type is known to meet its convention. It is while it lies
/// in the hands of other units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seal {
    Open,
    Sealed,
}

const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;

impl Translator<'_> {
    pub fn sort_of(&mut self, ty: &Type) -> Sort {
        match ty {
            Type::Scalar(Scalar::Integer) => Sort::INTEGER,
            Type::Scalar(Scalar::Boolean) => Sort::BOOLEAN,
            _ => self.sort(&MathType::Program(ty.clone())),
        }
    }

    pub fn sort(&mut self, ty: &MathType) -> Sort {
        if let Some(&sort) = self.sorts.get(ty) {
            return sort;
        }
        if let MathType::String(entry)
        | MathType::FiniteSet(entry)
        | MathType::Powerset(entry)
        | MathType::Multiset(entry) = ty
        {
            self.entry_types.insert(self.erased(entry));
        }
        let variable = |name: String| SortKind::Variable { id: self.sorts.len() as u32, name };
        let kind = match ty {
            MathType::Boolean => SortKind::Boolean,
            MathType::Integer | MathType::Natural | MathType::Range(_) => SortKind::Integer,
            MathType::Program(program_type) => match self.program.model_of(program_type) {
                Some(model) => {
                    let sort = self.sort(&model);
                    self.terms().kind(sort).clone()
                }
                None => variable(self.program.type_name(program_type)),
            },
            MathType::Variable(index) => variable(self.type_variables[*index as usize].to_string()),
            MathType::Opaque(member) => variable(member.to_string()),
            MathType::String(entry) => SortKind::String(self.sort(entry)),
            MathType::FiniteSet(member) | MathType::Powerset(member) => {
                SortKind::Set(self.sort(member))
            }
            MathType::Multiset(member) => SortKind::Multiset(self.sort(member)),
            MathType::Function(parameters, result) => SortKind::Function(
                parameters.iter().map(|ty| self.sort(ty)).collect(),
                self.sort(result),
            ),
            MathType::Record(fields) => SortKind::Record(
                fields.iter().map(|(name, ty)| (name.to_string(), self.sort(ty))).collect(),
            ),
            MathType::Inductive(id, arguments) => self.inductive_kind(*id, arguments),
            MathType::Unsolved(_) => unreachable!("checking solves every type"),
        };
        let sort = self.terms().sort(kind);
        self.sorts.insert(ty.clone(), sort);
        if let MathType::Inductive(id, arguments) = ty {
            self.define_constructors(sort, *id, arguments);
        }
        sort
    }

    /// The type with the sort of `ty` and no guard.
    pub(super) fn erased(&self, ty: &MathType) -> MathType {
        ty.map(&mut |ty| match ty {
            MathType::Natural | MathType::Range(_) => Some(MathType::Integer),
            MathType::FiniteSet(member) => Some(MathType::Powerset(self.erased(member).into())),
            MathType::Program(ty) => self.program.model_of(ty).map(|model| self.erased(&model)),
            _ => None,
        })
    }

    /// Whether some part of `ty`, or of a field of an inductive type in it, passes `test`.
    pub(super) fn holds(&self, ty: &MathType, test: fn(&MathType) -> bool) -> bool {
        ty.any(&mut |part| match part {
            MathType::Inductive(id, _) => {
                let mut fields =
                    self.program.constructors(*id).iter().flat_map(|made| &made.fields);
                fields.any(|(_, ty)| {
                    !matches!(ty, MathType::Inductive(own, _) if own == id) && self.holds(ty, test)
                })
            }
            _ => test(part),
        })
    }

    /// That each of `types` has a value, as what is proved for a type variable takes for granted.
    /// Only a range can make a type empty.
    pub fn are_inhabited(&mut self, types: &[MathType], seal: Seal) -> Term {
        let mut claims = Vec::new();
        for ty in types {
            if self.holds(ty, |part| matches!(part, MathType::Range(_))) {
                let (sort, mut open) = (self.sort(ty), Vec::new());
                let value = self.unknown("x", sort, &mut open);
                let guard = self.guard(ty, value, seal);
                claims.push(self.terms().bind(logic::Binder::Exists, &open, guard));
            }
        }
        self.terms().and(claims)
    }

    /// That `value` is of the type.
    pub fn guard(&mut self, ty: &MathType, value: Term, seal: Seal) -> Term {
        match ty {
            MathType::Boolean
            | MathType::Integer
            | MathType::Variable(_)
            | MathType::Opaque(_)
            | MathType::Unsolved(_) => Term::TRUE,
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
                    self.is_unreached(parameters, value, &arguments, is_outside)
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
            Type::Scalar(Scalar::Boolean | Scalar::InputFile | Scalar::OutputFile)
            | Type::Parameter(_) => return Term::TRUE,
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
                let constraint = self.all(
                    &self.program.family(family.item).constraint,
                    View::new(family.facility, &exemplar, &exemplar),
                );
                [constraint, self.model_guard(ty, value, Seal::Sealed)]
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
            Type::Represented(_) | Type::Record(_) => return self.model_guard(ty, value, seal),
            Type::Array(array) => {
                let index = self.terms().declare("i", Sort::INTEGER);
                let (is_inside, entry) =
                    (self.is_index(array, index), self.terms().apply(value, &[index]));
                let is_outside = self.terms().not(is_inside);
                // Entries outside the bounds are never handed over, so they are never sealed.
                let (open, asked) = (
                    self.program_guard(&array.entry, entry, Seal::Open),
                    self.program_guard(&array.entry, entry, seal),
                );
                let inside =
                    if open == asked { Term::TRUE } else { self.terms().implies(is_inside, asked) };
                let entries = self.terms().and([open, inside]);
                [
                    self.terms().for_all(&[index], entries),
                    self.is_unreached(
                        &[MathType::Program(ty.clone())],
                        value,
                        &[index],
                        is_outside,
                    ),
                ]
            }
        };
        self.terms().and(parts)
    }

    fn model_guard(&mut self, ty: &Type, value: Term, seal: Seal) -> Term {
        self.program.model_of(ty).map_or(Term::TRUE, |model| self.guard(&model, value, seal))
    }

    fn arguments(&mut self, parameters: &[MathType], seal: Seal) -> (Vec<Term>, Term) {
        let variables: Vec<_> = parameters.iter().map(|ty| (Name::from("x"), ty.clone())).collect();
        self.declare(&variables, View { seal, ..View::closed(None) }, Self::guard)
    }

    /// All functions with one domain agree outside it, so two that agree inside it are equal.
    fn is_unreached(
        &mut self,
        domain: &[MathType],
        function: Term,
        arguments: &[Term],
        is_outside: Term,
    ) -> Term {
        let sides = [function, self.outside(domain, function)]
            .map(|function| self.terms().apply(function, arguments));
        let agree = self.terms().equal(sides[0], sides[1]);
        let body = self.terms().implies(is_outside, agree);
        self.terms().for_all(arguments, body)
    }

    fn outside(&mut self, domain: &[MathType], function: Term) -> Term {
        let sort = self.terms().sort_of(function);
        self.symbol(Key::Outside(domain.to_vec(), sort), || "outside".into(), sort)
    }

    pub(super) fn restrict(&mut self, ty: &MathType, function: Term, seal: Seal) -> Term {
        let MathType::Function(parameters, _) = ty else { return function };
        let (arguments, domain) = self.arguments(parameters, seal);
        if domain == Term::TRUE {
            return function;
        }
        let [inside, outside] = [function, self.outside(parameters, function)]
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
        let terms = self.terms();
        let (zero, length) = (terms.integer(0), terms.op(Op::Length, &[string]));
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

    /// The clauses of the conventions that a value of `ty` is subject to, each with its site.
    pub fn conventions(&mut self, ty: &Type, value: Term, store: &Store) -> Vec<(Term, Site)> {
        self.conventions_of(ty, value, store, |_| true)
    }

    /// Like `conventions`, from the outermost representations that are `wanted` inward.
    pub fn conventions_of(
        &mut self,
        ty: &Type,
        value: Term,
        store: &Store,
        wanted: fn(&Representation) -> bool,
    ) -> Vec<(Term, Site)> {
        match ty {
            Type::Represented(id) => {
                let (representation, inner) =
                    (self.program.representation(*id), self.program.representing_type(*id));
                if !wanted(representation) {
                    return self.conventions_of(inner, value, store, wanted);
                }
                let (mut clauses, exemplar) =
                    (self.conventions(inner, value, store), store.with_locals([value]));
                clauses.extend(
                    representation
                        .convention
                        .iter()
                        .map(|clause| (self.clause(clause, View::at(&exemplar)), clause.site)),
                );
                clauses
            }
            Type::Record(record) => {
                let fields = record.fields.iter().enumerate();
                let clauses = fields.flat_map(|(index, (_, ty))| {
                    let field = self.terms().field(value, index);
                    self.conventions_of(ty, field, store, wanted)
                });
                clauses.collect()
            }
            Type::Array(array) if !self.program.representations_in(&array.entry).is_empty() => {
                let mut site = None;
                let all = self.for_entries(array, value, |this, entry| {
                    let clauses = this.conventions_of(&array.entry, entry, store, wanted);
                    site = clauses.first().map(|clause| clause.1);
                    this.terms().and(clauses.into_iter().map(|clause| clause.0))
                });
                site.map(|site| (all, site)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn is_initial(&mut self, ty: &Type, value: Term, store: &Store) -> Term {
        let initial = match ty {
            Type::Scalar(Scalar::Integer | Scalar::Character) => self.terms().integer(0),
            Type::Scalar(Scalar::Boolean) => Term::TRUE,
            Type::Scalar(Scalar::Text) => self.terms().op(Op::EmptyString(Sort::INTEGER), &[]),
            Type::Scalar(Scalar::InputFile | Scalar::OutputFile) => return Term::TRUE,
            Type::Parameter(parameter) => {
                let sort = self.function_sort(&[value], Sort::BOOLEAN);
                let is_new = !self.symbols.contains_key(&Key::IsInitial(*parameter));
                let predicate = self.symbol(
                    Key::IsInitial(*parameter),
                    || format!("{}.Is_Initial", parameter.name),
                    sort,
                );
                if is_new {
                    let sort = self.terms().sort_of(value);
                    let some = self.terms().declare(format!("{}.Initial", parameter.name), sort);
                    let fact = self.terms().apply(predicate, &[some]);
                    self.know(fact, Role::Typing);
                }
                return self.terms().apply(predicate, &[value]);
            }
            Type::Family(family) => {
                // What initialization does to shared state is no property of the value.
                let clauses = self
                    .program
                    .family(family.item)
                    .initialization
                    .ensures
                    .iter()
                    .filter(|clause| !clause.math.mentions_shared_state());
                let exemplar = NO_VARIABLES.with_locals([value]);
                return self.all(clauses, View::new(family.facility, &exemplar, &exemplar));
            }
            Type::Represented(id) => {
                let family = Type::Family(self.program.representation(*id).family.into());
                let mut open = Vec::new();
                let (abstract_value, related) = self.related(*id, value, store, "a", &mut open);
                let claim = [
                    related,
                    self.model_guard(&family, abstract_value, Seal::Open),
                    self.is_initial(&family, abstract_value, store),
                ];
                let claim = self.terms().and(claim);
                let mut parts: Vec<_> =
                    self.conventions(ty, value, store).into_iter().map(|clause| clause.0).collect();
                parts.push(self.exists(open, claim));
                return self.terms().and(parts);
            }
            Type::Record(record) => {
                let fields = record.fields.iter().enumerate().map(|(index, (_, ty))| {
                    let field = self.terms().field(value, index);
                    self.is_initial(ty, field, store)
                });
                let fields: Vec<_> = fields.collect();
                return self.terms().and(fields);
            }
            Type::Array(array) => {
                return self.for_entries(array, value, |this, entry| {
                    this.is_initial(&array.entry, entry, store)
                });
            }
        };
        self.terms().equal(value, initial)
    }

    /// `There exists`, over those of the symbols that no equation in `claim` fixes.
    pub fn exists(&mut self, mut open: Vec<Term>, claim: Term) -> Term {
        let mut parts = self.terms().conjuncts(claim);
        let solved = self.solve(&mut open, &mut parts);
        let rest = self.terms().and(parts);
        let rest = self.substitute(rest, &solved);
        open.retain(|&symbol| self.problem.terms.mentions(rest, symbol));
        self.terms().bind(logic::Binder::Exists, &open, rest)
    }

    fn substitute(&mut self, term: Term, solved: &[(Term, Term)]) -> Term {
        solved.iter().rfold(term, |term, &(symbol, value)| {
            self.terms().replace(term, |part| (part == symbol).then_some(value))
        })
    }

    /// A new abstract value, whose symbols are added to `open`, and that it corresponds to `value`.
    pub fn related(
        &mut self,
        representation: ItemId,
        value: Term,
        store: &Store,
        name: &str,
        open: &mut Vec<Term>,
    ) -> (Term, Term) {
        let sort =
            self.sort_of(&Type::Family(self.program.representation(representation).family.into()));
        let abstract_value = self.unknown(name, sort, open);
        (abstract_value, self.corresponds(representation, value, abstract_value, store))
    }

    pub fn corresponds(
        &mut self,
        representation: ItemId,
        value: Term,
        abstract_value: Term,
        store: &Store,
    ) -> Term {
        self.all(
            &self.program.representation(representation).correspondence,
            View::at(&store.with_locals([value, abstract_value])),
        )
    }

    /// `Conc.x` in an assertion. Under a relation it is one of the related values, the same each time.
    pub(super) fn abstract_value(
        &mut self,
        representation: ItemId,
        value: Term,
        store: &Store,
    ) -> Term {
        let mut open = Vec::new();
        let (abstract_value, related) = self.related(representation, value, store, "a", &mut open);
        let mut parts = self.terms().conjuncts(related);
        let solved = self.solve(&mut open, &mut parts);
        if open.is_empty() {
            return self.substitute(abstract_value, &solved);
        }
        let state = crate::execute::own_state(self.program, representation.unit);
        let state =
            state.into_iter().map(|variable| self.variable(Root::Shared(variable), store, None));
        let arguments: Vec<_> = std::iter::once(value).chain(state).collect();
        let result = self.terms().sort_of(abstract_value);
        let sort = self.function_sort(&arguments, result);
        let is_new = !self.symbols.contains_key(&Key::Abstraction(representation, sort));
        let choice = self.symbol(Key::Abstraction(representation, sort), || "Conc".into(), sort);
        self.terms().set_meaning(choice, Meaning::Unspecified);
        if is_new && arguments.len() == 1 && self.item.kind != ItemKind::Representation {
            let (ty, value_sort) = (Type::Represented(representation), self.terms().sort_of(value));
            let fact = self.for_each("x", value_sort, |this, x| {
                let chosen = this.terms().apply(choice, &[x]);
                (
                    this.program_guard(&ty, x, Seal::Sealed),
                    this.corresponds(representation, x, chosen, &NO_VARIABLES),
                )
            });
            self.know(fact, Role::Theorem);
        }
        self.terms().apply(choice, &arguments)
    }
}
