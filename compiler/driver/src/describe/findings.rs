//! What a checked run has found, as messages.

use resolvent_core::{ItemId, Site};
use resolvent_finder::{Fault, Finding, Hindrance};
use resolvent_monitor::{Failure, Findings, Gap, Obstacle};
use resolvent_vcgen::Reason;

use crate::describe::Describer;
use crate::report::{Call, Message, Severity, Trace};

const MOST_REMARKS: usize = 4;

impl Describer<'_> {
    /// What was not checked, and then why the program was stopped, if it was.
    pub fn findings(&mut self, findings: Findings, stop: Option<Message>) -> Vec<Message> {
        let Findings { failure, calls, outer_calls, gaps } = findings;
        let mut messages: Vec<_> = gaps.into_iter().map(|gap| self.gap(gap)).collect();
        messages.sort_by(|first, second| first.place.order().cmp(&second.place.order()));
        messages.extend(stop.map(|stop| self.stop(stop, failure, calls, outer_calls)));
        messages
    }

    /// `stop` with the claim that was false, if one was, and the calls around it.
    fn stop(
        &mut self,
        mut stop: Message,
        failure: Option<Failure>,
        mut calls: Vec<Site>,
        outer_calls: usize,
    ) -> Message {
        let mut trace = Trace { outer_calls, ..Trace::default() };
        if let Some(Failure { reason, at, clause, values }) = failure {
            let at = at.or_else(|| (!calls.is_empty()).then(|| calls.remove(0)));
            if let Some(at) = at.or(clause) {
                stop.message = format!("in `{}`, {}", at.item.name, self.denial(at.item, reason));
                stop.place = self.site(at);
            }
            stop.code = format!("R{:04}", 100 + reason.kind().1);
            trace.clause = clause.filter(|_| at.is_some()).map(|clause| self.site(clause));
            let dialect = at.or(clause).map(|site| self.dialect(site.item)).unwrap_or_default();
            let empty = dialect.pick("Empty_String", "empty_string");
            trace.values = values
                .into_iter()
                .map(|(name, value)| (name, value.replace("Empty_String", empty)))
                .collect();
        }
        trace.calls = self.calls(&calls);
        Message { trace: Some(trace.into()), ..stop }
    }

    /// A test that has failed.
    pub fn finding(&mut self, finding: &Finding) -> Message {
        let Fault { reason, at, clause, values, calls, .. } = finding.fault.clone();
        let blank = Message::new(Severity::Stop, "", self.site(at), "");
        let mut message =
            self.stop(blank, Some(Failure { reason, at: Some(at), clause, values }), calls, 0);
        let trace = message.trace.get_or_insert_default();
        trace.input = finding.input.iter().cloned().collect();
        trace.remarks = self.choices(finding);
        let earlier = finding.earlier.iter().take(MOST_REMARKS);
        trace.remarks.extend(earlier.map(|fault| format!("before that, {}", self.breach(fault))));
        message
    }

    pub fn denial(&self, item: ItemId, reason: Reason) -> String {
        match reason {
            Reason::NoRepetition => "this never ends, since it comes back to the same state".into(),
            _ => format!("it is false that {}", self.claim(item, reason)),
        }
    }

    pub fn breach(&mut self, fault: &Fault) -> String {
        format!(
            "at line {}, {}",
            self.site(fault.at).line,
            self.denial(fault.at.item, fault.reason)
        )
    }

    /// The last results that came from contracts which allow others too.
    pub fn choices(&mut self, Finding { choices, .. }: &Finding) -> Vec<String> {
        let latest = choices[choices.len().saturating_sub(MOST_REMARKS)..].iter();
        latest
            .map(|(site, it)| {
                format!("at line {}, {it}, as its contract allows", self.site(*site).line)
            })
            .collect()
    }

    /// From their sites, innermost first.
    pub fn calls(&mut self, sites: &[Site]) -> Vec<Call> {
        sites.chunk_by(Site::eq).map(|same| self.call(same)).collect()
    }

    fn call(&mut self, same: &[Site]) -> Call {
        Call { place: self.site(same[0]), item: same[0].item.name.to_string(), times: same.len() }
    }

    pub fn gap(&mut self, Gap { site, reason, times, obstacle }: Gap) -> Message {
        let cause = match &obstacle {
            Obstacle::Cost => "checking it every time would be slow".into(),
            Obstacle::Size => "it takes too many steps to evaluate".into(),
            Obstacle::OpaqueType(name) => format!("the values of `{name}` are not known"),
            Obstacle::NoBody(name) => format!("`{name}` has no body to evaluate"),
            Obstacle::Relation(name) => format!("no equation of the correspondence gives `{name}`"),
            Obstacle::Erased => "it needs a value that exists only in proofs".into(),
            Obstacle::Undecided => {
                "it rests on an unspecified value, an endless range or too deep a recursion".into()
            }
        };
        let what = match reason {
            Reason::Restores(_) | Reason::Clears(_) => "what this mode promises",
            _ => "this clause",
        };
        let how_often = if times == 1 { "once".into() } else { format!("{times} times") };
        let (place, text) =
            (self.site(site), format!("{what} went unchecked {how_often}: {cause}"));
        match obstacle {
            Obstacle::Cost => {
                Message::note("N0102", place, text).hint("`--thorough` checks it every time")
            }
            _ => Message::note("N0101", place, text),
        }
    }

    pub fn hindrance(&mut self, hindrance: &Hindrance) -> String {
        let mut at = |site: &Site| self.site(*site).file_and_line();
        match hindrance {
            Hindrance::TooLong => "it takes more steps than a run is given".into(),
            Hindrance::TooDeep => "its calls go deeper than a run may".into(),
            Hindrance::NoAnswer(name) => {
                format!("no values were found that meet the contract of `{name}`")
            }
            Hindrance::NoCode(name) => {
                format!("`{name}` has no code here, and cannot be run from its contract")
            }
            Hindrance::Bounds => "an array's bounds are out of order, or have no value".into(),
            Hindrance::Presumption { at: site, is_false } => {
                let fault = if *is_false { "is false" } else { "cannot be evaluated" };
                format!("the `Presume` at {} {fault}", at(site))
            }
            Hindrance::Preparation(site) => {
                format!("the code that makes its input fails at {}", at(site))
            }
            Hindrance::Undecided => "auxiliary code cannot be evaluated".into(),
        }
    }
}
