//! Joins a program's object file and the runtime into an executable, with the system's C linker.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

static RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.a"));
const SYSTEM_LIBRARIES: &str = include_str!(concat!(env!("OUT_DIR"), "/system-libraries"));

/// Tried in turn, unless `CC` names one.
const LINKERS: [&str; 3] = ["cc", "gcc", "clang"];
const DROP_UNUSED_CODE: &str =
    if cfg!(target_vendor = "apple") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" };
const DROP_DEBUGGING_DATA: &str = "-Wl,-S";

#[derive(Debug)]
pub enum Error {
    NoLinker {
        tried: Vec<String>,
    },
    /// With what the linker said.
    Linker(String),
    /// In the folder for temporary files.
    Scratch(io::Error),
    Destination(io::Error),
}

/// Puts the executable at `destination` whole, or leaves what is there as it was.
pub fn link(object: &[u8], destination: &Path) -> Result<(), Error> {
    let scratch = tempfile::tempdir().map_err(Error::Scratch)?;
    let [program, runtime, executable] =
        ["program.o", "runtime.a", "program"].map(|name| scratch.path().join(name));
    std::fs::write(&program, object).map_err(Error::Scratch)?;
    std::fs::write(&runtime, RUNTIME).map_err(Error::Scratch)?;
    let output = run_linker(|linker| {
        linker.args([&program, &runtime]).arg("-o").arg(&executable);
        linker.args([DROP_UNUSED_CODE, DROP_DEBUGGING_DATA]);
        linker.args(SYSTEM_LIBRARIES.split_whitespace());
    })?;
    if !output.status.success() || !executable.is_file() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Linker(format!("{}\n{said}", output.status).trim_end().into()));
    }
    install(&executable, destination).map_err(Error::Destination)
}

fn run_linker(add_arguments: impl Fn(&mut Command)) -> Result<Output, Error> {
    let chosen = std::env::var("CC").ok().filter(|command| !command.trim().is_empty());
    let tried = chosen.map_or_else(|| LINKERS.map(String::from).into(), |chosen| vec![chosen]);
    for command in &tried {
        let mut words = command.split_whitespace();
        let mut linker = Command::new(words.next().expect("it is not blank"));
        add_arguments(linker.args(words));
        match linker.output() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            result => return result.map_err(|error| Error::Linker(format!("{command}: {error}"))),
        }
    }
    Err(Error::NoLinker { tried })
}

/// Only a renaming within one folder is sure to be all or nothing.
fn install(executable: &Path, destination: &Path) -> io::Result<()> {
    let folder = destination.parent().ok_or(ErrorKind::IsADirectory)?;
    let runnable = PermissionsExt::from_mode(0o777);
    let mut copy = tempfile::Builder::new().permissions(runnable).tempfile_in(folder)?;
    io::copy(&mut File::open(executable)?, &mut copy)?;
    // Closed first, since a file that is open for writing cannot be run.
    Ok(copy.into_temp_path().persist(destination)?)
}
