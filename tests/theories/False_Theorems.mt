-- A false theorem is refuted, and gives nothing to what cites it or stands after it.
Precis False_Theorems;
    Theorem Squares_Grow: For all n: Z, n * n > n; -- refuted: theorem

    Theorem Cites_It: 1 * 1 > 1;
    Proof
        By Squares_Grow(1); -- refuted: step
    end Cites_It;

    Theorem Comes_After: 0 * 0 > 0; -- refuted: theorem

    Theorem Holds_Anyway: 3 * 3 > 3;
    Proof
        By Squares_Grow(3);
    end Holds_Anyway;

    Theorem Has_A_Wrong_Step: For all s: Str(Z), Reverse(s) = s;
    Proof
        Have |s| <= 1; -- refuted: step
    end Has_A_Wrong_Step;

    Theorem Rests_On_The_Step: Reverse(<1> o <2>) = <1> o <2>; -- refuted: theorem

    -- The hypothesis holds only of measures that are not negative.
    Theorem Descends_For_Ever: For all n: Z, n < n;
    Proof
        Induction on n;
        By Induction(n - 1); -- refuted: step
    end Descends_For_Ever;

    Theorem Misses_A_Case: For all n: Z, n /= 0;
    Proof
        Case n > 0 then end;
        Case n < 0 then end;
    end Misses_A_Case; -- refuted: theorem

    Theorem Leaks_A_Supposition: For all n: Z, n > 0;
    Proof
        Suppose n > 5 then
            Have n > 0;
        end;
    end Leaks_A_Supposition; -- refuted: theorem
end False_Theorems;
