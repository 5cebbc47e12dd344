//! What the evaluator decides, and what it must leave open.

use resolvent_logic::read::Reader;
use resolvent_logic::{Model, Value};

const NAMES: &str = "type Entry;
    type Student = Cart_Prod Name: Str(Z); Rank: Z; end;
    var A, outside: Z -> Z; var S: Str(Z); var U: Powerset(Str(Z)); var E: Entry; var unset: Z;
    unspecified odd: Z;
    data Color = Red | Shade(Is_Dark: B, Of: Entry);
    data Tree = Node(Left: Tree, Label: Z, Right: Tree) | Leaf;
    define Full(n: Z): Tree is if n <= 0 then Leaf else Node(Full(n - 1), n, Full(n - 1));
    define DeString(s: Str(Z)): Z where |s| = 1 is Element_At(0, s);
    define Factorial(n: Z): Z where 0 <= n is if n = 0 then 1 else n * Factorial(n - 1);
    define Stringify(f: Z -> Z): Z -> Str(Z) is lambda(i: Z).(<f(i)>);
    define Is_Total_Preordering(r: Student * Student -> B): B is
        (For all x, y: Student, r(x, y) or r(y, x)) and
        (For all x, y, z: Student, r(x, y) and r(y, z) implies r(x, z));";

fn show(text: &str) -> Option<String> {
    let mut reader = Reader::new(NAMES);
    let entry = reader.term("E");
    let mut model = Model::new(vec![(reader.problem.terms.sort_of(entry), 2)]);
    model.assign(&reader.problem.terms, entry, Value::Element(1));
    for (name, value) in [
        ("A", "lambda(i: Z).(if 1 <= i < 500 then 3 else if 500 <= i <= max_int then 7 else 0)"),
        ("outside", "lambda(i: Z).(0)"),
        ("S", "<2> o <-1> o <2>"),
        ("U", "{S} union {Empty_String(Z)}"),
    ] {
        let (symbol, value) = (reader.term(name), reader.term(value));
        let value = model.evaluate(&reader.problem.terms, value).unwrap();
        model.assign(&reader.problem.terms, symbol, value);
    }
    let term = reader.term(text);
    model.show(&reader.problem.terms, term)
}

fn check(cases: &[&str], expected: Option<&str>) {
    for case in cases {
        assert_eq!(show(case).as_deref(), expected, "{case}");
    }
}

#[test]
fn shows_values() {
    for (term, text) in [
        ("<E> o <E>", "<e2, e2>"),
        ("Prt_Btwn(5, 9, S)", "Empty_String"),
        ("Reverse(Prt_Btwn(-4, 2, S))", "<-1, 2>"),
        ("Entries(S)", "{-1, 2}"),
        ("{x: Entry | x /= E}", "{e1}"),
        ("{i: Z | i < 0 or 3 < i}", "everything without {0..3}"),
        ("Multiset_Of(S) without Multiset_Of(<2> o <5>)", "{-1, 2}"),
        ("(X: max_int - 1, Y: -3)", "(X: max_int - 1, Y: -3)"),
        ("A[2 := 9]", "[1 -> 3, 2 -> 9, 3..499 -> 3, 500..max_int -> 7, otherwise 0]"),
        (
            "lambda(x: Entry, p: B).(p and x = E)",
            "[(e1, false) -> false, (e1, true) -> false, (e2, false) -> false, (e2, true) -> true]",
        ),
        ("Iterated_Concatenation(499, 500, Stringify(A))", "<3, 7>"),
        ("Iterated_Sum(0, 1000000, A)", "6998004"),
        ("Full(2)", "Node(Node(Leaf, 1, Leaf), 2, Node(Leaf, 1, Leaf))"),
        ("<Size(Full(3))> o <Full(3).Left.Label> o <||{c: Color | true}||>", "<15, 2, 5>"),
        ("Factorial(21)", "51090942171709440000"),
        ("<-7 / 2> o <-7 rem 2> o <-7 mod -2> o <7 / -2> o <0 ** 0>", "<-3, -1, 1, -3, 1>"),
        ("||U|| + ||{i: Z | A(i) = 3}|| + Sum(outside[4 := 10])", "511"),
    ] {
        assert_eq!(show(term).as_deref(), Some(text), "{term}");
    }
}

#[test]
fn shows_an_array_within_its_bounds() {
    let mut reader = Reader::new("");
    let [array, lower, upper] = ["lambda(i: Z).(i = 2)", "1", "9"].map(|text| reader.term(text));
    let shown = Model::default().show_array(&reader.problem.terms, array, lower, upper);
    assert_eq!(shown.as_deref(), Some("[1 -> false, 2 -> true, 3..9 -> false]"));
}

#[test]
fn decides_true_formulas() {
    let cases = [
        "For all i: Z, min_int <= A(i) <= max_int",
        "For all i: Z, not (1 <= i <= max_int) implies A(i) = outside(i)",
        "For all i: Z, 0 <= i < |S| implies Element_At(i, S) /= 0",
        "For all i, j: Z, 0 <= i < j and j <= max_int implies A(i) <= A(j)",
        "For all i: Z, 1 <= i < max_int implies A(i) <= A(i + 1)",
        "For all i: Z, There exists j: Z, j = i + 1",
        "For all i: Z, 0 <= i < 3000 implies A(i mod 1000) <= 7",
        "There exists k: Z, 2 * k = 1000000",
        "There exists k: Z, k * k = 49 and k < 0",
        "For all x: Z, Is_Substring(<x>, S) implies x <= 2",
        "For all s: Str(Z), s is_in U implies s = S or s = Empty_String",
        "For all s: Str(Z), There exists t: Str(Z), t = s",
        "For all V: Powerset(Entry), ||V|| <= 2",
        "Is_Total_Preordering(lambda(x, y: Student).(x.Rank >= y.Rank))",
        "A[3 := 3] = A and A[0 := 3] /= A",
        "{i: Z | 0 < i < 3} = {1} union {2} and not Is_Finite({i: Z | 0 < i})",
        "1 / 0 = 1 or true",
        "For all c: Color, Is_Red(c) or c = Shade(c.Is_Dark, c.Of)",
        "Full(1) = Node(Leaf, 1, Leaf) and Full(1) /= Leaf and Full(1) /= Node(Leaf, 2, Leaf)",
    ];
    check(&cases, Some("true"));
}

#[test]
fn decides_false_formulas() {
    let cases = [
        "For all i, j: Z, i < j implies A(i) <= A(j)",
        "For all i: Z, i /= 1000003",
        "There exists k: Z, 2 * k = 1000001",
        "There exists k: Z, For all j: Z, k = j + 1",
        "For all s: Str(Z), s is_not_in U",
        "For all x, y: Entry, x = y",
        "Is_Total_Preordering(lambda(x, y: Student).(x.Rank < y.Rank))",
        "Is_Permutation(S, <2> o <-1> o <-1>)",
        "odd = 1 and false",
        "For all t: Tree, Is_Node(t)",
        "For all t: Tree, t /= Full(2)",
    ];
    check(&cases, Some("false"));
}

#[test]
fn leaves_the_unspecified_open() {
    let cases = [
        "1 / 0 = 0",
        "2 ** (-1)",
        "Element_At(3, S)",
        "DeString(S)",
        "Factorial(-1)",
        "||{i: Z | 0 < i}||",
        "Sum(lambda(i: Z).(1))",
        "odd < 0",
        "Leaf.Label",
        "unset = 0",
        "For all i: Z, Element_At(i, S) <= 2",
    ];
    check(&cases, None);
}

#[test]
fn gives_up_on_what_it_cannot_finish() {
    let cases = [
        "For all k: Z, 0 <= k * k",
        "For all s: Str(Z), |s| < 50",
        "Factorial(1000000)",
        "Size(Full(40))",
        "7 ** max_int",
        "Iterated_Concatenation(1, max_int, Stringify(A))",
    ];
    check(&cases, None);
}
