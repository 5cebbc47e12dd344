//! How often a costly check is made.
//!
//! An invariant over a whole array makes a loop quadratic. So once a run has spent its allowance,
//! such a check is made at intervals, which grow until it adds a constant to each pass. The cost is
//! counted in the evaluator's steps, so a run is checked alike on every machine.

/// Until a run has spent this much, everything is checked.
const ALLOWANCE: u64 = 20_000_000;
/// A check that costs no more than this is always made.
const CHEAP: u64 = 64;
/// Past the allowance, a check's interval doubles each time that it has spent this much.
const DOUBLING: u64 = 200_000;
/// What a check costs for each pass in the end.
const STEPS_PER_PASS: u64 = 2;

pub(crate) struct Budget {
    left: u64,
}

impl Budget {
    pub fn new(is_thorough: bool) -> Budget {
        Budget { left: if is_thorough { u64::MAX } else { ALLOWANCE } }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pace {
    passes_to_skip: u64,
    overspent: u64,
}

impl Pace {
    /// Counts a pass. Once it is due, it stays so until it is charged.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.passes_to_skip == 0;
        self.passes_to_skip -= u64::from(!is_due);
        is_due
    }

    pub fn charge(&mut self, budget: &mut Budget, steps: u64) {
        if steps <= CHEAP {
            return;
        }
        self.overspent += steps.saturating_sub(budget.left);
        budget.left = budget.left.saturating_sub(steps);
        let interval = 1 << (self.overspent / DOUBLING).min(62);
        self.passes_to_skip = (steps / STEPS_PER_PASS).min(interval) - 1;
    }

    /// A check that decides nothing is not worth even a low cost.
    pub fn charge_in_vain(&mut self, budget: &mut Budget, steps: u64) {
        self.charge(budget, steps.max(4 * CHEAP));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often a check of this cost is made in so many passes.
    fn checks_made(is_thorough: bool, steps: u64, passes: u64) -> u64 {
        let (mut budget, mut pace) = (Budget::new(is_thorough), Pace::default());
        let is_made = |_: &u64| pace.is_due().then(|| pace.charge(&mut budget, steps)).is_some();
        (0..passes).filter(is_made).count() as u64
    }

    #[test]
    fn nothing_is_passed_over_within_the_allowance_or_if_it_is_cheap_or_on_request() {
        assert_eq!(checks_made(false, ALLOWANCE / 1000, 1000), 1000);
        assert_eq!(checks_made(false, CHEAP, 1_000_000), 1_000_000);
        assert_eq!(checks_made(true, ALLOWANCE, 1000), 1000);
    }

    #[test]
    fn a_costly_check_goes_on_at_a_constant_cost_for_each_pass() {
        let made = |passes| checks_made(false, 10_000, passes);
        assert_eq!((made(2_000_000) - made(1_000_000)) * 10_000, 1_000_000 * STEPS_PER_PASS);
    }
}
