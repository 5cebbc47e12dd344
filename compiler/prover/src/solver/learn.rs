//! Learning a clause from a conflict, and the certificate of a contradiction.

use resolvent_kernel::{Literal, Step};
use smallvec::smallvec;

use super::{ClauseId, Lit, Lits, Number, Origin, Solver};

const BUMP_GROWTH: f32 = 1.1;
const LARGEST_BUMP: f32 = 1e20;

impl Solver {
    /// Resolves up to the first unique implication point, and jumps back.
    pub(super) fn learn(&mut self, conflict: ClauseId) {
        let level_of = |lit: &Lit| self.variables[lit.variable()].level;
        let level = self.clauses[conflict as usize].lits.iter().map(level_of).max().unwrap_or(0);
        if level == 0 {
            self.contradiction = Some(conflict);
            return;
        }
        self.backtrack(level as usize);
        self.grow_bump();
        let start = self.antecedents.len();
        let mut learned: Lits = smallvec![Lit(0)];
        let (mut clause, mut position, mut unresolved) = (conflict, self.trail.len(), 0);
        loop {
            self.antecedents.push(clause);
            for &lit in &self.clauses[clause as usize].lits {
                let variable = &mut self.variables[lit.variable()];
                if !variable.is_seen
                    && variable.level > 0
                    && self.values[lit.index()] == Some(false)
                {
                    variable.is_seen = true;
                    variable.activity += self.bump;
                    if variable.level == level { unresolved += 1 } else { learned.push(lit) }
                }
            }
            let is_seen = |lit: &Lit| self.variables[lit.variable()].is_seen;
            position =
                self.trail[..position].iter().rposition(is_seen).expect("an unresolved literal");
            let variable = &mut self.variables[self.trail[position].variable()];
            variable.is_seen = false;
            unresolved -= 1;
            if unresolved == 0 {
                break;
            }
            clause = variable.reason.expect("only the first literal of a level is a decision");
        }
        self.spend(2 * (self.antecedents.len() - start));
        learned[0] = !self.trail[position];
        learned.iter().for_each(|lit| self.variables[lit.variable()].is_seen = false);
        learned[1..].sort_by_key(|lit| std::cmp::Reverse(self.variables[lit.variable()].level));
        let (forced, second) = (learned[0], learned.get(1).copied());
        self.backtrack(second.map_or(0, |lit| self.variables[lit.variable()].level as usize));
        let origin = Origin::Resolution(start..self.antecedents.len());
        let id = self.store(learned, origin, second.is_some());
        self.assign(forced, Some(id));
    }

    fn grow_bump(&mut self) {
        self.bump = self.bump.max(1.0) * BUMP_GROWTH;
        if self.bump > LARGEST_BUMP {
            self.variables.iter_mut().for_each(|variable| variable.activity /= LARGEST_BUMP);
            self.bump /= LARGEST_BUMP;
        }
    }

    /// The steps that lead to the contradiction found, in the order in which they were taken.
    pub fn certificate(&self) -> Vec<Step> {
        let Some(last) = self.contradiction else { return Vec::new() };
        let (needed_clauses, needed_units) = self.needed_for(last);
        let mut steps = Vec::new();
        let mut step_of = vec![0; self.clauses.len()];
        let mut units = self.trail.iter().zip(&self.unit_times).peekable();
        for id in 0..=self.clauses.len() {
            while let Some((&unit, _)) = units.next_if(|&(_, &time)| time as usize <= id) {
                let reason = self.variables[unit.variable()].reason;
                if let Some(reason) = reason.filter(|_| needed_units[unit.variable()]) {
                    steps.push(Step::Resolution(
                        vec![self.literal(unit)],
                        vec![step_of[reason as usize]],
                    ));
                }
            }
            if needed_clauses.get(id) == Some(&true) {
                step_of[id] = steps.len();
                steps.push(self.step(id, &step_of));
            }
        }
        steps.push(Step::Resolution(Vec::new(), vec![step_of[last as usize]]));
        steps
    }

    /// By clause and by variable, what the clause `last` and its falsehood rest on.
    fn needed_for(&self, last: ClauseId) -> (Vec<bool>, Vec<bool>) {
        let (mut clauses, mut units) =
            (vec![false; self.clauses.len()], vec![false; self.variables.len()]);
        let mut pending = vec![last];
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut clauses[id as usize], true) {
                continue;
            }
            let clause = &self.clauses[id as usize];
            if let Origin::Resolution(resolved) = &clause.origin {
                pending.extend(&self.antecedents[resolved.clone()]);
            }
            for &lit in clause.lits.iter().filter(|&&lit| self.value(lit) == Some(false)) {
                let variable = &self.variables[lit.variable()];
                if variable.level == 0 {
                    units[lit.variable()] = true;
                    pending.extend(variable.reason);
                }
            }
        }
        (clauses, units)
    }

    fn step(&self, id: usize, step_of: &[usize]) -> Step {
        let clause = &self.clauses[id];
        match &clause.origin {
            &Origin::Known(formula) => Step::Known(formula),
            &Origin::Conjunct(and, position) => Step::Conjunct(and, position),
            &Origin::Conjunction(and) => Step::Conjunction(and),
            Origin::Sum(premises) => {
                let scale = Number::common_denominator(premises.iter().map(|(_, factor)| factor));
                // The kernel reads a false `p <= c` as the lower bound that it is.
                let premises = premises.iter().map(|(lit, factor)| {
                    let factor = (factor * &scale).floor();
                    (self.literal(*lit), if lit.is_positive() { factor } else { -factor })
                });
                Step::Sum(premises.collect())
            }
            Origin::Resolution(resolved) => {
                let reasons = self.antecedents[resolved.clone()].iter().rev();
                Step::Resolution(
                    clause.lits.iter().map(|&lit| self.literal(lit)).collect(),
                    reasons.map(|&reason| step_of[reason as usize]).collect(),
                )
            }
        }
    }

    fn literal(&self, lit: Lit) -> Literal {
        Literal { atom: self.atom(lit), holds: lit.is_positive() }
    }
}
