//! Buffered output, to the standard stream or a file.

use std::io::{BufWriter, Error, ErrorKind, Write};

use crate::world::Failure;

pub const BUFFER_SIZE: usize = 1 << 16;

pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// What messages call it.
    name: String,
    flush_lines: bool,
}

impl Output {
    pub fn new(writer: Box<dyn Write + Send>, name: String, flush_lines: bool) -> Output {
        Output { writer: BufWriter::with_capacity(BUFFER_SIZE, writer), name, flush_lines }
    }

    #[inline]
    pub fn write(&mut self, text: &str, ends_line: bool) -> Result<(), Failure> {
        self.writer.write_all(text.as_bytes()).map_err(|error| self.failure(error))?;
        if ends_line {
            self.writer.write_all(b"\n").map_err(|error| self.failure(error))?;
            if self.flush_lines {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Writes text that may have line feeds of its own.
    pub fn write_lines(&mut self, text: &str) -> Result<(), Failure> {
        self.write(text, false)?;
        if self.flush_lines && text.contains('\n') { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(|error| self.failure(error))
    }

    #[cold]
    fn failure(&self, error: Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::Stop(format!("{} cannot be written: {error}", self.name)),
        }
    }
}
