//! Running a procedure on one case after another.

use std::rc::Rc;

use resolvent_core::{ItemId, Site};
use resolvent_vcgen::Conditions;

use crate::Source;
use crate::cases::{Bench, Case, Outcome};
use crate::dice::Dice;
use crate::machine::{Fault, Halt, Hindrance, Setting};

/// So many cases may be made for each one that is to be admitted.
const ATTEMPTS_PER_RUN: u32 = 8;
/// What making a case counts as, in steps.
const OVERHEAD: u64 = 40;
/// Cases grow to this size over the first runs.
const GREATEST_SIZE: u8 = 9;
const MOST_KEPT: usize = 64;
/// Once this many more cases have been rejected than three times the admitted, the prover is asked.
const PATIENCE: u32 = 24;

/// A case that is cut short is shrunk for as long as this many such runs take.
const LONG_ATTEMPTS: u64 = 3;

/// How far a search goes.
#[derive(Clone, Copy)]
pub struct Effort {
    pub runs: u32,
    pub steps: u64,
    pub steps_per_run: u64,
    /// For a run that is suggested, or without which there would be none.
    pub steps_of_longest: u64,
    /// How often the prover may be asked for an input, and how often for a contract's results.
    pub proofs: u32,
}

/// A case that fails, made as small as it could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub input: Vec<(String, String)>,
    pub fault: Fault,
    /// The invariants and metrics that were false on the way to it.
    pub earlier: Vec<Fault>,
    /// What calls that were run from their contracts gave, where they had a choice.
    pub choices: Vec<(Site, String)>,
}

/// What has cut many runs short.
pub struct Shortfall {
    pub hindrance: Hindrance,
    pub times: u32,
    /// The smallest that was found, if the runs went on for too long.
    pub input: Vec<(String, String)>,
}

pub struct Search<'a> {
    pub bench: Bench<'a>,
    pub dice: Dice,
    effort: Effort,
    /// To be run before any that are made up.
    pub suggested: Vec<Case>,
    /// Some that were admitted, to be varied.
    kept: Vec<Case>,
    setting: Option<Rc<Setting>>,
    /// What the prover is asked to meet.
    inputs: Option<Conditions>,
    attempts: u32,
    steps: u64,
    proofs: u32,
    /// There was only one case to run.
    pub is_exhausted: bool,
    /// How many runs came to an end or failed.
    pub runs: u32,
    /// What cut other runs short, and how often.
    pub hindrances: Vec<(Hindrance, u32)>,
    /// The first case that each of them met, in the same order.
    hindered: Vec<Case>,
}

impl<'a> Search<'a> {
    pub fn new(
        source: Source<'a>,
        item: ItemId,
        is_linked: bool,
        seed: u64,
        effort: Effort,
    ) -> Self {
        let mut bench = Bench::new(source, item, is_linked);
        bench.machine.proofs_left = effort.proofs;
        bench.machine.steps_for_hints = effort.steps_per_run / 3;
        Search {
            dice: bench.dice(seed),
            bench,
            effort,
            suggested: Vec::new(),
            kept: Vec::new(),
            setting: None,
            inputs: None,
            attempts: 0,
            steps: 0,
            proofs: 0,
            is_exhausted: false,
            runs: 0,
            hindrances: Vec::new(),
            hindered: Vec::new(),
        }
    }

    /// The next case in which any claim is false.
    pub fn next_fault(&mut self) -> Option<(Case, Outcome)> {
        let Effort { runs, steps, steps_per_run, steps_of_longest, .. } = self.effort;
        while self.runs < runs
            && self.attempts / ATTEMPTS_PER_RUN < runs
            && (self.steps < steps || (self.is_stuck() && self.steps < steps_of_longest))
            && !self.is_exhausted
        {
            // A procedure that takes nothing may well have only one run.
            let is_suggested = !self.suggested.is_empty();
            let may_be_long = is_suggested
                || self.is_stuck()
                || (self.bench.takes_nothing() && self.attempts == 0);
            (self.attempts, self.steps) = (self.attempts + 1, self.steps + OVERHEAD);
            let Some(mut case) = self.next_case() else { continue };
            let limit = if may_be_long { steps_of_longest } else { steps_per_run };
            let outcome = self.bench.run_unless_passed(&mut case, limit);
            self.steps += if is_suggested { 0 } else { outcome.steps };
            self.note(&case, &outcome);
            if !outcome.faults.is_empty() {
                return Some((case, outcome));
            }
        }
        None
    }

    /// Whether every run so far has been too long.
    fn is_stuck(&self) -> bool {
        self.runs == 0 && self.hindrances.iter().any(|it| it.0 == Hindrance::TooLong && it.1 > 1)
    }

    fn note(&mut self, case: &Case, outcome: &Outcome) {
        let run = &self.bench.machine.run;
        self.is_exhausted = self.bench.takes_nothing() && !run.has_chosen && run.reads_taken == 0;
        match &outcome.halt {
            Some(Halt::Rejected) => {}
            Some(Halt::Hindered(hindrance)) => {
                match self.hindrances.iter_mut().find(|known| known.0 == *hindrance) {
                    Some(known) => known.1 += 1,
                    None => {
                        self.hindrances.push((hindrance.clone(), 1));
                        self.hindered.push(case.clone());
                    }
                }
            }
            None | Some(Halt::Failed) => {
                self.runs += 1;
                if self.kept.len() == MOST_KEPT {
                    self.kept.swap_remove(self.dice.rng.usize(..MOST_KEPT));
                }
                self.kept.push(case.clone());
            }
        }
    }

    fn next_case(&mut self) -> Option<Case> {
        let (bench, dice) = (&mut self.bench, &mut self.dice);
        dice.shake(GREATEST_SIZE.min(2 + (self.attempts / 6).min(GREATEST_SIZE.into()) as u8));
        if let Some(case) = self.suggested.pop() {
            return Some(case);
        }
        let hindered: u32 = self.hindrances.iter().map(|it| it.1).sum();
        let lag =
            self.attempts.saturating_sub(hindered).saturating_sub(self.runs.saturating_mul(4));
        if lag > PATIENCE * (self.proofs + 1) && self.proofs < self.effort.proofs {
            let (source, item) = (bench.machine.source, bench.routine.item);
            let inputs = || resolvent_vcgen::inputs(source.program, item, source.options);
            self.proofs += 1;
            return bench.proved_case(
                self.inputs.get_or_insert_with(inputs),
                self.proofs > 1,
                dice,
            );
        }
        // The more that are rejected, the more are made from those that were not.
        if dice.rng.u32(..=self.attempts) >= self.runs * 2 / 3
            && !dice.one_in(3)
            && let Some(kept) = dice.pick(&self.kept)
        {
            return Some(bench.varied(kept, dice));
        }
        if self.setting.is_none() || dice.one_in(3) {
            let known = dice.pick(&self.kept).map(|case| case.setting.clone());
            self.setting = bench.random_setting(None, dice).or(known);
        }
        Some(bench.random_case(self.setting.clone()?, dice))
    }

    /// The commonest hindrance, if it met more than half as many runs as came to an end, or if
    /// those runs took most of the steps.
    pub fn shortfall(&mut self) -> Option<Shortfall> {
        let all = self.hindrances.iter().zip(&self.hindered);
        let ((hindrance, times), case) = all.max_by_key(|it| it.0.1)?;
        let is_costly = *hindrance == Hindrance::TooLong
            && u64::from(*times) * self.effort.steps_per_run > self.effort.steps / 2;
        if *times <= self.runs / 2 && !is_costly {
            return None;
        }
        let mut input = Vec::new();
        if matches!(hindrance, Hindrance::TooLong | Hindrance::TooDeep) {
            let (steps, halt) = (self.effort.steps_per_run, Some(Halt::from(hindrance.clone())));
            let limits = [steps, LONG_ATTEMPTS * steps];
            let mut case = self.bench.shrink(case.clone(), limits, |it| it.halt == halt);
            self.bench.run(&mut case, steps, false);
            input = self.bench.describe(&case);
        }
        Some(Shortfall { hindrance: hindrance.clone(), times: *times, input })
    }

    /// Shrinks a case for as long as `fault` is false in it, and as `is_alike` holds of the rest.
    pub fn finding(
        &mut self,
        case: Case,
        fault: &Fault,
        is_alike: impl Fn(&Outcome) -> bool,
    ) -> Option<Finding> {
        let is_same = |other: &Fault| other.claim() == fault.claim();
        let fails = |outcome: &Outcome| outcome.faults.iter().any(is_same) && is_alike(outcome);
        let limits = [self.effort.steps_per_run, self.effort.steps / 2];
        // A case that took the prover's help may need it again.
        self.bench.machine.proofs_left = self.effort.proofs;
        let mut case = self.bench.shrink(case, limits, fails);
        self.bench.machine.proofs_left = self.effort.proofs;
        let mut faults = self.bench.run(&mut case, self.effort.steps_of_longest, true).faults;
        let mut choices = self.bench.machine.run.commentary.take()?;
        faults.truncate(faults.iter().position(is_same)? + 1);
        let fault = faults.pop()?;
        choices.truncate(fault.choices);
        Some(Finding { input: self.bench.describe(&case), fault, earlier: faults, choices })
    }
}
