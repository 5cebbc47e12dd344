//! Checks claims as a program runs, with the evaluator that counterexamples rest on.
//!
//! Machine code puts the words that a claim is about on the [`Board`], and asks for a [`Task`] by its
//! number. Arrays are read where they lie. Only a claim that evaluates to false is an alarm.

mod board;
mod copies;
mod explain;
mod findings;
mod pace;
mod reader;
mod simplify;
mod symbols;

use resolvent_core::Site;
use resolvent_logic::{IBig, Limits, Model, Node, Recollection, Term, Terms, Value};
use resolvent_vcgen::Claim;
use rustc_hash::FxHashMap;

pub use board::Board;
pub use copies::{Block, Part};
pub use explain::Examiner;
pub use findings::{Failure, Findings, Gap, Obstacle};
pub use reader::{Content, Entry, Reader};
pub use simplify::Simplifier;
pub use symbols::{opaque_type_in, symbols_in};

use copies::Copies;
use pace::{Budget, Pace};
use reader::Reading;

/// The depth fits in the part of a program's stack that recursion leaves free.
const LIMITS: Limits = Limits { steps: 20_000_000, depth: 20_000, bits: 1 << 20 };

/// Machine code goes through this many rounds of a quantifier while the evaluator takes a step.
const ROUNDS_PER_STEP: u64 = 16;

/// What the compiler hands over with a program.
#[derive(Default)]
pub struct Plan {
    pub board: Board,
    /// How to find the value of each symbol that stands for something stored.
    pub readers: FxHashMap<Term, Reader>,
    pub checks: Vec<Check>,
    pub blocks: Vec<Block>,
    pub tasks: Vec<Task>,
    /// The board knows each call by its position here.
    pub calls: Vec<Site>,
}

pub struct Check {
    pub claim: Claim,
    /// The symbol for each word that is put on the board.
    pub words: Vec<Term>,
    /// The positions of the words that are copies of arrays. One that was not made is 0.
    pub copies: Vec<usize>,
    /// A quantifier for each further word, which is a value to try first for its next variable.
    pub hinted: Vec<Term>,
}

impl Plan {
    /// Quantifiers, each with the values at which its loops in machine code last stood.
    fn hints(&self, terms: &Terms, check: usize) -> Vec<(Term, Vec<IBig>)> {
        let Check { words, hinted, .. } = &self.checks[check];
        let (mut hints, mut next) = (Vec::new(), 0);
        while let Some(Node::Bind(_, sorts, _)) = hinted.get(next).map(|&term| terms.node(term)) {
            let values = (words.len() + next..).take(sorts.len());
            hints.push((
                hinted[next],
                values.map(|position| self.board.word(position).into()).collect(),
            ));
            next += sorts.len();
        }
        hints
    }
}

/// Most name a check or a block by its position.
#[derive(Clone, Copy)]
pub enum Task {
    /// Evaluates the claim if its turn has come.
    Check(usize),
    /// Tells whether its turn has come, for machine code that can decide it.
    IsDue(usize),
    /// Machine code has found it true, in as many rounds as the first word says.
    Held(usize),
    /// Gives a copy of the array in the first word, or 0 if none can be afforded.
    Copy(usize),
    /// Drops the latest copy.
    Discard,
}

pub struct Monitor {
    plan: Plan,
    terms: Terms,
    model: Model,
    recollection: Recollection,
    budget: Budget,
    /// One for each check.
    tallies: Vec<Tally>,
    copies: Copies,
    failure: Option<Failure>,
}

#[derive(Default)]
struct Tally {
    pace: Pace,
    skipped: u64,
    undecided: u64,
    ran_out: bool,
    /// The evaluator would take an opaque type to have one value, and could be wrong.
    is_opaque: bool,
}

impl Monitor {
    /// If it `is_thorough`, no check is ever passed over to save time.
    pub fn new(plan: Plan, terms: Terms, model: Model, is_thorough: bool) -> Monitor {
        let tallies = plan.checks.iter().map(|check| Tally {
            is_opaque: opaque_type_in(&terms, check.claim.formula, &[]).is_some(),
            ..Tally::default()
        });
        Monitor {
            tallies: tallies.collect(),
            copies: Copies::new(plan.blocks.len()),
            plan,
            terms,
            model,
            recollection: Recollection::default(),
            budget: Budget::new(is_thorough),
            failure: None,
        }
    }

    /// Passes over the check, unless its turn has come.
    fn is_due(&mut self, number: usize) -> bool {
        let tally = &mut self.tallies[number];
        let is_due = tally.pace.is_due();
        tally.skipped += u64::from(!is_due);
        is_due
    }

    /// Tells whether the program may go on.
    #[inline(never)]
    fn check(&mut self, number: usize) -> bool {
        let check = &self.plan.checks[number];
        if check.copies.iter().any(|&position| self.plan.board.word(position) == 0) {
            self.tallies[number].skipped += 1;
            return true;
        }
        let (value, steps) = match self.tallies[number].is_opaque {
            true => (None, 0),
            false => self.examine(number, |it, claim| it.evaluate_open(claim.formula, &[])),
        };
        let tally = &mut self.tallies[number];
        match value {
            Some(Value::Boolean(true)) => tally.pace.charge(&mut self.budget, steps),
            Some(_) => self.failure = Some(self.examine(number, |it, claim| it.explain(claim))),
            None => {
                tally.undecided += 1;
                tally.ran_out |= steps > LIMITS.steps / 2;
                tally.pace.charge_in_vain(&mut self.budget, steps);
            }
        }
        self.failure.is_none()
    }

    /// Looks at the claim of a check, on the words that are on the board.
    fn examine<T>(&mut self, check: usize, work: impl FnOnce(&mut Examiner, &Claim) -> T) -> T {
        let Monitor { plan, terms, model, recollection, .. } = self;
        let surroundings = &Reading { plan, words: &plan.checks[check].words };
        let (hints, limits) = (plan.hints(terms, check), LIMITS);
        let mut examiner = Examiner { terms, model, surroundings, recollection, limits, hints };
        work(&mut examiner, &plan.checks[check].claim)
    }
}

impl resolvent_runtime::Monitor for Monitor {
    unsafe fn answer(&mut self, task: usize) -> Option<i64> {
        let word = self.plan.board.word(0);
        match self.plan.tasks[task] {
            Task::Check(number) => {
                return (!self.is_due(number) || self.check(number)).then_some(0);
            }
            Task::IsDue(number) => return Some(self.is_due(number).into()),
            Task::Held(number) => {
                self.tallies[number].pace.charge(&mut self.budget, word as u64 / ROUNDS_PER_STEP)
            }
            Task::Copy(number) => {
                let block = &self.plan.blocks[number];
                // SAFETY: the word is an array of this shape.
                return Some(unsafe { self.copies.make(number, block, word, &mut self.budget) });
            }
            Task::Discard => self.copies.discard(),
        }
        Some(0)
    }
}
