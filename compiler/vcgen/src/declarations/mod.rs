//! The obligations of everything that is not code.

mod definition;
mod facility;
mod theorem;
mod types;
mod well_founded;

use resolvent_core::*;
use resolvent_logic::{Role, Term};

use crate::generator::Generator;
use crate::translate::{NO_VARIABLES, Seal, Store, View};
use crate::{Reason, Vacuity};

/// Whether a unit has clauses of its own, or variables that such clauses should speak of.
pub(crate) fn says_anything(program: &dyn Program, unit: UnitId) -> bool {
    let shared = program.clauses_of(unit);
    let concept = program
        .realized_concept(unit)
        .or(Some(unit).filter(|&unit| program.unit(unit).kind == UnitKind::Concept));
    let clauses =
        [&shared.constraint, &shared.initially, &shared.convention, &shared.correspondence];
    clauses.iter().any(|clauses| !clauses.is_empty())
        || concept.is_some_and(|it| program.unit(it).has_variables())
}

impl<'a> Generator<'a> {
    pub fn declaration(&mut self, item: &'a Item) {
        if let Item::Header(header) = item {
            return self.header(header);
        }
        self.assume_unit_requires();
        match item {
            Item::Shared(shared)
                if self.program.unit(self.id.unit).kind == UnitKind::Realization =>
            {
                self.shared_representation(shared)
            }
            Item::Shared(shared) => self.unit_constraint(shared),
            Item::Definition(definition) => self.definition(definition),
            Item::Theorem(theorem) => self.theorem(theorem),
            Item::Family(family) => self.family(family),
            Item::Representation(representation) => self.representation(representation),
            Item::Type(declared) | Item::Variable(Variable::Concrete(declared)) => {
                self.check_arrays(&declared.arrays)
            }
            Item::Facility(facility) => self.facility(facility),
            Item::Operation(operation) => self.entailments(operation),
            _ => {}
        }
    }

    /// What every facility has proved of the parameters, and what follows from that.
    pub fn assume_unit_requires(&mut self) {
        self.assume_requires_of(self.program.lineage(self.id.unit));
    }

    fn assume_requires_of(&mut self, units: impl Iterator<Item = UnitId>) {
        let program = self.program;
        for unit in units.filter(|&unit| program.unit(unit).is_instantiated()) {
            let requires =
                self.logic.all(&self.program.header_of(unit).requires, View::closed(None));
            self.assume(requires, Role::Given);
            self.logic.constrain_unit(None, unit);
        }
    }

    fn header(&mut self, header: &Header) {
        let own = self.id.unit;
        if !self.program.unit(own).is_instantiated() {
            let view = View::closed(None);
            return self.prove_each(&header.requires, view, Reason::UnaidedRequires, header.site);
        }
        self.assume_requires_of(self.program.lineage(own).filter(|&unit| unit != own));
        self.assume_entailing(&header.requires, View::closed(None));
        if let Some(first) = header.requires.first() {
            self.probe(Vacuity::Requires, first.site);
        }
    }

    fn assume_entailing(&mut self, clauses: &[Clause], view: View) {
        for clause in clauses {
            let formula = self.logic.clause(clause, view);
            if clause.is_entailed {
                self.prove(formula, Reason::Entails, clause.site, None);
            }
            self.assume(formula, Role::Given);
        }
    }

    fn entailments(&mut self, operation: &Operation) {
        let mut value = |name: String, ty: &Type| {
            let value = self.any_value(&name, &MathType::Program(ty.clone()), Seal::Open);
            self.show(name, Some(ty), value);
            value
        };
        let incoming: Vec<_> = operation
            .parameters
            .iter()
            .map(|parameter| value(format!("#{}", parameter.name), &parameter.ty))
            .collect();
        let parameters = operation.parameters.iter().zip(&incoming);
        let mut outgoing: Vec<_> = parameters
            .map(|(parameter, &old)| {
                if parameter.mode.writes() {
                    value(parameter.name.to_string(), &parameter.ty)
                } else {
                    old
                }
            })
            .collect();
        outgoing.extend(operation.result.iter().map(|ty| value("result".into(), ty)));
        let (before, mut after) =
            (NO_VARIABLES.with_locals(incoming), NO_VARIABLES.with_locals(outgoing));
        self.change_affected(&operation.contract.affects, &mut after);
        self.assume_entailing(&operation.contract.requires, View::at(&before));
        self.assume_entailing(&operation.contract.ensures, View::new(None, &after, &before));
    }

    fn change_affected<'c>(
        &mut self,
        listed: impl IntoIterator<Item = &'c Affected>,
        store: &mut Store,
    ) {
        for Affected { variable, .. } in
            listed.into_iter().filter(|affected| affected.mode.writes())
        {
            let ty = self.logic.shared_type(*variable);
            store.shared.insert(*variable, self.any_value(&variable.to_string(), &ty, Seal::Open));
        }
    }

    /// Proves what follows `which_entails` in `clauses`, and assumes nothing.
    fn prove_entailed(&mut self, clauses: &[Clause], view: View) {
        if clauses.iter().any(|clause| clause.is_entailed) {
            self.aside(|this| this.assume_entailing(clauses, view));
        }
    }

    fn unit_constraint(&mut self, shared: &Shared) {
        let (of_state, of_constants): (Vec<_>, Vec<_>) =
            shared.constraint.iter().partition(|clause| clause.math.mentions_shared_state());
        for clause in of_constants {
            let formula = self.logic.clause(clause, View::closed(None));
            self.establish(formula, Reason::UnitConstraint, clause.site, None);
        }
        let variables = self.program.unit(self.id.unit).items_of(ItemKind::Variable);
        let variables: Vec<_> = variables.map(Member::from).collect();
        let (mut store, mut open) = (Store::default(), Vec::new());
        for &variable in &variables {
            let value = self.logic.unknown_shared(&variable.item.name, variable, &mut open);
            store.shared.insert(variable, value);
        }
        let guard = self.logic.shared_guard(&variables, &store);
        let clauses: Vec<_> = of_state.iter().copied().chain(&shared.initially).cloned().collect();
        self.aside(|this| {
            this.assume(guard, Role::Typing);
            this.prove_entailed(&clauses, View::at(&store));
        });
        let claims = [guard, self.logic.all(&clauses, View::at(&store))];
        let (reason, clause) = (Reason::of_constraint(&shared.initially), of_state.first());
        self.prove_exists(open, claims, reason, shared.site, clause.map(|clause| clause.site));
    }

    fn prove_exists(
        &mut self,
        open: Vec<Term>,
        claims: impl IntoIterator<Item = Term>,
        reason: Reason,
        at: Site,
        clause: Option<Site>,
    ) {
        let claim = self.terms().and(claims);
        let claim = self.logic.exists(open, claim);
        self.prove(claim, reason, at, clause);
    }
}
