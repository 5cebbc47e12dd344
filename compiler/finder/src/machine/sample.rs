//! The states in which loops are reached. They are cheap to keep, and looked at only on request.

use std::rc::Rc;

use resolvent_core::{ItemId, Site};
use resolvent_logic::{Sort, Value};

use super::steps::Frame;
use super::{Machine, Routine, Setting, Sight, Snapshot, When};

const MOST_SAMPLES: usize = 120;
/// One long run must leave room for the others.
const MOST_ROUNDS: u64 = 10;

pub struct Sampler {
    procedure: ItemId,
    taken: Vec<Taken>,
}

struct Taken {
    site: Site,
    setting: Rc<Setting>,
    now: Snapshot,
    past: Option<Rc<Snapshot>>,
}

/// A state as assertions see it.
pub struct Sample {
    /// The loop's.
    pub site: Site,
    /// The size of each generic type, by its name.
    pub sizes: Vec<(String, u32)>,
    pub values: Vec<(String, Value)>,
}

impl Sampler {
    pub fn of(procedure: ItemId) -> Sampler {
        Sampler { procedure, taken: Vec::new() }
    }
}

impl<'a> Machine<'a> {
    pub(super) fn sample(&mut self, frame: &Frame, site: Site, round: u64) {
        if let Some(Sampler { procedure, taken }) = &mut self.sampler
            && *procedure == frame.routine.item
            && round <= MOST_ROUNDS
            && taken.len() < MOST_SAMPLES
        {
            let now = self.run.snapshot(&frame.locals[..frame.routine.named]);
            taken.push(Taken {
                site,
                setting: self.setting.clone(),
                now,
                past: frame.past.clone(),
            });
        }
    }

    /// Ends the sampling of `routine`, and gives what it has gathered.
    pub fn samples(&mut self, routine: &Routine<'a>) -> Vec<Sample> {
        let Some(Sampler { taken, .. }) = self.sampler.take() else { return Vec::new() };
        let moments = (self.state(routine, When::Now), self.state(routine, When::Past));
        let mut shown = self.claims.scene(&routine.subject, moments);
        shown.retain(|it| it.bounds.is_none());
        let name = |&sort: &Sort| self.claims.terms.display_sort(sort).to_string();
        let generics: Vec<_> = self.parameters.generics.iter().map(name).collect();
        let samples = taken.into_iter().map(|Taken { site, setting, now, past }| {
            self.adopt(&setting);
            self.run.shared = now.shared;
            let sight = Sight { past: past.as_deref(), ..Sight::of(&now.locals) };
            let values = self.examine(sight, |at| {
                let values = shown.iter().map(|it| (&it.name, at.evaluate_open(it.term, &[]).0));
                values.filter_map(|(name, value)| Some((name.clone(), value?))).collect()
            });
            Sample {
                site,
                sizes: generics.iter().cloned().zip(setting.sizes.clone()).collect(),
                values,
            }
        });
        samples.collect()
    }
}
