//! The checker of proofs, and the only maker of [`Proved`].
//!
//! A [`Kernel`] keeps a set of *known* formulas. It starts empty, and grows only by the facts of a
//! problem, the denial of one goal, and what follows from those: a normal form, or an instance of a
//! [`Rule`]. A goal is proved when a certificate of [`Step`]s derives a contradiction from them, and
//! a lemma becomes known when one does so under the supposition that it is false.
//! A request that is not justified yields `true`, which teaches nothing.

#[macro_use]
mod normal;
mod certificate;
mod linear;
mod rules;

use resolvent_logic::{FactId, Op, Problem, Sort, Term, Terms};

pub use certificate::{Literal, Rejection, Step};
pub use linear::Linear;
pub use normal::Normalizer;
pub use rules::{End, Rule, Segment};

/// Evidence that the kernel accepted a proof. Nothing outside this crate can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved {
    goal: usize,
}

impl Proved {
    /// The position of the goal in its problem.
    pub fn goal(self) -> usize {
        self.goal
    }
}

pub struct Kernel<'p> {
    problem: &'p Problem,
    normalizer: Normalizer,
    /// By term index.
    is_known: Vec<bool>,
    known: Vec<Term>,
    position: Position,
    scopes: Vec<Scope>,
}

/// Which assumptions the known formulas rest on, besides the background.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Position {
    context: Option<FactId>,
    denied_goal: Option<usize>,
}

struct Scope {
    position: Position,
    supposed: Option<Term>,
    known: usize,
    normalizer: normal::Mark,
}

impl<'p> Kernel<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        let mut kernel = Kernel {
            problem,
            normalizer: Normalizer::new(problem.terms.clone()),
            is_known: Vec::new(),
            known: Vec::new(),
            position: Position::default(),
            scopes: Vec::new(),
        };
        kernel.learn(Term::TRUE);
        kernel
    }

    pub fn terms(&self) -> &Terms {
        self.normalizer.terms()
    }

    /// Builds terms. Nothing becomes known through it.
    pub fn build(&mut self) -> &mut Normalizer {
        &mut self.normalizer
    }

    pub fn is_known(&self, formula: Term) -> bool {
        self.is_known.get(formula.index()) == Some(&true)
    }

    pub fn open_scope(&mut self) {
        self.open(None);
    }

    fn open(&mut self, supposed: Option<Term>) {
        let (position, known) = (self.position, self.known.len());
        self.scopes.push(Scope { position, supposed, known, normalizer: self.normalizer.mark() });
    }

    /// Undoes everything since the matching `open_scope`, the making of terms included.
    pub fn close_scope(&mut self) {
        let Some(scope) = self.scopes.pop() else { return };
        for formula in self.known.drain(scope.known..) {
            self.is_known[formula.index()] = false;
        }
        self.position = scope.position;
        self.normalizer.restore(scope.normalizer);
    }

    pub fn assume_background(&mut self, index: usize) -> Term {
        self.learn(self.problem.background[index].formula)
    }

    /// Assumes a fact that directly follows the last one assumed.
    pub fn assume(&mut self, id: FactId) -> Term {
        let (fact, before) = self.problem.facts[id.0 as usize];
        if before != self.position.context {
            return Term::TRUE;
        }
        self.position.context = Some(id);
        self.learn(fact.formula)
    }

    /// Assumes that a goal is false. Only one can be denied at a time.
    pub fn deny(&mut self, goal: usize) -> Term {
        if self.position.denied_goal.is_some() {
            return Term::TRUE;
        }
        self.position.denied_goal = Some(goal);
        let denial = self.normalizer.not(self.problem.goals[goal].formula);
        self.learn(denial)
    }

    /// Opens a scope in which `formula` is known, and no goal can be concluded.
    pub fn suppose(&mut self, formula: Term) -> Term {
        let is_formula =
            self.normalizer.is_closed(formula) && self.terms().sort_of(formula) == Sort::BOOLEAN;
        let formula = if is_formula { formula } else { Term::TRUE };
        self.open(Some(formula));
        self.learn(formula)
    }

    /// Closes the scope of a supposition. If the certificate refutes it, its negation becomes known.
    pub fn discharge(&mut self, certificate: &[Step]) -> Result<Term, Rejection> {
        let scope = self.scopes.last().filter(|scope| scope.position == self.position);
        let supposed = scope.and_then(|scope| scope.supposed).ok_or(Rejection::WrongContext);
        let replayed = certificate::replay(self, certificate);
        self.close_scope();
        let negation = self.normalizer.not(supposed?);
        replayed.map(|()| self.learn(negation))
    }

    /// The normal form of a known formula.
    pub fn simplify(&mut self, formula: Term) -> Term {
        if !self.is_known(formula) {
            return Term::TRUE;
        }
        let normal = self.normalizer.normalize(formula);
        self.learn(normal)
    }

    /// From a known `not (a and b and ...)`, drops the conjuncts that are known.
    pub fn detach(&mut self, formula: Term) -> Term {
        let denied = Literal::of(self.terms(), formula);
        if !self.is_known(formula) {
            return Term::TRUE;
        }
        let parts = self.terms().operands_of(Op::And, denied.atom).filter(|_| !denied.holds);
        let parts = parts.unwrap_or_default();
        let rest: Vec<Term> = parts.iter().copied().filter(|&part| !self.is_known(part)).collect();
        if rest.len() == parts.len() {
            return formula;
        }
        let rest = self.normalizer.and(&rest);
        let rest = self.normalizer.not(rest);
        self.learn(rest)
    }

    /// Solves a known formula for `unknown`, which normal forms then have replaced by its value.
    pub fn eliminate(&mut self, formula: Term, unknown: Term) {
        self.substitute(formula, unknown, false);
    }

    /// Like `eliminate`, for an application that is to stay replaced after a `refresh`.
    pub fn rewrite(&mut self, formula: Term, application: Term) {
        self.substitute(formula, application, true);
    }

    fn substitute(&mut self, formula: Term, unknown: Term, is_lasting: bool) {
        if self.is_known(formula)
            && let Some(value) = self.normalizer.solve(formula, unknown)
        {
            self.normalizer.substitute(unknown, value, is_lasting);
        }
    }

    /// The instance of a rule: a valid formula.
    pub fn derive(&mut self, rule: &Rule) -> Term {
        self.normalizer.witnesses.clear();
        let formula = rule.instance(&mut self.normalizer).unwrap_or(Term::TRUE);
        self.learn(formula)
    }

    /// The new symbols in the instance that was derived last.
    pub fn witnesses(&self) -> &[Term] {
        &self.normalizer.witnesses
    }

    /// Replays a certificate that the known formulas contradict each other.
    pub fn conclude(&self, certificate: &[Step]) -> Result<Proved, Rejection> {
        let goal = self.position.denied_goal.ok_or(Rejection::WrongContext)?;
        if self.problem.goals[goal].context != self.position.context
            || self.scopes.iter().any(|scope| scope.supposed.is_some())
        {
            return Err(Rejection::WrongContext);
        }
        certificate::replay(self, certificate)?;
        Ok(Proved { goal })
    }

    /// Makes a formula known, and with a conjunction its conjuncts.
    fn learn(&mut self, formula: Term) -> Term {
        if !self.is_known(formula) {
            if self.is_known.len() <= formula.index() {
                self.is_known.resize(2 * formula.index() + 64, false);
            }
            self.is_known[formula.index()] = true;
            self.known.push(formula);
            for index in 0..self.terms().operands_of(Op::And, formula).map_or(0, <[_]>::len) {
                self.learn(self.terms().children(formula)[index]);
            }
        }
        formula
    }
}
