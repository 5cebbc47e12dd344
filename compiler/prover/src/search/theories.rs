//! Which rules the terms of a model suggest, and what each costs.

use std::rc::Rc;

use resolvent_kernel::Rule;
use resolvent_logic::{Op, Term};

use super::model::is_extensional;
use super::patterns::Quantifier;
use super::{Cost, Offer, Offers, Search};
use crate::call::Call;

/// The relations that `Rule::Meaning` turns into quantified formulas.
pub(super) fn is_defined_relation(op: Op) -> bool {
    matches!(
        op,
        Op::IsPermutation
            | Op::IsSubset
            | Op::IsSubstring
            | Op::IsUniversallyRelated
            | Op::IsConformal
    )
}

impl Search<'_, '_> {
    pub(super) fn offer_theory_lemmas(
        &mut self,
        quantifiers: &[Rc<Quantifier>],
        offers: &mut Offers,
    ) {
        for index in 0..self.model.applications.len() {
            let (op, term) = self.model.applications[index];
            self.offer_for_term(op, term, offers);
        }
        self.offer_counts(quantifiers, offers);
        self.offer_segment_lemmas(quantifiers, offers);
        self.offer_values(offers);
        self.offer_set_lemmas(offers);
        self.offer_multiset_sizes(quantifiers, offers);
        self.offer_data_lemmas(offers);
        self.offer_products(offers);
        self.offer_extensional_congruences(offers);
    }

    fn offer_for_term(&mut self, op: Op, term: Term, offers: &mut Offers) {
        let (terms, generation) = (self.kernel.terms(), self.generation(term));
        let operands = terms.children(term);
        match op {
            Op::Apply if terms.definition(operands[0]).is_some() => {
                let is_small = |&x| terms.as_integer(x).is_some_and(|x| i8::try_from(x).is_ok());
                let is_tabled = operands[1..].iter().all(is_small);
                // An instance that the model breaks may well settle the goal with no unfolding.
                if !offers.is_urgent {
                    self.offer(Rule::Meaning(term), generation + u32::from(!is_tabled), offers);
                }
                self.offer_caller(term, generation, offers);
            }
            Op::EntryAt if terms.as_op(operands[1]).is_some() => {
                self.offer(Rule::Meaning(term), generation, offers)
            }
            Op::Cardinality | Op::IsFinite => self.offer(Rule::Meaning(term), generation, offers),
            Op::Occurrences | Op::Multiplicity | Op::MultisetSize | Op::SumAll => {
                self.offer(Rule::Meaning(term), generation + 1, offers);
            }
            Op::Divide | Op::Remainder | Op::Modulo => {
                let is_linear = terms.as_integer(operands[1]).is_some();
                self.offer(
                    Rule::Quotient(term),
                    if is_linear { generation } else { generation + 2 },
                    offers,
                );
            }
            Op::Power => {
                self.offer(Rule::Meaning(term), generation + 1, offers);
                let others: Vec<Term> = self
                    .model
                    .applications_of(op)
                    .filter(|&other| other < term && self.have_one_base(term, other))
                    .collect();
                for other in others {
                    self.offer(
                        Rule::Powers(term, self.kernel.terms().children(other)[1]),
                        generation + self.generation(other) + 2,
                        offers,
                    );
                }
            }
            _ => {}
        }
    }

    /// A program works out the next value of a recursive function before anything names it.
    fn offer_caller(&mut self, term: Term, generation: Cost, offers: &mut Offers) {
        if generation <= 1
            && offers.affords(generation + 2)
            && let Some(call) = Call::of(self.kernel.terms(), term)
            && let Some(caller) =
                *self.callers.entry(term).or_insert_with(|| call.caller(self.kernel.build()))
        {
            self.offer_as(Rule::Meaning(caller), generation + 2, 2, offers);
        }
    }

    fn have_one_base(&self, power: Term, other: Term) -> bool {
        self.kernel.terms().children(power)[0] == self.kernel.terms().children(other)[0]
    }

    /// Offers what follows from `relation`, if that is true.
    pub(super) fn offer_consequence(&mut self, relation: Term, rule: Rule, offers: &mut Offers) {
        let generation = self.generation(relation);
        if self.model.value(relation) == Some(1)
            && !self.applied.contains(&rule)
            && self.lemma(&rule) != Term::TRUE
            && offers.affords(generation)
        {
            offers.chosen.push(Offer { rule, generation, owner: self.encodings.get(relation).lit });
        }
    }

    /// Arguments in different classes may still be equal strings, sets, functions or records.
    fn offer_extensional_congruences(&mut self, offers: &mut Offers) {
        let (terms, model) = (self.kernel.terms(), &self.model);
        let arguments = |&(op, term): &(Op, Term)| match op {
            Op::Apply => 1..terms.children(term).len(),
            Op::IsIn | Op::Occurrences | Op::Multiplicity | Op::SumAll => 0..1,
            _ => 0..0,
        };
        let is_candidate = |found: &&(Op, Term)| {
            terms.children(found.1)[arguments(found)]
                .iter()
                .any(|&argument| is_extensional(terms, argument))
        };
        let candidates: Vec<&(Op, Term)> = model.applications.iter().filter(is_candidate).collect();
        let mut pairs = Vec::new();
        for (index, &one) in candidates.iter().enumerate() {
            for &&(op, other) in &candidates[..index] {
                let operands = terms.children(one.1).iter().zip(terms.children(other)).enumerate();
                let may_be_equal = |(position, (&a, &b)): (usize, (&Term, &Term))| {
                    model.value(a) == model.value(b)
                        || arguments(one).contains(&position)
                            && is_extensional(terms, a)
                            && terms.sort_of(a) == terms.sort_of(b)
                            && model.may_coincide(terms, a, b)
                };
                if op == one.0
                    && model.value(one.1) != model.value(other)
                    && operands.into_iter().all(may_be_equal)
                {
                    pairs.push((other.min(one.1), other.max(one.1)));
                }
            }
        }
        self.solver.spend(candidates.len().pow(2) / 8);
        for (left, right) in pairs {
            self.offer(
                Rule::Congruence(left, right),
                self.generation(left) + self.generation(right) + 1,
                offers,
            );
        }
    }
}
