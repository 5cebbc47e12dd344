//! The manual inside the binary, and the lessons of its tutorial.

use include_dir::{Dir, File, include_dir};
use resolvent_ide::Sources;
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../docs");

pub(crate) fn page(path: &str) -> Outcome<&'static str> {
    DOCS.get_file(path).and_then(File::contents_utf8).ok_or_else(|| Fault::missing(path))
}

/// What `resolvent explain` says of a code, as Markdown.
pub(crate) fn explanation(code: &str) -> Outcome<String> {
    let pages = resolvent_driver::explain(code).into_iter();
    let pages = pages.map(|page| format!("# {}: {}\n{}\n", page.code, page.title, page.markdown));
    Some(String::from_iter(pages)).filter(|it| !it.is_empty()).ok_or_else(|| Fault::missing(code))
}

/// The name and text of each file that a lesson starts with.
pub(crate) fn lesson_files(lesson: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = DOCS.get_dir(format!("tutorial/{lesson}/start")).into_iter().flat_map(Dir::files);
    let sources = files.filter(|file| Sources::is_source(file.path()));
    sources.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
}

pub(crate) fn lessons() -> Vec<Value> {
    let folders = DOCS.get_dir("tutorial").into_iter().flat_map(Dir::dirs);
    folders.filter_map(|folder| lesson(folder.path().file_name()?.to_str()?)).collect()
}

fn lesson(name: &str) -> Option<Value> {
    let path = format!("tutorial/{name}.md");
    let title = page(&path).ok()?.lines().next()?.trim_start_matches(['#', ' ']);
    let files = lesson_files(name).map(|(file, text)| {
        let solution = page(&format!("tutorial/{name}/solution/{file}")).ok();
        json!({ "file": format!("lesson/{name}/{file}"), "solution": solution.filter(|&it| it != text) })
    });
    Some(json!({ "title": title, "page": path, "files": Vec::from_iter(files) }))
}
