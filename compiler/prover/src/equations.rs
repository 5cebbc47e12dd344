//! Which symbol a formula can be solved for.

use resolvent_kernel::{Kernel, Linear, Literal};
use resolvent_logic::{IBig, Op, Sort, Term, Terms};

/// The newest of the `allowed` symbols that the normal `formula` can be solved for.
pub(crate) fn unknown_of(
    kernel: &Kernel,
    formula: Term,
    allowed: impl Fn(Term) -> bool,
) -> Option<Term> {
    let terms = kernel.terms();
    let fits = |symbol: Term| is_variable(terms, symbol) && allowed(symbol);
    let Literal { atom, holds } = Literal::of(terms, formula);
    match terms.as_op(atom) {
        None => fits(atom).then_some(atom),
        Some((Op::Equal, &[left, right])) if holds && terms.sort_of(left) == Sort::INTEGER => {
            let parts = Linear::difference(terms, left, right).parts;
            let is_alone = |x| parts.iter().all(|part| part.0 == x || !terms.mentions(part.0, x));
            let found =
                parts.iter().rfind(|part| is_unit(&part.1) && fits(part.0) && is_alone(part.0));
            found.map(|part| part.0)
        }
        Some((Op::Equal, &[left, right])) if holds => [(right, left), (left, right)]
            .into_iter()
            .find_map(|(x, value)| (fits(x) && !terms.mentions(value, x)).then_some(x)),
        Some((Op::LessEqual, &[left, right])) if holds && terms.as_integer(right)?.is_zero() => {
            Some(terms.operands_of(Op::Length, left)?[0]).filter(|&string| fits(string))
        }
        Some(_) => None,
    }
}

pub(crate) fn is_variable(terms: &Terms, term: Term) -> bool {
    terms.as_symbol(term).is_some() && terms.definition(term).is_none()
}

pub(crate) fn is_unit(coefficient: &IBig) -> bool {
    matches!(i8::try_from(coefficient), Ok(1 | -1))
}
