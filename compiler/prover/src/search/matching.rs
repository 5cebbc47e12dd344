//! Values for the variables of a universal: its patterns are matched up to the model's equalities,
//! and the terms that are present are tried at a surcharge.

use resolvent_kernel::term;
use resolvent_logic::{Op, Sort, Term, Terms};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::model::Value;
use super::patterns::{Operand, Pattern, Quantifier, solve_linear};
use super::segments::is_stretch;
use super::{Cost, Offers, Search};

/// The ways tried of cutting one concatenation to fit a pattern.
const MOST_CUTS: usize = 32;
/// The surcharge for trying any term of the right sort, where a pattern could give one.
const GUESS: Cost = 4;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub variable: usize,
    pub term: Term,
    pub value: Option<Value>,
}

/// Values for some of the variables, that belong together.
#[derive(Clone)]
pub(super) struct Match {
    pub choices: SmallVec<[Choice; 2]>,
    pub cost: Cost,
}

impl Search<'_, '_> {
    /// The affordable matches, cheapest first.
    pub(super) fn matches(&mut self, quantifier: &Quantifier, offers: &mut Offers) -> Vec<Match> {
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
                let cost = generation + quantifier.surcharge(point);
                self.add_single(point.variable, point.term, cost, offers, &mut matches);
            }
            for variable in 0..quantifier.sorts.len() {
                self.add_guesses(quantifier, variable, offers, &mut matches);
            }
        }
        let key = |found: &Match| {
            found.choices.iter().map(|c| (c.variable, c.term)).collect::<SmallVec<[_; 2]>>()
        };
        matches.sort_by_key(|found| found.cost);
        let mut seen = FxHashSet::default();
        matches.retain(|found| seen.insert(key(found)));
        self.solver.spend(2 * matches.len());
        matches
    }

    /// Matches `variable` with any term of its sort.
    fn add_guesses(
        &mut self,
        quantifier: &Quantifier,
        variable: usize,
        offers: &mut Offers,
        matches: &mut Vec<Match>,
    ) {
        let (sort, is_matched) = (quantifier.sorts[variable], quantifier.is_matched[variable]);
        let has_points = quantifier.points.iter().any(|point| point.variable == variable);
        let mut surcharge = if is_matched { GUESS } else { has_points.into() };
        // A denied existential goal has no other source of witnesses.
        if self.generation(quantifier.formula) == 0 {
            let mut choices = matches.iter().flat_map(|found| &found.choices);
            let has_match = choices.any(|choice| choice.variable == variable);
            surcharge = surcharge.min(if has_match && is_matched { 2 } else { 1 });
        }
        if !offers.affords(surcharge) {
            return;
        }
        for (term, generation) in self.guesses(sort) {
            let terms = self.kernel.terms();
            let is_compound = sort == Sort::INTEGER && !terms.children(term).is_empty();
            let oddness = match is_matched && is_amount(terms, term) {
                true => GUESS,
                false => Cost::from(is_compound && generation > 0),
            };
            self.add_single(variable, term, generation + oddness + surcharge, offers, matches);
        }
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
}

/// Whether `term` is a number that seldom serves as an index or an entry.
fn is_amount(terms: &Terms, term: Term) -> bool {
    let is_amount =
        |op| matches!(op, Op::Occurrences | Op::Multiplicity | Op::SumRange | Op::IfThenElse);
    terms.sort_of(term) == Sort::INTEGER && terms.as_op(term).is_some_and(|(op, _)| is_amount(op))
}
