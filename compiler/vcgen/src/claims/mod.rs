//! Obligations as claims about the values of a running program.
//!
//! A proof takes a unit once, with parameters of which nothing is known. A claim is about one
//! instance, and sees through every facility down to stored values, so that it can be evaluated.

mod behaviour;
mod body;
mod contract;
mod inputs;
mod solution;
mod state;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use resolvent_core::*;
use resolvent_logic::{Model, Term, Terms, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub use behaviour::{Behaviour, Deed, Output};
pub use inputs::Admission;
pub use state::{ERASED, Held, Memory, State, Stored};

use crate::generator::Generator;
use crate::translate::{InductiveTypes, NO_VARIABLES, View};
use crate::{Evidence, Options, Reason, Shown};

/// What must be true at one point of the program.
pub struct Claim {
    pub formula: Term,
    pub reason: Reason,
    /// `None` if the fault would be the caller's.
    pub at: Option<Site>,
    /// The clause that it must meet, if that stands elsewhere.
    pub clause: Option<Site>,
    /// The values that may help to explain a failure.
    pub shown: Vec<Shown>,
}

/// One procedure of one instance.
pub struct Subject<'a> {
    instance: InstanceId,
    item: ItemId,
    procedure: &'a Procedure,
    /// The variables to which it can give new values.
    written: FxHashSet<Root>,
}

pub struct Claims<'a> {
    program: &'a dyn Program,
    options: Options,
    pub terms: Terms,
    inductive_types: InductiveTypes,
    /// Each borrows those two while it works.
    generators: FxHashMap<InstanceId, Generator<'a>>,
    /// Those that have worked since their outsides were last gathered.
    busy: BTreeSet<InstanceId>,
    /// The symbol for what each function gives outside its domain, and what must be true of it.
    outsides: IndexMap<Term, Term>,
}

impl<'a> Claims<'a> {
    pub fn new(program: &'a dyn Program, options: Options) -> Self {
        let (terms, inductive_types, generators, busy, outsides) = Default::default();
        Claims { program, options, terms, inductive_types, generators, busy, outsides }
    }

    pub fn subject(
        &mut self,
        instances: &Instances<'a>,
        instance: InstanceId,
        item: ItemId,
    ) -> Subject<'a> {
        self.prepare(instances, instance);
        let procedure = self.program.procedure(item);
        let mut subject = Subject { instance, item, procedure, written: FxHashSet::default() };
        let mut written = Vec::new();
        self.about(&subject, |this| {
            walk_block(&procedure.body, &mut |step| this.writes(step, &mut written))
        });
        subject.written.extend(written.into_iter().map(|place| place.root));
        subject
    }

    /// What a facility unit requires, before it is set up.
    pub fn of_facility_unit(
        &mut self,
        instances: &Instances<'a>,
        instance: InstanceId,
    ) -> Vec<Claim> {
        self.prepare(instances, instance);
        let header = self.program.header_of(instances.get(instance).unit);
        self.within(instance, |this| {
            let view = View::closed(None);
            this.claims(&header.requires, view, Reason::UnaidedRequires, Some(header.site), &[])
        })
    }

    /// What the units of a facility require of its arguments, and what they say follows from that.
    pub fn of_facility(
        &mut self,
        instances: &Instances<'a>,
        owner: InstanceId,
        facility: ItemId,
    ) -> Vec<Claim> {
        self.prepare(instances, owner);
        let (program, view) = (self.program, View::closed(Some(facility)));
        self.within(owner, |this| {
            let (shown, mut claims) = (this.constants_shown(Some(facility)), Vec::new());
            for part in &program.facility(facility).parts {
                for unit in part.units() {
                    let header = program.header_of(unit);
                    let (reason, at) = (Reason::UnitRequires(program.unit(unit).name), part.site);
                    claims.extend(this.claims(&header.requires, view, reason, Some(at), &shown));
                    let shared = program.clauses_of(unit);
                    let constraint = shared.constraint.iter();
                    let constraint = constraint.filter(|it| !it.math.mentions_shared_state());
                    let reason = Reason::UnitConstraint;
                    claims.extend(this.claims(constraint, view, reason, Some(at), &shown));
                }
            }
            claims
        })
    }

    /// The terms of all claims, and values for what the language leaves open.
    pub fn finish(mut self) -> (Terms, Model) {
        let mut model = Model::default();
        self.complete(&mut model);
        (self.terms, model)
    }

    /// Adds values for what the language leaves open in the claims that have been made so far.
    pub fn complete(&mut self, model: &mut Model) {
        self.gather_outsides();
        // What must be true of one may speak of another.
        while self.choose_outsides(model) {}
    }

    /// The same, for a model that has been completed before.
    pub fn keep_complete(&mut self, model: &mut Model) {
        if !self.busy.is_empty() && self.gather_outsides() {
            self.complete(model);
        }
    }

    /// Tells whether any is new.
    fn gather_outsides(&mut self) -> bool {
        let mut outsides = std::mem::take(&mut self.outsides);
        let known = outsides.len();
        for instance in self.busy.clone() {
            self.within(instance, |this| this.logic.gather_outsides(&mut outsides));
        }
        (self.outsides, self.busy) = (outsides, BTreeSet::new());
        self.outsides.len() > known
    }

    /// Chooses what functions give outside their domains, so that they can be compared. A correct
    /// program is right for every choice that lies in the type. Tells whether it has made any.
    fn choose_outsides(&self, model: &mut Model) -> bool {
        let (terms, mut has_chosen) = (&self.terms, false);
        for (&symbol, &guard) in &self.outsides {
            if model.value_of(symbol).is_none()
                && let Some(plain) = model.plain_value(terms, terms.sort_of(symbol))
            {
                let mut chosen = model.clone();
                chosen.assign(terms, symbol, plain);
                if chosen.evaluate(terms, guard) == Some(Value::Boolean(true)) {
                    (*model, has_chosen) = (chosen, true);
                }
            }
        }
        has_chosen
    }

    /// Makes the generator of an instance, with its parameters bound.
    fn prepare(&mut self, instances: &Instances<'a>, instance: InstanceId) {
        if self.generators.contains_key(&instance) {
            return;
        }
        let (program, Instance { unit, made_by }) = (self.program, instances.get(instance));
        let id = program.unit_item(unit, ItemKind::Setup);
        self.generators.insert(instance, Generator::new(program, &OnTrust, id, self.options));
        let Some((owner, facility)) = made_by else { return };
        self.prepare(instances, owner);
        for &parameter in program.lineage(unit).flat_map(|unit| &program.unit(unit).parameters) {
            let given = program.facility(facility).actual(parameter);
            let binding = given.and_then(|it| self.within(owner, |this| this.logic.binding(it)));
            if let Some(binding) = binding {
                self.within(instance, |this| this.logic.bind_parameter(parameter, binding));
            }
        }
    }

    fn within<T>(&mut self, instance: InstanceId, work: impl FnOnce(&mut Generator<'a>) -> T) -> T {
        let generator = self.generators.get_mut(&instance).expect("the instance is prepared");
        self.busy.insert(instance);
        generator.logic.exchange(&mut self.terms, &mut self.inductive_types);
        let result = work(generator);
        generator.logic.exchange(&mut self.terms, &mut self.inductive_types);
        result
    }

    fn about<T>(&mut self, subject: &Subject<'a>, work: impl FnOnce(&mut Generator<'a>) -> T) -> T {
        self.within(subject.instance, |this| {
            (this.id, this.frame.locals) = (subject.item, &subject.procedure.locals);
            work(this)
        })
    }
}

impl Generator<'_> {
    fn claims<'c>(
        &mut self,
        clauses: impl IntoIterator<Item = &'c Clause>,
        view: View,
        reason: Reason,
        at: Option<Site>,
        shown: &[Shown],
    ) -> Vec<Claim> {
        let claim = |clause: &Clause| {
            Claim::new(self.logic.clause(clause, view), reason, at, Some(clause.site), shown)
        };
        clauses.into_iter().map(claim).collect()
    }

    /// The constant parameters of a facility, or else those of the unit at hand.
    fn constants_shown(&mut self, facility: Option<ItemId>) -> Vec<Shown> {
        let program = self.program;
        let units: Vec<_> = match facility {
            Some(facility) => program.facility(facility).units().collect(),
            None => program.lineage(self.id.unit).collect(),
        };
        let parameters = units.into_iter().flat_map(|unit| &program.unit(unit).parameters);
        let constants = parameters.filter(|item| item.kind == ItemKind::ConstantParameter);
        let shown = constants.map(|&item| {
            let root = Root::Constant(item.into());
            let term = self.logic.variable(root, &NO_VARIABLES, facility);
            Shown::new(item.name.to_string(), term)
        });
        shown.collect()
    }
}

impl Claim {
    fn new(
        formula: Term,
        reason: Reason,
        at: Option<Site>,
        clause: Option<Site>,
        shown: &[Shown],
    ) -> Claim {
        Claim { formula, reason, at, clause: clause.filter(|_| clause != at), shown: shown.into() }
    }
}

/// Nothing has been proved, but a definition is unfolded all the same: if that ends, it gives the
/// value that the definition has in any correct program.
pub(crate) struct OnTrust;

impl Evidence for OnTrust {
    fn is_established(&self, _: ItemId) -> bool {
        true
    }

    fn theorems_in_force(&self, _: UnitId) -> &[Member] {
        &[]
    }

    fn recursion_group(&self, _: ItemId) -> &[ItemId] {
        &[]
    }
}
