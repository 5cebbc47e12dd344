//! The order in which a program is set up. It is torn down in the reverse order.

use rustc_hash::FxHashSet;

use crate::*;

#[derive(Clone, Copy)]
pub enum SetupStage {
    /// What a facility of the instance requires must hold by now, or else what the instance's own
    /// facility unit does.
    Requirements(InstanceId, Option<ItemId>),
    /// A concept or an enhancement that no code realizes, in a facility of the instance.
    Specification(InstanceId, ItemId, UnitId),
    /// Its variables are initialized, and then its own `Setup` runs.
    Instance(InstanceId),
}

impl Instances<'_> {
    /// An instance comes once, after the facility units that it uses and then its own facilities.
    pub fn setup_order(&mut self, root: InstanceId) -> Vec<SetupStage> {
        let mut stages = Vec::new();
        self.add_stages(root, &mut FxHashSet::default(), &mut stages);
        stages
    }

    fn add_stages(
        &mut self,
        instance: InstanceId,
        started: &mut FxHashSet<InstanceId>,
        stages: &mut Vec<SetupStage>,
    ) {
        if !started.insert(instance) {
            return;
        }
        let (program, unit) = (self.program, self.get(instance).unit);
        for used in program.facility_units_used(unit) {
            let root = self.root(used);
            self.add_stages(root, started, stages);
        }
        if program.unit(unit).kind == UnitKind::Facility {
            stages.push(SetupStage::Requirements(instance, None));
        }
        for facility in program.unit(unit).items_of(ItemKind::Facility) {
            stages.push(SetupStage::Requirements(instance, Some(facility)));
            for &FacilityPart { specification, .. } in &program.facility(facility).parts {
                match self.part(instance, facility, specification) {
                    Some(made) => self.add_stages(made, started, stages),
                    None => {
                        stages.push(SetupStage::Specification(instance, facility, specification))
                    }
                }
            }
        }
        stages.push(SetupStage::Instance(instance));
    }
}
