//! The generator, with the path that it is following and the obligations that it has met.

use resolvent_core::*;
use resolvent_logic::{Fact, FactId, Goal, Op, Purpose, Role, Term, Terms};
use rustc_hash::FxHashMap;

use crate::execute::Frame;
use crate::goal::Join;
use crate::history::{EventId, History};
use crate::translate::{Generics, Seal, Store, Translator, View};
use crate::{Conditions, Evidence, Heading, Obligation, Options, Probe, Reason, Row, Vacuity};

#[derive(Clone, Default)]
pub(crate) struct Path {
    pub context: Option<FactId>,
    pub history: Option<EventId>,
    /// The conditions of the branches and loops that it is in.
    pub conditions: Vec<Term>,
    pub store: Store,
    /// Concrete values, each with the abstract values last chosen for it under a relation.
    pub chosen: Vec<(Vec<Term>, Vec<Term>)>,
}

pub(crate) struct Generator<'a> {
    pub program: &'a dyn Program,
    pub evidence: &'a dyn Evidence,
    pub id: ItemId,
    pub logic: Translator<'a>,
    pub path: Path,
    pub frame: Frame<'a>,
    /// The code at hand is proved elsewhere, and is followed only for its facts.
    pub is_replaying: bool,
    pub joins: Vec<Join>,
    pub unrolled: Option<crate::Unrolled>,
    obligations: Vec<Obligation>,
    probes: Vec<Probe>,
    rows: Vec<Row>,
    arrivals: Vec<(Site, Option<FactId>)>,
    /// The statement that has begun but has changed nothing yet; its state opens with its first fact.
    pending: Option<Heading>,
    /// How often each name has been given a value in the present state.
    named: FxHashMap<String, usize>,
    pub history: History,
}

impl<'a> Generator<'a> {
    pub fn new(
        program: &'a dyn Program,
        evidence: &'a dyn Evidence,
        id: ItemId,
        options: Options,
    ) -> Self {
        Generator {
            program,
            evidence,
            id,
            logic: Translator::new(program, evidence, id, options),
            path: Path::default(),
            frame: Frame::default(),
            is_replaying: false,
            joins: Vec::new(),
            unrolled: None,
            obligations: Vec::new(),
            probes: Vec::new(),
            rows: Vec::new(),
            arrivals: Vec::new(),
            pending: None,
            named: FxHashMap::default(),
            history: History::default(),
        }
    }

    /// Gives nothing if generic types turn out to need guards.
    pub fn finish(mut self) -> Option<Conditions> {
        self.logic.add_theorems();
        self.apply_lemmas();
        self.history.constants = std::mem::take(&mut self.logic.constants);
        for (variable, value) in self.logic.incoming_values().collect::<Vec<_>>() {
            let shown = self.parts_shown(format!("#{variable}"), None, value);
            self.history.constants.extend(shown);
        }
        (self.logic.generics != Generics::Strayed).then(|| Conditions {
            start: self.start(),
            named: self.logic.named_symbols(),
            problem: self.logic.problem,
            obligations: self.obligations,
            probes: self.probes,
            rows: self.rows,
            arrivals: self.arrivals,
            history: self.history,
            joins: self.joins,
            tabular: None,
            unrolled: self.unrolled.filter(|it| it.copies > 0),
        })
    }

    pub fn terms(&mut self) -> &mut Terms {
        self.logic.terms()
    }

    pub fn obligation_count(&self) -> usize {
        self.obligations.len()
    }

    /// Starts a statement. What it must prove before it changes anything belongs to the state
    /// before it.
    pub fn begin(&mut self, heading: Heading) {
        self.pending = Some(heading);
    }

    /// Notes what is known as the code reaches `site`.
    pub fn arrive(&mut self, site: Site) {
        self.arrivals.push((site, self.path.context));
    }

    /// Opens the state of the statement that has begun, if it is not open yet.
    pub fn advance(&mut self) {
        if let Some(heading) = self.pending.take() {
            let is_inside = matches!(heading, Heading::If(_) | Heading::Else);
            let (path, start) = (self.path.conditions.clone(), self.obligations.len());
            self.rows.push(Row {
                heading,
                depth: path.len().saturating_sub(usize::from(is_inside)),
                path,
                facts: Vec::new(),
                obligations: start..start,
            });
            self.named.clear();
        }
    }

    /// The state at the head of a loop is shown under the loop's condition, once that is known.
    pub fn enter_loop(&mut self, condition: Term) {
        self.rows.last_mut().into_iter().for_each(|row| row.path.push(condition));
    }

    /// Drops a statement that turned out to need no state of its own.
    pub fn cancel(&mut self) {
        self.pending = None;
    }

    /// The name of a variable's value in the present state, such as `Q_3`.
    pub fn versioned(&mut self, variable: &str) -> String {
        self.advance();
        let Some(state) = self.rows.len().checked_sub(1) else { return variable.to_owned() };
        let earlier =
            self.named.entry(variable.to_owned()).and_modify(|count| *count += 1).or_insert(0);
        format!("{variable}_{state}{}", "'".repeat(*earlier))
    }

    pub fn assume(&mut self, formula: Term, role: Role) {
        for formula in self.logic.problem.terms.conjuncts(formula) {
            let fact = Fact { formula, role };
            self.assume_unlisted(fact);
            if role != Role::Established {
                if role != Role::Typing {
                    self.advance();
                }
                self.rows.last_mut().into_iter().for_each(|row| row.facts.push(fact));
            }
        }
    }

    /// Adds a fact that the table already shows, in another row or as a path condition.
    pub fn assume_unlisted(&mut self, fact: Fact) {
        if fact.formula != Term::TRUE {
            self.path.context = Some(self.logic.problem.add_fact(fact, self.path.context));
        }
    }

    /// Assumes `formula` of the new symbols `open`, which no fact mentions yet. The equations in it
    /// that fix one of them become its definition, which holds whichever way a branch goes.
    pub fn assume_of(&mut self, mut open: Vec<Term>, formula: Term) {
        let rest = self.define_from(&mut open, formula);
        self.assume(rest, Role::Given);
    }

    /// Defines what `formula` fixes of `open`, and gives the rest of it.
    pub fn define_from(&mut self, open: &mut Vec<Term>, formula: Term) -> Term {
        let mut facts = self.terms().conjuncts(formula);
        for (symbol, value) in self.logic.solve(open, &mut facts) {
            self.define(symbol, value);
        }
        self.terms().and(facts)
    }

    fn define(&mut self, symbol: Term, value: Term) {
        let equation = self.terms().equal(symbol, value);
        self.assume(equation, Role::Definition);
    }

    /// `value` under a name of its own, field by field, except where it is the same as `old`.
    pub fn name(&mut self, name: &str, value: Term, old: Option<Term>) -> Term {
        if old == Some(value) {
            return value;
        }
        let sort = self.terms().sort_of(value);
        let Some(fields) = self.terms().fields(sort).map(<[_]>::to_vec) else {
            let symbol = self.terms().declare(name, sort);
            self.define(symbol, value);
            return symbol;
        };
        let fields = fields.iter().enumerate().map(|(index, (field, _))| {
            let (value, old) =
                (self.terms().field(value, index), old.map(|old| self.terms().field(old, index)));
            self.name(&format!("{name}.{field}"), value, old)
        });
        let fields: Vec<_> = fields.collect();
        self.terms().op(Op::Record(sort), &fields)
    }

    /// A new value of `ty` of which nothing else is known.
    pub fn any_value(&mut self, name: &str, ty: &MathType, seal: Seal) -> Term {
        let sort = self.logic.sort(ty);
        let value = self.logic.unknown(name, sort, &mut Vec::new());
        self.assume_type(ty, value, seal);
        value
    }

    pub fn assume_type(&mut self, ty: &MathType, value: Term, seal: Seal) {
        let guard = self.logic.guard(ty, value, seal);
        self.assume(guard, Role::Typing);
    }

    pub fn prove(&mut self, formula: Term, reason: Reason, at: Site, clause: Option<Site>) {
        if self.is_replaying {
            return;
        }
        let purpose = match self.id.kind {
            ItemKind::Theorem | ItemKind::Definition => Purpose::Theorem,
            _ => Purpose::Obligation,
        };
        let goal = self.add_goal(formula, purpose);
        self.add_obligation(Obligation {
            tabular_goal: None,
            reason,
            goal: Some(goal),
            at,
            clause: clause.filter(|&clause| clause != at),
            history: self.path.history,
        });
    }

    /// Proves `formula`, unless it is `true` as it stands, and goes on as if it held: one fault
    /// gives one message.
    pub fn establish(&mut self, formula: Term, reason: Reason, at: Site, clause: Option<Site>) {
        if formula != Term::TRUE {
            self.prove(formula, reason, at, clause);
            self.assume(formula, Role::Established);
        }
    }

    pub fn prove_each(&mut self, clauses: &[Clause], view: View, reason: Reason, at: Site) {
        for clause in clauses {
            let formula = self.logic.clause(clause, view);
            self.prove(formula, reason, at, Some(clause.site));
        }
    }

    pub fn take_on_trust(&mut self, reason: Reason, at: Site) {
        if self.is_replaying {
            return;
        }
        self.add_obligation(Obligation {
            tabular_goal: None,
            reason,
            goal: None,
            at,
            clause: None,
            history: self.path.history,
        });
    }

    pub fn probe(&mut self, vacuity: Vacuity, at: Site) {
        // A few rounds need not reach all the code.
        if self.is_replaying || self.unrolled.is_some() {
            return;
        }
        let goal = self.add_goal(Term::FALSE, Purpose::Probe);
        self.probes.push(Probe { vacuity, goal, at });
    }

    fn add_goal(&mut self, formula: Term, purpose: Purpose) -> usize {
        self.logic.problem.goals.push(Goal { formula, context: self.path.context, purpose });
        self.logic.problem.goals.len() - 1
    }

    fn add_obligation(&mut self, obligation: Obligation) {
        self.obligations.push(obligation);
        self.rows.last_mut().into_iter().for_each(|row| row.obligations.end += 1);
    }

    /// Runs `side`, and then forgets what it assumed.
    pub fn aside(&mut self, side: impl FnOnce(&mut Self)) {
        let path = self.path.clone();
        side(self);
        self.path = path;
    }

    /// Follows `body` under `condition`, and gives the path that it ends on. The present one is kept.
    pub fn arm(&mut self, condition: Term, body: impl FnOnce(&mut Self)) -> Path {
        let fork = self.path.clone();
        self.path.conditions.push(condition);
        self.assume_unlisted(Fact { formula: condition, role: Role::Given });
        body(self);
        std::mem::replace(&mut self.path, fork)
    }

    /// Takes over what an arm has learned since the fact `fork`, under its condition.
    pub fn learn_from(&mut self, arm: &Path, fork: Option<FactId>) {
        let Some(&taken) = arm.conditions.get(self.path.conditions.len()) else { return };
        let since_fork =
            self.logic.problem.chain(arm.context).take_while(|(id, _)| Some(*id) != fork);
        let mut facts: Vec<_> =
            since_fork.map(|(_, fact)| fact).filter(|fact| fact.formula != taken).collect();
        facts.reverse();
        for &fact in facts.iter().filter(|fact| fact.role == Role::Definition) {
            self.assume_unlisted(fact);
        }
        for role in [Role::Given, Role::Typing, Role::Established] {
            let learned = self
                .terms()
                .and(facts.iter().filter(|fact| fact.role == role).map(|fact| fact.formula));
            let formula = self.terms().implies(taken, learned);
            self.assume_unlisted(Fact { formula, role });
        }
    }
}
