//! The rules for the sizes of sets and multisets. Only a finite set has a size.

use resolvent_logic::{Binder, Op, Sort, SortKind, Term};

use super::{are_integers, between, quantified};
use crate::Normalizer;

const Z: Sort = Sort::INTEGER;

pub(super) fn meaning(n: &mut Normalizer, term: Term, op: Op, operands: &[Term]) -> Option<Term> {
    let inner = operands.last().and_then(|&collection| n.parts(collection));
    let inner = inner.as_ref().map(|(op, operands)| (*op, &operands[..]));
    Some(match (op, operands, inner) {
        (Op::IsFinite, _, Some((Op::Intersection, &[a, b]))) => {
            term!(n, (Implies (Or (IsFinite a) (IsFinite b)) term))
        }
        (Op::IsFinite, _, Some((Op::Without, &[a, b]))) => {
            term!(n, (And (Implies (IsFinite a) term) (Implies (And term (IsFinite b)) (IsFinite a))))
        }
        (Op::Cardinality, &[set], _) => {
            let law =
                inner.and_then(|(op, parts)| size_law(n, term, op, parts)).unwrap_or(Term::TRUE);
            term!(n, (Implies (IsFinite set) (And (LessEqual 0 term) law)))
        }
        (Op::Multiplicity, &[_, multiset], _) => term!(n, (LessEqual term (MultisetSize multiset))),
        (Op::MultisetSize, _, Some((Op::MultisetWithout, &[a, b]))) => {
            let (rest, whole, taken) =
                (operands[0], term!(n, (MultisetSize a)), term!(n, (MultisetSize b)));
            term!(n, (And
                (LessEqual term whole)
                (LessEqual whole (Add term taken))
                (Equal (Equal (MultisetSum rest b) a) (Equal whole (Add term taken)))
                (Equal (Equal rest a) (Equal whole term))))
        }
        (Op::MultisetSize, &[multiset], _) => {
            let SortKind::Multiset(member) = *n.terms.kind(n.terms.sort_of(multiset)) else {
                return None;
            };
            let string = n.terms.sort(SortKind::String(member));
            quantified(
                n,
                Binder::Exists,
                [string],
                |n, [s]| term!(n, (Equal multiset (MultisetOf s))),
            )
        }
        _ => return None,
    })
}

/// What holds of `size`, the size of a finite set that is `op` on `parts`.
fn size_law(n: &mut Normalizer, size: Term, op: Op, parts: &[Term]) -> Option<Term> {
    Some(match (op, parts) {
        (Op::Union, &[a, b]) => {
            let shared = common_size(n, a, b);
            term!(n, (Equal (Add size shared) (Add (Cardinality a) (Cardinality b))))
        }
        (Op::Without, &[a, b]) => {
            let shared = common_size(n, a, b);
            term!(n, (Implies (IsFinite a) (Equal (Add size shared) (Cardinality a))))
        }
        (Op::Intersection, &[a, b]) => {
            let shared = common_size(n, a, b);
            term!(n, (And
                (Equal size shared)
                (Implies (IsFinite a) (LessEqual size (Cardinality a)))
                (Implies (IsFinite b) (LessEqual size (Cardinality b)))))
        }
        (Op::Entries, &[s]) => {
            let entry = n.terms.entry_sort(n.terms.sort_of(s))?;
            let distinct = quantified(
                n,
                Binder::ForAll,
                [entry],
                |n, [x]| term!(n, (LessEqual (Occurrences x s) 1)),
            );
            let full = term!(n, (LessEqual (Length s) size));
            let full_if_distinct = n.iff(distinct, full);
            term!(n, (And (LessEqual size (Length s)) full_if_distinct))
        }
        _ => return None,
    })
}

fn common_size(n: &mut Normalizer, a: Term, b: Term) -> Term {
    for (one, other) in [(a, b), (b, a)] {
        if let Some(&[x]) = n.terms.operands_of(Op::Singleton, one) {
            return term!(n, (IfThenElse (IsIn x other) 1 0));
        }
    }
    term!(n, (Cardinality (Intersection a b)))
}

pub(super) fn subset(n: &mut Normalizer, part: Term, whole: Term) -> Option<Term> {
    let sort = n.terms.sort_of(part);
    n.terms.member_sort(sort).filter(|_| n.terms.sort_of(whole) == sort)?;
    let (small, large) = (term!(n, (Cardinality part)), term!(n, (Cardinality whole)));
    Some(term!(n, (Implies (And (IsFinite whole) (IsSubset part whole)) (And
        (IsFinite part)
        (LessEqual small large)
        (Or (Less small large) (IsSubset whole part))))))
}

pub(super) fn interval(n: &mut Normalizer, whole: Term, low: Term, high: Term) -> Option<Term> {
    are_integers(n, &[low, high])?;
    let i = n.bound(0, Z);
    let (count, size, is_finite) = match n.terms.kind(n.terms.sort_of(whole)) {
        SortKind::Set(Z) => {
            (term!(n, (IfThenElse (IsIn i whole) 1 0)), Op::Cardinality, term!(n, (IsFinite whole)))
        }
        SortKind::Multiset(Z) => (term!(n, (Multiplicity i whole)), Op::MultisetSize, Term::TRUE),
        _ => return None,
    };
    let is_inside = term!(n, (Implies (Less 0 count) {between(n, low, i, high)}));
    let (bounded, counts) =
        (n.bind(Binder::ForAll, &[Z], is_inside), n.bind(Binder::Lambda, &[Z], count));
    let counted = term!(n, (Equal {n.op(size, &[whole])} (SumRange low high counts)));
    Some(term!(n, (Implies bounded (And is_finite counted))))
}

pub(super) fn bag(n: &mut Normalizer, counts: Term) -> Option<Term> {
    let (&[member], Z) = n.terms.signature(n.terms.sort_of(counts))? else { return None };
    let sort = n.terms.sort(SortKind::Multiset(member));
    let (bag, x) = (n.declare_witnesses(&[sort])[0], n.bound(0, member));
    let count = term!(n, (Apply counts x));
    let is_member = term!(n, (Less 0 count));
    let agrees = term!(n, (Equal (Multiplicity x bag) (IfThenElse is_member count 0)));
    let support = n.bind(Binder::SetOf, &[member], is_member);
    Some(term!(n, (Implies (IsFinite support) {n.bind(Binder::ForAll, &[member], agrees)})))
}
