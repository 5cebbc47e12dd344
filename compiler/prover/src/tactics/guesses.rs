//! What a recursive function might obey: that it is positive, grows, splits over a concatenation or
//! a range, or ignores the rest of an array.

use resolvent_kernel::{Linear, Normalizer, term};
use resolvent_logic::{Binder, IBig, Op, Sort, SortKind, Term, Terms};

use crate::call::Call;
use crate::term_map::subterms;

const MOST_FUNCTIONS: usize = 6;

/// Denials of lemmas, the strongest first. One of them is enough.
type Guesses = Vec<Term>;

/// A call on new symbols for each recursive function in `formulas`, and for those that it calls,
/// which come first. An argument that is a function stays.
pub(super) fn functions(build: &mut Normalizer, formulas: &[Term]) -> Vec<Call> {
    let (mut found, mut pending) = (Vec::<Call>::new(), subterms(build.terms(), formulas));
    while let Some(term) = pending.pop().filter(|_| found.len() < MOST_FUNCTIONS) {
        let Some(call) = Call::of(build.terms(), term) else { continue };
        let is_function = |terms: &Terms, x| terms.signature(terms.sort_of(x)).is_some();
        let fixed = |call: &Call| {
            call.arguments
                .iter()
                .copied()
                .filter(|&x| is_function(build.terms(), x))
                .collect::<Vec<_>>()
        };
        if found.iter().any(|known| known.function == call.function && fixed(known) == fixed(&call))
            || !fixed(&call).iter().all(|&x| build.terms().is_closed(x))
        {
            continue;
        }
        let general = call.arguments.iter().map(|&x| match is_function(build.terms(), x) {
            true => x,
            false => build.declare("any", build.terms().sort_of(x)),
        });
        let general: Vec<Term> = general.collect();
        let general = build.apply(call.function, &general);
        if let Some(call) = Call::of(build.terms(), general) {
            let value = call.value(build);
            pending.extend(subterms(build.terms(), &[value]));
            found.push(call);
        }
    }
    found.sort_by_key(|call| call.function);
    found
}

/// That the function can be taken apart along a string or a range.
pub(super) fn splittings(build: &mut Normalizer, call: &Call) -> Vec<Guesses> {
    let is_integer = |build: &Normalizer, x| build.terms().sort_of(x) == Sort::INTEGER;
    let numbers: Vec<Term> =
        call.arguments.iter().copied().filter(|&x| is_integer(build, x)).collect();
    let mut all = Vec::new();
    for &x in &call.arguments {
        if build.terms().entry_sort(build.terms().sort_of(x)).is_some() {
            all.push(over_concatenation(build, call, x));
        }
        for &end in &numbers {
            all.extend(beyond_update(build, call, x, end).into_iter().flatten());
        }
    }
    if let [low, high] = numbers[..] {
        all.push(over_ranges(build, call, low, high));
    }
    all
}

/// The call and its domain, with one argument replaced.
fn at(build: &mut Normalizer, call: &Call, old: Term, new: Term) -> [Term; 2] {
    [call.term, call.domain(build)].map(|term| build.replace(term, &[(old, new)]))
}

/// That the function is not negative and grows: always, or as long as nothing negative is added.
pub(super) fn bounds(build: &mut Normalizer, call: &Call) -> Vec<Guesses> {
    let value = call.term;
    if build.terms().sort_of(value) != Sort::INTEGER {
        return Vec::new();
    }
    let is_negative = term!(build, (Less value 0));
    let mut all = vec![vec![term!(build, (LessEqual value 0)), is_negative]];
    for &x in &call.arguments {
        let (sort, y) = (build.terms().sort_of(x), build.declare("other", Sort::INTEGER));
        if let Some(entry) = build.terms().entry_sort(sort) {
            all.push(vec![term!(build, (Less (Length x) value))]);
            if entry == Sort::INTEGER {
                let entry_fits = term!(build, (Implies (IsIn y (Entries x)) (LessEqual 0 y)));
                all[0].push(
                    term!(build, (And is_negative {build.close(Binder::ForAll, &[y], entry_fits)})),
                );
            }
        } else if let Some((is_earlier, only_adds)) = progress(build, call, x, y) {
            let [earlier, is_defined] = at(build, call, x, y);
            let falls = term!(build, (And is_defined is_earlier (Less value earlier)));
            all[0].push(term!(build, (And is_negative only_adds)));
            all.push(vec![falls, term!(build, (And falls only_adds))]);
        }
    }
    all
}

/// For a recursion on the integer `x`: that `y` is no farther from the base than `x`, and that no
/// step up to `x` adds anything negative.
fn progress(build: &mut Normalizer, call: &Call, x: Term, y: Term) -> Option<(Term, Term)> {
    let position = call.arguments.iter().position(|&argument| argument == x)?;
    let value = call.value(build);
    let successors = call.successors(build.terms(), value);
    let next = successors.first()?.arguments[position];
    (next != x && build.terms().sort_of(x) == Sort::INTEGER).then_some(())?;
    let step = Linear::difference(build.terms(), next, x);
    let rises = step.as_constant().is_some_and(|step| *step > IBig::ZERO);
    let is_earlier = build.op(Op::LessEqual, &if rises { [x, y] } else { [y, x] });
    let zero = build.integer(0);
    let added =
        build.replace(value, &successors.iter().map(|it| (it.term, zero)).collect::<Vec<_>>());
    let adds = term!(build, (Implies {call.domain(build)} (LessEqual 0 added)));
    let adds = term!(build, (Implies is_earlier {build.replace(adds, &[(x, y)])}));
    Some((is_earlier, build.close(Binder::ForAll, &[y], adds)))
}

fn over_concatenation(build: &mut Normalizer, call: &Call, x: Term) -> Guesses {
    let y = build.declare("other", build.terms().sort_of(x));
    let joined = term!(build, (Concatenate x y));
    let ([other, is_defined], [whole, _]) = (at(build, call, x, y), at(build, call, x, joined));
    let splits = combinations(build, call.term, other).into_iter();
    splits.map(|both| term!(build, (And is_defined (Not (Equal whole both))))).collect()
}

/// The range from `low` may or may not include `high`.
fn over_ranges(build: &mut Normalizer, call: &Call, low: Term, high: Term) -> Guesses {
    let (cut, mut guesses) = (build.declare("cut", Sort::INTEGER), Vec::new());
    for next in [term!(build, (Add cut 1)), cut] {
        let ([front, has_front], [back, has_back]) =
            (at(build, call, high, cut), at(build, call, low, next));
        let is_inside =
            term!(build, (And (LessEqual low next) (LessEqual cut high) has_front has_back));
        let splits = combinations(build, front, back).into_iter();
        guesses.extend(
            splits.map(|both| term!(build, (And is_inside (Not (Equal {call.term} both))))),
        );
    }
    guesses
}

/// That an update of the array `x` makes no difference on one side of `end`, or on the other.
fn beyond_update(build: &mut Normalizer, call: &Call, x: Term, end: Term) -> Option<[Guesses; 2]> {
    let &[old, index, _] = build.terms().operands_of(Op::Update, x)? else { return None };
    (build.terms().sort_of(index) == Sort::INTEGER).then_some(())?;
    let differs = term!(build, (Not (Equal {call.term} {at(build, call, x, old)[0]})));
    Some([(end, index), (index, end)].map(|(a, b)| {
        vec![term!(build, (And differs (LessEqual a b))), term!(build, (And differs (Less a b)))]
    }))
}

/// The usual ways to combine two values of one sort.
fn combinations(build: &mut Normalizer, a: Term, b: Term) -> Vec<Term> {
    let ops: &[Op] = match build.terms().kind(build.terms().sort_of(a)) {
        SortKind::Integer => &[Op::Add, Op::Multiply],
        SortKind::Boolean => &[Op::And, Op::Or],
        SortKind::String(_) => &[Op::Concatenate],
        SortKind::Set(_) => &[Op::Union],
        SortKind::Multiset(_) => &[Op::MultisetSum],
        _ => &[],
    };
    let mut found: Vec<Term> = ops.iter().map(|&op| build.op(op, &[a, b])).collect();
    match ops.first() {
        Some(Op::Concatenate) => found.push(term!(build, (Concatenate b a))),
        Some(Op::Add) => found
            .extend([(a, b), (b, a)].map(|(x, y)| term!(build, (IfThenElse (LessEqual a b) x y)))),
        _ => {}
    }
    found
}
