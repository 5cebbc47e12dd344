//! Which atoms matter, and which to decide next.
//!
//! A duty is a set of literals of which one must be true. That literal becomes *relevant*, and its
//! own duties join the agenda. The search is over when the agenda is done.

use resolvent_logic::Term;

use super::{Lit, Solver, Variable};

/// How many open duties compete for a decision. Few make most searches shorter, but not all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Focus {
    Narrow = 6,
    #[default]
    Wide = 24,
}

/// A stretch of `Agenda::lits`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Duty {
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct Agenda {
    lits: Vec<Lit>,
    roots: Vec<Duty>,
    /// Each with whether it is done.
    items: Vec<(Duty, bool)>,
    /// All items before this one are done.
    first_open: usize,
    done: Vec<usize>,
    relevant: Vec<Lit>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    items: usize,
    first_open: usize,
    done: usize,
    relevant: usize,
}

impl Agenda {
    pub fn with_capacity(duties: usize) -> Agenda {
        Agenda {
            lits: Vec::with_capacity(2 * duties),
            roots: Vec::with_capacity(duties),
            items: Vec::with_capacity(duties),
            first_open: 0,
            done: Vec::with_capacity(duties),
            relevant: Vec::with_capacity(duties),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            items: self.items.len(),
            first_open: self.first_open,
            done: self.done.len(),
            relevant: self.relevant.len(),
        }
    }

    pub fn restore(&mut self, mark: Mark, variables: &mut [Variable]) {
        self.done.drain(mark.done..).for_each(|item| self.items[item].1 = false);
        for lit in self.relevant.drain(mark.relevant..) {
            variables[lit.variable()].is_relevant = false;
        }
        self.items.truncate(mark.items);
        self.first_open = mark.first_open;
    }

    pub fn restart(&mut self, variables: &mut [Variable]) {
        self.restore(Mark::default(), variables);
        self.items.extend(self.roots.iter().map(|&duty| (duty, false)));
    }

    fn lits(&self, duty: Duty) -> &[Lit] {
        &self.lits[duty.start as usize..duty.end as usize]
    }
}

impl Solver {
    /// The clauses must ensure that not all of `lits` are false whenever the duty is due.
    pub fn new_duty(&mut self, lits: &[Lit]) -> Duty {
        let start = self.agenda.lits.len() as u32;
        self.agenda.lits.extend_from_slice(lits);
        Duty { start, end: start + lits.len() as u32 }
    }

    /// Makes `duty` due when `owner` is relevant, or always. Undoes all decisions.
    pub fn impose(&mut self, duty: Duty, owner: Option<Lit>) {
        self.backtrack(0);
        match owner {
            Some(lit) => self.lit_states[lit.index()].duties.push(duty),
            None => self.agenda.roots.push(duty),
        }
    }

    /// A literal that is always true and in no clause. It only holds duties together.
    pub fn add_holder(&mut self) -> Lit {
        self.backtrack(0);
        let holder = self.add_variable(Term::TRUE);
        self.assign(holder, None);
        holder
    }

    /// The true literals that the present solution rests on.
    pub fn relevant(&self) -> &[Lit] {
        &self.agenda.relevant
    }

    pub(super) fn next_decision(&mut self) -> Option<Lit> {
        let (mut best, mut open): (Option<(f32, Duty)>, _) = (None, 0);
        let mut position = self.agenda.first_open;
        // Until there has been a conflict, all activities are equal.
        let window = if self.bump == 0.0 { 1 } else { self.focus as usize };
        while let Some(&(duty, is_done)) = self.agenda.items.get(position).filter(|_| open < window)
        {
            if !is_done {
                self.spend(1);
                match self.examine(duty) {
                    Ok(lit) => {
                        self.agenda.items[position].1 = true;
                        self.agenda.done.push(position);
                        self.make_relevant(lit);
                    }
                    Err(activity) => {
                        open += 1;
                        if best.is_none_or(|(highest, _)| activity > highest) {
                            best = Some((activity, duty));
                        }
                    }
                }
            }
            position += 1;
            if open == 0 {
                self.agenda.first_open = position;
            }
        }
        // What the values or the last solution already satisfy costs no pivot, and keeps solutions alike.
        let merit = |&lit: &Lit| {
            let variable = &self.variables[lit.variable()];
            let agrees = self.holds_at_values(lit).unwrap_or(variable.phase == lit.is_positive());
            (agrees, variable.activity.to_bits())
        };
        let lits = self.agenda.lits(best?.1).iter().rev().copied();
        lits.filter(|&lit| self.value(lit).is_none()).max_by_key(merit)
    }

    /// The literal that best satisfies `duty`, or else the highest activity in it.
    fn examine(&self, duty: Duty) -> Result<Lit, f32> {
        let (mut satisfier, mut activity): (Option<(u32, Lit)>, f32) = (None, 0.0);
        for &lit in self.agenda.lits(duty) {
            let variable = &self.variables[lit.variable()];
            match self.value(lit) {
                Some(true) if variable.is_relevant => return Ok(lit),
                Some(true) if satisfier.is_none_or(|(level, _)| variable.level < level) => {
                    satisfier = Some((variable.level, lit));
                }
                None => activity = activity.max(variable.activity),
                Some(_) => {}
            }
        }
        satisfier.map(|(_, lit)| lit).ok_or(activity)
    }

    fn make_relevant(&mut self, lit: Lit) {
        if !std::mem::replace(&mut self.variables[lit.variable()].is_relevant, true) {
            self.agenda.relevant.push(lit);
            let duties = &self.lit_states[lit.index()].duties;
            self.agenda.items.extend(duties.iter().map(|&duty| (duty, false)));
        }
    }
}
