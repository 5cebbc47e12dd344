//! The `resolvent` command: a thin shell over the driver.

mod arguments;
mod finding;
mod help;
mod options;
mod output;
mod progress;
mod watching;

use std::process::ExitCode;

use resolvent_driver::{self as driver, Message, Report, Status, render};

use crate::arguments::{Arguments, Command, Form, Format};
use crate::output::{has_color, print, print_product, print_report, refuse};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::read();
    ExitCode::from(stacker::grow(driver::STACK_BYTES, || execute(&arguments)))
}

fn execute(arguments: &Arguments) -> u8 {
    let options = arguments.options();
    let (out, err) = (std::io::stdout(), std::io::stderr());
    let report = match &arguments.command {
        Command::Check { paths } => {
            let report = driver::check(paths, &options);
            print_report(out, arguments, &report, |_| "no errors\n".to_owned());
            report
        }
        Command::Equiv(equiv) => return equiv.execute(arguments, &options),
        Command::Test(test) => return test.execute(arguments, &options),
        Command::Verify { paths, unroll } => {
            let unroll = unroll.and_then(std::num::NonZeroU32::new);
            let report = driver::verify(paths, &driver::Options { unroll, ..options });
            print_report(out, arguments, &report, render::summary);
            report
        }
        // The program owns standard output.
        Command::Run { file, unverified: true, thorough, program_arguments } => {
            let print_messages = |report: &Report| {
                if !report.messages.is_empty() {
                    print_report(std::io::stderr(), arguments, report, |_| String::new());
                }
            };
            let report = driver::run_unverified(
                file,
                program_arguments,
                &options,
                *thorough,
                print_messages,
            );
            print_messages(&report);
            report
        }
        Command::Run { file, program_arguments, .. } => {
            let report = driver::run(file, program_arguments, &options, |proofs| {
                print_report(std::io::stderr(), arguments, proofs, render::summary)
            });
            if report.status() != Status::Success {
                print_report(err, arguments, &report, render::summary);
            }
            report
        }
        Command::Build { file, output, emit } => {
            let listing = emit.map(|form| match form {
                Form::Core => driver::Listing::Core,
                Form::Optimized => driver::Listing::Optimized,
                Form::Clif => driver::Listing::Cranelift,
                Form::Asm => driver::Listing::Assembly,
            });
            let (report, text) = driver::build(file, output.as_deref(), listing, &options);
            if listing.is_some() {
                print_report(err, arguments, &report, render::summary);
                print(out, &text);
            } else {
                print_report(out, arguments, &report, render::summary);
            }
            report
        }
        Command::Watch { paths, run, program_arguments } => {
            let program = run.then_some(&program_arguments[..]);
            let tell = |news: driver::News| watching::tell(news, arguments, *run);
            let report = driver::watch(paths, program, &options, tell);
            print_report(err, arguments, &report, render::summary);
            report
        }
        Command::Child { descriptor, program_arguments } => {
            // SAFETY: only `watch` and `serve` give this command.
            let served =
                unsafe { driver::serve_as_child((*descriptor).into(), program_arguments.clone()) };
            return served.map_or_else(
                |cause| refuse(format!("the program cannot be started: {cause}")),
                |()| 0,
            );
        }
        Command::New { folder } => {
            let report = driver::new_project(folder, &options);
            let (shown, main) = (folder.display(), folder.join("Main.fa"));
            let next = format!("made {shown}; try `resolvent run {}`\n", main.display());
            print_report(out, arguments, &report, |_| next.clone());
            report
        }
        Command::Outline { paths } => {
            let report = driver::outline(paths, &options);
            print_report(out, arguments, &report, render::summary);
            report
        }
        Command::Audit { paths } => {
            let (report, audit) = driver::audit(paths, &options);
            match (report.status(), arguments.format) {
                (Status::IllFormed, _) => print_report(out, arguments, &report, render::summary),
                (_, Format::Json) => print(out, &render::audit(&audit, true)),
                _ => print(out, &(render::audit(&audit, false) + &render::summary(&report))),
            }
            report
        }
        Command::Fmt { paths, check } => {
            let formatting = driver::format(paths, *check, &options);
            if arguments.format == Format::Json {
                print(out, &(formatting.to_json() + "\n"));
            } else {
                print_report(err, arguments, &formatting.report, |_| String::new());
                formatting.files.iter().for_each(|file| print(&out, &format!("{file}\n")));
            }
            return formatting.status() as u8;
        }
        Command::Doc { paths, output } => {
            let (report, files) = resolvent_doc::document(paths, output, &options);
            print_report(out, arguments, &report, |_| {
                format!("wrote {} pages; open {}\n", files.len(), files[0].display())
            });
            report
        }
        Command::Explain { code } => {
            let text = help::explanation(code.as_deref(), has_color(&out, arguments));
            return text.map(|text| print(out, &text)).map_or_else(refuse, |()| 0);
        }
        Command::Completions { shell } => {
            print(out, &help::completions(*shell));
            return 0;
        }
        Command::Lsp { .. } => {
            let Err(fault) = resolvent_lsp::serve(&options) else { return 0 };
            refuse(fault);
            // The status that the protocol asks for.
            return 1;
        }
        Command::Serve { path, port, run_limit } => {
            let announce = |address: &str| {
                print(&out, &format!("Open {address}\nPress Ctrl+C to stop the workbench.\n"));
            };
            let served = resolvent_web::serve(path, *port, *run_limit, options, announce);
            return served.map_or_else(refuse, |_| 0);
        }
        Command::Vcs { paths } => {
            let notation = match arguments.format {
                Format::Text => driver::Notation::Text,
                Format::Json => driver::Notation::Json,
                Format::Smt2 => driver::Notation::SmtLib,
                Format::Isabelle => driver::Notation::Isabelle,
            };
            let (report, conditions) = driver::conditions(paths, &options);
            print_product(arguments, &report, |out| conditions.write(notation, out));
            report
        }
        Command::Table { file, .. } if arguments.format == Format::Json => {
            let mut report = Report::new(&options);
            report.messages.push(
                Message::wrong_call(file, "a table is only text")
                    .hint("`vcs --format json` gives its conditions"),
            );
            print_report(out, arguments, &report, render::summary);
            report
        }
        Command::Table { file, width } => {
            let (report, tables) = driver::tables(file, &options, usize::from(*width));
            print_product(arguments, &report, |out| out.write_all(tables.as_bytes()));
            report
        }
    };
    report.exit_status()
}
