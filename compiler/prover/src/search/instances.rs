//! Instances of universals: patterns are matched up to the model's equalities, the matches are
//! joined, and only the instances that the model does not satisfy are offered.

use resolvent_kernel::{Rule, term};
use resolvent_logic::{Op, Sort, Term, Terms};
use smallvec::{SmallVec, smallvec};

use super::model::Value;
use super::patterns::{Operand, Pattern, Quantifier, solve_linear};
use super::segments::is_stretch;
use super::{Cost, Offer, Offers, Search};

/// For one universal in one round: the joins tried, and the instances offered.
const MOST_TRIES: usize = 3_000;
const MOST_INSTANCES: usize = 8;
/// The ways tried of cutting one concatenation to fit a pattern.
const MOST_CUTS: usize = 32;
/// The surcharge for trying any term of the right sort, where a pattern could give one.
const GUESS: Cost = 4;
/// The surcharge for making up a term that one pattern would have matched whole.
const SPECULATION: Cost = 1;

#[derive(Clone, Copy)]
struct Choice {
    variable: usize,
    term: Term,
    value: Option<Value>,
}

/// Values for some of the variables, that belong together.
#[derive(Clone)]
struct Match {
    choices: SmallVec<[Choice; 2]>,
    cost: Cost,
}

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

/// Whether `term` is a number that seldom serves as an index or an entry.
fn is_tally(terms: &Terms, term: Term) -> bool {
    let is_tally =
        |op| matches!(op, Op::Occurrences | Op::Multiplicity | Op::SumRange | Op::IfThenElse);
    terms.sort_of(term) == Sort::INTEGER && terms.as_op(term).is_some_and(|(op, _)| is_tally(op))
}

impl Search<'_, '_> {
    pub(super) fn offer_instances(
        &mut self,
        quantifiers: &[std::rc::Rc<Quantifier>],
        offers: &mut Offers,
    ) {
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

    /// The affordable matches, cheapest first.
    fn matches(&mut self, quantifier: &Quantifier, offers: &mut Offers) -> Vec<Match> {
        let mut matches = Vec::new();
        for pattern in &quantifier.patterns {
            self.solver.spend(1 + self.model.applications.len() / 16);
            for index in 0..self.model.applications.len() {
                let (op, term) = self.model.applications[index];
                if op == pattern.op && self.kernel.terms().sort_of(term) == pattern.sort {
                    self.match_pattern(quantifier, pattern, term, offers, &mut matches);
                }
            }
        }
        // A guard says nothing of interest about a term that nobody has mentioned.
        if !self.encodings.get(quantifier.formula).is_guard {
            let generation = self.generation(quantifier.formula);
            for &point in &quantifier.points {
                let cost = generation + Search::surcharge(quantifier, point);
                self.add_single(point.variable, point.term, cost, offers, &mut matches);
            }
            for (variable, &sort) in quantifier.sorts.iter().enumerate() {
                let has_points = quantifier.points.iter().any(|point| point.variable == variable);
                let surcharge =
                    if quantifier.is_matched[variable] { GUESS } else { has_points.into() };
                // A denied existential goal has no other source of witnesses.
                let has_match = matches
                    .iter()
                    .any(|found| found.choices.iter().any(|c| c.variable == variable));
                let most = if has_match && quantifier.is_matched[variable] { 2 } else { 1 };
                let surcharge = if generation == 0 { surcharge.min(most) } else { surcharge };
                if offers.affords(surcharge) {
                    for (term, mut generation) in self.guesses(sort) {
                        let is_read =
                            quantifier.is_matched[variable] && is_tally(self.kernel.terms(), term);
                        let is_compound =
                            sort == Sort::INTEGER && !self.kernel.terms().children(term).is_empty();
                        generation +=
                            if is_read { GUESS } else { Cost::from(is_compound && generation > 0) };
                        self.add_single(
                            variable,
                            term,
                            generation + surcharge,
                            offers,
                            &mut matches,
                        );
                    }
                }
            }
        }
        let key = |found: &Match| {
            found.choices.iter().map(|c| (c.variable, c.term)).collect::<SmallVec<[_; 2]>>()
        };
        matches.sort_by_key(|found| found.cost);
        let mut seen = rustc_hash::FxHashSet::default();
        matches.retain(|found| seen.insert(key(found)));
        self.solver.spend(2 * matches.len());
        matches
    }

    fn add_single(
        &mut self,
        variable: usize,
        term: Term,
        cost: Cost,
        offers: &mut Offers,
        matches: &mut Vec<Match>,
    ) {
        if offers.affords(cost) {
            matches.push(Match { choices: smallvec![self.choice(variable, term)], cost });
        }
    }

    fn choice(&mut self, variable: usize, term: Term) -> Choice {
        Choice { variable, term, value: self.evaluate(term, &[]).0 }
    }

    fn match_pattern(
        &mut self,
        quantifier: &Quantifier,
        pattern: &Pattern,
        term: Term,
        offers: &mut Offers,
        matches: &mut Vec<Match>,
    ) -> Option<()> {
        let mut found = Match { choices: SmallVec::new(), cost: self.generation(term) };
        if pattern.op == Op::Concatenate {
            let pieces = self.kernel.build().pieces(term);
            let limit = matches.len() + MOST_CUTS;
            return offers
                .affords(found.cost)
                .then(|| self.match_pieces(&pattern.operands, &pieces, found, matches, limit));
        }
        let terms = self.kernel.terms();
        let operands = terms.children(term);
        // What is counted in one stretch is worth counting in another, which may overlap it.
        let is_nearby = pattern.op == Op::Occurrences
            && matches!(pattern.operands[1], Operand::Closed(string)
                if self.model.value(string) != self.model.value(operands[1])
                    && is_stretch(terms, string)
                    && is_stretch(terms, operands[1])
                    && terms.children(string)[2] == terms.children(operands[1])[2]);
        found.cost += Cost::from(is_nearby) + if pattern.is_vague() { 2 } else { 0 };
        let fits = |(expected, &operand): (&Operand, &Term)| match *expected {
            Operand::Closed(closed) => {
                terms.sort_of(closed) == terms.sort_of(operand)
                    && (self.model.value(closed) == self.model.value(operand)
                        || is_nearby && is_stretch(terms, closed))
            }
            Operand::Variable(variable) => quantifier.sorts[variable] == terms.sort_of(operand),
            Operand::Other(sort) => sort == terms.sort_of(operand),
            _ => terms.sort_of(operand) == Sort::INTEGER,
        };
        if operands.len() != pattern.operands.len()
            || !pattern.operands.iter().zip(operands).all(fits)
            || !offers.affords(found.cost)
        {
            return None;
        }
        for (position, expected) in pattern.operands.iter().enumerate() {
            let operand = self.kernel.terms().children(term)[position];
            let choice = match *expected {
                Operand::Variable(variable) => self.choice(variable, operand),
                Operand::Linear { variable, ref factor, rest } => {
                    self.solver.spend(4);
                    let solution = solve_linear(self.kernel.build(), factor, rest, operand);
                    self.choice(variable, solution)
                }
                Operand::Cyclic { variable, rest, modulus } => {
                    // The pattern of the modulo itself gives the value for another place in a ring.
                    self.kernel.terms().operands_of(Op::Modulo, operand).is_none().then_some(())?;
                    found.cost += 1;
                    offers.affords(found.cost).then_some(())?;
                    let offset =
                        term!(self.kernel.build(), (Modulo (Subtract operand rest) modulus));
                    self.choice(variable, offset)
                }
                _ => continue,
            };
            match found.choices.iter().find(|earlier| earlier.variable == choice.variable) {
                Some(earlier) => (earlier.value == choice.value).then_some(())?,
                None => found.choices.push(choice),
            }
        }
        matches.push(found);
        Some(())
    }

    /// A variable takes any run of pieces, and anything else takes one.
    fn match_pieces(
        &mut self,
        pattern: &[Operand],
        pieces: &[Term],
        found: Match,
        matches: &mut Vec<Match>,
        limit: usize,
    ) {
        self.solver.spend(2);
        let ([expected, later @ ..], [piece, ..]) = (pattern, pieces) else {
            return matches.extend((pattern.is_empty() && pieces.is_empty()).then_some(found));
        };
        let spare = pieces.len().saturating_sub(later.len());
        let (shortest, longest) = match expected {
            Operand::Variable(_) if later.is_empty() => (spare, spare),
            Operand::Variable(_) => (1, spare.min(MOST_CUTS)),
            _ => (1, 1),
        };
        for length in shortest..=longest {
            let (mut found, terms) = (found.clone(), self.kernel.terms());
            let (sort, unit) =
                (terms.sort_of(*piece), terms.operands_of(Op::UnitString, *piece).map(|x| x[0]));
            match (expected, unit) {
                _ if matches.len() >= limit => return,
                (&Operand::Variable(variable), _) => {
                    let run = self.kernel.build().join(sort, &pieces[..length]);
                    found.choices.push(self.choice(variable, run));
                }
                (&Operand::Unit(variable), Some(entry)) => {
                    found.choices.push(self.choice(variable, entry))
                }
                (Operand::Unit(_), None) => return,
                _ => {}
            }
            self.match_pieces(later, &pieces[length..], found, matches, limit);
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
