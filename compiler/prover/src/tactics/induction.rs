//! Proof by induction. The kernel supplies a least counterexample, which is taken apart by cases.
//! In each case recursive definitions are unfolded and the search is run; where that fails, what is
//! left is generalized to a conjecture, which is proved in the same way.

use resolvent_kernel::Rule;
use resolvent_logic::{Binder, Term};

use super::conjectures::Conjecture;
use super::schemes::{Scheme, Split, has_recursion};
use super::{Certificate, Session};
use crate::prepare::{Premise, Prepared, Rank};
use crate::search::Effort;

/// In turn: how many lemmas may be nested, and the effort on one case.
const ROUNDS: [(u32, Effort); 5] =
    [(0, BRIEF), (1, BRIEF), (0, Effort { steps: 200_000, level: 16 }), (2, BRIEF), (3, BRIEF)];
pub(super) const BRIEF: Effort = Effort { steps: 20_000, level: 6 };

/// What is known of the values below a least counterexample.
pub(super) struct Hypothesis {
    formula: Term,
    pub witnesses: Vec<Term>,
    /// In terms of the witnesses.
    pub scheme: Scheme,
    /// How many lemmas may still be nested.
    depth: u32,
}

impl Session<'_, '_> {
    /// A theorem is worth an induction even where no recursion suggests one.
    pub fn by_induction(&mut self, premises: &[Premise], is_theorem: bool) -> Option<Certificate> {
        let own = self.set_ambient_aside(premises);
        let formulas: Vec<Term> = own.iter().map(|premise| premise.formula).collect();
        let is_recursive = is_theorem || has_recursion(self.kernel.terms(), &formulas);
        let unfolded = match self.unfold(own) {
            Prepared::Refuted(certificate) => return Some(certificate),
            Prepared::Open(unfolded) => unfolded,
        };
        let conjectures = if is_recursive { self.conjectures(&unfolded) } else { Vec::new() };
        let round = |this: &mut Self, (depth, effort)| {
            this.effort = effort;
            conjectures.iter().find_map(|conjecture| this.by_lemma(&unfolded, conjecture, depth))
        };
        // A theorem is likely to be its own hypothesis, and a condition of a program is not.
        let early = &ROUNDS[..if is_theorem { 2 } else { 0 }];
        (early.iter().find_map(|&entry| round(self, entry)))
            .or_else(|| self.by_usual_lemmas(&unfolded))
            .or_else(|| self.by_one_index(&unfolded))
            .or_else(|| ROUNDS.iter().find_map(|&entry| round(self, entry)))
    }

    /// Proves a conjecture, and refutes `premises` with it.
    pub(super) fn by_lemma(
        &mut self,
        premises: &[Premise],
        conjecture: &Conjecture,
        depth: u32,
    ) -> Option<Certificate> {
        let all = self.prove(conjecture, depth)?;
        let instance = self.kernel.derive(&Rule::Instance(all, conjecture.values[..].into()));
        let [instance, all] = [instance, all].map(|formula| Premise { formula, rank: Rank::Given });
        self.search(&[premises, &[instance]].concat(), Effort { level: 0, ..self.effort })
            .or_else(|| self.search(&[premises, &[instance, all]].concat(), self.effort))
    }

    /// The conjecture as a known universal.
    pub(super) fn prove(&mut self, conjecture: &Conjecture, depth: u32) -> Option<Term> {
        let build = self.kernel.build();
        let counterexample = build.and(&conjecture.conditions);
        let body = build.not(counterexample);
        let all = build.close(Binder::ForAll, &conjecture.variables, body);
        let denial = build.not(all);
        trace!("conjecture {depth} {}", self.kernel.terms().display(all));
        self.schemes(conjecture).into_iter().find(|scheme| {
            self.rule_out(denial, |this| this.induct(all, &conjecture.variables, scheme, depth))
        })?;
        trace!("lemma {}", self.kernel.terms().display(all));
        Some(all)
    }

    /// Refutes the known denial of `all`.
    fn induct(
        &mut self,
        all: Term,
        variables: &[Term],
        scheme: &Scheme,
        depth: u32,
    ) -> Option<Certificate> {
        trace!("induction on {}", self.kernel.terms().display(scheme.measure));
        let measure = self.kernel.build().close(Binder::Lambda, variables, scheme.measure);
        let least = self.kernel.derive(&Rule::Least(all, measure));
        let witnesses = Some(self.kernel.witnesses().to_vec()).filter(|w| !w.is_empty())?;
        let (least, build) = (self.kernel.detach(least), self.kernel.build());
        let holds = build.open(all, &witnesses);
        let fails = build.not(holds);
        let conditions = build.terms().conjuncts(fails);
        let mut known = build.terms().conjuncts(least).into_iter();
        let formula = known.find(|part| !conditions.contains(part)).unwrap_or(Term::TRUE);
        let scheme = scheme.renamed(build, variables, &witnesses);
        let premises = conditions.into_iter().map(|formula| Premise { formula, rank: Rank::Goal });
        self.take_apart(premises.collect(), &Hypothesis { formula, witnesses, scheme, depth }, 0)
    }

    /// Makes the splits of the scheme from the one at `position` on.
    fn take_apart(
        &mut self,
        premises: Vec<Premise>,
        hypothesis: &Hypothesis,
        position: usize,
    ) -> Option<Certificate> {
        let Some(&split) = hypothesis.scheme.splits.get(position) else {
            return self.case(premises, hypothesis);
        };
        let go_on = |this: &mut Self, formula| {
            let premises = [&[Premise { formula, rank: Rank::Goal }], &premises[..]].concat();
            this.take_apart(premises, hypothesis, position + 1)
        };
        match split {
            Split::On(condition) => self.either_way(condition, go_on),
            Split::Built(value, end) => {
                let ways = self.kernel.derive(&Rule::Cases(value, end));
                self.each_way(ways, go_on)
            }
        }
    }

    fn case(&mut self, premises: Vec<Premise>, hypothesis: &Hypothesis) -> Option<Certificate> {
        let mut premises = match self.unfold(premises) {
            Prepared::Refuted(certificate) => return Some(certificate),
            Prepared::Open(premises) => premises,
        };
        let all = self.kernel.simplify(hypothesis.formula);
        let mut instances = Vec::new();
        for values in self.predecessors(hypothesis, &premises) {
            let instance = self.kernel.derive(&Rule::Instance(all, values[..].into()));
            instances.push(self.conclusion_of(instance, &premises));
        }
        premises
            .extend(instances.into_iter().map(|formula| Premise { formula, rank: Rank::Given }));
        self.by_cases(premises, &|this, premises| {
            if let Some(certificate) = this.by_rewriting(premises) {
                return Some(certificate);
            }
            let all = Premise { formula: this.kernel.simplify(all), rank: Rank::Theorem };
            let (with_all, effort) = ([premises, &[all]].concat(), this.effort);
            let without = Effort { steps: effort.steps / 2, ..effort };
            (this.search(premises, without).or_else(|| this.search(&with_all, effort))).or_else(
                || {
                    let depth = hypothesis.depth.checked_sub(1)?;
                    let conjectures = this.conjectures(premises);
                    conjectures
                        .iter()
                        .find_map(|conjecture| this.by_lemma(&with_all, conjecture, depth))
                },
            )
        })
    }
}
