//! Values read from the standard input or a file, a line at a time.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::num::IntErrorKind;

use crate::output::{BUFFER_SIZE, Output};
use crate::world::Failure;

/// Each reading method flushes `prompt` before it waits, so that a question shows before its answer.
pub struct Input {
    reader: BufReader<Box<dyn Read + Send>>,
    /// What messages call it.
    name: String,
    /// With its end, if it has one, as a line feed.
    line: String,
    /// How much of `line` has been read.
    position: usize,
}

impl Input {
    pub fn new(reader: Box<dyn Read + Send>, name: String) -> Input {
        let reader = BufReader::with_capacity(BUFFER_SIZE, reader);
        Input { reader, name, line: String::new(), position: 0 }
    }

    pub fn integer(&mut self, prompt: &mut Output) -> Result<i64, Failure> {
        let word = self.word("an Integer", prompt)?;
        word.parse::<i64>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                Failure::Stop(format!("the input {} does not fit in an Integer", quote(word)))
            }
            _ => Failure::Stop(format!("the input {} is not an Integer", quote(word))),
        })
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
        let rest = &self.line[std::mem::replace(&mut self.position, self.line.len())..];
        Ok(rest.strip_suffix('\n').unwrap_or(rest))
    }

    /// The next word. The rest of its line goes with it if that is blank.
    fn word(&mut self, wanted: &str, prompt: &mut Output) -> Result<&str, Failure> {
        while self.rest(wanted, prompt)?.trim_start().is_empty() {
            self.position = self.line.len();
        }
        let rest = self.line[self.position..].trim_start();
        let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        let left_over = if after.trim_start().is_empty() { 0 } else { after.len() };
        self.position = self.line.len() - left_over;
        Ok(word)
    }

    /// What is left of the line, or else the next one. It is never empty.
    fn rest(&mut self, wanted: &str, prompt: &mut Output) -> Result<&str, Failure> {
        if self.position == self.line.len() {
            self.next_line(prompt)?;
            if self.line.is_empty() {
                let name = &self.name;
                return Err(Failure::Stop(format!("{name} ended where {wanted} was to be read")));
            }
        }
        Ok(&self.line[self.position..])
    }

    fn next_line(&mut self, prompt: &mut Output) -> Result<(), Failure> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.position = 0;
        // Not `read_until`, which aborts the process when a line outgrows memory.
        while bytes.last() != Some(&b'\n') {
            if self.reader.buffer().is_empty() {
                prompt.flush()?;
            }
            let ready = match self.reader.fill_buf() {
                Ok([]) => break,
                Ok(ready) => ready,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => {
                    return Err(Failure::Stop(format!("{} cannot be read: {error}", self.name)));
                }
            };
            let count =
                ready.iter().position(|&byte| byte == b'\n').map_or(ready.len(), |end| end + 1);
            bytes.try_reserve(count).map_err(|_| Failure::out_of_memory())?;
            bytes.extend_from_slice(&ready[..count]);
            self.reader.consume(count);
        }
        if bytes.ends_with(b"\r\n") {
            bytes.remove(bytes.len() - 2);
        }
        self.line = String::from_utf8(bytes)
            .map_err(|_| Failure::Stop(format!("{} is not valid UTF-8", self.name)))?;
        Ok(())
    }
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
