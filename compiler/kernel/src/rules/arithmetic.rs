//! The rules for products, division and powers.

use resolvent_logic::{IBig, Op, Term};

use super::are_integers;
use crate::normal::Operands;
use crate::{Linear, Normalizer};

/// How many conditionals deep `bounds` looks.
const BOUNDS_DEPTH: u32 = 5;

pub(super) fn bounds(n: &mut Normalizer, monomial: Term) -> Option<Term> {
    are_integers(n, &[monomial])?;
    let [least, greatest] = n.monomial_interval(monomial, BOUNDS_DEPTH);
    let excess = |end: IBig| Linear::of(&n.terms, monomial).plus(-end);
    let forms = [least.map(|least| excess(least).negated()), greatest.map(excess)];
    let bounds: Operands = forms.into_iter().flatten().map(|f| n.plain_at_most_zero(f)).collect();
    Some(n.and(&bounds))
}

pub(super) fn product(n: &mut Normalizer, a: Term, b: Term) -> Option<Term> {
    are_integers(n, &[a, b])?;
    let [a, b, product] = [a, b, term!(n, (Multiply a b))]
        .map(|term| n.plain_at_most_zero(Linear::of(&n.terms, term).negated()));
    Some(term!(n, (Implies (And a b) product)))
}

pub(super) fn multiple(n: &mut Normalizer, a: Term, b: Term) -> Option<Term> {
    are_integers(n, &[a, b])?;
    let [a, product] =
        [a, term!(n, (Multiply a b))].map(|term| n.plain_zero(Linear::of(&n.terms, term)));
    Some(term!(n, (Implies a product)))
}

/// What is linear in the meaning of `result`, which is `op` on `x` and `y`.
pub(super) fn meaning(n: &mut Normalizer, result: Term, op: Op, x: Term, y: Term) -> Option<Term> {
    if op == Op::Power {
        return Some(power(n, result, x, y));
    }
    if n.terms.as_integer(y).is_some() && op == Op::Divide {
        return quotient(n, result);
    }
    Some(by_sign(n, y, |n, size, sign| match op {
        Op::Modulo => term!(n, (And
            (LessEqual 0 result)
            (Less result size)
            (Equal result (Modulo {without_multiples(n, x, y)} y))
            (Implies (LessEqual 0 x) (LessEqual result x))
            (Implies (And (LessEqual 0 x) (Less x size)) (Equal result x))
            (Implies (And (LessEqual size x) (Less x (Add size size))) (Equal result (Subtract x size)))
            (Implies (And (Less x 0) (LessEqual 0 (Add x size))) (Equal result (Add x size))))),
        Op::Remainder => term!(n, (And
            (Implies (LessEqual 0 x) (Equal result (Modulo x y)))
            (Implies (Less x 0) (Equal result (Negate (Modulo (Negate x) y)))))),
        _ => {
            let laws = by_sign(n, x, |n, whole, other_sign| {
                let share = term!(n, (Multiply result sign other_sign));
                term!(n, (And
                    (LessEqual 0 share)
                    (Implies (Equal size 1) (Equal share whole))
                    (Implies (LessEqual 2 size) (LessEqual (Add share share) whole))
                    (Equal (Less whole size) (LessEqual share 0))))
            });
            term!(n, (And laws (Implies (Equal x 0) (Equal result 0))))
        }
    }))
}

/// The `law` for a positive `y` and for a negative one. It gets the size of `y`, and its sign.
fn by_sign(n: &mut Normalizer, y: Term, law: impl Fn(&mut Normalizer, Term, Term) -> Term) -> Term {
    let laws = [1, -1].map(|sign| {
        let sign = n.integer(sign);
        let size = term!(n, (Multiply sign y));
        match term!(n, (Less 0 size)) {
            Term::FALSE => Term::TRUE,
            has_sign => term!(n, (Implies has_sign {law(n, size, sign)})),
        }
    });
    n.and(&laws)
}

pub(super) fn quotient(n: &mut Normalizer, result: Term) -> Option<Term> {
    let (op @ (Op::Divide | Op::Remainder | Op::Modulo), &[x, y]) = n.terms.as_op(result)? else {
        return None;
    };
    let rest = term!(n, (Subtract x (Multiply y (Divide x y))));
    Some(by_sign(n, y, |n, size, _| match op {
        Op::Remainder => n.plain_equal(result, rest),
        Op::Modulo => {
            let raised = term!(n, (Add rest size));
            let (is_rest, is_raised) = (n.plain_equal(result, rest), n.plain_equal(result, raised));
            term!(n, (IfThenElse (LessEqual 0 rest) is_rest is_raised))
        }
        _ => term!(n, (And
            (Less rest size)
            (Less (Negate size) rest)
            (Implies (LessEqual 0 x) (LessEqual 0 rest))
            (Implies (Less x 0) (LessEqual rest 0)))),
    }))
}

fn power(n: &mut Normalizer, result: Term, base: Term, exponent: Term) -> Term {
    let lower = term!(n, (Power base (Subtract exponent 1)));
    let factors = n.terms.operands_of(Op::Multiply, base).map(Operands::from_slice);
    let distributed = factors.map_or(result, |factors| {
        let powers: Operands = factors.iter().map(|&x| term!(n, (Power x exponent))).collect();
        n.op(Op::Multiply, &powers)
    });
    term!(n, (And
        (Implies (Equal exponent 0) (Equal result 1))
        (Implies (LessEqual 0 exponent) (Equal result distributed))
        (Implies (Less 0 exponent) (Equal result (Multiply base lower)))
        (Implies (And (LessEqual 0 exponent) (LessEqual 0 base)) (LessEqual 0 result))
        (Implies (And (LessEqual 0 exponent) (Equal base 1)) (Equal result 1))
        (Implies (And (LessEqual 0 exponent) (Less 1 base)) (Less exponent result))))
}

pub(super) fn powers(n: &mut Normalizer, power: Term, other: Term) -> Option<Term> {
    let &[base, own] = n.terms.operands_of(Op::Power, power)? else { return None };
    are_integers(n, &[other])?;
    let laws = [(own, other), (other, own)].map(|(i, j)| {
        let (low, high) = (term!(n, (Power base i)), term!(n, (Power base j)));
        term!(n, (Implies (And (LessEqual 0 i) (LessEqual i j)) (And
            (Equal high (Multiply low (Power base (Subtract j i))))
            (Implies (Equal i j) (Equal low high))
            (Implies (And (Less 0 base) (Less i j)) (LessEqual (Multiply base low) high)))))
    });
    Some(n.and(&laws))
}

/// A polynomial with the residue of `x` modulo `y`: it has no multiple of `y`, and no factor that
/// is itself taken modulo `y`.
fn without_multiples(n: &mut Normalizer, x: Term, y: Term) -> Term {
    let form = Linear::of(&n.terms, x);
    let mut summands = Operands::from_slice(&[n.integer(form.constant)]);
    for (monomial, coefficient) in form.parts {
        let mut factors = n.factors(monomial);
        for factor in &mut factors {
            *factor = match n.terms.operands_of(Op::Modulo, *factor) {
                Some(&[inner, divisor]) if divisor == y => inner,
                _ if *factor == y => n.integer(0),
                _ => *factor,
            };
        }
        factors.push(n.integer(coefficient));
        summands.push(n.op(Op::Multiply, &factors));
    }
    n.op(Op::Add, &summands)
}
