//! Runs with contracts checked: a right program raises no alarm, and a broken one the right alarm.

use libtest_mimic::{Failed, Trial};
use serde_json::Value;

use crate::case::Case;
use crate::mark::Finding;
use crate::report;

/// What a checked run said.
struct Outcome {
    status: Option<i32>,
    printed: String,
    /// The code, file and line of each message.
    messages: Vec<(String, String, usize)>,
    said: String,
}

impl Case {
    /// The tests of the facility `unit`, which runs to its end.
    pub fn checked_trials(&self, unit: &str) -> Vec<Trial> {
        let (case, facility) = (self.clone(), unit.to_string());
        let name = format!("{} checked {unit}", self.name);
        let mut trials = vec![Trial::test(name, move || case.expect_no_alarm(&facility))];
        for (number, (place, code)) in (1..).zip(&self.stopped_variants) {
            let name = format!("{} stop {number} at {}:{}", self.name, place.file, place.line);
            let (variant, unit) = (self.with_line(place, code), unit.to_string());
            let wanted = place.finding.clone();
            trials.push(Trial::test(name, move || variant.expect_alarm(&unit, &wanted)));
        }
        trials
    }

    fn expect_no_alarm(&self, unit: &str) -> Result<(), Failed> {
        let Outcome { status, printed, mut messages, said } = self.run_checked(unit)?;
        messages.retain(|(code, ..)| code.starts_with("N01"));
        let marked = self.unchecked.iter().map(|it| (&it.finding, &it.file, it.line));
        let is_as_marked = marked.len() == messages.len()
            && marked.zip(messages).all(|(marked, (code, file, line))| {
                marked == (&Finding::Remark(code), &file, line)
            });
        if status == Some(0)
            && printed == self.files[&format!("{unit}.stdout")]
            && (is_as_marked || !self.is_about_checks())
        {
            return Ok(());
        }
        Err(format!("status {status:?}, and it printed:\n{printed}\n{said}").into())
    }

    fn expect_alarm(&self, unit: &str, wanted: &Finding) -> Result<(), Failed> {
        let Outcome { status, mut messages, said, .. } = self.run_checked(unit)?;
        match messages.pop() {
            Some((code, ..)) if status == Some(3) && Finding::Error(code.clone()) == *wanted => {
                Ok(())
            }
            _ => Err(format!("expected {wanted:?}, but got status {status:?} with\n{said}").into()),
        }
    }

    fn is_about_checks(&self) -> bool {
        !self.stopped_variants.is_empty() || !self.unchecked.is_empty()
    }

    fn run_checked(&self, unit: &str) -> Result<Outcome, Failed> {
        let project = self.project()?;
        let output = report::resolvent(project.path(), "run")
            .args(["--unverified", "--format", "json", &format!("{unit}.fa")])
            .args(self.is_about_checks().then_some("--thorough"))
            .args(&self.options)
            .stdin(Case::input(project.path(), unit))
            .output()?;
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        let report: Value = said.lines().last().map_or(Ok(Value::Null), serde_json::from_str)?;
        let messages = report["diagnostics"].as_array().into_iter().flatten().map(|message| {
            let text = |key: &str| message[key].as_str().unwrap_or_default().to_string();
            (text("code"), text("file"), message["line"].as_u64().unwrap_or_default() as usize)
        });
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        Ok(Outcome { status: output.status.code(), printed, messages: messages.collect(), said })
    }
}
