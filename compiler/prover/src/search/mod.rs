//! The search for a contradiction, guided by models.
//!
//! The ground core finds a model of what it has been told. The search then tells it the instances
//! of the kernel's rules that this model breaks or leaves open, cheapest first, and starts over.
//! The *generation* of a term is 0 in the goal, 1 in a given, and otherwise the cost of the lemma
//! that brought it in. A lemma costs about as much as the terms that suggest it, plus one.

mod cofactors;
mod congruence;
mod counts;
mod data;
mod enclosures;
mod encode;
mod evaluate;
mod instances;
mod matching;
mod model;
mod patterns;
mod pointwise;
mod products;
mod segments;
mod sets;
mod theories;
mod values;
mod witnesses;

use std::rc::Rc;

use resolvent_kernel::{Kernel, Rule, Step};
use resolvent_logic::{Binder, Node, Op, Sort, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::prepare::{Premise, Rank};
use crate::quick::split_equation;
use crate::solver::{Focus, Lit, Solver, Status};
use crate::term_map::{TermMap, TermSet};
use encode::Encoding;
use model::Model;
use patterns::Quantifier;

type Cost = u32;

/// After this many steps the guards of types come in, even if cheaper lemmas are left.
const PATIENCE: u64 = 3_000;

/// How far a search may go, counted from its start.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub steps: u64,
    /// The greatest cost of a lemma. At 0 there is only the ground core.
    pub level: Cost,
}

pub(crate) struct Search<'a, 'p> {
    kernel: &'a mut Kernel<'p>,
    poll: &'a dyn Fn(),
    solver: Solver,
    encodings: TermMap<Encoding>,
    /// The closed terms inside each universal, which need values for its instances to have any.
    anchors: FxHashMap<Term, Vec<Term>>,
    quantifiers: FxHashMap<Term, Rc<Quantifier>>,
    /// Premises that the core has not been told yet, the next one last.
    postponed: Vec<Premise>,
    /// The instance of each rule that was looked at, and the rules that the core has been told.
    lemmas: FxHashMap<Rule, Term>,
    applied: FxHashSet<Rule>,
    /// The new symbols of the rules that define a witness.
    named: FxHashMap<Rule, Term>,
    /// See `Call::caller`.
    callers: FxHashMap<Term, Option<Term>>,
    model: Model,
    level: Cost,
    splits: usize,
    product_lemmas: u32,
    /// For each type variable, some value.
    inhabitants: FxHashMap<Sort, Term>,
    scratch: TermSet,
}

/// The lemmas for the next round.
struct Offers {
    level: Cost,
    /// The least cost of a lemma that was passed over.
    next_level: Cost,
    chosen: Vec<Offer>,
    /// Whether the model breaks one of the instances chosen.
    is_urgent: bool,
}

struct Offer {
    rule: Rule,
    generation: Cost,
    /// The lemma matters only while this literal does.
    owner: Option<Lit>,
}

impl Offers {
    fn affords(&mut self, cost: Cost) -> bool {
        if cost > self.level {
            self.next_level = self.next_level.min(cost);
        }
        cost <= self.level
    }
}

impl<'a, 'p> Search<'a, 'p> {
    /// The premises are known to the kernel.
    pub fn new(
        kernel: &'a mut Kernel<'p>,
        mut premises: Vec<Premise>,
        focus: Focus,
        poll: &'a dyn Fn(),
    ) -> Self {
        premises.sort_by_key(|premise| level_of(premise.rank));
        premises.reverse();
        let mut search = Search {
            kernel,
            poll,
            solver: Solver::new(focus),
            encodings: TermMap::default(),
            anchors: FxHashMap::default(),
            quantifiers: FxHashMap::default(),
            postponed: premises,
            lemmas: FxHashMap::default(),
            applied: FxHashSet::default(),
            named: FxHashMap::default(),
            callers: FxHashMap::default(),
            model: Model::default(),
            level: 1,
            splits: 0,
            product_lemmas: 0,
            inhabitants: FxHashMap::default(),
            scratch: TermSet::default(),
        };
        search.admit_premises();
        search
    }

    /// Goes on from where it stopped. `Satisfiable` means only that no affordable lemma is left.
    pub fn run(&mut self, effort: Effort) -> Status {
        loop {
            (self.poll)();
            let status = self.solver.solve(effort.steps);
            if status != Status::Satisfiable {
                return status;
            }
            if self.expand_atoms(effort.level > 0) || self.split_fraction() {
                continue;
            }
            self.build_model();
            if self.repair_congruence() {
                continue;
            }
            if effort.level == 0 || !self.add_lemmas(effort) {
                return if self.steps() > effort.steps { Status::OutOfSteps } else { status };
            }
        }
    }

    /// The certificate of a contradiction, if one is found.
    pub fn refute(&mut self, effort: Effort) -> Option<Vec<Step>> {
        let status = self.run(effort);
        trace!("  {status:?} at level {} after {} steps", self.level, self.steps());
        (status == Status::Unsatisfiable).then(|| self.solver.certificate())
    }

    pub fn steps(&self) -> u64 {
        self.solver.steps()
    }

    /// Raises the level until there is something to tell the core. False if there is nothing.
    fn add_lemmas(&mut self, effort: Effort) -> bool {
        if self.steps() > PATIENCE {
            self.level = self.level.max(level_of(Rank::Guard));
        }
        while !self.admit_premises() {
            let next_level =
                self.postponed.last().map_or(Cost::MAX, |premise| level_of(premise.rank));
            let mut offers =
                Offers { level: self.level, next_level, chosen: Vec::new(), is_urgent: false };
            let quantifiers = self.active_quantifiers();
            self.offer_instances(&quantifiers, &mut offers);
            let instances = offers.chosen.len();
            self.offer_theory_lemmas(&quantifiers, &mut offers);
            offers.chosen.rotate_left(instances);
            if !offers.chosen.is_empty() {
                for offer in offers.chosen {
                    self.apply(offer);
                }
                break;
            }
            if offers.next_level > effort.level || self.steps() > effort.steps {
                return false;
            }
            self.level = offers.next_level;
        }
        true
    }

    fn admit_premises(&mut self) -> bool {
        let before = self.postponed.len();
        while let Some(premise) =
            self.postponed.pop_if(|premise| level_of(premise.rank) <= self.level)
        {
            let is_simplified = premise.rank <= Rank::Given;
            let formula =
                if is_simplified { premise.formula } else { self.kernel.simplify(premise.formula) };
            trace!("  premise {}", self.kernel.terms().display(formula));
            self.tell(formula, Cost::from(premise.rank != Rank::Goal), None);
            self.encodings.entry(formula).is_guard = premise.rank == Rank::Guard;
        }
        self.postponed.len() < before
    }

    /// Tells the core what the relevant atoms mean, and splits the disequations that its values break.
    fn expand_atoms(&mut self, is_thorough: bool) -> bool {
        let mut due = Vec::new();
        self.solver.spend(self.solver.relevant().len() / 4);
        for &lit in self.solver.relevant() {
            let (atom, terms) = (self.solver.atom(lit), self.kernel.terms());
            let is_due = match terms.node(atom) {
                Node::Op(Op::Equal, sides) if terms.sort_of(sides[0]) == Sort::INTEGER => {
                    !lit.is_positive() && self.solver.holds_at_values(lit) == Some(false)
                }
                Node::Op(Op::Equal, sides) => {
                    is_thorough
                        && model::is_extensional(terms, sides[0])
                        && !data::is_data(terms, sides[0])
                }
                Node::Op(op, _) => is_thorough && theories::is_defined_relation(*op),
                Node::Bind(Binder::ForAll, ..) => is_thorough && !lit.is_positive(),
                _ => false,
            };
            if is_due && !self.encodings.get(atom).is_expanded[usize::from(lit.is_positive())] {
                due.push(lit);
            }
        }
        for &lit in &due {
            let atom = self.solver.atom(lit);
            self.encodings.entry(atom).is_expanded[usize::from(lit.is_positive())] = true;
            let lemma = match self.kernel.terms().as_op(atom) {
                None => self.lemma(&Rule::Witness(atom)),
                Some(_) => split_equation(self.kernel, atom)
                    .unwrap_or_else(|| self.lemma(&Rule::Meaning(atom))),
            };
            self.tell(lemma, self.generation(atom), Some(lit));
        }
        !due.is_empty()
    }

    fn split_fraction(&mut self) -> bool {
        let Some(form) = self.solver.simplex.fractional_split(self.splits) else { return false };
        self.splits += 1;
        self.solver.spend(50);
        let generation =
            form.parts.iter().map(|part| self.generation(part.0)).fold(self.level, Cost::max);
        let atom = self.kernel.build().plain_at_most_zero(form);
        trace!("  {} split {}", self.level, self.kernel.terms().display(atom));
        let duty = self.case_split(atom, generation);
        self.solver.impose(duty, None);
        true
    }

    /// Offers a rule if it is affordable and new, and the model does not already satisfy it.
    fn offer(&mut self, rule: Rule, cost: Cost, offers: &mut Offers) {
        self.offer_as(rule, cost, cost, offers);
    }

    /// Like `offer`, for a rule whose terms are of another generation than its cost.
    fn offer_as(&mut self, rule: Rule, cost: Cost, generation: Cost, offers: &mut Offers) {
        if cost < offers.next_level && !self.applied.contains(&rule) && offers.affords(cost) {
            let lemma = self.lemma(&rule);
            if self.evaluate(lemma, &[]).0 != Some(1) {
                offers.chosen.push(Offer { rule, generation, owner: None });
            }
        }
    }

    /// Whether the rule was new.
    fn apply(&mut self, Offer { rule, generation, owner }: Offer) -> bool {
        if self.applied.contains(&rule) {
            return false;
        }
        let lemma = self.lemmas.get(&rule).copied().unwrap_or_else(|| self.derive(&rule));
        trace!("  {} {generation} {rule:?} {}", self.level, self.kernel.terms().display(lemma));
        self.applied.insert(rule);
        self.tell(lemma, generation, owner);
        true
    }

    fn lemma(&mut self, rule: &Rule) -> Term {
        self.lemmas.get(rule).copied().unwrap_or_else(|| {
            let lemma = self.derive(rule);
            self.lemmas.insert(rule.clone(), lemma);
            lemma
        })
    }

    fn derive(&mut self, rule: &Rule) -> Term {
        let before = self.kernel.terms().count();
        let lemma = self.kernel.derive(rule);
        self.solver.spend(10 + 4 * (self.kernel.terms().count() - before));
        lemma
    }

    fn generation(&self, term: Term) -> Cost {
        self.encodings.get(term).generation.unwrap_or(self.level)
    }
}

/// The level at which the core is told a premise.
fn level_of(rank: Rank) -> Cost {
    match rank {
        Rank::Goal | Rank::Given | Rank::Theorem => 1,
        Rank::Guard => 2,
        Rank::Remote | Rank::Distant => 3,
        Rank::Lemma => 4,
    }
}
