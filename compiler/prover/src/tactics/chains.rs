//! What a universal about neighbouring entries may say of distant ones.

use resolvent_kernel::{Linear, Literal, Normalizer, term};
use resolvent_logic::{Binder, IBig, Node, Op, Sort, Term, Terms};

use super::conjectures::Conjecture;
use crate::term_map::subterms;

/// In a universal over one integer, two reads of one array or string, each with its index.
pub(super) fn two_reads(terms: &Terms, all: Term) -> Option<[(Term, Term); 2]> {
    let Node::Bind(Binder::ForAll, sorts, body) = terms.node(all) else { return None };
    let reads =
        subterms(terms, &[*body]).into_iter().filter_map(|term| match terms.as_op(term)? {
            (Op::Apply, &[whole, index]) | (Op::EntryAt, &[index, whole]) => {
                (terms.is_closed(whole) && terms.reach(index) == 1).then_some((whole, term, index))
            }
            _ => None,
        });
    let reads: Vec<_> = reads.filter(|_| sorts[..] == [Sort::INTEGER]).collect();
    reads.iter().enumerate().find_map(|(position, one)| {
        let other = reads[..position].iter().find(|other| other.0 == one.0)?;
        Some([(other.1, other.2), (one.1, one.2)])
    })
}

/// From a universal about the entries at `i` and `i + 1`, the same about those at any `i < j`. From
/// one about each entry and its parent, the same about each entry and the root.
pub(super) fn chain(build: &mut Normalizer, all: Term) -> Option<Conjecture> {
    let [one, other] = two_reads(build.terms(), all)?;
    let [i, j] = ["i", "j"].map(|name| build.declare(name, Sort::INTEGER));
    let [here, there] = [i, j].map(|index| term!(build, (Not {build.open(all, &[index])})));
    let at = |build: &mut Normalizer, read, index| {
        let read = build.bind(Binder::Lambda, &[Sort::INTEGER], read);
        build.apply(read, &[index])
    };
    let guards = build.terms().conjuncts(there).into_iter().filter_map(|condition| {
        let (form, _) = Literal::of(build.terms(), condition).form(build.terms())?;
        let is_read = |part: &(Term, IBig)| part.0 != j && build.terms().mentions(part.0, j);
        (!form.parts.iter().any(is_read)).then_some((condition, form))
    });
    let guards: Vec<(Term, Linear)> = guards.collect();
    let (variables, conditions) = match Linear::difference(build.terms(), other.1, one.1)
        .as_constant()
    {
        Some(gap) => {
            let later =
                if gap.is_one() { other.0 } else { (*gap == IBig::NEG_ONE).then_some(one.0)? };
            let stretch = (at(build, later, i), at(build, later, j));
            let mut conditions: Vec<Term> = guards.into_iter().map(|guard| guard.0).collect();
            conditions.extend([term!(build, (LessEqual i j)), build.replace(here, &[stretch])]);
            (vec![j, i], build.and(&conditions))
        }
        None => {
            let parent = if one.1 == build.bound(0, Sort::INTEGER) { other.0 } else { one.0 };
            let lower =
                guards.into_iter().find(|guard| guard.1.coefficient(j) == Some(&IBig::NEG_ONE))?;
            let first = build.sum(&lower.1.solved_for(j)?);
            let stretch = (at(build, parent, j), at(build, parent, first));
            (vec![j], build.replace(there, &[stretch]))
        }
    };
    Some(Conjecture {
        variables,
        conditions: build.terms().conjuncts(conditions),
        values: Vec::new(),
    })
}
