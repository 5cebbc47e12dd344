//! Turning sites, diagnostics and verdicts into the entries of a report.

mod diagnosis;
mod findings;
mod verdicts;

use std::path::Path;
use std::sync::Arc;

use ariadne::Source;
use resolvent_core::{ItemId, Program, Site, UnitId};
use resolvent_sema::{Diagnostic, Location, Semantics, unit_source};
use resolvent_syntax::Dialect;
use resolvent_vcgen::Reason;
use rustc_hash::FxHashMap;

pub use diagnosis::{Cause, Diagnosis};

use crate::project::{Project, displayed};
use crate::report::{Message, Place, Severity, shown_source};

pub(crate) struct Describer<'a> {
    project: &'a Project,
    files: FxHashMap<UnitId, Described>,
}

struct Described {
    file: Arc<str>,
    path: Arc<Path>,
    source: Arc<Source>,
}

impl<'a> Describer<'a> {
    pub fn new(project: &'a Project) -> Self {
        Describer { project, files: FxHashMap::default() }
    }

    pub fn site(&mut self, site: Site) -> Place {
        self.place(resolvent_sema::locate(&self.project.db, site))
    }

    fn place(&mut self, location: Location) -> Place {
        let db = &self.project.db;
        let Described { file, path, source } =
            self.files.entry(location.unit).or_insert_with(|| {
                let file = unit_source(db, location.unit).file(db);
                Described {
                    file: self.project.shown(file.path(db)).to_string_lossy().into(),
                    path: file.path(db).as_path().into(),
                    source: shown_source(file.text(db).as_deref().unwrap_or_default()),
                }
            });
        Place {
            path: Some(path.clone()),
            ..Place::new(file.clone(), source, location.span.range())
        }
    }

    pub fn dialect(&self, item: ItemId) -> Dialect {
        resolvent_sema::dialect_of(&self.project.db, item.unit)
    }

    /// A claim about `item`, in the dialect of its file.
    pub fn claim(&self, item: ItemId, reason: Reason) -> String {
        self.dialect(item).reword(&reason.to_string())
    }

    pub fn unit_name(&self, item: ItemId) -> String {
        Semantics(&self.project.db).unit(item.unit).name.to_string()
    }

    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) -> Message {
        let severity = match diagnostic.code.severity() {
            resolvent_sema::Severity::Error => Severity::Error,
            resolvent_sema::Severity::Warning => Severity::Warning,
        };
        let place = self.place(diagnostic.location);
        let message = Message::new(severity, diagnostic.code, place, &diagnostic.message);
        Message { hint: diagnostic.hint.clone(), ..message }
    }

    /// The place of `site`, or else the file at `path` as a whole.
    pub fn site_or(&mut self, site: Option<Site>, path: &Path) -> Place {
        site.map_or_else(|| Place::whole(path), |site| self.site(site))
    }

    pub fn internal_error(&self, doing: &str, item: ItemId, cause: &str) -> Message {
        let db = &self.project.db;
        let place = Place::whole(&displayed(unit_source(db, item.unit).file(db).path(db)));
        let text = format!("internal error while {doing} `{}`: {cause}", item.name);
        Message::error("E0999", place, text)
            .hint("this is a fault in Resolvent, not in your program; please report it")
    }
}
