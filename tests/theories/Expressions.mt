-- Inductive types: constructors, tests, fields, and definitions by cases.
Precis Expressions;
    Inductive Type Term is Number(Value: N) | Plus(First, Second: Term) | Double(Inner: Term);
    -- rejects E0206: Inductive Type Term is Plus(First, Second: Term) | Double(Inner: Term);
    -- rejects E0102: Inductive Type Term is Number(Value: N) | Plus(First, Second: Term) | Double(Inner: Term -> B);
    -- rejects E0204: Inductive Type Term is Number(Value: N) | Plus(First, Second: Term) | Double(First: Term);
    Inductive Type Maybe(T: SSet) is Nothing | Just(Content: T);
    Definition Table(T: SSet): SSet = Z -> Maybe(T);

    Inductive Definition Worth(t: Term): N is
        (i.) Worth(Number(n)) = n; -- breaks definition: (i.) Worth(Number(n)) = n - 1;
        (ii.) Worth(Plus(a, b)) = Worth(a) + Worth(b); -- rejects E0204: (ii.) Worth(Plus(a, a)) = Worth(a);
        -- rejects E0102: (ii.) Worth(Plus(a, Number(n))) = n;
        (iii.) Worth(Double(a)) = 2 * Worth(a); -- rejects E0501:
        -- breaks definition: (iii.) Worth(Double(a)) = Worth(Double(a)) + 1;
        -- rejects E0102: (iii.) Worth(Number(a)) = 0;

    Inductive Definition Without_Doubles(t: Term): Term is
        (i.) Without_Doubles(Number(n)) = Number(n); -- breaks definition: (i.) Without_Doubles(Number(n)) = Number(-n);
        (ii.) Without_Doubles(Double(a)) = Plus(Without_Doubles(a), Without_Doubles(a));
        (iii.) Without_Doubles(Plus(a, b)) = Plus(Without_Doubles(a), Without_Doubles(b));

    Definition Leftmost(t: Term): N =
        if Is_Number(t) then t.Value else if Is_Plus(t) then Leftmost(First(t)) else Leftmost(t.Inner);
        -- breaks definition: if Is_Number(t) then t.Value else Leftmost(First(t));

    Theorem Same_Worth: For all t: Term, Worth(Without_Doubles(t)) = Worth(t);
    -- breaks theorem: Theorem Same_Worth: For all t: Term, Without_Doubles(t) = t;
    Theorem Leftmost_Is_Part: For all t: Term, Leftmost(t) <= Worth(t);
    -- breaks theorem: Theorem Leftmost_Is_Part: For all t: Term, Leftmost(t) = Worth(t);
    Theorem Distinct: For all a, b: Term, Double(a) /= Plus(a, b) and Double(a) /= a and |Double(a)| = |a| + 1;
    Theorem Injective: For all T: SSet, For all x, y: T, Just(x) = Just(y) implies x = y;
    Theorem Exhaustive: For all m: Table(Z), m(0) = Nothing or m(0) = Just(Content(m(0)));
    -- breaks theorem: Theorem Exhaustive: For all m: Table(Z), m(0) = Just(Content(m(0)));
    -- rejects E0301: Theorem Exhaustive: For all m: Table, true;
    -- rejects E0301: Theorem Exhaustive: For all t: Term, t /= Nothing;
end Expressions;
