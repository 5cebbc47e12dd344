//! What the monitor has to say when the program has ended.

use resolvent_core::Site;
use resolvent_logic::{Meaning, Sort, Term, Terms};
use resolvent_vcgen::{ERASED, Reason};

use crate::symbols::{opaque_type_in, symbols_in};
use crate::{Monitor, Tally};

pub struct Findings {
    /// The claim that stopped the program, if one did.
    pub failure: Option<Failure>,
    /// The calls in which the program was stopped, innermost first.
    pub calls: Vec<Site>,
    /// How many more calls there were around those.
    pub outer_calls: usize,
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub reason: Reason,
    /// `None` if the fault is the innermost call's.
    pub at: Option<Site>,
    pub clause: Option<Site>,
    pub values: Vec<(String, String)>,
}

/// A clause that was not checked every time that it was reached.
pub struct Gap {
    pub site: Site,
    pub reason: Reason,
    pub times: u64,
    pub obstacle: Obstacle,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Obstacle {
    /// It was passed over to save time or memory.
    Cost,
    /// One evaluation went past the limit on steps.
    Size,
    /// It ranges over this type, whose values are not known.
    OpaqueType(String),
    /// It uses this definition, which has no body, or an implicit one.
    NoBody(String),
    /// It needs this abstract value, which the correspondence does not give by an equation.
    Relation(String),
    /// It needs a value that exists only in proofs.
    Erased,
    /// It rests on an unspecified value, an endless range, or too deep a recursion.
    Undecided,
}

impl Monitor {
    pub fn findings(mut self) -> Findings {
        let mut gaps: Vec<Gap> = Vec::new();
        for (check, tally) in self.plan.checks.iter().zip(&self.tallies) {
            let claim = &check.claim;
            let times = tally.skipped + tally.undecided;
            let Some(site) = claim.clause.or(claim.at).filter(|_| times > 0) else { continue };
            let obstacle = self.obstacle(claim.formula, tally);
            match gaps.iter_mut().find(|gap| gap.site == site && gap.obstacle == obstacle) {
                Some(gap) => gap.times += times,
                None => gaps.push(Gap { site, reason: claim.reason, times, obstacle }),
            }
        }
        let calls: Vec<_> = self.plan.board.calls().map(|call| self.plan.calls[call]).collect();
        let outer_calls = self.plan.board.depth() - calls.len();
        Findings { failure: self.failure.take(), calls, outer_calls, gaps }
    }

    fn obstacle(&self, formula: Term, tally: &Tally) -> Obstacle {
        if tally.undecided == 0 {
            return Obstacle::Cost;
        }
        let has_value = |symbol| {
            self.plan.readers.contains_key(&symbol) || self.model.value_of(symbol).is_some()
        };
        Obstacle::find(&self.terms, formula, &[], tally.ran_out, has_value)
    }
}

impl Obstacle {
    /// Why the evaluator could not decide a formula. The values of the `chosen` sorts are known.
    pub fn find(
        terms: &Terms,
        formula: Term,
        chosen: &[Sort],
        ran_out: bool,
        has_value: impl Fn(Term) -> bool,
    ) -> Obstacle {
        if let Some(name) = opaque_type_in(terms, formula, chosen) {
            return Obstacle::OpaqueType(name.into());
        }
        if ran_out {
            return Obstacle::Size;
        }
        let unknown = symbols_in(terms, formula).into_iter().filter(|&symbol| !has_value(symbol));
        let mut unknown = unknown.filter_map(|symbol| Some(terms.symbol(terms.as_symbol(symbol)?)));
        match unknown.find(|symbol| symbol.meaning == Meaning::Free && !symbol.name.is_empty()) {
            Some(symbol) if symbol.name == ERASED => Obstacle::Erased,
            Some(symbol) if symbol.name.starts_with("Conc.") => {
                Obstacle::Relation(symbol.name.clone())
            }
            Some(symbol) if symbol.name != "outside" => Obstacle::NoBody(symbol.name.clone()),
            _ => Obstacle::Undecided,
        }
    }
}
