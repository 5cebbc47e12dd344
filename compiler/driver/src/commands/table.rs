//! The reasoning tables of a file.

use std::path::Path;

use crate::describe::Describer;
use crate::project::{Options, for_each_checked};
use crate::report::Report;
use crate::{proving, render};

/// Checks, and then draws the reasoning table of each procedure in the file, at most `width` wide.
pub fn tables(path: &Path, options: &Options, width: usize) -> (Report, String) {
    let mut text = String::new();
    let report = for_each_checked(&[path.to_owned()], options, |project, checked, _| {
        let items = proving::items_to_prove(project, &checked.units[..project.paths.len()]);
        text.extend(project.map_runs(&items, |project, items| {
            let (mut describer, mut text) = (Describer::new(project), String::new());
            for &item in items {
                let conditions = proving::conditions(project, item);
                if !conditions.rows.is_empty() && !conditions.obligations.is_empty() {
                    text += &render::table(&mut describer, item, &conditions, width);
                }
            }
            text
        }));
    });
    (report, text)
}
