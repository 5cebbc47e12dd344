//! Congruence closure of a model. Only what explains a clash becomes a lemma.

use std::collections::hash_map::Entry;

use resolvent_kernel::Rule;
use resolvent_logic::{Term, Terms};
use smallvec::SmallVec;

use super::model::{Model, Value, has_class};
use super::{Offer, Search};

/// Why two classes were merged: a true equation, or one operator on equal operands.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub ends: [Term; 2],
    is_congruence: bool,
}

impl Search<'_, '_> {
    /// Gives each term of the model its class. True if that led to new lemmas.
    pub(super) fn repair_congruence(&mut self) -> bool {
        let (terms, model) = (self.kernel.terms(), &mut self.model);
        let (clashes, passes) = model.close(terms);
        self.solver.spend(2 * passes * model.applications.len());
        let mut rules = Vec::new();
        for [left, right] in clashes {
            model.explain_congruence(terms, left, right, &mut rules);
        }
        for &(equation, holds) in &model.equations {
            let sides = terms.children(equation);
            if !holds && model.value(sides[0]) == model.value(sides[1]) {
                model.explain(terms, sides[0], sides[1], &mut rules);
            }
        }
        self.solver.spend(rules.len() * model.links.len());
        let mut is_new = false;
        for rule in rules {
            let terms = match &rule {
                Rule::Congruence(left, right) => &[*left, *right][..],
                Rule::Transitivity(chain) => chain,
                _ => &[],
            };
            // Were late terms to pass for early ones, a chain of instances could go on for free.
            let generation =
                terms.iter().map(|&term| self.generation(term)).fold(self.level, u32::max);
            is_new |= self.apply(Offer { rule, generation, owner: None });
        }
        is_new
    }
}

impl Model {
    /// Gives the congruent numbers and formulas whose values differ, and the passes that it took.
    fn close(&mut self, terms: &Terms) -> (Vec<[Term; 2]>, usize) {
        for index in 0..self.equations.len() {
            if let (equation, true) = self.equations[index] {
                let sides = terms.children(equation);
                self.merge(Link { ends: [sides[0], sides[1]], is_congruence: false });
            }
        }
        let mut passes = 0;
        loop {
            passes += 1;
            let (links, mut clashes) = (self.links.len(), Vec::new());
            for index in 0..self.terms.len() {
                if has_class(terms, self.terms[index]) {
                    *self.values.entry(self.terms[index]) =
                        self.root(self.terms[index]).index() as Value;
                }
            }
            self.table.clear();
            for index in 0..self.applications.len() {
                let (op, term) = self.applications[index];
                let operands = terms.children(term).iter().map(|&operand| self.values.get(operand));
                match self.table.entry((op, terms.sort_of(term), operands.collect())) {
                    Entry::Vacant(slot) => drop(slot.insert(term)),
                    Entry::Occupied(slot) => {
                        let ends = [*slot.get(), term];
                        if has_class(terms, term) {
                            self.merge(Link { ends, is_congruence: true });
                        } else if self.values.get(ends[0]) != self.values.get(term) {
                            clashes.push(ends);
                        }
                    }
                }
            }
            if self.links.len() == links {
                return (clashes, passes);
            }
        }
    }

    fn root(&mut self, mut term: Term) -> Term {
        while let Some(parent) = self.parents.get(term) {
            *self.parents.entry(term) = self.parents.get(parent).or(Some(parent));
            term = parent;
        }
        term
    }

    fn merge(&mut self, link: Link) {
        let [left, right] = link.ends.map(|end| self.root(end));
        if left != right {
            *self.parents.entry(left.max(right)) = Some(left.min(right));
            self.links.push(link);
        }
    }

    fn explain_congruence(&self, terms: &Terms, left: Term, right: Term, rules: &mut Vec<Rule>) {
        let rule = Rule::Congruence(left.min(right), left.max(right));
        if !rules.contains(&rule) {
            rules.push(rule);
            for (&a, &b) in terms.children(left).iter().zip(terms.children(right)) {
                if a != b && has_class(terms, a) {
                    self.explain(terms, a, b, rules);
                }
            }
        }
    }

    /// Adds the rules by which two terms of one class are equal.
    fn explain(&self, terms: &Terms, from: Term, to: Term, rules: &mut Vec<Rule>) {
        // Each with the position of the term that it was reached from, and the link between them.
        let mut reached: Vec<(Term, Option<(usize, Link)>)> = vec![(from, None)];
        let mut at = 0;
        while let Some(&(term, origin)) = reached.get(at).filter(|found| found.0 != to) {
            let before = origin.map(|(position, _)| reached[position].0);
            for &link in self.links.iter().filter(|link| link.ends.contains(&term)) {
                let other = link.ends[usize::from(link.ends[0] == term)];
                if Some(other) != before {
                    reached.push((other, Some((at, link))));
                }
            }
            at += 1;
        }
        let mut chain = SmallVec::from_slice(&[to]);
        while let Some(&(_, Some((before, link)))) = reached.get(at) {
            if link.is_congruence {
                self.explain_congruence(terms, link.ends[0], link.ends[1], rules);
            }
            chain.push(reached[before].0);
            at = before;
        }
        // The same chain from its other end would be another rule.
        if from < to {
            chain.reverse();
        }
        if chain.len() > 2 {
            rules.push(Rule::Transitivity(chain));
        }
    }
}
