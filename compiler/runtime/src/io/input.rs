//! Values read from the standard input or a file.

use std::io::Read;
use std::num::IntErrorKind;

use super::lines::LineReader;
use super::output::Output;
use super::unread::Unread;
use crate::world::Failure;

/// Each reading method flushes `prompt` before it waits.
pub struct Input {
    reader: LineReader,
    unread: Unread,
}

impl Input {
    pub fn new(reader: Box<dyn Read + Send>, name: String) -> Input {
        Input { reader: LineReader::new(reader, name), unread: Unread::default() }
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
        Ok(self.expect("a Character", prompt)?.take_character().expect("there is more"))
    }

    /// What is left of the line, without its end.
    pub fn line(&mut self, prompt: &mut Output) -> Result<&str, Failure> {
        let line = self.expect("a line", prompt)?.take_line();
        Ok(line.strip_suffix('\n').unwrap_or(line))
    }

    /// The next word. The rest of its line goes with it if that is blank.
    fn word(&mut self, wanted: &str, prompt: &mut Output) -> Result<&str, Failure> {
        let is_blank = |byte: u8| byte.is_ascii_whitespace();
        let start = loop {
            let unread = self.expect(wanted, prompt)?;
            match unread.rest().bytes().position(|byte| !is_blank(byte)) {
                Some(start) => break start,
                None => _ = unread.cleared(),
            }
        };
        let rest = self.unread.rest().as_bytes();
        let end = start + rest[start..].iter().take_while(|&&byte| !is_blank(byte)).count();
        let taken = match rest[end..].iter().position(|&byte| byte == b'\n' || !is_blank(byte)) {
            Some(blanks) if rest[end + blanks] == b'\n' => end + blanks + 1,
            Some(_) => end,
            None => rest.len(),
        };
        Ok(&self.unread.take(taken)[start..end])
    }

    /// What is left of the lines, or else the next ones. It is empty only at the end.
    #[inline]
    pub fn unread(&mut self, prompt: &mut Output) -> Result<&mut Unread, Failure> {
        if self.unread.is_empty() {
            self.reader.add_lines(self.unread.cleared(), prompt)?;
        }
        Ok(&mut self.unread)
    }

    fn expect(&mut self, wanted: &str, prompt: &mut Output) -> Result<&mut Unread, Failure> {
        if self.unread(prompt)?.is_empty() {
            let name = &self.reader.name;
            return Err(Failure::Stop(format!("{name} ended where {wanted} was to be read")));
        }
        Ok(&mut self.unread)
    }

    pub fn give_back(&mut self, text: &str) {
        self.unread.give_back(text)
    }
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
    fn only_the_first_byte_order_mark_is_dropped() {
        let pieces = b"\xef\xbb".chain(&b"\xbf7\n"[..]).chain("\u{feff}".as_bytes());
        let (mut input, (_, mut prompt)) = (Input::new(Box::new(pieces), String::new()), open(b""));
        assert_eq!(input.integer(&mut prompt), Ok(7));
        assert_eq!(input.character(&mut prompt), Ok('\u{feff}'));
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
        assert_eq!(input.line(&mut prompt), stop("the input is not valid UTF-8 in line 2"));
    }
}
