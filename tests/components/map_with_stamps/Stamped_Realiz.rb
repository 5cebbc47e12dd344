-- A cell counts only if it bears the present stamp, so a reset seldom touches the cells.
Realization Stamped_Realiz for Tally_Template;
    Type Marks = Array 1..Size of Integer;
    Type Tally is represented by Record
            Values, Stamps: Marks;
            Now: Integer;
        end;
        convention 0 <= T.Now and (For all k: Z, 1 <= k <= Size implies T.Stamps(k) <= T.Now);
        correspondence Conc.T = lambda (k: Z).(if 1 <= k <= Size and T.Stamps(k) = T.Now then T.Values(k) else 0);
    end;

    Procedure Put(updates T: Tally; evaluates Key, Value: Integer);
        T.Values[Key] := Value;
        T.Stamps[Key] := T.Now; -- breaks ensures:
    end Put;

    Procedure Get(restores T: Tally; evaluates Key: Integer): Integer;
        If T.Stamps[Key] = T.Now then
            Get := T.Values[Key];
        end;
    end Get;

    Procedure Reset(clears T: Tally);
        Var Fresh: Marks;

        If T.Now = Max_Int() then
            T.Stamps :=: Fresh;
            T.Now := 0;
        end;
        T.Now := T.Now + 1;
    end Reset;
end Stamped_Realiz;
