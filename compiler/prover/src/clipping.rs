//! A part of a string is clipped to the string, and a range may be empty, so their lengths and entries
//! are conditionals. The givens mostly rule out one side of each, and the search is spared it.

use resolvent_kernel::{Kernel, Literal};
use resolvent_logic::{Op, Term};

use crate::prepare::{Premise, Rank};
use crate::quick::Inequalities;
use crate::term_map::subterms;

/// How many conditionals deep tests are decided, and how many are tried in all.
const PASSES: usize = 3;
const MOST_TESTS: usize = 24;

/// The known `premises`, rewritten with each such test that a short sum of inequalities decides.
/// Later normal forms have those tests decided too, until the next `refresh`.
pub(crate) fn unclipped(kernel: &mut Kernel, premises: &[Premise]) -> Vec<Premise> {
    let (near, far) = premises.split_at(premises.partition_point(|it| it.rank <= Rank::Given));
    let formulas = Vec::from_iter(near.iter().map(|premise| premise.formula));
    let cases = decide_tests(kernel, &formulas);
    if cases.is_empty() {
        return premises.to_vec();
    }
    let rewritten = near.iter().map(|it| Premise { formula: kernel.simplify(it.formula), ..*it });
    let cases = cases.into_iter().map(|formula| Premise { formula, rank: Rank::Given });
    rewritten.chain(cases).chain(far.iter().copied()).collect()
}

/// Gives the tests, or their negations, that are now known and eliminated.
fn decide_tests(kernel: &mut Kernel, formulas: &[Term]) -> Vec<Term> {
    let terms = kernel.terms();
    let mut stretches = subterms(terms, formulas);
    stretches.retain(|&term| {
        terms.is_closed(term)
            && matches!(terms.as_op(term), Some((Op::Part | Op::ConcatenateRange, _)))
    });
    if stretches.is_empty() {
        return Vec::new();
    }
    let (mut known, mut tried, mut cases) = (Inequalities::default(), Vec::new(), Vec::new());
    formulas.iter().for_each(|&formula| known.add(kernel, formula));
    for _ in 0..PASSES {
        let before = cases.len();
        for test in tests_in_lengths(kernel, &stretches) {
            if tried.len() < MOST_TESTS && !tried.contains(&test) {
                tried.push(test);
                cases.extend(known.decide(kernel, test));
            }
        }
        if cases.len() == before {
            break;
        }
        kernel.build().refresh();
        for &case in &cases {
            kernel.eliminate(case, Literal::of(kernel.terms(), case).atom);
        }
    }
    cases
}

/// The comparisons that the conditionals in the lengths of `strings` turn on.
fn tests_in_lengths(kernel: &mut Kernel, strings: &[Term]) -> Vec<Term> {
    let build = kernel.build();
    let lengths = Vec::from_iter(strings.iter().map(|&string| {
        let string = build.normalize(string);
        build.op(Op::Length, &[string])
    }));
    let terms = build.terms();
    let parts = subterms(terms, &lengths).into_iter().filter(|&term| terms.is_closed(term));
    let conditions = parts.filter_map(|term| Some(terms.operands_of(Op::IfThenElse, term)?[0]));
    let atoms = conditions.flat_map(|it| terms.conjuncts(it)).map(|it| Literal::of(terms, it).atom);
    atoms.filter(|&atom| terms.operands_of(Op::LessEqual, atom).is_some()).collect()
}
