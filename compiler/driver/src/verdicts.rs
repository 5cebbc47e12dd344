//! Proving items. The verdicts of an item are a query, and hold no position.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use resolvent_core::{Actual, Item, ItemId, ItemKind, Member, Site, UnitId, UnitKind};
use resolvent_logic::Value;
use resolvent_prover as prover;
use resolvent_sema::{Checked, Db, Depth, Semantics, UnitSource, unit_source};
use resolvent_vcgen::{self as vcgen, Conditions, Obligation, Reason, Turn, Vacuity};

use crate::describe::Describer;
use crate::project::{Integers, Project, STACK_BYTES};
use crate::render;
use crate::report::Report;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Judged {
    pub obligations: Vec<Judgment>,
    pub vacuities: Vec<(Vacuity, Site)>,
    /// Faults of the compiler itself. Whatever they touch is left unproved.
    pub internal_errors: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Judgment {
    pub reason: Reason,
    pub at: Site,
    pub clause: Option<Site>,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Proved,
    Assumed,
    Refuted { values: Vec<(String, String)>, path: Vec<(Site, Turn)> },
    Unknown { goal: String, givens: Vec<String> },
}

impl Judged {
    fn is_established(&self) -> bool {
        self.internal_errors.is_empty()
            && self
                .obligations
                .iter()
                .all(|judgment| matches!(judgment.outcome, Outcome::Proved | Outcome::Assumed))
    }
}

pub(crate) fn prove_all(project: &Project, checked: &Checked, report: &mut Report) {
    let (items, options) = (items_to_prove(project, &checked.units), generator_options(project));
    let next = AtomicUsize::new(0);
    let work = |db: &dyn Db| {
        while let Some(&item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            judged(db, item, options);
        }
    };
    static CORES: OnceLock<NonZeroUsize> = OnceLock::new();
    let jobs = project.jobs.unwrap_or_else(|| {
        *CORES.get_or_init(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    });
    // Plain threads: a pool that steals work could start one query in the middle of another.
    std::thread::scope(|scope| {
        for _ in 1..jobs.get().min(items.len()) {
            let db = project.db.clone();
            // If no more threads can be had, those that there are do all the work.
            let _ = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(&db));
        }
        work(&project.db);
    });
    let mut describer = Describer::new(project);
    for item in items {
        describer.add_verdicts(item, judged(&project.db, item, options), report);
    }
}

/// In the order of the source.
pub(crate) fn items_to_prove(project: &Project, units: &[(UnitId, Depth)]) -> Vec<ItemId> {
    let semantics = Semantics(&project.db);
    let program = semantics.program();
    let mut items = Vec::new();
    for &(id, depth) in units {
        let unit = program.unit(id);
        let is_wanted = |item: &ItemId| match depth {
            Depth::Header => false,
            Depth::Interface if unit.kind == UnitKind::Facility => {
                matches!(item.kind, ItemKind::Header | ItemKind::Definition | ItemKind::Theorem)
            }
            Depth::Interface | Depth::Whole => true,
        };
        for item in unit
            .parameters
            .iter()
            .chain(&unit.items)
            .copied()
            .filter(is_wanted)
            .filter(|&item| vcgen::has_conditions(program, item))
        {
            items.push(item);
            if let Some(Item::Facility(facility)) = program.item(item) {
                items.extend(facility.arguments.iter().filter_map(
                    |argument| match argument.value {
                        Actual::Operation(adapter) => Some(adapter),
                        _ => None,
                    },
                ));
            }
        }
    }
    items
}

pub(crate) fn verdicts(project: &Project, item: ItemId) -> &Judged {
    judged(&project.db, item, generator_options(project))
}

pub(crate) fn conditions(project: &Project, item: ItemId) -> Conditions {
    generate(&project.db, item, generator_options(project))
}

fn generator_options(project: &Project) -> vcgen::Options {
    vcgen::Options { unbounded_integers: project.integers == Integers::Unbounded }
}

fn generate(db: &dyn Db, item: ItemId, options: vcgen::Options) -> Conditions {
    vcgen::generate(&Semantics(db), &Evidence { db, options }, item, options)
}

struct Evidence<'db> {
    db: &'db dyn Db,
    options: vcgen::Options,
}

impl vcgen::Evidence for Evidence<'_> {
    fn is_established(&self, item: ItemId) -> bool {
        is_established(self.db, unit_source(self.db, item.unit), item, self.options)
    }

    fn theorems_in_force(&self, unit: UnitId) -> &[Member] {
        resolvent_sema::theorems_in_force(self.db, unit)
    }

    fn recursion_group(&self, procedure: ItemId) -> &[ItemId] {
        resolvent_sema::recursion_group(self.db, procedure)
    }
}

#[salsa::tracked(returns(copy))]
fn is_established(db: &dyn Db, source: UnitSource, item: ItemId, options: vcgen::Options) -> bool {
    !vcgen::has_conditions(&Semantics(db), item)
        || judge(db, source, item, options).is_established()
}

fn judged(db: &dyn Db, item: ItemId, options: vcgen::Options) -> &Judged {
    judge(db, unit_source(db, item.unit), item, options)
}

#[salsa::tracked]
fn judge(db: &dyn Db, _unit: UnitSource, item: ItemId, options: vcgen::Options) -> Judged {
    catch_unwind(AssertUnwindSafe(|| judge_conditions(&generate(db, item, options))))
        .unwrap_or_else(|panic| {
            if panic.is::<salsa::Cancelled>() {
                resume_unwind(panic);
            }
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Judged {
                internal_errors: vec![cause.unwrap_or("a panic").to_owned()],
                ..Judged::default()
            }
        })
}

fn judge_conditions(conditions: &Conditions) -> Judged {
    let verdicts = prover::prove(&conditions.problem, &prover::Options::default(), &|| {});
    let mut judged = Judged::default();
    for obligation in &conditions.obligations {
        let outcome = match obligation.goal.map(|goal| &verdicts[goal]) {
            None => Outcome::Assumed,
            Some(prover::Verdict::Proved(_)) => Outcome::Proved,
            Some(prover::Verdict::Refuted(model)) => refutation(conditions, obligation, model),
            Some(prover::Verdict::Unknown(unknown)) => {
                judged.internal_errors.extend(unknown.internal_error.clone());
                let show = |&term| unknown.terms.display(term).to_string();
                let givens =
                    render::without_word_bounds(&unknown.terms, unknown.goal, &unknown.givens);
                Outcome::Unknown {
                    goal: show(&unknown.goal),
                    givens: givens.iter().map(show).collect(),
                }
            }
        };
        judged.obligations.push(Judgment {
            reason: obligation.reason,
            at: obligation.at,
            clause: obligation.clause,
            outcome,
        });
    }
    // After a failed obligation, which is then assumed, a contradiction is no news. Nor is one
    // inside another.
    let mut contradictory = Vec::new();
    for probe in conditions
        .probes
        .iter()
        .filter(|probe| matches!(verdicts[probe.goal], prover::Verdict::Proved(_)))
    {
        let context = conditions.problem.goals[probe.goal].context;
        if judged.is_established()
            && !conditions
                .problem
                .chain(context)
                .any(|(fact, _)| contradictory.contains(&Some(fact)))
        {
            judged.vacuities.push((probe.vacuity, probe.at));
        }
        contradictory.push(context);
    }
    judged
}

fn refutation(
    conditions: &Conditions,
    obligation: &Obligation,
    model: &resolvent_logic::Model,
) -> Outcome {
    let terms = &conditions.problem.terms;
    let scene =
        conditions.scene(obligation, |condition| match model.evaluate(terms, condition)? {
            Value::Boolean(holds) => Some(holds),
            _ => None,
        });
    let values = scene.values.into_iter().filter_map(|shown| {
        let text = match shown.bounds {
            Some((lower, upper)) => model.show_array(terms, shown.term, lower, upper),
            None => model.show(terms, shown.term),
        };
        Some((shown.name, text?))
    });
    Outcome::Refuted {
        values: values.chain(model.witnesses().iter().cloned()).collect(),
        path: scene.path,
    }
}

#[cfg(test)]
mod tests;
