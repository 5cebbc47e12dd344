//! The order in which loops, recursions and inductions descend: integers that are not negative,
//! compared lexicographically.

use resolvent_logic::{Op, Term, Terms};

pub(crate) fn is_not_negative(terms: &mut Terms, part: Term) -> Term {
    let zero = terms.integer(0);
    terms.op(Op::LessEqual, &[zero, part])
}

/// That `after` comes before `before`, on the parts that both have.
pub(crate) fn falls(terms: &mut Terms, before: &[Term], after: &[Term]) -> Term {
    let falls = after.iter().zip(before).rfold(None, |later, (&after, &before)| {
        let smaller = terms.op(Op::Less, &[after, before]);
        Some(later.map_or(smaller, |later| {
            let same = terms.equal(after, before);
            let tie = terms.and([same, later]);
            terms.or([smaller, tie])
        }))
    });
    falls.unwrap_or(Term::FALSE)
}
