//! The kernel concludes a goal only from the facts on its own path, and keeps nothing of a scope.

use resolvent_kernel::{Kernel, Literal, Rejection, Rule, Step};
use resolvent_logic::read::Reader;
use resolvent_logic::{FactId, Term};

/// Goal 0 is false, and goal 1 follows from the fact.
const PROBLEM: &str = "var P, Q: B; var x, y: Z; goal P; given P; goal P;";

/// The problem, with `formulas` among its terms.
fn read<const N: usize>(formulas: [&str; N]) -> (Reader, [Term; N]) {
    let mut reader = Reader::new(PROBLEM);
    let terms = formulas.map(|formula| reader.term(formula));
    (reader, terms)
}

#[test]
fn a_fact_serves_only_the_goals_after_it() {
    let (reader, [p, not_p]) = read(["P", "not P"]);
    let clash = [Step::Known(p), Step::Known(not_p)];
    for (goal, expected) in [(0, Err(Rejection::WrongContext)), (1, Ok(1))] {
        let mut kernel = Kernel::new(&reader.problem);
        kernel.assume(FactId(0));
        kernel.deny(goal);
        assert_eq!(kernel.conclude(&clash).map(|proved| proved.goal()), expected);
    }
}

#[test]
fn a_closed_scope_leaves_nothing_known() {
    let (reader, [p, not_p]) = read(["P", "not P"]);
    let mut kernel = Kernel::new(&reader.problem);
    kernel.open_scope();
    kernel.assume(FactId(0));
    kernel.eliminate(p, p);
    kernel.close_scope();
    kernel.deny(0);
    assert_eq!(kernel.simplify(not_p), not_p);
    assert_eq!(
        kernel.conclude(&[Step::Known(p), Step::Known(not_p)]),
        Err(Rejection::InvalidStep(0))
    );
}

#[test]
fn a_supposition_proves_only_its_negation() {
    let (reader, [p, not_p, q, not_q]) = read(["P", "not P", "Q", "not Q"]);
    let clash = [Step::Known(p), Step::Known(not_p)];
    let mut kernel = Kernel::new(&reader.problem);
    kernel.deny(0);
    kernel.suppose(p);
    assert_eq!(kernel.conclude(&clash), Err(Rejection::WrongContext));
    assert_eq!(kernel.discharge(&clash), Ok(not_p));
    assert!(!kernel.is_known(p));

    kernel.suppose(q);
    assert_eq!(kernel.discharge(&[Step::Known(q)]), Err(Rejection::NoContradiction));
    kernel.suppose(q);
    kernel.assume(FactId(0));
    assert_eq!(kernel.discharge(&clash), Err(Rejection::WrongContext));
    assert!(!kernel.is_known(q) && !kernel.is_known(not_q));
}

#[test]
fn what_is_not_known_teaches_nothing() {
    let (reader, [x, equation, all]) = read(["x", "x = y", "For all k: Z, k < x"]);
    let mut kernel = Kernel::new(&reader.problem);
    kernel.eliminate(equation, x);
    assert_eq!(kernel.build().normalize(x), x);
    assert_eq!([kernel.simplify(equation), kernel.detach(equation)], [Term::TRUE; 2]);
    let body = kernel.terms().children(all)[0];
    assert_eq!(kernel.derive(&Rule::Meaning(body)), Term::TRUE);
    assert_eq!(kernel.suppose(body), Term::TRUE);
}

#[test]
fn a_sum_must_come_to_a_false_comparison_of_numbers() {
    let (reader, [below, above, near]) = read(["x <= y", "y + 1 <= x", "y <= x"]);
    let replay = |premises: &[(Term, i32)]| {
        let mut kernel = Kernel::new(&reader.problem);
        kernel.deny(0);
        let scaled = |&(atom, factor): &(Term, i32)| (Literal { atom, holds: true }, factor.into());
        kernel.conclude(&[Step::Sum(premises.iter().map(scaled).collect())]).unwrap_err()
    };
    assert_eq!(replay(&[(below, 1), (above, 1)]), Rejection::NoContradiction);
    assert_eq!(replay(&[(below, 1), (near, 1)]), Rejection::InvalidStep(0));
    assert_eq!(replay(&[(below, 2), (above, 1)]), Rejection::InvalidStep(0));
    assert_eq!(replay(&[(above, 1), (near, -1)]), Rejection::InvalidStep(0));
}
