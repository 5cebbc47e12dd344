//! The primitives of input and output in a traced run, and the events that they make.

use resolvent_core::{Name, Primitive, Scalar, WorldPrimitive};
use resolvent_logic::Value;

use super::STEPS_ON_GENERATED;
use crate::machine::{Datum, Flow, Halt, Machine};
use crate::values::as_word;

impl Machine<'_> {
    /// Does a primitive of input or output. A result is added to `locals`.
    pub fn in_world(&mut self, name: Name, primitive: Primitive, locals: &mut Vec<Datum>) -> Flow {
        use Primitive::{World as Of, *};
        use WorldPrimitive as W;
        let is_unbounded = self.source.options.unbounded_integers;
        let mut values: Vec<_> = locals.iter().filter_map(Datum::value).cloned().collect();
        let world = &mut self.tracer().world;
        if let Err(failure) = world.perform(primitive, &mut values, is_unbounded) {
            (world.failure, world.has_read) = (failure, true);
            return Err(Halt::Failed);
        }
        // What is told of it, and whether that is input.
        let (told, is_input) = match primitive {
            Write(scalar) | WriteLine(scalar) => (Some((scalar, 0)), false),
            Read(scalar) => (Some((scalar, 0)), true),
            OpenOutput => (Some((Scalar::Text, 0)), false),
            WriteText | Of(W::Write | W::OpenOutput { .. }) => (Some((Scalar::Text, 1)), false),
            Of(W::SetExitStatus) => (Some((Scalar::Integer, 0)), false),
            OpenInput => (Some((Scalar::Text, 0)), true),
            Of(W::OpenInput) => (Some((Scalar::Text, 1)), true),
            ReadLine => (Some((Scalar::Text, 1)), true),
            Of(W::Read) => (Some((Scalar::Character, 1)), true),
            Of(W::ReadUntil) => (Some((Scalar::Text, 3)), true),
            Of(W::AtEnd | W::SkipUntil | W::Peek | W::ArgumentCount | W::Argument) => (None, true),
            _ => (None, false),
        };
        let written = values.first().filter(|_| matches!(primitive, WriteText | Of(W::Write)));
        let stream = written.and_then(as_word).and_then(|handle| world.passages.get(&handle));
        let stream = stream.map(|it| it.name.clone());
        world.has_read |= is_input;
        if is_input && world.is_generated() {
            self.run.steps_left = self.run.steps_left.min(STEPS_ON_GENERATED);
        }
        self.run.inputs += usize::from(is_input);
        let is_output = !is_input && primitive != Of(W::SetExitStatus);
        if is_output || !self.tracer().is_inside {
            let told = told.map(|(scalar, at)| (scalar, &values[at]));
            self.emit_world(&name, stream.as_deref(), told)?;
        }
        *locals = values.into_iter().map(Datum::Value).collect();
        Ok(())
    }

    pub fn close_stream(&mut self, handle: &Value) {
        self.tracer().world.close(as_word(handle).unwrap_or(0));
    }

    pub(super) fn generated_input(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.tracer().world).into_generated(&self.claims.terms)
    }
}
