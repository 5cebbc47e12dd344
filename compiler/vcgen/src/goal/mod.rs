//! The goal-directed style: from what must be shown, backward to the start of the code.
//!
//! Following the steps leaves a program of four commands. A goal is an `assert`, a definition an
//! assignment, any other fact an `assume`, and a symbol without a definition a `havoc`. So the meaning
//! of a step is the same in both styles, and the rules here are those of the weakest precondition.

mod evident;
mod names;
mod split;

use resolvent_logic::{Fact, FactId, Problem, Purpose, Role, Term};
use rustc_hash::FxHashMap;

use crate::Conditions;

/// What follows an `If` is stated once for each arm only if it has at most this many commands.
const LONGEST_COPIED: usize = 200;

/// An `If`, by the last fact at each of its corners. The facts between `fork` and `joined` sum up
/// what both arms have shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub condition: Term,
    pub fork: Option<FactId>,
    pub ends: [Option<FactId>; 2],
    pub joined: Option<FactId>,
}

/// A point of the program: its start, or just after a fact.
#[derive(Clone, Copy)]
struct Point(usize);

impl Point {
    fn after(fact: Option<FactId>) -> Point {
        Point(fact.map_or(0, |id| id.0 as usize + 1))
    }
}

/// The weakest precondition at a point. It refers to those of later points, so none is copied.
#[derive(Clone, Default)]
struct Precondition {
    conjuncts: Vec<Conjunct>,
    commands: usize,
    /// It holds an `If` or a probe, so it may not be stated twice.
    is_single: bool,
}

#[derive(Clone, Copy)]
enum Conjunct {
    /// wp(assert g; S) = g and wp(S)
    Goal(usize),
    /// wp(assume p; S) = p implies wp(S)
    Implies(Fact, Point),
    /// wp(x := e; S) = wp(S), with e for x
    Substitute(Term, Term, Point),
    /// wp(If c then A else B; S) = wp(assume c; A; S) and wp(assume not c; B; S). This is the S of one
    /// arm, in which c has the value given.
    Decided(Term, bool, Point),
}

impl Conditions {
    /// The same claims, with assignments substituted and without those that are evident. There are
    /// never more conditions than before, and there is no reasoning table.
    pub fn goal_directed(mut self) -> Conditions {
        let joins = std::mem::take(&mut self.joins);
        let mut stated = self.split(&preconditions(&self.problem, &joins));
        if stated.obligations.len() > self.obligations.len() {
            stated = self.split(&preconditions(&self.problem, &[]));
        }
        self.tabular = Some(Box::new(Problem {
            background: self.problem.background.clone(),
            facts: std::mem::replace(&mut self.problem.facts, stated.facts),
            goals: std::mem::replace(&mut self.problem.goals, stated.goals),
            ..Problem::default()
        }));
        (self.obligations, self.probes) = (stated.obligations, stated.probes);
        if !std::mem::take(&mut self.rows).is_empty() {
            names::mark_generated(&mut self.problem, &self.named);
        }
        self
    }
}

/// The precondition at each point. Only the last of a run of `joins` is taken arm by arm; the others
/// keep their summaries, so that paths do not multiply.
fn preconditions(problem: &Problem, joins: &[Join]) -> Vec<Precondition> {
    let joins: FxHashMap<_, _> = joins.iter().map(|join| (join.joined, join)).collect();
    let mut at = vec![Precondition::default(); problem.facts.len() + 1];
    let add = |before: &mut Precondition, conjunct, commands: usize, is_single| {
        before.conjuncts.push(conjunct);
        before.commands = before.commands.saturating_add(commands);
        before.is_single |= is_single;
    };
    for (index, goal) in problem.goals.iter().enumerate() {
        let is_probe = goal.purpose == Purpose::Probe;
        add(&mut at[Point::after(goal.context).0], Conjunct::Goal(index), 1, is_probe);
    }
    for (index, &(fact, before)) in problem.facts.iter().enumerate().rev() {
        let id = Some(FactId(index as u32));
        let rest = Point::after(id);
        let Precondition { commands, is_single, .. } = at[rest.0];
        if commands == 0 {
            continue;
        }
        if let Some(join) = joins.get(&id) {
            at[Point::after(join.fork).0].is_single = true;
            if !is_single && commands <= LONGEST_COPIED {
                for (end, holds) in join.ends.into_iter().zip([true, false]) {
                    let rest = Conjunct::Decided(join.condition, holds, rest);
                    add(&mut at[Point::after(end).0], rest, commands, false);
                }
                continue;
            }
        }
        let conjunct = match (fact.role, problem.terms.children(fact.formula)) {
            (Role::Definition, &[symbol, value]) => Conjunct::Substitute(symbol, value, rest),
            _ => Conjunct::Implies(fact, rest),
        };
        add(&mut at[Point::after(before).0], conjunct, commands + 1, is_single);
    }
    at
}
