//! Lemmas that link the occurrences in strings with their entries, and with the relations between them.

use std::rc::Rc;

use resolvent_kernel::{Linear, Literal, Normalizer, Rule, term};
use resolvent_logic::{Op, Term};

use super::patterns::{Operand, Quantifier};
use super::segments::is_stretch;
use super::{Cost, Offer, Offers, Search};

/// The permutation that a universal with this `body` spells out in counts.
pub(super) fn permutation_in(build: &mut Normalizer, body: Term) -> Option<Term> {
    let (form, true) = Literal::of(build.terms(), body).form(build.terms())? else { return None };
    let mut sides = [Vec::new(), Vec::new()];
    for (count, coefficient) in form.parts {
        let string = match build.parts(count)? {
            (Op::Occurrences, operands) if build.terms().reach(operands[0]) > 0 => operands[1],
            (Op::IfThenElse, cases) => {
                let sort = build.terms().sort_of(*build.terms().children(cases[0]).first()?);
                let variable = build.bound(0, sort);
                term!(build, (UnitString {build.solve(cases[0], variable)?}))
            }
            _ => return None,
        };
        sides[usize::from(coefficient.is_one())].push(string);
    }
    let (terms, sort) = (build.terms(), build.terms().sort_of(*sides[1].first()?));
    let fits = |&string: &Term| terms.is_closed(string) && terms.sort_of(string) == sort;
    let is_open = |&string: &Term| !is_stretch(terms, string);
    (sides.iter().flatten().all(fits) && sides.iter().flatten().any(is_open)).then_some(())?;
    let sides = sides.map(|strings| build.join(sort, &strings));
    Some(build.op(Op::IsPermutation, &sides))
}

impl Search<'_, '_> {
    pub(super) fn offer_counts(&mut self, quantifiers: &[Rc<Quantifier>], offers: &mut Offers) {
        let counted = self.observed_strings(Op::Occurrences, quantifiers);
        if counted.is_empty() {
            return;
        }
        let relations = self.model.equations.iter().map(|equation| equation.0);
        for relation in
            relations.chain(self.model.applications_of(Op::IsSubstring)).collect::<Vec<_>>()
        {
            self.offer_consequence(relation, Rule::Counts(relation), offers);
        }
        for quantifier in quantifiers {
            let cost = self.generation(quantifier.formula) + 1;
            if let Some(permutation) = quantifier.permutation {
                self.offer(Rule::Meaning(permutation), cost, offers);
            }
        }
        let (indexed, is_tally) =
            (self.observed_strings(Op::EntryAt, quantifiers), self.is_tally());
        let surcharge = |search: &Self, string: Term| {
            let has_positions = is_stretch(search.kernel.terms(), string)
                || indexed.iter().any(|found| found.0 == string);
            if has_positions && !is_tally { 1 } else { 3 + Cost::from(is_tally) }
        };
        for (string, generation) in counted {
            let rule = Rule::EntriesOccur(string);
            if !self.applied.contains(&rule)
                && offers.affords(generation.min(1).max(generation / 2) + surcharge(self, string))
            {
                offers.chosen.push(Offer { rule, generation: 2, owner: None });
            }
        }
        for count in self.model.applications_of(Op::Occurrences).collect::<Vec<_>>() {
            let string = self.kernel.terms().children(count)[1];
            let cost = self.generation(count) + surcharge(self, string);
            if self.model.value(count) != Some(0) && offers.affords(cost) {
                let zero = self.kernel.build().integer(0);
                self.offer(Rule::Mean(count, zero), cost, offers);
                if self.is_miscounted(count) {
                    self.offer(Rule::Repeats(count), cost + 1, offers);
                }
            }
        }
    }

    /// Whether the goal compares counts with each other, as a permutation does. That seldom turns on
    /// where an entry stands.
    fn is_tally(&self) -> bool {
        let terms = self.kernel.terms();
        let atoms = self.solver.relevant().iter().map(|&lit| self.solver.atom(lit));
        atoms.filter(|&atom| self.generation(atom) == 0).any(|atom| {
            let Some(&[sum, _]) = terms.operands_of(Op::Equal, atom) else { return false };
            let parts = Linear::of(terms, sum).parts.into_iter();
            parts.filter(|part| terms.operands_of(Op::Occurrences, part.0).is_some()).count() > 1
        })
    }

    /// The strings whose occurrences, or entries, are spoken of: `op` has them as its second operand.
    fn observed_strings(&self, op: Op, quantifiers: &[Rc<Quantifier>]) -> Vec<(Term, Cost)> {
        let terms = self.kernel.terms();
        let ground = self
            .model
            .applications_of(op)
            .map(|term| (terms.children(term)[1], self.generation(term)));
        let mut strings: Vec<_> = ground.collect();
        for quantifier in quantifiers {
            for pattern in quantifier.patterns.iter().filter(|pattern| pattern.op == op) {
                if let Operand::Closed(string) = pattern.operands[1] {
                    strings.push((string, self.generation(quantifier.formula)));
                }
            }
        }
        strings.sort_unstable();
        strings.dedup_by_key(|found| found.0);
        strings
    }

    /// Whether the model has a repetition in a count or among the entries, but not in both.
    fn is_miscounted(&self, count: Term) -> bool {
        let (terms, model) = (self.kernel.terms(), &self.model);
        let &[x, string] = terms.children(count) else { return false };
        let mut positions = model.applications.iter().filter_map(|&(op, read)| {
            let ((Op::Apply, &[whole, index]) | (Op::EntryAt, &[index, whole])) =
                (op, terms.children(read))
            else {
                return None;
            };
            let is_x =
                terms.sort_of(read) == terms.sort_of(x) && model.value(read) == model.value(x);
            let is_read =
                || model.value(whole) == model.value(string) || terms.mentions(string, whole);
            (is_x && is_read()).then(|| model.value(index))
        });
        let is_repeated = positions.next().is_some_and(|first| positions.any(|at| at != first));
        is_repeated != (model.value(count) > Some(1))
    }
}
