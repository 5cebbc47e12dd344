//! Outside solvers. Each question is one process, which gets a script and must answer in time.

mod process;

use std::fmt;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// A solver is asked to stop at its time limit, and is ended this much later.
const GRACE: Duration = Duration::from_secs(1);
/// How often Z3 may try to build a model of the quantifiers. It would otherwise spend all its time on
/// axioms whose models are infinite.
const ROUNDS_FOR_A_PROOF: u32 = 3;
const ROUNDS_FOR_VALUES: u32 = 20;
/// How much of a solver's output a message quotes.
const QUOTED_CHARACTERS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solver {
    Z3,
    Cvc5,
}

/// A solver that has been found on the `PATH`.
pub struct Installed {
    solver: Solver,
    path: PathBuf,
    /// Changes whenever the program does.
    pub identity: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Unsat,
    Sat,
    Unknown,
    OutOfTime,
}

#[derive(Debug)]
pub enum Fault {
    Missing,
    NotStarted(std::io::Error),
    /// With what it printed.
    Crashed(ExitStatus, String),
    Hung(Duration),
    Nonsense(String),
}

impl Solver {
    pub fn name(self) -> &'static str {
        match self {
            Solver::Z3 => "z3",
            Solver::Cvc5 => "cvc5",
        }
    }

    pub fn locate(self) -> Result<Installed, Fault> {
        let folders = std::env::var_os("PATH").ok_or(Fault::Missing)?;
        let found = std::env::split_paths(&folders).find_map(|folder| {
            let path = std::path::absolute(folder.join(self.name())).ok()?;
            let file = path.metadata().ok()?;
            let identity =
                format!("{self:?} {:?} {} {:?}", path.canonicalize(), file.len(), file.modified());
            let can_run = file.is_file() && file.permissions().mode() & 0o111 != 0;
            can_run.then_some(Installed { solver: self, path, identity })
        });
        found.ok_or(Fault::Missing)
    }
}

impl Installed {
    /// The answer to a script with one `check-sat`. It counts only if the solver prints nothing else
    /// on standard output, reports no error and ends well, since one that complains may have read
    /// another script than was meant.
    pub fn check(&self, script: &str, limit: Duration) -> Result<Answer, Fault> {
        let output = self.run(script, limit, ROUNDS_FOR_A_PROOF)?;
        let printed = || quote(&format!("{} {}", output.stdout, output.stderr));
        match output.stdout.trim() {
            _ if output.is_endless => Err(Fault::Nonsense(printed())),
            _ if !output.status.success() => Err(Fault::Crashed(output.status, printed())),
            _ if output.stderr.to_lowercase().contains("error") => Err(Fault::Nonsense(printed())),
            "unsat" => Ok(Answer::Unsat),
            "sat" => Ok(Answer::Sat),
            "unknown" if output.time >= limit => Ok(Answer::OutOfTime),
            "unknown" => Ok(Answer::Unknown),
            _ => Err(Fault::Nonsense(printed())),
        }
    }

    /// All that the solver prints, unless it runs out of time, for a caller that trusts none of it.
    /// Asking for values that do not exist is an error, so of the status only a signal counts.
    pub fn reply(&self, script: &str, limit: Duration) -> Result<Option<String>, Fault> {
        let output = self.run(script, limit, ROUNDS_FOR_VALUES)?;
        let printed = || quote(&format!("{} {}", output.stdout, output.stderr));
        if output.is_endless {
            return Err(Fault::Nonsense(printed()));
        }
        if output.status.code().is_none() {
            return Err(Fault::Crashed(output.status, printed()));
        }
        Ok((output.time < limit || output.stdout.starts_with("sat")).then_some(output.stdout))
    }

    fn run(&self, script: &str, limit: Duration, rounds: u32) -> Result<process::Output, Fault> {
        let (mut command, milliseconds) = (Command::new(&self.path), limit.as_millis().max(1));
        match self.solver {
            Solver::Z3 => command
                .args(["-in", "-smt2", &format!("smt.mbqi.max_iterations={rounds}")])
                .arg(format!("-t:{milliseconds}")),
            Solver::Cvc5 => command.arg("--lang=smt2").arg(format!("--tlimit-per={milliseconds}")),
        };
        let output = process::run(command, script, limit + GRACE).map_err(Fault::NotStarted)?;
        output.ok_or(Fault::Hung(limit))
    }
}

/// The start of `text`, on one line and with nothing that a terminal would obey.
fn quote(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let spaced =
        words.filter(|word| !word.is_empty()).flat_map(|word| " ".chars().chain(word.chars()));
    spaced.skip(1).take(QUOTED_CHARACTERS).collect()
}

/// Worded to follow the solver's name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Missing => write!(f, "was not found on the PATH"),
            Fault::NotStarted(error) => write!(f, "could not be started: {error}"),
            Fault::Crashed(status, printed) if printed.is_empty() => write!(f, "failed ({status})"),
            Fault::Crashed(status, printed) => {
                write!(f, "failed ({status}) and printed `{printed}`")
            }
            Fault::Hung(limit) => {
                write!(f, "did not stop at its time limit of {limit:?}, and was ended")
            }
            Fault::Nonsense(printed) if printed.is_empty() => write!(f, "ended without an answer"),
            Fault::Nonsense(printed) => write!(f, "printed `{printed}`, which is not an answer"),
        }
    }
}
