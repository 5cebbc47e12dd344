//! Calls: of code, of built-in operations, and of contracts alone.

use std::cell::OnceCell;
use std::rc::Rc;

use resolvent_core::*;
use resolvent_logic::Value;
use resolvent_vcgen::{Deed, Reason, State, Subject};

use super::checks::Point;
use super::locations::Heap;
use super::primitive::quickly;
use super::steps::Frame;
use super::{Datum, Flow, Hindrance, Machine, Shape, Sight, Snapshot, When};
use crate::equivalence::Side;

/// How deep calls may go while contracts are checked, and while they are not.
const DEEPEST: [usize; 2] = [2_000, 100_000];

/// Below this much stack, this much more is taken.
const STACK_ROOM: (usize, usize) = (4 << 20, 32 << 20);

/// One procedure of one instance.
pub struct Routine<'a> {
    pub instance: InstanceId,
    pub item: ItemId,
    pub procedure: &'a Procedure,
    /// One for each local.
    pub shapes: Vec<Rc<Shape>>,
    /// How many locals come in with values, and how many have names.
    pub incoming: usize,
    pub(super) named: usize,
    /// If not, only what it requires is checked.
    pub(super) is_watched: bool,
    /// Not even what it requires is checked, since only the library calls it.
    is_internal: bool,
    pub(super) group: &'a [ItemId],
    pub side: Side,
    pub subject: Subject<'a>,
    /// By [`When`].
    states: [OnceCell<State>; 3],
}

#[derive(Clone)]
pub(super) enum Callee<'a> {
    Primitive(Primitive),
    /// With the shape of the entries.
    Dynamic(DynamicOperation, Rc<Shape>),
    Location(LocationOperation, Rc<Heap>),
    Code(Rc<Routine<'a>>),
    Contract,
}

impl<'a> Machine<'a> {
    pub fn routine(&mut self, instance: InstanceId, item: ItemId) -> Rc<Routine<'a>> {
        if let Some(known) = self.routines.get(&(instance, item)) {
            return known.clone();
        }
        let (program, procedure) = (self.program, self.program.procedure(item));
        let is_watched = self.watches(instance);
        let routine = Routine {
            instance,
            item,
            procedure,
            shapes: procedure.locals.iter().map(|local| self.shape(instance, &local.ty)).collect(),
            incoming: program.incoming_count(procedure),
            named: procedure.locals.iter().filter(|local| local.name.is_some()).count(),
            is_watched,
            is_internal: self.instances.has_only_library_callers(instance, item, Some(self.root)),
            side: self.side_of(instance, Some(item)),
            group: if is_watched { self.source.evidence.recursion_group(item) } else { &[] },
            subject: self.claims.subject(&self.instances, instance, item),
            states: Default::default(),
        };
        self.routines.entry((instance, item)).or_insert(routine.into()).clone()
    }

    /// The library is proved, so it is watched only where it is itself under test.
    pub(super) fn watches(&self, instance: InstanceId) -> bool {
        let is_library = self.program.is_all_library(self.instances.get(instance).unit);
        self.checks_contracts && (instance == self.root || !is_library)
    }

    /// What the variables of a routine mean, in terms of the symbols of one moment.
    pub fn state<'r>(&mut self, routine: &'r Routine<'a>, when: When) -> &'r State {
        routine.states[when as usize].get_or_init(|| {
            self.with_memory(&routine.shapes, when, |claims, it| claims.state(it, &routine.subject))
        })
    }

    fn callee(&mut self, from: InstanceId, member: Member) -> Callee<'a> {
        if let Some(known) = self.callees.get(&(from, member)) {
            return known.clone();
        }
        let is_in_reach = self.is_linked
            || member.facility.is_none() && {
                self.program
                    .lineage(self.instances.get(self.root).unit)
                    .any(|it| it == member.item.unit)
            };
        let callee = match self.program.operation(member.item).primitive {
            Some(primitive) => Callee::Primitive(primitive),
            None if let Some(operation) = self.program.location_operation(member.item) => {
                Callee::Location(
                    operation,
                    self.heap(from, member.facility, member.item.unit).into(),
                )
            }
            None if let Some(operation) = self.program.dynamic_operation(member.item) => {
                // An entry, which may be such an array too, stands before the array.
                let slots = self.slots(from, &Deed::Call(member)).into_iter().rev();
                let mut entries = slots.filter_map(|slot| match &*slot.shape {
                    Shape::Dynamic(entry) => Some(entry.clone()),
                    _ => None,
                });
                Callee::Dynamic(operation, entries.next().expect("each takes the array"))
            }
            None if is_in_reach
                && let Target::Code(to, item) = self.instances.target(from, member) =>
            {
                Callee::Code(self.routine(to, item))
            }
            None => Callee::Contract,
        };
        self.callees.entry((from, member)).or_insert(callee).clone()
    }

    pub(super) fn call(&mut self, frame: &mut Frame<'_, 'a>, call: &'a Call) -> Flow {
        let mut callee = self.callee(frame.routine.instance, call.callee);
        if self.modular == Some(frame.routine.item)
            && matches!(callee, Callee::Code(_))
            && self.runnable_contract(frame.routine.instance, &Deed::Call(call.callee)).is_some()
        {
            callee = Callee::Contract;
        }
        if let Callee::Primitive(primitive) = callee
            && let Some(value) = self.quick_value(frame, primitive, &call.arguments)
        {
            match (call.result, call.arguments.first()) {
                (Some(result), _) => frame.locals[result.index()] = Datum::Value(value),
                (_, Some(Argument::Place(place))) => {
                    *self.place(frame, place) = Datum::Value(value)
                }
                _ => unreachable!("the value goes to the result, or to the only parameter"),
            }
            return Ok(());
        }
        let room = if let Callee::Code(it) = &callee { it.shapes.len() } else { 4 };
        let mut locals = Vec::with_capacity(room);
        locals.extend(call.arguments.iter().map(|argument| match argument {
            Argument::Value(local) => std::mem::take(&mut frame.locals[local.index()]),
            // The callee's claims may speak of any shared variable.
            Argument::Place(place @ Place { root: Root::Shared(_), .. }) => {
                self.place(frame, place).clone()
            }
            Argument::Place(place) => std::mem::take(self.place(frame, place)),
        }));
        if !matches!(callee, Callee::Primitive(_)) {
            self.check_call(frame, call, &locals)?;
        }
        let instance = frame.routine.instance;
        let mut locals =
            self.at_site(call.site, |it| it.enter(instance, call.callee, callee, locals))?;
        for (argument, value) in call.arguments.iter().zip(&mut locals) {
            if let Argument::Place(place) = argument {
                *self.place(frame, place) = std::mem::take(value);
            }
        }
        if let Some(result) = call.result {
            frame.locals[result.index()] = locals.swap_remove(call.arguments.len());
        }
        Ok(())
    }

    fn quick_value(
        &mut self,
        frame: &mut Frame,
        primitive: Primitive,
        arguments: &[Argument],
    ) -> Option<Value> {
        match arguments {
            [Argument::Place(place)] => quickly(primitive, self.peek(frame, place).value(), None),
            [Argument::Value(only)] => quickly(primitive, frame.locals[only.index()].value(), None),
            [Argument::Value(first), Argument::Value(second)] => {
                let [first, second] = [first, second].map(|it| frame.locals[it.index()].value());
                quickly(primitive, first, second)
            }
            _ => None,
        }
    }

    /// Does `work` as a call from `site`.
    pub(super) fn at_site<T>(
        &mut self,
        site: Site,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        if self.run.calls.len() >= DEEPEST[usize::from(!self.checks_contracts)] {
            return Err(Hindrance::TooDeep.into());
        }
        self.run.calls.push(site);
        let result = stacker::maybe_grow(STACK_ROOM.0, STACK_ROOM.1, || work(self))?;
        self.run.calls.pop();
        Ok(result)
    }

    /// Calls an operation if the arguments are known to meet what it requires. It gives the
    /// parameters as they go out, and then the result.
    pub fn offer(
        &mut self,
        from: InstanceId,
        member: Member,
        arguments: Vec<Datum>,
    ) -> Flow<Vec<Datum>> {
        self.run.is_offering = true;
        let callee = self.callee(from, member);
        let ending = self.enter(from, member, callee, arguments);
        self.run.is_offering = false;
        ending
    }

    fn enter(
        &mut self,
        from: InstanceId,
        member: Member,
        callee: Callee<'a>,
        mut locals: Vec<Datum>,
    ) -> Flow<Vec<Datum>> {
        match callee {
            Callee::Code(routine) => self.run_routine(&routine, locals),
            Callee::Primitive(primitive)
                if !self.checks_contracts && primitive.does_input_or_output() =>
            {
                self.in_world(member.item.name, primitive, &mut locals).map(|()| locals)
            }
            Callee::Primitive(primitive) if self.primitive(primitive, &mut locals)? => Ok(locals),
            Callee::Location(operation, heap) if self.locate(operation, &heap, &mut locals)? => {
                Ok(locals)
            }
            Callee::Dynamic(operation, entry)
                if self.dynamic(operation, &entry, &mut locals)? =>
            {
                Ok(locals)
            }
            _ => self.run_contract(from, &Deed::Call(member), locals),
        }
    }

    /// It takes the values that come in, and gives all the locals.
    pub fn run_routine(&mut self, routine: &Routine<'a>, locals: Vec<Datum>) -> Flow<Vec<Datum>> {
        self.cross(routine, locals, |it, locals| it.follow(routine, locals))
    }

    pub(super) fn follow(
        &mut self,
        routine: &Routine<'a>,
        mut locals: Vec<Datum>,
    ) -> Flow<Vec<Datum>> {
        self.spend(1)?;
        locals.resize(routine.shapes.len(), Datum::Empty);
        if self.checks_contracts && (!routine.is_internal || self.run.is_offering) {
            let checks = self.checks_at(routine.instance, Point::Entry(routine.item), |this| {
                let now = this.state(routine, When::Now);
                this.claims.on_entry(&routine.subject, now)
            });
            self.require(&checks, Sight::of(&locals))?;
        }
        let entry =
            routine.is_watched.then(|| Rc::new(self.run.snapshot(&locals[..routine.incoming])));
        let recursion = entry.as_ref().filter(|_| !routine.group.is_empty());
        if let Some(entry) = recursion {
            self.note_recursion(routine, entry)?;
        }
        let mut frame =
            Frame { routine, locals, past: entry.clone(), start: None, entry: entry.clone() };
        self.body(&mut frame)?;
        if recursion.is_some() {
            self.run.entries.pop();
        }
        if let Some(entry) = &entry {
            let checks = self.checks_at(routine.instance, Point::Exit(routine.item), |this| {
                let (now, entry) =
                    (this.state(routine, When::Now), this.state(routine, When::Past));
                this.claims.on_exit(&routine.subject, now, entry)
            });
            self.check(&checks, Sight { past: Some(entry), ..Sight::of(&frame.locals) })?;
        }
        Ok(frame.locals)
    }

    fn note_recursion(&mut self, routine: &Routine<'a>, entry: &Rc<Snapshot>) -> Flow {
        let entry = (routine.instance, routine.item, entry.clone());
        self.spend(self.run.entries.len() as u64 / 4)?;
        if self.run.entries.contains(&entry)
            && let Some(site) = self.run.calls.pop()
        {
            let values = self.describe_locals(routine, &entry.2.locals);
            return self.fail(Reason::NoRepetition, site, values);
        }
        self.run.entries.push(entry);
        Ok(())
    }
}
