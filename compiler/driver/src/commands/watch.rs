//! Verifying again, and perhaps running again, whenever a source changes.

use std::ffi::OsString;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use indexmap::{IndexMap, IndexSet};
use resolvent_codegen::{Image, Stop};
use resolvent_core::Site;
use resolvent_sema::Sources;

use crate::project::{MANIFEST, Options, STACK_BYTES, displayed, roots};
use crate::report::{Message, Report};
use crate::running::child::{Child, Ending};
use crate::running::{compile, stopped};
use crate::workspace::{FileWatcher, Workspace};

/// A save is several events. It is taken to be over after this much quiet, or this long in all.
const QUIET: Duration = Duration::from_millis(3);
const LONGEST_SAVE: Duration = Duration::from_millis(200);

pub enum News<'a> {
    /// With the time since the change was heard of. If a program is to run, it starts next.
    Verified(&'a Report, Duration),
    Ended(&'a Report),
}

enum Signal {
    Changed(Vec<PathBuf>),
    Panicked,
    /// Each of these names its round, since a later one may have begun.
    Verified(u64, Report, Option<(Image, Vec<Site>)>),
    Ended(u64, Ending),
}

struct Watch<'a> {
    paths: Vec<PathBuf>,
    /// The arguments of the program, if it is to be run.
    run: Option<&'a [OsString]>,
    options: Options,
    workspaces: IndexMap<PathBuf, Workspace>,
    /// The sources at `paths` when the round began.
    listed: Vec<PathBuf>,
    watcher: FileWatcher,
    signals: Sender<Signal>,
    round: u64,
    started: Instant,
    is_verifying: bool,
    running: Option<(Child, Vec<Site>)>,
}

/// It comes back only if it cannot go on, with a report that says why.
pub fn watch(
    paths: &[PathBuf],
    run: Option<&[OsString]>,
    options: &Options,
    mut tell: impl FnMut(News),
) -> Report {
    let mut report = Report::new(options);
    let canonical = roots::resolve_all(paths, &mut report);
    if run.is_some() && !matches!(&canonical[..], [file] if file.is_file()) && !report.has_errors()
    {
        report.messages.push(Message::wrong_call(&paths[0], "`--run` needs the one file to run"));
    }
    if !report.has_errors() {
        let Err(cause) = follow(canonical, run, options, &mut tell);
        report
            .messages
            .push(Message::wrong_call(&paths[0], format!("this cannot be watched: {cause}")));
    }
    report
}

type Failure = Box<dyn std::error::Error>;

fn follow(
    paths: Vec<PathBuf>,
    run: Option<&[OsString]>,
    options: &Options,
    tell: &mut dyn FnMut(News),
) -> Result<std::convert::Infallible, Failure> {
    let (signals, inbox) = channel();
    let changes = signals.clone();
    let mut watch = Watch {
        paths,
        run,
        options: Options { is_last_job: false, ..options.clone() },
        workspaces: IndexMap::new(),
        listed: Vec::new(),
        watcher: FileWatcher::new(move |paths| _ = changes.send(Signal::Changed(paths)))?,
        signals,
        round: 0,
        started: Instant::now(),
        is_verifying: false,
        running: None,
    };
    watch.start_round()?;
    loop {
        match inbox.recv()? {
            Signal::Changed(paths) => watch.take_in(paths, &inbox)?,
            Signal::Verified(round, report, program) if round == watch.round => {
                watch.is_verifying = false;
                tell(News::Verified(&report, watch.started.elapsed()));
                program.map_or(Ok(()), |program| watch.start_program(program))?;
            }
            Signal::Ended(round, ending) if round == watch.round => {
                tell(News::Ended(&watch.conclude(ending)))
            }
            Signal::Panicked => return Err("a fault in Resolvent has stopped the work".into()),
            Signal::Verified(..) | Signal::Ended(..) => {}
        }
    }
}

impl Watch<'_> {
    fn take_in(&mut self, first: Vec<PathBuf>, inbox: &Receiver<Signal>) -> Result<(), Failure> {
        let (heard, mut paths, mut others) =
            (Instant::now(), IndexSet::<_>::from_iter(first), vec![]);
        while heard.elapsed() < LONGEST_SAVE {
            match inbox.recv_timeout(QUIET) {
                Ok(Signal::Changed(more)) => paths.extend(more),
                Ok(other) => others.push(other),
                Err(_) => break,
            }
        }
        let paths = Vec::from_iter(paths);
        if FileWatcher::may_hide_more(&paths) {
            self.follow_folders()?;
        }
        // Even a change that is no news has cancelled the work under way.
        let mut is_due = self.is_verifying || paths.iter().any(|path| path.ends_with(MANIFEST));
        for workspace in self.workspaces.values_mut() {
            is_due |= workspace.refresh(&paths);
        }
        if is_due || self.list() != self.listed {
            self.started = heard;
            return self.start_round();
        }
        others.into_iter().for_each(|other| _ = self.signals.send(other));
        Ok(())
    }

    fn list(&self) -> Vec<PathBuf> {
        self.paths.iter().flat_map(|path| Sources::list(path, usize::MAX)).collect()
    }

    fn follow_folders(&mut self) -> notify::Result<()> {
        let given = self.paths.iter().map(|path| roots::folder_of(path));
        let roots = self.workspaces.keys().map(PathBuf::as_path);
        IndexSet::<_>::from_iter(roots.chain(given))
            .into_iter()
            .try_for_each(|it| self.watcher.follow(it))
    }

    fn start_round(&mut self) -> Result<(), Failure> {
        (self.round, self.is_verifying, self.running) = (self.round + 1, true, None);
        self.listed = self.list();
        let projects = roots::by_root(&self.paths);
        self.workspaces.retain(|root, _| projects.contains_key(root));
        let has_new_root = projects.len() > self.workspaces.len();
        let mut jobs = Vec::new();
        for (root, paths) in projects {
            let open = |root: &PathBuf| Workspace::open(root, &self.options);
            jobs.push((self.workspaces.entry(root).or_insert_with_key(open).snapshot(), paths));
        }
        if has_new_root {
            self.follow_folders()?;
        }
        let (round, signals, is_run) = (self.round, self.signals.clone(), self.run.is_some());
        let mut report = Report::new(&self.options);
        let work = AssertUnwindSafe(move || {
            let mut program = None;
            for (snapshot, paths) in jobs {
                match is_run {
                    true => program = compile(&snapshot, &paths, &mut report),
                    false => snapshot.verify_into(&paths, &mut report),
                }
            }
            _ = signals.send(Signal::Verified(round, report, program));
        });
        let signals = self.signals.clone();
        let watched = move || match std::panic::catch_unwind(work) {
            Err(panic) if !panic.is::<salsa::Cancelled>() => _ = signals.send(Signal::Panicked),
            _ => {}
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(watched)?;
        Ok(())
    }

    fn start_program(&mut self, (image, sites): (Image, Vec<Site>)) -> Result<(), Failure> {
        let (round, signals) = (self.round, self.signals.clone());
        let ended = move |ending| _ = signals.send(Signal::Ended(round, ending));
        self.running =
            Some((Child::start(&image, self.run.unwrap_or_default(), None, ended)?, sites));
        Ok(())
    }

    fn conclude(&mut self, ending: Ending) -> Report {
        let (mut report, path) = (Report::new(&self.options), displayed(&self.paths[0]));
        let (_, sites) = self.running.take().expect("a program ends once");
        match ending {
            Ok(status) => report.program_status = status,
            Err((message, site)) => {
                if let Some(project) = self.workspaces[0].snapshot().project(&[], &mut report) {
                    report.messages.push(stopped(&project, &path, Stop::at(message, site, &sites)));
                }
            }
        }
        report
    }
}
