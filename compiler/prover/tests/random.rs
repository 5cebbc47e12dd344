//! Verdicts on random problems agree with evaluation, however the problems are written.
//!
//! `RESOLVENT_SEEDS=0..5000` asks for more problems, and `RESOLVENT_SHOW="Law, Unknown"` prints the
//! claims of one kind.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use resolvent_logic::random::{Claim, Generator, Grammar, Origin, seeds};
use resolvent_logic::{Evaluator, Fact, Goal, Op, Problem, Role, Sort, Term, Value};
use resolvent_prover::{Options, Verdict, prove};

/// How many small models a claim is tried on.
const MODELS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Proved,
    Refuted,
    Unknown,
    /// Unknown, though false on small values.
    Missed,
}

/// Most seeds get little effort, for the sake of numbers, and some get far more.
fn options(seed: u64) -> Options {
    Options { budget: if seed % 256 == 255 { 1_000_000 } else { 10_000 } }
}

fn is_false_on_small_values(generator: &mut Generator, formula: Term) -> bool {
    (0..MODELS).any(|_| {
        let model = generator.model();
        let value = Evaluator::new(&generator.terms, model).run(formula, &mut 5000);
        value == Some(Value::Boolean(false))
    })
}

fn judge(
    generator: &mut Generator,
    (problem, goal): (&Problem, &Goal),
    claim: Claim,
    verdict: Verdict,
) -> Result<Outcome, String> {
    let total = generator.totalized(claim.formula);
    match verdict {
        Verdict::Proved(_) if is_false_on_small_values(generator, total) => {
            Err("proved, but false".into())
        }
        Verdict::Proved(_) => Ok(Outcome::Proved),
        Verdict::Refuted(_) if claim.origin == Origin::Law => Err("refuted, but a law".into()),
        Verdict::Refuted(model) => {
            let is_true = model.evaluate(&generator.terms, total) == Some(Value::Boolean(true));
            let is_refuted = model.refutes(problem, goal) && !is_true;
            is_refuted.then_some(Outcome::Refuted).ok_or("refuted, but true".into())
        }
        Verdict::Unknown(unknown) => match unknown.internal_error {
            Some(error) => Err(error),
            None if is_false_on_small_values(generator, claim.formula) => Ok(Outcome::Missed),
            None => Ok(Outcome::Unknown),
        },
    }
}

#[test]
fn nothing_proved_is_false_and_nothing_refuted_is_true() {
    let (grammar, mut counts, mut faults) = (Grammar::default(), BTreeMap::new(), 0);
    let shown = std::env::var("RESOLVENT_SHOW");
    for seed in seeds(60) {
        let generator = &mut grammar.generator(seed);
        let (problem, claims) = generator.problem();
        let Ok(verdicts) =
            catch_unwind(AssertUnwindSafe(|| prove(&problem, &options(seed), &|| {})))
        else {
            println!("seed {seed}: the prover panicked");
            faults += 1;
            continue;
        };
        for ((goal, claim), verdict) in problem.goals.iter().zip(claims).zip(verdicts) {
            let text = problem.terms.display(claim.formula);
            match judge(generator, (&problem, goal), claim, verdict) {
                Ok(outcome) => {
                    let kind = format!("{:?}, {outcome:?}", claim.origin);
                    if shown.as_ref().is_ok_and(|shown| kind.contains(shown)) {
                        println!("seed {seed}: {kind}: {text}");
                    }
                    *counts.entry((claim.origin, outcome)).or_insert(0) += 1;
                }
                Err(fault) => {
                    println!("seed {seed}: {fault}: {text}");
                    faults += 1;
                }
            }
        }
    }
    counts
        .iter()
        .for_each(|((origin, outcome), count)| println!("{count:8} {origin:?}, {outcome:?}"));
    assert_eq!(faults, 0);
    let total =
        |outcome| -> u32 { counts.iter().filter(|it| it.0.1 == outcome).map(|it| it.1).sum() };
    assert!(total(Outcome::Proved) > total(Outcome::Unknown));
    assert!(total(Outcome::Refuted) > 10 * total(Outcome::Missed));
}

#[test]
fn the_laws_hold_on_small_values() {
    let grammar = Grammar::default();
    let generator = &mut grammar.generator(0);
    for &law in &grammar.laws {
        let total = generator.totalized(law);
        let is_false = is_false_on_small_values(generator, total);
        assert!(!is_false, "{}", generator.terms.display(law));
    }
}

/// The same goal over new symbols made in another order, with its givens shuffled among unrelated
/// ones.
fn disguised(generator: &mut Generator, problem: &Problem, goal: &Goal) -> Problem {
    let mut formulas: Vec<Term> = problem.givens(goal.context).iter().map(|f| f.formula).collect();
    let whole = generator.terms.op(Op::And, &[&formulas[..], &[goal.formula]].concat());
    let mut symbols = generator.free_symbols(whole);
    generator.random.shuffle(&mut symbols);
    let mut terms = generator.terms.clone();
    let renamed: Vec<Term> =
        symbols.iter().map(|&it| terms.declare("renamed", terms.sort_of(it))).collect();
    let mut before = terms.integer(generator.random.i32(-9..9));
    for _ in 0..generator.random.usize(1..5) {
        let next = terms.declare("unrelated", Sort::INTEGER);
        formulas.push(terms.op(Op::Less, &[std::mem::replace(&mut before, next), next]));
    }
    generator.random.shuffle(&mut formulas);
    let mut rename = |formula| {
        terms.replace(formula, |term| Some(renamed[symbols.iter().position(|&it| it == term)?]))
    };
    let mut other = Problem::default();
    let mut goal = Goal { formula: rename(goal.formula), context: None, ..*goal };
    for formula in formulas {
        let fact = Fact { formula: rename(formula), role: Role::Given };
        goal.context = Some(other.add_fact(fact, goal.context));
    }
    Problem { terms, goals: vec![goal], ..other }
}

#[test]
fn renaming_reordering_and_unrelated_facts_seldom_change_a_verdict() {
    let (grammar, mut compared, mut changed) = (Grammar::default(), 0, 0);
    let options = Options { budget: 200_000 };
    for seed in seeds(20) {
        let generator = &mut grammar.generator(seed);
        let (problem, claims) = generator.problem();
        for ((goal, claim), verdict) in
            problem.goals.iter().zip(claims).zip(prove(&problem, &options, &|| {}))
        {
            // A budget ends somewhere, and the wilder formulas lie all along its edge.
            if matches!(claim.origin, Origin::Conjecture | Origin::Arbitrary) {
                continue;
            }
            compared += 1;
            let other = prove(&disguised(generator, &problem, goal), &options, &|| {}).remove(0);
            if std::mem::discriminant(&verdict) != std::mem::discriminant(&other) {
                println!("seed {seed}: {}", problem.terms.display(claim.formula));
                changed += 1;
            }
        }
    }
    println!("{changed} of {compared} changed");
    assert!(changed * 40 <= compared);
}
