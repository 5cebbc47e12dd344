Realization Parallel_Array_Realiz for Map_Template;
    Type Table is represented by Record
            Names: Array 1..Max_Size of Integer;
            Infos: Array 1..Max_Size of Info;
            Count: Integer;
        end;
        convention 0 <= M.Count <= Max_Size and
            (For all i, j: Z, 1 <= i < j <= M.Count implies M.Names(i) /= M.Names(j));
        correspondence
            Conc.M.Keys = Entries(Iterated_Concatenation(1, M.Count, Stringify_Z_Entity(M.Names))) and
            (For all i: Z, 1 <= i <= M.Count implies Conc.M.Values(M.Names(i)) = M.Infos(i));
    end;

    -- Zero if the key is absent.
    Operation Place_Of(evaluates K: Integer; restores M: Table): Integer;
        requires 0 <= M.Count <= Max_Size;
        ensures 0 <= Place_Of <= M.Count and (Place_Of > 0 implies M.Names(Place_Of) = K) and
            (For all i: Z, Place_Of < i <= M.Count implies M.Names(i) /= K);
    Procedure
        Place_Of := M.Count;
        While Place_Of > 0 and M.Names[Place_Of] /= K
            maintaining 0 <= Place_Of <= M.Count and
                (For all i: Z, Place_Of < i <= M.Count implies M.Names(i) /= K);
            decreasing Place_Of;
        do
            Place_Of := Place_Of - 1;
        end;
    end Place_Of;

    Procedure Put(evaluates K: Integer; alters V: Info; updates M: Table);
        M.Count := M.Count + 1;
        M.Names[M.Count] := K;
        M.Infos[M.Count] :=: V;
    end Put;

    Procedure Take(evaluates K: Integer; replaces V: Info; updates M: Table);
        Var Place: Integer;

        Place := Place_Of(K, M);
        M.Names[Place] :=: M.Names[M.Count];
        M.Infos[Place] :=: M.Infos[M.Count]; -- breaks ensures:
        V :=: M.Infos[M.Count];
        M.Count := M.Count - 1;
    end Take;

    Procedure Has(evaluates K: Integer; restores M: Table): Boolean;
        Has := Place_Of(K, M) > 0; -- breaks ensures: Has := Place_Of(K, M) > 1;
    end Has;

    Procedure Size(restores M: Table): Integer;
        Size := M.Count;
    end Size;
end Parallel_Array_Realiz;
