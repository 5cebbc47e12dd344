//! Runs the problems in `problems/*.md`, whose blocks are in the notation of `logic::read`.
//!
//! A file's first block is the prelude of the others. A `goal` or `claim` must be proved. So must a
//! `lemma`, which is a theorem from then on. With `wrong` before it, it must not be proved.
//! With `slow` before it, it is run only when `RESOLVENT_SEEDS` asks for more than the usual.
//! `RESOLVENT_PROBLEMS=text` runs only the goals that have the text in their place or statement.

use fastrand::Rng;
use resolvent_logic::read::read_problem;
use resolvent_prover::{Options, Verdict, prove};

struct Case {
    place: String,
    /// The last is the goal.
    statements: Vec<String>,
    is_valid: bool,
}

fn statements(block: &str) -> impl Iterator<Item = &str> {
    block.split_inclusive(";\n").map(str::trim).filter(|statement| !statement.is_empty())
}

fn cases(topic: &str) -> Vec<Case> {
    let path = format!("tests/problems/{topic}.md");
    let text = std::fs::read_to_string(path).unwrap();
    let mut blocks = text.split("```").skip(1).step_by(2);
    let prelude: Vec<String> = statements(blocks.next().unwrap()).map(String::from).collect();
    let mut cases = Vec::new();
    for block in blocks {
        let mut context = prelude.clone();
        for statement in statements(block) {
            let line = text[..statement.as_ptr() as usize - text.as_ptr() as usize].lines().count();
            let statement = match statement.strip_prefix("slow ") {
                Some(_) if std::env::var_os("RESOLVENT_SEEDS").is_none() => continue,
                rest => rest.unwrap_or(statement),
            };
            let stated = statement.strip_prefix("wrong ").unwrap_or(statement);
            let (word, formula) = stated.split_once(' ').unwrap();
            let goal = match word {
                "goal" | "claim" => stated.to_owned(),
                "lemma" => format!("claim {formula}"),
                _ => {
                    context.push(statement.to_owned());
                    continue;
                }
            };
            let (place, is_valid) = (format!("{topic}.md:{}:", line + 1), stated == statement);
            cases.push(Case { place, statements: [&context[..], &[goal]].concat(), is_valid });
            context.extend((word == "lemma").then(|| format!("theorem {formula}")));
        }
    }
    assert!(cases.iter().any(|case| case.is_valid) && cases.iter().any(|case| !case.is_valid));
    let wanted = std::env::var("RESOLVENT_PROBLEMS").unwrap_or_default();
    cases.retain(|case| {
        [&case.place, case.statements.last().unwrap()].iter().any(|s| s.contains(&wanted))
    });
    cases
}

/// Reorders the declarations and the givens, and adds unrelated facts. Names count for nothing but
/// the order in which they are declared.
fn disturbed(statements: &[String], random: &mut Rng) -> Vec<String> {
    let mut statements = statements.to_vec();
    for run in statements.chunk_by_mut(|a, b| a.split(' ').next() == b.split(' ').next()) {
        if ["var ", "given ", "theorem "].iter().any(|word| run[0].starts_with(word)) {
            random.shuffle(run);
        }
    }
    for statement in &mut statements {
        if let Some((names, sort)) = statement.strip_prefix("var ").and_then(|s| s.split_once(':'))
        {
            let mut names: Vec<&str> = names.split(',').collect();
            random.shuffle(&mut names);
            *statement = format!("var {}:{sort}", names.join(","));
        }
    }
    for fact in ["0 < u1 * u2", "|u3| = u1 + 2", "For all k: Z, u1 < k implies u4(k) < u4(k + 1)"] {
        statements.insert(random.usize(..statements.len()), format!("given {fact};"));
    }
    statements.insert(0, "var u1, u2: Z; var u3: Str(Z); var u4: Z -> Z;".into());
    statements
}

fn check(topic: &str) {
    let mut failures = Vec::new();
    for case in cases(topic) {
        // A wrong goal that is not refuted takes its whole budget.
        let options = if case.is_valid { Options::default() } else { Options { budget: 40_000 } };
        for seed in resolvent_logic::random::seeds(2).filter(|&seed| case.is_valid || seed == 0) {
            let statements = match seed {
                0 => case.statements.clone(),
                _ => disturbed(&case.statements, &mut Rng::with_seed(seed)),
            };
            let verdict = prove(&read_problem(&statements.join("\n")), &options, &|| {}).remove(0);
            let fault = match verdict {
                Verdict::Proved(_) => (!case.is_valid).then(|| "proved".into()),
                Verdict::Refuted(_) => case.is_valid.then(|| "refuted".into()),
                Verdict::Unknown(open) => {
                    open.internal_error.or(case.is_valid.then(|| "unknown".into()))
                }
            };
            if let Some(fault) = fault {
                let goal = case.statements.last().unwrap();
                failures.push(format!("{} {fault} with seed {seed}: {goal}", case.place));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

macro_rules! topics {
    ($($topic:ident)*) => {$(
        #[test]
        fn $topic() {
            check(stringify!($topic));
        }
    )*};
}

topics!(arithmetic arrays collections data induction strings witnesses);
