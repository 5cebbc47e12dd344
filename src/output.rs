//! Writing reports and products to the standard streams.

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ColorChoice;
use resolvent_driver::{Report, Status, render};

use crate::arguments::{Arguments, Format};

/// `closing` gives the last line, for a source that is well formed.
pub fn print_report(
    stream: impl Write + IsTerminal,
    arguments: &Arguments,
    report: &Report,
    closing: impl Fn(&Report) -> String,
) {
    let messages = || {
        let code = report.first_fault().filter(|_| stream.is_terminal());
        let advice = code.map(|code| format!("to learn more, try `resolvent explain {code}`\n"));
        render::messages(report, has_color(&stream, arguments)) + &advice.unwrap_or_default()
    };
    let text = match (arguments.format, report.status()) {
        (Format::Json, _) => report.to_json() + "\n",
        (_, Status::IllFormed | Status::Stopped) => messages(),
        _ => messages() + &closing(report),
    };
    print(stream, &text);
}

pub fn has_color(stream: &impl IsTerminal, arguments: &Arguments) -> bool {
    match arguments.color {
        ColorChoice::Auto => {
            stream.is_terminal()
                && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        }
        choice => choice == ColorChoice::Always,
    }
}

/// Prints what a command was asked to make, or else why it could not.
pub fn print_product(
    arguments: &Arguments,
    report: &Report,
    product: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) {
    match (report.status(), arguments.format) {
        (Status::Success, _) => {
            let err = io::stderr();
            print(&err, &render::messages(report, has_color(&err, arguments)));
            print_with(BufWriter::new(io::stdout().lock()), product);
        }
        (_, Format::Json) => print_report(io::stdout(), arguments, report, render::summary),
        _ => print_report(io::stderr(), arguments, report, render::summary),
    }
}

pub fn print(stream: impl Write, text: &str) {
    print_with(stream, |stream| stream.write_all(text.as_bytes()));
}

fn print_with(mut stream: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    match write(&mut stream).and_then(|()| stream.flush()) {
        // A reader that has seen enough, such as `head`, is no fault.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: the output cannot be written: {error}");
            std::process::exit(Status::IllFormed as i32);
        }
        _ => {}
    }
}

/// For a command that has no report. It gives the exit status.
pub fn refuse(fault: impl std::fmt::Display) -> u8 {
    print(io::stderr(), &format!("error: {fault}\n"));
    Status::IllFormed as u8
}
