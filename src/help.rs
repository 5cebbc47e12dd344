//! What the command tells of itself: examples for `--help`, completions, and the pages of `explain`.

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;

/// The arguments of a call, and what it does. Each is shown under its subcommand.
const EXAMPLES: &[(&str, &str)] = &[
    ("check .", "find syntax and type errors in this folder"),
    ("verify .", "prove everything in this folder"),
    ("verify Main.fa --format json", "report on one file, for a script"),
    ("verify . --provers builtin,z3", "pass what is left open to Z3"),
    ("verify . --unroll 5", "look for failures with no invariants"),
    ("run Main.fa", "prove a program and run it"),
    ("run Main.fa -- notes.txt", "give the program an argument"),
    ("run --unverified Main.fa", "check its contracts as it runs"),
    ("test .", "try each procedure on generated inputs"),
    ("test . --only Push --seed 7", "try one, on other inputs"),
    ("equiv HEAD . --affected Logger", "see whether an edit has changed anything else"),
    ("watch", "verify this folder at each save"),
    ("watch --run Main.fa", "also run the program"),
    ("new hello", "start a project in the folder `hello`"),
    ("build Main.fa -o main", "write the executable `main`"),
    ("build Main.fa --emit asm", "print the machine instructions"),
    ("outline Main.fa", "start proofs in Main_Proofs.mt"),
    ("audit .", "list what is taken on trust"),
    ("fmt .", "lay out every source file"),
    ("fmt --check .", "only list those that need it"),
    ("doc . -o site", "describe this project in the folder `site`"),
    ("doc", "describe the library"),
    ("lsp", "what an editor should start"),
    ("serve", "work on this folder, or take the lessons, in a browser"),
    ("serve Main.fa --port 8080", "show that file first, on that port"),
    ("vcs Main.fa", "list each goal with its givens"),
    ("vcs Main.fa --format smt2", "write them for an SMT solver"),
    ("table Main.fa --width 80", "show what is known after each statement"),
    ("explain V0010", "explain a code"),
    ("explain", "list the codes"),
    ("completions bash", "load with `source <(resolvent completions bash)`"),
    ("completions fish", "load with `resolvent completions fish | source`"),
];

const FIRST_STEPS: &[(&str, &str)] = &[
    ("new hello", "start a project"),
    ("verify hello", "prove it"),
    ("run hello/Main.fa", "prove it and run it"),
    ("serve hello", "work on it in a browser"),
    ("explain V0010", "learn what a message means"),
];

/// Any command accepts the common options, but its help lists only those that bear on it.
fn bears_on(option: &str, command: &str) -> bool {
    let proves = ["verify", "run", "build", "watch", "outline", "audit", "equiv", "lsp", "serve"];
    let is_among = |commands: &[&str]| commands.contains(&command);
    match option {
        "format" => !is_among(&["table", "lsp", "serve", "explain", "completions"]),
        "color" => !is_among(&["lsp", "serve", "completions"]),
        "integers" | "jobs" => !is_among(&["new", "fmt", "explain", "completions"]),
        "style" => is_among(&["verify", "run", "build", "watch", "audit", "equiv", "vcs"]),
        _ => is_among(&proves),
    }
}

/// The grammar, with examples under each part.
pub fn command() -> Command {
    let mut whole = Arguments::command().after_help(listed(FIRST_STEPS));
    // This hands the common options down to the subcommands.
    whole.build();
    whole.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        let subcommand = subcommand.mut_args(|option| {
            let is_idle = option.is_global_set() && !bears_on(option.get_id().as_str(), &name);
            if is_idle { option.hide(true) } else { option }
        });
        let is_own = |call: &str| call.split(' ').next() == Some(&name);
        let own: Vec<_> = EXAMPLES.iter().copied().filter(|(call, _)| is_own(call)).collect();
        if own.is_empty() { subcommand } else { subcommand.after_help(listed(&own)) }
    })
}

fn listed(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(call, _)| call.len()).max().unwrap_or_default();
    let line = |(call, effect): &(&str, &str)| format!("\n  resolvent {call:width$}  # {effect}");
    format!("Examples:{}", String::from_iter(examples.iter().map(line)))
}

pub fn completions(shell: Shell) -> String {
    // The generators would offer the hidden subcommands too.
    let whole = Arguments::command();
    let mut offered = Command::new("resolvent")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments())
        .subcommands(whole.get_subcommands().filter(|it| !it.is_hide_set()));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut offered, "resolvent", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// With no code, a line for each.
pub fn explanation(code: Option<&str>, color: bool) -> Result<String, String> {
    let Some(code) = code else {
        let pages = resolvent_driver::pages();
        return Ok(pages.map(|page| format!("{}  {}\n", page.code, page.title)).collect());
    };
    let pages = resolvent_driver::explain(code);
    if pages.is_empty() {
        return Err(format!("there is no code {code:?}; `resolvent explain` lists them"));
    }
    Ok(Vec::from_iter(pages.iter().map(|page| page.to_text(color))).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_accepts_each_example() {
        for (call, _) in EXAMPLES.iter().chain(FIRST_STEPS) {
            let words = ["resolvent"].into_iter().chain(call.split(' '));
            command().try_get_matches_from(words).unwrap_or_else(|fault| panic!("{call}: {fault}"));
        }
    }
}
