//! Conventions and correspondences, as formulas.

use resolvent_core::*;
use resolvent_logic::{Meaning, Role, Term};

use super::{Key, NO_VARIABLES, Seal, Store, Translator, View};

impl Translator<'_> {
    /// The clauses of the conventions that a value of `ty` is subject to, each with its site.
    pub fn conventions(&mut self, ty: &Type, value: Term, store: &Store) -> Vec<(Term, Site)> {
        self.conventions_of(ty, value, store, &|_| true)
    }

    pub fn meets_conventions(&mut self, ty: &Type, value: Term, store: &Store) -> Term {
        let clauses = self.conventions(ty, value, store);
        self.terms().and(clauses.into_iter().map(|clause| clause.0))
    }

    /// Like `conventions`, from the outermost representations that are `wanted` inward.
    pub fn conventions_of(
        &mut self,
        ty: &Type,
        value: Term,
        store: &Store,
        wanted: &dyn Fn(&Type) -> bool,
    ) -> Vec<(Term, Site)> {
        match ty {
            Type::Represented(id) => {
                let (representation, inner) =
                    (self.program.representation(*id), self.program.representing_type(*id));
                if !wanted(ty) {
                    return self.conventions_of(inner, value, store, wanted);
                }
                let (mut clauses, exemplar) =
                    (self.conventions(inner, value, store), store.with_locals([value]));
                for clause in &representation.convention {
                    clauses.push((self.clause(clause, View::at(&exemplar)), clause.site));
                }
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
            Type::Array(array) if self.program.holds_own_type(&array.entry) => {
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

    /// A new abstract value, whose symbols are added to `open`, and that it corresponds to `value`.
    pub fn related(
        &mut self,
        representation: ItemId,
        value: Term,
        store: &Store,
        name: &str,
        open: &mut Vec<Term>,
    ) -> (Term, Term) {
        let sort = self.sort_of(&self.program.abstract_type(representation));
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
        let variables = self.program.own_state(representation.unit);
        let state = variables.iter().map(|&it| self.variable(Root::Shared(it), store, None));
        let arguments: Vec<_> = std::iter::once(value).chain(state).collect();

        // It is solved for any arguments, so that equal ones give one value however they are written.
        let (mut solved, mut open, mut store) = (Vec::new(), Vec::new(), store.with_locals([]));
        let any: Vec<_> = arguments.iter().map(|&it| self.stand_in(it, &mut solved)).collect();
        store.shared.extend(variables.into_iter().zip(any[1..].iter().copied()));
        let (abstract_value, related) =
            self.related(representation, any[0], &store, "a", &mut open);
        let mut parts = self.terms().conjuncts(related);
        solved.extend(self.solve(&mut open, &mut parts));
        if open.is_empty() {
            return self.substitute(abstract_value, &solved);
        }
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
            // That each value has an abstract one is proved only under the shared convention.
            let shared = &self.program.clauses_of(representation.unit).convention;
            let premise = self.all(shared, View::closed(None));
            let fact = self.terms().implies(premise, fact);
            self.know(fact, Role::Theorem);
        }
        self.terms().apply(choice, &arguments)
    }
}
