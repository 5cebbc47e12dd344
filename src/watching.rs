//! What `watch` prints.

use std::io::{stderr, stdout};

use resolvent_driver::{News, Report, Status, render};

use crate::arguments::{Arguments, Format};
use crate::output::{print, print_report};
use crate::progress;

/// A program that `is_run` owns standard output.
pub fn tell(news: News, arguments: &Arguments, is_run: bool) {
    progress::clear();
    let (report, closing) = match news {
        News::Verified(report, time) => {
            let outcome = match report.status() {
                Status::IllFormed => "ill formed".to_owned(),
                _ => render::summary(report).trim_end().to_owned(),
            };
            (report, format!("{outcome} ({} ms)\n", time.as_millis()))
        }
        News::Ended(report) => {
            (report, format!("the program ended with status {}\n", report.exit_status()))
        }
    };
    let nothing = |_: &Report| String::new();
    let closing = if arguments.format == Format::Text { &closing } else { "" };
    if is_run {
        print_report(stderr(), arguments, report, nothing);
        print(stderr(), closing);
    } else {
        print_report(stdout(), arguments, report, nothing);
        print(stdout(), closing);
    }
}
