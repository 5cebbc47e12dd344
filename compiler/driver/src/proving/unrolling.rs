//! The verdicts of a procedure whose loops and recursion have been unrolled.

use std::num::NonZeroU32;

use resolvent_vcgen::{Reason, Unrolled};

use crate::proving::cascade::Prover;
use crate::proving::{Judgment, Outcome};

/// There is a goal for each round, so each gets only one in this many of the prover's steps.
pub(crate) const ECONOMY: u64 = 8;

/// Makes one judgment of those that a claim has had in each round: the worst, from the earliest
/// round. Nothing after the first cut stays proved.
pub(crate) fn gather_rounds(judgments: &mut Vec<Judgment>, unrolled: &Unrolled) {
    let Unrolled { rounds, unaffected, ref cuts, .. } = *unrolled;
    let badness = |judgment: &Judgment| match judgment.outcome {
        Outcome::Refuted { .. } => 2,
        Outcome::Unknown { .. } => 1,
        Outcome::Proved | Outcome::Assumed | Outcome::Within(_) => 0,
    };
    let mut gathered: Vec<Judgment> = Vec::new();
    for mut judgment in judgments.split_off(unaffected) {
        if judgment.reason == Reason::NoRepetition && badness(&judgment) < 2 {
            continue;
        }
        match &mut judgment.outcome {
            Outcome::Proved => judgment.outcome = Outcome::Within(rounds),
            // Those of many rounds are more than anybody would read.
            Outcome::Unknown { givens, .. } => givens.clear(),
            _ => {}
        }
        let claim = |it: &Judgment| (it.reason, it.at, it.clause);
        match gathered.iter_mut().find(|known| claim(known) == claim(&judgment)) {
            Some(known) if badness(known) < badness(&judgment) => *known = judgment,
            Some(_) => {}
            None => gathered.push(judgment),
        }
    }
    judgments.extend(gathered);
    judgments.extend(cuts.iter().map(|&at| Judgment {
        reason: Reason::BeyondRounds(rounds),
        at,
        clause: None,
        outcome: Outcome::Within(rounds),
        prover: Prover::Builtin,
        is_cached: false,
        attempts: Vec::new(),
        diagnosis: None,
    }));
}

/// Fewer rounds to try, if nothing has failed but the prover could not decide so many.
pub(crate) fn retreat(judgments: &[Judgment], unrolled: &Unrolled) -> Option<NonZeroU32> {
    let outcomes = || judgments[unrolled.unaffected..].iter().map(|judgment| &judgment.outcome);
    let is_undecided = outcomes().any(|it| matches!(it, Outcome::Unknown { .. }))
        && !outcomes().any(|it| matches!(it, Outcome::Refuted { .. }));
    NonZeroU32::new(unrolled.rounds * 2 / 3).filter(|_| is_undecided)
}
