//! The lemmas that programs rest on and that nobody states, about recursive functions and about
//! arrays whose neighbours are in order. Each is a guess until it is proved.

use resolvent_logic::{Op, Sort, Term};

use super::chains::{chain, two_reads};
use super::conjectures::{Conjecture, conjecture, may_vary};
use super::guesses::{bounds, functions, splittings};
use super::induction::BRIEF;
use super::{Certificate, Session};
use crate::prepare::{Premise, Rank};
use crate::search::Effort;
use crate::term_map::subterms;

const WITH_LEMMAS: Effort = Effort { steps: 150_000, level: 12 };
const MOST_INDEXES: usize = 3;

impl Session<'_, '_> {
    pub(super) fn by_usual_lemmas(&mut self, premises: &[Premise]) -> Option<Certificate> {
        self.effort = BRIEF;
        let formulas: Vec<Term> = premises.iter().map(|premise| premise.formula).collect();
        let mut premises = premises.to_vec();
        let givens = self.ambient.iter().filter(|it| it.rank == Rank::Given).chain(&premises);
        let chains: Vec<_> =
            givens.filter_map(|it| chain(self.kernel.build(), it.formula)).collect();
        let given = premises.len();
        for chain in chains {
            let lemma = self.given(&premises[..given], Term::TRUE, |this| this.prove(&chain, 0));
            premises.extend(lemma.map(|formula| Premise { formula, rank: Rank::Given }));
        }
        let mut has_news = premises.len() > given;
        let first_new = self.kernel.terms().count();
        let calls = functions(self.kernel.build(), &formulas);
        [splittings, bounds].into_iter().find_map(|guess| {
            for call in &calls {
                let domain = call.domain(self.kernel.build());
                for guesses in guess(self.kernel.build(), call) {
                    let lemma =
                        guesses.into_iter().find_map(|it| self.try_guess(domain, it, first_new));
                    has_news |= lemma.is_some();
                    self.ambient
                        .extend(lemma.map(|formula| Premise { formula, rank: Rank::Theorem }));
                }
            }
            std::mem::take(&mut has_news).then_some(())?;
            self.search(&premises, WITH_LEMMAS)
        })
    }

    /// Proves that `denial` never holds in `domain`, whatever the symbols from `first_new` on are.
    fn try_guess(&mut self, domain: Term, denial: Term, first_new: usize) -> Option<Term> {
        let denial = self.kernel.build().and(&[domain, denial]);
        let conditions = self.kernel.terms().conjuncts(denial);
        self.sample(&conditions)?;
        let mut conjecture = conjecture(self.kernel.build(), conditions, &[]);
        conjecture.variables.retain(|variable| variable.index() >= first_new);
        self.prove(&conjecture, 0).or_else(|| self.prove(&conjecture, 1))
    }

    /// Induction on one index in the goal, with all else fixed, where a universal ties two indexes.
    pub(super) fn by_one_index(&mut self, premises: &[Premise]) -> Option<Certificate> {
        let terms = self.kernel.terms();
        let givens = self.ambient.iter().filter(|it| it.rank == Rank::Given);
        givens.chain(premises).find(|premise| two_reads(terms, premise.formula).is_some())?;
        let goals = premises.iter().filter(|premise| premise.rank == Rank::Goal);
        let mut reads = subterms(terms, &goals.map(|goal| goal.formula).collect::<Vec<_>>());
        reads.retain(|&term| {
            terms.is_closed(term) && matches!(terms.as_op(term), Some((Op::Apply | Op::EntryAt, _)))
        });
        let mut indexes = subterms(terms, &reads);
        indexes.retain(|&term| may_vary(terms, term) && terms.sort_of(term) == Sort::INTEGER);
        indexes.into_iter().rev().take(MOST_INDEXES).find_map(|index| {
            let formulas = premises.iter().map(|premise| premise.formula);
            let conditions = formulas.filter(|&f| self.kernel.terms().mentions(f, index)).collect();
            let conjecture = Conjecture { variables: vec![index], conditions, values: vec![index] };
            self.given(premises, index, |this| this.by_lemma(premises, &conjecture, 0))
        })
    }

    /// Runs `work` with the premises that do not mention `variable` at hand.
    fn given<T>(
        &mut self,
        premises: &[Premise],
        variable: Term,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (before, terms) = (self.ambient.len(), self.kernel.terms());
        let fixed = premises.iter().filter(|premise| !terms.mentions(premise.formula, variable));
        self.ambient.extend(fixed.map(|premise| Premise { rank: Rank::Given, ..*premise }));
        let result = work(self);
        self.ambient.truncate(before);
        result
    }
}
