//! The errors and verdicts of one file. The errors come at once, and the verdicts item by item.

mod foundation;
mod stages;

use indexmap::IndexMap;
use resolvent_core::{ItemId, ItemKind, Program, UnitId};
use resolvent_driver::{Examination, ItemReport, Severity, Verdict, Verifier};
use resolvent_sema::index::name_of;
use resolvent_sema::{Db, Diagnostic, Location, Semantics, is_copy_of_built_in, locate};
use resolvent_syntax::Span;

use self::foundation::is_given_axiom;
pub use self::stages::review_in_stages;
use crate::names::occurrences::unit_location;
use crate::text::{file_name, is_in_library, path_of};

#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    pub severity: Severity,
    pub code: String,
    /// A title, and then any values, givens and hint on lines of their own.
    pub message: String,
    pub related: Vec<(Location, String)>,
}

/// A declaration is in the greatest of the states of its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Proved,
    /// It is taken on trust, or rests on something that is.
    Assumed,
    Pending,
    Unknown,
    Refuted,
    /// It has an error, or rests on something that has one.
    Unchecked,
}

impl State {
    fn of(report: &ItemReport) -> State {
        let states = report.verdicts.iter().map(|verdict| match verdict {
            Verdict::Proved => State::Proved,
            Verdict::Assumed => State::Assumed,
            Verdict::Unknown => State::Unknown,
            Verdict::Refuted => State::Refuted,
        });
        states.chain(report.has_failed.then_some(State::Unknown)).fold(State::Proved, State::max)
    }

    pub fn name(self) -> &'static str {
        match self {
            State::Proved => "proved",
            State::Assumed => "assumed",
            State::Pending => "pending",
            State::Unknown => "unknown",
            State::Refuted => "refuted",
            State::Unchecked => "unchecked",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The name of a procedure, a theorem, or any other declaration that has conditions.
    pub name: Span,
    pub state: State,
    pub conditions: usize,
}

pub struct Review {
    unit: UnitId,
    pub problems: Vec<Problem>,
    /// How many of the unit's own conditions have another verdict than `proved`.
    pub unproved: usize,
    /// What the unit's errors, and the files that it rests on, make of its state.
    least_state: State,
    /// With the name that bears its mark, and what is known of it so far.
    items: IndexMap<ItemId, Mark>,
    /// The items of other files that are still to be looked at.
    foundation: Vec<ItemId>,
}

impl Review {
    /// Checks the unit, and proves nothing yet.
    pub fn start(verifier: &Verifier, unit: UnitId) -> Review {
        let (db, semantics) = (verifier.db(), Semantics(verifier.db()));
        let mut review = Review {
            unit,
            problems: Vec::new(),
            unproved: 0,
            least_state: State::Unchecked,
            items: IndexMap::new(),
            foundation: Vec::new(),
        };
        if !is_in_library(db, unit) && is_copy_of_built_in(db, path_of(db, unit)) {
            review.problems.push(Problem {
                span: name_span(db, unit),
                severity: Severity::Note,
                code: "N0001".to_owned(),
                message: "this is a copy of a built-in unit, and is not read".to_owned(),
                related: Vec::new(),
            });
            return review;
        }
        let Examination { diagnostics, intact, mut foundation } = verifier.check(unit);
        review.add_diagnostics(db, diagnostics);
        if review.problems.iter().all(|it| it.severity != Severity::Error) {
            review.least_state = State::Proved;
        }

        let mut mark = |item, named, state| {
            let mark = |name| (item, Mark { name, state, conditions: 0 });
            review.items.extend(name_of(db, named).map(mark));
        };
        // A proof that stands apart bears the mark of its theorem.
        let proved_by = |item: ItemId| {
            let theorems = semantics
                .unit(unit)
                .subject
                .into_iter()
                .flat_map(|subject| semantics.unit(subject).items_of(ItemKind::Theorem));
            let mut namesakes = theorems.filter(|theorem| theorem.name == item.name);
            namesakes.find(|&theorem| semantics.proof_of(theorem) == Some(item))
        };
        for &item in &semantics.unit(unit).items {
            if always_has_mark(item) && !intact.contains(&item) {
                mark(item, item, State::Unchecked);
            }
        }
        for &item in &intact {
            for claim in verifier.claimants(proved_by(item).unwrap_or(item)) {
                mark(claim, item, State::Pending);
            }
        }
        foundation.retain(|item| !review.items.contains_key(item));
        Review { foundation, ..review }
    }

    /// Proves whatever is left, here and in the files that this one rests on.
    pub fn finish(&mut self, verifier: &Verifier) {
        self.pending(0).into_iter().for_each(|item| self.add(verifier, item));
        self.add_foundation(verifier);
    }

    fn add_diagnostics(&mut self, db: &dyn Db, diagnostics: Vec<Diagnostic>) {
        let mut elsewhere = Vec::new();
        for Diagnostic { code, location, message, hint } in diagnostics {
            let is_error = code.severity() == resolvent_sema::Severity::Error;
            if location.unit == self.unit {
                self.problems.push(Problem {
                    span: location.span,
                    severity: if is_error { Severity::Error } else { Severity::Warning },
                    code: code.to_string(),
                    message: [message].into_iter().chain(hint).collect::<Vec<_>>().join("\n"),
                    related: Vec::new(),
                });
            } else if is_error {
                elsewhere.push((code, (location, message)));
            }
        }
        if let Some(&(code, (first, _))) = elsewhere.first() {
            let file = file_name(path_of(db, first.unit));
            self.problems.push(Problem {
                span: name_span(db, self.unit),
                severity: Severity::Error,
                code: code.to_string(),
                message: format!("nothing here is proved, since {file} has errors"),
                related: elsewhere.into_iter().map(|(_, error)| error).collect(),
            });
        }
    }

    /// The items that are still to be proved, starting with the one that `focus` lies in.
    fn pending(&self, focus: u32) -> Vec<ItemId> {
        let mut pending: Vec<_> =
            self.items.iter().filter(|(_, mark)| mark.state == State::Pending).collect();
        let starts = pending.iter().map(|(_, mark)| mark.name.start);
        let nearest = starts.filter(|&start| start <= focus).max();
        pending.sort_by_key(|(_, mark)| Some(mark.name.start) != nearest);
        pending.into_iter().map(|(&item, _)| item).collect()
    }

    /// Proves a pending item, unless the verifier has its verdicts already.
    fn add(&mut self, verifier: &Verifier, item: ItemId) {
        let (db, report) = (verifier.db(), verifier.report(item));
        let mark = &mut self.items[&item];
        (mark.state, mark.conditions) = (State::of(&report), report.verdicts.len());
        if mark.state == State::Proved && mark.conditions > 0 && is_given_axiom(db, item) {
            mark.state = State::Assumed;
        }
        self.unproved += report.verdicts.iter().filter(|&&it| it != Verdict::Proved).count();
        for finding in report.findings {
            let at = finding.at.map(|site| locate(db, site));
            let own = at.filter(|at| at.unit == self.unit);
            let foreign = at.filter(|_| own.is_none()).map(|at| (at, "must be shown here"));
            let clause = finding.clause.map(|site| (locate(db, site), "this is the clause"));
            let related = foreign.into_iter().chain(clause);
            self.problems.push(Problem {
                span: own.map_or(mark.name, |at| at.span),
                severity: finding.severity,
                code: finding.code,
                message: finding.message,
                related: related.map(|(at, label)| (at, label.to_owned())).collect(),
            });
        }
    }

    /// That of the unit as a whole.
    pub fn state(&self) -> State {
        let states = self.items.values().map(|mark| mark.state);
        let foundation = self.foundation.first().map(|_| State::Pending);
        states.chain(foundation).fold(self.least_state, State::max)
    }

    /// The pending items whose mark is on the name that starts at `offset`.
    pub fn pending_at(&self, offset: u32) -> Vec<ItemId> {
        let mut pending = self.pending(offset);
        pending.retain(|item| self.items[item].name.start == offset);
        pending
    }

    /// One for each declaration, in order.
    pub fn marks(&self) -> Vec<Mark> {
        let has_news = |mark: &Mark| {
            mark.conditions > 0 || !matches!(mark.state, State::Proved | State::Pending)
        };
        let mut shown: Vec<_> = self.items.iter().collect();
        shown.sort_by_key(|(_, mark)| mark.name.start);
        let declarations = shown.chunk_by(|first, second| first.1.name == second.1.name);
        let marked = declarations.filter(|parts| {
            parts.iter().any(|(item, mark)| always_has_mark(**item) || has_news(mark))
        });
        let merged = |parts: &[(&ItemId, &Mark)]| Mark {
            name: parts[0].1.name,
            state: parts.iter().map(|(_, mark)| mark.state).fold(State::Proved, State::max),
            conditions: parts.iter().map(|(_, mark)| mark.conditions).sum(),
        };
        marked.map(merged).collect()
    }
}

fn name_span(db: &dyn Db, unit: UnitId) -> Span {
    unit_location(db, unit).map(|name| name.span).unwrap_or_default()
}

fn always_has_mark(item: ItemId) -> bool {
    matches!(item.kind, ItemKind::Procedure | ItemKind::Theorem | ItemKind::Proof)
}
