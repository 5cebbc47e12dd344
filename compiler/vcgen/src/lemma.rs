//! A condition as the text of a theorem, so that it can be proved apart from the code.

use indexmap::{IndexMap, IndexSet};
use resolvent_logic::{Op, Problem, Role, SortKind, Term, Terms};
use rustc_hash::FxHashSet;

use crate::Conditions;

/// All in RESOLVE's notation.
pub struct Lemma {
    /// Each with its type.
    pub variables: Vec<(String, String)>,
    pub premises: Vec<String>,
    pub conclusion: String,
    /// The variables that recursive definitions are applied to.
    pub induction_candidates: Vec<String>,
}

impl Conditions {
    /// That `givens` imply `goal`. They are in `terms`, which extends the problem's own.
    pub fn lemma(&self, mut terms: Terms, goal: Term, mut givens: Vec<Term>) -> Lemma {
        let (all, mut used) = (variables(&self.problem, &self.named), IndexSet::new());
        // A variable that stands for a definition needs its equation, which may bring in more.
        loop {
            let parts = terms.subterms(givens.iter().copied().chain([goal]));
            let new: Vec<_> = all
                .values()
                .copied()
                .filter(|symbol| parts.contains(symbol) && used.insert(*symbol))
                .collect();
            if new.is_empty() {
                break;
            }
            givens.extend(new.into_iter().filter_map(|symbol| equation(&mut terms, symbol)));
        }
        let renamed = all.iter().filter(|(_, symbol)| used.contains(*symbol));
        let renamed: IndexMap<_, _> = renamed
            .map(|(name, &symbol)| (symbol, terms.declare(name, terms.sort_of(symbol))))
            .collect();
        let mut rename = |term| terms.replace(term, |part| renamed.get(&part).copied());
        let (goal, givens) = (rename(goal), Vec::from_iter(givens.into_iter().map(rename)));

        let text = |term| terms.source(term).to_string();
        let recursed =
            terms.subterms(recursion_arguments(&terms, givens.iter().copied().chain([goal])));
        let can_shrink = |symbol: &&Term| {
            recursed.contains(*symbol)
                && !matches!(
                    terms.kind(terms.sort_of(**symbol)),
                    SortKind::Function(..)
                        | SortKind::Variable { .. }
                        | SortKind::Boolean
                        | SortKind::Record(_)
                )
        };
        Lemma {
            variables: renamed
                .values()
                .map(|&symbol| {
                    (text(symbol), terms.display_sort(terms.sort_of(symbol)).to_string())
                })
                .collect(),
            premises: givens.iter().map(|&given| text(given)).collect(),
            conclusion: text(goal),
            induction_candidates: renamed
                .values()
                .filter(can_shrink)
                .map(|&symbol| text(symbol))
                .collect(),
        }
    }
}

/// The symbols of a problem that are not `named`, each under a name that the source could use.
pub(crate) fn variables(problem: &Problem, named: &[Term]) -> IndexMap<String, Term> {
    let (terms, mut found) = (&problem.terms, IndexMap::new());
    let facts = problem.background.iter().chain(problem.facts.iter().map(|(fact, _)| fact));
    let formulas = facts.filter(|fact| fact.role != Role::Theorem).map(|fact| fact.formula);
    // The definitions that have names are not looked into.
    let mut seen = FxHashSet::from_iter(named.iter().copied());
    terms.gather(formulas.chain(problem.goals.iter().map(|goal| goal.formula)), &mut seen);
    let mut unnamed = Vec::from_iter(seen.into_iter().filter(|term| !named.contains(term)));
    unnamed.sort();
    for symbol in unnamed {
        let Some(info) = terms.as_symbol(symbol).map(|symbol| terms.symbol(symbol)) else {
            continue;
        };
        let mut name = info
            .name
            .replace('#', "Old_")
            .replace('\'', "p")
            .replace(|c: char| !c.is_alphanumeric(), "_");
        // A definition's own name would hide it.
        while found.contains_key(&name)
            || terms.definition(symbol).is_some() && !name.ends_with('_')
        {
            name.push('_');
        }
        found.insert(name, symbol);
    }
    found
}

fn equation(terms: &mut Terms, symbol: Term) -> Option<Term> {
    let definition = terms.definition(symbol)?;
    let sorts = terms.bound_sorts(definition.domain).to_vec();
    let parameters: Vec<_> = sorts.into_iter().map(|sort| terms.declare("x", sort)).collect();
    let [domain, left, right] =
        [definition.domain, symbol, definition.body].map(|part| terms.apply(part, &parameters));
    let same = terms.equal(left, right);
    let claim = terms.implies(domain, same);
    Some(terms.for_all(&parameters, claim))
}

/// The arguments to which recursive definitions are applied.
fn recursion_arguments(terms: &Terms, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
    let calls =
        terms.subterms(roots).into_iter().filter_map(|term| terms.operands_of(Op::Apply, term));
    let recursive = calls.filter(|call| terms.definition(call[0]).is_some_and(|it| it.recursive));
    recursive.flat_map(|call| call[1..].iter().copied()).collect()
}
