//! Works out recursive functions on numerals. The search would unfold them a call at a time, and
//! look for values for the calls still open after each.

use indexmap::IndexSet;
use resolvent_kernel::{Kernel, Rule};
use resolvent_logic::{Term, Terms};
use rustc_hash::FxBuildHasher;

use crate::call::Call;
use crate::prepare::{Premise, Rank};

/// Fewer calls than this are no trouble to the search, and more are too many for it.
const FEWEST_CALLS: usize = 8;
const MOST_CALLS: usize = 1_000;

/// The meanings of the calls on numerals in `premises`, and of those that they lead to.
pub(crate) fn tabulate(kernel: &mut Kernel, premises: &[Premise]) -> Option<Vec<Premise>> {
    let near = premises.iter().filter(|premise| premise.rank <= Rank::Given);
    let formulas = Vec::from_iter(near.map(|premise| premise.formula));
    let mut calls: IndexSet<Term, FxBuildHasher> = on_numerals(kernel.terms(), &formulas).collect();
    let mut table = Vec::new();
    while let Some(&call) = calls.get_index(table.len()) {
        (calls.len() <= MOST_CALLS).then_some(())?;
        let formula = kernel.derive(&Rule::Meaning(call));
        calls.extend(on_numerals(kernel.terms(), &[formula]));
        table.push(Premise { formula, rank: Rank::Given });
    }
    // The calls nearest the base come first, so that each value follows from earlier ones.
    table.reverse();
    (table.len() >= FEWEST_CALLS).then_some(table)
}

fn on_numerals(terms: &Terms, formulas: &[Term]) -> impl Iterator<Item = Term> {
    let is_numeral = |&argument: &Term| terms.as_integer(argument).is_some();
    let calls = Call::all_in(terms, formulas).into_iter();
    calls.filter(move |call| call.arguments.iter().all(is_numeral)).map(|call| call.term)
}
