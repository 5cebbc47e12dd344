//! From the bytes of the standard input or a file to clean lines of text.

use std::io::{ErrorKind, Read};

use super::output::{BUFFER_SIZE, Output};
use crate::memory;
use crate::world::Failure;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// It drops a byte-order mark at the start, and the carriage return before each line feed.
pub struct LineReader {
    reader: Box<dyn Read + Send>,
    /// What messages call it.
    pub name: String,
    /// What has arrived after the lines that were given out.
    pending: Vec<u8>,
    bytes_given: i64,
    lines_given: usize,
    /// A terminal or a growing file has more after its end, which is not read.
    has_ended: bool,
}

impl LineReader {
    pub fn new(reader: Box<dyn Read + Send>, name: String) -> LineReader {
        let pending = Vec::new();
        LineReader { reader, name, pending, bytes_given: 0, lines_given: 0, has_ended: false }
    }

    /// Adds whole lines, each ending in a line feed unless it is the last of all; at the end, none.
    /// It flushes `prompt` before it waits, so that a question shows before its answer. A line that
    /// is not UTF-8 is a fault only once it is reached.
    #[cold]
    pub fn add_lines(&mut self, lines: &mut String, prompt: &mut Output) -> Result<(), Failure> {
        let end = self.await_line(prompt)?;
        let (name, line) = (&self.name, self.lines_given + 1);
        let valid = str::from_utf8(&self.pending[..end]).or_else(|error| {
            end_of_lines(&self.pending[..error.valid_up_to()])
                .and_then(|end| str::from_utf8(&self.pending[..end]).ok())
                .ok_or_else(|| Failure::Stop(format!("{name} is not valid UTF-8 in line {line}")))
        })?;
        let unmarked = valid.strip_prefix(BYTE_ORDER_MARK).filter(|_| self.bytes_given == 0);
        lines.try_reserve(valid.len()).map_err(|_| Failure::out_of_memory())?;
        for (number, piece) in unmarked.unwrap_or(valid).split('\r').enumerate() {
            lines.extend((number > 0 && !piece.starts_with('\n')).then_some('\r'));
            lines.push_str(piece);
        }
        // The contracts say that a stream has at most `max_int` characters.
        self.bytes_given = (self.bytes_given.checked_add(valid.len() as i64))
            .ok_or_else(|| Failure::Stop(format!("{name} is too long")))?;
        self.lines_given += count_line_feeds(valid.as_bytes());
        self.pending.drain(..valid.len());
        Ok(())
    }

    /// Reads until a line or the input has ended, and tells how much of `pending` is whole lines.
    fn await_line(&mut self, prompt: &mut Output) -> Result<usize, Failure> {
        let mut searched = 0;
        loop {
            if let Some(end) = end_of_lines(&self.pending[searched..]) {
                return Ok(searched + end);
            }
            searched = self.pending.len();
            if self.has_ended {
                return Ok(searched);
            }
            prompt.flush()?;
            // The line will be held here, as clean text, and as a value.
            if !memory::has_room_for(3 * searched) || self.pending.try_reserve(BUFFER_SIZE).is_err()
            {
                return Err(Failure::Stop(format!(
                    "a line of {} does not fit in memory",
                    self.name
                )));
            }
            self.pending.resize(searched + BUFFER_SIZE, 0);
            let result = self.reader.read(&mut self.pending[searched..]);
            self.pending.truncate(searched + result.as_ref().unwrap_or(&0));
            match result {
                Ok(0) => self.has_ended = true,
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

/// Sums that fit in a byte are taken many at a time.
fn count_line_feeds(bytes: &[u8]) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
}
