//! The whole program: each instance is set up, `Main` runs, and each is torn down in reverse.

use resolvent_core::{
    Actual, ArrayDeclaration, InstanceId, Item, ItemId, ItemKind, SetupStage, Variable,
};

use super::builder::Builder;
use super::lifetime::BAD_BOUNDS;
use super::place::{Cell, Location};
use super::{Result, Source};
use crate::Error;

pub const NO_VALUE: &str = "a facility's argument has no value";

impl Builder<'_, '_> {
    /// The body of `Source::Entry`. Its parameter is the stack's limit.
    pub fn entry(&mut self, main: ItemId) -> Result {
        let stack_limit = self.lowering.statics.stack_limit();
        self.write(Cell::Memory(stack_limit), self.parameters()[0].into());
        let root = self.lowering.instances.root(main.unit);
        let stages = self.lowering.instances.setup_order(root);
        for &stage in &stages {
            match stage {
                SetupStage::Requirements(instance, facility) => {
                    facility.into_iter().for_each(|it| self.check_arguments(instance, it));
                    self.check_requirements(instance, facility)
                }
                SetupStage::Specification(..) => {}
                SetupStage::Instance(instance) => {
                    self.set_up(instance).map_err(|error| self.at_declaration(instance, error))?
                }
            }
        }
        let source = Source::Procedure(root, main);
        let function = self.lowering.function(source)?;
        if !self.lowering.functions[function].parameters.is_empty() {
            let head = self.lowering.program.procedure(main).head;
            return Err(Error::new("`Main` can have no parameters and no result").at(head));
        }
        self.call_on(source, &[])?;
        stages.into_iter().rev().try_for_each(|stage| match stage {
            SetupStage::Instance(instance) => self.tear_down(instance),
            _ => Ok(()),
        })
    }

    fn set_up(&mut self, instance: InstanceId) -> Result {
        let (program, unit) = (self.lowering.program, self.lowering.instances.get(instance).unit);
        for &item in &program.unit(unit).items {
            if let ItemKind::Type | ItemKind::Variable = item.kind
                && let Some(Item::Type(declared) | Item::Variable(Variable::Concrete(declared))) =
                    program.item(item)
            {
                self.check_arrays(instance, &declared.arrays);
            }
        }
        for variable in program.unit(unit).items_of(ItemKind::Variable) {
            let location = self.shared(instance, variable)?;
            self.initialize(&location)?;
        }
        self.run_code(instance, ItemKind::Setup)
    }

    fn check_arguments(&mut self, owner: InstanceId, facility: ItemId) {
        for argument in &self.lowering.program.facility(facility).arguments {
            if let Actual::Constant(constant) = &argument.value
                && self.lowering.evaluate(owner, constant).is_none()
            {
                self.stop(NO_VALUE, Some(argument.site));
            }
        }
    }

    /// Places an error at the facility that made the instance.
    fn at_declaration(&self, instance: InstanceId, error: Error) -> Error {
        match self.lowering.instances.get(instance).made_by {
            Some((_, facility)) => error.at(self.lowering.program.facility(facility).site),
            None => error,
        }
    }

    fn tear_down(&mut self, instance: InstanceId) -> Result {
        self.run_code(instance, ItemKind::Teardown)?;
        let unit = self.lowering.program.unit(self.lowering.instances.get(instance).unit);
        unit.items_of(ItemKind::Variable).rev().try_for_each(|variable| {
            let location = self.shared(instance, variable)?;
            self.finalize(&location)?;
            // A later check may still look at it.
            if self.lowering.monitoring.is_some() {
                location.cells.into_iter().for_each(|cell| self.write(cell, 0.into()));
            }
            Ok(())
        })
    }

    fn run_code(&mut self, instance: InstanceId, kind: ItemKind) -> Result {
        let unit = self.lowering.program.unit(self.lowering.instances.get(instance).unit);
        unit.items_of(kind)
            .try_for_each(|code| self.call_on(Source::Procedure(instance, code), &[]))
    }

    pub fn check_arrays(&mut self, instance: InstanceId, arrays: &[ArrayDeclaration]) {
        for ArrayDeclaration { lower, upper, site } in arrays {
            if self.lowering.bounds(instance, lower, upper).is_none() {
                self.stop(BAD_BOUNDS, Some(*site));
            }
        }
    }

    /// Where an instance keeps a variable of its unit.
    pub fn shared(&mut self, instance: InstanceId, variable: ItemId) -> Result<Location> {
        let Variable::Concrete(declaration) = self.lowering.program.variable(variable) else {
            panic!("only a concept has abstract variables, and it has no code");
        };
        let layout = self.lowering.layout(instance, &declaration.ty)?;
        let words =
            self.lowering.statics.variable(instance, variable, &self.lowering.layouts[layout]);
        Ok(Location { layout, cells: words.into_iter().map(Cell::Memory).collect() })
    }
}
