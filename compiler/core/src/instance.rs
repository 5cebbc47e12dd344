//! The instances that facility declarations make, and which code a call or a type reaches in each.

use rustc_hash::FxHashMap;

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(u32);

/// One copy of a unit's code, variables and facilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub unit: UnitId,
    /// The facility that made it, and the instance that declares that facility. `None` for a
    /// facility unit, and for a realization that is looked at alone.
    pub made_by: Option<(InstanceId, ItemId)>,
}

/// Where a call leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Primitive(Primitive),
    Dynamic(DynamicOperation),
    Location(LocationOperation),
    Code(InstanceId, ItemId),
    /// Into code that is external, ill formed, or not yet supplied.
    Unknown,
}

pub struct Instances<'a> {
    pub(crate) program: &'a dyn Program,
    pub table: InstanceTable,
    /// Whether facilities lead to their realizations.
    is_linked: bool,
}

/// The numbering of instances, which may outlive one state of the program.
#[derive(Default)]
pub struct InstanceTable {
    instances: Vec<Instance>,
    ids: FxHashMap<Instance, InstanceId>,
}

impl<'a> Instances<'a> {
    pub fn new(program: &'a dyn Program) -> Self {
        Instances { program, table: InstanceTable::default(), is_linked: true }
    }

    /// As a proof sees them: every facility is as if it were externally realized.
    pub fn unlinked(program: &'a dyn Program) -> Self {
        Instances { is_linked: false, ..Instances::new(program) }
    }

    pub fn get(&self, id: InstanceId) -> Instance {
        self.table.instances[id.0 as usize]
    }

    /// The instance of a unit that no facility makes.
    pub fn root(&mut self, unit: UnitId) -> InstanceId {
        self.intern(Instance { unit, made_by: None })
    }

    /// The instance of the realization of `specification` that `facility`, named in `from`, makes.
    pub fn part(
        &mut self,
        from: InstanceId,
        facility: ItemId,
        specification: UnitId,
    ) -> Option<InstanceId> {
        let owner = self.owner(from, facility);
        let Some(Item::Facility(declaration)) = self.program.item(facility) else { return None };
        match declaration.parts.iter().find(|part| part.specification == specification)?.realization
        {
            Realization::Unit(unit) if self.is_linked => {
                Some(self.intern(Instance { unit, made_by: Some((owner, facility)) }))
            }
            Realization::Unit(_) | Realization::BuiltIn | Realization::External(_) => None,
        }
    }

    /// The instance that declares `facility`, which is named in `from`.
    pub(crate) fn owner(&mut self, from: InstanceId, facility: ItemId) -> InstanceId {
        if facility.unit == self.get(from).unit { from } else { self.root(facility.unit) }
    }

    /// What was given for a parameter of `instance`, and the instance that it is to be read in.
    pub fn actual(
        &self,
        instance: InstanceId,
        parameter: ItemId,
    ) -> Option<(InstanceId, &'a Actual)> {
        let (owner, facility) = self.get(instance).made_by?;
        Some((owner, self.program.facility(facility).actual(parameter)?))
    }

    pub fn target(&mut self, from: InstanceId, callee: Member) -> Target {
        let Some(Item::Operation(operation)) = self.program.item(callee.item) else {
            return Target::Unknown;
        };
        if let Some(primitive) = operation.primitive {
            return Target::Primitive(primitive);
        }
        if let Some(operation) = self.program.dynamic_operation(callee.item) {
            return Target::Dynamic(operation);
        }
        if let Some(operation) = self.program.location_operation(callee.item) {
            return Target::Location(operation);
        }
        if self.program.unit(callee.item.unit).parameters.contains(&callee.item) {
            return match self.actual(from, callee.item) {
                Some((owner, Actual::Operation(adapter))) => Target::Code(owner, *adapter),
                _ => Target::Unknown,
            };
        }
        self.provider(from, callee)
            .and_then(|found| {
                Some(Target::Code(
                    found,
                    self.program.procedure_for(self.get(found).unit, callee.item)?,
                ))
            })
            .unwrap_or(Target::Unknown)
    }

    /// Follows parameters and families to a built-in, record or represented type, and the
    /// instance that it is to be read in. `None` where a call would be [`Target::Unknown`].
    pub fn concrete(&mut self, from: InstanceId, ty: &Type) -> Option<(InstanceId, Type)> {
        match ty {
            Type::Parameter(parameter) => match self.actual(from, *parameter)? {
                (owner, Actual::Type(given)) => self.concrete(owner, given),
                _ => None,
            },
            Type::Family(family) if self.program.unit(family.item.unit).is_primitive_concept() => {
                Some((from, Type::Scalar(Scalar::Stream)))
            }
            _ if self.program.is_position(ty) => Some((from, ty.clone())),
            Type::Family(family) if self.program.dynamic_entry(ty).is_none() => {
                let provider = self.provider(from, *family)?;
                let representation = ItemId {
                    unit: self.get(provider).unit,
                    kind: ItemKind::Representation,
                    ..family.item
                };
                self.program.item(representation)?;
                Some((provider, Type::Represented(representation)))
            }
            _ => Some((from, ty.clone())),
        }
    }

    /// The instance whose code provides `member`.
    pub fn provider(&mut self, from: InstanceId, member: Member) -> Option<InstanceId> {
        let (here, home) = (self.get(from), member.item.unit);
        let unit = self.program.unit(here.unit);
        match member.facility {
            Some(facility) => self.part(from, facility, home),
            None if home == here.unit || Some(home) == unit.enhancement.or(unit.concept) => {
                Some(from)
            }
            None if self.program.unit(home).kind == UnitKind::Facility => Some(self.root(home)),
            // An enhancement's realization calls the concept's, in the facility that made both.
            None => here.made_by.and_then(|(owner, facility)| self.part(owner, facility, home)),
        }
    }

    /// Whether only code of the library can call this procedure of the library, whose proofs then show
    /// that what it requires is met. The code of the `doubted` instance is not taken to be proved.
    pub fn has_only_library_callers(
        &self,
        instance: InstanceId,
        procedure: ItemId,
        doubted: Option<InstanceId>,
    ) -> bool {
        let operation = self.program.procedure(procedure).role.operation();
        let is_exported = operation.is_some_and(|it| it.item.unit != procedure.unit);
        let is_proved = |it| Some(it) != doubted && self.program.is_all_library(self.get(it).unit);
        let owner = self.get(instance).made_by.map(|(owner, _)| owner);
        is_proved(instance) && owner.is_some_and(|owner| !is_exported || is_proved(owner))
    }

    fn intern(&mut self, instance: Instance) -> InstanceId {
        *self.table.ids.entry(instance).or_insert_with(|| {
            self.table.instances.push(instance);
            InstanceId(self.table.instances.len() as u32 - 1)
        })
    }
}
