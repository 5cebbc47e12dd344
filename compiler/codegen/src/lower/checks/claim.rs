//! The code for one claim.

use indexmap::{IndexMap, IndexSet};
use resolvent_logic::Term;
use resolvent_monitor::{Board, Check, Task, symbols_in};
use resolvent_vcgen::Claim;
use rustc_hash::FxBuildHasher;

use super::Monitoring;
use super::moment::Moment;
use super::quick::Quick;
use crate::ir::{Instruction, Operand};
use crate::lower::builder::Builder;
use crate::lower::layout::Shape;

pub type Operands = IndexMap<Term, Operand, FxBuildHasher>;

impl Builder<'_, '_> {
    pub(super) fn check(
        &mut self,
        shared: &mut Monitoring,
        moments: &mut [Moment],
        mut claim: Claim,
    ) {
        let written = claim.formula;
        claim.formula = shared.simplifier.simplify(&mut shared.claims.terms, written);
        if claim.formula == Term::TRUE {
            return;
        }
        let mut symbols = shared.words_in(claim.formula);
        let copies =
            symbols.iter().enumerate().filter(|(_, symbol)| self.is_copy(shared, **symbol));
        let copies = copies.map(|(position, _)| position).collect();

        // A value is shown if the clause speaks of it, unless that alone would take a copy of an array.
        let mentioned = shared.words_in(written);
        claim.shown.retain(|shown| match shared.words_in(shown.term) {
            words if words.is_empty() => shared.claims.terms.mentions(written, shown.term),
            words => {
                let is_at_hand =
                    |word: &Term| symbols.contains(word) || !self.is_copy(shared, *word);
                let is_shown = !words.is_disjoint(&mentioned) && words.iter().all(is_at_hand);
                symbols.extend(words.into_iter().filter(|_| is_shown));
                is_shown
            }
        });
        // The monitor leaves a claim undecided if it needs a word that does not fit.
        symbols.truncate(Board::WORDS - super::quick::MOST_STEPS as usize);
        let operands =
            symbols.iter().map(|&symbol| (symbol, self.operand(shared, moments, symbol)));
        let operands: Operands = operands.collect();

        let quick = Quick::of(self, shared, claim.formula, &operands);
        let counters = quick.iter().flat_map(|quick| &quick.counters);
        let (hinted, hints): (_, Vec<Operand>) =
            counters.map(|it| (it.0, Operand::from(it.1))).unzip();
        let words = Vec::from_iter(operands.into_values().chain(hints));
        shared.plan.checks.push(Check {
            claim,
            words: symbols.into_iter().collect(),
            copies,
            hinted,
        });
        self.decide(shared, quick, &words);
    }

    /// The code for the latest check of the plan.
    fn decide(&mut self, shared: &mut Monitoring, quick: Option<Quick>, words: &[Operand]) {
        let (number, outer) = (shared.plan.checks.len() - 1, self.open());
        self.consult(shared, Task::Check(number), words);
        let evaluation = self.open();
        if let Some(Quick { rounds: Some(rounds), .. }) = quick {
            self.consult(shared, Task::Held(number), &[rounds.into()]);
        }
        let then = self.close(outer);
        let Some(Quick { mut code, holds, rounds, .. }) = quick else {
            return self.function.body.extend(evaluation);
        };
        code.push(Instruction::If { condition: holds.into(), then, otherwise: evaluation });
        let is_due = rounds.map_or(1.into(), |_| self.consult(shared, Task::IsDue(number), &[]));
        self.when(is_due, |builder| builder.function.body.extend(code));
    }

    fn operand(&mut self, shared: &Monitoring, moments: &mut [Moment], symbol: Term) -> Operand {
        let word = shared.words[&symbol];
        let Some(moment) = word.moment else { return self.variable_for(word.cell).into() };
        let kept = moments[moment].kept.entry(symbol);
        kept.or_insert_with(|| (word, self.function.new_variable())).1.into()
    }

    /// Whether the word is an array as it was earlier.
    fn is_copy(&self, shared: &Monitoring, symbol: Term) -> bool {
        let word = &shared.words[&symbol];
        word.moment.is_some()
            && matches!(self.lowering.layouts.structure(word.layout), Shape::Array(_))
    }
}

impl Monitoring<'_> {
    fn words_in(&self, term: Term) -> IndexSet<Term, FxBuildHasher> {
        let symbols = symbols_in(&self.claims.terms, term).into_iter();
        symbols.filter(|symbol| self.words.contains_key(symbol)).collect()
    }
}
