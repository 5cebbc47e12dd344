//! Which rules the terms of a model suggest, and what each costs.

use std::rc::Rc;

use resolvent_kernel::{Rule, term};
use resolvent_logic::{Meaning, Node, Op, Sort, SortKind, Term, Terms};

use super::enclosures::{enclosures, inner_range};
use super::model::is_extensional;
use super::patterns::{Operand, Quantifier};
use super::{Offer, Offers, Search};
use crate::call::Call;
use crate::term_map::subterms;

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

/// The named members in an intersection or a difference of `sets`, which no law of sizes brings out.
fn buried_members(terms: &Terms, sets: &[(Term, super::Cost)]) -> Vec<Term> {
    let mut inner = Vec::new();
    for &(set, _) in sets.iter().filter(|set| set.1 == 0) {
        if let Some((Op::Intersection | Op::Without, operands)) = terms.as_op(set) {
            inner.extend(
                operands.iter().filter(|&&it| terms.operands_of(Op::Singleton, it).is_none()),
            );
        }
    }
    let members = subterms(terms, &inner).into_iter().filter(|&term| terms.is_closed(term));
    members.filter_map(|term| Some(terms.operands_of(Op::Singleton, term)?[0])).collect()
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
            Op::Apply => {
                let meaning =
                    terms.as_symbol(operands[0]).map(|symbol| terms.symbol(symbol).meaning);
                if let Some(Meaning::Defined(_)) = meaning {
                    let is_small =
                        |&x| terms.as_integer(x).is_some_and(|x| i8::try_from(x).is_ok());
                    let is_tabled = operands[1..].iter().all(is_small);
                    // An instance that the model breaks may well settle the goal with no unfolding.
                    if !offers.is_urgent {
                        self.offer(Rule::Meaning(term), generation + u32::from(!is_tabled), offers);
                    }
                    self.offer_caller(term, generation, offers);
                }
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
    fn offer_caller(&mut self, term: Term, generation: super::Cost, offers: &mut Offers) {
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

    fn offer_set_lemmas(&mut self, offers: &mut Offers) {
        let terms = self.kernel.terms();
        let measures = self
            .model
            .applications
            .iter()
            .filter(|found| matches!(found.0, Op::Cardinality | Op::IsFinite));
        let mut sets: Vec<_> =
            measures.map(|found| (terms.children(found.1)[0], self.generation(found.1))).collect();
        if sets.is_empty() {
            return;
        }
        sets.sort_unstable();
        sets.dedup_by_key(|found| found.0);
        let is_set = |term: Term| matches!(terms.kind(terms.sort_of(term)), SortKind::Set(_));
        let equations = self.model.equations.iter().map(|equation| equation.0);
        for equation in
            equations.filter(|&equation| is_set(terms.children(equation)[0])).collect::<Vec<_>>()
        {
            self.offer_consequence(equation, Rule::Sizes(equation), offers);
        }
        let memberships: Vec<Term> = self.model.applications_of(Op::IsIn).collect();
        let buried = buried_members(self.kernel.terms(), &sets);
        for &(set, generation) in &sets {
            // Without such a member, two sets that differ only in it are plainly equal.
            for &member in buried.iter().filter(|_| generation <= 1) {
                let build = self.kernel.build();
                if build.terms().member_sort(build.terms().sort_of(set))
                    == Some(build.terms().sort_of(member))
                {
                    let rest = term!(build, (Cardinality (Without set (Singleton member))));
                    self.offer_as(Rule::Meaning(rest), generation + 2, 2, offers);
                }
            }
            let empty = self.kernel.build().empty_set_like(set);
            self.offer(Rule::Subset(empty, set), generation + 1, offers);
            self.offer(Rule::Subset(set, empty), generation + 1, offers);
            self.offer_enclosures(set, generation, offers);
            for &(other, other_generation) in sets.iter().filter(|other| other.0 != set) {
                let cost =
                    (generation + other_generation).min(generation.max(other_generation) + 1) + 1;
                if cost < offers.next_level && !self.is_separated(set, other, &memberships) {
                    self.offer(Rule::Subset(set, other), cost, offers);
                }
            }
            for &membership in &memberships {
                let &[member, owner] = self.kernel.terms().children(membership) else { continue };
                let cost = generation.max(self.generation(membership)) + 3;
                if owner == set && self.model.value(membership) == Some(1) && offers.affords(cost) {
                    let smaller =
                        term!(self.kernel.build(), (Cardinality (Without set (Singleton member))));
                    self.offer(Rule::Meaning(smaller), cost, offers);
                }
            }
        }
    }

    /// A universal about the counts in a multiset or a string of integers may confine them to a range.
    fn offer_multiset_sizes(&mut self, quantifiers: &[Rc<Quantifier>], offers: &mut Offers) {
        for index in 0..self.model.applications.len() {
            let (op, size) = self.model.applications[index];
            let (count, cost) = match op {
                Op::MultisetSize => (Op::Multiplicity, self.generation(size) + 1),
                Op::Length if self.generation(size) == 0 => (Op::Occurrences, 3),
                _ => continue,
            };
            let whole = self.kernel.terms().children(size)[0];
            let operands = [Operand::Variable(0), Operand::Closed(whole)];
            for quantifier in quantifiers {
                if quantifier.sorts[..] == [Sort::INTEGER]
                    && quantifier
                        .patterns
                        .iter()
                        .any(|it| it.op == count && it.operands[..] == operands)
                    && offers.affords(cost)
                    && let Some([low, high]) = inner_range(self.kernel.build(), quantifier.body)
                {
                    let build = self.kernel.build();
                    let multiset =
                        if op == Op::Length { term!(build, (MultisetOf whole)) } else { whole };
                    self.offer_as(Rule::Interval(multiset, low, high), cost, 1, offers);
                }
            }
        }
    }

    /// Whether the model has a member of `set` that is not in `other`, or they differ in sort.
    fn is_separated(&mut self, set: Term, other: Term, memberships: &[Term]) -> bool {
        let sort = self.kernel.terms().sort_of(set);
        sort != self.kernel.terms().sort_of(other)
            || memberships.iter().any(|&membership| {
                let terms = self.kernel.terms();
                let &[x, owner] = terms.children(membership) else { return false };
                terms.sort_of(owner) == sort && {
                    self.solver.spend(4);
                    let separates =
                        term!(self.kernel.build(), (And (IsIn x set) (Not (IsIn x other))));
                    self.evaluate(separates, &[]).0 == Some(1)
                }
            })
    }

    /// A set builder is finite if it confines its variable to a range, to the image of one, or to a set.
    fn offer_enclosures(&mut self, set: Term, generation: super::Cost, offers: &mut Offers) {
        if !matches!(self.kernel.terms().node(set), Node::Bind(..))
            || !offers.affords(generation + 1)
        {
            return;
        }
        self.solver.spend(20);
        for rule in enclosures(self.kernel.build(), set) {
            self.offer(rule, generation + 1, offers);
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
