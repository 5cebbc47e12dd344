Realization Tally_Realiz for Digit_Bag_Template;
    Definition Total(T: Z -> Z): Z =
        T(0) + T(1) + T(2) + T(3) + T(4) + T(5) + T(6) + T(7) + T(8) + T(9);

    Type Bag is represented by Record Tally: Array 0..9 of Integer; end;
        convention (For all d: Z, 0 <= d <= 9 implies 0 <= M.Tally(d)) and Total(M.Tally) <= Max_Size;
        correspondence For all d: Z, Multiplicity(d, Conc.M) = (if 0 <= d <= 9 then M.Tally(d) else 0);
    end;

    Procedure Add(evaluates D: Integer; updates M: Bag);
        Increment(M.Tally[D]); -- breaks ensures: M.Tally[D] := 1;
    end Add;

    Procedure Remove(evaluates D: Integer; updates M: Bag);
        Decrement(M.Tally[D]); -- breaks ensures: M.Tally[D] := 0;
    end Remove;

    Procedure Count(evaluates D: Integer; restores M: Bag): Integer;
        Count := M.Tally[D];
    end Count;
end Tally_Realiz;
