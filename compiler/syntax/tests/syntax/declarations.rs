//! Units and what they declare, in their various spellings.

use resolvent_syntax::ast::*;

use crate::{in_procedure, well_formed};

#[test]
fn a_header_names_its_parameters_and_subjects() {
    let (unit, _) = well_formed(
        "Realization R(type T, U; Operation Less(rest x, y: T): Boolean; ensures true;
            eval Size: Integer; Def F(x: T): B) with_profile P for E of C; uses A, D; end;",
    );
    use UnitParameter::*;
    assert!(matches!(
        &unit.parameters[..],
        [Type(_), Type(_), Operation(less), Constant(_), Definition(_)] if less.parameters.len() == 2
    ));
    assert_eq!((&*unit.enhancement.unwrap().name, &*unit.concept.unwrap().name), ("E", "C"));
    assert_eq!(unit.uses.len(), 2);
}

#[test]
fn a_file_may_be_one_facility_declaration() {
    let (unit, _) = well_formed(
        "Facility F is C(Integer, 3) externally realized by R enhanced by E realized by S(G::H);",
    );
    let [Item::Facility(facility)] = &unit.items[..] else { panic!() };
    assert_eq!(&*unit.name.name, "F");
    assert!(
        matches!(&facility.parts[..], [first, second] if first.externally && !second.externally)
    );
}

#[test]
fn the_end_of_a_type_is_optional() {
    for end in ["end;", "end T; end C;", "end; end;", "end C;"] {
        let (unit, _) =
            well_formed(&format!("Concept C; Family T is modeled by Z; exemplar t; {end}"));
        assert!(matches!(unit.items[..], [Item::Family(_)]));
        let (unit, _) = well_formed(&format!("Facility C; Type T = Record A: U; end; {end}"));
        assert!(matches!(unit.items[..], [Item::Type(_)]));
    }
}

#[test]
fn shared_state_is_the_same_with_or_without_its_block() {
    use Item::*;
    for state in [
        "Shared Variables Abstract_Var n: N; constraint n < 9; initialization ensures n = 0; end;",
        "Var n: N; Constraint n < 9; Facility_Initialization ensures n = 0;",
    ] {
        let (unit, _) =
            well_formed(&format!("Shared Concept C; {state} Oper P(); affects n; clears m; end;"));
        let [AbstractVariable(_), Constraint(_), Initialization(start), Operation(p, None)] =
            &unit.items[..]
        else {
            panic!("{:?}", unit.items)
        };
        assert!(start.body.is_none() && start.contract.ensures.is_some());
        assert!(matches!(p.contract.affects[..], [(Mode::Updates, _), (Mode::Clears, _)]));
    }
    let (unit, _) = well_formed(
        "Realization R for C; Shared Variables Var k: Integer; convention k > 0;
            correspondence involves n; Conc.n = k; initialization k := 1; end; end; end R;",
    );
    assert!(matches!(
        &unit.items[..],
        [Variable(_), Convention(_), Correspondence(_), Initialization(start)] if start.body.is_some()
    ));
}

#[test]
fn definitions_are_named_by_their_spelling() {
    let (unit, _) = well_formed(
        "Precis P; Definition (a: T) >= (b: T): B; Def |(a: T)|: N is 0; Def ||(a: T)||: N;
            Def <(a: T)>: T; Def -(a: T): T; Def 0: T; Def Var V: Z; Defines W: Z;
            Implicit Definition H(k: Z): Z is 2 * H(k) = k;
            Inductive Definition D(k: N): N is (i.) D(0) = 1; (ii) D(k + 1) = 2;
            Definition R(m, n: N, b: B): N = R(m, n, b); decreasing m, n; end P;",
    );
    let shown: Vec<_> = (unit.items.iter())
        .map(|item| {
            let Item::Definition(definition) = item else { panic!() };
            format!("{}/{}", definition.name.name, definition.parameters.len())
        })
        .collect();
    assert_eq!(shown.join(" "), ">=/2 |_|/1 ||_||/1 <_>/1 -/1 0/0 V/0 W/0 H/1 D/1 R/3");
}

#[test]
fn a_theorem_needs_no_label() {
    let (unit, _) =
        well_formed("Precis P; Lemma: true; Type Theorem T_: true; Axiom 3: true; end;");
    let shown: Vec<_> = (unit.items.iter())
        .map(|item| {
            let Item::Theorem(theorem) = item else { panic!() };
            (&*theorem.name.name, theorem.is_axiom)
        })
        .collect();
    assert_eq!(shown, [("Lemma", false), ("T_", false), ("3", true)]);
}

#[test]
fn most_keywords_are_also_names() {
    for name in ["Type", "Proc", "rest", "rem", "Record", "Case", "all", "Sum", "Größe", "Remember"]
    {
        well_formed(&in_procedure(&format!(
            "Var {name}: {name}; {name} := {name}({name}); Confirm {name} = #{name}.{name};"
        )));
    }
}

#[test]
fn comments_are_kept_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "\u{FEFF}-- é *)\nConcept\u{A0}C; (* -- ü\n *)\tend;".replace('\n', line_end);
        let (_, tree) = well_formed(&text);
        let comments: Vec<_> = tree.comments.iter().map(|span| &text[span.range()]).collect();
        assert_eq!(comments, ["-- é *)", &format!("(* -- ü{line_end} *)")]);
    }
}
