//! Proving `There exists` with values that the search for counterexamples finds.

use resolvent_kernel::{Kernel, Normalizer, Rule};
use resolvent_logic::{Binder, Goal, Node, Problem, Purpose, Term, Terms};
use rustc_hash::FxHashMap;

use crate::counterexample;
use crate::prepare::{Premise, Rank};

/// The denial of such a goal is a universal. This gives its instance at values where it looks false.
pub(crate) fn telling_instance(
    kernel: &mut Kernel,
    denial: Term,
    steps: u64,
    poll: &dyn Fn(),
) -> Option<Premise> {
    let Node::Bind(Binder::ForAll, sorts, _) = kernel.terms().node(denial).clone() else {
        return None;
    };
    let symbols = Vec::from_iter(sorts.iter().map(|&sort| kernel.build().declare("value", sort)));
    let formula = kernel.build().open(denial, &symbols);
    let goal = Goal { formula, context: None, purpose: Purpose::Obligation };
    let mut problem =
        Problem { terms: kernel.terms().clone(), goals: vec![goal], ..Problem::default() };
    let model = counterexample::find(&problem, &goal, steps, poll)?;

    let (description, mut made) = (model.describe(&mut problem.terms), FxHashMap::default());
    let values = symbols.iter().zip(sorts).map(|(&symbol, sort)| {
        let value = description.term(&mut problem.terms, sort, model.value_of(symbol)?)?;
        Some(copy(&problem.terms, value, kernel.build(), &mut made))
    });
    let rule = Rule::Instance(denial, values.collect::<Option<_>>()?);
    Some(Premise { formula: kernel.derive(&rule), rank: Rank::Goal })
}

/// A value's only symbols are members of type variables. Each becomes a new symbol.
fn copy(
    from: &Terms,
    term: Term,
    build: &mut Normalizer,
    made: &mut FxHashMap<Term, Term>,
) -> Term {
    if let Some(&known) = made.get(&term) {
        return known;
    }
    let parts =
        Vec::from_iter(from.children(term).iter().map(|&part| copy(from, part, build, made)));
    let copied = match from.node(term) {
        Node::Boolean(_) => term,
        Node::Integer(number) => build.integer(number.clone()),
        Node::Symbol(_) => build.declare("some", from.sort_of(term)),
        &Node::Bound(index, sort) => build.bound(index, sort),
        &Node::Op(op, _) => build.op(op, &parts),
        Node::Bind(binder, sorts, _) => build.bind(*binder, sorts, parts[0]),
    };
    made.insert(term, copied);
    copied
}
