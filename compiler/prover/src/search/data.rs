//! Lemmas about the values of inductive types. A value is taken apart only when it is observed.

use resolvent_kernel::Rule;
use resolvent_logic::{Op, Term, Terms};

use super::model::Model;
use super::{Offers, Search};

pub(super) fn is_data(terms: &Terms, term: Term) -> bool {
    terms.constructors(terms.sort_of(term)).is_some()
}

fn is_observer(op: Op) -> bool {
    matches!(op, Op::IsConstructor(_) | Op::Select(..) | Op::Size)
}

impl Model {
    /// The constructed terms in the class of `term`.
    fn constructions(&self, term: Term) -> impl Iterator<Item = (Op, Term)> {
        self.applications.iter().copied().filter(move |&(op, made)| {
            matches!(op, Op::Construct(..)) && self.value(made) == self.value(term)
        })
    }

    /// Whether terms in different classes might have to be equal. A recursive type always has a
    /// new value for a class that has no constructor.
    pub fn may_coincide(&self, terms: &Terms, a: Term, b: Term) -> bool {
        let sort = terms.sort_of(a);
        let Some(constructors) = terms.constructors(sort) else { return true };
        match (self.constructions(a).next(), self.constructions(b).next()) {
            (Some(one), Some(other)) => one.0 == other.0,
            _ => !constructors.iter().any(|constructor| constructor.is_recursive(sort)),
        }
    }
}

impl Search<'_, '_> {
    pub(super) fn offer_data_lemmas(&mut self, offers: &mut Offers) {
        let (terms, model) = (self.kernel.terms(), &self.model);
        let mut rules = Vec::new();
        for &(op, term) in &model.applications {
            if is_observer(op) {
                let value = terms.children(term)[0];
                rules.push(match model.constructions(value).next() {
                    Some((_, made)) => (Rule::Meaning(made), self.generation(made)),
                    None => (Rule::Constructed(value), self.generation(term) + 1),
                });
            } else if matches!(op, Op::Construct(..)) {
                // An equation with a constructed side may also close a cycle, which sizes rule out.
                let is_shared = model.constructions(term).nth(1).is_some();
                let is_equated = model.links.iter().any(|link| link.ends.contains(&term));
                let cost = self.generation(term) + if is_shared { 0 } else { 2 };
                rules.extend(is_equated.then_some((Rule::Meaning(term), cost)));
            }
        }
        for &(equation, holds) in &model.equations {
            let sides = terms.children(equation);
            if !holds && is_data(terms, sides[0]) && model.may_coincide(terms, sides[0], sides[1]) {
                rules.push((Rule::Meaning(equation), self.generation(equation) + 1));
            }
        }
        self.solver.spend(rules.len() * model.applications.len() / 8);
        for (rule, cost) in rules {
            self.offer(rule, cost, offers);
        }
    }
}
