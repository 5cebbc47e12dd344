//! Which theorems bear on a goal. There may be hundreds, so they are ranked by their symbols alone,
//! before any is simplified.

use resolvent_logic::{Problem, Role, Term, Terms};

use crate::prepare::{Premise, Rank};
use crate::term_map::{Symbols, TermSet, is_recursive};

pub(crate) struct Theorem {
    formula: Term,
    /// The plain definitions that it uses, and the symbols that are left when those are unfolded.
    unfolded: Symbols,
    lasting: Symbols,
}

impl Theorem {
    pub fn new(terms: &Terms, formula: Term, scratch: &mut TermSet) -> Theorem {
        let is_plain = |&symbol: &Term| terms.definition(symbol).is_some_and(|d| !d.recursive);
        let (unfolded, lasting) =
            scratch.symbols_within(terms, [formula]).into_iter().partition(is_plain);
        Theorem { formula, unfolded, lasting }
    }

    /// `in_use` has what the problem mentions, and `is_near` tells what the goal is tied to.
    pub fn premise(
        &self,
        terms: &Terms,
        in_use: &[Term],
        is_near: impl Fn(Term) -> bool,
    ) -> Option<Premise> {
        let is_stranger = |&symbol: &Term| is_recursive(terms, symbol) && !is_near(symbol);
        let is_in_use = |symbol| in_use.binary_search(symbol).is_ok();
        let rank = match (&self.lasting[..], &self.unfolded[..]) {
            ([], [_, ..]) if self.unfolded.iter().all(is_in_use) => Rank::Lemma,
            ([], _) => Rank::Distant,
            (lasting, _) if !lasting.iter().any(|&symbol| is_near(symbol)) => return None,
            (lasting, _) if lasting.iter().any(is_stranger) => Rank::Distant,
            _ => Rank::Theorem,
        };
        Some(Premise { formula: self.formula, rank })
    }
}

/// In order, the symbols that the problem mentions outside its theorems.
pub(crate) fn symbols_in_use(problem: &Problem, scratch: &mut TermSet) -> Symbols {
    let facts = problem.background.iter().chain(problem.facts.iter().map(|entry| &entry.0));
    let givens = facts.filter(|fact| fact.role != Role::Theorem).map(|fact| fact.formula);
    let goals = problem.goals.iter().map(|goal| goal.formula);
    let mut symbols = scratch.symbols_within(&problem.terms, givens.chain(goals));
    symbols.sort_unstable();
    symbols
}
