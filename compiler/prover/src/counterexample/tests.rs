//! False conditions of each kind get a counterexample, and true ones get none.

use resolvent_logic::Model;
use resolvent_logic::read::Reader;

use crate::Options;

const PRELUDE: &str = "type Entry;
    define DeString(s: Str(Entry)): Entry where |s| = 1 is Element_At(0, s);
    define Fits(i: Z): B is min_int <= i <= max_int;
    define Cells(f: Z -> Z): Z -> Str(Z) is lambda(i: Z).(<f(i)>);
    define Factorial(n: Z): Z where 0 <= n is if n = 0 then 1 else n * Factorial(n - 1);
    define Is_Total_Preordering(r: Entry * Entry -> B): B is
        (For all x, y: Entry, r(x, y) or r(y, x)) and
        (For all x, y, z: Entry, r(x, y) and r(y, z) implies r(x, z));
    var x, y, z, i, j, n: Z; var E, F: Entry; var S, T, U: Str(Entry);
    var A, C, outside: Z -> Z; var Precedes: Entry * Entry -> B;";

const ARRAY: &str = "typing For all k: Z, Fits(A(k));
    typing For all k: Z, not (0 <= k <= 999) implies A(k) = outside(k);";

fn search(text: &str) -> (Reader, Option<Model>) {
    let reader = Reader::new(&format!("{PRELUDE} {text}"));
    let (problem, goal) = (&reader.problem, &reader.problem.goals[0]);
    let model = super::find(problem, goal, Options::default().budget, &|| {});
    assert!(model.as_ref().is_none_or(|model| model.refutes(problem, goal)));
    (reader, model)
}

fn refutes(cases: &[&str]) {
    let missed: Vec<_> = cases.iter().filter(|case| search(case).1.is_none()).collect();
    assert!(missed.is_empty(), "no counterexample for {missed:#?}");
}

fn shown(text: &str, term: &str) -> String {
    let (mut reader, model) = search(text);
    let term = reader.term(term);
    model.expect("a counterexample").show(&reader.problem.terms, term).expect("a value")
}

#[test]
fn reaches_the_one_number_that_fails() {
    let wrap = "given 0 <= x < 2000006; let w = if 1000003 < x then x - 1000003 else x;";
    assert_eq!(shown(&format!("{wrap} goal 0 <= w < 1000003;"), "x"), "1000003");
    assert_eq!(shown("typing Fits(x); goal Fits(-x);", "x"), "min_int");
    assert_eq!(shown("given 0 <= n; goal Factorial(n) /= 24;", "n"), "4");
    assert_eq!(shown("given 0 < x; goal x * x /= 144;", "x"), "12");
}

#[test]
fn refutes_arithmetic() {
    refutes(&[
        "goal 2 * (x / 2) <= x;",
        "goal 5 * (x / 5) + x mod 5 = x;",
        "typing Fits(x); goal Fits(x * x);",
        "typing Fits(x) and Fits(y); goal Fits(x * y);",
        "given 0 <= x <= 1000 and Fits(y) and 0 <= y; goal x * y <= max_int;",
        "given 0 <= i < n and 0 <= j < n; goal (i + j) mod n = i + j;",
        "given 0 < y; goal x / y * y = x;",
        "given 1 < x and 1 < y; goal x * y /= 91;",
        "given 0 <= n; goal 2 ** n <= max_int;",
        "given 0 <= n and 1 < x; goal x ** n /= 27;",
        "let q = 60 / y; given y = 0 or q = 7; goal y /= 0;",
        "given 0 <= n; goal 2 * Iterated_Sum(1, n, lambda(k: Z).(k)) = n * n;",
    ]);
}

#[test]
fn refutes_laws_of_strings() {
    refutes(&[
        "goal Reverse(S o T) = Reverse(S) o Reverse(T);",
        "given Is_Permutation(S, T); goal S = T;",
        "given 0 <= i <= j; goal |Prt_Btwn(i, j, S)| = j - i;",
        "given |S| = 1000 and S = <E> o T; goal |T| < 999;",
        "given S = <E> o T and T = <F> o U; goal <F> o <E> o U = S;",
        "given 0 < |S| and E = DeString(Prt_Btwn(0, 1, S)); goal Prt_Btwn(1, |S|, S) o <E> = S;",
        "given Is_Substring(S, T o U); goal Is_Substring(S, T) or Is_Substring(S, U);",
        "given Entries(S) = Entries(T) and |S| = |T|; goal Is_Permutation(S, T);",
        "goal (Multiset_Of(S) without Multiset_Of(T)) + Multiset_Of(T) = Multiset_Of(S);",
        "var s: Str(Z); typing For all k: Z, 0 <= k < |s| implies 5 < Element_At(k, s);
         goal s = Reverse(s);",
        "var s: Str(Z); given s = <1> o <2> o <3> o <4> o <5>; var t: Str(Z);
         given s = <x> o t; goal x = 2;",
        "var s, t: Str(Str(Z)); goal s o t = t o s;",
    ]);
}

#[test]
fn refutes_laws_of_orders_and_sets() {
    refutes(&[
        "given Is_Total_Preordering(Precedes) and Precedes(E, F) and Precedes(F, E); goal E = F;",
        "given Is_Total_Preordering(Precedes) and Is_Conformal_With(Precedes, S);
         given Is_Universally_Related(<E>, S, Precedes); goal Is_Conformal_With(Precedes, S o <E>);",
        "var r: Z * Z -> B; given For all a, b: Z, r(a, b) or r(b, a);
         given For all a, b, c: Z, r(a, b) and r(b, c) implies r(a, c); goal r(x, y);",
        "goal There exists G: Entry, G /= E;",
        "given E /= F; goal There exists G: Entry, G /= E and G /= F;",
        "var V, W: Set(Entry); goal ||V union W|| = ||V|| + ||W||;",
        "var V, W: Set(Z); typing For all k: Z, k is_in V implies 7 < k; goal ||V without W|| < 3;",
        "var V: Set(Str(Z)); goal For all s: Str(Z), s is_in V implies |s| < 2;",
        "given 0 <= n; goal ||{k: Z | 0 <= k < n and A(k) = x}|| < 2;",
        "var V: Powerset(Z); goal Is_Finite(V);",
        "var f: Entry -> Z; goal Sum(f[E := 1]) = Sum(f) + 1;",
    ]);
}

#[test]
fn refutes_claims_about_arrays() {
    let cases = [
        "given 0 <= n <= 1000 and (For all a, b: Z, 0 <= a < b and b < n implies A(a) <= A(b));
         given 0 <= i < n and A(i) <= x; goal For all k: Z, 0 <= k <= i implies A(k) < x;",
        "given For all k: Z, 0 <= k <= 999 implies A(k) = 7; given 0 <= i <= 999; goal A(i) = 8;",
        "given For all k: Z, 0 <= k < 9 implies A(k) < A(k + 1); goal A(9) = A(0) + 10;",
        "given For all k: Z, 0 <= k < 8 implies A(k) = k * k; goal x = 0;",
        "given 0 <= i <= 999 and 0 <= j <= 999; goal A[i := A(j)] = A;",
        "given 0 <= i <= 1000; goal A(i) < 5 or i < 1000;",
        "given 0 <= i < j and j < n and n <= 1000; let D = A[i := A(j)];
         goal Is_Permutation(Iterated_Concatenation(0, n - 1, Cells(A)),
             Iterated_Concatenation(0, n - 1, Cells(D)));",
        "given 0 <= i <= j and j <= max_int;
         given (For all k: Z, 0 <= k < i implies C(k) < x) and (For all k: Z, j <= k implies x < C(k));
         goal i + j <= max_int;",
        "var G: Z -> Z -> B; given For all a, b: Z, 1 <= a <= 50 and 1 <= b <= 50 implies G(a)(b);
         given 1 <= i <= 51; goal G(i)(1);",
        "axiom For all k: Z, 0 < C(k); goal 1 < C(x);",
    ];
    for case in cases {
        refutes(&[&format!("{ARRAY} {case}")]);
    }
}

#[test]
fn refutes_claims_about_inductive_types() {
    let tree = "data Tree = Leaf | Node(Left: Tree, Label: Z, Right: Tree); var t, u: Tree;
        data Color = Red | Green | Blue;
        define Mirror(t: Tree): Tree is
            if Is_Leaf(t) then Leaf else Node(Mirror(t.Right), t.Label, Mirror(t.Left));
        define In_Order(t: Tree): Str(Z) is
            if Is_Leaf(t) then Empty_String(Z) else In_Order(t.Left) o <t.Label> o In_Order(t.Right);";
    for case in [
        "claim For all t: Tree, Mirror(t) = t;",
        "claim In_Order(Mirror(t)) = In_Order(t);",
        "claim In_Order(t) = In_Order(u) implies t = u;",
        "claim Size(t) < 12;",
        "claim For all c: Color, c = Red or c = Green;",
    ] {
        refutes(&[&format!("{tree} {case}")]);
    }
    assert!(search(&format!("{tree} claim Leaf.Label = 0;")).1.is_none());
}

#[test]
fn refutes_claims_about_long_arrays() {
    let count = "define Count(f: Z -> Z, e: Z): Z is Occurs_Ct(e, Iterated_Concatenation(1, 1000000, Cells(f)));";
    for case in [
        "given 1 <= i <= 1000000; goal Count(A[i := 5], x) = Count(A, x);",
        "given (For all e: Z, Count(A, e) = Count(C, e)) and A(1) = 3; goal C(1) = 3;",
        "given Iterated_Sum(1, 500, A) = 1007; goal A(1) = A(500);",
        "given ||{k: Z | 0 <= k < 900 and A(k) = 0}|| = 850; goal A(0) = 0;",
        "given For all a, b: Z, 1 <= a < b and b <= 50 implies C(a) /= C(b); goal C(1) = 1;",
        "given For all k: Z, C(k) = k + x; goal C(y) = y;",
    ] {
        refutes(&[&format!("{count} {case}")]);
    }
}

#[test]
fn decides_quantifiers_over_collections() {
    refutes(&[
        "goal There exists W: Str(Entry), S = T o W;",
        "given |S| = 3; goal There exists V, W: Str(Entry), S = V o <E> o W and |V| = |W|;",
        "given For all V, W: Str(Entry), S = V o W implies |V| < 3; goal |S| < 2;",
        "goal There exists f: Z -> Z, (For all k: Z, f(k) = A(k) + 1) and 0 < f(x);",
        "goal There exists V: Set(Z), (For all k: Z, k is_in V iff k < x) and y is_in V;",
        "given For all s: Str(Z), |Reverse(s)| = |s|; goal x = 0;",
        "given For all k: Z, x <= k * k; goal x < 0;",
    ]);
}

#[test]
fn refutes_claims_about_each_entry() {
    let text =
        "define Is_Text(s: Str(Z)): B is For all k: Z, 0 <= k < |s| implies 32 <= Element_At(k, s);
        var s, t: Str(Z); typing Is_Text(s);";
    refutes(&[
        &format!("{text} goal Is_Text(s o t);"),
        &format!("{text} given |s| = 900; goal not Is_Text(Reverse(s) o <x>);"),
        &format!(
            "{text} given For all k: Z, 0 <= k < |t| implies Element_At(k, t) = k; goal |t| < 2;"
        ),
    ]);
    assert!(search(&format!("{text} goal Is_Text(s o s);")).1.is_none());
}

#[test]
fn keeps_values_small() {
    let claim = "given 2 <= |S| and S = T o U and 0 <= x; goal |T| + x < |U|;";
    assert_eq!(shown(claim, "|S|"), "2");
    assert_eq!(
        shown(
            "typing Fits(x) and Fits(y) and Fits(z); goal Fits(x + 1) or y = z;",
            "|y| + |z| < 20"
        ),
        "true"
    );
}

#[test]
fn shows_the_witness_that_fails() {
    let (_, model) = search("claim For all m: Z, 0 <= m implies Factorial(m) /= 479001600;");
    assert_eq!(model.expect("a counterexample").witnesses(), [("m".into(), "12".into())]);
}

#[test]
fn names_the_witnesses_of_a_false_theorem() {
    let (_, model) = search("goal For all m: Z, 0 <= m implies (For all s: Str(B), |s| + m /= 0);");
    let expected = [("m", "0"), ("s", "Empty_String")].map(|(a, b)| (a.into(), b.into()));
    assert_eq!(model.expect("a counterexample").witnesses(), expected);
}

#[test]
fn finds_nothing_for_the_true_or_the_unspecified() {
    for case in [
        "goal Reverse(S o T) = Reverse(T) o Reverse(S);",
        "goal 0 <= x * x;",
        "given For all k: Z, A(k) < A(k + 1); goal A(0) < A(50);",
        "given |S| = 2; goal DeString(S) = E;",
        "goal x / 0 = 0;",
        "goal There exists V, W: Str(Entry), S o <E> o T = V o <E> o W;",
        "given For all s: Str(Z), |s| < 50; goal x = 0;",
        "unspecified u: Z; goal u = 0;",
        "goal There exists k: Z, x < k * k;",
    ] {
        assert!(search(case).1.is_none(), "{case}");
    }
}
