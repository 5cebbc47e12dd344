Realization Pair_Realiz for Pair_Template;
    Shared Variables
        Var A, B: Integer;
        correspondence Conc.X = A and Conc.Y = B;
    end;

    Procedure Reset(); -- rejects E0205: Procedure Reset(); preserves A;
        A := 0; -- breaks clears: A := 7;
    end Reset;
end Pair_Realiz;
