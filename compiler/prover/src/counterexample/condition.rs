//! One goal with its givens, and the symbols that equations among them settle.

use resolvent_logic::{Fact, Goal, Model, Op, Problem, Role, Term};
use rustc_hash::FxHashSet;

pub(super) struct Condition<'a> {
    pub problem: &'a Problem,
    pub goal: &'a Goal,
    /// The conjuncts that a counterexample must meet, but for the definitions among `aliases`.
    pub facts: Vec<Term>,
    /// Symbols that stand for terms. A term mentions only the aliases before it.
    pub aliases: Vec<(Term, Term)>,
    /// Implicitly defined functions, each with its law.
    pub laws: Vec<(Term, Term)>,
    /// The other free symbols.
    pub unknowns: Vec<Term>,
}

impl<'a> Condition<'a> {
    pub fn new(problem: &'a Problem, goal: &'a Goal) -> Self {
        let terms = &problem.terms;
        let (mut facts, mut aliases, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut laws = Vec::new();
        for Fact { formula, role } in problem.givens(goal.context) {
            if let Role::Implicit(function) = role {
                laws.push((function, formula));
                terms.gather([formula], &mut seen);
                continue;
            }
            for formula in terms.conjuncts(formula).into_iter().filter(|_| role != Role::Theorem) {
                let alias = terms.operands_of(Op::Equal, formula).and_then(|sides| {
                    let mut sides = [(sides[0], sides[1]), (sides[1], sides[0])];
                    sides.sort_by_key(|&(symbol, _)| std::cmp::Reverse(symbol));
                    let is_new = |symbol| terms.is_free(symbol) && !seen.contains(&symbol);
                    let (symbol, value) = sides.into_iter().find(|side| is_new(side.0))?;
                    terms.gather([value], &mut seen);
                    seen.insert(symbol).then_some((symbol, value))
                });
                aliases.extend(alias);
                if alias.is_none() || role != Role::Definition {
                    facts.push(formula);
                }
            }
        }
        terms.gather(facts.iter().copied().chain([goal.formula]), &mut seen);
        for (symbol, _) in &aliases {
            seen.remove(symbol);
        }
        let mut unknowns: Vec<Term> = seen.into_iter().filter(|&t| terms.is_free(t)).collect();
        unknowns.sort();
        Condition { problem, goal, facts, aliases, laws, unknowns }
    }

    /// Completes a model that has values for the unknowns.
    pub fn complete(&self, model: &mut Model, steps: &mut u64) {
        self.laws.iter().for_each(|&(function, law)| model.subject_to(function, law));
        let terms = &self.problem.terms;
        for &(symbol, term) in &self.aliases {
            model.abbreviate(terms, symbol, term, steps);
        }
    }

    /// Every term that the value of one of `roots` may depend on.
    pub fn support(&self, roots: impl IntoIterator<Item = Term>) -> FxHashSet<Term> {
        let mut seen = FxHashSet::default();
        self.problem.terms.gather(roots, &mut seen);
        for &(symbol, value) in self.aliases.iter().rev() {
            if seen.contains(&symbol) {
                self.problem.terms.gather([value], &mut seen);
            }
        }
        for &(function, law) in self.laws.iter().rev() {
            if seen.contains(&function) {
                self.problem.terms.gather([law], &mut seen);
            }
        }
        seen
    }
}
