//! The search for values that break a condition.

use resolvent_logic::{Goal, Model, Problem};

use crate::Options;

pub(crate) fn find(
    _problem: &Problem,
    _goal: &Goal,
    _options: &Options,
    _poll: &(dyn Fn() + Sync),
) -> Option<Model> {
    None
}
