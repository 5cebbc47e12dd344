//! The instances that a unit runs on, with their shared variables.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use resolvent_core::*;
use resolvent_vcgen::Deed;
use rustc_hash::FxBuildHasher;

use super::{Datum, Flow, Hindrance, Machine, Shape};

/// Each under its [`home`], in the order of a run's shared data.
pub type Variables = IndexMap<(InstanceId, Member), Rc<Shape>, FxBuildHasher>;

/// What each run sets up, in order.
#[derive(Default)]
pub(super) struct Plan {
    stages: Vec<Stage>,
    residents: IndexMap<InstanceId, Resident, FxBuildHasher>,
}

#[derive(Clone, Copy)]
enum Stage {
    /// Of a facility that the instance declares, or else of the facility unit itself.
    Requirements(InstanceId, Option<ItemId>),
    /// A concept with variables that no code realizes.
    Concept(InstanceId, Option<ItemId>, UnitId),
    Instance(InstanceId),
}

/// What an instance has of its own.
struct Resident {
    /// Their positions.
    variables: Range<usize>,
    setup: Option<ItemId>,
    teardown: Option<ItemId>,
}

/// The one name of a variable that `from` names so.
pub(super) fn home(
    instances: &mut Instances,
    from: InstanceId,
    variable: Member,
) -> (InstanceId, Member) {
    let Instance { unit, made_by } = instances.get(from);
    match (instances.provider(from, variable), variable.facility, made_by) {
        (Some(provider), ..) => (provider, variable.item.into()),
        (_, Some(facility), _) if facility.unit != unit => {
            (instances.root(facility.unit), variable)
        }
        (_, None, Some((owner, facility))) => {
            (owner, Member { facility: Some(facility), ..variable })
        }
        _ => (from, variable),
    }
}

impl Machine<'_> {
    pub(super) fn plan_setup(&mut self) {
        let mut plan = Plan::default();
        let unit = self.program.unit(self.instances.get(self.root).unit);
        if let Some(concept) = unit.enhancement.and(unit.concept) {
            plan.stages.extend(self.plan_concept(self.root, None, concept));
        }
        for stage in self.instances.setup_order(self.root) {
            plan.stages.extend(match stage {
                SetupStage::Requirements(instance, facility) => {
                    Some(Stage::Requirements(instance, facility))
                }
                SetupStage::Specification(owner, facility, concept) => {
                    self.plan_concept(owner, Some(facility), concept)
                }
                SetupStage::Instance(instance) => {
                    plan.residents.insert(instance, self.plan_resident(instance));
                    Some(Stage::Instance(instance))
                }
            });
        }
        self.plan = plan.into();
    }

    fn plan_resident(&mut self, instance: InstanceId) -> Resident {
        let unit = self.program.unit(self.instances.get(instance).unit);
        let first = self.variables.len();
        for variable in unit.items_of(ItemKind::Variable) {
            if let Variable::Concrete(declared) = self.program.variable(variable) {
                let shape = self.shape(instance, &declared.ty);
                self.variables.insert((instance, variable.into()), shape);
            }
        }
        let [setup, teardown] =
            [ItemKind::Setup, ItemKind::Teardown].map(|kind| unit.items_of(kind).next());
        Resident { variables: first..self.variables.len(), setup, teardown }
    }

    /// There is no stage for a concept with no variables.
    fn plan_concept(
        &mut self,
        owner: InstanceId,
        facility: Option<ItemId>,
        concept: UnitId,
    ) -> Option<Stage> {
        let known = self.variables.len();
        for item in self.program.unit(concept).items_of(ItemKind::Variable) {
            if let Variable::Abstract(ty) = self.program.variable(item) {
                let ty = self.program.math_type_through(facility, ty);
                let shape = match self.program.unit(concept).is_location_concept() {
                    true => self.pointwise_shape(owner, &ty),
                    false => self.model_shape(owner, ty),
                };
                self.variables.insert((owner, Member { facility, item }), shape);
            }
        }
        (self.variables.len() > known).then_some(Stage::Concept(owner, facility, concept))
    }

    /// Where a run keeps a shared variable. There is no such place if code realizes it.
    pub fn position_of(&mut self, from: InstanceId, variable: Member) -> Option<usize> {
        self.variables.get_index_of(&home(&mut self.instances, from, variable))
    }

    /// Unless the state `must_be_exact`, code that is out of reach is left out.
    pub fn set_up(&mut self, must_be_exact: bool) -> Flow {
        self.run.shared = vec![Datum::Empty; self.variables.len()].into();
        let plan = self.plan.clone();
        for &stage in &plan.stages {
            match stage {
                Stage::Requirements(instance, facility) => {
                    self.check_requirements(instance, facility)?
                }
                Stage::Concept(owner, facility, concept)
                    if self.program.unit(concept).is_location_concept() =>
                {
                    let heap = self.heap(owner, facility, concept);
                    self.set_up_heap(&heap)?
                }
                Stage::Concept(owner, facility, concept) => {
                    self.run_contract(owner, &Deed::SetUp(facility, concept), Vec::new())?;
                }
                Stage::Instance(instance) => {
                    self.enter_side(self.side_of(instance, None));
                    for (position, shape) in self.own_variables(instance) {
                        let value = self.initialize(&shape)?;
                        Rc::make_mut(&mut self.run.shared)[position] = value;
                    }
                    self.run_unit_code(instance, plan.residents[&instance].setup, must_be_exact)?;
                }
            }
        }
        Ok(())
    }

    pub fn tear_down(&mut self) -> Flow {
        for (&instance, resident) in self.plan.clone().residents.iter().rev() {
            self.enter_side(self.side_of(instance, None));
            self.run_unit_code(instance, resident.teardown, false)?;
            for (position, shape) in self.own_variables(instance).into_iter().rev() {
                self.finalize(&shape, self.run.shared[position].clone())?;
            }
        }
        Ok(())
    }

    pub fn all_instances(&self) -> impl Iterator<Item = InstanceId> {
        self.plan.residents.keys().copied()
    }

    pub fn own_variables(&self, instance: InstanceId) -> Vec<(usize, Rc<Shape>)> {
        let positions = self.plan.residents[&instance].variables.clone();
        positions.map(|position| (position, self.variables[position].clone())).collect()
    }

    fn run_unit_code(
        &mut self,
        instance: InstanceId,
        code: Option<ItemId>,
        is_needed: bool,
    ) -> Flow {
        let Some(code) = code else { return Ok(()) };
        if self.is_linked || instance == self.root {
            let routine = self.routine(instance, code);
            self.run_routine(&routine, Vec::new())?;
        } else if is_needed
            && !matches!(self.program.item(code), Some(Item::Procedure(it)) if !it.has_code())
        {
            return Err(Hindrance::NoCode(code.name).into());
        }
        Ok(())
    }
}
