//! A small project to start from.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::project::{MANIFEST, Options};
use crate::report::{Message, Report};

macro_rules! starter_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../examples/starter/", $name)))),*] };
}

const FILES: [(&str, &str); 4] =
    starter_files!("resolvent.toml", "Main.fa", "Counter_Template.co", "Counter_Realiz.rb");

/// Makes the project in `folder`, which may exist and hold other files. It writes all or nothing.
pub fn new_project(folder: &Path, options: &Options) -> Report {
    let mut report = Report::new(options);
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let text = match taken.ends_with(MANIFEST) {
            true => "there is a project here already",
            false => "this file exists, and is not overwritten",
        };
        report.messages.push(Message::wrong_call(taken, text).hint("give `new` another folder"));
        return report;
    }
    let mut made = Vec::new();
    if let Err(cause) = write(folder, &paths, &mut made) {
        made.into_iter().for_each(|path| _ = fs::remove_file(path));
        let text = format!("the project cannot be made: {cause}");
        report.messages.push(Message::wrong_call(folder, text));
    }
    report
}

fn write<'a>(folder: &Path, paths: &'a [PathBuf], made: &mut Vec<&'a Path>) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        let mut file = fs::File::create_new(path)?;
        made.push(path);
        file.write_all(text.as_bytes())?;
    }
    Ok(())
}
