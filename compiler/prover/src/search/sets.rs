//! Lemmas about the sizes of sets and multisets.

use std::rc::Rc;

use resolvent_kernel::{Rule, term};
use resolvent_logic::{Node, Op, Sort, SortKind, Term, Terms};

use super::enclosures::{enclosures, inner_range};
use super::patterns::{Operand, Quantifier};
use super::{Cost, Offers, Search};
use crate::term_map::subterms;

impl Search<'_, '_> {
    pub(super) fn offer_set_lemmas(&mut self, offers: &mut Offers) {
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
    pub(super) fn offer_multiset_sizes(
        &mut self,
        quantifiers: &[Rc<Quantifier>],
        offers: &mut Offers,
    ) {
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
    fn offer_enclosures(&mut self, set: Term, generation: Cost, offers: &mut Offers) {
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
}

/// The named members in an intersection or a difference of `sets`, which no law of sizes brings out.
fn buried_members(terms: &Terms, sets: &[(Term, Cost)]) -> Vec<Term> {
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
