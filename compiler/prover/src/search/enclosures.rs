//! Finite sets that a set builder plainly lies within.

use resolvent_kernel::{Literal, Normalizer, Rule, term};
use resolvent_logic::{Binder, IBig, Node, Op, Sort, Term};

use crate::term_map::subterms;

/// The rules that compare the set builder `set` with such sets.
pub(super) fn enclosures(build: &mut Normalizer, set: Term) -> Vec<Rule> {
    let Node::Bind(_, sorts, body) = build.terms().node(set).clone() else { return Vec::new() };
    let (member, conditions) = (build.bound(0, sorts[0]), build.terms().conjuncts(body));
    let mut rules = Vec::new();
    let ends = range(build, member, &conditions).or_else(|| inner_range(build, body));
    rules.extend(ends.map(|[low, high]| Rule::Interval(set, low, high)));
    for condition in conditions {
        match build.terms().as_op(condition) {
            Some((Op::IsIn, &[x, whole])) if x == member && build.terms().is_closed(whole) => {
                rules.push(Rule::Subset(set, whole));
            }
            _ => {
                let whole = image(build, condition, sorts[0]);
                rules.extend(
                    whole
                        .into_iter()
                        .flat_map(|whole| [Rule::Subset(set, whole), Rule::Subset(whole, set)]),
                );
            }
        }
    }
    rules
}

/// Closed bounds that some conjunction within `body` puts on its variable.
pub(super) fn inner_range(build: &mut Normalizer, body: Term) -> Option<[Term; 2]> {
    let variable = build.bound(0, Sort::INTEGER);
    subterms(build.terms(), &[body]).into_iter().find_map(|term| {
        let conditions = build.terms().operands_of(Op::And, term)?.to_vec();
        range(build, variable, &conditions)
    })
}

/// Closed bounds that `conditions` put on `variable`.
fn range(build: &mut Normalizer, variable: Term, conditions: &[Term]) -> Option<[Term; 2]> {
    let mut ends = [None, None];
    for &condition in conditions {
        if let Some((form, false)) = Literal::of(build.terms(), condition).form(build.terms()) {
            let is_upper = form.coefficient(variable) == Some(&IBig::ONE);
            let end = form.solved_for(variable).map(|end| build.sum(&end));
            let slot = &mut ends[usize::from(is_upper)];
            *slot = slot.or(end.filter(|&end| build.terms().is_closed(end)));
        }
    }
    Some([ends[0]?, ends[1]?])
}

/// From `there exists i, low <= i <= high and x = f(i)`, the set of all those `f(i)`.
fn image(build: &mut Normalizer, condition: Term, sort: Sort) -> Option<Term> {
    let all = build.terms().operands_of(Op::Not, condition)?[0];
    let Node::Bind(Binder::ForAll, sorts, body) = build.terms().node(all).clone() else {
        return None;
    };
    let (index, member, wanted) =
        (build.bound(0, Sort::INTEGER), build.bound(1, sort), build.not(body));
    let conditions = build.terms().conjuncts(wanted);
    let [low, high] = range(build, index, &conditions).filter(|_| sorts[..] == [Sort::INTEGER])?;
    let value = conditions.iter().find_map(|&condition| build.solve(condition, member))?;
    let unit = term!(build, (UnitString value));
    let units = build.bind(Binder::Lambda, &sorts, unit);
    build
        .terms()
        .is_closed(units)
        .then(|| term!(build, (Entries (ConcatenateRange low high units))))
}
