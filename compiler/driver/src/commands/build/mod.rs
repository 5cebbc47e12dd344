//! From a proved program to an executable, or to one of the forms on the way there.

mod core_listing;

use std::path::Path;

use resolvent_codegen::Form;
use resolvent_linker::Error;
use resolvent_sema::{Db, Semantics, Sources};

use crate::describe::Describer;
use crate::project::{MANIFEST, Options};
use crate::report::{Message, Place, Report};
use crate::running::Runnable;

const HOW_TO_GET_A_LINKER: &str = "install a C compiler, which brings one: `apt install \
    build-essential`, `dnf install gcc` or `xcode-select --install`; or name one in `CC`. `run` \
    needs none";

/// A form of the program that people can read.
#[derive(Clone, Copy)]
pub enum Listing {
    Core,
    Optimized,
    Cranelift,
    Assembly,
}

/// Verifies as `run` does. Then it gives the listing, and writes the executable, that are asked for.
pub fn build(
    path: &Path,
    destination: Option<&Path>,
    listing: Option<Listing>,
    options: &Options,
) -> (Report, String) {
    let (mut report, mut text) = (Report::new(options), String::new());
    if let Some(Err(message)) = destination.map(check_destination) {
        report.messages.push(*message);
    } else if let Some(runnable) = Runnable::prepare(path, options, &mut report) {
        let made = listing
            .map_or(Ok(()), |listing| list(&runnable, listing).map(|listed| text = listed))
            .and_then(|()| destination.map_or(Ok(()), |place| write_executable(&runnable, place)));
        report.messages.extend(made.err().map(|message| *message));
    }
    (report, text)
}

fn check_destination(destination: &Path) -> Result<(), Box<Message>> {
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
    let fault = if Sources::is_source(destination) || destination.ends_with(MANIFEST) {
        "an executable cannot take the name of a source file"
    } else if destination.exists() && !destination.is_file() {
        "an executable cannot replace a folder or a device"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "the folder for the executable does not exist"
    } else {
        return Ok(());
    };
    Err(Box::new(Message::wrong_call(destination, fault).hint("give `-o` another path")))
}

fn list(runnable: &Runnable, listing: Listing) -> Result<String, Box<Message>> {
    let form = match listing {
        Listing::Core => return Ok(core_listing::list(runnable)),
        Listing::Optimized => Form::Optimized,
        Listing::Cranelift => Form::Cranelift,
        Listing::Assembly => Form::Assembly,
    };
    let Runnable { project, main, options, .. } = runnable;
    resolvent_codegen::listing(&Semantics(&project.db), *main, options, form)
        .map_err(|error| Box::new(runnable.refusal(error)))
}

fn write_executable(runnable: &Runnable, destination: &Path) -> Result<(), Box<Message>> {
    if is_linked_source(runnable, destination) {
        let text = "an executable cannot replace this, since a source file is a link to it";
        return Err(Box::new(Message::wrong_call(destination, text)));
    }
    let Runnable { path, project, main, options, .. } = runnable;
    let mut describer = Describer::new(project);
    let place_of = |site| match site {
        Some(site) => describer.site(site).in_full(),
        None => path.display().to_string(),
    };
    let object = resolvent_codegen::object(&Semantics(&project.db), *main, options, place_of)
        .map_err(|error| runnable.refusal(error))?;
    resolvent_linker::link(&object, destination)
        .map_err(|error| Box::new(linking_failure(error, destination)))
}

fn is_linked_source(Runnable { project, .. }: &Runnable, destination: &Path) -> bool {
    let Ok(destination) = destination.canonicalize() else { return false };
    let mut sources = project.db.sources().paths(&project.db).iter();
    sources.any(|source| source.canonicalize().is_ok_and(|source| source == destination))
}

fn linking_failure(error: Error, destination: &Path) -> Message {
    let message = |text| Message::error("E0702", Place::whole(destination), text);
    match error {
        Error::NoLinker { tried } => {
            message(format!("no C linker was found: `{}`", tried.join("`, `")))
                .hint(HOW_TO_GET_A_LINKER)
        }
        Error::Linker(said) => message(format!("the linker failed: {said}"))
            .hint("it needs the C library's development files, such as `libc6-dev`"),
        Error::Scratch(error) => message(format!("a temporary file cannot be written: {error}"))
            .hint("`TMPDIR` chooses the folder for them"),
        Error::Destination(error) => message(format!("the executable cannot be written: {error}")),
    }
}
