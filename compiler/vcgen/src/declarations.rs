//! The obligations of everything that is not code.

use resolvent_core::*;
use resolvent_logic::{Op, Role, Term};

use crate::path::Generator;
use crate::translate::{NO_VARIABLES, Seal, Store, Translator, View};
use crate::{Reason, Vacuity};

/// Whether a unit has clauses of its own, or variables that such clauses should speak of.
pub(crate) fn says_anything(program: &dyn Program, unit: UnitId, shared: &Shared) -> bool {
    let concept = program
        .realized_concept(unit)
        .or(Some(unit).filter(|&unit| program.unit(unit).kind == UnitKind::Concept));
    [&shared.constraint, &shared.initially, &shared.convention, &shared.correspondence]
        .iter()
        .any(|clauses| !clauses.is_empty())
        || concept.is_some_and(|concept| {
            program.unit(concept).items_of(ItemKind::Variable).next().is_some()
        })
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
        for unit in units
            .filter(|&unit| self.program.unit(unit).kind != UnitKind::Facility)
            .collect::<Vec<_>>()
        {
            let requires = self.logic.all(&self.header_of(unit).requires, View::closed(None));
            self.assume(requires, Role::Given);
            self.logic.constrain_unit(None, unit);
        }
    }

    fn header_of(&self, unit: UnitId) -> &'a Header {
        self.program.header(self.program.unit_item(unit, ItemKind::Header))
    }

    fn header(&mut self, header: &Header) {
        let own = self.id.unit;
        if self.program.unit(own).kind == UnitKind::Facility {
            return self.prove_each(
                &header.requires,
                View::closed(None),
                Reason::UnaidedRequires,
                header.site,
            );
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
        for affected in operation.contract.affects.iter().filter(|affected| affected.mode.writes())
        {
            let ty = self.logic.shared_type(affected.variable);
            after.shared.insert(
                affected.variable,
                self.any_value(&affected.variable.to_string(), &ty, Seal::Open),
            );
        }
        self.assume_entailing(&operation.contract.requires, View::at(&before));
        self.assume_entailing(&operation.contract.ensures, View::new(None, &after, &before));
    }

    fn unit_constraint(&mut self, shared: &Shared) {
        let (of_state, of_constants): (Vec<_>, Vec<_>) =
            shared.constraint.iter().partition(|clause| clause.math.mentions_shared_state());
        for clause in of_constants {
            let formula = self.logic.clause(clause, View::closed(None));
            self.establish(formula, Reason::UnitConstraint, clause.site, None);
        }
        let (mut store, mut open, mut claims) = (Store::default(), Vec::new(), Vec::new());
        for variable in
            self.program.unit(self.id.unit).items_of(ItemKind::Variable).map(Member::from)
        {
            let ty = self.logic.shared_type(variable);
            let sort = self.logic.sort(&ty);
            let value = self.logic.unknown(&variable.item.name, sort, &mut open);
            store.shared.insert(variable, value);
            claims.push(self.logic.guard(&ty, value, Seal::Open));
        }
        claims.push(
            self.logic.all(of_state.iter().copied().chain(&shared.initially), View::at(&store)),
        );
        self.prove_exists(
            open,
            claims,
            Reason::Inhabited,
            shared.site,
            of_state.first().map(|clause| clause.site),
        );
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

    fn family(&mut self, family: &Family) {
        let ty = Type::Family(self.id.into());
        let (sort, mut open) = (self.logic.sort_of(&ty), Vec::new());
        let value = self.logic.unknown(&family.exemplar, sort, &mut open);
        let claims = [
            self.logic.is_initial(&ty, value, &NO_VARIABLES),
            self.logic.program_guard(&ty, value, Seal::Open),
        ];
        self.prove_exists(
            open,
            claims,
            Reason::Inhabited,
            family.site,
            family.constraint.first().map(|clause| clause.site),
        );
    }

    fn representation(&mut self, representation: &Representation) {
        let (ty, family) = (Type::Represented(self.id), self.program.family(representation.family));
        let model = self.program.model(representation.family.with_kind(ItemKind::Model));
        self.assume_shared_convention();
        let value = self.any_value(&family.exemplar, &MathType::Program(ty.clone()), Seal::Open);
        self.show(family.exemplar.to_string(), Some(&ty), value);
        self.assume_conventions(&ty, value);
        if let Some(first) = representation.convention.first() {
            self.probe(Vacuity::Convention, first.site);
        }
        let (name, mut open) = (format!("Conc.{}", family.exemplar), Vec::new());
        let (abstract_value, related) =
            self.logic.related(self.id, value, &NO_VARIABLES, &name, &mut open);
        let in_model = self.logic.guard(model, abstract_value, Seal::Open);
        let clause = representation.correspondence.first().map(|clause| clause.site);
        self.prove_exists(
            open.clone(),
            [related, in_model],
            Reason::HasAbstractValue,
            representation.site,
            clause,
        );

        self.assume_of(open, related);
        self.assume(in_model, Role::Typing);
        self.show(name, None, abstract_value);
        self.prove_each(
            &family.constraint,
            View::at(&NO_VARIABLES.with_locals([abstract_value])),
            Reason::MeetsConstraint,
            representation.site,
        );
    }

    fn shared_representation(&mut self, shared: &Shared) {
        self.assume_shared_convention();
        if let Some(first) = shared.convention.first() {
            self.probe(Vacuity::Convention, first.site);
        }
        let mut open = Vec::new();
        let (store, related) = self.related_state(&[], &mut open);
        let variables = self.realized_variables();
        let guards: Vec<_> = variables
            .iter()
            .map(|variable| {
                self.logic.guard(
                    &self.logic.shared_type(*variable),
                    store.shared[variable],
                    Seal::Open,
                )
            })
            .collect();
        let in_model = self.terms().and(guards);
        self.prove_exists(
            open.clone(),
            [related, in_model],
            Reason::HasAbstractValue,
            shared.site,
            shared.correspondence.first().map(|clause| clause.site),
        );

        self.assume_of(open, related);
        self.assume(in_model, Role::Typing);
        variables
            .iter()
            .for_each(|variable| self.show(variable.to_string(), None, store.shared[variable]));
        if let Some(variable) = variables.first() {
            let constraint = &self
                .program
                .shared(self.program.unit_item(variable.item.unit, ItemKind::Shared))
                .constraint;
            let of_state: Vec<_> = constraint
                .iter()
                .filter(|clause| clause.math.mentions_shared_state())
                .cloned()
                .collect();
            self.prove_each(&of_state, View::at(&store), Reason::MeetsConstraint, shared.site);
        }
    }

    pub fn check_arrays(&mut self, arrays: &[ArrayDeclaration]) {
        for array in arrays {
            let bounds =
                [&array.lower, &array.upper].map(|bound| self.check_constant(bound, array.site));
            let in_order = self.terms().op(Op::LessEqual, &bounds);
            self.establish(in_order, Reason::ArrayBounds, array.site, None);
        }
    }

    /// The value of a constant, once its operators are proved to apply.
    fn check_constant(&mut self, constant: &Constant, at: Site) -> Term {
        if let Constant::Apply { operation, arguments, .. } = constant {
            let arguments: Vec<_> =
                arguments.iter().map(|argument| self.check_constant(argument, at)).collect();
            let store = NO_VARIABLES.with_locals(arguments);
            for clause in &self.program.operation(*operation).contract.requires {
                let formula = self.logic.clause(clause, View::at(&store));
                self.establish(formula, Reason::of_primitive(clause, operation.name), at, None);
            }
        }
        self.logic.constant(constant)
    }

    fn facility(&mut self, facility: &Facility) {
        for argument in &facility.arguments {
            match &argument.value {
                Actual::Constant(constant) => _ = self.check_constant(constant, argument.site),
                Actual::Definition(given) => {
                    let wanted = self.program.math_type_through(
                        Some(self.id),
                        &self.program.signature(argument.parameter).ty(),
                    );
                    let given = self.logic.math(given, View::closed(None), &mut Vec::new());
                    let lands = self.logic.guard_in_domain(&wanted, given, Seal::Sealed);
                    self.establish(
                        lands,
                        Reason::ArgumentLands(argument.parameter.name),
                        argument.site,
                        None,
                    );
                }
                // An operation is judged by proving its adapter.
                Actual::Type(_) | Actual::Operation(_) => {}
            }
        }
        for part in &facility.parts {
            for unit in part.units() {
                for clause in &self.header_of(unit).requires {
                    let formula = self.logic.clause(clause, View::closed(Some(self.id)));
                    self.establish(
                        formula,
                        Reason::UnitRequires(self.program.unit(unit).name),
                        part.site,
                        Some(clause.site),
                    );
                }
            }
            if let Realization::External(name) = part.realization {
                self.take_on_trust(Reason::External(name), part.site);
            }
        }
        if !self.has_obligations() {
            self.prove(
                Term::TRUE,
                Reason::UnitRequires(self.program.unit(facility.parts[0].specification).name),
                facility.site,
                None,
            );
        }
    }

    fn definition(&mut self, definition: &Definition) {
        let id = self.id.with_kind(ItemKind::Signature);
        let (signature, view) = (self.program.signature(id), View::closed(None));
        if signature.is_type {
            return;
        }
        self.logic.type_variables = &signature.type_variables;
        let (mut parameters, domain) =
            self.logic.declare(&signature.parameters, view, Translator::guard_in_domain);
        self.assume(domain, Role::Given);
        signature
            .parameters
            .iter()
            .zip(&parameters)
            .for_each(|((name, _), &value)| self.show(name.to_string(), None, value));
        if let Some(clause) = &definition.cases_apart {
            let apart = self.logic.math(&clause.math, view, &mut parameters);
            self.prove(apart, Reason::CasesApart, definition.site, Some(clause.site));
        }

        let (sort, mut open) = (self.logic.sort(&signature.result), Vec::new());
        let some_value = self.logic.unknown(&self.id.name, sort, &mut open);
        let in_result = self.logic.guard_in_domain(&signature.result, some_value, Seal::Open);
        let body = match &definition.body {
            DefinitionBody::Direct(body) | DefinitionBody::Recursive(body) => body,
            DefinitionBody::Unknown => {
                return self.prove_exists(open, [in_result], Reason::Lands, definition.site, None);
            }
            DefinitionBody::Implicit(property) => {
                parameters.push(some_value);
                let solves = self.logic.math(property, view, &mut parameters);
                return self.prove_exists(
                    open,
                    [in_result, solves],
                    Reason::Solvable,
                    definition.site,
                    None,
                );
            }
        };
        let value = self.logic.math(body, view, &mut parameters);
        if let DefinitionBody::Recursive(_) = definition.body {
            let types =
                (0..signature.type_variables.len() as u32).map(MathType::Variable).collect();
            let itself = self.logic.defined(id.into(), types, Seal::Open);
            self.prove_well_founded(definition, itself, &parameters, value);
            // By induction along that order, each call that matters has landed. The others may be
            // taken to have landed too, so long as the result type has a value at all.
            if in_result != Term::TRUE {
                self.prove_exists(open, [in_result], Reason::Lands, definition.site, None);
            }
            let hypothesis = self.logic.lands(itself, signature, view);
            self.assume(hypothesis, Role::Theorem);
        }
        let lands = self.logic.guard_in_domain(&signature.result, value, Seal::Open);
        self.prove(lands, Reason::Lands, definition.site, None);
    }
}
