//! One mistake gives one error, at its line and in plain words, and the rest is still read.

use resolvent_syntax::ast::{Item, SyntaxErrorKind};
use resolvent_syntax::parse;

use crate::in_procedure;

/// Each error as `line: message / hint`.
fn errors(text: &str) -> Vec<String> {
    let line = |offset: u32| 1 + text[..offset as usize].matches('\n').count();
    (parse(text).errors.into_iter())
        .map(|error| {
            format!(
                "{}: {} / {}",
                line(error.span.start),
                error.message,
                error.hint.unwrap_or_default()
            )
        })
        .collect()
}

pub fn assert_single_errors(cases: impl IntoIterator<Item = (String, usize, &'static str)>) {
    let wrong: Vec<_> = (cases.into_iter())
        .filter_map(|(text, line, words)| match &errors(&text)[..] {
            [only] if only.starts_with(&format!("{line}: ")) && only.contains(words) => None,
            found => Some(format!("{text}\nshould say {words:?} on line {line}, not {found:#?}")),
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn mistakes_in_statements() {
    let cases = [
        ("X := 1\nY := 2;", 2, "`;` is missing after `1`"),
        ("X = 1;", 2, "write `:=`"),
        ("If A then P();\nelse if B then P();\nend;", 2, "needs its own `end;`"),
        ("If A\nP(); end;", 3, "expected `then`"),
        ("If A == B then P(); end;", 2, "write `=`"),
        ("If A || B then P(); end;", 2, "write `or`"),
        ("If X := 1 then P(); end;", 2, "`=` compares"),
        ("If 0 < X < 9 then P(); end;", 2, "cannot be chained"),
        ("If A then P(); end if;", 2, "write just `end;`"),
        ("If A then P(); End;", 2, "expected `end`"),
        ("while A decreasing X; do P(); end;", 2, "expected `While`"),
        ("While A\nmaintaing true;\ndecreasing X; do P(); end;", 3, "expected `maintaining`"),
        ("While A decreasing X;\nP(); end;", 3, "expected `do`"),
        ("While A maintaining a; maintaining b; do end;", 2, "twice"),
        ("P();\nVar X: Integer;", 3, "before the first statement"),
        ("Var X: Integer := 1;", 2, "initial value"),
        ("Var mod: Integer;", 2, "reserved"),
        ("return X;", 2, "its own name"),
        ("X++;", 2, "in full"),
        ("X += 1;", 2, "in full"),
        ("X := #X;", 2, "earlier value"),
        ("If A then P(); elsif X = 1 then P(); end;", 2, "`else If"),
        ("While A invariant a; decreasing X; do P(); end;", 2, "expected `maintaining`"),
        ("While A\ndecreases X; do P(); end;", 3, "expected `decreasing`"),
        ("assert X = 1;", 2, "expected `Confirm`"),
        ("Confirm forall i: Z, i = i;", 2, "`For all"),
        ("Confirm exists i: Z, i = i;", 2, "`There exists"),
        ("P;", 2, "not a statement"),
        ("P(X;", 2, "expected `)`"),
        ("X := |Q|;", 2, "mathematics"),
        ("X := -A ** 2;", 2, "two ways"),
        ("X := 1.5;", 2, "no fractions"),
        ("X := 1 $ 2;", 2, "no meaning"),
        ("Write(\"open);", 2, "not closed"),
        ("Write(“curly”);", 2, "curly"),
        (r#"Write("say \"hi\""); Write("\");"#, 2, "no escapes"),
        ("Write('word');", 2, "double quotes"),
        ("// note\nP();", 2, "not a RESOLVE comment"),
        ("Confirm a and b or c;", 2, "without parentheses"),
        ("Confirm a = b = c;", 2, "cannot be chained"),
        ("Confirm x = {{1 if +; 2 otherwise;}};", 2, "expected an expression"),
        ("P();\n(* open", 3, "not closed"),
    ];
    assert_single_errors(cases.map(|(text, line, words)| (in_procedure(text), line, words)));
}

#[test]
fn mistakes_in_declarations() {
    let cases = [
        ("", 1, "the start of a unit"),
        ("concept C; end;", 1, "expected `Concept`"),
        ("Concept C;\nend D;", 2, "write `end C;`"),
        ("Concept C;\nOperation P();", 1, "has no `end`"),
        ("Concept C; end C;\nConcept D; end D;", 2, "has ended"),
        ("Concept C(\nT); Operation P(); end;", 2, "`type`"),
        ("Concept C;\nOperation P(X: T);\nensures true; end;", 2, "parameter mode"),
        ("Concept C;\nOperation P(updates X: T, updates Y: T); end;", 2, "separated by `;`"),
        ("Concept C;\nOperation P; end;", 2, "parentheses"),
        ("Concept C; Operation P();\nensure true; end;", 2, "expected `ensures`"),
        ("Enhancement E;\nOperation P(); end;", 1, "expected `for`"),
        ("Realization R for C; Procedure P();\nensures true; end; end;", 2, "no contract"),
        ("Realization R for C; Procedure P();\nend Q; end R;", 2, "write `end P;`"),
        ("Realization R for C;\nProcedure P(); X := 1;\nProcedure Q(); end; end R;", 2, "no `end`"),
        ("Facility F; Oper P(upd X: T);\nProcedure P(upd X: T); end P; end F;", 2, "repeat"),
        ("Facility F; Oper P(); Procedure If A then end; end;\nend P; end F;", 2, "closes nothing"),
    ];
    assert_single_errors(cases.map(|(text, line, words)| (text.to_string(), line, words)));
}

#[test]
fn several_mistakes_are_reported_and_the_rest_is_kept() {
    let text = "Facility F; uses A;
        Operation P(); requires 1 +;
        Procedure X := ; Y = 2; Q() end P;
        Type T = 3;
        Operation Q(); Procedure If then Z := (1; end; end Q;
    end F;";
    let lines: Vec<_> = errors(text).iter().map(|error| error[..1].to_string()).collect();
    assert_eq!(lines, ["2", "3", "3", "3", "4", "5", "5"]);
    let unit = parse(text).unit.unwrap();
    assert_eq!(unit.uses.len(), 1);
    assert!(matches!(unit.items[..], [Item::Operation(_, Some(_)), Item::Operation(_, Some(_))]));
}

#[test]
fn what_is_not_read_is_one_unsupported_error() {
    for text in [
        "Profile P short_for Q for C; end P;",
        "Precis P; Categorical Definition introduces N: SSet related by true; Def K: N; end;",
        "Realization R(Realization S for D) for C; end R;",
        &in_procedure("Case X of when 1 do If A then end; when 2 do P(); end; P();"),
        &in_procedure("Case X of when 1 do P(); end; when 2 do P(); end; end; P();"),
        &in_procedure("Facility F is C realized by R; Var X: T; P(X);"),
        "Realization R(Realization S(Operation P();) for D;) for C; end R;",
    ] {
        let kinds: Vec<_> = parse(text).errors.iter().map(|error| error.kind).collect();
        assert_eq!(kinds, [SyntaxErrorKind::Unsupported], "{text}");
    }
}
