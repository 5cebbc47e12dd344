//! The files that the client has open, and the projects that they lie in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams, Uri};
use resolvent_driver::{Options, Workspace};
use resolvent_ide::{Listener, Project, Sources};

use crate::capabilities::Client;
use crate::library::LibraryCopies;
use crate::lines::Lines;
use crate::uri;
use crate::view::View;

#[derive(Clone)]
pub(crate) struct Document {
    /// As the client wrote it.
    pub uri: Uri,
    pub path: PathBuf,
    /// Of its project.
    pub root: PathBuf,
    pub version: i32,
    pub lines: Arc<Lines>,
    /// Where the last edit was.
    pub focus: u32,
}

pub(crate) struct Documents {
    /// The one that was last opened or edited comes first.
    open: Arc<Vec<Document>>,
    /// One for each root among those.
    projects: Vec<Project>,
    listener: Listener,
    options: Options,
    library: Arc<LibraryCopies>,
    /// Counts the changes, each of which ends all the work before it.
    pub round: u64,
}

impl Documents {
    pub fn new(options: &Options, listener: Listener) -> Documents {
        let (open, projects, library) = Default::default();
        Documents { open, projects, listener, options: options.clone(), library, round: 0 }
    }

    pub fn all(&self) -> Arc<Vec<Document>> {
        self.open.clone()
    }

    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.iter().find(|document| document.uri == *uri)
    }

    fn take(&mut self, uri: &Uri) -> Option<Document> {
        let index = self.open.iter().position(|document| document.uri == *uri)?;
        Some(Arc::make_mut(&mut self.open).remove(index))
    }

    /// A document that is no source file is ignored.
    pub fn open(&mut self, DidOpenTextDocumentParams { text_document }: DidOpenTextDocumentParams) {
        let path = uri::to_path(&text_document.uri);
        let Some(path) = path.filter(|path| Sources::is_source(path)) else {
            return;
        };
        self.take(&text_document.uri);
        self.put(Document {
            uri: text_document.uri,
            root: Workspace::root_of(&path),
            path,
            version: text_document.version,
            lines: Arc::new(Lines::new(text_document.text)),
            focus: 0,
        });
    }

    pub fn edit(&mut self, edits: DidChangeTextDocumentParams) {
        let Some(mut document) = self.take(&edits.text_document.uri) else { return };
        for change in edits.content_changes {
            document.lines = Arc::new(match change.range {
                Some(range) => {
                    document.focus = document.lines.offset(range.start);
                    document.lines.edited(range, &change.text)
                }
                None => Lines::new(change.text),
            });
        }
        self.put(Document { version: edits.text_document.version, ..document });
    }

    fn put(&mut self, document: Document) {
        let path = document.path.clone();
        Arc::make_mut(&mut self.open).insert(0, document);
        self.pass_on(&path);
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Document> {
        self.take(uri).inspect(|closed| self.pass_on(&closed.path))
    }

    /// A project with no manifest takes in the folders under it, so a file may be in several.
    fn pass_on(&mut self, changed: &Path) {
        self.round += 1;
        for project in self.projects.iter_mut().filter(|found| found.workspace.covers(changed)) {
            let document = self.open.iter().find(|document| document.path == changed);
            let text = document.map(|found| found.lines.source().to_owned());
            project.workspace.set_text(changed, text);
        }
        self.match_projects();
    }

    /// Reads from the disk again whatever is at or under `paths`.
    fn refresh(&mut self, paths: &[PathBuf]) {
        self.round += 1;
        for project in &mut self.projects {
            let root = project.root();
            let is_near = |path: &&PathBuf| path.starts_with(root) || root.starts_with(path);
            let near: Vec<_> = paths.iter().filter(is_near).cloned().collect();
            if !near.is_empty() {
                project.refresh(&near);
            }
        }
        // A manifest may have come or gone.
        for document in Arc::make_mut(&mut self.open) {
            document.root = Workspace::root_of(&document.path);
        }
        self.match_projects();
    }

    /// The disk has no say in what is open, so saving a file ends no proof.
    pub fn follow_disk(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| self.open.iter().all(|document| document.path != *path));
        if !paths.is_empty() {
            self.refresh(&paths);
        }
    }

    pub fn refresh_unwatched(&mut self) {
        let unwatched = self.projects.iter().filter(|project| !project.is_watched());
        self.follow_disk(unwatched.map(|project| project.root().to_owned()).collect());
    }

    pub fn refresh_project_of(&mut self, uri: &Uri) {
        self.follow_disk(Vec::from_iter(self.get(uri).map(|document| document.root.clone())));
    }

    fn match_projects(&mut self) {
        let (open, projects) = (&self.open, &mut self.projects);
        projects.retain(|found| open.iter().any(|document| document.root == found.root()));
        for Document { root, .. } in open.iter() {
            if !projects.iter().any(|found| found.root() == root) {
                let listener = (!self.library.holds(root)).then(|| self.listener.clone());
                projects.push(Project::new(open_workspace(root, open, &self.options), listener));
            }
        }
    }

    /// Fails if the project's manifest cannot be read.
    pub fn view(&self, document: &Document, client: Client) -> Result<View, String> {
        let project = self.projects.iter().find(|found| found.root() == document.root);
        Ok(View {
            verifier: project
                .ok_or("this file's project is not open")?
                .workspace
                .snapshot()
                .verifier()?,
            document: document.clone(),
            all_documents: self.all(),
            client,
            options: self.options.clone(),
            library: self.library.clone(),
            own_lines: Default::default(),
            files: Default::default(),
        })
    }

    pub fn view_of_each_project(&self, client: Client) -> Vec<View> {
        let first_in = |root| self.open.iter().find(|document| document.root == root);
        let documents = self.projects.iter().filter_map(|project| first_in(project.root()));
        documents.filter_map(|document| self.view(document, client).ok()).collect()
    }
}

impl Drop for Documents {
    fn drop(&mut self) {
        self.projects.clear();
        self.library.remove();
    }
}

/// With the texts of the `open` documents in place of their files.
pub(crate) fn open_workspace(root: &Path, open: &[Document], options: &Options) -> Workspace {
    let mut workspace = Workspace::open(root, options);
    for document in open.iter().rev().filter(|document| document.path.starts_with(root)) {
        workspace.set_text(&document.path, Some(document.lines.source().to_owned()));
    }
    workspace
}
