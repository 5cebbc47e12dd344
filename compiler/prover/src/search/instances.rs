//! Instances of universals: the matches are joined, and only the instances that the model does not
//! satisfy are offered.

use std::rc::Rc;

use resolvent_kernel::Rule;
use resolvent_logic::Term;
use smallvec::{SmallVec, smallvec};

use super::matching::{Choice, Match};
use super::model::Value;
use super::patterns::Quantifier;
use super::{Cost, Offer, Offers, Search};

/// For one universal in one round: the joins tried, and the instances offered.
const MOST_TRIES: usize = 3_000;
const MOST_INSTANCES: usize = 8;
/// The surcharge for making up a term that one pattern would have matched whole.
const SPECULATION: Cost = 1;

struct Join<'a> {
    quantifier: &'a Quantifier,
    matches: &'a [Match],
    terms: SmallVec<[Option<Term>; 4]>,
    values: SmallVec<[Option<Value>; 4]>,
    tries: usize,
    /// How many matches the choices so far come from.
    joined: usize,
    /// Each with its cost, and the generation of the terms that it brings in.
    found: Vec<(Cost, Cost, Rule)>,
}

impl Search<'_, '_> {
    pub(super) fn offer_instances(&mut self, quantifiers: &[Rc<Quantifier>], offers: &mut Offers) {
        for quantifier in quantifiers {
            let (owner, generation) = (Some(quantifier.lit), self.generation(quantifier.formula));
            if let Some(rule) = quantifier.restatement.last()
                && !self.applied.contains(rule)
                && offers.affords(generation)
            {
                let rules = quantifier.restatement.iter().cloned();
                offers.chosen.extend(rules.map(|rule| Offer { rule, generation, owner }));
                continue;
            }
            if let Some([whole, factor]) = quantifier.division
                && let Some(quotient) = self.exact_cofactor(whole, factor)
            {
                let rule = Rule::Instance(quantifier.formula, smallvec![quotient]);
                if !self.applied.contains(&rule) && offers.affords(generation) {
                    offers.chosen.push(Offer { rule, generation, owner });
                }
            }
            let matches = self.matches(quantifier, offers);
            let count = quantifier.sorts.len();
            let (terms, values) = (smallvec![None; count], smallvec![None; count]);
            let mut join = Join {
                quantifier,
                matches: &matches,
                terms,
                values,
                tries: 0,
                joined: 0,
                found: Vec::new(),
            };
            self.join(&mut join, generation.saturating_sub(1), offers);
            self.solver.spend(join.tries / 2);
            join.found.sort_by_key(|found| found.0);
            let best = join.found.into_iter().take(MOST_INSTANCES);
            offers.chosen.extend(best.map(|(_, generation, rule)| Offer {
                rule,
                generation,
                owner,
            }));
        }
    }

    /// Extends the choices made so far by each match that agrees with them and has the next variable.
    fn join(&mut self, join: &mut Join, cost: Cost, offers: &mut Offers) {
        let Some(next) = join.terms.iter().position(Option::is_none) else {
            return self.judge(join, cost, offers);
        };
        if next > 0 && self.evaluate(join.quantifier.body, &join.values).0 == Some(1) {
            return;
        }
        for found in join.matches {
            let agrees = |choice: &Choice| match join.terms[choice.variable] {
                Some(term) => {
                    term == choice.term
                        || choice.value.is_some() && join.values[choice.variable] == choice.value
                }
                None => true,
            };
            if !found.choices.iter().any(|choice| choice.variable == next)
                || !found.choices.iter().all(agrees)
            {
                continue;
            }
            join.tries += 1;
            if join.tries > MOST_TRIES {
                return;
            }
            let before = (join.terms.clone(), join.values.clone());
            for choice in found.choices.iter().filter(|choice| before.0[choice.variable].is_none())
            {
                (join.terms[choice.variable], join.values[choice.variable]) =
                    (Some(choice.term), choice.value);
            }
            join.joined += 1;
            self.join(join, cost.max(found.cost), offers);
            join.joined -= 1;
            (join.terms, join.values) = before;
        }
    }

    /// An instance that the model breaks costs no more than its values; others pay for new terms.
    fn judge(&mut self, join: &mut Join, cost: Cost, offers: &mut Offers) {
        let price = match self.evaluate(join.quantifier.body, &join.values) {
            (Some(0), _) => cost,
            (Some(_), _) => return,
            (None, missing) => cost + missing.clamp(1, 2),
        };
        let is_speculative = price > cost && join.joined > 1 && join.quantifier.has_cover;
        let [price, cost] =
            [price, cost].map(|it| it + if is_speculative { SPECULATION } else { 0 });
        let rule =
            Rule::Instance(join.quantifier.formula, join.terms.iter().flatten().copied().collect());
        let is_new = |rule: &Rule| {
            !self.applied.contains(rule) && join.found.iter().all(|found| found.2 != *rule)
        };
        if price < offers.next_level && is_new(&rule) && offers.affords(price) {
            offers.is_urgent |= price == cost;
            join.found.push((price, cost + 1, rule));
            if join.found.len() >= 4 * MOST_INSTANCES {
                join.tries = join.tries.max(MOST_TRIES);
            }
        }
    }
}
