//! The values of `Input_Stream` and `Output_Stream`.
//!
//! The model of an input stream is all that it has yet to give. So whatever one has looked at, it
//! keeps to itself, and once it has seen its end it stays there: no other reader can belie it.

use std::io::{self, Write};
use std::ptr::null_mut;

use rustc_hash::FxHashSet;

use super::files::file_name;
use super::lines::LineReader;
use super::output::Output;
use super::unread::{Stops, Unread};
use crate::confinement::{open_to_read, open_to_write};
use crate::stack::halt;
use crate::text::Text;
use crate::world::{Failure, World, attempt, or_halt};

/// Null if it is closed. No two variables hold the same, and machine code closes each once, so
/// every method here takes it on trust that what it points at is alive, and its alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Stream(*mut Open);

struct Open {
    unread: Unread,
    end: End,
}

/// What a stream is connected to.
pub enum End {
    InputFile(LineReader),
    /// It takes a line at a time from the world's, so that it can take turns with `Read`.
    StandardInput {
        has_ended: bool,
    },
    OutputFile(Output),
    StandardOutput,
    StandardError,
}

#[derive(Default)]
pub struct OpenStreams {
    streams: FxHashSet<Stream>,
    /// Why the last attempt to open a file failed, until it is asked for.
    pub problem: String,
}

impl OpenStreams {
    pub fn open(&mut self, end: End) -> Stream {
        let stream = Stream(Box::into_raw(Box::new(Open { unread: Unread::default(), end })));
        self.streams.insert(stream);
        stream
    }

    pub fn open_input(&mut self, path: &str) -> Stream {
        // The system lets a folder be opened, and refuses only to read it.
        let file = open_to_read(path).and_then(|file| match file.metadata()?.is_dir() {
            true => Err(io::Error::from_raw_os_error(libc::EISDIR)),
            false => Ok(file),
        });
        let reader = file.map(|file| LineReader::new(Box::new(file), file_name(path)));
        self.conclude(path, reader.map(End::InputFile))
    }

    pub fn open_output(&mut self, path: &str, appends: bool) -> Stream {
        let file = open_to_write(path, appends);
        let output = file.map(|file| Output::new(file, file_name(path), false));
        self.conclude(path, output.map(End::OutputFile))
    }

    fn conclude(&mut self, path: &str, opened: io::Result<End>) -> Stream {
        opened.map(|end| self.open(end)).unwrap_or_else(|error| {
            let cause = error.to_string();
            let cause = cause.split(" (os error").next().unwrap_or_default();
            self.problem = format!("{} cannot be opened: {cause}", file_name(path));
            Stream(null_mut())
        })
    }
}

impl World {
    pub fn close(&mut self, stream: Stream) -> Result<(), Failure> {
        if !self.streams.streams.remove(&stream) {
            return Ok(());
        }
        // SAFETY: it came from `open`, and has not been closed.
        let Open { unread, end } = *unsafe { Box::from_raw(stream.0) };
        match end {
            End::OutputFile(mut output) => output.flush()?,
            End::StandardInput { .. } => self.input.give_back(unread.rest()),
            _ => {}
        }
        Ok(())
    }

    /// Closes those that a stopped program has left open, even after one has failed.
    pub fn close_streams(&mut self) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for stream in self.streams.streams.clone() {
            outcome = outcome.and(self.close(stream));
        }
        outcome
    }
}

impl Stream {
    pub fn write(mut self, text: &str, site: usize) {
        let end = &mut self.expect_open(site).end;
        attempt(site, |world| match end {
            End::OutputFile(output) => output.write(text, false),
            End::StandardOutput => world.output.write_lines(text),
            // A complaint that nobody can read must not keep the program from setting its status.
            _ => {
                _ = world.output.flush();
                _ = io::stderr().write_all(text.as_bytes());
                Ok(())
            }
        })
    }

    /// The next characters of an input stream. It is empty only at the end.
    #[inline]
    fn unread(&mut self, site: usize) -> &mut Unread {
        let open = self.expect_open(site);
        if open.unread.is_empty() {
            open.refill(site);
        }
        &mut open.unread
    }

    pub fn is_at_end(mut self, site: usize) -> bool {
        self.unread(site).is_empty()
    }

    /// The next character, which is taken unless this only `looks`.
    #[inline]
    pub fn next_character(mut self, looks: bool, site: usize) -> char {
        let unread = self.unread(site);
        let next = if looks { unread.rest().chars().next() } else { unread.take_character() };
        next.unwrap_or_else(|| stop("the stream is at its end", site))
    }

    #[inline]
    pub fn skip_until(mut self, stops: Stops, site: usize) {
        if self.expect_open(site).unread.take_short_until(stops).is_none() {
            self.take_pieces(stops, site, false);
        }
    }

    #[inline]
    pub fn read_until(mut self, stops: Stops, site: usize) -> Text {
        let short = self.expect_open(site).unread.take_short_until(stops);
        short.unwrap_or_else(|| self.take_pieces(stops, site, true))
    }

    /// Takes all that stands before the first stop, as it arrives, and gives it if it `is_kept`.
    #[inline(never)]
    fn take_pieces(mut self, stops: Stops, site: usize, is_kept: bool) -> Text {
        let mut text = Text::EMPTY;
        loop {
            let unread = self.unread(site);
            let (is_at_end, piece) = (unread.is_empty(), unread.take_until(stops));
            if is_kept {
                text = or_halt(text.extend(piece));
            }
            if is_at_end || !unread.is_empty() {
                return text;
            }
        }
    }

    #[inline]
    fn expect_open(&mut self, site: usize) -> &mut Open {
        // SAFETY: see the type.
        unsafe { self.0.as_mut() }.unwrap_or_else(|| stop("the stream is not open", site))
    }
}

impl Open {
    #[cold]
    fn refill(&mut self, site: usize) {
        attempt(site, |World { input, output, .. }| match &mut self.end {
            End::InputFile(reader) => reader.add_lines(self.unread.cleared(), output),
            End::StandardInput { has_ended: has_ended @ false } => {
                input.unread(output)?.move_line_to(&mut self.unread)?;
                *has_ended = self.unread.is_empty();
                Ok(())
            }
            _ => Ok(()),
        })
    }
}

#[cold]
fn stop(message: &str, site: usize) -> ! {
    halt(Failure::Stop(message.into()), site)
}
