//! That a contract allows only one outcome: two calls on the same values give the same.

use resolvent_core::*;

use super::plan::speaks_of_state;
use crate::Reason;
use crate::claims::Deed;
use crate::generator::Generator;
use crate::translate::Seal;

impl<'a> Generator<'a> {
    /// As the code of `caller` sees the contract. It tells whether the question is a fair one: it is
    /// not if shared state has a part in it.
    pub(crate) fn determinism(&mut self, caller: &'a Procedure, deed: &Deed) -> bool {
        let plan = self.plan_for(deed);
        let changes_state = !plan.affects.is_empty() || !plan.hidden.is_empty();
        if plan.is_exported || changes_state || speaks_of_state(plan.contract) {
            return false;
        }
        self.assume_unit_requires();
        let incoming = plan.slots.iter().filter(|slot| slot.mode.is_some());
        let values = incoming
            .map(|it| self.any_value(&it.name, &MathType::Program(it.ty.clone()), Seal::Open));
        let values: Vec<_> = values.collect();
        // The caller has proved what is required.
        self.is_replaying = true;
        let [first, second] = [(); 2].map(|()| self.invoke(&plan, &values, &[], None, caller.head));
        self.is_replaying = false;
        for (slot, outputs) in plan.slots.iter().zip(first.into_iter().zip(second)) {
            if let ((Some(first), Some(second)), false) = (outputs, slot.mode == Some(Mode::Alters))
            {
                let same = self.logic.equal(first, second);
                self.prove(same, Reason::Ensures, caller.head, None);
            }
        }
        true
    }
}
