//! Where a program's standard input and output lead, and the arguments that it was given.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, RawFd};

pub struct Streams {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write + Send>,
    /// Someone is watching, so each line is written as it ends.
    pub flush_lines: bool,
    pub arguments: Vec<OsString>,
}

impl Streams {
    /// Those of this process.
    pub fn standard(arguments: Vec<OsString>) -> Streams {
        let [input, output] = [libc::STDIN_FILENO, libc::STDOUT_FILENO].map(Standard::new);
        let flush_lines = output.0.is_terminal();
        Streams { input: Box::new(input), output: Box::new(output), flush_lines, arguments }
    }
}

/// A standard stream without the second buffer that `std` would give it and never free.
struct Standard(ManuallyDrop<File>);

impl Standard {
    fn new(descriptor: RawFd) -> Standard {
        // SAFETY: it is open as long as the process lasts, and this file never closes it.
        Standard(ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) }))
    }
}

impl Read for Standard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Standard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
