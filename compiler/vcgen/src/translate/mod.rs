//! From the core's mathematics to terms of the logic.
//!
//! The logic has no subtypes, so a type becomes a sort and a guard. Every binder carries the guard of
//! its type: that is what lets a contract proved for any `Entry` be used where `Entry` is `Integer`.

mod bindings;
mod constants;
mod definitions;
mod dependence;
mod generics;
mod guards;
mod inductive;
mod initial;
mod operators;
mod representation;
mod sorts;
mod theorems;
mod unknowns;

use indexmap::{IndexMap, IndexSet};
use resolvent_core::*;
use resolvent_logic::{self as logic, Fact, Meaning, Op, Problem, Role, Sort, Term, Terms};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use constants::determined_result;
pub(crate) use generics::Generics;
pub(crate) use guards::Seal;

use crate::history::Shown;
use crate::{Evidence, Options};

/// The values of variables at one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub locals: Vec<Option<Term>>,
    /// A shared variable that is not here has the value that it came in with.
    pub shared: IndexMap<Member, Term, FxBuildHasher>,
}

pub(crate) static NO_VARIABLES: Store =
    Store { locals: Vec::new(), shared: IndexMap::with_hasher(FxBuildHasher) };

impl Store {
    /// The same shared state, with these values for locals.
    pub fn with_locals(&self, locals: impl IntoIterator<Item = Term>) -> Store {
        Store { locals: locals.into_iter().map(Some).collect(), shared: self.shared.clone() }
    }
}

/// How the names in an assertion are to be read.
#[derive(Clone, Copy)]
pub(crate) struct View<'v> {
    /// The facility through which the assertion's unit is seen.
    pub facility: Option<ItemId>,
    /// For the type variables of a definition or theorem.
    pub types: &'v [MathType],
    pub seal: Seal,
    pub now: &'v Store,
    pub old: &'v Store,
}

impl<'v> View<'v> {
    pub fn new(facility: Option<ItemId>, now: &'v Store, old: &'v Store) -> Self {
        // Another unit's contracts range only over values that were handed to it.
        View {
            facility,
            types: &[],
            seal: if facility.is_some() { Seal::Sealed } else { Seal::Open },
            now,
            old,
        }
    }

    pub fn at(store: &'v Store) -> Self {
        View::new(None, store, store)
    }

    pub fn closed(facility: Option<ItemId>) -> Self {
        View::new(facility, &NO_VARIABLES, &NO_VARIABLES)
    }

    fn store(self, moment: Moment) -> &'v Store {
        match moment {
            Moment::Now => self.now,
            Moment::Old => self.old,
        }
    }
}

/// What identifies a symbol that stands for the same thing wherever it is needed.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Constant(ItemId),
    Shared(Member),
    Defined(Member, Vec<MathType>, Seal),
    Partial(MathOp, MathType, Seal),
    Unspecified(Site, Option<ItemId>, Vec<MathType>, Seal, Sort),
    IsInitial(ItemId),
    /// Of a type parameter, in one instance.
    Guard(ItemId),
    /// The guard of an inductive type.
    WellFormed(MathType, Seal),
    /// What all arrays of this type, or all functions of this shape, give outside their domain.
    Outside(MathType),
    /// The guard of a generic type.
    IsOf(MathType),
    /// The result of a definition that serves several types is known to lie in these.
    Lands(Member, Vec<MathType>, Seal),
    Abstraction(ItemId, Sort),
}

pub(crate) type InductiveTypes = IndexSet<ItemId, FxBuildHasher>;

pub(crate) struct Translator<'a> {
    pub program: &'a dyn Program,
    evidence: &'a dyn Evidence,
    options: Options,
    /// The item whose conditions are being generated.
    item: ItemId,
    pub problem: Problem,
    pub constants: Vec<Shown>,
    symbols: IndexMap<Key, Term, FxBuildHasher>,
    /// The size of all the types that definitions have been taken at.
    type_parts: usize,
    sorts: FxHashMap<MathType, Sort>,
    /// The names of the item's own type variables.
    pub type_variables: &'a [Name],
    /// The types of entries and members, at which theorems about strings and sets are of use.
    entry_types: IndexSet<MathType, FxBuildHasher>,
    /// The facilities whose constraints are in the background.
    constrained: Vec<ItemId>,
    pub generics: Generics,
    dependences: FxHashMap<ItemId, dependence::Dependence>,
    /// The inductive types in use. Their positions tell their sorts apart.
    inductive_types: InductiveTypes,
}

impl<'a> Translator<'a> {
    pub fn new(
        program: &'a dyn Program,
        evidence: &'a dyn Evidence,
        item: ItemId,
        options: Options,
    ) -> Self {
        Translator {
            program,
            evidence,
            options,
            item,
            problem: Problem::default(),
            constants: Vec::new(),
            symbols: IndexMap::default(),
            type_parts: 0,
            sorts: FxHashMap::default(),
            type_variables: &[],
            entry_types: IndexSet::default(),
            constrained: Vec::new(),
            generics: Generics::Whole,
            dependences: FxHashMap::default(),
            inductive_types: IndexSet::default(),
        }
    }

    pub fn terms(&mut self) -> &mut Terms {
        &mut self.problem.terms
    }

    /// Whether what `member` claims may be used here. No claim may help to prove itself, so one that
    /// others can use sees only those before it.
    pub fn trusts(&self, member: Member) -> bool {
        let is_usable = self.item.kind.can_help_others();
        member.facility.into_iter().chain([member.item]).all(|other| {
            (!is_usable || self.program.stands_before(other, self.item) != Some(false))
                && (self.program.unit(other.unit).is_library || self.evidence.is_established(other))
        })
    }

    /// The symbols that RESOLVE text about this unit can name, with the same meaning.
    pub fn named_symbols(&self) -> Vec<Term> {
        let has_name = |key: &Key| match key {
            Key::Constant(_) | Key::Partial(.., Seal::Open) | Key::IsInitial(_) => true,
            Key::Defined(_, types, _) => types.iter().all(|ty| self.erased(ty) == *ty),
            _ => false,
        };
        self.symbols.iter().filter(|(key, _)| has_name(key)).map(|(_, &symbol)| symbol).collect()
    }

    /// Adds a fact that holds on every path.
    pub fn know(&mut self, formula: Term, role: Role) {
        let parts = self.problem.terms.conjuncts(formula);
        self.problem.background.extend(parts.into_iter().map(|formula| Fact { formula, role }));
    }

    pub fn clause(&mut self, clause: &Clause, view: View) -> Term {
        self.math(&clause.math, view, &mut Vec::new())
    }

    pub fn clauses<'c>(
        &mut self,
        clauses: impl IntoIterator<Item = &'c Clause>,
        view: View,
    ) -> Vec<Term> {
        clauses.into_iter().map(|clause| self.clause(clause, view)).collect()
    }

    pub fn all<'c>(&mut self, clauses: impl IntoIterator<Item = &'c Clause>, view: View) -> Term {
        let parts = self.clauses(clauses, view);
        self.terms().and(parts)
    }

    /// A type of the assertion at hand, as the item whose conditions these are sees it.
    pub fn resolve(&self, ty: &MathType, view: View) -> MathType {
        self.program.math_type_through(view.facility, ty).instantiate(view.types)
    }

    pub fn math(&mut self, math: &Math, view: View, bound: &mut Vec<Term>) -> Term {
        match math {
            Math::Boolean(true) => Term::TRUE,
            Math::Boolean(false) => Term::FALSE,
            Math::Integer(Numeral(value)) => self.terms().integer(value.clone()),
            Math::Variable(root, moment) => {
                self.variable(*root, view.store(*moment), view.facility)
            }
            Math::Bound(level) => bound[*level as usize],
            Math::Defined(member, types) => {
                let types = types.iter().map(|ty| self.resolve(ty, view)).collect();
                self.defined(self.program.member_through(view.facility, *member), types, view.seal)
            }
            Math::Op(op, types, operands) => {
                let operands = self.each(operands, view, bound);
                let ty = types.first().map(|ty| self.resolve(ty, view));
                self.operator(*op, ty, &operands, view.seal)
            }
            Math::Apply(function, arguments) => {
                let (function, arguments) =
                    (self.math(function, view, bound), self.each(arguments, view, bound));
                self.terms().apply(function, &arguments)
            }
            Math::Field(record, index) => {
                let record = self.math(record, view, bound);
                self.terms().field(record, *index as usize)
            }
            Math::Record(ty, fields) => {
                let (sort, fields) =
                    (self.sort(&self.resolve(ty, view)), self.each(fields, view, bound));
                self.terms().op(Op::Record(sort), &fields)
            }
            Math::Bind(binder, variables, body) => {
                self.binder(*binder, variables, body, view, bound)
            }
            Math::Let(values, body) => {
                let values = self.each(values, view, bound);
                self.math_with(&values, body, view, bound)
            }
            Math::Restrict(ty, function) => {
                let function = self.math(function, view, bound);
                self.restrict(&self.resolve(ty, view), function, view.seal)
            }
            Math::Unspecified(site, ty, variables) => {
                let ty = self.resolve(ty, view);
                self.note_choice(&ty);
                let (result, arguments) = (self.sort(&ty), self.each(variables, view, bound));
                let sort = self.function_sort(&arguments, result);
                let symbol = self.symbol(
                    Key::Unspecified(*site, view.facility, view.types.to_vec(), view.seal, sort),
                    || "unspecified".into(),
                    sort,
                );
                self.terms().set_meaning(symbol, Meaning::Unspecified);
                self.terms().apply(symbol, &arguments)
            }
            Math::IsInitial(ty, value) => {
                let value = self.math(value, view, bound);
                self.is_initial(&self.program.type_through(view.facility, ty), value, view.now)
            }
            Math::Abstract(representation, moment, value) => {
                let value = self.math(value, view, bound);
                self.abstract_value(*representation, value, view.store(*moment))
            }
        }
    }

    fn each(&mut self, parts: &[Math], view: View, bound: &mut Vec<Term>) -> Vec<Term> {
        parts.iter().map(|part| self.math(part, view, bound)).collect()
    }

    fn math_with(
        &mut self,
        values: &[Term],
        math: &Math,
        view: View,
        bound: &mut Vec<Term>,
    ) -> Term {
        bound.extend(values);
        let term = self.math(math, view, bound);
        bound.truncate(bound.len() - values.len());
        term
    }

    pub fn variable(&mut self, root: Root, store: &Store, facility: Option<ItemId>) -> Term {
        match root {
            Root::Local(local) => {
                store.locals[local.index()].expect("a variable is filled before it is named")
            }
            Root::Constant(constant) => {
                self.parameter_value(self.program.member_through(facility, constant))
            }
            Root::Shared(variable) => {
                let variable = self.program.member_through(facility, variable);
                store.shared.get(&variable).copied().unwrap_or_else(|| self.incoming(variable))
            }
        }
    }

    /// Symbols for the variables, and the conjunction of their guards.
    pub fn declare(&mut self, variables: &[(Name, MathType)], view: View) -> (Vec<Term>, Term) {
        let symbols = self.symbols_for(variables, view);
        let guards = self.guards(variables, &symbols, view);
        (symbols, guards)
    }

    pub fn symbols_for(&mut self, variables: &[(Name, MathType)], view: View) -> Vec<Term> {
        let symbols = variables.iter().map(|(name, ty)| {
            let sort = self.sort(&self.resolve(ty, view));
            self.terms().declare(&**name, sort)
        });
        symbols.collect()
    }

    /// That each value lies in the type of its variable.
    pub fn guards(&mut self, variables: &[(Name, MathType)], values: &[Term], view: View) -> Term {
        let pairs = variables.iter().zip(values);
        let guards: Vec<_> = pairs
            .map(|((_, ty), &value)| self.guard(&self.resolve(ty, view), value, view.seal))
            .collect();
        self.terms().and(guards)
    }

    fn binder(
        &mut self,
        binder: Binder,
        variables: &[(Name, MathType)],
        body: &Math,
        view: View,
        bound: &mut Vec<Term>,
    ) -> Term {
        let (symbols, guard) = self.declare(variables, view);
        let body = self.math_with(&symbols, body, view, bound);
        let terms = self.terms();
        let (binder, body) = match binder {
            Binder::ForAll => (logic::Binder::ForAll, terms.implies(guard, body)),
            Binder::Exists => (logic::Binder::Exists, terms.and([guard, body])),
            Binder::SetOf => (logic::Binder::SetOf, terms.and([guard, body])),
            Binder::Lambda => (logic::Binder::Lambda, body),
            Binder::Sum => {
                let zero = terms.integer(0);
                let summand = terms.if_then_else(guard, body, zero);
                let function = terms.bind(logic::Binder::Lambda, &symbols, summand);
                return terms.op(Op::SumAll, &[function]);
            }
        };
        terms.bind(binder, &symbols, body)
    }

    fn symbol(&mut self, key: Key, name: impl FnOnce() -> String, sort: Sort) -> Term {
        *self.symbols.entry(key).or_insert_with(|| self.problem.terms.declare(name(), sort))
    }

    fn function_sort(&mut self, arguments: &[Term], result: Sort) -> Sort {
        let terms = self.terms();
        match arguments.iter().map(|&argument| terms.sort_of(argument)).collect::<Vec<_>>() {
            parameters if parameters.is_empty() => result,
            parameters => terms.sort(logic::SortKind::Function(parameters, result)),
        }
    }
}
