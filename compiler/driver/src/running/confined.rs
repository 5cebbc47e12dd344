//! Running a verified program for somebody who has no terminal, within limits.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::Builder;
use std::time::Duration;

use resolvent_codegen::Image;

use crate::describe::Describer;
use crate::report::{Place, Report};
use crate::running::child::{Cell, Child};
use crate::workspace::Snapshot;

pub struct Program {
    image: Image,
    /// Where it can be stopped, in words. The image numbers these from 1.
    places: Arc<[String]>,
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// Canonical. The program starts here, and opens no file outside.
    pub folder: PathBuf,
    pub time: Duration,
    /// In bytes, like `output`.
    pub memory: usize,
    pub output: usize,
}

/// The exit status, or else why the program was stopped.
pub type Conclusion = Result<u8, String>;

/// Dropping it ends the program.
pub struct ConfinedRun {
    progress: Arc<Mutex<Progress>>,
    /// The first conclusion that is sent ends the program.
    conclude: Sender<Conclusion>,
}

#[derive(Default)]
struct Progress {
    untaken: Vec<u8>,
    /// It is set after the last output.
    conclusion: Option<Conclusion>,
}

impl Snapshot {
    /// Verifies the facility at a canonical path as `run` does, and compiles it if all is proved.
    pub fn compile(&self, path: &Path, report: &mut Report) -> Option<Program> {
        let (image, sites) = crate::running::compile(self, &[path.to_owned()], report)?;
        // The text may have changed by the time that the program stops.
        let project = self.project(&[], report)?;
        let mut describer = Describer::new(&project);
        let places = sites.into_iter().map(|site| in_words(&describer.site(site))).collect();
        Some(Program { image, places })
    }
}

fn in_words(place: &Place) -> String {
    let name = Path::new(&*place.file).file_name().unwrap_or_default();
    format!("line {} of {}", place.line, name.display())
}

impl Program {
    pub fn start(
        &self,
        arguments: &[OsString],
        text: String,
        limits: Limits,
    ) -> io::Result<ConfinedRun> {
        let ((input, mut feed), (drain, output)) = (io::pipe()?, io::pipe()?);
        let (conclude, conclusions) = channel();
        let run = ConfinedRun { progress: Arc::default(), conclude };
        let cell = Cell { input, output, folder: limits.folder, memory: limits.memory };
        let (conclude, places) = (run.conclude.clone(), self.places.clone());
        let explain = move |(cause, site): (String, usize)| match site.checked_sub(1) {
            Some(index) => format!("{cause} ({})", places[index]),
            None => cause,
        };
        let child = Child::start(&self.image, arguments, Some(cell), move |ending| {
            _ = conclude.send(ending.map_err(explain));
        })?;
        Builder::new().spawn(move || _ = feed.write_all(text.as_bytes()))?;
        let (progress, conclude) = (run.progress.clone(), run.conclude.clone());
        let collector = Builder::new().spawn(move || {
            let fault = collect(&drain, limits.output, &progress).err()?;
            _ = conclude.send(Err(fault.clone()));
            Some(fault)
        })?;
        let progress = run.progress.clone();
        Builder::new().spawn(move || {
            let late = |_| Err(format!("it ran for the limit of {} s", limits.time.as_secs_f64()));
            let conclusion = conclusions.recv_timeout(limits.time).unwrap_or_else(late);
            drop(child);
            let fault = collector.join().ok().flatten();
            lock(&progress).conclusion = Some(fault.map_or(conclusion, Err));
        })?;
        Ok(run)
    }
}

fn collect(mut drain: &PipeReader, limit: usize, into: &Mutex<Progress>) -> Result<(), String> {
    let (mut buffer, mut room) = ([0; 1 << 14], limit);
    loop {
        let length = match drain.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) => length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(format!("its output cannot be read: {error}")),
        };
        lock(into).untaken.extend(&buffer[..length.min(room)]);
        let excess = || format!("it wrote more than the limit of {} KB", limit >> 10);
        room = room.checked_sub(length).ok_or_else(excess)?;
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().expect("no holder of this lock panics")
}

impl ConfinedRun {
    /// The whole characters written since the last call, and how it ended if no more will come.
    pub fn take_output(&self) -> (String, Option<Conclusion>) {
        let Progress { untaken, conclusion } = &mut *lock(&self.progress);
        let unfinished = untaken.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let whole = untaken.len() - unfinished;
        let text = String::from_utf8_lossy(untaken.drain(..whole).as_slice()).into_owned();
        (text, conclusion.clone())
    }

    pub fn stop(&self) {
        _ = self.conclude.send(Err("you asked for that".to_owned()));
    }
}

impl Drop for ConfinedRun {
    fn drop(&mut self) {
        self.stop();
    }
}
