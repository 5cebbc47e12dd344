//! The ground core: clause learning over atoms, of which it understands linear comparisons.
//!
//! It decides only what *duties* call for, so a solution leaves open the atoms that do not matter.
//! Every clause keeps its origin, from which a certificate is made.

mod arithmetic;
mod decide;
mod intervals;
mod learn;
mod number;
mod simplex;

use std::ops::{Not, Range};

use resolvent_logic::Term;
use smallvec::SmallVec;

use arithmetic::Comparison;
pub(crate) use decide::{Duty, Focus};
pub(crate) use intervals::Interval;
pub(crate) use number::Number;
pub(crate) use simplex::{ColumnId, Side, Simplex};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(u32);

pub(crate) type Lits = SmallVec<[Lit; 4]>;
type ClauseId = u32;

pub(crate) enum Origin {
    Known(Term),
    Conjunct(Term, usize),
    Conjunction(Term),
    Sum(simplex::Conflict),
    /// The positions in `Solver::antecedents` of the clauses resolved, the conflict first.
    Resolution(Range<usize>),
}

struct Clause {
    /// The first two are watched.
    lits: Lits,
    origin: Origin,
}

struct Variable {
    atom: Term,
    level: u32,
    reason: Option<ClauseId>,
    activity: f32,
    /// The value it had last.
    phase: bool,
    is_relevant: bool,
    is_seen: bool,
    comparison: Option<Comparison>,
}

#[derive(Default)]
struct LitState {
    watchers: SmallVec<[ClauseId; 4]>,
    /// What must be satisfied when the literal is true and relevant.
    duties: SmallVec<[Duty; 2]>,
}

/// The lengths to go back to when a decision is undone.
#[derive(Clone, Copy)]
struct Level {
    trail: usize,
    bounds: usize,
    agenda: decide::Mark,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Status {
    Satisfiable,
    Unsatisfiable,
    OutOfSteps,
}

#[derive(Default)]
pub(crate) struct Solver {
    variables: Vec<Variable>,
    /// By literal, like `lit_states`.
    values: Vec<Option<bool>>,
    lit_states: Vec<LitState>,
    clauses: Vec<Clause>,
    antecedents: Vec<ClauseId>,
    trail: Vec<Lit>,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    levels: Vec<Level>,
    /// For each literal that holds before any decision, how many clauses there were then.
    unit_times: Vec<ClauseId>,
    agenda: decide::Agenda,
    focus: Focus,
    pub simplex: Simplex,
    /// By column: the variables that compare it.
    comparisons: Vec<SmallVec<[u32; 4]>>,
    bump: f32,
    /// Decided first. While there is one, `Unsatisfiable` may mean only that it is false.
    pub assumption: Option<Lit>,
    /// A clause that is false before any decision.
    contradiction: Option<ClauseId>,
}

impl Lit {
    fn positive(variable: usize) -> Lit {
        Lit(2 * variable as u32)
    }

    fn variable(self) -> usize {
        self.0 as usize / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The literal itself if `holds`, and otherwise its negation.
    pub fn signed(self, holds: bool) -> Lit {
        if holds { self } else { !self }
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl Solver {
    /// With room for a usual search, which is so short that growing would be much of its time.
    pub fn new(focus: Focus) -> Solver {
        const ROOM: usize = 64;
        Solver {
            variables: Vec::with_capacity(ROOM),
            values: Vec::with_capacity(2 * ROOM),
            lit_states: Vec::with_capacity(2 * ROOM),
            clauses: Vec::with_capacity(2 * ROOM),
            trail: Vec::with_capacity(ROOM),
            unit_times: Vec::with_capacity(ROOM),
            comparisons: Vec::with_capacity(ROOM / 2),
            simplex: Simplex::with_capacity(ROOM / 2),
            agenda: decide::Agenda::with_capacity(2 * ROOM),
            focus,
            ..Solver::default()
        }
    }

    /// Searches until the count of steps passes `limit`.
    pub fn solve(&mut self, limit: u64) -> Status {
        if self.levels.is_empty() {
            self.agenda.restart(&mut self.variables);
        }
        while self.contradiction.is_none() {
            match self.propagate(limit) {
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.steps() > limit => return Status::OutOfSteps,
                Ok(()) => {
                    let assumed = self.assumption.filter(|&lit| self.value(lit) != Some(true));
                    if assumed.is_some_and(|lit| self.value(lit).is_some()) {
                        break;
                    }
                    let next = assumed.or_else(|| self.next_decision());
                    let Some(lit) = next else { return Status::Satisfiable };
                    let (trail, bounds) = (self.trail.len(), self.simplex.mark());
                    self.levels.push(Level { trail, bounds, agenda: self.agenda.mark() });
                    self.assign(lit, None);
                }
            }
        }
        Status::Unsatisfiable
    }

    pub fn steps(&self) -> u64 {
        self.simplex.steps
    }

    pub fn spend(&mut self, steps: usize) {
        self.simplex.steps += steps as u64;
    }

    pub fn add_variable(&mut self, atom: Term) -> Lit {
        self.variables.push(Variable {
            atom,
            level: 0,
            reason: None,
            activity: 0.0,
            phase: false,
            is_relevant: false,
            is_seen: false,
            comparison: None,
        });
        self.values.extend([None, None]);
        self.lit_states.extend([LitState::default(), LitState::default()]);
        Lit::positive(self.variables.len() - 1)
    }

    pub fn atom(&self, lit: Lit) -> Term {
        self.variables[lit.variable()].atom
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.index()]
    }

    /// Adds a clause, and undoes all decisions.
    pub fn add_clause(&mut self, mut lits: Lits, origin: Origin) {
        self.backtrack(0);
        let mut open = 0;
        for index in 0..lits.len() {
            match self.value(lits[index]) {
                Some(true) => return,
                Some(false) => {}
                None if lits[..open].contains(&lits[index]) => {}
                None => {
                    lits.swap(open, index);
                    open += 1;
                }
            }
        }
        let first = lits.first().copied();
        let id = self.store(lits, origin, open > 1);
        match (open, first) {
            (1, Some(only)) => self.assign(only, Some(id)),
            (0, _) => self.contradiction = self.contradiction.or(Some(id)),
            _ => {}
        }
    }

    fn store(&mut self, lits: Lits, origin: Origin, is_watched: bool) -> ClauseId {
        let id = self.clauses.len() as ClauseId;
        for lit in lits.iter().take(if is_watched { 2 } else { 0 }) {
            self.lit_states[lit.index()].watchers.push(id);
        }
        self.spend(lits.len());
        self.clauses.push(Clause { lits, origin });
        id
    }

    fn assign(&mut self, lit: Lit, reason: Option<ClauseId>) {
        self.values[lit.index()] = Some(true);
        self.values[(!lit).index()] = Some(false);
        let variable = &mut self.variables[lit.variable()];
        (variable.level, variable.reason) = (self.levels.len() as u32, reason);
        variable.phase = lit.is_positive();
        self.trail.push(lit);
        if self.levels.is_empty() {
            self.unit_times.push(self.clauses.len() as ClauseId);
        }
    }

    pub fn backtrack(&mut self, level: usize) {
        let Some(&Level { trail, bounds, agenda }) = self.levels.get(level) else { return };
        for lit in self.trail.drain(trail..) {
            self.values[lit.index()] = None;
            self.values[(!lit).index()] = None;
        }
        self.propagated = trail;
        self.simplex.restore(bounds);
        self.agenda.restore(agenda, &mut self.variables);
        self.levels.truncate(level);
    }

    /// Draws the consequences of the trail, or gives a clause that is false.
    fn propagate(&mut self, limit: u64) -> Result<(), ClauseId> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.visit_watchers(!lit)?;
            self.assert_comparison(lit)?;
        }
        self.simplex.check(limit).map_err(|conflict| self.store_sum(conflict, false))
    }

    fn visit_watchers(&mut self, false_lit: Lit) -> Result<(), ClauseId> {
        self.spend(1 + self.lit_states[false_lit.index()].watchers.len() / 2);
        let mut position = 0;
        while let Some(&id) = self.lit_states[false_lit.index()].watchers.get(position) {
            position += 1;
            let (lits, values) = (&mut self.clauses[id as usize].lits[..], &self.values);
            if lits[0] == false_lit {
                lits.swap(0, 1);
            }
            let other = lits[0];
            if values[other.index()] == Some(true) {
                continue;
            }
            match (2..lits.len()).find(|&index| values[lits[index].index()] != Some(false)) {
                Some(index) => {
                    lits.swap(1, index);
                    self.lit_states[lits[1].index()].watchers.push(id);
                    position -= 1;
                    self.lit_states[false_lit.index()].watchers.swap_remove(position);
                }
                None if values[other.index()].is_none() => self.assign(other, Some(id)),
                None => return Err(id),
            }
        }
        Ok(())
    }
}
