//! The built-in operations.
//!
//! The commonest have a short cut here. Whatever it does not settle is run from the operation's
//! contract, which alone raises alarms. So no file is opened, and what is written goes nowhere.

use resolvent_core::{Primitive, Scalar, TextPrimitive, WorldPrimitive};
use resolvent_logic::Value;
use resolvent_runtime as runtime;
use resolvent_vcgen::{Reason, takes_input};

use super::{Datum, Flow, Machine};
use crate::values::{self, as_word};

/// Joining texts takes a step for this many characters.
const CHARACTERS_PER_STEP: u64 = 4;

/// The result, or else the new value of the only parameter.
pub(super) fn quickly(
    primitive: Primitive,
    first: Option<&Value>,
    second: Option<&Value>,
) -> Option<Value> {
    let word = |operand: Option<&Value>| as_word(operand?);
    let number = match (primitive, first) {
        (Primitive::Replica(_), _) => return first.cloned(),
        (Primitive::Clear(scalar), _) => return Some(values::initial(scalar)),
        (Primitive::Not, Some(Value::Boolean(truth))) => return Some(Value::Boolean(!truth)),
        (Primitive::Compare(_, comparison), _) => {
            return Some(Value::Boolean(comparison.holds(first?.cmp(second?))));
        }
        (Primitive::TextLength, Some(Value::String(text))) => text.len().try_into().ok(),
        (Primitive::CharacterCode, _) => word(first),
        (Primitive::Text(TextPrimitive::CharacterAt), Some(Value::String(text))) => {
            return text.get(usize::try_from(word(second)?).ok()?).cloned();
        }
        // The contracts of these four rest on definitions that have no body.
        (Primitive::Text(TextPrimitive::Hash), _) => runtime::hash_of(&values::as_text(first?)),
        (Primitive::Text(TextPrimitive::IsLetter), _) => {
            return Some(Value::Boolean(values::as_character(first?)?.is_alphabetic()));
        }
        (Primitive::Text(TextPrimitive::LowerCase), _) => {
            return Some(values::character(runtime::in_lower_case(values::as_character(first?)?)));
        }
        (Primitive::Text(TextPrimitive::UpperCase), _) => {
            return Some(values::character(runtime::in_upper_case(values::as_character(first?)?)));
        }
        (Primitive::Increment, _) => word(first)?.checked_add(1),
        (Primitive::Decrement, _) => word(first)?.checked_sub(1),
        (Primitive::Negate, _) => word(first)?.checked_neg(),
        (Primitive::Sum, _) => word(first)?.checked_add(word(second)?),
        (Primitive::Difference, _) => word(first)?.checked_sub(word(second)?),
        (Primitive::Product, _) => word(first)?.checked_mul(word(second)?),
        (Primitive::Quotient, _) => word(first)?.checked_div(word(second)?),
        (Primitive::Rem, _) => word(first)?.checked_rem(word(second)?),
        (Primitive::Mod, _) => word(first)?.checked_rem_euclid(word(second)?),
        _ => None,
    };
    Some(Value::Integer(number?.into()))
}

impl Machine<'_> {
    /// Tells whether it has been done. A result is added to `locals`.
    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        locals: &mut Vec<Datum>,
    ) -> Flow<bool> {
        if primitive.does_input_or_output() {
            self.run.effects += 1;
        }
        match (primitive, &locals[..]) {
            (Primitive::Write(_) | Primitive::WriteLine(_), _) => {}
            (Primitive::Read(scalar), _) => locals[0] = Datum::Value(self.read(scalar)?),
            (
                Primitive::Merger,
                [Datum::Value(Value::String(left)), Datum::Value(Value::String(right))],
            ) => {
                self.spend((left.len() + right.len()) as u64 / CHARACTERS_PER_STEP)?;
                let joined = left.iter().chain(&**right).cloned().collect();
                locals.push(Datum::Value(Value::String(joined)));
            }
            (
                Primitive::Text(TextPrimitive::AppendCharacter),
                [Datum::Value(Value::String(text)), Datum::Value(last)],
            ) => {
                self.spend(text.len() as u64 / CHARACTERS_PER_STEP)?;
                locals[0] =
                    Datum::Value(Value::String(text.iter().chain([last]).cloned().collect()));
            }
            (
                Primitive::World(
                    operation @ (WorldPrimitive::ReadUntil | WorldPrimitive::SkipUntil),
                ),
                [Datum::Value(stream), Datum::Value(low), Datum::Value(high), ..],
            ) if let Some(content) = values::content_of_open(stream) => {
                self.spend(content.len() as u64 / CHARACTERS_PER_STEP)?;
                let stop = content.iter().position(|it| (low..=high).contains(&it));
                let (taken, rest) = content.split_at(stop.unwrap_or(content.len()));
                let (taken, rest) = (Value::String(taken.into()), Value::String(rest.into()));
                locals[0] = Datum::Value(values::open_stream(rest));
                if operation == WorldPrimitive::ReadUntil {
                    locals[3] = Datum::Value(taken);
                }
            }
            (Primitive::World(WorldPrimitive::ArgumentCount), _) => {
                locals.push(Datum::Value(Value::Integer(self.arguments().len().into())))
            }
            (Primitive::World(WorldPrimitive::Argument), [Datum::Value(position)]) => {
                let position = as_word(position).and_then(|it| usize::try_from(it).ok());
                match position.and_then(|it| self.arguments().get(it).cloned()) {
                    Some(argument) => locals.push(Datum::Value(argument)),
                    None => {
                        let site = self.run.calls.pop().expect("code has made the call");
                        return self.fail(Reason::Requires("Argument".into()), site, Vec::new());
                    }
                }
            }
            _ => {
                self.run.inputs += usize::from(takes_input(primitive));
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn arguments(&mut self) -> &[Value] {
        let run = &mut self.run;
        run.arguments.get_or_insert_with(|| {
            run.has_chosen = true;
            (0..run.dice.rng.u8(..4)).map(|_| run.dice.scalar(Scalar::Text)).collect()
        })
    }

    fn read(&mut self, scalar: Scalar) -> Flow<Value> {
        let run = &mut self.run;
        let position = run.reads_taken;
        if run.reads.get(position).is_none_or(|read| read.0 != scalar) {
            run.reads.truncate(position);
            run.reads.push((scalar, run.dice.scalar(scalar)));
        }
        (run.reads_taken, run.inputs) = (position + 1, run.inputs + 1);
        Ok(run.reads[position].1.clone())
    }
}
