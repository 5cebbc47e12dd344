//! Running a whole program, and telling what crosses a boundary.

mod interface;
mod parts;
mod passage;
mod primitive;
mod world;

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::mpsc::SyncSender;

use resolvent_core::*;
use resolvent_logic::{Limits, Value};
use rustc_hash::FxHasher;

use super::{Datum, Flow, Halt, Machine, Routine, Run};
use crate::dice::Dice;
use crate::equivalence::*;
use crate::values::{self, show_scalar};
use interface::Interfaces;
use world::World;

const LIMITS: Limits = Limits { steps: 20_000_000, depth: 5_000, bits: 1 << 20 };
/// It takes some minutes to use these up.
const STEPS: u64 = 10_000_000_000;
/// A run gets no more steps than this once it has read a generated value, which may be huge.
const STEPS_ON_GENERATED: u64 = 2_000_000;
/// A run that ends with this many steps left was nowhere near being cut short.
const ROOM: u64 = STEPS_ON_GENERATED / 10 * 9;
/// A batch is sent when this many events, calls and rounds have passed.
const BATCH: u32 = 1024;
/// A string that differs only after this many entries is shown from near there.
const MOST_AGREEING: usize = 6;

pub(super) struct Tracer<'a> {
    boundary: &'a Boundary,
    sender: Option<SyncSender<Batch>>,
    batch: Vec<Event>,
    ticks: u32,
    /// The events of this run.
    count: u64,
    /// The event to stop at, and how it looked.
    sought: Option<(Difference, Sighting)>,
    is_inside: bool,
    /// The code inside is waiting for a query outside, whose calls are no events.
    is_quiet: bool,
    inner_output: FxHasher,
    interfaces: Interfaces,
    world: World,
}

impl<'a> Machine<'a> {
    pub fn traced(version: Version<'a>, sender: Option<SyncSender<Batch>>) -> Self {
        let tracer = Tracer {
            boundary: version.boundary,
            sender,
            batch: Vec::new(),
            ticks: 0,
            count: 0,
            sought: None,
            is_inside: false,
            is_quiet: false,
            inner_output: FxHasher::default(),
            interfaces: Interfaces::default(),
            world: World::default(),
        };
        let mut machine =
            Machine::with(version.source, version.main.unit, true, Some(tracer.into()));
        machine.limits = LIMITS;
        machine
    }

    fn tracer(&mut self) -> &mut Tracer<'a> {
        self.tracer.as_mut().expect("the machine traces")
    }

    pub fn side_of(&self, instance: InstanceId, item: Option<ItemId>) -> Side {
        let Some(Tracer { boundary, .. }) = self.tracer.as_deref() else { return Side::Neutral };
        match item.is_some_and(|item| boundary.holds_procedure(item)) {
            true => Side::Inside,
            false => boundary.side_of(self.program, &self.instances, instance),
        }
    }

    /// Tells whether anybody still listens.
    pub fn trace(&mut self, main: ItemId, input: &Input) -> bool {
        let hindrance = match self.run_program(main, input) {
            Err(Halt::Rejected) => return false,
            Err(Halt::Hindered(hindrance)) => Some(hindrance),
            Ok(()) | Err(Halt::Failed) => None,
        };
        let tracer = self.tracer();
        let (has_read, inner_output) = (tracer.world.has_read, tracer.inner_output.finish());
        let generated = if hindrance.is_some() { self.generated_input() } else { Vec::new() };
        let had_room = self.run.steps_left >= ROOM;
        let ending = Ending { hindrance, generated, had_room, has_read, inner_output };
        let tracer = self.tracer();
        tracer.flush().and_then(|()| tracer.send(Batch::Ending(ending))).is_ok()
    }

    pub fn sight(&mut self, main: ItemId, input: &Input, difference: Difference) -> Sighting {
        self.tracer().sought = Some((difference, Sighting::default()));
        _ = self.run_program(main, input);
        let (_, sighting) = self.tracer().sought.take().expect("it has been set");
        Sighting { input: self.generated_input(), ..sighting }
    }

    /// It is rejected once nobody wants any more of it.
    fn run_program(&mut self, main: ItemId, input: &Input) -> Flow {
        self.run = Run::new(Dice::new(0, Rc::default()), STEPS);
        let (main, tracer) = (self.routine(self.root, main), self.tracer());
        (tracer.count, tracer.is_quiet, tracer.inner_output) = (0, false, FxHasher::default());
        tracer.world = World::new(input);
        let ending = self.set_up(true).and_then(|()| {
            self.enter_side(main.side);
            self.run_routine(&main, Vec::new())?;
            self.tear_down()
        });
        let (kind, cause) = match (ending, self.run.faults.pop()) {
            (Ok(()), _) => (Kind::End, String::new()),
            (Err(Halt::Failed), Some(fault)) => {
                self.run.calls = fault.calls.into_iter().rev().chain([fault.at]).collect();
                (Kind::Fault(fault.reason), format!("it is false that {}", fault.reason))
            }
            (Err(Halt::Failed), None) => {
                (Kind::Stop, std::mem::take(&mut self.tracer().world.failure))
            }
            (Err(halt), _) => return Err(halt),
        };
        let status = self.tracer().world.exit_status;
        let values =
            Vec::from_iter((kind == Kind::End).then(|| Some(Value::Integer(status.into()))));
        let event = Event { kind, name: (None, Name::from(&*cause)), values };
        self.emit(event, |_, _| match kind {
            Kind::End => (format!("the program ends with status {status}"), Vec::new()),
            _ => (format!("the program is stopped: {cause}"), Vec::new()),
        })
    }

    pub(super) fn enter_side(&mut self, side: Side) {
        if let Some(tracer) = &mut self.tracer {
            tracer.is_inside = side == Side::Inside;
        }
    }

    /// In a traced run, what a contract gives depends only on what it is given.
    pub fn forget_earlier_choices(&mut self) {
        if self.tracer.is_some() {
            self.run.dice.rng.seed(0);
        }
    }

    /// Counts a call or a round. Even an empty batch is sent, to learn whether anybody listens.
    pub(super) fn tick(&mut self) -> Flow {
        let Some(tracer) = &mut self.tracer else { return Ok(()) };
        tracer.ticks += 1;
        if tracer.ticks < BATCH { Ok(()) } else { tracer.flush() }
    }

    /// Runs a routine by `work`, with events if it lies across the boundary.
    pub(super) fn cross(
        &mut self,
        routine: &Routine<'a>,
        locals: Vec<Datum>,
        work: impl FnOnce(&mut Self, Vec<Datum>) -> Flow<Vec<Datum>>,
    ) -> Flow<Vec<Datum>> {
        self.tick()?;
        let (program, Some(tracer)) = (self.program, &mut self.tracer) else {
            return work(self, locals);
        };
        let (was_inside, was_quiet) = (tracer.is_inside, tracer.is_quiet);
        if routine.side == Side::Neutral || was_inside == (routine.side == Side::Inside) {
            return work(self, locals);
        }
        // How often the code inside asks a question is its own affair.
        let is_quiet = was_quiet || (was_inside && is_query(program, routine.procedure));
        (tracer.is_inside, tracer.is_quiet) = (!was_inside, is_quiet);
        let interface = (!is_quiet).then(|| self.interface(routine));
        if let Some(interface) = &interface {
            self.emit_crossing(routine, interface, Kind::Call, &locals)?;
        }
        let locals = work(self, locals)?;
        if let Some(interface) = &interface {
            self.emit_crossing(routine, interface, Kind::Return, &locals)?;
        }
        let tracer = self.tracer();
        (tracer.is_inside, tracer.is_quiet) = (was_inside, was_quiet);
        Ok(locals)
    }

    /// Input or output, which is an event only outside. `stream` names the one that is written.
    fn emit_world(
        &mut self,
        name: &str,
        stream: Option<&str>,
        told: Option<(Scalar, &Value)>,
    ) -> Flow {
        self.run.effects += 1;
        let tracer = self.tracer();
        if tracer.is_inside {
            stream.iter().for_each(|name| name.hash(&mut tracer.inner_output));
            told.iter().for_each(|told| told.1.hash(&mut tracer.inner_output));
            return Ok(());
        }
        // In a record, the name is not taken for a text to be shown from where it differs.
        let named = stream.map(|name| Value::Record([values::text(name)].into()));
        let values = told.map(|it| it.1.clone()).into_iter().chain(named).map(Some).collect();
        let event = Event { kind: Kind::World, name: (None, name.into()), values };
        self.emit(event, |this, event| {
            let shown = told.iter().zip(&event.values).map(|(&(scalar, _), value)| {
                (
                    "the value".to_owned(),
                    value.as_ref().map(|it| show_scalar(&this.claims.terms, scalar, it)),
                )
            });
            let target = stream.map(|name| format!(" on {name}")).unwrap_or_default();
            (format!("`{name}` is called{target}"), shown.collect())
        })
    }

    fn emit(
        &mut self,
        mut event: Event,
        describe: impl FnOnce(&Self, &Event) -> (String, Vec<(String, Option<String>)>),
    ) -> Flow {
        self.run.effects += 1;
        let tracer = self.tracer();
        tracer.count += 1;
        let difference = match &tracer.sought {
            None => {
                tracer.batch.push(event);
                return self.tick();
            }
            Some((difference, _)) if difference.event + 1 == tracer.count => *difference,
            Some(_) => return Ok(()),
        };
        let late = difference
            .agreement
            .filter(|it| it.1 > MOST_AGREEING)
            .map(|(at, count)| (at, count - 2));
        if let Some((position, start)) = late
            && let Some(Some(Value::String(entries))) = event.values.get_mut(position)
        {
            *entries = entries[start..].into();
        }
        let (text, mut values) = describe(self, &event);
        if let Some((position, start)) = late {
            values[position].0 += &format!(", from position {start} on");
        }
        let values = values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let calls = self.run.calls.iter().rev().copied().collect();
        self.tracer().sought =
            Some((difference, Sighting { text, values, calls, input: Vec::new() }));
        Err(Halt::Rejected)
    }
}

impl Tracer<'_> {
    fn flush(&mut self) -> Flow {
        self.ticks = 0;
        let batch = std::mem::take(&mut self.batch);
        self.send(Batch::Events(batch))
    }

    fn send(&self, batch: Batch) -> Flow {
        self.sender.as_ref().map_or(Ok(()), |sender| sender.send(batch).map_err(|_| Halt::Rejected))
    }
}
