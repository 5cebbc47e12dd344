-- Briggs and Torczon: two arrays that vouch for each other, so that clearing takes one step.
Realization Sparse_Realiz for Index_Set_Template;
    Type Index_Set is represented by Record
            Dense, Place: Array 1..Bound of Integer;
            Count: Integer;
        end;
        convention 0 <= S.Count <= Bound and
            (For all i: Z, 1 <= i <= S.Count implies 1 <= S.Dense(i) <= Bound and S.Place(S.Dense(i)) = i);
        correspondence Conc.S = Entries(Iterated_Concatenation(1, S.Count, Stringify_Z_Entity(S.Dense)));
    end;

    Procedure Add(evaluates K: Integer; updates S: Index_Set);
        S.Count := S.Count + 1;
        S.Dense[S.Count] := K;
        S.Place[K] := S.Count;
    end Add;

    Procedure Remove(evaluates K: Integer; updates S: Index_Set);
        S.Dense[S.Place[K]] := S.Dense[S.Count];
        S.Place[S.Dense[S.Count]] := S.Place[K]; -- breaks convention:
        S.Count := S.Count - 1;
    end Remove;

    Procedure Has(evaluates K: Integer; restores S: Index_Set): Boolean;
        Has := 1 <= S.Place[K] and S.Place[K] <= S.Count and S.Dense[S.Place[K]] = K;
            -- breaks ensures: Has := 1 <= S.Place[K] and S.Place[K] <= S.Count;
    end Has;

    Procedure Clear(clears S: Index_Set);
        S.Count := 0;
    end Clear;
end Sparse_Realiz;
