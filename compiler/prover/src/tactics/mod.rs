//! Refutations in several searches: by cases, by unfolding, and through lemmas proved by induction.

mod cases;
mod chains;
mod conjectures;
mod example;
mod guesses;
mod induction;
mod lemmas;
mod samples;
mod schemes;
mod tabulate;
mod unfold;

use resolvent_kernel::{Kernel, Rejection, Step};
use resolvent_logic::Term;

pub(crate) use example::telling_instance;
pub(crate) use tabulate::tabulate;

use crate::prepare::{Premise, Rank};
use crate::search::{Effort, Search};
use crate::solver::Focus;

type Certificate = Vec<Step>;

/// Each tactic takes known premises, and gives a certificate that they contradict each other.
pub(crate) struct Session<'a, 'p> {
    kernel: &'a mut Kernel<'p>,
    poll: &'a dyn Fn(),
    /// What holds whatever the variables of a conjecture are. Every search has it.
    ambient: Vec<Premise>,
    /// For one case of an induction.
    effort: Effort,
    focus: Focus,
    steps_left: u64,
    /// Of the first lemma whose certificate the kernel did not accept.
    pub rejection: Option<Rejection>,
}

impl<'a, 'p> Session<'a, 'p> {
    pub fn new(kernel: &'a mut Kernel<'p>, steps: u64, focus: Focus, poll: &'a dyn Fn()) -> Self {
        let effort = induction::BRIEF;
        Session {
            kernel,
            poll,
            ambient: Vec::new(),
            effort,
            focus,
            steps_left: steps,
            rejection: None,
        }
    }

    pub fn search(&mut self, premises: &[Premise], effort: Effort) -> Option<Certificate> {
        let mut premises = premises.to_vec();
        for &Premise { formula, rank } in &self.ambient {
            let formula = if rank <= Rank::Given { self.kernel.simplify(formula) } else { formula };
            premises.push(Premise { formula, rank });
        }
        let mut search = Search::new(self.kernel, premises, self.focus, self.poll);
        let certificate =
            search.refute(Effort { steps: effort.steps.min(self.steps_left), ..effort });
        self.steps_left = self.steps_left.saturating_sub(200 + search.steps());
        certificate
    }

    /// Makes the negation of `formula` known, if `refute` succeeds while it is supposed.
    fn rule_out(
        &mut self,
        formula: Term,
        refute: impl FnOnce(&mut Self) -> Option<Certificate>,
    ) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        self.kernel.suppose(formula);
        self.spend(100);
        let Some(certificate) = refute(self) else {
            self.kernel.close_scope();
            return false;
        };
        let result = self.kernel.discharge(&certificate);
        self.rejection = self.rejection.or(result.err());
        result.is_ok()
    }

    fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
    }
}
