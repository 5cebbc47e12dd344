//! A compiled program in a process of its own, so that it can be stopped at any time.
//!
//! The child is this same executable. One socket carries the code to it and the ending back, and
//! tells it to go if its parent has gone.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use resolvent_codegen::{Image, Streams};

/// The executable must answer `CHILD_COMMAND DESCRIPTOR -- ARGUMENTS` with [`serve_as_child`].
pub const CHILD_COMMAND: &str = "execute-for-parent";

/// The exit status, or else why it was stopped and the number of the site.
pub(crate) type Ending = Result<u8, (String, usize)>;

const BUILD: &[u8] = env!("RESOLVENT_BUILD").as_bytes();

/// Room for the executable itself and the program's stack, which its own count of memory leaves out.
const MEMORY_MARGIN: u64 = 2 << 30;
const MOST_OPEN_FILES: u64 = 256;

/// What a program has in place of the terminal and the whole machine.
pub(crate) struct Cell {
    pub input: PipeReader,
    /// For the standard error too.
    pub output: PipeWriter,
    /// Canonical. The program starts here, and opens no file outside.
    pub folder: PathBuf,
    pub memory: usize,
}

/// The folder and the memory of a [`Cell`], on their way to the child.
type Bounds = Option<(Vec<u8>, usize)>;

/// Dropping it ends the program.
pub(crate) struct Child(std::process::Child);

impl Child {
    /// `ended` is called from another thread.
    pub fn start(
        image: &Image,
        arguments: &[OsString],
        cell: Option<Cell>,
        ended: impl FnOnce(Ending) + Send + 'static,
    ) -> io::Result<Child> {
        let (mut ours, theirs) = UnixStream::pair()?;
        let descriptor = theirs.as_raw_fd();
        let mut command = Command::new(std::env::current_exe()?);
        command.args([CHILD_COMMAND, &descriptor.to_string(), "--"]).args(arguments);
        let mut bounds: Bounds = None;
        if let Some(Cell { input, output, folder, memory }) = cell {
            command.stdin(input).stderr(output.try_clone()?).stdout(output).current_dir(&folder);
            bounds = Some((folder.into_os_string().into_vec(), memory));
        }
        // SAFETY: it makes one system call, which lets the descriptor outlive `exec`.
        unsafe {
            command.pre_exec(move || match libc::fcntl(descriptor, libc::F_SETFD, 0) {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            });
        }
        let child = Child(command.spawn()?);
        drop((theirs, command));
        let code = postcard::to_stdvec(&(image, bounds)).map_err(io::Error::other)?;
        ours.write_all(&[BUILD, &code.len().to_le_bytes(), &code].concat())?;
        std::thread::Builder::new().spawn(move || {
            let mut answer = Vec::new();
            _ = ours.read_to_end(&mut answer);
            let killed = |_| Err(("the program was ended from outside".into(), 0));
            ended(postcard::from_bytes(&answer).unwrap_or_else(killed));
        })?;
        Ok(child)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Runs the program that the parent sends.
///
/// # Safety
///
/// The other end of `descriptor` must be held by [`Child::start`].
pub unsafe fn serve_as_child(descriptor: RawFd, arguments: Vec<OsString>) -> io::Result<()> {
    // SAFETY: the parent opened it for this alone.
    let mut parent = unsafe { UnixStream::from_raw_fd(descriptor) };
    parent.peer_addr()?;
    let (mut build, mut length) = (vec![0; BUILD.len()], [0; size_of::<usize>()]);
    parent.read_exact(&mut build)?;
    if build != BUILD {
        return Err(io::Error::other("Resolvent has been replaced since it was started"));
    }
    parent.read_exact(&mut length)?;
    let mut code = vec![0; usize::from_le_bytes(length)];
    parent.read_exact(&mut code)?;
    let (image, bounds): (Image, Bounds) = postcard::from_bytes(&code).map_err(io::Error::other)?;
    let mut streams = Streams::standard(arguments);
    if let Some((folder, memory)) = bounds {
        confine(OsString::from_vec(folder).into(), memory)?;
        streams.flush_lines = true;
    }
    let mut lifeline = parent.try_clone()?;
    std::thread::Builder::new().spawn(move || {
        _ = lifeline.read(&mut [0]);
        std::process::exit(0);
    })?;
    // SAFETY: the parent, which is of this build, has just made it.
    let ending: Ending = unsafe { image.run_on(streams) };
    parent.write_all(&postcard::to_stdvec(&ending).map_err(io::Error::other)?)
}

fn confine(folder: PathBuf, memory: usize) -> io::Result<()> {
    resolvent_codegen::confine(folder, memory);
    let limits = [
        (libc::RLIMIT_DATA, memory as u64 + MEMORY_MARGIN),
        (libc::RLIMIT_NOFILE, MOST_OPEN_FILES),
        (libc::RLIMIT_CORE, 0),
    ];
    for (resource, most) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls are given a valid record.
        let has_failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                limit.rlim_cur = limit.rlim_cur.min(most);
                libc::setrlimit(resource, &limit) != 0
            }
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
