//! Input for an interpreter, read by the same rules as a compiled program's.

use std::io::Read;

use dashu_int::IBig;

use super::input::Input;
use super::output::Output;
use crate::world::Failure;

/// Each error is the message that would stop a program.
pub struct Feed {
    input: Input,
    prompt: Output,
}

impl Feed {
    pub fn new(reader: Box<dyn Read + Send>) -> Feed {
        let prompt = Output::new(Box::new(std::io::sink()), String::new(), false);
        Feed { input: Input::new(reader, "the input".into()), prompt }
    }

    pub fn integer(&mut self, is_unbounded: bool) -> Result<IBig, String> {
        match is_unbounded {
            true => self.input.unbounded(&mut self.prompt).map_err(message),
            false => self.input.integer(&mut self.prompt).map(IBig::from).map_err(message),
        }
    }

    pub fn boolean(&mut self) -> Result<bool, String> {
        self.input.boolean(&mut self.prompt).map_err(message)
    }

    pub fn character(&mut self) -> Result<char, String> {
        self.input.character(&mut self.prompt).map_err(message)
    }

    pub fn line(&mut self) -> Result<&str, String> {
        self.input.line(&mut self.prompt).map_err(message)
    }

    /// The next character, which is left to be read. There is none at the end.
    pub fn peek(&mut self) -> Result<Option<char>, String> {
        Ok(self.input.unread(&mut self.prompt).map_err(message)?.rest().chars().next())
    }
}

fn message(failure: Failure) -> String {
    match failure {
        Failure::Stop(message) => message,
        Failure::OutputClosed => unreachable!("nothing is written"),
    }
}
