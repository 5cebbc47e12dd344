//! Which code takes input. A state with less input left is another state, though no variable shows it.

use resolvent_core::*;
use rustc_hash::FxHashSet;

/// Whether it brings in what no variable held. A stream's content is in its variable once it is open.
pub fn takes_input(primitive: Primitive) -> bool {
    use WorldPrimitive::{OpenInput, OpenOutput, OpenStandardInput};
    match primitive {
        Primitive::World(it) => matches!(it, OpenInput | OpenOutput { .. } | OpenStandardInput),
        _ => matches!(primitive, Primitive::Read(_) | Primitive::OpenInput | Primitive::ReadLine),
    }
}

/// Whether these steps of `unit`, or any code that they set going, may take input.
pub(crate) fn may_take_input<'s>(
    program: &'s dyn Program,
    unit: UnitId,
    locals: &[Local],
    mut steps: impl Iterator<Item = &'s Step>,
) -> bool {
    let mut instances = Instances::new(program);
    let root = instances.root(unit);
    let mut search = Search { program, instances, seen: FxHashSet::default(), pending: Vec::new() };
    steps.any(|step| search.step(root, locals, step)) || search.follow_pending()
}

/// Each method tells whether it has come upon input.
struct Search<'a> {
    program: &'a dyn Program,
    instances: Instances<'a>,
    seen: FxHashSet<(InstanceId, ItemId)>,
    /// Code that has been seen, and not yet looked into.
    pending: Vec<(InstanceId, ItemId)>,
}

impl Search<'_> {
    fn follow_pending(&mut self) -> bool {
        while let Some((instance, item)) = self.pending.pop() {
            let Some(Item::Procedure(code)) = self.program.item(item) else { continue };
            let mut steps = code.body.iter().flat_map(|statement| &statement.steps);
            // The representing value is made before such code, and finalized after it.
            let holds_exemplar = matches!(
                code.role,
                ProcedureRole::Initialization(_) | ProcedureRole::Finalization(_)
            );
            if steps.any(|step| self.step(instance, &code.locals, step))
                || holds_exemplar && self.lifetime(instance, &code.locals[0].ty)
            {
                return true;
            }
        }
        false
    }

    fn step(&mut self, from: InstanceId, locals: &[Local], step: &Step) -> bool {
        let mut found = false;
        step.walk(&mut |step| {
            found |= match step {
                Step::Call(call) => self.call(from, locals, call),
                Step::Initialize(local) | Step::Finalize(local, _) | Step::Assign(_, local, _) => {
                    self.lifetime(from, &locals[local.index()].ty)
                }
                _ => false,
            }
        });
        found
    }

    fn call(&mut self, from: InstanceId, locals: &[Local], call: &Call) -> bool {
        let (program, callee) = (self.program, call.callee);
        match self.instances.target(from, callee) {
            Target::Primitive(primitive) => takes_input(primitive),
            Target::Code(to, item) => {
                self.reach(to, item);
                false
            }
            Target::Dynamic(DynamicOperation::Length) => false,
            Target::Dynamic(_) => call.arguments.iter().any(|argument| match argument {
                Argument::Place(place) => self.lifetime(from, program.place_type(locals, place)),
                Argument::Value(_) => false,
            }),
            Target::Location(LocationOperation::Take | LocationOperation::Abandon) => {
                let locations = self.instances.locations(from, callee);
                locations.is_some_and(|it| self.lifetime(it.owner, it.info))
            }
            Target::Location(_) => false,
            // External code and an operation parameter may do anything.
            Target::Unknown => {
                callee.facility.is_some()
                    || program.unit(callee.item.unit).parameters.contains(&callee.item)
            }
        }
    }

    /// Initializing and finalizing a value, which are not told apart.
    fn lifetime(&mut self, from: InstanceId, ty: &Type) -> bool {
        let Some((provider, concrete)) = self.instances.concrete(from, ty) else {
            return matches!(ty, Type::Family(family) if family.facility.is_some());
        };
        match &concrete {
            Type::Record(record) => record.fields.iter().any(|it| self.lifetime(provider, &it.1)),
            Type::Array(array) => self.lifetime(provider, &array.entry),
            Type::Represented(representation) => {
                for kind in [ItemKind::Initialization, ItemKind::Finalization] {
                    self.reach(provider, representation.with_kind(kind));
                }
                false
            }
            other => {
                self.program.dynamic_entry(other).is_some_and(|it| self.lifetime(provider, it))
            }
        }
    }

    fn reach(&mut self, instance: InstanceId, item: ItemId) {
        if self.seen.insert((instance, item)) {
            self.pending.push((instance, item));
        }
    }
}
