//! Values read from the standard input or a file.

use std::io::{ErrorKind, Read};
use std::num::IntErrorKind;
use std::ops::Range;

use crate::output::{BUFFER_SIZE, Output};
use crate::world::Failure;

/// Each reading method flushes `prompt` before it waits, so that a question shows before its answer.
pub struct Input {
    reader: Box<dyn Read + Send>,
    /// What messages call it.
    name: String,
    /// Whole lines, each ending in a line feed unless it is the last of all.
    lines: String,
    /// How much of `lines` has been read.
    position: usize,
    /// What has arrived after them.
    pending: Vec<u8>,
}

impl Input {
    pub fn new(reader: Box<dyn Read + Send>, name: String) -> Input {
        Input { reader, name, lines: String::new(), position: 0, pending: Vec::new() }
    }

    pub fn integer(&mut self, prompt: &mut Output) -> Result<i64, Failure> {
        let word = self.word("an Integer", prompt)?;
        word.parse::<i64>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                Failure::Stop(format!("the input {} does not fit in an Integer", quote(word)))
            }
            _ => not_an_integer(word),
        })
    }

    pub fn unbounded(&mut self, prompt: &mut Output) -> Result<dashu_int::IBig, Failure> {
        let word = self.word("an Integer", prompt)?;
        crate::integer::parse(word).ok_or_else(|| not_an_integer(word))
    }

    pub fn boolean(&mut self, prompt: &mut Output) -> Result<bool, Failure> {
        let word = self.word("a Boolean", prompt)?;
        word.parse().map_err(|_| {
            Failure::Stop(format!("the input {} is neither `true` nor `false`", quote(word)))
        })
    }

    pub fn character(&mut self, prompt: &mut Output) -> Result<char, Failure> {
        let next = self.rest("a Character", prompt)?.chars().next().expect("the rest is not empty");
        self.position += next.len_utf8();
        Ok(next)
    }

    /// What is left of the line, without its end.
    pub fn line(&mut self, prompt: &mut Output) -> Result<&str, Failure> {
        self.rest("a line", prompt)?;
        let line = self.take_while(|byte| byte != b'\n');
        self.position = self.lines.len().min(line.end + 1);
        Ok(&self.lines[line])
    }

    /// The next word. The rest of its line goes with it if that is blank.
    fn word(&mut self, wanted: &str, prompt: &mut Output) -> Result<&str, Failure> {
        while self.take_while(|byte| byte.is_ascii_whitespace()).end == self.lines.len() {
            self.rest(wanted, prompt)?;
        }
        let word = self.take_while(|byte| !byte.is_ascii_whitespace());
        let blanks = self.take_while(|byte| byte.is_ascii_whitespace() && byte != b'\n');
        self.position = match self.lines.as_bytes().get(blanks.end) {
            Some(b'\n') => blanks.end + 1,
            Some(_) => word.end,
            None => blanks.end,
        };
        Ok(&self.lines[word])
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> Range<usize> {
        let start = self.position;
        self.position +=
            self.lines.as_bytes()[start..].iter().take_while(|&&byte| test(byte)).count();
        start..self.position
    }

    /// What is left of the lines, or else the next ones. It is never empty.
    fn rest(&mut self, wanted: &str, prompt: &mut Output) -> Result<&str, Failure> {
        if self.position == self.lines.len() {
            self.next_lines(wanted, prompt)?;
        }
        Ok(&self.lines[self.position..])
    }

    /// A line that is not UTF-8 is a fault only once it is reached.
    #[cold]
    fn next_lines(&mut self, wanted: &str, prompt: &mut Output) -> Result<(), Failure> {
        let end = self.await_line(prompt)?;
        let name = &self.name;
        let valid = match str::from_utf8(&self.pending[..end]) {
            Ok("") => {
                return Err(Failure::Stop(format!("{name} ended where {wanted} was to be read")));
            }
            Ok(all) => all,
            Err(error) => end_of_lines(&self.pending[..error.valid_up_to()])
                .and_then(|end| str::from_utf8(&self.pending[..end]).ok())
                .ok_or_else(|| Failure::Stop(format!("{name} is not valid UTF-8")))?,
        };
        self.lines.clear();
        self.lines.try_reserve(valid.len()).map_err(|_| Failure::out_of_memory())?;
        for (number, piece) in valid.split('\r').enumerate() {
            self.lines.extend((number > 0 && !piece.starts_with('\n')).then_some('\r'));
            self.lines.push_str(piece);
        }
        self.pending.drain(..valid.len());
        self.position = 0;
        Ok(())
    }

    /// Reads until a line or the input has ended, and tells how much of `pending` is whole lines.
    fn await_line(&mut self, prompt: &mut Output) -> Result<usize, Failure> {
        let mut searched = 0;
        loop {
            if let Some(end) = end_of_lines(&self.pending[searched..]) {
                return Ok(searched + end);
            }
            prompt.flush()?;
            searched = self.pending.len();
            self.pending.try_reserve(BUFFER_SIZE).map_err(|_| Failure::out_of_memory())?;
            self.pending.resize(searched + BUFFER_SIZE, 0);
            let result = self.reader.read(&mut self.pending[searched..]);
            self.pending.truncate(searched + result.as_ref().unwrap_or(&0));
            match result {
                Ok(0) => return Ok(searched),
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    return Err(Failure::Stop(format!("{} cannot be read: {error}", self.name)));
                }
                _ => {}
            }
        }
    }
}

fn end_of_lines(bytes: &[u8]) -> Option<usize> {
    bytes.iter().rposition(|&byte| byte == b'\n').map(|last| last + 1)
}

fn not_an_integer(word: &str) -> Failure {
    Failure::Stop(format!("the input {} is not an Integer", quote(word)))
}

fn quote(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}...`", word[..end].escape_debug()),
        None => format!("`{}`", word.escape_debug()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(bytes: &'static [u8]) -> (Input, Output) {
        let output = Output::new(Box::new(std::io::sink()), "the output".into(), false);
        (Input::new(Box::new(bytes), "the input".into()), output)
    }

    fn stop<T>(message: &str) -> Result<T, Failure> {
        Err(Failure::Stop(message.into()))
    }

    #[test]
    fn a_word_takes_the_rest_of_its_line_only_if_that_is_blank() {
        let (mut input, mut prompt) = open(b"\n  -7 \t\r\nfirst\r\n+8 second\n\ntrue");
        assert_eq!(input.integer(&mut prompt), Ok(-7));
        assert_eq!(input.line(&mut prompt), Ok("first"));
        assert_eq!(input.integer(&mut prompt), Ok(8));
        assert_eq!(input.line(&mut prompt), Ok(" second"));
        assert_eq!(input.line(&mut prompt), Ok(""));
        assert_eq!(input.boolean(&mut prompt), Ok(true));
        assert_eq!(input.line(&mut prompt), stop("the input ended where a line was to be read"));
    }

    #[test]
    fn a_line_ends_in_one_character() {
        let (mut input, mut prompt) = open("é\r\n\rx".as_bytes());
        for expected in ['é', '\n', '\r', 'x'] {
            assert_eq!(input.character(&mut prompt), Ok(expected));
        }
    }

    #[test]
    fn a_value_may_straddle_two_reads() {
        let pieces = b"12".chain(&b"3\r"[..]).chain(&b"\nna\xc3"[..]).chain(&b"\xafve"[..]);
        let (mut input, (_, mut prompt)) = (Input::new(Box::new(pieces), String::new()), open(b""));
        assert_eq!(input.integer(&mut prompt), Ok(123));
        assert_eq!(input.line(&mut prompt), Ok("naïve"));
    }

    #[test]
    fn bad_input_is_named() {
        let (mut input, mut prompt) = open(b"12x -9223372036854775809 True\n\xff\n");
        assert_eq!(input.integer(&mut prompt), stop("the input `12x` is not an Integer"));
        assert_eq!(
            input.integer(&mut prompt),
            stop("the input `-9223372036854775809` does not fit in an Integer")
        );
        assert_eq!(
            input.boolean(&mut prompt),
            stop("the input `True` is neither `true` nor `false`")
        );
        assert_eq!(input.line(&mut prompt), stop("the input is not valid UTF-8"));
    }
}
