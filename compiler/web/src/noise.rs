//! Keeping the terminal quiet when a tab closes during a request. OxHTTP reports that on the standard
//! error, and has no setting for it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::thread::{Builder, JoinHandle};

const NOISE: &[u8] = b"OxHTTP TCP error when writing response";

/// While this lives, the standard error goes through a thread, which passes on every other line.
pub(crate) struct NoiseFilter {
    original: OwnedFd,
    thread: Option<JoinHandle<()>>,
}

impl NoiseFilter {
    pub fn install() -> io::Result<NoiseFilter> {
        let original = io::stderr().as_fd().try_clone_to_owned()?;
        let (mut terminal, (drain, feed)) = (File::from(original.try_clone()?), io::pipe()?);
        let thread = Builder::new().spawn(move || {
            let lines = BufReader::new(drain).split(b'\n').map_while(Result::ok);
            for mut line in lines.filter(|line| !line.starts_with(NOISE)) {
                line.push(b'\n');
                _ = terminal.write_all(&line);
            }
        })?;
        send_errors_to(&feed)?;
        Ok(NoiseFilter { original, thread: Some(thread) })
    }
}

impl Drop for NoiseFilter {
    fn drop(&mut self) {
        if send_errors_to(&self.original).is_ok() {
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}

fn send_errors_to(target: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: both descriptors are open, and stay so.
    match unsafe { libc::dup2(target.as_raw_fd(), libc::STDERR_FILENO) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
