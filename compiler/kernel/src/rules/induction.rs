//! The rules for induction, and for the values of inductive types.

use resolvent_logic::{Binder, Node, Op, Sort, SortKind, Term};

use super::quantified;
use crate::Normalizer;
use crate::normal::Operands;

/// Where an entry is taken off a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Front,
    Back,
}

/// The witnesses are a counterexample with the least measure that is not negative. If there is no
/// such counterexample, any other will do, for no measure lies between 0 and its own.
pub(super) fn least(n: &mut Normalizer, all: Term, measure: Term) -> Option<Term> {
    let Node::Bind(Binder::ForAll, sorts, body) = n.terms.node(all).clone() else { return None };
    if n.terms.signature(n.terms.sort_of(measure))? != (&sorts[..], Sort::INTEGER) {
        return None;
    }
    let (witnesses, variables) = (n.declare_witnesses(&sorts), n.variables(&sorts));
    let (limit, size) = (n.apply(measure, &witnesses), n.apply(measure, &variables));
    let if_smaller = term!(n, (Implies (And (LessEqual 0 size) (Less size limit)) body));
    let (below, here) = (n.bind(Binder::ForAll, &sorts, if_smaller), n.open(all, &witnesses));
    Some(term!(n, (Implies (Implies below here) all)))
}

pub(super) fn cases(n: &mut Normalizer, value: Term, end: End) -> Option<Term> {
    let sort = n.terms.sort_of(value);
    Some(match *n.terms.kind(sort) {
        SortKind::String(entry) => {
            let longer = quantified(n, Binder::Exists, [sort, entry], |n, [rest, x]| match end {
                End::Front => term!(n, (Equal value (Concatenate (UnitString x) rest))),
                End::Back => term!(n, (Equal value (Concatenate rest (UnitString x)))),
            });
            term!(n, (Or (Equal (Length value) 0) longer))
        }
        SortKind::Set(member) => {
            let larger = quantified(n, Binder::Exists, [sort, member], |n, [rest, x]| {
                let grows = term!(n, (Equal (Cardinality value) (Add (Cardinality rest) 1)));
                let is_union = term!(n, (Equal value (Union rest (Singleton x))));
                let counted = term!(n, (And grows (LessEqual 0 (Cardinality rest))));
                term!(n, (And is_union (Not (IsIn x rest)) (Implies (IsFinite rest) counted)))
            });
            term!(n, (Or (Equal value {n.empty_set_like(value)}) larger))
        }
        SortKind::Multiset(member) => {
            let larger = quantified(
                n,
                Binder::Exists,
                [sort, member],
                |n, [rest, x]| term!(n, (Equal value (MultisetSum rest (MultisetOf (UnitString x))))),
            );
            term!(n, (Or (Equal value (MultisetOf {n.op(Op::EmptyString(member), &[])})) larger))
        }
        _ => each_constructor(n, sort, Op::Or, |n, index, sorts| {
            let fields = n.variables(sorts);
            let is_made = term!(n, (Equal value {n.op(Op::Construct(sort, index), &fields)}));
            n.bind(Binder::Exists, sorts, is_made)
        })?,
    })
}

/// Joins a formula for each constructor of `sort`, made from its number and the sorts of its fields.
fn each_constructor(
    n: &mut Normalizer,
    sort: Sort,
    junction: Op,
    mut formula: impl FnMut(&mut Normalizer, u32, &[Sort]) -> Term,
) -> Option<Term> {
    let constructors = n.terms.constructors(sort)?.iter();
    let fields: Vec<Vec<Sort>> = constructors.map(|made| made.field_sorts().collect()).collect();
    let formulas: Operands = (0..).zip(&fields).map(|(at, sorts)| formula(n, at, sorts)).collect();
    Some(n.op(junction, &formulas))
}

fn fields_of(n: &mut Normalizer, value: Term, constructor: u32, count: usize) -> Operands {
    (0..count as u32).map(|field| n.op(Op::Select(constructor, field), &[value])).collect()
}

/// A value of an inductive type is made from its own fields by the constructor that it has.
pub(super) fn constructed(n: &mut Normalizer, value: Term) -> Option<Term> {
    let sort = n.terms.sort_of(value);
    each_constructor(n, sort, Op::Or, |n, index, sorts| {
        let fields = fields_of(n, value, index, sorts.len());
        let made = n.op(Op::Construct(sort, index), &fields);
        term!(n, (And {n.op(Op::IsConstructor(index), &[value])} {n.plain_equal(value, made)}))
    })
}

/// What each observer gives on `made`, for the sake of the values that are equal to it.
pub(super) fn observed(n: &mut Normalizer, made: Term, constructor: u32) -> Option<Term> {
    let tests =
        (0..n.terms.constructors(n.terms.sort_of(made))?.len() as u32).map(Op::IsConstructor);
    let fields = (0..n.terms.children(made).len() as u32).map(|at| Op::Select(constructor, at));
    let equations = tests.chain(fields).chain([Op::Size]).map(|op| {
        let (plain, normal) = (n.terms.op(op, &[made]), n.op(op, &[made]));
        n.plain_equal(plain, normal)
    });
    let equations: Operands = equations.collect();
    Some(n.and(&equations))
}

/// Two values of an inductive type have one constructor and equal fields.
pub(super) fn alike(n: &mut Normalizer, a: Term, b: Term) -> Option<Term> {
    each_constructor(n, n.terms.sort_of(a), Op::Or, |n, index, sorts| {
        let mut agree = Operands::from_iter([a, b].map(|x| n.op(Op::IsConstructor(index), &[x])));
        let [these, those] = [a, b].map(|value| fields_of(n, value, index, sorts.len()));
        agree.extend(these.into_iter().zip(those).map(|(x, y)| term!(n, (Equal x y))));
        n.and(&agree)
    })
}
