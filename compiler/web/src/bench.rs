//! Answering the page's questions, from what is kept between them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use resolvent_driver::{Options, Report, Snapshot, Workspace, render};
use resolvent_ide::{self as ide, Sources};
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};
use crate::folder::{Folder, stamp};
use crate::offsets::plain;
use crate::projects::{Projects, Texts};
use crate::questions::{Asked, Question};
use crate::reviews::Reviews;
use crate::runs::Runs;
use crate::view::{LESSONS, Source, View, name_of};
use crate::{lock, manual};

/// After this long, the summaries that are ready are sent, and the page asks for the rest.
const SUMMARY_TIME: Duration = Duration::from_millis(200);

pub(crate) struct Bench {
    folder: Folder,
    /// The file that the command named.
    first: Option<PathBuf>,
    options: Options,
    /// A change waits for every snapshot to be dropped, so whoever has one must not take this lock.
    projects: Mutex<Projects>,
    reviews: Reviews,
    runs: Runs,
}

impl Bench {
    pub fn new(path: &Path, time: Duration, options: Options) -> Result<Bench, String> {
        let unopened = |cause| format!("{} cannot be opened: {cause}", path.display());
        let real = path.canonicalize().map_err(|error| unopened(error.to_string()))?;
        if !real.is_dir() && !Sources::is_source(&real) {
            return Err(unopened("it is neither a folder nor RESOLVE source".to_owned()));
        }
        let root = Workspace::root_of(&real);
        let options = Options { boundary: Some(root.clone()), ..options };
        Ok(Bench {
            first: real.is_file().then_some(real),
            runs: Runs::new(root.clone(), time),
            reviews: Reviews::new(options.threads()),
            projects: Mutex::new(Projects::new(&root, options.clone())),
            folder: Folder::new(root),
            options,
        })
    }

    fn root(&self) -> &Path {
        &self.folder.root
    }

    /// As JSON.
    pub fn answer(&self, asked: Asked) -> Outcome<String> {
        let view = || self.view(&asked).map(|(view, _)| view);
        let answer = match &asked.question {
            Question::Contents => self.contents(),
            Question::Library => self.library(),
            Question::Revision => {
                let mut projects = lock(&self.projects);
                projects.follow_disk();
                json!(projects.disk_revision)
            }
            Question::Page { path } => json!(manual::page(path)?),
            Question::Explain { code } => json!(manual::explanation(code)?),
            Question::Open => self.open(&asked)?,
            Question::Save { text, base } => {
                json!(self.save(&asked.file, text, base.as_deref())?)
            }
            Question::Words => view()?.words(),
            Question::Review { offset } => {
                let (view, revision) = self.view(&asked)?;
                self.reviews.news(revision, &asked.file, view, *offset)?
            }
            // A `Value` would put the variables of a counterexample out of order.
            Question::Reasoning { offset } => {
                return serde_json::to_string(&view()?.reasoning(*offset))
                    .map_err(Fault::impossible);
            }
            Question::Summaries { files } => self.summaries(files, &asked),
            Question::Hover { offset } => view()?.hover(*offset),
            Question::Complete { offset } => view()?.completions(*offset),
            Question::Definition { offset } => view()?.definition(*offset),
            Question::Format => view()?.formatting()?,
            Question::Reserve => json!(self.runs.reserve()),
            Question::Run { run, input, arguments } => {
                self.start(*run, &asked, input, arguments)?
            }
            Question::Output { run } => self.runs.output(*run)?,
            Question::Stop { run } => {
                self.runs.stop(*run);
                Value::Null
            }
        };
        Ok(answer.to_string())
    }

    fn contents(&self) -> Value {
        let name = |path: &PathBuf| name_of(self.root(), path);
        let is_admitted = |name: &String| Source::named(name, &self.folder).is_ok();
        let disk = Workspace::open(self.root(), &self.options).snapshot();
        let mut paths = Sources::list(self.root(), usize::MAX);
        paths.retain(|path| {
            path.extension() != Some("rb".as_ref()) || !ide::is_ruby(disk.db(), path)
        });
        json!({
            "root": self.folder.root.to_string_lossy(),
            "key": stamp(&self.folder.root.to_string_lossy())[..12],
            "first": self.first.as_ref().map(name),
            "files": Vec::from_iter(paths.iter().map(name).filter(is_admitted)),
            "lessons": manual::lessons(),
        })
    }

    fn library(&self) -> Value {
        let root = self.root();
        let empty = Workspace::open(&root.join(LESSONS), &self.options).snapshot();
        let db = empty.db();
        let units = ide::units(db).into_iter().filter(|&unit| ide::is_in_library(db, unit));
        units.map(|unit| name_of(root, ide::path_of(db, unit))).collect()
    }

    fn open(&self, asked: &Asked) -> Outcome<Value> {
        lock(&self.projects).refresh_unwatched();
        let text = match Source::named(&asked.file, &self.folder)? {
            Source::Project(path) => self.folder.read(&path)?,
            Source::Lesson { text, .. } => Some(text.to_owned()),
            source @ Source::Library(_) => {
                let (snapshot, _) = self.snapshot(&source, asked);
                Some(ide::text_of(snapshot.db(), source.unit(snapshot.db())?).to_owned())
            }
        };
        let text = text.ok_or_else(|| Fault::missing(&asked.file))?;
        Ok(json!({ "text": plain(&text), "stamp": stamp(&text) }))
    }

    fn save(&self, name: &str, text: &str, base: Option<&str>) -> Outcome<String> {
        let Source::Project(path) = Source::named(name, &self.folder)? else {
            return Err(Fault::forbidden("only a file of the project can be saved"));
        };
        let stamp = self.folder.save(&path, &plain(text), base)?;
        lock(&self.projects).refresh(&[path]);
        Ok(stamp)
    }

    /// With its revision.
    fn snapshot(&self, source: &Source, asked: &Asked) -> (Snapshot, u64) {
        let (root, mut texts) = (source.root(self.root()), Texts::new());
        if let Source::Lesson { lesson, .. } = source {
            let files = manual::lesson_files(lesson);
            texts.extend(files.map(|(file, text)| (root.join(file), text.to_owned())));
        }
        for (name, text) in &asked.texts {
            match Source::named(name, &self.folder) {
                // Or else two tabs that show different files would each end the other's proofs.
                Ok(Source::Project(path)) if self.is_saved(&path, text) => {}
                Ok(Source::Project(path) | Source::Lesson { path, .. }) => {
                    texts.insert(path, text.clone());
                }
                Ok(Source::Library(_)) | Err(_) => {}
            }
        }
        let mut projects = lock(&self.projects);
        (projects.snapshot(&root, texts), projects.revision)
    }

    fn is_saved(&self, path: &Path, text: &str) -> bool {
        matches!(self.folder.read(path), Ok(Some(saved)) if plain(&saved) == text)
    }

    fn view(&self, asked: &Asked) -> Outcome<(View, u64)> {
        let source = Source::named(&asked.file, &self.folder)?;
        let (snapshot, revision) = self.snapshot(&source, asked);
        Ok((View::new(&snapshot, &source, self.root())?, revision))
    }

    /// Of the first of `files`, and of as many more of its project as there is time for. A file that
    /// cannot be looked at has null.
    fn summaries(&self, files: &[String], asked: &Asked) -> Value {
        let mut sources =
            files.iter().map_while(|it| Source::named(it, &self.folder).ok()).peekable();
        let Some(first) = sources.peek() else { return json!([null]) };
        let (root, (snapshot, _)) = (first.root(self.root()), self.snapshot(first, asked));
        let (start, mut summaries) = (Instant::now(), Vec::new());
        for source in sources.take_while(|source| source.root(self.root()) == root) {
            let view = View::new(&snapshot, &source, self.root());
            summaries.push(view.ok().map(|view| view.summary()));
            if start.elapsed() > SUMMARY_TIME {
                break;
            }
        }
        json!(summaries)
    }

    /// Only a program that `resolvent run` would run is started.
    fn start(&self, run: u64, asked: &Asked, input: &str, arguments: &[String]) -> Outcome<Value> {
        let source = Source::named(&asked.file, &self.folder)?;
        let path = source.path().ok_or_else(|| Fault::impossible("the library has no programs"))?;
        let mut report = Report::new(&self.options);
        let Some(program) = self.snapshot(&source, asked).0.compile(path, &mut report) else {
            return Ok(json!({ "refusal": render::messages(&report, false) }));
        };
        self.runs.start(run, &program, input, arguments)?;
        Ok(Value::Null)
    }
}
