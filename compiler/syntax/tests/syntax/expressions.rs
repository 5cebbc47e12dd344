//! Precedence and the forms of expressions, shown as fully bracketed text.

use resolvent_syntax::ast::*;

use crate::{in_procedure, well_formed};

#[test]
fn assertions_group_as_mathematics_does() {
    for (text, expected) in [
        ("a + b * c - d", "(Minus (Plus a (Times b c)) d)"),
        ("a ** b ** c", "(Power a (Power b c))"),
        ("-a mod b", "(Mod (Negate a) b)"),
        ("n -1", "(Minus n 1)"),
        ("0 <= i < n <= m", "(And (And (LessEqual 0 i) (Less i n)) (LessEqual n m))"),
        ("a > b >= c", "(And (Greater a b) (GreaterEqual b c))"),
        ("a and b implies c or d", "(Implies (And a b) (Or c d))"),
        ("a implies b implies c", "(Implies a (Implies b c))"),
        ("not a and b", "(And (Not a) b)"),
        ("a = not b and c", "(And (Equal a (Not b)) c)"),
        ("not <x> is_substring_of s", "(Not (IsSubstringOf (Angles x) s))"),
        ("a which_entails b and c", "(WhichEntails a (And b c))"),
        ("A * C -> D -> E", "(Arrow (Times A C) (Arrow D E))"),
        ("x is_in 1..n + 1", "(IsIn x (Range 1 (Plus n 1)))"),
        ("s ~ t without u", "(Without (Without s t) u)"),
        ("rem rem div div Sum", "(Divide (Rem rem div) Sum)"),
        ("u o v : Str(T: SSet)", "(: (Concatenate u v) (Str (: T SSet)))"),
    ] {
        assert_eq!(assertion(text), expected, "{text}");
    }
}

#[test]
fn brackets_are_told_apart() {
    for (text, expected) in [
        ("||S|| + |s|", "(Plus (DoubleBars S) (Bars s))"),
        ("||a| - |b||", "(Bars (Minus (Bars a) (Bars b)))"),
        ("|||S|| - 1|", "(Bars (Minus (DoubleBars S) 1))"),
        ("<x>=s", "(Equal (Angles x) s)"),
        ("<<x>> o <-1>", "(Concatenate (Angles (Angles x)) (Angles (Negate 1)))"),
        ("{{1}, {}}", "(set (set 1) (set))"),
        ("{{{} if c; s otherwise;}}", "(cases c (set) s)"),
        ("(a, (b))", "(tuple a b)"),
        (
            "#P.Rem o #A(i) o #M.F(k)",
            "(Concatenate (Concatenate (# (. P Rem)) ((# A) i)) ((# (. M F)) k))",
        ),
        ("F::G(op +, op >=, op)", "(F::G Plus GreaterEqual op)"),
        ("A[i] = 'é' o \"a -- b\"", "(Equal (index A i) (Concatenate 'é' \"a -- b\"))"),
    ] {
        assert_eq!(assertion(text), expected, "{text}");
    }
}

#[test]
fn binders_reach_as_far_right_as_they_can() {
    for (text, expected) in [
        ("a and For all x, y: T, p or q", "(And a (ForAll x:T y:T (Or p q)))"),
        ("for all x: T, y: U where c, p", "(ForAll x:T y:U c p)"),
        ("For all n: N, n: Z", "(ForAll n:N (: n Z))"),
        ("not There exists unique x: T such that p", "(Not (ExistsUnique x:T p))"),
        ("(Sum x: T, f(x)) = Sum", "(Equal (Sum x:T (f x)) Sum)"),
        ("Big_Sum x: T of {x}", "(Sum x:T x)"),
        ("Concatenation i: Z where c, <i>", "(Concatenation i:Z c (Angles i))"),
        ("{x: T | |x| > 0}", "(SetOf x:T (Greater (Bars x) 0))"),
        ("{x: T, p}", "(SetOf x:T p)"),
        ("f = lambda (x: T).(x) and p", "(And (Equal f (Lambda x:T x)) p)"),
        ("if a then b", "(cases a b)"),
        ("Cart_Prod x, y: Z; end", "(product x:Z y:Z)"),
    ] {
        assert_eq!(assertion(text), expected, "{text}");
    }
}

#[test]
fn code_has_the_usual_precedence() {
    for (text, expected) in [
        ("a or b and not c", "(Or a (And b (Not c)))"),
        ("a < b = c", "(Equal (Less a b) c)"),
        ("not a < b", "(Not (Less a b))"),
        ("-a mod b * c", "(Times (Mod (Negate a) b) c)"),
        ("a - b - c ** d ** e", "(Minus (Minus a b) (Power c (Power d e)))"),
        ("F.G(A[i].R[j])", "((. F G) (index (. (index A i) R) j))"),
    ] {
        let (unit, tree) = well_formed(&in_procedure(&format!("x := {text};")));
        let Item::Operation(_, Some(body)) = &unit.items[0] else { panic!() };
        let StatementKind::Assign(_, value) = body.statements[0].kind else { panic!() };
        assert_eq!(show(&tree, value), expected, "{text}");
    }
}

#[test]
fn a_span_covers_the_parentheses_of_the_operands() {
    let text = "Concept C; requires (a + b) * (c); end;";
    let (unit, tree) = well_formed(text);
    assert_eq!(&text[tree[unit.requires.unwrap()].span.range()], "(a + b) * (c)");
}

fn assertion(text: &str) -> String {
    let (unit, tree) = well_formed(&format!("Concept C; requires {text}; end;"));
    show(&tree, unit.requires.unwrap())
}

fn show(tree: &Tree, id: ExprId) -> String {
    let form = |head: &str, parts: &[ExprId]| {
        let parts: String = parts.iter().map(|&part| format!(" {}", show(tree, part))).collect();
        format!("({head}{parts})")
    };
    let declare = |variables: &[MathVariable]| -> String {
        variables
            .iter()
            .map(|bound| format!(" {}:{}", bound.name.name, show(tree, bound.ty)))
            .collect()
    };
    match &tree[id].kind {
        ExprKind::Integer(value) => value.to_string(),
        ExprKind::Character(value) => format!("{value:?}"),
        ExprKind::Text(value) => format!("{value:?}"),
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Qualified(facility, name) => format!("{}::{}", facility.name, name.name),
        ExprKind::Field(whole, field) => format!("(. {} {})", show(tree, *whole), field.name),
        ExprKind::Call(callee, arguments) => form(&show(tree, *callee), arguments),
        ExprKind::Index(array, index) => form("index", &[*array, *index]),
        ExprKind::Old(inner) => form("#", &[*inner]),
        ExprKind::Unary(op, inner) => form(&format!("{op:?}"), &[*inner]),
        ExprKind::Binary(op, _, left, right) => form(&format!("{op:?}"), &[*left, *right]),
        ExprKind::Operator(op) => format!("{op:?}"),
        ExprKind::Cases { arms, otherwise } => {
            let parts = arms.iter().flat_map(|&(test, value)| [test, value]).chain(*otherwise);
            form("cases", &parts.collect::<Vec<_>>())
        }
        ExprKind::Bind { binder, variables, condition, body } => {
            let parts: Vec<_> = condition.iter().chain([body]).copied().collect();
            form(&format!("{binder:?}{}", declare(variables)), &parts)
        }
        ExprKind::Set(members) => form("set", members),
        ExprKind::Tuple(members) => form("tuple", members),
        ExprKind::CartesianProduct(fields) => format!("(product{})", declare(fields)),
        ExprKind::Typed(value, ty) => form(":", &[*value, *ty]),
        ExprKind::Error => "?".into(),
    }
}
