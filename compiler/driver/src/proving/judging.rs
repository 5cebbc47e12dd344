//! From an item's conditions, through the provers, to its judgments.

use resolvent_core::{Item, ItemId, Program, Site};
use resolvent_finder::{self as finder, Refutation};
use resolvent_prover::Unknown;
use resolvent_sema::Semantics;
use resolvent_vcgen::{Conditions, Vacuity};
use rustc_hash::FxHashSet;

use super::cascade::{self, Finding, Prover};
use super::{Judged, Judgment, Outcome, Strategy, generate, shielded, unrolling, with_source};
use crate::cache::Answer;
use crate::project::Db;
use crate::render;

pub(super) fn judge(db: &dyn Db, item: ItemId, strategy: Strategy) -> Judged {
    let conditions = &generate(db, item, strategy);
    let findings = find(db, item, conditions, strategy);
    let is_procedure = matches!(Semantics(db).item(item), Some(Item::Procedure(_)));
    let mut judged = Judged { round: db.proofs().round(), ..Judged::default() };
    let (mut doubted, mut refutations) = (Vec::new(), Vec::new());
    for obligation in &conditions.obligations {
        let finding = obligation.goal.map(|goal| &findings[goal]);
        let outcome = match finding.map(|finding| &finding.answer) {
            None => Outcome::Assumed,
            Some(Answer::Proved) => Outcome::Proved,
            Some(Answer::Refuted(model)) => {
                let scene = conditions.scene(obligation, model);
                let refutation = Refutation { obligation, model, scene };
                let outcome = refuted(conditions, &refutation);
                if is_procedure && refutation.is_in_doubt() {
                    doubted.push(judged.obligations.len());
                    refutations.push(refutation);
                }
                outcome
            }
            Some(Answer::Unknown(left)) => {
                judged.internal_errors.extend(left.internal_error.clone());
                unknown(left)
            }
        };
        judged.obligations.push(Judgment {
            reason: obligation.reason,
            at: obligation.at,
            clause: obligation.clause,
            outcome,
            prover: finding.map_or(Prover::Builtin, |finding| finding.prover),
            is_cached: finding.is_some_and(|finding| finding.is_cached),
            attempts: finding.map(|finding| finding.attempts.clone()).unwrap_or_default(),
            diagnosis: None,
        });
    }
    if !refutations.is_empty() {
        // The verdicts stand whatever becomes of the search.
        let diagnose =
            |source: finder::Source| finder::diagnose(source, item, conditions, &refutations);
        let diagnoses = shielded(|| with_source(db, strategy, diagnose)).unwrap_or_default();
        for (position, diagnosis) in doubted.into_iter().zip(diagnoses) {
            judged.obligations[position].diagnosis = diagnosis;
        }
    }
    if let Some(unrolled) = &conditions.unrolled {
        unrolling::gather_rounds(&mut judged.obligations, unrolled);
        if let Some(fewer) = unrolling::retreat(&judged.obligations, unrolled) {
            return judge(db, item, Strategy { unroll: Some(fewer), ..strategy });
        }
    }
    // After a failed obligation, which is then assumed, a contradiction is no news.
    if judged.is_established() {
        judged.vacuities = vacuities(conditions, &findings);
    }
    judged
}

fn find(
    db: &dyn Db,
    item: ItemId,
    conditions: &Conditions,
    mut strategy: Strategy,
) -> Vec<Finding> {
    let semantics = Semantics(db);
    let unit = semantics.unit(item.unit);
    let names = (&*unit.name, unit.concept.map(|concept| &*semantics.unit(concept).name));
    if conditions.unrolled.is_some() {
        strategy.prover.budget /= unrolling::ECONOMY;
    }
    cascade::prove(db, names, &conditions.problem, strategy)
}

fn refuted(conditions: &Conditions, refutation: &Refutation) -> Outcome {
    let Refutation { obligation, model, scene } = refutation;
    let terms = &conditions.problem.terms;
    let values = conditions.values_that_matter(obligation, scene).into_iter().filter_map(|shown| {
        let text = match shown.bounds {
            Some((lower, upper)) => model.show_array(terms, shown.term, lower, upper),
            None => model.evaluate(terms, shown.term).map(|it| shown.show_value(terms, model, &it)),
        };
        Some((shown.name.clone(), text?))
    });
    Outcome::Refuted {
        values: values.chain(model.witnesses().iter().cloned()).collect(),
        path: scene.path.clone(),
    }
}

fn unknown(Unknown { terms, goal, givens, .. }: &Unknown) -> Outcome {
    let show = |&term| terms.display(term).to_string();
    let givens = render::without_word_bounds(terms, *goal, givens);
    Outcome::Unknown { goal: show(goal), givens: givens.iter().map(show).collect() }
}

/// Where the givens contradict each other, but for places inside another such.
fn vacuities(conditions: &Conditions, findings: &[Finding]) -> Vec<(Vacuity, Site)> {
    let (mut contradictory, mut found) = (FxHashSet::default(), Vec::new());
    let is_proved = |goal: usize| matches!(findings[goal].answer, Answer::Proved);
    let fails_at = |site| {
        let mut there = conditions.obligations.iter().filter(|it| it.at == site);
        there.any(|it| it.goal.is_some_and(|goal| !is_proved(goal)))
    };
    for probe in conditions.probes.iter().filter(|probe| is_proved(probe.goal)) {
        if probe.vacuity != Vacuity::NeverEntered || !fails_at(probe.at) {
            let context = conditions.problem.goals[probe.goal].context;
            let mut givens = conditions.problem.chain(context);
            if !givens.any(|(fact, _)| contradictory.contains(&Some(fact))) {
                found.push((probe.vacuity, probe.at));
            }
            contradictory.insert(context);
        }
    }
    found
}
