//! Seeded random programs must print what an evaluator that shares no code with the compiler says.
//!
//! `RESOLVENT_SEEDS=100..5000` tries other seeds.

mod evaluate;
mod generate;
mod loops;
mod print;
mod tree;

use crate::support::{Mode, run};
use evaluate::Fault;

#[test]
fn random_programs_print_what_the_evaluator_prints() {
    compare_many(generate::program);
}

#[test]
fn random_loops_print_what_the_evaluator_prints() {
    compare_many(loops::program);
}

fn compare_many(generate: fn(u64) -> tree::Program) {
    let seeds = resolvent_logic::random::seeds(12);
    let finished = seeds.clone().filter(|&seed| compare(seed, generate(seed))).count();
    assert!(2 * finished > seeds.count(), "only {finished} programs ended within the budget");
}

/// Adds true metrics and frames, so that the run can check all the other assertions.
fn with_contracts(source: &str) -> String {
    let declared =
        |source: String, head| source.replace(head, &format!("{head}Var Fuel: Integer;\n"));
    let source = ["Procedure\n", "decreasing V0;\n"].into_iter().fold(source.into(), declared);
    let frame = if source.contains("Var S0") { "affects S0, S1, S2;" } else { "" };
    let source = source.replace(");\nrequires", &format!(");{frame}\nrequires"));
    source.replace("decreasing 0;\ndo\n", "decreasing max_int + Fuel;\ndo\nDecrement(Fuel);\n")
}

/// Each fault that the evaluator meets mends the program at that place, until it runs to its end.
fn compare(seed: u64, program: tree::Program) -> bool {
    for attempt in 0.. {
        let before = print::program(&program);
        let (expected, ending) = evaluate::run(&program);
        let check = |source: &str, mode| {
            let outcome = run(source, "", mode);
            let context = format!("seed {seed}, {mode:?}:\n{source}");
            assert!(
                outcome.output == expected,
                "{context}\n{}\nwanted\n{expected}",
                outcome.output
            );
            assert_eq!(outcome.stop.is_some(), ending.is_err(), "{:?} in {context}", outcome.stop);
        };
        match ending {
            Err(Fault::TooLong) => break,
            Err(Fault::Unsafe) if attempt == seed % 8 => check(&before, Mode::Checked),
            Err(Fault::Unsafe) => {}
            Ok(()) => {
                // The bounds that were observed are now its preconditions and invariants.
                let source = print::program(&program);
                check(&source, Mode::Checked);
                check(&source, Mode::Trusted);
                check(&source, Mode::Unoptimized);
                match seed % 4 {
                    0 => check(&with_contracts(&source), Mode::Monitored),
                    1 => check(&source, Mode::Unbounded),
                    _ => {}
                }
                return true;
            }
        }
    }
    false
}
