//! The kernel against a search that cheats: no certificate makes a false condition pass, whether it
//! was made for a true one or has been tampered with.

use fastrand::Rng;
use resolvent_kernel::{Kernel, Literal, Step};
use resolvent_logic::random::{Grammar, seeds};
use resolvent_logic::read::read_problem;
use resolvent_logic::{Goal, IBig, Problem, Purpose, Term, Value};

use crate::prepare::{Premise, Rank};
use crate::residue::Residues;
use crate::search::{Effort, Search};
use crate::solver::Focus;
use crate::stages::{Attempt, OBLIGATION};
use crate::term_map::subterms;
use crate::{Options, Verdict};

const FORGERIES: usize = 200;

/// The normal denial of a goal, whether or not the kernel knows it.
fn denial(kernel: &mut Kernel, goal: Term) -> Premise {
    let denial = kernel.build().not(goal);
    Premise { formula: kernel.build().normalize(denial), rank: Rank::Goal }
}

/// Has the kernel deny its goal, and searches as if it had denied `formula`.
fn certificate_for(kernel: &mut Kernel, formula: Term) -> Option<Vec<Step>> {
    let denied = kernel.deny(0);
    kernel.simplify(denied);
    let premises = vec![denial(kernel, formula)];
    Search::new(kernel, premises, Focus::Wide, &|| {}).refute(Effort { steps: 10_000, level: 6 })
}

/// Changes one thing. A term is exchanged for one of `pool`.
fn tamper(steps: &mut Vec<Step>, pool: &[Term], random: &mut Rng) {
    let (count, other) = (steps.len(), pool[random.usize(..pool.len())]);
    let at = random.usize(..count);
    let change = |literal: &mut Literal, random: &mut Rng| match random.bool() {
        true => literal.holds ^= true,
        false => literal.atom = other,
    };
    match (&mut steps[at], random.u8(..8)) {
        (_, 0) if count > 1 => drop(steps.remove(at)),
        (_, 1) => steps.swap(at, random.usize(..count)),
        (step, 2) => {
            *step = Step::Resolution(
                vec![Literal { atom: other, holds: random.bool() }],
                (0..at).collect(),
            )
        }
        (Step::Conjunct(_, position), 3..6) => *position = random.usize(..4),
        (Step::Known(term) | Step::Conjunct(term, _) | Step::Conjunction(term), _) => *term = other,
        (Step::Sum(premises), choice) if !premises.is_empty() => {
            let at = random.usize(..premises.len());
            match choice {
                3 => drop(premises.remove(at)),
                4 => premises[at].1 *= IBig::NEG_ONE,
                5 => premises[at].1 += random.i8(-2..3),
                _ => change(&mut premises[at].0, random),
            }
        }
        (Step::Resolution(clause, _), 3..6) if !clause.is_empty() => {
            let at = random.usize(..clause.len());
            if random.bool() { change(&mut clause[at], random) } else { _ = clause.remove(at) }
        }
        (Step::Resolution(_, reasons), _) => {
            reasons.insert(random.usize(..=reasons.len()), random.usize(..=count))
        }
        (Step::Sum(_), _) => {}
    }
}

#[test]
fn no_certificate_proves_a_false_condition() {
    let (grammar, mut offered, mut accepted) = (Grammar::default(), 0, 0);
    for seed in seeds(300) {
        let generator = &mut grammar.generator(seed);
        let law = grammar.laws[generator.random.usize(..grammar.laws.len())];
        let slip = generator.near_miss(law);
        let is_false = (0..32).any(|_| {
            generator.model().evaluate(&generator.terms, slip) == Some(Value::Boolean(false))
        });
        let [valid, false_one] = [law, slip].map(|formula| Problem {
            terms: generator.terms.clone(),
            goals: vec![Goal { formula, context: None, purpose: Purpose::Obligation }],
            ..Problem::default()
        });
        let kernel = &mut Kernel::new(&valid);
        if let Some(steps) = certificate_for(kernel, law) {
            assert!(kernel.conclude(&steps).is_ok(), "seed {seed}");
            accepted += 1;
        }
        let kernel = &mut Kernel::new(&false_one);
        let Some(steps) = certificate_for(kernel, law).filter(|_| is_false) else { continue };
        assert!(kernel.conclude(&steps).is_err(), "seed {seed}");
        let known = denial(kernel, slip).formula;
        let cited = steps
            .iter()
            .filter_map(|step| if let Step::Known(term) = step { Some(*term) } else { None });
        let pool = subterms(kernel.terms(), &cited.chain([known]).collect::<Vec<_>>());
        for _ in 0..FORGERIES {
            // With what is not known swapped for what is, the later steps get their turn to be checked.
            let mut forged = steps.clone();
            for step in &mut forged {
                if matches!(*step, Step::Known(formula) if !kernel.is_known(formula)) {
                    *step = Step::Known(
                        generator.random.choice(kernel.terms().conjuncts(known)).unwrap_or(known),
                    );
                }
            }
            (0..generator.random.u8(..4))
                .for_each(|_| tamper(&mut forged, &pool, &mut generator.random));
            assert!(kernel.conclude(&forged).is_err(), "seed {seed}: {forged:?}");
            offered += 1;
        }
    }
    println!("{accepted} honest certificates accepted, {offered} forgeries rejected");
    assert!(accepted > 100 && offered > 50 * FORGERIES);
}

#[test]
fn a_rejected_certificate_is_unknown_with_an_internal_error() {
    let problem = read_problem("var x, y: Z; goal x < y; goal x < y or y <= x + 5;");
    let (goal, kernel) = (&problem.goals[0], &mut Kernel::new(&problem));
    kernel.deny(0);
    let premises = vec![denial(kernel, problem.goals[1].formula)];
    let attempt =
        Attempt { problem: &problem, goal, options: &Options::default(), poll: &|| {}, premises };
    let verdict = attempt.run(kernel, OBLIGATION).verdict(goal, &mut Residues::new(&problem));
    let Verdict::Unknown(unknown) = verdict else { panic!("{verdict:?}") };
    assert!(unknown.internal_error.is_some_and(|error| error.contains("certificate")));
}
