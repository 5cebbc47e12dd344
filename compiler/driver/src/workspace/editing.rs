//! Verdicts and facts one item at a time, for an editor, whose project is seldom well formed.

use resolvent_core::{ItemId, Site, UnitId};
use resolvent_sema::{Depth, Diagnostic, Semantics, intact_items};

use crate::describe::Describer;
use crate::project::{Project, Purpose};
use crate::proving::{self, Outcome};
use crate::render;
use crate::report::{Report, Severity, Verdict};
use crate::workspace::Snapshot;

/// A snapshot with its project's options. Every item that it is given must come from
/// [`Verifier::check`].
#[derive(Clone)]
pub struct Verifier(pub(crate) Project);

pub struct Examination {
    /// Of the unit, and of what it rests on.
    pub diagnostics: Vec<Diagnostic>,
    /// The unit's items that can be proved even so.
    pub intact: Vec<ItemId>,
    /// The items of other units that `verify` proves with this one, if nothing has an error.
    pub foundation: Vec<ItemId>,
}

pub struct ItemReport {
    /// One for each condition.
    pub verdicts: Vec<Verdict>,
    /// The compiler itself failed, so some conditions may be missing.
    pub has_failed: bool,
    pub findings: Vec<Finding>,
}

/// A condition that is not proved, a warning or an internal error.
pub struct Finding {
    pub severity: Severity,
    pub code: String,
    /// A title, and then any values, givens and hint on lines of their own.
    pub message: String,
    pub at: Option<Site>,
    pub clause: Option<Site>,
}

impl Snapshot {
    /// Fails if the manifest cannot be read.
    pub fn verifier(&self) -> Result<Verifier, String> {
        let mut report = Report::new(&Default::default());
        let project = self.project(&[], &mut report);
        project.map(Verifier).ok_or_else(|| render::messages(&report, false).trim_end().to_owned())
    }
}

impl Verifier {
    pub fn db(&self) -> &dyn resolvent_sema::Db {
        &self.0.db
    }

    pub fn check(&self, unit: UnitId) -> Examination {
        let mut checked = self.0.examine(&[(unit, Depth::Whole)], Purpose::Proving);
        let intact = intact_items(&self.0.db, unit, &mut checked);
        let others = if checked.is_well_formed() { &checked.units[1..] } else { &[] };
        let foundation = proving::items_to_prove(&self.0, others);
        Examination { diagnostics: checked.diagnostics, intact, foundation }
    }

    /// The item, if it has conditions, and the adapters that come with it.
    pub fn claimants(&self, item: ItemId) -> Vec<ItemId> {
        proving::claimants(&Semantics(&self.0.db), item)
    }

    /// Works out the verdicts, so that [`Verifier::report`] need not wait.
    pub fn prove(&self, item: ItemId) {
        proving::verdicts(&self.0, item);
    }

    pub fn report(&self, item: ItemId) -> ItemReport {
        let judged = proving::verdicts(&self.0, item);
        let has_failed = !judged.internal_errors.is_empty();
        let is_proved = judged.obligations.iter().all(|found| found.outcome == Outcome::Proved);
        // Describing takes time in proportion to the file.
        if is_proved && !has_failed && judged.vacuities.is_empty() {
            let verdicts = vec![Verdict::Proved; judged.obligations.len()];
            return ItemReport { verdicts, has_failed, findings: Vec::new() };
        }
        let mut report = Report::new(&self.0.options);
        Describer::new(&self.0).add_verdicts(item, judged, &mut report);

        let conditions = report.conditions.iter().zip(&judged.obligations);
        let unproved = conditions.filter(|(condition, _)| condition.verdict != Verdict::Proved);
        let mut findings = Vec::from_iter(unproved.map(|(condition, judgment)| {
            let (severity, message) = render::in_words(condition, report.allows_assumptions);
            let (at, clause) = (Some(judgment.at), judgment.clause);
            Finding { severity, code: condition.code.clone(), message, at, clause }
        }));
        let mut sites = judged.vacuities.iter().map(|&(_, site)| site);
        findings.extend(report.messages.into_iter().map(|found| Finding {
            severity: found.severity,
            code: found.code,
            message: Vec::from_iter([found.message].into_iter().chain(found.hint)).join("\n"),
            at: sites.next(),
            clause: None,
        }));
        let verdicts = report.conditions.iter().map(|condition| condition.verdict).collect();
        ItemReport { verdicts, has_failed, findings }
    }

    /// The statement that `choose` takes among those of a procedure, and what is known just before
    /// it, as the reasoning table writes that.
    pub fn facts(
        &self,
        procedure: ItemId,
        choose: impl FnOnce(&[Site]) -> Option<Site>,
    ) -> Option<(Site, Vec<String>)> {
        let conditions = proving::conditions(&self.0, procedure);
        let sites = conditions.arrivals.iter().map(|&(site, _)| site);
        let site = choose(&Vec::from_iter(sites.filter(|site| site.item == procedure)))?;
        let &(_, context) = conditions.arrivals.iter().find(|arrival| arrival.0 == site)?;
        let terms = &conditions.problem.terms;
        let facts = conditions.problem.chain(context).map(|(_, fact)| fact);
        let telling = facts.filter(|&fact| !render::goes_without_saying(terms, fact));
        let mut formulas =
            Vec::from_iter(telling.map(|fact| terms.display(fact.formula).to_string()));
        formulas.reverse();
        Some((site, Vec::from_iter(indexmap::IndexSet::<_>::from_iter(formulas))))
    }
}
