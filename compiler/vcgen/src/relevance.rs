//! Which values have a part in the failure of a condition, so that a counterexample can leave out
//! the rest. It is read off the tabular style, in which every variable keeps its symbol.

use resolvent_logic::{Fact, Goal, Role, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Conditions, Obligation, Scene, Shown};

impl Conditions {
    /// All the values, if none has a part in the condition: then it is the way to it that matters.
    pub fn values_that_matter<'a>(
        &self,
        obligation: &Obligation,
        scene: &'a Scene,
    ) -> Vec<&'a Shown> {
        let Some((goal, givens)) = self.in_tabular_style(obligation) else { return Vec::new() };
        let (terms, all) = (&self.problem.terms, scene.values.iter());
        let constants = Vec::from_iter(self.history.constants.iter().map(|shown| shown.term));
        let tied = tied_symbols(terms, goal.formula, &givens, &constants);
        let matters =
            |shown: &&Shown| free_symbols(terms, shown.term).iter().any(|it| tied.contains(it));
        let found = Vec::from_iter(all.clone().filter(matters));
        if found.is_empty() { all.collect() } else { found }
    }

    fn in_tabular_style(&self, obligation: &Obligation) -> Option<(Goal, Vec<Fact>)> {
        let (goal, problem) = match self.tabular.as_deref() {
            Some(tabular) => (obligation.tabular_goal?, tabular),
            None => (obligation.goal?, &self.problem),
        };
        let goal = problem.goals[goal];
        Some((goal, problem.givens(goal.context)))
    }
}

/// The free symbols in `goal`, those that they were worked out from, and those that a contract, an
/// invariant or a branch ties them to. No tie leads on from one of the `constants`: a capacity, for
/// one, bounds every container.
fn tied_symbols(terms: &Terms, goal: Term, givens: &[Fact], constants: &[Term]) -> FxHashSet<Term> {
    // The symbols of each given, and by symbol the givens that it brings in.
    let (mut groups, mut ties) = (Vec::new(), FxHashMap::<Term, Vec<usize>>::default());
    for fact in givens {
        for formula in terms.conjuncts(fact.formula) {
            let sources = match fact.role {
                Role::Definition => vec![terms.children(formula)[0]],
                Role::Given => free_symbols(terms, formula),
                _ => continue,
            };
            for source in sources.into_iter().filter(|source| !constants.contains(source)) {
                ties.entry(source).or_default().push(groups.len());
            }
            groups.push(free_symbols(terms, formula));
        }
    }
    let (mut tied, mut pending) = (FxHashSet::default(), free_symbols(terms, goal));
    while let Some(symbol) = pending.pop() {
        tied.insert(symbol);
        for group in ties.remove(&symbol).unwrap_or_default() {
            pending.append(&mut groups[group]);
        }
    }
    tied
}

pub(crate) fn free_symbols(terms: &Terms, term: Term) -> Vec<Term> {
    let mut parts = FxHashSet::default();
    terms.gather([term], &mut parts);
    parts.into_iter().filter(|&part| terms.is_free(part)).collect()
}
