//! The layout of each construct.

use resolvent_syntax::concrete;

use crate::formats;
use crate::scattering::respace;

/// Checks that the tokens of `expected` are laid out so from one line, and from a line each.
#[track_caller]
fn lays_out(expected: &str) {
    let file = concrete::read(expected).unwrap();
    for gap in [" ", "\n"] {
        formats(&respace(&file, || gap.into()), expected);
    }
}

#[test]
fn operators_are_spaced_and_brackets_are_not() {
    for (written, expected) in [
        ("a+b*-c**2>=F (x ,y) .z", "a + b * -c ** 2 >= F(x, y).z"),
        ("a- -b=- -c-(-1)", "a - -b = - -c - (-1)"),
        ("< # E >o# S=<x>", "<#E> o #S = <x>"),
        ("<x>=S", "<x> = S"),
        ("| s |<|| t ||", "|s| < ||t||"),
        ("| | s | |=||a|-1|", "| |s| | = ||a| - 1|"),
        ("x is_in{y :Z||y|>0}union(1 .. n)", "x is_in {y: Z | |y| > 0} union (1..n)"),
        ("not(a)and Q :: F ( op>=,op - )", "not (a) and Q::F(op >=, op -)"),
        ("f=lambda(i:Z) . (A [ i ])", "f = lambda (i: Z).(A[i])"),
        ("f=Sum (s)+{ {1 if a;2 otherwise ; } }", "f = Sum(s) + {{1 if a; 2 otherwise;}}"),
        ("t=\"a  --b\"o<' '>", "t = \"a  --b\" o <' '>"),
    ] {
        let unit = |claim| format!("Precis P;\n    Theorem T: {claim};\nend P;\n");
        formats(&unit(written), &unit(expected));
    }
}

#[test]
fn concepts_keep_their_spellings() {
    lays_out(
        "\
Concept Box_Template(type Entry; eval Size: Integer; Def Fits(e: Entry): B);
    uses String_Theory, Set_Theory;
    requires 0 < Size;
    Shared Variables
        Abstract_Var Count: N;
        initialization ensures Count = 0;
    end;
    Type Family Box is modelled by Cart_Prod Items: Str(Entry); Marks: N; end;
        exemplar X;
        Constraints |X.Items| <= Size;
        initialization
            affects Count;
            ensures Count = #Count + 1;
    end Box;
    Family Old is modeled by Z;
        exemplar Y;
    Oper Put(alt E: Entry; upd X: Box);
        restores Count;
        ensures X.Items = <#E> o #X.Items;
end Box_Template;
",
    );
}

#[test]
fn realizations() {
    lays_out(
        "\
Realization Array_Realiz(
        Operation Same(restores E, F: Entry): Boolean;
            ensures Same = (E = F);
        evaluates Spare: Integer
    ) for Box_Template;
    Facility Queues is Queue_Template(Entry, 4) realized by Circular_Array_Realiz
        enhanced by Sorting_Capability(At_Most_As_Large_As)
            realized by Selection_Sort_Realization(Are_In_Order);
    Type Cell = Record Item: Entry; end;
    Type Box is represented by Record
            Cells: Array 0..Size - 1 of Entry;
            Count, Marks: Integer;
        end;
        convention 0 <= X.Count;
        correspondence involves Count;
            Conc.X = X.Count;
        initialization
            X.Count := 0;
        end;
    end;
    Operation Drain(updates X: Box);
    Recursive Procedure
        decreasing X.Count;
        Var I, J: Integer;
        While I < 3 do
            if I = 0 then
            else
                X.Cells[I] :=: E;
            end;
        end;
        While (J > 0)
            changing I, J;
            maintaining true;
            decreasing J, I;
        do
            Remember;
            Confirm J > 0;
        end;
    end Drain;
end Array_Realiz;
",
    );
    lays_out("Facility Stacks is Stack_Template(Integer, 4) externally realized by Fast;\n");
}

#[test]
fn definitions_and_proofs() {
    lays_out(
        "\
Theory Trees;
    Definition (a: Z) - (b: Z): Z;
    Definition -(a: Z): Z;
    Definition ||(s: Set(Z))||: N;
    Inductive Type Tree(T: SSet) is Leaf | Fork(Left, Right: Tree(T));
    Inductive Type Term is
        Number(Value: N)
        | Plus(First, Second: Term)
        | Times(Multiplier, Multiplicand: Term)
        | Double(Inner: Term);
    Inductive Definition Size(t: Tree(Z)): N is
        (i.) Size(Leaf) = 0;
        (ii.) Size(Fork(l, r)) = Size(l) + Size(r);
    Definition Down(n: N): N = if n = 0 then 0 else Down(n - 1);
        decreasing n;
    Lemma Small: For all n: N, Down(n) = 0;
    Proof
        Induction on n;
        Case (n = 0) then
            Have Down(0) = 0;
            Proof
                By Induction(n);
            end;
        end;
        Otherwise
            Choose m: N such that n = m + 1;
            Suppose m > 0 then
                Chain Down(n) = 0;
                Chain Down(n)
                    = Down(m)
                    >= 0;
            end;
            Witness m, n;
        end;
    end Small;
    Proof of Other;
        By Small;
    end Other;
end Trees;
",
    );
}

#[test]
fn long_lines_break_at_their_loosest_joints() {
    lays_out(
        "\
Facility Long;
    Definition Longest(X, Y: Z -> Z, i, j: N): N =
        if i = 0 or j = 0 then 0
        else if X(i) = Y(j) then Longest(X, Y, i - 1, j - 1) + 1
        else max(Longest(X, Y, i - 1, j), Longest(X, Y, i, j - 1));
    Definition Sign(Quantity: Z): Z =
        {{
            Positive_Result if Quantity > 0;
            Negative_Result if Quantity < 0;
            Neutral_Result_Otherwise otherwise;}};
    Theorem Subset_Of_Finite:
        For all T: SSet, For all A: Powerset(T), For all C: Set(T),
            A is_subset_of C implies Is_Finite(A) and ||A|| <= ||C||;
    Operation Partition(updates Entries: Row; evaluates Pivot, Lowest, Highest: Integer;
            replaces Left, Right: Integer);
        ensures 0 <= Right < Left <= 101 and (For all k: Z, 1 <= k < Left implies A(k) <= Pivot) and
            (Left <= Right implies
                (There exists k: Z such that Left <= k <= 100 and Pivot <= A(k)) and
                (There exists k: Z such that 1 <= k <= Right and A(k) <= Pivot)) and
            Left > 0;
    Procedure
        If Day = 366 or
                (Day = 365 and (Year mod 4 /= 0 or (Year mod 100 = 0 and Year mod 400 /= 0))) then
            Report_The_Result(Number_Of_Entries_Seen, Number_Of_Entries_Moved, Left + Right,
                Highest - Lowest);
        end;
    end Partition;
end Long;
",
    );
}
