//! The rules that say what an operator means, in terms of simpler ones.

use resolvent_logic::{Binder, Op, Sort, SortKind, Term};

use super::{arithmetic, induction, quantified, sets};
use crate::normal::Operands;
use crate::{Linear, Normalizer};

const Z: Sort = Sort::INTEGER;

pub(super) fn meaning(n: &mut Normalizer, term: Term) -> Option<Term> {
    let (op, operands) = n.parts(term)?;
    let equivalent = match (op, &operands[..]) {
        (Op::Equal, &[left, right]) => extensionality(n, left, right)?,
        (Op::IsPermutation, &[s, t]) => quantified(
            n,
            Binder::ForAll,
            [entry_sort(n, s)?],
            |n, [x]| term!(n, (Equal (Occurrences x s) (Occurrences x t))),
        ),
        (Op::IsSubset, &[a, b]) => {
            let member = n.terms.member_sort(n.terms.sort_of(a))?;
            quantified(
                n,
                Binder::ForAll,
                [member],
                |n, [x]| term!(n, (Implies (IsIn x a) (IsIn x b))),
            )
        }
        (Op::IsUniversallyRelated, &[s, t, f]) => related(n, s, t, f)?,
        (Op::IsConformal, &[f, s]) => quantified(n, Binder::ForAll, [Z, Z], |n, [i, j]| {
            let in_order = term!(n, (And (LessEqual 0 i) (Less i j) (Less j (Length s))));
            let (x, y) = (n.entry(i, s), n.entry(j, s));
            term!(n, (Implies in_order (Apply f x y)))
        }),
        (Op::IsSubstring, &[s, t]) => {
            let (outer, i) = (n.bound(1, Z), n.bound(0, Z));
            let shifted = term!(n, (Add outer i));
            let (inside, x, y) = (n.is_position(i, s), n.entry(i, s), n.entry(shifted, t));
            let agrees = term!(n, (Implies inside (Equal x y)));
            let matches = n.bind(Binder::ForAll, &[Z], agrees);
            quantified(
                n,
                Binder::Exists,
                [Z],
                |n, [start]| term!(n, (And (LessEqual 0 start) (LessEqual (Add start (Length s)) (Length t)) matches)),
            )
        }

        (Op::IfThenElse, &[condition, yes, no]) => {
            let (is_yes, is_no) = (n.plain_equal(term, yes), n.plain_equal(term, no));
            return Some(term!(n, (And (Implies condition is_yes) (Or condition is_no))));
        }
        (Op::Apply, &[function, ref arguments @ ..]) => {
            let definition = n.terms.definition(function)?;
            let [domain, value] = [definition.domain, definition.body].map(|part| {
                let applied = n.terms.apply(part, arguments);
                n.normalize(applied)
            });
            let equation = n.plain_equal(term, value);
            return Some(term!(n, (Implies domain equation)));
        }
        (Op::EntryAt, &[index, string]) => {
            let (inside, entry) = (n.is_position(index, string), n.entry(index, string));
            let equation = n.plain_equal(term, entry);
            return Some(term!(n, (Implies inside equation)));
        }
        (Op::Occurrences, &[_, string]) => return Some(term!(n, (LessEqual term (Length string)))),
        (Op::Construct(_, constructor), _) => return induction::observed(n, term, constructor),
        (Op::SumAll, &[f]) => return sum_all(n, term, f),
        (Op::Divide | Op::Remainder | Op::Modulo | Op::Power, &[x, y]) => {
            return arithmetic::meaning(n, term, op, x, y);
        }
        _ => return sets::meaning(n, term, op, &operands),
    };
    Some(n.iff(term, equivalent))
}

fn entry_sort(n: &Normalizer, string: Term) -> Option<Sort> {
    n.terms.entry_sort(n.terms.sort_of(string))
}

/// Two values are equal exactly when no observer tells them apart.
fn extensionality(n: &mut Normalizer, a: Term, b: Term) -> Option<Term> {
    Some(match n.terms.kind(n.terms.sort_of(a)).clone() {
        SortKind::Variable { .. } => return None,
        SortKind::Data { .. } => induction::alike(n, a, b)?,
        SortKind::Boolean => n.iff(a, b),
        SortKind::Integer => {
            let difference = Linear::difference(&n.terms, a, b);
            let bounds = [difference.clone(), difference.negated()];
            let bounds = bounds.map(|form| n.plain_at_most_zero(form));
            n.and(&bounds)
        }
        SortKind::String(_) => {
            let entries = quantified(n, Binder::ForAll, [Z], |n, [i]| {
                let (inside, x, y) = (n.is_position(i, a), n.entry(i, a), n.entry(i, b));
                let also_inside = n.is_position(i, b);
                term!(n, (Implies (And inside also_inside) (Equal x y)))
            });
            term!(n, (And (Equal (Length a) (Length b)) entries))
        }
        SortKind::Set(member) => quantified(n, Binder::ForAll, [member], |n, [x]| {
            let (left, right) = (term!(n, (IsIn x a)), term!(n, (IsIn x b)));
            n.iff(left, right)
        }),
        SortKind::Multiset(member) => quantified(
            n,
            Binder::ForAll,
            [member],
            |n, [x]| term!(n, (Equal (Multiplicity x a) (Multiplicity x b))),
        ),
        SortKind::Function(sorts, _) => {
            let variables = n.variables(&sorts);
            let values = [a, b].map(|function| n.apply(function, &variables));
            let agree = n.op(Op::Equal, &values);
            n.bind(Binder::ForAll, &sorts, agree)
        }
        SortKind::Record(fields) => {
            let equations = (0..fields.len() as u32).map(|index| {
                let values = [a, b].map(|record| n.op(Op::Field(index), &[record]));
                n.op(Op::Equal, &values)
            });
            let equations: Operands = equations.collect();
            n.and(&equations)
        }
    })
}

/// A unit string needs no variable for its entry.
fn related(n: &mut Normalizer, s: Term, t: Term, f: Term) -> Option<Term> {
    let (mut sorts, mut guards) = (Vec::new(), Operands::new());
    let mut entries = [s, t];
    for entry in entries.iter_mut().rev() {
        let string = *entry;
        if let Some(&[only]) = n.terms.operands_of(Op::UnitString, string) {
            *entry = only;
        } else {
            let sort = entry_sort(n, string)?;
            *entry = n.bound(sorts.len() as u32, sort);
            sorts.insert(0, sort);
            guards.push(term!(n, (IsIn {*entry} (Entries string))));
        }
    }
    let (guard, holds) = (n.and(&guards), n.apply(f, &entries));
    let body = term!(n, (Implies guard holds));
    Some(n.bind(Binder::ForAll, &sorts, body))
}

/// The sum of a function that is 0 everywhere, and of one changed at a point.
fn sum_all(n: &mut Normalizer, total: Term, f: Term) -> Option<Term> {
    let sort = n.terms.signature(n.terms.sort_of(f))?.0[0];
    let is_zero = quantified(n, Binder::ForAll, [sort], |n, [x]| term!(n, (Equal (Apply f x) 0)));
    let of_zero = term!(n, (Implies is_zero (Equal total 0)));
    let Some(&[old, index, value]) = n.terms.operands_of(Op::Update, f) else {
        return Some(of_zero);
    };
    let support =
        quantified(n, Binder::SetOf, [sort], |n, [x]| term!(n, (Not (Equal (Apply old x) 0))));
    let changed = term!(n, (Add (SumAll old) (Subtract value (Apply old index))));
    Some(term!(n, (And of_zero (Implies (IsFinite support) (Equal total changed)))))
}

pub(super) fn sizes(n: &mut Normalizer, relation: Term) -> Option<Term> {
    let (op, &[a, b]) = n.terms.as_op(relation)? else { return None };
    let consequence = match (op, n.terms.kind(n.terms.sort_of(a))) {
        (Op::Equal | Op::IsPermutation, SortKind::String(_)) => {
            term!(n, (Equal (Length a) (Length b)))
        }
        (Op::IsSubstring, _) => term!(n, (LessEqual (Length a) (Length b))),
        (Op::Equal, SortKind::Multiset(_)) => term!(n, (Equal (MultisetSize a) (MultisetSize b))),
        (Op::Equal, SortKind::Set(_)) => {
            let finite = [a, b].map(|set| term!(n, (IsFinite set)));
            let both_or_neither = n.iff(finite[0], finite[1]);
            term!(n, (And both_or_neither (Equal (Cardinality a) (Cardinality b))))
        }
        _ => return None,
    };
    Some(term!(n, (Implies relation consequence)))
}

pub(super) fn counts(n: &mut Normalizer, relation: Term) -> Option<Term> {
    let (op, &[s, t]) = n.terms.as_op(relation)? else { return None };
    let comparison = match op {
        Op::Equal => Op::Equal,
        Op::IsSubstring => Op::LessEqual,
        _ => return None,
    };
    let consequence = quantified(n, Binder::ForAll, [entry_sort(n, s)?], |n, [x]| {
        let counts = [s, t].map(|string| term!(n, (Occurrences x string)));
        n.op(comparison, &counts)
    });
    Some(term!(n, (Implies relation consequence)))
}

pub(super) fn surroundings(n: &mut Normalizer, relation: Term) -> Option<Term> {
    let &[s, t] = n.terms.operands_of(Op::IsSubstring, relation)? else { return None };
    let around = quantified(
        n,
        Binder::Exists,
        [n.terms.sort_of(s); 2],
        |n, [before, after]| term!(n, (Equal t (Concatenate before (Concatenate s after)))),
    );
    Some(term!(n, (Implies relation around)))
}
