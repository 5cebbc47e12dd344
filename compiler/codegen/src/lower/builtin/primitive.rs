//! The code of the built-in operations.

use resolvent_core::{Comparison, Primitive, Scalar, Site};
use resolvent_runtime::Routine;

use super::formula::formula;
use crate::ir::{Operand, Operator};
use crate::lower::builder::Builder;
use crate::lower::lifetime::initial_word;
use crate::lower::place::Location;

pub struct Given {
    pub location: Location,
    /// It is given to `evaluates`, so the primitive must finalize it.
    pub is_moved: bool,
}

impl Builder<'_, '_> {
    pub fn primitive(
        &mut self,
        primitive: Primitive,
        given: &[Given],
        result: Option<&Location>,
        site: Site,
    ) {
        let words: Vec<Operand> = given.iter().map(|given| self.word(&given.location)).collect();
        let first = given.first().map(|given| &given.location).or(result);
        let on_unbounded = first.is_some_and(|first| self.holds_unbounded(first));
        let formula = formula(primitive, &words)
            .filter(|_| !matches!(primitive, Primitive::Compare(Scalar::Text, _)));
        // These take over their operands, which lets text grow in place.
        let takes_over =
            matches!(primitive, Primitive::Merger | Primitive::Widen | Primitive::Narrow)
                || (on_unbounded && formula.is_some());
        let value = match (primitive, formula) {
            (Primitive::Replica(scalar), _) => {
                self.retain(scalar, words[0]);
                Some(words[0])
            }
            (Primitive::Text(it), _) => self.text_primitive(it, given, &words, site),
            (Primitive::World(it), _) => self.world_primitive(it, given, &words, site),
            (_, Some(formula)) if on_unbounded => Some(self.unbounded_value(formula, site)),
            (_, Some(formula)) => Some(self.bounded_value(formula, site)),
            (_, None) => self.primitive_value(primitive, &words, site),
        };
        if let Some(value) = value {
            // An operation with no result puts its value in the last variable that it is given.
            let last = given.iter().rfind(|given| !given.is_moved).map(|given| &given.location);
            let target = result.or(last).expect("the value has somewhere to go");
            if let Primitive::Read(_) | Primitive::Clear(_) | Primitive::Divide = primitive {
                self.finalize_scalar(target);
            }
            self.write(target.cells[0], value);
        }
        let moved = given.iter().rev().filter(|given| given.is_moved && !takes_over);
        moved.for_each(|given| self.finalize_scalar(&given.location));
    }

    fn primitive_value(
        &mut self,
        primitive: Primitive,
        words: &[Operand],
        site: Site,
    ) -> Option<Operand> {
        let routine = match primitive {
            Primitive::Clear(scalar) => return Some(initial_word(scalar)),
            Primitive::Compare(Scalar::Text, test @ (Comparison::Equal | Comparison::NotEqual)) => {
                let are_same = self.request(Routine::AreSameTexts, words);
                return Some(self.binary(Operator::Compare(test.into()), are_same, 1.into()));
            }
            Primitive::Compare(Scalar::Text, comparison) => {
                let order = self.request(Routine::CompareTexts, words);
                return Some(self.binary(Operator::Compare(comparison.into()), order, 0.into()));
            }
            Primitive::Widen | Primitive::Narrow => {
                return Some(self.converted(words[0], primitive, site));
            }
            Primitive::TextLength => return Some(self.request(Routine::TextLength, words)),
            Primitive::Merger => return Some(self.request(Routine::MergeTexts, words)),
            Primitive::Write(scalar) | Primitive::WriteLine(scalar) => {
                let ends_line = i64::from(primitive == Primitive::WriteLine(scalar));
                self.perform(self.reader_and_writer(scalar).1, &[words[0], ends_line.into()]);
                return None;
            }
            Primitive::Read(scalar) => {
                let site = self.lowering.statics.site(Some(site));
                return Some(self.request(self.reader_and_writer(scalar).0, &[site]));
            }
            Primitive::OpenInput => Routine::OpenInput,
            Primitive::ReadLine => Routine::ReadFileLine,
            Primitive::CloseInput => Routine::CloseInput,
            Primitive::OpenOutput => Routine::OpenOutput,
            Primitive::WriteText => Routine::WriteFileText,
            Primitive::CloseOutput => Routine::CloseOutput,
            _ => unreachable!("the rest have a formula"),
        };
        let arguments = self.sited(words, site);
        if routine.has_result() {
            return Some(self.request(routine, &arguments));
        }
        self.perform(routine, &arguments);
        None
    }

    fn reader_and_writer(&self, scalar: Scalar) -> (Routine, Routine) {
        match scalar {
            _ if self.lowering.is_unbounded(scalar) => {
                (Routine::ReadUnbounded, Routine::WriteUnbounded)
            }
            Scalar::Integer | Scalar::Unbounded => (Routine::ReadInteger, Routine::WriteInteger),
            Scalar::Boolean => (Routine::ReadBoolean, Routine::WriteBoolean),
            Scalar::Character => (Routine::ReadCharacter, Routine::WriteCharacter),
            Scalar::Text => (Routine::ReadText, Routine::WriteText),
            Scalar::InputFile | Scalar::OutputFile | Scalar::Stream => {
                panic!("a file has no `Read` or `Write`")
            }
        }
    }
}
