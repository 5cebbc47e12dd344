-- Theorems about orders, for proofs to cite.
Precis Order_Laws;
    Theorem Total_Is_Reflexive:
        For all T: SSet, For all f: T * T -> B, Is_Total(f) implies Is_Reflexive(f);
    Theorem Integers_Are_Ordered: Is_Total_Ordering(lambda (i, j: Z).(i <= j));
    Theorem Converse_Of_Preordering:
        For all T: SSet, For all f: T * T -> B,
            Is_Total_Preordering(f) implies Is_Total_Preordering(lambda (x, y: T).(f(y, x)));
    Theorem Neighbours_Order_A_Range:
        For all T: SSet, For all f: T * T -> B, For all F: Z -> T, For all low, high, i, j: Z,
            Is_Transitive(f) and Is_Ordered(F, low, high, f) and low <= i < j <= high implies
                f(F(i), F(j));
    Proof
        Induction on j - i;
        Case i + 1 < j then
            By Induction(f, F, low, high, i, j - 1);
        end;
    end Neighbours_Order_A_Range;
    Theorem Least_Entry:
        For all T: SSet, For all f: T * T -> B, For all s: Str(T),
            Is_Total_Preordering(f) and |s| > 0 implies
                There exists x: T such that
                    x is_in Entries(s) and Is_Universally_Related(<x>, s, f);
    Proof
        Induction on s;
        Choose rest: Str(T), y: T such that s = rest o <y>;
        Case |rest| = 0 then
            Witness y;
        end;
        Otherwise
            By Induction(f, rest);
            Choose x: T such that x is_in Entries(rest) and Is_Universally_Related(<x>, rest, f);
            Witness if f(x, y) then x else y;
        end;
    end Least_Entry;
end Order_Laws;
