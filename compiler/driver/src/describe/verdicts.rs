//! An item's verdicts, and the remarks that come with them, as entries of a report.

use resolvent_core::{ItemId, Site};
use resolvent_vcgen::{Reason, Turn};

use super::Describer;
use crate::project::Db;
use crate::proving::{Judged, Judgment, Outcome};
use crate::render::counted;
use crate::report::{Condition, Message, Report, Severity, Verdict};

impl Describer<'_> {
    pub fn add_verdicts(&mut self, item: ItemId, judged: &Judged, report: &mut Report) {
        let is_old = judged.round < self.project.db.proofs().round();
        report.conditions.extend(judged.obligations.iter().map(|judgment| Condition {
            cached: judgment.outcome != Outcome::Assumed && (is_old || judgment.is_cached),
            ..self.condition(item, judgment)
        }));
        for &(vacuity, site) in &judged.vacuities {
            let warning =
                Message::new(Severity::Warning, "W0801", self.site(site), vacuity.to_string());
            report.messages.push(warning);
        }
        for judgment in &judged.obligations {
            for fault in judgment.attempts.iter().filter(|attempt| attempt.is_fault) {
                if !report.messages.iter().any(|message| message.message == fault.text) {
                    let place = self.site(judgment.at);
                    report.messages.push(Message::new(
                        Severity::Warning,
                        "W0802",
                        place,
                        &fault.text,
                    ));
                }
            }
        }
        let asked = self.project.strategy.unroll.map_or(0, |rounds| rounds.get());
        let lowered = judged.obligations.iter().find_map(|it| match it.reason {
            Reason::BeyondRounds(rounds) if rounds < asked => Some((rounds, it.at)),
            _ => None,
        });
        if let Some((rounds, site)) = lowered {
            let rounds = counted(rounds.into(), "round");
            let text = format!(
                "`{}` was followed for only {rounds}: more were too many for the prover",
                item.name
            );
            report.messages.push(Message::note("N0106", self.site(site), text));
        }
        for cause in &judged.internal_errors {
            report.messages.push(self.internal_error("proving", item, cause));
        }
    }

    fn condition(&mut self, item: ItemId, judgment: &Judgment) -> Condition {
        let (kind, number) = judgment.reason.kind();
        let mut condition = Condition::proved(
            self.site(judgment.at),
            self.unit_name(item),
            item.name.to_string(),
            kind,
            format!("V{number:04}"),
            self.claim(item, judgment.reason),
        );
        condition.reason = Some(judgment.reason);
        condition.prover = judgment.prover.name();
        condition.attempts = judgment.attempts.iter().map(|it| it.text.clone()).collect();
        condition.clause = judgment.clause.map(|clause| self.site(clause));
        condition.diagnosis =
            judgment.diagnosis.as_ref().map(|it| self.diagnosis(judgment, it).into());
        match &judgment.outcome {
            Outcome::Within(rounds) => {
                (condition.verdict, condition.within) = (Verdict::Unknown, Some(*rounds))
            }
            Outcome::Proved => {}
            Outcome::Assumed => (condition.verdict, condition.prover) = (Verdict::Assumed, "none"),
            Outcome::Refuted { values, path } => {
                (condition.verdict, condition.counterexample) =
                    (Verdict::Refuted, Some(values.iter().cloned().collect()));
                condition.rests_on_invariant = path.iter().any(|(_, turn)| *turn == Turn::InLoop);
                let is_left = |site| path.contains(&(site, Turn::AfterLoop));
                let turns =
                    path.iter().filter(|&&(site, turn)| turn != Turn::InLoop || !is_left(site));
                condition.path = turns.map(|&(site, turn)| self.turn(site, turn)).collect();
            }
            Outcome::Unknown { goal, givens } => {
                (condition.verdict, condition.goal, condition.givens) =
                    (Verdict::Unknown, Some(goal.clone()), givens.clone());
            }
        }
        condition
    }

    fn turn(&mut self, site: Site, turn: Turn) -> String {
        let place = self.site(site);
        match turn {
            Turn::Then => format!("line {}: `{}` is true", place.line, place.text()),
            Turn::Else => format!("line {}: `{}` is false", place.line, place.text()),
            Turn::InLoop => format!("line {}: in some round of the loop", place.line),
            Turn::AfterLoop => format!("line {}: after the loop", place.line),
            Turn::Round(round) => format!("line {}: round {round} of the loop", place.line),
            Turn::AfterRounds(0) => format!("line {}: the loop has no round", place.line),
            Turn::AfterRounds(_) => format!("line {}: the loop ends", place.line),
            Turn::Recursion => format!("line {}: through the recursive call", place.line),
        }
    }
}
