//! The code of the primitives for text, streams and the process.
//!
//! Their routines test what they require, proved or not, since that costs little beside the call.

use resolvent_core::{Site, TextPrimitive, WorldPrimitive};
use resolvent_runtime::Routine;

use super::primitive::Given;
use crate::ir::{Operand, Operator};
use crate::lower::builder::Builder;

impl Builder<'_, '_> {
    /// Gives the result, if the operation has one.
    pub fn text_primitive(
        &mut self,
        primitive: TextPrimitive,
        given: &[Given],
        words: &[Operand],
        site: Site,
    ) -> Option<Operand> {
        let sited = self.sited(words, site);
        Some(match primitive {
            TextPrimitive::CharacterAt => self.request(Routine::CharacterAt, &sited),
            TextPrimitive::Substring => self.request(Routine::Substring, &sited),
            TextPrimitive::Hash => self.request(Routine::HashText, words),
            TextPrimitive::IsLetter => self.request(Routine::IsLetter, words),
            TextPrimitive::LowerCase => self.request(Routine::LowerCase, words),
            TextPrimitive::UpperCase => self.request(Routine::UpperCase, words),
            TextPrimitive::CharacterOfCode => {
                if self.lowering.safety_checks {
                    self.perform(Routine::CheckCharacter, &sited);
                }
                words[0]
            }
            TextPrimitive::AppendCharacter => {
                let longer = self.request(Routine::AppendCharacter, words);
                self.write(given[0].location.cells[0], longer);
                return None;
            }
        })
    }

    /// Gives the result, if the operation has one.
    pub fn world_primitive(
        &mut self,
        primitive: WorldPrimitive,
        given: &[Given],
        words: &[Operand],
        site: Site,
    ) -> Option<Operand> {
        use WorldPrimitive::*;
        let (sited, site) = (self.sited(words, site), self.lowering.statics.site(Some(site)));
        match primitive {
            IsOpen => return Some(self.binary(Operator::LESS, 0.into(), words[0])),
            AtEnd => return Some(self.request(Routine::AtEnd, &sited)),
            Peek => return Some(self.request(Routine::NextCharacter, &[words[0], 1.into(), site])),
            ArgumentCount => return Some(self.request(Routine::ArgumentCount, &[])),
            Argument => return Some(self.request(Routine::Argument, &sited)),
            OpenInput => {
                self.replace(&given[0], Routine::OpenInputStream, &[words[1]]);
                self.replace(&given[2], Routine::TakeProblem, &[]);
            }
            OpenOutput { appends } => {
                let arguments = [words[1], i64::from(appends).into()];
                self.replace(&given[0], Routine::OpenOutputStream, &arguments);
                self.replace(&given[2], Routine::TakeProblem, &[]);
            }
            OpenStandardInput => self.replace(&given[0], Routine::OpenStandardInput, &[]),
            OpenStandardOutput => self.replace(&given[0], Routine::OpenStandardOutput, &[]),
            OpenStandardError => self.replace(&given[0], Routine::OpenStandardError, &[]),
            Close => {
                self.perform(Routine::CloseStream, words);
                self.write(given[0].location.cells[0], 0.into());
            }
            Read => self.replace(&given[1], Routine::NextCharacter, &[words[0], 0.into(), site]),
            ReadUntil => {
                self.replace(&given[3], Routine::ReadUntil, &[&words[..3], &[site]].concat())
            }
            SkipUntil => self.perform(Routine::SkipUntil, &sited),
            Write => self.perform(Routine::WriteStream, &sited),
            SetExitStatus => self.perform(Routine::SetExitStatus, &sited),
        }
        None
    }

    /// Gives an argument the result of a routine. Its old value goes first, so a file that is opened
    /// again has been written out.
    fn replace(&mut self, Given { location, .. }: &Given, routine: Routine, arguments: &[Operand]) {
        self.finalize_scalar(location);
        let value = self.request(routine, arguments);
        self.write(location.cells[0], value);
    }
}
