//! The abstract values that a call takes across the boundary, and that its return brings back.

use std::rc::Rc;

use indexmap::IndexMap;
use resolvent_core::*;
use resolvent_logic::{Term, Value};
use rustc_hash::FxHashMap;

use super::parts::{Parts, needs_parts};
use crate::equivalence::{Event, Kind};
use crate::machine::{Datum, Flow, Machine, Routine, Shape, Sight, When};

/// A datum that is remembered must be copied before it is written, so only one this small is.
const MOST_REMEMBERED_PARTS: usize = 64;

#[derive(Default)]
pub(super) struct Interfaces {
    known: FxHashMap<(InstanceId, ItemId), Rc<Interface>>,
    /// What comes out of one call mostly goes into the next, and need not be worked out again.
    latest: IndexMap<(*const Shape, MathType), (Datum, Option<Value>)>,
}

/// What others see of a routine.
pub(super) struct Interface {
    name: (Option<Name>, Name),
    /// At its call, and at its return.
    parts: [Vec<Part>; 2],
}

#[derive(Clone)]
struct Part {
    name: Name,
    ty: MathType,
    term: Term,
    origin: Origin,
}

/// What a part's value rests on.
#[derive(Clone)]
enum Origin {
    /// It is this local itself.
    Scalar(usize),
    /// This local alone. The second number says where the latest value of its type is kept.
    Local(usize, usize),
    /// This local, part by part.
    Parts(usize, Rc<Parts>),
    Anything,
}

impl<'a> Machine<'a> {
    pub(super) fn interface(&mut self, routine: &Routine<'a>) -> Rc<Interface> {
        let key = (routine.instance, routine.item);
        if let Some(known) = self.tracer().interfaces.known.get(&key) {
            return known.clone();
        }
        let now = self.state(routine, When::Now);
        let seen = self.claims.interface(&routine.subject, now);
        let mut parts = [Vec::new(), Vec::new()];
        for (position, (name, mode, ty, term)) in seen.into_iter().enumerate() {
            let term = self.simplifier.simplify(&mut self.claims.terms, term);
            // The realization's variables come after the parameters and the result.
            let is_local = position < routine.incoming || mode.is_none();
            let origin = match is_local {
                true => self.origin_of_local(routine, position, &ty, term),
                false => Origin::Anything,
            };
            let part = Part { name, ty, term, origin };
            parts[0].extend(mode.is_some_and(|it| it != Mode::Replaces).then(|| part.clone()));
            parts[1]
                .extend((!matches!(mode, Some(Mode::Alters | Mode::Evaluates))).then_some(part));
        }
        let facility = self.instances.get(routine.instance).made_by.map(|it| it.1.name);
        let name = match routine.procedure.role {
            ProcedureRole::Operation(operation) => operation.item.name,
            ProcedureRole::Initialization(ty) => {
                Name::from(&*format!("{}/initialization", ty.name))
            }
            _ => Name::from(&*format!("{}/finalization", routine.item.name)),
        };
        let interface = Interface { name: (facility, name), parts };
        self.tracer().interfaces.known.entry(key).or_insert(interface.into()).clone()
    }

    /// `term` is the local's abstract value, which others see as a `ty`.
    fn origin_of_local(
        &mut self,
        routine: &Routine,
        position: usize,
        ty: &MathType,
        term: Term,
    ) -> Origin {
        let Some(shape) = routine.shapes.get(position) else { return Origin::Anything };
        let is_abstracted = matches!(**shape, Shape::Represented { .. })
            && matches!(ty, MathType::Program(Type::Family(_)));
        if needs_parts(shape)
            && !is_abstracted
            && let Some(parts) = self.parts(shape)
        {
            return Origin::Parts(position, parts.into());
        }
        if position >= routine.incoming || self.reads_shared_state(term) {
            return Origin::Anything;
        }
        if matches!(**shape, Shape::Scalar(_)) {
            return Origin::Scalar(position);
        }
        let latest = self.tracer().interfaces.latest.entry((Rc::as_ptr(shape), ty.clone()));
        Origin::Local(position, latest.insert_entry(Default::default()).index())
    }

    pub(super) fn emit_crossing(
        &mut self,
        routine: &Routine,
        interface: &Interface,
        kind: Kind,
        locals: &[Datum],
    ) -> Flow {
        let parts = &interface.parts[usize::from(kind == Kind::Return)];
        let values = parts.iter().map(|part| self.value_of(part, locals));
        let event = Event { kind, name: interface.name, values: values.collect() };
        self.emit(event, |this, event| {
            let shown = parts.iter().zip(&event.values).map(|(part, value)| {
                let sort = this.claims.terms.sort_of(part.term);
                let show = |value| match &part.origin {
                    Origin::Parts(_, parts) => this.show_parts(parts, value),
                    _ => this.show(routine.instance, &part.ty, sort, value),
                };
                (part.name.to_string(), value.as_ref().map(show))
            });
            let verb = if kind == Kind::Call { "is called" } else { "returns" };
            (format!("`{}` {verb}", event.name.1), shown.collect())
        })
    }

    fn value_of(&mut self, part: &Part, locals: &[Datum]) -> Option<Value> {
        let work_out = |this: &mut Self| {
            this.examine(Sight::of(locals), |it| it.evaluate_open(part.term, &[]).0)
        };
        match part.origin {
            Origin::Scalar(position) => locals[position].value().cloned(),
            Origin::Parts(position, ref parts) => self.value_in_parts(parts, &locals[position]),
            Origin::Local(position, number)
                if locals[position].fits(MOST_REMEMBERED_PARTS).is_some() =>
            {
                if self.tracer().interfaces.latest[number].0 != locals[position] {
                    let latest = (locals[position].clone(), work_out(self));
                    self.tracer().interfaces.latest[number] = latest;
                }
                self.tracer().interfaces.latest[number].1.clone()
            }
            _ => work_out(self),
        }
    }
}
