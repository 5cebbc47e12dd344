//! The printer and the reader agree, and the printer's text is the one a person would write.

use resolvent_logic::read::Reader;
use resolvent_logic::{Binder, Op, Sort};

const NAMES: &str = "type Entry; var E: Entry; var S, T: Str(Entry); var U, V: Powerset(Entry);
    var i, j, n: Z; var p, q: B; var A: Z -> Z; var R: Cart_Prod X: Z; Y: Z -> B; end;
    var Precedes: Entry * Entry -> B;
    data Tree = Leaf | Node(Left: Tree, Label: Entry, Right: Tree); var t: Tree;";

#[test]
fn prints_what_it_read() {
    let mut reader = Reader::new(NAMES);
    for text in [
        "|S| + 1 <= max_int",
        "<E> o Reverse(S) = Prt_Btwn(0, |T| - 1, T)",
        "S /= Empty_String and E is_not_in U union (V without {E})",
        "For all k: Z, 0 <= k < n implies A(k) <= A(k + 1)",
        "(For all x, y: Entry, Precedes(x, y)) or (There exists s: Str(Z), |s| = 2)",
        "(p and q) or not p",
        "p implies (q implies p)",
        "(not p) = q and p = (i < j)",
        "i < j iff not (j <= i) or p",
        "i - (j - 1) + 2 * (i + j) = (i + j) mod n - (-3)",
        "(-i) ** 2 = -(i * j) + min_int",
        "||U intersection V|| < |(i - |S|)|",
        "A[i := A(j)](n) = (if p then 1 else if q then 2 else 3)",
        "R.Y(R.X) and R = (X: 1, Y: lambda(k: Z).(k < 0))",
        "Iterated_Concatenation(1, n, lambda(k: Z).(<A(k)>)) = <1> o <-2>",
        "{k: Z | A(k) = 0} is_subset_of Empty_Set",
        "Multiplicity(E, Multiset_Of(S) + Multiset_Of(T)) = ||Multiset_Of(S)||",
        "Is_Node(t) implies Size(Node(Leaf, E, t.Left)) <= Size(t) + 1",
        "For all u: Tree, Is_Leaf(u) or u.Right.Label = E",
        "For all f: (Z -> Z) * B -> Powerset(Z), Is_Finite(f(A, p))",
    ] {
        let term = reader.term(text);
        assert_eq!(reader.problem.terms.display(term).to_string(), text);
    }
}

#[test]
fn primes_a_bound_name_that_would_capture() {
    let mut reader = Reader::new(NAMES);
    let (outer, i) = (reader.term("lambda(k: Z).(For all i: Z, i < k)"), reader.term("i"));
    let terms = &mut reader.problem.terms;
    let inner = terms.instantiate(outer, &[i]);
    assert_eq!(terms.display(inner).to_string(), "For all i': Z, i' < i");
    let closed = terms.bind(Binder::Exists, &[i], inner);
    assert_eq!(terms.display(closed).to_string(), "There exists i: Z, For all i': Z, i' < i");
}

#[test]
fn cuts_a_huge_shared_term_short() {
    let terms = &mut Reader::new("").problem.terms;
    let mut term = terms.declare("x", Sort::INTEGER);
    for _ in 0..5000 {
        term = terms.op(Op::Add, &[term, term]);
    }
    let text = terms.display(term).to_string();
    assert!(text.contains("...") && text.len() < 20_000);
}
